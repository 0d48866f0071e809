//! The house rules, behind one expander: each a question, with a picture of its answer.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use sower_model::words::labels;
use sower_rules::{HouseRules, Rules};

use super::board::Board;
use super::pickers::combo;
use super::{column, paragraph, row, wide};
use sower_model::view::house_rules::{self, HouseRule};
use sower_model::words;

const PICTURE_HEIGHT: i32 = 104;

pub(super) struct HouseRulesPicker {
    pub root: adw::ExpanderRow,
    questions: [RuleChoice; HouseRule::ALL.len()],
    rules: Cell<Rules>,
}

struct RuleChoice {
    rule: HouseRule,
    answers: adw::ComboRow,
    explanation: gtk::ListBoxRow,
}

impl HouseRulesPicker {
    /// `changed` hears of the player's own choices.
    pub(super) fn new(changed: impl Fn(Rules) + Clone + 'static) -> Rc<Self> {
        let root = adw::ExpanderRow::builder().title(labels::house_rules()).build();
        let questions = HouseRule::ALL.map(|rule| {
            let labels: Vec<_> =
                rule.choices(HouseRules::default()).into_iter().map(|house| rule.answer(house).label).collect();
            let explanation = gtk::ListBoxRow::builder().activatable(false).focusable(false).build();
            let question = RuleChoice { rule, answers: combo(&rule.question(), &labels), explanation };
            root.add_row(&question.answers);
            root.add_row(&question.explanation);
            question
        });
        let picker = Rc::new(Self { root, questions, rules: Cell::default() });
        picker.show();
        for &RuleChoice { rule, ref answers, .. } in &picker.questions {
            let (picker, changed) = (Rc::downgrade(&picker), changed.clone());
            answers.connect_selected_notify(move |answers| {
                let Some(picker) = picker.upgrade() else { return };
                let old = picker.get();
                let chosen = rule.choices(old.house()).get(answers.selected() as usize).copied();
                if let Some(house) = chosen.filter(|&house| house != old.house()) {
                    picker.set(Rules::new(old.variant, house));
                    changed(picker.get());
                }
            });
        }
        picker
    }

    pub(super) fn get(&self) -> Rules {
        self.rules.get()
    }

    pub(super) fn set(&self, rules: Rules) {
        if self.rules.replace(rules) != rules {
            self.show();
        }
    }

    fn show(&self) {
        let rules = self.get();
        let summary = words::capitalised(&house_rules::summary(rules));
        self.root.set_subtitle(&if summary.is_empty() { labels::no_house_rules() } else { summary });
        self.root.set_visible(HouseRule::ALL.iter().any(|rule| rule.applies_to(rules.variant)));
        for RuleChoice { rule, answers, explanation } in &self.questions {
            let (applies, sentence) = (rule.applies_to(rules.variant), rule.answer(rules.house()).sentence);
            answers.set_visible(applies);
            answers.set_selected(rule.chosen(rules.house()) as u32);
            answers.update_property(&[gtk::accessible::Property::Description(&sentence)]);
            explanation.set_visible(applies);
            explanation.set_child(applies.then(|| explain(*rule, rules)).as_ref());
        }
    }
}

fn explain(rule: HouseRule, rules: Rules) -> gtk::Box {
    let pictures = row(0, &[], &[]);
    for (scene, name) in
        rule.example(rules).before_and_after().iter().flatten().zip([labels::before(), labels::after()])
    {
        if pictures.first_child().is_some() {
            pictures.append(&gtk::Image::from_icon_name("go-next-symbolic"));
        }
        let picture = wide(Board::picture(scene, &name));
        picture.set_height_request(PICTURE_HEIGHT);
        pictures.append(&picture);
    }
    column(0, &["house-rule"], &[&pictures, &paragraph(&rule.answer(rules.house()).sentence, &["caption", "sentence"])])
}
