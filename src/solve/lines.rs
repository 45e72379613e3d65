//! Help and series play, where nobody resists until the last move. Lengths count half moves, exactly.

use std::ops::Range;

use super::Ply;
use super::search::Search;
use super::stipulation::Play;
use crate::engine::Move;

impl Search<'_> {
    /// The lengths of the lines that are wanted, shortest first.
    pub fn line_lengths(&self) -> Vec<u8> {
        let (stipulation, set_play) = (self.shared.problem.stipulation, self.shared.set_play);
        let longest = stipulation.length() - u8::from(set_play);
        match self.play {
            Play::SeriesHelp | Play::SeriesSelf if set_play => vec![1],
            _ if stipulation.exact => vec![longest],
            Play::Help | Play::HelpSelf => (2 - longest % 2..=longest).step_by(2).collect(),
            Play::Series => (1..=longest).collect(),
            _ => (2..=longest).collect(),
        }
    }

    /// Asks something after a move that is not the last of `length`. Within a series the mover moves
    /// again, so the answer is the default if he has given check, or has already forced the goal.
    #[inline(always)]
    pub fn after_step<T: Default>(&mut self, mv: Move, length: u8, ask: impl FnOnce(&mut Self) -> T) -> T {
        let again = self.play == Play::Series || !self.play.is_help() && length > 2;
        self.after(mv, |it| match again {
            false => ask(it),
            true if it.is_check() || it.play == Play::SeriesSelf && it.must_reach_goal() => T::default(),
            true => it.after_pass(ask),
        })
    }

    /// Whether the other side must reach the goal. One move nearly always shows that it need not, which
    /// is quicker than asking the table.
    fn ends_in_compulsion(&self, length: u8) -> bool {
        length == 1 && matches!(self.play, Play::HelpSelf | Play::SeriesSelf)
    }

    fn has_line(&mut self, length: u8) -> bool {
        if self.ends_in_compulsion(length) {
            return !self.halted && self.must_reach_goal();
        }
        // Every length from the first to the last is known to fail.
        let key = self.core.key();
        let [first, last] = self.recall(key);
        if (first..=last).contains(&length) || self.halted {
            return false;
        }
        let found = if length == 1 { self.can_reach_goal() } else { self.has_step(length) };
        if !found {
            // In help play the side to move fixes a length's parity, so the lengths between never come up.
            let step = if self.play.is_help() { 2 } else { 1 };
            let adjoins = last != 0 && (length == last + step || length + step == first);
            self.remember(key, if adjoins { [first.min(length), last.max(length)] } else { [length; 2] });
        }
        found
    }

    /// Drops the moves after which there is known to be no line of this length. Asking the table about all
    /// of them in a row lets the waits for memory overlap.
    fn sift(&mut self, moves: Range<usize>, length: u8) -> Range<usize> {
        self.keys.clear();
        for index in moves.clone() {
            let key = self.after(self.stack[index], |it| it.core.key());
            self.keys.push(key);
        }
        self.touch(&self.keys);
        let mut kept = moves.start;
        for (index, at) in moves.clone().zip(0..) {
            let [first, last] = self.recall(self.keys[at]);
            self.stack[kept] = self.stack[index];
            kept += usize::from(!(first..=last).contains(&length));
        }
        moves.start..kept
    }

    fn has_step(&mut self, length: u8) -> bool {
        let mut moves = self.push_moves();
        if self.shared.shortcuts && self.play.is_help() && !self.ends_in_compulsion(length - 1) {
            moves = self.sift(moves, length - 1);
        }
        let found = moves
            .clone()
            .any(|index| self.after_step(self.stack[index], length, |it| it.has_line(length - 1)));
        self.stack.truncate(moves.start);
        found
    }

    /// Reports each line of `length` half moves that begins with `path`. `line` leads to this position.
    pub fn lines(
        &mut self,
        path: &[Move],
        length: u8,
        line: &mut Vec<Move>,
        report: &mut dyn FnMut(&[Move]),
    ) {
        let moves = match path.first() {
            Some(&mv) => vec![mv],
            None if !self.has_line(length) => return,
            None if length == 1 => self.goal_moves(),
            None => self.sorted_moves(),
        };
        for mv in moves {
            self.halted |= length == 1 && self.shared.must_stop();
            if self.halted {
                return;
            }
            line.push(mv);
            if length == 1 {
                report(line);
            } else {
                let path = path.get(1..).unwrap_or_default();
                self.after_step(mv, length, |it| it.lines(path, length - 1, line, report));
            }
            line.pop();
        }
    }

    /// The ways to go on from `path`, which is the start of a line of `length` half moves.
    pub fn branches(&mut self, path: &[Move], length: u8) -> Vec<Move> {
        match path {
            [] => self.sorted_moves(),
            [mv, rest @ ..] => self.after_step(*mv, length, |it| it.branches(rest, length - 1)),
        }
    }

    /// A line from this position as it is printed.
    pub fn describe_line(&mut self, line: &[Move]) -> Vec<Ply> {
        let skipped =
            usize::from(self.shared.problem.stipulation.has_half_move()) + usize::from(self.shared.set_play);
        let number = |index: usize| match self.play {
            Play::Help | Play::HelpSelf => (((index + skipped) / 2 + 1) as u8, (index + skipped) % 2 == 1),
            Play::SeriesHelp | Play::SeriesSelf if index + 1 == line.len() => (index.max(1) as u8, true),
            _ => (index as u8 + 1, false),
        };
        let numbered: Vec<_> = line.iter().enumerate().map(|(index, &mv)| (mv, number(index))).collect();
        let mut plies = Vec::new();
        self.describe_from(&numbered, &mut plies);
        plies
    }

    fn describe_from(&mut self, line: &[(Move, (u8, bool))], plies: &mut Vec<Ply>) {
        if let [(mv, number), rest @ ..] = line {
            plies.push(self.describe(*mv, *number, rest.is_empty()));
            self.after_step(*mv, line.len() as u8, |it| it.describe_from(rest, plies));
        }
    }
}
