//! Walks towards a king to find what keeps a path from it.

use super::flat_graph::{Entry, Walker};
use super::walker::{Walk, passes};

use super::path_graph::bit;
use crate::board::Set;
use crate::engine::fast::code::context::{Context, Paths};
use crate::engine::state::landing::Marks;
use crate::ir::Mark;
use crate::rules::automaton::Act;
use crate::rules::code::slot;

impl<S: Set> Walker<S> {
    /// Whether a path may take the piece on the target, if every guard and test that is not local were
    /// to pass. If not, that stays so until the mover, the target or a square added to `obstacles` changes.
    pub fn may_strike(
        &self,
        cx: &mut Context<S>,
        entry: &Entry<S>,
        walk: &Walk<S>,
        paths: &mut Paths<S>,
        obstacles: &mut S,
    ) -> bool {
        let (target, frame) = (walk.target, &mut walk.frame());
        frame[slot::HERE] = target.into();
        let takes_on_the_way = entry.onward.takes.has(target);
        let is_last = |index: usize| entry.onward.last_acts & bit::test(index) != 0 && !takes_on_the_way;
        let mut last_tests =
            self.tests.iter().enumerate().filter(|(index, test)| is_last(*index) && test.is_local);
        if !entry.strikes().has(target) || last_tests.any(|it| !it.1.value.holds(cx, frame)) {
            return false;
        }
        frame[slot::TO] = target.into();
        let guard = entry.guards[1].as_ref().filter(|_| entry.has_local_guard && !takes_on_the_way);
        if guard.is_some_and(|it| !it.holds(cx, frame)) {
            return false;
        }
        self.begin(paths, entry.node);
        while let Some((index, _)) = paths.open.pop() {
            if std::mem::replace(&mut paths.visits[index as usize], paths.walk) == paths.walk {
                continue;
            }
            let node = &self.nodes[index as usize];
            let (here, occupied) = (node.square, walk.occupied.has(node.square));
            frame[slot::HERE] = here.into();
            let landings = self.landings[node.landings as usize].iter().map(|it| (it.0, None));
            let edges = self.edges(node).iter().map(|it| (it.acts, Some(it.next)));
            'ways: for (acts, next) in landings.chain(edges) {
                let ahead = next.map(|next| &self.nodes[next as usize]);
                let (leads_there, harms) =
                    (ahead.map_or(here == target, |it| it.range.has(target)), node.harms.has(target));
                for &act in self.acts[acts as usize].iter().filter(|_| leads_there || harms) {
                    let (is_open, is_obstacle) = match act {
                        // A square whose piece is taken counts as empty, which this walk cannot follow.
                        Act::Mark(Mark::Take) if occupied => return true,
                        Act::Do(_) if harms => return true,
                        Act::Mark(test) => (passes(cx, test, here, occupied, walk), true),
                        Act::Test(index) if self.tests[index].is_local => {
                            (self.tests[index].value.holds(cx, frame), self.tests[index].reads_board)
                        }
                        _ => continue,
                    };
                    if !is_open {
                        obstacles.add_if(here, is_obstacle);
                        continue 'ways;
                    }
                }
                match (next, ahead.and_then(|it| it.jump)) {
                    _ if !leads_there => {}
                    (Some(next), None) => paths.open.push((next, Marks::NONE)),
                    _ => return true,
                }
            }
        }
        false
    }
}
