//! A made-up language that shows what a translation would miss or cut off: `Your turn` is `⟦Ýöûŕ ţûŕñ~~⟧`.

use std::borrow::Cow;

use sower_text::Catalogue;

const ACCENTED: &str = "åƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž";
/// It adds a mark for every so many letters, and so is about as long as German.
const LETTERS_A_MARK: usize = 4;

pub(super) struct Pseudo;

impl Catalogue for Pseudo {
    fn find(&self, _: &str, text: &str, plural: Option<(&str, u64)>) -> Option<Cow<'_, str>> {
        let english = plural.filter(|&(_, count)| count != 1).map_or(text, |(many, _)| many);
        let (mut disguised, mut letters, mut is_in_blank) = (String::new(), 0, false);
        for next in english.chars() {
            is_in_blank = next == '{' || (is_in_blank && next != '}');
            let place = next.to_digit(36).and_then(|digit| digit.checked_sub(10)).filter(|_| !is_in_blank);
            match place.and_then(|place| ACCENTED.chars().nth(place as usize)) {
                Some(accented) if next.is_uppercase() => disguised.extend(accented.to_uppercase()),
                accented => disguised.push(accented.unwrap_or(next)),
            }
            letters += usize::from(place.is_some());
        }
        (letters > 0).then(|| format!("⟦{disguised}{}⟧", "~".repeat(letters / LETTERS_A_MARK)).into())
    }
}

#[test]
fn blanks_and_punctuation_are_left_alone() {
    assert_eq!(Pseudo.find("", "Your {n} turn", None).unwrap(), "⟦Ýöûŕ {n} ţûŕñ~~⟧");
    assert_eq!(Pseudo.find("decimal mark", ".", None), None);
}
