//! A puzzle as one line of JSON. `docs/coach.md` names each field, and scripts rely on them.

use std::error::Error;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sower_rules::{Capture, Ending, Fen, HouseRules, Leftovers, Margin, Move, Pit, Rules, Variant};

use super::{Puzzle, Theme};

#[derive(Serialize, Deserialize)]
struct PuzzleJson {
    position: String,
    variant: String,
    capture: Option<String>,
    leftovers: String,
    ending: String,
    solution: Vec<usize>,
    also: Vec<Vec<usize>>,
    value: i32,
    margin: u32,
    exact: bool,
    themes: Vec<Theme>,
    difficulty: u32,
}

impl Puzzle {
    pub fn to_json(&self) -> String {
        let (rules, numbers) =
            (self.start.rules(), |moves: &Vec<Move>| moves.iter().map(|next| next.number()).collect());
        let line = PuzzleJson {
            position: Fen::from(&self.start).to_string(),
            variant: rules.variant.to_string(),
            capture: rules.chosen_capture().map(|capture| capture.to_string()),
            leftovers: rules.leftovers.to_string(),
            ending: rules.ending.to_string(),
            solution: numbers(&self.solution),
            also: self.also.iter().map(numbers).collect(),
            value: self.value.0,
            margin: self.margin,
            exact: self.is_exact,
            themes: self.themes.clone(),
            difficulty: self.difficulty,
        };
        serde_json::to_string(&line).unwrap_or_default()
    }
}

impl FromStr for Puzzle {
    type Err = Box<dyn Error + Send + Sync>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let line: PuzzleJson = serde_json::from_str(text)?;
        let capture = line.capture.as_deref().map_or(Some(Capture::default()), Capture::from_name);
        let house = HouseRules {
            capture: capture.ok_or("unknown capture")?,
            leftovers: Leftovers::from_name(&line.leftovers).ok_or("unknown leftovers")?,
            ending: Ending::from_name(&line.ending).ok_or("unknown ending")?,
            pie: false,
        };
        let rules = Rules::new(Variant::from_name(&line.variant).ok_or("unknown variant")?, house);
        let moves = |numbers: &Vec<usize>| -> Result<Vec<Move>, &str> {
            numbers.iter().map(|&number| Pit::from_number(number).map(Move::Sow).ok_or("no such pit")).collect()
        };
        Ok(Self {
            start: line.position.parse::<Fen>()?.position(rules)?,
            solution: moves(&line.solution)?,
            also: line.also.iter().map(moves).collect::<Result<_, _>>()?,
            value: Margin(line.value),
            margin: line.margin,
            is_exact: line.exact,
            themes: line.themes,
            difficulty: line.difficulty,
        })
    }
}
