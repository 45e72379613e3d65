//! Expressions, and how they print.

use std::fmt::{self, Display};

use super::print::Joined;
use super::{Name, words};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub term: Term,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(i64),
    Vector(i64, i64),
    /// A name with its arguments, if it has any.
    Call(Name, Vec<Expr>),
    /// Squares, and rectangles given by two corners.
    Squares(Vec<(Name, Option<Name>)>),
    Kinds(Vec<Name>),
    Field(Box<Expr>, Name),
    Exists(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Query(Quantifier, Box<Selection>),
}

words! {
    Operator {
        Or = "or", And = "and",
        Is = "is", IsNot = "is not", Equal = "==", Unequal = "!=",
        Less = "<", AtMost = "<=", More = ">", AtLeast = ">=",
        In = "in", NotIn = "not in", Sees = "sees", Reaches = "reaches", Observes = "observes",
        Plus = "+", Minus = "-", Times = "*", Both = "&", For = "for",
    }
}
words! { Quantifier { Any = "any", No = "no", Every = "every", Count = "count", Each = "each" } }
words! { Noun { Piece = "piece", Enemy = "enemy", Friend = "friend", Square = "square", Kind = "kind" } }

words! {
    /// The names that the compiler knows. `variants/prelude.variant` defines the rest from them.
    BuiltIn {
        Us = "us", Mover = "mover", Victim = "victim", From = "from", To = "to", Here = "here",
        Departing = "departing", Partner = "partner", PartnerTo = "partner-to", EnPassant = "en-passant",
        True = "true", False = "false", White = "white", Black = "black",
        Nobody = "nobody", Nowhere = "nowhere", Everywhere = "everywhere",
        FileCount = "file-count", RankCount = "rank-count",
        Occupied = "occupied", Royals = "royals", Buried = "buried", InCheck = "in-check", ToMove = "to-move",
        Piece = "piece", PieceOn = "piece-on", Starts = "starts",
        File = "file", Rank = "rank", Files = "files", Ranks = "ranks", SquareAt = "square-at",
        Own = "own", Neighbours = "neighbours", Nearest = "nearest", Size = "size",
        Length = "squared-length", Quotient = "quotient", Remainder = "remainder",
        TestingCheck = "testing-check", Attacked = "attacked", CanMove = "can-move-between", Destinations = "destinations",
        Wall = "wall", Walls = "walls", InHand = "in-hand", HandSize = "hand-size", Unpromoted = "unpromoted",
        FilesOf = "files-of", Shifted = "shifted", Ray = "ray",
        LastFrom = "last-from", LastTo = "last-to", Exposed = "exposed", ExposedTo = "exposed-to",
        Neutrals = "neutrals", AsNeutral = "as-neutral", AsKind = "as-kind", AsSide = "as-side",
        Role = "role", NextOf = "next-of", Taken = "taken", Spread = "spread", Supposing = "supposing",
        Level = "level", OnLevel = "on-level", LevelCount = "level-count",
    }
}

/// `enemy e in zone where ...`
#[derive(Clone, Debug)]
pub(crate) struct Selection {
    pub noun: Noun,
    pub name: Option<Name>,
    pub within: Option<Expr>,
    pub test: Option<Expr>,
}

/// How tightly each form binds, loosest first.
pub(crate) mod binding {
    pub const OPEN: u8 = 0;
    pub const OR: u8 = 1;
    pub const AND: u8 = 2;
    pub const NOT: u8 = 3;
    pub const COMPARISON: u8 = 4;
    pub const SUM: u8 = 5;
    pub const PRODUCT: u8 = 6;
    pub const FOR: u8 = 7;
    pub const EXISTS: u8 = 8;
    pub const ATOM: u8 = 9;
}

impl Operator {
    pub fn binding(self) -> u8 {
        match self {
            Operator::Or => binding::OR,
            Operator::And => binding::AND,
            Operator::Plus | Operator::Minus => binding::SUM,
            Operator::Times | Operator::Both => binding::PRODUCT,
            Operator::For => binding::FOR,
            _ => binding::COMPARISON,
        }
    }
}

impl Expr {
    pub fn name(text: &str, span: Span) -> Expr {
        Expr { term: Term::Call(Name { text: text.to_owned(), span }, Vec::new()), span }
    }

    /// Its name, if that is all it is.
    pub fn as_name(&self) -> Option<&Name> {
        match &self.term {
            Term::Call(name, arguments) if arguments.is_empty() => Some(name),
            _ => None,
        }
    }

    pub fn negated(self) -> Expr {
        Expr { span: self.span, term: Term::Not(Box::new(self)) }
    }

    pub fn binary(self, operator: Operator, right: Expr) -> Expr {
        Expr { span: self.span.through(right.span), term: Term::Binary(operator, Box::new([self, right])) }
    }

    /// Prints in brackets if it binds less tightly than `least`.
    pub fn at_least(&self, least: u8) -> impl Display {
        let own = match &self.term {
            Term::If(_) | Term::Query(..) => binding::OPEN,
            Term::Binary(operator, _) => operator.binding(),
            Term::Not(_) => binding::NOT,
            Term::Exists(_) => binding::EXISTS,
            _ => binding::ATOM,
        };
        fmt::from_fn(move |f| if own < least { write!(f, "({self})") } else { self.fmt(f) })
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.term {
            Term::Number(number) => number.fmt(f),
            Term::Vector(right, up) => write!(f, "({right}, {up})"),
            Term::Call(name, arguments) if arguments.is_empty() => name.fmt(f),
            Term::Call(name, arguments) => write!(f, "{name}({})", Joined(arguments, ", ")),
            Term::Squares(areas) => {
                let area = |(first, last): &(Name, Option<Name>)| match last {
                    Some(last) => format!("{first}..{last}"),
                    None => first.to_string(),
                };
                Joined(&areas.iter().map(area).collect::<Vec<_>>(), " ").fmt(f)
            }
            Term::Kinds(names) => write!(f, "[{}]", Joined(names, ", ")),
            Term::Field(owner, field) => write!(f, "{}.{field}", owner.at_least(binding::ATOM)),
            Term::Exists(value) => write!(f, "{} exists", value.at_least(binding::ATOM)),
            Term::Not(value) => write!(f, "not {}", value.at_least(binding::NOT)),
            Term::Binary(operator, sides) => {
                let own = operator.binding();
                write!(f, "{} {operator} {}", sides[0].at_least(own), sides[1].at_least(own + 1))
            }
            Term::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let (test, then) = (test.at_least(binding::OR), then.at_least(binding::OR));
                write!(f, "if {test} then {then} else {otherwise}")
            }
            Term::Query(quantifier, selection) => write!(f, "{quantifier} {selection}"),
        }
    }
}

impl Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.noun.fmt(f)?;
        if let Some(name) = &self.name {
            write!(f, " {name}")?;
        }
        if let Some(within) = &self.within {
            write!(f, " in {}", within.at_least(binding::SUM))?;
        }
        self.test.iter().try_for_each(|test| write!(f, " where {test}"))
    }
}
