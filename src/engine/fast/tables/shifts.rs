//! Pawns and their like: all the pieces of a kind make one step at once, as a shift of their set.

use super::routes::Route;
use crate::board::{NOWHERE, Set, Square};
use crate::ir::Modes;

/// With more than this, looking each piece up is quicker.
const MAX_SHIFTS: usize = 6;

/// One step of many pieces at once, as a shift of their set.
#[derive(Clone, Copy)]
pub struct Shift<S> {
    /// Where any piece may make it, and where an unmoved one may.
    pub sources: S,
    pub initial_sources: S,
    pub offset: i32,
    /// From a square that must be empty to the arrival; 0 if there is none.
    pub gap: i32,
    /// From the departure to the square that is left open to capture en passant.
    pub trail: Option<i32>,
}

#[derive(Clone)]
pub struct Shifts<S> {
    pub quiet: Vec<Shift<S>>,
    pub capture: Vec<Shift<S>>,
    /// Where they give all the routes.
    pub squares: S,
}

impl<S: Set> Shift<S> {
    /// Whatever stands there.
    #[inline(always)]
    pub fn arrivals(&self, pieces: S, unmoved: S, occupied: S) -> S {
        let arrivals = (pieces & (self.sources | self.initial_sources & unmoved)).shifted(self.offset);
        if self.gap == 0 { arrivals } else { arrivals & !occupied.shifted(self.gap) }
    }
}

/// `None` for a kind that has too many steps, or too few alike.
pub fn shifts<S: Set>(routes: &[Vec<Route<S>>], board: S) -> Option<Shifts<S>> {
    let (mut quiet, mut capture, mut regular) = (Vec::new(), Vec::new(), S::EMPTY);
    for from in board.squares() {
        let routes = &routes[usize::from(from)];
        let is_simple = |route: &Route<S>| {
            let plain = route.clear.is_empty() && route.trail[0] == NOWHERE;
            let lame_move =
                route.modes == Modes::QUIET && !route.clear.has_several() && route.trail[0] == route.trail[1];
            route.to != from && route.hurdles.is_empty() && (plain || lame_move)
        };
        let twice = routes.windows(2).any(|pair| pair[0].to == pair[1].to);
        if routes.len() > MAX_SHIFTS || twice || !routes.iter().all(is_simple) {
            continue;
        }
        regular |= S::of(from);
        for route in routes {
            let between = |first: Square, second: Square| i32::from(second) - i32::from(first);
            let offset = between(from, route.to);
            let gap = route.clear.squares().next().map_or(0, |square| between(square, route.to));
            let trail = (route.trail[0] != NOWHERE).then(|| between(from, route.trail[0]));
            for (list, _) in [(&mut quiet, Modes::QUIET), (&mut capture, Modes::CAPTURE)]
                .into_iter()
                .filter(|it| route.modes.has(it.1))
            {
                let index = list
                    .iter()
                    .position(|it: &Shift<S>| (it.offset, it.gap, it.trail) == (offset, gap, trail))
                    .unwrap_or(list.len());
                if index == list.len() {
                    list.push(Shift { sources: S::EMPTY, initial_sources: S::EMPTY, offset, gap, trail });
                }
                *(if route.initial { &mut list[index].initial_sources } else { &mut list[index].sources }) |=
                    S::of(from);
            }
        }
    }
    let worthwhile = quiet.len() + capture.len() <= MAX_SHIFTS && regular.len() * 2 > board.len();
    worthwhile.then_some(Shifts { quiet, capture, squares: regular })
}
