//! Errors, text as people save it, and text made safe to show.

pub mod brackets;
mod choice;
mod decode;
mod error;
mod escape;
pub mod file;
mod layout;
mod lines;
pub mod markup;
mod words;

pub use choice::choose;
pub use decode::{as_json_object, decode, utf8_stream};
pub use error::Error;
pub use escape::{json, one_line, printable, quoted, shell_word, terminal_safe_json};
pub use layout::{indented, table};
pub use lines::Lines;
pub use words::{counted, grouped, listed};
