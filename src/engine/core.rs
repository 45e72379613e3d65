//! A position behind one interface, whatever the width of its sets and whichever engine runs it.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::candidates::Candidates;
use super::fast::Tables;
use super::referee::Referee;

use super::state::{Moment, Overwritten, Setup, State};
use super::{Compiled, Happening, Move};
use crate::board::{NOWHERE, Piece, Set, Side, Square};
use crate::diagnostic::Fault;
use crate::ir::{Modes, Verdict};
use crate::rules::code::{Frame, Type, slot};
use crate::source::Span;

/// Methods that only look still take `&mut self`: they try moves and take them back.
pub(crate) trait Core: Send {
    fn fork(&self) -> Box<dyn Core>;
    fn setup(&self) -> Setup;
    fn at(&self, square: Square) -> Piece;
    fn turn(&self) -> Side;
    /// Equal for equal states. It also counts what no rule can ever ask about.
    fn key(&self) -> u64;
    /// Equal whenever the same pieces stand on the same squares with the same side to move.
    fn placement_key(&self) -> u64;

    /// Appends the legal moves.
    fn legal_moves(&mut self, out: &mut Vec<Move>);
    /// Appends some of them, among which are all that give check.
    fn checking_moves(&mut self, out: &mut Vec<Move>);
    /// Appends those of one piece (for `NOWHERE`, the drops and a pass), each found by making it.
    fn moves_from(&mut self, from: Square, out: &mut Vec<Move>);
    fn has_move(&mut self) -> bool;
    /// The legal move that is found soonest.
    fn some_move(&mut self) -> Option<Move>;
    /// Whether a legal move mates or, without `in_check`, stalemates, in a game that no goal has decided.
    fn leaves_no_move(&mut self, mv: Move, in_check: bool) -> bool;
    fn in_check(&mut self, side: Side) -> bool;
    fn goal(&mut self) -> Option<(Side, Verdict)>;
    /// Whether some piece has a path by which to take the passer.
    fn passer_is_exposed(&mut self) -> bool;
    /// Whether the piece on this square could not have arrived there without promoting.
    fn must_have_promoted(&mut self, square: Square) -> bool;

    fn is_capture(&mut self, mv: Move) -> bool;
    fn is_progress(&mut self, mv: Move) -> bool;
    fn happenings(&mut self, mv: Move) -> Vec<(Happening, Span)>;

    /// `mv` must be legal.
    fn play(&mut self, mv: Move);
    /// Gives the turn away, with any capture en passant. If the pass stands for a move, a piece that
    /// the rules hold off the board for that move is lost. `undo` takes it back.
    fn pass(&mut self, as_move: bool);
    fn undo(&mut self);
    fn perft(&mut self, depth: u32) -> u64;
    /// The rules that its tables, if it has any, could not take over.
    fn slow_rules(&self) -> Vec<Fault>;
}

#[derive(Clone)]
pub(super) struct Machine<S> {
    game: Arc<Compiled>,
    tables: Option<Arc<Tables<S>>>,
    state: State<S>,
    /// The pieces' part of the key.
    key: u64,
    /// How to take each move back, and the key before it.
    played: Vec<(Undo<S>, u64)>,
    scratch: Vec<Move>,
}

#[derive(Clone, Copy)]
enum Undo<S> {
    Slide(Move, Overwritten<S>),
    Rewind(Moment),
}

fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 32).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 29
}

fn piece_key(square: Square, piece: Piece) -> u64 {
    if piece.exists() { scramble(piece.moved().on(square) as u64) } else { 0 }
}

impl<S: Set> Machine<S> {
    pub fn new(game: Arc<Compiled>, tables: Option<Arc<Tables<S>>>, setup: &Setup) -> Machine<S> {
        let key = |(square, &piece): (usize, &Piece)| {
            piece_key(square as Square, piece) ^ piece_key(square as Square, Piece::NONE)
        };
        let key = setup.pieces.iter().enumerate().map(key).fold(0, |all, key| all ^ key);
        Machine { game, tables, state: State::new(setup), key, played: Vec::new(), scratch: Vec::new() }
    }

    #[inline(always)]
    fn referee(&mut self) -> Referee<'_, S> {
        Referee::new(&self.game, self.tables.as_deref(), &mut self.state)
    }
}

impl<S: Set> Core for Machine<S> {
    fn fork(&self) -> Box<dyn Core> {
        Box::new(self.clone())
    }

    fn setup(&self) -> Setup {
        self.state.setup(self.game.rules.board())
    }

    fn at(&self, square: Square) -> Piece {
        self.state.at(square)
    }

    fn turn(&self) -> Side {
        self.state.turn
    }

    fn key(&self) -> u64 {
        let State { passing, unmoved, memory, buried, .. } = &self.state;
        let passing =
            u64::from(passing.passer) | u64::from(passing.trail[0]) << 16 | u64::from(passing.trail[1]) << 32;
        let mut key = self.placement_key() ^ scramble(scramble(FxBuildHasher.hash_one(unmoved)) ^ passing);
        if self.game.rules.recalls {
            key ^= scramble(FxBuildHasher.hash_one(self.state.last).rotate_left(29));
        }
        if self.game.rules.has_hands {
            key ^= scramble(FxBuildHasher.hash_one(self.state.hands).rotate_left(17));
        }
        if !memory.is_empty() || !buried.is_empty() {
            key ^= scramble(FxBuildHasher.hash_one((memory, buried)));
        }
        key
    }

    fn placement_key(&self) -> u64 {
        self.key ^ scramble((self.state.turn as u64) << 60)
    }

    fn legal_moves(&mut self, out: &mut Vec<Move>) {
        self.referee().list(out);
    }

    fn checking_moves(&mut self, out: &mut Vec<Move>) {
        let mut referee = self.referee();
        if referee.selects()
            || referee.is_decided()
            || !referee.tuned(
                #[inline(always)]
                |it| it.generate_checks(out),
            )
        {
            referee.list(out);
        }
    }

    fn moves_from(&mut self, from: Square, out: &mut Vec<Move>) {
        let mut referee = self.referee();
        if referee.selects() {
            let mut all = Vec::new();
            referee.list(&mut all);
            out.extend(all.into_iter().filter(|mv| mv.from == from));
        } else if from == NOWHERE && !referee.is_decided() {
            referee.generate_others_slowly(out);
        } else if !referee.is_decided() {
            referee.generate_slowly(referee.state.of_side(referee.state.turn) & S::of_any(from), out);
        }
    }

    fn has_move(&mut self) -> bool {
        self.referee().first_move().is_some()
    }

    fn some_move(&mut self) -> Option<Move> {
        let mut referee = Referee::new(&self.game, self.tables.as_deref(), &mut self.state);
        if !referee.selects() {
            return referee.first_move();
        }
        self.scratch.clear();
        referee.list(&mut self.scratch);
        self.scratch.pop()
    }

    fn leaves_no_move(&mut self, mv: Move, in_check: bool) -> bool {
        self.referee().after(mv, |it| {
            let turn = it.state.turn;
            let is_stuck = match in_check {
                true => it.is_checked(turn) && it.first_move().is_none(),
                false => it.first_move().is_none() && !it.is_checked(turn),
            };
            is_stuck && !it.is_decided()
        })
    }

    fn in_check(&mut self, side: Side) -> bool {
        self.referee().is_checked(side)
    }

    fn goal(&mut self) -> Option<(Side, Verdict)> {
        self.referee().reached_goal().map(|(side, verdict, _)| (side, verdict))
    }

    fn passer_is_exposed(&mut self) -> bool {
        let mut referee = self.referee();
        referee.state.passing.passer != NOWHERE
            && referee.state.of_side(referee.state.turn).squares().any(|from| {
                let mut candidates = Candidates::new();
                referee.candidates(from, Modes::EN_PASSANT, S::EMPTY, &mut candidates);
                !candidates.is_empty()
            })
    }

    fn must_have_promoted(&mut self, square: Square) -> bool {
        let piece = self.state.at(square);
        let mut frame = Frame::of(piece, square);
        frame[slot::TO] = square.into();
        self.referee()
            .promotion(&mut frame)
            .is_some_and(|it| !it.forced && !it.choices.is_empty() && !it.choices.contains(&piece.kind()))
    }

    fn is_capture(&mut self, mv: Move) -> bool {
        !self.referee().victims(mv).is_empty()
    }

    fn is_progress(&mut self, mv: Move) -> bool {
        self.referee().is_progress(mv)
    }

    fn happenings(&mut self, mv: Move) -> Vec<(Happening, Span)> {
        let (mut happenings, before) = (Vec::new(), self.state.moment());
        Referee { trace: Some(&mut happenings), ..self.referee() }.make(mv);
        self.state.rewind(before);
        happenings
    }

    fn play(&mut self, mv: Move) {
        if self.tables.as_ref().is_some_and(|tables| tables.is_slide(&self.state, mv)) {
            let old = self.state.slide(mv);
            self.played.push((Undo::Slide(mv, old), self.key));
            self.key ^=
                piece_key(mv.from, old.mover) ^ piece_key(mv.to, old.victim) ^ piece_key(mv.to, old.mover);
            return;
        }
        let before = self.state.moment();
        self.played.push((Undo::Rewind(before), self.key));
        self.referee().make(mv);
        for (square, old, new) in self.state.writes_since(before) {
            self.key ^= piece_key(square, old) ^ piece_key(square, new);
        }
    }

    fn pass(&mut self, as_move: bool) {
        self.played.push((Undo::Rewind(self.state.moment()), self.key));
        (self.state.turn, self.state.passing) = (self.state.turn.opponent(), super::Passing::NONE);
        self.state.last = [NOWHERE; 2];
        for (index, memory) in self.game.rules.memories.iter().enumerate() {
            if as_move && memory.ty == Type::Piece {
                self.state.remember(index, memory.ty.blank());
            }
        }
    }

    fn undo(&mut self) {
        if let Some((undo, key)) = self.played.pop() {
            match undo {
                Undo::Slide(mv, old) => self.state.slide_back(mv, old),
                Undo::Rewind(before) => self.state.rewind(before),
            }
            self.key = key;
        }
    }

    fn slow_rules(&self) -> Vec<Fault> {
        self.tables.as_ref().map_or(Vec::new(), |tables| tables.report(&self.game))
    }

    fn perft(&mut self, depth: u32) -> u64 {
        self.scratch.clear();
        let mut referee = Referee::new(&self.game, self.tables.as_deref(), &mut self.state);
        if depth == 0 { 1 } else { referee.perft(depth, &mut self.scratch) }
    }
}
