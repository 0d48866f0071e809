//! Opening and closing the side panel, and the tools that live in it.

use crate::model::{Effect, Model};

/// A page of the side panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Moves,
    Review,
    Engines,
}

impl Model {
    /// The page that the side panel shows, if it is open.
    pub(crate) fn panel(&self) -> Option<Page> {
        self.is_panel_open.then_some(self.page)
    }

    /// The review is open for as long as its page is.
    pub(crate) fn show_page(&mut self, page: Page) {
        if page == Page::Review {
            return self.start_review();
        }
        self.end_retry();
        (self.is_panel_open, self.page) = (true, page);
    }

    pub(crate) fn close_panel(&mut self) {
        self.return_from_review();
        self.is_panel_open = false;
        self.effects.push(Effect::FocusBoard);
    }

    pub(crate) fn toggle_analysis(&mut self) {
        self.is_analysing ^= true;
        if self.is_analysing && self.panel() == Some(Page::Review) {
            self.end_retry();
            self.page = Page::Moves;
        }
    }

    pub(crate) fn put_tools_away(&mut self) {
        (self.editor, self.wants_hint) = (None, false);
        self.end_retry();
        if self.page == Page::Review {
            (self.is_panel_open, self.page) = (false, Page::Moves);
        }
    }
}
