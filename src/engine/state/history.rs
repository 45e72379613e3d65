//! A position with its hash key, and the way back through the moves that were played.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::moves::Move;
use super::position::{Moment, Overwritten, Passing, Setup, State};
use crate::board::{NOWHERE, Piece, Set, Square};
use crate::rules::Rules;
use crate::rules::code::Type;

#[derive(Clone)]
pub struct History<S> {
    pub state: State<S>,
    /// The pieces' part of the key.
    key: u64,
    /// How to take each move back, and the key before it.
    played: Vec<(Undo<S>, u64)>,
}

#[derive(Clone, Copy)]
enum Undo<S> {
    Plain(Overwritten<S>),
    Rewind(Moment),
    /// What has followed from the move before it, and is taken back with that.
    Sequel(Moment),
}

const TURN_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
const fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 32).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 29
}

static SQUARE_KEYS: [u64; 512] = {
    let (mut keys, mut square) = ([0; 512], 0);
    while square < keys.len() {
        keys[square] = scramble(TURN_KEY.wrapping_mul(square as u64 + 1));
        square += 1;
    }
    keys
};

/// Each square has a random factor of its own, so the keys of different squares are independent. No piece gives 0.
#[inline(always)]
fn piece_key(square: Square, piece: Piece) -> u64 {
    let factor = u64::from(piece.moved().0).wrapping_mul(TURN_KEY);
    let product = u128::from(SQUARE_KEYS[usize::from(square) % 512]) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

/// The part of the key that even a plain move changes, besides the pieces and the turn.
#[inline(always)]
fn rights_key<S: Set>(rules: &Rules, unmoved: S, passing: Passing, last: [Square; 2]) -> u64 {
    let passing =
        u64::from(passing.passer) | u64::from(passing.trail[0]) << 16 | u64::from(passing.trail[1]) << 32;
    let key = scramble(scramble(FxBuildHasher.hash_one(unmoved)) ^ passing);
    if rules.recalls { key ^ scramble(FxBuildHasher.hash_one(last).rotate_left(29)) } else { key }
}

impl<S: Set> History<S> {
    pub fn new(setup: &Setup, rules: &Rules) -> History<S> {
        let state = State::<S>::of_game(setup, rules);
        let key = state.occupied().squares().fold(0, |all, square| all ^ piece_key(square, state.at(square)));
        History { state, key, played: Vec::new() }
    }

    /// For playing on from a state, where no key is asked for.
    pub fn unkeyed(state: &State<S>) -> History<S> {
        History { state: state.snapshot(), key: 0, played: Vec::new() }
    }

    /// The same position without the way back.
    pub fn snapshot(&self) -> History<S> {
        History { state: self.state.snapshot(), key: self.key, played: Vec::new() }
    }

    /// Becomes a snapshot of another position of the same game.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &History<S>, rules: &Rules) {
        self.state.copy_from(&other.state, rules);
        self.key = other.key;
        self.played.clear();
    }

    #[inline(always)]
    pub fn placement_key(&self) -> u64 {
        self.key ^ (self.state.turn as u64).wrapping_mul(TURN_KEY)
    }

    #[inline(always)]
    pub fn key(&self, rules: &Rules) -> u64 {
        let State { passing, unmoved, last, memory, buried, .. } = &self.state;
        let mut key = self.placement_key() ^ rights_key(rules, *unmoved, *passing, *last);
        if rules.has_hands {
            key ^= scramble(FxBuildHasher.hash_one(self.state.hands).rotate_left(17));
        }
        if !memory.is_empty() || !buried.is_empty() {
            key ^= scramble(FxBuildHasher.hash_one((memory, buried)));
        }
        key
    }

    /// Gives the key after a plain move and, with `passes`, a pass that follows it. Nothing is played.
    #[inline(always)]
    pub fn key_after(&self, rules: &Rules, passes: bool) -> impl Fn(Move) -> u64 {
        let State { passing, unmoved, last, turn, .. } = self.state;
        let rest =
            self.key(rules) ^ rights_key(rules, unmoved, passing, last) ^ if passes { 0 } else { TURN_KEY };
        move |mv @ Move { from, to, .. }| {
            let (mover, victim) = (self.state.at(from), self.state.at(to));
            let passing = if passes && !rules.observes { Passing::NONE } else { Passing::after(mv, turn) };
            let last = if passes { [NOWHERE; 2] } else { [from, to] };
            rest ^ piece_key(from, mover)
                ^ piece_key(to, victim)
                ^ piece_key(to, mover)
                ^ rights_key(rules, unmoved & !(S::of(from) | S::of(to)), passing, last)
        }
    }

    /// Plays a move that only takes one piece to another square.
    #[inline(always)]
    pub fn play_plain(&mut self, mv: Move) {
        let old = self.state.make_plain(mv);
        self.played.push((Undo::Plain(old), self.key));
        self.key ^= piece_key(mv.from, old.mover) ^ piece_key(mv.to, old.mover);
        if old.victim.exists() {
            self.key ^= piece_key(mv.to, old.victim);
        }
    }

    /// Counts all that has happened to the state since a moment as one move.
    #[inline(always)]
    pub fn record(&mut self, before: Moment) {
        self.played.push((Undo::Rewind(before), self.key));
        let key = &mut self.key;
        self.state.writes_since(before, |square, old, new| {
            *key ^= piece_key(square, old) ^ piece_key(square, new);
        });
    }

    /// Counts all that has happened since a moment as a part of the last move.
    pub fn extend(&mut self, before: Moment) {
        self.record(before);
        self.played.last_mut().into_iter().for_each(|last| last.0 = Undo::Sequel(before));
    }

    pub fn pass(&mut self, rules: &Rules, as_move: bool) {
        let before = self.state.moment();
        self.state.give_turn(self.state.turn.opponent(), rules);
        if as_move || !rules.observes || self.state.passing.side != self.state.turn {
            self.state.passing = Passing::NONE;
        }
        self.state.last = [NOWHERE; 2];
        for &index in rules.waiting_pieces.iter().filter(|_| as_move) {
            self.state.remember(index, Type::Piece.blank());
        }
        self.record(before);
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        match self.played.last() {
            Some(&(Undo::Plain(old), key)) => {
                self.played.pop();
                self.state.undo_plain(old);
                self.key = key;
            }
            _ => self.rewind(),
        }
    }

    #[inline(never)]
    fn rewind(&mut self) {
        let Some((undo @ (Undo::Rewind(before) | Undo::Sequel(before)), key)) = self.played.pop() else {
            return;
        };
        self.state.rewind(before);
        self.key = key;
        if matches!(undo, Undo::Sequel(_)) {
            self.undo();
        }
    }
}
