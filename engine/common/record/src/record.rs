use std::time::Duration;

use sower_protocol::WrittenMove;
use sower_rules::{Game, IllegalMove, Move, Side};

use crate::format::{self, BOARD_TAGS, HOUSE_TAGS};
use crate::note::plain;
use crate::{MAX_DEPTH, MAX_RECORD_BYTES, MAX_SOWINGS, NodeId, Note, OverLimit, Tree};

/// The usual tags that describe a game, in the order and the spelling in which they are written.
pub(crate) const ROSTER: [&str; 7] = ["Event", "Site", "Round", "South", "North", "Date", "Result"];

/// A game with its variations, and what people say about it. It prints as a file's text, and parses from one.
#[derive(Clone, Debug)]
pub struct Record {
    game: Game,
    tree: Tree,
    /// The node of each of the game's positions. Each is the first child of the one before it. The children of the last
    /// are variations too, so that analysis can go on from the end of a game without adding to it.
    main_line: Vec<NodeId>,
    /// What another program played on after the end of the game.
    later: Vec<LaterMove>,
    /// The tags of the roster come first, and then the others in the order that they were set. `Result` is here only if
    /// it doesn't follow from the game.
    tags: Vec<(String, String)>,
    first_turn: usize,
}

/// A move after the end of the game. It is kept as it was written, and never played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaterMove {
    pub written: WrittenMove,
    /// The stones that it is said to capture.
    pub gain: u16,
    pub note: Note,
}

impl Default for Record {
    fn default() -> Self {
        Self::new(Game::default())
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        (self.game.moves(), &self.tags, &self.later, &self.tree, self.first_turn())
            == (other.game.moves(), &other.tags, &other.later, &other.tree, other.first_turn())
    }
}

impl Eq for Record {}

impl Record {
    pub fn new(game: Game) -> Self {
        let tree = Tree::new(*game.start());
        Self::from_parts(game, tree, Vec::new(), 0)
    }

    pub(crate) fn from_parts(game: Game, mut tree: Tree, later: Vec<LaterMove>, first_turn: usize) -> Self {
        let mut main_line = vec![NodeId::ROOT];
        for (ply, &played) in game.moves().iter().enumerate() {
            let node = tree.add(main_line[ply], played, game.positions()[ply + 1]);
            tree.put_first(node);
            main_line.push(node);
        }
        Self { game, tree, main_line, later, tags: Vec::new(), first_turn }
    }

    /// How many turns its move numbers count before its start: 33 for a record that begins `17...`. Two turns share a
    /// number. Only moves can carry it in a file, so it is 0 while there are none.
    pub fn first_turn(&self) -> usize {
        if self.game.moves().is_empty() { 0 } else { self.first_turn }
    }

    /// The moves that the record has after the end of the game. `game().position().end()` says why it ended.
    pub fn later_moves(&self) -> &[LaterMove] {
        &self.later
    }

    /// Whether the result follows from the game, and not from a tag.
    fn is_settled(&self) -> bool {
        self.game.position().is_over() && self.later.is_empty()
    }

    /// The main line: the game as it was played.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The node of each of the game's positions.
    pub fn main_line(&self) -> &[NodeId] {
        &self.main_line
    }

    fn end(&self) -> NodeId {
        self.main_line[self.game.moves().len()]
    }

    /// Adds to the end of the game.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        let (parent, played) = (self.end(), played.into());
        self.game.play(played)?;
        let node = self.tree.add(parent, played, *self.game.position());
        self.tree.put_first(node);
        self.main_line.push(node);
        self.forget_the_ending();
        Ok(())
    }

    /// Takes back all but the first `plies` sowings, with their comments and the variations that follow them.
    pub fn truncate(&mut self, plies: usize) {
        if plies < self.game.moves().len() {
            self.tree.remove(self.main_line[plies + 1]);
            self.game.truncate(plies);
            self.main_line.truncate(plies + 1);
            self.forget_the_ending();
        }
    }

    /// Adds `moves` after `from`, all or none, as a variation. The game stays as it is, and the moves that the tree
    /// already has are shared. Gives the node of the last.
    pub fn add_line(&mut self, from: NodeId, moves: &[Move]) -> Result<NodeId, IllegalMove> {
        let mut game = self.tree.game_to(from);
        let first = game.positions().len();
        moves.iter().try_for_each(|&played| game.play(played))?;
        let steps = moves.iter().zip(&game.positions()[first..]);
        Ok(steps.fold(from, |parent, (&played, &position)| self.tree.add(parent, played, position)))
    }

    /// The last node of the line that `node` is in: the end of the game, or of a variation.
    pub fn end_of_line(&self, node: NodeId) -> NodeId {
        self.tree
            .continuation(node)
            .find(|&node| node == self.end() || self.tree[node].children.is_empty())
            .unwrap_or(node)
    }

    /// The first node of the innermost variation that `node` is in. `None` in the game itself.
    pub fn variation_of(&self, node: NodeId) -> Option<NodeId> {
        let leaves =
            |node: NodeId, parent: NodeId| parent == self.end() || self.tree[parent].children.first() != Some(&node);
        self.tree.ancestors(node).find(|&node| self.tree[node].parent().is_some_and(|parent| leaves(node, parent)))
    }

    /// Lets the variation that `node` is in change places with the line that it leaves.
    pub fn promote(&mut self, node: NodeId) {
        let Some(first) = self.variation_of(node) else { return };
        if self.tree[first].parent().is_some_and(|parent| self.main_line.contains(&parent)) {
            self.make_game(self.end_of_line(first));
        } else {
            self.tree.put_first(first);
        }
    }

    /// Makes the moves up to `end` the game. The rest of the old game becomes a variation.
    pub fn make_game(&mut self, end: NodeId) {
        if end != self.end() {
            self.game = self.tree.game_to(end);
            self.main_line = self.tree.ancestors(end).collect();
            self.main_line.reverse();
            self.main_line.iter().for_each(|&node| self.tree.put_first(node));
            self.forget_the_ending();
        }
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        match self.main_line[1..].iter().position(|&played| played == node) {
            Some(plies) => self.truncate(plies),
            None => self.tree.remove(node),
        }
    }

    /// A record of only the way to `node`, and of `node` and all that follows it with their notes.
    pub fn branch(&self, node: NodeId) -> Self {
        let mut branch = Self::new(self.tree.game_to(node));
        let root = branch.end();
        branch.tree.graft(root, &self.tree, node);
        branch
    }

    /// Adds every line and note of `other`, which has the same start. The game stays as it is. Gives the node at
    /// which the game of `other` ends.
    pub fn merge(&mut self, other: &Self) -> Option<NodeId> {
        (self.game.start() == other.game.start()).then(|| self.tree.graft(NodeId::ROOT, &other.tree, NodeId::ROOT))?;
        self.tree.find(other.game.moves())
    }

    /// Whether its text could be opened again. No edit checks this by itself, so call it after any that adds to the
    /// record.
    pub fn check_limits(&self) -> Result<(), OverLimit> {
        if self.sowings() > MAX_SOWINGS {
            Err(OverLimit::Sowings)
        } else if self.outline().iter().any(|turn| turn.depth > MAX_DEPTH) {
            Err(OverLimit::Depth)
        } else if self.to_string().len() > MAX_RECORD_BYTES {
            Err(OverLimit::Bytes)
        } else {
            Ok(())
        }
    }

    /// Counts the sowings of the game and all its variations.
    pub fn sowings(&self) -> usize {
        self.tree.subtree(NodeId::ROOT).count() - 1 + self.later.len()
    }

    fn forget_the_ending(&mut self) {
        self.later.clear();
        self.set_tag("Result", "");
        self.set_tag("Termination", "");
    }

    /// Ignores the case of `name`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every tag but those that follow from the game.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// An empty `value` removes the tag. One that follows from the game, such as `Pits`, can't be set.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let name: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let value = plain(value);
        if name.is_empty() || format::find(&BOARD_TAGS, &name).is_some() {
            return;
        }
        let name = match format::find(&HOUSE_TAGS, &name) {
            Some(taken) if self.game.start().rules().variant.spec().has_house_rules => format!("{taken}Note"),
            _ => format::find(&ROSTER, &name).map_or(name, str::to_owned),
        };
        let is_blank = value.is_empty()
            || (value == "?" && ROSTER.contains(&name.as_str()))
            || (name == "Result" && (value == "*" || self.is_settled()));
        match self.tags.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some(index) if is_blank => drop(self.tags.remove(index)),
            Some(index) => self.tags[index].1 = value,
            None if is_blank => {}
            None => self.tags.push((name, value)),
        }
        self.tags.sort_by_key(|(name, _)| ROSTER.iter().position(|usual| usual == name).unwrap_or(ROSTER.len()));
    }

    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(&side.to_string())
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        self.set_tag(&side.to_string(), name);
    }

    /// South's and North's stores, as in `25-23`. A game that was not played out, or that has later moves, gives its
    /// `Result` tag, or else `*`.
    pub fn result(&self) -> String {
        let end = self.game.position();
        if self.is_settled() {
            format!("{}-{}", end.store(Side::South), end.store(Side::North))
        } else {
            self.tag("Result").unwrap_or("*").to_owned()
        }
    }

    /// The comment that follows the first `plies` sowings of the game. The comment at 0 is about the whole game.
    pub fn comment(&self, plies: usize) -> Option<&str> {
        Some(self.tree[*self.main_line.get(plies)?].note.comment.as_str()).filter(|text| !text.is_empty())
    }

    /// An empty `text` removes the comment. There is no place for one beyond the last sowing.
    pub fn set_comment(&mut self, plies: usize, text: &str) {
        if let Some(&node) = self.main_line.get(plies) {
            self.tree.note_mut(node).comment = plain(text);
        }
    }

    /// The root has no move, and so takes only the comment.
    pub fn set_note(&mut self, at: NodeId, note: &Note) {
        let is_move = at != NodeId::ROOT;
        let clock = note.clock.filter(|_| is_move).map(|time| Duration::from_millis(time.as_millis() as u64));
        *self.tree.note_mut(at) = Note { comment: plain(&note.comment), mark: note.mark.filter(|_| is_move), clock };
    }

    pub(crate) fn is_ogn(&self) -> bool {
        format::is_ogn(self.game.start().rules().variant)
    }

    /// The extension of its file, such as `kgn`.
    pub fn extension(&self) -> &'static str {
        self.game.start().rules().variant.spec().record_format.extension()
    }
}
