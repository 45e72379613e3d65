//! A position of a game, with the moves that led to it.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::public::{Piece, Square};
use crate::board::{Kind, NOWHERE, Side, SidedKind};
use crate::engine::{Core, Move, Passing, Setup};
use crate::notation::fen::{self, Clocks};
use crate::notation::long::{self, Alphabet};
use crate::notation::{coordinates, names_square, san};
use crate::outcome::{Outcome, Reason};
use crate::source::tidy;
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
pub struct Position {
    variant: Variant,
    /// Looking at a position tries moves on it, so even readers take turns.
    core: Mutex<Box<dyn Core>>,
    clocks: Clocks,
    history: Vec<Past>,
    /// How many earlier positions have placements with each value of the low bits. Most positions are new,
    /// and this shows so without a look through the history.
    occurrences: Box<[u32; BUCKETS]>,
}

const BUCKETS: usize = 1024;

/// A move, and what was so before it.
#[derive(Clone, Copy)]
struct Past {
    mv: Move,
    clocks: Clocks,
    placement: u64,
}

/// Why a move was refused.
///
/// ```
/// let start = heterodox::Variant::load("chess")?.start();
/// assert!(matches!(start.parse_move("e5"), Err(heterodox::MoveError::Illegal(_))));
/// assert!(matches!(start.parse_move("hello"), Err(heterodox::MoveError::Malformed(_))));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// No legal move is written like this.
    #[error("`{0}` is not a legal move here")]
    Illegal(String),
    /// Several legal moves are: these, in coordinates.
    #[error("`{0}` could be {choices}", choices = crate::diagnostic::either(.1))]
    Ambiguous(String, Vec<String>),
    /// The text has the form of no move.
    #[error("`{0}` is not a move in coordinates or SAN")]
    Malformed(String),
}

impl miette::Diagnostic for MoveError {}

impl Position {
    pub(crate) fn new(variant: Variant, core: Box<dyn Core>, clocks: Clocks) -> Position {
        Position {
            variant,
            core: Mutex::new(core),
            clocks,
            history: Vec::new(),
            occurrences: Box::new([0; BUCKETS]),
        }
    }

    pub(crate) fn core(&self) -> MutexGuard<'_, Box<dyn Core>> {
        self.core.lock().unwrap_or_else(PoisonError::into_inner)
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
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.core().legal_moves(&mut moves);
        moves
    }

    /// Whether this one move is legal here.
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut moves = Vec::new();
        self.core().moves_from(mv.from, &mut moves);
        moves.contains(&mv)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        let mut core = self.core();
        let turn = core.turn();
        core.in_check(turn)
    }

    /// The result, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut core = self.core();
        let (endings, turn, placement) = (&self.variant.rules().endings, core.turn(), core.placement_key());
        if !core.has_move() {
            let (side, verdict, reason) = match core.goal() {
                Some((side, verdict)) => (side, verdict, Reason::Goal),
                None if core.in_check(turn) => (turn, endings.checkmate, Reason::Checkmate),
                None => (turn, endings.stalemate, Reason::Stalemate),
            };
            return Some(Outcome::new(side, verdict, reason));
        }
        drop(core);
        if let Some((times, verdict)) = endings.repetition
            && self.occurrences[placement as usize % BUCKETS] + 1 >= times
            && let Some(checking) = self.repetition(times as usize, placement)
        {
            let checker = Side::BOTH
                .into_iter()
                .find(|&side| checking[side as usize] && !checking[side.opponent() as usize]);
            return Some(match checker.zip(endings.perpetual_check) {
                Some((side, verdict)) => Outcome::new(side, verdict, Reason::PerpetualCheck),
                None => Outcome::new(turn.opponent(), verdict, Reason::Repetition),
            });
        }
        let idle = endings.move_count.filter(|&(moves, _)| self.clocks.idle_plies >= 2 * moves);
        idle.map(|(_, verdict)| Outcome::new(turn.opponent(), verdict, Reason::MoveCount))
    }

    /// If the position has occurred so many times: whether each side has checked with every move since.
    fn repetition(&self, times: usize, placement: u64) -> Option<[bool; 2]> {
        if 1 + self.history.iter().filter(|past| past.placement == placement).count() < times {
            return None;
        }
        // How a position was reached does not make it another.
        let essence = |core: &mut dyn Core| Setup {
            last: Default::default(),
            ..fen::essence(core, self.variant.rules())
        };
        let mut earlier = self.core().fork();
        let now = essence(&mut *earlier);
        let (mut occurred, mut checking) = (1, [true; 2]);
        for past in self.history.iter().rev() {
            let turn = earlier.turn();
            checking[turn.opponent() as usize] &= earlier.in_check(turn);
            earlier.undo();
            occurred += usize::from(past.placement == placement && essence(&mut *earlier) == now);
            if occurred == times {
                return Some(checking);
            }
        }
        None
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If it is not legal here; the position is then as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.is_legal(mv) {
            let board = self.variant.rules().board();
            return Err(MoveError::Illegal(board.name(mv.from) + &board.name(mv.to)));
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays one of this position's [`legal_moves`](Position::legal_moves) without testing it again.
    ///
    /// # Panics
    /// Any other move may panic, or leave a position that makes no sense.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        let core = self.core.get_mut().unwrap_or_else(PoisonError::into_inner);
        let played = core.play_in_game(mv);
        self.history.push(Past { mv, clocks: self.clocks, placement: played.placement });
        self.occurrences[played.placement as usize % BUCKETS] += 1;
        self.clocks.idle_plies = if played.is_progress { 0 } else { self.clocks.idle_plies + 1 };
        self.clocks.move_number += u32::from(played.completes_move);
    }

    /// Takes back the last move, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let past = self.history.pop()?;
        self.core.get_mut().unwrap_or_else(PoisonError::into_inner).undo();
        self.occurrences[past.placement as usize % BUCKETS] -= 1;
        self.clocks = past.clocks;
        Some(past.mv)
    }

    /// The legal move that a text means, in coordinates, SAN or the long notation.
    ///
    /// # Errors
    /// If it means none, or several.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = tidy(text.trim());
        let found = san::read(&text, &mut **self.core(), self.variant.game());
        match found[..] {
            [only] => Ok(only),
            [] if names_square(&text) || text.to_uppercase().replace('0', "O").starts_with("O-O") => {
                Err(MoveError::Illegal(text))
            }
            [] => Err(MoveError::Malformed(text)),
            _ => {
                let mut choices: Vec<String> = found.into_iter().map(|mv| self.coordinates(mv)).collect();
                choices.sort();
                Err(MoveError::Ambiguous(text, choices))
            }
        }
    }

    /// A legal move in coordinates: `e7e8q`. No two legal moves have the same.
    pub fn coordinates(&self, mv: Move) -> String {
        coordinates::write(mv, &**self.core(), self.variant.game())
    }

    /// A legal move in SAN, with its effects: `dxe1=Q[+wRa1]+`.
    ///
    /// # Panics
    /// As [`play_unchecked`](Position::play_unchecked), for a move that is not legal here.
    pub fn san(&self, mv: Move) -> String {
        san::write(mv, &mut **self.core(), self.variant.game())
    }

    /// A legal move as problemists write it: `d2*e1=Q[+wRa1]`.
    ///
    /// # Panics
    /// As [`play_unchecked`](Position::play_unchecked), for a move that is not legal here.
    pub fn long_notation(&self, mv: Move) -> String {
        let rules = self.variant.rules();
        long::write(mv, &mut **self.core(), rules, &Alphabet::of(rules))
    }

    /// The number of sequences of exactly `depth` legal moves, counted on this thread.
    pub fn perft(&self, depth: u8) -> u64 {
        self.core().perft(depth.into())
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
            core: Mutex::new(self.core().fork()),
            clocks: self.clocks,
            history: self.history.clone(),
            occurrences: self.occurrences.clone(),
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
        f.debug_tuple("Position").field(&self.fen()).finish()
    }
}
