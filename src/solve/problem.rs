//! A diagram, its stipulation, and how much of the play is wanted.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Stipulation;
use super::aim::{Goal, Plan};
use super::asked::{Asked, question};
use super::goals::Written;
use super::target::Target;
use crate::board::{Piece, Side};
use crate::engine::{Core, Setup};
use crate::notation::fen::Clocks;
use crate::notation::long::Alphabet;
use crate::{Error, Position, Recipe, Variant};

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
    /// The position that a proof game must reach.
    pub(super) target: Option<Target>,
    /// By the goal's place in the plan.
    pub(super) goals: Vec<Asked>,
    pub(super) has_unsafe_goal: bool,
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
    /// Of one length, for each final position.
    pub most_per_picture: Option<usize>,
    pub from_pictures: bool,
    pub no_checking_tries: bool,
    /// Whether defences that reach the goal of their own accord are shown.
    pub mates_in_one: bool,
    pub stop_on_short: bool,
    pub post_key_play: bool,
    /// In a proof game.
    pub white_begins: bool,
    pub quodlibet: bool,
    pub goal_is_end: bool,
    /// Whether play ends once the side that is to reach the goal has only its king.
    pub keeps_mating_piece: bool,
    /// An attack must check, or threaten to succeed in so many moves.
    pub longest_threat: Option<u8>,
    /// An attack may leave the king so many flights.
    pub most_flights: Option<usize>,
    /// How many further defences may hold out for more than so many moves.
    pub non_trivial: Option<(u8, u8)>,
}

impl Wishes {
    pub(super) fn leaves_attacks_out(&self) -> bool {
        self.longest_threat.is_some() || self.most_flights.is_some() || self.non_trivial.is_some()
    }
}

impl Problem {
    /// A problem on a position of a game. The moves that led there do not count.
    ///
    /// For `dia` it is the position to be reached from the game's start. For `a=>b` use [`Problem::between`].
    ///
    /// # Errors
    /// If a side can move twice in a row in this game, or if the game does not define a goal that is named.
    pub fn new(position: &Position, stipulation: Stipulation) -> Result<Problem, Error> {
        if stipulation.needs_start() {
            return Err(Error::plain(format!("`{stipulation}` needs a position to start from")));
        }
        match stipulation.is_proof_game() {
            true => Problem::between(&position.variant().start(), position, stipulation),
            false => Problem::starting(position, None, stipulation),
        }
    }

    /// A problem whose goal, `a=>b` or `dia`, is to reach `target` from `start`.
    ///
    /// # Errors
    /// If the stipulation has another goal or the positions are of different games, and as [`Problem::new`].
    pub fn between(start: &Position, target: &Position, stipulation: Stipulation) -> Result<Problem, Error> {
        if !stipulation.is_proof_game() {
            return Err(Error::plain(format!("`{stipulation}` takes only one position")));
        }
        if start.variant().to_text() != target.variant().to_text() {
            return Err(Error::plain("the two positions are of different games"));
        }
        target.reported(target.whole())?;
        Problem::starting(start, Some(target.core().setup().pieces), stipulation)
    }

    fn starting(
        start: &Position,
        target: Option<Vec<Piece>>,
        stipulation: Stipulation,
    ) -> Result<Problem, Error> {
        start.variant().of_two_sides("solving")?;
        start.reported(start.whole())?;
        let (variant, setup) = with_goals(start.variant(), start.core().setup(), stipulation)?;
        let alphabet = Alphabet::of(variant.rules());
        Problem::assemble(variant, alphabet, (setup, target), stipulation, Wishes::default())
            .map_err(Error::plain)
    }

    /// `variant` has the stipulation's units. The error says why there can be no such problem.
    pub(crate) fn assemble(
        variant: Variant,
        alphabet: Alphabet,
        (setup, target): (Setup, Option<Vec<Piece>>),
        stipulation: Stipulation,
        mut wishes: Wishes,
    ) -> Result<Problem, String> {
        variant.of_two_sides("solving").map_err(|why| why.to_string())?;
        let rules = variant.rules();
        // Every stipulation counts on the sides taking turns.
        if rules.has_double_moves {
            return Err("solving a game with `move again` is not supported".to_owned());
        }
        let ask = |Written { name, .. }: Written| {
            Asked::new(rules, &name).ok_or_else(|| format!("the game has no `goal {name} = ...`"))
        };
        let goals: Vec<Asked> =
            plan(&variant, stipulation, &wishes).written.into_iter().map(ask).collect::<Result<_, _>>()?;
        let target = target.map(|pieces| Target::new(pieces, &rules.setting));
        let has_unsafe_goal = goals.iter().any(|it| it.unsafely.is_some());
        wishes.set_play |= stipulation.has_set_play();
        Ok(Problem { variant, setup, alphabet, stipulation, wishes, target, goals, has_unsafe_goal })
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

    /// Where the play starts, with the first side to move.
    pub fn position(&self) -> Position {
        self.position_for(self.starters()[0])
    }

    pub(super) fn plan(&self) -> Plan {
        plan(&self.variant, self.stipulation, &self.wishes)
    }

    pub(crate) fn allows_set_play(&self) -> bool {
        self.plan().allows_set_play()
    }

    pub(crate) fn starters(&self) -> Vec<Side> {
        let usual = self.plan().starter;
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
        let texts = (
            env!("CARGO_PKG_VERSION"),
            super::tasks::EDITION,
            self.variant.to_text(),
            self.stipulation.to_string(),
        );
        FxBuildHasher.hash_one((texts, &self.setup, &self.target, self.wishes))
    }
}

/// A game may say for itself what `#` and `=` mean.
fn plan(variant: &Variant, stipulation: Stipulation, wishes: &Wishes) -> Plan {
    let own = [(Goal::Mate, "mate", "#"), (Goal::Stalemate, "stalemate", "=")].into_iter();
    let own = own.filter(|it| question(variant.rules(), it.1).is_some()).map(|(goal, name, sign)| {
        (goal, Written { name: name.to_owned(), printed: sign.to_owned(), units: Vec::new() })
    });
    stipulation.plan(wishes).finished(own.collect())
}

/// The game with the built-in goals that the stipulation names, and the same position in it.
fn with_goals(
    variant: &Variant,
    mut setup: Setup,
    stipulation: Stipulation,
) -> Result<(Variant, Setup), Error> {
    let written = stipulation.plan(&Wishes::default()).written;
    if written.iter().all(|it| it.units.is_empty() || question(variant.rules(), &it.name).is_some()) {
        return Ok((variant.clone(), setup));
    }
    let recipe = Recipe::text(&variant.to_text()).engine(variant.engine());
    let richer = stipulation.units().iter().fold(recipe, |recipe, unit| recipe.with_text(unit)).compile()?;
    // A goal may remember where each piece stands now.
    for field in
        richer.rules().attributes[variant.rules().attributes.len()..].iter().filter_map(|it| it.field)
    {
        for (square, piece) in (0..).zip(&mut setup.pieces).filter(|(_, piece)| piece.is_man()) {
            *piece = piece.with(field, square);
        }
    }
    Ok((richer, setup))
}
