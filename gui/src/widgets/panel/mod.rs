//! The side panel: the open file over the moves, the review, Explore or the engines, or else a position's set-up
//! or the guide to a phone game.

mod comment;
mod editor;
mod engines;
mod explore;
mod file;
mod graph;
mod log;
mod moves;
mod phone;
mod practice;
mod review;
mod summary;

use gtk::prelude::*;
use sower_model::words::labels;

use self::editor::EditorPage;
use self::engines::EnginesPage;
use self::explore::ExplorePage;
use self::file::FileView;
pub(crate) use self::log::Log;
use self::moves::MovesPage;
use self::phone::{GuidePage, PhoneSetUpPage};
use self::practice::PracticePage;
use self::review::ReviewPage;
use super::{Events, column, row};
use sower_model::tools::Page;
use sower_model::view::status::Status;
use sower_model::{Event, Model};

const PAGES: [(Page, fn() -> String); 4] = [
    (Page::Moves, labels::moves),
    (Page::Review, labels::review),
    (Page::Explore, labels::explore),
    (Page::Engines, labels::engines),
];

pub(super) struct Panel {
    pub root: gtk::Box,
    file: FileView,
    tabs: gtk::Box,
    buttons: [gtk::ToggleButton; PAGES.len()],
    moves: MovesPage,
    review: ReviewPage,
    explore: ExplorePage,
    engines: EnginesPage,
    editor: EditorPage,
    phone_set_up: PhoneSetUpPage,
    guide: GuidePage,
    practice: PracticePage,
}

impl Panel {
    pub(super) fn new(events: &Events) -> Self {
        let tabs = row(4, &["tabs"], &[]);
        let buttons = PAGES.map(|(page, title)| {
            let button = gtk::ToggleButton::builder().label(title()).hexpand(true).css_classes(["flat"]).build();
            tabs.append(&button);
            events.on_click(button, Event::ShowPage(page))
        });
        let (moves, review, engines) = (MovesPage::new(events), ReviewPage::new(events), EnginesPage::new(events));
        let (editor, phone_set_up) = (EditorPage::new(events), PhoneSetUpPage::new(events));
        let (guide, practice) = (GuidePage::new(events), PracticePage::new());
        let (file, explore) = (FileView::new(events), ExplorePage::new(events));
        let root = column(
            0,
            &["panel"],
            &[
                &file.root,
                &tabs,
                &moves.root,
                &review.root,
                &explore.root,
                &engines.root,
                &editor.root,
                &phone_set_up.root,
                &guide.root,
                &practice.root,
            ],
        );
        Self { root, file, tabs, buttons, moves, review, explore, engines, editor, phone_set_up, guide, practice }
    }

    pub(super) fn graph(&self) -> graph::Graph {
        self.review.graph.clone()
    }

    pub(super) fn focus_comment(&self) {
        self.moves.comment.field.grab_focus();
    }

    pub(super) fn log(&self) -> Log {
        self.engines.log.clone()
    }

    /// A page that is out of sight is not kept up to date.
    pub(super) fn show(&self, model: &Model, status: &Status) {
        let tools = model.tools();
        let (page, editor, is_guiding) = (tools.panel(), tools.editor(), tools.is_guiding(model.state()));
        self.root.set_visible(page.is_some() || editor.is_some() || is_guiding || tools.practice().is_some());
        self.practice.show(model);
        let page = if self.file.show(model) { None } else { page };
        self.tabs.set_visible(page.is_some());
        for ((own, _), button) in PAGES.iter().zip(&self.buttons) {
            button.set_active(page == Some(*own));
        }
        self.moves.root.set_visible(page == Some(Page::Moves));
        self.review.root.set_visible(page == Some(Page::Review));
        self.explore.root.set_visible(page == Some(Page::Explore));
        self.engines.root.set_visible(page == Some(Page::Engines));
        self.editor.root.set_visible(editor.is_some_and(|editor| !editor.is_phone));
        self.phone_set_up.root.set_visible(editor.is_some_and(|editor| editor.is_phone));
        self.guide.root.set_visible(is_guiding);
        match page {
            Some(Page::Moves) => self.moves.show(model),
            Some(Page::Review) => self.review.show(model),
            Some(Page::Explore) => self.explore.show(model),
            Some(Page::Engines) => self.engines.show(model),
            None => match editor {
                Some(editor) if editor.is_phone => self.phone_set_up.show(editor, status),
                Some(editor) => self.editor.show(editor),
                None if is_guiding => self.guide.show(model, status),
                None => {}
            },
        }
    }
}
