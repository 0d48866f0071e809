//! `sower-engine play`, from a pipe and in a real pseudo-terminal.

use std::fs;

use sower_record::Record;
use sower_rules::{Move, Side};

use crate::harness::{Folder, run};

const SMALL: &str = "play --pits 3 --stones 2 --seed 1";

/// What was said after each line of input, which comes first.
fn replies(folder: &Folder, arguments: &str, input: &str) -> Vec<String> {
    let transcript = folder.run(arguments, input).output().join("\n");
    transcript.split("> ").skip(1).map(str::to_owned).collect()
}

fn saved(folder: &Folder, name: &str) -> Record {
    sower_library::open(&folder.path(name)).and_then(|games| games.only()).unwrap()
}

#[test]
fn a_free_turn_is_the_players_and_the_computer_answers_with_its_whole_turn() {
    let folder = Folder::new();
    let said = replies(&folder, "play --seed 1", "3\n6\nsave game\n");
    assert!(said[0].contains("South sows pit 3 and earns a free turn.") && !said[0].contains("Sower sows"), "{said:?}");
    let record = saved(&folder, "game.kgn");
    assert_eq!(said[1].matches("Sower sows pit").count(), record.game().moves().len() - 2);
    assert_eq!((record.game().turns().count(), record.game().position().side()), (2, Side::South));
    assert_eq!(Side::BOTH.map(|side| record.player(side).unwrap()), ["Human", "Sower, IQ 3"]);
    assert!(!said.concat().contains('\u{1b}'));
}

#[test]
fn undo_and_redo_step_over_the_computers_turn_and_a_new_game_loses_nothing() {
    let folder = Folder::new();
    replies(&folder, "play", "1\nsave a\nz\nsave b\nredo\nsave c\ny\ny\nU\nsave d\nundo\nsave e\n");
    let [played, undone, redone, resized, restored] =
        ["a", "b", "c", "d", "e"].map(|name| saved(&folder, &format!("{name}.kgn")));
    assert!(played.game().moves().len() > 1 && undone.game().moves().is_empty());
    assert_eq!([&redone, &restored], [&played; 2]);
    assert_eq!(resized.game().start().row(Side::South), [3; 8]);
}

#[test]
fn a_resigned_game_takes_no_move_and_what_is_taken_back_is_saved() {
    let folder = Folder::new();
    fs::write(folder.path("a.kgn"), "[Result \"1-0\"] [Termination \"North resigned\"]\n1 {bold}").unwrap();
    let said = replies(&folder, "play a.kgn", "2\nundo\n3\nsave\n");
    assert!(said[0].contains("Sorry, the game is over: North resigned."), "{said:?}");
    assert!(saved(&folder, "a.kgn").to_string().ends_with("1. 3 (1. 1 {bold North resigned 1-0})\n"));
}

#[test]
fn the_letters_change_the_level_and_the_players() {
    let folder = Folder::new();
    let said = replies(&folder, "play --iq 8", "i\ni\nI\nbeginner\nt\n1\n1\nv\ng\nsave g\n");
    for (reply, level) in said.iter().zip(["IQ 9", "IQ 1", "IQ 9", "Beginner"]) {
        assert!(reply.contains(&format!("now plays at {level}.")), "{reply}");
    }
    assert!(said[6].contains("North sows pit 1") && said[7].contains("[  5]"), "{said:?}");
    assert!(said[8].contains("You are now North.\nSower sows"), "{said:?}");
    assert_eq!(saved(&folder, "g.kgn").player(Side::South), Some("Sower, Beginner"));
}

#[test]
fn following_the_hints_wins_by_what_they_promise_and_the_game_ends_with_a_review() {
    let folder = Folder::new();
    let game = folder.start(&format!("{SMALL} --iq 0 --movetime 60000"));
    let next = |start: &str| std::iter::from_fn(|| game.read()).find(|line| line.starts_with(start)).unwrap();
    loop {
        game.send("hint");
        let hint = std::iter::from_fn(|| game.read())
            .find(|line| line.starts_with("The best") || line.starts_with("Game over"));
        let Some(hint) = hint.as_deref().unwrap().strip_prefix("The best turn is ") else {
            assert!(hint.as_ref().unwrap().ends_with("the score is 8-4. South (you) wins."), "{hint:?}");
            break;
        };
        game.send(hint.strip_suffix(". With best play you end 4 stones ahead.").unwrap());
    }
    assert!(next("South: ").starts_with("South: 0 of "));
    assert!(game.finish_with("").output().concat().contains("Sorry, the game is over: "));
}

#[test]
fn every_game_plays_itself_to_the_end() {
    for game in [
        "--variant oware",
        "--variant avalanche",
        "--variant mangala",
        "--pie true --leftovers nobody --ending mover --capture none",
    ] {
        let output = run(&format!("{SMALL} {game}"), "rules\na\n").output().join("\n");
        assert!(output.contains("Game over: ") && output.contains("moves cost stones"), "{output}");
    }
}

#[test]
fn togyzkumalak_is_typed_and_saved_as_on_a_score_sheet() {
    let folder = Folder::new();
    let said =
        replies(&folder, "play --variant togyzkumalak", "t\n76\n99\n9\n66\n87\n12\n76\n25\n78\n48\n36x\nsave g\n");
    assert!(said[2].contains("falls in pit 8, not in pit 9") && said[3].contains("Black sows pit 9"), "{said:?}");
    assert!(said[11].contains("makes pit 6 a tuzdyk") && said[11].contains(" X "), "{said:?}");
    let text = fs::read_to_string(folder.path("g.kgn")).unwrap();
    assert!(text.ends_with("1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48 36x\n"), "{text}");
    let review = folder.run("review g.kgn --movetime 5", "").output().join("\n");
    assert!(review.contains("White") && review.contains("36x") && !review.contains("South"), "{review}");
}

#[test]
fn under_the_pie_rule_the_second_player_may_swap() {
    let folder = Folder::new();
    let output = folder.run("play --pie true --side north", "swap\nsave g\n").output().join("\n");
    assert!(output.contains("or type swap") && output.contains("North swaps"), "{output}");
    assert_eq!(saved(&folder, "g.kgn").game().moves()[1], Move::Swap);
}

#[test]
fn a_wrong_line_gets_its_cause_and_changes_nothing() {
    let folder = Folder::new();
    folder.write("taken.kgn", "mine");
    let wrong = [
        ("9", "this board has no pit 9; legal moves are 1 2 3"),
        ("x\u{1b}[2J", "'x?[2J' is no pit's number and no command"),
        ("swap", "swap only answers"),
        ("undo", "there is no move to take back"),
        ("redo", "there is nothing to redo"),
        ("iq many", "iq takes a number from 1 to 1000"),
        ("open missing.kgn", "cannot open missing.kgn: "),
        ("save taken", "cannot save taken.kgn: that file holds something other than a game"),
        ("resume", "you have no games yet"),
        ("save no/such/folder.kgn", "cannot save no/such/folder.kgn: "),
    ];
    let said = replies(&folder, SMALL, &(wrong.map(|(line, _)| line).join("\n") + "\nsave g\n1 1\n"));
    for (reply, (_, cause)) in said.iter().zip(wrong) {
        assert!(reply.contains(&format!("Sorry, {cause}")), "{reply}");
    }
    assert!(said[11].contains("the turn ended before 1, which was not played"), "{said:?}");
    assert!(saved(&folder, "g.kgn").game().moves().is_empty());
    assert_eq!(fs::read_to_string(folder.path("taken.kgn")).unwrap(), "mine");
}

#[test]
fn a_saved_game_goes_on_with_its_players_and_back_into_its_place_among_others() {
    let folder = Folder::new();
    let (first, second) =
        ("[Event \"a\"]\n3", "[Event \"b\"] [South \"Sower, IQ 1\"] [North \"Human\"] [Variant Oware]\nA");
    folder.write("club.kgn", format!("{first}\n\n{second}"));
    let said = replies(&folder, SMALL, "open club.kgn\nopen club.kgn 2\n1\nsave\n");
    assert!(said[0].contains("it holds 2 games") && said[1].contains("South (Sower, IQ 1)"), "{said:?}");
    let games = sower_library::open(&folder.path("club.kgn")).unwrap();
    let lengths: Vec<_> = games.games().map(|game| game.unwrap().game().moves().len()).collect();
    assert_eq!(lengths, [1, 3]);
}

#[test]
fn games_from_a_pipe_are_kept_listed_resumed_and_reviewed() {
    let folder = Folder::new();
    replies(&folder, SMALL, "a\nn\nn\n2\n");
    folder.write("data/sower/games/torn.kgn", "3 3");
    let said = replies(&folder, "play", "games\ngames nobody\ngames unfinished\nresume 9\n");
    let listed: Vec<_> = said[0].lines().skip(1).collect();
    assert!(
        listed[0].starts_with("torn.kgn cannot be read: line 1") && listed[3].starts_with("2 games."),
        "{listed:?}"
    );
    assert!(listed[1].ends_with("kalah         Human - Sower, IQ 3: unfinished after 1 turn"), "{listed:?}");
    assert!(said[1].contains("No game has those words.") && said[3].contains("a number from 1 to 2"), "{said:?}");
    replies(&folder, "play", "resume\n1\n");
    fs::remove_file(folder.path("data/sower/games/torn.kgn")).unwrap();
    let reviews = folder.run("review data/sower/games --json --movetime 1", "").output();
    assert_eq!(reviews.len(), 2);
    assert!(!replies(&folder, "play", "games\n")[0].contains("after 1 turn"));
}

#[test]
fn a_game_that_a_friend_is_waiting_for_is_listed_first_and_not_resumed() {
    let folder = Folder::new();
    replies(&folder, SMALL, "2\n");
    folder.write("data/sower/games/2020-01-01-00000000abcd.kgn", "[Mode link] [GameId 00000000abcd] [Seat North] 1");
    let said = replies(&folder, "play", "resume 1\nresume\n");
    assert!(said[0].contains("being played with a friend") && !said[1].contains("Sorry"), "{said:?}");
}

#[test]
fn autoplay_goes_on_in_a_copy_and_a_redo_after_a_save_reaches_the_library() {
    let folder = Folder::new();
    folder.write("a.kgn", "[Pits 3] [Stones 2] [South Ann] [North Bo] 1");
    replies(&folder, SMALL, "open a.kgn\nundo\nsave\nredo\nsave\na\nsave b\n");
    assert_eq!((saved(&folder, "a.kgn").game().moves().len(), saved(&folder, "b.kgn").outcome().is_some()), (1, true));
    let said = replies(&folder, SMALL, "open a.kgn\ngames\n");
    assert!(
        !said[0].contains("not saved") && said[1].contains("after 1 turn") && said[1].contains("2 games."),
        "{said:?}"
    );
}

#[test]
fn a_library_that_cannot_be_written_is_named_once_and_fails_the_exit() {
    let folder = Folder::new();
    folder.write("data", "a file where the folder should be");
    let finished = folder.run("play --side both", "1\n1\nq\nsave g\nq\n");
    assert_eq!(finished.lines.concat().matches("The game is not being kept").count(), 1);
    assert_eq!((finished.code, saved(&folder, "g.kgn").sowings()), (Some(1), 2));
}

#[cfg(unix)]
mod at_a_terminal {
    use std::io::{Read, Write};
    use std::process::Child;
    use std::sync::mpsc::{self, Receiver};
    use std::time::Duration;

    use super::{Folder, saved};
    use crate::harness::ENGINE;

    /// The game in a pseudo-terminal, which Python's `pty` joins to our pipes.
    struct Terminal {
        relay: Child,
        screen: Receiver<u8>,
    }

    impl Terminal {
        fn open(folder: &Folder, flags: &str, no_color: &str) -> Self {
            let relay = "-c 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))'";
            let mut command =
                folder.command("python3", &format!("{relay} {} play {flags}", shlex::try_quote(ENGINE).unwrap()));
            let mut relay = command.env("TERM", "xterm").env("NO_COLOR", no_color).spawn().unwrap();
            let (output, (bytes, screen)) = (std::io::BufReader::new(relay.stdout.take().unwrap()), mpsc::channel());
            std::thread::spawn(move || output.bytes().map_while(Result::ok).try_for_each(|byte| bytes.send(byte)));
            Self { relay, screen }
        }

        fn press(&mut self, keys: &str) {
            self.relay.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        }

        fn until(&self, text: &str) -> String {
            let mut shown = Vec::new();
            while !shown.ends_with(text.as_bytes()) {
                let byte = self.screen.recv_timeout(Duration::from_secs(120));
                shown.push(byte.unwrap_or_else(|_| panic!("no {text:?} in {:?}", String::from_utf8_lossy(&shown))));
            }
            String::from_utf8(shown).unwrap()
        }

        /// What is shown after the line, up to the next prompt.
        fn enter(&mut self, keys: &str) -> String {
            self.press(&format!("{keys}\r"));
            self.until("\n");
            let mut shown = String::new();
            while !shown.ends_with("South> ") && !shown.ends_with("or q> ") {
                shown += &self.until("> ");
            }
            shown
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            self.relay.kill().and_then(|()| self.relay.wait()).ok();
        }
    }

    #[test]
    fn a_whole_game_is_played_in_colour_and_its_record_reviews() {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, "--pits 4 --stones 3 --seed 1 --tablecache 0", "");
        assert!(terminal.until("South> ").contains("\u{1b}[33m 3 "));
        // Backspace and the left arrow edit the line, and the up arrow brings it back.
        assert!(terminal.enter("hit9\u{7f}\u{1b}[Dn").contains("The best turn"));
        assert!(terminal.enter("\u{1b}[A").contains("The best turn"));
        let mut pits = (1..=4).cycle().take(500);
        let ending = std::iter::repeat_with(|| terminal.enter(&pits.next().unwrap().to_string()));
        let ending = { ending }.find(|shown| shown.contains("Game over")).unwrap();
        assert!(ending.contains("moves cost stones"), "{ending}");
        assert!(terminal.enter("save game").contains("Saved as game.kgn."));
        terminal.press("\u{4}");
        assert_eq!(terminal.relay.wait().unwrap().code(), Some(0));

        let (record, review) = (saved(&folder, "game.kgn"), folder.run("review --json game.kgn", "").json());
        assert!(ending.contains(&format!("the score is {}.", record.result())) && review["result"].is_string());
    }

    fn open(folder: &Folder, flags: &str) -> Terminal {
        let terminal = Terminal::open(folder, flags, "1");
        terminal.until("> ");
        terminal
    }

    #[test]
    fn leaving_keeps_the_game_and_two_terminals_see_each_others_moves() {
        let folder = Folder::new();
        let mut first = open(&folder, "--side both");
        first.enter("3");
        let mut second = open(&folder, "");
        second.enter("resume");
        second.enter("6 2 1");
        assert!(first.enter("1").contains("changed elsewhere"));
        for terminal in [&mut first, &mut second] {
            terminal.press("q\r");
            assert_eq!(terminal.relay.wait().unwrap().code(), Some(0));
        }
        assert!(open(&folder, "").enter("games").contains("unfinished after 2 turns\r\n1 game."));
    }

    #[test]
    fn a_finished_game_keeps_its_result_its_opponent_and_what_is_taken_back() {
        let folder = Folder::new();
        let players = "[South \"Léa\"] [North \"Sower, IQ 3\"]";
        folder.write("a.kgn", format!("{players} [Result \"1-0\"] [Termination \"North resigned\"]\n1 {{bold}}"));
        let opened = saved(&folder, "a.kgn");
        let mut terminal = open(&folder, "a.kgn");
        terminal.enter("iq 9");
        assert!(terminal.enter("save").contains("Saved as a.kgn.") && saved(&folder, "a.kgn") == opened);
        terminal.enter("undo");
        assert!(terminal.enter("save").contains("Saved as a.kgn.") && saved(&folder, "a.kgn") == opened);
        terminal.enter("3");
        terminal.enter("save");
        assert!(saved(&folder, "a.kgn").to_string().contains("(1. 1 {bold North resigned 1-0})"));
    }

    #[test]
    fn a_file_that_changed_on_disk_is_not_overwritten_and_unsaved_moves_are_there_when_it_is_reopened() {
        let folder = Folder::new();
        folder.write("a.kgn", "[Event a]\n1 1");
        open(&folder, "a.kgn --side both").enter("2");
        let mut terminal = open(&folder, "a.kgn --side both");
        folder.write("a.kgn", "[Event a]\n1 1 {edited}");
        assert!(terminal.enter("save").contains("a.kgn has changed on disk; type 'add a.kgn'"));
        assert_eq!(saved(&folder, "a.kgn").comment(2), Some("edited"));
        assert!(terminal.enter("add").contains("Saved as game 2 of 2 in a.kgn."));
        let games = sower_library::open(&folder.path("a.kgn")).unwrap();
        assert_eq!(games.games().map(|game| game.unwrap().sowings()).collect::<Vec<_>>(), [2, 3]);
    }

    #[test]
    fn lines_that_are_typed_ahead_are_all_obeyed() {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, "--side both", "1");
        terminal.until("South> ");
        terminal.press("3\r6\rhint\r2\r1\rsave game\r");
        terminal.until("Saved as game.kgn.");
        assert_eq!(saved(&folder, "game.kgn").game().moves().len(), 4);
    }

    #[test]
    fn ctrl_c_hurries_the_computer_and_no_color_is_honoured() {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, "--pits 12 --stones 12 --iq 0 --movetime 600000", "1");
        assert!(!terminal.until("South> ").contains("\u{1b}[33m"));
        terminal.press("2\r");
        terminal.until("sows pit 2.");
        terminal.press("\u{3}");
        assert!(terminal.until("South> ").contains("Sower sows pit"));
    }
}
