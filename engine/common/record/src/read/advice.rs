//! What would mend a game that was refused. A change is named only after the game has been read with it.

use sower_protocol::{Setting, WrittenMove};
use sower_rules::{Fen, Move, Position, Rules, Variant};
use sower_text::tr;

use super::header::Header;
use super::token::{Lexeme, Token};
use super::{Source, moves};
use crate::result::Figures;
use crate::{ReadError, Record, format};

/// This many moves are unlikely to be legal by chance under other rules.
const CONVINCING_MOVES: usize = 10;
/// Where a sowing leaves a stone behind, few pits are ever empty.
const CONVINCING_MOVES_THAT_LEAVE_ONE: usize = 24;
const MOST_CHANGED_RULES: usize = 2;
/// A longer game is not read again under every other ruleset.
const MOST_BYTES: usize = 1 << 16;

pub(super) fn add_to(error: ReadError, source: Source, header: &Header, lexemes: &[Lexeme]) -> ReadError {
    if source.lexer.is_ours || source.lexer.text.len() > MOST_BYTES {
        return error;
    }
    let rules = other_rules(source, header, lexemes, matches!(error, ReadError::Move { .. })).unwrap_or_default();
    let advice = if !rules.is_empty() {
        let tags = rules.iter().map(|&rule| format::tag_for(rule)).collect::<Vec<_>>().join(" ");
        tr!("The moves are legal under other rules: add {tags}", tags)
    } else if may_be_a_score_sheet(header, lexemes) {
        let tag = format::tag_for(Setting::Variant(Variant::Togyzkumalak));
        tr!("If this is a score sheet of Togyzkumalak, add {tag}", tag)
    } else if counts_from_zero(source, header, lexemes) {
        tr!("The list seems to count pits from 0: add 1 to each")
    } else if may_be_a_board(header, lexemes) {
        let example = Fen::from(&header.start).to_string();
        tr!(
            "If the numbers are a board, write South's pits, North's pits, both stores and S or N, as in {example}",
            example
        )
    } else {
        return error;
    };
    ReadError::Advised { error: Box::new(error), advice, rules }
}

/// The smallest change of rules under which the game can be read. A rule that a tag gives is never changed.
fn other_rules(source: Source, header: &Header, lexemes: &[Lexeme], was_illegal: bool) -> Option<Vec<Setting>> {
    let current: Vec<_> = Setting::of_rules(header.start.rules()).collect();
    let current_value = |rule: &Setting| current.iter().find(|known| known.name() == rule.name());
    let is_change = |rule: &Setting| current_value(rule).map_or(!rule.is_default(), |known| known != rule);
    let changes = |rules| (rules, Setting::of_rules(rules).filter(is_change).collect::<Vec<_>>());
    let mut others: Vec<_> = Rules::all().map(changes).collect();
    others.retain(|(_, changes)| {
        (1..=MOST_CHANGED_RULES).contains(&changes.len())
            && changes.iter().all(|rule| header.tag(rule.name()).is_none())
    });
    others.sort_by_key(|(_, changes)| changes.len());
    let fits = |(rules, changes): &(Rules, Vec<Setting>)| {
        let is_usual = !rules.variant.spec().has_size_choice
            && ["FEN", "Pits", "Stones"].iter().all(|name| header.tag(name).is_none());
        let start = if is_usual { Ok(rules.start()) } else { Fen::from(&header.start).position(*rules) };
        let is_allowed = |start: &Position| {
            header.tag("FEN").is_some() || rules.variant.spec().has_size_choice || *start == rules.start()
        };
        let Some(start) = start.ok().filter(is_allowed) else { return false };
        let header = Header { start, ..header.clone() };
        moves::read(source, header, lexemes).is_ok_and(|record| {
            // Under rules by which the game goes on, any result passes, so that shows nothing about the result.
            let has_stones = record.tag("Result").and_then(Figures::of).is_some_and(|result| !result.is_in_points());
            let may_go_on = was_illegal && (!has_stones || matches!(changes[0], Setting::Variant(_)));
            (may_go_on || record.game().position().is_over()) && is_convincing(&record, changes)
        })
    };
    others.into_iter().find(fits).map(|(_, changes)| changes)
}

/// A swap shows the pie rule however short the game is, and the rules for the end can matter only at the end.
fn is_convincing(record: &Record, changes: &[Setting]) -> bool {
    let moves = record.game().moves();
    let is_evident = |rule: &Setting| match rule {
        Setting::Pie(_) => moves.contains(&Move::Swap),
        _ => matches!(rule, Setting::Ending(_) | Setting::Leftovers(_)),
    };
    let leaves_one = record.game().start().rules().sowing.leaves_one();
    let enough = if leaves_one { CONVINCING_MOVES_THAT_LEAVE_ONE } else { CONVINCING_MOVES };
    record.later_moves().len() < moves.len() && (moves.len() >= enough || changes.iter().all(is_evident))
}

/// Whether the first move has a landing, and is no turn of this board that has only lost its dash.
fn may_be_a_score_sheet(header: &Header, lexemes: &[Lexeme]) -> bool {
    let first = lexemes.iter().find_map(|lexeme| if let Token::Word(word) = &lexeme.token { Some(word) } else { None });
    let Some(WrittenMove::Landed { pit, landing, makes_tuzdyk }) =
        first.and_then(|word| WrittenMove::parse_landed(word))
    else {
        return false;
    };
    let has_game = header.tag("Variant").is_some() || header.start.rules().has_tuzdyks();
    !has_game && (makes_tuzdyk || pit.number().max(landing.number()) > header.start.width())
}

/// Whether the game reads with 1 added to each pit. Some programs, such as `OpenSpiel`, count pits from 0.
fn counts_from_zero(source: Source, header: &Header, lexemes: &[Lexeme]) -> bool {
    let (mut shifted, mut has_zero) = (lexemes.to_vec(), false);
    for lexeme in &mut shifted {
        if let Token::Word(word) = &mut lexeme.token {
            has_zero |= word.split('-').any(|part| part == "0");
            let next = |part: &str| {
                part.parse::<u8>().map_or_else(|_| part.to_owned(), |pit| (usize::from(pit) + 1).to_string())
            };
            *word = word.split('-').map(next).collect::<Vec<_>>().join("-");
        }
    }
    let read = moves::read(source, header.clone(), &shifted);
    read.is_ok_and(|record| has_zero || record.game().moves().len() >= CONVINCING_MOVES)
}

/// Whether there is just a number for each pit, and perhaps for each store.
fn may_be_a_board(header: &Header, lexemes: &[Lexeme]) -> bool {
    let is_count = |lexeme: &Lexeme| matches!(&lexeme.token, Token::Word(word) if word.parse::<u16>().is_ok());
    let pits = 2 * header.start.width();
    header.tags.is_empty() && [pits, pits + 2].contains(&lexemes.len()) && lexemes.iter().all(is_count)
}
