//! The page of the player's progress.

use adw::prelude::*;
use sower_model::words::labels;
use sower_text::{Translate, commas};

use super::chart::chart;
use crate::widgets::{Events, column, confirm, label, named, paragraph, readable, row, set_class, wide};
use sower_model::Event;
use sower_model::progress::Rung;
use sower_model::view::learning::Standing;

pub(super) fn page(standing: &Standing, events: &Events) -> gtk::Box {
    let page = column(8, &["courses"], &[&paragraph(&labels::levels_beaten(), &["heading"])]);
    for (game, rungs) in &standing.ladders {
        page.append(&ladder(game, rungs));
    }

    page.append(&paragraph(&labels::results_and_accuracy(), &["heading"]));
    let results = column(8, &[], &[&paragraph(&standing.results, &[])]);
    if !standing.charted.is_empty() {
        results.append(&chart(standing.charted.clone(), events));
        if standing.charted.iter().all(|game| game.accuracy.is_none()) {
            results.append(&paragraph(&standing.trend, &["caption", "detail"]));
        }
    }
    page.append(&card(&results, &format!("{}. {}", standing.results.trim_end_matches('.'), standing.trend)));

    page.append(&paragraph(&labels::lessons_and_puzzles(), &["heading"]));
    let figures = column(10, &[], &[]);
    for (title, figure) in &standing.figures {
        let figure = label(figure, &["numeric", "figure"]).build();
        figures.append(&row(12, &[], &[&wide(paragraph(title, &[])), &figure]));
    }
    let spoken: Vec<_> = standing.figures.iter().map(|(label, figure)| format!("{label}: {figure}")).collect();
    page.append(&card(&figures, &spoken.join(". ")));

    let reset =
        gtk::Button::builder().label(labels::reset_progress()).halign(gtk::Align::Center).margin_top(12).build();
    let events = events.clone();
    reset.connect_clicked(move |reset| {
        let words = [labels::reset_progress_question(), labels::reset_progress_warning(), labels::reset()];
        reset.root().and_downcast().inspect(|parent| confirm(parent, words, &events, Event::ResetProgress));
    });
    page.append(&reset);
    page
}

/// Tab stops at it, and a screen reader then says `spoken`.
fn card(content: &impl IsA<gtk::Widget>, spoken: &str) -> gtk::Grid {
    let card = readable();
    card.set_css_classes(&["card", "section", "standing"]);
    card.attach(content, 0, 0, 1, 1);
    named(card, spoken)
}

fn ladder(game: &str, rungs: &[(Rung, bool)]) -> gtk::Grid {
    let chips = gtk::FlowBox::builder().selection_mode(gtk::SelectionMode::None).can_focus(false).can_target(false);
    let chips = chips.max_children_per_line(4).homogeneous(true).build();
    for &(rung, is_beaten) in rungs {
        let text = if is_beaten { format!("★ {}", rung.translated()) } else { rung.translated() };
        let chip = label(&text, &["rung", "caption"]).build();
        set_class(&chip, "beaten", is_beaten);
        chips.insert(&chip, -1);
    }
    let beaten: Vec<_> = rungs.iter().filter(|(_, is_beaten)| *is_beaten).map(|(rung, _)| rung.translated()).collect();
    let spoken = if beaten.is_empty() {
        labels::no_level_beaten_yet(game)
    } else {
        labels::you_have_beaten(game, commas(&beaten))
    };
    card(&column(6, &[], &[&paragraph(game, &[]), &chips]), &spoken)
}
