use knightcheck::{Corpus, Suite, safe_squares::solver};

fn main() -> std::process::ExitCode {
    Suite::new().test(solver("mine", my_engine::safe_squares), &Corpus::built_in()).run()
}
