//! The house rules in plain words: as questions in a new game, in the title, and in the help.

use sower_rules::{Capture, Ending, HouseRules, Leftovers, Rules, Variant};
use sower_text::{commas, tr};

use super::help::Example;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseRule {
    Capture,
    Leftovers,
    Ending,
    Pie,
}

/// One way to answer a house rule's question.
pub struct RuleAnswer {
    pub label: String,
    /// For the title, where it has no question beside it.
    pub tag: String,
    pub sentence: String,
}

impl HouseRule {
    pub const ALL: [Self; 4] = [Self::Capture, Self::Leftovers, Self::Ending, Self::Pie];

    pub fn applies_to(self, variant: Variant) -> bool {
        match self {
            Self::Capture => variant.spec().has_capture_choice,
            Self::Leftovers | Self::Ending | Self::Pie => variant.spec().has_house_rules,
        }
    }

    pub fn question(self) -> String {
        match self {
            Self::Capture => tr!("What does a last stone take in your own empty pit?"),
            Self::Leftovers => tr!("Who gets the stones left at the end?"),
            Self::Ending => tr!("Whose empty row ends the game?"),
            Self::Pie => tr!("May the second player swap sides?"),
        }
    }

    /// `house` with each possible answer to this question, the usual one first.
    pub fn choices(self, house: HouseRules) -> Vec<HouseRules> {
        match self {
            Self::Capture => Capture::ALL.map(|capture| HouseRules { capture, ..house }).into(),
            Self::Leftovers => Leftovers::ALL.map(|leftovers| HouseRules { leftovers, ..house }).into(),
            Self::Ending => Ending::ALL.map(|ending| HouseRules { ending, ..house }).into(),
            Self::Pie => [false, true].map(|pie| HouseRules { pie, ..house }).into(),
        }
    }

    /// Which of [`Self::choices`] `house` has.
    pub fn chosen(self, house: HouseRules) -> usize {
        self.choices(house).iter().position(|&choice| choice == house).unwrap_or(0)
    }

    pub fn answer(self, house: HouseRules) -> RuleAnswer {
        let (label, tag, sentence) = match self {
            Self::Capture => match house.capture {
                Capture::Standard => (
                    tr!("Both pits"),
                    tr!("usual captures"),
                    tr!("If the pit opposite has stones, they and your last stone go to your store."),
                ),
                Capture::Opposite => (
                    tr!("Opposite only"),
                    tr!("capturing stone stays"),
                    tr!("The stones opposite go to your store, and your last stone stays where it fell."),
                ),
                Capture::Empty => (
                    tr!("Always itself"),
                    tr!("empty captures"),
                    tr!(
                        "Your last stone goes to your store even if the pit opposite is empty, with any stones that are there."
                    ),
                ),
                // The other games' captures are never among the house rules.
                Capture::None | Capture::TwosAndThrees | Capture::EvenOrFacing | Capture::EvenOrTuzdyk => {
                    (tr!("Nothing"), tr!("no captures"), tr!("Nothing is captured. Your turn just ends."))
                }
            },
            Self::Leftovers => match house.leftovers {
                Leftovers::Owner => (
                    tr!("Their owner"),
                    tr!("owner keeps leftovers"),
                    tr!("Each player adds what is left in their own row to their store."),
                ),
                Leftovers::Finisher => (
                    tr!("Who went out"),
                    tr!("finisher takes leftovers"),
                    tr!("The player whose row is empty takes all that is left."),
                ),
                Leftovers::Nobody => (
                    tr!("Nobody"),
                    tr!("leftovers don’t count"),
                    tr!("What is left stays on the board, and doesn’t count."),
                ),
            },
            Self::Ending => match house.ending {
                Ending::Either => {
                    (tr!("Either row"), tr!("either row ends it"), tr!("The game ends as soon as either row is empty."))
                }
                Ending::Mover => (
                    tr!("The mover’s"),
                    tr!("play until no move"),
                    tr!("The game ends only when the player to move has no stones, so an empty row can be fed."),
                ),
            },
            Self::Pie if house.pie => (
                tr!("Yes"),
                tr!("pie rule"),
                tr!(
                    "The pie rule: the first sowing earns no free turn, and the second player may answer by swapping rows and stores. It needs the usual start."
                ),
            ),
            Self::Pie => (tr!("No"), tr!("no pie rule"), tr!("The first player keeps the advantage of starting.")),
        };
        RuleAnswer { label, tag, sentence }
    }

    /// A move on a small board that shows this rule, with every other rule as usual.
    pub fn example(self, rules: Rules) -> Example {
        let house = self.choices(HouseRules::default())[self.chosen(rules.house())];
        let (position, moves): (_, &[usize]) = match self {
            Self::Capture if house.capture == Capture::Empty => ("1-0-2-2-0-1-0-0-S", &[1]),
            Self::Capture => ("1-0-2-2-4-1-0-0-S", &[1]),
            Self::Leftovers | Self::Ending => ("0-0-2-0-3-2-2-1-S", &[3]),
            Self::Pie if house.pie => ("2-2-2-2-2-2-0-0-S", &[2, 0]),
            Self::Pie => ("2-2-2-2-2-2-0-0-S", &[2]),
        };
        Example { rules: Rules::new(rules.variant, house), position, moves }
    }
}

/// The rules that are not the variant's usual ones, as in `no captures, pie rule`.
pub fn summary(rules: Rules) -> String {
    let unusual = HouseRule::ALL.into_iter().filter(|rule| rule.chosen(rules.house()) > 0);
    commas(&unusual.map(|rule| rule.answer(rules.house()).tag).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_answer_has_a_picture_of_its_own() {
        for (variant, rule) in Variant::ALL.into_iter().flat_map(|variant| HouseRule::ALL.map(|rule| (variant, rule))) {
            let choices = rule.choices(HouseRules::default()).into_iter().filter(|_| rule.applies_to(variant));
            let ends: Vec<_> = choices
                .map(|house| rule.example(Rules::new(variant, house)).before_and_after().unwrap()[1].piles.clone())
                .collect();
            assert!((0..ends.len()).all(|nth| !ends[..nth].contains(&ends[nth])), "{variant} {rule:?}");
        }
    }
}
