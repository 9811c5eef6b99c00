//! The sample solvers in `tests/fixtures`. The labels are model-labelled.

// Each test target uses its own part of this.
#![allow(dead_code)]

use serde::Deserialize;

/// `solvers` has many conventions and languages. `entries` has files in which the solver or its task is easy
/// to mistake. `routes` has routes, and distance functions with signatures of their own. `grounds` has files on
/// which a guess would give a false verdict.
const FOLDERS: [&str; 4] = ["solvers", "entries", "routes", "grounds"];

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

#[derive(Clone, Deserialize)]
pub struct Sample {
    #[serde(skip)]
    pub folder: String,
    pub file: String,
    pub verdict: String,
    pub needs: Vec<String>,
    pub judge: Option<String>,
    pub entry: Option<String>,
    /// Words that its report must have.
    pub says: Option<String>,
    /// For a wrong one, the names of its faults. It is empty if none of ours is true of it.
    pub faults: Option<Vec<String>>,
    /// Whether it has a bug, though it is not understood.
    #[serde(default)]
    pub is_broken: bool,
}

impl Sample {
    pub fn path(&self) -> String {
        format!("{FIXTURES}/{}/{}", self.folder, self.file)
    }

    /// The file that holds what its verdict rested on. A post has a verdict for each block, and so has none.
    pub fn record(&self) -> Option<String> {
        (!self.file.ends_with(".md"))
            .then(|| format!("{FIXTURES}/records/{}-{}.json", self.folder, self.file))
    }
}

pub fn samples() -> Vec<Sample> {
    let of_folder = |folder: &str| {
        let manifest = std::fs::read_to_string(format!("{FIXTURES}/{folder}/manifest.json")).unwrap();
        let samples: Vec<Sample> = serde_json::from_str(&manifest).unwrap();
        samples.into_iter().map(|sample| Sample { folder: folder.into(), ..sample }).collect::<Vec<_>>()
    };
    FOLDERS.into_iter().flat_map(of_folder).collect()
}
