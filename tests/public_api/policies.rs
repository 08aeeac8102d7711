//! Each trait, implemented with its required items alone, and again with every hook.

use ladders::*;

use crate::{Outcome, small};

implement! {
    [Copy + Eq] Move, Verdict, Effect;
    [Copy] Context<'static>;
    [Sized] Landing<'static>, Table<'static>;
    [Memory] (), bool, u8, Option<(u32, bool)>;
    [OvershootPolicy + DoublesPolicy + HouseRule + Interaction] Box<Least>;
    [HouseRule] Option<Least>, (Least, Least), (Least, Least, Least), (Least, Least, Least, Least);
}

#[derive(Debug)]
struct Least;

impl OvershootPolicy for Least {
    fn resolve(&self, _: &Context<'_>) -> Move {
        Move::Stay
    }
}

impl DoublesPolicy for Least {
    type Streak = ();

    fn judge(&self, _: &Context<'_>, _: &mut ()) -> Verdict {
        Verdict::Pass
    }
}

impl HouseRule for Least {
    type Memory = ();
}

impl Interaction for Least {
    fn after_move(&self, _: &mut Table<'_>) {}
}

/// It has no `Debug` and no `Clone`, which a policy must never need.
struct Most;

impl OvershootPolicy for Most {
    fn resolve(&self, cx: &Context<'_>) -> Move {
        Move::To(cx.board().start() + cx.excess())
    }

    fn name(&self) -> String {
        "wrap".to_owned()
    }
}

impl DoublesPolicy for Most {
    type Streak = bool;

    fn judge(&self, cx: &Context<'_>, is_second: &mut bool) -> Verdict {
        match (cx.roll().total(), std::mem::replace(is_second, true)) {
            (6, false) => Verdict::Again,
            (6, true) => Verdict::Forfeit { to: cx.from() },
            _ => Verdict::Pass,
        }
    }

    fn name(&self) -> String {
        "one six".to_owned()
    }
}

impl HouseRule for Most {
    type Memory = bool;

    fn may_move(&self, _: &Context<'_>, is_sulking: &mut bool) -> bool {
        !std::mem::take(is_sulking)
    }

    fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, _: &mut bool) {
        match (landing.cell(), landing.jump(), landing.effect()) {
            (_, Some(jump), _) if jump.is_snake() => landing.ignore_jump(),
            (1u32, ..) => landing.land_on(3u32),
            (2, ..) => landing.move_to(3u32),
            (4, None, Effect::None) => landing.set_effect(Effect::SkipTurn),
            _ => {}
        }
    }

    fn on_forfeit(&self, _: &Context<'_>, is_sulking: &mut bool) {
        *is_sulking = true;
    }

    fn name(&self) -> String {
        "moods".to_owned()
    }
}

impl Interaction for Most {
    fn after_move(&self, table: &mut Table<'_>) {
        let rivals: Vec<(usize, u32)> = table.rivals().collect();
        if rivals.iter().any(|&(_, cell)| cell == table.to()) && table.effect() == Effect::None {
            let step_back = table.from().max(table.board().start() + table.roll().total());
            table.place(table.mover(), step_back);
            table.set_effect(Effect::RollAgain);
        }
    }

    fn name(&self) -> String {
        "give way".to_owned()
    }
}

fn custom<R: Rules>(rules: &R) -> (Vec<(&'static str, String)>, RuleSet) {
    (rules.custom_policies(), rules.built_in())
}

fn first_memory<R: Rules>(state: &State<R>) -> R::Memory {
    state.memories()[0].clone()
}

#[test]
fn default_hooks_and_names() -> Outcome {
    let rules = RuleSet::new().with_overshoot(Least).with_doubles(Least);
    let rules = rules.with_house_rule(Least).with_interaction(Least);
    let named = ["overshoot", "doubles", "house_rule", "interaction"].map(|s| (s, "least".into()));
    assert_eq!(custom(&rules), (named.to_vec(), RuleSet::new()));
    assert_eq!(Game::new(small().with_rules(rules)?, ["alice"])?.roll(3)?.to(), 11);
    Ok(())
}

#[test]
fn every_hook() -> Outcome {
    let overshoot: Box<dyn OvershootPolicy> = Box::new(Most);
    let doubles: Box<dyn DoublesPolicy<Streak = bool>> = Box::new(Most);
    let house_rule: Box<dyn HouseRule<Memory = bool>> = Box::new(Most);
    let interaction: Box<dyn Interaction> = Box::new(Most);
    let rules = RuleSet::new().with_overshoot(overshoot).with_doubles(doubles);
    let variant =
        small().with_rules(rules.with_house_rule(house_rule).with_interaction(interaction))?;
    assert_eq!(variant.rules().to_string(), "overshoot wrap, one six, give way, moods");

    let mut game = Game::new(variant, ["a", "b"])?;
    let script = [
        (1, "a rolls 1: 0 -> 1, ladder to 11"),
        (1, "b rolls 1: 0 -> 1, rolls again"),
        (1, "b rolls 1: 1 -> 2, then to 3"),
        (6, "a rolls 6: 11 -> 17, rolls again"),
        (6, "a rolls 6: forfeit, stays on 17"),
    ];
    for (roll, told) in script {
        assert_eq!(game.roll(roll)?.to_string(), told);
    }
    assert!(first_memory(game.state()));
    assert!(game.roll(1)?.loses_turn());
    assert_eq!(game.roll(1)?.reason(), Reason::NoMove);
    assert_eq!(game.roll(1)?.to(), 18);
    Ok(())
}
