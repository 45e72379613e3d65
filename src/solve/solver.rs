//! The solver's settings, and its way through the phases of a problem.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::aim::Kind;
use super::claims::Claims;
use super::guide::Guide;
use super::schedule::{self, News};
use super::search::Shared;
use super::solution::{Part, Pictures};
use super::table::Room;
use super::tasks;
use super::{Completion, Finding, Phase, Problem, Shard, Solution};
use crate::Error;
use crate::diagnostic::Fault;
use crate::engine::Core;
use crate::position::overrun;

/// Solves problems. Threads, memory and shortcuts change how long it takes, never what it finds.
///
/// ```
/// use heterodox::solve::{Problem, Solution, Solver};
///
/// let chess = heterodox::Variant::load("chess")?;
/// let problem = Problem::from_fen(&chess, "k7/8/1K6/8/8/8/8/2R5", "h#2".parse()?)?;
/// let halves = ["1/2".parse()?, "2/2".parse()?].map(|shard| Solver::new().shard(shard).solve(&problem));
/// assert_eq!(Solution::merge(halves.into())?, Solver::new().threads(1).solve(&problem));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    threads: usize,
    memory: usize,
    shortcuts: bool,
    deadline: Option<Instant>,
    interrupt: Option<Arc<AtomicBool>>,
    shard: Option<Shard>,
}

/// What a solver reports while it works.
///
/// ```
/// use heterodox::solve::{Event, Problem, Solver};
///
/// let chess = heterodox::Variant::load("chess")?;
/// let problem = Problem::from_fen(&chess, "k7/8/1K6/8/8/8/8/2R5", "#1".parse()?)?;
/// let mut found = 0;
/// Solver::new().solve_with(&problem, |event| found += usize::from(matches!(event, Event::Found(..))));
/// assert_eq!(found, 1);
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A phase begins. It has no findings yet.
    Phase(&'a Phase),
    /// The next finding of that phase.
    Found(&'a Phase, &'a Finding),
    /// So many of the phase's tasks are done, of so many.
    Progress(usize, usize),
    /// A position has passed a [limit](crate::Position#limits). This is the last event.
    Overrun(&'a Error),
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// With a thread for each core, and a table of up to 1 GiB.
    pub fn new() -> Solver {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Solver { threads, memory: 1 << 30, shortcuts: true, deadline: None, interrupt: None, shard: None }
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads, ..self }
    }

    /// Lets the transposition table grow to this many bytes. Below 2 MiB there is none.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, ..self }
    }

    /// Turns the table, the move ordering and the last-move filter on or off.
    #[must_use]
    pub fn shortcuts(self, shortcuts: bool) -> Solver {
        Solver { shortcuts, ..self }
    }

    /// Stops at this time, unless it has an earlier one.
    #[must_use]
    pub fn deadline(self, deadline: Instant) -> Solver {
        Solver { deadline: Some(self.deadline.map_or(deadline, |other| other.min(deadline))), ..self }
    }

    /// Stops soon after this flag is set.
    #[must_use]
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Solver {
        Solver { interrupt: Some(flag), ..self }
    }

    /// Does only this part of the work. [`Solution::merge`] joins the parts.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Solver {
        Solver { shard: Some(shard), ..self }
    }

    /// Finds all the play that the problem asks for.
    pub fn solve(&self, problem: &Problem) -> Solution {
        self.solve_with(problem, |_| ())
    }

    /// As [`solve`](Solver::solve), and tells `watch` of each step.
    pub fn solve_with(&self, problem: &Problem, mut watch: impl FnMut(Event)) -> Solution {
        let mut phases: Vec<Phase> = Vec::new();
        let mut error = None;
        let completion = self.stream(problem, |event| {
            match (event, phases.last_mut()) {
                (Event::Phase(phase), _) => phases.push(phase.clone()),
                (Event::Found(_, finding), Some(phase)) => phase.findings.push(finding.clone()),
                (Event::Overrun(limit), _) => error = Some(limit.clone()),
                _ => {}
            }
            watch(event);
            ControlFlow::Continue(())
        });
        let part = self.shard.map(|shard| Part {
            shard,
            fingerprint: format!("{:016x}", problem.fingerprint()),
            most_solutions: problem.wishes.most_solutions,
            most_per_picture: problem.wishes.most_per_picture,
        });
        Solution { phases, completion, error, part }
    }

    /// Reports each finding as soon as its place in the order is settled, and keeps none. `listen`
    /// runs on this thread, and may break off the search.
    pub fn stream(&self, problem: &Problem, mut listen: impl FnMut(Event) -> ControlFlow<()>) -> Completion {
        self.phases(problem, &mut listen).unwrap_or_else(|limit| {
            // There is nothing left to break off.
            let _ = listen(Event::Overrun(&problem.variant.error(limit)));
            Completion::Overrun
        })
    }

    fn phases(
        &self,
        problem: &Problem,
        listen: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Completion, Fault> {
        let (plan, mut completion) = (&problem.plan(), Completion::Complete);
        let with_set_play = problem.wishes.set_play && plan.allows_set_play();
        let is_battle = plan.root().is_none_or(|root| root.kind == Kind::Battle);
        for starter in problem.starters() {
            let mut room = Room::new(if self.shortcuts { self.memory } else { 0 });
            let table = room.as_mut().and_then(Room::table);
            let claims = (self.threads > 1 && table.is_some() && is_battle).then(Claims::new);
            // The set play has the same pieces and fewer moves, so one guide serves both phases.
            let mut guide = None;
            let first = if plan.root().is_some_and(|it| it.starts_with_defence) {
                starter.opponent()
            } else {
                starter
            };
            let kept = plan.root().filter(|_| problem.wishes.keeps_mating_piece);
            let mating_side = kept.and_then(|root| root.goal(first, &mut [0; 2])).map(|it| it.1.opponent());
            for set_play in [true, false].into_iter().filter(|&set_play| with_set_play || !set_play) {
                let turn = if set_play { starter.opponent() } else { starter };
                let mut shared = Shared {
                    problem,
                    plan,
                    turn,
                    set_play,
                    table: table.as_ref(),
                    claims: claims.as_ref(),
                    guide: None,
                    shortcuts: self.shortcuts,
                    is_restricted: problem.wishes.leaves_attacks_out(),
                    mating_side,
                    deadline: self.deadline,
                    interrupt: self.interrupt.as_deref(),
                    satisfied: AtomicBool::new(false),
                };
                let mut core = problem.core(turn);
                let illegal = can_capture_king(&mut *core, problem);
                overrun(&mut *core)?;
                let root = plan.root().filter(|_| self.shortcuts && !illegal);
                if guide.is_none() {
                    guide = root.map(|root| Guide::new(problem, root, first, &|| shared.must_stop()));
                }
                shared.guide = guide.as_ref().and_then(Option::as_ref);
                let phase = Phase {
                    set_play,
                    swapped: starter != plan.starter,
                    battle: plan.is_tree(),
                    illegal,
                    findings: Vec::new(),
                };
                completion = completion.max(self.run(&shared, &phase, listen)?);
                if completion == Completion::Interrupted {
                    return Ok(completion);
                }
            }
        }
        Ok(completion)
    }

    fn run(
        &self,
        shared: &Shared,
        phase: &Phase,
        listen: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Completion, Fault> {
        if listen(Event::Phase(phase)).is_break() {
            return Ok(Completion::Interrupted);
        }
        let (tasks, completion) =
            if phase.illegal { (Vec::new(), Completion::Complete) } else { tasks::of(shared, self.shard)? };
        let mut pictures = Pictures::new(shared.problem.wishes.most_per_picture);
        let most = shared.problem.wishes.most_solutions;
        let (mut done, mut solutions, mut cut_short) = (0, 0, None);
        schedule::run(shared, &tasks, self.threads, &mut |news| {
            if cut_short.is_some() {
                return;
            }
            let heard = match news {
                News::Found(finding) if !pictures.admit(&finding) => return,
                News::Found(finding) => {
                    solutions += usize::from(phase.counts(&finding));
                    listen(Event::Found(phase, &finding))
                }
                News::Overrun(limit) => {
                    cut_short = Some(Err(limit));
                    return shared.satisfied.store(true, Relaxed);
                }
                News::Done => {
                    done += 1;
                    listen(Event::Progress(done, tasks.len()))
                }
            };
            let enough = (Some(solutions) == most).then_some(Completion::Enough);
            cut_short = if heard.is_break() { Some(Completion::Interrupted) } else { enough }.map(Ok);
            shared.satisfied.store(cut_short.is_some(), Relaxed);
        });
        cut_short.unwrap_or(Ok(if done == tasks.len() { completion } else { Completion::Interrupted }))
    }
}

/// A rule may forbid the capture of a king and still let it give check.
fn can_capture_king(core: &mut dyn Core, problem: &Problem) -> bool {
    let (waiting, royals) = (core.turn().opponent(), core.royal_count());
    core.in_check(waiting)
        && (!problem.variant.rules().checks.is_empty()
            || core.moves_ignoring_check().into_iter().any(|mv| {
                let is_aimed_at_king = mv.target() != mv.from && core.at(mv.target()).is_royal();
                core.play(mv);
                let is_lost = core.royal_count() < royals;
                core.undo();
                is_aimed_at_king || is_lost
            }))
}
