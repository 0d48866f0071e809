use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use sower_protocol::{Command, Identity, Reply, Setting};

use crate::journal::Journal;
use crate::process::Process;
use crate::timer::HostTimer;
use crate::{Deadlines, EngineCommand, Failure, Fault};

/// An engine that is spoken to directly, for the commands that an [`crate::Engine`] never sends. Every call blocks,
/// and the process lives no longer than the thread that started it.
#[derive(Debug)]
pub struct DirectEngine {
    name: String,
    process: Process,
    timer: HostTimer,
}

impl DirectEngine {
    /// Starts an engine that has shaken hands before, and sends it those of `settings` that it takes.
    pub fn start(command: &EngineCommand, identity: &Identity, settings: &[Setting]) -> Result<Self, Failure> {
        let (name, timer) = (identity.name.clone(), HostTimer::start());
        let process = Process::spawn(command, Journal::new(&name, async_channel::bounded(1).0), timer.clone());
        let process = process.map_err(|error| Failure::new(name.clone(), Fault::CannotStart(error.to_string())))?;
        let mut direct = Self { name, process, timer };
        direct.process.send(&[identity.dialect.to_string()]);
        direct.read_until("uci", &Reply::HelloOk(identity.dialect))?;
        for setting in settings.iter().filter(|&&setting| identity.takes(setting)) {
            let declared = identity.option(setting.name()).map_or(setting.name(), |option| &option.name);
            direct.process.send(&[format!("setoption name {declared} value {}", setting.value())]);
        }
        Ok(direct)
    }

    /// Sends `command`, and gives the text of its `response` if one comes before the engine is ready again.
    pub fn ask(&mut self, command: &Command) -> Result<Option<String>, Failure> {
        self.process.send(&[command.to_string(), Command::IsReady.to_string()]);
        self.read_until("isready", &Reply::ReadyOk)
    }

    /// Whether it exits within `patience` of `quit`, with its input still open.
    pub fn quit(mut self, patience: Duration) -> bool {
        self.process.send(&[Command::Quit.to_string()]);
        self.process.exit_status(patience).is_some()
    }

    fn read_until(&mut self, command: &'static str, last: &Reply) -> Result<Option<String>, Failure> {
        let Deadlines { reply: waited, stop, .. } = Deadlines::default();
        let (deadline, mut response) = (self.timer.now() + waited, None);
        let fault = loop {
            match self.process.output.recv_timeout(HostTimer::TICK) {
                _ if self.timer.now() > deadline => break Fault::Silent { command, waited },
                Ok((line, _)) => match self.process.accept(line).map(|line| Reply::parse(&line)) {
                    Ok(Ok(Some(reply))) if reply == *last => return Ok(response),
                    Ok(Ok(Some(Reply::Response(text)))) => response = Some(text),
                    Ok(_) => {}
                    Err(fault) => break fault,
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break Fault::Exited(self.process.wait(stop)),
            }
        };
        Err(self.process.fail(&self.name, fault))
    }
}
