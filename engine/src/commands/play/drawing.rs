//! The board in lines and colour. At 16 pits it is 73 columns wide.

use anstyle::{AnsiColor, Style};
use sower_rules::{Hole, Pit, Position, Setup, Side};

const FRAME: Style = Style::new().dimmed();

pub(super) fn colour(side: Side) -> Style {
    match side {
        Side::South => AnsiColor::Yellow.on_default(),
        Side::North => AnsiColor::Cyan.on_default(),
    }
}

pub(super) fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `names` are South's and North's. What has changed since `before` is bold, and the pits that can be sown stand out.
pub(super) fn board(position: &Position, before: &Position, names: [&str; 2]) -> String {
    let Setup { rows, stores, tuzdyks: _, side: mover, pie_stage: _ } = *position.setup();
    let width = position.width();
    let pits = |side| {
        let mut pits: Vec<_> = Pit::row(width).collect();
        if side == Side::North {
            pits.reverse();
        }
        pits.into_iter()
    };
    let count = |side, now: u16, then: u16| match now {
        0 => paint(FRAME, " 0 "),
        _ => paint(if now == then { colour(side) } else { colour(side).bold() }, format!("{now:^3}")),
    };
    let bar = paint(FRAME, '│');
    let row = |side| {
        let cell = |pit: Pit| {
            if position.is_tuzdyk(Hole::Pit(side, pit)) {
                paint(colour(side.opponent()).bold().invert(), " X ")
            } else {
                count(side, rows[side.index()][pit.index()], before.stones(side, pit))
            }
        };
        let cells: Vec<_> = pits(side).map(cell).collect();
        format!("  {bar}   {bar}{}{bar}   {bar}", cells.join(&bar))
    };
    let numbers = |side| {
        let is_legal = |pit| side == mover && position.legal_moves().contains(pit);
        let number =
            |pit: Pit| paint(if is_legal(pit) { Style::new().bold() } else { FRAME }, format!("{:^3}", pit.number()));
        format!("       {}", pits(side).map(number).collect::<Vec<_>>().join(" "))
    };
    let rule = |cells: usize, [left, joint, right]: [&str; 3]| {
        paint(FRAME, [left, &vec!["───"; cells].join(joint), right].concat())
    };
    let [south, north] = Side::BOTH.map(|side| count(side, stores[side.index()], before.store(side)));
    let name = |side: Side| paint(colour(side), names[side.index()]);
    // Each name stands at its side's store.
    let indent = (4 * width + 11).saturating_sub(names[0].chars().count()).max(2);
    [
        format!("  {}", name(Side::North)),
        numbers(Side::North),
        format!("  {}", rule(width + 2, ["╭", "┬", "╮"])),
        row(Side::North),
        format!("  {bar}{north}{}{south}{bar}", rule(width, ["├", "┼", "┤"])),
        row(Side::South),
        format!("  {}", rule(width + 2, ["╰", "┴", "╯"])),
        numbers(Side::South),
        format!("{:indent$}{}", "", name(Side::South)),
    ]
    .join("\n")
}
