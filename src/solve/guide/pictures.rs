//! Finds pictures of the end: for some pieces, where they must stand for a mate or a stalemate.
//!
//! A sketch decides the fate of some pieces, and is drawn with the others where the diagram has them. If the
//! loser then has a legal move, every real end must rule that move out in one of a few ways, and each way
//! is a fuller sketch. So every real end agrees with some picture.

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

#[derive(Clone, Copy)]
struct Sketch {
    fates: [Stand; MOST_MEN],
    /// Equal for equal fates.
    key: u64,
    /// The squares that fates have filled, and those that must stay empty.
    filled: u64,
    clear: u64,
    /// By side: the moves that are spent, the enemies that must be taken, the captures on the pieces' ways,
    /// and the enemies that may be taken.
    moves: [u8; 2],
    taken: [u8; 2],
    captures: [u8; 2],
    prey: [u8; 2],
    /// The piece that mates, and the squares between.
    check: Option<(Stand, u64)>,
}

impl Sketch {
    #[inline(always)]
    fn decide(&mut self, man: usize, fate: Stand) {
        let key = |fate: Stand| mixed((man as u64) << 16 | u64::from(fate.0));
        self.key ^= key(std::mem::replace(&mut self.fates[man], fate)) ^ key(fate);
    }
}

/// A sketch with its free pieces filled in.
struct Drawing {
    stands: [Stand; MOST_MEN],
    sides: [u64; 2],
}

struct Painter<'a> {
    cast: &'a Cast,
    loser: Side,
    /// By side.
    kings: [Option<usize>; 2],
    left: [u8; 2],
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
    let mut painter =
        Painter { cast, loser, kings, left, seen: vec![0; REMEMBERED], patience, must_stop, pictures };
    let prey =
        Side::BOTH.map(|side| cast.men.iter().filter(|it| it.side != side && !it.is_royal).count() as u8);
    let (fates, [moves, taken, captures]) = ([FREE; MOST_MEN], [[0; 2]; 3]);
    let blank = Sketch { fates, key: 0, filled: 0, clear: 0, moves, taken, captures, prey, check: None };
    let king = kings[loser as usize]?;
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
    #[inline]
    fn placed(&self, sketch: &Sketch, man: usize, stand: Stand) -> Option<Sketch> {
        let (it, fate) = (&self.cast.men[man], sketch.fates[man]);
        if fate != FREE && (fate != AWAY || stand == it.home)
            || (sketch.filled | sketch.clear) & stand.bit() != 0
        {
            return (fate == stand).then_some(*sketch);
        }
        let side = it.side as usize;
        let [distance, captures] = it.costs[stand.index()];
        let moves = sketch.moves[side].checked_add(distance).filter(|&it| it <= self.left[side])?;
        let mut next = Sketch { filled: sketch.filled | stand.bit(), ..*sketch };
        next.decide(man, stand);
        (next.moves[side], next.captures[side]) = (moves, next.captures[side].saturating_add(captures));
        next.prey[side ^ 1] -= u8::from(fate == FREE && !it.is_royal);
        (next.captures[0] <= next.prey[0] && next.captures[1] <= next.prey[1]).then_some(next)
    }

    /// The sketch without the move that `AWAY` has cost a piece, which is about to be placed.
    #[inline]
    fn refunded(&self, sketch: &Sketch, man: usize) -> Sketch {
        let mut next = *sketch;
        next.moves[self.cast.men[man].side as usize] -=
            self.cast.men[man].cost_of_leaving * u8::from(sketch.fates[man] == AWAY);
        next
    }

    /// A free piece is not where the diagram has it.
    fn dismiss(&mut self, sketch: &Sketch, man: usize) {
        if sketch.fates[man] != FREE {
            return;
        }
        let it = &self.cast.men[man];
        let (side, other) = (it.side as usize, it.side.opponent() as usize);
        let (mut away, mut taken) = (*sketch, *sketch);
        away.decide(man, AWAY);
        taken.decide(man, TAKEN);
        away.moves[side] = away.moves[side].saturating_add(self.cast.men[man].cost_of_leaving);
        away.prey[other] -= u8::from(!it.is_royal);
        taken.taken[other] += 1;
        let can_go = away.moves[side] <= self.left[side] && away.captures[other] <= away.prey[other];
        let can_be_taken = !it.is_royal && taken.taken[other] <= self.left[other];
        self.refine(can_go.then_some(away));
        self.refine(can_be_taken.then_some(taken));
    }

    /// Some piece, of one side or of any, comes to one of these squares.
    fn block(&mut self, sketch: &Sketch, places: u64, side: Option<Side>) {
        let (cast, places) = (self.cast, places & !sketch.filled & !sketch.clear);
        let sides = Side::BOTH.into_iter().filter(|&it| places != 0 && side.is_none_or(|side| side == it));
        for &man in sides.flat_map(|side| &cast.armies[side as usize]) {
            let Some(spare) = self.spare(sketch, man) else { continue };
            for (kind, within) in &cast.men[man].kinds {
                for square in squares(places & within[usize::from(spare)]) {
                    self.refine(self.placed(&self.refunded(sketch, man), man, Stand::new(*kind, square)));
                }
            }
        }
    }

    /// How many moves a piece may spend, if it has no place yet.
    #[inline(always)]
    fn spare(&self, sketch: &Sketch, man: usize) -> Option<u8> {
        let (it, fate) = (&self.cast.men[man], sketch.fates[man]);
        let refund = it.cost_of_leaving * u8::from(fate == AWAY);
        matches!(fate, FREE | AWAY)
            .then(|| self.left[it.side as usize] - (sketch.moves[it.side as usize] - refund))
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
        let (cast, winner) = (self.cast, self.loser.opponent());
        for &man in &cast.armies[winner as usize] {
            let (it, spare) = (&cast.men[man], self.spare(sketch, man));
            let mut aim = |stand: Stand, line: u64| {
                if line & (sketch.filled & !cleared | filled) == 0
                    && stand.bit() & filled == 0
                    && let Some(check) = admit(cast, stand, line)
                {
                    let next = self.placed(&self.refunded(sketch, man), man, stand);
                    self.refine(next.map(|it| Sketch { clear: it.clear | line & !cleared, check, ..it }));
                }
            };
            match (spare, sketch.fates[man]) {
                (Some(spare), _) => {
                    let attacks = it.attacks[usize::from(target)].iter();
                    let near = attacks.take_while(|attack| it.costs[attack.0.index()][0] <= spare);
                    near.for_each(|&(stand, line)| aim(stand, line));
                }
                (_, TAKEN) => {}
                (_, stand) => cast.lines(winner, stand, target).iter().for_each(|&line| aim(stand, line)),
            }
        }
    }

    /// A piece of `side` that attacks `target`, other than the one on `taken`, with the squares between.
    #[inline]
    fn attacker(
        &self,
        drawing: &Drawing,
        side: Side,
        target: Square,
        (occupied, taken): (u64, u64),
    ) -> Option<(usize, u64)> {
        self.cast.armies[side as usize].iter().find_map(|&man| {
            let stand = Some(drawing.stands[man]).filter(|it| it.0 < TAKEN.0 && it.bit() != taken)?;
            Some((man, *self.cast.lines(side, stand, target).iter().find(|&line| line & occupied == 0)?))
        })
    }

    /// A legal move of the loser, his king's first.
    fn escape(&self, sketch: &Sketch, drawing: &Drawing, king: usize) -> Option<(usize, Route)> {
        let (loser, winner) = (self.loser, self.loser.opponent());
        let (friends, enemies) = (drawing.sides[loser as usize], drawing.sides[winner as usize]);
        let royal = self.kings[winner as usize].map(|it| drawing.stands[it]).filter(|&it| it != AWAY);
        let (occupied, barred) = (friends | enemies, friends | royal.map_or(0, Stand::bit));
        let parries = sketch.check.map_or(!0, |(checker, line)| checker.bit() | line);
        let others = self.cast.armies[loser as usize].iter().copied().filter(|&it| it != king);
        std::iter::once(king).chain(others).filter(|&man| drawing.stands[man].0 < TAKEN.0).find_map(|man| {
            let (stand, useful) =
                (drawing.stands[man], if man == king { !barred } else { parries & !barred });
            (self.cast.ends[loser as usize][stand.index()] & useful != 0).then_some(())?;
            let is_legal = |route: &&Route| {
                let (to, king_square) =
                    (1 << route.to, if man == king { route.to } else { drawing.stands[king].square() });
                to & useful != 0
                    && route.empty & occupied == 0
                    && route.modes.has(if to & enemies == 0 { Modes::QUIET } else { Modes::CAPTURE })
                    && self
                        .attacker(drawing, winner, king_square, (occupied & !stand.bit() | to, to))
                        .is_none()
            };
            self.cast.routes.from(loser, stand).iter().find(is_legal).map(|&route| (man, route))
        })
    }

    /// Goes through the ways in which a move can be illegal.
    fn prevent(&mut self, sketch: &Sketch, drawing: &Drawing, king: usize, (man, route): (usize, Route)) {
        self.dismiss(sketch, man);
        let (stand, to, winner) = (drawing.stands[man], 1 << route.to, self.loser.opponent());
        let Some(sketch) = &self.placed(sketch, man, stand) else { return };
        self.block(sketch, route.empty, None);
        self.block(sketch, to, route.modes.has(Modes::CAPTURE).then_some(self.loser));
        if !route.modes.has(Modes::QUIET) {
            let victim = drawing.stands.iter().position(|it| it.0 < TAKEN.0 && it.square() == route.to);
            victim.into_iter().for_each(|victim| self.dismiss(sketch, victim));
        }
        let (target, check) =
            (if man == king { route.to } else { drawing.stands[king].square() }, sketch.check);
        self.attack(sketch, target, (stand.bit(), to), |cast, attacker, line| {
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
        if let Some(sketch) = sketch.as_ref().filter(|_| self.patience > 0) {
            self.draw(sketch);
        }
    }

    fn draw(&mut self, sketch: &Sketch) {
        self.patience -= 1;
        if self.patience.is_multiple_of(1 << 14) && (self.must_stop)() {
            self.patience = 0;
        }
        let (cast, mut drawing) = (self.cast, Drawing { stands: sketch.fates, sides: [0; 2] });
        for (man, it) in cast.men.iter().enumerate() {
            if sketch.fates[man] == FREE {
                if it.home.bit() & (sketch.filled | sketch.clear) != 0 {
                    return self.dismiss(sketch, man);
                }
                drawing.stands[man] = it.home;
            }
            drawing.sides[it.side as usize] |=
                if drawing.stands[man].0 < TAKEN.0 { drawing.stands[man].bit() } else { 0 };
        }
        let checker = sketch.check.map_or(0, |it| u64::from(it.0.0) + 1);
        let Some(king) = self.kings[self.loser as usize]
            .filter(|_| self.is_new(sketch, mixed(sketch.clear) ^ (checker + 1)))
        else {
            return;
        };
        if let Some(escape) = self.escape(sketch, &drawing, king) {
            return self.prevent(sketch, &drawing, king, escape);
        }
        let safe = [Some(self.loser.opponent()), sketch.check.is_none().then_some(self.loser)];
        for (side, king) in safe.into_iter().filter_map(|side| Some((side?, self.kings[side? as usize]?))) {
            let (stand, occupied) = (drawing.stands[king], drawing.sides[0] | drawing.sides[1]);
            if stand != AWAY
                && let Some((man, line)) =
                    self.attacker(&drawing, side.opponent(), stand.square(), (occupied, 0))
            {
                self.dismiss(sketch, king);
                let Some(sketch) = &self.placed(sketch, king, stand) else { return };
                self.dismiss(sketch, man);
                let Some(sketch) = &self.placed(sketch, man, drawing.stands[man]) else { return };
                return self.block(sketch, line, None);
            }
        }
        // In a stalemate, no piece of the loser is out of the way.
        let is_astray = |&man: &usize| {
            sketch.check.is_none() && sketch.fates[man] == AWAY && cast.men[man].side == self.loser
        };
        if let Some(man) = (0..cast.men.len()).find(is_astray) {
            let sketch = &self.refunded(sketch, man);
            return cast.men[man]
                .reach
                .iter()
                .for_each(|&stand| self.refine(self.placed(sketch, man, stand)));
        }
        self.keep(sketch);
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
