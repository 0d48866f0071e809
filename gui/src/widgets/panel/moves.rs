//! The move list with its variations.

use gtk::gdk;
use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_text::{Translate, isolated};

use super::comment::CommentEditor;
use crate::widgets::header::{menu_button, prepare_menu, study_menu};
use crate::widgets::move_text::MoveText;
use crate::widgets::rows::{Item, Rows, row_number};
use crate::widgets::{
    Events, centred, column, icon_button, is_small, label, line, paragraph, row, scrolled, set_class,
    show_unless_empty, with_icon,
};
use sower_model::commands::Command;
use sower_model::view::moves::{MoveRow, Style, TurnRow};
use sower_model::{Event, Model};

/// In pixels, for each level of a variation up to [`MOST_INDENTS`].
const INDENT: i32 = 12;
const MOST_INDENTS: usize = 6;
/// A longer chain of free turns goes on to another line.
const SOWINGS_A_LINE: usize = 5;

pub(super) struct MovesPage {
    pub root: gtk::Box,
    /// The event, and the comment on the whole game.
    preamble: [gtk::Label; 2],
    pane: gtk::ScrolledWindow,
    turns: Rows<MoveRow>,
    ending: gtk::Label,
    pub comment: CommentEditor,
}

/// The buttons that step through the game.
pub(super) fn steps() -> gtk::Box {
    let steps = row(2, &["toolbar"], &[]);
    for (command, icon) in [
        (Command::GoToStart, "go-first-symbolic"),
        (Command::StepBack, "go-previous-symbolic"),
        (Command::StepForward, "go-next-symbolic"),
        (Command::GoToEnd, "go-last-symbolic"),
    ] {
        steps.append(&icon_button(command, icon));
    }
    steps.append(&gtk::Box::builder().hexpand(true).build());
    steps
}

impl MovesPage {
    pub(super) fn new(events: &Events) -> Self {
        let preamble = [paragraph("", &["heading", "inset"]), paragraph("", &["comment", "inset"])];
        let turns = Rows::new(&labels::moves(), "navigation-sidebar", events);
        turns.list.set_placeholder(Some(&centred(line(&labels::no_moves_yet(), &["dim-label", "placeholder"]))));
        let ending = centred(paragraph("", &["heading", "ending"]));
        let lists = column(0, &[], &[&preamble[0], &preamble[1], &turns.list, &ending]);
        let pane = scrolled(&lists);
        turns.keep_current_in(&pane);

        let more = menu_button(&labels::study(), "view-more-symbolic", &study_menu());
        more.set_direction(gtk::ArrowType::Up);
        let steps = steps();
        steps.append(&with_icon(gtk::ToggleButton::new(), Command::Analysis, "sower-analysis-symbolic"));
        steps.append(&with_icon(gtk::ToggleButton::new(), Command::Comment, "sower-comment-symbolic"));
        steps.append(&more);
        let comment = CommentEditor::new(events);
        let root = column(0, &[], &[&pane, &comment.root, &steps]);
        let moves = Self { root, preamble, pane, turns, ending, comment };
        moves.offer_context_menu();
        moves
    }

    /// The click also reaches the move under it, which goes on the board and so becomes the menu's subject.
    fn offer_context_menu(&self) {
        let menu =
            gtk::PopoverMenu::builder().menu_model(&study_menu()).has_arrow(false).halign(gtk::Align::Start).build();
        prepare_menu(&menu);
        self.root.append(&menu);
        let clicks = gtk::GestureClick::builder().button(gdk::BUTTON_SECONDARY);
        let (clicks, page) = (clicks.propagation_phase(gtk::PropagationPhase::Capture).build(), self.root.downgrade());
        clicks.connect_pressed(move |clicks, _, x, y| {
            let place =
                clicks.widget().zip(page.upgrade()).and_then(|(list, page)| list.translate_coordinates(&page, x, y));
            if let Some((x, y)) = place {
                menu.set_pointing_to(Some(&gdk::Rectangle::new(x as i32, y as i32, 1, 1)));
                let menu = menu.clone();
                gtk::glib::idle_add_local_once(move || menu.popup());
            }
        });
        self.turns.list.add_controller(clicks);
    }

    pub(super) fn show(&self, model: &Model) {
        let ending = view::ending(model);
        for (label, text) in self.preamble.iter().zip(view::preamble(model)).chain([(&self.ending, ending)]) {
            show_unless_empty(label, &text);
        }
        let rows = view::move_rows(model);
        let current = rows.iter().position(MoveRow::is_current);
        self.turns.show(rows);
        self.turns.set_current(current);
        self.comment.show(model);
        let is_editor_alone = model.tools().is_commenting() && is_small(&self.root);
        self.pane.set_visible(!is_editor_alone);
        self.comment.root.set_vexpand(is_editor_alone);
    }
}

impl Item for MoveRow {
    fn widget(&self, events: &Events) -> gtk::Widget {
        match self {
            Self::Turn(turn) => turn_widget(turn, events),
            Self::Variation { depth, pieces } => {
                let text = MoveText::new(&["variation", "numeric"], events, Event::Select);
                text.show(pieces.clone());
                text.label.set_margin_start(INDENT * (1 + *depth.min(&MOST_INDENTS)) as i32);
                text.label.upcast()
            }
            Self::More { .. } => centred(line(&self.to_string(), &["turn", "dim-label"])).upcast(),
        }
    }

    fn activated(&self) -> Option<Event> {
        self.target().map(Event::Select)
    }
}

fn turn_widget(turn: &TurnRow, events: &Events) -> gtk::Widget {
    let sowings = gtk::Grid::builder().column_spacing(2).row_spacing(2).hexpand(true).build();
    let is_worded = |text: &str| text.chars().count() > 2;
    let per_line = SOWINGS_A_LINE - usize::from(turn.moves.iter().any(|played| is_worded(&played.text)));
    for (nth, played) in turn.moves.iter().enumerate() {
        // The keyboard reaches a turn by its row, and a sowing by stepping.
        let button =
            gtk::Button::builder().label(isolated(&played.text)).css_classes(["sowing"]).focusable(false).build();
        set_class(&button, "worded", is_worded(&played.text));
        set_class(&button, "suggested-action", played.style == Style::Current);
        let (events, target) = (events.clone(), played.target);
        let choose = move || target.into_iter().for_each(|node| events.send(Event::Select(node)));
        let (other_clicks, choose_too) =
            (gtk::GestureClick::builder().button(gdk::BUTTON_SECONDARY).build(), choose.clone());
        other_clicks.connect_pressed(move |_, _, _, _| choose_too());
        button.add_controller(other_clicks);
        button.connect_clicked(move |_| choose());
        sowings.attach(&button, (nth % per_line) as i32, (nth / per_line) as i32, 1, 1);
    }
    let number = row_number(turn.number);
    let side = label(&turn.side.translated(), &[]).width_chars(5).xalign(0.0).build();
    let stores = label(&isolated(format!("{}–{}", turn.stores[0], turn.stores[1])), &["dim-label", "numeric"]);
    let top = row(6, &[], &[&number, &side, &sowings, &stores.width_chars(0).xalign(1.0).build()]);
    let whole = column(2, &["turn"], &[&top]);
    if !turn.comment.is_empty() {
        whole.append(&paragraph(&turn.comment, &["comment"]));
    }
    whole.upcast()
}
