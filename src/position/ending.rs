//! Whether the game is over.

use super::{BUCKETS, Position, overrun};
use crate::Error;
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::engine::{Core, Setup};
use crate::notation::fen;
use crate::outcome::{Outcome, Reason};

impl Position {
    /// The result, if the game is over.
    ///
    /// # Panics
    /// With the diagnostic, if the position passes a [limit](Position#limits).
    pub fn outcome(&self) -> Option<Outcome> {
        self.insist(self.decide())
    }

    /// As [`outcome`](Position::outcome).
    ///
    /// # Errors
    /// If the position passes a [limit](Position#limits).
    pub fn try_outcome(&self) -> Result<Option<Outcome>, Error> {
        self.reported(self.decide())
    }

    #[inline(always)]
    pub(crate) fn decide(&self) -> Result<Option<Outcome>, Fault> {
        let endings = &self.variant.rules().endings;
        let (turn, placement, stuck) = self.ask(|core| {
            let (turn, placement) = (core.turn(), core.placement_key());
            let stuck = (!core.has_move()).then(|| match core.goal() {
                Some((side, verdict)) => Outcome::new(side, verdict, Reason::Goal),
                None if core.in_check(turn) => Outcome::new(turn, endings.checkmate, Reason::Checkmate),
                None => Outcome::new(turn, endings.stalemate, Reason::Stalemate),
            });
            (turn, placement, stuck)
        })?;
        if stuck.is_some() {
            return Ok(stuck);
        }
        if let Some((times, verdict)) = endings.repetition
            && self.occurrences[placement as usize % BUCKETS] + 1 >= times
            && let Some(checking) = self.repetition(times as usize, placement)?
        {
            let checker = Side::BOTH
                .into_iter()
                .find(|&side| checking[side as usize] && !checking[side.opponent() as usize]);
            return Ok(Some(match checker.zip(endings.perpetual_check) {
                Some((side, verdict)) => Outcome::new(side, verdict, Reason::PerpetualCheck),
                None => Outcome::new(turn.opponent(), verdict, Reason::Repetition),
            }));
        }
        let idle = endings.move_count.filter(|&(moves, _)| self.clocks.idle_plies >= 2 * moves);
        Ok(idle.map(|(_, verdict)| Outcome::new(turn.opponent(), verdict, Reason::MoveCount)))
    }

    /// If the position has occurred so many times: whether each side has checked with every move since.
    fn repetition(&self, times: usize, placement: u64) -> Result<Option<[bool; 2]>, Fault> {
        if 1 + self.history.iter().filter(|past| past.placement == placement).count() < times {
            return Ok(None);
        }
        // How a position was reached does not make it another.
        let essence = |core: &mut dyn Core| Setup {
            last: Default::default(),
            ..fen::essence(core, self.variant.rules())
        };
        let mut earlier = self.core().fork();
        let now = essence(&mut *earlier);
        let (mut occurred, mut checking) = (1, [true; 2]);
        for past in self.history.iter().rev() {
            let turn = earlier.turn();
            checking[turn.opponent() as usize] &= earlier.in_check(turn);
            overrun(&mut *earlier)?;
            earlier.undo();
            occurred += usize::from(past.placement == placement && essence(&mut *earlier) == now);
            if occurred == times {
                return Ok(Some(checking));
            }
        }
        Ok(None)
    }
}
