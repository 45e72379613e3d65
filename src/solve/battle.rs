//! Direct, self and reflex play: can the attacker force the goal? Lengths count his moves.

use super::search::Search;
use super::stipulation::Play;
use super::table::Entry;

/// An entry has the shortest length known to succeed, or 0, and the longest known to fail.
#[inline]
fn settles([enough, too_short]: Entry, length: u8) -> Option<bool> {
    if length <= too_short { Some(false) } else { (enough != 0 && length >= enough).then_some(true) }
}

impl Search<'_> {
    /// What `attack_wins` would say, if the table has it.
    pub fn known_result(&self, length: u8) -> Option<bool> {
        settles(self.recall(self.core.key()), length)
    }

    /// Whether the attacker, to move, succeeds in at most `length` moves.
    pub fn attack_wins(&mut self, length: u8) -> bool {
        if length == 0 || self.halted {
            return false;
        }

        let key = self.core.key();
        let entry @ [enough, too_short] = self.recall(key);
        if let Some(wins) = settles(entry, length) {
            return wins;
        }
        if self.is_obliged() {
            self.remember(key, [0, u8::MAX]);
            return false;
        }
        // A short win is far cheaper to find than a long one.
        let first = if self.shared.shortcuts { too_short + 1 } else { length };
        match (first..=length).find(|&length| self.has_attack(length)) {
            Some(won) => {
                self.remember(key, [won, if won > first { won - 1 } else { too_short }]);
                true
            }
            None => {
                self.remember(key, [enough, length]);
                false
            }
        }
    }

    /// Whether the attacker of a reflex problem, to move, must reach the goal himself.
    pub fn is_obliged(&mut self) -> bool {
        self.play == Play::Reflex && self.can_reach_goal()
    }

    fn has_attack(&mut self, length: u8) -> bool {
        if length == 1 && self.play == Play::Direct {
            return self.can_reach_goal();
        }
        let moves = self.push_moves();
        self.any_move(moves, 2 * usize::from(length), |it, mv| it.after(mv, |it| it.defence_fails(length)))
    }

    /// Whether the attacker succeeds, having just made the first of at most `length` moves.
    pub fn defence_fails(&mut self, length: u8) -> bool {
        let play = self.play;
        match play {
            Play::Direct if length == 1 => return self.is_goal(),
            Play::Compelled if length == 1 => return self.must_reach_goal(),
            Play::Reflex | Play::SemiReflex if self.can_reach_goal() => return true,
            _ if length == 1 => return false,
            _ => {}
        }
        let moves = self.push_moves();
        if moves.is_empty() {
            return self.play == Play::Direct && self.is_goal();
        }
        !self.any_move(moves, 2 * usize::from(length) - 1, |it, mv| it.after(mv, |it| it.has_refuted(length)))
    }

    /// Whether the defence just played holds against an attack of `length` moves, the first included.
    #[inline]
    pub fn has_refuted(&mut self, length: u8) -> bool {
        !(self.play == Play::Compelled && self.is_goal() || self.attack_wins(length - 1))
    }
}
