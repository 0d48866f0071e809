use std::io::{self, Write};
use std::path::is_separator;

use sower_client::{Engine, EngineCommand, Fault, Identity};
use sower_protocol::{Excerpt, Limits, OneLine, Setting};
use sower_rules::Rules;

use super::Match;
use crate::Failure;
use crate::commands::common::this_program;
use crate::flags;

/// One of the two engines, and how it is to play.
pub(super) struct Entrant {
    /// Its own name with what sets it apart, and never the same as the other's.
    pub(super) name: String,
    pub(super) command: EngineCommand,
    pub(super) options: Vec<(String, String)>,
    pub(super) limits: Limits,
}

/// Starts both engines, so that one which can't play at all ends the match before it begins.
pub(super) fn enter(settings: &Match) -> Result<([Entrant; 2], [Engine; 2]), Failure> {
    let second = match &settings.second {
        Some(line) => EngineCommand::parse(line)?,
        None => this_program()?,
    };
    let mut entrants = [
        Entrant::new(EngineCommand::parse(&settings.first)?, settings.first_go.as_ref(), settings),
        Entrant::new(second, settings.second_go.as_ref(), settings),
    ];
    if settings.equal_time && entrants[0].limits.movetime.is_none() {
        return Err("--equal-time adjusts the first engine's movetime, so it needs one: add --movetime".into());
    }
    let engines = entrants.each_ref().map(|entrant| entrant.start(settings));
    let first = engines[0].wait_until_ready().map_err(|failure| explain(&failure, settings))?;
    let identities = [first, engines[1].wait_until_ready()?];
    for identity in &identities {
        warn_of_untold_rule(identity, settings.flags.options().rules());
    }

    let takes_flags = [settings.second.is_some(), true];
    let is_for_the_engines =
        |setting: &Setting| !is_for_the_match(setting.name()) && !matches!(setting, Setting::Seed(_));
    for setting in settings.flags.given().filter(is_for_the_engines) {
        let takers = (0..2).filter(|&index| takes_flags[index] && identities[index].option(setting.name()).is_some());
        let takers: Vec<_> = takers.collect();
        if takers.is_empty() {
            return Err(format!("neither engine has the option {}", setting.name()).into());
        }
        for index in takers {
            entrants[index].set(&identities[index], setting.name(), &setting.value())?;
        }
    }
    let own = [(&settings.first_option, &settings.first_go), (&settings.second_option, &settings.second_go)];
    for ((entrant, identity), (options, limits)) in entrants.iter_mut().zip(&identities).zip(own) {
        options.iter().try_for_each(|(name, value)| entrant.set(identity, name, value))?;
        entrant.name = entrant.describe(identity, limits.as_ref());
    }
    if entrants[0].name == entrants[1].name {
        entrants[0].name += " [first]";
        entrants[1].name += " [second]";
    }
    Ok((entrants, engines))
}

/// Unquoted, `python3 bot.py` is two engines, and the first says nothing.
fn explain(failure: &sower_client::Failure, settings: &Match) -> String {
    let is_one_word = !settings.first.contains(|c: char| c.is_whitespace() || is_separator(c));
    match &settings.second {
        Some(second) if is_one_word && matches!(failure.fault, Fault::Silent { .. } | Fault::Exited(_)) => {
            let both = format!("{} {second}", settings.first);
            format!("{failure}\nIf '{}' is one command, put it in quotes.", OneLine(&both))
        }
        _ => failure.to_string(),
    }
}

/// It is no error, because the engine may know no other game.
fn warn_of_untold_rule(identity: &Identity, rules: Rules) {
    let rule = rules.chosen_capture().map_or(Setting::Variant(rules.variant()), Setting::Capture);
    let (option, value) = (rule.name(), rule.value());
    if rules != Rules::default() && !identity.option(option).is_some_and(|declared| declared.allows(&value)) {
        let name = &identity.name;
        writeln!(io::stderr(), "Warning: {name} does not advertise {option} {value}, so it is not told the rule.").ok();
    }
}

fn is_for_the_match(option: &str) -> bool {
    flags::BOARD.iter().any(|name| name.eq_ignore_ascii_case(option))
}

impl Entrant {
    fn new(command: EngineCommand, own_limits: Option<&Limits>, settings: &Match) -> Self {
        let limits = own_limits.cloned().unwrap_or_else(|| settings.limits());
        Self { name: String::new(), command, options: Vec::new(), limits }
    }

    pub(super) fn start(&self, settings: &Match) -> Engine {
        Engine::start_with(self.command.clone(), settings.deadlines())
    }

    /// An option that would be dropped in silence is refused, or the match would measure something else.
    fn set(&mut self, identity: &Identity, name: &str, value: &str) -> Result<(), String> {
        if is_for_the_match(name) {
            return Err(format!("both engines play on one board; set it with --{}", name.to_ascii_lowercase()));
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

    fn describe(&self, identity: &Identity, own_limits: Option<&Limits>) -> String {
        let options = self.options.iter().map(|(name, value)| format!("{} {}", OneLine(name), OneLine(value)));
        let details: Vec<_> = options.chain(own_limits.map(Limits::to_string)).collect();
        if details.is_empty() { identity.name.clone() } else { format!("{} ({})", identity.name, details.join(", ")) }
    }
}
