use std::fmt::{self, Write};

use sower_protocol::{Setting, WrittenMove};
use sower_rules::{Fen, Side};

use crate::format::{self, HOUSE_TAGS};
use crate::record::ROSTER;
use crate::time_control::{clock_comment, read_clock_comment};
use crate::{Mark, NodeId, Note, Record, WrittenTurn};

const LINE_WIDTH: usize = 79;
/// Holds the comment before the first move of an `.ogn`, where Aualé's reader fails on one in braces.
pub(crate) const OPENING_COMMENT_TAG: &str = "OpeningComment";

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags_to_write() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))?;
        }
        let words = self.words();
        let mut column = LINE_WIDTH;
        for word in &words {
            let length = word.chars().count();
            let fits = column + 1 + length <= LINE_WIDTH;
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
            column = if fits { column + 1 + length } else { length };
        }
        if words.is_empty() { Ok(()) } else { f.write_char('\n') }
    }
}

impl Record {
    fn tags_to_write(&self) -> Vec<(&str, String)> {
        let start = self.game().start();
        let size = start.starting_size();
        let needs_fen = self.first_turn() > 0
            || start.side() == Side::North
            || size.is_none_or(|size| self.is_ogn() && size != start.rules().variant.spec().size);

        let mut tags =
            vec![("Format", format::NEWEST.to_string()), ("Variant", start.rules().variant.spec().title.into())];
        if !self.is_ogn() && start.rules().variant.spec().has_size_choice {
            tags.push(("Pits", start.width().to_string()));
            tags.extend(size.map(|size| ("Stones", size.stones().to_string())));
        }
        tags.extend(start.rules().chosen_capture().map(|capture| ("Capture", capture.to_string())));
        let house_tag = |rule: Setting| Some((format::find(&HOUSE_TAGS, rule.name())?, rule.value()));
        tags.extend(Setting::of_rules(start.rules()).filter_map(house_tag));
        tags.extend(needs_fen.then(|| ("FEN", Fen::from(start).to_string())));
        for name in ROSTER {
            let value = if name == "Result" { Some(self.result()) } else { self.tag(name).map(str::to_owned) };
            tags.extend(value.or_else(|| self.is_ogn().then(|| "?".to_owned())).map(|value| (name, value)));
        }
        tags.extend(self.tags().filter(|(name, _)| !ROSTER.contains(name)).map(|(name, value)| (name, value.into())));
        tags.extend(self.comment(0).filter(|_| self.is_ogn()).map(|text| (OPENING_COMMENT_TAG, text.to_owned())));
        tags
    }

    /// The moves and comments, in the pieces between which a line may break.
    fn words(&self) -> Vec<String> {
        let game = self.game();
        let mut words = if self.is_ogn() { Vec::new() } else { self.comments(&self.tree()[NodeId::ROOT].note, 0) };
        let mut depth = 0;
        for turn in self.outline() {
            let is_resumed = turn.opens || depth > turn.depth || turn.index == self.first_turn();
            self.close_variations(&mut words, depth, turn.depth - usize::from(turn.opens));
            depth = turn.depth;
            let mut lead = if turn.opens { self.brackets(depth)[0].to_string() } else { String::new() };
            if turn.index % 2 == 0 || is_resumed {
                lead = format!("{lead}{}{} ", turn.index / 2 + 1, if turn.index % 2 == 0 { "." } else { "..." });
            }
            self.write_turn(&mut words, lead, &turn);
        }
        self.close_variations(&mut words, depth, 0);
        for (later, ply) in self.later_moves().iter().zip(self.first_turn() + game.moves().len()..) {
            let number = if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() };
            let gain = if later.gain > 0 { format!("+{}", later.gain) } else { String::new() };
            words.push(format!("{number}{}{gain}{}", later.written, later.note.mark.map_or("", Mark::sign)));
            words.extend(self.comments(&later.note, 0));
        }
        // After later moves the result may be any text, which could be taken for more of them.
        if self.is_ogn() && game.position().is_over() && !game.moves().is_empty() && self.later_moves().is_empty() {
            words.push(self.result());
        }
        words
    }

    /// `word` is what stands before the turn's first sowing.
    fn write_turn(&self, words: &mut Vec<String>, mut word: String, turn: &WrittenTurn) {
        for (place, &node) in turn.sowings.iter().enumerate() {
            let node = &self.tree()[node];
            let Some((parent, played)) = node.reached_by else { continue };
            let before = &self.tree()[parent].position;
            word += if place == 0 { "" } else { "-" };
            word += &WrittenMove::in_record(before, played).to_string();
            let gain = node.position.store(before.side()).saturating_sub(before.store(before.side()));
            if self.is_ogn() && gain > 0 {
                word = format!("{word}+{gain}");
            }
            if place >= turn.repeated {
                word += node.note.mark.map_or("", Mark::sign);
                let comments = self.comments(&node.note, turn.depth);
                words.extend((!comments.is_empty()).then(|| std::mem::take(&mut word)));
                words.extend(comments);
            }
        }
        words.extend(Some(word).filter(|word| !word.is_empty()));
    }

    /// Aualé ends a variation at the first `)`, and would read the letters after it as moves.
    fn brackets(&self, depth: usize) -> [char; 2] {
        if self.is_ogn() && depth > 1 { ['<', '>'] } else { ['(', ')'] }
    }

    fn close_variations(&self, words: &mut [String], from_depth: usize, to_depth: usize) {
        if let Some(last) = words.last_mut() {
            last.extend((to_depth + 1..=from_depth).rev().map(|depth| self.brackets(depth)[1]));
        }
    }

    /// The clock comes first, since Aualé keeps only a move's last comment.
    fn comments(&self, note: &Note, depth: usize) -> Vec<String> {
        let mut text = note.comment.replace('\\', r"\\");
        // Aualé has no escapes, so it must not see what ends a comment or a variation.
        text = text.replace('}', if self.is_ogn() { r"\x7d" } else { r"\}" });
        if self.is_ogn() && depth > 0 {
            text = text.replace('(', r"\x28").replace(')', r"\x29");
        }
        if read_clock_comment(&format!("{{{text}}}")).is_ok() {
            text = text.replacen('[', r"\x5b", 1);
        }
        note.clock.map(clock_comment).into_iter().chain((!text.is_empty()).then(|| format!("{{{text}}}"))).collect()
    }
}
