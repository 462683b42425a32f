//! Sampling: an attack beside the same one written by hand on the same generator, and whole fights.

use std::hint::black_box;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::measure::{
    WORKLOADS, heading, houserule, median, median_seconds, milliseconds, row, succeed,
};

const ATTACKS: u64 = 20_000_000;
const MEAN: f64 = 12.7781;

const CHANCE: u64 = 65;
const TOUGHNESS: u64 = 4;
/// The armour that each hit meets, where the first is to the head, an arm, the body or a leg.
const ARMOUR: [[u64; 6]; 4] = [
    [4, 4, 6, 8, 6, 8],
    [6, 6, 8, 4, 8, 6],
    [8, 8, 6, 4, 6, 8],
    [5, 5, 8, 6, 4, 8],
];

/// Unbiased, by Lemire's method.
fn die(generator: &mut Xoshiro256PlusPlus, sides: u64) -> u64 {
    loop {
        let wide = u128::from(generator.next_u64()) * u128::from(sides);
        if wide as u64 >= sides.wrapping_neg() % sides {
            return (wide >> 64) as u64 + 1;
        }
    }
}

fn attack(generator: &mut Xoshiro256PlusPlus) -> u64 {
    let natural = die(generator, 100);
    if natural > CHANCE {
        return 0;
    }
    let hits = (1 + CHANCE / 10 - natural / 10).min(6) as usize;
    let first = match natural % 10 * 10 + natural / 10 {
        1..=10 => 0,
        11..=30 => 1,
        31..=70 => 2,
        _ => 3,
    };
    let wound = |armour: &u64| {
        (die(generator, 10).max(die(generator, 10)) + 8).saturating_sub(armour + TOUGHNESS)
    };
    ARMOUR[first][..hits].iter().map(wound).sum()
}

fn by_hand() -> f64 {
    let (mut generator, mut counts) =
        (Xoshiro256PlusPlus::seed_from_u64(black_box(1)), [0u64; 128]);
    let start = Instant::now();
    (0..ATTACKS).for_each(|_| counts[attack(&mut generator) as usize] += 1);
    let seconds = start.elapsed().as_secs_f64();
    let mean = (0..)
        .zip(counts)
        .map(|(damage, count)| damage * count)
        .sum::<u64>() as f64
        / ATTACKS as f64;
    assert!(
        (mean - MEAN).abs() < 0.02,
        "the hand-written attack has a mean of {mean}"
    );
    seconds
}

/// What two threads can gain on this machine at best.
fn by_hand_twice() -> f64 {
    let start = Instant::now();
    std::thread::scope(|scope| drop([scope.spawn(by_hand), scope.spawn(by_hand)]));
    start.elapsed().as_secs_f64() / 2.0
}

fn sampled(threads: &str) -> f64 {
    let (runs, program) = (ATTACKS.to_string(), "attack(HeavyBolter, Fighter()).damage");
    succeed(&mut houserule(&[
        "sim",
        "-p",
        WORKLOADS,
        "-n",
        &runs,
        "--seed",
        "1",
        "--threads",
        threads,
        program,
    ]))
    .seconds
}

/// Each fight's name, pack and program, and how often it is run.
const FIGHTS: [(&str, &str, &str, u32); 3] = [
    (
        "battle",
        concat!(env!("CARGO_MANIFEST_DIR"), "/benches/hard/battle.rules"),
        "battle(Party + Horde).won",
        100_000,
    ),
    (
        "skirmish",
        concat!(env!("CARGO_MANIFEST_DIR"), "/benches/hard/skirmish.rules"),
        "skirmish().won",
        10_000,
    ),
    (
        "encounter",
        "dark-heresy",
        "encounter([Guardsman, Guardsman, Acolyte, Gunslinger], [Cultist for n in 1..6] + [MutantBrute]).won",
        5_000,
    ),
];

/// The start is a whole process of one run, and is left out of the rate.
fn fights() {
    heading(&["A fight, on one thread", "Start", "Runs a second"]);
    for (name, pack, program, runs) in FIGHTS {
        let [start, all] = [1, runs].map(|runs| {
            let mut command = houserule(&["sim", "-p", pack, "--seed", "1", "--threads", "1"]);
            median_seconds(3, command.args(["-n", &runs.to_string(), program]))
        });
        let rate = f64::from(runs - 1) / (all - start);
        row(&[name.into(), milliseconds(start), format!("{rate:.0}")]);
    }
}

pub fn run() {
    attacks();
    println!();
    fights();
}

fn attacks() {
    let rounds: Vec<[f64; 4]> = (0..7)
        .map(|_| [by_hand(), by_hand_twice(), sampled("1"), sampled("2")])
        .collect();
    let [hand, hand_two, one, two] =
        [0, 1, 2, 3].map(|at| median(rounds.iter().map(|round| round[at])));
    let each = |seconds: f64| format!("{:.1} ns", seconds * 1e9 / ATTACKS as f64);
    heading(&["An attack", "One thread", "Two threads", "Gain"]);
    for (name, one, two) in [("Hand-written Rust", hand, hand_two), ("`sim`", one, two)] {
        row(&[
            name.into(),
            each(one),
            each(two),
            format!("{:.2}×", one / two),
        ]);
    }
    println!(
        "\nOn one thread `sim` takes {:.1}× the hand-written time",
        one / hand
    );
}
