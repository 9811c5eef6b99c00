//! A solver's panics: caught and kept quiet, or if they will abort the process, shown with their input.

use crate::model::{Problem, position};
use crate::text::{json, one_line};
use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

/// Of a batch in which the input at fault is not known, this many are listed.
const MOST_LISTED: usize = 32;

/// Says which input is being solved, given its place in the batch if that is known.
type Witness = Box<dyn Fn(Option<usize>) -> String>;

thread_local! {
    /// Set while a solver runs.
    static WITNESS: Cell<Option<Witness>> = const { Cell::new(None) };
    static PANIC_TEXT: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `solve` on `inputs`, and turns a panic into its message, unprinted.
pub fn quietly<P: Problem, T>(
    name: &str,
    inputs: &[P::Input],
    solve: impl FnOnce() -> T,
) -> Result<T, String> {
    install_hook();
    let (name, inputs) = (one_line(name), inputs.to_vec());
    let witness: Witness = Box::new(move |position| {
        match position.or((inputs.len() == 1).then_some(0)).and_then(|at| inputs.get(at)) {
            Some(input) => format!("{name} aborts on this input:\n{}{}", picture::<P>(input), json(input)),
            None => {
                let listed: Vec<String> = inputs.iter().take(MOST_LISTED).map(json).collect();
                format!(
                    "{name} aborts on a batch of {} inputs, which starts:\n{}",
                    inputs.len(),
                    listed.join("\n")
                )
            }
        }
    });
    let outer = WITNESS.replace(Some(witness));
    position::reset();
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    WITNESS.set(outer);
    let text = PANIC_TEXT.take();
    result.map_err(|_| if text.is_empty() { "panicked".into() } else { text })
}

fn picture<P: Problem>(input: &P::Input) -> String {
    // The first reference may be the solver that is panicking.
    let outcomes = P::REFERENCES.get(1).map(|it| (it.solve)(std::slice::from_ref(input))).unwrap_or_default();
    outcomes
        .first()
        .and_then(|it| it.answer())
        .map(|expected| P::draw(input, expected, None).to_string())
        .unwrap_or_default()
}

/// Panics outside a solver reach the hook that was there.
fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let Some(witness) = WITNESS.take() else { return earlier(info) };
            // One that crosses `extern "C"` comes here twice, and only the first has the solver's words.
            let before = PANIC_TEXT.replace(info.to_string().replace(":\n", ": "));
            if will_abort(info) {
                // Not `eprintln!`: what a test captures is lost with the process.
                let _ = writeln!(
                    io::stderr(),
                    "\n{}\n{}",
                    format!("{before}\n{info}").trim(),
                    witness(position::get())
                );
            }
            WITNESS.set(Some(witness));
        }));
    });
}

/// `can_unwind` is not stable, but it shows in the debug form.
fn will_abort(info: &PanicHookInfo<'_>) -> bool {
    cfg!(panic = "abort") || format!("{info:?}").contains("can_unwind: false")
}
