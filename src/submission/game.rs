//! The files of the game behind an adapter, in which its faults lie.

use super::Submission;
use super::source::Source;
use crate::facts::definitions::{Definition, definitions, reached};
use crate::facts::position::knights_method;
use crate::facts::words::{are_same_name, identifiers};
use crate::run::mirror::{self, Needs};
use crate::run::scratch::{self, Folder};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// No more files of a game than this are read.
const MOST_FILES: usize = 40;

/// A copy of what `source` may want of its project.
fn copy_project(source: &Source) -> Option<Folder> {
    let (folder, language) = (scratch::folder().ok()?, source.language.as_ref().ok()?);
    let needs = Needs { modules: language.source_extensions(), ..language.needs().clone() };
    mirror::copy(folder.path(), &scratch::resolved(source.path().parent()?), &source.text, &needs);
    Some(folder)
}

impl Source {
    /// The same source in a copy of its project, in which the file `other` has other `bytes`.
    pub fn beside_changed(&self, other: &Self, bytes: &[u8]) -> Option<Self> {
        let folder = copy_project(self)?;
        let place = |it: &Self| {
            Some(mirror::place(
                folder.path(),
                &scratch::resolved(it.path().parent()?).join(it.path().file_name()?),
            ))
        };
        let (own, changed) = (place(self)?, place(other)?);
        // The copy of a file that is read-only is so too.
        std::fs::remove_file(&changed).and_then(|()| std::fs::write(changed, bytes)).ok()?;
        Some(self.moved_to(own, folder))
    }
}

impl Submission {
    /// The sources that its file names, and those that they name in turn.
    pub fn game_files(&self) -> Vec<Source> {
        let Some((source, language)) = self.source().zip(self.language()) else { return Vec::new() };
        let Some(folder) = copy_project(source) else { return Vec::new() };
        let is_a_source = |path: &PathBuf| {
            path.extension().is_some_and(|own| language.source_extensions().iter().any(|it| own == &**it))
        };
        let copies = walkdir::WalkDir::new(folder.path()).sort_by_file_name().into_iter().flatten();
        let mut waiting: Vec<PathBuf> = copies
            .map(|it| mirror::with_real_paths(&it.path().to_string_lossy()).into_owned().into())
            .filter(is_a_source)
            .collect();
        waiting.retain(|path| *path != scratch::resolved(source.path()));
        let (mut found, mut next) = (vec![source.clone()], 0);
        while let Some(text) = found.get(next).filter(|_| found.len() < MOST_FILES).map(|it| it.text.clone())
        {
            let is_named = |path: &mut PathBuf| {
                let stem = Path::file_stem(path).unwrap_or_default().to_string_lossy();
                identifiers(&text).any(|name| are_same_name(name, &stem))
                    || text.contains(&format!("/{stem}"))
            };
            found.extend(waiting.extract_if(.., is_named).filter_map(|path| source.neighbour(&path)));
            next += 1;
        }
        found.split_off(1)
    }
}

/// The file that has the knight's method, with that method and the number of its first line.
pub fn knights_place(files: &[Source]) -> Option<(&Source, Definition<'_>, usize)> {
    let found = files.iter().filter_map(|file| Some((file, knights_method(&file.text)?)));
    let (file, method) = found
        .min_by_key(|(_, it)| !format!("{}{:?}", it.name, it.class).to_lowercase().contains("knight"))?;
    let line = file.text[..method.text.as_ptr().addr() - file.text.as_ptr().addr()].matches('\n').count() + 1;
    Some((file, method, line))
}

/// For each of `files`, the lines of the functions that have nothing to do with the knight or with `entry`.
pub fn unrelated_lines(files: &[Source], entry: &str) -> Vec<Vec<Range<usize>>> {
    let all: Vec<Definition<'_>> = files.iter().flat_map(|file| definitions(&file.text)).collect();
    let method = knights_place(files).map_or(entry, |(_, method, _)| method.name);
    let related = [reached(&all, method), reached(&all, entry)].concat();
    let is_another_piece = |it: &Definition<'_>| it.is_for_another_piece() && it.name != entry;
    let lines_in = |file: &Source| {
        let unrelated = (0..all.len()).filter(|at| !related.contains(at) || is_another_piece(&all[*at]));
        let lines = |at: usize| {
            let start = all[at]
                .text
                .as_ptr()
                .addr()
                .checked_sub(file.text.as_ptr().addr())
                .filter(|&it| it < file.text.len())?;
            let first = file.text[..start].matches('\n').count() + 1;
            Some(first..first + all[at].text.lines().count())
        };
        unrelated.filter_map(lines).collect()
    };
    files.iter().map(lines_in).collect()
}
