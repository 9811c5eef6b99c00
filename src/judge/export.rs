//! Writes a judge's inputs and answers as the numbered files that other judges take.

use super::Judge;
use crate::model::Stage;
use crate::text::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// How the files of an export are named.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ExportLayout {
    /// Numbered .in and .out files
    #[default]
    Plain,
    /// Folders sample and secret, with .in and .ans files, as Kattis and DOMjudge take them
    Kattis,
}

impl ExportLayout {
    /// That of the files with the answers.
    pub fn extension(self) -> &'static str {
        if self == Self::Kattis { "ans" } else { "out" }
    }
}

impl Judge {
    /// Its inputs whose id holds `filter`, with as many together as one run may hold.
    pub fn runs(&self, filter: &str) -> Result<Vec<Stage>, Error> {
        let mut runs: Vec<Stage> = Vec::new();
        for Stage { name, inputs } in self.distinct_stages(filter)? {
            let parts = inputs.chunks(self.usual_form().most_cases());
            runs.extend(parts.map(|inputs| Stage { name, inputs: inputs.to_vec() }));
        }
        Ok(runs)
    }

    /// Writes the input and the answer of each of `runs` in `folder`.
    pub fn export(&self, runs: &[Stage], folder: &Path, layout: ExportLayout) -> Result<(), Error> {
        let digits = runs.len().to_string().len();
        // Kattis wants a sample, and some secret test beside it.
        let has_a_sample = runs.iter().any(|run| run.name == "sample");
        let path = |(at, run): (usize, &Stage)| {
            let is_a_sample = runs.len() > 1 && if has_a_sample { run.name == "sample" } else { at == 0 };
            let group = if is_a_sample { "sample" } else { "secret" };
            folder
                .join(if layout == ExportLayout::Kattis { group } else { "" })
                .join(format!("{:0digits$}", at + 1))
        };
        let files = self.files(runs, runs.iter().enumerate().map(path), layout)?;
        write_all_new(&files)
    }

    /// The two files for each of `runs`, whose paths are `stems` with an extension.
    pub fn files(
        &self,
        runs: &[Stage],
        stems: impl Iterator<Item = PathBuf>,
        layout: ExportLayout,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let form = self.usual_form();
        let both = |(run, stem): (&Stage, PathBuf)| {
            [("in", form.given(&run.inputs)), (layout.extension(), form.outputs(&run.inputs))]
                .map(|(extension, text)| (stem.with_extension(extension), text.into_bytes()))
        };
        let files = runs.iter().zip(stems).flat_map(both).collect();
        self.fault().map(|()| files)
    }

    /// A line on what the files cannot say, or nothing.
    pub fn export_caveat(&self) -> String {
        let right = match self.row.tolerance {
            _ if self.has_many_right_answers() => "Each file has just one of the right answers".into(),
            Some(tolerance) => format!("A number may be off by {tolerance}"),
            None if self.row.answer == super::table::Answer::AnyOrder => {
                "The lines may come in any order".into()
            }
            None => return String::new(),
        };
        format!("{right}, so the judge needs a checker of its own.\n")
    }
}

/// Writes `files`, with their folders. If any of them is there already, none is written.
pub fn write_all_new(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::in_file(
            taken,
            "it is there already, so nothing was written. Choose an empty folder",
        ));
    }
    files.iter().try_for_each(|(path, bytes)| {
        let created = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
        created.and_then(|mut file| file.write_all(bytes)).map_err(|error| Error::in_file(path, error))
    })
}
