//! Changing a record by hand: its variations, comments, marks, tags and result. Each change can be undone.

use sower_record::{EarlyEnd, Mark, NodeId, Note, Record};
use sower_rules::{Move, Side};
use sower_text::tr;
use std::sync::Arc;

use super::{Games, refuse_change};
use crate::Effect;
use crate::game::GameState;
use crate::outbox::Outbox;

/// So many changes can be undone, and so many deleted lines restored.
const MAX_EDITS: usize = 100;

/// A change to what the record says.
#[derive(Clone, Debug)]
pub enum Annotation {
    /// The node is named, since the cursor may have moved on while the event waited.
    Comment(NodeId, String),
    /// For the move at the cursor.
    Mark(Option<Mark>),
    /// Names and values.
    Tags(Vec<(&'static str, String)>),
}

/// The game before each change by hand since the last move, and after each that has been undone. The latest is last.
#[derive(Debug, Default)]
pub(super) struct Edits {
    done: Vec<GameState>,
    undone: Vec<GameState>,
    /// If the latest change was to a comment, this is its node. More typing there joins that change.
    typing: Option<NodeId>,
}

impl Games {
    /// `change` is given the node at the cursor, and gives the one to go to. Says whether the record has changed.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Record, NodeId) -> NodeId, out: &mut Outbox) -> bool {
        let before = self.current.clone();
        if let Err(limit) = self.current.edit(change) {
            refuse_change(&limit, out);
        }
        if self.current.cursor().node() != before.cursor().node() {
            self.leave_position();
        }
        self.rewrites += 1;
        self.note_edit(before, out)
    }

    fn note_edit(&mut self, before: GameState, out: &mut Outbox) -> bool {
        let is_changed = !self.current.live().has_same_record(before.live());
        if is_changed {
            self.keep(out);
            let Edits { done, undone, typing } = &mut self.edits;
            done.push(before);
            done.drain(..done.len().saturating_sub(MAX_EDITS));
            (*undone, *typing, self.before_keys) = (Vec::new(), None, None);
            out.push(Effect::DismissToast);
        }
        is_changed
    }

    pub(crate) fn has_edits(&self, is_redo: bool) -> bool {
        !(if is_redo { &self.edits.undone } else { &self.edits.done }).is_empty()
    }

    pub(crate) fn undo_edit(&mut self, is_redo: bool, out: &mut Outbox) {
        self.leave_position();
        let Edits { done, undone, typing } = &mut self.edits;
        *typing = None;
        let (from, to) = if is_redo { (undone, done) } else { (done, undone) };
        if let Some(earlier) = from.pop() {
            to.push(self.current.clone());
            self.current.restore(earlier);
            self.keep(out);
            self.rewrites += 1;
        }
        out.toast(if is_redo { tr!("Change made again") } else { tr!("Change undone") }, false);
    }

    pub(crate) fn annotate(&mut self, annotation: Annotation, out: &mut Outbox) {
        let typed = if let Annotation::Comment(node, _) = annotation { Some(node) } else { None };
        let goes_on_typing = typed.is_some() && typed == self.edits.typing;
        let names = self.current.names();
        let change = |record: &mut Record, cursor: NodeId| {
            match annotation {
                Annotation::Comment(node, comment) if record.tree().has(node) => {
                    record.set_note(node, &Note { comment, ..record.tree()[node].note.clone() });
                }
                Annotation::Comment(..) => {}
                Annotation::Mark(mark) => record.set_note(cursor, &Note { mark, ..record.tree()[cursor].note.clone() }),
                Annotation::Tags(tags) => tags.iter().for_each(|(name, value)| record.set_tag(name, value)),
            }
            cursor
        };
        if self.edit(change, out) {
            // One undo takes back all that was typed there.
            self.edits.done.pop_if(|_| goes_on_typing);
            self.edits.typing = typed;
        }
        self.follow_names(&names);
    }

    /// A name that is given to a person in the player's own game goes with them to later games.
    fn follow_names(&mut self, before: &[Option<String>; 2]) {
        let (state, names) = (&mut self.current, &mut self.names);
        for side in Side::BOTH {
            if state.names()[side.index()] != before[side.index()]
                && state.own_game.is_none()
                && state.players().is_human(side)
            {
                let (name, person) =
                    (state.record().name(side).unwrap_or_default().to_owned(), state.players().person(side));
                state.players_mut().set_name(side, &name);
                if !state.is_opened {
                    names[person].clone_from(&state.players().names[person]);
                }
            }
        }
    }

    /// Promotes the variation at the cursor by one level, or all the way.
    pub(crate) fn promote(&mut self, to_main_line: bool, out: &mut Outbox) {
        self.changes.drops_move = true;
        let change = |record: &mut Record, node| {
            if to_main_line {
                record.make_game(record.end_of_line(node));
            } else {
                record.promote(node);
            }
            node
        };
        if self.edit(change, out) {
            let is_main = !self.current.is_in_variation();
            out.toast(if is_main { tr!("This is now the main line") } else { tr!("Variation promoted") }, true);
        }
    }

    /// Deletes the whole variation that the cursor is in, or only the move at the cursor and those after it.
    pub(crate) fn delete(&mut self, whole_variation: bool, out: &mut Outbox) {
        let (record, node) = (self.current.record(), self.current.cursor().node());
        let first = record.variation_of(node).filter(|_| whole_variation).unwrap_or(node);
        self.deleted_lines.push((self.current.id, Arc::new(record.branch(first))));
        self.deleted_lines.drain(..self.deleted_lines.len().saturating_sub(MAX_EDITS));
        let change = |record: &mut Record, _| {
            record.remove(first);
            record.tree()[first].parent().unwrap_or(node)
        };
        if self.edit(change, out) {
            out.toast(if whole_variation { tr!("Variation deleted") } else { tr!("Moves deleted") }, true);
        }
    }

    /// The moves that were last deleted from the open game, and have not come back since.
    pub(crate) fn deleted_line(&self) -> Option<&Arc<Record>> {
        let (state, lines) = (&self.current, self.deleted_lines.iter().rev());
        let is_lacking = |line: &Record| !state.record().tree().includes(line.tree());
        lines.filter(|(id, _)| *id == state.id).map(|(_, line)| line).find(|line| is_lacking(line))
    }

    /// They come back as a variation, whatever has been played since.
    pub(crate) fn restore_line(&mut self, out: &mut Outbox) {
        let Some(line) = self.deleted_line().cloned() else { return };
        if self.edit(|record, node| record.merge(&line).unwrap_or(node), out) {
            out.toast(tr!("Deleted moves restored"), true);
        }
        // A comment that has been joined to a newer one would still seem to be lacking.
        if !self.current.record().tree().includes(line.tree())
            && self.current.record().tree().find(line.game().moves()).is_some()
        {
            self.deleted_lines.retain(|(_, other)| !Arc::ptr_eq(other, &line));
        }
    }

    /// Adds the first `count` moves of `line` and goes to the last, or with no count adds them all and stays.
    pub(crate) fn add_line(&mut self, line: &[Move], count: Option<usize>, out: &mut Outbox) {
        let moves = &line[..line.len().min(count.unwrap_or(usize::MAX))];
        let is_new = self
            .edit(|record, node| record.add_line(node, moves).ok().filter(|_| count.is_some()).unwrap_or(node), out);
        if count.is_none() {
            out.toast(if is_new { tr!("Variation added") } else { tr!("The game has this line already") }, is_new);
        }
    }

    /// Against the computer it is the player who resigns, and otherwise the side to move.
    pub(crate) fn resign(&mut self, out: &mut Outbox) {
        let players = self.current.players();
        let side = if players.is_one_player() { players.computer.opponent() } else { self.current.position().side() };
        self.end_early(EarlyEnd::Resigned(side), tr!("Game resigned"), out);
    }

    pub(crate) fn agree_draw(&mut self, out: &mut Outbox) {
        self.end_early(EarlyEnd::DrawAgreed, tr!("Draw agreed"), out);
    }

    fn end_early(&mut self, end: EarlyEnd, notice: String, out: &mut Outbox) {
        let before = self.current.clone();
        if let Err(refusal) = self.current.live_mut().end_early(end) {
            return refuse_change(&refusal, out);
        }
        self.changes.drops_move = true;
        self.note_edit(before, out);
        out.toast(notice, true);
    }
}
