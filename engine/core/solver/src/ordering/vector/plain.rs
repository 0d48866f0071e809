use super::{FEATURE_CAP, HIDDEN, Neurons, RowFeatures};

#[inline(never)]
pub(super) fn features(rows: [u128; 2], width: u8) -> RowFeatures {
    let pits = rows.map(|row| row.to_le_bytes().map(|stones| stones.min(FEATURE_CAP)));
    let (width, ring) = (usize::from(width), 2 * usize::from(width) + 1);
    let threat = |mover: [u8; 16], opponent: [u8; 16]| {
        let captured = |lane: usize| {
            let stones = usize::from(mover[lane]);
            let laps = stones > lane;
            let landing = (lane + usize::from(laps) * ring).checked_sub(stones).filter(|&landing| landing < width)?;
            let lands_alone = stones == ring || (0 < stones && stones < ring && mover[landing] == 0);
            lands_alone.then(|| opponent[width - 1 - landing] + u8::from(laps))
        };
        (0..width).filter_map(captured).max().unwrap_or(0).min(FEATURE_CAP)
    };
    RowFeatures { pits, threats: [threat(pits[0], pits[1]), threat(pits[1], pits[0])] }
}

#[inline(never)]
pub(super) fn propagate(rows: &[&Neurons], outputs: &[Neurons; 3]) -> [i32; 3] {
    let add = |sums: [i16; HIDDEN], row: &&Neurons| std::array::from_fn(|nth| sums[nth].wrapping_add(row.0[nth]));
    let hidden = rows.iter().fold([0; HIDDEN], add);
    let product = |(&sum, &weight): (&i16, &i16)| i32::from(sum.max(0)) * i32::from(weight);
    outputs.each_ref().map(|output| hidden.iter().zip(&output.0).map(product).fold(0, i32::wrapping_add))
}
