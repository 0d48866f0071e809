//! The dialogs, of which one is open at a time, and the menus.

use std::time::Duration;

#[allow(clippy::enum_glob_use, reason = "the menus are tables of commands")]
use sower_model::commands::Command::{self, *};
use sower_model::preferences::{Feel, Speed};
use sower_model::view::help::{self, Section};
use sower_model::words::labels;
use sower_model::{Annotation, Event, FriendEvent, LearnPage, Model, link, view};
use sower_record::Player;
use sower_text::Translate;

use super::controls::{button, check, command, field, icons, labelled, select, with_icon};
use super::new_game::Form;
use super::node::{Node, el, picture, text};
use super::{Ui, friend, learn, my_games};
use crate::keys;
use crate::painter::Picture;
use crate::runtime::Runtime;

const MENU: [&[Command]; 4] = [
    &[PlayFriend, ShareGame, MyGames, Learn, Progress, Review, Analysis, PhoneGame, SetUp],
    &[BringBack, Redo, Resign, OfferDraw, TwoPlayers, SwapSides, Autoplay],
    &[Open, Save, CopyGame, CopyPosition, Paste],
    &[TurnBoard, SimpleDisplay, Preferences, Help],
];
const STUDY: [&[Command]; 3] = [
    &[Comment, Details, AddBestLine],
    &[NextVariation, LeaveVariation, Promote, MakeMainLine],
    &[DeleteVariation, DeleteFromHere, RestoreLine],
];
const THINKING_SECONDS: [u64; 6] = [1, 2, 5, 10, 30, 60];

pub(crate) enum Dialog {
    Menu,
    Study,
    NewGame(Box<Form>),
    /// The tags that have been typed, and which of the results is chosen.
    Details(Vec<(&'static str, String)>, usize),
    Help,
    Learn(LearnPage),
    MyGames,
    Preferences,
    Link,
    Reset,
    Resign,
}

impl Dialog {
    pub(crate) fn of(dialog: sower_model::Dialog, model: &Model) -> Option<Self> {
        use sower_model::Dialog as Asked;
        Some(match dialog {
            Asked::ChooseGame => Self::NewGame(Box::new(Form::new(model, false))),
            Asked::PlayFriend => Self::NewGame(Box::new(Form::new(model, true))),
            Asked::ConfirmResignation => Self::Resign,
            Asked::Details => Self::Details(Vec::new(), 0),
            Asked::Help | Asked::Shortcuts | Asked::About => Self::Help,
            Asked::Learn(page) => Self::Learn(page),
            Asked::MyGames => Self::MyGames,
            Asked::Preferences => Self::Preferences,
            Asked::ConfirmQuit => return None,
        })
    }
}

pub(super) fn framed(title: String, body: Vec<Node>, foot: Node, close: fn(&mut Runtime)) -> Node {
    let head =
        [text("h2.wide", &title), with_icon(button("button.tool", ""), icons::CROSS, labels::close()).does(close)];
    let dialog = el("dialog").attr("key", title.clone()).name(title).on("close", move |runtime, _| close(runtime));
    dialog.with([el("div.toolbar").with(head), el("div.list.form").attr("tabindex", 0).with(body), foot])
}

pub(super) fn dialog(runtime: &Runtime) -> Node {
    let (model, plain) = (&runtime.model, |body| (body, Node::default()));
    let (title, (body, foot)) = match &runtime.ui.dialog {
        None => return friend::sheet(runtime),
        Some(Dialog::Menu) => {
            let link =
                button("button.entry", labels::link_to_game()).does(|runtime| runtime.ui.dialog = Some(Dialog::Link));
            let mut cards = menu(model, &MENU);
            cards.insert(2, el("div.card").child(link).only(model.allows(Details)));
            (labels::main_menu(), plain(cards))
        }
        Some(Dialog::Study) => (labels::study(), plain(menu(model, &STUDY))),
        Some(Dialog::NewGame(form)) => (form.title(), form.view(runtime)),
        Some(Dialog::Details(typed, result)) => (labels::game_details(), details(model, typed, *result)),
        Some(Dialog::Help) => (labels::how_to_play(), plain(how_to_play(model))),
        Some(Dialog::Learn(page)) => (labels::learn(), plain(learn::learn(runtime, *page))),
        Some(Dialog::MyGames) => match my_games::my_games(runtime) {
            Some(parts) => (labels::my_games(), parts),
            None => return Node::default(),
        },
        Some(Dialog::Preferences) => (Preferences.label(), plain(preferences(model.preferences().feel))),
        Some(Dialog::Link) => {
            // The script puts the page's address before it, and copies it.
            let address = el("input")
                .name(labels::link_to_game())
                .attr("readonly", true)
                .attr("data-link", link::write(model.state()));
            let copy =
                button("button.pill.suggested", labels::copy_link()).attr("data-copy", "").does(Runtime::close_dialog);
            (labels::link_to_game(), plain(vec![text("p", labels::link_help()), address, copy]))
        }
        Some(Dialog::Resign) => {
            let resign = button("button.pill", Resign.label()).does(Runtime::close_dialog).sends(FriendEvent::Resign);
            (labels::resign_question(), plain(vec![text("p", labels::resign_warning()), resign]))
        }
        Some(Dialog::Reset) => {
            let reset = button("button.pill", labels::reset()).sends(Event::ResetProgress).does(Runtime::close_dialog);
            (labels::reset_progress_question(), plain(vec![text("p", labels::reset_progress_warning()), reset]))
        }
    };
    framed(title, body, foot, Runtime::close_dialog)
}

pub(super) fn refusal(ui: &Ui) -> Node {
    let refusal = |(heading, cause)| {
        framed(heading, vec![text("p", cause)], Node::default(), |runtime| runtime.ui.refusal = None)
    };
    ui.refusal.clone().map(refusal).unwrap_or_default()
}

/// It has only what applies now.
fn menu(model: &Model, groups: &[&[Command]]) -> Vec<Node> {
    let item = |&which: &Command| {
        let item = command("button.entry", model, which, which.label());
        item.first_does(|runtime| runtime.ui.dialog = None).only(model.allows(which))
    };
    groups.iter().map(|group| el("div.card").with(group.iter().map(item))).collect()
}

fn details(model: &Model, typed: &[(&'static str, String)], result: usize) -> (Vec<Node>, Node) {
    let row = |(tag, title): (&'static str, String)| {
        let stored =
            model.state().record().tag(tag).filter(|&text| text != Player::Human.to_string()).unwrap_or_default();
        let shown = typed.iter().find(|(own, _)| *own == tag).map_or(stored, |(_, text)| text);
        let input = field("input", shown, move |runtime, text| {
            if let Some(Dialog::Details(typed, _)) = &mut runtime.ui.dialog {
                typed.retain(|(own, _)| *own != tag);
                typed.push((tag, text.to_owned()));
            }
        });
        labelled(title, input)
    };
    let results = view::result_choices(model);
    let choice = select(results.iter().map(|(label, _)| label.clone()).enumerate(), &result, |runtime, chosen| {
        if let Some(Dialog::Details(_, result)) = &mut runtime.ui.dialog {
            *result = chosen;
        }
    });
    let chosen = results.get(result).filter(|_| result > 0).into_iter();
    let ending = chosen.flat_map(|(_, values)| ["Result", "Termination"].into_iter().zip(values.clone()));
    let apply = button("button.pill.suggested", labels::apply()).attr("data-default", "").does(Runtime::close_dialog);
    let apply = apply.sends(Annotation::Tags(typed.iter().cloned().chain(ending).collect()));
    let body =
        labels::tags().into_iter().map(row).chain([labelled(labels::result(), choice).only(!results.is_empty())]);
    (body.collect(), el("div.toolbar.buttons").child(apply))
}

fn how_to_play(model: &Model) -> Vec<Node> {
    let section = |Section { title, text: words, example }| {
        let figure = example.and_then(|(example, caption): (help::Example, String)| {
            let board = picture(Picture::Board(Box::new(example.scene()?)), &caption);
            Some(el("figure").with([board, text("figcaption.quiet", caption)]))
        });
        el("div").with([text("h3", title), text("p", words)]).with(figure)
    };
    let key = |(label, keys): (String, String)| el("p.row").with([text("span", label), text("kbd", keys)]);
    let commands = Command::all()
        .filter(|&command| command != Escape)
        .map(|command| (command.label(), keys::of(command).collect::<Vec<_>>().join(", ")));
    let keys = [(labels::play_that_pit(), "1–9, 0".to_owned())]
        .into_iter()
        .chain(commands.filter(|(_, keys)| !keys.is_empty()));
    let sections = help::rules(view::rules_shown(model)).into_iter().chain(help::tips()).map(section);
    sections.chain([text("h3", labels::keys()), el("div").with(keys.map(key))]).collect()
}

fn preferences(feel: Feel) -> Vec<Node> {
    let sound = check("checkbox", feel.has_sound, move |runtime, has_sound| {
        runtime.send(Event::Prefer(Feel { has_sound, ..feel }));
    });
    let speeds = Speed::ALL.map(|speed| (speed, speed.translated()));
    let speed = select(speeds, &feel.speed, move |runtime, speed| runtime.send(Event::Prefer(Feel { speed, ..feel })));
    let times = THINKING_SECONDS.map(|seconds| (Duration::from_secs(seconds), seconds.to_string()));
    let time = select(times, &feel.thinking_time, move |runtime, thinking_time| {
        runtime.send(Event::Prefer(Feel { thinking_time, ..feel }));
    });
    vec![
        labelled(labels::sound(), sound),
        labelled(labels::animation(), speed),
        text("h3", labels::maximums_thinking_time()),
        labelled(labels::seconds_a_move(), time),
        text("small.quiet", labels::thinking_time_help()),
    ]
}
