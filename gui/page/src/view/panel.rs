//! The panel by the board: the games of a file, over the moves, the review or Explore.

use sower_model::commands::Command;
use sower_model::tools::Page;
use sower_model::view::coaching::SummaryRow;
use sower_model::view::lists::{self, CostWeight, ReviewRow};
use sower_model::view::moves::{MoveRow, Piece, Style, TurnRow};
use sower_model::view::status::Status;
use sower_model::view::{self, library};
use sower_model::words::{self, MARKS, labels};
use sower_model::{Annotation, Event, Model};
use sower_record::NodeId;
use sower_text::{Translate, isolated};

use super::controls::{button, command, entry, field, icons, meter, pill, select, tabs, tool, with_icon};
use super::node::{Node, el, picture, text};
use super::{Dialog, tasks};
use crate::painter::Picture;

pub(super) fn panel(model: &Model, status: &Status) -> Node {
    let (title, parts) = match model.tools().panel() {
        Some(page) => {
            let pages =
                [(Page::Moves, labels::moves()), (Page::Review, labels::review()), (Page::Explore, labels::explore())];
            let (body, tools) = match page {
                Page::Moves | Page::Engines => moves(model),
                Page::Review => review(model),
                Page::Explore => (vec![explore(model)], Vec::new()),
            };
            let steps = [
                (Command::GoToStart, icons::FIRST),
                (Command::StepBack, icons::LEFT),
                (Command::StepForward, icons::RIGHT),
                (Command::GoToEnd, icons::LAST),
            ];
            let steps = steps.map(|(step, icon)| tool(model, step, icon));
            let tabs = tabs(pages, page, |runtime, page| runtime.send(Event::ShowPage(page)));
            let foot = el("div.toolbar").with(steps).child(el("span.wide")).with(tools);
            (Command::SidePanel.label(), [file(model), tabs].into_iter().chain(body).chain([foot]).collect())
        }
        None => match tasks::task(model, status) {
            Some(task) => task,
            None => return Node::default(),
        },
    };
    el("section.panel").name(&title).child(text("h2.unseen", title)).with(parts)
}

fn file(model: &Model) -> Node {
    let Some(page) = library::file_page(model) else { return Node::default() };
    let games = page.rows.iter().map(|row| (Some(row.index), row.to_string()));
    let games = model.open_file().chapter().is_none().then_some((None, page.place)).into_iter().chain(games);
    let choice = select(games, &model.open_file().chapter(), |runtime, index| {
        index.inspect(|&index| runtime.send(Event::ShowChapter(index)));
    });
    el("div.toolbar").with([
        choice.name(labels::games_of_file()).class("wide", true),
        tool(model, Command::PreviousChapter, icons::UP),
        tool(model, Command::NextChapter, icons::DOWN),
        tool(model, Command::CloseFile, icons::CROSS),
    ])
}

pub(super) fn pieces<T: Copy>(pieces: Vec<Piece<T>>, event: fn(T) -> Event) -> impl Iterator<Item = Node> {
    pieces.into_iter().map(move |piece| {
        let node = match piece.target {
            Some(target) => button("button.move", piece.text).sends(event(target)),
            None => text("span", piece.text),
        };
        match piece.style {
            Style::Move => node,
            Style::Current => node.attr("aria-current", true),
            Style::Number | Style::Quiet => node.class("quiet", true),
            Style::Comment => node.class("comment", true),
        }
    })
}

/// The body of a page, and its tools.
type Parts = (Vec<Node>, Vec<Node>);

fn moves(model: &Model) -> Parts {
    let row = |row: MoveRow| match row {
        MoveRow::Turn(turn) => self::turn(turn),
        MoveRow::Variation { depth, pieces: line } => {
            el("p.variation").attr("style", format!("--depth:{depth}")).with(pieces(line, Event::Select))
        }
        MoveRow::More { nearest, .. } => button("button.entry.quiet", row.to_string()).sends(Event::Select(nearest)),
    };
    let (rows, [event, comment]) = (view::move_rows(model), view::preamble(model));
    let list = el("div.list").attr("tabindex", 0).with([
        text("h3.inset", event),
        text("p.inset.comment", comment),
        text("p.inset.quiet", labels::no_moves_yet()).only(rows.is_empty()),
        el("div").with(rows.into_iter().map(row)),
        text("h3.inset", view::ending(model)),
    ]);
    let more = with_icon(button("button.tool", ""), icons::DOTS, labels::study());
    let tools = vec![
        tool(model, Command::Comment, icons::SPEECH),
        more.does(|runtime| runtime.ui.dialog = Some(Dialog::Study)),
    ];
    (vec![list, comment_editor(model).only(model.tools().is_commenting())], tools)
}

fn turn(turn: TurnRow) -> Node {
    el("div.turn").attr("role", "group").name(turn.to_string()).with([
        el("span.number").text(turn.number.map(|number| format!("{number}.")).unwrap_or_default()),
        text("span.side", turn.side.translated()),
        el("span.wide").with(pieces(turn.moves, Event::Select)),
        text("span.quiet", isolated(format!("{}–{}", turn.stores[0], turn.stores[1]))),
        text("p.comment", turn.comment),
    ])
}

fn comment_editor(model: &Model) -> Node {
    let (node, written, subject) = (model.state().cursor().node(), model.state().note(), view::comment_subject(model));
    let comment = field("textarea", &written.comment, move |runtime, text| {
        runtime.send(Annotation::Comment(node, text.to_owned()));
    });
    let marks = MARKS.map(|mark| {
        let is_on = written.mark == Some(mark);
        let sign = button("button", isolated(mark.sign())).name(words::mark(mark)).attr("aria-pressed", is_on);
        sign.attr("disabled", node == NodeId::ROOT).sends(Annotation::Mark((!is_on).then_some(mark)))
    });
    let comment = comment.name(labels::comment()).attr("key", format!("{} {node:?}", model.state().id));
    el("div.editor").with([text("small", subject), comment, el("div.tabs").with(marks)])
}

fn review(model: &Model) -> Parts {
    let Some(review) = model.tools().open_review() else { return Parts::default() };
    let cursor = model.state().cursor().ply();
    let plot = lists::plot(review, cursor);
    let scale = plot.scale().map(|end| text("small.quiet", end));
    let graph = picture(Picture::Graph(plot.clone()), &labels::graph_of_margin()).on("click", move |runtime, click| {
        if let [_, x, width] = click.split(' ').flat_map(str::parse).collect::<Vec<f64>>()[..] {
            runtime.send(Event::GoTo(plot.ply_at(x, width)));
        }
    });
    let (summary, rows) = (view::summary_rows(model), view::review_rows(model));
    // A move that the summary names is marked there, so that choosing it doesn't scroll the summary away.
    let in_summary = summary.iter().rposition(|row| row.ply() == Some(cursor));
    let list = el("div.list").attr("tabindex", 0).with([
        el("div.graph").child(graph).with(scale),
        el("div.toolbar").with([
            text("small.wide.inset", view::review_progress(review)),
            pill(model, Command::StopReview).only(review.is_running()),
            command("button.pill", model, Command::Review, labels::resume()).only(review.is_stopped()),
        ]),
        el("div").with(summary.iter().enumerate().map(|(index, row)| summary_row(row, in_summary == Some(index)))),
        text("h3.inset.quiet", labels::every_move()),
        el("div").with(rows.iter().map(|row| review_row(row, in_summary.is_none() && row.reviewed.ply == cursor))),
        pill(model, Command::SaveReview).class("centred", true).only(model.allows(Command::SaveReview)),
    ]);
    (vec![list], vec![tool(model, Command::PreviousMistake, icons::UP), tool(model, Command::NextMistake, icons::DOWN)])
}

fn summary_row(row: &SummaryRow, is_current: bool) -> Node {
    let leading = |words: Node| {
        row.ply().into_iter().fold(entry(row, is_current), |row, ply| row.sends(Event::GoTo(ply))).child(words)
    };
    match row {
        SummaryRow::Accuracy { percent, title, total } => el("div.inset").with([
            text("h3", title),
            meter(title.clone(), f64::from(*percent) / 100.0),
            text("small", total),
        ]),
        SummaryRow::Heading(heading) => text("h3.inset.quiet", heading),
        SummaryRow::Praise { text: praise, .. } => leading(text("small.done", praise)),
        SummaryRow::Moment { title, reason, .. } => {
            leading(el("span.lines").with([text("b", title), text("small", reason)]))
        }
    }
}

fn review_row(row: &ReviewRow, is_current: bool) -> Node {
    let (ReviewRow { reviewed, names, .. }, (cost, weight)) = (*row, row.cost());
    let kind = match weight {
        CostWeight::Slight => "span.quiet",
        CostWeight::Estimated => "i",
        CostWeight::Proven => "b",
        CostWeight::Decisive => "b.decisive",
    };
    entry(row, is_current).sends(Event::GoTo(reviewed.ply)).with([
        text("span.number", format!("{}.", reviewed.number)),
        text("span", words::side_and_moves(reviewed.side, &names.short(reviewed.played))),
        el("small.wide.quiet")
            .text(reviewed.better.map(|better| labels::was_better(names.short(better))).unwrap_or_default()),
        text(kind, cost),
    ])
}

fn explore(model: &Model) -> Node {
    let (words, rows) = library::explore_rows(model);
    let row = |row: library::ExploreRow| {
        let tally = row.tally;
        let results = (tally.wins + tally.draws + tally.losses > 0)
            .then(|| words::results(tally.wins, tally.draws, tally.losses));
        entry(&row, false).sends(Event::Explore(row.played)).with([
            text("b", row.name),
            el("span.lines").with([
                text("span", labels::game_count(tally.games)),
                text("small.quiet", results.unwrap_or_default()),
            ]),
            text("b", row.value.map_or_else(|| "…".to_owned(), |value| isolated(value.to_string()))),
        ])
    };
    el("div.list").attr("tabindex", 0).child(text("p.inset.quiet", words)).with(rows.into_iter().map(row))
}
