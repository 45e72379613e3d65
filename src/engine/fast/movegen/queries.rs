//! The generator's answers to what an expression asks about a position.

use super::generator::Generator;
use crate::board::{NOWHERE, Piece, Set, Side, Square};
use crate::engine::fast::code::context::{Context, Queries};
use crate::engine::fast::tables::movements::Tables;
use crate::engine::state::budget::{MAX_SEARCHES, OPTION};
use crate::rules::code::{Frame, Layer, slot};

impl<S: Set> Queries<S> for Generator<S> {
    fn in_check(&self, cx: &mut Context<S>, side: Side) -> bool {
        keeping_notes(cx, |cx| self.is_checked(cx, side))
    }

    fn is_attacked(&self, cx: &mut Context<S>, square: Square) -> bool {
        self.can_be_taken(cx, square, 0)
    }

    fn is_exposed(&self, cx: &mut Context<S>, piece: Piece, [from, to]: [Square; 2], labels: u8) -> bool {
        if let Some(is_exposed) = self.is_exposed_by_tables(cx, piece, [from, to], labels) {
            return is_exposed;
        }
        let before = cx.state.moment();
        if cx.state.at(from) == piece {
            cx.state.set(from, Piece::NONE);
        }
        cx.state.set(to, piece);
        let is_exposed = keeping_notes(cx, |cx| self.can_be_taken(cx, to, labels));
        cx.state.rewind(before);
        is_exposed
    }

    /// Moves from all squares include drops and a pass.
    fn can_move(&self, cx: &mut Context<S>, side: Side, from: S, to: S) -> bool {
        let follows_check = |cx: &mut Context<S>| {
            cx.searches < MAX_SEARCHES
                && cx.state.turn == side
                && self.in_check(cx, side)
                && !self.in_check(cx, side.opponent())
        };
        if cx.searches > 0 && !follows_check(cx) {
            return true;
        } else if from.is_empty()
            || to.is_empty()
            || !cx.state.budget.afford(OPTION * usize::from(cx.searches))
        {
            return false;
        }
        let (before, all) = (cx.state.moment(), self.classes.compiler.squares);
        cx.state.give_turn(side, cx.rules);
        cx.searches += 1;
        let can_move = keeping_notes(cx, |cx| {
            if from == all && to == all {
                return self.finds_move(cx);
            }
            let mut paths = cx.spares.take();
            let moves = &mut paths.candidates.plain;
            self.list_between(cx, [from, to], moves);
            let can_move =
                moves.iter().any(|mv| (from == all || from.has(mv.from)) && (to == all || to.has(mv.to)));
            cx.spares.give_back(paths);
            can_move
        });
        cx.state.rewind(before);
        cx.searches -= 1;
        can_move
    }

    fn destinations(&self, cx: &mut Context<S>, from: Square) -> S {
        self.tables.destinations(cx, None, Tables::setting_out(cx, from, NOWHERE)) & !S::of(from)
    }

    fn watchers(&self, cx: &mut Context<S>, layer: Layer, among: S, target: Square) -> S {
        let watchers = self.tables.watchers(cx, layer, among, target);
        let Some(bans) = self.observation_bans.as_ref().filter(|_| layer == Layer::Observes) else {
            return watchers;
        };
        watchers.such_that(|from| {
            let frame = &mut Frame::of(cx.state.at(from), from);
            (frame[slot::TO], frame[slot::VICTIM]) = (target.into(), cx.state.at(target).on(target));
            !bans.holds(cx, frame)
        })
    }

    fn watched(&self, cx: &mut Context<S>, layer: Layer, targets: S, by: S) -> S {
        let watched = self.tables.watched(cx, layer, targets, by);
        match self.observation_bans.is_some() && layer == Layer::Observes {
            true => watched.such_that(|target| !self.watchers(cx, layer, by, target).is_empty()),
            false => watched,
        }
    }
}

impl<S: Set> Generator<S> {
    /// `None` unless the tables can tell without the piece being put there.
    #[inline]
    fn is_exposed_by_tables(
        &self,
        cx: &Context<S>,
        piece: Piece,
        [from, to]: [Square; 2],
        labels: u8,
    ) -> Option<bool> {
        let (state, rules, them) = (&*cx.state, cx.rules, piece.side().opponent());
        let is_tabled = rules.setting.neutral.is_none()
            && rules.droppers.is_empty()
            && self.tables.armies[them as usize].borrowers.is_empty()
            && !state.has_passed(to);
        is_tabled.then_some(())?;
        let occupied = state.occupied() & !S::of_any(from).only_if(state.at(from) == piece) | S::of(to);
        if self.tables.is_attacked(state, them, !S::of(to), to, occupied) {
            (labels == 0 && rules.move_bans.is_empty() && rules.observation_bans.is_empty()).then_some(true)
        } else {
            self.tables.walking_suspects(state, them, to).is_empty().then_some(false)
        }
    }
}

/// A path may ask these questions, and the walks that answer them have notes of their own.
#[inline(always)]
fn keeping_notes<S: Set>(cx: &mut Context<S>, ask: impl FnOnce(&mut Context<S>) -> bool) -> bool {
    let notes = (cx.rules.notes > 0).then(|| std::mem::take(&mut cx.state.notes));
    let answer = ask(cx);
    notes.into_iter().for_each(|notes| cx.state.notes = notes);
    answer
}
