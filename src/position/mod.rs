//! A position of a game, with the moves that led to it.

mod ending;
mod limits;
mod text;

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use self::limits::{examine, overrun};
pub use self::text::MoveError;
use crate::board::public::{Piece, Square};
use crate::board::{Kind, NOWHERE, Side, SidedKind};
use crate::diagnostic::Fault;
use crate::engine::{Core, Move, Passing, Setup};
use crate::notation::fen::{self, Clocks};
use crate::{Error, Variant};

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
    /// Looking at a position tries moves on it, so even readers take turns.
    core: Mutex<Box<dyn Core>>,
    clocks: Clocks,
    history: Vec<Past>,
    /// How many earlier positions have placements with each value of the low bits. Most positions are new,
    /// and this shows so without a look through the history.
    occurrences: Box<[u32; BUCKETS]>,
    /// The legal moves if `play` has listed them, which spares the next `play` its own list.
    listed: Vec<Move>,
    /// The place in the history of a move that passed a limit while it was made. The core keeps that
    /// overrun until the move is taken back, since its board is only half changed.
    half_made: Option<usize>,
}

const BUCKETS: usize = 1024;

/// A move, and what was so before it.
#[derive(Clone, Copy)]
struct Past {
    mv: Move,
    clocks: Clocks,
    placement: u64,
}

impl Position {
    pub(crate) fn new(variant: Variant, core: Box<dyn Core>, clocks: Clocks) -> Position {
        Position {
            variant,
            core: Mutex::new(core),
            clocks,
            history: Vec::new(),
            occurrences: Box::new([0; BUCKETS]),
            listed: Vec::new(),
            half_made: None,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Box<dyn Core>> {
        self.core.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For reading the board. Whatever runs a rule goes through `ask`.
    pub(crate) fn core(&self) -> MutexGuard<'_, Box<dyn Core>> {
        self.insist(self.whole());
        self.lock()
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
        self.core().turn()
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
        let setup = self.core().setup();
        self.variant.set_up(&if setup.turn == turn { setup } else { setup.with_turn(turn) }, self.clocks)
    }

    /// The number of the move to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.clocks.move_number
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece<'_>> {
        Some(self.core().at(square.0)).filter(|piece| piece.is_man()).map(|piece| self.variant.piece(piece))
    }

    /// The pieces in both hands, each kind and side with its count.
    pub fn hands(&self) -> Vec<(Piece<'_>, usize)> {
        let hands = self.core().setup().hands;
        hands.into_iter().map(|(sided, count)| (self.new_piece(sided), count.into())).collect()
    }

    fn new_piece(&self, sided: SidedKind) -> Piece<'_> {
        self.variant.piece(self.variant.rules().setting.new_piece(sided))
    }

    /// The piece that a legal move drops, or that the player chose to promote to.
    ///
    /// ```
    /// let position = heterodox::Variant::load("chess")?.position("7k/P7/8/8/8/8/8/K7")?;
    /// assert_eq!(position.chosen_piece(position.parse_move("a8=N")?).unwrap().kind(), "knight");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chosen_piece(&self, mv: Move) -> Option<Piece<'_>> {
        let kind = mv.promoted_kind().or(mv.is(Move::DROP).then_some(mv.via[1] as Kind))?;
        Some(self.new_piece(SidedKind::new(kind, self.turn())))
    }

    /// The piece that a legal move takes from the hand.
    pub fn spent_piece(&self, mv: Move) -> Option<Piece<'_>> {
        (mv.is(Move::DROP) && mv.via[0] != NOWHERE)
            .then(|| self.new_piece(SidedKind::new(mv.via[0] as Kind, self.turn())))
    }

    /// The same with a square cleared, and without the moves that led to it.
    ///
    /// ```
    /// let chess = heterodox::Variant::load("chess")?;
    /// let odds = chess.start().without(chess.square("a1").unwrap())?;
    /// assert_eq!(odds.fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
    /// assert!(odds.without(chess.square("e1").unwrap()).is_err());
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that is no possible position, as [`Variant::position`] judges it.
    pub fn without(&self, square: Square) -> Result<Position, Error> {
        self.reported(self.whole())?;
        let mut setup = self.essence();
        if let Some(piece) = setup.pieces.get_mut(usize::from(square.0)) {
            *piece = crate::board::Piece::NONE;
        }
        if setup.passing.passer == square.0 {
            setup.passing = Passing::NONE;
        }
        self.variant.position(&fen::write(&setup, self.clocks, self.variant.rules()))
    }

    /// The same with one piece fewer in a side's hand, if it has one of that name or letter.
    ///
    /// # Errors
    /// As [`without`](Position::without), and if the game has no such piece.
    pub fn without_held(&self, side: Side, piece: &str) -> Result<Position, Error> {
        self.reported(self.whole())?;
        let (mut setup, sided) = (self.essence(), SidedKind::new(self.variant.kind(piece)?, side));
        setup
            .hands
            .iter_mut()
            .filter(|held| held.0 == sided)
            .for_each(|held| held.1 = held.1.saturating_sub(1));
        self.variant.position(&fen::write(&setup, self.clocks, self.variant.rules()))
    }

    /// Whether a wall, such as the duck, stands on a square.
    pub fn is_wall(&self, square: Square) -> bool {
        self.core().at(square.0) == crate::board::Piece::WALL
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
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        let core = self.core.get_mut().unwrap_or_else(PoisonError::into_inner);
        let played = core.play_in_game(mv);
        if played.has_overrun {
            self.half_made.get_or_insert(self.history.len());
        }
        self.listed.clear();
        self.history.push(Past { mv, clocks: self.clocks, placement: played.placement });
        self.occurrences[played.placement as usize % BUCKETS] += 1;
        self.clocks.idle_plies = if played.is_progress { 0 } else { self.clocks.idle_plies + 1 };
        self.clocks.move_number += u32::from(played.completes_move);
    }

    /// Takes back the last move, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let past = self.history.pop()?;
        let core = self.core.get_mut().unwrap_or_else(PoisonError::into_inner);
        core.undo();
        if self.half_made == Some(self.history.len()) {
            self.half_made = None;
            core.take_overrun();
        }
        self.listed.clear();
        self.occurrences[past.placement as usize % BUCKETS] -= 1;
        self.clocks = past.clocks;
        Some(past.mv)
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
            core: Mutex::new(self.lock().fork()),
            clocks: self.clocks,
            history: self.history.clone(),
            occurrences: self.occurrences.clone(),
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
