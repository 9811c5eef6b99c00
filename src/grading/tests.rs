//! Tests as a reference is asked them: those of a judge, and those in a teacher's folder.

use crate::exercise::Standard;
use crate::judge::{Judge, Origin, Reference};
use crate::model::Instance;
use crate::protocol::{Question, Value};
use crate::run::exchange::Request;
use crate::text::{Error, file, quoted};
use std::path::{Path, PathBuf};

const LIMIT_MEGABYTES: u64 = 64;

/// One run of a program, or one call of a function.
pub struct Test {
    /// Its file or its case. The calls of one file share it.
    pub name: String,
    pub request: Request,
    pub given: String,
    pub right: String,
    /// The answer that is saved with it, if there is one.
    pub saved: Option<String>,
}

impl Test {
    /// The tests that a run on `inputs` comes to, each with its own inputs.
    pub fn of_run(judge: &Judge, reference: &Reference, inputs: &[Instance]) -> Vec<(Vec<Instance>, Self)> {
        let form = judge.form(reference.is_function());
        let test = |inputs: &[Instance]| {
            let (request, given) = (reference.request_for(judge, inputs), judge.usual_form().given(inputs));
            let name = crate::judge::case_name(judge, &inputs[0]);
            (
                inputs.to_vec(),
                Self { name, request, given, right: form.outputs(inputs).trim_end().into(), saved: None },
            )
        };
        inputs.chunks(if reference.is_function() { 1 } else { inputs.len().max(1) }).map(test).collect()
    }

    /// Why `output` is not right for it, if it is not.
    pub fn objection(&self, judge: &Judge, reference: &Reference, output: &str) -> Option<String> {
        match judge.checked(&self.given, &self.right, output) {
            Some(Standard::Rejected(rejection)) => Some(rejection.why.clone()),
            Some(_) => None,
            None => judge.comparison(reference.is_function()).difference(output, &self.right),
        }
    }

    pub(super) fn saved_fault(&self, judge: &Judge, reference: &Reference) -> Option<String> {
        let why = self.objection(judge, reference, self.saved.as_ref()?)?;
        Some(format!("The saved answer for {} is wrong: {why}.", self.name))
    }
}

/// The `.in` files in `folder` and below it, in the order of their names.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.map_err(|error| Error::in_file(folder, error))?.into_path();
        // Copying to some file systems leaves a hidden twin of each file.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_an_input = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"));
        paths.extend(Some(path).filter(|path| is_an_input && !is_hidden && path.is_file()));
    }
    Ok(paths)
}

/// The tests in `folder`, and the paths of all their files.
pub fn in_folder(
    judge: &Judge,
    reference: &Reference,
    folder: &Path,
) -> Result<(Vec<Test>, Vec<PathBuf>), Error> {
    let (mut tests, mut files): (Vec<Test>, Vec<PathBuf>) = Default::default();
    for path in inputs_in(folder)? {
        let text = file::read(&path, LIMIT_MEGABYTES)?;
        let answers = ["out", "ans"].map(|it| path.with_extension(it)).into_iter().find(|it| it.is_file());
        let saved = answers.as_ref().map(|path| file::read(path, LIMIT_MEGABYTES)).transpose()?;
        let questions = questions(judge, reference, &text).map_err(|error| Error::in_file(&path, error))?;
        let mut saved_lines =
            saved.iter().flat_map(|it| it.lines()).filter(|line| !line.trim().is_empty()).map(String::from);
        let is_whole = questions.len() == 1;
        for (given, question) in questions {
            let saved = if is_whole {
                saved.clone()
            } else {
                saved.as_ref().map(|_| saved_lines.next().unwrap_or_default())
            };
            let (name, request) = (path.display().to_string(), reference.request(question));
            tests.push(Test { name, request, given, right: String::new(), saved });
        }
        files.extend([path].into_iter().chain(answers));
    }
    let requests: Vec<Request> = tests.iter().map(|test| test.request.clone()).collect();
    let answers = reference.answers(&requests, &|at| format!("({})\n{}", tests[at].name, tests[at].given))?;
    tests.iter_mut().zip(answers).for_each(|(test, right)| test.right = right);
    Ok((tests, files))
}

/// What the `text` of an `.in` file asks of the reference. A function's file has a call on each line.
fn questions(judge: &Judge, reference: &Reference, text: &str) -> Result<Vec<(String, Question)>, Error> {
    let given = format!("{}\n", text.trim_end());
    if !reference.is_function() {
        return Ok(vec![(given.clone(), vec![Value::Text(given)])]);
    } else if judge.origin == Origin::Against {
        let rows = Value::list(text.split_whitespace(), |row| Value::Text(row.into()));
        return Ok(vec![(given, vec![rows])]);
    }
    let call = |(number, line): (usize, &str)| {
        let arguments =
            line.trim().strip_suffix(')').and_then(|it| it.split_once('(')).map(|it| format!("[{}]", it.1));
        let values = arguments.and_then(|it| serde_json::from_str(&it).ok()).as_ref().and_then(value);
        let question = values.and_then(|it| Some(it.items()?.to_vec()));
        let cause = || {
            Error::new(format!(
                "line {number}: {} is no call with JSON arguments, which the reference needs",
                quoted(line)
            ))
        };
        Ok((format!("{}\n", line.trim()), question.ok_or_else(cause)?))
    };
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(call).collect()
}

fn value(json: &serde_json::Value) -> Option<Value> {
    match json {
        serde_json::Value::Array(items) => items.iter().map(value).collect::<Option<_>>().map(Value::List),
        serde_json::Value::String(text) => Some(Value::Text(text.clone())),
        other => other.as_i64().map(|number| Value::Number(number.into())),
    }
}
