use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;

use ladders::analysis::*;
use ladders::house::*;
use ladders::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json};

implement! {
    [Sized] Bot, Advice, Decision, Bot<RuleSet>;
    [Copy + Default + Eq + Hash + Display + FromStr + Serialize + DeserializeOwned] Strategy;
    [Copy + PartialEq + Serialize] Prospect;
    [Clone + Default] Watch;
    [Clone + Eq + Error] UnknownStrategy;
}

/// The die always shows 1, and a player may hurry straight to the goal from the start.
struct Hurry;

impl HouseRule for Hurry {
    type Memory = ();

    fn on_roll(&self, at: &mut AtRoll<'_>, _: &mut ()) {
        if at.cell() == 0 && at.choose("Hurry?", &["No", "Yes"]) == 1 {
            at.set_steps(2);
        }
    }
}

fn hurry() -> Variant<impl Rules> {
    let variant = Variant::new(Board::builder(2).build().unwrap());
    let variant = variant.with_dice(DiceSpec::standard(1, 1).unwrap());
    variant.with_rules(RuleSet::new().with_house_rule(Hurry)).unwrap()
}

#[test]
fn strategies() -> Outcome {
    let all: &[Strategy] = Strategy::ALL;
    assert_eq!(all[..4], [Strategy::Best, Strategy::Solo, Strategy::First, Strategy::Random]);
    assert_eq!([Strategy::default().to_string(), json(Strategy::Solo)], ["best", "\"solo\""]);
    assert_eq!("first".parse::<Strategy>()?.to_string(), "first");
    assert!("worst".parse::<Strategy>().unwrap_err().to_string().contains("worst"));
    Ok(())
}

#[test]
fn a_lone_pawns_best_play() -> Outcome {
    let first = Solo::following(&hurry(), 0u32, Strategy::First, Limits::default())?;
    assert!(first.has_choice() && first.mean_turns()? == 2.0 && first.advice()?.is_none());

    let best = Solo::new(&hurry())?;
    assert_eq!(best.shortest_game_with_answers(), Some(vec![("1".parse::<Roll>()?, vec![1usize])]));
    let advice = best.advice()?.expect("it has a choice");
    assert_eq!(advice.sentences(), ["Hurry? Choose \"Yes\".".to_owned()]);
    let decision = &advice.decisions()[0];
    assert_eq!((decision.state().positions(), decision.question().text()), (&[0][..], "Hurry?"));
    assert_eq!(
        (decision.answers(), decision.best(), decision.matters()),
        (&[0usize; 0][..], 1usize, true)
    );
    let Prospect::Alone { finish_chance, mean_turns, .. } = decision.prospects()[0] else {
        panic!()
    };
    assert_eq!((finish_chance, mean_turns), (1.0f64, Some(2.0f64)));
    Ok(())
}

#[test]
fn a_tables_best_play() -> Outcome {
    let (variant, roll) = (hurry(), Some("1".parse::<Roll>()?));
    let random = Odds::following(&variant, 2usize, Strategy::Random)?;
    assert_eq!((random.win(), random.strategy()), (&[0.75, 0.25][..], Some(Strategy::Random)));

    let state = variant.start(2)?;
    let mut live = LiveOdds::new(&variant, Limits::default()).with_strategy(Strategy::Best);
    let hints: Vec<Odds> = live.of_options(&state, roll, &[])?;
    assert_eq!([hints[0].win()[0], hints[1].win()[0]], [0.0, 1.0]);
    assert_eq!(live.in_roll(&state, roll, &[0usize])?, hints[0]);
    assert_eq!(live.against_random(&state)?.map(|win| win[0]), Some(1.0));
    let advice = live.advice(&state)?.expect("two players are solved");
    assert!(matches!(advice.decisions()[0].prospects()[1], Prospect::Duel { lead: 1.0, .. }));
    let lengths: Distribution = live.distribution(&state)?.in_rounds(2usize);
    assert_eq!((lengths.median(), lengths.sampled_games()), (Some(1), None::<u64>));

    let bot = Bot::new(&variant, 2usize, Strategy::Best, Limits::default());
    let answer: usize = bot.answer(&state, advice.decisions()[0].question(), &[], 0u64);
    assert_eq!((answer, bot.strategy()), (1, Strategy::Best));
    Ok(())
}

#[test]
fn a_watch() {
    let watch = Watch::new();
    assert!(watch.over(|| Solo::new(&hurry()).is_ok() && Watch::current().is_some()));
    assert!(watch.work() > 0u64 && !watch.is_cancelled());
    watch.cancel();
    assert_eq!(watch.over(|| Odds::new(&hurry(), 2)), Err(AnalysisError::Cancelled));
}
