//! Proves from the rules that the goal is too far off for the moves that are left.

mod assignment;
mod captures;
mod cast;
mod effects;
mod pictures;
mod proof;
mod routes;
mod shortlist;
mod sketch;

use std::iter::successors;

use self::cast::Cast;
use self::pictures::Pictures;
use self::proof::{Cache, Journeys, Shortfall};
use self::shortlist::Shortlist;
use super::Problem;
use super::aim::{Branch, Goal, Kind};
use crate::board::Side;
use crate::engine::{Core, Move};

/// A search of fewer half moves is over before a guide is ready.
const SHORTEST: u8 = 5;
/// How many sketches may go into the pictures of the end.
const PATIENCE: usize = 40_000_000;
const LEAST_PATIENCE: usize = 20_000;

/// What the threads of one phase share.
pub(super) struct Guide {
    bound: Bound,
    /// The root, and the help and series play that must follow it.
    parts: Vec<Part>,
}

struct Part {
    salt: u64,
    /// The side of its first turn.
    first: Side,
    /// By side: the most moves in the play that follows it.
    later: [u8; 2],
}

enum Bound {
    Shortfall(Shortfall),
    Journeys(Box<Journeys>),
    Pictures(Box<(Cast, Pictures)>),
}

/// One thread's place in the guide.
pub(super) struct Follower<'a> {
    guide: &'a Guide,
    state: State<'a>,
}

enum State<'a> {
    Shortfall(&'a Shortfall, &'a Problem),
    Journeys(&'a Journeys, Cache),
    Pictures(Shortlist<'a>),
}

impl Guide {
    /// `first` has the root's first turn. `None` if the rules allow no bound, or none is worth having.
    pub fn new(problem: &Problem, root: &Branch, first: Side, must_stop: &dyn Fn() -> bool) -> Option<Guide> {
        let mut later = [0; 2];
        let (goal, loser) = root.goal(first, &mut later)?;
        let left = by_side(root.most_moves(), first, later);
        let is_long = left[0].saturating_add(left[1]) >= SHORTEST;
        let bound = match goal {
            Goal::Diagram(_) => {
                let target = problem.target.as_ref()?;
                match is_long.then(|| Journeys::new(problem, &target.pieces)).flatten() {
                    Some(journeys) => Bound::Journeys(journeys.into()),
                    None => Bound::Shortfall(Shortfall::new(problem.variant.rules(), &target.shown)),
                }
            }
            Goal::Mate | Goal::Stalemate if is_long && root.kind != Kind::Battle => {
                // A side that moves only when it is in check adds little to the search.
                let [own, other] = root.most_moves();
                let chosen = by_side([own, if root.parries { 0 } else { other }], first, later);
                let patience =
                    if problem.wishes.from_pictures { PATIENCE } else { affordable(problem, chosen)? };
                let cast = Cast::new(problem, left)?;
                let pictures =
                    pictures::paint(&cast, (loser, goal == Goal::Mate), left, (patience, must_stop))?;
                Bound::Pictures((cast, pictures).into())
            }
            _ => return None,
        };
        let branches = successors(Some((root, first)), |(branch, first)| {
            branch.sequel(*first).filter(|it| it.0.kind != Kind::Battle)
        });
        let part = |(branch, first): (&Branch, Side)| {
            let mut later = [0; 2];
            branch.goal(first, &mut later).map(|_| Part { salt: branch.salt, first, later })
        };
        Some(Guide { bound, parts: branches.map(part).collect::<Option<_>>()? })
    }

    pub fn follower<'a>(&'a self, problem: &'a Problem) -> Follower<'a> {
        let state = match &self.bound {
            Bound::Shortfall(shortfall) => State::Shortfall(shortfall, problem),
            Bound::Journeys(journeys) => State::Journeys(journeys, Cache::new()),
            Bound::Pictures(both) => State::Pictures(Shortlist::new(&both.0, &both.1)),
        };
        Follower { guide: self, state }
    }
}

/// So many sketches cost a fraction of the ordinary search. `None` if that is short anyway.
fn affordable(problem: &Problem, left: [u8; 2]) -> Option<usize> {
    // The order of a side's moves mostly does not matter, and its last are not made.
    let positions = |side: Side| {
        // A side that has few moves now will have more, unless a preference is the cause.
        let least = if problem.variant.rules().preferences.is_empty() { 8 } else { 2 };
        let (choice, moves) = (problem.core(side).perft(1).max(least) as f64, f64::from(left[side as usize]));
        (1..=left[side as usize]).map(|count| (choice + moves) / f64::from(count)).product::<f64>()
    };
    let sketches = (positions(Side::White) * positions(Side::Black) / 50.0) as usize;
    (sketches >= LEAST_PATIENCE).then_some(sketches.min(PATIENCE))
}

/// The moves of the first and the second turn and those that come later, as White's and Black's. No
/// distance is as long as the most that it gives.
fn by_side(by_turn: [u8; 2], first: Side, later: [u8; 2]) -> [u8; 2] {
    [0, 1].map(|side| by_turn[side ^ first as usize].saturating_add(later[side]).min(routes::FAR - 1))
}

impl Follower<'_> {
    /// The moves that each turn has left in a branch, as all that White and Black have. `None` if the guide does not
    /// cover the branch, or has not seen each of the `plies` that led here and needs to.
    #[inline]
    fn left(&self, (branch, plies): (&Branch, usize), left: [u8; 2]) -> Option<[u8; 2]> {
        let is_in_step = !matches!(&self.state, State::Pictures(shortlist) if shortlist.plies() != plies);
        let part = self.guide.parts.iter().find(|it| it.salt == branch.salt && is_in_step)?;
        Some(by_side(left, part.first, part.later))
    }

    /// Brings to the front the moves that `enter` may admit, as far as that shows without playing them, and returns
    /// how many they are. `left` has each turn's moves in the branch after them.
    pub fn narrow(&self, place: (&Branch, usize), moves: &mut [Move], left: [u8; 2]) -> usize {
        match (&self.state, self.left(place, left)) {
            (State::Pictures(shortlist), Some(left)) => shortlist.narrow(moves, left),
            _ => moves.len(),
        }
    }

    /// False only if the goal is out of reach after the move just played. If it is true, `leave` must follow.
    pub fn enter(
        &mut self,
        place: (&Branch, usize),
        mv: Move,
        core: &dyn Core,
        left: [u8; 2],
    ) -> Option<bool> {
        let left = self.left(place, left)?;
        Some(match &mut self.state {
            State::Shortfall(shortfall, problem) => {
                problem.target.as_ref().is_none_or(|target| shortfall.allows(core, &target.shown, left))
            }
            State::Journeys(journeys, cache) => journeys.allows(core, cache, left),
            State::Pictures(shortlist) => shortlist.enter(mv, core, left),
        })
    }

    pub fn leave(&mut self) {
        if let State::Pictures(shortlist) = &mut self.state {
            shortlist.leave();
        }
    }
}
