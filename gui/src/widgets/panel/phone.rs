//! Help with a game on a phone: which game it is, and then the best turn as a list to follow.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_rules::Side;
use sower_text::Translate;

use crate::widgets::rows::{Item, Rows, row_number};
use crate::widgets::{Events, button, column, named, paragraph, row, scrolled, set_class, wide, with_class};
use sower_model::commands::Command;
use sower_model::tools::editor::{Edit, Editor, PHONE_GAMES};
use sower_model::view::guide::GuideRow;
use sower_model::view::status::Status;
use sower_model::words::notation::MoveNames;
use sower_model::{Event, Model, words};

fn sender(label: &str, events: &Events, event: impl Into<Event>) -> gtk::Button {
    events.on_click(gtk::Button::builder().label(label).focus_on_click(false).build(), event)
}

pub(super) struct PhoneSetUpPage {
    pub root: gtk::Box,
    games: [gtk::ToggleButton; PHONE_GAMES.len()],
    /// The questions that a correction leaves out.
    questions: gtk::Box,
    friend: gtk::Entry,
    help: gtk::Label,
    tally: gtk::Label,
    movers: gtk::Box,
}

impl PhoneSetUpPage {
    pub(super) fn new(events: &Events) -> Self {
        let modes = column(0, &["linked"], &[]);
        let games = PHONE_GAMES.map(|(variant, label)| {
            let game = gtk::ToggleButton::builder().label(label.translated()).focus_on_click(false).build();
            modes.append(&game);
            events.on_click(with_class(game, "choice"), Edit::Rules(variant.rules()))
        });
        let copy_row = sender(&labels::copy_my_row(), events, Edit::CopyRow);
        let boards = column(0, &["linked"], &[&copy_row, &sender(&labels::usual_board(), events, Edit::Usual)]);
        let which_mode = paragraph(&labels::which_mode(), &["heading"]);
        let which_board = paragraph(&labels::which_board(), &["heading", "next-question"]);
        let help = paragraph("", &["caption", "detail"]);
        let tally = paragraph("", &["caption", "numeric"]);
        let friend =
            gtk::Entry::builder().placeholder_text(labels::friends_name()).width_chars(4).max_length(60).build();
        friend.connect_changed(events.handler(|friend: &gtk::Entry| Event::NameFriend(friend.text().into())));
        let friend = named(friend, &labels::friends_name());
        let questions = column(8, &[], &[&which_mode, &modes, &friend, &which_board, &boards]);
        let body = column(8, &["page"], &[&questions, &help, &tally]);

        let movers = row(6, &[], &[]);
        movers.set_homogeneous(true);
        for (side, label) in Side::BOTH.into_iter().zip([labels::me(), labels::them()]) {
            let mover = events.on_click(sender(&label, events, Edit::Mover(side)), Command::FinishSetUp);
            mover.set_css_classes(&["suggested-action"]);
            movers.append(&mover);
        }
        let whose_move = paragraph(&labels::whose_move(), &["heading"]);
        let foot = column(8, &["page"], &[&whose_move, &movers, &button(Command::Close)]);
        Self { root: column(0, &[], &[&scrolled(&body), &foot]), games, questions, friend, help, tally, movers }
    }

    pub(super) fn show(&self, editor: &Editor, status: &Status) {
        for ((variant, _), game) in PHONE_GAMES.iter().zip(&self.games) {
            game.set_active(editor.rules.variant == *variant);
        }
        self.questions.set_visible(!editor.is_correction);
        self.help.set_text(&if editor.is_correction { labels::correction_help() } else { labels::phone_set_up_help() });
        // The model's text lags behind what is being typed.
        if self.friend.focus_child().is_none() && self.friend.text() != editor.friend {
            self.friend.set_text(&editor.friend);
        }
        self.tally.set_text(&status.detail);
        self.movers.set_sensitive(editor.position().is_ok());
    }
}

pub(super) struct GuidePage {
    pub root: gtk::Box,
    headline: gtk::Label,
    advice: gtk::Label,
    steps: Rows<GuideRow>,
    enter_all: gtk::Button,
}

impl GuidePage {
    pub(super) fn new(events: &Events) -> Self {
        let headline = paragraph("", &["title-3", "inset"]);
        let advice = paragraph("", &["detail", "inset", "advice"]);
        let steps = Rows::new(&labels::best_turn(), "navigation-sidebar", events);
        let enter_all = sender(&labels::enter_them_all(), events, Event::FollowGuide(usize::MAX));
        enter_all.set_css_classes(&["raised"]);
        let ways_out = row(6, &[], &[]);
        ways_out.set_homogeneous(true);
        for (command, label) in
            [(Command::PhoneGame, labels::new_phone_game()), (Command::LeavePhoneGame, Command::LeavePhoneGame.label())]
        {
            let button = button(command);
            button.set_label(&label);
            button.set_css_classes(&["flat"]);
            ways_out.append(&button);
        }
        let correct = with_class(button(Command::CorrectCounts), "flat");
        correct.child().and_downcast::<gtk::Label>().inspect(|label| label.set_wrap(true));
        let foot = column(4, &["toolbar"], &[&enter_all, &correct, &ways_out]);
        let root = column(0, &[], &[&headline, &advice, &scrolled(&steps.list), &foot]);
        Self { root, headline, advice, steps, enter_all }
    }

    pub(super) fn show(&self, model: &Model, status: &Status) {
        let rows = view::guide_rows(model);
        let next = rows.iter().position(|row| row.to_go == 1);
        self.headline.set_text(&status.headline);
        self.advice.set_text(&view::guide_text(model));
        self.enter_all.set_sensitive(next.is_some());
        self.steps.show(rows);
        self.steps.set_current(next);
    }
}

impl Item for GuideRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        let pit = gtk::Label::new(Some(&words::capitalised(&MoveNames::NUMBERS.name(self.played))));
        let stones = wide(paragraph(&words::stones(self.stones.into()), &["caption", "dim-label"]));
        let step = row(6, &["step"], &[&row_number(Some(self.number)), &pit, &stones]);
        set_class(&step, "entered", self.to_go == 0);
        set_class(&step, "next", self.to_go == 1);
        if self.to_go == 0 {
            step.append(&gtk::Image::from_icon_name("object-select-symbolic"));
        }
        step.upcast()
    }

    fn activated(&self) -> Option<Event> {
        (self.to_go > 0).then_some(Event::FollowGuide(self.to_go))
    }
}
