//! Copies small tables of constants into the frame, where a look-up follows no pointers.

use rustc_hash::FxHashMap;

use super::jumps::Slots;
use crate::compile::executable::{Code, Instruction, NO_CELL, SmallSlot};
use crate::compile::ir::{Slot, Word};

/// The frame grows by no more than this, so that it stays in the processor's cache.
const MOST_WORDS: usize = 4096;

/// What an instruction looks up.
struct Table {
    to: Slot,
    key: Slot,
    /// Of a grid, its second key and how many columns it has.
    columns: Option<(Slot, usize)>,
    cells: Vec<Word>,
    skipped: u8,
}

pub fn lay_out(code: &mut Code, slots: &Slots) {
    let start = code.frame.len();
    if SmallSlot::try_from(start + MOST_WORDS).is_err() {
        return;
    }
    let mut placed = FxHashMap::default();
    code.frame.push(0);
    for at in 0..code.instructions.len() {
        let Some(table) = table_of(code, slots, code.instructions[at]) else {
            continue;
        };
        let (column, width) = table.columns.unwrap_or((start as Slot, 1));
        let (count, end) = (table.cells.len(), code.frame.len());
        if end + count > start + MOST_WORDS && !placed.contains_key(&table.cells) {
            continue;
        }
        let first = *placed.entry(table.cells).or_insert_with_key(|cells| {
            code.frame.extend(cells);
            end
        });
        code.instructions[at] = Instruction::Cell {
            to: table.to as SmallSlot,
            key: table.key as SmallSlot,
            column: column as SmallSlot,
            first: first as SmallSlot,
            height: (count / width) as u16,
            width: width as u16,
            skipped: table.skipped,
        };
    }
    code.table_words = code.frame.len() - start;
}

fn table_of(code: &Code, slots: &Slots, instruction: Instruction) -> Option<Table> {
    let constants = |first: u32, count: usize| {
        let options = code.options[first as usize..][..count].iter();
        options
            .map(|&slot| slots.constant(code, slot))
            .collect::<Option<Vec<Word>>>()
    };
    let (to, key, columns, cells, skipped) = match instruction {
        Instruction::Row {
            to,
            key,
            column,
            finder,
        } => {
            let (cells, width) = code.finders[finder as usize].direct_cells();
            let cells = cells.iter().map(|cell| cell.unwrap_or(NO_CELL)).collect();
            (to, key, width.map(|width| (column, width)), cells, 0)
        }
        Instruction::Select {
            to,
            position,
            first,
            count,
        } => (to, position, None, constants(first, count as usize)?, 0),
        Instruction::Pick {
            to,
            from_one,
            from_zero,
            first,
            count,
            skipped,
        } if slots.is_passing(from_zero) => {
            let cells = [vec![NO_CELL], constants(first, count.into())?].concat();
            (to, from_one, None, cells, skipped)
        }
        _ => return None,
    };
    Some(Table {
        to,
        key,
        columns,
        cells,
        skipped,
    })
}
