//! The rules by which a piece moves as another kind, or captures from another square.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::board::{Kind, Piece, Set, Square};
use crate::engine::fast::analysis::plan::{Man, MoveClass};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Squares};
use crate::engine::fast::code::context::Context;
use crate::rules::Rules;
use crate::rules::code::{Code, Frame, Known, NO_KIND, Op, Reads, Type, slot};

/// The supports that have been worked out, each for these expressions. Most kinds have the same.
pub type Supports<S> = Vec<(Vec<Code>, Arc<[S]>)>;

pub struct Borrowing<S> {
    /// Each with the one kind that it can lend, if there is only one.
    kinds: Vec<(Scalar<S>, Option<Kind>)>,
    pieces: Vec<Squares<S>>,
    /// A guard, and the square that it then captures from.
    origins: Vec<(Scalar<S>, Scalar<S>)>,
    /// By square: the squares whose pieces decide whose movement it has there. All, if anything else does.
    pub supports: Arc<[S]>,
    /// Whether its kind, side and square decide that, and whether they decide where it captures from.
    pub is_fixed: bool,
    pub has_fixed_origin: bool,
    /// By target: from where it might take a piece there. Each is found when it is first needed.
    pub spans: Box<[OnceLock<S>]>,
}

impl<S: Set> Borrowing<S> {
    /// `None` if such a piece always moves its own way from its own square.
    pub fn new(
        rules: &Rules,
        man: Man,
        compiler: &Compiler<S>,
        supports: &mut Supports<S>,
    ) -> Option<Borrowing<S>> {
        let known = MoveClass::Other(man).known(rules, false);
        let models: Vec<Code> =
            rules.borrowings.iter().map(|it| known.fold(&it.code)).filter(Code::may_lend).collect();
        let origins =
            rules.capture_origins.iter().map(|(guard, rule)| [known.fold(guard), known.fold(&rule.code)]);
        let origins: Vec<[Code; 2]> = origins.filter(|it| !it[0].is_false()).collect();

        let is_fixed = |code: &Code| {
            !code.has(&|it| it.op.reads().any(Reads::POSITION) || matches!(it.op, Op::Field(_)))
        };
        let size = rules.board().size();
        let mut supports = |models: &Vec<Code>| {
            let index = supports.iter().position(|it| it.0 == *models).unwrap_or(supports.len());
            if index == supports.len() {
                let of = |from| {
                    models.iter().fold(S::EMPTY, |all, it| {
                        all | support(&standing_on(it, from, rules), !S::EMPTY, true)
                    })
                };
                supports.push((models.clone(), (0..size as Square).map(of).collect()));
            }
            supports[index].1.clone()
        };
        (!models.is_empty() || !origins.is_empty()).then(|| Borrowing {
            kinds: models
                .iter()
                .filter(|it| it.ty == Type::Kind)
                .map(|it| (compiler.scalar(it), only_kind(it)))
                .collect(),
            pieces: models.iter().filter(|it| it.ty != Type::Kind).map(|it| compiler.set(it)).collect(),
            origins: origins
                .iter()
                .map(|[guard, square]| (compiler.scalar(guard), compiler.scalar(square)))
                .collect(),
            supports: supports(&models),
            is_fixed: models.iter().all(|it| it.ty == Type::Kind && is_fixed(it)),
            has_fixed_origin: origins.as_flattened().iter().all(is_fixed),
            spans: (0..size).map(|_| OnceLock::new()).collect(),
        })
    }

    /// The kinds whose movement the piece has.
    #[inline]
    pub fn models(&self, cx: &mut Context<S>, mover: Piece, frame: &mut Frame) -> SmallVec<[Kind; 16]> {
        let mut kinds = SmallVec::new();
        for (kind, _) in &self.kinds {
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

    /// Whether one of those passes a test. The test is the cheaper, so a rule is not asked whose kind would fail it.
    #[inline]
    pub fn has_model(
        &self,
        cx: &mut Context<S>,
        mover: Piece,
        frame: &mut Frame,
        test: impl Fn(Kind) -> bool,
    ) -> bool {
        if !self.pieces.is_empty() || test(mover.kind()) {
            return self.models(cx, mover, frame).iter().any(|&kind| test(kind));
        }
        let mut rules = self.kinds.iter().filter(|it| it.1.is_none_or(&test));
        rules.any(|(kind, _)| Some(kind.get(cx, frame)).is_some_and(|it| it != NO_KIND && test(it as Kind)))
    }

    /// All the kinds whose movement it can ever have, among so many.
    pub fn possible_models(&self, mover: Piece, count: usize) -> SmallVec<[Kind; 16]> {
        let lent = self.kinds.iter().map(|it| it.1).chain([Some(mover.kind())]).collect::<Option<_>>();
        lent.filter(|_| self.pieces.is_empty()).unwrap_or_else(|| (0..count as Kind).collect())
    }

    /// Where the piece on `from` captures from.
    #[inline]
    pub fn origin(&self, cx: &mut Context<S>, from: Square, frame: &mut Frame) -> Square {
        let found = self.origins.iter().rfind(|it| it.0.holds(cx, frame));
        found.map_or(from, |it| it.1.square(cx, frame))
    }
}

fn only_kind(model: &Code) -> Option<Kind> {
    match model.op {
        Op::If if model.args[2].value() == Some(NO_KIND) => only_kind(&model.args[1]),
        _ => model.value().filter(|&it| it != NO_KIND).map(|it| it as Kind),
    }
}

/// An expression about the mover, for one that stands on this square.
fn standing_on(code: &Code, from: Square, rules: &Rules) -> Code {
    fn by_square(code: &Code) -> Code {
        match code.op {
            Op::SquareOf if [slot::MOVER, slot::DEPARTING].iter().any(|&it| code.args[0].is_slot(it)) => {
                Code::slot(slot::FROM, code.ty)
            }
            _ => Code::new(code.op.clone(), code.ty, code.args.iter().map(by_square).collect::<Vec<_>>()),
        }
    }
    Known::nothing(&rules.setting).square(slot::FROM, from).fold(&by_square(code))
}

/// The squares whose pieces an expression depends on, if a set matters only `within` some squares. With
/// `lends`, so do the kinds of the pieces in it.
fn support<S: Set>(code: &Code, within: S, lends: bool) -> S {
    let fixed =
        |code: &Code| if let Op::Squares(squares) = &code.op { S::narrowed(squares) } else { !S::EMPTY };
    let square = |code: &Code| code.value().map_or(!S::EMPTY, |it| S::of_any(it as Square));
    let of_args = |within: S, lends| {
        code.args.iter().fold(S::EMPTY, |all, arg| {
            all | if arg.ty == Type::Squares {
                support(arg, within, lends)
            } else {
                support(arg, !S::EMPTY, false)
            }
        })
    };
    match code.op {
        Op::Intersection => {
            of_args(code.parts(&Op::Intersection).into_iter().fold(within, |all, it| all & fixed(it)), lends)
        }
        Op::Union | Op::Difference | Op::If if code.ty == Type::Squares => of_args(within, lends),
        Op::Squares(_) => (fixed(code) & within).only_if(lends),
        Op::Occupied | Op::Royals | Op::Walls | Op::OfSide | Op::OfKind | Op::OfSidedKind(_) => {
            within | of_args(!S::EMPTY, false)
        }
        Op::Contains => of_args(square(&code.args[1]), false),
        Op::PieceOn => square(&code.args[0]),
        _ if code.op.reads().any(Reads::POSITION) || matches!(code.op, Op::Field(_)) => !S::EMPTY,
        _ => of_args(!S::EMPTY, false) | within.only_if(lends && code.ty == Type::Squares),
    }
}
