//! Finds the parts of a game that nothing ever sets off.

use std::cell::RefCell;
use std::collections::BTreeSet;

use ladders_rules::internal::{Explore, Sighting, Telling};
use ladders_rules::{Properties, Reason, RuleSet, Rules, StreakPenalty, Trigger, Variant};

use crate::chain::{Leaf, PawnChain, Roller, unreachable_jumps};
use crate::error::Result;
use crate::limits::Limits;
use crate::strategy::Guide;
use crate::table::Tables;

/// The work of a search with rivals: for something that has not been seen, and otherwise.
const SEARCH_WORK: u64 = 300_000_000;
const GLANCE_WORK: u64 = 30_000_000;

/// The parts of a game that have not been seen to act.
#[derive(Default, PartialEq)]
pub(super) struct Unseen {
    /// By the cells that they start on.
    pub(super) jumps: BTreeSet<u32>,
    /// The names of written rules.
    pub(super) rules: Vec<String>,
    pub(super) skip_cells: BTreeSet<u32>,
    pub(super) again_cells: BTreeSet<u32>,
    pub(super) entry: BTreeSet<u32>,
    pub(super) extra_totals: BTreeSet<u32>,
    pub(super) doubles: bool,
    pub(super) penalty: bool,
}

pub(super) struct Survey {
    pub(super) unseen: Unseen,
    /// Whether a roll that was tried had as many landings as one may have.
    pub(super) meets_last_landing: bool,
    /// The most players whose every state was tried, where rivals can make a difference.
    pub(super) players: Option<usize>,
}

impl Survey {
    /// Plays every roll of the lone `pawn`, and then of two and three players if that may help.
    pub(super) fn of<R: Rules>(
        variant: &Variant<R>,
        pawn: &PawnChain<R>,
        limits: Limits,
    ) -> Result<Self> {
        let unseen = Unseen::all(&variant.rules().built_in());
        let mut survey = Self { unseen, meets_last_landing: false, players: None };
        let mut roller = Roller::new(variant, 1, limits)?;
        for (_, node) in pawn.nodes() {
            if survey.unseen.is_empty() {
                break;
            }
            node.load(&mut roller.before);
            survey.watch(&mut roller, |_| Ok(()))?;
        }
        let jumps = unreachable_jumps(variant.board(), &pawn.landed_on);
        survey.unseen.jumps = jumps.iter().map(|jump| jump.from()).collect();

        let only_displaces = variant.properties().contains(Properties::ONLY_DISPLACES);
        if variant.rules().is_independent() || only_displaces && survey.unseen.rules.is_empty() {
            return Ok(survey);
        }
        survey.players = Some(1);
        for players in [2, 3] {
            let work = match (survey.unseen.is_empty(), players) {
                (false, _) => SEARCH_WORK,
                (true, 2) => GLANCE_WORK,
                (true, _) => break,
            };
            match survey.watch_table(variant, players, limits.at_most(work)) {
                Ok(()) => survey.players = Some(players),
                Err(error) if error.is_limit() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(survey)
    }

    fn watch_table<R: Rules>(
        &mut self,
        variant: &Variant<R>,
        players: usize,
        limits: Limits,
    ) -> Result<()> {
        let seats_are_alike = variant.properties().contains(Properties::IGNORES_SEAT_NUMBERS);
        let mut roller = Roller::new(variant, players, limits)?;
        let mut tables = Tables::new(&roller.before, seats_are_alike, limits)?;
        let is_searching = !self.unseen.is_empty();
        while tables.expand(&mut roller.before).is_some()
            && !(is_searching && self.unseen.is_empty())
        {
            self.watch(&mut roller, |leaf| {
                tables
                    .key_after(leaf.after, leaf.step)?
                    .into_iter()
                    .try_for_each(|key| tables.reach(key).map(drop))
            })?;
        }
        Ok(())
    }

    fn watch<R: Rules>(
        &mut self,
        roller: &mut Roller<'_, R>,
        mut follow: impl FnMut(&Leaf<'_, R>) -> Result<()>,
    ) -> Result<()> {
        roller.telling = Telling::WhoActs;
        let unseen = RefCell::new(&mut self.unseen);
        let see = |sighting: Sighting<'_>| match sighting {
            Sighting::Landing(cell) => drop(unseen.borrow_mut().jumps.take(&cell)),
            Sighting::Acted(name) => unseen.borrow_mut().rules.retain(|rule| rule != name),
            Sighting::LastLanding => self.meets_last_landing = true,
            _ => {}
        };
        roller.play(&Guide::Random, see, |leaf| {
            let (mut unseen, step) = (unseen.borrow_mut(), leaf.step);
            unseen.entry.remove(&step.roll().total());
            unseen.extra_totals.remove(&step.roll().total());
            unseen.doubles &= !step.roll().is_doubles();
            unseen.penalty &= step.reason() != Reason::Forfeit;
            if step.landed().is_some() {
                unseen.skip_cells.remove(&step.to());
                unseen.again_cells.remove(&step.to());
            }
            follow(&leaf)
        })
    }
}

impl Unseen {
    fn all(rules: &RuleSet) -> Self {
        let set = |numbers: &[u32]| numbers.iter().copied().collect();
        let extra_roll = rules.doubles();
        Self {
            jumps: BTreeSet::new(),
            rules: rules.written_rules().names().map(str::to_owned).collect(),
            skip_cells: set(rules.skip_cells()),
            again_cells: set(rules.again_cells()),
            entry: set(rules.entry()),
            extra_totals: match extra_roll.trigger() {
                Trigger::Totals(totals) => set(totals),
                _ => BTreeSet::new(),
            },
            doubles: *extra_roll.trigger() == Trigger::Doubles,
            penalty: extra_roll.penalty() != StreakPenalty::default(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
