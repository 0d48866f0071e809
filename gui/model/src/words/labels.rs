//! The labels of buttons, fields and dialogs, and what is said of files.

use sower_rules::Side;
use sower_text::{Translate, tr, trc, trn};

/// Makes a function of each line, which takes the text's blanks.
macro_rules! labels {
    ($($name:ident($($blank:ident),*) = $text:expr;)*) => {
        $(pub fn $name($($blank: impl Translate),*) -> String { $text })*
    };
}

labels! {
    play_a_friend() = tr!("Play a Friend");
    your_name() = tr!("Your Name");
    kind_of_game() = tr!("Kind of Game");
    by_link() = tr!("By Link");
    by_link_help() = tr!("After each turn you send a link, by any messenger. It needs no server.");
    live() = trc!("a game through a server", "Live");
    live_help() = tr!("You send one link, and each move arrives at once.");
    address() = tr!("Address of a Sower Server or Page");
    address_is_needed() = tr!("Give an address such as sower.example.org or 192.168.1.5:8000.");
    other_server() = tr!("This game is on another server. Open its link in the browser’s address bar.");
    key_is_unusable(cause) = tr!("This device’s key can’t be kept: {cause}", cause);
    key_is_damaged(file) = tr!("{file} is damaged. Remove it to get a new key, which has no seats.", file);
    link() = tr!("Link");
    link_copied() = tr!("Link copied");
    share() = tr!("Share…");
    qr_code() = tr!("QR code of the link");
    resign_question() = tr!("Resign the Game?");
    resign_warning() = tr!("Your friend wins, and this can’t be undone.");
    analysis() = tr!("analysis");
    open_game() = tr!("Open Game");
    cannot_paste() = tr!("Cannot Paste");
    cannot_open(name) = tr!("Cannot Open “{name}”", name);
    save_game() = tr!("Save Game");
    clipboard_holds_no_text() = tr!("The clipboard holds no text.");
    game_records() = tr!("Game Records");
    all_files() = tr!("All Files");
    autosaves_all_in_use(most) = tr!("all {most} autosaves are in use", most);
    from_later_version() = tr!("it is from a later version of Sower");
    file_is_damaged(file, cause, aside) = tr!("{file} is damaged: {cause}. It is kept as {aside}.", file, cause, aside);
    progress_not_saved(cause) = tr!("Your progress is not being saved: {cause}", cause);
    file_is_left_alone(file, cause) = tr!("{file} is neither used nor changed: {cause}.", file, cause);
    too_many_engines(most) = tr!("it has more than {most} engines", most);
    engines_command_has_nul() = tr!("an engine’s command has a NUL in it");
    share_of_advantage(side) = tr!("{side}’s share of the advantage", side);
    winner() = tr!("Winner");
    played() = tr!("Played");
    best() = tr!("Best");
    board() = tr!("Board");
    game() = tr!("Game");
    pits_a_side() = tr!("Pits a Side");
    stones_a_pit() = tr!("Stones a Pit");
    stones_at_start() = tr!("Stones at the Start");
    who_starts() = tr!("Who Starts");
    new_game() = tr!("New Game");
    start_with_mnemonic() = tr!("_Start");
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
    about_sower() = tr!("Play Kalah, Avalanche, Oware, Togyzkumalak and Mangala against the computer, and learn where you went wrong.");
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
    tuzdyk_help() = tr!("Type x for a tuzdyk.");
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
    no_moves_yet() = tr!("No moves yet");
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
    my_games() = tr!("My Games");
    export_games() = tr!("Export Games");
    save_with_mnemonic() = tr!("_Save");
    every_game() = tr!("Every Game");
    which_games() = tr!("Which Games");
    player_date_or_event() = tr!("Player, date or event");
    choose_all() = tr!("Choose All");
    choose_game(game) = tr!("Choose {game}", game);
    show_more() = tr!("Show More");
    undo() = tr!("Undo");
    explore() = tr!("Explore");
    won_drawn_lost() = tr!("Won, drawn, lost");
    quit_question() = tr!("Quit and Lose Your Changes?");
    quit_warning() = tr!("Your latest changes could not be written. Make room on the disk, or save the game somewhere else.");
    quit_anyway() = tr!("Quit Anyway");
    file_menu() = tr!("File Menu");
    games_of_file() = tr!("Games of the File");
    not_saved() = tr!("not saved");
    result() = tr!("Result");
    value() = trc!("of a move", "Value");
    name_of(side) = tr!("{side}’s Name", side);
    friends_name() = tr!("Their Name");
    correction_help() = tr!("Click a pit and type the count that your phone shows. Then say whose move it is.");
    open_charted_game(game) = tr!("Open the game: {game}", game);
    dismiss() = tr!("Dismiss");
    close() = tr!("Close");
    apply() = tr!("Apply");
    link_to_game() = tr!("Link to This Game");
    link_help() = tr!("Whoever opens it gets the moves so far.");
    copy_link() = tr!("Copy Link");
    link_is_damaged(cause) = tr!("This link is damaged: {cause}. Your own game is as you left it.", cause);
    saved_data_is_damaged() = tr!("Something that this browser had saved can’t be read. It has been put aside.");
    new_version() = tr!("A new version of Sower is ready.");
    reload() = tr!("Reload");
    try_again() = tr!("Try Again");
    download_failed() = tr!("A download has failed. Sower will keep trying.");
    stand_in_plays(level) = tr!("Sower played at {level}, since Maximum’s data hasn’t been downloaded.", level);
    engine_has_stopped() = tr!("Sower’s engine has stopped.");
    storage_refused() = tr!("this browser’s storage is full or turned off");
    import() = tr!("Import…");
    imported(new, known, damaged) = tr!("Imported: {new}. Already here: {known}. Unreadable: {damaged}.", new, known, damaged);
    too_many_games() = tr!("These games are too many to go in one file.");
    file_needs_download() = tr!("It can’t be read now. A file that is not in UTF-8 needs a connection the first time.");
    loading() = tr!("Loading…");
    number_out_of_range(name, least, most) = tr!("“{name}” must be a whole number from {least} to {most}.", name, least, most);
}

pub fn game_count(count: usize) -> String {
    trn!("{n} game", "{n} games", count)
}

/// The tags that Game Details edits, each with its title.
pub fn tags() -> [(&'static str, String); 6] {
    [
        ("South", Side::South.translated()),
        ("North", Side::North.translated()),
        ("Event", event()),
        ("Site", site()),
        ("Round", round()),
        ("Date", date()),
    ]
}
