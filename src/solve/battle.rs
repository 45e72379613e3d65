//! Direct, self and reflex play: can the attacker force the goal? Lengths count his moves.

use super::aim::{Aim, Branch, Goal};
use super::search::Search;
use super::table::Entry;

/// An entry has the shortest length known to succeed, or 0, and the longest known to fail.
#[inline]
fn settles([enough, too_short]: Entry, length: u8) -> Option<bool> {
    if length <= too_short { Some(false) } else { (enough != 0 && length >= enough).then_some(true) }
}

impl Search<'_> {
    /// Whether the attacker succeeds in a whole branch.
    #[inline]
    pub fn battle_succeeds(&mut self, branch: &Branch) -> bool {
        let (attack, longest) = (&branch.turns[0], branch.longest);
        if branch.starts_with_defence {
            self.all_defences_fail(branch, longest)
        } else if longest == 1 && !branch.ends_with_defence && attack.constraint.is_none() {
            attack.ends.as_ref().is_some_and(|ends| self.can_reach(ends))
        } else {
            self.attack_wins(branch, longest)
        }
    }

    /// The fewest moves in which the attack just played succeeds, itself included.
    pub fn length_needed(&mut self, branch: &Branch) -> Option<u8> {
        let (first, most) = (if branch.has_least_length() { branch.longest } else { 1 }, branch.longest);
        self.defence_fails(branch, most)
            .then(|| (first..most).find(|&length| self.defence_fails(branch, length)).unwrap_or(most))
    }

    #[inline]
    fn battle_key(&self, branch: &Branch, length: u8) -> u64 {
        let state = [self.spare_defences, if branch.has_least_length() { length } else { 0 }];
        self.core.key()
            ^ branch.salt
            ^ u64::from(u16::from_le_bytes(state)).wrapping_mul(0xa076_1d64_78bd_642f)
    }

    /// What `attack_wins` would say, if the table has it.
    pub fn known_result(&self, branch: &Branch, length: u8) -> Option<bool> {
        settles(self.recall(self.battle_key(branch, length)), length)
    }

    /// Whether the attacker, to move, succeeds in at most `length` moves.
    pub fn attack_wins(&mut self, branch: &Branch, length: u8) -> bool {
        let constraint = branch.turns[0].constraint.as_ref();
        if length == 0
            || self.halted
            || self.has_lost_mating_pieces()
            || constraint.is_some_and(|it| it.recalls_move() && !self.holds(it))
        {
            return false;
        }
        let key = self.battle_key(branch, length);
        let entry @ [enough, too_short] = self.recall(key);
        if let Some(wins) = settles(entry, length) {
            return wins;
        }
        if constraint.is_some_and(|it| !self.holds(it)) {
            self.remember(key, [0, u8::MAX]);
            return false;
        }
        // A short win is far cheaper to find than a long one.
        let deepens = (self.shared.shortcuts || self.is_restricted(branch)) && !branch.has_least_length();
        let first = if deepens { too_short + 1 } else { length };
        match (first..=length).find(|&length| self.has_attack(branch, length)) {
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

    fn has_attack(&mut self, branch: &Branch, length: u8) -> bool {
        let ends = branch.ends(0, length);
        if length == 1 && !branch.ends_with_defence && ends.is_none_or(|it| !matches!(it, Aim::Play(_))) {
            return ends.is_some_and(|ends| self.can_reach(ends));
        }
        let left = || [length - 1, length - u8::from(!branch.ends_with_defence)];
        let must_force_mate = length == 1
            && ends.is_none()
            && !branch.parries
            && matches!(branch.turns[1].ends, Some(Aim::Goal(Goal::Mate)));
        let moves = if must_force_mate && self.shared.shortcuts {
            let start = self.stack.len();
            self.core.forcing_moves(&mut self.stack);
            start..self.stack.len()
        } else {
            self.push_moves(ends)
        };
        self.any_move(branch, moves, 2 * usize::from(length), |it, mv| {
            it.after_guided(mv, (branch, left), |it| it.defence_fails(branch, length))
        })
    }

    /// Whether the attacker succeeds, having just made the first of at most `length` moves.
    #[inline]
    pub fn defence_fails(&mut self, branch: &Branch, length: u8) -> bool {
        let Some(ends) = branch.ends(0, length) else { return self.all_defences_fail(branch, length) };
        // A mate is looked for only if the defences, which are needed anyway, turn out to be none.
        if length > 1 && ends.leaves_no_move() && !branch.parries && !self.is_restricted(branch) {
            return self.try_defences(branch, length).unwrap_or_else(|| self.holds(ends));
        }
        self.holds(ends) || self.all_defences_fail(branch, length)
    }

    /// The same, if that attack has not ended the play.
    #[inline]
    pub fn all_defences_fail(&mut self, branch: &Branch, length: u8) -> bool {
        if length == 1 && !branch.ends_with_defence {
            false
        } else if branch.parries && !self.is_check() {
            self.after_pass(false, |it| it.attack_wins(branch, length - 1))
        } else if self.is_restricted(branch) {
            self.if_admissible(branch, length, |it| it.try_defences(branch, length)) == Some(true)
        } else {
            self.try_defences(branch, length) == Some(true)
        }
    }

    /// `None` if the defender may not move, or cannot.
    fn try_defences(&mut self, branch: &Branch, length: u8) -> Option<bool> {
        let defence = &branch.turns[1];
        if defence.constraint.as_ref().is_some_and(|it| !self.holds(it)) {
            return None;
        }
        if length == 1 {
            return defence.ends.as_ref().map(|ends| self.must_reach(branch, ends));
        }
        let moves = self.push_moves(branch.ends(1, length));
        let refutes = |it: &mut Self, mv| it.after(mv, |it| it.has_refuted(branch, length));
        (!moves.is_empty()).then(|| !self.any_move(branch, moves, 2 * usize::from(length) - 1, refutes))
    }

    /// Whether the defence just played holds against an attack of `length` moves, the first included.
    #[inline]
    pub fn has_refuted(&mut self, branch: &Branch, length: u8) -> bool {
        !(branch.ends(1, length).is_some_and(|it| self.holds(it)) || self.attack_wins(branch, length - 1))
    }
}
