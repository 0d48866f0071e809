//! The main window: one state, and one function that shows it.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, gio, glib};
use sower_model::view;
use sower_model::words::labels;

use super::analysis::AnalysisView;
use super::announcer::Announcer;
use super::board::Board;
use super::confetti::Confetti;
use super::fault::FaultView;
use super::friend::SheetDialog;
use super::header::Header;
use super::keys::{self, Actions};
use super::learn::LearnDialog;
use super::my_games::MyGamesDialog;
use super::panel::{Log, Panel};
use super::split::Split;
use super::status::StatusView;
use super::toast::Toast;
use super::{Events, LEAST_WIDTH, choose_game, column, confirm, details, help, is_small, preferences, set_class};
use crate::storage::WindowSize;
use sower_model::commands::Command;
use sower_model::{Dialog, Event, FriendEvent, Model};

/// Below either of these, in pixels, margins and the review's graph shrink.
const SMALL_WIDTH: i32 = 750;
const SMALL_HEIGHT: i32 = 500;
const NARROW_WIDTH: i32 = 520;

pub(crate) struct Window {
    pub root: adw::ApplicationWindow,
    events: Events,
    actions: Actions,
    header: Header,
    fault: FaultView,
    status: StatusView,
    board: Board,
    analysis: AnalysisView,
    panel: Panel,
    split: Split,
    pub toast: Toast,
    pub confetti: Confetti,
    learn: Option<LearnDialog>,
    my_games: Option<MyGamesDialog>,
    sheet: Option<SheetDialog>,
    /// The focus moves only when the state is next shown, since that may rebuild the pits.
    pub wants_board_focus: bool,
    pub wants_comment_focus: bool,
    announcer: Announcer,
}

impl Window {
    pub(crate) fn new(application: &adw::Application, model: &Model, events: &Events, size: WindowSize) -> Self {
        let root = adw::ApplicationWindow::builder()
            .application(application)
            .title("Sower")
            .default_width(size.width)
            .default_height(size.height)
            .maximized(size.maximized)
            .width_request(LEAST_WIDTH)
            .build();
        let mut window = Self {
            actions: Actions::install(&root, model, events),
            root,
            events: events.clone(),
            header: Header::new(),
            fault: FaultView::new(),
            status: StatusView::new(),
            board: Board::new(events),
            analysis: AnalysisView::new(events),
            panel: Panel::new(events),
            split: Split::new(),
            toast: Toast::new(),
            confetti: Confetti::new(),
            learn: None,
            my_games: None,
            sheet: None,
            wants_board_focus: true,
            wants_comment_focus: false,
            announcer: Announcer::default(),
        };
        window.lay_out();
        window.listen();
        events.muted(|| window.show(model));
        window.root.present();
        window
    }

    fn lay_out(&self) {
        let Self { fault, status, board, analysis, .. } = self;
        let game = column(0, &["game"], &[&fault.root, &status.words, board, &analysis.root, &status.offers]);
        let game = gtk::Overlay::builder().child(&game).build();
        game.add_overlay(&self.confetti);
        game.add_overlay(&self.toast.root);
        self.split.set_parts(&game, &self.panel.root);
        self.root.set_content(Some(&column(0, &["backdrop"], &[&self.header.root, &self.split])));
    }

    fn listen(&self) {
        let events = self.events.clone();
        self.root.connect_close_request(move |_| {
            events.send(Command::Quit);
            glib::Propagation::Stop
        });

        let (header, graph, events) = (self.header.clone(), self.panel.graph(), self.events.clone());
        self.root.connect_realize(move |root| {
            let (header, graph, events, window) = (header.clone(), graph.clone(), events.clone(), root.downgrade());
            let adapt = move |_: &gdk::Surface, width, height| {
                let is_now_small = width < SMALL_WIDTH || height < SMALL_HEIGHT;
                let (header, graph, events, window) = (header.clone(), graph.clone(), events.clone(), window.clone());
                // Not during the layout that gave the size.
                glib::spawn_future_local(async move {
                    if let Some(window) = window.upgrade().filter(|window| is_small(window) != is_now_small) {
                        set_class(&window, "small", is_now_small);
                        events.send(Event::Resized);
                    }
                    header.set_narrow(width < NARROW_WIDTH);
                    graph.set_low(is_now_small);
                });
            };
            if let Some(surface) = root.surface() {
                surface.connect_layout(adapt);
            }
        });

        let is_due = Rc::new(Cell::new(false));
        for property in ["default-width", "default-height", "maximized"] {
            let (is_due, events) = (Rc::clone(&is_due), self.events.clone());
            self.root.connect_notify_local(Some(property), move |_, _| {
                // At most once a second while an edge is dragged.
                if !is_due.replace(true) {
                    let (is_due, events) = (Rc::clone(&is_due), events.clone());
                    glib::timeout_add_seconds_local_once(1, move || {
                        is_due.set(false);
                        events.send(Event::Resized);
                    });
                }
            });
        }

        let (drop, events) =
            (gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY), self.events.clone());
        drop.connect_drop(move |_, dropped, _, _| {
            let path = dropped.get::<gio::File>().ok().and_then(|file| file.path());
            path.map(|path| events.send(Event::OpenFile(path))).is_some()
        });
        self.root.add_controller(drop);

        let (keys, board) = (gtk::EventControllerKey::new(), self.board.clone());
        keys.set_propagation_phase(gtk::PropagationPhase::Capture);
        keys.connect_key_pressed(move |_, key, _, modifiers| {
            if keys::uses_focus(key, modifiers) {
                board.show_focus();
            }
            glib::Propagation::Proceed
        });
        self.root.add_controller(keys);

        // A pit claims its own clicks, so this sees those on the wood around it.
        let (clicks, events) = (gtk::GestureClick::new(), self.events.clone());
        clicks.connect_released(move |_, _, _, _| events.send(Event::Hurry));
        self.board.add_controller(clicks);
    }

    /// The window that a question or a refusal belongs over.
    pub(crate) fn front(&self) -> gtk::Window {
        self.my_games.as_ref().map_or_else(|| self.root.clone().upcast(), |dialog| dialog.window.clone().upcast())
    }

    pub(crate) fn log(&self) -> Log {
        self.panel.log()
    }

    pub(crate) fn size(&self) -> WindowSize {
        let (width, height) = self.root.default_size();
        WindowSize { width, height, maximized: self.root.is_maximized() }
    }

    pub(crate) fn show(&mut self, model: &Model) {
        view::in_its_words(model, || self.show_parts(model));
    }

    fn show_parts(&mut self, model: &Model) {
        let status = view::status(model);
        self.actions.show(model);
        self.header.show(model);
        let title = view::title(model).map_or_else(|| "Sower".to_owned(), |file| file + " – Sower");
        if self.root.title().as_deref() != Some(&title) {
            self.root.set_title(Some(&title));
        }
        self.fault.show(model);
        self.status.show(&status);
        self.status.show_clocks(view::clock_faces(model).as_ref());
        self.toast.make_room(!status.offers.is_empty());
        self.board.show(&view::scene(model));
        self.analysis.show(model);
        if model.tools().is_commenting() && is_small(&self.root) {
            // There is no room for both.
            self.analysis.root.set_visible(false);
        }
        self.panel.show(model, &status);
        self.learn.iter_mut().for_each(|learn| learn.show(model));
        self.my_games.take_if(|dialog| !dialog.show(model));
        SheetDialog::show(&mut self.sheet, view::friend::sheet(model), &self.root, &self.events);
        // A phone's board has the whole height, and the panel beside it has the words.
        let is_phone_layout = model.tools().is_phone_board(model.state()) && model.tools().panel().is_none();
        self.split.keep_beside(is_phone_layout);
        self.status.words.set_visible(!is_phone_layout);
        self.status.offers.set_visible(!is_phone_layout);

        let is_usable = |focus: &gtk::Widget| focus.is_visible() && focus.is_sensitive() && focus.root().is_some();
        if std::mem::take(&mut self.wants_board_focus)
            || !GtkWindowExt::focus(&self.root).as_ref().is_some_and(is_usable)
        {
            self.board.take_focus();
        }
        if std::mem::take(&mut self.wants_comment_focus) {
            self.panel.focus_comment();
        }
        self.announcer.say(GtkWindowExt::focus(&self.root), view::announcement(model, &status));
    }

    pub(crate) fn open(&mut self, dialog: Dialog, model: &Model) {
        match dialog {
            Dialog::ChooseGame => choose_game::choose_game(&self.root, model, &self.events).present(),
            Dialog::PlayFriend => choose_game::play_friend(&self.root, model, &self.events).present(),
            Dialog::ConfirmResignation => {
                let words = [labels::resign_question(), labels::resign_warning(), Command::Resign.label()];
                confirm(&self.front(), words, &self.events, FriendEvent::Resign.into());
            }
            Dialog::Details => {
                view::in_its_words(model, || details::details(&self.root, model, &self.events)).present();
            }
            Dialog::Help => help::help(&self.root, view::rules_shown(model)).present(),
            Dialog::Learn(page) => self.learn = Some(LearnDialog::open(&self.root, page, model, &self.events)),
            Dialog::MyGames => {
                self.my_games
                    .replace(MyGamesDialog::open(&self.root, &self.events))
                    .inspect(|old| old.window.destroy());
            }
            Dialog::ConfirmQuit => {
                let words = [labels::quit_question(), labels::quit_warning(), labels::quit_anyway()];
                confirm(&self.front(), words, &self.events, Event::QuitAnyway);
            }
            Dialog::Preferences => {
                preferences::preferences(&self.root, model.preferences().feel, &self.events).present();
            }
            Dialog::Shortcuts => help::shortcuts_window(&self.root).present(),
            Dialog::About => help::about(&self.root).present(),
        }
    }
}
