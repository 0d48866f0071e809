//! The move list: a row for each turn of the game, and under it the variations as running text.

use std::fmt;

use sower_record::{Mark, NodeId, Tree, WrittenTurn};
use sower_rules::Side;
use sower_text::{OneLine, Translate, commas, isolated, tr};

use super::lists::around;
use crate::tools::analysis::Analysis;
use crate::words::notation::{self, MoveNames};
use crate::{Model, words};

/// The most of a comment that the list shows. All of it is kept, and saved.
const MAX_COMMENT_CHARS: usize = 2000;
/// A longer variation goes on in another row, so that the current move can be scrolled to.
const TURNS_A_ROW: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveRow {
    Turn(TurnRow),
    Variation {
        depth: usize,
        pieces: Vec<Piece<NodeId>>,
    },
    /// It stands for the rows that are left out of a long list, and leads to the nearest of them.
    More {
        is_earlier: bool,
        nearest: NodeId,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnRow {
    /// As in the record, where it stands before every other turn.
    pub number: Option<usize>,
    pub side: Side,
    pub moves: Vec<Piece<NodeId>>,
    spoken_moves: String,
    pub stores: [u16; 2],
    pub comment: String,
}

/// A piece of running text. A move has a `target`, to which a click on it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece<T> {
    pub text: String,
    pub style: Style,
    pub target: Option<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Move,
    /// The last move that was played on the board as it is shown.
    Current,
    /// Small, so that it is not taken for a pit.
    Number,
    /// The signs between moves, and the sowings that a variation only repeats.
    Quiet,
    Comment,
}

impl<T> Piece<T> {
    fn plain(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style, target: None }
    }
}

impl MoveRow {
    pub fn pieces(&self) -> &[Piece<NodeId>] {
        match self {
            Self::Turn(turn) => &turn.moves,
            Self::Variation { pieces, .. } => pieces,
            Self::More { .. } => &[],
        }
    }

    pub fn is_current(&self) -> bool {
        self.pieces().iter().any(|piece| piece.style == Style::Current)
    }

    /// Where Enter leads: to the end of a turn, and to the beginning of a variation.
    pub fn target(&self) -> Option<NodeId> {
        let mut targets =
            self.pieces().iter().filter(|piece| piece.style != Style::Quiet).filter_map(|piece| piece.target);
        match self {
            Self::Turn(_) => targets.next_back(),
            Self::Variation { .. } => targets.next(),
            Self::More { nearest, .. } => Some(*nearest),
        }
    }
}

pub fn shortened(comment: &str) -> String {
    match comment.char_indices().nth(MAX_COMMENT_CHARS) {
        Some((end, _)) => format!("{}…", &comment[..end]),
        None => comment.to_owned(),
    }
}

/// Makes rows of a tree whose board shows `current`.
#[derive(Clone, Copy)]
struct Lister<'a> {
    tree: &'a Tree,
    current: NodeId,
}

impl Lister<'_> {
    fn sowing(self, node: NodeId, is_repeated: bool) -> Piece<NodeId> {
        let entry = &self.tree[node];
        let written = |(parent, played)| notation::written(&self.tree[parent].position, played, &entry.position);
        let mark = entry.note.mark.filter(|_| !is_repeated).map_or("", Mark::sign);
        let style = match node == self.current {
            _ if is_repeated => Style::Quiet,
            true => Style::Current,
            false => Style::Move,
        };
        Piece { text: entry.reached_by.map(written).unwrap_or_default() + mark, style, target: Some(node) }
    }

    fn turn(self, turn: &WrittenTurn) -> TurnRow {
        let nodes = || turn.sowings.iter().map(|&node| &self.tree[node]);
        let side = self.tree[self.tree[turn.sowings[0]].parent().unwrap_or_default()].position.side();
        let end = &self.tree[turn.sowings[turn.sowings.len() - 1]].position;
        let moves: Vec<_> = nodes().filter_map(sower_record::Node::played).collect();
        let marks = nodes().filter_map(|node| node.note.mark).map(|mark| format!(" ({})", words::mark(mark)));
        let comments: Vec<_> = nodes().map(|node| node.note.comment.as_str()).filter(|text| !text.is_empty()).collect();
        TurnRow {
            number: (turn.index.is_multiple_of(2) || nodes().any(|node| node.parent() == Some(NodeId::ROOT)))
                .then_some(turn.index / 2 + 1),
            side,
            moves: turn.sowings.iter().map(|&node| self.sowing(node, false)).collect(),
            spoken_moves: MoveNames::new(end.rules(), side).list(&moves) + &marks.collect::<String>(),
            stores: Side::BOTH.map(|side| end.store(side)),
            comment: shortened(&comments.join("\n")),
        }
    }

    fn variation(self, turns: &[WrittenTurn]) -> Vec<Piece<NodeId>> {
        let mut pieces = Vec::new();
        for turn in turns {
            let (number, is_first) = (turn.index / 2 + 1, pieces.is_empty());
            pieces.extend((!is_first).then(|| Piece::plain("   ", Style::Quiet)));
            if turn.index % 2 == 0 || is_first {
                let dots = if turn.index % 2 == 0 { "." } else { "…" };
                pieces.push(Piece::plain(format!("{number}{dots}\u{a0}"), Style::Number));
            }
            for (place, &node) in turn.sowings.iter().enumerate() {
                pieces.extend((place > 0).then(|| Piece::plain("-", Style::Quiet)));
                pieces.push(self.sowing(node, place < turn.repeated));
                let comment = &self.tree[node].note.comment;
                if place >= turn.repeated && !comment.is_empty() {
                    let text = format!(" \u{2068}{}\u{2069} ", OneLine(&shortened(comment)));
                    pieces.push(Piece::plain(text, Style::Comment));
                }
            }
        }
        pieces
    }
}

pub fn move_rows(model: &Model) -> Vec<MoveRow> {
    let (record, current) = (model.state().record(), model.state().cursor().node());
    let (lister, outline) = (Lister { tree: record.tree(), current }, record.outline());
    let runs = outline.chunk_by(|turn, next| turn.depth > 0 && turn.depth == next.depth && !next.opens);
    let runs: Vec<_> = runs.flat_map(|run| run.chunks(TURNS_A_ROW)).collect();
    let has_current = |run: &&[WrittenTurn]| run.iter().any(|turn| turn.sowings[turn.repeated..].contains(&current));
    let shown = around(runs.iter().position(has_current).unwrap_or(0));
    let more = |index: usize, is_earlier| {
        runs.get(index).map(|run| MoveRow::More { is_earlier, nearest: run[0].sowings[run[0].repeated] })
    };
    let row = |run: &&[WrittenTurn]| match run[0].depth {
        0 => MoveRow::Turn(lister.turn(&run[0])),
        depth => MoveRow::Variation { depth, pieces: lister.variation(run) },
    };
    let earlier = shown.start.checked_sub(1).and_then(|index| more(index, true));
    let rows = runs.iter().take(shown.end).skip(shown.start).map(row);
    earlier.into_iter().chain(rows).chain(more(shown.end, false)).collect()
}

/// The event, its place and its date, and the comment on the whole game.
pub fn preamble(model: &Model) -> [String; 2] {
    let record = model.state().record();
    let tags = ["Event", "Site", "Round", "Date"].into_iter().filter_map(|name| record.tag(name));
    let tags: Vec<_> = tags.map(|text| isolated(format!("{:.60}", OneLine(text)))).collect();
    [tags.join(" · "), shortened(record.comment(0).unwrap_or_default())]
}

/// What the comment being edited is about.
pub fn comment_subject(model: &Model) -> String {
    let game = model.state().cursor().game();
    let Some(((index, turn), &played)) =
        (model.state().record().first_turn()..).zip(game.turns()).last().zip(game.moves().last())
    else {
        return tr!("Comment on the game");
    };
    let played = MoveNames::new(game.start().rules(), turn.side).name(played);
    super::named(model, || {
        tr!("Move {number}: {side} played {played}", number = index / 2 + 1, side = turn.side, played)
    })
}

/// Turn by turn, as in `Best line: South 3-6, North 2-1`. Each move's target is the number of moves up to it.
pub fn best_line(analysis: &Analysis) -> Vec<Piece<usize>> {
    let (mut position, mut count, mut pieces) = (*analysis.game.position(), 0, Vec::new());
    for turn in analysis.best_line() {
        let lead = if pieces.is_empty() { format!("{} ", tr!("Best line:")) } else { ", ".to_owned() };
        pieces.push(Piece::plain(format!("{lead}{}\u{a0}", turn.side.translated()), Style::Quiet));
        for (place, &played) in turn.moves.iter().enumerate() {
            let before = position;
            (position, count) = (before.play(played).unwrap_or(before), count + 1);
            pieces.extend((place > 0).then(|| Piece::plain("-", Style::Quiet)));
            let text = notation::written(&before, played, &position);
            pieces.push(Piece { text, style: Style::Move, target: Some(count) });
        }
    }
    pieces
}

/// With ordinary spaces, and nothing that only steers the layout.
pub fn spoken<T>(pieces: &[Piece<T>]) -> String {
    let text: String = pieces.iter().map(|piece| piece.text.replace(['\u{2068}', '\u{2069}'], "")).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// As a screen reader should say it.
impl fmt::Display for MoveRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(turn) => turn.fmt(f),
            Self::Variation { depth: 1, pieces } => f.write_str(&tr!("Variation: {moves}", moves = spoken(pieces))),
            Self::Variation { depth, pieces } => {
                f.write_str(&tr!("Variation at depth {depth}: {moves}", depth, moves = spoken(pieces)))
            }
            Self::More { is_earlier: true, .. } => f.write_str(&tr!("Earlier moves…")),
            Self::More { is_earlier: false, .. } => f.write_str(&tr!("Later moves…")),
        }
    }
}

impl fmt::Display for TurnRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::from_iter(self.number.map(|number| tr!("Move {number}", number)));
        parts.push(words::side_and_moves(self.side, &self.spoken_moves));
        parts.push(tr!("stores {south} to {north}", south = self.stores[0], north = self.stores[1]));
        f.write_str(&commas(&parts))?;
        if self.comment.is_empty() { Ok(()) } else { write!(f, ". {}", self.comment) }
    }
}
