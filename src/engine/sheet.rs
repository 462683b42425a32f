//! The printable reference sheet.

use super::Engine;
use crate::report::sheet;

impl Engine {
    /// The loaded rules as one self-contained HTML page.
    pub(crate) fn sheet(&self, is_house_only: bool) -> String {
        sheet::page(self.catalogue(), is_house_only)
    }
}
