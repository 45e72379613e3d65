//! A compiled game.

use std::sync::{Arc, OnceLock};

use crate::board::public::{Piece, Square};
use crate::board::{self, Kind, NOWHERE, Players, Set, SidedKind};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Fault};
use crate::engine::{Compiled, Core, Engine, Factory, Setup};
use crate::notation::fen::{self, Clocks, Reading};
use crate::position::Material;
use crate::render::Looks;
use crate::rules::Rules;
use crate::source::{Sources, tidy};
use crate::{Position, Recipe, Side, graph, ir, lint};

/// A compiled game. Clones share it, and it can be used from any thread.
///
/// ```
/// let variant = heterodox::Variant::load("bulls-eye")?;
/// assert_eq!(variant.start().perft(3), 9757);
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone)]
pub struct Variant {
    shared: Arc<Shared>,
    engine: Engine,
}

struct Shared {
    ir: ir::Game,
    factory: Factory,
    start: (Setup, Clocks),
    warnings: Vec<Diagnostic>,
    looks: OnceLock<Looks>,
    material: OnceLock<Option<Material>>,
}

impl Variant {
    pub(crate) fn new(
        ir: ir::Game,
        factory: Factory,
        start: (Setup, Clocks),
        warnings: Vec<Diagnostic>,
        engine: Engine,
    ) -> Variant {
        let (looks, material) = Default::default();
        Variant { shared: Arc::new(Shared { ir, factory, start, warnings, looks, material }), engine }
    }

    /// Compiles a built-in game, a file, or `FILE#NAME`. [`Recipe`] can add conditions to it.
    ///
    /// # Errors
    /// As [`Recipe::compile`].
    pub fn load(name_or_path: &str) -> Result<Variant, Error> {
        Recipe::named(name_or_path).compile()
    }

    /// Compiles a definition in any format.
    ///
    /// # Errors
    /// As [`Recipe::compile`].
    pub fn parse(definition: &str) -> Result<Variant, Error> {
        Recipe::text(definition).compile()
    }

    /// The same game on another engine.
    #[must_use]
    pub fn on(&self, engine: Engine) -> Variant {
        Variant { shared: self.shared.clone(), engine }
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.shared.ir.name.text
    }

    /// The names of the conditions and pieces that were added to it.
    pub fn additions(&self) -> impl Iterator<Item = &str> {
        let origins = self.shared.ir.origins.iter().skip(ir::Game::PRELUDE + 1);
        origins
            .filter(|origin| origin.kind != ir::UnitKind::Game && origin.listed)
            .map(|origin| origin.name.as_str())
    }

    /// What looked wrong in the definition, without stopping it from loading.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.shared.warnings
    }

    /// Looks further than [`warnings`](Variant::warnings), and takes longer: for a piece that cannot
    /// move, a promotion or a goal that no game can reach, an unused zone, and a start that is
    /// already decided.
    ///
    /// ```
    /// let variant = heterodox::Variant::parse("variant mine extends chess { zone hill = d4 e4 }")?;
    /// assert_eq!(variant.lint()[0].to_string(), "no rule uses the zone `hill`");
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn lint(&self) -> Vec<Diagnostic> {
        lint::faults(self).into_iter().map(|fault| fault.resolve(&self.rules().sources)).collect()
    }

    /// The start position. Compiling has found it within the [limits](Position#limits) on the plain engine.
    /// The fast engine's tables have a limit of their own, which [`overrun`](Variant::overrun) reports.
    pub fn start(&self) -> Position {
        let (setup, clocks) = &self.shared.start;
        self.set_up(setup, *clocks)
    }

    /// The position of a FEN. Fields at its end may be left out, and it may stand in quotes or a PGN tag.
    ///
    /// # Errors
    /// If it is malformed or impossible, with the reason, or if it passes a [limit](Position#limits).
    pub fn position(&self, fen: &str) -> Result<Position, Error> {
        self.read_position(fen, Reading::Position)
    }

    /// A composed diagram, which may lack a king and need not have a past. Without a castling field,
    /// the pieces on their game-array squares have not moved.
    ///
    /// ```
    /// let chess = heterodox::Variant::load("chess")?;
    /// assert!(chess.position("4k2r/8/8/8/8/8/8/8 b").is_err());
    /// assert_eq!(chess.diagram("4k2r/8/8/8/8/8/8/8 b")?.fen(), "4k2r/8/8/8/8/8/8/8 b k - 0 1");
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the FEN is malformed, or the position passes a [limit](Position#limits).
    pub fn diagram(&self, fen: &str) -> Result<Position, Error> {
        self.read_position(fen, Reading::Diagram)
    }

    fn read_position(&self, fen: &str, reading: Reading) -> Result<Position, Error> {
        let fen = fen::unwrapped(&tidy(fen), self.rules().board());
        let (core, clocks) =
            fen::read(&fen, reading, &self.shared.factory, self.engine).map_err(|(range, why)| {
                Error::within("FEN", &fen, range, format!("this FEN is impossible: {why}"))
                    .of_kind(self.fault_of(&fen, reading))
            })?;
        let position = Position::new(self.clone(), core, clocks);
        position.validate().map(|()| position)
    }

    /// Why a FEN was refused: for its text, or for the position that it plainly stands for.
    fn fault_of(&self, fen: &str, reading: Reading) -> ErrorKind {
        let Ok((mut core, _)) = fen::read(fen, Reading::Diagram, &self.shared.factory, self.engine) else {
            return ErrorKind::Fen;
        };
        let pieces = core.setup().pieces;
        let flaw = reading.judge(&mut *core, &pieces, self.rules()).err();
        flaw.map_or(ErrorKind::Fen, |(flaw, _)| ErrorKind::Impossible(flaw))
    }

    pub(crate) fn core(&self, setup: &Setup) -> Box<dyn Core> {
        self.shared.factory.core(self.engine, setup)
    }

    pub(crate) fn set_up(&self, setup: &Setup, clocks: Clocks) -> Position {
        Position::new(self.clone(), self.core(setup), clocks)
    }

    /// The board's width and height.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.rules().board().files, self.rules().board().ranks)
    }

    /// The square with a name such as `e4`.
    pub fn square(&self, name: &str) -> Option<Square> {
        self.rules().board().find(name).map(Square)
    }

    /// As [`square`](Variant::square), for use with `?`.
    ///
    /// # Errors
    /// If the board has no such square.
    pub fn parse_square(&self, name: &str) -> Result<Square, Error> {
        let unknown =
            || Error::plain(format!("`{name}` is not on the board")).of_kind(ErrorKind::UnknownName);
        self.square(name).ok_or_else(unknown)
    }

    /// Every square of the board, rank by rank from White's side.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let (files, ranks) = self.dimensions();
        (0..ranks).flat_map(move |rank| (0..files).filter_map(move |file| self.square_at(file, rank)))
    }

    /// The file and the rank of one of this game's squares, both counted from 0.
    pub fn file_and_rank(&self, square: Square) -> (usize, usize) {
        let (file, rank) = self.rules().board().vector(0, square.0);
        (file as usize, rank as usize)
    }

    /// The square on a file and a rank, both counted from 0. `None` off the board, and for a hole.
    pub fn square_at(&self, file: usize, rank: usize) -> Option<Square> {
        Some(self.rules().board().at(file as i64, rank as i64))
            .filter(|&square| square != NOWHERE)
            .map(Square)
    }

    /// The name of one of this game's squares.
    pub fn square_name(&self, square: Square) -> String {
        self.rules().board().name(square.0)
    }

    /// The names of its kinds of piece.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.rules().setting.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// The sides in the order of their turns: White and Black, unless the game names its own.
    ///
    /// ```
    /// let sides = heterodox::Variant::load("four-player")?.sides();
    /// assert_eq!(sides.iter().map(|side| side.to_string()).collect::<Vec<_>>(), ["Red", "Blue", "Yellow", "Green"]);
    /// assert!(sides[0].is_allied_with(sides[2]));
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn sides(&self) -> Vec<Side> {
        match &self.rules().setting.players {
            Some(players) => players.0.iter().map(|player| player.side).collect(),
            None => vec![Side::White, Side::Black],
        }
    }

    /// The side of this name, in any letter case.
    ///
    /// # Errors
    /// If the game has no such side.
    pub fn parse_side(&self, name: &str) -> Result<Side, Error> {
        self.sides().into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known =
                crate::diagnostic::either(self.sides().iter().map(|side| side.to_string().to_lowercase()));
            Error::plain(format!("this game has no side `{name}`; a side is {known}"))
                .of_kind(ErrorKind::UnknownName)
        })
    }

    /// Refuses a task that is only for a game of White and Black.
    pub(crate) fn of_two_sides(&self, task: &str) -> Result<(), Error> {
        let Some(players) = &self.rules().setting.players else { return Ok(()) };
        Err(self.error(Fault::new(players.0[0].span, format!("{task} is only for games of White and Black"))))
    }

    /// A side's piece of the kind that has this name or letter.
    ///
    /// # Errors
    /// If the game has no such kind or side.
    pub fn new_piece(&self, side: Side, kind: &str) -> Result<Piece<'_>, Error> {
        let side = if self.sides().contains(&side) { side } else { self.parse_side(&side.to_string())? };
        Ok(self.piece_of(side, self.kind(kind)?))
    }

    pub(crate) fn piece_of(&self, side: Side, kind: Kind) -> Piece<'_> {
        let setting = &self.rules().setting;
        let piece = setting.new_piece(SidedKind::new(kind, side.colour()));
        self.piece(if setting.players.is_some() { Players::give(piece, side.index()) } else { piece })
    }

    /// The same setup with this side to move.
    pub(crate) fn with_turn(&self, mut setup: Setup, side: Side) -> Setup {
        let Some(players) = &self.rules().setting.players else {
            return if setup.turn == side.colour() { setup } else { setup.with_turn(side.colour()) };
        };
        let player = side.index() % players.0.len();
        (setup.memory[Players::TURN], setup.memory[players.trail_memory(player)]) =
            (Players::value(player), 0);
        setup
    }

    /// A piece as a FEN writes it, with any marks: `K`, `n`, `+p`, `Q~`, or `=N` for a neutral one.
    ///
    /// # Errors
    /// If the text is not one piece of this game.
    pub fn parse_piece(&self, text: &str) -> Result<Piece<'_>, Error> {
        let setting = &self.rules().setting;
        match setting.letters().read(text) {
            Ok((piece, length)) if length == text.len() && piece.is_man() => {
                Ok(self.piece(board::Piece(piece.0 | setting.blank_attributes)))
            }
            _ => {
                Err(Error::plain(format!("`{text}` is not a piece of this game"))
                    .of_kind(ErrorKind::UnknownName))
            }
        }
    }

    /// Each zone that the definition names, with its squares for a side.
    pub fn zones(&self, side: Side) -> impl Iterator<Item = (&str, Vec<Square>)> {
        let zones = self.rules().zones.iter();
        zones.map(move |(name, squares)| {
            (name.as_str(), squares[side.index() % squares.len()].squares().map(Square).collect())
        })
    }

    /// The rule IR: the whole game as one `.variant` text, which loads as the same game.
    pub fn to_text(&self) -> String {
        self.shared.ir.to_string()
    }

    /// The movement graphs in Graphviz's DOT language: all of them, or just those of one kind of
    /// piece, or from one square.
    ///
    /// # Errors
    /// If the game has no such kind or square.
    pub fn to_dot(&self, kind: Option<&str>, from: Option<&str>) -> Result<String, Error> {
        let kind = kind.map(|name| self.kind(name)).transpose()?;
        let from = from.map(|name| self.parse_square(name)).transpose()?;
        Ok(graph::dot(self.rules(), &self.game().graphs, |sided, square| {
            kind.is_none_or(|kind| kind == sided.kind()) && from.is_none_or(|from| from.0 == square)
        }))
    }

    /// The kind with a name or a letter.
    pub(crate) fn kind(&self, word: &str) -> Result<Kind, Error> {
        let kinds = &self.rules().setting.kinds;
        let named = kinds.iter().position(|kind| kind.name.eq_ignore_ascii_case(word));
        let found = named.or_else(|| kinds.iter().position(|kind| kind.letter.eq_ignore_ascii_case(word)));
        found.map(|kind| kind as Kind).ok_or_else(|| {
            let fault = Fault::plain(format!("there is no piece named `{word}`"));
            let help = format!("the pieces are {}", self.kinds().collect::<Vec<_>>().join(", "));
            Error::new(vec![fault.help(help).suggest(word, self.kinds())], &Sources::default())
        })
    }

    #[cold]
    pub(crate) fn error(&self, fault: Fault) -> Error {
        Error::new(vec![fault], &self.rules().sources)
    }

    pub(crate) fn piece(&self, piece: board::Piece) -> Piece<'_> {
        let setting = &self.rules().setting;
        let piece = setting.players.as_ref().map_or(piece, |players| players.plain(piece));
        Piece { kind: &setting.kinds[usize::from(piece.kind())], piece, side: setting.owner(piece) }
    }

    pub(crate) fn looks(&self) -> &Looks {
        self.shared.looks.get_or_init(|| Looks::of(self))
    }

    /// `None` if this game can be won in other ways than by the mate of plainly moving pieces.
    #[inline]
    pub(crate) fn material(&self) -> Option<&Material> {
        self.shared.material.get_or_init(|| Material::of(self.ir(), self.game())).as_ref()
    }

    pub(crate) fn ir(&self) -> &ir::Game {
        &self.shared.ir
    }

    pub(crate) fn game(&self) -> &Compiled {
        &self.shared.factory.game
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.game().rules
    }
}

impl std::fmt::Debug for Variant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Variant")
            .field("name", &self.name())
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}
