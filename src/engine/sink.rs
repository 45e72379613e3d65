//! Where generated moves go. They come in sets where possible, so that counting them is cheap.

use super::Move;
use crate::board::{NOWHERE, Set, SidedKind, Square};

pub(super) trait Sink<S: Set> {
    fn one(&mut self, mv: Move);

    /// The move, to each of these squares.
    #[inline(always)]
    fn spread(&mut self, mv: Move, arrivals: S) {
        for to in arrivals.squares() {
            self.one(Move { to, ..mv });
        }
    }

    /// A move to each of these squares from the one `offset` lower. `trail` is counted from there.
    #[inline(always)]
    fn shifted(&mut self, offset: i32, trail: Option<i32>, arrivals: S) {
        for to in arrivals.squares() {
            let from = i32::from(to) - offset;
            let trail = trail.map_or(NOWHERE, |trail| (from + trail) as Square);
            self.one(Move::new(from as Square, to).with_trail([trail; 2]));
        }
    }

    /// Whether the rest need not be generated.
    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        false
    }

    /// Whether one move will do, so that the likeliest should come first.
    #[inline(always)]
    fn wants_one(&self) -> bool {
        false
    }

    /// A hint: an uneventful move of this form is wanted only if it ends on one of these squares...
    #[inline(always)]
    fn arrivals(&self, _: SidedKind) -> S {
        !S::EMPTY
    }

    /// ...or starts on one of these.
    #[inline(always)]
    fn departures(&self) -> S {
        S::EMPTY
    }

    /// ...or starts or captures on one of these, and then goes on.
    #[inline(always)]
    fn screens(&self) -> S {
        S::EMPTY
    }
}

impl<S: Set> Sink<S> for Vec<Move> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

pub(super) struct Count(pub u64);

impl<S: Set> Sink<S> for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn spread(&mut self, _: Move, arrivals: S) {
        self.0 += u64::from(arrivals.len());
    }

    #[inline(always)]
    fn shifted(&mut self, _: i32, _: Option<i32>, arrivals: S) {
        self.0 += u64::from(arrivals.len());
    }
}

/// Keeps one move.
pub(super) struct First(pub Option<Move>);

impl<S: Set> Sink<S> for First {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0 = Some(mv);
    }

    #[inline(always)]
    fn spread(&mut self, mv: Move, arrivals: S) {
        if !arrivals.is_empty() {
            self.0 = Some(Move { to: arrivals.first(), ..mv });
        }
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    fn wants_one(&self) -> bool {
        true
    }
}
