//! Play that is known to succeed, as it is printed: numbered moves with their signs.

use super::aim::{Aim, Branch, Goal, Kind};
use super::lines::Stage;
use super::search::Search;
use super::{Mark, Ply, Sign};
use crate::board::Side;
use crate::engine::Move;
use crate::notation::long;

/// The number of the last move, and the side whose moves get a new one.
#[derive(Clone, Copy)]
pub(super) struct Count {
    number: u8,
    leader: Side,
}

/// Each way from a root to a leaf.
pub(super) fn flatten(forest: Vec<Ply>, before: &[Ply], report: &mut dyn FnMut(Vec<Ply>)) {
    for mut ply in forest {
        let next = std::mem::take(&mut ply.next);
        let line = [before, &[ply]].concat();
        if next.is_empty() { report(line) } else { flatten(next, &line, report) }
    }
}

impl Search<'_> {
    /// Before the first move of the phase.
    pub fn first_count(&self) -> Count {
        let (turn, is_late) = (self.shared.turn, self.shared.plan.starts_with_reply);
        let leader = if is_late == self.shared.set_play { turn } else { turn.opponent() };
        Count { number: (is_late || self.shared.set_play).into(), leader }
    }

    /// After the next move.
    pub fn counted(&self, count: Count) -> Count {
        let number = count.number.saturating_add((self.core.turn() == count.leader).into());
        Count { number: number.max(1), ..count }
    }

    /// A move of this position, with the sign of the goal among `ends` that it reaches.
    pub fn describe(&mut self, mv: Move, count: Count, ends: Option<&Aim>) -> Ply {
        let problem = self.shared.problem;
        let notation = long::write(mv, &mut *self.core, problem.variant.rules(), &problem.alphabet);
        let (number, reply) = (self.counted(count).number, self.core.turn() != count.leader);
        let mut ply = Ply { number, reply, notation, ..Ply::default() };
        self.after(mv, |it| {
            ply.sign = it.is_check().then_some(Sign::Check);
            ends.inspect(|ends| it.add_signs(ends, &mut ply));
        });
        // The rest of the line must not be played with its loops left out.
        self.heed_limit();
        ply
    }

    fn add_signs(&mut self, aim: &Aim, ply: &mut Ply) {
        match aim {
            Aim::Any(aims) | Aim::All(aims) => aims.iter().for_each(|it| self.add_signs(it, ply)),
            Aim::Goal(goal) if self.is_goal(*goal) => {
                match *goal {
                    Goal::Mate => ply.sign = Some(Sign::Mate),
                    Goal::Stalemate => ply.sign = Some(Sign::Stalemate),
                    Goal::MateOrStalemate => ply.goal = Some("#=".to_owned()),
                    Goal::Diagram(sign) => ply.goal = Some(sign.to_owned()),
                    Goal::Written(index) => match &*self.shared.plan.written[index].printed {
                        "#" => ply.sign = Some(Sign::Mate),
                        "=" => ply.sign = Some(Sign::Stalemate),
                        printed => ply.goal = Some(printed.to_owned()),
                    },
                }
                ply.picture = self.shared.problem.wishes.most_per_picture.map(|_| self.core.placement_key());
            }
            _ => {}
        }
    }

    /// A move that ends a branch, with the play that follows.
    pub fn describe_end(&mut self, mv: Move, count: Count, ends: &Aim) -> Ply {
        let (ply, count) = (self.describe(mv, count, Some(ends)), self.counted(count));
        Ply { next: self.after(mv, |it| it.play_of(ends, count)), ..ply }
    }

    /// The play by which an aim holds.
    pub fn play_of(&mut self, aim: &Aim, count: Count) -> Vec<Ply> {
        match aim {
            Aim::All(aims) => aims.iter().flat_map(|it| self.play_of(it, count)).collect(),
            Aim::Any(aims) => {
                let holding = aims.iter().find(|it| self.holds(it));
                holding.map_or_else(Vec::new, |it| self.play_of(it, count))
            }
            Aim::Play(branch) if !branch.is_hidden => self.entering(branch, |it| it.play_in(branch, count)),
            _ => Vec::new(),
        }
    }

    fn play_in(&mut self, branch: &Branch, mut count: Count) -> Vec<Ply> {
        let is_long = match branch.kind {
            Kind::Help => branch.longest > 2 && !branch.is_root(),
            _ => branch.longest > 1 || branch.ends_with_defence,
        };
        if is_long && !branch.starts_with_defence && !self.shared.plan.is_tree() {
            count = Count { number: 0, leader: self.core.turn() };
        }
        if branch.kind == Kind::Battle {
            return self.battle_play(branch, count);
        }
        let mut forest = Vec::new();
        for stage in branch.stages() {
            let mut lines = Vec::new();
            self.lines(&[], stage, &mut Vec::new(), &mut |line| lines.push(line.to_vec()));
            forest.extend(lines.iter().flat_map(|line| self.describe_line(line, stage, count)));
        }
        forest
    }

    /// A line from this position as a chain of moves, with the play that follows it.
    pub fn describe_line(&mut self, line: &[Move], stage: Stage, count: Count) -> Vec<Ply> {
        match (line, stage.ends()) {
            (_, None) => Vec::new(),
            ([], Some(ends)) => self.play_of(ends, count),
            (&[mv], Some(ends)) if ends.has_play() => {
                let (ply, count) = (self.describe(mv, count, Some(ends)), self.counted(count));
                vec![Ply { next: self.after_last(mv, stage, |it| it.play_of(ends, count)), ..ply }]
            }
            (&[mv], Some(ends)) => vec![self.describe_end(mv, count, ends)],
            (&[mv, ref rest @ ..], _) => {
                let (ply, count) = (self.describe(mv, count, None), self.counted(count));
                let next = self.after_step(mv, stage, |it, stage| it.describe_line(rest, stage, count));
                vec![Ply { next, ..ply }]
            }
        }
    }

    /// The moves that break a constraint which says that there are none, as in reflex play.
    pub fn obligations(&mut self, constraint: &Aim, count: Count) -> Vec<Ply> {
        match constraint {
            Aim::All(aims) => aims.iter().flat_map(|it| self.obligations(it, count)).collect(),
            Aim::Not(aim) if self.holds(aim) => {
                let play = self.play_of(aim, count).into_iter();
                play.map(|ply| Ply { mark: Some(Mark::Obligation), ..ply }).collect()
            }
            _ => Vec::new(),
        }
    }
}
