//! The engines that can play: which there are, what they are called, and how they have failed.

use std::collections::HashMap;

use sower_live::{EngineChoice, Players};
use sower_protocol::Identity;
use sower_record::Player;
use sower_rules::{Rules, Side};
use sower_text::tr;

use crate::Role;
use crate::outbox::Outbox;
use crate::preferences::MAX_ENGINES;

/// How many failures in a row our own engine is forgiven without a word.
const SILENT_RESTARTS: u8 = 2;

/// Gives a short name for the engine that a command line starts, or says why it is no command. The runtime supplies it,
/// since that depends on which files exist.
pub type EngineNamer = fn(&str) -> Result<String, String>;

#[derive(Debug)]
pub struct Engines {
    /// The command lines of those that the player has added.
    added: Vec<String>,
    /// The command given with `--engine`.
    for_this_launch: Option<String>,
    namer: EngineNamer,
    /// What each has said in its handshake.
    identities: HashMap<EngineChoice, Identity>,
    last_game_played: HashMap<Role, u64>,
    /// How often each has failed since it last answered.
    failures: HashMap<Role, u8>,
    /// These are not asked again until the player says so.
    faults: HashMap<Role, String>,
}

impl Engines {
    pub(crate) fn new(added: Vec<String>, for_this_launch: Option<String>, namer: EngineNamer) -> Self {
        let (identities, last_game_played, failures, faults) = Default::default();
        Self { added, for_this_launch, namer, identities, last_game_played, failures, faults }
    }

    pub fn added(&self) -> &[String] {
        &self.added
    }

    /// Ours, then those that the player has added, then one that was named for this launch only.
    pub fn choices(&self) -> Vec<EngineChoice> {
        let mut choices = vec![EngineChoice::Own];
        for choice in self.added.iter().chain(&self.for_this_launch).cloned().map(EngineChoice::Outside) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }

    pub(crate) fn add(&mut self, line: &str, out: &mut Outbox) {
        let (line, heading) = (line.trim().to_owned(), tr!("Cannot Add the Engine"));
        if let Err(cause) = (self.namer)(&line) {
            out.refuse(heading, &cause);
        } else if self.added.len() >= MAX_ENGINES {
            out.refuse(heading, &tr!("At most {most} engines can be kept. Remove one first.", most = MAX_ENGINES));
        } else if !self.added.contains(&line) {
            self.added.push(line);
        }
    }

    pub(crate) fn remove(&mut self, line: &str) {
        self.added.retain(|added| added != line);
        self.for_this_launch.take_if(|named| named == line);
    }

    /// Two versions of one program often give the same name, so a later one gets a number.
    pub fn name(&self, engine: &EngineChoice) -> String {
        let name = self.given_name(engine);
        let earlier = self.choices().into_iter().take_while(|choice| choice != engine);
        match earlier.filter(|choice| self.given_name(choice) == name).count() {
            0 => name,
            namesakes => format!("{name} ({})", namesakes + 1),
        }
    }

    fn given_name(&self, engine: &EngineChoice) -> String {
        match (engine, self.identities.get(engine)) {
            (EngineChoice::Own, _) => Player::SOWER.to_owned(),
            (_, Some(identity)) => identity.name.clone(),
            (EngineChoice::Outside(line), None) => (self.namer)(line).unwrap_or_else(|_| tr!("Engine")),
        }
    }

    pub(crate) fn introduce(&mut self, role: Role, identity: Identity) {
        if let Role::Player(engine) = role {
            self.identities.insert(engine, identity);
        }
    }

    /// A warning about an outside engine among `players` that has no option for one of the `rules`.
    pub(crate) fn unsupported_rules(&self, players: &Players, rules: Rules) -> Option<String> {
        Side::BOTH.into_iter().filter(|&side| !players.is_human(side)).find_map(|side| {
            let engine = &players.seat(side).engine;
            let unsupported = self.identities.get(engine)?.unsupported(rules);
            let names = unsupported.iter().map(|rule| format!("“{} {}”", rule.name(), rule.value()));
            let rules = names.reduce(|one, other| tr!("{one} or {other}", one, other))?;
            Some(tr!("{name} cannot be told {rules}, and may play by other rules.", name = self.name(engine), rules))
        })
    }

    /// Notes that `role` plays in the game with this `id`, and says whether that game is new to it.
    pub(crate) fn joins_game(&mut self, role: &Role, id: u64) -> bool {
        self.last_game_played.insert(role.clone(), id) != Some(id)
    }

    pub fn fault(&self, role: &Role) -> Option<(&Role, &str)> {
        self.faults.get_key_value(role).map(|(role, message)| (role, message.as_str()))
    }

    pub(crate) fn answered(&mut self, role: &Role) {
        self.failures.remove(role);
    }

    pub(crate) fn failed(&mut self, role: Role, was_searching: bool, message: String) {
        let failures = self.failures.entry(role.clone()).or_default();
        *failures = failures.saturating_add(u8::from(was_searching));
        if matches!(role, Role::Player(EngineChoice::Outside(_))) || *failures > SILENT_RESTARTS {
            self.give_up(role, message);
        }
    }

    pub(crate) fn give_up(&mut self, role: Role, message: String) {
        self.faults.insert(role, message);
    }

    /// Forgets every other role's fault, so that an engine which has left the game starts afresh if it comes back.
    pub(crate) fn keep_faults_of(&mut self, roles: &[Role]) {
        self.faults.retain(|role, _| roles.contains(role));
    }

    pub(crate) fn forgive_all(&mut self) {
        self.faults.clear();
        self.failures.clear();
    }
}
