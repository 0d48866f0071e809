/// For each entry size, how to take sixteen entries apart and put them together.
pub(super) struct Packing {
    /// The two bytes that hold each of the first eight entries.
    pub(super) pairs: [u8; 16],
    /// What lifts each entry to the top of its two bytes.
    pub(super) lifts: [u16; 8],
    /// The bytes in use, of two words that hold eight entries each.
    pub(super) compact: [u8; 16],
}

pub(super) const PACKINGS: [Packing; 5] = [packing(4), packing(5), packing(6), packing(7), packing(8)];

const fn packing(bits: usize) -> Packing {
    let mut packing = Packing { pairs: [0; 16], lifts: [0; 8], compact: [0; 16] };
    let mut byte = 0;
    while byte < 16 {
        let first_bit = byte / 2 * bits;
        packing.pairs[byte] = (first_bit / 8 + byte % 2) as u8;
        packing.lifts[byte / 2] = 1 << (16 - bits - first_bit % 8);
        packing.compact[byte] = (byte / bits * 8 + byte % bits) as u8;
        byte += 1;
    }
    packing
}
