//! What joining, leaving, starting, ending and a rematch add to a game's log.

use ladders_engine::GameError;
use ladders_engine::internal::{Players, check_new_name};

use super::{Abandonment, Decision, Fact, HostedGame, Seat, Setup, Status};
use crate::limits;
use crate::problem::Problem;
use crate::secret::{GameId, TokenHash, shuffled};

impl HostedGame {
    pub(crate) fn join(&self, seat: &Seat, token: Option<&TokenHash>) -> Decision {
        if seat.is_bot() {
            self.check_host(token)?;
        }
        let (seats, former) = (self.seating.seats(), self.seating.former());
        if let Some(first) =
            seats.iter().chain(former).find(|it| it.key.is_some() && it.key == seat.key)
        {
            let is_same = (&first.name, &first.token) == (&seat.name, &seat.token);
            return if is_same { Ok(Vec::new()) } else { Err(Problem::key_reused()) };
        }
        match (self.status(), self.game()) {
            (Status::Lobby, _) => {}
            (_, None) => return Err(Problem::game_over()),
            _ => return Err(Problem::conflict("already_started", "the game has started")),
        }
        if seats.len() >= limits::PLAYERS {
            let detail = format!("the game has {} players, which is the limit", limits::PLAYERS);
            return Err(Problem::conflict("game_full", detail));
        }
        if seats.len() + former.len() >= limits::JOINS {
            let detail = format!("the game has been joined {} times, the limit", limits::JOINS);
            return Err(Problem::conflict("game_full", detail));
        }
        let names = self.seating.names();
        match Players::new(names.iter().copied().chain([seat.name.as_str()])) {
            Ok(_) => {}
            Err(GameError::DuplicateName { name }) => {
                return Err(Problem::invalid("name_taken", format!("the name {name:?} is taken")));
            }
            Err(error) => return Err(Problem::invalid("invalid_name", error)),
        }
        check_new_name(&seat.name, names)
            .map_err(|error| Problem::invalid("invalid_name", error))?;
        Ok(vec![Fact::Joined(seat.clone())])
    }

    pub(crate) fn leave(&self, name: &str, token: Option<&TokenHash>) -> Decision {
        let is_host = self.check_host(token).is_ok();
        let may_remove = |seat: &Seat| is_host || token.is_some() && seat.token.as_ref() == token;
        let has_left = self.seating.former().iter().any(|it| it.name == name && may_remove(it));
        match self.seating.named(name).filter(|seat| may_remove(seat)) {
            Some(seat) if seat.is_bot() && self.game.is_some() => Ok(Vec::new()),
            Some(_) => Ok(vec![Fact::Left(name.to_owned())]),
            None if has_left => Ok(Vec::new()),
            None if is_host => Err(Problem::unknown_player(name)),
            None => Err(Problem::unauthorized("this needs the host's token, or that player's")),
        }
    }

    pub(crate) fn start(&self, token: Option<&TokenHash>, shuffle: bool) -> Decision {
        self.check_host(token)?;
        if self.status() != Status::Lobby {
            return Ok(Vec::new());
        }
        let names = self.seated()?.iter().map(|seat| seat.name.clone());
        let order = shuffle.then(|| shuffled(names.collect())).transpose()?;
        Ok(order.map(Fact::Shuffled).into_iter().chain([Fact::Started]).collect())
    }

    pub(crate) fn end(&self, token: Option<&TokenHash>) -> Decision {
        self.check_host(token)?;
        match self.abandoned {
            Some(Abandonment::EndedByHost) => Ok(Vec::new()),
            _ if self.has_ended() => Err(Problem::game_over()),
            _ => Ok(vec![Fact::Abandoned(Abandonment::EndedByHost)]),
        }
    }

    /// The first entry of the game after this one, whose id is `this`: the same seats and tokens,
    /// already started. It waits for each person but the one who asks.
    pub(crate) fn rematch_facts(&self, this: &GameId, token: Option<&TokenHash>) -> Decision {
        if self.seating.holder_of(token).is_none() && token != Some(&self.setup.host) {
            return Err(Problem::unauthorized("this needs the token of a player or of the host"));
        }
        if !self.has_ended() {
            return Err(Problem::conflict("not_over", "the game has not ended"));
        }
        let setup = Setup { rematch_of: Some(this.clone()), ..self.setup.clone() };
        let seats = self.seated()?;
        let others = seats.iter().filter(|seat| !seat.is_bot() && seat.token.as_ref() != token);
        let mut facts = vec![Fact::Created(Box::new(setup))];
        facts.extend(seats.iter().map(|seat| Fact::Joined(Seat { key: None, ..seat.clone() })));
        facts.push(Fact::Started);
        facts.extend(others.map(|seat| Fact::Awaited(seat.name.clone())));
        Ok(facts)
    }

    /// The holder of `token` has come to this rematch.
    pub(crate) fn arrive(&self, token: Option<&TokenHash>) -> Decision {
        let name = self.seating.holder_of(token).map(|seat| &seat.name);
        let name = name.filter(|name| self.seating.awaited().contains(name) && !self.has_ended());
        Ok(name.cloned().map(Fact::Arrived).into_iter().collect())
    }

    pub(crate) fn check_host(&self, token: Option<&TokenHash>) -> Result<(), Problem> {
        if token == Some(&self.setup.host) {
            Ok(())
        } else {
            Err(Problem::unauthorized("this needs the host's token"))
        }
    }

    fn seated(&self) -> Result<&[Seat], Problem> {
        match self.seating.seats() {
            [] => Err(Problem::conflict("no_players", "nobody has joined the game")),
            seats => Ok(seats),
        }
    }
}
