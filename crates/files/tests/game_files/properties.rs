use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_files::internal::choices;
use ladders_files::{GameFile, Reader};
use ladders_rules::{RuleSet, Variant};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{jumps, read};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}

fn dice() -> impl Strategy<Value = DiceSpec> {
    let weight = || prop_oneof![Just(1.0), 1e-9..1e20];
    prop_oneof![
        (1..=8u32, 1..=255u32).prop_map(|(count, sides)| DiceSpec::standard(count, sides)),
        (1..=8u32, 2..=255u32).prop_map(|(count, sides)| DiceSpec::crooked(count, sides)),
        (1..=8u32, vec(weight(), 1..9)).prop_map(|(count, each)| DiceSpec::weighted(count, &each)),
        vec(("[1-9](\\+[1-9]){0,2}", weight()), 1..6).prop_map(|listed| {
            DiceSpec::from_outcomes(listed.iter().map(|(roll, weight)| (roll.as_str(), *weight)))
        }),
    ]
    .prop_map(Result::unwrap)
}

fn rules() -> impl Strategy<Value = RuleSet> {
    let word = |key| select(choices(key));
    let words = [word("overshoot"), word("streak_penalty"), word("collision"), word("finish")];
    let extra_roll = select(vec![json!("never"), json!("doubles"), json!([1, 6])]);
    let limit = select(vec![json!("none"), json!(2), json!(u32::MAX)]);
    (words, extra_roll, limit, vec(1..12u32, 0..3)).prop_map(|(words, extra_roll, limit, entry)| {
        let rules = json!({
            "overshoot": words[0], "streak_penalty": words[1], "collision": words[2],
            "finish": words[3], "extra_roll": extra_roll, "streak_limit": limit, "entry": entry,
        });
        serde_json::from_value(rules).unwrap()
    })
}

prop_compose! {
    /// Its cells are dealt out to jumps and special cells, so none is used twice.
    pub fn game()(
        cells in btree_set(2..100u32, 4..30).prop_map(Vec::from_iter).prop_shuffle(),
        size in 100..3000u32,
        start in 0..2u32,
        name in "(\\PC|[\"\\\\'#=`]){0,20}",
        columns in proptest::option::of(1..40u32),
        dice in dice(),
        rules in rules(),
    ) -> GameFile {
        let pairs = cells[2..].chunks_exact(2).map(|pair| (pair[0], pair[1]));
        let board = Board::builder(size).start(start).jumps(pairs).build().unwrap();
        let rules = rules.with_skip_cells([cells[0]]).with_again_cells([cells[1]]);
        let variant = Variant::new(board).with_dice(dice).with_rules(rules).unwrap();
        let game = GameFile::new(variant).with_name(&name).unwrap();
        columns.into_iter().fold(game, |game, columns| game.with_columns(columns).unwrap())
    }
}

/// Bits of every form, which reach further into the readers than random bytes do.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", " ", "  ", ",", ",", ";", "\t", "|", ":", "=", " = ", "->", "→", "-", "- ", ".",
    "[", "]", "{", "}", "(", ")", "\"", "'", "\"\"\"", "“", "\\", "\\u", "#", "//", "/*", "*/", "0",
    "1", "2", "4", "17", "-1", "100", "1e99", "4294967295", "１", "é", "\u{1b}", "\u{202e}", "size",
    "rows", "columns", "start", "from", "to", "top", "type", "snakes", "Ladder", "jumps", "dice",
    "weights", "name", "chains = follow", "sep=", "null", "new ", "x",
];

fn is_safe_to_show(bytes: &[u8]) -> bool {
    let Err(error) = Reader::new().with_max_size(2000).read(bytes) else { return true };
    let texts = error.faults().iter().flat_map(|f| [Some(f.message()), f.help(), f.excerpt()]);
    !error.faults().is_empty() && !texts.flatten().any(|text| text.contains(char::is_control))
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn what_is_written_reads_back(game in game()) {
        prop_assert_eq!(&read(&game.to_toml()).into_game(), &game);
        prop_assert_eq!(&read(&game.to_json()).into_game(), &game);
        prop_assert_eq!(jumps(read(&game.to_csv()).game()), jumps(&game));
    }

    #[test]
    fn other_parsers_and_writers_agree(game in game()) {
        let canonical = serde_json::to_value(&game).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Value>(&game.to_json()).unwrap(), &canonical);
        prop_assert_eq!(&toml::from_str::<Value>(&game.to_toml()).unwrap(), &canonical);
        prop_assert_eq!(&serde_json::from_value::<GameFile>(canonical.clone()).unwrap(), &game);
        prop_assert_eq!(&read(&canonical.to_string()).into_game(), &game);
        prop_assert_eq!(&read(&toml::to_string_pretty(&game).unwrap()).into_game(), &game);
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused(game in game(), cut: Index) {
        let json = game.to_json();
        prop_assert!(Reader::new().read(&json.as_bytes()[..cut.index(json.len() - 1)]).is_err());
    }

    #[test]
    fn a_mistyped_or_missing_cell_is_never_dropped(
        game in game(),
        which: Index,
        slip in select(&["", "l4", "4O", "?", "x"][..]),
        header in select(&["", "from,to\n", "My board\n\n"][..]),
        separator in select(&[",", ";", "\t", " -> "][..]),
    ) {
        let ends = jumps(&game).into_iter().flat_map(|(from, to)| [from, to]);
        let mut ends = Vec::from_iter(ends.map(|cell| cell.to_string()));
        *which.get_mut(&mut ends) = slip.to_owned();
        let rows = Vec::from_iter(ends.chunks(2).map(|pair| pair.join(separator)));
        let text = format!("{header}{}", rows.join("\n"));
        prop_assert!(Reader::new().read(&text).is_err(), "{}", text);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_bytes_cause_a_panic(bytes in vec(any::<u8>(), 0..60)) {
        prop_assert!(is_safe_to_show(&bytes));
    }

    #[test]
    fn no_text_causes_a_panic(pieces in vec(select(PIECES), 0..30)) {
        prop_assert!(is_safe_to_show(pieces.concat().as_bytes()), "{:?}", pieces.concat());
    }
}
