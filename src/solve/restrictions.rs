//! The options that make a long search short by leaving out some play. They can lose solutions.

use super::aim::Branch;
use super::search::Search;

impl Search<'_> {
    #[inline]
    pub fn is_restricted(&self, branch: &Branch) -> bool {
        self.shared.is_restricted && branch.is_root()
    }

    #[inline]
    pub fn has_lost_mating_pieces(&self) -> bool {
        self.shared.mating_side.is_some_and(|side| self.core.has_bare_king(side))
    }

    /// Asks something of the position after the first of `length` attacks, unless that one is left out.
    pub fn if_admissible<T: Default>(
        &mut self,
        branch: &Branch,
        length: u8,
        ask: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.is_restricted(branch) {
            return ask(self);
        }
        let (wishes, left) = (self.shared.problem.wishes, length - 1);
        let halves_left = 2 * usize::from(left) + usize::from(branch.ends_with_defence);
        if wishes.most_flights.is_some_and(|most| halves_left > 3 && self.flights() > most)
            || wishes.longest_threat.is_some_and(|most| left >= most.max(1) && !self.threatens(branch, most))
        {
            return T::default();
        }
        let spare = self.spare_defences;
        if let Some((_, trivial)) = wishes.non_trivial.filter(|it| left > it.1) {
            // As Popeye counts, an attack that reaches the goal itself is not among those moves.
            let trivial = trivial + u8::from(!branch.ends_with_defence);
            let moves = self.push_moves(None);
            let serious = moves
                .clone()
                .filter(|&index| self.after(self.stack[index], |it| it.has_refuted(branch, trivial + 1)));
            let further = serious.take(usize::from(spare) + 2).count().saturating_sub(1);
            self.stack.truncate(moves.start);
            let Some(fewer) = usize::from(spare).checked_sub(further) else { return T::default() };
            self.spare_defences = fewer as u8;
        }
        let answer = ask(self);
        self.spare_defences = spare;
        answer
    }

    fn flights(&mut self) -> usize {
        let moves = self.push_moves(None);
        let count = self.stack[moves.clone()].iter().filter(|mv| self.core.at(mv.from).is_royal()).count();
        self.stack.truncate(moves.start);
        count
    }

    fn threatens(&mut self, branch: &Branch, most: u8) -> bool {
        self.is_check() || self.after_pass(true, |it| it.attack_wins(branch, most))
    }
}
