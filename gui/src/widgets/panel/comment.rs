//! The editor under the move list, for the comment and the mark of the move on the board.

use sower_model::words::MARKS;
use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_record::NodeId;
use sower_text::isolated;

use crate::widgets::{Events, column, line, name, named, row, scrolled};
use sower_model::{Annotation, Model, words};

pub(super) struct CommentEditor {
    pub root: gtk::ScrolledWindow,
    subject: gtk::Label,
    marks: [gtk::ToggleButton; MARKS.len()],
    pub field: gtk::TextView,
    node: Rc<Cell<NodeId>>,
}

impl CommentEditor {
    pub(super) fn new(events: &Events) -> Self {
        let signs = row(0, &["linked", "marks"], &[]);
        signs.set_homogeneous(true);
        let marks = MARKS.map(|mark| {
            let button = gtk::ToggleButton::builder().label(isolated(mark.sign())).tooltip_text(words::mark(mark));
            let button = named(button.css_classes(["choice"]).focus_on_click(false).build(), &words::mark(mark));
            let annotate =
                move |button: &gtk::ToggleButton| Annotation::Mark(button.is_active().then_some(mark)).into();
            button.connect_toggled(events.handler(annotate));
            signs.append(&button);
            button
        });

        let field = gtk::TextView::builder().wrap_mode(gtk::WrapMode::WordChar).accepts_tab(false).build();
        name(&field, &labels::comment());
        let node = Rc::new(Cell::new(NodeId::ROOT));
        let edited = Rc::clone(&node);
        field
            .buffer()
            .connect_changed(events.handler(move |buffer| Annotation::Comment(edited.get(), text_of(buffer)).into()));
        let frame = gtk::ScrolledWindow::builder().child(&field).css_classes(["comment-field"]);
        let frame =
            frame.hscrollbar_policy(gtk::PolicyType::Never).overflow(gtk::Overflow::Hidden).vexpand(true).build();

        let subject = line("", &["caption", "subject"]);
        // The editor shrinks in a low window, so that opening it never resizes one.
        let root = scrolled(&column(6, &["comment-editor"], &[&subject, &frame, &signs]));
        root.set_vexpand(false);
        root.set_propagate_natural_height(true);
        root.set_vscrollbar_policy(gtk::PolicyType::External);
        root.add_css_class("above-toolbar");
        Self { root, subject, marks, field, node }
    }

    pub(super) fn show(&self, model: &Model) {
        self.root.set_visible(model.tools().is_commenting());
        if !model.tools().is_commenting() {
            return;
        }
        let (shown, note, buffer) = (model.state().cursor().node(), model.state().note(), self.field.buffer());
        self.subject.set_text(&view::comment_subject(model));
        for (mark, button) in MARKS.into_iter().zip(&self.marks) {
            button.set_active(note.mark == Some(mark));
            button.set_sensitive(shown != NodeId::ROOT);
        }
        // The record trims what is typed, and the space before the next word must stay.
        if self.node.replace(shown) != shown || text_of(&buffer).trim() != note.comment {
            buffer.set_text(&note.comment);
        }
    }
}

fn text_of(buffer: &gtk::TextBuffer) -> String {
    buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).into()
}
