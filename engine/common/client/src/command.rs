use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fmt, process};

use sower_text::{OneLine, tr};

use crate::log_line::shorten;
use crate::platform;

const OURS: &str = "sower-engine";
const MAX_SHOWN_ARGUMENT_CHARS: usize = 60;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineCommand {
    program: PathBuf,
    args: Vec<OsString>,
    hidden_variables: Vec<OsString>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("{}", tr!("the engine's command is empty"))]
    Empty,
    #[error("{}", tr!("the engine's command has a quote that is never closed, or ends in a backslash"))]
    OpenQuote,
    #[error("{}", tr!(
        "{program} was not found. Build it with: cargo build --release -p {program}\nThese folders were searched: {folders}",
        program = OURS,
        folders = searched.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>().join(", ")
    ))]
    NotFound { searched: Vec<PathBuf> },
}

impl EngineCommand {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), args: Vec::new(), hidden_variables: Vec::new() }
    }

    pub fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    /// Keeps one of our environment variables from the engine.
    pub fn without_env(mut self, name: impl Into<OsString>) -> Self {
        self.hidden_variables.push(name.into());
        self
    }

    /// `sower-engine`, from beside the running program or else from `PATH`.
    pub fn ours() -> Result<Self, CommandError> {
        let own_folder = env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
        Self::find(own_folder, env::var_os("PATH").as_deref())
    }

    fn find(own_folder: Option<PathBuf>, path: Option<&OsStr>) -> Result<Self, CommandError> {
        let on_path = path.into_iter().flat_map(env::split_paths).filter(|folder| !folder.as_os_str().is_empty());
        let searched: Vec<_> = own_folder.into_iter().chain(on_path).collect();
        let name = format!("{OURS}{}", env::consts::EXE_SUFFIX);
        let found = searched.iter().map(|folder| folder.join(&name)).find(|file| platform::is_executable(file));
        found.map(Self::new).ok_or(CommandError::NotFound { searched })
    }

    /// Splits a command line at spaces, with a shell's quotes and, except on Windows, its backslashes. Only a leading
    /// `~/` is expanded.
    ///
    /// A path to a file needs no quotes, spaces and all, and a bare `sower-engine` is found as by [`Self::ours`].
    pub fn parse(line: &str) -> Result<Self, CommandError> {
        let line = line.trim();
        let ends = line.match_indices(' ').map(|(end, _)| end);
        let is_file = |path: &str| path.contains(std::path::is_separator) && Path::new(path).is_file();
        let file = [line.len()].into_iter().chain(ends).find(|&end| is_file(&line[..end]));
        let rest = &line[file.unwrap_or(0)..];
        let rest = if cfg!(windows) { split_keeping_backslashes(rest) } else { shlex::split(rest) };
        let rest = rest.ok_or(CommandError::OpenQuote)?.into_iter().map(expand_home);
        let mut words = file.map(|end| line[..end].into()).into_iter().chain(rest);
        let program = words.next().filter(|program| !program.is_empty()).ok_or(CommandError::Empty)?;
        let command = if program == OURS { Self::ours()? } else { Self::new(program) };
        Ok(words.fold(command, Self::arg))
    }

    /// A name for an engine that has not given its own: `bot.py` for `python3 /home/me/bot.py --fast`.
    pub fn short_name(&self) -> String {
        let file = self.script().map_or(self.program.as_path(), |index| Path::new(&self.args[index]));
        OneLine(&file.file_name().unwrap_or(file.as_os_str()).to_string_lossy()).to_string()
    }

    /// What follows the file that gives the short name, and tells two uses of it apart: `--fast`.
    pub fn arguments(&self) -> String {
        let arguments = self.args[self.script().map_or(0, |index| index + 1)..].join(OsStr::new(" "));
        shorten(&arguments.to_string_lossy(), MAX_SHOWN_ARGUMENT_CHARS)
    }

    /// Which argument is the file that an interpreter runs.
    fn script(&self) -> Option<usize> {
        self.args.iter().map(Path::new).position(|arg| arg.extension().is_some() && arg.is_file())
    }

    pub(crate) fn program(&self) -> &Path {
        &self.program
    }

    pub(crate) fn to_process(&self) -> process::Command {
        let mut command = process::Command::new(&self.program);
        command.args(&self.args);
        for name in &self.hidden_variables {
            command.env_remove(name);
        }
        command
    }
}

/// On Windows a backslash is part of a path, and an apostrophe is a quote only at the start of a word.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' && word.is_none() => (quote, word) = (Some(c), word.or(Some(String::new()))),
            None if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    quote.is_none().then(|| words.into_iter().chain(word).collect())
}

fn quoted_keeping_backslashes(word: &str) -> String {
    let is_plain = !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || "\"'".contains(c));
    let quote = if word.contains('"') { '\'' } else { '"' };
    if is_plain { word.to_owned() } else { format!("{quote}{word}{quote}") }
}

fn expand_home(word: String) -> OsString {
    match (word.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).into(),
        _ => word.into(),
    }
}

impl fmt::Display for EngineCommand {
    /// A command line that [`EngineCommand::parse`] reads back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = std::iter::once(self.program.as_os_str()).chain(self.args.iter().map(OsString::as_os_str));
        let words: Vec<_> = words.map(OsStr::to_string_lossy).collect();
        if cfg!(windows) {
            return f.pad(&words.iter().map(|word| quoted_keeping_backslashes(word)).collect::<Vec<_>>().join(" "));
        }
        let quoted = shlex::Quoter::new().allow_nul(true).join(words.iter().map(AsRef::as_ref));
        f.pad(&quoted.map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let words = [r"C:\O'Brien\py.exe", r"C:\My Bots\", r"\\host\a b", "", r#"say "hi""#];
        let typed = r#" C:\O'Brien\py.exe "C:\My Bots\"  \\host\"a b" "" 'say "hi"' "#;
        assert_eq!(split_keeping_backslashes(typed).unwrap(), words);
        assert_eq!(split_keeping_backslashes(&words.map(quoted_keeping_backslashes).join(" ")).unwrap(), words);
        assert_eq!(split_keeping_backslashes(r#"py "bot.py"#), None);
    }

    #[cfg(unix)]
    #[test]
    fn a_command_line_is_split_but_never_run_by_a_shell() {
        let command = EngineCommand::parse(r#" python3 "my bot.py" a\ b '$HOME' ; * "#).unwrap();
        assert_eq!(command.args, ["my bot.py", "a b", "$HOME", ";", "*"]);
        assert_eq!(EngineCommand::parse(&command.to_string()), Ok(command));
        assert_eq!(EngineCommand::parse(" "), Err(CommandError::Empty));
        assert_eq!(EngineCommand::parse("python3 'bot.py"), Err(CommandError::OpenQuote));
    }

    #[test]
    fn the_name_of_a_file_needs_no_quotes() {
        let file = tempfile::Builder::new().prefix("my engine's ").tempfile().unwrap();
        assert_eq!(EngineCommand::parse(file.path().to_str().unwrap()), Ok(EngineCommand::new(file.path())));
        let with_arguments = EngineCommand::parse(&format!("{} --fast 'a b'", file.path().display()));
        assert_eq!(with_arguments, Ok(EngineCommand::new(file.path()).arg("--fast").arg("a b")));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn ours_is_sought_beside_the_program_and_then_on_the_path() {
        use std::fs;
        use std::os::unix::fs::PermissionsExt;

        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [beside, on_path] = [0, 1].map(|index| folders[index].path());
        let find = || EngineCommand::find(Some(beside.into()), Some(on_path.as_os_str()));
        for folder in [beside, on_path] {
            fs::write(folder.join(OURS), "").unwrap();
        }
        let message = find().unwrap_err().to_string();
        assert!(message.contains("cargo build"), "{message}");
        assert!(message.ends_with(&format!("{}, {}", beside.display(), on_path.display())), "{message}");
        for folder in [on_path, beside] {
            fs::set_permissions(folder.join(OURS), fs::Permissions::from_mode(0o755)).unwrap();
            assert_eq!(find(), Ok(EngineCommand::new(folder.join(OURS))));
        }
    }
}
