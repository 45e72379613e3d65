//! The rules by which a piece moves as another kind, or captures from another square.

use smallvec::SmallVec;

use crate::board::{Field, Kind, Piece, Set, Square};
use crate::engine::fast::analysis::plan::{Man, MoveClass};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Squares};
use crate::engine::fast::code::context::Context;
use crate::rules::Rules;
use crate::rules::code::{Code, Frame, NO_KIND, Op, Reads, Type};

/// What decides the answer to such a rule.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Dependence {
    /// The piece's kind, side and square.
    Piece,
    /// Those, and which kinds its own side has on which squares.
    Friends,
    Anything,
}

pub struct Borrowing<S> {
    kinds: Vec<Scalar<S>>,
    pieces: Vec<Squares<S>>,
    /// A guard, and the square that it then captures from.
    origins: Vec<(Scalar<S>, Scalar<S>)>,
    /// Of its movement, and of that square.
    pub depends: [Dependence; 2],
}

impl<S: Set> Borrowing<S> {
    /// `None` if such a piece always moves its own way from its own square.
    pub fn new(rules: &Rules, man: Man, compiler: &Compiler<S>) -> Option<Borrowing<S>> {
        let known = MoveClass::Other(man).known(rules, false);
        let lends = |code: &Code| code.value() != Some(NO_KIND) && code.op != Code::squares(Set::EMPTY).op;
        let models: Vec<Code> =
            rules.borrowings.iter().map(|it| known.fold(&it.code)).filter(lends).collect();
        let origins =
            rules.capture_origins.iter().map(|(guard, rule)| [known.fold(guard), known.fold(&rule.code)]);
        let origins: Vec<[Code; 2]> = origins.filter(|it| !it[0].is_false()).collect();

        let us = man.sided.side();
        let is_foreign = |code: &Code| match code.op {
            Op::OfSide => code.args[0].value() != Some(us as i64),
            Op::OfSidedKind(sided) => sided.side() != us,
            Op::Field(field) => field != Field::PRESENT,
            _ => code.op.reads().any(Reads::POSITION),
        };
        // A set of models lends the kinds of whatever stands there, so it must hold only friends.
        let has_friends_only = |set: &Code| {
            set.parts(&Op::Intersection).iter().any(|it| matches!(it.op, Op::OfSide | Op::OfSidedKind(_)))
        };
        let dependence = |codes: &[Code]| match () {
            _ if codes
                .iter()
                .any(|it| it.has(&is_foreign) || it.ty == Type::Squares && !has_friends_only(it)) =>
            {
                Dependence::Anything
            }
            _ if codes.iter().any(|it| it.reads.any(Reads::BOARD)) => Dependence::Friends,
            _ => Dependence::Piece,
        };
        (!models.is_empty() || !origins.is_empty()).then(|| Borrowing {
            kinds: models.iter().filter(|it| it.ty == Type::Kind).map(|it| compiler.scalar(it)).collect(),
            pieces: models.iter().filter(|it| it.ty != Type::Kind).map(|it| compiler.set(it)).collect(),
            origins: origins
                .iter()
                .map(|[guard, square]| (compiler.scalar(guard), compiler.scalar(square)))
                .collect(),
            depends: [dependence(&models), dependence(origins.as_flattened())],
        })
    }

    /// The kinds whose movement the piece has.
    #[inline]
    pub fn models(&self, cx: &mut Context<S>, mover: Piece, frame: &mut Frame) -> SmallVec<[Kind; 16]> {
        let mut kinds = SmallVec::new();
        for kind in &self.kinds {
            kinds.extend(Some(kind.get(cx, frame)).filter(|&kind| kind != NO_KIND).map(|kind| kind as Kind));
        }
        for pieces in &self.pieces {
            for square in (pieces.get(cx, frame) & cx.state.men()).squares() {
                kinds.push(cx.state.at(square).kind());
            }
        }
        if kinds.is_empty() {
            kinds.push(mover.kind());
        }
        kinds
    }

    /// Where the piece on `from` captures from.
    #[inline]
    pub fn origin(&self, cx: &mut Context<S>, from: Square, frame: &mut Frame) -> Square {
        let found = self.origins.iter().rfind(|it| it.0.holds(cx, frame));
        found.map_or(from, |it| it.1.square(cx, frame))
    }
}
