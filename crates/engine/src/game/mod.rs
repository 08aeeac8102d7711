//! A game in progress: how one is set up, and what it shows.

mod history;
mod narrate;
mod play;
mod saved;

use ladders_dice::{Dice, DiceSpec, RandomDice};
use ladders_rules::{Finish, Need, Question, RuleSet, Rules, State, Variant};

pub use self::saved::SavedGame;
use crate::input::split_inputs;
use crate::observer::Audience;
use crate::piles::Piles;
use crate::players::Players;
use crate::timeline::Timeline;
use crate::{GameError, GameObserver, Input, TurnResult};

/// A game in progress. The caller brings each [`roll`](Self::roll), or gives the game
/// [dice](Self::with_dice) and calls [`play_turn`](Self::play_turn). A refused call changes
/// nothing, and loses no throw.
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
///
/// Where the rules put questions, a roll can wait for a person. Then call
/// [`advance`](Self::advance), show the [`question`](Self::question), and [`answer`](Self::answer) it.
#[derive(Debug)]
pub struct Game<R: Rules = RuleSet, D = NoDice> {
    dice: D,
    course: Course<R>,
}

/// All of a game but its dice.
#[derive(Debug)]
struct Course<R: Rules> {
    variant: Variant<R>,
    players: Players,
    timeline: Timeline<R>,
    /// The index in the history of each roll that reached the goal.
    finishes: Vec<usize>,
    version: u64,
    /// Whether the dice may show rolls that the variant does not describe.
    dice_are_undescribed: bool,
    /// What the roll that is under way has had so far.
    open: Vec<Input>,
    /// What the latest attempt at a roll added to that.
    dealt: Vec<Input>,
    piles: Piles,
    audience: Audience,
}

/// The dice of a [`Game`] whose caller brings every roll.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct NoDice;

impl<R: Rules> Game<R> {
    /// A game on a `Board`, or by a [`Variant`], for 1 to 1,000 players in seat order.
    ///
    /// # Errors
    ///
    /// If there are no players or too many, or for a bad name. Names are trimmed, and each must be
    /// distinct, 1 to 64 characters long, and free of control characters.
    pub fn new(
        variant: impl Into<Variant<R>>,
        players: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, GameError> {
        let (variant, players) = (variant.into(), Players::new(players)?);
        let state = variant.start(players.names().len())?;
        Ok(Self::without_dice(variant, players, Timeline::new(state)))
    }

    /// A game that begins with each player on a cell, and the first of them to roll.
    ///
    /// ```
    /// # use {ladders_board::Board, ladders_engine::Game};
    /// let mut game = Game::from_positions(Board::classic(), [("alice", 97), ("bob", 20)])?;
    /// assert_eq!(game.roll(3)?.to(), 100);
    /// # Ok::<(), ladders_engine::GameError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and for a cell that is the goal or is not on the board.
    pub fn from_positions(
        variant: impl Into<Variant<R>>,
        positions: impl IntoIterator<Item = (impl AsRef<str>, u32)>,
    ) -> Result<Self, GameError> {
        let (variant, mut cells) = (variant.into(), Vec::new());
        let names = positions.into_iter().inspect(|&(_, cell)| cells.push(cell));
        let players = Players::new(names.map(|(name, _)| name))?;
        let state = variant.start_from(&cells)?;
        Ok(Self::without_dice(variant, players, Timeline::new(state)))
    }

    fn without_dice(variant: Variant<R>, players: Players, timeline: Timeline<R>) -> Self {
        let course = Course {
            variant,
            players,
            timeline,
            finishes: Vec::new(),
            version: 0,
            dice_are_undescribed: false,
            open: Vec::new(),
            dealt: Vec::new(),
            piles: Piles::default(),
            audience: Audience::default(),
        };
        Self { dice: NoDice, course }
    }

    /// Gives the game dice of its own. Their [`spec`](Dice::spec), if they have one, replaces the
    /// variant's.
    pub fn with_dice<D: Dice>(self, dice: D) -> Game<R, D> {
        let (mut course, spec) = (self.course, dice.spec());
        course.dice_are_undescribed = spec.is_none();
        if let Some(spec) = spec {
            course.piles.keep_what_can_be_shown(Some(&spec));
            course.variant = course.variant.with_dice(spec);
        }
        Game { dice, course }
    }

    /// Gives the game the dice that its variant describes, seeded with `seed`.
    pub fn with_seed(self, seed: u64) -> Game<R, RandomDice> {
        let dice = RandomDice::seeded(self.variant().dice().clone(), seed);
        self.with_dice(dice)
    }
}

impl<R: Rules, D> Game<R, D> {
    /// A copy to look ahead in. It has the history and the open roll, but no observers and no
    /// dice, so it cannot give away this game's next throws. Bring its rolls, or seed it.
    #[doc(alias = "clone")]
    pub fn fork(&self) -> Game<R> {
        let Course { variant, players, timeline, finishes, version, open, .. } = &self.course;
        let mut copy = Game::without_dice(variant.clone(), players.clone(), timeline.clone());
        copy.course.finishes.clone_from(finishes);
        copy.course.open.clone_from(open);
        copy.course.version = *version;
        copy
    }

    /// Adds an observer. If it panics, the call that it was told of still stands.
    pub fn observe(&mut self, observer: impl GameObserver) {
        self.course.audience.observers.push(Box::new(observer));
    }

    /// The board, dice and rules.
    pub fn variant(&self) -> &Variant<R> {
        &self.course.variant
    }

    /// The state that the rules act on. A roll that is still open has not changed it.
    pub fn state(&self) -> &State<R> {
        self.course.timeline.state()
    }

    /// The state before the first roll.
    pub fn first_state(&self) -> &State<R> {
        self.course.timeline.first_state()
    }

    /// The players, in seat order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.course.players.names()
    }

    /// Who rolls or answers next, or `None` once the game is over.
    pub fn current_player(&self) -> Option<&str> {
        self.course.current_player()
    }

    /// What the game needs from that player next.
    ///
    /// # Errors
    ///
    /// If the game is over, or a policy asks for the impossible.
    pub fn need(&self) -> Result<Need, GameError> {
        self.course.need()
    }

    /// The question that waits for an answer, if one does. If its kind is `Chance`, no player
    /// answers it: call [`advance`](Self::advance).
    pub fn question(&self) -> Option<Question> {
        self.course.question()
    }

    /// What the roll that is under way has had so far, in order. Between rolls there is nothing.
    pub fn open_inputs(&self) -> &[Input] {
        &self.course.open
    }

    /// The cell of `player`, or `None` if nobody has that name.
    pub fn position(&self, player: &str) -> Option<u32> {
        self.course.players.seat_of(player).map(|seat| self.state().positions()[seat])
    }

    /// Each player with their cell, in seat order.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.players().zip(self.state().positions().iter().copied())
    }

    /// Each player with the number of turns that they have still to lose, in seat order.
    pub fn owed_turns(&self) -> impl ExactSizeIterator<Item = (&str, u8)> {
        self.players().zip(self.state().owed_turns().iter().copied())
    }

    /// Whether nobody is left to roll.
    pub fn is_over(&self) -> bool {
        self.state().current_seat().is_none()
    }

    /// The first player to finish, even while a ranked game goes on.
    pub fn winner(&self) -> Option<&str> {
        self.course.finishes.first().map(|&index| self.history()[index].player())
    }

    /// The finishers in order. When a ranked game is over, the player who was left comes last.
    pub fn ranking(&self) -> Vec<&str> {
        self.course.ranking()
    }

    /// The events that stand, oldest first.
    pub fn history(&self) -> &[TurnResult] {
        self.course.timeline.events()
    }

    /// A number that rises with every change, such as a roll, an answer or an undo, from 0.
    pub fn version(&self) -> u64 {
        self.course.version
    }

    pub(crate) fn audience(&mut self) -> &mut Audience {
        &mut self.course.audience
    }
}

impl<R: Rules> Course<R> {
    fn count_changes(&mut self, changes: usize) {
        self.version = self.version.saturating_add(changes as u64);
    }

    fn current_player(&self) -> Option<&str> {
        self.timeline.state().current_seat().map(|seat| self.players.name(seat))
    }

    fn need(&self) -> Result<Need, GameError> {
        let (roll, answers) = split_inputs(&self.open);
        let need = self.variant.need(self.timeline.state(), roll, &answers)?;
        // These inputs left the roll open, so only an impure policy can find it complete now.
        need.ok_or(GameError::ImpurePolicy { number: self.timeline.events().len() as u64 + 1 })
    }

    fn question(&self) -> Option<Question> {
        match self.need() {
            Ok(Need::Answer(question)) => Some(question),
            Ok(Need::Roll(_)) | Err(_) => None,
        }
    }

    fn ranking(&self) -> Vec<&str> {
        let (state, events) = (self.timeline.state(), self.timeline.events());
        let mut ranking = Vec::from_iter(self.finishes.iter().map(|&index| events[index].player()));
        let is_over = state.current_seat().is_none();
        if is_over && self.variant.rules().built_in().finish() == Finish::Ranked {
            let pawns = self.players.names().zip(state.positions());
            let left = pawns.filter(|&(_, &cell)| cell != self.variant.board().goal());
            ranking.extend(left.map(|(name, _)| name));
        }
        ranking
    }
}

/// How often `game` has needed each kind of dice, rolls that were brought included. To resume a
/// seeded game, throw fresh dice that often first.
pub fn dice_thrown<R: Rules, D>(game: &Game<R, D>) -> impl Iterator<Item = (&DiceSpec, u64)> {
    let thrown = game.course.piles.thrown();
    thrown.map(|(dice, times)| (dice.unwrap_or(game.variant().dice()), times))
}

/// The dice of `game`.
pub fn dice_of<R: Rules, D>(game: &mut Game<R, D>) -> &mut D {
    &mut game.dice
}
