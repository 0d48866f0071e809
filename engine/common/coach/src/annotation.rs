//! Writes a review into a record, as marks, comments and variations.

use sower_protocol::Notation;
use sower_record::{Mark, NodeId, Record, Review};
use sower_rules::{Side, with_words_of};
use sower_text::{Translate, in_english};

use crate::{Accuracy, Sight, Verdict, accuracy, is_mistake};

/// This begins each line that a review adds to a comment, so that the next review can replace that line alone.
const SIGNATURE: &str = "Sower: ";

/// Gives each mistake a mark, a comment and the better line, and the start each side's accuracy. A mark that is already
/// there stays. `review` may be of any line of `record`, and is followed as far as the record has its moves.
/// `sights` are South's and North's.
pub fn annotate(record: &mut Record, review: &Review, sights: [Sight; 2]) {
    if record.game().start() != review.game().start() {
        return;
    }
    // A record reads the same whatever the language of the program that wrote it.
    let variant = review.game().start().rules().variant;
    let in_plain_words = |write: &dyn Fn() -> Option<String>| in_english(|| with_words_of(variant, write));
    remark(record, NodeId::ROOT, in_plain_words(&|| accuracies(review)), None);
    let mut parent = NodeId::ROOT;
    for reviewed in review.moves() {
        let Some(node) = record.tree().child(parent, reviewed.played) else { return };
        let verdict = Verdict::of(review, reviewed, sights[reviewed.side.index()]);
        if is_mistake(&reviewed) {
            remark(record, node, in_plain_words(&|| Some(verdict.text(review, Notation::Auto))), Some(mark(&verdict)));
            // The line was legal when it was searched, so adding it can't fail.
            record.add_line(parent, verdict.explanation(review).better_line()).ok();
        } else if reviewed.cost.is_some() {
            remark(record, node, None, None);
        }
        parent = node;
    }
}

fn accuracies(review: &Review) -> Option<String> {
    let figures = Side::BOTH.into_iter().filter_map(|side| {
        let Accuracy { percent, is_proven } = accuracy(review, side)?;
        Some(format!("{}'s accuracy is {}{percent}%.", side.translated(), if is_proven { "" } else { "about " }))
    });
    figures.reduce(|south, north| format!("{south} {north}"))
}

fn mark(verdict: &Verdict) -> Mark {
    match verdict.reviewed.result_change {
        Some(_) => Mark::Blunder,
        None if verdict.is_fine_point || verdict.weight < crate::puzzles::CLEAR_MARGIN.into() => Mark::Dubious,
        None => Mark::Mistake,
    }
}

fn remark(record: &mut Record, at: NodeId, text: Option<String>, mark: Option<Mark>) {
    let mut note = record.tree()[at].note.clone();
    let kept = note.comment.lines().filter(|line| !line.starts_with(SIGNATURE)).map(str::to_owned);
    note.comment = kept.chain(text.map(|text| format!("{SIGNATURE}{text}"))).collect::<Vec<_>>().join("\n");
    note.mark = note.mark.or(mark);
    record.set_note(at, &note);
}
