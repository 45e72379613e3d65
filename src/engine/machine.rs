//! A position together with the engine that runs it.

use std::sync::Arc;

use super::fast::tables::movements::Tables;
use super::game::Compiled;
use super::state::history::History;
use super::state::moves::Move;
use super::state::position::State;
use crate::board::{Side, Square};
use crate::diagnostic::Fault;
use crate::ir::{Ending, Verdict};
use crate::rules::Question;

/// How a game among named sides has ended for want of a move.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// A player of the team that has won.
    pub winner: Option<usize>,
    /// Checkmate or stalemate, unless a goal or the capture of a royal piece has ended it.
    pub ending: Option<Ending>,
    pub by_capture: bool,
}

/// What each engine works out in its own way. `Core` says what the methods mean.
pub(super) trait Interpreter<S>: Clone + Send + Sync + 'static {
    fn legal_moves(&mut self, state: &mut State<S>, out: &mut Vec<Move>);
    fn moves_from(&mut self, state: &mut State<S>, from: Square, out: &mut Vec<Move>);
    fn has_move(&mut self, state: &mut State<S>) -> bool;
    fn some_move(&mut self, state: &mut State<S>) -> Option<Move>;
    fn leaves_no_move(&mut self, state: &mut State<S>, mv: Move, in_check: bool) -> bool;
    fn can_leave_no_move(&mut self, state: &mut State<S>, in_check: bool) -> bool;
    /// Appends the legal moves, but may leave out those after which the other side surely has one that gives no check.
    fn forcing_moves(&mut self, state: &mut State<S>, out: &mut Vec<Move>) {
        self.legal_moves(state, out);
    }
    /// True only if a legal move does nothing but take a piece from one square to another.
    #[inline(always)]
    fn is_plain(&self, _: &State<S>, _: Move) -> bool {
        false
    }
    /// For some such moves: whether they restart the move count.
    #[inline(always)]
    fn plain_progress(&self, _: &State<S>, _: Move) -> Option<bool> {
        None
    }
    fn in_check(&mut self, state: &mut State<S>, side: Side) -> bool;
    fn goal(&mut self, state: &mut State<S>) -> Option<(Side, Verdict)>;
    fn answer(&mut self, state: &mut State<S>, question: Question, side: Side) -> i64;
    fn answer_after(&mut self, state: &mut State<S>, question: Question, mv: Move) -> i64;
    /// Returns whether the move restarts the move count.
    fn play_in_game(&mut self, history: &mut History<S>, mv: Move) -> bool;
    fn play(&mut self, history: &mut History<S>, mv: Move);
    fn perft(&mut self, state: &mut State<S>, depth: u32) -> u64;
    fn slow_rules(&self) -> Vec<(Fault, bool)>;
    /// The movement tables, if this engine has any. The opponent judges positions by them.
    fn tables(&self) -> Option<&Tables<S>> {
        None
    }
    #[inline(always)]
    fn place_in_round(state: &State<S>) -> i64 {
        state.turn as i64
    }
    fn after_pass(&mut self, _: &mut History<S>) {}
    fn standing(&mut self, _: &mut State<S>) -> Option<Standing> {
        None
    }
}

#[derive(Clone)]
pub(super) struct Machine<S, I> {
    pub game: Arc<Compiled>,
    pub engine: I,
    pub history: History<S>,
    /// Whether this position is known to have a legal move. A game asks for its result at each list of moves.
    pub can_move: bool,
}
