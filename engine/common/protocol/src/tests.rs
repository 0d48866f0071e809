use std::io::{self, BufReader};
use std::time::Duration;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use sower_rules::{Bounds, Fen, Game, Goal, Margin, Move, Pit, Side, arbitrary};

use crate::*;

fn command(line: &str) -> Command {
    Command::parse(line).unwrap().unwrap()
}

fn refusal(line: &str) -> String {
    Command::parse(line).unwrap_err().to_string()
}

fn reply(line: &str) -> Reply {
    Reply::parse(line).unwrap().unwrap()
}

fn lines(input: &[u8], limit: usize) -> Vec<String> {
    let reader = LineReader::with_limit(BufReader::with_capacity(3, input), limit);
    reader.map(|line| line.unwrap_or_else(|error| error.to_string())).collect()
}

#[test]
fn other_spellings_mean_the_same() {
    for (written, plain) in [
        ("  SetOption\tname Stones  value 3 ", "setoption stones 3"),
        ("setoption name OwnBook value FALSE", "setoption ownbook false"),
        ("setoption name debug value false", "debug off"),
        ("UGInewgame", "newgame"),
        ("moves C F b", "move CFb"),
        ("move 3-6 2,1 # the usual reply", "move 3 6 2 1"),
        ("position startpos moves", "position startpos"),
        ("go p1time -5 p2time 7 p1inc 1 p2inc 2", "go binc 2 winc 1 wtime 0 btime 7"),
        ("go searchmoves a b binc 5", "go binc 5 searchmoves ab"),
    ] {
        assert_eq!(command(written), command(plain), "{written}");
    }
    for nothing in ["", " \t ", "# go", "  #go"] {
        assert_eq!(Command::parse(nothing), Ok(None));
    }
}

#[test]
fn an_error_names_its_cause_and_what_would_be_right() {
    for (line, message) in [
        ("frobnicate", "unknown command 'frobnicate'; send 'help' for the list"),
        ("3", "to play that pit, send 'move 3'"),
        ("iq 3", "send 'setoption iq VALUE'"),
        ("move", "move needs a pit"),
        ("move 0", "'0' is not a move"),
        ("move -1", "'-1' is not a move"),
        ("move 99999999999999999999", "is not a move"),
        ("setoption pits 17", "pits takes a whole number from 1 to 16, not '17'"),
        ("setoption pits 5 6", "unexpected '6' after the value of pits"),
        ("setoption capture", "capture needs standard, opposite, empty or none"),
        ("setoption colour red", "no option 'colour'; choose pits, stones,"),
        ("position fen 4-4-4-0-0-S", "even count of numbers from 4 to 34, not 5"),
        ("position fen 900-900-0-0-S", "at most 960 stones"),
        ("position fen 99999-1-0-0-S", "at most 960 stones"),
        ("position fen 4-4-0-0", "'4-4-0-0' is not a position"),
        ("position startpos 3", "expected 'moves' after the position, not '3'"),
        ("go depth", "depth needs a whole number"),
        ("go movetime 1.5", "movetime takes a whole number of milliseconds, not '1.5'"),
        ("go searchmoves depth 3", "searchmoves needs at least one move"),
        ("go fast", "go has no limit 'fast'"),
        ("undo 2", "unexpected '2' after undo"),
    ] {
        assert!(refusal(line).contains(message), "{line}: {}", refusal(line));
    }
}

#[test]
fn a_list_with_one_bad_move_plays_none() {
    let mut game = Game::default();
    let mut play = |word| play_all(&mut game, &WrittenMove::parse_word(word).unwrap()).unwrap_err().to_string();
    assert_eq!(play("3-3"), "move 2 of 2: South's pit 3 is empty; legal moves are 1 2 4 5 6");
    assert_eq!(play("a"), "a is North's pit, but South is to move; legal moves are 1 2 3 4 5 6");
    assert_eq!(game, Game::default());
}

#[test]
fn the_defaults_are_those_of_the_table_and_are_advertised() {
    assert_eq!(Options::default().settings(), OPTIONS.map(|spec| spec.default));
    for spec in OPTIONS {
        let declaration = spec.declaration(spec.default);
        assert!(declaration.allows(&spec.default.value()) && !declaration.allows("-1"), "{declaration}");
        assert_eq!(reply(&declaration.to_string()), Reply::Option(declaration));
    }
    let line = |name| OptionSpec::find(name).map(|spec| spec.declaration(spec.default)).unwrap().to_string();
    assert_eq!(line("Hash"), "option name hash type spin default 256 min 1 max 1048576");
    assert_eq!(
        line("variant"),
        "option name variant type combo default kalah var kalah var oware var avalanche var togyzkumalak var mangala"
    );
    assert_eq!(line("ownbook"), "option name ownbook type check default true");
}

#[test]
fn the_table_offers_every_rule_and_notation() {
    let choices = |name| OptionSpec::find(name).unwrap().choices();
    assert_eq!(choices("capture"), sower_rules::Capture::ALL.map(sower_rules::Capture::name));
    assert_eq!(choices("variant"), sower_rules::Variant::ALL.map(sower_rules::Variant::name));
    assert_eq!(choices("leftovers"), sower_rules::Leftovers::ALL.map(sower_rules::Leftovers::name));
    assert_eq!(choices("ending"), sower_rules::Ending::ALL.map(sower_rules::Ending::name));
    assert_eq!(choices("notation"), Notation::ALL.map(Notation::name));
}

#[test]
fn replies_of_other_engines_are_read_leniently() {
    for (written, plain) in [
        ("bestmove 3 ponder 4", "bestmove 3"),
        ("bestmove (none)", "bestmove 0000"),
        ("info seldepth 9 depth 3 pv 1 2 score cp -50 hashfull 7", "info depth 3 score cp -50 pv 1 2"),
        ("info depth score mate 3 nodes 5 string depth 9", "info nodes 5"),
        ("info score cp 150 exact", "info score cp 150"),
        ("option name WrittenMove  Overhead type spin min 0", "option name WrittenMove Overhead type spin min 0"),
    ] {
        assert_eq!(reply(written).to_string(), plain);
    }
    assert_eq!(Reply::parse("Welcome to my engine"), Ok(None));
    assert!(Reply::parse("bestmove e2e4").is_err() && Reply::parse("bestmove").is_err());
}

#[test]
fn proven_bounds_are_whole_stones_or_nothing() {
    assert_eq!(reply("info proven -250 1099 pv 3").to_string(), "info proven -200 1000 pv 3");
    for claim in ["proven 400 200", "proven 400", "proven", "proven 110 190"] {
        assert_eq!(reply(&format!("info {claim} pv 3")).to_string(), "info pv 3");
    }
}

#[test]
fn a_target_or_the_outcome_is_a_goal_of_solve() {
    assert_eq!(command("go searchmoves 1 2 TARGET +4").to_string(), "go solve target 4 searchmoves 1 2");
    assert_eq!(command("go outcome solve").to_string(), "go solve outcome");
    for line in ["go solve target", "go solve target 1.5", "go solve target 99999999999", "go target 1 outcome"] {
        assert!(Command::parse(line).unwrap_err().to_string().contains("target"), "{line}");
    }
}

#[test]
fn text_in_a_reply_never_becomes_a_second_line() {
    assert_eq!(Reply::Message("a\r\nbestmove 1".into()).to_string(), "info string a  bestmove 1");
}

#[test]
fn lines_lose_their_endings_and_marks() {
    assert_eq!(lines(b"\xef\xbb\xbfuci\r\n\n\xff\ngo", 3), ["uci", "", "the line is not UTF-8 text", "go"]);
}

#[test]
fn an_overlong_line_is_one_error_whatever_its_length() {
    for length in 5..30 {
        let input = [&b"x".repeat(length)[..], b"\r\nfour\r\n"].concat();
        assert_eq!(lines(&input, 4), ["the line is longer than 4 bytes", "four"]);
    }
    let mut endless = LineReader::new(BufReader::new(io::repeat(b'x')));
    assert!(matches!(endless.next(), Some(Err(LineError::TooLong { limit: MAX_LINE_BYTES, .. }))));
}

fn any_move() -> impl Strategy<Value = WrittenMove> {
    (0..=16usize, option::of(select(&Side::BOTH))).prop_map(|(index, side)| {
        let Some(pit) = Pit::from_index(index) else { return WrittenMove::Plain(Move::Swap) };
        side.map_or(WrittenMove::Plain(pit.into()), |side| WrittenMove::Letter(side, pit))
    })
}

fn any_time() -> impl Strategy<Value = Option<Duration>> {
    option::of((0..1u64 << 40).prop_map(Duration::from_millis))
}

fn any_limits() -> impl Strategy<Value = Limits> {
    let clock = || (any_time(), any_time()).prop_map(|(time, increment)| Clock { time, increment });
    let goal = prop_oneof![Just(Goal::Value), Just(Goal::Outcome), (-999..999).prop_map(|n| Goal::Target(Margin(n)))];
    let plain = any::<(Option<u32>, Option<u64>, Option<u32>, [bool; 5])>();
    (plain, any_time(), [clock(), clock()], vec(any_move(), 0..6), goal).prop_map(
        |((depth, nodes, movestogo, [infinite, ponder, solve, turn, play]), movetime, clocks, searchmoves, goal)| {
            let goal = if solve { goal } else { Goal::Value };
            Limits { depth, nodes, movetime, clocks, movestogo, searchmoves, infinite, ponder, solve, goal, turn, play }
        },
    )
}

fn any_command() -> impl Strategy<Value = Command> {
    let fen = arbitrary::position(arbitrary::rules(), 1..=16, 900).prop_map(|position| Fen::from(&position));
    let plain = "uci,ugi,isready,newgame,undo,stop,ponderhit,show,help,debug on,debug off,quit,perft 9,query position,\
                 query moves,query p1turn,query gameover,query result,query stores,query history,\
                 setoption variant oware,setoption ownbook false";
    let setting = (select(&OPTIONS), 0..40u8).prop_map(|(spec, n)| spec.parse(&n.to_string()).unwrap_or(spec.default));
    prop_oneof![
        select(plain.split(',').map(command).collect::<Vec<_>>()),
        setting.prop_map(Command::SetOption),
        (option::of(fen), vec(any_move(), 0..9)).prop_map(|(fen, moves)| Command::Position { fen, moves }),
        vec(any_move(), 1..9).prop_map(Command::Moves),
        any_move().prop_map(|written| Command::Query(crate::Query::Steps(written))),
        any_limits().prop_map(Command::Go),
    ]
}

fn any_reply() -> impl Strategy<Value = Reply> {
    let score = prop_oneof![
        (-960..=960).prop_map(|margin| Score::Exact(Margin(margin))),
        (-96_000..96_000).prop_map(Score::Estimate),
        (-96_000..96_000).prop_map(Score::LowerBound),
        (-96_000..96_000).prop_map(Score::UpperBound),
    ];
    let counts = any::<(Option<u32>, Option<usize>, Option<u64>, Option<u64>)>();
    let bounds = (-960..960, 0..99).prop_map(|(low, more)| Bounds { lower: Margin(low), upper: Margin(low + more) });
    let info = (counts, option::of(score), any_time(), option::of(bounds), vec(any_move(), 0..9)).prop_map(
        |((depth, multipv, nodes, nps), score, time, proven, pv)| Info {
            depth,
            multipv,
            score,
            nodes,
            time,
            nps,
            proven,
            pv,
        },
    );
    let kinds = [Reply::IdName, Reply::IdAuthor, Reply::Message, Reply::Error, Reply::Response];
    prop_oneof![
        info.prop_map(Reply::Info),
        option::of(any_move()).prop_map(Reply::BestMove),
        (select(kinds.to_vec()), "[a-z]{1,5}( [a-z#é]{1,5})?").prop_map(|(kind, text)| kind(text)),
        select(vec![Reply::ReadyOk, Reply::HelloOk(Dialect::Uci), Reply::HelloOk(Dialect::Ugi)]),
    ]
}

/// A good line with a piece replaced by anything, which gets further into the parsers than noise does.
fn damaged_line() -> impl Strategy<Value = String> {
    let good = prop_oneof![any_command().prop_map(|c| c.to_string()), any_reply().prop_map(|r| r.to_string())];
    let junk = prop_oneof!["(?s).{0,300}", "-?[0-9]{1,50}", "[\\x00-\\x20#-]{0,4}"];
    (good, any::<prop::sample::Index>(), 0..9usize, junk).prop_map(|(line, at, cut, junk)| {
        let at = at.index(line.chars().count());
        line.chars().take(at).chain(junk.chars()).chain(line.chars().skip(at + cut)).collect()
    })
}

proptest! {
    #![proptest_config(arbitrary::seeded(1500))]

    #[test]
    fn a_printed_command_parses_back(sent in any_command()) {
        prop_assert_eq!(command(&sent.to_string()), sent);
    }

    #[test]
    fn clocks_parse_back_from_ugi_too(limits in any_limits()) {
        prop_assert_eq!(command(&limits.go_line(Dialect::Ugi)), Command::Go(limits));
    }

    #[test]
    fn a_printed_reply_parses_back(sent in any_reply()) {
        prop_assert_eq!(reply(&sent.to_string()), sent);
    }

    #[test]
    fn a_printed_game_plays_back(game in arbitrary::game(arbitrary::rules(), 30), notation in select(&Notation::ALL)) {
        let moves = notation.write_line(game.start(), game.moves());
        let line = Command::Position { fen: Some(game.start().into()), moves }.to_string();
        let Command::Position { fen: Some(fen), moves } = command(&line) else { panic!("{line}") };
        let mut again = Game::new(fen.position(game.start().rules()).unwrap());
        play_all(&mut again, &moves)?;
        prop_assert_eq!(again, game);
    }

    #[test]
    fn no_line_panics_and_every_error_is_short_and_printable(line in damaged_line()) {
        for error in [Command::parse(&line).err(), Reply::parse(&line).err()].into_iter().flatten() {
            let message = error.to_string();
            prop_assert!(message.len() < 260 && !message.contains(char::is_control), "{}", message);
        }
    }
}
