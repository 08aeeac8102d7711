use ladders_dice::{Dice, IntoRoll, RandomDice, Roll};
use ladders_rules::{Finish, Reason, RuleSet, Rules, State, Variant};

use crate::players::Players;
use crate::timeline::Timeline;
use crate::{GameError, GameObserver, ReplayError, TurnResult};

/// A game in progress. The caller brings each [`roll`](Self::roll), or gives the game
/// [dice](Self::with_dice) and calls [`play_turn`](Self::play_turn). A refused call changes
/// nothing and draws no dice.
///
/// ```
/// # use {ladders_board::Board, ladders_engine::Game};
/// let mut game = Game::new(Board::classic(), ["alice", "bob"])?.with_seed(7);
/// game.roll(4)?;
/// assert_eq!(game.position("alice"), Some(14));
/// assert!(game.play_turn("alice").is_err());
/// game.play_to_end(10_000)?;
/// assert!(game.winner().is_some());
/// # Ok::<(), ladders_engine::GameError>(())
/// ```
#[derive(Debug)]
pub struct Game<R: Rules = RuleSet, D = NoDice> {
    variant: Variant<R>,
    players: Players,
    timeline: Timeline<R>,
    /// The index in the history of each roll that reached the goal.
    finishes: Vec<usize>,
    version: u64,
    dice: D,
    /// Whether the dice may show rolls that the variant does not describe.
    dice_are_undescribed: bool,
    /// Rolls to deal before the dice are thrown again, the next one last.
    undone: Vec<Roll>,
    pub(crate) observers: Vec<Box<dyn GameObserver>>,
}

/// The dice of a [`Game`] whose caller brings every roll.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NoDice;

impl<R: Rules> Game<R> {
    /// A game on a `Board`, or by a [`Variant`], for 1 to 1,000 players in seat order.
    ///
    /// Names are trimmed. Each must be distinct, 1 to 64 characters long, and free of control
    /// characters.
    pub fn new(
        variant: impl Into<Variant<R>>,
        players: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, GameError> {
        let (variant, players) = (variant.into(), Players::new(players)?);
        let timeline = Timeline::new(variant.start(players.names().len())?);
        Ok(Self {
            variant,
            players,
            timeline,
            finishes: Vec::new(),
            version: 0,
            dice: NoDice,
            dice_are_undescribed: false,
            undone: Vec::new(),
            observers: Vec::new(),
        })
    }

    /// Gives the game dice of its own. Their [`spec`](Dice::spec), if they have one, replaces the
    /// variant's.
    pub fn with_dice<D: Dice>(self, dice: D) -> Game<R, D> {
        let Self { variant, players, timeline, finishes, version, mut undone, observers, .. } =
            self;
        let spec = dice.spec();
        let dice_are_undescribed = spec.is_none();
        let variant = match spec {
            Some(spec) => {
                undone.retain(|&roll| spec.can_show(roll));
                variant.with_dice(spec)
            }
            None => variant,
        };
        Game {
            variant,
            players,
            timeline,
            finishes,
            version,
            dice,
            dice_are_undescribed,
            undone,
            observers,
        }
    }

    /// Gives the game the dice that its variant describes, seeded with `seed`.
    pub fn with_seed(self, seed: u64) -> Game<R, RandomDice> {
        let dice = RandomDice::seeded(self.variant.dice().clone(), seed);
        self.with_dice(dice)
    }
}

impl<R: Rules, D: Dice> Game<R, D> {
    /// Rolls the game's dice once for `player`, if it is their turn.
    pub fn play_turn(&mut self, player: &str) -> Result<TurnResult, GameError> {
        self.check_turn(player)?;
        self.play_next()
    }

    /// Rolls the game's dice once for whoever is next.
    pub fn play_next(&mut self) -> Result<TurnResult, GameError> {
        self.current_player().ok_or(GameError::GameOver)?;
        // The roll waits among the undone ones until it is played, so a failure cannot lose it.
        let roll = match self.undone.last() {
            Some(&roll) => roll,
            None => *self.undone.push_mut(self.dice.roll()?),
        };
        self.play(roll)
    }

    /// Rolls until the game is over. Some valid games never end, so it stops with
    /// [`GameError::Unfinished`] after `max_rolls`; the rolls played until then stand.
    pub fn play_to_end(&mut self, max_rolls: usize) -> Result<(), GameError> {
        for _ in 0..max_rolls {
            if self.is_over() {
                break;
            }
            self.play_next()?;
        }
        if self.is_over() { Ok(()) } else { Err(GameError::Unfinished { rolls: max_rolls }) }
    }
}

impl<R: Rules, D> Game<R, D> {
    /// Plays the caller's roll, such as `4` or `[2, 2]`, for whoever is next. It is refused if the
    /// game's dice cannot show it.
    pub fn roll(&mut self, roll: impl IntoRoll) -> Result<TurnResult, GameError> {
        self.current_player().ok_or(GameError::GameOver)?;
        let roll = roll.into_roll()?;
        self.check_possible(roll)?;
        self.play(roll)
    }

    /// As [`roll`](Self::roll), if it is the turn of `player`.
    pub fn roll_for(&mut self, player: &str, roll: impl IntoRoll) -> Result<TurnResult, GameError> {
        self.check_turn(player)?;
        self.roll(roll)
    }

    /// Takes back the last roll, even a winning one, and returns its event.
    ///
    /// The game's dice deal an undone roll again, so that undo cannot fish for a better one. A
    /// roll that the caller brings takes its place.
    pub fn undo(&mut self) -> Result<TurnResult, GameError> {
        let rolls = self.history().len().checked_sub(1).ok_or(GameError::NothingToUndo)?;
        let turn = self.timeline.rewind(&self.variant, rolls)?.remove(0);
        self.finishes.pop_if(|index| *index == rolls);
        self.undone.push(turn.roll());
        self.version += 1;
        self.observers.iter_mut().for_each(|observer| observer.on_undo(&turn));
        Ok(turn)
    }

    /// Plays the faces of stored events from where the game stands, and checks that each gives
    /// that very event. If one does not, the error names it and none is played.
    ///
    /// No dice are drawn. Faces that the dice cannot show are refused, unless the game owns dice
    /// without a [`spec`](Dice::spec), such as a script.
    pub fn replay<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a TurnResult>,
    ) -> Result<(), ReplayError> {
        let before = self.history().len();
        if let Err(error) = events.into_iter().try_for_each(|stored| self.verify(stored)) {
            let refused = |cause| ReplayError::Refused { number: error.number(), cause };
            self.timeline.rewind(&self.variant, before).map_err(|cause| refused(cause.into()))?;
            return Err(error);
        }
        self.accept_rolls_after(before);
        Ok(())
    }

    /// Adds an observer. If it panics, the call that it was told of still stands.
    pub fn observe(&mut self, observer: impl GameObserver) {
        self.observers.push(Box::new(observer));
    }

    /// The board, dice and rules.
    pub fn variant(&self) -> &Variant<R> {
        &self.variant
    }

    /// The state that the rules act on.
    pub fn state(&self) -> &State<R> {
        self.timeline.state()
    }

    /// The players, in seat order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.players.names()
    }

    /// Who rolls next, or `None` once the game is over.
    pub fn current_player(&self) -> Option<&str> {
        self.state().current_seat().map(|seat| self.players.name(seat))
    }

    /// The cell of `player`, or `None` if nobody has that name.
    pub fn position(&self, player: &str) -> Option<u32> {
        self.players.seat_of(player).map(|seat| self.state().positions()[seat])
    }

    /// Each player with their cell, in seat order.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.players().zip(self.state().positions().iter().copied())
    }

    /// Whether nobody is left to roll.
    pub fn is_over(&self) -> bool {
        self.state().current_seat().is_none()
    }

    /// The first player to finish, even while a ranked game goes on.
    pub fn winner(&self) -> Option<&str> {
        self.finishes.first().map(|&index| self.history()[index].player())
    }

    /// The finishers in order. When a ranked game is over, the player who was left comes last.
    pub fn ranking(&self) -> Vec<&str> {
        let mut ranking: Vec<&str> =
            self.finishes.iter().map(|&index| self.history()[index].player()).collect();
        if self.is_over() && self.variant.rules().built_in().finish() == Finish::Ranked {
            let goal = self.variant.board().size();
            ranking
                .extend(self.positions().filter(|&(_, cell)| cell != goal).map(|(name, _)| name));
        }
        ranking
    }

    /// The events that stand, oldest first.
    pub fn history(&self) -> &[TurnResult] {
        self.timeline.events()
    }

    /// A number that rises with every roll and every undo, from 0.
    pub fn version(&self) -> u64 {
        self.version
    }

    fn check_turn(&self, player: &str) -> Result<(), GameError> {
        let unknown = || GameError::UnknownPlayer { name: player.to_owned() };
        let player = self.players.name(self.players.seat_of(player).ok_or_else(unknown)?);
        match self.current_player().ok_or(GameError::GameOver)? {
            current if current == player => Ok(()),
            current => Err(GameError::NotYourTurn {
                player: player.to_owned(),
                current: current.to_owned(),
            }),
        }
    }

    fn check_possible(&self, roll: Roll) -> Result<(), GameError> {
        let dice = self.variant.dice();
        if dice.can_show(roll) {
            Ok(())
        } else {
            Err(GameError::ImpossibleRoll { roll, dice: dice.clone() })
        }
    }

    fn play(&mut self, roll: Roll) -> Result<TurnResult, GameError> {
        let turn = self.timeline.play(&self.variant, &self.players, roll)?.clone();
        self.accept_rolls_after(self.history().len() - 1);
        Ok(turn)
    }

    /// Puts the faces of `stored` on the timeline, and compares what they give.
    fn verify(&mut self, stored: &TurnResult) -> Result<(), ReplayError> {
        let number = self.history().len() as u64 + 1;
        let refused = |cause| ReplayError::Refused { number, cause };
        if !self.dice_are_undescribed {
            self.check_possible(stored.roll()).map_err(refused)?;
        }
        match self.timeline.play(&self.variant, &self.players, stored.roll()) {
            Ok(replayed) if replayed == stored => Ok(()),
            Ok(replayed) => Err(ReplayError::Differs {
                number,
                stored: Box::new(stored.clone()),
                replayed: Box::new(replayed.clone()),
            }),
            Err(cause) => Err(refused(cause.into())),
        }
    }

    /// Takes account of the timeline's events after the first `rolls`, then tells the observers.
    fn accept_rolls_after(&mut self, rolls: usize) {
        let new = &self.timeline.events()[rolls..];
        let finishes = (rolls..).zip(new).filter(|(_, turn)| turn.reason() == Reason::Win);
        self.finishes.extend(finishes.map(|(index, _)| index));
        self.undone.truncate(self.undone.len().saturating_sub(new.len()));
        self.version += new.len() as u64;

        if self.observers.is_empty() {
            return;
        }
        for turn in new {
            self.observers.iter_mut().for_each(|observer| observer.on_turn(turn));
        }
        if self.is_over() && !new.is_empty() {
            let owned: Vec<String> = self.ranking().into_iter().map(str::to_owned).collect();
            let ranking: Vec<&str> = owned.iter().map(String::as_str).collect();
            self.observers.iter_mut().for_each(|observer| observer.on_game_over(&ranking));
        }
    }
}
