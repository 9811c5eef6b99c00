//! The types that every higher layer works with: a problem, its cases, its solvers, and a diagnosis of their
//! faults.

mod built_in;
mod case;
mod diagnosis;
#[cfg(feature = "cli")]
mod instance;
mod limits;
pub mod moves;
pub mod position;
mod probe;
mod problem;
pub mod random;
mod restrict;
pub mod route;
mod scope;
pub mod shrink;
mod solver;

pub use built_in::Reference;
pub(crate) use built_in::{FnSolver, Solvers, each, one_by_one, register_solvers};
pub use case::{Case, new_case};
pub use diagnosis::Diagnosis;
#[cfg(feature = "cli")]
pub use instance::{Instance, Rules, Stage};
pub use limits::{Corner, Ground, Limits, TripProblem};
pub use probe::{Probe, Survey, Trial};
#[cfg(feature = "cli")]
pub use problem::fingerprint;
pub use problem::{Catalogue, Explain, Generate, Problem};
pub use restrict::restrict;
pub use scope::{Property, Scope};
pub use solver::{FailureKind, Outcome, Solver, Trouble};
