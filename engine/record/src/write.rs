use std::fmt::{self, Write};

use sower_protocol::{Fen, Notation, Setting};
use sower_rules::{BoardSize, Side};

use crate::Record;
use crate::format::{self, HOUSE_TAGS};
use crate::record::ROSTER;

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
        let needs_fen =
            start.side() == Side::North || size.is_none_or(|size| self.is_ogn() && size != BoardSize::default());

        let version = format::version_for(start.rules());
        let mut tags = vec![("Format", version.to_string()), ("Variant", start.rules().variant().row().title.into())];
        if !self.is_ogn() {
            tags.push(("Pits", start.width().to_string()));
            tags.extend(size.map(|size| ("Stones", size.stones().to_string())));
        }
        tags.extend(start.rules().chosen_capture().map(|capture| ("Capture", capture.to_string())));
        let house_tag = |rule: Setting| Some((format::find(&HOUSE_TAGS, rule.name())?, rule.value()));
        tags.extend(Setting::of_rules(start.rules()).filter(|_| version > 1).filter_map(house_tag));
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
        let mut words: Vec<_> = self.braced_comment(0).filter(|_| !self.is_ogn()).into_iter().collect();
        for (index, turn) in game.turns().enumerate() {
            let mut word = if index % 2 == 0 { format!("{}. ", index / 2 + 1) } else { String::new() };
            for ply in turn.plies.clone() {
                let (before, after) = (&game.positions()[ply], &game.positions()[ply + 1]);
                word += if ply == turn.plies.start { "" } else { "-" };
                word += &Notation::Auto.write(before, game.moves()[ply]).to_string();
                let gain = after.store(turn.side) - before.store(turn.side);
                if self.is_ogn() && gain > 0 {
                    word = format!("{word}+{gain}");
                }
                if let Some(comment) = self.braced_comment(ply + 1) {
                    words.extend([std::mem::take(&mut word), comment]);
                }
            }
            words.extend(Some(word).filter(|word| !word.is_empty()));
        }
        for (later, ply) in self.later_moves().iter().zip(game.moves().len()..) {
            let number = if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() };
            let gain = if later.gain > 0 { format!("+{}", later.gain) } else { String::new() };
            words.push(format!("{number}{}{gain}", later.written));
            words.extend(self.braced_comment(ply + 1));
        }
        // After later moves the result may be any text, which could be taken for more of them.
        if self.is_ogn() && game.position().is_over() && !game.moves().is_empty() && self.later_moves().is_empty() {
            words.push(self.result());
        }
        words
    }

    fn braced_comment(&self, plies: usize) -> Option<String> {
        // Aualé ends a comment at any closing brace, and would read the letters after it as moves.
        let brace = if self.is_ogn() { r"\x7d" } else { r"\}" };
        self.comment(plies).map(|text| format!("{{{}}}", text.replace('\\', r"\\").replace('}', brace)))
    }
}
