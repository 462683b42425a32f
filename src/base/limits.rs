//! The language's limits. They may rise, never fall.

pub const FILE_BYTES: usize = 8 << 20;
pub const PACK_BYTES: usize = 64 << 20;
pub const PACK_FILES: usize = 10_000;
/// Names, numbers, texts and signs in the rule text and Rhai of one load. Checking takes time and memory for each.
pub const CODE_WORDS: usize = 3_000_000;
/// Errors and warnings that one load reports.
pub const PROBLEMS: usize = 500;
/// Packs that each use the next.
pub const USE_CHAIN: usize = 200;
pub const NESTING: usize = 64;
pub const OPERATORS: usize = 1_000;
/// Numbers and other parts in one value, but for the items of its lists.
pub const VALUE_WIDTH: usize = 100_000;
/// Records and outcomes inside each other.
pub const VALUE_DEPTH: usize = 256;
pub const DICE: i64 = 10_000;
pub const SIDES: i64 = 1_000_000_000;
/// Explosions or rerolls of one die.
pub const REPEATS: usize = 100_000;
/// Faces drawn in one roll with all its explosions and rerolls, or in one explained run.
pub const DRAWS: u64 = 10_000_000;
pub const CALL_DEPTH: i64 = 200;
pub const LOOP_TURNS: i64 = 1_000_000;
pub const OPERATIONS: i64 = 100_000_000;
pub const LIST_ITEMS: usize = 1_000_000;
pub const TEXT_BYTES: usize = 1 << 20;
pub const YAML_NODES: usize = 1_000_000;
pub const PACK_YAML_NODES: usize = 3 * YAML_NODES;
pub const YAML_DEPTH: usize = 64;
pub const RHAI_OPERATIONS: u64 = 10_000_000;
pub const RHAI_CALL_DEPTH: usize = 64;
pub const RHAI_VARIABLES: usize = 1_000;
/// Items that one block may handle in all: a few seconds of work, and at 16 bytes each less than 1 GiB.
pub const RHAI_HANDLED_ITEMS: u64 = 50_000_000;
pub const IMPORT_CELLS: usize = 1_000_000;
pub const IMPORT_COLUMNS: usize = 256;
/// The XML that a workbook unpacks to.
pub const WORKBOOK_BYTES: usize = 64 << 20;
/// Combinations of the values of `--for`.
pub const SWEEP_CASES: usize = 10_000;
pub const ODDS_STATES: usize = 5_000_000;
/// The lists, texts and rolls that one run may make.
pub const RUN_BYTES: usize = 320 << 20;
/// Numbers and other parts in one value that is shown or handed to Rhai.
pub const VALUE_PARTS: usize = 4_000_000;
/// Different results that sampling tells apart.
pub const SAMPLED_VALUES: usize = 2_000_000;

/// Runs a recursive step, on a new stretch of stack if need be, so that depth within the limits never overflows it.
#[inline]
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    with_stack(256 << 10, 4 << 20, step)
}

/// Keeps `work` out of its caller's stack frame. A browser's stack is small, and a recursive function that had all its
/// cases inlined would need room for every one of them at each level.
#[inline(never)]
pub fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs `work` on a new stack of `new_size` bytes if fewer than `needed` are left.
///
/// WebAssembly never gets a new stack, so a program built for it must be linked with a large one.
#[inline]
pub fn with_stack<T>(needed: usize, new_size: usize, work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(needed, new_size, work);
    #[cfg(target_family = "wasm")]
    {
        let _ = (needed, new_size);
        work()
    }
}

/// How many bytes of stack are left, where that can be told.
#[inline]
pub fn stack_left() -> Option<usize> {
    #[cfg(not(target_family = "wasm"))]
    return stacker::remaining_stack();
    #[cfg(target_family = "wasm")]
    {
        // Rust puts the stack first in memory and it grows down to 0, so a local's address is the room left.
        let marker = 0u8;
        Some(std::ptr::from_ref(&marker).addr())
    }
}
