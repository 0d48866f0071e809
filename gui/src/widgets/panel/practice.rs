//! The task of a lesson or a puzzle, and the word on the last try.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;

use crate::widgets::{
    button, column, follow_end, icon_button, in_one_colour, name, named, paragraph, row, scrolled, set_class,
    show_unless_empty, wide, with_class,
};
use sower_model::Model;
use sower_model::commands::Command;
use sower_model::view::card::{Card, Tone};

pub(super) struct PracticePage {
    pub root: gtk::Box,
    title: gtk::Label,
    caption: gtk::Label,
    steps: gtk::LevelBar,
    idea: gtk::Label,
    question: gtk::Label,
    feedback: gtk::Box,
    mark: gtk::Image,
    word: gtk::Label,
    help: [gtk::Button; 2],
    onward: gtk::Button,
    play: gtk::Button,
}

impl PracticePage {
    pub(super) fn new() -> Self {
        let (title, caption) = (paragraph("", &["title-3"]), paragraph("", &["caption", "detail", "numeric"]));
        let leave = named(icon_button(Command::Close, "window-close-symbolic"), &labels::back_to_game());
        leave.set_css_classes(&["flat", "circular"]);
        leave.set_valign(gtk::Align::Start);
        leave.set_tooltip_text(Some(&labels::back_to_game()));
        let head = row(6, &[], &[&wide(column(0, &[], &[&title, &caption])), &leave]);

        let steps = in_one_colour(gtk::LevelBar::builder().mode(gtk::LevelBarMode::Discrete).build());
        name(&steps, &labels::tasks_done());
        let (idea, question, word) = (paragraph("", &["body"]), paragraph("", &["question"]), paragraph("", &[]));
        let mark = gtk::Image::builder().valign(gtk::Align::Start).accessible_role(gtk::AccessibleRole::Presentation);
        let mark = mark.build();
        let feedback = row(10, &["feedback"], &[&mark, &word]);
        let pane = scrolled(&column(10, &["page"], &[&head, &steps, &idea, &question, &feedback]));
        follow_end(&pane);

        let help = [Command::Hint, Command::ShowSolution].map(|command| wide(with_class(button(command), "raised")));
        let onward = wide(with_class(button(Command::NextExercise), "suggested-action"));
        let play = with_class(button(Command::PlayBeginner), "raised");
        let foot = column(6, &["toolbar"], &[&play, &row(6, &[], &[&help[0], &help[1], &onward])]);
        let root = column(0, &["practice"], &[&pane, &foot]);
        Self { root, title, caption, steps, idea, question, feedback, mark, word, help, onward, play }
    }

    pub(super) fn show(&self, model: &Model) {
        let card = view::card(model);
        self.root.set_visible(card.is_some());
        let Some(Card { title, caption, steps, idea, question, feedback, tone, onward }) = card else { return };
        self.feedback.set_visible(!feedback.is_empty());
        show_unless_empty(&self.title, &title);
        show_unless_empty(&self.caption, &caption);
        show_unless_empty(&self.idea, &idea);
        show_unless_empty(&self.question, &question);
        show_unless_empty(&self.word, &feedback);
        self.steps.set_visible(steps.is_some());
        if let Some((done, all)) = steps {
            self.steps.set_max_value(all as f64);
            self.steps.set_value(done as f64);
        }
        set_class(&self.feedback, "right", tone == Tone::Right);
        set_class(&self.feedback, "wrong", tone == Tone::Wrong);
        self.mark.set_icon_name(Some(match tone {
            Tone::Plain => "sower-hint-symbolic",
            Tone::Right => "object-select-symbolic",
            Tone::Wrong => "edit-undo-symbolic",
        }));

        let (is_over, was_over) = (model.allows(Command::NextExercise), self.onward.get_visible());
        self.onward.set_label(&onward);
        name(&self.onward, &onward);
        self.onward.set_visible(is_over);
        self.play.set_visible(model.allows(Command::PlayBeginner));
        // Enter then goes on.
        if is_over && !was_over {
            self.onward.grab_focus();
        }
        self.help.iter().for_each(|button| button.set_visible(!is_over));
    }
}
