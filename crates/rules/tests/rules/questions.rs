//! Rolls that wait for an answer, and the tree of all that they can be.

use ladders_dice::{DiceSpec, Roll};
use ladders_rules::internal::{Asked, Explore, Inputs, RollTree, Sighting, Telling};
use ladders_rules::*;
use serde_json::json;

use crate::{notes, small, written};

fn roll(text: &str) -> Option<Roll> {
    Some(text.parse().unwrap())
}

fn question(need: Result<Option<Need>, StepError>) -> Question {
    match need {
        Ok(Some(Need::Answer(question))) => question,
        other => panic!("no question: {other:?}"),
    }
}

/// A choice of dice, and a quiz at the foot of a ladder.
fn quiz() -> Variant {
    small(written(json!([
        {"name": "die", "on": "throw", "then": {"choose": [{"label": "Big"}, {"label": "Small", "dice": {"sides": 3}}]}},
        {"name": "quiz", "on": "arrive", "if": {"jump": "ladder"}, "then": {
            "say": "A quiz!",
            "question": "Right?",
            "ask": [{"label": "Yes", "weight": 3}, {"label": "No", "go_to": "from"}],
            "cards": [{"question": "1+1", "answer": "2"}, {"question": "2+2", "answer": "4"}],
        }},
    ])))
}

#[test]
fn a_roll_names_its_inputs_one_by_one() {
    let (variant, mut state) = (quiz(), quiz().start(2).unwrap());
    let first = question(variant.need(&state, None, &[]));
    assert_eq!(
        (first.rule(), first.text(), first.kind(), first.roll()),
        ("die", "die", QuestionKind::Choose, None)
    );
    assert_eq!(
        variant.need(&state, None, &[1]),
        Ok(Some(Need::Roll(DiceSpec::standard(1, 3).unwrap())))
    );

    let second = question(variant.need(&state, roll("3"), &[1]));
    assert_eq!(second.to_string(), "\"Right?\" (1: Yes, 2: No)");
    assert_eq!((second.cell(), second.roll(), second.weights()), (3, roll("3"), &[3.0, 1.0][..]));
    assert_eq!(
        Vec::from_iter(second.notes().iter().map(Note::to_string)),
        ["\"Small\"", "throws 1d3", "A quiz!"]
    );
    assert_eq!(variant.need(&state, roll("3"), &[1, 0]), Ok(None));

    let step = variant.step_with(&mut state, roll("3"), &[1, 0]).unwrap();
    assert_eq!(notes(&step)[3..], ["quiz: \"Yes\"", "ladder: 3 -> 11"]);
}

#[test]
fn missing_wrong_and_spare_answers_change_nothing() {
    let (variant, start) = (quiz(), quiz().start(2).unwrap());
    let mut state = start.clone();
    let mut refusal = |answers: &[usize]| {
        variant.step_with(&mut state, roll("1"), answers).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[]), "the roll needs an answer to \"die\" (1: Big, 2: Small)");
    assert_eq!(refusal(&[2]), "there is no option 3 to \"die\" (1: Big, 2: Small)");
    assert!(refusal(&[0, 0]).contains("1 left over"));
    assert!(matches!(variant.step(&mut state, roll("1").unwrap()), Err(StepError::Needs(_))));
    assert_eq!(state, start);
}

#[test]
fn cards_go_round_for_the_table_and_are_no_part_of_the_state() {
    let (variant, start) = (quiz(), quiz().start(1).unwrap());
    let mut state = start.clone();
    for expected in ["1+1", "2+2", "1+1"] {
        assert_eq!(
            question(variant.need(&state, roll("3"), &[0])).card().unwrap().question(),
            expected
        );
        variant.step_with(&mut state, roll("3"), &[0, 1]).unwrap();
        assert_eq!(state, start);
    }
}

#[test]
fn a_word_draws_an_option_by_its_weight() {
    let question = question(quiz().need(&quiz().start(1).unwrap(), roll("3"), &[0]));
    let three_quarters = 3 << 62;
    assert_eq!(
        [0, three_quarters - (1 << 11), three_quarters, u64::MAX].map(|word| question.draw(word)),
        [0, 0, 1, 1]
    );
}

struct Asks(fn(&mut AtRoll<'_>));

impl HouseRule for Asks {
    type Memory = ();

    fn on_roll(&self, at: &mut AtRoll<'_>, _: &mut ()) {
        self.0(at);
    }
}

fn need_of(hook: fn(&mut AtRoll<'_>)) -> Result<Option<Need>, StepError> {
    let variant = small(RuleSet::new().with_house_rule(Asks(hook)));
    variant.need(&variant.start(1).unwrap(), roll("1"), &[])
}

#[test]
fn a_rule_that_asks_until_it_likes_the_answer_does_not_hang() {
    let nag: fn(&mut AtRoll<'_>) =
        |at| while at.choose("Sure?", &["No", "Yes"]) + at.choose("Really?", &["No", "Yes"]) < 2 {};
    assert_eq!(question(need_of(nag)).text(), "Sure?");

    let variant = small(RuleSet::new().with_house_rule(Asks(nag)));
    let error = RollTree::new(&variant).unwrap().play(&variant, &mut variant.start(1).unwrap());
    assert!(error.unwrap_err().to_string().contains("at most 25000"));
}

#[test]
fn a_lone_option_is_taken_and_a_question_that_nobody_could_answer_is_refused() {
    assert_eq!(need_of(|at| assert_eq!(at.choose("Well?", &["Yes"]), 0)), Ok(None));
    let refusal = |hook| need_of(hook).unwrap_err().to_string();
    assert!(
        refusal(|at| _ = at.choose("Well?", &[]))
            .contains("\"asks\" put a question that cannot be answered: it has 0 options")
    );
    assert!(refusal(|at| _ = at.chance("Well?", &[("a", 1.0), ("b", -1.0)])).contains("weight -1"));
    assert!(refusal(|at| _ = at.ask("Well?", &[("a", 1.0), ("b", f64::NAN)])).contains("NaN"));
}

#[test]
fn the_tree_has_every_way_once_and_agrees_with_the_step() {
    let (variant, start) = (quiz(), quiz().start(1).unwrap());
    let (mut tree, mut leaves) = (RollTree::new(&variant).unwrap(), Vec::new());
    loop {
        let (mut walked, mut stepped) = (start.clone(), start.clone());
        let leaf = tree.play(&variant, &mut walked).unwrap();
        variant
            .step_with(&mut stepped, Some(leaf.roll()), &Vec::from_iter(tree.answers()))
            .unwrap();
        assert_eq!(walked, stepped);
        let chance: f64 = tree.path().iter().map(|fork| fork.chance).product();
        leaves.push((leaf.to(), (chance * 48.0).round() as u32));
        if !tree.advance() {
            break;
        }
    }
    let big = [(1, 4), (2, 4), (11, 3), (0, 1), (4, 4), (5, 4), (6, 4)];
    assert_eq!(leaves, [&big[..], &[(1, 8), (2, 8), (11, 6), (0, 2)]].concat());
}

fn cards_shown(step: &Transition) -> Vec<&str> {
    let cards = step.notes().iter().filter_map(|note| match note.deed() {
        Deed::Answer { card, .. } => card.as_ref(),
        _ => None,
    });
    cards.map(Card::question).collect()
}

#[test]
fn a_deck_goes_on_within_a_roll_and_an_empty_one_shows_nothing() {
    let variant = small(RuleSet::new().with_house_rule(Asks(|at| {
        let cards = ["a", "b", "c"].map(|text| Card::new(text, "yes"));
        for cards in [&cards[..], &cards, &[]] {
            at.draw_card("deck", cards);
            at.ask("Right?", &[("Yes", 1.0), ("No", 1.0)]);
        }
    })));
    let mut state = variant.start(1).unwrap();
    for cards in [["a", "b"], ["c", "a"]] {
        assert_eq!(cards_shown(&variant.step_with(&mut state, roll("1"), &[0; 3]).unwrap()), cards);
    }
}

#[test]
fn each_nested_question_has_a_deck_of_its_own() {
    let ask = |option: serde_json::Value, options: usize| {
        let cards = ["0", "1"].map(|text| json!({"question": text, "answer": "yes"}));
        json!({"label": "x", "cards": cards, "ask": vec![option; options]})
    };
    let mut then = ask(ask(ask(json!({"label": "x", "stay": true}), 2), 16), 2);
    then.as_object_mut().unwrap().remove("label");
    let variant = small(written(json!([{"name": "quiz", "on": "roll", "then": then}])));
    let mut state = variant.start(1).unwrap();
    for way in 0..32 {
        let step = variant.step_with(&mut state, roll("1"), &[way / 16, way % 16, 0]).unwrap();
        let in_turn = ["0", "1"][way % 2];
        assert_eq!(cards_shown(&step), [in_turn, in_turn, "0"], "{way}");
    }
}

#[test]
fn a_roll_may_put_just_as_many_questions_as_the_limit() {
    let all_allowed = need_of(|at| {
        (0..internal::MAX_QUESTIONS).for_each(|_| _ = at.choose("Well?", &["Yes"]));
    });
    assert_eq!(all_allowed, Ok(None));
}

#[test]
fn a_plain_step_answers_nothing() {
    let variant =
        small(RuleSet::new().with_house_rule(Asks(|at| _ = at.choose("Well?", &["Yes", "No"]))));
    let mut state = variant.start(1).unwrap();
    let step = variant.step_inlined(&mut state, roll("1").unwrap());
    assert!(matches!(step, Err(StepError::Needs(_))), "{step:?}");
}

#[test]
fn neither_huge_weights_nor_rounding_upset_a_draw() {
    let huge = question(need_of(|at| _ = at.ask("Well?", &[("a", 1e300), ("b", 1e300)])));
    assert_eq!([0, u64::MAX].map(|word| huge.draw(word)), [0, 1]);
    // Rounding leaves a little of the largest word after all three shares are taken from it.
    let odd = question(need_of(|at| _ = at.ask("Well?", &[("a", 2.0), ("b", 1.0), ("c", 7.0)])));
    assert_eq!(odd.draw(u64::MAX), 2);
}

#[test]
fn a_tree_that_was_left_halfway_restarts_at_its_first_leaf() {
    let (variant, mut tree) = (quiz(), RollTree::new(&quiz()).unwrap());
    let leaf = |tree: &mut RollTree| tree.play(&variant, &mut variant.start(1).unwrap()).unwrap();
    let first = leaf(&mut tree);
    assert!(tree.advance());
    tree.restart();
    assert_eq!(leaf(&mut tree), first);
}

/// Throws a 1, draws each answer with this word, and keeps the names of the rules that act.
struct Drawer(u64, Vec<String>);

impl Inputs for Drawer {
    fn roll(&mut self, _: Option<&DiceSpec>) -> Option<Roll> {
        roll("1")
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        Some(asked.draw(self.0))
    }

    fn see(&mut self, sighting: Sighting<'_>) {
        if let Sighting::Acted(name) = sighting {
            self.1.push(name.to_owned());
        }
    }
}

#[test]
fn inputs_draw_by_weight_and_hear_only_of_rules_that_do_something() {
    let options = json!([{"label": "Near", "go_to": 2, "weight": 3}, {"label": "Far", "go_to": 9}]);
    let variant = small(written(json!([
        {"name": "idle", "on": "arrive", "then": {"ignore_jump": true}},
        {"name": "wheel", "on": "rest", "then": {"chance": options}},
    ])));
    for (word, cell) in [(u64::MAX / 3 * 2, 2), (u64::MAX, 9)] {
        let (mut state, mut drawer) = (variant.start(1).unwrap(), Drawer(word, Vec::new()));
        let step = variant.step_from(&mut state, &mut drawer, Telling::WhoActs).unwrap();
        assert_eq!((step.to(), drawer.1), (cell, vec!["wheel".to_owned()]));
    }
}
