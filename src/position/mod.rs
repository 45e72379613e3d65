//! A position of a game, with the moves that led to it.

mod builder;
mod effects;
mod ending;
mod limits;
mod material;
mod past;
mod pgn;
mod repetition;
mod scratch;
mod state;
mod text;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use self::builder::Builder;
pub use self::effects::Effect;
pub(crate) use self::limits::{examine, overrun};
pub(crate) use self::material::{Material, only_shapes_moves};
use self::past::{Past, Ply};
use self::scratch::{Scratch, Stamp};
pub use self::state::CastlingRight;
pub use self::text::MoveError;
use crate::board::NOWHERE;
use crate::board::public::Square;
use crate::diagnostic::Fault;
use crate::engine::{Core, Move, Setup};
use crate::notation::fen::{self, Clocks};
use crate::rules::Question;
use crate::{Error, Side, Variant};

/// A position, which remembers how it was reached. It is equal to another, and hashes like it, if
/// all that the rules can ask about is the same; clocks and history do not count.
///
/// ```
/// let mut position = heterodox::Variant::load("chess")?.start();
/// for text in ["f3", "e7e5", "g4", "Qh4#"] {
///     position.play(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.outcome().unwrap().to_string(), "0-1");
/// position.undo();
/// assert_eq!(position.fen(), "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A clone costs the same however long the game has been, and can still take back every move. Any number
/// of threads may ask one position at once, and none of them waits: each tries moves on a board of its own.
///
/// # Limits
/// Rules may ask too much of a position: too many moves, too many choices in one, or too much work. No
/// built-in game comes near these limits. Passing one is an error of that call, and of no other.
///
/// [`Variant::position`], [`Variant::diagram`], [`play`](Position::play) and [`without`](Position::without)
/// refuse such a position, so its moves, check and outcome can be asked for freely. After
/// [`play_unchecked`](Position::play_unchecked) or [`with_turn`](Position::with_turn), and to look ahead, use
/// [`validate`](Position::validate) or the `try_` methods. Their twins panic rather than give a false answer.
pub struct Position {
    variant: Variant,
    /// It only plays moves and takes them back. Rules are asked on a `Scratch`.
    core: Box<dyn Core>,
    stamp: Stamp,
    clocks: Clocks,
    /// The position before the first move of `past`.
    root: Arc<Setup>,
    past: Past,
    /// How many of the first moves the core cannot take back, since it was cloned after them.
    forgotten: usize,
    /// The legal moves if `play` has listed them, which spares the next `play` its own list.
    listed: Vec<Move>,
    /// The place in the history of a move that passed a limit while it was made. The core keeps that
    /// overrun until the move is taken back, since its board is only half changed.
    half_made: Option<usize>,
}

impl Position {
    pub(crate) fn new(variant: Variant, core: Box<dyn Core>, clocks: Clocks) -> Position {
        Position {
            variant,
            root: Arc::new(core.setup()),
            core,
            stamp: Stamp::new(),
            clocks,
            past: Past::new(),
            forgotten: 0,
            listed: Vec::new(),
            half_made: None,
        }
    }

    /// For reading the board. Whatever runs a rule goes through `ask`.
    pub(crate) fn core(&self) -> Scratch {
        Scratch::of(self.board(), self.stamp)
    }

    /// For what needs no move to be tried.
    #[inline(always)]
    fn board(&self) -> &dyn Core {
        self.insist(self.whole());
        &*self.core
    }

    /// A core that can take back every move that led here.
    #[cold]
    fn rewindable(&self) -> Box<dyn Core> {
        if self.forgotten == 0 {
            return self.core.fork();
        }
        let mut core = self.variant.core(&self.root);
        self.moves_played().into_iter().for_each(|mv| core.play(mv));
        core
    }

    fn essence(&self) -> Setup {
        fen::essence(&mut **self.core(), self.variant.rules())
    }

    /// The game that this is a position of.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The FEN, from which [`Variant::position`] makes an equal position.
    pub fn fen(&self) -> String {
        fen::write(&self.essence(), self.clocks, self.variant.rules())
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        match &self.variant.rules().setting.players {
            Some(players) => players.0[players.turn(self.board().memory())].side,
            None => self.board().turn().into(),
        }
    }

    /// Whether a side has lost and no longer moves, in a game that names its sides.
    pub fn is_out(&self, side: Side) -> bool {
        let players = self.variant.rules().setting.players.as_ref();
        players.is_some_and(|it| it.out(self.board().memory()) >> side.index() & 1 != 0)
    }

    /// The same pieces with this side to move, as for a threat. It has no history, and the other side may
    /// be in check.
    ///
    /// ```
    /// let start = heterodox::Variant::load("chess")?.start();
    /// assert!(start.with_turn(heterodox::Side::Black).parse_move("e5").is_ok());
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    #[must_use]
    pub fn with_turn(&self, turn: Side) -> Position {
        self.variant.set_up(&self.variant.with_turn(self.board().setup(), turn), self.clocks)
    }

    /// The legal moves, in no particular order. Repetition and move counts remove none.
    ///
    /// # Panics
    /// With the diagnostic, if the position passes a [limit](Position#limits).
    pub fn legal_moves(&self) -> Vec<Move> {
        self.insist(self.list())
    }

    /// As [`legal_moves`](Position::legal_moves).
    ///
    /// # Errors
    /// If the position passes a [limit](Position#limits).
    pub fn try_legal_moves(&self) -> Result<Vec<Move>, Error> {
        self.reported(self.list())
    }

    #[inline(always)]
    pub(crate) fn list(&self) -> Result<Vec<Move>, Fault> {
        let mut moves = Vec::with_capacity(64);
        self.ask(|core| core.legal_moves(&mut moves)).map(|()| moves)
    }

    /// Whether this one move is legal here.
    ///
    /// # Panics
    /// As [`legal_moves`](Position::legal_moves).
    pub fn is_legal(&self, mv: Move) -> bool {
        self.insist(self.allows(mv))
    }

    fn allows(&self, mv: Move) -> Result<bool, Fault> {
        if !self.listed.is_empty() {
            return Ok(self.listed.contains(&mv));
        }
        let mut moves = Vec::new();
        self.ask(|core| core.moves_from(mv.from, &mut moves)).map(|()| moves.contains(&mv))
    }

    /// Whether the side to move is in check.
    ///
    /// # Panics
    /// As [`legal_moves`](Position::legal_moves).
    pub fn is_check(&self) -> bool {
        self.insist(self.ask(|core| core.in_check(core.turn())))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If it is not legal here, or if this position or the next passes a [limit](Position#limits). The
    /// position is then as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.reported(self.allows(mv))? {
            let board = self.variant.rules().board();
            return Err(MoveError::Illegal(board.name(mv.from) + &board.name(mv.to)));
        }
        self.play_unchecked(mv);
        let mut moves = std::mem::take(&mut self.listed);
        if let Err(limit) = self.reported(self.examine(&mut moves)) {
            self.undo();
            return Err(limit.into());
        }
        self.listed = moves;
        Ok(())
    }

    /// Plays one of this position's [`legal_moves`](Position::legal_moves) without testing it again, or
    /// the position after it. If making the move passes a [limit](Position#limits), every question about
    /// that position fails or panics until the move is taken back.
    ///
    /// # Panics
    /// Any other move may panic, or leave a position that makes no sense.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let played = self.core.play_in_game(mv);
        if played.has_overrun() {
            self.half_made.get_or_insert(self.past.len());
        }
        self.stamp.advance();
        self.listed.clear();
        self.past.push(Ply { mv, clocks: self.clocks, placement: played.placement });
        self.clocks.idle_plies =
            if played.is_progress() { self.count_start() } else { self.clocks.idle_plies + 1 };
        self.clocks.move_number += u32::from(played.completes_move());
    }

    #[inline(always)]
    fn count_start(&mut self) -> u32 {
        let Some(question) = self.variant.rules().endings.count_start else { return 0 };
        self.ask_count_start(question)
    }

    #[inline(never)]
    fn ask_count_start(&mut self, question: Question) -> u32 {
        let plies = self.core.answer(question, self.core.turn().opponent());
        if self.core.has_overrun() {
            self.half_made.get_or_insert(self.past.len() - 1);
        }
        plies.clamp(0, 100_000) as u32
    }

    /// Takes back the last move, and returns it.
    #[inline(always)]
    pub fn undo(&mut self) -> Option<Move> {
        if self.past.len() == self.forgotten && self.forgotten > 0 {
            self.recall_moves();
        }
        let ply = self.past.pop()?;
        self.core.undo();
        if self.half_made == Some(self.past.len()) {
            self.forget_overrun();
        }
        self.stamp.advance();
        self.listed.clear();
        self.clocks = ply.clocks;
        Some(ply.mv)
    }

    #[cold]
    fn recall_moves(&mut self) {
        (self.core, self.forgotten) = (self.rewindable(), 0);
    }

    #[cold]
    fn forget_overrun(&mut self) {
        self.half_made = None;
        self.core.take_overrun();
    }

    /// The moves that led here, in their order.
    pub fn moves_played(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = self.past.backwards().map(|ply| ply.mv).collect();
        moves.reverse();
        moves
    }

    /// The move that [`undo`](Position::undo) would take back.
    pub fn last_move(&self) -> Option<Move> {
        self.past.backwards().next().map(|ply| ply.mv)
    }
}

impl Move {
    /// The squares that a player points at to make it: its departure, those that it captures on along
    /// the way, its arrival, and those that effects let the player choose.
    ///
    /// ```
    /// let duck = heterodox::Variant::load("duck")?;
    /// let squares = duck.start().parse_move("e4,e5")?.squares();
    /// assert_eq!(squares.map(|it| duck.square_name(it)).collect::<Vec<_>>(), ["e2", "e4", "e5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let stops = if self.is(Move::TAKES) { 2 } else { usize::from(self.is(Move::CONTINUED)) };
        let path = [self.from].into_iter().chain(self.via.into_iter().take(stops)).chain([self.to]);
        let chosen = self.choices.into_iter().filter_map(|choice| choice.checked_sub(Move::CHOSEN_SQUARE));
        path.chain(chosen).filter(|&square| square != NOWHERE).map(Square)
    }
}

impl Clone for Position {
    fn clone(&self) -> Position {
        Position {
            variant: self.variant.clone(),
            core: self.core.snapshot(),
            stamp: Stamp::new(),
            clocks: self.clocks,
            root: self.root.clone(),
            past: self.past.clone(),
            forgotten: self.past.len(),
            listed: Vec::new(),
            half_made: self.half_made,
        }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.essence() == other.essence()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.reported(self.whole()) {
            Ok(()) => f.debug_tuple("Position").field(&self.fen()).finish(),
            Err(limit) => f.debug_tuple("Position").field(&limit.to_line()).finish(),
        }
    }
}
