//! The keyboard and the screen, or the pipes that stand in for them.

use std::fmt::Display;
use std::io::{self, BufReader, IsTerminal, StdinLock, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sower_protocol::{LineError, LineReader};
use sower_record::{TextReader, check_plain};
use sower_text::OneLine;

use crate::Failure;
use crate::interrupt::Interrupt;

pub(super) struct Console {
    /// `None` if the input is a pipe. One editor serves every prompt, so that what is typed ahead is kept.
    editor: Option<DefaultEditor>,
    /// Opening this waits for input, so it is put off until the first prompt.
    pipe: Option<LineReader<BufReader<TextReader<StdinLock<'static>>>>>,
    /// Says whether Ctrl+C was pressed since the last prompt.
    pub(super) interrupt: Interrupt,
}

impl Console {
    pub(super) fn open() -> Result<Self, Failure> {
        let editor = io::stdin().is_terminal().then(DefaultEditor::new).transpose()?;
        let interrupt = if editor.is_some() { Interrupt::catch_every_ctrl_c()? } else { Interrupt::default() };
        Ok(Self { editor, pipe: None, interrupt })
    }

    /// `None` at the end of the input.
    pub(super) fn read(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        self.interrupt.forget();
        if let Some(editor) = &mut self.editor {
            return match editor.readline(prompt) {
                Ok(line) => Ok(editor.add_history_entry(&line).map(|_| Some(line))?),
                // A press that was meant to hurry the computer may come late, and must not lose the game.
                Err(ReadlineError::Interrupted) => say("Type q to leave.").map(|()| Some(String::new())),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    say("That was not UTF-8 text.").map(|()| Some(String::new()))
                }
                Err(ReadlineError::Eof) => Ok(None),
                Err(error) => Err(error.into()),
            };
        }
        if self.pipe.is_none() {
            self.pipe = Some(LineReader::new(BufReader::new(TextReader::new(io::stdin().lock())?)));
        }
        match self.pipe.as_mut().and_then(Iterator::next) {
            None => Ok(None),
            Some(Ok(line)) => {
                check_plain(&line).map_err(|cause| format!("standard input: {cause}"))?;
                say(format_args!("{prompt}{}", OneLine(&line))).map(|()| Some(line))
            }
            Some(Err(error @ LineError::Io(_))) => Err(error.into()),
            Some(Err(error)) => say(format_args!("{prompt}({error})")).map(|()| Some(String::new())),
        }
    }
}

/// Writes a line, without its colours unless the output is a terminal that wants them.
pub(super) fn say(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}
