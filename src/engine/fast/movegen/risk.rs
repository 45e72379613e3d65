//! The risks of the analysis, compiled: each picks out, from a set of arrivals, those that it holds for.

use crate::board::{NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::engine::fast::analysis::changes::Changes;
use crate::engine::fast::analysis::risk::{King, Risk};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Selector, Squares, Variable};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::lines::Line;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::fast::tables::threats::Threats;
use crate::rules::code::{Code, Frame, Known, NO_KIND, NO_SIDE, Op, Reads, about_mover, sided_kind, slot};

/// The squares that an effect writes, by the arrival.
enum Written<S> {
    Arrival,
    Fixed(Squares<S>),
    Square(Scalar<S>),
    Varying(Squares<S>),
    /// It varies, and is not worth working out for every empty square.
    Anywhere,
}

enum Part<S> {
    Always,
    Holds(Selector<S>),
    Clears(King, Written<S>),
    Fills {
        king: King,
        written: Written<S>,
        kind: Option<Scalar<S>>,
        side: Option<Scalar<S>>,
        lands: bool,
    },
    /// The same for a piece that is known.
    Appears(King, Written<S>, SidedKind, bool),
    Bears(SidedKind, Squares<S>),
    AttacksTheirKing,
    All(Vec<Part<S>>),
    Any(Vec<Part<S>>),
}

pub struct RiskTest<S> {
    part: Part<S>,
    /// Whether it needs the threats to the enemy's king.
    pub asks_about_theirs: bool,
}

/// What a risk is judged against.
#[derive(Clone, Copy)]
pub struct Scene<'a, S> {
    pub tables: &'a Tables<S>,
    /// By king.
    pub threats: [&'a Threats<S>; 2],
    /// The squares that the move empties, or that one of the moves may.
    pub departures: S,
}

impl<S: Set> RiskTest<S> {
    /// `None` for a risk that never holds.
    pub fn new(risk: &Risk, compiler: &Compiler<S>) -> Option<RiskTest<S>> {
        (*risk != Risk::Never).then(|| RiskTest::compile(risk, compiler, false))
    }

    pub fn compile(risk: &Risk, compiler: &Compiler<S>, must_be_setwise: bool) -> RiskTest<S> {
        let mut asks_about_theirs = false;
        RiskTest { part: part(risk, compiler, must_be_setwise, &mut asks_about_theirs), asks_about_theirs }
    }

    #[inline(always)]
    pub fn select(&self, scene: &Scene<S>, cx: &mut Context<S>, frame: &mut Frame, arrivals: S) -> S {
        if arrivals.is_empty() || matches!(self.part, Part::Always) {
            arrivals
        } else {
            self.part.select(scene, cx, frame, arrivals)
        }
    }
}

fn part<S: Set>(risk: &Risk, compiler: &Compiler<S>, must_be_setwise: bool, theirs: &mut bool) -> Part<S> {
    let varies = |code: &Code| code.reads.slot(slot::TO);
    let written = |set: &Code| match set.op {
        Op::Single if set.args[0].is_slot(slot::TO) => Written::Arrival,
        _ if !varies(set) => Written::Fixed(compiler.set(set)),
        _ if must_be_setwise => Written::Anywhere,
        Op::Single => Written::Square(compiler.scalar(&set.args[0])),
        _ => Written::Varying(compiler.set(set)),
    };
    let fixed = |code: &Option<Code>| code.as_ref().filter(|it| !varies(it)).map(|it| compiler.scalar(it));
    *theirs |= matches!(
        risk,
        Risk::Attacks(King::Theirs) | Risk::Clears(King::Theirs, _) | Risk::Fills { king: King::Theirs, .. }
    );
    match risk {
        Risk::Holds(test) => Some(compiler.selector(test, Variable::square(slot::TO)))
            .filter(|it| it.is_setwise || !must_be_setwise)
            .map_or(Part::Always, Part::Holds),
        Risk::Clears(king, squares) => Part::Clears(*king, written(squares)),
        Risk::Fills { king, squares, kind: Some(kind), side: Some(side), lands }
            if let Some(sided) =
                kind.value().zip(side.value()).and_then(|(kind, side)| sided_kind(kind, side)) =>
        {
            Part::Appears(*king, written(squares), sided, *lands)
        }
        &Risk::Fills { king, ref squares, ref kind, ref side, lands } => {
            Part::Fills { king, written: written(squares), kind: fixed(kind), side: fixed(side), lands }
        }
        Risk::Bears(sided, targets) if !varies(targets) => Part::Bears(*sided, compiler.set(targets)),
        Risk::Attacks(King::Theirs) => Part::AttacksTheirKing,
        Risk::All(parts) => {
            let mut parts: Vec<_> =
                parts.iter().map(|it| part(it, compiler, must_be_setwise, theirs)).collect();
            // The cheap parts may leave nothing for the others.
            parts.sort_by_key(|part| match part {
                Part::Holds(test) => 2 * u8::from(!test.is_setwise),
                Part::Bears(..) | Part::AttacksTheirKing => 3,
                _ => 1,
            });
            Part::All(parts)
        }
        Risk::Any(parts) => {
            Part::Any(parts.iter().map(|it| part(it, compiler, must_be_setwise, theirs)).collect())
        }
        Risk::Never => Part::Any(Vec::new()),
        _ => Part::Always,
    }
}

impl<S: Set> Written<S> {
    /// The arrivals for which one of these squares is written.
    #[inline(always)]
    fn touching(&self, squares: S, cx: &mut Context<S>, frame: &mut Frame, arrivals: S) -> S {
        match self {
            _ if squares.is_empty() => squares,
            Written::Arrival => arrivals & squares,
            Written::Fixed(written) => arrivals.only_if(written.get(cx, frame).meets(squares)),
            Written::Varying(written) => arrivals.such_that(|to| {
                frame[slot::TO] = to.into();
                written.get(cx, frame).meets(squares)
            }),
            Written::Square(written) => arrivals.such_that(|to| {
                frame[slot::TO] = to.into();
                squares.has(written.square(cx, frame))
            }),
            Written::Anywhere => arrivals,
        }
    }
}

impl<S: Set> Part<S> {
    fn select(&self, scene: &Scene<S>, cx: &mut Context<S>, frame: &mut Frame, arrivals: S) -> S {
        match self {
            Part::Always => arrivals,
            Part::Holds(test) => test.select(cx, frame, arrivals),
            Part::Clears(king, written) => {
                let threats = scene.threats[*king as usize];
                written.touching(threats.royals | threats.screens | threats.fragile, cx, frame, arrivals)
            }
            Part::Appears(king, written, sided, lands) => {
                let harmful = scene.harmful(*king, *sided, *lands, cx.state.turn);
                written.touching(
                    harmful
                        | scene.threats[*king as usize].fragile
                        | scene.threats[*king as usize].unforeseen,
                    cx,
                    frame,
                    arrivals,
                )
            }
            Part::Fills { king, written, kind, side, lands } => {
                let (kind, side) =
                    (kind.as_ref().map(|it| it.get(cx, frame)), side.as_ref().map(|it| it.get(cx, frame)));
                let (threats, us) = (scene.threats[*king as usize], cx.state.turn);
                let attacker = if *king == King::Ours { us.opponent() } else { us };
                let of = |kind, side| {
                    sided_kind(kind, side).map_or(S::EMPTY, |it| scene.harmful(*king, it, *lands, us))
                };
                let harmful = match (kind, side) {
                    (Some(NO_KIND), _) | (_, Some(NO_SIDE)) => S::EMPTY,
                    (Some(kind), Some(side)) => of(kind, side),
                    (Some(kind), None) => of(kind, Side::White as i64) | of(kind, Side::Black as i64),
                    (None, side) => (!S::EMPTY).only_if(
                        *lands || side != Some(attacker.opponent() as i64) && !threats.royals.is_empty(),
                    ),
                };
                written.touching(harmful | threats.fragile | threats.unforeseen, cx, frame, arrivals)
            }
            Part::Bears(sided, _) if scene.tables.kinds[*sided].walker.is_some() => arrivals,
            Part::Bears(sided, targets) => {
                let occupied = cx.state.occupied() & !scene.departures;
                targets
                    .get(cx, frame)
                    .union_of(|target| scene.attacking_from(*sided, target, occupied, arrivals))
            }
            Part::AttacksTheirKing => scene.may_attack(cx, Piece(frame[slot::MOVER] as u32), arrivals),
            Part::All(parts) => parts.iter().fold(arrivals, |left, part| {
                if left.is_empty() { left } else { part.select(scene, cx, frame, left) }
            }),
            Part::Any(parts) => parts.iter().fold(S::EMPTY, |found, part| {
                if found == arrivals {
                    found
                } else {
                    found | part.select(scene, cx, frame, arrivals & !found)
                }
            }),
        }
    }
}

impl<S: Set> Scene<'_, S> {
    /// Where such a piece may attack a king or, if it `lands`, promote.
    #[inline(always)]
    fn harmful(&self, king: King, sided: SidedKind, lands: bool, us: Side) -> S {
        let royals =
            self.threats[king as usize].royals.only_if((sided.side() == us) == (king == King::Theirs));
        royals.union_of(|it| self.tables.span(sided, it))
            | self.tables.kinds[sided].promotions.arrivals.only_if(lands)
    }

    /// The arrivals from which such a piece may attack a square, if no more than `occupied` is in its way.
    #[inline(always)]
    fn attacking_from(&self, sided: SidedKind, target: Square, occupied: S, arrivals: S) -> S {
        let army = &self.tables.armies[sided.side() as usize];
        let is_open = |from| !matches!(army.lines.line(sided.kind(), from, target), Line::Open(between) if between.meets(occupied));
        let walked = army.walked.as_ref().map_or(S::EMPTY, |it| it.of(sided.kind(), target));
        (arrivals & army.lines.spans.of(sided.kind(), target)).such_that(is_open) | arrivals & walked
    }

    /// The arrivals for which the move alone may leave the enemy's king attacked.
    #[inline(always)]
    pub fn may_attack(&self, cx: &mut Context<S>, mover: Piece, arrivals: S) -> S {
        let threats = self.threats[King::Theirs as usize];
        // A capture that goes on empties two squares, which may be the two that shield the king.
        let opens = self.departures.meets(threats.pinned | threats.sensitive)
            || (self.departures & threats.screens).has_several();
        if opens || !threats.is_informative() {
            return arrivals;
        }
        // The target may be a flight, and the king then shields nothing.
        let occupied = cx.state.occupied() & !(self.departures | cx.state.royals_of(mover.side().opponent()));
        let mut attacking = |king| match self.tables.borrowing(mover) {
            None => self.attacking_from(mover.sided_kind(), king, occupied, arrivals),
            Some(_) => self.tables.may_hit_from(cx, mover, [self.departures, arrivals], king, occupied),
        };
        arrivals & threats.sensitive
            | if threats.king == NOWHERE { S::EMPTY } else { attacking(threats.king) }
    }
}

/// A risk, split into a test of the piece alone and one of the arrival alone. It holds for no move that fails
/// either, so these are run once for all the pieces of a kind.
pub struct Outline<S> {
    pieces: Option<Selector<S>>,
    pub arrivals: Option<RiskTest<S>>,
}

impl<S: Set> Outline<S> {
    /// `None` for a risk that never holds.
    pub fn new(risk: &Risk, known: &Known, compiler: &Compiler<S>) -> Option<Outline<S>> {
        fn test(risk: &Risk) -> Code {
            match risk {
                Risk::Holds(test) => test.clone(),
                Risk::All(parts) => parts.iter().map(test).fold(Code::truth(true), Code::and),
                Risk::Any(parts) => parts.iter().map(test).fold(Code::truth(false), Code::or),
                _ => Code::truth(*risk != Risk::Never),
            }
        }
        let without = |slots: &[u8]| Changes::hiding(known.clone(), Reads::slots(slots)).widened(risk);
        let pieces = about_mover(&test(&without(&[slot::TO, slot::VICTIM, slot::LABELS, slot::EN_PASSANT])));
        let arrivals = without(&[
            slot::MOVER,
            slot::DEPARTING,
            slot::FROM,
            slot::VICTIM,
            slot::LABELS,
            slot::EN_PASSANT,
        ]);
        (arrivals != Risk::Never && !pieces.is_false()).then(|| Outline {
            pieces: (!pieces.is_true())
                .then(|| compiler.selector(&pieces, Variable { slot: slot::MOVER, pieces: true })),
            arrivals: Some(RiskTest::compile(&arrivals, compiler, true))
                .filter(|it| !matches!(it.part, Part::Always)),
        })
    }

    /// Whether it holds for all moves, as far as it can tell.
    pub fn is_total(&self) -> bool {
        self.pieces.is_none() && self.arrivals.is_none()
    }

    /// Those of the scene's departures and of some arrivals that the risk may hold for.
    #[inline]
    pub fn select(&self, scene: Scene<S>, cx: &mut Context<S>, arrivals: S) -> [S; 2] {
        let from = scene.departures.first();
        let frame = &mut Frame::of(cx.state.at(from), from);
        let departures =
            self.pieces.as_ref().map_or(scene.departures, |it| it.select(cx, frame, scene.departures));
        let (scene, arrivals) = (Scene { departures, ..scene }, arrivals.only_if(!departures.is_empty()));
        [departures, self.arrivals.as_ref().map_or(arrivals, |it| it.select(&scene, cx, frame, arrivals))]
    }
}
