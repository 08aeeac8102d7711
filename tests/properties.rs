//! What holds on random boards under random mixes of the built-in rules.

#[path = "properties/written_rules.rs"]
mod written_rules;

use std::collections::{BTreeMap, HashMap};

use ladders::prelude::*;
use ladders::testkit::Laws;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn boards() -> impl Strategy<Value = Board> {
    (0..3u32, 4..40u32).prop_flat_map(|(start, size)| {
        vec((start + 1..size, start.max(1)..=size), 0..10).prop_map(move |pairs| {
            let jumps = BTreeMap::from_iter(pairs);
            let unchained = jumps.iter().filter(|(_, to)| !jumps.contains_key(to));
            let builder = Board::builder(size).start(start);
            builder.jumps(unchained.map(|(&from, &to)| (from, to))).build().unwrap()
        })
    })
}

fn dice() -> impl Strategy<Value = DiceSpec> {
    (1..3u32, 2..7u32, 0..3).prop_map(|(count, sides, kind)| match kind {
        0 => DiceSpec::standard(count, sides).unwrap(),
        1 => DiceSpec::crooked(count, sides).unwrap(),
        _ => DiceSpec::weighted(count, &[1.0, 0.0, 2.5, 1.0]).unwrap(),
    })
}

fn extra_rolls() -> impl Strategy<Value = ExtraRoll> {
    use StreakPenalty::{Forfeit, Restart, Rewind};
    let triggers = vec![ExtraRoll::never(), ExtraRoll::on_doubles(), ExtraRoll::on_totals([2, 4])];
    (select(triggers), select(vec![None, Some(2), Some(3)]), select(vec![Forfeit, Rewind, Restart]))
        .prop_map(|(trigger, limit, penalty)| trigger.with_limit(limit).with_penalty(penalty))
}

prop_compose! {
    fn variants()(
        board in boards(),
        dice in dice(),
        overshoot in select(vec![Overshoot::Stay, Overshoot::Bounce, Overshoot::Allow]),
        doubles in extra_rolls(),
        entry in vec(1..7u32, 0..3),
        mut special in vec(1..40u32, 0..6),
        collision in select(vec![Collision::Share, Collision::Bump, Collision::Swap]),
        finish in select(vec![Finish::First, Finish::Ranked]),
    ) -> Variant {
        let between = board.start() + 1..board.size();
        special.retain(|&cell| between.contains(&cell) && board.jump_from(cell).is_none());
        let (skip, again): (Vec<_>, Vec<_>) = special.into_iter().partition(|cell| cell % 2 == 0);
        let rules = RuleSet::new()
            .with_overshoot(overshoot)
            .with_doubles(doubles)
            .with_entry(entry)
            .with_skip_cells(skip)
            .with_again_cells(again)
            .with_interaction(collision)
            .with_finish(finish);
        Variant::new(board).with_dice(dice).with_rules(rules).unwrap()
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_built_in_rules_keep_the_laws(variant in variants(), seed: u64) {
        prop_assert_eq!(Laws::new().with_games(4).with_seed(seed).check(&variant), Ok(()));
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_board_is_refused_or_holds_every_jump_without_a_chain(
        size in 0..14u32,
        start in 0..3u32,
        jumps in vec((0..14u32, 0..14u32), 0..4),
    ) {
        match Board::builder(size).start(start).jumps(jumps.clone()).build() {
            Err(error) => prop_assert!(!error.faults().is_empty()),
            Ok(board) => {
                prop_assert_eq!(board.jumps().len(), jumps.len());
                prop_assert_eq!((board.resolve(start), board.resolve(size)), (start, size));
                for (from, to) in jumps {
                    prop_assert!(from != to && board.contains(from) && board.contains(to));
                    prop_assert_eq!((board.resolve(from), board.resolve(to)), (to, to));
                }
            }
        }
    }

    #[test]
    fn board_dice_and_rules_survive_json(variant in variants()) {
        let parts = (variant.board().clone(), variant.dice().clone(), variant.rules().clone());
        let json = serde_json::to_string(&parts).unwrap();
        prop_assert_eq!(serde_json::from_str::<(Board, DiceSpec, RuleSet)>(&json).unwrap(), parts);
    }

    #[test]
    fn the_events_alone_tell_the_whole_game(variant in variants(), players in 1..5usize, seed: u64) {
        let board = variant.board().clone();
        let names = &["a", "b", "c", "d"][..players];
        let mut game = Game::new(variant, names).unwrap().with_seed(seed);
        let ended = game.play_to_end(200).is_ok();

        let mut cells: HashMap<_, _> = game.players().map(|name| (name, board.start())).collect();
        let mut next = Some("a");
        for turn in game.history() {
            prop_assert_eq!(Some(turn.player()), next);
            prop_assert_eq!(cells.insert(turn.player(), turn.to()), Some(turn.from()));
            prop_assert!(turn.from() != board.size() && board.contains(turn.to()));
            prop_assert_eq!(board.jump_from(turn.to()), None);
            prop_assert_eq!(turn.reason() == Reason::Win, turn.to() == board.size());
            for rival in turn.displaced() {
                prop_assert_eq!(cells.insert(rival.player(), rival.to()), Some(rival.from()));
            }
            next = turn.next_player();
        }
        prop_assert_eq!(cells, game.positions().collect());
        prop_assert_eq!((next, next.is_none()), (game.current_player(), ended));
    }
}
