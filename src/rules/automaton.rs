//! A movement as a small automaton whose edges are steps and tests, with no board yet.

use std::collections::HashMap;

use super::action::Action;
use super::code::Code;
use crate::board::{Board, NOWHERE, Side, Square};
use crate::ir::{Mark, Modes, Vector, turned};
use crate::source::Span;

const MAX_SIZE: usize = 100_000;

/// What a path tests or does on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Act {
    Mark(Mark),
    /// An index into the tests.
    Test(usize),
    /// An index into the errands.
    Do(usize),
}

/// What the numbers in acts and strides stand for.
#[derive(Debug, Default)]
pub(crate) struct Glossary {
    /// Tests, and the squares that a path goes to.
    pub tests: Vec<Code>,
    pub errands: Vec<Vec<Action>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stride {
    /// From White's side; Black's is turned round.
    Leap(Vector),
    /// Round the files, and if true the ranks too.
    Wrapping(Vector, bool),
    /// An index into the board's links.
    Link(usize),
    /// To the square that this entry of the tests gives.
    Jump(usize),
    /// No step at all. An errand takes one, so that a loop of errands has states.
    Stay,
}

impl Stride {
    /// Where it leads. A jump depends on more than the board, and leads `NOWHERE` here.
    pub fn target(self, board: &Board, from: Square, side: Side) -> Square {
        let facing = if side == Side::White { 1 } else { -1 };
        let faced = |(right, up): Vector| (i64::from(right) * facing, i64::from(up) * facing);
        match self {
            Stride::Leap(vector) => board.offset(from, faced(vector)),
            Stride::Wrapping(vector, ranks) => board.wrapped(from, faced(vector), [true, ranks]),
            Stride::Link(link) => board.links[link].1[usize::from(from)],
            Stride::Jump(_) => NOWHERE,
            Stride::Stay => from,
        }
    }
}

/// Where a piece is in its movement, just after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub steps: Vec<(Vec<Act>, Stride, usize)>,
    pub landings: Vec<(Vec<Act>, Modes)>,
}

/// A piece sets out in state 0.
#[derive(Debug, Default)]
pub(crate) struct Automaton {
    pub states: Vec<State>,
    pub glossary: Glossary,
    /// Where each test is written.
    pub spans: Vec<Span>,
}

/// One instruction of a path; the numbers are the instructions that may follow.
pub(crate) enum Instruction {
    Step(Vec<Stride>, usize),
    /// A step along the present heading.
    Onward(usize),
    Turn(i8, usize),
    Act(Act, usize),
    Fork(Vec<usize>),
    Land(Modes),
}

pub(crate) enum Flaw {
    TooLarge,
    NoHeading,
    TooManyVictims,
}

#[derive(Default)]
pub(crate) struct Program {
    pub instructions: Vec<Instruction>,
    pub glossary: Glossary,
    pub spans: Vec<Span>,
}

/// An instruction, the heading there, and the pieces taken so far.
type Point = (usize, Option<Stride>, u8);

impl Program {
    pub fn push(&mut self, instruction: Instruction) -> Result<usize, Flaw> {
        self.instructions.push(instruction);
        if self.instructions.len() > MAX_SIZE { Err(Flaw::TooLarge) } else { Ok(self.instructions.len() - 1) }
    }

    pub fn automaton(self, start: usize) -> Result<Automaton, Flaw> {
        let mut points: Vec<Point> = vec![(start, None, 0)];
        let mut numbers: HashMap<Point, usize> = HashMap::new();
        let mut states = Vec::new();
        let mut fuel = 4 * MAX_SIZE;
        while let Some(&point) = points.get(states.len()) {
            let mut state = State::default();
            // Everything that can happen on one square. `forks` cuts loops that make no step.
            let mut open = vec![(point, Vec::new(), Vec::new())];
            while let Some(((at, heading, taken), mut acts, mut forks)) = open.pop() {
                fuel = fuel.checked_sub(1 + (acts.len() + forks.len()) / 8).ok_or(Flaw::TooLarge)?;
                let mut step = |stride: Stride, next: usize| {
                    let point = (next, if stride == Stride::Stay { heading } else { Some(stride) }, taken);
                    let number = *numbers.entry(point).or_insert_with(|| {
                        points.push(point);
                        points.len() - 1
                    });
                    state.steps.push((acts.clone(), stride, number));
                };
                match self.instructions[at] {
                    Instruction::Step(ref strides, next) => {
                        strides.iter().for_each(|&stride| step(stride, next))
                    }
                    Instruction::Onward(next) => step(heading.ok_or(Flaw::NoHeading)?, next),
                    Instruction::Turn(eighths, next) => {
                        let Some(Stride::Leap(vector)) = heading else { return Err(Flaw::NoHeading) };
                        open.push(((next, Some(Stride::Leap(turned(vector, eighths))), taken), acts, forks));
                    }
                    Instruction::Act(Act::Mark(Mark::Take), _) if taken == 2 => {
                        return Err(Flaw::TooManyVictims);
                    }
                    Instruction::Act(act, next) => {
                        acts.push(act);
                        open.push((
                            (next, heading, taken + u8::from(act == Act::Mark(Mark::Take))),
                            acts,
                            forks,
                        ));
                    }
                    Instruction::Fork(_) if forks.contains(&(at, heading)) => {}
                    Instruction::Fork(ref nexts) => {
                        forks.push((at, heading));
                        open.extend(
                            nexts.iter().map(|&next| ((next, heading, taken), acts.clone(), forks.clone())),
                        );
                    }
                    Instruction::Land(modes) => state.landings.push((acts, modes)),
                }
            }
            states.push(state);
        }
        Ok(Automaton { states: merged(&states)?, glossary: self.glossary, spans: self.spans })
    }
}

/// Merges the states that have the same future, such as a knight's eight.
fn merged(states: &[State]) -> Result<Vec<State>, Flaw> {
    let mut classes = vec![0; states.len()];
    for _ in 0..20 * MAX_SIZE / states.len() {
        let mut distinct: Vec<State> = Vec::new();
        let mut numbers = HashMap::new();
        let classify = |state: &State| {
            let mut state = state.clone();
            state.steps.iter_mut().for_each(|step| step.2 = classes[step.2]);
            state.steps.sort_unstable();
            state.steps.dedup();
            state.landings.sort_unstable();
            state.landings.dedup();
            *numbers.entry(state.clone()).or_insert_with(|| {
                distinct.push(state);
                distinct.len() - 1
            })
        };
        let refined: Vec<usize> = states.iter().map(classify).collect();
        if refined == classes {
            return Ok(distinct);
        }
        classes = refined;
    }
    Err(Flaw::TooLarge)
}
