//! A script as it was written.

use super::value::Value;
use crate::ir::Name;
use crate::source::Span;

#[derive(Default)]
pub(super) struct Script {
    pub pieces: Vec<Declaration>,
    pub games: Vec<Declaration>,
}

/// A `Game` or a `PieceType`.
pub(super) struct Declaration {
    pub name: Name,
    pub base: Option<Name>,
    pub header: Vec<(Name, Expr)>,
    /// Each after the name of its type.
    pub variables: Vec<(Name, Name)>,
    pub hooks: Vec<Hook>,
}

pub(super) struct Hook {
    pub name: Name,
    pub body: Statement,
    /// Every name in it, for a hook that is not run.
    pub names: Vec<Name>,
}

pub(super) enum Statement {
    Block(Vec<Statement>),
    Do(Expr),
    If { arms: Vec<(Expr, Statement)>, otherwise: Option<Box<Statement>> },
    Return(Option<Expr>),
    Bind { local: bool, name: Name, value: Expr },
}

pub(super) struct Expr {
    pub term: Term,
    pub span: Span,
}

pub(super) enum Term {
    Literal(Value),
    Name(Name),
    List(Vec<Expr>),
    Predicate(Name, Box<Expr>),
    Member(Box<Expr>, Name),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Unary(Name, Box<Expr>),
    Binary(Box<Expr>, Name, Box<Expr>),
    /// `++` or `--` after its operand.
    Increment(Box<Expr>, Name),
    Conditional(Box<[Expr; 3]>),
    Attribute(Box<Expr>, Name),
}
