//! Ctrl-C as a request to stop.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::query::Cancel;

/// How shells report a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C sets the returned flag instead of ending the process.
pub fn catch() -> Cancel {
    static FLAG: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let flag = Cancel::default();
        let shared = flag.clone();
        // Where no handler can be set, Ctrl-C ends the process as usual.
        let _ = ctrlc::set_handler(move || match IS_CAUGHT.load(Ordering::Relaxed) {
            true => shared.set(true),
            false => std::process::exit(INTERRUPTED),
        });
        flag
    };
    let flag = FLAG.get_or_init(install).clone();
    if !IS_CAUGHT.swap(true, Ordering::Relaxed) {
        flag.set(false);
    }
    flag
}

/// Lets Ctrl-C end the process again.
pub fn release() {
    IS_CAUGHT.store(false, Ordering::Relaxed);
}
