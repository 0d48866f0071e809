//! A list of lessons or of kinds of puzzle. Choosing one starts it on the board.

use adw::prelude::*;
use sower_model::words::labels;
use sower_text::commas;

use crate::widgets::{Events, Widgets, column, icon, label, name, paragraph, row, wide};
use sower_model::Event;
use sower_model::view::learning::{CourseRow, Courses};

/// The page, and the button of the row that is suggested.
pub(super) fn page(courses: &Courses, events: &Events) -> (gtk::Box, Option<gtk::Button>) {
    let (page, mut suggested) = (column(8, &["courses"], &[]), None);
    for (heading, rows) in courses {
        if !heading.is_empty() {
            page.append(&paragraph(heading, &["heading"]));
        }
        let list = column(0, &["card"], &[]);
        list.set_overflow(gtk::Overflow::Hidden);
        for course in rows {
            let button = course_button(course, events);
            list.append(&button);
            suggested = suggested.or(course.is_suggested.then_some(button));
        }
        page.append(&list);
    }
    (page, suggested)
}

/// A button, since on GTK 4.8 a screen reader cannot press a list's row.
fn course_button(course: &CourseRow, events: &Events) -> gtk::Button {
    let words: Widgets =
        &[&paragraph(&course.title, &["course-title"]), &paragraph(&course.detail, &["caption", "detail"])];
    let content = row(12, &[], &[&wide(column(2, &[], words))]);
    if course.is_done {
        content.append(&icon("object-select-symbolic", &["done"]).valign(gtk::Align::Center).build());
    } else if course.is_suggested {
        content.append(&label(&labels::start(), &["start"]).valign(gtk::Align::Center).build());
    } else if course.course.is_some() {
        content.append(&icon("go-next-symbolic", &["dim-label"]).build());
    }
    let button = gtk::Button::builder().child(&content).css_classes(["flat", "course"]);
    let button = button.sensitive(course.course.is_some()).build();
    let done = course.is_done.then(labels::done_lesson);
    name(&button, &commas(&[course.title.clone(), course.detail.clone()].into_iter().chain(done).collect::<Vec<_>>()));
    let (events, course) = (events.clone(), course.course);
    button.connect_clicked(move |button| {
        if let Some(course) = course {
            events.send(Event::Practise(course));
        }
        button.root().and_downcast::<gtk::Window>().inspect(GtkWindowExt::close);
    });
    button
}
