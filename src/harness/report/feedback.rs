//! A text report for each student, in a file of its own.

use super::brief::students;
use super::view::{AnyReport, views};
use crate::text::Error;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// The file in `folder` for each of `reports`. An error if one is there already, or the folder cannot be made.
pub fn paths(folder: &Path, reports: &[&dyn AnyReport]) -> Result<Vec<PathBuf>, Error> {
    fs::create_dir_all(folder).map_err(|error| Error::in_file(folder, error))?;
    // Some file systems take no notice of case.
    let mut counts: HashMap<String, usize> = HashMap::new();
    let path = |student: &str| {
        let count = *counts.entry(student.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
        let path = folder.join(if count == 1 {
            format!("{student}.txt")
        } else {
            format!("{student} ({count}).txt")
        });
        match path.symlink_metadata() {
            Ok(_) => Err(Error::in_file(&path, "it exists already, and --feedback never overwrites a file")),
            Err(_) => Ok(path),
        }
    };
    students(&views(reports)).into_iter().map(path).collect()
}

pub fn write(folder: &Path, reports: &[&dyn AnyReport], is_verbose: bool) -> Result<(), Error> {
    for (path, view) in paths(folder, reports)?.into_iter().zip(views(reports)) {
        let written =
            File::create_new(&path).and_then(|mut file| file.write_all(view.text(is_verbose).as_bytes()));
        written.map_err(|error| Error::in_file(&path, error))?;
    }
    Ok(())
}
