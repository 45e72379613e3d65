//! What the solver alone asks of a position.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::machine::{Interpreter, Machine};
use super::state::moves::Move;
use crate::board::{Piece, Set, Side, Square};

/// A piece of a diagram. Only the bits of `mask` count.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shown {
    pub square: Square,
    pub piece: Piece,
    pub mask: u32,
}

pub(crate) trait Solving {
    /// The moves that would be legal if a side could leave itself in check, whatever the preferences.
    fn moves_ignoring_check(&mut self) -> Vec<Move>;
    /// Appends the legal moves, but may leave out those after which the other side surely has one that gives no check.
    fn forcing_moves(&mut self, out: &mut Vec<Move>);
    /// The key after each legal move and, with `passes`, a pass that follows it. Without `makes`, it is `None` for a
    /// move that would have to be made.
    fn keys_after(&mut self, moves: &[Move], passes: bool, makes: bool, keys: &mut Vec<Option<u64>>);
    /// False only if the board cannot be as in this diagram after a legal move.
    fn may_lead_to(&self, mv: Move, diagram: &[Piece]) -> bool;
    fn royal_count(&self) -> u32;
    /// Whether a side has no piece that is not royal, and there is no such neutral one.
    fn has_bare_king(&self, side: Side) -> bool;
    /// How many of these pieces are not on the board, by side.
    fn missing(&self, diagram: &[Shown]) -> [u32; 2];
    /// Whether the board has these pieces and no others.
    fn shows(&self, diagram: &[Shown]) -> bool;
    fn army_sizes(&self) -> [u32; 2];
    /// Equal whenever a side's pieces stand alike, and the same of them are unmoved, in a game of so many kinds.
    fn army_key(&self, side: Side, kinds: usize) -> u64;
    fn men(&self, side: Side) -> SmallVec<[(Square, Piece); 16]>;
}

/// Spreads each bit over the whole word.
#[inline]
pub(crate) fn mixed(key: u64) -> u64 {
    let product = u128::from(key ^ 0x2d35_8dcc_aa6c_78a5) * 0x8bb8_4b93_962e_acc9;
    product as u64 ^ (product >> 64) as u64
}

impl<S: Set, I: Interpreter<S>> Solving for Machine<S, I> {
    fn moves_ignoring_check(&mut self) -> Vec<Move> {
        self.game.moves_ignoring_check(&mut self.history.state)
    }

    fn forcing_moves(&mut self, out: &mut Vec<Move>) {
        self.engine.forcing_moves(&mut self.history.state, out);
    }

    fn keys_after(&mut self, moves: &[Move], passes: bool, makes: bool, keys: &mut Vec<Option<u64>>) {
        let (state, rules) = (&self.history.state, &self.game.rules);
        keys.clear();
        {
            let key_after = self.history.key_after(rules, passes);
            keys.extend(moves.iter().map(|&mv| self.engine.is_plain(state, mv).then(|| key_after(mv))));
        }
        for (key, &mv) in keys.iter_mut().zip(moves).filter(|it| makes && it.0.is_none()) {
            self.engine.play(&mut self.history, mv);
            if passes {
                self.history.pass(rules, false);
            }
            *key = Some(self.history.key(rules));
            (0..=usize::from(passes)).for_each(|_| self.history.undo());
        }
    }

    fn may_lead_to(&self, mv: Move, diagram: &[Piece]) -> bool {
        let (state, shown) = (&self.history.state, |square: Square| diagram[usize::from(square)]);
        !self.engine.is_plain(state, mv)
            || !shown(mv.from).is_man()
                && shown(mv.to).is_man()
                && shown(mv.to).kind() == state.at(mv.from).kind()
    }

    fn royal_count(&self) -> u32 {
        self.history.state.royals.len()
    }

    fn has_bare_king(&self, side: Side) -> bool {
        let state = &self.history.state;
        !(state.of_side(side) | state.neutrals).meets(!state.royals)
    }

    fn missing(&self, diagram: &[Shown]) -> [u32; 2] {
        let (mut all, mut black) = (0, 0);
        for Shown { square, piece, mask } in diagram {
            let is_missing = u32::from((self.history.state.at(*square).0 ^ piece.0) & mask != 0);
            (all, black) = (all + is_missing, black + (is_missing & piece.side() as u32));
        }
        [all - black, black]
    }

    fn shows(&self, diagram: &[Shown]) -> bool {
        let state = &self.history.state;
        state.men().len() as usize == diagram.len()
            && diagram.iter().all(|it| (state.at(it.square).0 ^ it.piece.0) & it.mask == 0)
    }

    fn army_sizes(&self) -> [u32; 2] {
        Side::BOTH.map(|side| self.history.state.of_side(side).len())
    }

    fn army_key(&self, side: Side, kinds: usize) -> u64 {
        let state = &self.history.state;
        let hash = |set: S| FxBuildHasher.hash_one(set);
        let first = mixed(side as u64 ^ hash(state.unmoved & state.of_side(side)));
        state.kinds(side)[..kinds].iter().fold(first, |key, &set| mixed(key ^ hash(set)))
    }

    fn men(&self, side: Side) -> SmallVec<[(Square, Piece); 16]> {
        let state = &self.history.state;
        state.of_side(side).squares().map(|square| (square, state.at(square))).collect()
    }
}
