//! Where legal moves go. They come in sets where possible, so that counting them is cheap.

use crate::board::{NOWHERE, Set, Square};
use crate::engine::state::moves::Move;

pub struct Sink<'a> {
    /// How many have come, if they are not listed.
    pub count: u64,
    /// Whether a preference will score them.
    pub is_scored: bool,
    list: Option<&'a mut Vec<Move>>,
    /// The count at which the rest need not be generated.
    enough: u64,
}

impl<'a> Sink<'a> {
    #[inline(always)]
    pub fn new(list: Option<&'a mut Vec<Move>>, one_will_do: bool) -> Sink<'a> {
        Sink { count: 0, is_scored: false, list, enough: if one_will_do { 1 } else { u64::MAX } }
    }

    #[inline(always)]
    pub fn is_satisfied(&self) -> bool {
        self.count >= self.enough
    }

    #[inline(always)]
    pub fn one(&mut self, mv: Move) {
        self.count += 1;
        if let Some(list) = &mut self.list {
            list.push(mv);
        }
    }

    /// The move, to each of these squares. Without `LISTS`, the caller knows that moves are only counted.
    #[inline(always)]
    pub fn spread<const LISTS: bool, S: Set>(&mut self, mv: Move, arrivals: S) {
        self.add::<LISTS, S>(arrivals, |to| Move { to, ..mv });
    }

    /// The move, with each of these squares as one of its choices.
    #[inline(always)]
    pub fn choosing<S: Set>(&mut self, mv: Move, choice: usize, squares: S) {
        self.add::<true, S>(squares, |square| {
            let mut chosen = mv;
            chosen.choices[choice] = square + Move::CHOSEN_SQUARE;
            chosen
        });
    }

    /// A move to each of these squares from the one `offset` lower. `trail` is counted from there.
    #[inline(always)]
    pub fn shifted<const LISTS: bool, S: Set>(&mut self, offset: i32, trail: Option<i32>, arrivals: S) {
        self.add::<LISTS, S>(arrivals, |to| {
            let from = i32::from(to) - offset;
            let trail = trail.map_or(NOWHERE, |trail| (from + trail) as Square);
            Move::new(from as Square, to).with_trail([trail; 2])
        });
    }

    #[inline(always)]
    fn add<const LISTS: bool, S: Set>(&mut self, mut arrivals: S, mv: impl Fn(Square) -> Move) {
        let count = arrivals.len();
        self.count += u64::from(count);
        if let (true, Some(list)) = (LISTS, &mut self.list) {
            // A range has a known length, so the list makes room once.
            list.extend((0..count).map(|_| {
                let to = arrivals.first();
                arrivals = arrivals.without_first();
                mv(to)
            }));
        }
    }
}
