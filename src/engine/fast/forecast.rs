//! Judges a move with effects without making it, where its class's forecast allows.

use super::Tables;
use super::class::{Class, Forecast, Hazard};
use super::form::FormTable;
use super::stride::Stride;
use super::threats::Threats;
use crate::board::{Kind, NOWHERE, Piece, Set, SidedKind, Square};
use crate::engine::Move;
use crate::engine::overrun::OPTION;
use crate::engine::referee::Referee;
use crate::engine::sink::Sink;
use crate::rules::code::{Frame, NO_KIND, slot};

enum Outlook {
    Legal,
    Illegal,
    /// The move must be made to find out.
    Unclear,
}

/// The board after a move, before its effects.
#[derive(Clone, Copy)]
struct Scene<S> {
    occupied: S,
    enemies: S,
    king: Square,
    has_mover: bool,
}

impl<'a, S: Set> Referee<'a, S> {
    /// Steps 2 to 5 for one move from the tables. It is `safe` if it surely leaves no attack on the
    /// king, effects aside.
    #[inline(never)]
    pub(super) fn examine(
        &mut self,
        tables: &'a Tables<S>,
        threats: &Threats<S>,
        from: Square,
        to: Square,
        safe: bool,
        sink: &mut impl Sink<S>,
    ) {
        let (mover, victim) = (self.state.at(from), self.state.at(to));
        let table = &tables.sided_kinds[mover.sided_kind()];
        let mut mv = Move::new(from, to);
        let reach = &table.reaches[usize::from(from)][usize::from(mover.is_unmoved())];
        if reach.trailing.has(to) && !victim.exists() {
            mv = mv.with_trail(reach.trail(to));
        }
        if tables.remote && victim.exists() && table.origins[usize::from(from)] != from {
            (mv.via[1], mv.flags) = (table.origins[usize::from(from)], Move::REMOTE);
        }
        let class = tables.class(self.game, mover.sided_kind(), victim);
        let mut frame = Frame::of(mover, from);
        (frame[slot::TO], frame[slot::VICTIM]) = (to.into(), victim.on(to));
        if class.ban.holds(self, &mut frame) {
            return;
        }
        if threats.is_vague || !class.plan.requirements.is_empty() {
            return match class.plan.continuation {
                None => self.finish_knowing(mv, safe && from != threats.king && !mover.is_royal(), sink),
                Some(_) => self.consider(mv, sink),
            };
        }
        if let Some(blast) = &class.blast {
            return match self.survives_blast(tables, blast, mv, threats.king, &mut frame) {
                Some(true) => sink.one(mv),
                Some(false) => {}
                None => self.finish(mv, sink),
            };
        }
        let enemies = self.state.of_side(mover.side().opponent()) & !S::of(to);
        let scene = Scene {
            occupied: self.state.occupied() & !S::of(from) & !S::of(to),
            enemies,
            king: threats.king,
            has_mover: false,
        };
        let removes = |it: &&Forecast| it.hazards.iter().any(|it| matches!(it.0, Hazard::Removal(_)));
        match (class.forecast.as_ref().filter(|it| !removes(it)), &class.plan.continuation) {
            (Some(forecast), None) => self.judge(tables, class, forecast, mv, scene, safe, &mut frame, sink),
            (Some(forecast), _)
                if let Some(allowed) = class.arrivals
                    && let Some(arrivals) = self.relay(tables, mv, class.is_quiet, sink) =>
            {
                let (mut arrivals, promoting) = (arrivals & allowed, table.promotions.arrivals);
                // If all is well with the mover off the board, it is well wherever that blocks a line.
                if from != threats.king
                    && forecast.ignores_arrival()
                    && (tables.all_open
                        || !forecast.hazards.iter().any(|it| matches!(it.0, Hazard::Birth { .. })))
                    && matches!(self.foresee(tables, forecast, scene, false, &mut frame), Outlook::Legal)
                {
                    let bulk = arrivals & !threats.sensitive & !promoting;
                    sink.spread(mv.continued(to), bulk);
                    arrivals &= !bulk;
                }
                for arrival in arrivals.squares() {
                    self.judge(
                        tables,
                        class,
                        forecast,
                        mv.continued(arrival),
                        scene,
                        false,
                        &mut frame,
                        sink,
                    );
                }
            }
            (_, None) => self.finish(mv, sink),
            _ => self.consider(mv, sink),
        }
    }

    /// Where a capture may go on to, and is wanted to, if the tables can tell. It `is_mute` if its effects
    /// cannot give check.
    #[inline(always)]
    fn relay(&self, tables: &Tables<S>, mv: Move, is_mute: bool, sink: &impl Sink<S>) -> Option<S> {
        let (mover, victim, ends) =
            (self.state.at(mv.from).sided_kind(), self.state.at(mv.to), S::of(mv.from) | S::of(mv.to));
        let (model, occupied) = (&tables.sided_kinds[victim.sided_kind()], self.state.occupied() & !ends);
        let arrivals = match &model.stride {
            Stride::Lookups(lookups) if model.regular.meets(S::of(mv.to)) => {
                lookups.get(mv.to, &tables.pool, occupied)
            }
            _ if model.tabled.has(mv.to) => {
                let unmoved = self.rules.tracks_unmoved(victim, mv.to);
                model.reaches[usize::from(mv.to)][usize::from(unmoved)].get(&tables.pool, occupied).0
            }
            _ => return None,
        };
        let is_hinted = is_mute && !sink.screens().meets(ends);
        let wanted = if is_hinted {
            sink.arrivals(mover) | tables.sided_kinds[mover].promotions.arrivals
        } else {
            !S::EMPTY
        };
        Some(arrivals & !occupied & wanted)
    }

    /// Gives all the ways on of a capture that is no danger to the king. False if some need a closer look.
    #[inline(always)]
    pub(super) fn relay_in_bulk(
        &self,
        tables: &Tables<S>,
        table: &FormTable<S>,
        threats: &Threats<S>,
        from: Square,
        to: Square,
        sink: &mut impl Sink<S>,
    ) -> bool {
        let (mv, Some((allowed, is_mute))) = (Move::new(from, to), table.care.relay) else { return false };
        let arrivals = self.relay(tables, mv, is_mute, sink).map(|arrivals| arrivals & allowed);
        let arrivals = arrivals.filter(|it| !it.meets(threats.sensitive | table.promotions.arrivals));
        arrivals.inspect(|&arrivals| sink.spread(mv.continued(to), arrivals)).is_some()
    }

    /// Whether a capture of a royal piece goes through, if all that can stop it is the captor's way home.
    pub(in crate::engine) fn foresee_capture(&mut self, tables: &Tables<S>, mv: Move) -> Option<bool> {
        let (mover, victim) = (self.state.at(mv.from), self.state.at(mv.to));
        let class = tables.class(self.game, mover.sided_kind(), victim);
        let is_plain = mv.flags == 0 && class.plan.requirements.is_empty();
        let (home, _) =
            class.forecast.as_ref().filter(|it| is_plain && it.hazards.is_empty())?.homecoming.as_ref()?;
        let promoting = tables.sided_kinds[mover.sided_kind()].promotions.arrivals;
        let mut frame = self.frame(mv, &[victim.on(mv.to)]);
        frame[slot::MOVER] = mover.moved().on(mv.to);
        let end = (!promoting.has(mv.to)).then(|| home.square(self, &mut frame))?;
        Some(end != NOWHERE && (end == mv.from || end == mv.to || !self.state.at(end).exists()))
    }

    /// `scene` lacks the mover.
    #[allow(clippy::too_many_arguments)]
    #[inline(always)]
    fn judge(
        &mut self,
        tables: &Tables<S>,
        class: &Class<S>,
        forecast: &Forecast,
        mv: Move,
        mut scene: Scene<S>,
        mut safe: bool,
        frame: &mut Frame,
        sink: &mut impl Sink<S>,
    ) {
        let mover = self.state.at(mv.from);
        let table = &tables.sided_kinds[mover.sided_kind()];
        (frame[slot::MOVER], frame[slot::TO]) = (mover.moved().on(mv.to), mv.to.into());
        let promotes = table.promotions.from[usize::from(mv.from)].has(mv.to);
        // What it becomes must not matter to the effects, nor they to what it may become.
        let is_simple = || {
            table.promotions.is_simple
                && !mover.is_royal()
                && class.plan.early.is_empty()
                && forecast.ignores_arrival()
        };
        // A royal piece that leaves a trail can be taken en passant, which no line shows.
        if (promotes && !is_simple()) || (mover.is_royal() && mv.is(Move::TRAIL)) {
            return self.finish(mv, sink);
        }
        let mut end = mv.to;
        if let Some((home, _)) = &forecast.homecoming {
            (end, safe) = (home.square(self, frame), false);
            if end == NOWHERE || scene.occupied.has(end) {
                return;
            }
            if table.promotions.arrivals.has(end) {
                return self.finish(mv, sink);
            }
        }
        (scene.occupied, scene.has_mover) = (scene.occupied | S::of(end), true);
        if mv.from == scene.king {
            scene.king = end;
        }
        match self.foresee(tables, forecast, scene, safe, frame) {
            Outlook::Illegal => {}
            Outlook::Unclear => self.finish(mv, sink),
            Outlook::Legal => match promotes.then(|| self.promotion(frame)).flatten().filter(|it| !it.forced)
            {
                Some(promotion) if !self.afford(OPTION * promotion.choices.len()) => {}
                Some(promotion) => promotion.choices.iter().for_each(|&kind| sink.one(mv.promoting(kind))),
                None => sink.one(mv),
            },
        }
    }

    #[inline(always)]
    fn foresee(
        &mut self,
        tables: &Tables<S>,
        forecast: &Forecast,
        scene: Scene<S>,
        safe: bool,
        frame: &mut Frame,
    ) -> Outlook {
        let Scene { occupied, enemies, king, has_mover } = scene;
        let them = self.state.turn.opponent();
        let attacked = |referee: &Self, occupied| {
            king != NOWHERE && tables.is_attacked(referee.state, them, enemies, king, occupied)
        };
        if !safe && attacked(self, occupied) {
            // A mover that goes over lifts no attack, unless it was the king.
            let may_lift = |it: &(Hazard, _)| !matches!(it.0, Hazard::Defection);
            return if tables.exact
                && !forecast.hazards.iter().any(may_lift)
                && (forecast.hazards.is_empty() || !Piece(frame[slot::MOVER] as u32).is_royal())
            {
                Outlook::Illegal
            } else {
                Outlook::Unclear
            };
        }
        let threatens = |sided: SidedKind, from: Square| {
            sided.side() == them && king != NOWHERE && tables.might_hit(sided, from, king, occupied)
        };
        let mut births = 0;
        for (hazard, _) in &forecast.hazards {
            let harmful = match hazard {
                Hazard::Birth { piece, square } => {
                    let piece = Piece(piece.eval(self, frame) as u32);
                    let square = if piece.exists() { square.square(self, frame) } else { NOWHERE };
                    births += 1;
                    square != NOWHERE
                        && !occupied.has(square)
                        && (piece.is_royal()
                            || tables.sided_kinds[piece.sided_kind()].promotions.arrivals.has(square)
                            || threatens(piece.sided_kind(), square)
                            || (!tables.all_open && (births > 1 || attacked(self, occupied | S::of(square)))))
                }
                Hazard::RoyalChange(kind) => {
                    let kind = kind.eval(self, frame);
                    // Once no further piece can appear, even a hopper's attack is known.
                    let is_whole = has_mover && forecast.hazards.len() == 1;
                    let hits = |from| {
                        let sided = SidedKind::new(kind as Kind, them);
                        threatens(sided, from)
                            && !(is_whole && tables.hits(sided, from, king, occupied) == Some(false))
                    };
                    kind != NO_KIND && (self.state.royals & enemies).squares().any(hits)
                }
                Hazard::Removal(_) => true,
                Hazard::Defection => {
                    let (mover, square) = Piece::from_value(frame[slot::MOVER]);
                    mover.is_royal() || threatens(SidedKind::new(mover.kind(), them), square)
                }
            };
            if harmful {
                return Outlook::Unclear;
            }
        }
        Outlook::Legal
    }
}
