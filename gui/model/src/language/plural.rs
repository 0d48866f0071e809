//! The C expression in a catalogue's `Plural-Forms`, which says which form suits a count.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, u64};
use nom::combinator::opt;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

type Operation = fn(u64, u64) -> u64;

/// From those that bind least to those that bind most.
const OPERATORS: [&[(&str, Operation)]; 6] = [
    &[("||", |a, b| (a != 0 || b != 0).into())],
    &[("&&", |a, b| (a != 0 && b != 0).into())],
    &[("==", |a, b| (a == b).into()), ("!=", |a, b| (a != b).into())],
    &[
        ("<=", |a, b| (a <= b).into()),
        (">=", |a, b| (a >= b).into()),
        ("<", |a, b| (a < b).into()),
        (">", |a, b| (a > b).into()),
    ],
    &[("+", u64::wrapping_add), ("-", u64::wrapping_sub)],
    &[
        ("*", u64::wrapping_mul),
        ("/", |a, b| a.checked_div(b).unwrap_or(0)),
        ("%", |a, b| a.checked_rem(b).unwrap_or(0)),
    ],
];

#[derive(Clone, Default)]
pub(super) enum PluralRule {
    #[default]
    Count,
    Number(u64),
    Binary(Operation, Box<[Self; 2]>),
    Conditional(Box<[Self; 3]>),
}

impl PluralRule {
    pub(super) fn parse(text: &str) -> Option<Self> {
        sower_protocol::whole(conditional, &text.replace(char::is_whitespace, ""))
    }

    pub(super) fn form(&self, count: u64) -> usize {
        self.value(count) as usize
    }

    fn value(&self, count: u64) -> u64 {
        match self {
            Self::Count => count,
            Self::Number(number) => *number,
            Self::Binary(operation, sides) => operation(sides[0].value(count), sides[1].value(count)),
            Self::Conditional(parts) => parts[if parts[0].value(count) == 0 { 2 } else { 1 }].value(count),
        }
    }
}

fn conditional(input: &str) -> IResult<&str, PluralRule> {
    let branches = (preceded(char('?'), conditional), preceded(char(':'), conditional));
    let (rest, (test, branches)) = (|input| binary(input, 0), opt(branches)).parse(input)?;
    Ok(match branches {
        Some((then, otherwise)) => (rest, PluralRule::Conditional(Box::new([test, then, otherwise]))),
        None => (rest, test),
    })
}

fn binary(input: &str, level: usize) -> IResult<&str, PluralRule> {
    let Some(operators) = OPERATORS.get(level) else {
        let brackets = delimited(char('('), conditional, char(')'));
        let is_zero = |rule| PluralRule::Binary(|a, b| (a == b).into(), Box::new([rule, PluralRule::Number(0)]));
        let not = preceded(char('!'), |input| binary(input, level)).map(is_zero);
        return alt((tag("n").map(|_| PluralRule::Count), u64.map(PluralRule::Number), brackets, not)).parse(input);
    };
    let (mut rest, mut rule) = binary(input, level + 1)?;
    while let Some((after, operation)) = operators.iter().find_map(|&(sign, op)| Some((rest.strip_prefix(sign)?, op))) {
        let (after, right) = binary(after, level + 1)?;
        (rest, rule) = (after, PluralRule::Binary(operation, Box::new([rule, right])));
    }
    Ok((rest, rule))
}

#[test]
fn the_rules_of_french_and_polish_choose_their_forms() {
    let forms = |rule| [0, 1, 2, 5, 12, 22].map(|count| PluralRule::parse(rule).unwrap().form(count));
    assert_eq!(forms("(n > 1)"), [0, 0, 1, 1, 1, 1]);
    assert_eq!(forms("n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"), [2, 0, 1, 2, 2, 1]);
    assert_eq!(forms("!(n == 1)"), [1, 0, 1, 1, 1, 1]);
    assert_eq!(forms("!!n + !n * 2"), [2, 1, 1, 1, 1, 1]);
    assert_eq!(forms("n < 3 ? n : n / 10 - n / 20 + 1"), [0, 1, 2, 1, 2, 2]);
    assert!(PluralRule::parse("n >").is_none());
}
