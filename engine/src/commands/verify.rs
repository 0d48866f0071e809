//! Checks a certificate that `solve --proof` wrote.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use sower_checker::{Certificate, MAGIC};
use sower_protocol::{Options, Setting};
use sower_rules::{Bounds, Fen, Margin};

use super::common::{cores, display_name, size};
use super::solve::is_trivial;
use crate::Failure;

/// The size is limited because the whole file is held in memory.
const MAX_FILE_BYTES: u64 = 16_000_000_000;
/// The user is warned of the wait for a table this big. A smaller one is built within seconds.
const SLOW_TABLE_BYTES: usize = 100_000_000;
/// The rules that a certificate's second line gives, in order.
const RULES: [&str; 5] = ["variant", "capture", "leftovers", "ending", "pie"];

#[derive(Args)]
#[command(after_help = "Example:\n  sower-engine solve --multipv 1 --proof 6x4.proof\n  sower-engine verify 6x4.proof")]
pub(crate) struct Verify {
    /// A file from 'solve --proof'
    file: PathBuf,
    /// Threads to check with [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let name = display_name(&self.file);
        let file = read(&self.file).map_err(|error| format!("cannot read {name}: {error}"))?;
        let refusal = |cause| format!("{name} proves nothing: {cause}");
        let certificate = Certificate::parse(&file).map_err(refusal)?;
        let (reach, lemmas, table) = (certificate.reach, certificate.lemmas(), certificate.table_bytes());
        if table >= SLOW_TABLE_BYTES {
            let size = size(table as u64);
            let _ =
                writeln!(io::stderr(), "Building a table of {size}, for up to {reach} stones. It may take minutes.");
        }
        let [lower, upper] = certificate.verify(self.threads.map_or_else(cores, usize::from)).map_err(refusal)?;

        let [rules, position] = certificate.subject;
        if follows_from_the_stores(rules, position, Bounds { lower: Margin(lower), upper: Margin(upper) }) {
            return Err(refusal(format!("the stores alone say that the margin is from {lower:+} to {upper:+}")).into());
        }
        let rules = RULES.into_iter().zip(rules.split(' '));
        if self.json {
            let mut answer = serde_json::json!({ "position": position, "lower": lower, "upper": upper });
            rules.for_each(|(option, value)| answer[option] = value.into());
            return Ok(writeln!(io::stdout(), "{answer}")?);
        }
        let rules: Vec<_> = rules.map(|(option, value)| format!("{option} {value}")).collect();
        let mover = position.parse::<Fen>()?.side();
        let margin = if lower == upper {
            format!("exactly {lower:+}")
        } else {
            format!("at least {lower:+} and at most {upper:+}")
        };
        Ok(writeln!(
            io::stdout(),
            "{position}\n{}\nProven: {mover} is to move, and with perfect play {mover}'s final margin is {margin}.\n\
            Checked {lemmas} lemmas, against a table of up to {reach} stones that the checker built itself.",
            rules.join(", "),
        )?)
    }
}

/// This uses the engine's rules, which the checker must not trust. That is safe, because it can only refuse a proof.
fn follows_from_the_stores(rules: &str, position: &str, bounds: Bounds) -> bool {
    let mut options = Options::default();
    let settings = RULES.into_iter().zip(rules.split(' ')).filter_map(|(name, value)| Setting::parse(name, value).ok());
    settings.chain([Setting::Pie(rules.ends_with("first"))]).for_each(|setting| options.set(setting));
    // A FEN can't say that a swap is on offer.
    !rules.ends_with("swap")
        && position
            .parse::<Fen>()
            .is_ok_and(|fen| fen.position(options.rules()).is_ok_and(|start| is_trivial(&start, bounds)))
}

/// If the file is not a certificate, this reads only enough of it for the checker to say so.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    let (length, too_big) = (file.metadata()?.len(), || io::Error::other("it is over the limit of 16 GB"));
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        bytes
            .try_reserve_exact(usize::try_from(length).ok().filter(|_| length < MAX_FILE_BYTES).ok_or_else(too_big)?)?;
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
