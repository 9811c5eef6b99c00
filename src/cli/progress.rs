//! The progress bar, which shows only on a terminal.

use crate::text::one_line;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It is cleared when it is dropped.
pub fn bar(total: Option<u64>, label: &str) -> ProgressBar {
    let template = match total {
        Some(_) => "{bar:24} {human_pos}/{human_len} {wide_msg}",
        None => "{spinner} {human_pos} in {elapsed} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are sound");
    let bar =
        ProgressBar::new(total.unwrap_or(u64::MAX)).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.set_message(one_line(label));
    bar
}
