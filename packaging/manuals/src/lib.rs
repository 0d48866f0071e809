//! How our programs start. Each gets the flag `--write-manuals FOLDER`, which writes its manual pages and shell completions from its
//! command-line definition. The packages are made with it, and it serves those who installed with cargo.

use std::path::{Path, PathBuf};
use std::{env, fs, io, panic, process};

use clap::{Arg, Command, Parser, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;

const FLAG: &str = "write-manuals";
/// Section 6 of the manual is for games.
const SECTION: &str = "6";

/// Makes a panic on any thread end the program, since one that died quietly would leave a host waiting for ever. The
/// build profile can't do this, because the server shares it and must outlive a panic in one game.
pub fn abort_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |cause| {
        report(cause);
        process::abort();
    }));
}

/// Parses as `Cli::parse` does, except that with `--write-manuals` it writes them and exits.
pub fn parse<Cli: Parser>() -> Cli {
    let flag = Arg::new(FLAG).long(FLAG).value_name("FOLDER").required(true).value_parser(value_parser!(PathBuf));
    // The flag has a parser to itself, so that it needs none of the program's own arguments and shows in no help.
    if !env::args_os().nth(1).is_some_and(|first| first.to_string_lossy().starts_with(&format!("--{FLAG}"))) {
        return Cli::parse();
    }
    let command = Cli::command();
    let folder: PathBuf = Command::new("").arg(flag).get_matches().remove_one(FLAG).unwrap_or_default();
    if let Err(error) = write_all(command.clone(), &folder) {
        eprintln!("{}: cannot write the manuals in {}: {error}", command.get_name(), folder.display());
        process::exit(1);
    }
    process::exit(0);
}

/// `folder` is laid out as `/usr/share` is.
fn write_all(mut command: Command, folder: &Path) -> io::Result<()> {
    let name = command.get_name().to_owned();
    for (shell, path) in [
        (Shell::Bash, format!("bash-completion/completions/{name}")),
        (Shell::Fish, format!("fish/vendor_completions.d/{name}.fish")),
        (Shell::Zsh, format!("zsh/site-functions/_{name}")),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command.clone(), &name, &mut script);
        // For bash, clap_complete 4.6 spells a hyphen in the program's name in two ways, and so completes nothing after
        // a subcommand.
        let (wrong, right) = (name.replace('-', "__subcmd__"), name.replace('-', "__"));
        write(&folder.join(path), String::from_utf8_lossy(&script).replace(&wrong, &right).as_bytes())?;
    }
    command = command.disable_help_subcommand(true);
    command.build();
    write_pages(&command, &folder.join(format!("man/man{SECTION}")))
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let source = concat!("Sower ", env!("CARGO_PKG_VERSION"));
    let manual = Man::new(command.clone()).section(SECTION).source(source).manual("Games");
    let mut page = Vec::new();
    manual.render(&mut page)?;
    let page = String::from_utf8_lossy(&page).replace("\n.SH EXTRA\n", "\n.SH NOTES\n");
    write(&folder.join(manual.get_filename()), page.as_bytes())?;
    let mut visible = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    visible.try_for_each(|subcommand| write_pages(subcommand, folder))
}

fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, content)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_visible_subcommand_has_a_page_and_each_shell_a_script() {
        let folder = tempfile::tempdir().unwrap();
        let solve = Command::new("solve").about("Proves a value").arg(Arg::new("json").long("json"));
        write_all(Command::new("tool").subcommands([solve, Command::new("secret").hide(true)]), folder.path()).unwrap();

        let read = |path| fs::read_to_string(folder.path().join(path)).unwrap();
        assert!(read("man/man6/tool.6").contains(r"tool\-solve(6)"));
        assert!(read("man/man6/tool-solve.6").contains("Proves a value"));
        assert_eq!(fs::read_dir(folder.path().join("man/man6")).unwrap().count(), 2);
        for path in
            ["bash-completion/completions/tool", "fish/vendor_completions.d/tool.fish", "zsh/site-functions/_tool"]
        {
            assert!(read(path).contains("json"), "{path}");
        }
    }

    #[test]
    fn bash_completes_the_flags_of_a_subcommand_when_the_name_has_a_hyphen() {
        let folder = tempfile::tempdir().unwrap();
        let solve = Command::new("solve").arg(Arg::new("json").long("json"));
        write_all(Command::new("my-tool").subcommand(solve), folder.path()).unwrap();

        let press_tab = "source bash-completion/completions/my-tool; COMP_WORDS=(my-tool solve --j) COMP_CWORD=2
            $(complete -p my-tool | grep -o '_my[a-z_]*') my-tool --j solve; echo $COMPREPLY";
        let bash = process::Command::new("bash").args(["-c", press_tab]).current_dir(folder.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&bash.stdout), "--json\n");
    }
}
