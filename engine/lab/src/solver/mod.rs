//! The commands that make the solver's data, and those that measure it.

mod book;
mod guide;

use clap::Subcommand;

use crate::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Train the solver's move order from nothing
    Guides(guide::Arguments),
    /// Prove the openings that would take too long in play
    Book(book::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Guides(arguments) => guide::run(&arguments),
            Self::Book(arguments) => book::run(&arguments),
        }
    }
}
