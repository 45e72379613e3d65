//! A test that can be made before a move, and that holds whenever something may come of the move.

use crate::board::SidedKind;
use crate::rules::code::Code;

/// Whose royal pieces a risk is about, seen from the side that moves.
#[derive(Clone, Copy, PartialEq)]
pub enum King {
    Ours,
    Theirs,
}

/// There is no negation, so to put `Always` for any part is sound. All its expressions are about the
/// position before the move.
#[derive(Clone, PartialEq)]
pub enum Risk {
    Never,
    Always,
    Holds(Code),
    /// One of these squares holds the king, or something that shields it.
    Clears(King, Code),
    /// A piece on one of these squares may attack the king or be a hurdle, or, if it `lands`, promote.
    /// What is not known of it is `None`.
    Fills {
        king: King,
        squares: Code,
        kind: Option<Code>,
        side: Option<Code>,
        lands: bool,
    },
    /// From its arrival, a piece like this may bear on one of these squares.
    Bears(SidedKind, Code),
    /// The move, effects aside, may attack this king.
    Attacks(King),
    All(Vec<Risk>),
    Any(Vec<Risk>),
}

/// Past so many parts, testing a move costs more than making it.
const MAX_SIZE: usize = 40;

impl Risk {
    pub fn holds(test: Code) -> Risk {
        test.value().map_or(Risk::Holds(test), |it| Risk::known(it != 0))
    }

    pub fn known(truth: bool) -> Risk {
        if truth { Risk::Always } else { Risk::Never }
    }

    pub fn and(self, other: Risk) -> Risk {
        match (self, other) {
            (Risk::Never, _) | (_, Risk::Never) => Risk::Never,
            (Risk::Always, it) | (it, Risk::Always) => it,
            (one, other) if one == other || one.size() + other.size() > MAX_SIZE => one,
            (Risk::All(parts), other) => Risk::All([parts, vec![other]].concat()),
            (one, other) => Risk::All(vec![one, other]),
        }
    }

    pub fn or(self, other: Risk) -> Risk {
        match (self, other) {
            (Risk::Always, _) | (_, Risk::Always) => Risk::Always,
            (Risk::Never, it) | (it, Risk::Never) => it,
            (one, other) if one.includes(&other) => one,
            (one, other) if other.includes(&one) => other,
            (one, other) if one.size() + other.size() > MAX_SIZE => Risk::Always,
            (Risk::Any(parts), other) => Risk::Any([parts, vec![other]].concat()),
            (one, other) => Risk::Any(vec![one, other]),
        }
    }

    /// Whether this plainly holds whenever `other` does.
    fn includes(&self, other: &Risk) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Risk::Any(parts), _) => parts.iter().any(|part| part.includes(other)),
            (Risk::All(parts), Risk::All(more)) => more.starts_with(parts),
            (_, Risk::All(parts)) => parts.contains(self),
            _ => false,
        }
    }

    pub fn add(&mut self, other: Risk) {
        *self = std::mem::replace(self, Risk::Never).or(other);
    }

    fn size(&self) -> usize {
        match self {
            Risk::All(parts) | Risk::Any(parts) => parts.iter().map(Risk::size).sum(),
            _ => 1,
        }
    }

    pub fn has(&self, part: &Risk) -> bool {
        self == part
            || matches!(self, Risk::All(parts) | Risk::Any(parts) if parts.iter().any(|it| it.has(part)))
    }

    /// With something else for each part that is no `All` or `Any`.
    pub fn map(&self, part: &impl Fn(&Risk) -> Risk) -> Risk {
        match self {
            Risk::All(parts) => parts.iter().fold(Risk::Always, |all, it| all.and(it.map(part))),
            Risk::Any(parts) => parts.iter().fold(Risk::Never, |all, it| all.or(it.map(part))),
            _ => part(self),
        }
    }

    /// For the moves that are known, effects aside, to leave our king safe; or for any.
    pub fn if_safe(&self, is_safe: bool) -> Risk {
        self.map(&|part| {
            if *part == Risk::Attacks(King::Ours) { Risk::known(!is_safe) } else { part.clone() }
        })
    }

    /// Wherever our king may be by then.
    pub fn for_any_king(&self) -> Risk {
        self.map(&|part| match part {
            Risk::Clears(King::Ours, _) | Risk::Fills { king: King::Ours, .. } => Risk::Always,
            _ => part.clone(),
        })
    }
}
