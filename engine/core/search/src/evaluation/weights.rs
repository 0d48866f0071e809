use sower_platform::DataFile;
use sower_rules::MAX_PITS;

use super::id::{Family, NetworkId};

/// The first layer comes in blocks of this many neurons.
pub const BLOCK: usize = 64;
pub const MOST_BLOCKS: usize = 4;
/// The neurons of the second layer, and the outputs of the policy.
pub const OUTPUTS: usize = MAX_PITS;

/// What stands for 1.0 in each kind of number.
pub mod scale {
    /// First-layer weights, and all neurons.
    pub const ACTIVATION: i32 = 128;
    /// The first layer's neurons are cut to this, and the second's to eight times as much.
    pub const CEILING: i32 = 2 * ACTIVATION - 1;
    pub const DENSE: i32 = 1024;
}

const MAGIC: &[u8] = b"Sower weights 1\n";

/// The weights from one input to one block: a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Fan(pub [i8; BLOCK]);

/// The weights from one block to a layer above. Two neighbouring neurons' lie together, as the vector instruction
/// wants them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Dense(pub [[[i16; 2]; OUTPUTS]; BLOCK / 2]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// One for each input. There are no biases: one input of each group is always on.
    pub first: Vec<Fan>,
    pub second: Dense,
    pub policy: Dense,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    /// What each input adds directly to the value, in hundredths of a stone.
    pub linear: Vec<i16>,
    /// The uncertainty's bias.
    pub uncertainty: i16,
    pub second_biases: [i16; OUTPUTS],
    pub policy_biases: [i16; OUTPUTS],
    /// From the second layer to the value and to the uncertainty, in hundredths of a stone.
    pub heads: [[i16; OUTPUTS]; 2],
    /// With none, the evaluation is linear.
    pub blocks: Vec<Block>,
}

impl Weights {
    pub(super) fn fit(&self, inputs: usize) -> bool {
        self.linear.len() == inputs
            && self.blocks.len() <= MOST_BLOCKS
            && self.blocks.iter().all(|block| block.first.len() == inputs)
    }

    /// After the magic line come the count of inputs and then the fields in their order, all little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let top = [
            &self.linear[..],
            &[self.uncertainty],
            &self.second_biases,
            &self.policy_biases,
            self.heads.as_flattened(),
        ];
        bytes.extend([self.linear.len() as i16].iter().chain(&top.concat()).flat_map(|number| number.to_le_bytes()));
        for block in &self.blocks {
            bytes.extend(block.first.iter().flat_map(|fan| fan.0).map(i8::cast_unsigned));
            for dense in [&block.second, &block.policy] {
                bytes.extend(dense.0.as_flattened().as_flattened().iter().flat_map(|number| number.to_le_bytes()));
            }
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut reader = WeightsReader(bytes.strip_prefix(MAGIC)?);
        let inputs = usize::try_from(reader.number()?).ok()?;
        let mut weights = Self { linear: vec![0; inputs], ..Self::default() };
        reader.fill(&mut weights.linear)?;
        weights.uncertainty = reader.number()?;
        reader.fill(&mut weights.second_biases)?;
        reader.fill(&mut weights.policy_biases)?;
        reader.fill(weights.heads.as_flattened_mut())?;
        while !reader.0.is_empty() {
            let first = (0..inputs).map(|_| Some(Fan(reader.bytes()?.map(u8::cast_signed)))).collect::<Option<_>>()?;
            weights.blocks.push(Block { first, second: reader.dense()?, policy: reader.dense()? });
        }
        Some(weights)
    }
}

struct WeightsReader<'a>(&'a [u8]);

impl WeightsReader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*bytes)
    }

    fn number(&mut self) -> Option<i16> {
        self.bytes().map(i16::from_le_bytes)
    }

    fn fill(&mut self, numbers: &mut [i16]) -> Option<()> {
        numbers.iter_mut().try_for_each(|number| self.number().map(|read| *number = read))
    }

    fn dense(&mut self) -> Option<Dense> {
        let mut dense = Dense([[[0; 2]; OUTPUTS]; BLOCK / 2]);
        self.fill(dense.0.as_flattened_mut().as_flattened_mut())?;
        Some(dense)
    }
}

/// The files that `sower-lab train` writes.
pub(crate) fn built_in(id: NetworkId) -> DataFile {
    macro_rules! files {
        ($before:literal, $after:literal) => { files!($before, $after: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16) };
        ($before:literal, $after:literal: $($width:literal)*) => {{
            static FILES: &[DataFile] = &[$(DataFile::new(
                concat!("weights/", $before, $width, $after, ".bin"),
                include_bytes!(concat!("../../weights/", $before, $width, $after, ".bin")),
            )),*];
            FILES[id.width - id.family.rules().variant.widths().start()]
        }};
    }
    match id.family {
        Family::Kalah => files!("kalah-", "-standard"),
        Family::HouseKalah => files!("kalah-", "-none"),
        Family::Avalanche => files!("avalanche-", ""),
        Family::Oware => files!("oware-", ""),
        Family::Togyzkumalak => files!("togyzkumalak-", "": 9),
        Family::Mangala => files!("mangala-", "": 6),
    }
}
