//! Splits a phase into tasks, runs them on threads, and passes their findings on in order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::search::{Search, Shared};
use super::{Finding, Shard};
use crate::diagnostic::Fault;
use crate::engine::Move;

/// Lines are split until there are this many tasks. It must not depend on the threads or shards.
const ENOUGH_TASKS: usize = 256;
/// How many findings of a later task may wait for their turn before its thread waits too.
const BACKLOG: usize = 256;
const STACK_BYTES: usize = 32 << 20;

/// The play of one length that begins with some moves.
pub(super) struct Task {
    index: usize,
    path: Vec<Move>,
    length: u8,
    is_finished: AtomicBool,
}

pub(super) enum News {
    Found(Finding),
    /// A task has run to its end.
    Done,
    /// A task has passed a limit, and has nothing more to tell.
    Overrun(Fault),
}

/// This shard's tasks, in the order of their findings.
pub(super) fn tasks(shared: &Shared, shard: Option<Shard>) -> Result<Vec<Task>, Fault> {
    let mut search = Search::new(shared);
    let mut all = Vec::new();
    if search.play.is_battle() {
        let length = shared.problem.stipulation.length();
        all.extend(search.sorted_moves().into_iter().map(|mv| (vec![mv], length)));
        search.within_limits()?;
    } else {
        for length in search.line_lengths() {
            all.extend(openings(&mut search, length)?.into_iter().map(|path| (path, length)));
        }
    }
    let all = all.into_iter().enumerate().map(|(index, (path, length))| Task {
        index,
        path,
        length,
        is_finished: false.into(),
    });
    Ok(all.filter(|task| shard.is_none_or(|shard| shard.has(task.index))).collect())
}

fn openings(search: &mut Search, length: u8) -> Result<Vec<Vec<Move>>, Fault> {
    let mut paths = vec![Vec::new()];
    for _ in 2..length.min(10) {
        if paths.len() >= ENOUGH_TASKS {
            break;
        }
        let mut longer = Vec::new();
        for path in &paths {
            longer.extend(search.branches(path, length).into_iter().map(|mv| [&path[..], &[mv]].concat()));
            search.within_limits()?;
        }
        paths = longer;
    }
    Ok(paths)
}

struct Worker<'a> {
    search: Search<'a>,
    /// Stays on the diagram, from which lines are written.
    scribe: Search<'a>,
}

impl<'a> Worker<'a> {
    fn new(shared: &'a Shared<'a>) -> Worker<'a> {
        Worker { search: Search::new(shared), scribe: Search::new(shared) }
    }

    /// Returns whether the task ran to its end.
    fn run(&mut self, task: &Task, tell: &mut dyn FnMut(News)) -> bool {
        let Worker { search, scribe } = self;
        if search.shared.must_stop() {
            return false;
        }
        let found = |moves| News::Found(Finding { task: task.index, moves });
        let mut tree = None;
        if search.play.is_battle() {
            let examine = if search.shared.set_play { Search::set_defence } else { Search::first_move };
            tree = examine(search, task.path[0], task.length);
        } else {
            search.lines(&task.path, task.length, &mut Vec::new(), &mut |line| {
                if !scribe.halted {
                    let plies = scribe.describe_line(line);
                    tell(scribe.within_limits().map_or_else(News::Overrun, |()| found(plies)));
                }
            });
        }
        if let Err(limit) = search.within_limits() {
            tell(News::Overrun(limit));
        }
        let is_complete = !search.halted && !scribe.halted;
        if is_complete {
            tree.into_iter().for_each(|ply| tell(found(vec![ply])));
            tell(News::Done);
        }
        is_complete
    }

    /// A key's play may be most of the work, so a thread with nothing left works at it too.
    fn assist(&mut self, task: &'a Task) {
        (self.search.assisted, self.search.halted) = (Some(&task.is_finished), false);
        self.run(task, &mut drop);
    }
}

/// `listen` runs on this thread, and hears the same whatever the number of threads.
pub(super) fn run(shared: &Shared, tasks: &[Task], threads: usize, listen: &mut dyn FnMut(News)) {
    let (announce, announced) = mpsc::channel();
    let queue = Mutex::new((tasks.iter(), Some(announce)));
    thread::scope(|scope| {
        let wanted = if shared.claims.is_some() { threads } else { threads.min(tasks.len()) };
        let helpers = if wanted > 1 && !tasks.is_empty() { wanted } else { 0 };
        let spawn = |_: &usize| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || work(shared, tasks, &queue))
                .is_ok()
        };
        if (0..helpers).take_while(spawn).count() > 0 {
            announced.into_iter().flatten().for_each(listen);
        } else {
            let mut worker = Worker::new(shared);
            tasks.iter().all(|task| worker.run(task, listen));
        }
    });
}

/// The tasks that are left, and where each one's channel is announced as it is taken.
type Queue<'a> = Mutex<(std::slice::Iter<'a, Task>, Option<Sender<Receiver<News>>>)>;

/// Ends the announcements when a thread leaves, for whatever reason, so that the listener never hangs.
struct Closer<'a, 'b>(&'a Queue<'b>);

impl Drop for Closer<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1 = None;
    }
}

fn work(shared: &Shared, tasks: &[Task], queue: &Queue) {
    let _closer = Closer(queue);
    let mut worker = Worker::new(shared);
    let take = || {
        let (tasks, announce) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
        let (task, (tell, hear)) = (tasks.next()?, mpsc::sync_channel(BACKLOG));
        announce.as_ref()?.send(hear).ok()?;
        Some((task, tell))
    };
    while let Some((task, tell)) = take() {
        let is_complete = worker.run(task, &mut |news| drop(tell.send(news)));
        task.is_finished.store(true, Relaxed);
        if !is_complete {
            return;
        }
    }
    let open = tasks.iter().filter(|task| shared.claims.is_some() && !task.is_finished.load(Relaxed));
    open.for_each(|task| worker.assist(task));
}
