//! Movements whose routes are in a table, and count only as far as a test of the position allows.

use std::sync::Arc;

use super::lookup::Reach;
use super::routes::{Asked, Question};
use super::walker::Walk;
use crate::board::{Set, Square};
use crate::engine::fast::code::compiler::{Compiler, Selector, Variable};
use crate::engine::fast::code::context::Context;
use crate::rules::code::{Code, Frame, slot};

pub struct Guarded<S> {
    pub reach: Reach<S>,
    pub is_lent: bool,
    guard: Option<Arc<Selector<S>>>,
    asked: Option<(Answer<S>, Asked<S>)>,
}

enum Answer<S> {
    Enemy,
    Friend,
    Test(Arc<Selector<S>>),
}

/// Most squares of a movement have the same tests, so the latest are kept.
pub struct Selectors<'a, S>(&'a Compiler<S>, Vec<(Code, u8, Arc<Selector<S>>)>);

impl<'a, S: Set> Selectors<'a, S> {
    pub fn new(compiler: &'a Compiler<S>) -> Selectors<'a, S> {
        Selectors(compiler, Vec::new())
    }

    fn of(&mut self, test: Code, slot: u8) -> Arc<Selector<S>> {
        let known =
            self.1.iter().rev().take(8).find(|it| it.0 == test && it.1 == slot).map(|it| it.2.clone());
        let selector = known.unwrap_or_else(|| Arc::new(self.0.selector(&test, Variable::square(slot))));
        self.1.push((test, slot, selector.clone()));
        selector
    }

    pub fn guarded(
        &mut self,
        reach: Reach<S>,
        guard: Code,
        asked: Option<(Question, Asked<S>)>,
        is_lent: bool,
    ) -> Guarded<S> {
        let guard = (!guard.is_true()).then(|| self.of(guard, slot::TO));
        let asked = asked.map(|(question, asked)| match question {
            Question::Enemy => (Answer::Enemy, asked),
            Question::Friend => (Answer::Friend, asked),
            Question::Test(test) => (Answer::Test(self.of(test.clone(), slot::HERE)), asked),
        });
        Guarded { reach, is_lent, guard, asked }
    }
}

impl<S: Set> Guarded<S> {
    /// Those of its table's arrivals that count in this position.
    #[inline(always)]
    pub fn allowed(&self, cx: &mut Context<S>, walk: &Walk<S>, frame: &mut Frame, mut arrivals: S) -> S {
        if let Some((answer, asked)) = self.asked.as_ref().filter(|_| !arrivals.is_empty()) {
            let (occupied, friends) = (walk.occupied, cx.state.of_side(walk.mover.side()));
            let squares = asked.squares[0] & !occupied | asked.squares[1] & occupied;
            let passing = match answer {
                Answer::Enemy => !(friends | cx.state.walls),
                Answer::Friend => friends,
                Answer::Test(test) => test.select(cx, frame, squares),
            };
            let lost =
                |square: Square| asked.lost[asked.all.rank_of(square)][usize::from(occupied.has(square))];
            arrivals &= !(squares & !passing).union_of(lost);
        }
        self.guard.as_ref().map_or(arrivals, |guard| guard.select(cx, frame, arrivals))
    }
}
