//! Follows the play, and keeps the pictures that can still be reached in the moves that are left.

use super::cast::{Cast, MOST_MEN};
use super::pictures::{Candidate, Pictures};
use super::routes::Stand;
use super::sketch::{AWAY, FREE, TAKEN};
use crate::board::{NOWHERE, Square};
use crate::engine::{Core, Move};

/// By the half moves that are left: with more candidates than this, to search is quicker than to sift them.
const WORTH_SIFTING: [usize; 4] = [0, 50, 3000, 1_000_000];

/// A position on the way.
struct Level {
    /// The move that led here, and the moves that were left after it.
    way: Option<(Move, [u8; 2])>,
    /// By piece.
    stands: [Stand; MOST_MEN],
    /// By square: the piece that stands there, if one does.
    men: [u8; 64],
    /// The diagram has all the pictures instead.
    candidates: Vec<Candidate>,
    /// The piece whose move was last tried here, and the moves left after it.
    mover: Option<(usize, [u8; 2])>,
    /// The candidates that any move of that piece may leave open, each with its fate for the piece.
    open: Vec<(Candidate, Stand)>,
}

pub(in crate::solve) struct Shortlist<'a> {
    cast: &'a Cast,
    pictures: &'a Pictures,
    /// Those past `depth` stay, since one task after another begins with the same moves.
    levels: Vec<Level>,
    depth: usize,
    /// How many moves have been played without sifting.
    unsifted: usize,
}

/// What one piece's move does to the moves that a picture needs.
struct Shift<'a> {
    man: usize,
    rows: [&'a [u8]; 2],
    if_away: i32,
}

impl Shift<'_> {
    #[inline(always)]
    fn of(&self, fate: Stand) -> i32 {
        match (self.rows[0].get(fate.index()), self.rows[1].get(fate.index())) {
            (Some(&before), Some(&after)) => i32::from(after) - i32::from(before),
            _ => self.if_away * i32::from(fate == AWAY),
        }
    }
}

impl Level {
    #[inline]
    fn man_on(&self, square: Square) -> Option<usize> {
        self.men.get(usize::from(square)).map(|&it| usize::from(it)).filter(|&it| it < MOST_MEN)
    }
}

impl<'a> Shortlist<'a> {
    pub(super) fn new(cast: &'a Cast, pictures: &'a Pictures) -> Shortlist<'a> {
        let stands = std::array::from_fn(|man| cast.men.get(man).map_or(TAKEN, |it| it.home));
        let mut men = [u8::MAX; 64];
        (0..).zip(&cast.men).for_each(|(man, it)| men[usize::from(it.home.square())] = man);
        let diagram = Level { way: None, stands, men, candidates: Vec::new(), mover: None, open: Vec::new() };
        Shortlist { cast, pictures, levels: vec![diagram], depth: 0, unsifted: 0 }
    }

    /// How many moves it has followed to here.
    pub fn plies(&self) -> usize {
        self.depth + self.unsifted
    }

    fn candidates(&self) -> &[Candidate] {
        if self.depth == 0 { &self.pictures.candidates } else { &self.levels[self.depth].candidates }
    }

    /// Whether the next move will be tested, if so many half moves are left after it.
    fn sifts(&self, left: [u8; 2]) -> bool {
        let most = WORTH_SIFTING.get(usize::from(left[0]) + usize::from(left[1]));
        self.unsifted == 0 && most.is_none_or(|&most| self.candidates().len() <= most)
    }

    /// If no picture has a move to spare, each move must bring its piece nearer to its place in one of them.
    pub fn narrow(&self, moves: &mut [Move], left: [u8; 2]) -> usize {
        let (level, candidates) = (&self.levels[self.depth], self.candidates());
        let first = moves.first().filter(|_| self.sifts(left)).and_then(|mv| level.man_on(mv.from));
        let side = first.map(|man| self.cast.men[man].side as usize);
        let Some(side) = side.filter(|&side| candidates.iter().all(|it| it.moves[side] > left[side])) else {
            return moves.len();
        };
        let useful = |man: usize| {
            let (nearer, fates) =
                (self.cast.moves[side].approaches(level.stands[man]), &self.pictures.fates[man]);
            let if_away = if level.stands[man] == self.cast.men[man].home { !0 } else { 0 };
            candidates.iter().fold(0, |all, it| match fates[it.picture as usize] {
                AWAY => all | if_away,
                fate => all | nearer.get(fate.index()).unwrap_or(&0),
            })
        };
        let (mut known, mut kept) = ([None; MOST_MEN], 0);
        for index in 0..moves.len() {
            let mv = moves[index];
            let man = level.man_on(mv.from).filter(|_| !mv.is_castling());
            moves[kept] = mv;
            kept += usize::from(
                man.is_none_or(|it| *known[it].get_or_insert_with(|| useful(it)) >> mv.to & 1 != 0),
            );
        }
        kept
    }

    /// After a move. If it returns true, `leave` must follow when the move is taken back.
    pub fn enter(&mut self, mv: Move, core: &dyn Core, left: [u8; 2]) -> bool {
        if !self.sifts(left) || mv.from == NOWHERE {
            self.unsifted += 1;
            return true;
        }
        if self.levels.len() == self.depth + 1 {
            self.levels.push(Level { way: None, candidates: Vec::new(), open: Vec::new(), ..self.levels[0] });
        }
        if self.levels[self.depth + 1].way != Some((mv, left)) {
            self.sift(mv, core, left);
            self.levels.iter_mut().skip(self.depth + 2).take(1).for_each(|next| next.way = None);
        }
        let is_open = !self.levels[self.depth + 1].candidates.is_empty();
        self.depth += usize::from(is_open);
        is_open
    }

    /// Fills in the next level.
    fn sift(&mut self, mv: Move, core: &dyn Core, left: [u8; 2]) {
        let (cast, pictures) = (self.cast, self.pictures);
        let [level, next, ..] = &mut self.levels[self.depth..] else { return };
        (next.way, next.stands, next.mover) = (Some((mv, left)), level.stands, None);
        next.candidates.clear();
        let mut shift = |from: Square, to: Square| {
            let man = level.man_on(from)?;
            next.stands[man] = Stand::of(core.at(to), to);
            let (it, ends) = (&cast.men[man], [level.stands[man], next.stands[man]]);
            let if_away = (i32::from(ends[1] == it.home) - i32::from(ends[0] == it.home))
                * i32::from(it.cost_of_leaving);
            Some(Shift { man, rows: ends.map(|end| cast.moves[it.side as usize].from(end)), if_away })
        };
        let Some(mover) = shift(mv.from, mv.to) else { return };
        let partner = if mv.is_castling() { shift(mv.via[0], mv.via[1]) } else { None };
        let has_gone = |it: &Stand| it.0 < TAKEN.0 && !core.at(it.square()).exists();
        let victim = match mv.is_castling() {
            true => None,
            false if mv.is_en_passant() => next.stands.iter().position(has_gone),
            false => level.man_on(mv.to),
        };
        let (side, fates) = (cast.men[mover.man].side as usize, &pictures.fates[mover.man]);

        // A piece has several moves, and most candidates have no use for any of them.
        if level.mover != Some((mover.man, left)) || partner.is_some() {
            let all = if self.depth == 0 { &pictures.candidates } else { &level.candidates };
            let (stand, castles) = (level.stands[mover.man], partner.is_some());
            let all = all.iter().map(|&it| (it, fates[it.picture as usize]));
            level.open.clear();
            level.open.extend(all.filter(|&(it, fate)| {
                (it.moves[side] <= left[side] || fate != stand && fate != FREE && fate != TAKEN || castles)
                    && it.moves[side ^ 1] <= left[side ^ 1]
                    && it.captures[side ^ 1] <= left[side ^ 1]
            }));
            level.mover = Some((mover.man, left));
        }
        for &(mut it, fate) in &level.open {
            let fate_of = |man: usize| pictures.fates[man][it.picture as usize];
            let moves = i32::from(it.moves[side])
                + mover.of(fate)
                + partner.as_ref().map_or(0, |partner| partner.of(fate_of(partner.man)));
            if moves > i32::from(left[side]) {
                continue;
            }
            match victim.map_or(FREE, fate_of) {
                FREE => {}
                TAKEN => it.captures[side] -= 1,
                _ => continue,
            }
            it.moves[side] = moves as u8;
            if it.captures[side] <= left[side] {
                next.candidates.push(it);
            }
        }

        next.men = level.men;
        let movers = || [&mover].into_iter().chain(&partner).map(|it| it.man);
        movers().chain(victim).for_each(|man| next.men[usize::from(level.stands[man].square())] = u8::MAX);
        movers().for_each(|man| next.men[usize::from(next.stands[man].square())] = man as u8);
        victim.into_iter().for_each(|victim| next.stands[victim] = TAKEN);
    }

    pub fn leave(&mut self) {
        if self.unsifted > 0 {
            self.unsifted -= 1;
        } else {
            self.depth -= 1;
        }
    }
}
