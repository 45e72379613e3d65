//! What a stipulation asks, as a tree. Every way of writing one comes to this.

use super::goals::Written;
use crate::board::Side;

/// The table keeps a length in a byte.
pub(super) const MOST_PLIES: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Mate,
    Stalemate,
    MateOrStalemate,
    /// The position that the problem gives. This is its sign.
    Diagram(&'static str),
    /// An index into `Plan::written`.
    Written(usize),
}

/// Something that holds, or does not, of a position and the move that led to it.
#[derive(Clone, Debug)]
pub(super) enum Aim {
    Goal(Goal),
    Not(Box<Aim>),
    All(Vec<Aim>),
    Any(Vec<Aim>),
    /// There is such play from here.
    Play(Box<Branch>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// One side resists. Lengths count the attacker's moves.
    Battle,
    /// The sides take turns and work together. Lengths count half moves.
    Help,
    /// One side moves alone. Lengths count its moves.
    Series,
}

/// What goes with each move of one side.
#[derive(Clone, Debug, Default)]
pub(super) struct Turn {
    /// Must hold before the move.
    pub constraint: Option<Aim>,
    /// The play has succeeded if this holds after it.
    pub ends: Option<Aim>,
    /// Help and series play cannot go on if this holds after it.
    pub stop: Option<Aim>,
}

/// One stretch of play of one kind.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub kind: Kind,
    pub shortest: u8,
    pub longest: u8,
    /// The attacker's, or those of the side that begins; then the other's.
    pub turns: [Turn; 2],
    /// Whether the first attack of the length has been made already.
    pub starts_with_defence: bool,
    pub ends_with_defence: bool,
    /// Whether the second side moves when it is in check, and only then.
    pub parries: bool,
    /// Whether the side to move passes first.
    pub swaps: bool,
    /// Whether its moves are left out of the solution.
    pub is_hidden: bool,
    /// Keeps its entries in the table apart from those of other branches. It is 0 for the root.
    pub salt: u64,
}

/// A stipulation, read.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub aim: Aim,
    pub written: Vec<Written>,
    pub starter: Side,
    /// Whether the first move is printed as the reply to one that is left out.
    pub starts_with_reply: bool,
}

impl Turn {
    pub fn has_later_play(&self) -> bool {
        self.ends.as_ref().is_some_and(Aim::has_play)
    }
}

impl Branch {
    pub fn new(kind: Kind, longest: u8) -> Branch {
        Branch {
            kind,
            shortest: 0,
            longest,
            turns: Default::default(),
            starts_with_defence: false,
            ends_with_defence: false,
            parries: false,
            swaps: false,
            is_hidden: false,
            salt: 0,
        }
    }

    /// The turn that makes the last move of help or series play.
    pub fn last_turn(&mut self) -> &mut Turn {
        &mut self.turns[usize::from(self.kind == Kind::Help && self.longest.is_multiple_of(2))]
    }

    /// What ends a battle after a move of this turn, with `length` attacks left, unless it is too soon.
    #[inline]
    pub fn ends(&self, turn: usize, length: u8) -> Option<&Aim> {
        self.turns[turn].ends.as_ref().filter(|_| length <= self.longest - self.shortest + 1)
    }

    /// Whether a win counts only if it is long enough, so that a shorter length says nothing.
    #[inline]
    pub fn has_least_length(&self) -> bool {
        self.shortest > 1
    }

    /// The most moves of each turn.
    pub fn most_moves(&self) -> [u8; 2] {
        let length = self.longest;
        match self.kind {
            Kind::Battle => {
                [length - u8::from(self.starts_with_defence), length - u8::from(!self.ends_with_defence)]
            }
            Kind::Help => [length.div_ceil(2), length / 2],
            Kind::Series => [length, if self.parries { length } else { 0 }],
        }
    }

    /// What must hold when it has ended, and the side that is then to move, if `first` has the first turn.
    fn outcome(&self, first: Side) -> Option<(&Aim, Side)> {
        let (mut aim, turn) = match self.turns.each_ref().map(|it| it.ends.as_ref()) {
            [Some(ends), None] => (ends, first.opponent()),
            [None, Some(ends)] => (ends, first),
            _ => return None,
        };
        while let Aim::All(aims) = aim {
            aim = aims.last()?;
        }
        Some((aim, turn))
    }

    /// The play that must follow it, and the side that has the first turn there.
    pub fn sequel(&self, first: Side) -> Option<(&Branch, Side)> {
        let (Aim::Play(next), turn) = self.outcome(first)? else { return None };
        Some((next, if next.swaps != next.starts_with_defence { turn.opponent() } else { turn }))
    }

    /// A goal that must be reached in the end, and the side that is then to move. `moves` gets the most that each
    /// side makes on the way, without this branch's own.
    pub fn goal(&self, first: Side, moves: &mut [u8; 2]) -> Option<(Goal, Side)> {
        if let (Aim::Goal(goal), turn) = self.outcome(first)? {
            return Some((*goal, turn));
        }
        let (next, first) = self.sequel(first)?;
        for (side, count) in [first, first.opponent()].into_iter().zip(next.most_moves()) {
            moves[side as usize] = moves[side as usize].checked_add(count)?;
        }
        next.goal(first, moves)
    }

    pub fn is_root(&self) -> bool {
        self.salt == 0
    }

    fn aims(&self) -> impl Iterator<Item = &Aim> {
        self.turns.iter().flat_map(|it| [&it.constraint, &it.ends, &it.stop]).flatten()
    }
}

impl From<Branch> for Aim {
    fn from(branch: Branch) -> Aim {
        Aim::Play(Box::new(branch))
    }
}

impl Aim {
    pub fn negated(self) -> Aim {
        Aim::Not(Box::new(self))
    }

    /// Lets `slot` hold if `self` does, too.
    pub fn offer(self, slot: &mut Option<Aim>) {
        *slot = Some(slot.take().into_iter().fold(self, |new, old| Aim::Any(vec![old, new])));
    }

    /// Lets `slot` hold only if `self` does, too.
    pub fn require(self, slot: &mut Option<Aim>) {
        *slot = Some(slot.take().into_iter().fold(self, |new, old| Aim::All(vec![old, new])));
    }

    /// Whether `test` holds of some goal or branch that is not within a branch.
    pub fn has_part(&self, test: &impl Fn(&Aim) -> bool) -> bool {
        match self {
            Aim::Not(aim) => aim.has_part(test),
            Aim::All(aims) | Aim::Any(aims) => aims.iter().any(|it| it.has_part(test)),
            Aim::Goal(_) | Aim::Play(_) => test(self),
        }
    }

    /// Whether it says that the side to move must mate at once.
    #[inline]
    pub fn forces_mate(&self) -> bool {
        let Aim::Play(branch) = self else { return false };
        let is_one_defence =
            branch.starts_with_defence && branch.longest == 1 && !branch.swaps && !branch.parries;
        is_one_defence && matches!(branch.turns[1].ends, Some(Aim::Goal(Goal::Mate)))
    }

    pub fn has_play(&self) -> bool {
        self.has_part(&|it| matches!(it, Aim::Play(_)))
    }

    /// Whether the position alone does not settle it.
    pub fn recalls_move(&self) -> bool {
        self.has_part(&|it| match it {
            Aim::Play(branch) => branch.turns.iter().flat_map(|it| &it.constraint).any(Aim::recalls_move),
            _ => matches!(it, Aim::Goal(Goal::Written(_))),
        })
    }

    /// Whether it can hold only where the side to move has no move.
    #[inline]
    pub fn leaves_no_move(&self) -> bool {
        matches!(self, Aim::Goal(Goal::Mate | Goal::Stalemate | Goal::MateOrStalemate))
    }

    /// The sign of the given position, if any goal is one.
    pub fn diagram(&self) -> Option<&'static str> {
        match self {
            Aim::Goal(Goal::Diagram(sign)) => Some(sign),
            Aim::Goal(_) => None,
            Aim::Not(aim) => aim.diagram(),
            Aim::All(aims) | Aim::Any(aims) => aims.iter().find_map(Aim::diagram),
            Aim::Play(branch) => branch.aims().find_map(Aim::diagram),
        }
    }

    fn replace(&mut self, goals: &[(Goal, usize)]) {
        match self {
            Aim::Goal(goal) => {
                *goal = goals.iter().find(|it| it.0 == *goal).map_or(*goal, |it| Goal::Written(it.1))
            }
            Aim::Not(aim) => aim.replace(goals),
            Aim::All(aims) | Aim::Any(aims) => aims.iter_mut().for_each(|it| it.replace(goals)),
            Aim::Play(branch) => {
                let aims =
                    branch.turns.iter_mut().flat_map(|it| [&mut it.constraint, &mut it.ends, &mut it.stop]);
                aims.flatten().for_each(|it| it.replace(goals));
            }
        }
    }

    /// Numbers the branches, and lets each line stop at its goal.
    fn finish(&mut self, count: &mut u64) {
        match self {
            Aim::Goal(_) => {}
            Aim::Not(aim) => aim.finish(count),
            Aim::All(aims) | Aim::Any(aims) => aims.iter_mut().for_each(|it| it.finish(count)),
            Aim::Play(branch) => {
                branch.salt = count.wrapping_mul(0xd6e8_feb8_6659_fd93);
                *count += 1;
                let is_series = branch.kind == Kind::Series;
                for Turn { constraint, ends, stop } in &mut branch.turns {
                    let goes_on =
                        |it: &Aim| !it.leaves_no_move() || is_series && !matches!(it, Aim::Goal(Goal::Mate));
                    ends.iter()
                        .filter(|it| !it.has_play() && goes_on(it))
                        .for_each(|it| it.clone().offer(stop));
                    [constraint, ends, stop].into_iter().flatten().for_each(|it| it.finish(count));
                }
            }
        }
    }
}

impl Plan {
    /// Ready to be searched, with some goals replaced by written ones.
    pub fn finished(mut self, own: Vec<(Goal, Written)>) -> Plan {
        let replaced: Vec<_> =
            own.iter().zip(self.written.len()..).map(|(it, index)| (it.0, index)).collect();
        self.written.extend(own.into_iter().map(|it| it.1));
        self.aim.replace(&replaced);
        let mut count = u64::from(self.root().is_none());
        self.aim.finish(&mut count);
        self
    }

    pub fn root(&self) -> Option<&Branch> {
        if let Aim::Play(branch) = &self.aim { Some(branch) } else { None }
    }

    /// Whether a solution is printed as a tree, and not as lines.
    pub fn is_tree(&self) -> bool {
        let mut aim = &self.aim;
        loop {
            aim = match aim {
                Aim::Goal(_) => return false,
                Aim::Not(aim) => aim,
                Aim::All(aims) | Aim::Any(aims) => &aims[0],
                Aim::Play(branch) => return branch.kind == Kind::Battle && !branch.parries,
            }
        }
    }

    /// Whether anything is left to play if the first side passes.
    pub fn allows_set_play(&self) -> bool {
        self.root().is_some_and(|root| match root.kind {
            Kind::Battle => !root.starts_with_defence && (!root.parries || root.turns[0].has_later_play()),
            Kind::Help => root.longest > 1,
            Kind::Series => root.turns[0].has_later_play(),
        })
    }
}
