use std::env;
use std::io::{self, Write};
use std::path::is_separator;

use sower_client::{Engine, EngineCommand, Fault};
use sower_protocol::{Identity, Limits, Setting};
use sower_text::{Excerpt, OneLine};

use super::Match;
use crate::Failure;
use crate::flags;

/// One of the engines, and how it is to play.
pub(super) struct Entrant {
    /// The name that the engine gives, plus whatever sets it apart. No two entrants have the same one.
    pub(super) name: String,
    pub(super) command: EngineCommand,
    pub(super) options: Vec<(String, String)>,
    pub(super) limits: Limits,
    /// The rules of the match for which the engine has no option.
    pub(super) unsupported_rules: Vec<Setting>,
}

/// Starts every engine, so that one which can't play at all ends the match before it begins.
pub(super) fn enter(settings: &Match) -> Result<(Vec<Entrant>, Vec<Engine>), Failure> {
    let mut commands = settings.engines.iter().map(|line| EngineCommand::parse(line)).collect::<Result<Vec<_>, _>>()?;
    let has_built_in = commands.len() == 1;
    if has_built_in {
        let this_program = env::current_exe().map_err(|error| format!("cannot find this program's file: {error}"))?;
        commands.push(EngineCommand::new(this_program));
    }
    settings.check(commands.len())?;
    let entrant = |(index, command)| {
        let limits = settings.limits_for(index).cloned().unwrap_or_else(|| settings.limits());
        Entrant { name: String::new(), command, options: Vec::new(), limits, unsupported_rules: Vec::new() }
    };
    let mut entrants: Vec<_> = commands.into_iter().enumerate().map(entrant).collect();
    if settings.equal_time && entrants[0].limits.movetime.is_none() {
        return Err("--equal-time adjusts the first engine's movetime, so it needs one: add --movetime".into());
    }
    let engines: Vec<_> = entrants.iter().map(|entrant| settings.start_engine(&entrant.command)).collect();
    let greet = |(index, engine): (usize, &Engine)| {
        engine.wait_until_ready().map_err(|failure| explain(&failure, &settings.engines[index..]))
    };
    let identities = engines.iter().enumerate().map(greet).collect::<Result<Vec<_>, _>>()?;

    let is_for_the_engines =
        |setting: &Setting| !is_for_the_match(setting.name()) && !matches!(setting, Setting::Seed(_));
    for setting in settings.flags.given().filter(is_for_the_engines) {
        let candidates = usize::from(has_built_in)..entrants.len();
        let takers: Vec<_> = candidates.filter(|&index| identities[index].option(setting.name()).is_some()).collect();
        if takers.is_empty() {
            let none = if entrants.len() == 2 { "neither" } else { "no" };
            return Err(format!("{none} engine has the option {}", setting.name()).into());
        }
        for index in takers {
            entrants[index].set(&identities[index], setting.name(), &setting.value())?;
        }
    }
    for (index, (entrant, identity)) in entrants.iter_mut().zip(&identities).enumerate() {
        settings.options_for(index).try_for_each(|(name, value)| entrant.set(identity, name, value))?;
        entrant.name = entrant.describe(identity, settings.limits_for(index));
        entrant.unsupported_rules = identity.unsupported(settings.flags.options().rules());
        // This is only a warning, because the engine may know no other game.
        for rule in &entrant.unsupported_rules {
            let (name, rule) = (&identity.name, format!("{} {}", rule.name(), rule.value()));
            writeln!(io::stderr(), "Warning: {name} does not advertise {rule}, so it is not told the rule.").ok();
        }
    }
    tell_apart(&mut entrants);
    Ok((entrants, engines))
}

/// Adds a mark to engines that share a name: the file name if that differs, or else the command, or else the number.
fn tell_apart(entrants: &mut [Entrant]) {
    let marks: [fn(usize, &Entrant) -> String; 3] = [
        |_, entrant| entrant.command.short_name(),
        |_, entrant| OneLine(&entrant.command.to_string()).to_string(),
        |index, _| {
            ["first", "second"].get(index).map_or_else(|| format!("engine {}", index + 1), |&nth| nth.to_owned())
        },
    ];
    let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    for (index, name) in names.iter().enumerate() {
        let namesakes: Vec<_> = (0..names.len()).filter(|&other| other != index && names[other] == *name).collect();
        let unique_mark = |mark: fn(usize, &Entrant) -> String| {
            let text = mark(index, &entrants[index]);
            namesakes.iter().all(|&other| mark(other, &entrants[other]) != text).then_some(text)
        };
        if let Some(mark) = marks.into_iter().filter(|_| !namesakes.is_empty()).find_map(unique_mark) {
            entrants[index].name = format!("{name} [{mark}]");
        }
    }
}

/// Without quotes, `python3 bot.py` names two engines, and the first never answers, so this suggests quoting. `lines`
/// are the engines' command lines, from the one that failed onwards.
fn explain(failure: &sower_client::Failure, lines: &[String]) -> String {
    let is_one_word = |line: &str| !line.contains(|c: char| c.is_whitespace() || is_separator(c));
    match lines {
        [first, second, ..]
            if is_one_word(first) && matches!(failure.fault, Fault::Silent { .. } | Fault::Exited(_)) =>
        {
            format!("{failure}\nIf '{} {}' is one command, put it in quotes.", OneLine(first), OneLine(second))
        }
        _ => failure.to_string(),
    }
}

fn is_for_the_match(option: &str) -> bool {
    flags::BOARD.iter().any(|name| name.eq_ignore_ascii_case(option))
}

impl Entrant {
    /// An option that would be dropped in silence is refused, or the match would measure something else.
    fn set(&mut self, identity: &Identity, name: &str, value: &str) -> Result<(), String> {
        if is_for_the_match(name) {
            return Err(format!("all engines play on one board; set it with --{}", name.to_ascii_lowercase()));
        }
        let Some(declared) = identity.option(name) else {
            let known: Vec<_> = identity.options.iter().map(|option| OneLine(&option.name).to_string()).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!("{} has no option {}; it advertises {known}", identity.name, Excerpt(name)));
        };
        if !declared.allows(value) {
            return Err(format!("{} does not take {} for its {declared}", identity.name, Excerpt(value)));
        }
        self.options.retain(|(earlier, _)| *earlier != declared.name);
        self.options.push((declared.name.clone(), value.to_owned()));
        Ok(())
    }

    fn describe(&self, identity: &Identity, limits: Option<&Limits>) -> String {
        let options = self.options.iter().map(|(name, value)| format!("{} {}", OneLine(name), OneLine(value)));
        let details: Vec<_> = options.chain(limits.map(Limits::to_string)).collect();
        let name = format!("{} {}", identity.name, self.command.arguments()).trim_end().to_owned();
        if details.is_empty() { name } else { format!("{name} ({})", details.join(", ")) }
    }
}
