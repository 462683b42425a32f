//! Ctrl-C as a request to stop.

use std::sync::OnceLock;

use crate::query::Cancel;

/// From the first call on, Ctrl-C sets the returned flag instead of ending the process.
pub fn catch() -> Cancel {
    static FLAG: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let flag = Cancel::default();
        let shared = flag.clone();
        // Where no handler can be set, Ctrl-C ends the process as usual.
        let _ = ctrlc::set_handler(move || shared.set(true));
        flag
    };
    FLAG.get_or_init(install).clone()
}
