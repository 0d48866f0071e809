//! The order in which a record's turns are written, in a file and in the window's list.

use crate::{NodeId, Record};

/// A turn as it is written. Its variations follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenTurn {
    /// How many turns come before it in its line, counting from [`Record::first_turn`] on. Two turns share a move
    /// number.
    pub index: usize,
    /// 0 in the game, 1 in a variation, 2 in a variation of that, and so on.
    pub depth: usize,
    /// Whether a variation begins with it.
    pub opens: bool,
    pub sowings: Vec<NodeId>,
    /// How many of the sowings were written before. A variation always begins with a whole turn, though it may leave
    /// its line in the middle of one, or after the last turn of the game.
    pub repeated: usize,
}

impl Record {
    pub fn outline(&self) -> Vec<WrittenTurn> {
        let first = WrittenTurn { index: self.first_turn(), depth: 0, opens: false, sowings: Vec::new(), repeated: 0 };
        let mut outline = Vec::new();
        self.outline_line(&mut outline, first, &self.main_line()[1..]);
        outline
    }

    /// Adds `nodes`, which go on from the sowings that `turn` already has.
    fn outline_line(&self, outline: &mut Vec<WrittenTurn>, mut turn: WrittenTurn, nodes: &[NodeId]) {
        let tree = self.tree();
        let parent = |node: NodeId| tree[node].parent().unwrap_or_default();
        let mover = |node: NodeId| tree[parent(node)].position.side();
        // For each variation of the turn: how many of the turn's sowings it shares, and its first node.
        let mut branches = Vec::new();
        for (place, &node) in nodes.iter().enumerate() {
            if turn.sowings.first().is_some_and(|&first| mover(first) != mover(node)) {
                let next =
                    WrittenTurn { index: turn.index + 1, opens: false, sowings: Vec::new(), repeated: 0, ..turn };
                self.outline_turn(outline, &std::mem::replace(&mut turn, next), &std::mem::take(&mut branches));
            }
            // The siblings of a variation's first sowing are listed by the line that it leaves.
            if place > 0 || turn.depth == 0 {
                let siblings = tree[parent(node)].children.iter().filter(|&&child| child != node);
                branches.extend(siblings.map(|&sibling| (turn.sowings.len(), sibling)));
            }
            turn.sowings.push(node);
        }
        // Only the game itself can stop at a node that has children.
        let last = nodes.last().copied().unwrap_or_default();
        branches.extend(tree[last].children.iter().map(|&child| (turn.sowings.len(), child)));
        self.outline_turn(outline, &turn, &branches);
    }

    /// Adds `turn`, and then the variations that branch from it.
    fn outline_turn(&self, outline: &mut Vec<WrittenTurn>, turn: &WrittenTurn, branches: &[(usize, NodeId)]) {
        outline.extend((!turn.sowings.is_empty()).then(|| turn.clone()));
        for &(repeated, first) in branches {
            let sowings = turn.sowings[..repeated].to_vec();
            let opening = WrittenTurn { index: turn.index, depth: turn.depth + 1, opens: true, sowings, repeated };
            self.outline_line(outline, opening, &self.tree().continuation(first).collect::<Vec<_>>());
        }
    }
}
