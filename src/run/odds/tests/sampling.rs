//! The passes for `sim` change no run: with the same dice, each gives the value that it gives without them.

use super::generate::{Generator, Spelling};
use super::setting;
use crate::base::Code;
use crate::compile::lower::{Mode, Outputs, lower};
use crate::compile::opt::{Pausing, assemble, assemble_for_sampling, optimise};
use crate::compile::query::Query;
use crate::dice::Faces;
use crate::engine::Engine;
use crate::model::Value;
use crate::run::eval::{Machine, Remembered, Warnings};

/// The values of some runs, up to the first that fails, and how many dice they drew.
fn runs(query: Query<'_>, mode: Mode, has_passes: bool) -> (Vec<Value>, Result<u64, Code>) {
    let mut lowered = lower(query, mode, Outputs::ForSampling);
    optimise(&mut lowered.unit);
    let (executable, remembering) = match has_passes {
        true => assemble_for_sampling(lowered.unit),
        false => (assemble(lowered.unit, false, Pausing::Never).0, 0),
    };
    let (faces, warnings) = (Faces::seeded(1), Warnings::default());
    let mut machine = Machine::new(&executable, faces, warnings, query.monitor);
    machine.remembered = Remembered::for_instructions(remembering);
    let mut values = Vec::new();
    for _ in 0..30 {
        machine.refuel();
        match machine.call(&executable.routines[0], &[]) {
            Ok(outputs) => values.push(machine.store.decode(&outputs[2..], &lowered.ty)),
            Err(fault) => return (values, Err(fault.code)),
        }
    }
    (values, Ok(machine.faces.count()))
}

fn assert_runs_alike(engine: &Engine, text: &str) {
    let prepared = engine.prepare(text).unwrap();
    for mode in [Mode::Optimised, Mode::Plain] {
        let [with, without] = [true, false].map(|it| runs(prepared.query(), mode, it));
        assert_eq!(with, without, "{mode:?}\n{text}");
    }
}

#[test]
fn generated_programs_run_alike() {
    let engine = Engine::loader().load().unwrap();
    let first = setting("GENERATED_FIRST_SEED", 0);
    for seed in first..first + setting("GENERATED_PROGRAMS", 60) {
        assert_runs_alike(&engine, &Generator::program(seed, Spelling::Roundabout));
    }
}

#[test]
fn items_of_a_list_keep_what_calls_change() {
    let engine = Engine::loader().load().unwrap();
    // The wider record is stored as a tree.
    for spare in [1, 80] {
        let fields: String = (0..spare).map(|n| format!("; spare{n} = {n}")).collect();
        let text = format!(
            "record Ox {{ hurt = 0{fields}; calm = 3 }}
            procedure goad(ox: Ox, times: number) {{
              if d2 == 1 {{ ox.hurt += d4 + ox.spare0 }}
              if d3 == 1 {{ ox.calm -= 1 }}
              if times > 0 {{ goad(ox, times - 1) }}
            }}
            procedure drive(herd: [Ox], times: number) {{
              goad(herd[d3], d4)
              if times > 0 {{ drive(herd, times - 1) }}
            }}
            let herd = [Ox(calm: d6), Ox(), Ox(hurt: 2)]
            drive(herd, d6)
            herd"
        );
        assert_runs_alike(&engine, &text);
    }
}

#[test]
fn joined_sums_overflow_where_their_parts_would() {
    let engine = Engine::loader().load().unwrap();
    for large in ["9223372036854775804", "-9223372036854775804", "5"] {
        for sum in [
            "big + a - b",
            "max(0, big - a - b)",
            "min(a, b + big) + big",
            "min(3, max(a, big + b)) + a",
        ] {
            let text = format!(
                "let a = roll(d6).total; let b = roll(d6).total; let big = roll(d2).total + {large}; {sum}"
            );
            assert_runs_alike(&engine, &text);
        }
    }
}

#[test]
fn a_procedure_draws_the_same_dice_however_its_list_is_stored() {
    let engine = Engine::loader().load().unwrap();
    let text = "record Ox { hurt = 0; calm = 0 }
        procedure drive() {
          let herd = [Ox(), Ox(), Ox()]
          for ox in herd { ox.calm += d6; ox.hurt = roll(d4).total }
          step hurt = sum(ox.hurt for ox in herd)
        }
        drive().hurt";
    let prepared = engine.prepare(text).unwrap();
    let [spread, whole] = [Mode::Optimised, Mode::Plain].map(|it| runs(prepared.query(), it, true));
    assert_eq!(spread, whole);
    assert_eq!(spread.1, Ok(30 * 6));
}

#[test]
fn tables_in_the_frame_miss_what_their_rows_miss() {
    let engine = Engine::loader().load().unwrap();
    let tables = "table low { 0-3 => 7; 4 => -9223372036854775808; 5+ => 9 }
        table grid {
          |     | 1 | 2-3 | 4+ |
          | 0-1 | 1 | 2   | 3  |
          | 2+  | 4 | 5   | 6  |
        }";
    for key in ["d2", "d2 + 3", "d300 + 3", "d6", "d6 - 3"] {
        for reading in [
            "low[key]",
            "grid[key, 2]",
            "grid[d3, key]",
            "[4, 5, 6][key]",
        ] {
            let text = format!("{tables}\nlet key = roll({key}).total; {reading}");
            assert_runs_alike(&engine, &text);
        }
    }
}

#[test]
fn a_flag_that_outlives_a_turn_is_stored() {
    let text = "let seen = false; let count = 0
        for n in 1..d6 + 2 { if d4 == 1 { seen = true }; if seen { count += 1 } }
        count";
    assert_runs_alike(&Engine::loader().load().unwrap(), text);
}
