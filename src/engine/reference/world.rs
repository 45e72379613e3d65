//! The referee's answers to what an expression asks about a position.

use super::referee::Referee;
use crate::board::{NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::engine::state::budget::{MAX_SEARCHES, OPTION};
use crate::ir::Modes;
use crate::rules::Setting;
use crate::rules::code::{Layer, World};

impl<S: Set> World for Referee<'_, S> {
    type Set = S;

    fn setting(&self) -> &Setting {
        &self.rules.setting
    }

    fn spend(&mut self, terms: usize) -> bool {
        self.state.budget.afford(terms)
    }

    fn at(&self, square: Square) -> Piece {
        self.state.at(square)
    }

    fn of_sided_kind(&self, sided: SidedKind) -> S {
        self.state.of_sided_kind(sided)
    }

    fn of_side(&self, side: Side) -> S {
        self.state.of_side(side)
    }

    fn royals(&self) -> S {
        self.state.royals
    }

    fn buried(&self) -> S {
        S::gather(self.state.buried.iter().map(|&(square, _)| square))
    }

    fn turn(&self) -> Side {
        self.state.turn
    }

    fn memory(&self, index: usize) -> i64 {
        self.state.memory[index]
    }

    /// Inside a trial the question would go round in a circle, so there the answer is no.
    fn in_check(&mut self, side: Side) -> bool {
        !self.in_trial && self.is_checked(side)
    }

    fn note(&self, index: usize) -> S {
        self.state.notes.get(index).copied().unwrap_or(S::EMPTY)
    }

    fn taken(&self) -> S {
        self.state.scored_victims
    }

    fn last_move(&self) -> [Square; 2] {
        self.state.last
    }

    fn is_exposed(&mut self, piece: Piece, from: Square, to: Square, labels: u8) -> bool {
        if self.in_trial {
            return false;
        }
        let (before, notes) = (self.state.moment(), std::mem::take(&mut self.state.notes));
        if self.state.at(from) == piece {
            self.state.set(from, Piece::NONE);
        }
        self.state.set(to, piece);
        let exposed = self.capture_of(to, labels).is_some();
        self.state.rewind(before);
        self.state.notes = notes;
        exposed
    }

    fn supposing(&mut self, piece: Piece, square: Square, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.state.moment();
        self.state.set(square, piece);
        let answer = ask(self);
        self.state.rewind(before);
        answer
    }

    fn walls(&self) -> S {
        self.state.walls
    }

    fn in_hand(&self, sided: SidedKind) -> u16 {
        self.state.hands[sided.index()]
    }

    fn is_attacked(&mut self, square: Square) -> bool {
        !self.in_trial && self.can_be_taken(square)
    }

    /// Moves from all squares include drops and a pass. Asked again inside the search, the answer is yes,
    /// unless a move has just given that side check.
    fn can_move(&mut self, side: Side, from: S, to: S) -> bool {
        let follows_check = |it: &mut Self| {
            it.searches < MAX_SEARCHES
                && it.state.turn == side
                && it.is_checked(side)
                && !it.is_checked(side.opponent())
        };
        if self.in_trial || (self.searches > 0 && !follows_check(self)) {
            return true;
        } else if from.is_empty()
            || to.is_empty()
            || !self.state.budget.afford(OPTION * usize::from(self.searches))
        {
            return false;
        }
        let (before, trace) = (self.state.moment(), self.trace.take());
        self.state.give_turn(side, self.rules);
        let all = S::narrowed(&self.rules.board().squares);
        self.searches += 1;
        let found = self.finds_move(|mv| (from == all || from.has(mv.from)) && (to == all || to.has(mv.to)));
        self.searches -= 1;
        self.state.rewind(before);
        self.trace = trace;
        found
    }

    fn destinations(&mut self, from: Square) -> S {
        let vacant = !self.state.occupied();
        let landings = self.landings(from, Modes::QUIET);
        S::gather(landings.list.iter().filter(|it| it.marks.taken[0] == NOWHERE).map(|it| it.to)) & vacant
    }

    fn watchers(&mut self, layer: Layer, among: S, target: Square) -> S {
        self.find_watchers(layer, among, target)
    }

    fn watched(&mut self, layer: Layer, targets: S, by: S) -> S {
        S::gather(targets.squares().filter(|&target| !self.find_watchers(layer, by, target).is_empty()))
    }
}
