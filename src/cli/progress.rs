//! Showing how long work is going, and stopping it at Ctrl-C.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::interrupt;
use crate::base::{Monitor, Progress};

/// Work that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
const SAMPLING: &str = "{wide_bar} {human_pos} of {human_len} runs, {eta} left; Ctrl-C stops";
const SOLVING: &str = "{spinner} Working out the odds: {elapsed}, {human_pos} states; Ctrl-C stops";

/// Does the work under a bar on standard error, which is drawn only on a terminal.
pub fn shown<T>(work: impl FnOnce(&Monitor) -> T) -> T {
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
    let (shared, drawn) = (bar.clone(), Mutex::new(""));
    let monitor = Monitor::new(move |progress| {
        let template = match progress {
            Progress::Sampling { done, total } => {
                // A simulation that is stopped still has an answer to give.
                interrupt::catch();
                shared.set_length(total);
                shared.set_position(done);
                Some(SAMPLING)
            }
            Progress::Solving { states } => {
                shared.set_position(states);
                Some(SOLVING)
            }
            Progress::Running | Progress::Testing { .. } => None,
        };
        if let Some(template) = template.filter(|_| shared.elapsed() > PATIENCE)
            && let Ok(mut drawn) = drawn.lock()
            && std::mem::replace(&mut *drawn, template) != template
        {
            appear(&shared, template);
        }
        match interrupt::was_pressed() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    let result = work(&monitor);
    bar.finish_and_clear();
    result
}

fn appear(bar: &ProgressBar, template: &str) {
    if let Ok(look) = ProgressStyle::with_template(template) {
        bar.set_style(look);
    }
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
}
