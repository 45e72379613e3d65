//! Walks the paths that no table holds.

use super::flat_graph::{Edge, Entry, Node, Test, Walker};
use super::path_graph::{Onward, bit};
use crate::board::{NOWHERE, Piece, Set, Square};
use crate::engine::fast::code::context::{Context, Paths};
use crate::engine::state::budget::{MAX_STEPS, Overrun};
use crate::engine::state::landing::{Landing, Marks};
use crate::engine::state::script::Draft;
use crate::graph::Acts;
use crate::ir::{Mark, Modes};
use crate::rules::automaton::Act;
use crate::rules::code::{Frame, slot};

/// After so many steps with something done, a walk begins to look out for paths that meet or go round.
const UNWATCHED_STEPS: u32 = 100;

/// A question to a piece's movement.
#[derive(Clone, Copy)]
pub struct Walk<S> {
    pub mover: Piece,
    /// Where it stands, which for a drop is `NOWHERE`, and where its paths begin.
    pub from: Square,
    pub origin: Square,
    /// The squares that count as occupied, which the mover's own does not.
    pub occupied: S,
    /// Where it may capture en passant.
    pub passant: S,
    pub wanted: Modes,
    /// Unless this is `NOWHERE`, paths that cannot take a piece there may be left out.
    pub target: Square,
    /// Whether only the piece's own movement counts, without what is lent to it.
    pub is_own: bool,
}

impl<S> Walk<S> {
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::of(self.mover, self.origin);
        frame[slot::MOVER] = self.mover.on(self.from);
        frame
    }
}

/// The ends of the paths that have done nothing on their way, whatever stands there.
#[derive(Clone, Copy)]
pub struct Ends<S> {
    pub quiet: S,
    pub capture: S,
}

impl<S: Set> Ends<S> {
    pub const NONE: Ends<S> = Ends { quiet: S::EMPTY, capture: S::EMPTY };
}

impl<S: Set> Test<S> {
    #[inline(always)]
    fn get(&self, cx: &mut Context<S>, frame: &mut Frame, marks: &Marks, paths: &Paths<S>) -> i64 {
        if self.reads_notes {
            cx.state
                .recall(paths.drafts.get((marks.draft as usize).wrapping_sub(1)).map_or(&[], |it| &it.notes));
        }
        self.value.get(cx, frame)
    }
}

impl<S: Set> Walker<S> {
    pub(super) fn edges(&self, node: &Node<S>) -> &[Edge] {
        &self.edges[node.edges.start as usize..node.edges.end as usize]
    }

    pub(super) fn begin(&self, paths: &mut Paths<S>, node: u32) {
        paths.walk += 1;
        if paths.visits.len() < self.nodes.len() {
            paths.visits.resize(self.nodes.len(), 0);
        }
        paths.open.clear();
        paths.open.push((node, Marks::NONE));
    }

    /// The squares on which a path of this entry can end in this position, and perhaps more.
    #[inline(always)]
    fn goals(&self, cx: &mut Context<S>, entry: &Entry<S>, walk: &Walk<S>, frame: &mut Frame) -> S {
        let (Onward { mut ends, takes, last_acts, .. }, friends) =
            (entry.onward, cx.state.of_side(walk.mover.side()));
        let [enemies, vacant] = [walk.occupied & !friends, !walk.occupied];
        if entry.gates[0].is_some_and(|it| !it.meets(enemies))
            || entry.gates[1].is_some_and(|it| !it.meets(vacant))
        {
            return S::EMPTY;
        }
        if walk.target != NOWHERE && !takes.has(walk.target) {
            ends = entry.onward.captures & S::of(walk.target);
        }
        for (act, squares) in [(bit::ENEMY, enemies), (bit::FRIEND, friends), (bit::OCCUPIED, walk.occupied)]
        {
            ends &= if last_acts & act == 0 { !S::EMPTY } else { squares };
        }
        entry
            .arrivals
            .as_deref()
            .into_iter()
            .chain(&*entry.last_tests)
            .fold(ends, |ends, test| test.select(cx, frame, ends))
    }

    /// Adds the ends of an entry's paths to `ends`, or to the landings if there is more to say of them.
    #[inline]
    pub fn walk(
        &self,
        cx: &mut Context<S>,
        entry: &Entry<S>,
        walk: &Walk<S>,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        let goals = self.goals(cx, entry, walk, frame);
        if !goals.is_empty() && entry.guards[0].as_ref().is_none_or(|guard| guard.holds(cx, frame)) {
            self.search(cx, entry, walk, goals, frame, paths, ends);
        }
    }

    #[allow(clippy::too_many_arguments)]
    fn search(
        &self,
        cx: &mut Context<S>,
        entry: &Entry<S>,
        walk: &Walk<S>,
        goals: S,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        self.begin(paths, entry.node);
        paths.drafts.clear();
        let (mut steps, prunes) = (0, goals != entry.onward.ends || walk.target != NOWHERE);
        // What has been tested on sets, to find the goals, need not be tested again.
        let is_plain = (entry.guards[1].is_none() || entry.arrivals.is_some())
            && walk.from != NOWHERE
            && walk.passant.is_empty();
        while let Some((mut index, marks)) = paths.open.pop() {
            let has_acted = marks != Marks::NONE;
            // The last way on from each node is followed at once, so a ride never touches the list.
            loop {
                if !has_acted {
                    if self.converges
                        && std::mem::replace(&mut paths.visits[index as usize], paths.walk) == paths.walk
                    {
                        break;
                    }
                } else if steps >= UNWATCHED_STEPS && self.is_repeated(index, marks, steps, paths) {
                    break;
                } else {
                    // The graph's size bounds a walk, but for the paths that have done something.
                    steps += 1;
                    if steps > MAX_STEPS || cx.state.budget.overrun.is_some() {
                        paths.landings.list.clear();
                        return cx.state.budget.run_over(Overrun::Walk(entry.span));
                    }
                }
                let node = &self.nodes[index as usize];
                let (here, mut onward) = (node.square, None);
                let is_empty = !walk.occupied.has(here) || (has_acted && marks.taken.contains(&here));
                frame[slot::HERE] = here.into();
                match node.plain_modes {
                    Some(Modes::NONE) => {}
                    _ if !goals.has(here) => {}
                    Some(modes)
                        if is_plain
                            && !has_acted
                            && node.tests & !entry.tested == 0
                            && (is_empty || takes_any_enemy(modes.and(walk.wanted))) =>
                    {
                        ends.quiet.add_if(here, modes.and(walk.wanted).has(Modes::QUIET));
                        ends.capture.add_if(here, !is_empty);
                    }
                    _ => self.land_all(cx, (node, marks), entry, walk, frame, paths, ends),
                }
                for edge in self.edges(node).iter().filter(|it| it.may_pass[usize::from(!is_empty)]) {
                    let ahead = &self.nodes[edge.next as usize];
                    let may_be_left = || walk.target != NOWHERE && !has_acted && !node.harms.has(walk.target);
                    if prunes && (!ahead.ends.meets(goals) || may_be_left() && !ahead.range.has(walk.target))
                    {
                        continue;
                    } else if edge.is_free && ahead.jump.is_none() {
                        paths.open.extend(onward.replace(edge.next).map(|next| (next, marks)));
                    } else if !walk.occupied.has(edge.gate) || marks.taken[0] != NOWHERE {
                        self.follow(cx, edge, walk, marks, frame, paths);
                    }
                }
                let Some(next) = onward else { break };
                index = next;
            }
        }
    }

    #[inline(never)]
    fn follow(
        &self,
        cx: &mut Context<S>,
        edge: &Edge,
        walk: &Walk<S>,
        marks: Marks,
        frame: &mut Frame,
        paths: &mut Paths<S>,
    ) -> Option<()> {
        let (marks, mut next) = (self.acts(cx, edge.acts, walk, marks, frame, paths)?, edge.next);
        if let Some((square, nodes)) = self.nodes[next as usize].jump.map(|it| &self.jumps[it as usize]) {
            next = (*nodes.get(square.get(cx, frame, &marks, paths) as usize)?)?;
        }
        paths.open.push((next, marks));
        Some(())
    }

    #[inline(never)]
    #[allow(clippy::too_many_arguments)]
    fn land_all(
        &self,
        cx: &mut Context<S>,
        (node, marks): (&Node<S>, Marks),
        entry: &Entry<S>,
        walk: &Walk<S>,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        for &(acts, modes) in self.landings[node.landings as usize].iter().filter(|it| it.1.has(walk.wanted))
        {
            if let Some(marks) = self.acts(cx, acts, walk, marks, frame, paths) {
                let landing =
                    Landing { to: node.square, modes: modes.and(walk.wanted), origin: walk.origin, marks };
                Self::land(cx, landing, entry, walk, frame, paths, ends);
            }
        }
    }

    #[cold]
    fn is_repeated(&self, node: u32, marks: Marks, steps: u32, paths: &mut Paths<S>) -> bool {
        if steps == UNWATCHED_STEPS {
            paths.seen.clear();
        }
        let draft = paths.drafts.get((marks.draft as usize).wrapping_sub(1)).cloned().unwrap_or_default();
        self.converges && !paths.seen.insert((node, Marks { draft: 0, ..marks }, draft))
    }

    #[inline(always)]
    fn land(
        cx: &mut Context<S>,
        mut landing: Landing,
        entry: &Entry<S>,
        walk: &Walk<S>,
        frame: &mut Frame,
        paths: &mut Paths<S>,
        ends: &mut Ends<S>,
    ) {
        if let Some(draft) = paths.drafts.get((landing.marks.draft as usize).wrapping_sub(1)) {
            landing.marks.draft = 0;
            // A path that has only kept notes gives a move like any other.
            if !draft.edits.is_empty()
                || draft.labels(&cx.rules.labels) != 0
                || cx.state.walls.has(landing.to)
            {
                let script = draft.script(&cx.rules.labels, entry.span);
                let Some(script) = script.settled(cx.state, walk.mover, walk.from, landing.to) else {
                    return;
                };
                landing.to = script.arrival;
                paths.landings.scripts.push(script);
                landing.marks.draft = paths.landings.scripts.len() as u32;
            }
        }
        let Landing { to, modes, .. } = landing;
        frame[slot::TO] = to.into();
        if entry.guards[1].as_ref().is_some_and(|guard| !guard.holds(cx, frame)) {
            return;
        }
        let takes_any_enemy = takes_any_enemy(modes);
        let is_special = match walk.occupied.has(to) {
            true => !takes_any_enemy && modes.has(Modes::TAKING),
            false => modes.has(Modes::EN_PASSANT) && walk.passant.has(to),
        };
        if is_special || landing.marks != Marks::NONE || walk.from == NOWHERE {
            paths.landings.list.push(landing);
        } else {
            ends.quiet.add_if(to, modes.has(Modes::QUIET));
            ends.capture.add_if(to, takes_any_enemy);
        }
    }

    /// Does what a path does on the square `here`; `None` if it cannot go on.
    #[inline(always)]
    fn acts(
        &self,
        cx: &mut Context<S>,
        acts: Acts,
        walk: &Walk<S>,
        mut marks: Marks,
        frame: &mut Frame,
        paths: &mut Paths<S>,
    ) -> Option<Marks> {
        let here = frame[slot::HERE] as Square;
        for &act in &self.acts[acts as usize] {
            let occupied = walk.occupied.has(here) && !marks.taken.contains(&here);
            match act {
                Act::Mark(Mark::Take) if occupied => {
                    marks.taken[usize::from(marks.taken[0] != NOWHERE)] = here
                }
                Act::Mark(Mark::Trail) => marks = marks.trailing(here),
                Act::Mark(Mark::Unload) => marks.unload = here,
                Act::Mark(Mark::Forget) if marks.draft == 0 => {}
                Act::Mark(Mark::Forget) => marks.draft = self.redraft(cx, None, marks.draft, frame, paths)?,
                Act::Mark(test) => passes(cx, test, here, occupied, walk).then_some(())?,
                Act::Test(index) => (self.tests[index].get(cx, frame, &marks, paths) != 0).then_some(())?,
                Act::Do(index) => marks.draft = self.redraft(cx, Some(index), marks.draft, frame, paths)?,
            }
        }
        Some(marks)
    }

    /// The number of the draft that a block makes of another. Without a block, its plans are dropped.
    #[inline(never)]
    fn redraft(
        &self,
        cx: &mut Context<S>,
        block: Option<usize>,
        number: u32,
        frame: &mut Frame,
        paths: &mut Paths<S>,
    ) -> Option<u32> {
        let mut draft = Draft::default();
        match paths.drafts.get((number as usize).wrapping_sub(1)) {
            Some(earlier) => {
                draft.notes.extend_from_slice(&earlier.notes);
                draft.edits.extend_from_slice(if block.is_some() { &earlier.edits } else { &[] });
            }
            None => draft.notes.resize(cx.rules.notes, S::EMPTY),
        }
        block.map_or(Some(()), |it| self.blocks[it].run(cx, frame, &mut draft))?;
        paths.drafts.push(draft);
        Some(paths.drafts.len() as u32)
    }
}

#[inline(always)]
fn takes_any_enemy(modes: Modes) -> bool {
    modes.and(Modes::CAPTURE.or(Modes::FRIEND)) == Modes::CAPTURE
}

/// Marks that test nothing pass.
#[inline(always)]
pub(super) fn passes<S: Set>(
    cx: &Context<S>,
    test: Mark,
    here: Square,
    occupied: bool,
    walk: &Walk<S>,
) -> bool {
    let is_friend = || cx.state.of_side(walk.mover.side()).has(here);
    match test {
        Mark::Empty => !occupied,
        Mark::Occupied | Mark::Take => occupied,
        Mark::Enemy => occupied && !is_friend() && !cx.state.walls.has(here),
        Mark::Friend => occupied && is_friend(),
        Mark::Trail | Mark::Unload | Mark::Forget => true,
    }
}
