//! The quickest way to move all the pieces of a kind, on the squares where they move alike.

use super::lookup::{Lookup, Reach};
use super::routes::Route;
use crate::board::{NOWHERE, Set, Square};
use crate::ir::Modes;

/// With more than this, looking each piece up is quicker.
const MAX_SHIFTS: usize = 6;
const MIN_PIECES_TO_SHIFT: u32 = 3;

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

pub enum Batch<S> {
    /// Pawns and their like.
    Shifts { quiet: Vec<Shift<S>>, capture: Vec<Shift<S>> },
    /// Pieces that move as they capture.
    Lookups(Lookups<S>),
}

pub struct Lookups<S> {
    /// By square: its leaps, and its first table.
    pub firsts: Vec<(S, Lookup<S>)>,
    /// How many tables each square has, and those after its first.
    pub width: usize,
    others: Vec<Lookup<S>>,
}

impl<S: Set> Lookups<S> {
    #[inline(always)]
    pub fn get(&self, from: Square, pool: &[S], occupied: S) -> S {
        let (mut found, first) = self.firsts[usize::from(from)];
        if self.width > 0 {
            found |= first.get(pool, occupied);
            let count = self.width - 1;
            for index in usize::from(from) * count..(usize::from(from) + 1) * count {
                found |= self.others[index].get(pool, occupied);
            }
        }
        found
    }
}

impl<S: Set> Shift<S> {
    /// Whatever stands there.
    #[inline(always)]
    pub fn arrivals(&self, pieces: S, unmoved: S, occupied: S) -> S {
        let arrivals = (pieces & (self.sources | self.initial_sources & unmoved)).shifted(self.offset);
        if self.gap == 0 { arrivals } else { arrivals & !occupied.shifted(self.gap) }
    }
}

/// A batch, and the squares that it is right for.
pub fn choose<S: Set>(
    routes: &[Vec<Route<S>>],
    reaches: &[[Reach<S>; 2]],
    pieces: u32,
    board: S,
) -> (Batch<S>, S) {
    let by_lookups = lookups(routes, reaches, board);
    match shifts(routes, board) {
        Some(by_shifts) if pieces >= MIN_PIECES_TO_SHIFT || by_shifts.1.len() > by_lookups.1.len() => {
            by_shifts
        }
        _ => by_lookups,
    }
}

fn lookups<S: Set>(routes: &[Vec<Route<S>>], reaches: &[[Reach<S>; 2]], board: S) -> (Batch<S>, S) {
    let reach = |square: Square| &reaches[usize::from(square)][0];
    let is_uniform = |&square: &Square| {
        reach(square).is_uniform() && routes[usize::from(square)].iter().all(|route| !route.initial)
    };
    let uniform = S::gather(board.squares().filter(is_uniform));
    // A few squares with more tables must not slow down all the others.
    let mut widths: Vec<usize> = uniform.squares().map(|square| reach(square).lookups.len()).collect();
    widths.sort_unstable();
    let width = widths.get(widths.len() * 7 / 8).copied().unwrap_or(0);
    let table = |reach: &Reach<S>, index: usize| reach.lookups.get(index).map_or(Lookup::NONE, |it| it.0);
    let batch = Batch::Lookups(Lookups {
        firsts: reaches.iter().map(|[reach, _]| (reach.quiet_leaps, table(reach, 0))).collect(),
        width,
        others: reaches.iter().flat_map(|[reach, _]| (1..width).map(|index| table(reach, index))).collect(),
    });
    (batch, S::gather(uniform.squares().filter(|&square| reach(square).lookups.len() <= width)))
}

fn shifts<S: Set>(routes: &[Vec<Route<S>>], board: S) -> Option<(Batch<S>, S)> {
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
    worthwhile.then_some((Batch::Shifts { quiet, capture }, regular))
}
