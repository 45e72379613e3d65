//! Whether an aim holds: here, after a move, or after some move.

use std::ops::Range;

use super::aim::{Aim, Branch, Goal, Kind};
use super::search::Search;
use crate::engine::Move;

impl Search<'_> {
    #[inline]
    pub fn holds(&mut self, aim: &Aim) -> bool {
        match aim {
            Aim::Goal(goal) => self.is_goal(*goal),
            Aim::Play(branch) => self.entering(branch, |it| it.solves(branch)),
            _ => self.compound_holds(aim),
        }
    }

    fn compound_holds(&mut self, aim: &Aim) -> bool {
        match aim {
            Aim::Not(aim) => !self.holds(aim),
            Aim::All(aims) => aims.iter().all(|it| self.holds(it)),
            Aim::Any(aims) => aims.iter().any(|it| self.holds(it)),
            _ => self.holds(aim),
        }
    }

    /// Asks something where a branch begins. The answer is the default if its pass would leave a check.
    #[inline]
    pub fn entering<T: Default>(&mut self, branch: &Branch, ask: impl FnOnce(&mut Self) -> T) -> T {
        match branch.swaps {
            false => ask(self),
            true if self.is_check() => T::default(),
            true => self.after_pass(false, ask),
        }
    }

    fn solves(&mut self, branch: &Branch) -> bool {
        match branch.kind {
            Kind::Battle => self.battle_succeeds(branch),
            Kind::Help | Kind::Series => branch.stages().any(|stage| self.has_line(stage)),
        }
    }

    /// A position that the game has decided in some other way is neither mate nor stalemate.
    #[inline]
    pub fn is_goal(&mut self, goal: Goal) -> bool {
        match goal {
            Goal::Mate => self.is_check() && !self.core.has_move() && self.core.goal().is_none(),
            Goal::Stalemate => !self.core.has_move() && !self.is_check() && self.core.goal().is_none(),
            Goal::MateOrStalemate => !self.core.has_move() && self.core.goal().is_none(),
            Goal::Diagram(_) => {
                self.shared.problem.target.as_ref().is_some_and(|it| self.core.shows(&it.shown))
            }
            Goal::Written(index) => self.has_reached(index),
        }
    }

    fn has_reached(&mut self, goal: usize) -> bool {
        let question = self.shared.problem.goals[goal].reached;
        if self.last == Move::pass() {
            let side = self.core.turn().opponent();
            return self.core.answer(question, side) != 0;
        }
        self.core.undo();
        let answer = self.core.answer_after(question, self.last);
        self.core.play(self.last);
        answer != 0
    }

    /// `after` with `holds`, less the work of hashing where that is not needed.
    #[inline]
    pub fn leads_to(&mut self, mv: Move, aim: &Aim) -> bool {
        self.tick();
        match aim {
            Aim::Goal(Goal::Mate) => self.core.leaves_no_move(mv, true),
            Aim::Goal(Goal::Stalemate) => self.core.leaves_no_move(mv, false),
            Aim::Goal(Goal::Written(index)) => {
                self.answers.after(&self.shared.problem.goals[*index], mv, &mut *self.core)
            }
            Aim::Goal(Goal::Diagram(_))
                if let Some(target) = &self.shared.problem.target
                    && !self.core.may_lead_to(mv, &target.pieces) =>
            {
                false
            }
            _ => self.after(mv, |it| it.holds(aim)),
        }
    }

    /// Whether some move leads to it.
    #[inline]
    pub fn can_reach(&mut self, aim: &Aim) -> bool {
        let immobile = match aim {
            Aim::Goal(Goal::Mate) => Some([true, false]),
            Aim::Goal(Goal::Stalemate) => Some([false, true]),
            Aim::Goal(Goal::MateOrStalemate) => Some([true; 2]),
            Aim::Goal(Goal::Written(index)) => self.shared.problem.goals[*index].immobile,
            _ => None,
        };
        if let Some([by_mate, by_stalemate]) = immobile.filter(|_| self.shared.shortcuts) {
            self.tick();
            let can = by_mate && self.core.can_leave_no_move(true)
                || by_stalemate && self.core.can_leave_no_move(false);
            if !can || aim.leaves_no_move() {
                return can;
            }
        }
        if let Aim::Any(aims) = aim {
            return aims.iter().any(|it| self.can_reach(it));
        }
        let (start, moves) = (self.stack.len(), self.push_last_moves(aim));
        let found = moves.into_iter().any(|index| !self.halted && self.leads_to(self.stack[index], aim));
        self.stack.truncate(start);
        found
    }

    /// As `push_moves`, but it may leave out moves that do not lead to it.
    #[inline]
    pub fn push_last_moves(&mut self, aim: &Aim) -> Range<usize> {
        if !aim.forces_mate() || !self.shared.shortcuts {
            return self.push_moves(Some(aim));
        }
        let start = self.stack.len();
        self.core.forcing_moves(&mut self.stack);
        start..self.stack.len()
    }

    /// Whether the defender has moves, and all of them lead to it.
    pub fn must_reach(&mut self, branch: &Branch, aim: &Aim) -> bool {
        // Nearly always any move will show that he need not, so the others are not even listed.
        if self.shared.shortcuts {
            let first = self.core.some_move();
            if first.map_or(!self.shared.problem.has_unsafe_goal, |mv| !self.leads_to(mv, aim)) {
                return false;
            }
        }
        let moves = self.push_moves(Some(aim));
        !moves.is_empty() && !self.any_move(branch, moves, 1, |it, mv| !it.leads_to(mv, aim))
    }

    /// The moves that lead to it, as they are printed.
    pub fn moves_to(&mut self, aim: &Aim) -> Vec<Move> {
        let mut moves = self.sorted_moves(Some(aim));
        moves.retain(|&mv| self.leads_to(mv, aim));
        // Every line ends in one of these, and a halted search reports none.
        self.heed_limit();
        moves
    }

    /// Adds the moves that leave their own king in check and reach a goal that allows it. The legal
    /// moves are on the stack from `start`.
    #[cold]
    pub fn push_unsafe_moves(&mut self, aim: &Aim, start: usize) {
        match aim {
            Aim::Any(aims) | Aim::All(aims) => aims.iter().for_each(|it| self.push_unsafe_moves(it, start)),
            Aim::Goal(Goal::Written(index)) => {
                let (turn, permit) = (self.core.turn(), self.shared.problem.goals[*index].unsafely);
                if permit.is_some_and(|it| self.core.answer(it, turn) != 0) {
                    for mv in self.core.moves_ignoring_check() {
                        if !self.stack[start..].contains(&mv) && self.leads_to(mv, aim) {
                            self.stack.push(mv);
                        }
                    }
                }
            }
            _ => {}
        }
    }
}
