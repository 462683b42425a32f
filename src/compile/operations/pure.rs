//! Works out one `Func` from its input words.

use super::arithmetic::{calculate_or_explain, clamp, compare, overflow};
use super::{Fault, addresses, fault, grants, lists, options, origins, timed_rules};
use crate::base::{Code, Problem};
use crate::compile::ir::{Func, NO_ROW, Store, Word, Worded, as_index};
use crate::dice::{Dice, Die, Faces, Pool};
use crate::model::{Label, ProcedureId, TableId};

pub fn apply(func: &Func, inputs: &[Word], store: &mut Store<'_>) -> Result<Word, Fault> {
    let input = |at: usize| inputs.get(at).copied().unwrap_or(0);
    let (first, second, third) = (input(0), input(1), input(2));
    let heap = &mut store.heap;
    Ok(match func {
        Func::Copy => first,
        Func::Arithmetic(operator) => calculate_or_explain(*operator, first, second)?,
        Func::Compare(comparison) => compare(*comparison, first, second).into(),
        Func::Order(ty) => {
            lists::ordered(store, first, ty)?.cmp(&lists::ordered(store, second, ty)?) as Word
        }
        Func::Min => first.min(second),
        Func::Max => first.max(second),
        Func::Abs => first.checked_abs().ok_or_else(overflow)?,
        Func::Clamp => clamp(first, second, third)?,
        Func::Select => inputs[1..].get(as_index(first)).copied().unwrap_or(0),
        Func::Member => lists::member(first)?,

        Func::Pack => heap.add_items(inputs),
        Func::At => heap.item(first, as_index(second)).unwrap_or(0),
        Func::Put => heap.put(first, as_index(second), &inputs[2..]),
        Func::PutBack(positions) => heap.put_each(first, positions, &inputs[1..]),
        Func::Length => heap.length(first) as Word,
        Func::Position => lists::position(first, second)?,
        Func::FirstOption => options::first(first)?,
        Func::FindOption(item) => options::find(store, item, first, second)?,
        Func::Concatenate => lists::concatenate(heap, first, second)?,
        Func::Push => heap.add_items(&[first, second]),
        Func::Finish => lists::finish(heap, first),
        Func::Range => lists::range(heap, first, second)?,
        Func::Contains => heap.scan(first).contains(&second).into(),
        Func::Reduce(builtin, item_type) => lists::reduce(store, *builtin, item_type, first)?,
        Func::SortBy(key_type) => {
            let sorted = lists::sorted_by(store, first, key_type, second)?;
            store.heap.add_items(&sorted)
        }

        Func::Displaced => addresses::displaced(heap, first, second, third),
        Func::IsDisplaced => addresses::is_displaced(heap, first, second).into(),
        Func::Replaced => addresses::replaced(heap, first),
        Func::IsReplaced => addresses::is_replaced(heap, first, second).into(),
        Func::Readdress => addresses::readdress(heap, first, second, third),
        Func::Union => addresses::union(heap, first, second),

        Func::Label(local, ty) => {
            let mut value = store.decode_within_limits(inputs, ty)?;
            Label {
                local: *local,
                record: 0,
            }
            .put_on(&mut value);
            let words = store.encode(&value, ty);
            store.heap.add_items(&words)
        }

        Func::Show(ty) => {
            let book = store.layout.book;
            let text = book.show(&store.decode_within_limits(inputs, ty)?);
            lists::add_text(&mut store.heap, &text)?
        }
        Func::ShowNamed(ty) => origins::show(store, first, &inputs[1..], ty)?,
        Func::WithoutNames => {
            let plain = Worded::read(&heap.text(first)).plain;
            lists::add_text(heap, &plain)?
        }
        Func::ItemOrigin => origins::of_item(heap, first, second),
        Func::JoinTexts => lists::join_texts(heap, inputs)?,

        Func::MakeDice {
            is_listed,
            suffixes,
        } => {
            let die = match &inputs[1..] {
                faces if *is_listed => Die::with_faces(faces)?,
                [] => Die::Fudge,
                _ => Die::with_sides(second)?,
            };
            heap.add_dice(Dice::new(first, die, suffixes)?)
        }
        Func::JoinDice { subtract } => {
            heap.add_dice(heap.dice(first).combine(heap.dice(second), *subtract)?)
        }
        Func::JoinPools { subtract } => heap.join_pools(first, second, *subtract)?,
        Func::DiceVerb(verb) => {
            let argument = heap.verb_argument(*verb, second);
            heap.add_dice(heap.dice(first).apply(*verb, argument)?)
        }
        Func::PoolVerb(verb) => {
            let mut pool = heap.pool(first).into_owned();
            pool.apply(*verb, second, &mut Faces::default())?;
            heap.add_pool(&pool)
        }
        Func::PoolSum => {
            Word::try_from(heap.scan_pool(first, Pool::sum)).map_err(|_| overflow())?
        }
        Func::Measure(measure) => {
            let argument = heap.measure_argument(*measure, second);
            heap.scan_pool(first, |pool| pool.measure(*measure, argument))
        }
        Func::Faces { natural } => {
            let read = if *natural {
                Pool::naturals
            } else {
                Pool::faces
            };
            let faces = heap.scan_pool(first, read);
            heap.add_items(&faces)
        }

        Func::Hold => grants::hold(store, first, second),
        Func::ListHeld => grants::list(store, first),
        Func::Find => grants::find(store, first, second, true)?,
        Func::Rating => grants::rating(store, first)?,
        Func::Has => grants::has(store, first, second)?.into(),
        Func::FindLost => grants::find(store, first, second, false)?,
        Func::FindAll => {
            let rules = grants::find_all(store, first, second, true)?;
            store.heap.add_items(&rules)
        }
        Func::KeepsEveryGrant => store.stacking_of(first).keeps_every_grant().into(),
        Func::KeepLost => grants::keep_lost(store, first, second),
        Func::Untimed(ty) => timed_rules::untimed_within(store, first, ty),
        Func::Gain(lasting) => grants::gain(store, first, second, *lasting, third),
        Func::Lose(lasting) => grants::lose(store, first, second, *lasting, third),
        Func::Unlist => grants::unlist(store, first, second),
        Func::PassRound(ty) => grants::pass_round(store, first, ty),
        Func::Expire(ty) => grants::expire(store, first, ty, second),

        Func::Row(finder) => finder
            .find(first, second)
            .ok_or_else(|| no_row(store, finder.table, inputs))?,
        Func::FixedRow(rows) => rows.find(first),
        Func::Found(table) if first == NO_ROW => return Err(no_row(store, *table, &inputs[1..])),
        Func::Found(_) => first,
        Func::Sole(procedure, step) if first != 0 => {
            return Err(both_replace(store, *procedure, *step, [first, second]));
        }
        Func::Sole(..) => second,
    })
}

fn no_row(store: &Store<'_>, table: TableId, keys: &[Word]) -> Fault {
    let book = store.layout.book;
    let table = &book[table];
    let shown: Vec<String> = keys
        .iter()
        .zip(&table.keys)
        .map(|(&key, ty)| book.show(&store.decode(&[key], ty)))
        .collect();
    let message = format!(
        "table `{}` has no row for {}",
        table.about.name,
        shown.join(", ")
    );
    let help = "add a row that takes it, such as an open-ended `6+`, `0 or less` or `else`, or keep the value within the table";
    Box::new(fault(Code::NoRow, message, help).at(table.about.name_span, "the table"))
}

fn both_replace(store: &Store<'_>, procedure: ProcedureId, step: usize, fired: [Word; 2]) -> Fault {
    let book = store.layout.book;
    let step = &book[procedure].steps[step];
    let [earlier, later] = fired.map(|number| step.instead[number as usize - 1]);
    let message = format!(
        "{} and {} both run instead of `{}.{}`",
        book[earlier.rule].about.name,
        book[later.rule].about.name,
        book[procedure].about.name,
        step.about.name
    );
    let help = "only one can: add a `when` to one of them, or have one take the other away with `loses ... for now` in a `before`";
    Box::new(
        Problem::error(Code::TwoReplacements, message)
            .at(book.handler(earlier).header, "this one fired first")
            .help(help),
    )
}
