//! Tests of exact distributions.

use std::collections::BTreeMap;

use dashu_int::UBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Distribution, Outcome, Wanted, distribution};
use crate::base::Code;
use crate::base::limits::ODDS_STATES;
use crate::dice::{Argument, Dice, Die, FaceSet, Measure, Suffix, Test, Verb, explore};

fn plain(count: i64, sides: u32, suffixes: &[Suffix]) -> Dice {
    Dice::new(count, Die::Sides(sides), suffixes).unwrap()
}

fn sum() -> Wanted {
    Wanted {
        sum: true,
        ..Wanted::default()
    }
}

fn measure(measure: Measure, argument: i64) -> Wanted {
    Wanted {
        measures: vec![(measure, argument.into())],
        ..Wanted::default()
    }
}

fn solve(dice: &Dice, wanted: &Wanted) -> Distribution<Outcome> {
    distribution(dice, wanted, 5e-13, ODDS_STATES).unwrap()
}

fn ratio(weight: &UBig, denominator: &UBig) -> f64 {
    ((weight << 100) / denominator).to_f64().value() / 2f64.powi(100)
}

fn mean(solved: &Distribution<Outcome>) -> f64 {
    let terms = solved.outcomes.iter();
    terms
        .map(|(outcome, weight)| outcome.sum as f64 * ratio(weight, &solved.denominator))
        .sum()
}

fn cut<T>(solved: &Distribution<T>) -> UBig {
    &solved.denominator
        - solved
            .outcomes
            .iter()
            .map(|(_, weight)| weight)
            .sum::<UBig>()
}

#[test]
fn the_best_three_of_four_d6_match_the_well_known_counts() {
    let solved = solve(&plain(4, 6, &[Suffix::KeepHighest(3)]), &sum());
    let counts = [
        1u32, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21,
    ];
    let found = solved
        .outcomes
        .into_iter()
        .map(|(outcome, weight)| (outcome.sum, weight));
    assert!(found.eq((3..).zip(counts.map(UBig::from))));
    assert_eq!(solved.denominator, UBig::from(1296u32));
}

#[test]
fn large_pools_have_their_known_means() {
    let reroll_ones = || Suffix::RerollOnce(Test::Equal(1));
    for (dice, expected) in [
        (plain(1000, 6, &[]), 3500.0),
        (plain(100, 100, &[]), 5050.0),
        (plain(50, 10, &[Suffix::KeepHighest(25)]), 198.357842681),
        (
            plain(20, 10, &[Suffix::Compound, Suffix::KeepHighest(5)]),
            57.382116745,
        ),
        (plain(100, 6, &[Suffix::Explode]), 420.0),
        (plain(120, 6, &[reroll_ones()]), 470.0),
        (plain(4, 1000, &[reroll_ones()]), 4.0 * (500.5 + 0.4995)),
        (
            plain(9, 6, &[Suffix::DropLowest(2), Suffix::DropHighest(2)]),
            17.5,
        ),
        (
            plain(2, 2000, &[])
                .combine(&plain(1, 3000, &[]), true)
                .unwrap(),
            500.5,
        ),
    ] {
        let solved = solve(&dice, &sum());
        assert!(
            (mean(&solved) - expected).abs() < 2e-9,
            "{dice}: {}",
            mean(&solved)
        );
        assert!(ratio(&cut(&solved), &solved.denominator) <= 5e-13, "{dice}");
    }
}

#[test]
fn measures_of_large_pools_need_no_list_of_faces() {
    let few_states = |dice, wanted| distribution(&dice, &wanted, 0.0, 100).unwrap().outcomes;
    let highest = few_states(plain(100, 6, &[]), measure(Measure::Highest, 0));
    assert_eq!(highest[1].1, UBig::from(2u8).pow(100) - 1u8);
    let successes = few_states(plain(20, 10, &[]), measure(Measure::Successes, 8));
    assert_eq!(successes[1].1, UBig::from(7u8).pow(19) * 3u8 * 20u8);
}

#[test]
fn explosions_that_a_keep_bounds_are_not_cut_off() {
    let solved = solve(
        &plain(1, 6, &[Suffix::Explode, Suffix::KeepHighest(2)]),
        &sum(),
    );
    let (twelve, weight) = solved.outcomes.last().unwrap();
    assert_eq!(
        (twelve.sum, weight * 36u8),
        (12, solved.denominator.clone())
    );
    assert!(cut(&solved).is_zero());
}

#[test]
fn what_is_too_large_is_refused() {
    let pool = Wanted {
        pool: true,
        ..Wanted::default()
    };
    for (dice, wanted) in [
        (plain(1, 1_000_000_000, &[]), sum()),
        (plain(10_000, 100, &[]), sum()),
        (plain(1000, 6, &[Suffix::DropLowest(500)]), sum()),
        (plain(20, 10, &[]), pool),
    ] {
        let problem = distribution(&dice, &wanted, 5e-13, ODDS_STATES).unwrap_err();
        assert_eq!(problem.code, Code::StateLimit);
        assert!(problem.message.starts_with(&dice.to_string()));
    }
}

#[test]
fn a_sum_that_can_overflow_is_an_error() {
    let dice = Dice::new(2, Die::with_faces(&[1, i64::MAX]).unwrap(), &[]).unwrap();
    assert!(
        distribution(&dice, &sum(), 0.0, 100)
            .unwrap_err()
            .message
            .contains("overflow")
    );
}

fn any_suffix() -> impl Strategy<Value = Suffix> {
    (0..13usize, 0..3usize, 0..4u32, -1..6i64).prop_map(|(sort, test, count, face)| {
        let test = [Test::Equal, Test::AtMost, Test::AtLeast][test](face);
        [
            Suffix::KeepHighest(count),
            Suffix::KeepLowest(count),
            Suffix::DropHighest(count),
            Suffix::DropLowest(count),
            Suffix::RerollOnce(test),
            Suffix::RerollAlways(test),
            Suffix::Explode,
            Suffix::Compound,
            Suffix::AtLeast(face),
            Suffix::AtMost(face),
            Suffix::RerollLowest(count),
            Suffix::RerollHighest(count),
            Suffix::SetLowest(face),
        ][sort]
            .clone()
    })
}

fn any_faces() -> impl Strategy<Value = FaceSet> {
    prop::collection::vec(-1..5i64, 0..4).prop_map(|faces| FaceSet::of(&faces))
}

fn any_verb() -> impl Strategy<Value = (Verb, Argument)> {
    use Verb::*;
    let limit = prop_oneof![Just(Argument::NO_LIMIT), 0..3i64];
    let counted = [
        Times,
        Extra,
        KeepHighest,
        KeepLowest,
        DropLowest,
        DropHighest,
        AtLeast,
    ];
    prop_oneof![
        (any_faces(), limit).prop_map(|(faces, most)| (Reroll, Argument::with_faces(faces, most))),
        any_faces().prop_map(|faces| (Explode, Argument::with_faces(faces, Argument::NO_LIMIT))),
        (prop::sample::select(counted.to_vec()), 0..3i64)
            .prop_map(|(verb, count)| (verb, count.into())),
    ]
}

pub(in crate::dice) fn any_dice() -> impl Strategy<Value = Dice> {
    let few = (1..4i64, 2..6u32).prop_map(|(count, sides)| plain(count, sides, &[]));
    let two_groups = (few.clone(), few.clone(), any::<bool>())
        .prop_map(|(first, second, subtract)| first.combine(&second, subtract).unwrap());
    let start = prop_oneof![any_suffixed_dice(), few, two_groups];
    let changed = (start, prop::collection::vec(any_verb(), 1..4)).prop_map(|(dice, verbs)| {
        let apply = |dice: Dice, (verb, argument): (Verb, Argument)| {
            dice.apply(verb, argument).unwrap_or(dice)
        };
        verbs.into_iter().fold(dice, apply)
    });
    prop_oneof![any_suffixed_dice(), changed]
}

fn any_suffixed_dice() -> impl Strategy<Value = Dice> {
    let face = prop_oneof![8 => -2..4i64, 1 => Just(1_000_000)];
    let die = prop_oneof![
        4 => (1..5u32).prop_map(Die::Sides),
        1 => Just(Die::Fudge),
        2 => prop::collection::vec(face, 1..4).prop_map(|faces| Die::Listed(faces.into())),
    ];
    let group = (0..7i64, die, prop::collection::vec(any_suffix(), 0..4))
        .prop_filter_map("endless", |(count, die, suffixes)| {
            Dice::new(count, die, &suffixes).ok()
        });
    let groups = prop::collection::vec((group, prop::bool::weighted(0.2)), 1..3);
    groups.prop_map(|groups| {
        let add = |all: Dice, (group, subtract)| all.combine(&group, subtract).unwrap();
        groups.into_iter().fold(Dice::default(), add)
    })
}

fn any_wanted() -> impl Strategy<Value = Wanted> {
    use Measure::*;
    let measure = prop::sample::select(&[Highest, Lowest, HighestNatural, Successes, Sides][..]);
    let measure = prop_oneof![
        5 => (measure, (0..4i64).prop_map(Argument::from)),
        1 => (0..4i64, any::<bool>()).prop_map(|(face, is_of_faces)| (Showing { takes_list: false, is_of_faces }, face.into())),
        1 => any_faces().prop_map(|faces| (Measure::showing(true), Argument::with_faces(faces, 0))),
    ];
    let measures = prop::collection::vec(measure, 0..3);
    (any::<bool>(), measures, prop::bool::weighted(0.2)).prop_map(|(sum, measures, pool)| Wanted {
        sum,
        measures,
        pool,
    })
}

fn enumerate(dice: &Dice, wanted: &Wanted, cutoff: f64) -> Option<Distribution<Outcome>> {
    let found = explore(cutoff, 2_000, |faces| {
        let mut roll = dice.roll(faces)?;
        roll.pool.simplify();
        let read = |(measure, argument): &(Measure, Argument)| {
            roll.pool.measure(*measure, argument.clone())
        };
        Ok(Outcome {
            sum: if wanted.sum { roll.total } else { 0 },
            measures: wanted.measures.iter().map(read).collect(),
            pool: if wanted.pool {
                roll.pool
            } else {
                Default::default()
            },
        })
    });
    found.ok()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Where nothing is cut off, the bounds below make the two equal.
    #[test]
    fn distributions_agree_with_rolling_every_way(dice in any_dice(), wanted in any_wanted()) {
        let cutoff = 2e-3;
        let Some(rolled) = enumerate(&dice, &wanted, cutoff) else { return Ok(()) };
        let solved = distribution(&dice, &wanted, cutoff, ODDS_STATES).unwrap();
        prop_assert!(solved.outcomes.is_sorted_by(|(a, _), (b, _)| a < b));
        prop_assert!(solved.outcomes.iter().all(|(_, weight)| !weight.is_zero()));
        let explodes = dice.groups.iter().flat_map(|group| &group.suffixes).any(|suffix| suffix.explodes())
            || dice.joint.iter().any(|joint| joint.verb == Verb::Explode);
        for (one, other) in [(&solved, &rolled), (&rolled, &solved)] {
            prop_assert!(explodes || cut(one).is_zero());
            prop_assert!(ratio(&cut(one), &one.denominator) <= cutoff);
            let others: BTreeMap<_, _> = other.outcomes.iter().cloned().collect();
            let mut excess = UBig::ZERO;
            for (outcome, weight) in &one.outcomes {
                let ours = weight * &other.denominator;
                let theirs = others.get(outcome).unwrap_or(&UBig::ZERO) * &one.denominator;
                excess += (&ours).max(&theirs) - &theirs;
            }
            prop_assert!(excess <= cut(other) * &one.denominator, "{dice}");
        }
    }
}
