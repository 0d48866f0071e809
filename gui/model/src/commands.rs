//! Every command, with its name, label and keys. Actions, menus, shortcuts and help are all made from this table.

use sower_rules::Pit;
use sower_text::{Phrase, Translate, phrase};

/// Declares [`Command`] and [`GROUPS`] together, so that no command can be left out of the table. As is usual
/// with gettext, `_()` marks a text for the catalogue.
macro_rules! commands {
    ($(_($title:literal) { $($command:ident $name:literal _($label:literal) [$($key:literal),*])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($command,)*)*
        }

        /// The commands, under the headings of the shortcuts window.
        pub const GROUPS: &[(Phrase, &[Command])] = &[$((phrase!($title), &[$(Command::$command),*]),)*];

        impl Command {
            /// The name of its action.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$command => $name,)*)* }
            }

            pub fn label(self) -> String {
                match self { $($(Self::$command => phrase!($label),)*)* }.translated()
            }

            /// As `aria-keyshortcuts` writes them, the best known first.
            pub const fn keys(self) -> &'static [&'static str] {
                match self { $($(Self::$command => &[$($key),*],)*)* }
            }
        }
    };
}

commands! {
    _("Playing") {
        TakeBack        "take-back"         _("Take Back")             ["Control+z"]
        Redo            "redo"              _("Redo")                  ["Control+Shift+z"]
        PieSwap         "pie-swap"          _("Swap (Pie Rule)")       ["s"]
        MoveNow         "move-now"          _("Move Now")              ["Control+m"]
        SwapSides       "swap-sides"        _("Computer Takes This Turn") ["g"]
        Autoplay        "autoplay"          _("Autoplay")              ["a"]
        TwoPlayers      "two-players"       _("Two Players")           ["t"]
        NextLevel       "next-level"        _("Next IQ")               ["i"]
        PreviousLevel   "previous-level"    _("Previous IQ")           ["Shift+i"]
        Resign          "resign"            _("Resign")                []
        OfferDraw       "offer-draw"        _("Offer a Draw")          []
        AcceptDraw      "accept-draw"       _("Accept the Draw")       []
    }
    _("Playing a Friend") {
        PlayFriend      "play-friend"       _("Play a Friend…")        ["Control+Shift+n"]
        SendMove        "send-move"         _("Send Your Move")        []
        ShareGame       "share-game"        _("Share the Link")        []
        AcceptInvitation "accept-invitation" _("Accept the Invitation") []
        AcceptOffer     "accept-offer"      _("Accept")                []
        DeclineOffer    "decline-offer"     _("Decline")               []
    }
    _("New Games") {
        NewGame         "new-game"          _("New Game")              ["n"]
        ChooseGame      "choose-game"       _("Choose Game and Level…") ["Control+n"]
        MorePits        "more-pits"         _("More Pits")             ["y"]
        FewerPits       "fewer-pits"        _("Fewer Pits")            ["Shift+y"]
        MoreStones      "more-stones"       _("More Stones")           ["u"]
        FewerStones     "fewer-stones"      _("Fewer Stones")          ["Shift+u"]
        BringBack       "bring-back"        _("Bring Back the Game Before") ["Control+b"]
        UndoKeys        "undo-keys"         _("Undo")                  []
        Rematch         "rematch"           _("Rematch")               []
        Easier          "easier"            _("Easier")                []
        Harder          "harder"            _("Harder")                []
    }
    _("Moves") {
        StepBack        "step-back"         _("Previous Move")         ["Alt+ArrowLeft"]
        StepForward     "step-forward"      _("Next Move")             ["Alt+ArrowRight"]
        GoToStart       "go-to-start"       _("Start of Game")         ["Alt+Home"]
        GoToEnd         "go-to-end"         _("Latest Move")           ["Alt+End"]
        PlayOn          "play-on"           _("Play From Here")        []
    }
    _("Studying") {
        Comment         "comment"           _("Comment and Mark")      ["Control+k"]
        Details         "details"           _("Game Details…")         ["Control+i"]
        NextVariation   "next-variation"    _("Next Variation")        ["Alt+v"]
        LeaveVariation  "leave-variation"   _("Back to the Game")      ["Alt+Backspace"]
        Promote         "promote"           _("Promote Variation")     ["Alt+PageUp"]
        MakeMainLine    "make-main-line"    _("Make Main Line")        []
        DeleteVariation "delete-variation"  _("Delete Variation")      ["Alt+Delete"]
        DeleteFromHere  "delete-from-here"  _("Delete From Here")      []
        RestoreLine     "restore-line"      _("Restore Deleted Moves") ["Alt+Insert"]
        AddBestLine     "add-best-line"     _("Add Best Line as Variation") ["Control+l"]
        Explore         "explore"           _("Explore")               ["Control+Shift+g"]
    }
    _("Learning") {
        Learn           "learn"             _("Lessons and Puzzles")   ["l", "F2"]
        Progress        "progress"          _("Your Progress")         []
        FirstLesson     "first-lesson"      _("New to the game? Learn by playing") []
        ShowSolution    "show-solution"     _("Show Solution")         []
        NextExercise    "next-exercise"     _("Continue")              []
        PlayBeginner    "play-beginner"     _("Play a Game Against Beginner") []
        Hint            "hint"              _("Hint")                  ["Control+h"]
        ShowMe          "show-me"           _("Show Me")               ["Control+Shift+h"]
        EndShowMe       "end-show-me"       _("Stop")                  []
        Analysis        "analysis"          _("Analysis")              ["Control+e"]
        LookDeeper      "look-deeper"       _("Look Deeper")           ["Control+d"]
        SetUp           "set-up"            _("Analyse a Position")    ["Control+Shift+e"]
        PhoneGame       "phone-game"        _("Help With a Phone Game") ["Control+p"]
        CorrectCounts   "correct-counts"    _("Correct the Counts")    []
        LeavePhoneGame  "leave-phone-game"  _("Leave")                 []
        FinishSetUp     "finish-set-up"     _("Analyse")               ["Control+Enter"]
        Review          "review"            _("Review Game")           ["Control+r"]
        StopReview      "stop-review"       _("Stop")                  []
        SaveReview      "save-review"       _("Add Review to Game")    ["Control+Shift+k"]
        NextMistake     "next-mistake"      _("Next Mistake")          ["Alt+ArrowDown"]
        PreviousMistake "previous-mistake"  _("Previous Mistake")      ["Alt+ArrowUp"]
        Retry           "retry"             _("Retry This Move")       ["Control+Shift+r"]
        EndRetry        "end-retry"         _("Back to Review")        []
    }
    _("Records") {
        MyGames         "my-games"          _("My Games")              ["Control+g"]
        Open            "open"              _("Open…")                 ["Control+o"]
        Save            "save"              _("Save")                  ["Control+s"]
        SaveAs          "save-as"           _("Save As…")              ["Control+Shift+s"]
        CopyGame        "copy-game"         _("Copy Game")             ["Control+c"]
        CopyPosition    "copy-position"     _("Copy Position")         ["Control+Shift+c"]
        Paste           "paste"             _("Paste Game or Position") ["Control+v"]
    }
    _("The Open File") {
        NextChapter     "next-chapter"      _("Next Game")             ["Control+PageDown"]
        PreviousChapter "previous-chapter"  _("Previous Game")         ["Control+PageUp"]
        AddChapter      "add-chapter"       _("Add a Game")            []
        DeleteChapter   "delete-chapter"    _("Delete Game From File") []
        RestoreChapter  "restore-chapter"   _("Restore Deleted Game")  []
        SaveFile        "save-file"         _("Save File")             []
        DiscardChanges  "discard-changes"   _("Discard Unsaved Changes") []
        CloseFile       "close-file"        _("Close File")            []
    }
    _("General") {
        TurnBoard       "turn-board"        _("Turn Board")            ["Control+t"]
        SimpleDisplay   "simple-display"    _("Simple Display")        ["v"]
        SidePanel       "side-panel"        _("Side Panel")            ["F9"]
        Engines         "engines"           _("Engines")               []
        RestartEngine   "restart-engine"    _("Restart Engine")        ["F5"]
        UseOwnEngine    "use-own-engine"    _("Use Sower’s Engine")    []
        Preferences     "preferences"       _("Preferences")           ["Control+,"]
        Help            "help"              _("How to Play")           ["h", "F1"]
        Shortcuts       "shortcuts"         _("Keyboard Shortcuts")    ["Control+?"]
        About           "about"             _("About Sower")           []
        Close           "close"             _("Cancel")                []
        Escape          "escape"            _("Leave Set-Up, Retry or Review, or Quit") ["Escape"]
        Quit            "quit"              _("Quit")                  ["Control+q", "Control+w"]
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied())
    }
}

/// The digit that plays `pit`. Pits past the tenth have none.
pub fn pit_key(pit: Pit) -> Option<char> {
    "1234567890".chars().nth(pit.index())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_key_or_name_is_used_twice() {
        let mut seen = HashSet::new();
        for word in Command::all().flat_map(|command| command.keys().iter().copied().chain([command.name()])) {
            assert!(seen.insert(word), "{word}");
        }
    }
}
