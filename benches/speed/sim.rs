//! Sampling beside the same attack written by hand, on the same generator.

use std::hint::black_box;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::measure::{WORKLOADS, heading, houserule, median, median_seconds, row};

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

pub fn run() {
    let sampled = |threads: &str| {
        let program = "attack(HeavyBolter, Fighter()).damage";
        median_seconds(
            5,
            &mut houserule(&[
                "sim",
                "-p",
                WORKLOADS,
                "-n",
                &ATTACKS.to_string(),
                "--seed",
                "1",
                "--threads",
                threads,
                program,
            ]),
        )
    };
    let (hand, one, two) = (
        median((0..5).map(|_| by_hand())),
        sampled("1"),
        sampled("2"),
    );
    let each = |seconds: f64| format!("{:.1} ns", seconds * 1e9 / ATTACKS as f64);
    heading(&["Sampling the attack", "An attack", "Ratio"]);
    row(&["Hand-written Rust".into(), each(hand), String::new()]);
    row(&[
        "`sim`, one thread".into(),
        each(one),
        format!("{:.1}× the hand-written time", one / hand),
    ]);
    row(&[
        "`sim`, two threads".into(),
        each(two),
        format!("{:.2}× faster than one", one / two),
    ]);
}
