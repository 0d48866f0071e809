//! The task of a lesson or a puzzle, and the word on the last try.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;

use crate::widgets::{button, column, follow_end, icon_button, name, paragraph, row, scrolled, set_class};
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
}

impl PracticePage {
    pub(super) fn new() -> Self {
        let page = Self {
            root: column(0, &["practice"]),
            title: paragraph("", &["title-3"]),
            caption: paragraph("", &["caption", "detail", "numeric"]),
            steps: gtk::LevelBar::builder().mode(gtk::LevelBarMode::Discrete).build(),
            idea: paragraph("", &["body"]),
            question: paragraph("", &["question"]),
            feedback: row(10, &["feedback"]),
            mark: gtk::Image::builder()
                .valign(gtk::Align::Start)
                .accessible_role(gtk::AccessibleRole::Presentation)
                .build(),
            word: paragraph("", &[]),
            help: [Command::Hint, Command::ShowSolution].map(button),
            onward: button(Command::NextExercise),
        };
        for offset in [gtk::LEVEL_BAR_OFFSET_LOW, gtk::LEVEL_BAR_OFFSET_HIGH, gtk::LEVEL_BAR_OFFSET_FULL] {
            page.steps.remove_offset_value(Some(offset));
        }
        name(&page.steps, &labels::tasks_done());
        let (names, leave) = (column(0, &[]), icon_button(Command::Close, "window-close-symbolic"));
        names.set_hexpand(true);
        names.append(&page.title);
        names.append(&page.caption);
        leave.set_css_classes(&["flat", "circular"]);
        leave.set_valign(gtk::Align::Start);
        leave.set_tooltip_text(Some(&labels::back_to_game()));
        name(&leave, &labels::back_to_game());
        let head = row(6, &[]);
        head.append(&names);
        head.append(&leave);

        page.feedback.append(&page.mark);
        page.feedback.append(&page.word);
        let body = column(10, &["page"]);
        body.append(&head);
        body.append(&page.steps);
        body.append(&page.idea);
        body.append(&page.question);
        body.append(&page.feedback);
        let scroller = scrolled(&body);
        follow_end(&scroller);

        let buttons = row(6, &["toolbar"]);
        for button in page.help.iter().chain([&page.onward]) {
            button.set_hexpand(true);
            button.add_css_class(if *button == page.onward { "suggested-action" } else { "raised" });
            buttons.append(button);
        }
        page.root.append(&scroller);
        page.root.append(&buttons);
        page
    }

    pub(super) fn show(&self, model: &Model) {
        let card = view::card(model);
        self.root.set_visible(card.is_some());
        let Some(Card { title, caption, steps, idea, question, feedback, tone, onward }) = card else { return };
        self.feedback.set_visible(!feedback.is_empty());
        for (label, text) in [
            (&self.title, title),
            (&self.caption, caption),
            (&self.idea, idea),
            (&self.question, question),
            (&self.word, feedback),
        ] {
            label.set_visible(!text.is_empty());
            label.set_text(&text);
        }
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
        // Enter then goes on.
        if is_over && !was_over {
            self.onward.grab_focus();
        }
        self.help.iter().for_each(|button| button.set_visible(!is_over));
    }
}
