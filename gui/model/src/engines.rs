//! The engines that can play: what they are called, and how they have failed.

use std::collections::HashMap;

use sower_client::EngineCommand;
use sower_protocol::Identity;
use sower_record::Player;
use sower_text::tr;

use super::Role;
use super::game::players::EngineChoice;

/// How many failures in a row our own engine is forgiven without a word.
const SILENT_RESTARTS: u8 = 2;

#[derive(Debug, Default)]
pub(super) struct Engines {
    /// The command given with `--engine`.
    pub for_this_launch: Option<String>,
    /// From each one's handshake.
    pub identities: HashMap<EngineChoice, Identity>,
    last_game_played: HashMap<Role, u64>,
    /// Failures since each last answered.
    strikes: HashMap<Role, u8>,
    /// These are not asked again until the player says so.
    faults: HashMap<Role, String>,
}

impl Engines {
    pub(super) fn new(for_this_launch: Option<String>) -> Self {
        Self { for_this_launch, ..Self::default() }
    }

    /// Ours, then those that the player has `added`, then one that was named for this launch only.
    pub(super) fn choices(&self, added: &[String]) -> Vec<EngineChoice> {
        let mut choices = vec![EngineChoice::Own];
        for choice in added.iter().chain(&self.for_this_launch).cloned().map(EngineChoice::Outside) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }

    pub(super) fn given_name(&self, engine: &EngineChoice) -> String {
        match (engine, self.identities.get(engine)) {
            (EngineChoice::Own, _) => Player::SOWER.to_owned(),
            (_, Some(identity)) => identity.name.clone(),
            (EngineChoice::Outside(line), None) => {
                EngineCommand::parse(line).map_or_else(|_| tr!("Engine"), |command| command.short_name())
            }
        }
    }

    /// Notes that `role` plays in the game with this `id`, and says whether that game is new to it.
    pub(super) fn joins_game(&mut self, role: &Role, id: u64) -> bool {
        self.last_game_played.insert(role.clone(), id) != Some(id)
    }

    pub(super) fn fault(&self, role: &Role) -> Option<(&Role, &str)> {
        self.faults.get_key_value(role).map(|(role, message)| (role, message.as_str()))
    }

    pub(super) fn answered(&mut self, role: &Role) {
        self.strikes.remove(role);
    }

    pub(super) fn failed(&mut self, role: Role, was_searching: bool, message: String) {
        let strikes = self.strikes.entry(role.clone()).or_default();
        *strikes = strikes.saturating_add(u8::from(was_searching));
        if matches!(role, Role::Player(EngineChoice::Outside(_))) || *strikes > SILENT_RESTARTS {
            self.give_up(role, message);
        }
    }

    pub(super) fn give_up(&mut self, role: Role, message: String) {
        self.faults.insert(role, message);
    }

    /// Forgives all but these, so that an engine which has left the game gets a fresh start if it comes back.
    pub(super) fn keep_faults_of(&mut self, roles: &[Role]) {
        self.faults.retain(|role, _| roles.contains(role));
    }

    pub(super) fn forgive_all(&mut self) {
        self.faults.clear();
        self.strikes.clear();
    }
}
