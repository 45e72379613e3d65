//! Principal variation search, with the pruning, reductions and extensions that the rules allow.

use smallvec::SmallVec;

use super::score::{INFINITE, LIKELY, MAX_PLY, WIN};
use super::table::{Bound, Entry, tag};
use super::worker::{BAD_CAPTURE, Candidate, FIRST, KILLER, Worker};
use crate::board::NOWHERE;

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether it is expected to refute the move before it.
    pub cuts: bool,
}

impl Node {
    /// Whether it only has to say on which side of a bound the score lies.
    fn is_scout(self) -> bool {
        self.beta - self.alpha == 1
    }

    fn scouting(self, beta: i32, depth: i32) -> Node {
        Node { alpha: beta - 1, beta, depth, ..self }
    }
}

/// A logarithm in sixteenths, without floats, so that all machines search alike.
fn log(value: usize) -> i32 {
    let value = value.clamp(1, 1 << 20);
    (16 * value.ilog2() as usize + (value << 4 >> value.ilog2()) - 16) as i32
}

/// How much less deeply a late move is searched, in 1024ths of a half move.
pub fn reduction(depth: i32, number: usize) -> i32 {
    800 + log(depth as usize) * log(number) * 13 / 16
}

impl Worker<'_> {
    /// Searches the position after a move. `node` is as the mover sees it, who may have the turn again.
    #[inline(always)]
    pub fn reply(&mut self, ours: bool, node: Node) -> i32 {
        let node = Node { ply: node.ply + 1, ..node };
        match self.is_our_turn() == ours {
            true => self.search(Node { cuts: !node.cuts && node.is_scout(), ..node }, 0),
            false => -self.search(Node { alpha: -node.beta, beta: -node.alpha, ..node }, 0),
        }
    }

    /// `excluded` is the tag of a move to leave out, or 0.
    fn search(&mut self, mut node: Node, excluded: u32) -> i32 {
        let (ply, now, is_scout) = (node.ply, self.path.now(), node.is_scout());
        if node.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(node.alpha, node.beta, ply, 0, NOWHERE);
        }
        self.frames[ply].line.clear();
        if self.visit() {
            return 0;
        }
        if let Some(score) = self.path.ending(self.endings, ply) {
            return score;
        }
        // No win from here is shorter than one that is already known.
        (node.alpha, node.beta) = (node.alpha.max(ply as i32 - WIN), node.beta.min(WIN - ply as i32));
        if node.alpha >= node.beta {
            return node.alpha;
        }
        let entry = self.shared.table.get(now.key, ply);
        let is_late = self.endings.move_count.is_some_and(|(moves, _)| now.idle_plies + 10 > 2 * moves);
        if let Some(entry) = entry.filter(|it| it.depth >= node.depth && it.decides(node.beta))
            && is_scout
            && excluded == 0
            && !is_late
        {
            return entry.score;
        }
        let raw = match entry {
            _ if now.in_check => 0,
            Some(entry) => entry.evaluation,
            None => self.evaluate(),
        };
        let evaluation = (!now.in_check).then(|| self.faded(raw));
        self.frames[ply].evaluation = evaluation;
        self.frames[ply + 2].killers = [0; 2];
        let earlier = ply.checked_sub(2).and_then(|it| self.frames[it].evaluation);
        let improves = evaluation.is_some_and(|now| earlier.is_none_or(|earlier| now > earlier));
        if let Some(evaluation) = evaluation.filter(|_| is_scout && excluded == 0 && node.beta.abs() < LIKELY)
        {
            let known = entry.filter(|it| it.decides(evaluation) && it.score.abs() < LIKELY);
            if let Some(score) = self.refute_early(node, known.map_or(evaluation, |it| it.score), improves) {
                return score;
            }
        }
        // A position that was never worth a deep look is unlikely to be so now.
        if node.depth >= 4 && entry.is_none_or(|it| it.tag == 0) && (node.cuts || !is_scout) {
            node.depth -= 1;
        }

        let (start, first) = (self.moves.len(), self.candidates.len());
        self.path.core.legal_moves(&mut self.moves);
        if self.moves.len() == start {
            return self.path.stuck(self.endings, ply);
        }
        let (best, best_tag) = self.search_moves(node, start, entry, excluded, improves);
        self.moves.truncate(start);
        self.candidates.truncate(first);
        if excluded == 0 && !self.is_stopped {
            let bound = match best {
                _ if best >= node.beta => Bound::Lower,
                _ if best > node.alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let entry = Entry { tag: best_tag, score: best, evaluation: raw, depth: node.depth, bound };
            self.shared.table.put(now.key, ply, entry);
        }
        best
    }

    /// The score, if the side stands so well that its moves need not be looked at.
    fn refute_early(&mut self, node: Node, estimate: i32, improves: bool) -> Option<i32> {
        let (shortcuts, Node { beta, depth, ply, .. }) = (self.shared.shortcuts, node);
        if shortcuts.futility && depth <= 7 && estimate - 80 * (depth - i32::from(improves)) - 10 >= beta {
            return Some((estimate + beta) / 2);
        }
        let has_passed = self.recent(ply)[0] == 0 || self.frames[ply].has_passed;
        if !shortcuts.null_move || depth < 3 || estimate < beta || has_passed {
            return None;
        }
        let officers = self.path.core.officers(&self.shared.evaluation.model.lens);
        if officers == 0 {
            return None;
        }
        let (ours, reduced) = (self.is_our_turn(), depth - 4 - depth / 4 - ((estimate - beta) / 200).min(3));
        self.frames[ply].slot = 0;
        self.path.pass();
        let mut score = self.reply(ours, Node { depth: reduced, cuts: false, ..node });
        self.path.undo();
        // With few pieces a side may be in zugzwang, so a real move must bear the pass out.
        if score >= beta && (officers == 1 || depth >= 12) {
            self.frames[ply].has_passed = true;
            score = score.min(self.search(Node { depth: reduced.max(depth / 2), ..node }, 0));
            self.frames[ply].has_passed = false;
        }
        (score >= beta).then_some(if score >= LIKELY { beta } else { score })
    }

    /// Returns the best score, and the tag of its move if it beats alpha.
    fn search_moves(
        &mut self,
        mut node: Node,
        start: usize,
        entry: Option<Entry>,
        excluded: u32,
        improves: bool,
    ) -> (i32, u32) {
        let (Node { depth, ply, .. }, first, is_scout) = (node, self.candidates.len(), node.is_scout());
        let (ours, count, shortcuts) = (self.is_our_turn(), self.moves.len() - start, self.shared.shortcuts);
        let (evaluation, recent) = (self.frames[ply].evaluation, self.recent(ply));
        // The other moves are ranked only if the table's move fails.
        let wanted = if excluded != 0 { excluded } else { entry.map_or(0, |it| it.tag) };
        let hinted = self.moves[start..].iter().copied().find(|&mv| wanted != 0 && tag(mv) == wanted);
        let mut hinted =
            hinted.filter(|_| excluded == 0).map(|mv| Candidate { rank: FIRST, ..self.candidate(mv) });
        let mut tried: SmallVec<[Candidate; 12]> = SmallVec::new();
        let (mut best, mut best_tag, mut number, mut next) = (-INFINITE, 0, 0, None);
        let enough =
            ((3 + depth * depth) >> u32::from(!improves) << u32::from(shortcuts.quiet_wins)) as usize;
        loop {
            let it = if let Some(it) = hinted.take() {
                it
            } else {
                let index = *next.get_or_insert_with(|| {
                    self.rank_moves(start, ply, wanted);
                    first
                });
                if index == self.candidates.len() {
                    break;
                }
                next = Some(index + 1);
                self.pick(index, index - first)
            };
            number += 1;
            let is_quiet = it.gain == 0;
            let history = if is_quiet { self.history.quiet(it.tag, it.slot, recent) } else { 0 };
            let mut cut = reduction(depth, number);
            // A side is only called lost once all its moves have been tried.
            if best > -LIKELY && shortcuts.futility {
                let left = (depth - 1 - cut / 1024 + history / 8000).max(0);
                let is_hopeless = if is_quiet && !it.outline.checks {
                    number > enough + 1
                        || depth <= 4 && history < -3500 * depth
                        || left <= 6 && evaluation.is_some_and(|it| it + 110 + 100 * left <= node.alpha)
                        || left <= 7 && !self.exchange_wins(it.mv, -30 * left * left - 20)
                } else {
                    depth <= 7
                        && (is_quiet || it.rank < BAD_CAPTURE / 2)
                        && !self.exchange_wins(it.mv, -110 * depth)
                };
                if is_hopeless {
                    continue;
                }
            }

            let may_extend = (ply as i32) < 2 * self.root_depth;
            let mut extension = i32::from(count == 1 && may_extend);
            if let Some(entry) = entry.filter(|entry| entry.depth + 3 >= depth && entry.bound != Bound::Upper)
                && it.rank == FIRST
                && depth >= 6
                && count > 1
                && may_extend
                && entry.score.abs() < LIKELY
            {
                // If no other move comes near this one, it deserves a deeper look.
                let bar = entry.score - 2 * depth;
                match self.search(node.scouting(bar, (depth - 1) / 2), it.tag) {
                    others if others < bar => extension = 1,
                    _ if bar >= node.beta => return (bar, 0),
                    _ if entry.score >= node.beta || node.cuts => extension = -1,
                    _ => {}
                }
            }

            self.frames[ply].slot = it.slot;
            self.path.play(it.mv);
            let checks = self.path.now().in_check;
            extension =
                extension.max(if checks && may_extend && number <= 3 && it.rank > 0 { 1 } else { -1 });
            let full = depth - 1 + extension;
            let mut score = INFINITE;
            if number > 1 {
                cut += 1024 * (i32::from(node.cuts) + i32::from(!improves) - i32::from(!is_scout))
                    - 1024 * (i32::from(checks) + i32::from(it.rank >= KILLER) + i32::from(!is_quiet))
                    - history / 10;
                let may_reduce = depth >= 2 && number > 1 + usize::from(!is_scout) && full > 1;
                let reduced = if may_reduce { (full - cut / 1024).clamp(1, full) } else { full };
                let scout = node.scouting(node.alpha + 1, reduced);
                score = self.reply(ours, Node { cuts: reduced < full || !node.cuts, ..scout });
                if score > node.alpha && reduced < full {
                    score = self.reply(ours, Node { depth: full, cuts: !node.cuts, ..scout });
                }
            }
            if number == 1 || !is_scout && score > node.alpha {
                score = self.reply(ours, Node { depth: full, cuts: is_scout && !node.cuts, ..node });
            }
            self.path.undo();
            if self.is_stopped {
                return (0, 0);
            }

            best = best.max(score);
            if score > node.alpha {
                (node.alpha, best_tag) = (score, it.tag);
                if !is_scout {
                    self.extend_line(ply, it.mv);
                }
                if score >= node.beta {
                    self.reward(it, &tried, depth, ply);
                    break;
                }
            }
            if tried.len() < 32 {
                tried.push(it);
            }
        }
        (if number == 0 { node.alpha } else { best }, best_tag)
    }
}
