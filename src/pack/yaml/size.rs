//! How much YAML a pack holds once its aliases are expanded.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::base::limits;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Size {
    pub(super) nodes: usize,
    pub(super) text_bytes: usize,
}

impl Size {
    /// Whether it is within the limits for a whole pack.
    pub fn fits_pack(self) -> bool {
        self.nodes <= limits::PACK_YAML_NODES && self.text_bytes <= limits::PACK_BYTES
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            text_bytes: self.text_bytes + other.text_bytes,
        }
    }
}

impl Sub for Size {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            nodes: self.nodes - other.nodes,
            text_bytes: self.text_bytes - other.text_bytes,
        }
    }
}
