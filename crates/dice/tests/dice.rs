//! Rolls, dice and their descriptions.

use ladders_dice::internal::{Detail, Outcomes};
use ladders_dice::*;
use rand_core::{Rng, TryRng};

fn roll(text: &str) -> Roll {
    text.parse().unwrap()
}

fn first_rolls(mut dice: impl Dice, count: usize) -> String {
    (0..count).map(|_| dice.roll().unwrap().to_string()).collect::<Vec<_>>().join(",")
}

fn weighted() -> DiceSpec {
    DiceSpec::weighted(1, &[1.0, 0.0, 1.0, 2.5]).unwrap()
}

fn spinner() -> DiceSpec {
    DiceSpec::from_outcomes([("3", 1.0), ("1", 1.5), ("5", 0.0), ("2+2", 1.0), ("1", 0.5)]).unwrap()
}

/// These sequences are a promise to users. They were worked out apart from this crate, from the
/// definitions of SplitMix64 and xoshiro256++.
#[test]
fn a_seed_gives_the_pinned_faces() {
    assert_eq!(SeededRng::new(0).next_u64(), 5987356902031041503);
    assert_eq!(
        first_rolls(StandardDice::seeded(1, 6, 7).unwrap(), 16),
        "1,2,5,3,6,3,5,2,6,1,1,2,5,1,3,1"
    );
    assert_eq!(
        first_rolls(StandardDice::seeded(3, 255, u64::MAX).unwrap(), 4),
        "87+230+228,70+168+103,226+125+162,218+88+165"
    );
    assert_eq!(
        first_rolls(CrookedDice::seeded(1, 7, 7).unwrap(), 16),
        "2,2,6,4,6,4,6,2,6,2,2,2,6,2,4,2"
    );
    assert_eq!(
        first_rolls(RandomDice::seeded(weighted(), 7), 16),
        "1,1,4,3,4,4,4,3,4,1,1,1,4,1,4,1"
    );
    assert_eq!(
        first_rolls(RandomDice::seeded(spinner(), 7), 16),
        "1,1,2+2,1,3,1,2+2,1,3,1,1,1,2+2,1,1,1"
    );
}

#[test]
fn the_generator_gives_the_same_bits_in_every_width() {
    let word = SeededRng::new(3).next_u64();
    let mut bytes = [0; 8];
    SeededRng::new(3).fill_bytes(&mut bytes);
    assert_eq!(bytes, word.to_le_bytes());
    assert_eq!(u64::from(SeededRng::new(3).next_u32()), word >> 32);
}

#[test]
fn dice_fall_as_their_description_says() {
    const THROWS: usize = 20_000;
    let fair = DiceSpec::standard(2, 3).unwrap();
    for spec in [fair, DiceSpec::crooked(2, 5).unwrap(), weighted(), spinner()] {
        let mut dice = RandomDice::seeded(spec.clone(), 1);
        let rolls: Vec<Roll> = (0..THROWS).map(|_| dice.roll().unwrap()).collect();
        assert!(rolls.iter().all(|&roll| spec.can_show(roll)), "{spec}");
        for (outcome, chance) in spec.outcomes().unwrap() {
            let share =
                rolls.iter().filter(|&&roll| roll == outcome).count() as f64 / THROWS as f64;
            assert!((share - chance).abs() < 0.015, "{spec}: {outcome} {share} {chance}");
        }
    }
}

/// A generator that gives one word for ever, or fails.
struct Stuck(Option<u64>);

impl TryRng for Stuck {
    type Error = std::fmt::Error;

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        self.0.ok_or(std::fmt::Error)
    }

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
        Err(std::fmt::Error)
    }
}

#[test]
fn extreme_words_give_the_extreme_possible_faces() {
    let edges_never = DiceSpec::weighted(1, &[0.0, 1e308, 1e308, 0.0]).unwrap();
    for (word, fair, weighted) in [(0, "1+1", "2"), (u64::MAX, "6+6", "3")] {
        assert_eq!(first_rolls(StandardDice::with_rng(2, 6, Stuck(Some(word))).unwrap(), 1), fair);
        let dice = RandomDice::with_rng(edges_never.clone(), Stuck(Some(word)));
        assert_eq!(first_rolls(dice, 1), weighted);
    }
}

#[test]
fn a_failing_generator_is_an_error() {
    let result = StandardDice::with_rng(1, 6, Stuck(None)).unwrap().roll();
    assert!(matches!(result, Err(DiceError::Source { .. })));
}

#[test]
fn boxed_dice_roll_and_describe_themselves() {
    let dice: Box<dyn Dice> = Box::new(CrookedDice::seeded(2, 2, 0).unwrap());
    assert_eq!(dice.spec(), DiceSpec::crooked(2, 2).ok());
    assert_eq!(first_rolls(dice, 1), "2+2");
}

#[test]
fn doubles_are_two_or_more_equal_faces() {
    let doubles = ["3", "3+3", "1+5", "2+2+2", "2+2+3"].map(|text| roll(text).is_doubles());
    assert_eq!(doubles, [false, true, false, true, false]);
    assert_eq!(Roll::new(&[255; 8]).unwrap().total(), 2040);
}

#[test]
fn every_way_to_write_a_roll_agrees() {
    for four in
        [4.into_roll(), 4u8.into_roll(), 4u32.into_roll(), [4].into_roll(), " 4".into_roll()]
    {
        assert_eq!(four.unwrap().faces(), [4]);
    }
    assert_eq!([1, 2][..].into_roll(), Ok(roll("1 + 2")));
    assert_eq!(vec![1, 2].into_roll(), Ok(roll("1+2")));
    assert_eq!(format!("{:>4}|{:?}", roll("1+2"), roll("1+2")), " 1+2|Roll(1+2)");
}

#[test]
fn bad_rolls_name_their_value() {
    let not_a_roll = |text: &str| DiceError::NotARoll { text: text.to_owned() };
    for (result, error) in [
        (0.into_roll(), DiceError::Face { face: 0 }),
        ((-1).into_roll(), DiceError::Face { face: -1 }),
        (260u32.into_roll(), DiceError::Face { face: 260 }),
        ("2+256".into_roll(), DiceError::Face { face: 256 }),
        ([].into_roll(), DiceError::Count { count: 0 }),
        ([1; 9].into_roll(), DiceError::Count { count: 9 }),
        ("2+".into_roll(), not_a_roll("2+")),
        ("six".into_roll(), not_a_roll("six")),
    ] {
        assert_eq!(result, Err(error));
    }
    assert!(serde_json::from_str::<Roll>("[0]").is_err());
}

#[test]
fn a_script_gives_its_rolls_and_then_runs_out() {
    let mut dice: ScriptedDice = "3, 2+2, 1".parse().unwrap();
    assert_eq!((dice.spec(), dice.to_string().as_str()), (None, "3,2+2,1"));
    assert_eq!([dice.roll(), dice.roll()], [Ok(roll("3")), Ok(roll("2+2"))]);
    assert_eq!(dice.remaining(), [roll("1")]);
    assert_eq!(
        [dice.roll(), dice.roll()],
        [Ok(roll("1")), Err(DiceError::ScriptRanOut { rolls: 3 })]
    );
    assert_eq!(" ".parse::<ScriptedDice>().unwrap().remaining(), []);
    assert!("3,,1".parse::<ScriptedDice>().is_err());
    assert_eq!(ScriptedDice::new([[1, 2], [6, 6]]), "1+2,6+6".parse());
}

#[test]
fn bad_descriptions_name_their_value() {
    let weight = |place, weight: &str| DiceError::Weight { place, weight: weight.to_owned() };
    for (result, error) in [
        (DiceSpec::standard(0, 6), DiceError::Count { count: 0 }),
        (DiceSpec::standard(9, 6), DiceError::Count { count: 9 }),
        (DiceSpec::standard(1, 0), DiceError::Sides { sides: 0 }),
        (DiceSpec::standard(1, 256), DiceError::Sides { sides: 256 }),
        (DiceSpec::crooked(1, 1), DiceError::NoEvenFace),
        (DiceSpec::weighted(1, &[]), DiceError::Sides { sides: 0 }),
        (DiceSpec::weighted(1, &[0.0, 0.0]), DiceError::NoWeight),
        (DiceSpec::weighted(1, &[1.0, -1.0]), weight(2, "-1.0")),
        (DiceSpec::weighted(1, &[f64::NAN, 1.0]), weight(1, "NaN")),
        (DiceSpec::weighted(1, &[1.0, f64::INFINITY]), weight(2, "inf")),
        (DiceSpec::weighted(1, &[1e-20, 1e20]), weight(1, "1e-20")),
        (DiceSpec::from_outcomes([(1, 1e308), (1, 1e308)]), weight(1, "inf")),
        (DiceSpec::from_outcomes([(1, 0.0)]), DiceError::NoWeight),
        (
            DiceSpec::from_outcomes(std::iter::repeat((1, 1.0))),
            DiceError::TooManyOutcomes { limit: 100_000 },
        ),
    ] {
        assert_eq!(result, Err(error));
    }
}

#[test]
fn dice_know_what_they_cannot_show() {
    for (spec, impossible) in [
        (DiceSpec::default(), "7"),
        (DiceSpec::default(), "1+1"),
        (DiceSpec::standard(2, 6).unwrap(), "4"),
        (DiceSpec::crooked(1, 6).unwrap(), "3"),
        (DiceSpec::crooked(1, 7).unwrap(), "8"),
        (weighted(), "2"),
        (weighted(), "5"),
        (spinner(), "5"),
    ] {
        assert!(!spec.can_show(roll(impossible)), "{spec} shows {impossible}");
    }
}

#[test]
fn merged_outcomes_keep_the_chance_of_each_total_and_of_doubles() {
    let uneven = DiceSpec::weighted(3, &[1.0, 0.0, 2.0, 0.5, 1.0]).unwrap();
    for spec in [DiceSpec::standard(4, 6).unwrap(), uneven, spinner()] {
        let (all, merged) = (spec.outcomes().unwrap(), spec.chances(Detail::Totals).unwrap());
        assert!((merged.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-12);
        for (roll, chance) in merged {
            let class = |roll: Roll| (roll.total(), roll.is_doubles());
            let alike = all.iter().filter(|(other, _)| class(*other) == class(roll));
            assert!((alike.map(|(_, chance)| chance).sum::<f64>() - chance).abs() < 1e-12);
            assert!(spec.can_show(roll));
        }
    }
}

#[test]
fn huge_weights_do_not_overflow_the_chances() {
    let outcomes = DiceSpec::weighted(2, &[1e300, 1e300]).unwrap().outcomes().unwrap();
    assert_eq!(outcomes.iter().map(|&(_, chance)| chance).collect::<Vec<_>>(), [0.25; 4]);
}

#[test]
fn large_dice_are_listed_only_when_merged() {
    assert_eq!(DiceSpec::standard(5, 10).unwrap().outcomes().unwrap().len(), 100_000);
    let too_many = DiceSpec::from_outcomes(std::iter::repeat_n((1, 1.0), 100_001));
    assert_eq!(too_many, Err(DiceError::TooManyOutcomes { limit: 100_000 }));
    let large = DiceSpec::standard(8, 20).unwrap();
    assert_eq!(large.outcomes(), Err(DiceError::TooManyOutcomes { limit: 100_000 }));
    // The totals 9 to 159 without doubles, and 20 doubles.
    assert_eq!(large.chances(Detail::Totals).unwrap().len(), 151 + 20);
}

#[test]
fn descriptions_round_trip_and_display() {
    for (spec, json, text) in [
        (DiceSpec::default(), r#"{"count":1,"sides":6,"crooked":false}"#, "1d6"),
        (
            DiceSpec::crooked(2, 8).unwrap(),
            r#"{"count":2,"sides":8,"crooked":true}"#,
            "2d8 crooked",
        ),
        (
            weighted(),
            r#"{"count":1,"sides":4,"crooked":false,"weights":[1.0,0.0,1.0,2.5]}"#,
            "1d4 weighted 1:0:1:2.5",
        ),
        (spinner(), r#"{"outcomes":[[[1],2.0],[[2,2],1.0],[[3],1.0]]}"#, "dice of 1:2 2+2:1 3:1"),
    ] {
        assert_eq!(serde_json::to_string(&spec).unwrap(), json);
        assert_eq!(serde_json::from_str::<DiceSpec>(json).unwrap(), spec);
        assert_eq!(spec.to_string(), text);
    }
    let listing = |rolls| DiceSpec::from_outcomes((1..=rolls).map(|face: u8| (face, 1.0))).unwrap();
    assert!(listing(12).to_string().ends_with("11:1 12:1"));
    assert_eq!(listing(13).to_string(), "dice of 13 outcomes");
    assert_eq!((spinner().count(), spinner().sides()), (2, 3));
    assert_eq!(serde_json::from_str::<DiceSpec>("{}").unwrap(), DiceSpec::default());
}

#[test]
fn contradictory_descriptions_are_refused() {
    for (json, words) in [
        (r#"{"weights":[1,1],"crooked":true}"#, "weights and crooked"),
        (r#"{"weights":[1,1],"sides":6}"#, "2 weights and 6 sides"),
        (r#"{"outcomes":[[[1],1]],"count":1}"#, "outcomes and count"),
        (r#"{"side":6}"#, "side"),
    ] {
        let message = serde_json::from_str::<DiceSpec>(json).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_number_of_faces_must_agree_with_the_sides() {
    let read = serde_json::from_str::<DiceSpec>;
    assert_eq!(read(r#"{"faces":8,"sides":8}"#).unwrap(), DiceSpec::standard(1, 8).unwrap());
    assert!(read(r#"{"faces":8,"sides":6}"#).unwrap_err().to_string().contains("faces and sides"));
}

#[test]
fn a_sample_shows_each_of_its_rolls_equally_often() {
    let sample = internal::sample_of([roll("1+2"), roll("9")]).unwrap();
    assert_eq!(sample.outcomes().unwrap(), [(roll("1+2"), 0.5), (roll("9"), 0.5)]);
}
