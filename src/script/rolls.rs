//! A roll as Rhai sees it: an object that stands for its total wherever a number is needed.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, NativeCallContext};

use super::guard::{self, RhaiResult};
use crate::dice::{Argument, FaceSet, Measure, Pool, Roll};

pub type Shared = Arc<Roll>;

/// The operations that treat a roll as its total.
const ON_TOTALS: [&str; 14] = [
    "*", "/", "%", "**", "==", "!=", "<", "<=", ">", ">=", "min", "max", "..", "..=",
];

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Shared>("roll");
    register_properties(engine);
    register_showing(engine);
    for name in ON_TOTALS {
        let call = move |context: NativeCallContext, a: i64, b: i64| {
            context.call_native_fn::<Dynamic>(name, (a, b))
        };
        engine
            .register_fn(
                name,
                move |context: NativeCallContext, a: Shared, b: i64| call(context, a.total, b),
            )
            .register_fn(
                name,
                move |context: NativeCallContext, a: i64, b: Shared| call(context, a, b.total),
            )
            .register_fn(
                name,
                move |context: NativeCallContext, a: Shared, b: Shared| {
                    call(context, a.total, b.total)
                },
            );
    }
    for name in ["-", "abs", "sign", "is_odd", "is_even", "is_zero", "to_int"] {
        engine.register_fn(name, move |context: NativeCallContext, roll: Shared| {
            context.call_native_fn::<Dynamic>(name, (roll.total,))
        });
    }
    for (name, subtract) in [("+", false), ("-", true)] {
        engine
            .register_fn(name, move |a: Shared, b: i64| join(&a, &flat(b), subtract))
            .register_fn(name, move |a: i64, b: Shared| join(&flat(a), &b, subtract))
            .register_fn(name, move |a: Shared, b: Shared| join(&a, &b, subtract));
    }
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |roll: Shared| roll.total.to_string());
    }
    engine
        .register_fn("contains", |range: std::ops::Range<i64>, roll: Shared| {
            range.contains(&roll.total)
        })
        .register_fn(
            "contains",
            |range: std::ops::RangeInclusive<i64>, roll: Shared| range.contains(&roll.total),
        );
}

fn register_properties(engine: &mut Engine) {
    engine
        .register_get("total", |roll: &mut Shared| roll.total)
        .register_set("total", |roll: &mut Shared, total: i64| {
            Arc::make_mut(roll).total = total
        })
        .register_set("total", |roll: &mut Shared, other: Shared| {
            Arc::make_mut(roll).total = other.total
        })
        .register_fn("successes", |roll: Shared, least: i64| {
            roll.pool.measure(Measure::Successes, least)
        });
    for measure in [
        Measure::Highest,
        Measure::Lowest,
        Measure::HighestNatural,
        Measure::Sides,
    ] {
        engine.register_get(<&str>::from(measure), move |roll: &mut Shared| {
            roll.pool.measure(measure, 0)
        });
    }
    for (name, read) in [
        ("faces", Pool::faces as fn(&Pool) -> Vec<i64>),
        ("natural", Pool::naturals),
    ] {
        engine.register_get(name, move |roll: &mut Shared| list(read(&roll.pool)));
        // Without a setter, Rhai would take `rolled.faces[0] = 6` and do nothing.
        engine.register_set(
            name,
            move |roll: &mut Shared, faces: Array| -> RhaiResult<()> {
                let mut faces: Vec<_> = faces.iter().map(|face| face.as_int().ok()).collect();
                faces.sort_unstable();
                if faces.into_iter().eq(read(&roll.pool).into_iter().map(Some)) {
                    return Ok(());
                }
                Err(format!("a roll's `{name}` can't be changed; copy it with `let` first").into())
            },
        );
    }
}

fn register_showing(engine: &mut Engine) {
    fn showing(roll: &Roll, faces: FaceSet) -> i64 {
        let measure = Measure::showing(true);
        roll.pool.measure(measure, Argument::with_faces(faces, 0))
    }
    engine
        .register_fn("showing", |roll: Shared, face: i64| {
            showing(&roll, FaceSet::of(&[face]))
        })
        .register_fn(
            "showing",
            |roll: Shared, faces: std::ops::RangeInclusive<i64>| {
                showing(&roll, FaceSet::of_runs([faces.into_inner()]))
            },
        )
        .register_fn("showing", |roll: Shared, faces: std::ops::Range<i64>| {
            showing(
                &roll,
                FaceSet::of_runs([(faces.start, faces.end.saturating_sub(1))]),
            )
        })
        .register_fn("showing", |roll: Shared, faces: Array| -> RhaiResult<i64> {
            let faces: Result<Vec<i64>, _> = faces.iter().map(Dynamic::as_int).collect();
            let faces = faces.map_err(|_| "`showing` takes a number or a list of numbers")?;
            Ok(showing(&roll, FaceSet::of(&faces)))
        });
}

pub fn list(faces: Vec<i64>) -> Array {
    faces.into_iter().map(Dynamic::from_int).collect()
}

pub fn flat(total: i64) -> Roll {
    Roll {
        total,
        pool: Pool::default(),
    }
}

/// What the guard charges for a value that is no list, object or text.
pub fn size(value: &Dynamic) -> u64 {
    let dice = |roll: &Roll| {
        roll.pool
            .groups
            .iter()
            .map(|group| 1 + group.dice.len() as u64)
            .sum()
    };
    value.read_lock::<Shared>().map_or(1, |roll| dice(&roll))
}

fn join(left: &Roll, right: &Roll, subtract: bool) -> RhaiResult<Shared> {
    let total = if subtract {
        left.total.checked_sub(right.total)
    } else {
        left.total.checked_add(right.total)
    };
    Ok(Arc::new(Roll {
        total: total.ok_or("a roll's total is too large")?,
        pool: left
            .pool
            .combine(&right.pool, subtract)
            .map_err(guard::abort)?,
    }))
}
