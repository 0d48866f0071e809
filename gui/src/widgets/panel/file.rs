//! The open file, which stays above whichever page the panel shows.

use gtk::prelude::*;
use sower_model::commands::Command;
use sower_model::view::library::{self, ChapterRow, FilePage};
use sower_model::words::labels;
use sower_model::{Event, Model};

use crate::widgets::header::{file_menu, menu_button};
use crate::widgets::rows::{Item, Rows, row_number};
use crate::widgets::{
    Events, column, icon_button, is_small, label, line, name, paragraph, row, scrolled, search_field,
    show_unless_empty, wide, with_class,
};

/// The list has this height while it shares the panel with a page.
const LIST_HEIGHT: i32 = 150;

pub(super) struct FileView {
    pub root: gtk::Box,
    title: gtk::Label,
    place: gtk::Label,
    /// A small window has no room for both, so there it chooses between the list and the page.
    shows_list: gtk::ToggleButton,
    steps: [gtk::Button; 2],
    add: gtk::Button,
    list: gtk::Box,
    search: gtk::SearchEntry,
    pane: gtk::ScrolledWindow,
    rows: Rows<ChapterRow>,
    warning: gtk::Label,
}

impl FileView {
    pub(super) fn new(events: &Events) -> Self {
        let (title, place) = (line("", &["heading"]), line("", &["facts", "numeric"]));
        let shows_list =
            gtk::ToggleButton::builder().icon_name("view-list-symbolic").tooltip_text(labels::games_of_file());
        let shows_list = shows_list.focus_on_click(false).build();
        name(&shows_list, &labels::games_of_file());
        shows_list.connect_toggled(events.handler(|_: &gtk::ToggleButton| Event::Resized));
        let steps = [(Command::PreviousChapter, "go-up-symbolic"), (Command::NextChapter, "go-down-symbolic")];
        let steps = steps.map(|(command, icon)| icon_button(command, icon));
        let (add, save) = (
            icon_button(Command::AddChapter, "list-add-symbolic"),
            icon_button(Command::SaveFile, "document-save-symbolic"),
        );
        let menu = menu_button(&labels::file_menu(), "view-more-symbolic", &file_menu());
        let words = wide(column(0, &[], &[&title, &place]));
        let head = row(0, &["toolbar", "file-head"], &[&words, &shows_list, &steps[0], &steps[1], &add, &save, &menu]);

        let search =
            with_class(search_field(&labels::player_date_or_number(), events, Event::SearchFile), "search-games");
        let rows = Rows::new(&labels::games_of_file(), "navigation-sidebar", events);
        let (pane, to_model) = (scrolled(&rows.list), events.clone());
        pane.set_propagate_natural_height(true);
        rows.keep_current_in(&pane);
        search.connect_activate(events.handler(|_: &gtk::SearchEntry| Event::ShowFirstFound));
        search.connect_stop_search(move |search| {
            search.set_text("");
            to_model.send(Event::LeaveField);
        });
        let warning = paragraph("", &["facts", "inset"]);
        let list = column(0, &[], &[&search, &pane, &warning]);
        Self {
            root: column(0, &["open-file"], &[&head, &list]),
            title,
            place,
            shows_list,
            steps,
            add,
            list,
            search,
            pane,
            rows,
            warning,
        }
    }

    /// Says whether the list takes the whole panel.
    pub(super) fn show(&self, model: &Model) -> bool {
        let page = library::file_page(model).filter(|_| model.tools().panel().is_some());
        self.root.set_visible(page.is_some());
        let Some(FilePage { title, place, warning, rows, has_several, has_search }) = page else { return false };
        let is_small = is_small(&self.root);
        let is_alone = has_several && is_small && self.shows_list.is_active();
        self.title.set_text(&title);
        self.place.set_text(&place);
        self.shows_list.set_visible(has_several && is_small);
        self.steps.iter().for_each(|step| step.set_visible(has_several));
        self.add.set_visible(!(has_several && is_small));
        self.list.set_visible(is_alone || has_several && !is_small);
        self.root.set_vexpand(is_alone);
        self.pane.set_vexpand(is_alone);
        self.pane.set_max_content_height(if is_alone { -1 } else { LIST_HEIGHT });
        self.search.set_visible(has_search);
        // The model's text lags behind what is being typed.
        if self.search.focus_child().is_none() && self.search.text() != model.open_file().search() {
            self.search.set_text(model.open_file().search());
        }
        show_unless_empty(&self.warning, &warning);
        let current = rows.iter().position(|row| Some(row.index) == model.open_file().chapter());
        self.rows.show(rows);
        self.rows.set_current(current);
        is_alone
    }
}

impl Item for ChapterRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        let words = wide(column(0, &[], &[&line(&self.title, &[]), &line(&self.detail, &["facts"])]));
        let mark =
            label("•", &["accent", "heading"]).tooltip_text(labels::not_saved()).visible(self.is_unsaved).build();
        row(8, &["turn"], &[&row_number(Some(self.index + 1)), &words, &mark]).upcast()
    }

    fn activated(&self) -> Option<Event> {
        Some(Event::ShowChapter(self.index))
    }
}
