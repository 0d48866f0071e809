//! The protocol's options as command-line flags.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use sower_protocol::{OPTIONS, OptionSpec, Options, Setting};

/// The options that choose the game.
pub(crate) const BOARD: [&str; 7] = ["pits", "stones", "capture", "variant", "leftovers", "ending", "pie"];
/// The options that say how much of the machine a search may use.
pub(crate) const RESOURCES: [&str; 3] = ["threads", "hash", "tablecache"];

/// The settings that were given. A command that flattens this adds the flags that it takes with [`only`] or [`all`].
#[derive(Clone, Default)]
pub(crate) struct OptionFlags(pub(crate) Vec<Setting>);

impl OptionFlags {
    pub(crate) fn given(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().copied()
    }

    pub(crate) fn options(&self) -> Options {
        self.applied_to(Options::default())
    }

    pub(crate) fn applied_to(&self, mut options: Options) -> Options {
        self.given().for_each(|setting| options.set(setting));
        options
    }
}

pub(crate) fn all() -> [Arg; OPTIONS.len()] {
    OPTIONS.map(flag)
}

pub(crate) fn only(names: &[&str]) -> impl Iterator<Item = Arg> {
    OPTIONS.into_iter().filter(|spec| names.contains(&spec.name)).map(flag)
}

fn flag(spec: OptionSpec) -> Arg {
    Arg::new(spec.name)
        .long(spec.name)
        .value_name("VALUE")
        .help(format!("{} [{}; default {}]", spec.meaning, spec.values(), spec.default.value()))
        .help_heading("Engine options")
        .hide_possible_values(true)
        .allow_negative_numbers(true)
        .value_parser(SettingParser(spec))
}

/// Parses as `setoption` does, and names the choices for the shell's completions.
#[derive(Clone)]
struct SettingParser(OptionSpec);

impl TypedValueParser for SettingParser {
    type Value = Setting;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<Setting, clap::Error> {
        let spec = self.0;
        (move |value: &str| spec.parse(value)).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = self.0.choices();
        (!choices.is_empty()).then(|| Box::new(choices.into_iter().map(PossibleValue::new)) as _)
    }
}

impl Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(OPTIONS.iter().filter_map(|spec| matches.try_get_one(spec.name).ok().flatten().copied()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
