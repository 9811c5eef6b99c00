//! A user's file as the pieces of code that it holds, and what can be told of each without running it.

use super::post::{self, Block};
use crate::language::{Code, Language, Languages, Purpose, text_byte_for_byte};
use crate::run::scratch::Folder;
use crate::text::{self, Error, counted, grouped, listed, quoted};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LIMIT_MEGABYTES: u64 = 4;

const POST_EXTENSIONS: [&str; 3] = ["md", "markdown", "txt"];

const ARCHIVE_EXTENSIONS: [&str; 8] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz"];

/// One piece of code.
#[derive(Clone)]
pub struct Source {
    /// The file, and for one of several blocks its line.
    pub name: String,
    pub path_as_typed: String,
    /// An error if the table has none for it.
    pub language: Result<Language, Error>,
    pub text: String,
    /// Its size, which is a golfer's score.
    pub size: usize,
    /// Whether it is a later block of a post that is no new version of the first. It may well hold no solver.
    pub is_aside: bool,
    /// Whether the file may be saved again during the check.
    pub is_snapshot: bool,
    /// Its code, with each line at the number that it has in the file.
    bytes: Vec<u8>,
    /// The whole file.
    saved: Arc<[u8]>,
    path: PathBuf,
    is_whole_file: bool,
    final_newlines: usize,
    /// What keeps the copy of a project that it stands in, if it does.
    _folder: Option<Folder>,
}

impl Source {
    /// The code in the file at `path`. `named` stands in place of what the file says of its language.
    pub fn load(path: &Path, named: Option<&Language>, languages: &Languages) -> Result<Vec<Self>, Error> {
        if is_an_archive(path) {
            return Err(Error::new(format!(
                "{} is an archive. Unpack it, and check what it holds.",
                path.display()
            )));
        }
        let saved = text::file::read_bytes(path, LIMIT_MEGABYTES)?;
        let mut bytes: Vec<u8> = Vec::new();
        text::utf8_stream(&saved[..]).read_to_end(&mut bytes).map_err(|error| Error::in_file(path, error))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = text::decode(&bytes);
        let by_extension =
            named.or_else(|| languages.for_extension(&extension)).or_else(|| languages.for_header(path));
        let bytes = dedented(&bytes);
        let whole = Self {
            name: path.display().to_string(),
            path_as_typed: path.display().to_string(),
            language: by_extension
                .cloned()
                .ok_or_else(|| unknown(&format!("the extension {}", quoted(&extension)), languages)),
            size: saved.len(),
            is_aside: false,
            is_snapshot: false,
            path: std::path::absolute(path).map_err(|error| Error::in_file(path, error))?,
            is_whole_file: bytes == saved,
            final_newlines: saved.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count(),
            saved: saved.into(),
            _folder: None,
            bytes,
            text,
        };
        let is_post = POST_EXTENSIONS.contains(&extension.as_str()) || post::has_fences(&whole.text);
        let blocks = if is_post {
            post::blocks(&whole.text, &|heading| language_in(heading, languages))
        } else {
            Vec::new()
        };
        // A file of code that only has the name of a post may have indented lines.
        if blocks.is_empty() || (named.is_some() && extension == "txt" && !post::has_fences(&whole.text)) {
            return Ok(vec![whole]);
        }
        let of_block = |block: &Block| {
            let said = languages.named(&block.language).filter(|said| {
                // "Python 2" above a block tagged python is the more exact.
                block.tag.is_empty() || block.is_first || said.name.starts_with(&block.tag)
            });
            let by_name = by_extension.filter(|_| block.tag.is_empty() || block.is_first);
            let language = named.or(said).or_else(|| languages.named(&block.tag)).or(by_name).cloned();
            Self {
                name: if blocks.len() > 1 {
                    format!("{}:{}", whole.name, block.line)
                } else {
                    whole.name.clone()
                },
                path_as_typed: whole.name.clone(),
                language: language.ok_or_else(|| unknown("its heading or its fence", languages)),
                text: block.code.clone(),
                size: block.code.len(),
                is_aside: !block.is_first && !blocks.iter().any(|first| block.is_version_of(first)),
                is_snapshot: false,
                bytes: format!("{}{}\n", "\n".repeat(block.line - 1), block.code).into_bytes(),
                saved: Arc::clone(&whole.saved),
                path: whole.path.clone(),
                is_whole_file: false,
                final_newlines: 0,
                _folder: None,
            }
        };
        Ok(blocks.iter().map(of_block).collect())
    }

    pub fn code(&self, purpose: Purpose) -> Code<'_> {
        Code {
            bytes: &self.bytes,
            path: &self.path,
            is_whole_file: self.is_whole_file,
            is_snapshot: self.is_snapshot,
            purpose,
            attempt: None,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its code with `?` for each byte that is not UTF-8, so that a place in the text is a place in the bytes.
    pub fn text_byte_for_byte(&self) -> String {
        text_byte_for_byte(&self.bytes)
    }

    /// The whole file, byte for byte.
    pub fn as_saved(&self) -> &[u8] {
        &self.saved
    }

    /// A copy with other code. It is run from a scratch folder, and never written to the user's file.
    pub fn changed_to(&self, bytes: Vec<u8>) -> Self {
        Self { text: text::decode(&bytes), bytes, is_snapshot: true, ..self.clone() }
    }

    /// Itself at another `path`, which is in `folder`.
    pub(super) fn moved_to(&self, path: PathBuf, folder: Folder) -> Self {
        Self { path, _folder: Some(folder), ..self.clone() }
    }

    /// Another file of its project and its language. It is named from the working folder, if it lies there.
    pub(super) fn neighbour(&self, path: &Path) -> Option<Self> {
        let bytes = text::file::read_bytes(path, 1).ok()?;
        let name = path.strip_prefix(std::env::current_dir().ok()?).unwrap_or(path).display().to_string();
        let (path_as_typed, saved, path) = (name.clone(), bytes.as_slice().into(), path.to_owned());
        Some(Self { name, path_as_typed, text: text::decode(&bytes), saved, bytes, path, ..self.clone() })
    }

    /// The user's file, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text of the line with this `number` in the user's file, counted from 1.
    pub fn line(&self, number: usize) -> Option<String> {
        let line = self.bytes.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)?;
        Some(String::from_utf8_lossy(line).trim().to_owned())
    }

    /// "97 bytes, 96 without the final newline"
    pub fn size_in_words(&self) -> String {
        match self.final_newlines {
            0 => counted(self.size, "byte"),
            ends => format!(
                "{}, {} without the final newline",
                counted(self.size, "byte"),
                grouped(self.size - ends)
            ),
        }
    }
}

pub fn is_an_archive(path: &Path) -> bool {
    path.extension().is_some_and(|own| ARCHIVE_EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn unknown(clue: &str, languages: &Languages) -> Error {
    let names = listed(languages.all().iter().map(|language| &language.name), usize::MAX);
    Error::new(format!(
        "no language is known by {clue}.\nName one with --language ({names}), or add one with --languages."
    ))
}

/// The first language that `heading` names, with its version if the table has that.
fn language_in(heading: &str, languages: &Languages) -> Option<String> {
    let title = heading.split("](").next()?.split("http").next()?;
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric() && c != '+' && c != '#').collect();
    let names = (0..words.len())
        .flat_map(|at| [words[at..].iter().take(2).copied().collect::<String>(), words[at].to_owned()]);
    names.filter_map(|name| languages.named(&name)).map(|language| language.name.clone()).next()
}

/// `bytes` less the indentation that all lines share, as when they were copied from a post.
fn dedented(bytes: &[u8]) -> Vec<u8> {
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let indent = |line: &[u8]| line.iter().take_while(|byte| b" \t".contains(byte)).count();
    let shared = lines().filter(|line| !line.trim_ascii().is_empty()).map(indent).min().unwrap_or(0);
    lines().flat_map(|line| &line[shared.min(indent(line))..]).copied().collect()
}
