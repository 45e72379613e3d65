//! A position behind one interface, whatever the width of its sets and whichever engine runs it.

use std::sync::atomic::Ordering::Relaxed;

use super::facts::Facts;
use super::machine::{Interpreter, Machine, Standing};
use super::playing::Playing;
use super::solving::Solving;
use super::state::budget::Overrun;
use super::state::happening::Happening;
use super::state::moves::Move;
use super::state::position::Setup;
use crate::board::{Piece, Set, Side, Square};
use crate::diagnostic::Fault;
use crate::ir::Verdict;
use crate::rules::Question;
use crate::rules::code::MAX_WORK;
use crate::source::Span;

/// What a game's clocks and its count of repetitions need to know of a move.
pub(crate) struct Played {
    /// The placement key before it.
    pub placement: u64,
    /// One byte, so that the whole comes back in registers.
    facts: u8,
}

impl Played {
    #[inline(always)]
    fn new(placement: u64, is_progress: bool, completes_move: bool, has_overrun: bool) -> Played {
        Played {
            placement,
            facts: u8::from(is_progress) | u8::from(completes_move) << 1 | u8::from(has_overrun) << 2,
        }
    }

    #[inline(always)]
    pub fn is_progress(&self) -> bool {
        self.facts & 1 != 0
    }

    /// Whether it passed the turn to a side that is earlier in the round, as from Black to White.
    #[inline(always)]
    pub fn completes_move(&self) -> bool {
        self.facts & 2 != 0
    }

    /// Whether making it passed a limit.
    #[inline(always)]
    pub fn has_overrun(&self) -> bool {
        self.facts & 4 != 0
    }
}

/// Methods that only look still take `&mut self`: they try moves and take them back.
pub(crate) trait Core: Facts + Playing + Solving + Send {
    fn fork(&self) -> Box<dyn Core>;
    /// The same position, which cannot take back the moves that led to it.
    fn snapshot(&self) -> Box<dyn Core>;
    fn setup(&self) -> Setup;
    fn at(&self, square: Square) -> Piece;
    fn turn(&self) -> Side;
    /// Equal for equal states. It also counts what no rule can ever ask about.
    fn key(&self) -> u64;
    /// Equal whenever the same pieces stand on the same squares with the same side to move.
    fn placement_key(&self) -> u64;
    /// Whether a limit has been passed, so that the answers since then mean nothing.
    fn has_overrun(&self) -> bool;
    /// That limit. Answers can be trusted again afterwards.
    fn take_overrun(&mut self) -> Option<Fault>;

    /// Appends the legal moves.
    fn legal_moves(&mut self, out: &mut Vec<Move>);
    /// Appends those of one piece or, for `NOWHERE`, the drops and a pass.
    fn moves_from(&mut self, from: Square, out: &mut Vec<Move>);
    fn has_move(&mut self) -> bool;
    /// The legal move that is found soonest.
    fn some_move(&mut self) -> Option<Move>;
    /// Whether a legal move mates or, without `in_check`, stalemates, in a game that no goal has decided.
    fn leaves_no_move(&mut self, mv: Move, in_check: bool) -> bool;
    /// Whether some legal move does.
    fn can_leave_no_move(&mut self, in_check: bool) -> bool;
    fn in_check(&mut self, side: Side) -> bool;
    fn goal(&mut self) -> Option<(Side, Verdict)>;
    /// In a game that names its sides: how it has ended, if there is no move.
    fn standing(&mut self) -> Option<Standing>;
    fn memory(&self) -> &[i64];
    /// The value of a question about the position, with this side as `us`.
    fn answer(&mut self, question: Question, side: Side) -> i64;
    /// The value of a question about a legal move, in the position after it. The move is taken back.
    fn answer_after(&mut self, question: Question, mv: Move) -> i64;
    /// Whether some piece has a path by which to take the passer.
    fn passer_is_exposed(&mut self) -> bool;
    /// Whether the piece on this square could not have arrived there without promoting.
    fn must_have_promoted(&mut self, square: Square) -> bool;

    fn is_capture(&mut self, mv: Move) -> bool;
    fn happenings(&mut self, mv: Move) -> Vec<(Happening, Span)>;

    /// `mv` must be legal.
    fn play(&mut self, mv: Move);
    /// As `play`, for a game that has clocks.
    fn play_in_game(&mut self, mv: Move) -> Played;
    /// Gives the turn away. If the pass stands for a move, a piece that the rules hold off the board until the next
    /// move is lost, and a piece that has just passed is no longer observed en passant. `undo` takes it back.
    fn pass(&mut self, as_move: bool);
    fn undo(&mut self);
    fn perft(&mut self, depth: u32) -> u64;
    /// The rules that cost the engine time, the costliest first, each with whether it slows every move.
    fn slow_rules(&self) -> Vec<(Fault, bool)>;
}

impl<S: Set, I: Interpreter<S>> Machine<S, I> {
    #[inline(never)]
    fn play_eventful(&mut self, mv: Move, placement: u64) -> Played {
        let mover = I::place_in_round(&self.history.state);
        let is_progress = self.engine.play_in_game(&mut self.history, mv);
        Played::new(
            placement,
            is_progress,
            I::place_in_round(&self.history.state) < mover,
            self.has_overrun(),
        )
    }
}

impl<S: Set, I: Interpreter<S>> Core for Machine<S, I> {
    fn fork(&self) -> Box<dyn Core> {
        Box::new(self.clone())
    }

    fn snapshot(&self) -> Box<dyn Core> {
        let (game, engine) = (self.game.clone(), self.engine.clone());
        Box::new(Machine { game, engine, history: self.history.snapshot(), can_move: self.can_move })
    }

    fn setup(&self) -> Setup {
        let mut setup = self.history.state.setup(self.game.rules.board());
        self.game.rules.setting.settle_neutrals(&mut setup.pieces);
        if let Some(players) = &self.game.rules.setting.players {
            setup.unseat(players, self.game.rules.passing_slots);
        }
        setup
    }

    fn at(&self, square: Square) -> Piece {
        self.history.state.at(square)
    }

    fn turn(&self) -> Side {
        self.history.state.turn
    }

    fn key(&self) -> u64 {
        self.history.key(&self.game.rules)
    }

    fn placement_key(&self) -> u64 {
        self.history.placement_key()
    }

    #[inline]
    fn has_overrun(&self) -> bool {
        // The loops that prepare a game's graphs and tables have a budget of their own.
        self.history.state.budget.overrun.is_some() || self.game.rules.setting.work.load(Relaxed) > MAX_WORK
    }

    fn take_overrun(&mut self) -> Option<Fault> {
        let overrun = self.has_overrun().then(|| self.history.state.budget.overrun.take())?;
        Some(overrun.unwrap_or(Overrun::Work).fault(&self.game.rules))
    }

    fn legal_moves(&mut self, out: &mut Vec<Move>) {
        let start = out.len();
        self.engine.legal_moves(&mut self.history.state, out);
        self.can_move = out.len() > start;
    }

    fn moves_from(&mut self, from: Square, out: &mut Vec<Move>) {
        self.engine.moves_from(&mut self.history.state, from, out);
    }

    fn has_move(&mut self) -> bool {
        self.can_move || self.engine.has_move(&mut self.history.state)
    }

    fn some_move(&mut self) -> Option<Move> {
        self.engine.some_move(&mut self.history.state)
    }

    fn leaves_no_move(&mut self, mv: Move, in_check: bool) -> bool {
        self.engine.leaves_no_move(&mut self.history.state, mv, in_check)
    }

    fn can_leave_no_move(&mut self, in_check: bool) -> bool {
        self.engine.can_leave_no_move(&mut self.history.state, in_check)
    }

    fn in_check(&mut self, side: Side) -> bool {
        self.engine.in_check(&mut self.history.state, side)
    }

    fn goal(&mut self) -> Option<(Side, Verdict)> {
        self.engine.goal(&mut self.history.state)
    }

    fn standing(&mut self) -> Option<Standing> {
        self.engine.standing(&mut self.history.state)
    }

    fn memory(&self) -> &[i64] {
        &self.history.state.memory
    }

    fn answer(&mut self, question: Question, side: Side) -> i64 {
        self.engine.answer(&mut self.history.state, question, side)
    }

    fn answer_after(&mut self, question: Question, mv: Move) -> i64 {
        self.engine.answer_after(&mut self.history.state, question, mv)
    }

    fn passer_is_exposed(&mut self) -> bool {
        self.game.passer_is_exposed(&mut self.history.state)
    }

    fn must_have_promoted(&mut self, square: Square) -> bool {
        self.game.must_have_promoted(&mut self.history.state, square)
    }

    fn is_capture(&mut self, mv: Move) -> bool {
        self.game.is_capture(&mut self.history.state, mv)
    }

    fn happenings(&mut self, mv: Move) -> Vec<(Happening, Span)> {
        self.game.happenings(&mut self.history.state, mv)
    }

    fn play(&mut self, mv: Move) {
        self.can_move = false;
        self.engine.play(&mut self.history, mv);
    }

    fn play_in_game(&mut self, mv: Move) -> Played {
        let (placement, state) = (self.history.placement_key(), &self.history.state);
        self.can_move = false;
        let Some(is_progress) = self.engine.plain_progress(state, mv) else {
            return self.play_eventful(mv, placement);
        };
        let played = Played::new(placement, is_progress, state.turn == Side::Black, false);
        self.history.play_plain(mv);
        played
    }

    fn pass(&mut self, as_move: bool) {
        self.can_move = false;
        self.history.pass(&self.game.rules, as_move);
        self.engine.after_pass(&mut self.history);
    }

    fn undo(&mut self) {
        self.can_move = false;
        self.history.undo();
    }

    fn perft(&mut self, depth: u32) -> u64 {
        self.engine.perft(&mut self.history.state, depth)
    }

    fn slow_rules(&self) -> Vec<(Fault, bool)> {
        self.engine.slow_rules()
    }
}
