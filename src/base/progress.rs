//! Telling a front how long work is going, and letting it stop that work.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;

use super::{Code, Fault, Problem};

/// How far long work has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Progress {
    /// A run is still going, and there is nothing to count.
    Running,
    /// Exact odds hold this many states. How many more there will be is not known.
    Solving {
        states: u64,
    },
    Sampling {
        done: u64,
        total: u64,
    },
    Testing {
        done: u64,
        total: u64,
    },
}

/// The time since any fixed moment. The core has no clock, so a front lends it one.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// A front's progress callback, which long work calls many times a second. The default never stops anything.
///
/// The work calls the front, so a front with only one thread can stop it too.
#[derive(Clone, Default)]
pub struct Monitor {
    callback: Option<Arc<Callback>>,
    is_stopped: Arc<AtomicBool>,
}

impl Monitor {
    /// Once the callback breaks, the monitor and its clones stay stopped.
    pub fn new(callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self {
            callback: Some(Arc::new(callback)),
            is_stopped: Arc::default(),
        }
    }

    /// One that reports to this one, and also stops when the time is up. That does not stop this one.
    pub fn for_at_most(&self, time: Duration, clock: &Clock) -> Self {
        let (outer, end, clock) = (self.clone(), clock().saturating_add(time), clock.clone());
        Self::new(
            move |progress| match outer.report(progress).is_ok() && clock() < end {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            },
        )
    }

    /// Fails if the work is to stop.
    pub fn report(&self, progress: Progress) -> Result<(), Fault> {
        let says_stop = |callback: &Arc<Callback>| callback(progress).is_break();
        if self.is_stopped() || self.callback.as_ref().is_some_and(says_stop) {
            self.is_stopped.store(true, Relaxed);
            let problem = Problem::error(Code::Interrupted, "stopped before the end");
            return Err(Box::new(problem));
        }
        Ok(())
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}
