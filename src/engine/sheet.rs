//! The printable reference sheet.

use super::Engine;
use crate::report::sheet;

impl Engine {
    /// The loaded rules as one self-contained HTML page.
    pub(crate) fn sheet(&self) -> String {
        sheet::page(self.catalogue())
    }
}
