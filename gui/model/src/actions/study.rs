//! Changing a record by hand: its variations, comments, marks and tags. Each change can be undone.

use sower_record::{Mark, NodeId, Note, OverLimit, Record};
use sower_text::tr;

use crate::model::tools::analysis::Analysis;
use crate::model::view::words;
use crate::model::{Effect, Mode, Model, Page};

/// A change to what the record says.
#[derive(Clone, Debug)]
pub(crate) enum Annotation {
    /// The node is named, since the cursor may have moved on while the event waited.
    Comment(NodeId, String),
    /// For the move at the cursor.
    Mark(Option<Mark>),
    /// Names and values.
    Tags(Vec<(&'static str, String)>),
}

impl Model {
    /// Whether the tree may change shape, which a review or a set-up would not survive.
    pub(crate) fn can_edit(&self) -> bool {
        matches!(self.mode, Mode::Playing { .. })
    }

    /// `change` is given the node at the cursor, and gives the one to go to. Says whether it was made.
    pub(crate) fn edit_record(&mut self, change: impl FnOnce(&mut Record, NodeId) -> NodeId) -> bool {
        let before = self.state().history.clone();
        if let Err(limit) = self.games.current.history.edit(|record| change(record, before.node())) {
            self.refuse_growth(limit);
            return false;
        }
        if self.state().history.node() != before.node() {
            self.leave_position();
        }
        let is_changed = !self.state().history.has_same_record(&before);
        if is_changed {
            self.end_run_of_keys();
            self.games.note_edit(before);
            self.out.push(Effect::DismissToast);
        }
        is_changed
    }

    pub(crate) fn refuse_growth(&mut self, limit: OverLimit) {
        let cause = words::capitalised(&limit.to_string());
        self.out.push(Effect::Refuse { heading: tr!("Cannot Change the Game"), cause });
    }

    pub(crate) fn undo_edit(&mut self, is_redo: bool) {
        self.interrupt();
        self.leave_position();
        self.games.undo_edit(is_redo);
        self.out.toast(if is_redo { tr!("Change made again") } else { tr!("Change undone") }, false);
    }

    pub(crate) fn annotate(&mut self, annotation: Annotation) {
        let (history, typing) = (&self.state().history, self.games.typing);
        let with_note = |node, said: Note| {
            move |record: &mut Record, cursor| {
                record.set_note(node, &said);
                cursor
            }
        };
        match annotation {
            Annotation::Comment(node, comment) if history.record().tree().has(node) => {
                let edited = Note { comment, ..history.record().tree()[node].note.clone() };
                if self.edit_record(with_note(node, edited)) {
                    // One undo takes back all that was typed there.
                    if typing == Some(node) {
                        self.games.join_last_edits();
                    }
                    self.games.typing = Some(node);
                }
            }
            Annotation::Comment(..) => {}
            Annotation::Mark(mark) => {
                self.edit_record(with_note(history.node(), Note { mark, ..history.note().clone() }));
            }
            Annotation::Tags(tags) => {
                self.edit_record(|record, cursor| {
                    for (name, value) in &tags {
                        record.set_tag(name, value);
                    }
                    cursor
                });
            }
        }
    }

    pub(crate) fn toggle_comment(&mut self) {
        let opens = !self.is_commenting();
        self.is_commenting = opens;
        if opens {
            self.show_page(Page::Moves);
        }
        self.out.push(if opens { Effect::FocusComment } else { Effect::FocusBoard });
    }

    /// Whether the move list has its editor for the comment and the mark.
    pub(crate) fn is_commenting(&self) -> bool {
        self.is_commenting && self.panel() == Some(Page::Moves)
    }

    /// By one level, or all the way.
    pub(crate) fn promote(&mut self, to_main_line: bool) {
        self.interrupt();
        let is_made = self.edit_record(|record, node| {
            if to_main_line {
                record.make_game(record.end_of_line(node));
            } else {
                record.promote(node);
            }
            node
        });
        if is_made {
            let is_main = !self.state().history.is_in_variation();
            self.out.toast(if is_main { tr!("This is now the main line") } else { tr!("Variation promoted") }, true);
        }
    }

    /// The whole variation that the cursor is in, or only the move at the cursor and those after it.
    pub(crate) fn delete(&mut self, whole_variation: bool) {
        self.interrupt();
        let is_made = self.edit_record(|record, node| {
            let first = record.variation_of(node).filter(|_| whole_variation).unwrap_or(node);
            record.remove(first);
            record.tree()[first].parent().unwrap_or(node)
        });
        if is_made {
            self.out.toast(if whole_variation { tr!("Variation deleted") } else { tr!("Moves deleted") }, true);
        }
    }

    /// Adds the first `count` moves of the best line and goes to the last, or with no count adds them all and stays.
    pub(crate) fn add_best_line(&mut self, count: Option<usize>) {
        let turns = self.analysis().map(Analysis::best_line).unwrap_or_default();
        let moves: Vec<_> = turns.into_iter().flat_map(|turn| turn.moves).take(count.unwrap_or(usize::MAX)).collect();
        if moves.is_empty() {
            return;
        }
        let is_made = self
            .edit_record(|record, node| record.add_line(node, &moves).ok().filter(|_| count.is_some()).unwrap_or(node));
        if count.is_none() {
            self.out
                .toast(if is_made { tr!("Variation added") } else { tr!("The game has this line already") }, is_made);
        }
    }
}
