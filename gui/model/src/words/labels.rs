//! The labels of buttons, fields and dialogs, and what is said of files.

use sower_text::{Translate, tr, trc, trn};

/// Makes a function of each line, which takes the text's blanks.
macro_rules! labels {
    ($($name:ident($($blank:ident),*) = $text:expr;)*) => {
        $(pub fn $name($($blank: impl Translate),*) -> String { $text })*
    };
}

labels! {
    analysis() = tr!("analysis");
    open_game() = tr!("Open Game");
    notice_about_file(name, notice) = tr!("{name}: {notice}", name, notice);
    cannot_paste() = tr!("Cannot Paste");
    cannot_open(name) = tr!("Cannot Open “{name}”", name);
    saved_among_others(number, of, name) = tr!("Saved as game {number} of {of} in {name}", number, of, name);
    saved_as(name) = tr!("Saved as {name}", name);
    cannot_save(name) = tr!("Cannot Save “{name}”", name);
    save_game() = tr!("Save Game");
    clipboard_holds_no_text() = tr!("The clipboard holds no text.");
    game_records() = tr!("Game Records");
    all_files() = tr!("All Files");
    game_not_saved(cause) = tr!("The game is not being saved: {cause}", cause);
    autosaves_all_in_use(most) = tr!("all {most} autosaves are in use", most);
    from_later_version() = tr!("it is from a later version of Sower");
    file_is_damaged(file, cause, aside) = tr!("{file} is damaged: {cause}. It is kept as {aside}.", file, cause, aside);
    progress_not_saved(cause) = tr!("Your progress is not being saved: {cause}", cause);
    file_is_left_alone(file, cause) = tr!("{file} is neither used nor changed: {cause}.", file, cause);
    too_many_engines(most) = tr!("it has more than {most} engines", most);
    engines_command_has_nul() = tr!("an engine’s command has a NUL in it");
    souths_share_of_advantage() = tr!("South’s share of the advantage");
    south() = tr!("South");
    north() = tr!("North");
    winner() = tr!("Winner");
    played() = tr!("Played");
    best() = tr!("Best");
    board() = tr!("Board");
    random_deal_help() = tr!("Uneven pits, as in GamePigeon");
    no_fair_deal_help() = tr!("None is known for this board");
    fair_deal_help() = tr!("Uneven pits, proven to be a draw");
    game() = tr!("Game");
    pits_a_side() = tr!("Pits a Side");
    stones_a_pit() = tr!("Stones a Pit");
    stones_at_start() = tr!("Stones at the Start");
    who_starts() = tr!("Who Starts");
    new_game() = tr!("New Game");
    start_with_mnemonic() = tr!("_Start");
    choose_game() = tr!("Choose a Game");
    player_date_or_number() = tr!("Player, date or number");
    search_games() = tr!("Search Games");
    games() = tr!("Games");
    clock_of(side, time) = tr!("{side}’s clock, {time}", side, time);
    event() = trc!("a tag of a game", "Event");
    site() = trc!("a tag of a game", "Site");
    round() = trc!("a tag of a game", "Round");
    date() = trc!("a tag of a game", "Date");
    game_details() = tr!("Game Details");
    apply_with_mnemonic() = tr!("_Apply");
    game_menu() = tr!("Game Menu");
    main_menu() = tr!("Main Menu");
    no_recent_files() = tr!("No Recent Files");
    players() = tr!("Players");
    moves() = tr!("Moves");
    study() = tr!("Study");
    open_recent() = tr!("Open Recent");
    rules() = tr!("Rules");
    tips() = tr!("Tips");
    keys() = tr!("Keys");
    how_to_play() = tr!("How to Play");
    play_that_pit() = tr!("Play That Pit");
    choose_pit() = tr!("Choose a Pit");
    play_chosen_pit() = tr!("Play the Chosen Pit");
    sower_developers() = tr!("The Sower developers");
    about_sower() = tr!("Play Kalah, Avalanche and Oware against the computer, and learn where you went wrong.");
    // Translators: Say who made the translation. The about window shows it.
    translator_credits() = tr!("translator-credits");
    house_rules() = tr!("House Rules");
    no_house_rules() = trc!("house rules", "None");
    before() = tr!("Before");
    after() = tr!("After");
    percent(percent) = tr!("{percent}%", percent);
    won() = tr!("Won");
    lost() = tr!("Lost");
    start() = tr!("Start");
    done_lesson() = trc!("a lesson or a puzzle", "done");
    lessons() = tr!("Lessons");
    puzzles() = tr!("Puzzles");
    progress() = tr!("Progress");
    learn() = tr!("Learn");
    levels_beaten() = tr!("Levels Beaten");
    results_and_accuracy() = tr!("Results and Accuracy");
    lessons_and_puzzles() = tr!("Lessons and Puzzles");
    reset_progress() = tr!("Reset Progress…");
    no_level_beaten_yet(game) = tr!("{game}: no level beaten yet", game);
    you_have_beaten(game, levels) = tr!("{game}: you have beaten {levels}", game, levels);
    reset_progress_warning() = tr!("Your results, ratings, lessons and puzzles will be forgotten. Your games are kept.");
    reset_progress_question() = tr!("Reset Progress?");
    cancel() = tr!("Cancel");
    reset() = tr!("Reset");
    cancel_with_mnemonic() = tr!("_Cancel");
    ok() = tr!("OK");
    comment() = tr!("Comment");
    set_up_help() = tr!("Type each count on the board; Space or Enter goes on, counter-clockwise. Then enter both sides’ \
                      moves as they are played, and the best turn stays shown.");
    to_move() = tr!("To Move");
    clear() = tr!("Clear");
    added_engines() = tr!("Added Engines");
    other_engines() = tr!("Other Engines");
    log() = tr!("Log");
    engine_command() = tr!("Engine Command");
    add() = tr!("Add");
    remove() = tr!("Remove");
    remove_engine(engine) = tr!("Remove {engine}", engine);
    graph_of_margin() = tr!("Graph of the margin");
    engine_log() = tr!("Engine Log");
    review() = tr!("Review");
    engines() = tr!("Engines");
    set_aside() = tr!("Set Aside");
    no_moves_yet() = tr!("No moves yet");
    bring_back() = tr!("Bring Back");
    its_board() = tr!("Its board");
    phone_set_up_help() = tr!("If your board is different, click a pit and type its count. Space goes on to the next.");
    copy_my_row() = tr!("Copy My Row");
    usual_board() = tr!("Usual Board");
    which_mode() = tr!("Which mode?");
    which_board() = tr!("Which board?");
    me() = tr!("Me");
    them() = tr!("Them");
    whose_move() = tr!("Whose move?");
    best_turn() = tr!("Best Turn");
    enter_them_all() = tr!("Enter Them All");
    new_phone_game() = tr!("New");
    leave() = tr!("Leave");
    tasks_done() = tr!("Tasks Done");
    back_to_game() = tr!("Back to the Game");
    summary() = tr!("Summary");
    cost_of_each_move() = tr!("Cost of Each Move");
    review_progress() = tr!("Review Progress");
    resume() = tr!("Resume");
    every_move() = tr!("Every Move");
    was_better(better) = tr!("{better} was better", better);
    this_move_changed_result() = tr!("This move changed the result");
    minutes_and_increment(minutes, seconds) = tr!("{minutes} min + {seconds} s", minutes, seconds);
    no_clock() = trc!("a clock", "None");
    other_clock() = trc!("a clock", "Other");
    clock() = tr!("Clock");
    minutes_each() = tr!("Minutes Each");
    seconds_added() = tr!("Seconds Added a Move");
    higher_iq() = tr!("Higher IQ");
    level_of(side) = tr!("{side}’s Level", side);
    sowings_ahead() = tr!("Sowings Ahead");
    seconds_a_move() = tr!("Seconds a Move");
    human() = tr!("Human");
    sound() = tr!("Sound");
    animation() = tr!("Animation");
    animations_are_off() = tr!("Your system has animations turned off");
    maximums_thinking_time() = tr!("Maximum’s Thinking Time");
    thinking_time_help() = tr!("The strongest level plays better with more time.");
    stop_autoplay() = tr!("Stop Autoplay");
    swap() = tr!("Swap");
    swap_with_value(value) = tr!("Swap: {value}", value);
    dismiss() = tr!("Dismiss");
}

pub fn game_count(count: usize) -> String {
    trn!("{n} game", "{n} games", count)
}
