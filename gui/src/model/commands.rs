//! Every command, with its name, label and keys. Actions, menus, shortcuts and help are all made from this table.

use sower_rules::Pit;

/// Declares [`Command`] and [`GROUPS`] together, so that no command can be left out of the table.
macro_rules! commands {
    ($($title:literal { $($command:ident $name:literal $label:literal [$($key:literal),*])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($($command,)*)*
        }

        /// The commands, under the headings of the shortcuts window.
        pub(crate) const GROUPS: &[(&str, &[Command])] = &[$(($title, &[$(Command::$command),*]),)*];

        impl Command {
            /// The name of its action.
            pub(crate) const fn name(self) -> &'static str {
                match self { $($(Self::$command => $name,)*)* }
            }

            pub(crate) const fn label(self) -> &'static str {
                match self { $($(Self::$command => $label,)*)* }
            }

            /// As GTK writes them, the best known first.
            pub(crate) const fn keys(self) -> &'static [&'static str] {
                match self { $($(Self::$command => &[$($key),*],)*)* }
            }
        }
    };
}

commands! {
    "Playing" {
        TakeBack        "take-back"         "Take Back"             ["<Control>z"]
        Redo            "redo"              "Redo"                  ["<Control><Shift>z"]
        PieSwap         "pie-swap"          "Swap (Pie Rule)"       ["s"]
        MoveNow         "move-now"          "Move Now"              ["<Control>m"]
        SwapSides       "swap-sides"        "Computer Takes This Turn" ["g"]
        Autoplay        "autoplay"          "Autoplay"              ["a"]
        TwoPlayers      "two-players"       "Two Players"           ["t"]
        NextLevel       "next-level"        "Next IQ"               ["i"]
        PreviousLevel   "previous-level"    "Previous IQ"           ["<Shift>i"]
    }
    "New Games" {
        NewGame         "new-game"          "New Game"              ["n"]
        ChooseGame      "choose-game"       "Choose Game and Level…" ["<Control>n"]
        MorePits        "more-pits"         "More Pits"             ["y"]
        FewerPits       "fewer-pits"        "Fewer Pits"            ["<Shift>y"]
        MoreStones      "more-stones"       "More Stones"           ["u"]
        FewerStones     "fewer-stones"      "Fewer Stones"          ["<Shift>u"]
        BringBack       "bring-back"        "Bring Back Replaced Game" ["<Control>b"]
        UndoKeys        "undo-keys"         "Undo"                  []
        Rematch         "rematch"           "Rematch"               []
        Easier          "easier"            "Easier"                []
        Harder          "harder"            "Harder"                []
    }
    "Moves" {
        StepBack        "step-back"         "Previous Move"         ["<Alt>Left"]
        StepForward     "step-forward"      "Next Move"             ["<Alt>Right"]
        GoToStart       "go-to-start"       "Start of Game"         ["<Alt>Home"]
        GoToEnd         "go-to-end"         "Latest Move"           ["<Alt>End"]
        PlayOn          "play-on"           "Play From Here"        []
    }
    "Learning" {
        Hint            "hint"              "Hint"                  ["<Control>h"]
        Analysis        "analysis"          "Analysis"              ["<Control>e"]
        LookDeeper      "look-deeper"       "Look Deeper"           ["<Control>d"]
        SetUp           "set-up"            "Analyse a Position"    ["<Control><Shift>e"]
        PhoneGame       "phone-game"        "Help With a Phone Game" ["<Control>p"]
        FinishSetUp     "finish-set-up"     "Analyse"               ["<Control>Return"]
        Review          "review"            "Review Game"           ["<Control>r"]
        StopReview      "stop-review"       "Stop"                  []
        NextMistake     "next-mistake"      "Next Mistake"          ["<Alt>Down"]
        PreviousMistake "previous-mistake"  "Previous Mistake"      ["<Alt>Up"]
        Retry           "retry"             "Retry This Move"       ["<Control><Shift>r"]
        EndRetry        "end-retry"         "Back to Review"        []
    }
    "Records" {
        Open            "open"              "Open…"                 ["<Control>o"]
        Save            "save"              "Save"                  ["<Control>s"]
        SaveAs          "save-as"           "Save As…"              ["<Control><Shift>s"]
        CopyGame        "copy-game"         "Copy Game"             ["<Control>c"]
        CopyPosition    "copy-position"     "Copy Position"         ["<Control><Shift>c"]
        Paste           "paste"             "Paste Game or Position" ["<Control>v"]
    }
    "General" {
        TurnBoard       "turn-board"        "Turn Board"            ["<Control>t"]
        SimpleDisplay   "simple-display"    "Simple Display"        ["v"]
        SidePanel       "side-panel"        "Side Panel"            ["F9"]
        Engines         "engines"           "Engines"               []
        RestartEngine   "restart-engine"    "Restart Engine"        ["F5"]
        UseOwnEngine    "use-own-engine"    "Use Sower’s Engine"    []
        Help            "help"              "How to Play"           ["h", "F1"]
        Shortcuts       "shortcuts"         "Keyboard Shortcuts"    ["<Control>question"]
        About           "about"             "About Sower"           []
        Close           "close"             "Cancel"                []
        Escape          "escape"            "Leave Set-Up, Retry or Review, or Quit" ["Escape"]
        Quit            "quit"              "Quit"                  ["<Control>q", "<Control>w"]
    }
}

impl Command {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied())
    }
}

/// The digit that plays `pit`. Pits past the tenth have none.
pub(crate) fn pit_key(pit: Pit) -> Option<char> {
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
