//! Splits a phase into pieces of work, in the order of their findings.

use std::sync::atomic::AtomicBool;

use super::aim::{Aim, Branch, Kind};
use super::lines::Stage;
use super::search::{Search, Shared};
use super::transcript::flatten;
use super::{Completion, Ply, Shard};
use crate::diagnostic::Fault;
use crate::engine::Move;

/// Lines are split until there are this many tasks. It must not depend on the threads or shards.
const ENOUGH_TASKS: usize = 256;

/// Changes with the way in which the work is split, so that shards which do not fit are not merged.
pub(super) const EDITION: u8 = 2;

pub(super) struct Task<'a> {
    pub index: usize,
    work: Work<'a>,
    pub is_finished: AtomicBool,
}

enum Work<'a> {
    Attack(&'a Branch, Move),
    SetDefence(&'a Branch, Move),
    PostKeyPlay(&'a Branch),
    /// The lines that begin with some moves.
    Lines(Stage<'a>, Vec<Move>),
    /// All the play of an aim.
    Whole(&'a Aim),
    /// The moves that break a constraint in the diagram.
    Obligations(&'a Aim),
}

/// This shard's tasks, and whether they are all that the stipulation has.
pub(super) fn of<'a>(
    shared: &'a Shared<'a>,
    shard: Option<Shard>,
) -> Result<(Vec<Task<'a>>, Completion), Fault> {
    let (mut search, mut completion) = (Search::new(shared), Completion::Complete);
    let all = match shared.plan.root() {
        Some(root) => of_branch(&mut search, root, &mut completion)?,
        None => of_parts(&mut search, &shared.plan.aim)?,
    };
    search.within_limits()?;
    if search.halted {
        return Ok((Vec::new(), Completion::Interrupted));
    }
    let all =
        all.into_iter().enumerate().map(|(index, work)| Task { index, work, is_finished: false.into() });
    Ok((all.filter(|task| shard.is_none_or(|shard| shard.has(task.index))).collect(), completion))
}

/// The work of each part by which an aim holds.
fn of_parts<'a>(search: &mut Search, aim: &'a Aim) -> Result<Vec<Work<'a>>, Fault> {
    match aim {
        Aim::Play(branch) if !branch.swaps && !branch.is_hidden => {
            of_branch(search, branch, &mut Completion::Complete)
        }
        Aim::All(aims) if search.holds(aim) => {
            let parts: Result<Vec<_>, _> = aims.iter().map(|it| of_parts(search, it)).collect();
            Ok(parts?.into_iter().flatten().collect())
        }
        Aim::Any(aims) => {
            aims.iter().find(|it| search.holds(it)).map_or(Ok(Vec::new()), |it| of_parts(search, it))
        }
        _ => Ok(vec![Work::Whole(aim)]),
    }
}

fn of_branch<'a>(
    search: &mut Search,
    branch: &'a Branch,
    completion: &mut Completion,
) -> Result<Vec<Work<'a>>, Fault> {
    let Shared { set_play, problem, .. } = *search.shared;
    let turn = usize::from(set_play || branch.starts_with_defence);
    if let Some(constraint) = branch.turns[turn].constraint.as_ref().filter(|it| !search.holds(it)) {
        return Ok(vec![Work::Obligations(constraint)]);
    }
    if branch.kind == Kind::Battle {
        return Ok(first_moves(search, branch));
    }
    let mut stages: Vec<Stage> =
        if set_play { branch.set_stages().collect() } else { branch.stages().collect() };
    let stop = branch.turns[turn ^ 1].stop.as_ref().filter(|it| branch.kind == Kind::Help && it.has_play());
    if stop.is_some_and(|it| search.holds(it)) {
        stages.retain(|it| it.length == 0);
    }
    let mut all = Vec::new();
    for (index, &stage) in stages.iter().enumerate() {
        all.extend(openings(search, stage)?.into_iter().map(|path| Work::Lines(stage, path)));
        if problem.wishes.stop_on_short && index + 1 < stages.len() && search.has_line(stage) {
            // The play itself is still to be searched after the set play.
            if !set_play {
                *completion = Completion::Enough;
            }
            break;
        }
    }
    Ok(all)
}

fn first_moves<'a>(search: &mut Search, branch: &'a Branch) -> Vec<Work<'a>> {
    let [attack, defence] = branch.turns.each_ref().map(|it| it.ends.as_ref());
    if !search.shared.set_play && !branch.starts_with_defence {
        search.sorted_moves(attack).into_iter().map(|mv| Work::Attack(branch, mv)).collect()
    } else if let Some(ends) = attack.filter(|ends| ends.has_play() && (branch.parries || search.holds(ends)))
    {
        vec![Work::Whole(ends)]
    } else if branch.starts_with_defence {
        vec![Work::PostKeyPlay(branch)]
    } else {
        search.sorted_moves(defence).into_iter().map(|mv| Work::SetDefence(branch, mv)).collect()
    }
}

fn openings(search: &mut Search, stage: Stage) -> Result<Vec<Vec<Move>>, Fault> {
    // The split must not depend on the shortcuts.
    let (mut paths, follower) = (vec![Vec::new()], search.follower.take());
    // The play that follows a line may be most of the work.
    let length = stage.length + u8::from(stage.ends().is_some_and(Aim::has_play));
    for _ in 2..length.min(10) {
        if paths.len() >= ENOUGH_TASKS {
            break;
        }
        let mut longer = Vec::new();
        for path in &paths {
            longer.extend(search.branches(path, stage).into_iter().map(|mv| [&path[..], &[mv]].concat()));
            search.within_limits()?;
        }
        paths = longer;
    }
    search.follower = follower;
    Ok(paths)
}

impl Task<'_> {
    /// Reports the moves of each finding. `scribe` stays on the diagram, from which lines are written.
    pub fn work(&self, search: &mut Search, scribe: &mut Search, report: &mut dyn FnMut(Vec<Ply>)) {
        let (count, shared) = (search.first_count(), search.shared);
        let is_tree = shared.plan.is_tree()
            && match self.work {
                Work::Lines(..) => false,
                Work::Whole(Aim::Play(branch)) => branch.kind == Kind::Battle,
                _ => true,
            };
        let mut tell = |by: &mut Search, forest: Vec<Ply>| {
            by.heed_limit();
            match is_tree {
                _ if by.halted => {}
                true => forest.into_iter().for_each(|ply| report(vec![ply])),
                false => flatten(forest, &[], report),
            }
        };
        let forest = match self.work {
            Work::Attack(root, mv) => search.first_move(root, mv).into_iter().collect(),
            Work::SetDefence(root, mv) => search.set_defence(root, mv).into_iter().collect(),
            Work::PostKeyPlay(root) => vec![search.post_key_play(root)],
            Work::Obligations(constraint) => search.obligations(constraint, count),
            Work::Whole(aim) if search.holds(aim) => search.play_of(aim, count),
            Work::Whole(_) => Vec::new(),
            Work::Lines(stage, ref path) => {
                return search.lines(path, stage, &mut Vec::new(), &mut |line| {
                    if !scribe.halted {
                        let forest = scribe.describe_line(line, stage, count);
                        tell(scribe, forest);
                    }
                });
            }
        };
        tell(search, forest);
    }
}
