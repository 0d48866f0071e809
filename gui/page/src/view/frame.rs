//! All that stands around the board: the header, the words, the clocks, the analysis, the offers and the notices.

use sower_model::board::scene::Scene;
use sower_model::commands::Command;
use sower_model::view::clocks::ClockFace;
use sower_model::view::status::{OFFERS, Status};
use sower_model::view::{self, moves};
use sower_model::words::{self, labels};
use sower_model::{Event, Model};
use sower_rules::Side;
use sower_text::Translate;

use super::controls::{button, command, icons, meter, pill, tool, with_icon};
use super::node::{Node, el, text};
use super::{Dialog, board, dialogs, panel};
use crate::messages::Order;
use crate::runtime::Runtime;

pub(super) fn page(runtime: &Runtime, scene: &Scene) -> Node {
    let (model, status) = (&runtime.model, view::status(&runtime.model));
    let [south, north] = view::clock_faces(model).map_or_else(Default::default, |faces| faces.map(|face| clock(&face)));
    let words = el("div.words").with([
        el("h2").class("won", status.is_won).class("busy", status.is_busy).text(&status.headline),
        el("p").class("quiet", !status.is_explaining).text(format!("{} {}", status.detail, status.advice).trim()),
    ]);
    let phase = match () {
        () if !scene.choices.is_empty() => "choosing",
        () if scene.sowing.is_none() && model.position().is_over() => "over",
        () => "waiting",
    };
    // A phone's board has the whole height, and the panel beside it has the words.
    let is_beside = model.tools().is_phone_board(model.state()) && model.tools().panel().is_none();
    let game = el("div.game").with([
        el("div.status").with([south, words, north]).only(!is_beside),
        board::board(scene, &runtime.ui),
        board::legend(scene, &runtime.ui),
        analysis(model),
        offers(model, &status).only(!is_beside),
    ]);
    el("div.page").with([
        header(model),
        el("main").attr("data-phase", phase).class("beside", is_beside).with([game, panel::panel(model, &status)]),
        notices(runtime),
        el("p.unseen").attr("role", "status").text(view::announcement(model, &status)),
        dialogs::dialog(runtime),
        dialogs::refusal(&runtime.ui),
    ])
}

fn header(model: &Model) -> Node {
    let subtitle = view::subtitle(model);
    let menu = with_icon(button("button.tool", ""), icons::MENU, labels::main_menu()).attr("aria-haspopup", "dialog");
    el("header").with([
        el("div.tools")
            .with([tool(model, Command::ChooseGame, icons::PLUS), tool(model, Command::TakeBack, icons::UNDO)]),
        el("div.title").with([el("h1").text("Sower"), text("p.quiet", subtitle)]),
        el("div.tools").with([
            tool(model, Command::Learn, icons::CAP).class("roomy", true),
            tool(model, Command::Hint, icons::BULB),
            tool(model, Command::Analysis, icons::VALUES).class("roomy", true),
            tool(model, Command::SidePanel, icons::PANEL),
            menu.does(|runtime| runtime.ui.dialog = Some(Dialog::Menu)),
        ]),
    ])
}

fn clock(face: &ClockFace) -> Node {
    let clock = el("div.clock").attr("role", "timer").name(labels::clock_of(&face.owner, &face.time));
    clock
        .class("running", face.is_running)
        .class("low", face.is_low)
        .with([text("small", &face.owner), text("b", &face.time)])
}

fn analysis(model: &Model) -> Node {
    let Some(analysis) = model.tools().analysis() else { return Node::default() };
    let position = analysis.game.position();
    let share =
        analysis.score().map_or(0.0, |score| score.for_south(position.side()).share_of(position.total_stones()));
    let bar = meter(labels::share_of_advantage(Side::South), f64::midpoint(1.0, share));
    let line = el("p.line").with(panel::pieces(moves::best_line(analysis), Event::FollowBestLine));
    el("div.analysis").with([
        el("div.scale").with([text("small", Side::South.translated()), bar, text("small", Side::North.translated())]),
        el("p.forecast").text(view::forecast(model).unwrap_or_default()),
        line,
    ])
}

fn offers(model: &Model, status: &Status) -> Node {
    let offer = |offered| {
        let offer = command("button.pill", model, offered, status.label(offered));
        let has_room = offered != Command::FirstLesson || model.tools().panel().is_none();
        offer.class("suggested", status.suggested == Some(offered)).only(has_room && status.offers.contains(&offered))
    };
    el("div.offers").with(OFFERS.map(offer))
}

/// They take their room from the game, so that they cover nothing.
fn notices(runtime: &Runtime) -> Node {
    let Runtime { model, ui, engines, .. } = runtime;
    let notice = |words: String, buttons: Vec<Node>| {
        el("div.notice").child(text("p", &words)).with(buttons).only(!words.is_empty())
    };
    let dismiss =
        |act: fn(&mut Runtime)| with_icon(button("button.tool", ""), icons::CROSS, labels::dismiss()).does(act);
    let trouble = model.games().trouble().map(words::files::trouble).unwrap_or_default();
    let (news, can_undo) = ui.notice.clone().filter(|(news, _)| *news != trouble).unwrap_or_default();
    let undo = button("button.pill", labels::undo()).sends(Command::UndoKeys).does(|runtime| runtime.ui.notice = None);
    let reload = button("button.pill", labels::reload()).does(|runtime| runtime.order(Order::Update(())));
    let try_again = || button("button.pill", labels::try_again());
    let fault = model.fault().map(|(_, message)| message.to_owned()).unwrap_or_default();
    el("div.notices").attr("role", "alert").with([
        notice(trouble, vec![pill(model, Command::Save)]),
        notice(fault, vec![try_again().sends(Command::RestartEngine)]),
        notice(labels::download_failed(), vec![try_again().does(Runtime::retry_downloads)]).only(engines.lacks_data()),
        notice(ui.warning.clone(), vec![dismiss(|runtime| runtime.ui.warning.clear())]),
        notice(ui.link_warning.clone(), vec![dismiss(|runtime| runtime.ui.link_warning.clear())]),
        notice(labels::new_version(), vec![reload, dismiss(|runtime| runtime.ui.has_new_version = false)])
            .only(ui.has_new_version),
        notice(news, vec![undo.only(can_undo), dismiss(|runtime| runtime.ui.notice = None)]),
    ])
}
