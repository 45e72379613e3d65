//! The rule IR: what a definition says, in no particular format.
//!
//! Every reader ends here. Names are still names and spans point at the author's own text, so the IR
//! prints back as a readable `.variant` file and later stages can point at the right line.

mod expr;
mod movement;
mod parts;
mod print;

use std::sync::Arc;

pub(crate) use expr::*;
pub(crate) use movement::*;
pub(crate) use parts::Part;

use crate::diagnostic::Fault;
use crate::source::{Sources, Span};

/// Declares an enum whose variants are words of the language.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $name { $($variant),+ }

        impl crate::ir::Word for $name {
            const ALL: &[($name, &str)] = &[$(($name::$variant, $word)),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(<$name as crate::ir::Word>::ALL[*self as usize].1)
            }
        }
    };
}
pub(crate) use words;

pub(crate) trait Word: Copy + 'static {
    const ALL: &[(Self, &str)];

    /// Reads the word in any letter case and with any spacing.
    fn from_word(text: &str) -> Option<Self> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Self::ALL.iter().find(|(_, word)| *word == text).map(|&(value, _)| value)
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|&(_, word)| word)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

words! {
    /// Games, conditions and added pieces. A game may share its name with one of the others.
    UnitKind { Game = "variant", Condition = "condition", Piece = "piece" }
}

/// One game, condition or piece as it was written, before `extends` and `use` are followed.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub kind: UnitKind,
    pub name: Name,
    /// The comment above it.
    pub about: String,
    /// Whether its file's name alone means it, though the file holds other games.
    pub is_main: bool,
    pub parent: Option<Reference>,
    pub uses: Vec<Reference>,
    /// What is wrong with this unit alone. It matters only to a game that includes it.
    pub faults: Vec<Fault>,
    pub items: Vec<Item>,
    pub deferred: Option<Deferred>,
}

type Reader = dyn Fn(&mut Vec<Fault>) -> Vec<Item> + Send + Sync;

/// Reads a unit's statements when a game needs them, since a file may hold hundreds of long games.
#[derive(Clone)]
pub(crate) struct Deferred(Arc<Reader>);

impl Deferred {
    pub fn read(&self, faults: &mut Vec<Fault>) -> Vec<Item> {
        self.0(faults)
    }
}

impl std::fmt::Debug for Deferred {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Deferred")
    }
}

impl Unit {
    /// A game of another format, which builds on nothing.
    pub fn game(name: Name, items: Vec<Item>, faults: Vec<Fault>) -> Unit {
        Unit {
            kind: UnitKind::Game,
            name,
            about: String::new(),
            is_main: false,
            deferred: None,
            parent: None,
            uses: Vec::new(),
            faults,
            items,
        }
    }

    /// Likewise, with statements that are read when a game needs them.
    pub fn deferred(name: Name, read: impl Fn(&mut Vec<Fault>) -> Vec<Item> + Send + Sync + 'static) -> Unit {
        Unit { deferred: Some(Deferred(Arc::new(read))), ..Unit::game(name, Vec::new(), Vec::new()) }
    }
}

/// Another unit: a name, or a file if `quoted`.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub name: Name,
    pub quoted: bool,
    /// The letter that an added piece takes in place of its own.
    pub letter: Option<Name>,
    pub arguments: Vec<Argument>,
}

/// A value for one of another unit's parameters.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    /// Without it, the value's own word or its place says which is meant.
    pub name: Option<Name>,
    pub value: Expr,
}

/// What those who use a unit may set. The linker puts its value in, so no later stage sees one.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: Name,
    pub holds: Holds,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Holds {
    Type(Name),
    OneOf(Vec<Name>),
}

/// A whole game, with all that it extends and uses merged in.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub name: Name,
    pub about: String,
    pub items: Vec<Item>,
    pub origins: Vec<Origin>,
    /// The texts that the spans point into.
    pub sources: Sources,
}

/// A unit that went into a game.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub kind: UnitKind,
    pub name: String,
    /// The origins that it extends or uses, directly or not.
    pub builds_on: Vec<usize>,
    /// Whether it was asked for by name, and did not just come with another.
    pub listed: bool,
}

impl Game {
    /// The origin of the definitions that every game has.
    pub const PRELUDE: usize = 0;

    /// Whether the author of one origin has seen the other, so that their order is deliberate.
    pub fn related(&self, a: usize, b: usize) -> bool {
        a == b || self.origins[a].builds_on.contains(&b) || self.origins[b].builds_on.contains(&a)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub statement: Statement,
    pub span: Span,
    /// An index into `Game::origins`, once linked.
    pub origin: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Board {
        files: i64,
        ranks: i64,
    },
    /// So many copies of the board.
    Levels(Stacking, i64),
    Rings,
    Holes(Expr),
    Wrap(Axis),
    FirstRank(i64),
    Symmetry(Symmetry),
    Link {
        name: Name,
        edges: Vec<(Name, Name)>,
    },
    Start(Name),
    /// One of the sides of a game that names its own, in the order of turns.
    Player {
        name: Name,
        letter: Option<Name>,
        facing: Facing,
    },
    Team {
        members: Vec<Name>,
        out_separately: bool,
    },
    /// What happens when a side is out and the game goes on.
    Elimination(Vec<Action>),
    /// Puts a kind on some squares of the start position, for each side.
    Placing(Name, Expr),
    RemovePiece(Name),
    RemoveCastling,
    Definition(Definition),
    Parameter(Parameter),
    /// Statements that the linker keeps or drops, according to parameters.
    Conditional {
        test: Expr,
        then: Vec<Item>,
        otherwise: Vec<Item>,
    },
    Memory(Memory),
    FileNames(Vec<Name>),
    /// Squares, and what moves and FENs call them.
    SquareNames(Vec<(Name, Name)>),
    RanksByFile,
    /// No kind means any. `face` is what it is dropped as; if `freely`, it need not be in hand.
    Drop {
        kind: Option<Name>,
        face: Option<Name>,
        freely: bool,
        unmoved: Option<bool>,
        zone: Option<Expr>,
    },
    Pass(Option<Expr>),
    Protect(Protection),
    NeutralPieces,
    /// A side may make its move with a piece of the enemy's.
    MovingEnemies,
    NamedPath {
        name: Name,
        path: Path,
    },
    /// One kind has something of another.
    Likeness {
        kind: Name,
        aspect: Aspect,
        model: Name,
    },
    /// Further kinds for every promotion that is already a choice.
    MoreChoices(Expr),
    Check(Expr),
    Piece(Piece),
    Castle(Box<Castle>),
    Shared(Box<Shared>),
    CaptureTable(Table),
    Ban {
        subject: Banned,
        guard: Option<Expr>,
    },
    Continuation {
        model: Expr,
        guard: Option<Expr>,
    },
    Effect {
        event: Event,
        phase: Option<Phase>,
        guard: Option<Expr>,
        actions: Vec<Action>,
    },
    Requirement(Expr),
    Preference {
        score: Expr,
        moment: Option<Moment>,
        /// If no more moves than this would go, all stay.
        sparing: Option<i64>,
        guard: Option<Expr>,
    },
    /// No verdict means that play continues.
    Ending {
        ending: Ending,
        count: Option<i64>,
        verdict: Option<Verdict>,
    },
    Goal {
        verdict: Verdict,
        guard: Expr,
    },
    /// An ending that holds when a test does. It removes no move.
    Ruling {
        reason: Name,
        verdict: Option<Verdict>,
        /// The half moves without progress that it takes.
        after: Option<Expr>,
        guard: Option<Expr>,
    },
    /// What a problem may ask a move to bring about.
    NamedGoal {
        name: Name,
        test: Expr,
    },
    Progress(Expr),
    /// What the move count stands at after a move that makes progress.
    CountStart(Expr),
}

words! { Moment { Before = "before the move", After = "after the move", AfterTurn = "after the turn" } }

words! {
    /// Which of a side's several royal pieces must be safe: all, at least one, or only a lone one.
    Protection { Each = "each", One = "one", Last = "last" }
}
words! { Aspect { Role = "counts as", Figure = "looks like" } }
words! { Keeper { Piece = "piece", Side = "side", Path = "path", Move = "move" } }

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// Without one, the game keeps it.
    pub keeper: Option<Keeper>,
    pub name: Name,
    pub holds: Name,
    pub initial: Option<Expr>,
    /// What follows a piece's letter in a FEN when this is true of it.
    pub mark: Option<Name>,
}

words! {
    /// Black starts on the highest of several levels, and its moves go down where White's go up. Boards are the same for both.
    Stacking { Levels = "levels", Boards = "boards" }
}
words! { Facing { North = "north", East = "east", South = "south", West = "west" } }
words! { Axis { Files = "files", Ranks = "ranks" } }
words! {
    /// How Black's half of the board answers to White's.
    Symmetry { Mirror = "mirror", Rotate = "rotate" }
}
words! { Verdict { Win = "win", Lose = "lose", Draw = "draw" } }
words! {
    Ending { Checkmate = "checkmate", Stalemate = "stalemate", Repetition = "repetition", MoveCount = "move-count", PerpetualCheck = "perpetual-check",
        PerpetualChase = "perpetual-chase", InsufficientMaterial = "insufficient-material" }
}
words! { Event { Move = "move", Capture = "capture", Quiet = "quiet move", Castling = "castling", Drop = "drop" } }
words! {
    /// The order in which effects happen. The game's own promotion falls between the first two.
    Phase { Removal = "removal", Morph = "morph", Return = "return", Rebirth = "rebirth", Change = "change", Settle = "settle" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Banned {
    Reach,
    Observation,
    Promotion,
    Event(Event),
}

words! { Definer { Zone = "zone", Define = "define", Redefine = "redefine" } }

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub definer: Definer,
    pub name: Name,
    /// Each with the name of its type.
    pub parameters: Vec<(Name, Name)>,
    /// The type that its value must have.
    pub holds: Option<Name>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Value(Expr),
    Actions(Vec<Action>),
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: Name,
    pub letter: Name,
    pub royal: bool,
    pub movements: Vec<Movement>,
    pub promotions: Vec<Promotion>,
    pub morphs: Vec<Morph>,
}

#[derive(Clone, Debug)]
pub(crate) struct Promotion {
    pub choices: Vec<Name>,
    pub optional: bool,
    pub zone: Option<Expr>,
    pub guard: Option<Expr>,
    pub span: Span,
}

/// What a piece becomes on each square, drawn from White's side with the farthest rank first.
#[derive(Clone, Debug)]
pub(crate) struct Morph {
    /// What a `*` offers.
    pub choices: Vec<Name>,
    pub guard: Option<Expr>,
    pub table: Table,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub rows: Vec<Vec<Name>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Castle {
    pub king: Castler,
    pub partner: Castler,
    /// The one side that it is for; otherwise Black has its image.
    pub only: Option<Name>,
}

#[derive(Clone, Debug)]
pub(crate) struct Castler {
    pub kind: Name,
    /// A square, or the two ends of a stretch on which it may start.
    pub from: (Name, Option<Name>),
    pub to: Name,
}

/// A rule about how any piece, or any piece of one kind, moves.
#[derive(Clone, Debug)]
pub(crate) struct Shared {
    pub kind: Option<Name>,
    pub zone: Option<Expr>,
    pub how: Sharing,
}

#[derive(Clone, Debug)]
pub(crate) enum Sharing {
    Moves { movement: Movement, also: bool },
    MovesAs { models: Expr, guard: Option<Expr> },
    CapturesFrom { square: Expr, guard: Option<Expr> },
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub operation: Operation,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Place {
        piece: Expr,
        square: Expr,
        otherwise: Vec<Action>,
    },
    /// Unless it says whether the enemies among them are captured, that depends on where it stands.
    Remove {
        squares: Expr,
        captures: Option<bool>,
    },
    Send {
        piece: Expr,
        square: Expr,
        otherwise: Vec<Action>,
    },
    Change {
        piece: Expr,
        into: Expr,
    },
    Set {
        target: Expr,
        value: Expr,
    },
    Bury {
        piece: Expr,
        square: Expr,
        promotes: bool,
    },
    Surface {
        squares: Expr,
        last_first: bool,
    },
    If {
        test: Expr,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Each {
        selection: Box<Selection>,
        body: Vec<Action>,
    },
    /// The player picks one of the selection.
    Choose {
        selection: Box<Selection>,
        optional: bool,
        body: Vec<Action>,
    },
    Store(Expr),
    Spend(Expr),
    MoveAgain,
    Veto,
    Invoke {
        name: Name,
        arguments: Vec<Expr>,
    },
}
