//! Help and series play, where nobody resists. Lengths are exact.

use std::ops::Range;

use super::aim::{Aim, Branch, Kind, Turn};
use super::search::Search;
use crate::engine::Move;

/// A point in a branch: whose turn it is, and how much is left to play.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub branch: &'a Branch,
    /// An index into the branch's turns.
    pub turn: usize,
    pub length: u8,
}

impl Branch {
    /// Where its lines begin, shortest first.
    #[inline]
    pub fn stages(&self) -> impl Iterator<Item = Stage<'_>> {
        (self.shortest..=self.longest)
            .map(|length| Stage { branch: self, turn: 0, length })
            .filter(|it| it.can_end() && (it.length > 0 || self.kind == Kind::Help))
    }

    /// The same if the first side passes.
    pub fn set_stages(&self) -> impl Iterator<Item = Stage<'_>> {
        let lengths = if self.kind == Kind::Help { self.shortest.max(1) - 1..self.longest } else { 0..1 };
        lengths.map(|length| Stage { branch: self, turn: 1, length }).filter(|it| it.can_end())
    }
}

impl<'a> Stage<'a> {
    /// What must hold after the last move.
    #[inline]
    pub fn ends(self) -> Option<&'a Aim> {
        let is_second =
            self.branch.kind == Kind::Help && (self.turn + usize::from(self.length)).is_multiple_of(2);
        self.branch.turns[usize::from(is_second)].ends.as_ref()
    }

    /// A line without moves counts only if other play follows it.
    #[inline]
    fn can_end(self) -> bool {
        self.ends().is_some_and(|ends| self.length > 0 || ends.has_play())
    }

    #[inline]
    pub fn is_last(self) -> bool {
        self.length == 1 && (self.turn == 0 || self.branch.kind == Kind::Help)
    }

    #[inline]
    fn turn(self) -> &'a Turn {
        &self.branch.turns[self.turn]
    }

    /// An entry of the table covers lengths that are this far apart.
    #[inline]
    fn stride(self) -> u8 {
        if self.branch.kind == Kind::Help { 2 } else { 1 }
    }

    #[inline]
    fn salt(self) -> u64 {
        let is_odd = self.branch.kind == Kind::Help && self.length % 2 == 1;
        self.branch.salt ^ if is_odd { 0xe703_7ed1_a0b4_28db } else { 0 }
    }

    /// The most moves that each turn has after the next.
    #[inline]
    fn left_after_move(self) -> [u8; 2] {
        let length = self.length - 1;
        match (self.branch.kind, self.turn) {
            (Kind::Help, 0) => [length / 2, length.div_ceil(2)],
            (Kind::Help, _) => [length.div_ceil(2), length / 2],
            (_, 0) => [length, if self.branch.parries { length } else { 0 }],
            _ => [self.length, length],
        }
    }

    /// After a move of help play.
    #[inline]
    fn next(self) -> Stage<'a> {
        Stage { turn: self.turn ^ 1, length: self.length - 1, ..self }
    }
}

impl Search<'_> {
    /// Asks something after a move that is not the last. Within a series the mover moves again, so the
    /// answer is the default if he has given a check that may not be parried, or if the play has stopped.
    #[inline(always)]
    pub fn after_step<'a, T: Default>(
        &mut self,
        mv: Move,
        stage: Stage<'a>,
        ask: impl FnOnce(&mut Self, Stage<'a>) -> T,
    ) -> T {
        self.after_guided(mv, (stage.branch, || stage.left_after_move()), |it| {
            let is_series = stage.branch.kind == Kind::Series;
            let is_check = is_series && stage.turn == 0 && it.is_check();
            if is_check && !stage.branch.parries
                || stage.turn().stop.as_ref().is_some_and(|aim| it.holds(aim))
            {
                T::default()
            } else if !is_series || is_check {
                ask(it, stage.next())
            } else if stage.turn == 1 {
                ask(it, Stage { turn: 0, ..stage })
            } else {
                it.after_pass(false, |it| ask(it, Stage { length: stage.length - 1, ..stage }))
            }
        })
    }

    pub fn may_move(&mut self, stage: Stage) -> bool {
        !self.has_lost_mating_pieces() && stage.turn().constraint.as_ref().is_none_or(|it| self.holds(it))
    }

    pub fn has_line(&mut self, stage: Stage) -> bool {
        let (Some(ends), length) = (stage.ends(), stage.length) else { return false };
        if length == 0 {
            return self.holds(ends);
        }
        if stage.turn().constraint.as_ref().is_some_and(|it| it.recalls_move() && !self.holds(it)) {
            return false;
        }
        // Every length from the first to the last is known to fail.
        let key = self.core.key() ^ stage.salt();
        let [first, last] = self.recall(key);
        if (first..=last).contains(&length) || self.halted {
            return false;
        }
        let found = self.may_move(stage)
            && if stage.is_last() { self.has_last_move(stage, ends) } else { self.has_step(stage) };
        if !found {
            let step = stage.stride();
            let adjoins = last != 0 && (length == last + step || length + step == first);
            self.remember(key, if adjoins { [first.min(length), last.max(length)] } else { [length; 2] });
        }
        found
    }

    /// Drops the moves after which there is known to be no line. Asking the table about all of them in a
    /// row lets the waits for memory overlap.
    fn sift(&mut self, moves: Range<usize>, next: Stage) -> Range<usize> {
        // A move that is made twice costs less than a wait, unless a guide would have refused it anyway.
        let (passes, makes) =
            (next.branch.kind == Kind::Series, self.follower.is_none() && self.has_large_table());
        self.core.keys_after(&self.stack[moves.clone()], passes, makes, &mut self.keys);
        let (salt, mut kept) = (next.salt(), moves.start);
        self.touch(salt);
        for (index, at) in moves.clone().zip(0..) {
            let [first, last] = self.keys[at].map_or([0; 2], |key| self.recall(key ^ salt));
            self.stack[kept] = self.stack[index];
            kept += usize::from(!(first..=last).contains(&next.length));
        }
        moves.start..kept
    }

    /// Asks something of the play that follows a last move.
    #[inline(always)]
    pub fn after_last<T: Default>(&mut self, mv: Move, stage: Stage, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.after_guided(mv, (stage.branch, || [0; 2]), ask)
    }

    #[inline]
    fn has_last_move(&mut self, stage: Stage, ends: &Aim) -> bool {
        if self.follower.is_none() || !ends.has_play() {
            return self.can_reach(ends);
        }
        let moves = self.push_last_moves(ends);
        let found = moves.clone().any(|index| self.after_last(self.stack[index], stage, |it| it.holds(ends)));
        self.stack.truncate(moves.start);
        found
    }

    fn has_step(&mut self, stage: Stage) -> bool {
        let mut moves = self.push_moves(None);
        if let Some(follower) = &self.follower {
            moves.end = moves.start
                + follower.narrow(
                    (stage.branch, self.plies),
                    &mut self.stack[moves.clone()],
                    stage.left_after_move(),
                );
        }
        match stage.branch.kind {
            _ if !self.shared.shortcuts => {}
            Kind::Help => moves = self.sift(moves, stage.next()),
            // A check is never followed by a pass, so the table has no such position.
            _ if stage.turn == 0 => moves = self.sift(moves, Stage { length: stage.length - 1, ..stage }),
            _ => {}
        }
        let found = moves.clone().any(|index| self.after_step(self.stack[index], stage, Self::has_line));
        self.stack.truncate(moves.start);
        found
    }

    /// Reports each line that begins with `path`. `line` leads to this position.
    pub fn lines(
        &mut self,
        path: &[Move],
        stage: Stage,
        line: &mut Vec<Move>,
        report: &mut dyn FnMut(&[Move]),
    ) {
        let moves = match (path.first(), stage.ends()) {
            (Some(&mv), _) => vec![mv],
            (None, _) if !self.has_line(stage) => return,
            (None, _) if stage.length == 0 => return report(line),
            (None, Some(ends)) if stage.is_last() && ends.has_play() => {
                let mut moves = self.sorted_moves(Some(ends));
                moves.retain(|&mv| self.after_last(mv, stage, |it| it.holds(ends)));
                self.heed_limit();
                moves
            }
            (None, Some(ends)) if stage.is_last() => self.moves_to(ends),
            (None, _) => self.sorted_moves(None),
        };
        for mv in moves {
            self.halted |= stage.is_last() && self.shared.must_stop();
            if self.halted {
                return;
            }
            line.push(mv);
            if stage.is_last() {
                report(line);
            } else {
                let path = path.get(1..).unwrap_or_default();
                self.after_step(mv, stage, |it, stage| it.lines(path, stage, line, report));
            }
            line.pop();
        }
    }

    /// The ways to go on from `path`, which is the start of a line and leaves more than one move.
    pub fn branches(&mut self, path: &[Move], stage: Stage) -> Vec<Move> {
        match path {
            [] if self.may_move(stage) => self.sorted_moves(None),
            [] => Vec::new(),
            [mv, rest @ ..] => self.after_step(*mv, stage, |it, stage| it.branches(rest, stage)),
        }
    }
}
