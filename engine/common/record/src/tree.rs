//! Every move of a record: those of the game, and those of its variations.

use std::iter::successors;
use std::ops::Index;

use sower_rules::{Game, Move, Position};

use crate::Note;

/// Names a node of one [`Tree`], and of its copies. No change to the tree gives it another meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The starting position.
    pub const ROOT: Self = Self(0);
}

/// A position, and the move that led to it.
#[derive(Clone, Debug)]
pub struct Node {
    /// The parent, and the move from there. `None` for the root.
    pub reached_by: Option<(NodeId, Move)>,
    pub position: Position,
    pub note: Note,
    /// No two children have the same move. The first goes on with the line, and the others are its variations.
    pub children: Vec<NodeId>,
}

impl Node {
    pub fn parent(&self) -> Option<NodeId> {
        self.reached_by.map(|(parent, _)| parent)
    }

    pub fn played(&self) -> Option<Move> {
        self.reached_by.map(|(_, played)| played)
    }
}

/// The nodes stand in one list, so that no length of a line can overflow the stack. A removed node is only unlinked.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) fn new(start: Position) -> Self {
        Self { nodes: vec![Node { reached_by: None, position: start, note: Note::default(), children: Vec::new() }] }
    }

    /// Whether `node` belongs to this tree, and has not been removed.
    pub fn has(&self, node: NodeId) -> bool {
        let is_linked = |node| self[node].parent().is_none_or(|parent| self[parent].children.contains(&node));
        node.0 < self.nodes.len() && self.ancestors(node).all(is_linked)
    }

    pub fn child(&self, parent: NodeId, played: Move) -> Option<NodeId> {
        self[parent].children.iter().copied().find(|&child| self[child].played() == Some(played))
    }

    /// The node that `moves` lead to from the start, if the tree has them.
    pub fn find(&self, moves: &[Move]) -> Option<NodeId> {
        moves.iter().try_fold(NodeId::ROOT, |node, &played| self.child(node, played))
    }

    /// `node`, its parent, and so on to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].parent())
    }

    /// `node`, its first child, and so on.
    pub fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].children.first().copied())
    }

    /// The game from the start to `node`.
    pub fn game_to(&self, node: NodeId) -> Game {
        let moves: Vec<_> = self.ancestors(node).filter_map(|node| self[node].played()).collect();
        let mut game = Game::new(self[NodeId::ROOT].position);
        let replayed = moves.into_iter().rev().try_for_each(|played| game.play(played));
        debug_assert!(replayed.is_ok(), "only legal moves are added");
        game
    }

    /// `node` and all that follows it, each node before its children.
    pub fn subtree(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![node];
        std::iter::from_fn(move || waiting.pop().inspect(|&node| waiting.extend(self[node].children.iter().rev())))
    }

    /// Whether it has every move, comment and mark of `other`.
    pub fn includes(&self, other: &Self) -> bool {
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((node, twin)) = waiting.pop() {
            if self[node].position != other[twin].position || !self[node].note.includes(&other[twin].note) {
                return false;
            }
            for &child in &other[twin].children {
                let Some(same) = other[child].played().and_then(|played| self.child(node, played)) else {
                    return false;
                };
                waiting.push((same, child));
            }
        }
        true
    }

    /// The child for `played`, which is added last if it is new.
    pub(crate) fn add(&mut self, parent: NodeId, played: Move, position: Position) -> NodeId {
        self.child(parent, played).unwrap_or_else(|| {
            let child = NodeId(self.nodes.len());
            let reached_by = Some((parent, played));
            self.nodes.push(Node { reached_by, position, note: Note::default(), children: Vec::new() });
            self.nodes[parent.0].children.push(child);
            child
        })
    }

    /// Adds the note of `twin` in `other` and all that follows it to `node`, which is the same position.
    pub(crate) fn graft(&mut self, node: NodeId, other: &Self, twin: NodeId) {
        let mut waiting = vec![(node, twin)];
        while let Some((node, twin)) = waiting.pop() {
            self.note_mut(node).merge(&other[twin].note);
            for &child in &other[twin].children {
                waiting
                    .extend(other[child].played().map(|played| (self.add(node, played, other[child].position), child)));
            }
        }
    }

    pub(crate) fn note_mut(&mut self, node: NodeId) -> &mut Note {
        &mut self.nodes[node.0].note
    }

    /// Makes `node` the first child of its parent.
    pub(crate) fn put_first(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self.nodes[parent.0].children.sort_by_key(|&child| child != node);
        }
    }

    pub(crate) fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self.nodes[parent.0].children.retain(|&child| child != node);
        }
    }

    /// What tells two trees apart, whatever the order in which they grew.
    fn shape(&self) -> impl Iterator<Item = (Option<Move>, &Position, &Note, usize)> {
        let nodes = self.subtree(NodeId::ROOT).map(|node| &self[node]);
        nodes.map(|node| (node.played(), &node.position, &node.note, node.children.len()))
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.shape().eq(other.shape())
    }
}

impl Eq for Tree {}
