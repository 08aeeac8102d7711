//! Short games under titles, which tell policies from their foils.

use std::cmp::Reverse;

use ladders_board::Board;
use ladders_dice::ScriptedDice;
use ladders_engine::TurnResult;
use ladders_rules::{Reason, Rules, Variant};

use super::Outcome;
use crate::transcript::rolls_and_standing;
use crate::{Search, SearchError, play};

pub(super) struct Scenes<'a, R: Rules> {
    variant: &'a Variant<R>,
    players: usize,
    search: Search<R>,
    text: String,
    shown: Vec<TurnResult>,
}

impl<'a, R: Rules> Scenes<'a, R> {
    pub(super) fn new(variant: &'a Variant<R>, players: usize) -> Self {
        let search = Search::new(variant).with_players(players);
        Self { variant, players, search, text: String::new(), shown: Vec::new() }
    }

    /// Shows the fewest scripts that tell the policy named `own` from each of the other `foils`.
    pub(super) fn contrast<S: Rules>(
        &mut self,
        slot: &str,
        own: &str,
        foils: impl IntoIterator<Item = (String, Outcome<Variant<S>>)>,
    ) -> Outcome {
        let mut contrasts = Vec::new();
        let mut alike = String::new();
        for (name, foil) in foils.into_iter().filter(|(name, _)| name != own) {
            let foil = foil?;
            match self.search.differ(&foil) {
                Ok(script) => contrasts.push((script, foil)),
                Err(SearchError::Never) => alike += &format!("     always plays as {name}\n"),
                Err(SearchError::NotWithin { rolls }) => {
                    alike += &format!("     plays as {name} for at least {rolls} rolls\n");
                }
                Err(error) => return Err(error.into()),
            }
        }
        if contrasts.is_empty() && alike.is_empty() {
            return Ok(());
        }
        self.text += &format!("\n{slot}: {own}\n");
        // A long script often tells the policy from the other foils as well.
        contrasts.sort_by_key(|(script, _)| Reverse(script.remaining().len()));
        while !contrasts.is_empty() {
            let (script, _) = contrasts.remove(0);
            let events = self.show(&script)?;
            contrasts.retain(|(_, foil)| {
                play(foil, self.players, &script).is_ok_and(|game| game.history() == events)
            });
        }
        self.text += &alike;
        Ok(())
    }

    /// Shows a `wanted` event, if there can be one and none has been shown.
    pub(super) fn unless_shown(
        &mut self,
        title: &str,
        wanted: impl Fn(&TurnResult) -> bool,
    ) -> Outcome {
        if !self.shown.iter().any(&wanted)
            && let Some(script) = if_any(self.search.reach(wanted))?
        {
            self.text += &format!("\n{title}\n");
            self.show(&script)?;
        }
        Ok(())
    }

    /// Shows a roll on which as many rules act as possible, since that is where they can clash.
    pub(super) fn busiest_roll(&mut self) -> Outcome {
        let board = self.variant.board();
        let mut most = 0;
        if_any(self.search.reach(|turn| {
            most = most.max(rules_at_work(turn, board));
            false
        }))?;
        if most < 2 {
            return Ok(());
        }
        self.unless_shown("several rules on one roll", |turn| rules_at_work(turn, board) == most)
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    fn show(&mut self, script: &ScriptedDice) -> Outcome<Vec<TurnResult>> {
        let game = play(self.variant, self.players, script)?;
        self.text += &rolls_and_standing(&game);
        self.shown.extend_from_slice(game.history());
        Ok(game.history().to_vec())
    }
}

fn if_any(found: Result<ScriptedDice, SearchError>) -> Result<Option<ScriptedDice>, SearchError> {
    match found {
        Err(SearchError::Never | SearchError::NotWithin { .. }) => Ok(None),
        found => found.map(Some),
    }
}

fn rules_at_work(turn: &TurnResult, board: &Board) -> usize {
    let at_work = [
        turn.from() + turn.roll().total() > board.size(),
        turn.landed().is_some_and(|cell| board.jump_from(cell).is_some()),
        turn.landed().is_some_and(|cell| board.resolve(cell) != turn.to()),
        turn.rolls_again() || turn.loses_turn() || turn.reason() == Reason::Forfeit,
        !turn.displaced().is_empty(),
    ];
    at_work.into_iter().filter(|&acts| acts).count()
}
