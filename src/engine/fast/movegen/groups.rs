//! Steps 1 to 3: hands a judge the moves that no ban forbids, in groups that differ only in their arrival.

use super::class::Class;
use super::generator::Generator;
use super::side::DropTable;
use crate::board::{NOBODY, NOWHERE, Piece, Set, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::kind::KindTable;
use crate::engine::fast::tables::walker::Walk;
use crate::engine::state::budget::OPTION;
use crate::engine::state::landing::Candidates;
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::ir::Modes;
use crate::rules::Castling;
use crate::rules::code::{Frame, slot};

pub struct Group<'a, S> {
    /// Each of its moves is this with another arrival.
    pub model: Move,
    pub arrivals: S,
    pub mover: Piece,
    /// The squares that each of its moves empties.
    pub departures: S,
    /// Without one, no rule bears on its moves, and quiet moves may be mixed with captures.
    pub class: Option<&'a Class<S>>,
    /// Where a promotion may apply.
    pub promotions: S,
}

/// Decides what becomes of moves.
pub trait Judge<S> {
    /// The frame is that of the group's moves, if it has a class.
    fn group(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame);
    /// A move that the analysis says nothing about.
    fn single(&mut self, cx: &mut Context<S>, mv: Move, script: Option<&Script>);
    fn pass(&mut self, cx: &mut Context<S>) {
        self.single(cx, Move::pass(), None);
    }
    /// False if it has no use for this castling, even if that is legal.
    fn heeds(&mut self, _: &mut Context<S>, _: &Castling) -> bool {
        true
    }
    fn is_satisfied(&self) -> bool;
}

impl<S: Set> Generator<S> {
    /// A piece's moves but castling and en passant. Those that do not end on `wanted` may be left out, if
    /// their two squares are all there is to them.
    pub(super) fn piece_moves(&self, cx: &mut Context<S>, from: Square, wanted: S, judge: &mut dyn Judge<S>) {
        let (mover, occupied) = (cx.state.at(from), cx.state.occupied());
        let (enemies, model) = (cx.state.of_side(mover.side().opponent()), Move::new(from, from));
        let (kind, origin) = self.tables.borrowing(mover).map_or((Some(mover.kind()), from), |it| {
            let frame = &mut Frame::of(mover, from);
            (
                Some(it.models(cx, mover, frame)).filter(|it| it.len() == 1).map(|it| it[0]),
                it.origin(cx, from, frame),
            )
        });
        let table = kind.map(|kind| &self.tables.kinds[SidedKind::new(kind, mover.side())]);
        // A capture en passant from elsewhere may be one move with a quiet step from here.
        let is_apart = |table: &KindTable<S>| table.tabled.has(origin) && cx.state.passing.passer == NOWHERE;
        let Some(table) =
            table.filter(|it| it.is_tabled(from, enemies, occupied) && (origin == from || is_apart(it)))
        else {
            let mut paths = cx.spares.take();
            let ends = self.tables.candidates(cx, from, NOWHERE, &mut paths);
            self.simple_moves(cx, model, mover, [ends.quiet & wanted, ends.capture & wanted], judge);
            self.candidates(cx, &paths.candidates, ends.capture, false, judge);
            return cx.spares.give_back(paths);
        };
        let reach_from =
            |square: Square| &table.reaches[usize::from(square)][usize::from(mover.is_unmoved())];
        let (reach, targets) = (reach_from(from), enemies & wanted);
        let (ends, capture) = reach.get(&self.tables.pool, occupied);
        let quiet = ends & !occupied & wanted;
        self.simple_moves(
            cx,
            model,
            mover,
            [quiet & !reach.trailing, (capture & targets).only_if(origin == from)],
            judge,
        );
        if origin != from && !occupied.has(origin) {
            let captures = reach_from(origin).get(&self.tables.pool, occupied ^ S::of(from)).1 & targets;
            let model = Move { via: [NOWHERE, origin], flags: Move::FROM_ORIGIN, ..model };
            self.simple_moves(cx, model, mover, [S::EMPTY, captures], judge);
        }
        for to in (quiet & reach.trailing).squares() {
            self.simple_moves(cx, model.with_trail(reach.trail(to)), mover, [S::of(to), S::EMPTY], judge);
        }
        if ends.has(from) {
            self.unusual_move(cx, model, None, judge);
        }
    }

    /// Quiet moves and captures that are like `model` but for their arrival.
    #[inline]
    fn simple_moves(
        &self,
        cx: &mut Context<S>,
        model: Move,
        mover: Piece,
        [quiet, captures]: [S; 2],
        judge: &mut dyn Judge<S>,
    ) {
        if (quiet | captures).is_empty() {
            return;
        }
        let (summary, from) = (&self.summaries[mover.sided_kind()], model.from);
        let promotions = self.tables.kinds[mover.sided_kind()].promotions.from[usize::from(from)];
        let is_usual = mover.is_royal() == summary.is_royal && !cx.in_trial;
        let free = quiet.only_if(is_usual && summary.modes[0].is_free)
            | captures.only_if(is_usual && summary.modes[1].is_free);
        let mut group =
            Group { model, arrivals: free, mover, departures: S::of(from), class: None, promotions };
        let frame = &mut cx.state.frame(model, mover, &[], cx.in_trial);
        if !free.is_empty() {
            judge.group(cx, &group, frame);
        }
        if quiet.meets(!free) {
            let class = self.classes.simple(mover, Piece::NONE, cx.in_trial);
            group.arrivals = class.banned.as_ref().map_or(quiet, |it| quiet & !it.select(cx, frame, quiet));
            group.class = Some(class);
            judge.group(cx, &group, frame);
        }
        for to in (captures & !free).squares() {
            let (victim, capture) = (cx.state.at(to), Move { to, ..model });
            let class = self.classes.simple(mover, victim, cx.in_trial);
            (frame[slot::VICTIM], frame[slot::TO]) = (victim.on(to), to.into());
            if judge.is_satisfied() || class.ban.as_ref().is_some_and(|ban| ban.holds(cx, frame)) {
                continue;
            }
            (group.class, group.model, group.arrivals, group.departures) =
                match self.onward(cx, class, capture, frame) {
                    Some(arrivals) => (Some(class), capture.continued(to), arrivals, S::of(from) | S::of(to)),
                    None => (Some(class), capture, S::of(to), S::of(from)),
                };
            judge.group(cx, &group, frame);
        }
    }

    /// Step 3: where a capture may end, if it must go on. The model's initial moves are included.
    #[inline(always)]
    pub(super) fn onward(
        &self,
        cx: &mut Context<S>,
        class: &Class<S>,
        mv: Move,
        frame: &mut Frame,
    ) -> Option<S> {
        let (model, allowed) = class.continuation.as_ref()?;
        let model = Some(Piece(model.get(cx, frame) as u32)).filter(|model| model.exists())?;
        let occupied =
            cx.state.occupied() & !S::of(mv.from) & !S::of(Piece::from_value(frame[slot::VICTIM]).1);
        let mover = cx.rules.renewed(model, mv.to);
        let walk = Walk {
            mover,
            from: mv.to,
            origin: mv.to,
            occupied,
            passant: S::EMPTY,
            wanted: Modes::QUIET,
            target: NOWHERE,
            is_own: false,
        };
        let arrivals = self.tables.destinations(cx, Some(model.kind()), walk);
        let arrivals = allowed.select(cx, frame, arrivals);
        Some(arrivals.only_if(cx.state.budget.afford(OPTION * arrivals.len() as usize)))
    }

    /// Likewise for any move.
    fn arrivals(&self, cx: &mut Context<S>, mv: Move, victims: &[i64]) -> Option<S> {
        cx.rules
            .continuation
            .as_ref()
            .filter(|_| victims.len() == 1 && !mv.is(Move::TAKES | Move::DROP) && mv.script_number() == 0)?;
        let mover = cx.state.at(mv.from);
        let class = self.classes.of_move(mv, mover, victims, cx.in_trial, cx.state.turn);
        self.onward(cx, class, mv, &mut cx.state.frame(mv, mover, victims, cx.in_trial))
    }

    /// The candidates that capture en passant, or those that do not. The piece also has plain `captures`.
    fn candidates(
        &self,
        cx: &mut Context<S>,
        all: &Candidates,
        captures: S,
        en_passant: bool,
        judge: &mut dyn Judge<S>,
    ) {
        for &mv in all.plain.iter().filter(|mv| mv.is_en_passant() == en_passant) {
            let (mover, occupant) = (cx.state.at(mv.from), cx.state.at(mv.to));
            let is_simple = mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN) == 0 && mv.promotion == 0;
            if judge.is_satisfied()
                || (mv.flags == Move::TAKES && self.is_also_continued(cx, mv, all, captures))
            {
                continue;
            } else if is_simple && (!occupant.exists() || occupant.side() != mover.side()) {
                let arrivals = [!occupant.exists(), occupant.exists()].map(|it| S::of(mv.to).only_if(it));
                self.simple_moves(cx, mv, mover, arrivals, judge);
            } else {
                self.unusual_move(cx, mv, None, judge);
            }
        }
        for (mv, script) in all.scripted.iter().filter(|it| it.0.is_en_passant() == en_passant) {
            self.unusual_move(cx, *mv, Some(script), judge);
        }
    }

    /// To take one piece on the way is the same move as to capture it and go on to the same square.
    #[cold]
    fn is_also_continued(&self, cx: &mut Context<S>, mv: Move, all: &Candidates, captures: S) -> bool {
        let capture = Move { labels: mv.labels, promotion: mv.promotion, ..Move::new(mv.from, mv.via[0]) };
        let is_candidate =
            all.plain.contains(&capture) || (captures.has(capture.to) && (mv.labels, mv.promotion) == (0, 0));
        let victims = cx.state.victims(capture, None);
        cx.rules.continuation.is_some()
            && mv.via[1] == NOWHERE
            && is_candidate
            && !self.is_forbidden(cx, capture, &victims)
            && self.arrivals(cx, capture, &victims).is_some_and(|arrivals| arrivals.has(mv.to))
    }

    pub(super) fn unusual_move(
        &self,
        cx: &mut Context<S>,
        mv: Move,
        script: Option<&Script>,
        judge: &mut dyn Judge<S>,
    ) {
        let victims = Self::victims(cx.state, mv, script);
        if judge.is_satisfied() || self.is_forbidden(cx, mv, &victims) {
            return;
        }
        match self.arrivals(cx, mv, &victims) {
            Some(arrivals) => arrivals.squares().for_each(|to| judge.single(cx, mv.continued(to), None)),
            None => judge.single(cx, mv, script),
        }
    }

    /// The pieces that may be able to capture en passant.
    #[inline(always)]
    pub(super) fn passant_takers(&self, cx: &Context<S>) -> S {
        let us = cx.state.turn;
        let passant = cx.state.passant_squares(us, cx.rules.board());
        let takers = self.sides[us as usize].passant_takers.iter().fold(S::EMPTY, |all, &sided| {
            all | cx.state.of_sided_kind(sided)
                & passant.union_of(|to| self.tables.kinds[sided].passant_sources[usize::from(to)])
        });
        takers | self.tables.borrowers(cx.state, us).only_if(!passant.is_empty())
    }

    pub(super) fn passant_moves(&self, cx: &mut Context<S>, takers: S, judge: &mut dyn Judge<S>) {
        for from in takers.squares() {
            let mut paths = cx.spares.take();
            let ends = self.tables.candidates(cx, from, NOWHERE, &mut paths);
            self.candidates(cx, &paths.candidates, ends.capture, true, judge);
            cx.spares.give_back(paths);
        }
    }

    /// The empty squares of a drop's zone, if the piece is at hand.
    #[inline(always)]
    pub(super) fn drop_squares(cx: &mut Context<S>, drop: &DropTable<S>) -> S {
        if drop.source.is_some_and(|it| cx.state.hands[it.index()] == 0) {
            return S::EMPTY;
        }
        !cx.state.occupied()
            & drop.zone.fixed().unwrap_or_else(|| drop.zone.get(cx, &mut Frame::new(drop.piece.side())))
    }

    pub(super) fn drop_moves(
        &self,
        cx: &mut Context<S>,
        drop: &DropTable<S>,
        squares: S,
        judge: &mut dyn Judge<S>,
    ) {
        let (class, frame) =
            (self.classes.of_drop(drop.piece), &mut cx.state.frame(drop.model, drop.piece, &[], false));
        debug_assert_eq!(frame[slot::DEPARTING], NOBODY);
        let arrivals = class.banned.as_ref().map_or(squares, |it| squares & !it.select(cx, frame, squares));
        let group = Group {
            model: drop.model,
            arrivals,
            mover: drop.piece,
            departures: S::EMPTY,
            class: Some(class),
            promotions: S::EMPTY,
        };
        judge.group(cx, &group, frame);
    }

    /// The drops that have paths.
    pub(super) fn path_drops(&self, cx: &mut Context<S>, judge: &mut dyn Judge<S>) {
        for &kind in &cx.rules.droppers {
            let mut paths = cx.spares.take();
            self.tables.drop_candidates(cx, kind, NOWHERE, &mut paths);
            self.candidates(cx, &paths.candidates, S::EMPTY, false, judge);
            cx.spares.give_back(paths);
        }
    }

    /// Those, and a pass.
    pub(super) fn other_moves(&self, cx: &mut Context<S>, judge: &mut dyn Judge<S>) {
        self.path_drops(cx, judge);
        if self.sides[cx.state.turn as usize].pass.holds(cx, &mut Frame::new(cx.state.turn))
            && !self.is_forbidden(cx, Move::pass(), &[])
        {
            judge.pass(cx);
        }
    }
}
