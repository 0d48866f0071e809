//! The board: canvases, with a real control over each hole for the pointer, the keyboard and screen readers.

use sower_model::board::piles::holes;
use sower_model::board::scene::Scene;
use sower_model::board::shape::{Shape, point};
use sower_model::tools::editor::{Count, Edit};
use sower_model::words::labels;
use sower_model::{Event, view};
use sower_rules::{Hole, Side, TUZDYK_MARKS};
use sower_text::Translate;

use super::Ui;
use super::controls::{button, field};
use super::node::{Node, el};

/// It finds the control that takes the focus when the board does.
pub(crate) const BOARD: &str = "[data-first]";
/// Half the room for a player's name, at the usual text size.
const NAME_HALF: (f64, f64) = (80.0, 12.0);
const CONFETTI: usize = 24;

fn placed(node: Node, shape: Shape) -> Node {
    let [left, top, width, height] = [shape.top_left().x, shape.top_left().y, 2.0 * shape.half.x, 2.0 * shape.half.y]
        .map(|pixels| pixels.round() as i32);
    node.attr("style", format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px"))
}

pub(super) fn board(scene: &Scene, ui: &Ui) -> Node {
    let geometry = ui.screen.geometry(scene);
    let first = scene.side_to_focus().index() * (geometry.width + 1);
    let control = |(index, hole)| {
        let control = if scene.is_editable { count(scene, hole) } else { hole_button(scene, hole) };
        placed(if index == first { control.attr("data-first", "") } else { control }, scene.control(&geometry, hole))
    };
    let name = |(side, name): (Side, &String)| {
        let half = point(NAME_HALF.0, NAME_HALF.1) * ui.screen.text_scale.max(1.0);
        let shape = geometry.name(side, point(half.x.min(geometry.room.x / 2.0), half.y));
        placed(el("p.name").child(el("span").class("to-move", scene.mover == Some(side)).text(name)), shape)
    };
    let names = Side::BOTH.into_iter().zip(scene.names.iter().flatten()).filter(|_| geometry.has_names()).map(name);
    let confetti = (0..CONFETTI).map(|nth| el("i").attr("style", format!("--nth:{nth};--turn:{}", nth * 7 % CONFETTI)));
    el("section.board").name(labels::board()).with([
        el("div.layers").with([(); 4].map(|()| el("canvas"))).sends(Event::Hurry),
        el("div").with(holes(geometry.width).enumerate().map(control)),
        el("div").with(names),
        el("div.confetti").attr("key", ui.celebrations).with(confetti).only(ui.celebrations > 0),
    ])
}

fn hole_button(scene: &Scene, hole: Hole) -> Node {
    let is_playable = matches!(hole, Hole::Pit(side, pit) if scene.choice(side, pit).is_some());
    button("button.hole", "")
        .name(view::describe_hole(scene, hole))
        .attr("aria-disabled", !is_playable)
        // A long sowing refills its own pit, and may earn a free turn, so a second click could be a legal move.
        .on("click", move |runtime, clicks| {
            if !clicks.starts_with("2 ") {
                runtime.send(Event::Choose(hole));
            }
        })
        .on("attend", move |runtime, is_attended| {
            let previewed = &mut runtime.ui.attention.previewed;
            *previewed = if is_attended == "true" { Some(hole) } else { previewed.filter(|&other| other != hole) };
        })
}

fn count(scene: &Scene, hole: Hole) -> Node {
    let typed =
        move |runtime: &mut crate::runtime::Runtime, text: &str| runtime.send(Edit::Count(hole, Count::read(text)));
    let field = field("input.count", Count::shown(&scene.piles, hole).text(), typed).name(hole.translated());
    // A phone's number pad has no x.
    let (mode, pattern) = if scene.variant.rules().has_tuzdyks() {
        ("text", format!("[0-9]*|[{TUZDYK_MARKS}]"))
    } else {
        ("numeric", "[0-9]*".to_owned())
    };
    field.attr("inputmode", mode).attr("pattern", pattern).attr("maxlength", 3)
}

/// The names on a small screen, each with an arrow to its player's row.
pub(super) fn legend(scene: &Scene, ui: &Ui) -> Node {
    let Some(names) = scene.names.as_ref().filter(|_| ui.screen.is_small) else { return Node::default() };
    let orientation = ui.screen.geometry(scene).orientation;
    let name = |side: Side, way| el(way).class("to-move", scene.mover == Some(side)).text(&names[side.index()]);
    let [near, far] =
        if orientation.is_upright() { ["span.left", "span.right-hand"] } else { ["span.below", "span.above"] };
    el("p.legend").with([name(orientation.near_side(), near), name(orientation.near_side().opponent(), far)])
}
