use std::io::{self, Write};
use std::time::Duration;

use sower_rules::Capture;
use sower_search::{Control, Searcher, bench_cases};
use sower_session::nodes_per_second;

use crate::Failure;

/// The node count depends on the hash size, so this does not follow the option's default.
const HASH_MEBIBYTES: usize = 64;

pub(crate) fn run() -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let mut searcher = Searcher::new(HASH_MEBIBYTES)?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    writeln!(out, "board  rules     iq  depth      nodes     ms")?;
    for case in bench_cases() {
        let params = case.params();
        searcher.forget();
        let report = searcher.search(&params, &Control::default(), &mut |_| {});
        let rules = params.game.position().rules();
        let rules = rules.chosen_capture().map_or(rules.variant.name(), Capture::name);
        let (size, iq, millis) = (case.size.to_string(), params.iq, report.elapsed.as_millis());
        writeln!(out, "{size:<6} {rules:<8} {iq:>3} {:>6} {:>10} {millis:>6}", report.depth, report.nodes)?;
        nodes += report.nodes;
        time += report.elapsed;
    }
    Ok(writeln!(out, "nodes {nodes} time {} nps {}", time.as_millis(), nodes_per_second(nodes, time))?)
}
