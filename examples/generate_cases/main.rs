//! Writes the generated files of `cases/`: `cargo run --example generate_cases`.
//!
//! Its test shows that the committed files match. Answers come from published sources, from cozy-chess or from the
//! plain solvers in this folder, never from the library's.

mod distance;
mod distance_map;
mod moves;
mod reach;
mod safe_grid;
mod safe_squares;

use knightcheck::internal::write_cases;
use knightcheck::{Case, Problem};
use std::path::{Path, PathBuf};

/// A path, and the text that belongs there.
type File = (PathBuf, String);

fn file<P: Problem>(group: &str, source: &str, cases: impl IntoIterator<Item = Case<P>>) -> File {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("cases/{}/{group}.json", P::NAME));
    (path, write_cases(source, &cases.into_iter().collect::<Vec<Case<P>>>()))
}

fn files() -> Vec<File> {
    [
        safe_squares::files(),
        safe_grid::files(),
        distance::files(),
        distance_map::files(),
        reach::files(),
        moves::files(),
    ]
    .concat()
}

fn main() -> std::io::Result<()> {
    files().into_iter().try_for_each(|(path, text)| std::fs::write(path, text))
}

#[test]
fn the_committed_cases_match_their_generator() {
    for (path, text) in files() {
        let committed = std::fs::read_to_string(&path).unwrap();
        assert!(committed == text, "{} differs from `cargo run --example generate_cases`", path.display());
    }
}
