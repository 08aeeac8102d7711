use ladders_rules::internal::Choice;
use ladders_rules::{Collision, Finish, Overshoot, StreakPenalty};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Serde's refusal lists every variant, so it shows one that `ALL` lacks.
fn lists_every_value<C: Choice + Default + Serialize + DeserializeOwned>() {
    let words = Vec::from_iter(C::ALL.iter().map(|value| value.wording().word));
    let refusal = serde_json::from_str::<C>("\"?\"").err().unwrap().to_string();
    assert_eq!(Vec::from_iter(refusal.split('`').skip(3).step_by(2)), words);
    assert_eq!(serde_json::to_value(C::ALL).unwrap(), serde_json::json!(words));
    assert_eq!(C::default().wording().word, words[0]);
}

#[test]
fn each_choice_lists_every_value_under_its_serialised_word() {
    lists_every_value::<Collision>();
    lists_every_value::<Finish>();
    lists_every_value::<Overshoot>();
    lists_every_value::<StreakPenalty>();
}
