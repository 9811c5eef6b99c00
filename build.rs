//! Embeds every `cases/<problem>/<group>.json`, so a new file needs no code change.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=cases");
    let mut table = String::from("&[\n");
    for folder in sorted_entries(Path::new("cases"))?.iter().filter(|path| path.is_dir()) {
        let problem = folder.file_name().unwrap_or_default().to_string_lossy();
        for file in sorted_entries(folder)? {
            if file.extension().is_some_and(|extension| extension == "json") {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                let path = format!("cases/{problem}/{name}");
                let bytes = format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))"#);
                writeln!(table, "({problem:?}, {path:?}, {bytes}),")?;
            }
        }
    }
    table.push(']');
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded_cases.rs"), table)?)
}
