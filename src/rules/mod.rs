//! Stage 2: the IR, checked and typed. Names are resolved, definitions are inlined, and each rule is
//! filed under the step of a move that it belongs to.

pub(crate) mod action;
pub(crate) mod automaton;
pub(crate) mod code;
mod compile;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

pub(crate) use compile::compile;

use self::action::{Action, Operation, flatten};
use self::automaton::Automaton;
use self::code::{Code, Type};
use crate::board::{
    Board, BySidedKind, Field, Kind, KindName, Letters, Piece, Players, Set, Side, SidedKind, Square, Wide,
};
use crate::ir::{Ending, Event, Name, Phase, Protection, Verdict};
use crate::source::{Sources, Span};

/// What expressions may know without a position.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub board: Board,
    pub kinds: Vec<KindName>,
    /// `duck` after `define duck = wall`, and else `wall`.
    pub wall_name: String,
    pub starts: BySidedKind<Wide>,
    pub neighbours: Vec<Wide>,
    /// The files, and the ranks.
    pub lines: [Vec<Wide>; 2],
    /// By kind: `P` for the kind whose letter is `+P`, and else the kind itself.
    pub unpromoted: Vec<Kind>,
    pub marks: Vec<(char, Field)>,
    /// The attribute of the pieces that both sides move and take, in a game that allows them.
    pub neutral: Option<Field>,
    /// The sides, in a game that names its own.
    pub players: Option<Players>,
    /// The declared attributes of a piece that has just come into being.
    pub blank_attributes: u32,
    /// The terms that loops have gone through on the empty board.
    pub work: Arc<AtomicUsize>,
}

impl Setting {
    pub fn letters(&self) -> Letters<'_> {
        Letters(&self.kinds, &self.marks, self.blank_attributes, self.players.as_ref())
    }

    pub fn new_piece(&self, sided: SidedKind) -> Piece {
        Piece(Piece::new(sided, self.kinds[usize::from(sided.kind())].royal).0 | self.blank_attributes)
    }

    /// Whose a piece is, unless it is neutral.
    #[inline]
    pub fn owner(&self, piece: Piece) -> Option<crate::board::side::Side> {
        match &self.players {
            Some(players) => Some(players.0[players.owner(piece)].side),
            None => (!self.is_neutral(piece)).then(|| piece.side().into()),
        }
    }

    /// The named side that has a piece on this square at the start.
    pub fn home(&self, square: Square) -> Option<&crate::board::Player> {
        self.players.iter().flat_map(|it| &it.0).find(|player| player.home.has(square))
    }

    /// Whether a castling is on the wing of the higher files or, among named sides, on the king's right.
    pub fn is_short(&self, king: Square, partner: Square) -> bool {
        match self.home(king) {
            Some(player) => player.view(partner, &self.board) > player.view(king, &self.board),
            None => partner > king,
        }
    }

    #[inline(always)]
    pub fn is_neutral(&self, piece: Piece) -> bool {
        self.neutral.is_some_and(|field| piece.get(field) != 0)
    }

    /// Outside the engines, a neutral piece has the side whose half it stands in, so that it may castle there.
    pub fn settle_neutrals(&self, pieces: &mut [Piece]) {
        let half = pieces.len() / 2;
        for (square, piece) in pieces.iter_mut().enumerate().filter(|it| self.is_neutral(*it.1)) {
            *piece = piece.with(Field::SIDE, (square >= half).into());
        }
    }

    /// The piece with another value in one field. The kind or the side of `nobody` changes nothing.
    pub fn altered(&self, value: i64, field: Field, new: i64) -> i64 {
        let (piece, square) = Piece::from_value(value);
        match (field, new) {
            _ if !piece.is_man() => value,
            (Field::KIND, code::NO_KIND) | (Field::SIDE, code::NO_SIDE) => value,
            (Field::KIND, _) => self.promoted(piece, new as Kind).on(square),
            _ => piece.with(field, new as u32).on(square),
        }
    }

    /// Royalty that came with the old kind goes with it; a crown of the piece's own stays.
    #[inline]
    pub fn promoted(&self, piece: Piece, kind: Kind) -> Piece {
        let royal_kind = |kind: Kind| self.kinds[usize::from(kind)].royal;
        let royal = royal_kind(kind) || (piece.is_royal() && !royal_kind(piece.kind()));
        piece.with(Field::KIND, kind.into()).with(Field::ROYAL, royal.into())
    }
}

/// An expression and the statement that it comes from.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub code: Code,
    pub span: Span,
}

/// One way in which a kind moves.
#[derive(Clone, Debug)]
pub(crate) struct Movement {
    pub automaton: std::sync::Arc<Automaton>,
    pub guard: Code,
    /// The parts of the guard, each a test that rules the movement out. They are kept to explain a move.
    pub hindrances: Vec<(Hindrance, Rule)>,
    /// Among named sides: whether this is the copy of the movement that faces the mover's way. The guard has it too.
    pub faces: Option<Code>,
    /// Whether it is for a piece from the hand.
    pub drops: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Unavailable,
    /// Another movement has taken its place.
    Displaced,
    Barred,
}

#[derive(Clone, Debug)]
pub(crate) struct Castling {
    pub king: Castler,
    pub partner: Castler,
    /// The squares that must be empty.
    pub clear: Wide,
    /// The squares between the king's departure and its arrival.
    pub crossed: Vec<Square>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Castler {
    pub sided: SidedKind,
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Debug)]
pub(crate) struct Promotion {
    pub guard: Code,
    /// With the piece's own kind, if it may stay as it is.
    pub choices: Vec<Kind>,
    /// A morph: it has one outcome, and a move does not spell it.
    pub forced: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub event: Event,
    pub phase: Phase,
    pub actions: Vec<Action>,
}

/// A capture goes on with a quiet move of the piece `model`, to a square that `arrival` allows.
#[derive(Clone, Debug)]
pub(crate) struct Continuation {
    pub model: Code,
    pub arrival: Code,
    pub span: Span,
}

/// The name of the memories that hold the earlier trails of a turn. No rule can spell it.
pub(crate) const PASSED_BEFORE: &str = "passed.before";

/// A value that rules keep from move to move, for the game or (in `field`) for each piece.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// Empty for one that only the engines use.
    pub name: String,
    pub ty: Type,
    pub field: Option<Field>,
    /// A side's memory is two of these, White's first.
    pub side: Option<Side>,
    pub initial: i64,
}

/// A piece of kind `face` may be put on an empty square of `zone`, for one of `source` from the hand.
#[derive(Clone, Debug)]
pub(crate) struct Drop {
    pub face: Kind,
    pub source: Option<Kind>,
    pub zone: Code,
    pub span: Span,
}

/// An index into `Rules::questions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question(pub usize);

/// Only the legal moves with the highest score remain.
#[derive(Clone, Debug)]
pub(crate) struct Preference {
    /// The score, worked out before the move; or, with an outcome, whether that is asked for and not 0.
    pub code: Code,
    /// The score, worked out after the move.
    pub outcome: Option<Question>,
    /// Whether a move after which its side moves again has the best score of those that can follow.
    pub spans_turn: bool,
    /// With this, the moves that fail a test go even if none is left, unless they are no more than so many.
    pub sparing: Option<usize>,
    pub span: Span,
}

/// An ending that holds when a test does, for the side that it is asked of. No verdict means that play goes on.
#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    pub reason: String,
    /// The ending that must have come about too, if the reason names one.
    pub ending: Option<Ending>,
    pub verdict: Option<Verdict>,
    /// The half moves without progress that it takes.
    pub after: Option<Question>,
    pub test: Question,
}

/// The verdicts are for the side that is mated or stalemated, and else for the side that moved last.
#[derive(Debug)]
pub(crate) struct Endings {
    pub checkmate: Verdict,
    pub stalemate: Verdict,
    pub repetition: Option<(u32, Verdict)>,
    pub move_count: Option<(u32, Verdict)>,
    /// For a side that has checked with every move since the repeated position first occurred.
    pub perpetual_check: Option<Verdict>,
    /// Whether a move restarts the move count.
    pub progress: Code,
    /// Or else, asked after the move.
    pub progress_after: Option<Question>,
    /// The half moves that it then stands at, asked after the move of the side that made it.
    pub count_start: Option<Question>,
    pub goals: Vec<(Verdict, Rule)>,
    /// In the order written.
    pub rulings: Vec<Ruling>,
    /// Whether it is a draw when the pieces can be shown never to mate.
    pub insufficient_material: bool,
}

/// Which moves can cost the opponent a royal piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CheckBy {
    RoyalCaptures,
    Captures,
    Moves,
}

impl CheckBy {
    /// Whether a move that takes these pieces is one of them.
    pub fn admits(self, victims: &[i64]) -> bool {
        match self {
            CheckBy::RoyalCaptures => victims.iter().any(|&victim| Piece(victim as u32).is_royal()),
            CheckBy::Captures => !victims.is_empty(),
            CheckBy::Moves => true,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub setting: Setting,
    pub sources: Sources,
    /// The loop that may take the longest, if there is one.
    pub costliest: Option<Span>,
    pub start: Name,
    /// Where each kind is declared.
    pub piece_spans: Vec<Span>,
    /// With its squares for each side.
    pub zones: Vec<(String, Vec<Wide>)>,
    pub memories: Vec<Memory>,
    pub attributes: Vec<Memory>,
    /// How many things a path remembers, and which of them its move keeps.
    pub notes: usize,
    pub labels: Vec<usize>,

    // Step 1: walk. Movements are by kind; their guards include the bans on reach.
    pub movements: Vec<Vec<Movement>>,
    pub castlings: [Vec<Castling>; 2],
    /// What a FEN's castling field is about: the castlings or, in a game whose paths do that, their likes.
    pub rights: [Vec<Castling>; 2],
    /// Pieces (a set) or a kind whose movement a piece takes in place of its own.
    pub borrowings: Vec<Rule>,
    /// A guard, and the square that a piece then captures from.
    pub capture_origins: Vec<(Code, Rule)>,
    pub drops: Vec<Drop>,
    /// Whether a side may move the enemy's pieces. They move, take and promote as the enemy's, but do not castle.
    pub moves_enemies: bool,
    /// When a side may pass.
    pub pass: Code,
    // Step 2: forbid
    pub observation_bans: Vec<Rule>,
    pub move_bans: Vec<Rule>,
    // Step 3: legs
    pub continuation: Option<Continuation>,
    // Step 4: effects, in order. Promotions are by kind, and the first whose guard holds applies.
    pub promotions: Vec<Vec<Promotion>>,
    pub effects: Vec<Effect>,
    // Steps 5 to 7: require, select, end
    pub requirements: Vec<Rule>,
    pub protection: Protection,
    /// Further ways of being in check.
    pub checks: Vec<Rule>,
    pub preferences: Vec<Preference>,
    pub endings: Endings,
    /// Among named sides: each goal as a question for each player, and what happens when each is out.
    pub player_goals: Vec<(Verdict, Vec<Question>)>,
    pub eliminations: Vec<(usize, Vec<Action>)>,
    /// What a problem may ask a move to bring about, by name.
    pub named_goals: Vec<(String, Question)>,
    /// The expressions that are evaluated on request, for a side or after a move.
    pub questions: Vec<Rule>,

    /// Where a rule asks whether a piece has moved, apart from castling.
    pub initial_squares: BySidedKind<Wide>,
    /// Those and the castling squares: where being unmoved is kept track of.
    pub unmoved_squares: BySidedKind<Wide>,
    pub check_by: CheckBy,
    /// Whether an effect can make a piece unmoved again.
    pub revives: bool,
    /// Whether a path can move, add or change a piece, and not only take one.
    pub paths_rewrite: bool,
    /// Whether a piece may gain or lose royalty by promoting.
    pub promotion_changes_royalty: bool,
    /// Whether an effect can add victims to a move; and whether a ban, and a later rule, asks about them.
    pub effects_capture: bool,
    pub bans_ask_victims: bool,
    pub effects_ask_victims: bool,
    pub has_hands: bool,
    pub has_walls: bool,
    /// Whether a side can have two moves in a row.
    pub has_double_moves: bool,
    /// If so, and pieces leave trails: how many memories, at the end, hold the earlier trails of a turn.
    pub passing_slots: u8,
    /// Whether a rule asks about the last move.
    pub recalls: bool,
    /// Whether a rule asks which pieces bear on a square.
    pub observes: bool,
    /// The memories of a piece that any move sets, so that the piece waits for one move only.
    pub waiting_pieces: Vec<usize>,
    /// The kinds that are dropped by a path.
    pub droppers: Vec<Kind>,
}

impl Movement {
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.automaton.glossary.blocks.iter().flat_map(|actions| flatten(actions))
    }
}

impl Rules {
    pub fn board(&self) -> &Board {
        &self.setting.board
    }

    /// Each zone's squares, for all sides together.
    pub fn zone_areas(&self) -> impl Iterator<Item = Wide> {
        self.zones.iter().map(|(_, each)| each.iter().fold(Wide::EMPTY, |all, &squares| all | squares))
    }

    /// Whether a move without effects only hands the turn to the other side.
    pub fn turns_are_plain(&self) -> bool {
        !self.has_double_moves && self.setting.neutral.is_none()
    }

    /// Whether it can matter that this piece is unmoved here. A royal piece may change back into a king.
    #[inline]
    pub fn tracks_unmoved(&self, piece: Piece, square: Square) -> bool {
        self.unmoved_squares[piece.sided_kind()].has(square)
            || (piece.is_royal()
                && self.castlings(piece.side()).iter().any(|castling| castling.king.from == square))
    }

    /// The piece as unmoved, if that is kept track of on this square.
    #[inline]
    pub fn renewed(&self, piece: Piece, square: Square) -> Piece {
        piece.with(Field::UNMOVED, self.tracks_unmoved(piece, square).into())
    }

    /// Every action of every effect, with those nested in them.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.effects.iter().flat_map(|effect| flatten(&effect.actions))
    }

    /// Those of the effects that may follow a move which captures nothing.
    pub fn quiet_actions(&self) -> impl Iterator<Item = &Action> {
        let effects =
            self.effects.iter().filter(|it| matches!(it.event, Event::Move | Event::Quiet | Event::Drop));
        effects.flat_map(|effect| flatten(&effect.actions))
    }

    /// Every action of every path.
    pub fn path_actions(&self) -> impl Iterator<Item = &Action> {
        self.movements.iter().flatten().flat_map(Movement::actions)
    }

    /// Whether an effect can give a piece on the board another kind or side.
    pub fn changes_pieces(&self) -> bool {
        self.actions().chain(self.path_actions()).any(|action| {
            matches!(action.operation, Operation::Change { field: Field::KIND | Field::SIDE, .. })
        })
    }

    /// Whether an effect that check does not foresee can take a royal piece off the board.
    pub fn removes_without_check(&self) -> bool {
        let removes = |action: &&Action| matches!(action.operation, Operation::Remove(_));
        self.actions().any(|action| match &action.operation {
            Operation::If { test, .. } if test.reads.slot(code::slot::TRIAL) => {
                flatten(std::slice::from_ref(action)).iter().any(removes)
            }
            _ => false,
        })
    }

    pub fn rights(&self, side: Side) -> &[Castling] {
        &self.rights[side as usize]
    }

    pub fn castlings(&self, side: Side) -> &[Castling] {
        &self.castlings[side as usize]
    }
}
