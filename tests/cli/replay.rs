//! Each sample gets its verdict from its saved observations, with no compiler.
//!
//! The long tests check that real runs still observe the same. With `SAVE_RECORDS=1` they save the files anew.

use crate::samples::samples;
use knightcheck::internal::replay;

#[test]
fn each_saved_record_gives_the_samples_verdict_and_cause() {
    let samples = samples();
    assert!(samples.len() > 120);
    for (sample, record) in samples.iter().filter_map(|sample| Some((sample, sample.record()?))) {
        let (verdict, entry, faults) = replay(&std::fs::read_to_string(&record).unwrap()).unwrap();
        assert_eq!(verdict, sample.verdict, "{record}");
        assert!(sample.entry.as_ref().is_none_or(|it| *it == entry), "{record}: {entry}");
        assert_eq!(sample.faults.is_some(), verdict == "wrong", "{record}");
        // A trace or a sanitizer adds its cause after the verdict.
        assert!(sample.faults.as_ref().is_none_or(|it| it.ends_with(&faults)), "{record}: {faults:?}");
    }
}
