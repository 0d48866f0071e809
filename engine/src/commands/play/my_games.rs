//! The list of the player's games.

use std::path::PathBuf;
use std::sync::Arc;

use sower_catalogue::{Entry, Filed, GameName, Query, Words};
use sower_library::Index;
use sower_record::Conclusion;
use sower_rules::{Side, with_words_of};
use sower_text::{OneLine, Translate};

use super::console::say;
use crate::Failure;
use crate::commands::common::count;

const MOST_LISTED: usize = 20;

pub(super) struct MyGames {
    folder: PathBuf,
    /// It is made when it is first needed.
    index: Option<Index>,
    /// The games that were last listed, so that a number still means the same when another window has played since.
    listed: Vec<Arc<Filed>>,
}

impl MyGames {
    pub(super) const fn new(folder: PathBuf) -> Self {
        Self { folder, index: None, listed: Vec::new() }
    }

    fn find(&mut self, words: &str) -> Vec<Arc<Filed>> {
        let index = self.index.get_or_insert_with(|| Index::new(self.folder.clone(), Index::usual_cache_folder()));
        let found = index.scan().find(&Query { words: Words::new(words), ..Query::default() }, "");
        let _ = index.write_cache().inspect_err(|cause| log::warn!("cannot cache the list of games: {cause}"));
        found
    }

    /// Prints the games that have all of `words` in their tags.
    pub(super) fn list(&mut self, words: &str) -> Result<(), Failure> {
        let (damaged, games): (Vec<_>, Vec<_>) = self.find(words).into_iter().partition(|file| file.entry.is_err());
        for (file, cause) in
            damaged.iter().filter_map(|file| Some((file, file.entry.as_ref().err()?))).take(MOST_LISTED)
        {
            say(format_args!("{} cannot be read: {}.", OneLine(&file.name.0), OneLine(cause)))?;
        }
        for (number, entry) in (1..=MOST_LISTED).zip(games.iter().flat_map(|file| &file.entry)) {
            say(format_args!("{number:>3}  {}", OneLine(&describe(entry))))?;
        }
        self.listed = games;
        match self.listed.len() {
            0 if words.is_empty() => say("You have no games yet. Every game that you play is kept here."),
            0 => say("No game has those words."),
            all @ ..=MOST_LISTED => say(format_args!("{}. 'resume N' opens one.", count(all, "game"))),
            all => say(format_args!(
                "The first {MOST_LISTED} of {all} games. 'games WORDS' searches, and 'resume N' opens one."
            )),
        }
    }

    /// The game with this number in the last list, or with no number the first that is not with a friend.
    pub(super) fn choose(&mut self, number: &str) -> Result<GameName, Failure> {
        if number.is_empty() || self.listed.is_empty() {
            self.listed = self.find("").into_iter().filter(|file| file.entry.is_ok()).collect();
        }
        let first = || self.listed.iter().position(|file| file.waits_for_player().is_none()).or(Some(0));
        let index =
            if number.is_empty() { first() } else { number.parse::<usize>().ok().and_then(|nth| nth.checked_sub(1)) };
        match index.and_then(|index| self.listed.get(index)) {
            Some(file) => Ok(file.name.clone()),
            None if self.listed.is_empty() => Err("you have no games yet".into()),
            None => Err(format!("resume takes a number from 1 to {}, as 'games' lists them", self.listed.len()).into()),
        }
    }
}

fn describe(entry: &Entry) -> String {
    let name = |side: Side| with_words_of(entry.variant, || side.translated());
    let [south, north] = Side::BOTH.map(|side| entry.players[side.index()].clone().unwrap_or_else(|| name(side)));
    let result = match &entry.conclusion {
        None => format!("unfinished after {}", count(entry.turns, "turn")),
        Some(Conclusion::Stores([south, north])) => format!("{south}-{north}"),
        Some(Conclusion::Early(end)) => end.in_words(name),
        Some(Conclusion::Stated(result)) => result.clone(),
    };
    format!(
        "{:10}  {:12}  {south} - {north}: {result}",
        entry.date.as_deref().unwrap_or_default(),
        entry.variant.name()
    )
}
