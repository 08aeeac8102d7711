use std::fmt;

use ladders_dice::internal::Detail;
use ladders_rules::internal::Explore;
use ladders_rules::{Properties, Question, QuestionKind, RuleSet, Rules, State, Variant};

use super::{Guide, Point, Strategy};
use crate::Limits;
use crate::best::Duel;

/// Answers questions for a player who follows a [`Strategy`].
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_rules::*};
/// struct Detour;
///
/// impl HouseRule for Detour {
///     type Memory = ();
///
///     fn on_arrive(&self, at: &mut AtArrive<'_>, _: &mut ()) {
///         if at.jump().is_some() && at.choose("Take it?", &["No", "Yes"]) == 0 {
///             at.ignore_jump();
///         }
///     }
/// }
///
/// let board = Board::builder(20).ladders([(3, 18)]).build()?;
/// let variant = Variant::new(board).with_rules(RuleSet::new().with_house_rule(Detour))?;
/// let bot = Bot::new(&variant, 2, Strategy::Best, Limits::default());
/// let state = variant.start(2)?;
/// let Some(Need::Answer(question)) = variant.need(&state, Some("3".parse()?), &[])? else {
///     panic!("a ladder starts on 3");
/// };
/// assert_eq!(question.options()[bot.answer(&state, &question, &[], 0)], "Yes");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bot<R: Rules = RuleSet> {
    detail: Detail,
    strategy: Strategy,
    guide: Guide<R>,
    duel: Option<Duel<R>>,
}

impl<R: Rules> Bot<R> {
    /// Works out the `strategy` for a game of so many `players`. That may take seconds, so make one
    /// bot and keep it. Past the `limits`, best play gives way to [`Solo`](Strategy::Solo), and
    /// that to [`First`](Strategy::First).
    pub fn new(variant: &Variant<R>, players: usize, strategy: Strategy, limits: Limits) -> Self {
        let start = variant.start(players).ok();
        let guide = start.as_ref().map(|start| Guide::for_table(variant, start, strategy, limits));
        let guide = guide.and_then(Result::ok).unwrap_or(Guide::First);
        let rivals_may_ask = !variant.properties().contains(Properties::ONLY_DISPLACES);
        let may_choose = guide.lone_play().is_some() || rivals_may_ask;
        let aims_at_best = strategy == Strategy::Best && guide.strategy() == Strategy::Solo;
        let duel = start.filter(|_| aims_at_best && may_choose && players == 2);
        let duel = duel.and_then(|start| Duel::solve(variant, &start, &guide, limits).ok());
        let is_best = aims_at_best && (players == 1 || !may_choose || duel.is_some());
        let strategy = if is_best { Strategy::Best } else { guide.strategy() };
        Self { detail: variant.detail(), strategy, guide, duel: duel.flatten() }
    }

    /// The strategy that it really follows.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// The option, from 0, that it gives to `question`. The roll began in `state`, and has had
    /// these `answers`. `word` is 64 random bits for what is left to chance: questions that
    /// are not choices, and the choices of [`Strategy::Random`].
    pub fn answer(
        &self,
        state: &State<R>,
        question: &Question,
        answers: &[usize],
        word: u64,
    ) -> usize {
        let point = || Point::of_question(self.detail, question, answers);
        let pick = || {
            let in_duel = self.duel.as_ref().and_then(|duel| duel.pick(state, &point()));
            in_duel.or_else(|| self.guide.pick(state, point))
        };
        let chosen = (question.kind() == QuestionKind::Choose).then(pick).flatten();
        chosen.unwrap_or_else(|| question.draw(word))
    }
}

impl<R: Rules> fmt::Debug for Bot<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot").field("strategy", &self.strategy).finish_non_exhaustive()
    }
}
