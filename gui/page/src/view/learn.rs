//! The lessons, the puzzles and the player's progress.

use sower_model::progress::PlayedGame;
use sower_model::view::learning::{CourseRow, Courses, Standing, charted_game};
use sower_model::words::labels;
use sower_model::{Browse, Event, LearnPage, view};
use sower_text::{Translate, commas};

use super::controls::{button, entry, meter, tabs};
use super::node::{Node, el, text};
use super::{BOARD, Dialog, Download};
use crate::messages::Order;
use crate::runtime::Runtime;

pub(super) fn learn(runtime: &Runtime, page: LearnPage) -> Vec<Node> {
    let pages = [
        (LearnPage::Lessons, labels::lessons()),
        (LearnPage::Puzzles, labels::puzzles()),
        (LearnPage::Progress, labels::progress()),
    ];
    let body = match (page, runtime.ui.puzzles) {
        (LearnPage::Lessons, _) => courses(view::lesson_rows(&runtime.model)),
        (LearnPage::Puzzles, Download::Done) => courses(view::puzzle_rows(&runtime.model)),
        (LearnPage::Puzzles, Download::Awaited) => vec![text("p.quiet", labels::loading())],
        (LearnPage::Puzzles, Download::Failed) => {
            vec![
                text("p", labels::download_failed()),
                button("button.pill", labels::try_again()).does(Runtime::retry_downloads),
            ]
        }
        (LearnPage::Progress, _) => standing(view::standing(&runtime.model)),
    };
    [tabs(pages, page, |runtime, page| runtime.ui.dialog = Some(Dialog::Learn(page)))].into_iter().chain(body).collect()
}

fn leaving(node: Node, event: Event) -> Node {
    node.does(move |runtime| {
        runtime.ui.dialog = None;
        runtime.send(event.clone());
        runtime.order(Order::Focus(BOARD));
    })
}

fn courses(courses: Courses) -> Vec<Node> {
    let course = |row: CourseRow| {
        let spoken: Vec<_> =
            [row.title.clone(), row.detail.clone()].into_iter().chain(row.is_done.then(labels::done_lesson)).collect();
        let words =
            el("span.lines").with([text("b", row.title).class("done", row.is_done), text("small.quiet", row.detail)]);
        let node = entry(&commas(&spoken), false)
            .with([words, text("span.pill.suggested", labels::start()).only(row.is_suggested)]);
        match row.course {
            Some(course) => leaving(node.attr("autofocus", row.is_suggested), Event::Practise(course)),
            None => node.attr("disabled", true),
        }
    };
    courses
        .into_iter()
        .flat_map(|(heading, rows)| [text("h3", heading), el("div.card").with(rows.into_iter().map(course))])
        .collect()
}

fn standing(Standing { ladders, results, charted, trend, figures }: Standing) -> Vec<Node> {
    let ladders = ladders.into_iter().map(|(game, rungs)| {
        let rungs =
            rungs.into_iter().map(|(rung, is_beaten)| text("small.rung", rung.translated()).class("done", is_beaten));
        el("div.card.inset").child(text("p", game)).with(rungs)
    });
    let played = |game: &PlayedGame| {
        let accuracy = game.accuracy.map(|percent| meter(labels::percent(percent), f64::from(percent) / 100.0));
        let node =
            entry(&labels::open_charted_game(charted_game(game)), false).child(text("span.wide", charted_game(game)));
        leaving(node.with(accuracy), Browse::OpenPlayed(game.id).into())
    };
    let figures = figures.into_iter().map(|(title, figure)| el("p.row").with([text("span", title), text("b", figure)]));
    vec![
        text("h3", labels::levels_beaten()),
        el("div.form").with(ladders),
        text("h3", labels::results_and_accuracy()),
        el("div.card")
            .with([text("p.inset", results), text("p.inset.quiet", trend)])
            .with(charted.iter().rev().map(played)),
        text("h3", labels::lessons_and_puzzles()),
        el("div.card.inset").with(figures),
        button("button.pill", labels::reset_progress()).does(|runtime| runtime.ui.dialog = Some(Dialog::Reset)),
    ]
}
