//! Stage 4: the interpreter. It knows mechanisms, and no game.
//!
//! The referee takes a move through its seven steps by walking the movement graphs and running the
//! rules as written: that alone is the plain engine. The fast engine gives the referee tables to
//! consult, and a generator that needs the long way only for the moves that they cannot settle.

mod candidates;
mod check;
mod core;
mod effects;
mod errand;
mod fast;
mod legal;
mod listing;
mod moves;
mod overrun;
mod plan;
mod referee;
mod script;
mod sink;
mod state;
mod trace;
mod walk;
mod watch;

use std::sync::{Arc, OnceLock};

pub(crate) use self::core::Core;
use self::core::Machine;
pub(crate) use self::effects::Happening;
use self::fast::Tables;
pub use self::moves::Move;
use self::overrun::Overrun;
use self::plan::Plan;
pub(crate) use self::state::{Passing, Setup};
pub(crate) use self::trace::{Attempt, Refusal};
use crate::board::{BySidedKind, Set, Side, Square, Wide, cpu};

use crate::graph::MovementGraph;
use crate::rules::Rules;
use crate::rules::code::{Code, Known, slot};

/// Which interpreter runs a game. Both give the same moves.
///
/// ```
/// let shogi = heterodox::Variant::load("shogi")?;
/// assert_eq!(shogi.on(heterodox::Engine::Plain).start().perft(2), 900);
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Bitboards and tables that are derived from the rules.
    #[default]
    Fast,
    /// Walks the movement graph and makes every move: slow, and simple enough to trust.
    Plain,
}

/// A game's rules and graphs, as both engines use them.
pub(crate) struct Compiled {
    pub rules: Rules,
    pub graphs: BySidedKind<MovementGraph>,
    plan: Plan,
    borrowings: Vec<Code>,
    capture_origins: Vec<(Code, Code)>,
    /// By side, without those that score all of its moves alike: for any move, and for all but castling.
    preferences: [Vec<[Code; 2]>; 2],
    /// By goal and side.
    goals: Vec<[Code; 2]>,
    /// The first limit that a position went past, so that moves may have been missed.
    overrun: OnceLock<Overrun>,
}

/// Makes positions of one game. The tables are built when the fast engine is first asked for.
pub(crate) struct Factory {
    pub game: Arc<Compiled>,
    narrow: OnceLock<Arc<Tables<u64>>>,
    double: OnceLock<Arc<Tables<u128>>>,
    wide: OnceLock<Arc<Tables<Wide>>>,
}

impl Factory {
    pub fn new(rules: Rules, graphs: BySidedKind<MovementGraph>) -> Factory {
        cpu::detect();
        let known = Known::nothing(&rules.setting);
        let preferences = Side::BOTH.map(|side| {
            let known = known.clone().value(slot::US, side as i64);
            rules
                .preferences
                .iter()
                .map(|rule| {
                    [known.specialise(&rule.code), known.clone().not_castling().specialise(&rule.code)]
                })
                .filter(|[code, _]| code.value().is_none())
                .collect()
        });
        let game = Compiled {
            plan: Plan::whole(&rules),
            borrowings: rules.borrowings.iter().map(|rule| known.specialise(&rule.code)).collect(),
            capture_origins: rules
                .capture_origins
                .iter()
                .map(|(guard, rule)| (known.fold(guard), known.specialise(&rule.code)))
                .collect(),
            goals: rules
                .endings
                .goals
                .iter()
                .map(|(_, rule)| {
                    Side::BOTH.map(|side| known.clone().value(slot::US, side as i64).fold(&rule.code))
                })
                .collect(),
            preferences,
            overrun: OnceLock::new(),
            rules,
            graphs,
        };
        Factory {
            game: Arc::new(game),
            narrow: OnceLock::new(),
            double: OnceLock::new(),
            wide: OnceLock::new(),
        }
    }

    pub fn core(&self, engine: Engine, setup: &Setup) -> Box<dyn Core> {
        match self.game.rules.board().size() {
            0..=64 => self.machine(&self.narrow, engine, setup),
            65..=128 => self.machine(&self.double, engine, setup),
            _ => self.machine(&self.wide, engine, setup),
        }
    }

    /// Whether some path of this side leaves a trail on the square.
    pub fn may_trail(&self, square: Square, side: Side) -> bool {
        self.game.graphs.of(side).iter().any(|graph| graph.trails_on(square))
    }

    fn machine<S: Set>(
        &self,
        tables: &OnceLock<Arc<Tables<S>>>,
        engine: Engine,
        setup: &Setup,
    ) -> Box<dyn Core> {
        let tables = (engine == Engine::Fast)
            .then(|| tables.get_or_init(|| Arc::new(Tables::new(&self.game))).clone());
        Box::new(Machine::new(self.game.clone(), tables, setup))
    }
}
