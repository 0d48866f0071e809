use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use sower_protocol::{OPTIONS, OptionSpec, Options, Setting};

/// A flag for each of the protocol's options: the options that result, and the settings that were given.
#[derive(Clone, Copy, Default)]
pub(crate) struct OptionFlags(pub(crate) Options, [Option<Setting>; OPTIONS.len()]);

impl OptionFlags {
    pub(crate) fn given(&self) -> impl Iterator<Item = Setting> {
        self.1.into_iter().flatten()
    }
}

fn flag(spec: OptionSpec) -> Arg {
    Arg::new(spec.name)
        .long(spec.name)
        .value_name("VALUE")
        .help(format!("{} [{}; default {}]", spec.meaning, spec.values(), spec.default.value()))
        .help_heading("Engine options")
        .overrides_with(spec.name)
        .allow_negative_numbers(true)
        .value_parser(move |value: &str| spec.parse(value))
}

impl Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.1 = OPTIONS.map(|spec| matches.get_one(spec.name).copied());
        for setting in self.1.into_iter().flatten() {
            self.0.set(setting);
        }
        Ok(())
    }
}
