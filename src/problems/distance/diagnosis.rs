//! Diagnosis.

use super::{Distance, Journey};
use crate::model::{Diagnosis, Probe};

pub(super) fn diagnose(prober: &dyn Probe<Distance>, failing: &[Journey]) -> Option<Diagnosis> {
    let survey = prober.survey(failing.to_vec(), 96)?;
    Some(Diagnosis::unexplained(survey.wrong.len(), survey.right.len() + survey.wrong.len()))
}
