//! Records on a disk: the player's library, which every window and terminal shares, and the files that they open.
//!
//! | In `$XDG_DATA_HOME/sower` | Holds |
//! | --- | --- |
//! | `games` | One record a file |
//! | `deleted` | The same, for the games that the player has deleted |
//! | `links` | For each file that has been worked on, which games of the library stand for its games |

mod file;
mod index;
mod library;
mod studies;
#[cfg(test)]
mod tests;

pub use file::{SaveError, is_name_of_record, open, record_files};
pub use index::Index;
pub use library::{Library, usual_folder};
