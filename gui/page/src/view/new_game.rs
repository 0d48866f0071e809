//! The form for a new game.

use std::time::Duration;

use sower_live::{Players, TOP_NUMBERED_IQ};
use sower_model::game::{Deal, GameSetup, PRESETS, Preset, Starter, USUAL_CLOCKS};
use sower_model::view::house_rules::{self, HouseRule};
use sower_model::words::{self, labels};
use sower_model::{Event, FriendEvent, Invitation, Model};
use sower_protocol::Level;
use sower_record::TimeControl;
use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT, Rules, Side, with_words_of};
use sower_text::Translate;

use super::controls::{button, check, field, labelled, select};
use super::friend::name_field;
use super::node::{Node, el, text};
use super::{BOARD, Dialog};
use crate::messages::Order;
use crate::runtime::Runtime;

pub(crate) struct Form {
    preset: usize,
    setup: GameSetup,
    players: Players,
    /// The pits and the stones, as they are typed.
    size: [String; 2],
    /// For a game with a friend, whether it is to be live if there is a server.
    wants_live: Option<bool>,
}

fn typed(size: BoardSize) -> [String; 2] {
    [size.pits(), size.stones()].map(|number| number.to_string())
}

fn size_limits() -> [(String, usize); 2] {
    [(labels::pits_a_side(), MAX_PITS), (labels::stones_a_pit(), MAX_STONES_PER_PIT)]
}

fn edit(runtime: &mut Runtime, change: impl FnOnce(&mut Form)) {
    if let Some(Dialog::NewGame(form)) = &mut runtime.ui.dialog {
        change(form);
    }
}

impl Form {
    pub(super) fn new(model: &Model, is_with_friend: bool) -> Self {
        let (setup, players) = model.games().next_game();
        Self {
            preset: Preset::nearest(setup),
            setup,
            players,
            size: typed(setup.size),
            wants_live: is_with_friend.then_some(true),
        }
    }

    pub(super) fn title(&self) -> String {
        if self.wants_live.is_some() { labels::play_a_friend() } else { labels::new_game() }
    }

    fn number(&self, index: usize) -> Result<usize, String> {
        let (name, most) = size_limits()[index].clone();
        let number = self.size[index].trim().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| labels::number_out_of_range(name, 1_usize, most))
    }

    fn setup(&self) -> Result<GameSetup, String> {
        let size =
            BoardSize::new(self.number(0)?, self.number(1)?).map_err(|cause| words::capitalised(&cause.to_string()))?;
        Ok(GameSetup { size, ..self.setup })
    }

    /// Its body, and its foot.
    pub(super) fn view(&self, runtime: &Runtime) -> (Vec<Node>, Node) {
        with_words_of(self.setup.rules.variant, || self.parts(&runtime.model, runtime.ui.has_server))
    }

    fn parts(&self, model: &Model, has_server: bool) -> (Vec<Node>, Node) {
        let is_live = self.wants_live.map(|wants_live| wants_live && has_server);
        let size = size_limits().into_iter().enumerate().map(|(index, (name, _))| {
            let input = field("input.short", &self.size[index], move |runtime, text| {
                edit(runtime, |form| text.clone_into(&mut form.size[index]));
            });
            labelled(name, input.attr("inputmode", "numeric").attr("aria-invalid", self.number(index).is_err()))
                .only(self.setup.rules.variant.spec().has_size_choice)
        });
        let starters = Starter::ALL
            .map(|starter| (starter, if is_live.is_some() { starter.label_with_friend() } else { starter.label() }));
        let starter = select(starters, &self.setup.starter, |runtime, starter| {
            edit(runtime, |form| form.setup.starter = starter);
        });
        let deals = Deal::ALL.map(|deal| (deal, deal.label()));
        let deal = select(deals, &self.setup.deal, |runtime, deal| edit(runtime, |form| form.setup.deal = deal));
        let seats = match is_live {
            Some(_) => vec![name_field(&self.players.names[0], |runtime, name| {
                edit(runtime, |form| name.trim().clone_into(&mut form.players.names[0]));
            })],
            None => Side::BOTH.into_iter().flat_map(|side| self.seat(side, model)).collect(),
        };
        let body = vec![
            is_live.map(|is_live| kinds(is_live, has_server)).unwrap_or_default(),
            el("fieldset")
                .child(text("legend", labels::game()))
                .with(PRESETS.iter().enumerate().map(|preset| self.preset(preset))),
            house_rules(self.setup.rules, |runtime, rules| edit(runtime, |form| form.setup.rules = rules)),
            el("fieldset")
                .child(text("legend", labels::players()))
                .with(seats)
                .child(labelled(labels::who_starts(), starter))
                .child(labelled(labels::clock(), self.clock()).only(is_live != Some(false))),
            el("fieldset").child(text("legend", labels::board())).with(size).with([
                labelled(labels::stones_at_start(), deal),
                text("small.quiet", self.setup().unwrap_or(self.setup).deal_help()),
            ]),
        ];
        let (setup, players) = (self.setup(), self.players.clone());
        let flaw = el("p.wide.flaw").attr("role", "alert").text(setup.clone().err().unwrap_or_default());
        let start = button("button.pill.suggested", labels::start())
            .attr("aria-disabled", setup.is_err())
            .attr("autofocus", true);
        let start = start.attr("data-default", "").does(move |runtime| {
            if let Ok(setup) = setup {
                runtime.ui.dialog = None;
                let (name, address) = (players.names[0].clone(), runtime.model.preferences().address.clone());
                runtime.send(match is_live {
                    Some(is_live) => FriendEvent::Start(Invitation { setup, name, is_live, address }).into(),
                    None => Event::Start(setup, players.clone()),
                });
                runtime.order(Order::Focus(BOARD));
            }
        });
        (body, el("div.toolbar").with([flaw, start]))
    }

    fn preset(&self, (index, preset): (usize, &'static Preset)) -> Node {
        let choose = move |form: &mut Self| {
            form.setup = preset.in_place_of(&PRESETS[form.preset], form.setup);
            (form.preset, form.size) = (index, typed(form.setup.size));
        };
        let radio = check("radio", index == self.preset, move |runtime, _| edit(runtime, choose)).attr("name", "game");
        let words = [text("span", preset.name.translated()), text("small.quiet", preset.who_plays_it.translated())];
        el("label.row").with([radio, el("span.lines").with(words)])
    }

    fn seat(&self, side: Side, model: &Model) -> [Node; 2] {
        let chosen = Some(self.players.seat(side).level).filter(|_| !self.players.is_human(side));
        let mut levels: Vec<_> = [Level::Beginner].into_iter().chain((1..=TOP_NUMBERED_IQ).map(Level::Iq)).collect();
        levels.extend(chosen.filter(|level| !levels.contains(level)));
        if !matches!(chosen, Some(Level::Maximum(_))) {
            levels.push(Level::Maximum(model.preferences().feel.thinking_time));
        }
        let choices = [(None, labels::human())]
            .into_iter()
            .chain(levels.into_iter().map(|level| (Some(level), level.translated())));
        let seat = move |players: &mut Players, level: Option<Level>| {
            players
                .set_humans(Side::BOTH.map(|each| if each == side { level.is_none() } else { players.is_human(each) }));
            level.inspect(|&level| players.seats[side.index()].level = level);
        };
        let player =
            select(choices, &chosen, move |runtime, level| edit(runtime, |form| seat(&mut form.players, level)));
        let name = self.players.name(side).unwrap_or_default();
        let name = field("input", name, move |runtime, name| edit(runtime, |form| form.players.set_name(side, name)));
        [
            labelled(side.translated(), player),
            labelled(labels::name_of(side), name.attr("maxlength", 60)).only(chosen.is_none()),
        ]
    }

    fn clock(&self) -> Node {
        let usual = USUAL_CLOCKS.map(|(minutes, seconds)| {
            let control =
                TimeControl { base: Duration::from_secs(60 * minutes), increment: Duration::from_secs(seconds) };
            (Some(control), labels::minutes_and_increment(minutes, seconds))
        });
        let mut clocks = [&[(None, labels::no_clock())][..], &usual].concat();
        if clocks.iter().all(|(control, _)| *control != self.setup.time_control) {
            clocks.push((self.setup.time_control, labels::other_clock()));
        }
        select(clocks, &self.setup.time_control, |runtime, control| {
            edit(runtime, |form| form.setup.time_control = control);
        })
    }
}

fn kinds(is_live: bool, has_server: bool) -> Node {
    let kind = |wants_live, name, help| {
        let choose = move |runtime: &mut Runtime, _| edit(runtime, |form| form.wants_live = Some(wants_live));
        let radio = check("radio", wants_live == is_live, choose).attr("name", "kind");
        el("label.row").with([radio, el("span.lines").with([text("span", name), text("small.quiet", help)])])
    };
    el("fieldset").with([
        text("legend", labels::kind_of_game()),
        kind(true, labels::live(), labels::live_help()).only(has_server),
        kind(false, labels::by_link(), labels::by_link_help()),
    ])
}

/// Those in force are named even while it is folded.
pub(super) fn house_rules(rules: Rules, choose: fn(&mut Runtime, Rules)) -> Node {
    let question = |rule: HouseRule| {
        let answers = rule.choices(rules.house()).into_iter().map(|house| (house, rule.answer(house).label));
        let answers =
            select(answers, &rules.house(), move |runtime, house| choose(runtime, Rules::new(rules.variant, house)));
        let question = el("div.rule")
            .with([labelled(rule.question(), answers), text("small.quiet", rule.answer(rules.house()).sentence)]);
        question.only(rule.applies_to(rules.variant))
    };
    let in_force = Some(words::capitalised(&house_rules::summary(rules))).filter(|summary| !summary.is_empty());
    let summary = el("summary")
        .with([text("b", labels::house_rules()), text("small.quiet", in_force.unwrap_or_else(labels::no_house_rules))]);
    el("details")
        .child(summary)
        .with(HouseRule::ALL.map(question))
        .only(HouseRule::ALL.iter().any(|rule| rule.applies_to(rules.variant)))
}
