//! The list of the player's games.

use sower_catalogue::Filter;
use sower_model::Browse;
use sower_model::board::scene::Scene;
use sower_model::view::library::{self, GameRow, GamesPage, RowStanding};
use sower_model::words::{self, labels};
use sower_rules::Variant;

use super::controls::{button, check, entry, select};
use super::node::{Node, el, picture, text};
use crate::messages::Order;
use crate::painter::Picture;
use crate::runtime::Runtime;

/// Its body and its foot, while it is open.
pub(super) fn my_games(runtime: &Runtime) -> Option<(Vec<Node>, Node)> {
    let (list, page) = runtime.model.my_games().list().zip(library::games_page(&runtime.model))?;
    let GamesPage { rows, count, placeholder, has_more, is_all_chosen, export, shelve } = page;
    let search = el("input")
        .attr("type", "search")
        .name(labels::search_games())
        .attr("placeholder", labels::player_date_or_event());
    let games = Variant::ALL.map(|variant| (Some(variant), words::game_name(variant.rules())));
    let games = [(None, labels::every_game())].into_iter().chain(games);
    let filters = Filter::ALL.map(|filter| (filter, library::filter_name(filter)));
    let news: Vec<_> =
        [&count, list.notice(), &runtime.ui.imported].into_iter().filter(|news| !news.is_empty()).collect();
    let body = vec![
        search.on("input", |runtime, typed| runtime.send(Browse::Search(typed.to_owned()))),
        el("div.row").with([
            select(games, &list.query().variant, |runtime, variant| runtime.send(Browse::Variant(variant)))
                .name(labels::game()),
            select(filters, &list.query().filter, |runtime, filter| runtime.send(Browse::Filter(filter)))
                .name(labels::which_games()),
        ]),
        el("div.row").with([
            el("p.quiet.wide").attr("role", "status").text(news.join(" · ")),
            button("button.pill", labels::undo()).sends(Browse::UndoShelving).only(list.can_undo()),
        ]),
        text("p.quiet", placeholder).only(rows.is_empty()),
        el("div").with(rows.iter().map(game)),
        button("button.pill", labels::show_more()).sends(Browse::ShowMore).only(has_more),
    ];
    let action = |(label, is_allowed): (String, bool), browse: Browse| {
        button("button.pill", label).attr("disabled", !is_allowed).sends(browse)
    };
    let foot = el("div.toolbar.buttons").with([
        check("checkbox", is_all_chosen, |runtime, is_all| runtime.send(Browse::ChooseAll(is_all)))
            .name(labels::choose_all()),
        button("button.pill", labels::import()).does(|runtime| runtime.order(Order::ChooseFile(true))),
        action(export, Browse::Export),
        action(shelve, Browse::Shelve),
    ]);
    Some((body, foot))
}

fn game(row: &GameRow) -> Node {
    let name = row.name.clone();
    let chosen = check("checkbox", row.is_chosen, move |runtime, is_chosen| {
        runtime.send(Browse::Choose(name.clone(), is_chosen));
    });
    // A deleted game must be restored before it can be opened, so a click chooses it.
    let event =
        if row.is_deleted { Browse::Choose(row.name.clone(), !row.is_chosen) } else { Browse::Open(row.name.clone()) };
    // Wood takes too long to paint for each game of a list on a phone.
    let board = row.scene().map(|scene| {
        picture(Picture::Board(Box::new(Scene { is_simple: true, ..scene })), &labels::its_board())
            .attr("aria-hidden", true)
    });
    let result = text("span", &row.result).class("accent", row.standing == RowStanding::Unfinished);
    let words = el("span.lines").with([text("b", &row.title), result, text("small.quiet", &row.facts)]);
    let open = entry(row, false).sends(event).with([board.unwrap_or_default(), words]);
    el("div.row.listed").attr("key", row.name.0.clone()).with([chosen.name(labels::choose_game(&row.title)), open])
}
