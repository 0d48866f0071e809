//! Help with a game on a phone: which game it is, and then the best turn as a list to follow.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_rules::Side;
use sower_text::{Translate, isolated};

use super::rows::{Item, Rows};
use crate::widgets::{Events, button, column, paragraph, row, scrolled, set_class};
use sower_model::commands::Command;
use sower_model::tools::editor::{Edit, Editor, PHONE_GAMES};
use sower_model::view::guide::GuideRow;
use sower_model::view::status::Status;
use sower_model::words::notation::MoveNames;
use sower_model::{Event, Model, words};

fn sender(label: &str, events: &Events, sent: Vec<Event>) -> gtk::Button {
    let (button, events) = (gtk::Button::builder().label(label).focus_on_click(false).build(), events.clone());
    button.connect_clicked(move |_| sent.iter().for_each(|event| events.send(event.clone())));
    button
}

pub(super) struct PhoneSetUpPage {
    pub root: gtk::Box,
    games: [gtk::ToggleButton; PHONE_GAMES.len()],
    tally: gtk::Label,
    movers: gtk::Box,
}

impl PhoneSetUpPage {
    pub(super) fn new(events: &Events) -> Self {
        let (modes, boards) = (column(0, &["linked"]), column(0, &["linked"]));
        let games = PHONE_GAMES.map(|(variant, label)| {
            let (game, events) =
                (gtk::ToggleButton::builder().label(label.translated()).focus_on_click(false).build(), events.clone());
            game.add_css_class("choice");
            game.connect_clicked(move |_| events.send(Edit::Rules(variant.rules())));
            modes.append(&game);
            game
        });
        boards.append(&sender(&labels::copy_my_row(), events, vec![Edit::CopyRow.into()]));
        boards.append(&sender(&labels::usual_board(), events, vec![Edit::Usual.into()]));
        let (tally, body) = (paragraph("", &["caption", "numeric"]), column(8, &["page"]));
        body.append(&paragraph(&labels::which_mode(), &["heading"]));
        body.append(&modes);
        body.append(&paragraph(&labels::which_board(), &["heading", "next-question"]));
        body.append(&paragraph(&labels::phone_set_up_help(), &["caption", "detail"]));
        body.append(&boards);
        body.append(&tally);

        let movers = row(6, &[]);
        movers.set_homogeneous(true);
        for (side, label) in Side::BOTH.into_iter().zip([labels::me(), labels::them()]) {
            let mover = sender(&label, events, vec![Edit::Mover(side).into(), Command::FinishSetUp.into()]);
            mover.set_css_classes(&["suggested-action"]);
            movers.append(&mover);
        }
        let foot = column(8, &["page"]);
        foot.append(&paragraph(&labels::whose_move(), &["heading"]));
        foot.append(&movers);
        foot.append(&button(Command::Close));
        let root = column(0, &[]);
        root.append(&scrolled(&body));
        root.append(&foot);
        Self { root, games, tally, movers }
    }

    pub(super) fn show(&self, editor: &Editor, status: &Status) {
        for ((variant, _), game) in PHONE_GAMES.iter().zip(&self.games) {
            game.set_active(editor.rules.variant == *variant);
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
        let page = Self {
            root: column(0, &[]),
            headline: paragraph("", &["title-3", "inset"]),
            advice: paragraph("", &["detail", "inset", "advice"]),
            steps: Rows::new(&labels::best_turn(), "navigation-sidebar", events),
            enter_all: sender(&labels::enter_them_all(), events, vec![Event::FollowGuide(usize::MAX)]),
        };
        let (again, leave) = (button(Command::PhoneGame), button(Command::NewGame));
        again.set_label(&labels::new_phone_game());
        leave.set_label(&labels::leave());
        let ways_out = row(6, &[]);
        ways_out.set_homogeneous(true);
        for button in [&again, &leave] {
            button.set_css_classes(&["flat"]);
            ways_out.append(button);
        }
        let foot = column(4, &["toolbar"]);
        page.enter_all.set_css_classes(&["raised"]);
        foot.append(&page.enter_all);
        foot.append(&ways_out);
        page.root.append(&page.headline);
        page.root.append(&page.advice);
        page.root.append(&scrolled(&page.steps.list));
        page.root.append(&foot);
        page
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
        let step = row(6, &["step"]);
        set_class(&step, "entered", self.to_go == 0);
        set_class(&step, "next", self.to_go == 1);
        let number = gtk::Label::builder().label(isolated(format!("{}.", self.number))).width_chars(3).xalign(1.0);
        step.append(&number.css_classes(["dim-label", "numeric"]).build());
        step.append(&gtk::Label::new(Some(&words::capitalised(&MoveNames::NUMBERS.name(self.played)))));
        let stones = paragraph(&words::stones(self.stones.into()), &["caption", "dim-label"]);
        stones.set_hexpand(true);

        step.append(&stones);
        if self.to_go == 0 {
            step.append(&gtk::Image::from_icon_name("object-select-symbolic"));
        }
        step.upcast()
    }

    fn spoken(&self) -> String {
        self.to_string()
    }

    fn activated(&self) -> Option<Event> {
        (self.to_go > 0).then_some(Event::FollowGuide(self.to_go))
    }
}
