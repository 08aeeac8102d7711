//! The snapshots of [`Matrix::covering`](super::Matrix::covering): every roll from every state is
//! played, a few are shown, and all go into a fingerprint.

mod acted;
mod features;
mod fingerprint;
mod promise;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use ladders_dice::ScriptedDice;
use ladders_rules::internal::{Explore, Sighting, TreeError};
use ladders_rules::{Finish, Rules, State, Variant};

use self::acted::Acted;
use self::features::{Feature, Features, Played};
use self::fingerprint::Fingerprint;
use self::promise::Promise;
use super::Outcome;
use super::setup::{AnyRules, Setup};
use crate::explore::{Bounds, Leaf, Stop, explore, tree_for};
use crate::transcript::rolls_and_standing;
use crate::{SearchError, play};

/// Beyond the bound on states, these seeded games reach the parts of the board that it left out.
const SEEDED_GAMES: u64 = 200;

/// Tables of 4, 5 and 6 have too many states to visit, so they share these seeded games.
const CROWDED_GAMES: u64 = 30;

pub(super) fn text(setup: &Setup, players: Option<usize>, max_states: u32) -> Outcome<String> {
    let variant = setup.variant()?;
    let rivals_matter =
        !variant.rules().is_independent() || setup.settings.finish() != Finish::First;
    let tables: BTreeSet<usize> = match players {
        Some(players) => [1, players].into(),
        None if rivals_matter => [1, 2, 3].into(),
        None => [1].into(),
    };
    let mut survey = Survey {
        variant: &variant,
        features: Features::new(setup.extra_roll.is_none()),
        acted: Acted::default(),
        seen: HashSet::new(),
        scenes: Vec::new(),
    };
    let mut fingerprints = String::new();
    for players in tables {
        fingerprints += &format!("  {}\n", survey.visit_table(players, max_states)?);
    }
    if rivals_matter && players.is_none() {
        fingerprints += &format!("  {}\n", crowded_tables(&variant)?);
    }

    let mut text = String::new();
    for Scene { players, script, features } in without_repeats(survey.scenes) {
        let title = Vec::from_iter(features.iter().map(Feature::to_string)).join("; ");
        text += &format!("\n{title}\n{}", rolls_and_standing(&play(&variant, players, script)?));
    }
    if let Some(idle) = survey.acted.those_that_did_not(&variant) {
        text += &format!("\nnever acted: {idle}\n");
    }
    Ok(format!("{text}\nfingerprint of every roll from every state\n{fingerprints}"))
}

/// Their line of the fingerprint.
fn crowded_tables(variant: &Variant<AnyRules>) -> Outcome<String> {
    let mut fingerprint = Fingerprint::default();
    for (seed, players) in (0..CROWDED_GAMES).zip((4..=6).cycle()) {
        let played = fingerprint.add_game(variant, players, seed);
        played.map_err(|error| format!("with {players} playing, {error}"))?;
    }
    Ok(format!("4 to 6 players, only {CROWDED_GAMES} seeded games: {fingerprint}"))
}

/// The shortest game that shows some features for the first time, on its last roll.
struct Scene {
    players: usize,
    script: ScriptedDice,
    features: Vec<Feature>,
}

struct Survey<'a> {
    variant: &'a Variant<AnyRules>,
    features: Features,
    acted: Acted,
    seen: HashSet<Feature>,
    scenes: Vec<Scene>,
}

impl Survey<'_> {
    /// Returns the table's line of the fingerprint.
    fn visit_table(&mut self, players: usize, max_states: u32) -> Outcome<String> {
        let (variant, start) = (self.variant, self.variant.start(players)?);
        let tree = tree_for(variant.dice(), variant.detail())?;
        let (mut fingerprint, mut states) = (Fingerprint::default(), 1);
        let bounds = Bounds { rolls: usize::MAX, states: max_states };
        let mut promise = Promise::new(variant.detail());
        let stop = explore(&start, tree, bounds, |state, leaf| {
            let next = self.visit_roll(state, leaf, &mut fingerprint)?;
            states = states.max(next.map_or(0, |number| number + 1));
            Ok(promise.is_broken(leaf, state))
        });
        let reach = match stop {
            Stop::Failed(script, TreeError::Step(cause)) => {
                return Err(format!(
                    "with {players} playing, {}",
                    SearchError::Policy { script, cause }
                )
                .into());
            }
            Stop::Failed(_, error) => return Err(error.into()),
            Stop::Found(script) => {
                return Err(format!("with {players} playing, {}", promise.breach(&script)).into());
            }
            Stop::Exhausted if states == 1 => "its one state".to_owned(),
            Stop::Exhausted => format!("all {states} states"),
            Stop::Bounded(rolls) => {
                (0..SEEDED_GAMES)
                    .try_for_each(|seed| fingerprint.add_game(variant, players, seed))?;
                match rolls {
                    0 => format!("only {SEEDED_GAMES} seeded games"),
                    1 => format!("only the first roll, and {SEEDED_GAMES} seeded games"),
                    _ => format!("only the first {rolls} rolls, and {SEEDED_GAMES} seeded games"),
                }
            }
        };
        let table = if players == 1 { "1 player".to_owned() } else { format!("{players} players") };
        Ok(format!("{table}, {reach}: {fingerprint}"))
    }

    /// Plays one leaf. Returns the number of the state that it leads to, if the game goes on.
    fn visit_roll(
        &mut self,
        state: &mut State<AnyRules>,
        leaf: &mut Leaf<State<AnyRules>>,
        fingerprint: &mut Fingerprint,
    ) -> Result<Option<u32>, TreeError> {
        let (before, mut causes) = (state.clone(), Vec::new());
        let step = leaf.play(self.variant, state, |sighting| {
            if let Sighting::Cause(cause) = sighting {
                causes.push(cause);
            }
        })?;
        let next = state.current_seat().and_then(|_| leaf.go_on_from(state));
        fingerprint.add_leaf(&leaf.tree, &step, state, next);

        let played = Played {
            board: self.variant.board(),
            before: &before,
            step: &step,
            after: state,
            causes: &causes,
        };
        self.acted.add(&played);
        let mut features = self.features.of(&played);
        features.retain(|feature| self.seen.insert(feature.clone()));
        if !features.is_empty() {
            self.scenes.push(Scene {
                players: before.positions().len(),
                script: leaf.script(),
                features,
            });
        }
        Ok(next)
    }
}

/// Folds each scene into a longer one that begins with it, and puts the shortest first.
fn without_repeats(mut scenes: Vec<Scene>) -> Vec<Scene> {
    scenes.sort_by_key(|scene| Reverse(scene.script.remaining().len()));
    let mut kept: Vec<Scene> = Vec::new();
    for scene in scenes {
        let begins_with_it = |longer: &&mut Scene| {
            longer.players == scene.players
                && longer.script.remaining().starts_with(scene.script.remaining())
        };
        match kept.iter_mut().find(begins_with_it) {
            Some(longer) => drop(longer.features.splice(0..0, scene.features)),
            None => kept.push(scene),
        }
    }
    kept.sort_by_key(|scene| (scene.players, scene.script.remaining().len()));
    kept
}
