//! The part of a problem that a solver claims to handle.

/// Narrows the corpus, the fuzzer and the shrinker alike. The default admits everything.
#[derive(Clone, Debug, Default)]
pub struct Scope {}
