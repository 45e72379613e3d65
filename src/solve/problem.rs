//! A diagram, its stipulation, and how much of the play is wanted.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Stipulation;
use crate::board::Side;
use crate::engine::{Core, Setup};
use crate::notation::fen::Clocks;
use crate::notation::long::Alphabet;
use crate::{Error, Position, Variant};

/// A position with a stipulation. The stipulation says who begins, whatever the position's turn.
///
/// ```
/// use heterodox::solve::{Mark, Problem, Solver};
///
/// let chess = heterodox::Variant::load("chess")?;
/// let problem = Problem::from_fen(&chess, "kbK5/pp6/1P6/8/8/8/8/R7", "#2".parse()?)?.tries(1);
/// let solution = Solver::new().solve(&problem);
/// let first_moves = solution.phases()[0].findings().iter().map(|it| &it.moves()[0]);
/// assert!(first_moves.filter(|it| it.mark() == Some(Mark::Try)).any(|it| it.notation() == "Ra1-a5"));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) variant: Variant,
    pub(crate) setup: Setup,
    pub(crate) alphabet: Alphabet,
    pub(crate) stipulation: Stipulation,
    pub(crate) wishes: Wishes,
}

/// Who plays the part that the stipulation gives to White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sides {
    /// White.
    #[default]
    Usual,
    /// Black: half duplex.
    Swapped,
    /// White, and then Black: duplex.
    Both,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Wishes {
    pub set_play: bool,
    pub variations: bool,
    pub no_threats: bool,
    pub no_short_variations: bool,
    /// The most refutations that a try may have.
    pub refutations: usize,
    pub sides: Sides,
    pub most_solutions: Option<usize>,
}

impl Problem {
    /// A problem on a position of a game. The moves that led there do not count.
    ///
    /// # Errors
    /// If a side can move twice in a row in this game.
    pub fn new(position: &Position, stipulation: Stipulation) -> Result<Problem, Error> {
        Problem::check_turns(position.variant()).map_err(Error::plain)?;
        position.reported(position.whole())?;
        let (variant, setup) = (position.variant().clone(), position.core().setup());
        let wishes = Wishes { set_play: stipulation.set_play, ..Wishes::default() };
        Ok(Problem { alphabet: Alphabet::of(variant.rules()), variant, setup, stipulation, wishes })
    }

    /// Every stipulation counts on the sides taking turns.
    pub(crate) fn check_turns(variant: &Variant) -> Result<(), &'static str> {
        if variant.rules().has_double_moves {
            Err("solving a game with `move again` is not supported")
        } else {
            Ok(())
        }
    }

    /// A problem on a [composed diagram](Variant::diagram).
    ///
    /// # Errors
    /// If the FEN is malformed, and as [`Problem::new`].
    pub fn from_fen(variant: &Variant, fen: &str, stipulation: Stipulation) -> Result<Problem, Error> {
        Problem::new(&variant.diagram(fen)?, stipulation)
    }

    /// Also gives the threats and variations after each key and try.
    #[must_use]
    pub fn variations(mut self) -> Problem {
        self.wishes.variations = true;
        self
    }

    /// Also gives the first moves that fail to at most this many defences.
    #[must_use]
    pub fn tries(mut self, refutations: usize) -> Problem {
        self.wishes.refutations = refutations;
        self
    }

    /// Chooses who plays which part.
    #[must_use]
    pub fn sides(mut self, sides: Sides) -> Problem {
        self.wishes.sides = sides;
        self
    }

    /// Stops each phase at this many solutions.
    #[must_use]
    pub fn most_solutions(mut self, count: usize) -> Problem {
        self.wishes.most_solutions = Some(count.max(1));
        self
    }

    /// What is asked.
    pub fn stipulation(&self) -> Stipulation {
        self.stipulation
    }

    /// The diagram, with the first side to move.
    pub fn position(&self) -> Position {
        self.position_for(self.starters()[0])
    }

    pub(crate) fn starters(&self) -> Vec<Side> {
        let usual = self.stipulation.starter();
        match self.wishes.sides {
            Sides::Usual => vec![usual],
            Sides::Swapped => vec![usual.opponent()],
            Sides::Both => vec![usual, usual.opponent()],
        }
    }

    fn position_for(&self, turn: Side) -> Position {
        self.variant.set_up(&self.setup.clone().with_turn(turn), Clocks { idle_plies: 0, move_number: 1 })
    }

    pub(super) fn core(&self, turn: Side) -> Box<dyn Core> {
        self.position_for(turn).core().fork()
    }

    /// Equal for the shards of one problem that one version of the solver has split.
    pub(super) fn fingerprint(&self) -> u64 {
        let texts = (env!("CARGO_PKG_VERSION"), self.variant.to_text(), self.stipulation.to_string());
        FxBuildHasher.hash_one((texts, &self.setup, self.wishes))
    }
}
