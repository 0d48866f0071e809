//! What takes the whole panel: a lesson or a puzzle, the set-up of a position, or the guide to a phone game.

use sower_model::commands::Command;
use sower_model::tools::editor::{Edit, Editor, PHONE_GAMES};
use sower_model::view::card::{Card, Tone};
use sower_model::view::guide::GuideRow;
use sower_model::view::status::Status;
use sower_model::words::notation::MoveNames;
use sower_model::words::{self, labels};
use sower_model::{Event, Model, view};
use sower_rules::{Side, Variant};
use sower_text::Translate;

use super::controls::{button, command, entry, field, icons, labelled, meter, pill, select, tabs, with_icon};
use super::new_game::house_rules;
use super::node::{Node, el, text};

/// Its name, and its parts.
pub(super) fn task(model: &Model, status: &Status) -> Option<(String, Vec<Node>)> {
    let (name, body, foot) = match (view::card(model), model.tools().editor()) {
        (Some(card), _) => practice(model, card),
        (_, Some(editor)) if editor.is_phone => phone_set_up(model, editor, status),
        (_, Some(editor)) => set_up(model, editor),
        _ if model.tools().is_guiding(model.state()) => guide(model, status),
        _ => return None,
    };
    Some((name, vec![el("div.list.form").attr("tabindex", 0).with(body), el("div.toolbar.buttons").with(foot)]))
}

type Task = (String, Vec<Node>, Vec<Node>);

fn practice(model: &Model, card: Card) -> Task {
    let Card { title, caption, steps, idea, question, feedback, tone, onward } = card;
    let is_over = model.allows(Command::NextExercise);
    let leave = with_icon(command("button.tool", model, Command::Close, ""), icons::CROSS, labels::back_to_game());
    let feedback = text("p.feedback", &feedback).attr("data-see", "").attr("key", feedback);
    let body = vec![
        el("div.row").with([el("div.lines").with([text("h3", &title), text("small.quiet", caption)]), leave]),
        steps.map(|(done, all)| meter(labels::tasks_done(), done as f64 / all as f64)).unwrap_or_default(),
        text("p", idea),
        text("b", &question).attr("data-see", "").attr("key", question),
        feedback.class("right", tone == Tone::Right).class("wrong", tone == Tone::Wrong),
    ];
    let foot = vec![
        pill(model, Command::PlayBeginner).only(model.allows(Command::PlayBeginner)),
        pill(model, Command::Hint).only(!is_over),
        pill(model, Command::ShowSolution).only(!is_over),
        // Enter then goes on.
        command("button.pill.suggested", model, Command::NextExercise, onward).attr("data-focus", "").only(is_over),
    ];
    (title, body, foot)
}

fn phone_set_up(model: &Model, editor: &Editor, status: &Status) -> Task {
    let games = PHONE_GAMES.map(|(variant, label)| (variant, label.translated()));
    let friend = field("input", &editor.friend, |runtime, name| runtime.send(Event::NameFriend(name.to_owned())));
    let questions = [
        text("h3", labels::which_mode()),
        tabs(games, editor.rules.variant, |runtime, variant| runtime.send(Edit::Rules(variant.rules()))),
        friend.name(labels::friends_name()).attr("placeholder", labels::friends_name()).attr("maxlength", 60),
        text("h3", labels::which_board()),
        button("button.pill", labels::copy_my_row()).sends(Edit::CopyRow),
        button("button.pill", labels::usual_board()).sends(Edit::Usual),
    ];
    let help = if editor.is_correction { labels::correction_help() } else { labels::phone_set_up_help() };
    let questions = questions.into_iter().map(|question| question.only(!editor.is_correction));
    let body = questions.chain([text("small.quiet", help), text("small", &status.detail)]).collect();
    let mover = |side, label| {
        let mover = button("button.pill.suggested", label).attr("aria-disabled", editor.position().is_err());
        mover.sends(Edit::Mover(side)).sends(Command::FinishSetUp)
    };
    let foot = vec![
        text("h3", labels::whose_move()),
        mover(Side::South, labels::me()),
        mover(Side::North, labels::them()),
        pill(model, Command::Close),
    ];
    (Command::PhoneGame.label(), body, foot)
}

fn set_up(model: &Model, editor: &Editor) -> Task {
    let (sides, widths) = (
        Side::BOTH.map(|side| (side, side.translated())),
        editor.rules.variant.widths().map(|pits| (pits, pits.to_string())),
    );
    let games = Variant::ALL.map(|variant| (variant, words::game_name(variant.rules())));
    let body = vec![
        text("small.quiet", editor.help()),
        labelled(labels::to_move(), select(sides, &editor.mover, |runtime, side| runtime.send(Edit::Mover(side)))),
        labelled(labels::pits_a_side(), select(widths, &editor.width, |runtime, pits| runtime.send(Edit::Width(pits)))),
        labelled(
            labels::game(),
            select(games, &editor.rules.variant, |runtime, game| runtime.send(Edit::Rules(game.rules()))),
        ),
        house_rules(editor.rules, |runtime, rules| runtime.send(Edit::Rules(rules))),
    ];
    let clear = button("button.pill", labels::clear()).sends(Edit::Clear);
    (
        Command::SetUp.label(),
        body,
        vec![clear, pill(model, Command::Close), pill(model, Command::FinishSetUp).class("suggested", true)],
    )
}

fn guide(model: &Model, status: &Status) -> Task {
    let rows = view::guide_rows(model);
    let step = |row: &GuideRow| {
        let pit = words::capitalised(&MoveNames::NUMBERS.name(row.played));
        let words =
            [text("b", pit).class("done", row.to_go == 0), text("small.quiet", words::stones(row.stones.into()))];
        let step =
            entry(row, row.to_go == 1).attr("aria-disabled", row.to_go == 0).sends(Event::FollowGuide(row.to_go));
        step.with([text("span.number", format!("{}.", row.number)), el("span.lines").with(words)])
    };
    let steps = el("div").attr("role", "group").name(labels::best_turn()).with(rows.iter().map(step));
    let enter_all = button("button.pill", labels::enter_them_all()).sends(Event::FollowGuide(usize::MAX));
    let foot = vec![
        enter_all.only(rows.iter().any(|row| row.to_go > 0)),
        pill(model, Command::CorrectCounts),
        command("button.pill", model, Command::PhoneGame, labels::new_phone_game()),
        pill(model, Command::LeavePhoneGame),
    ];
    (
        Command::PhoneGame.label(),
        vec![
            text("h3", &status.headline),
            text("p.quiet", view::guide_text(model)),
            steps,
            text("small.quiet", &status.detail),
        ],
        foot,
    )
}
