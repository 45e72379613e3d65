//! A sketch of the end: the fates of some pieces, drawn with the others where the diagram has them.

use smallvec::SmallVec;

use super::cast::{Cast, MOST_MEN};
use super::routes::{Route, Stand, squares};
use crate::board::{Side, Square};
use crate::engine::solving::mixed;
use crate::ir::Modes;

/// The fate of a piece that may do anything.
pub(super) const FREE: Stand = Stand(u16::MAX);
/// It is on the board, but not as the diagram has it.
pub(super) const AWAY: Stand = Stand(u16::MAX - 1);
pub(super) const TAKEN: Stand = Stand(u16::MAX - 2);

#[derive(Clone, Copy)]
pub(super) struct Sketch {
    pub fates: [Stand; MOST_MEN],
    /// Equal for equal fates.
    pub key: u64,
    /// The squares of the free pieces.
    pub free: u64,
    /// By side: those that fates have filled.
    pub filled: [u64; 2],
    /// The squares that must stay empty.
    pub clear: u64,
    /// By side: the moves that are spent, the enemies that must be taken, the captures on the pieces' ways,
    /// and the enemies that may be taken.
    pub moves: [u8; 2],
    pub taken: [u8; 2],
    pub captures: [u8; 2],
    pub prey: [u8; 2],
    /// The piece that mates, or else `FREE`, and the squares between. An `Option` would make a sketch too large to
    /// be copied without a call.
    checker: Stand,
    between: u64,
}

impl Sketch {
    pub fn blank(cast: &Cast) -> Sketch {
        let army = |side: Side| cast.armies[side as usize].iter().map(|&man| &cast.men[man]);
        let prey = Side::BOTH.map(|side| army(side.opponent()).filter(|it| !it.is_royal).count() as u8);
        let (fates, [moves, taken, captures]) = ([FREE; MOST_MEN], [[0; 2]; 3]);
        Sketch {
            fates,
            key: 0,
            free: cast.homes[0] | cast.homes[1],
            filled: [0; 2],
            clear: 0,
            moves,
            taken,
            captures,
            prey,
            checker: FREE,
            between: 0,
        }
    }

    #[inline(always)]
    pub fn decide(&mut self, cast: &Cast, man: usize, fate: Stand) {
        let (it, key) = (&cast.men[man], |fate: Stand| mixed((man as u64) << 16 | u64::from(fate.0)));
        self.key ^= key(std::mem::replace(&mut self.fates[man], fate)) ^ key(fate);
        self.free &= !it.home.bit();
    }

    #[inline(always)]
    pub fn all_filled(&self) -> u64 {
        self.filled[0] | self.filled[1]
    }

    /// Where a piece is drawn, if it is.
    #[inline(always)]
    pub fn stand(&self, cast: &Cast, man: usize) -> Option<Stand> {
        match self.fates[man] {
            FREE => Some(cast.men[man].home),
            AWAY | TAKEN => None,
            stand => Some(stand),
        }
    }

    #[inline(always)]
    pub fn check(&self) -> Option<(Stand, u64)> {
        (self.checker != FREE).then_some((self.checker, self.between))
    }

    #[inline(always)]
    pub fn set_check(&mut self, check: Option<(Stand, u64)>) {
        (self.checker, self.between) = check.unwrap_or((FREE, 0));
    }

    #[inline(always)]
    fn drawn(&self, cast: &Cast, side: Side) -> u64 {
        self.free & cast.homes[side as usize] | self.filled[side as usize]
    }

    /// A piece of `side` that attacks `target` in the drawing, with its stand and the squares between.
    pub fn attacker(&self, cast: &Cast, side: Side, target: Square) -> Option<(usize, Stand, u64)> {
        let occupied = self.free | self.all_filled();
        cast.armies[side as usize].iter().find_map(|&man| {
            let stand = self.stand(cast, man)?;
            Some((man, stand, *cast.lines(side, stand, target).iter().find(|&line| line & occupied == 0)?))
        })
    }

    /// A legal move of the loser in the drawing, his king's first. `kings` are by side.
    #[inline(always)]
    pub fn escape(
        &self,
        cast: &Cast,
        loser: Side,
        kings: [Option<usize>; 2],
    ) -> Option<(usize, Stand, Route)> {
        let (winner, king) = (loser.opponent(), kings[loser as usize]?);
        let (friends, enemies, royal) =
            (self.drawn(cast, loser), self.drawn(cast, winner), self.stand(cast, king)?);
        let other_king = kings[winner as usize].and_then(|it| self.stand(cast, it));
        let (occupied, open) = (friends | enemies, !friends & !other_king.map_or(0, Stand::bit));
        let (ends, mut pins) = (&cast.ends[loser as usize], SmallVec::<[(u64, u64); 8]>::new());
        let (mut flights, mut parries) = (ends[royal.index()] & open, open);
        for &man in &cast.armies[winner as usize] {
            let Some(stand) = self.stand(cast, man) else { continue };
            for flight in squares(cast.spans[winner as usize][stand.index()] & flights) {
                let is_open = |line: &u64| line & (occupied ^ royal.bit() | 1 << flight) == 0;
                flights &= !(u64::from(cast.lines(winner, stand, flight).iter().any(is_open)) << flight);
            }
            for line in cast.lines(winner, stand, royal.square()) {
                match line & occupied {
                    0 => parries &= line | stand.bit(),
                    screen if screen.is_power_of_two() => pins.push((screen, line | stand.bit())),
                    _ => {}
                }
            }
        }
        let route = |man: usize, stand: Stand, arrivals: u64| {
            let is_open = |route: &&Route| {
                arrivals >> route.to & 1 != 0
                    && route.empty & occupied == 0
                    && route.modes.has(if enemies >> route.to & 1 == 0 {
                        Modes::QUIET
                    } else {
                        Modes::CAPTURE
                    })
            };
            let routes = if arrivals == 0 { &[] } else { cast.routes.from(loser, stand) };
            routes.iter().find(is_open).map(|&route| (man, stand, route))
        };
        if let found @ Some(_) = route(king, royal, flights) {
            return found;
        }
        for &man in cast.armies[loser as usize].iter().filter(|&&it| it != king) {
            let Some(stand) = self.stand(cast, man) else { continue };
            let own = pins.iter().filter(|pin| pin.0 == stand.bit());
            if let found @ Some(_) =
                route(man, stand, own.fold(ends[stand.index()] & parries, |left, pin| left & pin.1))
            {
                return found;
            }
        }
        None
    }
}
