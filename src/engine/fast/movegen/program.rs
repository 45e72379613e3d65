//! Steps 4 and 5 of a class of moves as a flat list of instructions. At a choice the list is run on from
//! that place for each option, so what came before is done once.

use crate::board::{Field, Piece, Set};
use crate::engine::fast::analysis::plan::Plan;
use crate::engine::fast::code::compiler::{Compiler, Scalar, Squares};
use crate::engine::state::budget::ACTION;
use crate::engine::state::moves::Move;
use crate::ir::Event;
use crate::rules::Effect;
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Code, Op, Type, slot};
use crate::source::Span;

/// One for each variable of a loop, and one for the squares that pieces surface on.
pub const LOOPS: usize = (slot::COUNT - slot::LOCALS) as usize + 1;

/// How to find where a piece stands now.
pub enum Whereabouts<S> {
    Mover,
    Square(Scalar<S>),
}

/// The numbers are places in the list.
pub enum Instruction<S> {
    Unless(Scalar<S>, usize),
    Jump(usize),
    /// It goes on at the first place if the square is taken, and at the second if there is no such piece.
    Place(Scalar<S>, Scalar<S>, [usize; 2]),
    Send(Whereabouts<S>, Scalar<S>, [usize; 2]),
    /// Promotes the piece that has just been put down, if it would promote on moving there.
    PromoteLanded(Span),
    Remove(Squares<S>),
    Capture(Squares<S>),
    /// From here on, those pieces are victims too.
    EndRemoval,
    Change(Whereabouts<S>, Field, Scalar<S>),
    /// With the bits of the value that are kept.
    Remember(usize, Scalar<S>, i64),
    /// With the action, if the piece is to promote.
    Bury(Scalar<S>, Scalar<S>, Option<Span>),
    /// Fills a loop with its squares, each of which costs so much.
    Loop(usize, Squares<S>, usize),
    /// Puts a loop's next square, or the piece on it, in its slot, or leaves the loop.
    Next {
        slot: u8,
        pieces: bool,
        end: usize,
    },
    /// Brings up a piece on the next square of the last loop that has one, or leaves the loop.
    Surface {
        end: usize,
        last_first: bool,
    },
    /// `is_last` if nothing after it can veto the move or ask for another choice.
    Choose {
        slot: u8,
        pieces: bool,
        squares: Squares<S>,
        span: Span,
        is_last: bool,
        /// Where it goes on if the choice is declined, if it may be.
        declined: Option<usize>,
    },
    /// Each option is a choice, whether it is on offer, and where it goes on.
    ChooseKind(Vec<(u16, Scalar<S>, usize)>, Span),
    Hand(Scalar<S>, i16),
    MoveAgain,
    Veto,
    /// An effect on capture runs once for each of several victims.
    FirstVictim,
    NextVictim(usize),
    Promote,
    EndTurn,
    Require(Scalar<S>),
}

struct Builder<'a, S> {
    list: Vec<Instruction<S>>,
    compiler: &'a Compiler<S>,
    in_trial: bool,
    /// Whether any kind has a promotion.
    promotes: bool,
}

/// What the moves of a class may be like.
#[derive(Clone, Copy)]
pub struct Shape {
    pub in_trial: bool,
    pub may_promote: bool,
    pub may_take_several: bool,
}

pub fn compile<S: Set>(
    plan: &Plan,
    shape: Shape,
    promotes: bool,
    compiler: &Compiler<S>,
) -> Vec<Instruction<S>> {
    let mut builder = Builder { list: Vec::new(), compiler, in_trial: shape.in_trial, promotes };
    builder.effects(&plan.early, shape);
    builder.list.extend(plan.captures().then_some(Instruction::EndRemoval));
    let shape = Shape { may_take_several: shape.may_take_several || plan.captures(), ..shape };
    builder.list.extend(shape.may_promote.then_some(Instruction::Promote));
    builder.effects(&plan.late, shape);
    let mut list = builder.list;
    list.push(Instruction::EndTurn);
    list.extend(plan.requirements.iter().map(|it| Instruction::Require(compiler.scalar(&it.code))));

    // The lowest place that can still run, and whether all that can is harmless.
    let (mut lowest, mut is_harmless) = (usize::MAX, true);
    for (place, instruction) in list.iter_mut().enumerate().rev() {
        match instruction {
            Instruction::Choose { is_last, .. } => {
                *is_last = std::mem::take(&mut is_harmless) && lowest > place
            }
            Instruction::Jump(to) | Instruction::NextVictim(to) => lowest = lowest.min(*to),
            Instruction::PromoteLanded(_)
            | Instruction::Promote
            | Instruction::Bury(.., Some(_))
            | Instruction::Hand(_, ..0) => is_harmless = false,
            Instruction::Veto | Instruction::Require(_) | Instruction::ChooseKind(..) => is_harmless = false,
            _ => {}
        }
    }
    list
}

impl<S: Set> Builder<'_, S> {
    fn effects(&mut self, effects: &[Effect], shape: Shape) {
        for effect in effects {
            let (repeats, start) =
                (shape.may_take_several && effect.event == Event::Capture, self.list.len());
            self.list.extend(repeats.then_some(Instruction::FirstVictim));
            self.actions(&effect.actions);
            self.list.extend(repeats.then_some(Instruction::NextVictim(start + 1)));
        }
    }

    /// Keeps a place for an instruction that must know where later ones are.
    fn reserve(&mut self) -> usize {
        self.list.push(Instruction::Veto);
        self.list.len() - 1
    }

    /// Adds actions that the instructions so far jump over, and returns where they begin and end.
    fn otherwise(&mut self, actions: &[Action]) -> [usize; 2] {
        if actions.is_empty() {
            return [self.list.len(); 2];
        }
        let jump = self.reserve();
        self.actions(actions);
        self.list[jump] = Instruction::Jump(self.list.len());
        [jump + 1, self.list.len()]
    }

    fn whereabouts(&self, piece: &Code) -> Whereabouts<S> {
        Whereabouts::Square(match piece.op {
            Op::Slot(slot::MOVER) => return Whereabouts::Mover,
            Op::Slot(slot::PARTNER) => Scalar::Slot(slot::PARTNER_TO, 0),
            Op::Slot(slot::VICTIM | slot::DEPARTING) => Scalar::Const(Type::Square.blank()),
            _ => self.compiler.scalar(&piece.clone().apply(Op::SquareOf, Type::Square)),
        })
    }

    fn actions(&mut self, actions: &[Action]) {
        actions.iter().for_each(|action| self.action(action));
    }

    fn action(&mut self, &Action { ref operation, span }: &Action) {
        let compiler = self.compiler;
        let (scalar, set) = (|it| compiler.scalar(it), |it| compiler.set(it));
        // Like a further leg, a choice is not needed to give check.
        let is_choice = matches!(operation, Operation::Choose { .. } | Operation::ChooseKind { .. });
        if (is_choice && self.in_trial) || matches!(operation, Operation::Note { .. }) {
            return;
        }
        let place = self.reserve();
        self.list[place] = match operation {
            Operation::If { test, then, otherwise } => {
                self.actions(then);
                Instruction::Unless(scalar(test), self.otherwise(otherwise)[0])
            }
            Operation::Place { piece, square, otherwise } | Operation::Send { piece, square, otherwise } => {
                let is_man = piece.value().is_none_or(|it| Piece(it as u32).is_man());
                self.list.extend((is_man && self.promotes).then_some(Instruction::PromoteLanded(span)));
                let places = self.otherwise(otherwise);
                match operation {
                    Operation::Place { .. } => Instruction::Place(scalar(piece), scalar(square), places),
                    _ => Instruction::Send(self.whereabouts(piece), scalar(square), places),
                }
            }
            Operation::Remove(squares) => Instruction::Remove(set(squares)),
            Operation::Change { piece, field, value } => {
                Instruction::Change(self.whereabouts(piece), *field, scalar(value))
            }
            Operation::Remember { memory, value } => {
                // Off the board, having moved means nothing.
                let dropped = if value.ty == Type::Piece { Field::UNMOVED.mask().into() } else { 0i64 };
                Instruction::Remember(*memory, scalar(value), !dropped)
            }
            Operation::Bury { piece, square, promotes } => {
                Instruction::Bury(scalar(piece), scalar(square), promotes.then_some(span))
            }
            Operation::Surface { squares, last_first } => {
                let empty = Code::new(
                    Op::Difference,
                    Type::Squares,
                    [squares.clone(), Code::new(Op::Occupied, Type::Squares, [])],
                );
                self.list.extend([
                    Instruction::Surface { end: place + 4, last_first: *last_first },
                    Instruction::PromoteLanded(span),
                    Instruction::Jump(place + 1),
                ]);
                Instruction::Loop(LOOPS - 1, compiler.set(&empty), 0)
            }
            &Operation::Each { slot, pieces, ref squares, ref body } => {
                let next = self.reserve();
                self.actions(body);
                self.list.push(Instruction::Jump(next));
                self.list[next] = Instruction::Next { slot, pieces, end: self.list.len() };
                Instruction::Loop((slot - slot::LOCALS).into(), set(squares), ACTION * body.len())
            }
            &Operation::Choose { slot, pieces, ref squares, ref body, optional } => {
                self.actions(body);
                let declined = optional.then_some(self.list.len());
                Instruction::Choose { slot, pieces, squares: set(squares), span, is_last: false, declined }
            }
            Operation::ChooseKind { options, optional } => {
                let (mut table, mut exits) = (Vec::new(), Vec::new());
                for option in options {
                    table.push((
                        u16::from(option.kind) + Move::CHOSEN_KIND,
                        scalar(&option.test),
                        self.list.len(),
                    ));
                    self.actions(&option.body);
                    exits.push(self.reserve());
                }
                let end = self.list.len();
                exits.into_iter().for_each(|exit| self.list[exit] = Instruction::Jump(end));
                table.extend(optional.then_some((Move::DECLINED, Scalar::Const(1), end)));
                Instruction::ChooseKind(table, span)
            }
            Operation::Capture(squares) => Instruction::Capture(set(squares)),
            Operation::Hand { piece, change } => Instruction::Hand(scalar(piece), *change),
            Operation::MoveAgain => Instruction::MoveAgain,
            Operation::Veto | Operation::Note { .. } => Instruction::Veto,
        };
    }
}
