//! Writes a judge's inputs and answers as the numbered files that other judges take.

use super::Judge;
use crate::text::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

impl Judge {
    /// Writes an `.in` and an `.out` file in `folder` for each run of the inputs whose id holds `filter`, and
    /// returns how many runs those are. If any of the files is there already, none is written.
    pub fn export(&self, filter: &str, folder: &Path) -> Result<usize, Error> {
        let (form, stages) = (self.usual_form(), self.distinct_stages(filter)?);
        let runs: Vec<_> = stages.iter().flat_map(|trips| trips.chunks(form.most_cases())).collect();
        let digits = runs.len().to_string().len();
        let path = |at: usize, extension: &str| folder.join(format!("{:0digits$}.{extension}", at + 1));
        let mut paths = (0..runs.len()).flat_map(|at| [path(at, "in"), path(at, "out")]);
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::in_file(
                &taken,
                "it is there already, so nothing was written. Choose an empty folder",
            ));
        }
        fs::create_dir_all(folder).map_err(|error| Error::in_file(folder, error))?;
        for (at, run) in runs.iter().enumerate() {
            write_new(path(at, "in"), &form.given(run))?;
            write_new(path(at, "out"), &form.outputs(run))?;
        }
        Ok(runs.len())
    }

    /// A line on what the files cannot say, or nothing.
    pub fn export_caveat(&self) -> &'static str {
        if self.wants_routes() {
            "Each .out file has one shortest route. Others are right too, so the judge needs a checker of its own.\n"
        } else {
            ""
        }
    }
}

fn write_new(path: PathBuf, text: &str) -> Result<(), Error> {
    let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Error::in_file(&path, error))
}
