//! The tree of battle play: keys, tries, threats and variations.

use super::search::Search;
use super::stipulation::Play;
use super::{Mark, Ply};
use crate::engine::Move;

/// What the attacker would play if the defender passed.
struct Threats {
    length: u8,
    moves: Vec<Move>,
}

impl Search<'_> {
    /// A first move with its play, if it is a key or a try.
    pub fn first_move(&mut self, mv: Move, length: u8) -> Option<Ply> {
        if self.is_obliged() {
            return self.after(mv, Search::is_goal).then(|| self.obligation(mv, 1));
        }
        let wishes = self.shared.problem.wishes;
        let (mark, length, refutations) = self.after(mv, |it| match it.length_needed(length) {
            Some(needed) => Some((Mark::Key, needed, Vec::new())),
            None => Some((Mark::Try, length, it.refutations(length, wishes.refutations)?)),
        })?;
        let mut ply = self.describe(mv, (1, false), self.play == Play::Direct);
        ply.mark = Some(mark);
        self.after(mv, |it| {
            if wishes.variations {
                it.add_variations(&mut ply, length, &refutations);
            }
            ply.refutations = refutations.iter().map(|&mv| it.refutation(mv)).collect();
        });
        Some(ply)
    }

    /// A defence in the diagram, if an answer to it stands ready.
    pub fn set_defence(&mut self, mv: Move, length: u8) -> Option<Ply> {
        if self.play != Play::Direct && self.after(mv, Search::is_goal) {
            // In a longer selfmate, a defender who mates of his own accord is no variation.
            let is_play = self.play.is_reflex() || length == 1 || self.must_reach_goal();
            return is_play.then(|| self.describe(mv, (1, true), true));
        }
        if self.play.is_reflex() && self.can_reach_goal() {
            return None;
        }
        self.variation(mv, 1, length, None)
    }

    /// The fewest moves in which the attack just played succeeds, itself included.
    fn length_needed(&mut self, most: u8) -> Option<u8> {
        self.defence_fails(most).then(|| (1..most).find(|&length| self.defence_fails(length)).unwrap_or(most))
    }

    fn shortest_attack(&mut self, most: u8) -> Option<u8> {
        self.attack_wins(most).then(|| (1..most).find(|&length| self.attack_wins(length)).unwrap_or(most))
    }

    fn attacks(&mut self, length: u8) -> Vec<Move> {
        let mut moves = self.sorted_moves();
        moves.retain(|&mv| self.after(mv, |it| it.defence_fails(length)));
        moves
    }

    /// The defences that hold, if there are some and at most `most`.
    fn refutations(&mut self, length: u8, most: usize) -> Option<Vec<Move>> {
        if most == 0 || length == 1 && self.play != Play::Compelled {
            return None;
        }
        let moves = self.sorted_moves().into_iter();
        let holding = moves.filter(|&mv| self.after(mv, |it| it.has_refuted(length)));
        Some(holding.take(most.saturating_add(1)).collect::<Vec<_>>())
            .filter(|it| (1..=most).contains(&it.len()))
    }

    fn refutation(&mut self, mv: Move) -> Ply {
        let mut ply = self.describe(mv, (1, true), false);
        ply.mark = Some(Mark::Refutation);
        if self.play == Play::Reflex {
            ply.next =
                self.after(mv, |it| it.goal_moves().into_iter().map(|mv| it.obligation(mv, 2)).collect());
        }
        ply
    }

    fn obligation(&mut self, mv: Move, number: u8) -> Ply {
        Ply { mark: Some(Mark::Obligation), ..self.describe(mv, (number, false), true) }
    }

    fn continuations(&mut self, moves: &[Move], number: u8, length: u8) -> Vec<Ply> {
        let continuation = |&mv: &Move| {
            let mut ply = self.describe(mv, (number, false), self.play == Play::Direct);
            self.after(mv, |it| it.add_variations(&mut ply, length, &[]));
            ply
        };
        moves.iter().map(continuation).collect()
    }

    /// Fills in what follows an attack that has just been played.
    fn add_variations(&mut self, attack: &mut Ply, length: u8, refutations: &[Move]) {
        let number = attack.number;
        if self.halted {
            return;
        }
        if length == 1 {
            let moves = if self.play == Play::Direct { Vec::new() } else { self.goal_moves() };
            attack.next = moves.into_iter().map(|mv| self.describe(mv, (number, true), true)).collect();
            return;
        }
        let mut threats = None;
        let wishes = self.shared.problem.wishes;
        if wishes.variations && !wishes.no_threats && !self.is_check() {
            self.after_pass(|it| {
                threats = it
                    .shortest_attack(length - 1)
                    .map(|length| Threats { length, moves: it.attacks(length) });
                match &threats {
                    Some(threats) => {
                        attack.threats = it.continuations(&threats.moves, number + 1, threats.length)
                    }
                    None => attack.zugzwang = true,
                }
            });
        }
        let defences = self.sorted_moves().into_iter().filter(|mv| !refutations.contains(mv));
        attack.next =
            defences.filter_map(|mv| self.variation(mv, number, length, threats.as_ref())).collect();
    }

    /// A defence with the shortest answers to it, unless it has none or is not worth printing.
    fn variation(&mut self, mv: Move, number: u8, length: u8, threats: Option<&Threats>) -> Option<Ply> {
        let next = self.after(mv, |it| {
            let needed = it.shortest_attack(length - 1)?;
            if it.shared.problem.wishes.no_short_variations && needed < length - 1 {
                return None;
            }
            if threats.is_some_and(|threats| needed < threats.length) {
                return None;
            }
            let answers = it.attacks(needed);
            let stands = |threat: &Move| answers.iter().any(|answer| is_same_attack(*answer, *threat));
            if threats.is_some_and(|threats| needed == threats.length && threats.moves.iter().all(stands)) {
                return None;
            }
            Some(it.continuations(&answers, number + 1, needed))
        })?;
        Some(Ply { next, ..self.describe(mv, (number, true), false) })
    }
}

/// A threat is still the same move if it now captures, or no longer does.
fn is_same_attack(a: Move, b: Move) -> bool {
    let outline = |mv: Move| {
        (mv.from, mv.target(), mv.to, mv.promotion, mv.choices, mv.is(Move::DROP).then_some(mv.via))
    };
    outline(a) == outline(b)
}
