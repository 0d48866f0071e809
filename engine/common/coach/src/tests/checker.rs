//! Reads the English of an explanation back, and plays what it says on a real game. It shares nothing with the code
//! that wrote it, and a sentence that it doesn't know is a false one.

use std::collections::HashMap;

use sower_rules::{Game, Hole, Move, Pit, Position, Setup, Side, Step};

/// One turn of a line, as it was played here.
#[derive(Default)]
struct Played {
    side: Side,
    names: Vec<String>,
    free_turns: usize,
    captured: usize,
    stored: usize,
    most_sown: usize,
    has_relay: bool,
    tuzdyk: Option<Pit>,
    swept: [usize; 2],
    after: Game,
}

fn play(game: &Game, line: &[Move]) -> Option<Vec<Played>> {
    let (mut game, mut turns) = (game.clone(), Vec::<Played>::new());
    for &next in line {
        let side = game.position().side();
        if turns.last().is_none_or(|turn| turn.side != side) {
            turns.push(Played { side, ..Played::default() });
        }
        let turn = turns.last_mut()?;
        let is_lettered = game.position().rules().variant.spec().is_lettered();
        turn.names.push(next.pit().filter(|_| is_lettered).map_or(next.to_string(), |pit| pit.letter(side).into()));
        if let Some(pit) = next.pit() {
            turn.most_sown = turn.most_sown.max(game.position().stones(side, pit).into());
            let sowing = game.sowing(pit).ok()?;
            turn.free_turns += usize::from(sowing.is_free_turn());
            for step in &sowing.steps[1..] {
                match *step {
                    Step::Lift { .. } => turn.has_relay = true,
                    Step::Drop(hole) => turn.stored += usize::from(hole == Hole::Store(side)),
                    Step::Capture { side: row, pit, by, .. } if game.position().is_tuzdyk(Hole::Pit(row, pit)) => {
                        turn.stored += usize::from(by == side);
                    }
                    Step::Tuzdyk { pit, .. } => turn.tuzdyk = Some(pit),
                    Step::Capture { stones, .. } => {
                        turn.captured += usize::from(stones);
                        turn.stored += usize::from(stones);
                    }
                    Step::Sweep { stones, by, .. } => turn.swept[by.index()] += usize::from(stones),
                }
            }
        }
        game.play(next).ok()?;
        turn.after = game.clone();
    }
    Some(turns)
}

fn pits(list: &str) -> Vec<String> {
    list.replace(" and ", ", ").split(", ").map(str::to_owned).collect()
}

/// Whether `phrase` names exactly these moves.
fn names(phrase: &str, moves: &[String]) -> bool {
    if let Some(first) = phrase.strip_prefix("a long turn from pit ") {
        return moves.len() > 5 && moves[0] == first;
    }
    let list = phrase.strip_prefix(if moves.len() == 1 { "pit " } else { "pits " }).or(phrase.strip_prefix("the "));
    list.is_some_and(|list| pits(list) == moves)
}

/// The blanks of `pattern`, if `text` fits it. `(s)` is a plural that must agree with the blank `{n}`.
fn read(pattern: &str, text: &str) -> Option<HashMap<String, String>> {
    fn fit(pattern: &str, text: &str) -> Option<HashMap<String, String>> {
        let Some((before, rest)) = pattern.split_once('{') else { return (pattern == text).then(HashMap::new) };
        let (text, (name, rest)) = (text.strip_prefix(before)?, rest.split_once('}')?);
        // A list of pits has commas too, and each is followed by a number.
        let is_in_list =
            |end: usize| text[end..].strip_prefix(", ").is_some_and(|rest| rest.starts_with(char::is_numeric));
        (1..=text.len()).filter(|&end| !is_in_list(end)).find_map(|end| {
            let mut blanks = fit(rest, &text[end..])?;
            blanks.insert(name.to_owned(), text[..end].to_owned());
            Some(blanks)
        })
    }
    [true, false].into_iter().find_map(|is_one| {
        let blanks = fit(&pattern.replace("(s)", if is_one { "" } else { "s" }), text)?;
        let count = blanks.get("n").map(|count| count.parse::<usize>()).transpose().ok()?;
        count.is_none_or(|count| (count == 1) == is_one).then_some(blanks)
    })
}

/// Whether `turn` does what `deed` says, as in `captures 7 stones with pits 3 and 1`.
fn does(deed: &str, turn: &Played) -> bool {
    let (verb, rest) = deed.split_once(' ').unwrap_or_default();
    let deed = format!("{}s {rest}", verb.trim_end_matches('s'))
        .replace("takes", "captures")
        .replace("earns a free", "earns 1 free");
    let makes_tuzdyk = deed.strip_prefix("makes a tuzdyk with ").is_some_and(|moves| names(moves, &turn.names));
    makes_tuzdyk && turn.tuzdyk.is_some()
        || [
            ("captures {n} stone(s) with {moves}", turn.captured, &turn.names[..]),
            ("stores {n} stone(s) with {moves}", turn.stored, &turn.names[..]),
            ("earns {n} free turn(s) with {moves}", turn.free_turns, &turn.names[..turn.free_turns]),
        ]
        .into_iter()
        .any(|(pattern, count, moves)| {
            read(pattern, &deed)
                .is_some_and(|blanks| blanks["n"] == count.to_string() && names(&blanks["moves"], moves))
        })
}

/// Whether `side`, if it were to move in `position`, could play the turn that `phrase` names, and it passes `test`.
fn could(position: &Position, side: Side, phrase: &str, test: &dyn Fn(&Played) -> bool) -> bool {
    fn search(start: &Game, line: &[Move], phrase: &str, test: &dyn Fn(&Played) -> bool) -> bool {
        Pit::row(start.start().width()).any(|pit| {
            let line = [line, &[pit.into()]].concat();
            let Some([turn]) = play(start, &line).and_then(|turns| <[Played; 1]>::try_from(turns).ok()) else {
                return false;
            };
            (names(phrase, &turn.names) && test(&turn))
                || (turn.free_turns == line.len() && search(start, &line, phrase, test))
        })
    }
    search(
        &Game::new(Setup { side, ..*position.setup() }.position(position.rules()).unwrap().without_pie()),
        &[],
        phrase,
        test,
    )
}

/// The most that the side to move can capture in its turn.
fn most_captured(position: &Position) -> usize {
    let sowings = position.legal_moves().pits.iter().map(|pit| position.sowing(pit).unwrap());
    let captures =
        sowings.map(|next| if next.is_free_turn() { most_captured(&next.after) } else { next.captured().into() });
    captures.max().unwrap_or(0)
}

/// Whether `sentence` is true of `line`, played from `game`. It gives which kind of sentence that is.
#[expect(clippy::too_many_lines, reason = "it is one table, with a row for each sentence")]
pub(super) fn verify(game: &Game, line: &[Move], sentence: &str) -> Option<&'static str> {
    type Test<'a> = &'a dyn Fn(&dyn Fn(&str) -> String, usize) -> bool;
    let turns = play(game, line)?;
    let (own, last, start) = (turns.first()?, turns.last()?, game.position());
    let (mover, other, after) = (own.side, own.side.opponent(), own.after.position());
    let (first, final_pit) = (&own.names[0], &own.names[own.names.len() - 1]);
    let later = |index: usize, test: &dyn Fn(&Played) -> bool| turns.get(index).is_some_and(test);
    let swept = |side: String| {
        let side = Side::BOTH.into_iter().find(|named| named.to_string() == side);
        side.filter(|_| last.after.position().is_over()).map(|side| last.swept[side.index()])
    };
    let in_row = |position: &Position, side| usize::from(position.row(side).iter().sum::<u16>());
    let prepares: Test = &|blank, _| {
        [blank("other"), blank("side")] == [other, mover].map(|side| side.to_string())
            && later(1, &|turn| names(&blank("reply"), &turn.names))
            && later(2, &|turn| does(&blank("deed"), turn))
    };
    let on_the_way = |blank: &dyn Fn(&str) -> String, n, wins| {
        turns.iter().any(|turn| {
            let (end, half) = (turn.after.position(), usize::from(start.total_stones() / 2));
            let store = usize::from(end.store(turn.side)) - turn.swept[turn.side.index()];
            (turn.side.to_string(), turn.captured) == (blank("side"), n)
                && names(&blank("moves"), &turn.names)
                && (store > half && store - turn.stored <= half) == wins
        })
    };
    let kinds: [(&str, Test); 34] = [
        ("Pit {pit} makes a tuzdyk of {side} pit {n}.", &|blank, n| {
            own.names == [blank("pit")] && blank("side") == other.to_string() && own.tuzdyk.map(Pit::number) == Some(n)
        }),
        ("Playing {turn} threatens to make a tuzdyk with {next}.", &|blank, _| {
            could(after, mover, &blank("next"), &|turn| turn.tuzdyk.is_some())
        }),
        ("Playing {turn} stops {side} from making a tuzdyk with {reply}.", &|blank, _| {
            blank("side") == other.to_string()
                && could(start, other, &blank("reply"), &|turn| turn.tuzdyk.is_some())
                && after.children().all(|(_, reply)| reply.tuzdyk(other).is_none())
        }),
        ("With {turn}, {side} gains only {n} stone(s).", &|blank, n| {
            blank("side") == mover.to_string() && own.stored == n
        }),
        ("Playing {turn} keeps every stone at home.", &|_, _| in_row(after, mover) == in_row(start, mover)),
        ("Playing {turn} hands {side} {n} stone(s).", &|blank, n| {
            let held = |position: &Position| in_row(position, other) + usize::from(position.store(other));
            blank("side") == other.to_string() && held(after) == held(start) + n
        }),
        ("In that line {side} captures {n} stone(s) with {moves}, which wins the game.", &|blank, n| {
            on_the_way(blank, n, true)
        }),
        ("In that line {side} captures {n} stone(s) with {moves}.", &|blank, n| on_the_way(blank, n, false)),
        ("Playing {turn} can leave {side} only {n} stone(s) to sweep up at the end.", &|blank, n| {
            swept(blank("side")) == Some(n)
        }),
        ("After {turn}, {side} may sweep up {n} stone(s).", &|blank, n| swept(blank("side")) == Some(n)),
        ("Playing {turn} can lead to a line in which {side} soon captures {n} stone(s).", &|blank, n| {
            let own_turns = turns.iter().filter(|turn| turn.side.to_string() == blank("side"));
            line.len() <= 10 && own_turns.map(|turn| turn.captured).sum::<usize>() == n
        }),
        (
            "Playing {turn} can lead to a line in which {side} later captures {n} stone(s) with a big pit.",
            &|blank, n| {
                let laps = turns.iter().filter(|turn| {
                    turn.side.to_string() == blank("side") && turn.most_sown > start.rules().sowing.lap(start.width())
                });
                line.len() <= 20 && laps.map(|turn| turn.captured).sum::<usize>() == n
            },
        ),
        ("Playing {turn} can lead to a line in which {side} soon hands over {n} stone(s).", &|blank, n| {
            let befores = std::iter::once(start).chain(turns.iter().map(|turn| turn.after.position()));
            let given = turns.iter().zip(befores).filter(|(turn, _)| turn.side.to_string() == blank("side")).map(
                |(turn, before)| {
                    let taker = turn.side.opponent();
                    let held = |position: &Position| in_row(position, taker) + usize::from(position.store(taker));
                    held(turn.after.position()).saturating_sub(held(before))
                },
            );
            line.len() <= 10 && given.sum::<usize>() == n
        }),
        ("Pit {pit} earns a free turn, and then pit {last} captures {n} stone(s).", &|blank, n| {
            own.names == [blank("pit"), blank("last")] && own.captured == n
        }),
        ("Pits {pits} each earn a free turn, and then pit {last} captures {n} stone(s).", &|blank, n| {
            own.names[..own.free_turns] == pits(&blank("pits")) && *final_pit == blank("last") && own.captured == n
        }),
        ("Pit {pit} captures {n} stone(s).", &|blank, n| own.names == [blank("pit")] && own.captured == n),
        ("Pit {pit} starts a relay that brings {n} stone(s) to the store.", &|blank, n| {
            own.names == [blank("pit")] && own.has_relay && own.stored == n
        }),
        ("Pit {pit} earns a free turn, and the whole turn brings {n} stone(s) to the store.", &|blank, n| {
            *first == blank("pit")
                && own.free_turns > 0
                && own.stored == n
                && (after.is_over() || after.side() == other)
        }),
        ("Pit {pit} earns a free turn.", &|blank, _| *first == blank("pit") && own.free_turns > 0),
        ("Pit {pit} starts a run of {n} free turns.", &|blank, n| *first == blank("pit") && own.free_turns == n),
        ("With {turn}, only {n} stones reach the store.", &|_, n| own.stored == n),
        ("With {turn}, only 1 stone reaches the store.", &|_, _| own.stored == 1),
        ("Playing {turn} prepares a capture: if {other} answers with {reply}, {side} {deed}.", prepares),
        ("Playing {turn} prepares the next turn: if {other} answers with {reply}, {side} {deed}.", prepares),
        ("After {turn}, {side} can play {reply}, and if the answer is {answer}, {deed}.", &|blank, _| {
            blank("side") == other.to_string()
                && later(1, &|turn| names(&blank("reply"), &turn.names))
                && later(2, &|turn| names(&blank("answer"), &turn.names))
                && later(3, &|turn| does(&blank("deed"), turn))
        }),
        ("Playing {turn} threatens to capture {n} stone(s) with {next}.", &|blank, n| {
            !after.is_over() && could(after, mover, &blank("next"), &|turn| turn.captured == n)
        }),
        ("Playing {turn} stops {side} from capturing {n} stone(s) with {reply}.", &|blank, n| {
            blank("side") == other.to_string()
                && could(start, other, &blank("reply"), &|turn| turn.captured == n)
                && most_captured(after) < n
        }),
        ("Playing {turn} spoils the free turn that {side} had with {reply}.", &|blank, _| {
            let has_it = |position| could(position, other, &blank("reply"), &|turn| turn.free_turns == 1);
            blank("side") == other.to_string() && has_it(start) && !has_it(after)
        }),
        ("Playing {turn} can lead to an ending in which {side} sweeps up {n} stone(s).", &|blank, n| {
            swept(blank("side")) == Some(n)
        }),
        ("After {turn}, {side} may sweep up only {n} stone(s) at the end.", &|blank, n| {
            swept(blank("side")) == Some(n)
        }),
        ("After {turn}, {side} may have nothing to sweep up at the end.", &|blank, _| swept(blank("side")) == Some(0)),
        ("Playing {turn} ends the game, {score}.", &|blank, _| {
            after.is_over() && blank("score") == format!("{} to {}", after.store(mover), after.store(other))
        }),
        ("It is a quiet move, with no capture or free turn.", &|_, _| own.captured + own.free_turns == 0),
        ("After {turn}, {side} can {deed}.", &|blank, _| {
            blank("side") == other.to_string() && later(1, &|turn| does(&blank("deed"), turn))
        }),
    ];
    kinds.into_iter().find_map(|(pattern, test)| {
        let blanks = read(pattern, sentence)?;
        let names_own = blanks.get("turn").is_none_or(|phrase| names(phrase, &own.names));
        let count = blanks.get("n").map_or(0, |count| count.parse().unwrap());
        (names_own && test(&|name| blanks[name].clone(), count)).then_some(pattern)
    })
}
