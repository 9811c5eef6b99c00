//! The report for CI servers.

use super::view::{AnyReport, View};
use crate::text::{grouped, one_line};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashSet;

/// `reports` as JUnit XML: a suite for each solver, and a test for each case.
pub fn write(reports: &[&dyn AnyReport], seed: Option<u64>) -> String {
    let mut document = quick_junit::Report::new("knightcheck");
    document.add_test_suites(reports.iter().map(|report| suite(&report.view(), seed)));
    document.to_string().expect("writing to a string cannot fail")
}

fn suite(report: &View<'_>, seed: Option<u64>) -> TestSuite {
    let name = one_line(report.name);
    let mut suite = TestSuite::new(name.as_str());
    let mut add = |id: &str, status: TestCaseStatus| {
        let mut test = TestCase::new(one_line(id), status);
        test.set_classname(name.as_str());
        suite.add_test_case(test);
    };
    let with_message = |mut status: TestCaseStatus, message: &str| {
        status.set_message(message);
        status
    };
    let failed = |kind: &str, message: &str| {
        let mut status = with_message(TestCaseStatus::non_success(NonSuccessKind::Failure), message);
        status.set_type(kind);
        status
    };
    for (at, failure) in report.failures.iter().enumerate() {
        let mut status = failed(&failure.kind.to_string(), &failure.summary());
        status.set_description(format!(
            "{failure}\n{}",
            if at == 0 && report.smallest.is_some() {
                report.findings(None) + &report.suggestion()
            } else {
                String::new()
            }
        ));
        add(failure.case, status);
    }
    if report.is_not_understood() {
        let mut status = with_message(TestCaseStatus::non_success(NonSuccessKind::Error), "not understood");
        status.set_description(report.text(true));
        add(report.problem, status);
    }
    let unexpected: HashSet<&String> = report.details.unexpected_passes.iter().collect();
    for id in &report.details.passed_cases {
        match unexpected.contains(id) {
            true => add(id, failed("unexpected-pass", "listed as a known failure, but it passes")),
            false => add(id, TestCaseStatus::success()),
        }
    }
    for id in &report.details.known_failures {
        add(id, with_message(TestCaseStatus::skipped(), "a known failure"));
    }
    for id in &report.details.skipped_cases {
        add(
            id,
            with_message(TestCaseStatus::skipped(), report.details.note.as_deref().unwrap_or("declined")),
        );
    }
    if let Some(seed) = seed.filter(|_| report.failed == 0) {
        let status = if report.passed > 0 { TestCaseStatus::success() } else { TestCaseStatus::skipped() };
        add(&format!("{}/fuzz/{seed}", report.problem), status);
        suite.set_system_out(format!("{} runs passed", grouped(report.passed)));
    }
    suite
}
