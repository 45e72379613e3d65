//! Finds pictures of the end: for some pieces, where they must stand for a mate or a stalemate.
//!
//! A sketch decides the fate of some pieces, and is drawn with the others where the diagram has them. If the
//! loser then has a legal move, every real end must rule that move out in one of a few ways, and each way
//! is a fuller sketch. So every real end agrees with some picture.

use super::captures::Captures;
use super::cast::Cast;
use super::routes::{Route, Stand, squares};
use super::sketch::{AWAY, FREE, Sketch, TAKEN};
use crate::board::{Side, Square};
use crate::engine::solving::mixed;
use crate::ir::Modes;

const MOST_PICTURES: usize = 2_000_000;
/// Sketches mostly repeat soon or never, so a table that the processor's cache holds is enough.
const REMEMBERED: usize = 1 << 17;

/// A picture, with what it still takes to get there.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub picture: u32,
    /// By side.
    pub moves: [u8; 2],
    /// By the side that captures.
    pub captures: [u8; 2],
}

#[derive(Default)]
pub(super) struct Pictures {
    /// By piece, and then by picture.
    pub fates: Vec<Vec<Stand>>,
    pub candidates: Vec<Candidate>,
}

struct Painter<'a> {
    cast: &'a Cast,
    captures: Captures,
    loser: Side,
    /// By side.
    kings: [Option<usize>; 2],
    left: [u8; 2],
    /// By square: the piece that the diagram has there.
    by_home: [u8; 64],
    seen: Vec<u64>,
    /// How many more sketches may be looked at; 0 once the painter has given up.
    patience: usize,
    must_stop: &'a dyn Fn() -> bool,
    pictures: Pictures,
}

/// `None` if it would take more than `patience` sketches, or there are too many.
pub(super) fn paint(
    cast: &Cast,
    (loser, is_mate): (Side, bool),
    left: [u8; 2],
    (patience, must_stop): (usize, &dyn Fn() -> bool),
) -> Option<Pictures> {
    let kings = Side::BOTH.map(|side| cast.men.iter().position(|it| it.is_royal && it.side == side));
    let pictures = Pictures { fates: vec![Vec::new(); cast.men.len()], candidates: Vec::new() };
    let (captures, seen, mut by_home) = (Captures::new(cast), vec![0; REMEMBERED], [0; 64]);
    (0..).zip(&cast.men).for_each(|(man, it)| by_home[usize::from(it.home.square())] = man);
    let mut painter =
        Painter { cast, captures, loser, kings, left, by_home, seen, patience, must_stop, pictures };
    let (blank, king) = (Sketch::blank(cast), kings[loser as usize]?);
    for &stand in &cast.men[king].reach {
        match painter.placed(&blank, king, stand) {
            Some(sketch) if is_mate => {
                painter.attack(&sketch, stand.square(), (0, 0), |_, stand, line| Some(Some((stand, line))))
            }
            sketch => painter.refine(sketch),
        }
    }
    (painter.patience > 0).then_some(painter.pictures)
}

impl Painter<'_> {
    /// The sketch with a piece on a stand, if that can be.
    #[inline(always)]
    fn placed(&self, sketch: &Sketch, man: usize, stand: Stand) -> Option<Sketch> {
        let (it, fate) = (&self.cast.men[man], sketch.fates[man]);
        if fate != FREE && (fate != AWAY || stand == it.home)
            || (sketch.all_filled() | sketch.clear) & stand.bit() != 0
        {
            return (fate == stand).then_some(*sketch);
        }
        let (side, [distance, captures]) = (it.side as usize, it.costs[stand.index()]);
        let spare = self.spare(sketch, man)?.checked_sub(distance)?;
        let (captures, prey) = (
            sketch.captures[side].saturating_add(captures),
            sketch.prey[side ^ 1] - u8::from(fate == FREE && !it.is_royal),
        );
        (captures <= sketch.prey[side] && sketch.captures[side ^ 1] <= prey).then(|| {
            let mut next = *sketch;
            next.decide(self.cast, man, stand);
            next.filled[side] |= stand.bit();
            (next.moves[side], next.captures[side], next.prey[side ^ 1]) =
                (self.left[side] - spare, captures, prey);
            next
        })
    }

    /// How many moves a piece may spend, if it has no place yet. `AWAY` has cost it the first already.
    #[inline(always)]
    fn spare(&self, sketch: &Sketch, man: usize) -> Option<u8> {
        let (it, fate) = (&self.cast.men[man], sketch.fates[man]);
        let refund = it.cost_of_leaving * u8::from(fate == AWAY);
        matches!(fate, FREE | AWAY)
            .then(|| self.left[it.side as usize] - (sketch.moves[it.side as usize] - refund))
    }

    /// A free piece is not where the diagram has it.
    fn dismiss(&mut self, sketch: &Sketch, man: usize) {
        if sketch.fates[man] != FREE {
            return;
        }
        let it = &self.cast.men[man];
        let (side, other) = (it.side as usize, it.side.opponent() as usize);
        let (moves, prey) =
            (sketch.moves[side] + it.cost_of_leaving, sketch.prey[other] - u8::from(!it.is_royal));
        if moves <= self.left[side] && sketch.captures[other] <= prey {
            let mut away = *sketch;
            away.decide(self.cast, man, AWAY);
            (away.moves[side], away.prey[other]) = (moves, prey);
            self.draw(&away);
        }
        if !it.is_royal && sketch.taken[other] < self.left[other] {
            let mut taken = *sketch;
            taken.decide(self.cast, man, TAKEN);
            taken.taken[other] += 1;
            self.draw(&taken);
        }
    }

    /// Some piece, of one side or of any, comes to one of these squares.
    #[inline(always)]
    fn block(&mut self, sketch: &Sketch, places: u64, side: Option<Side>) {
        let (cast, places) = (self.cast, places & !sketch.all_filled() & !sketch.clear);
        for side in Side::BOTH.into_iter().filter(|&it| places != 0 && side.is_none_or(|side| side == it)) {
            for &man in &cast.armies[side as usize] {
                let (it, spare) = (&cast.men[man], self.spare(sketch, man).map(usize::from));
                let Some(spare) = spare.filter(|&spare| it.near[spare] & places != 0) else { continue };
                for (kind, within) in &it.kinds {
                    for square in squares(places & within[spare]) {
                        self.refine(self.placed(sketch, man, Stand::new(*kind, square)));
                    }
                }
            }
        }
    }

    /// Some piece of the winner attacks `target` once a move has cleared one square and filled another.
    /// `admit` may refuse the piece's stand and line, and gives the sketch's check.
    fn attack(
        &mut self,
        sketch: &Sketch,
        target: Square,
        (cleared, filled): (u64, u64),
        admit: impl Fn(&Cast, Stand, u64) -> Option<Option<(Stand, u64)>>,
    ) {
        let (cast, winner, blocked) =
            (self.cast, self.loser.opponent(), sketch.all_filled() & !cleared | filled);
        for &man in &cast.armies[winner as usize] {
            let (it, spare) = (&cast.men[man], self.spare(sketch, man));
            let is_open = |stand: Stand, line: u64| line & blocked == 0 && stand.bit() & filled == 0;
            let mut aim = |stand: Stand, line: u64| {
                if let Some(check) = admit(cast, stand, line)
                    && let Some(next) = &mut self.placed(sketch, man, stand)
                {
                    next.clear |= line & !cleared;
                    next.set_check(check);
                    self.draw(next);
                }
            };
            match (spare, sketch.fates[man]) {
                (Some(spare), _) => {
                    let near = it.attacks[usize::from(target)].iter().take_while(|attack| attack.1 <= spare);
                    near.filter(|it| is_open(it.0, it.2)).for_each(|&(stand, _, line)| aim(stand, line));
                }
                (_, TAKEN) => {}
                (_, stand) => cast
                    .lines(winner, stand, target)
                    .iter()
                    .filter(|&&it| is_open(stand, it))
                    .for_each(|&line| aim(stand, line)),
            }
        }
    }

    /// Goes through the ways in which a move can be illegal.
    fn prevent(&mut self, sketch: &Sketch, king: usize, (man, stand, route): (usize, Stand, Route)) {
        self.dismiss(sketch, man);
        let (cast, to, winner) = (self.cast, 1 << route.to, self.loser.opponent());
        let Some(sketch) = &self.placed(sketch, man, stand) else { return };
        self.block(sketch, route.empty, None);
        self.block(sketch, to, route.modes.has(Modes::CAPTURE).then_some(self.loser));
        if !route.modes.has(Modes::QUIET) && sketch.free & cast.homes[winner as usize] & to != 0 {
            self.dismiss(sketch, self.by_home[usize::from(route.to)].into());
        }
        let (target, check) =
            (if man == king { route.to } else { sketch.fates[king].square() }, sketch.check());
        self.attack(sketch, target, (stand.bit(), to), |_, attacker, line| {
            let is_second_check = man != king && line & stand.bit() == 0;
            (!is_second_check || check.is_some_and(|it| cast.can_check_twice(winner, it, (attacker, line))))
                .then_some(check)
        });
    }

    fn is_new(&mut self, sketch: &Sketch, clear: u64) -> bool {
        let key = mixed(sketch.key ^ mixed(clear));
        std::mem::replace(&mut self.seen[key as usize % REMEMBERED], key) != key
    }

    #[inline(always)]
    fn refine(&mut self, sketch: Option<Sketch>) {
        sketch.iter().for_each(|sketch| self.draw(sketch));
    }

    fn draw(&mut self, sketch: &Sketch) {
        self.patience = self.patience.saturating_sub(1);
        if self.patience.is_multiple_of(1 << 14) && (self.patience == 0 || (self.must_stop)()) {
            return self.patience = 0;
        }
        let (cast, spare) = (self.cast, [0, 1].map(|side| self.left[side] - sketch.moves[side]));
        if !(0..2).all(|side| self.captures.can_be_made(cast, sketch, side, spare)) {
            return;
        }
        if let Some(square) = squares(sketch.free & (sketch.all_filled() | sketch.clear)).next() {
            return self.dismiss(sketch, self.by_home[usize::from(square)].into());
        }
        let checker = sketch.check().map_or(0, |it| u64::from(it.0.0) + 1);
        let Some(king) = self.kings[self.loser as usize]
            .filter(|_| self.is_new(sketch, mixed(sketch.clear) ^ (checker + 1)))
        else {
            return;
        };
        match sketch.escape(cast, self.loser, self.kings) {
            Some(escape) => self.prevent(sketch, king, escape),
            None => self.finish(sketch),
        }
    }

    /// For a sketch in which the loser has no move.
    fn finish(&mut self, sketch: &Sketch) {
        let (cast, safe) =
            (self.cast, [Some(self.loser.opponent()), sketch.check().is_none().then_some(self.loser)]);
        for (side, king) in safe.into_iter().filter_map(|side| Some((side?, self.kings[side? as usize]?))) {
            if let Some(stand) = sketch.stand(cast, king)
                && let Some((man, from, line)) = sketch.attacker(cast, side.opponent(), stand.square())
            {
                self.dismiss(sketch, king);
                let Some(sketch) = &self.placed(sketch, king, stand) else { return };
                self.dismiss(sketch, man);
                let Some(sketch) = &self.placed(sketch, man, from) else { return };
                return self.block(sketch, line, None);
            }
        }
        // In a stalemate, no piece of the loser is out of the way.
        let is_astray = |&&man: &&usize| sketch.check().is_none() && sketch.fates[man] == AWAY;
        match cast.armies[self.loser as usize].iter().find(is_astray) {
            Some(&man) => {
                cast.men[man].reach.iter().for_each(|&stand| self.refine(self.placed(sketch, man, stand)))
            }
            None => self.keep(sketch),
        }
    }

    fn keep(&mut self, sketch: &Sketch) {
        if self.is_new(sketch, 0) {
            let Pictures { fates, candidates } = &mut self.pictures;
            fates.iter_mut().zip(sketch.fates).for_each(|(fates, fate)| fates.push(fate));
            candidates.push(Candidate {
                picture: candidates.len() as u32,
                moves: sketch.moves,
                captures: sketch.taken,
            });
            if candidates.len() > MOST_PICTURES {
                self.patience = 0;
            }
        }
    }
}
