//! The readers of a solver's code and of its output, with no process. The fuzz targets call them.

use crate::judge::Judge;
use crate::language::Languages;
use crate::protocol::Shape;
use crate::run::call::AnswerPlace;
use crate::run::exchange::Reply;
use crate::run::records::Splitter;
use crate::run::runner::limits;
use clap::ValueEnum;
use std::time::Duration;

/// What each compiler would be given of `code`.
pub fn read_code(languages: &Languages, code: &[u8]) -> Vec<Vec<u8>> {
    languages.all().iter().filter_map(|language| language.prepared_for_compiler(code)).collect()
}

/// The mark and the text of each record in `output`, if it comes so many bytes `at_a_time`.
pub fn read_records(output: &[u8], at_a_time: usize) -> Vec<(u8, String)> {
    let mut splitter = Splitter::default();
    for bytes in output.chunks(at_a_time) {
        splitter.hear(bytes, limits(&[], Duration::ZERO));
    }
    splitter.records.into_iter().map(|record| (record.mark, record.text)).collect()
}

/// Looks for an answer in `output` in every way.
pub fn read_output(judges: &[Judge], output: &str) {
    let reply = Reply { output: output.into(), ..Reply::default() };
    for reading in AnswerPlace::value_variants() {
        drop(reading.text(&reply));
    }
    for shape in [Shape::Word, Shape::Table(2, 2)] {
        let mut rest = output;
        while shape.cut(&mut rest).is_some() {}
    }
    judges.iter().for_each(|judge| judge.read_any_answer(output));
}
