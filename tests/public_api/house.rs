//! House rules, questions and what an application needs: the API that came with 0.2.0.

use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;

use ladders::house::*;
use ladders::testkit::{DiceMismatch, Matrix, check_dice};
use ladders::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json, small};

implement! {
    [Copy + Default + Eq + Hash] Properties, NoTableRule;
    [Clone + Default + Eq] Description;
    [Clone + Eq] InForce, CustomRule;
    [Clone + Eq + Display] Need, Question;
    [Clone + Eq + Display + Serialize + DeserializeOwned] Note;
    [Clone + Eq + Serialize + DeserializeOwned] Deed, Card;
    [Copy + Eq + Hash + Serialize + DeserializeOwned] Input, QuestionKind, Travel;
    [Clone + Default + Eq + Serialize + DeserializeOwned] WrittenRules;
    [Clone + Serialize + DeserializeOwned] SavedGame, SavedGame<RandomDice>, SavedGame<ScriptedDice>, StandardDice, CrookedDice;
    [Clone + DoublesPolicy<Streak = AnyMemory>] AnyDoubles;
    [Clone + Default + HouseRule<Memory = AnyMemory>] AnyHouseRules;
    [Copy + Eq] Layout;
    [Copy + Eq + Hash] Spot;
    [Clone + Default + Eq + Hash] AnyMemory;
    [Serialize + DeserializeOwned] SeededRng;
    [HouseRule] Option<NoHouseRule>;
    [Clone + Eq + Error] DiceMismatch;
    [TableRule] Box<NoTableRule>, Option<NoTableRule>, (NoTableRule, NoTableRule);
}

struct Everything;

impl TableRule for Everything {
    type Memory = bool;
    type Shared = u8;

    fn on_throw(&self, at: &mut AtThrow<'_, Rivals>, _: &mut bool, _: &mut u8) {
        at.set_dice(&DiceSpec::with_faces(1u32, &[0u8, 2]).unwrap());
    }

    fn on_void(&self, at: &mut AtVoid<'_, Rivals>, _: &mut bool, _: &mut u8) {
        at.skip(at.roll().total() as u8);
    }

    fn on_roll(&self, at: &mut AtRoll<'_, Rivals>, _: &mut bool, _: &mut u8) {
        match at.choose("Move?", &["Yes", "No"]) {
            0usize => at.set_steps(at.steps() + 1i32),
            _ => at.stay(),
        }
    }

    fn on_arrive(&self, at: &mut AtArrive<'_, Rivals>, _: &mut bool, _: &mut u8) {
        match (at.cell(), at.jump()) {
            (1u32, _) => at.move_by(1i32),
            (2, _) => at.land_on(3u32),
            (_, Some(_)) => at.ignore_jump(),
            _ => at.go_to(at.from().max(at.board().start())),
        }
        at.credit(|| "inner");
        assert!(!at.is_cut_short() || at.jump().is_none());
    }

    fn on_rest(&self, at: &mut AtRest<'_, Rivals>, rested: &mut bool, rests: &mut u8) {
        at.draw_card("deck", &[Card::new("1+1", "2")]);
        at.ask("Right?", &[("Yes", 1.0), ("No", 1.0)]);
        at.chance("Spin", &[("Only", 1.0)]);
        let rivals: Vec<(usize, u32)> = at.rivals();
        let leader: Option<(usize, u32)> = at.leader();
        assert_eq!((rivals.first().copied(), at.seat(), at.has_rival()), (leader, 0usize, false));
        at.place_rival(1usize, 5u32);
        at.skip_rival(1usize, 2u8);
        at.set_again(true);
        at.go_to(4u32);
        at.say("Done.");
        at.say_count("rests", 1u32);
        (*rested, *rests) = (true, 1);
    }

    fn properties(&self) -> Properties {
        (Properties::READS_ONLY_TOTALS | Properties::IGNORES_FACE_ORDER) & Properties::NEVER_ACTS
    }

    fn describe(&self) -> Description {
        [Description::new(self.name()).with_sentence("All."), Description::default()]
            .into_iter()
            .collect()
    }
}

#[test]
fn a_rule_with_every_effect_in_a_game() -> Outcome {
    let variant = small().with_rules(RuleSet::new().with_table_rule(Everything))?;
    let mut game = Game::from_positions(variant.clone(), [("a", 0u32), ("b", 9)])?;
    assert!(matches!(game.need()?, Need::Roll(dice) if dice.faces() == Some(&[0u8, 2])));
    assert_eq!(game.give(Input::Roll(Roll::with_blanks(&[0])?))?, None);
    game.give(Input::Answer(0usize))?;

    let question: Question = game.question().ok_or("no question")?;
    assert_eq!(
        (question.rule(), question.kind(), question.text()),
        ("everything", QuestionKind::Ask, "Right?")
    );
    assert_eq!(
        (question.options().len(), question.weights(), question.draw(0u64)),
        (2, &[1.0, 1.0][..], 0usize)
    );
    assert_eq!((question.cell(), question.roll().map(|roll| roll.total())), (3u32, Some(0)));
    assert_eq!(question.card().map(|card| (card.question(), card.answer())), Some(("1+1", "2")));
    assert_eq!((question.notes().len(), game.open_inputs().len()), (6, 2));

    let mut game = game.fork().with_dice(ScriptedDice::with_blanks("0")?);
    let turn: TurnResult = game.answer(1usize)?.ok_or("still open")?;
    assert_eq!(
        json(turn.notes()),
        concat!(
            r#"[{"rule":"everything","kind":"dice","dice":{"count":1,"faces":[0,2]}},"#,
            r#"{"rule":"everything","kind":"answer","asked":"choose","question":"Move?","option":1,"label":"Yes"},"#,
            r#"{"rule":"everything","kind":"steps","steps":1},"#,
            r#"{"rule":"inner","kind":"hop","from":1,"to":2,"by":"walk"},"#,
            r#"{"rule":"inner","kind":"hop","from":2,"to":3,"by":"put"},"#,
            r#"{"rule":"inner","kind":"ignore_jump"},"#,
            r#"{"rule":"everything","kind":"answer","asked":"ask","question":"Right?","option":2,"label":"No","card":{"question":"1+1","answer":"2"}},"#,
            r#"{"rule":"everything","rival":"b","kind":"hop","from":9,"to":5,"by":"put"},"#,
            r#"{"rule":"everything","rival":"b","kind":"skip","turns":2},"#,
            r#"{"rule":"everything","kind":"again","again":true},"#,
            r#"{"rule":"everything","kind":"hop","from":3,"to":4,"by":"put"},"#,
            r#"{"rule":"everything","kind":"say","text":"Done."},"#,
            r#"{"rule":"everything","kind":"count","counter":"rests","value":1}]"#,
        )
    );
    let note: Note<usize> = turn.notes()[7].map_rival(|name| name.len());
    assert_eq!(
        (note.rival(), note.deed()),
        (Some(&1), &Deed::Hop { from: 9u32, to: 5u32, by: Travel::Put })
    );
    assert_eq!(
        (Vec::from_iter(turn.answers()), Vec::from_iter(game.owed_turns())),
        (vec![0usize, 1], vec![("a", 0u8), ("b", 2)])
    );
    assert_eq!(
        (game.state().table_memories(), game.state().shared_memory()),
        (&[true, false][..], &1)
    );
    assert!(game.narrate(1u64).is_some_and(|story| story.starts_with("a rolls 0")));

    let mut state = game.first_state().clone();
    assert_eq!(variant.need(&state, Some(turn.roll()), &[0usize, 1])?, None);
    assert_eq!(variant.step_with(&mut state, Some(turn.roll()), &[0, 1])?.notes().len(), 13);
    assert_eq!((state.owed_turns(), &state), (&[0u8, 2][..], game.state()));

    assert_eq!(game.advance()?, None);
    game.retract()?;
    assert_eq!(game.save().restore(variant)?.undo_for_new_throw()?, turn);
    let shared = SharedGame::new(game);
    assert_eq!((shared.advance("a", None)?, shared.view().owed_turns().len()), (None, 2));
    assert_eq!(shared.view().question(), shared.fork().question().as_ref());
    assert!(
        shared.answer("b", 0, None).is_err() && shared.give("a", Input::Answer(1), None)?.is_some()
    );
    Ok(())
}

#[test]
fn rules_as_data_and_rules_in_force() -> Outcome {
    let written: WrittenRules = serde_json::from_str(
        r#"{"counters": {"n": {"max": 2, "start": 1}}, "house_rules": [{"name": "inn", "on": "rest", "then": {"skip": 1}}]}"#,
    )?;
    assert_eq!(
        (written.is_empty(), written.names().next(), written.sentences().len()),
        (false, Some("inn"), 1)
    );
    let variant = small().with_rules(
        RuleSet::new().with_written_rules(written.clone()).with_table_rule(Everything),
    )?;
    let state = variant.start(1)?;
    assert_eq!(
        (variant.counters(&state, 0usize), variant.shared_counters(&state)),
        (vec![("n", 1u8)], vec![])
    );

    let in_force: InForce = variant.rules().in_force();
    let own: &CustomRule = &in_force.custom()[0];
    assert_eq!(
        (own.slot(), own.name(), own.sentence()),
        ("table_rule", "everything", Some("All."))
    );
    assert_eq!(in_force.built_in().written_rules(), &written);
    assert!(variant.rules().table_rule().properties().contains(Properties::READS_ONLY_TOTALS));
    let _ = [Properties::NONE, Properties::IGNORES_SEAT_NUMBERS, Properties::IGNORES_RIVALS];
    let _ = [Properties::ONLY_DISPLACES, Properties::CLEARS_THE_CELL];
    let _: Matrix = Matrix::covering(variant).with_max_states(9u32);
    Ok(())
}

#[test]
fn boards_and_dice() -> Outcome {
    assert_eq!(Board::builder(9).allow_jumps_to_start().snakes([(5, 0)]).build()?.resolve(5), 0);
    let layout = Layout::new(9u32, Some(3u32));
    assert_eq!(
        (layout.rows(), layout.columns(), layout.spot(4u32)),
        (3u32, 3u32, Some(Spot { row: 1u32, column: 2u32 }))
    );
    assert_eq!(layout.cell(Spot { row: 0, column: 0 }), Some(1u32));
    assert!(DiceSpec::from_outcomes([(Roll::with_blanks(&[0])?, 1.0)]).is_err());
    assert_eq!(StandardDice::seeded(1, 6, 7)?.roll_other(&DiceSpec::standard(1, 1)?)?.total(), 1);
    assert_eq!(check_dice(ScriptedDice::new([1])?), Err(DiceMismatch::NoSpec));
    assert_messages! {
        DiceError::OtherDice { dice: DiceSpec::default() } => "1d6",
        RuleFault::WrittenCell { rule: 0usize, key: "go_to", cell: 99u32, first: 0u32, last: 9u32 } => "99",
        StepError::BadQuestion { policy: "mine".to_owned(), fault: String::new() } => "mine",
        StepError::Needs(Box::new(Need::Roll(DiceSpec::default()))) => "1d6",
        StepError::SpareAnswers { answers: 9usize } => "9",
        GameError::Needs(Box::new(Need::Roll(DiceSpec::default()))) => "1d6",
        GameError::ImpurePolicy { number: 9u64 } => "9",
    }
    Ok(())
}

struct EveryMoment;

fn after_a_landing<S: stage::HasLanded>(at: &mut Moment<'_, S, OwnPawn>) {
    fn with_steps<S: stage::HasSteps>(at: &Moment<'_, S>) -> i32 {
        at.steps()
    }
    fn with_a_roll<S: stage::HasRoll>(at: &Moment<'_, S>) -> Roll {
        at.roll()
    }
    at.say(format_args!("{} {}", with_steps(at), with_a_roll(at)));
}

impl HouseRule for EveryMoment {
    type Memory = bool;

    fn on_throw(&self, _: &mut Moment<'_, stage::Throw>, _: &mut bool) {}

    fn on_void(&self, _: &mut Moment<'_, stage::Void>, _: &mut bool) {}

    fn on_roll(&self, at: &mut Moment<'_, stage::Roll>, has_asked: &mut bool) {
        at.choose("Well?", &["Yes", "No"]);
        *has_asked = true;
    }

    fn on_arrive(&self, at: &mut Moment<'_, stage::Arrive>, _: &mut bool) {
        after_a_landing(at);
    }

    fn on_rest(&self, at: &mut Moment<'_, stage::Rest>, _: &mut bool) {
        after_a_landing(at);
    }
}

struct Prompter(std::sync::mpsc::Sender<String>);

impl GameObserver for Prompter {
    fn on_question(&mut self, player: &str, question: &Question) {
        self.0.send(format!("{player}: {}", question.text())).unwrap();
    }
}

#[test]
fn rules_chosen_at_run_time_with_an_observer() -> Outcome {
    let mut house_rules = AnyHouseRules::new();
    house_rules.push(EveryMoment);
    let doubles = AnyDoubles::new(ExtraRoll::never());
    let rules = RuleSet::new().with_doubles(doubles).with_house_rule(house_rules);
    let mut game = Game::new(small().with_rules(rules)?, ["a"])?.with_dice(ScriptedDice::new([1])?);
    let (sender, prompts) = std::sync::mpsc::channel();
    game.observe(Prompter(sender));
    game.advance()?;
    assert_eq!(prompts.try_recv()?, "a: Well?");

    let Need::Answer(question) = game.need()? else { panic!("a question waits") };
    let question = || Box::new(question.clone());
    assert_messages! {
        GameError::NoSuchOption { option: 2usize, question: question() } => "Well?",
        GameError::ChanceDecides { question: question() } => "Well?",
        StepError::NoSuchOption { option: 2usize, question: question() } => "Well?",
    }
    let turn = game.answer(0)?.ok_or("still open")?;
    assert_eq!((turn.notes()[0].rule(), turn.notes()[0].deed().is_jump()), ("every moment", false));
    assert_eq!(game.state().memories()[0].get::<bool>(0usize), Some(&true));
    Ok(())
}

#[test]
fn the_variants_of_the_new_enums() -> Outcome {
    let roll = Roll::new(&[4])?;
    assert_messages! {
        DiceMismatch::Dice(DiceError::NoWeight) => "weight",
        DiceMismatch::CannotShow { roll } => "4",
        DiceMismatch::Frequency { roll } => "4",
        DiceMismatch::Dependent => "depends",
    }
    let deeds = [
        Deed::Say { text: "Hi".to_owned() },
        Deed::Count { counter: "n".to_owned(), value: 1u32 },
        Deed::Dice { dice: DiceSpec::default() },
        Deed::Steps { steps: -1i32 },
        Deed::IgnoreJump,
        Deed::Again { again: true },
        Deed::Skip { turns: 1u8 },
    ];
    for deed in deeds {
        if let Deed::Answer { asked, question, option, label, card, .. } = deed {
            let _: (QuestionKind, String, usize, String, Option<Card>) =
                (asked, question, option, label, card);
        }
    }
    assert_eq!(json(Deed::Stay), r#"{"kind":"stay"}"#);
    let ways = [Travel::Walk, Travel::Bounce, Travel::Snake, Travel::Ladder];
    assert_eq!(json(ways), r#"["walk","bounce","snake","ladder"]"#);
    assert_eq!(json([QuestionKind::Choose, QuestionKind::Chance]), r#"["choose","chance"]"#);

    let _ = (Overshoot::Stay.properties(), Overshoot::Stay.describe());
    let _ = (ExtraRoll::never().properties(), ExtraRoll::never().describe());
    let _ = (Collision::Bump.properties(), Collision::Bump.describe());
    let _: (Properties, Description) = (EveryMoment.properties(), EveryMoment.describe());
    Ok(())
}
