use ladders_dice::DiceSpec;
use ladders_render::BoardPicture;
use ladders_render::internal::rules_in_words;
use ladders_rules::{
    Collision, Context, ExtraRoll, Finish, HouseRule, Move, Overshoot, OvershootPolicy, RuleSet,
    StreakPenalty,
};

use crate::{classic, plain, texts};

#[test]
fn the_page_tells_the_plain_rules() {
    let picture = BoardPicture::new(&classic()).draw().unwrap();
    assert_eq!(
        texts(picture.svg()).last_chunk().unwrap(),
        &[
            "Take turns to roll one die, and move that far.",
            "Land at a ladder's foot and climb up. Land on a snake's head and slide down.",
            "If your roll would take you past 100, stay where you are.",
            "The first to reach 100 wins!",
        ]
    );
}

#[test]
fn each_house_rule_has_a_sentence() {
    let rules = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(ExtraRoll::on_doubles().with_penalty(StreakPenalty::Restart))
        .with_entry([2, 4, 7, 8, 9, 10])
        .with_skip_cells([5])
        .with_again_cells([6])
        .with_interaction(Collision::Swap)
        .with_finish(Finish::Ranked);
    let variant = plain(30).with_dice(DiceSpec::standard(2, 6).unwrap()).with_rules(rules).unwrap();
    assert_eq!(
        rules_in_words(&variant),
        [
            "Take turns to roll two dice, and move the total.",
            "You must roll 2, 4 or 7 to 10 to leave the start.",
            "Roll doubles, and you roll again. \
             But three in a row end your turn, and you go back to the start.",
            "Stop on a cell with a die, and you roll again.",
            "Stop on a cell with an hourglass, and you miss your next turn.",
            "Stop on another player, and they go to where you came from.",
            "If you roll past 30, count the rest backwards.",
            "The first to reach 30 wins. The rest play on for places.",
        ]
    );
}

#[test]
fn doubles_go_unmentioned_with_one_die() {
    let doubles = plain(9).with_rules(RuleSet::new().with_doubles(ExtraRoll::on_doubles()));
    assert_eq!(rules_in_words(&doubles.unwrap()), rules_in_words(&plain(9)));
}

#[test]
fn unusual_dice_are_named() {
    for (dice, words) in [
        (DiceSpec::standard(1, 20), "roll one 20-sided die,"),
        (DiceSpec::crooked(3, 6), "roll three dice with only even numbers,"),
        (DiceSpec::weighted(1, &[1.0, 2.0]), "roll one loaded 2-sided die,"),
        (DiceSpec::from_outcomes([("1", 1.0), ("6", 1.0)]), "roll this game's own dice,"),
    ] {
        let first = rules_in_words(&plain(9).with_dice(dice.unwrap())).remove(0);
        assert!(first.contains(words), "{first}");
    }
}

#[test]
fn a_users_policy_goes_by_its_name_in_place_of_the_default() {
    struct WrapAround;
    impl OvershootPolicy for WrapAround {
        fn resolve(&self, cx: &Context<'_>) -> Move {
            Move::To(cx.excess())
        }
    }
    struct LuckyCharm;
    impl HouseRule for LuckyCharm {
        type Memory = ();
    }

    let rules = RuleSet::new().with_overshoot(WrapAround).with_house_rule(LuckyCharm);
    assert_eq!(
        rules_in_words(&plain(9).with_rules(rules).unwrap())[1..],
        [
            "If you roll past 9: wrap around.",
            "House rule: lucky charm.",
            "The first to reach 9 wins!"
        ]
    );
}
