//! Judges a move with effects without making it, where its class's forecast allows.

use super::Tables;
use super::class::{Class, Forecast, Hazard};
use super::threats::Threats;
use crate::board::{Form, Kind, NOWHERE, Piece, Set, Square};
use crate::engine::Move;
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
}

impl<'a, S: Set> Referee<'a, S> {
    /// Steps 2 to 5 for one move from the tables. It is `safe` if it surely leaves no attack on the
    /// king, effects aside.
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
        let table = &tables.forms[mover.form()];
        let mut mv = Move::new(from, to);
        let reach = &table.reaches[usize::from(from)][usize::from(mover.is_unmoved())];
        if reach.trailing.has(to) && !victim.exists() {
            mv = mv.with_trail(reach.trail(to));
        }
        let class = tables.class(self.game, mover.form(), victim);
        let mut frame = Frame::of(mover, from);
        (frame[slot::TO], frame[slot::VICTIM]) = (to.into(), victim.on(to));
        if class.ban.holds(self, &mut frame) {
            return;
        }
        let enemies = self.state.of_side(mover.side().opponent()) & !S::of(to);
        let scene = Scene {
            occupied: self.state.occupied() & !S::of(from) & !S::of(to),
            enemies,
            king: threats.king,
        };
        match (&class.forecast, &class.plan.continuation, class.arrivals) {
            (Some(forecast), None, _) => {
                self.judge(tables, class, forecast, mv, scene, safe, &mut frame, sink)
            }
            (Some(forecast), _, Some(allowed)) if tables.forms[victim.form()].tabled.has(to) => {
                let unmoved = self.renewed(victim, to).is_unmoved();
                let reach = &tables.forms[victim.form()].reaches[usize::from(to)][usize::from(unmoved)];
                let mut arrivals = reach.get(&tables.pool, scene.occupied).0 & !scene.occupied & allowed;
                // If all is well with the mover off the board, it is well wherever that blocks a line.
                if from != threats.king
                    && forecast.ignores_arrival()
                    && (tables.all_open
                        || !forecast.hazards.iter().any(|it| matches!(it, Hazard::Birth { .. })))
                    && matches!(self.foresee(tables, forecast, scene, false, &mut frame), Outlook::Legal)
                {
                    let bulk = arrivals & !threats.sensitive & !table.promotion_squares;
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
            (_, None, _) => self.finish(mv, sink),
            _ => self.consider(mv, sink),
        }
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
        let table = &tables.forms[mover.form()];
        (frame[slot::MOVER], frame[slot::TO]) = (mover.moved().on(mv.to), mv.to.into());
        let promotes = table.promotion_squares.has(mv.to);
        let simple = table.promotes_simply && class.plan.is_uneventful() && !mover.is_royal();
        // A royal piece that leaves a trail can be taken en passant, which no line shows.
        if (promotes && !simple) || (mover.is_royal() && mv.is(Move::TRAIL)) {
            return self.finish(mv, sink);
        }
        let mut end = mv.to;
        if let Some(home) = &forecast.homecoming {
            (end, safe) = (home.square(self, frame), false);
            if end == NOWHERE || scene.occupied.has(end) {
                return;
            }
            if table.promotion_squares.has(end) {
                return self.finish(mv, sink);
            }
        }
        scene.occupied |= S::of(end);
        if mv.from == scene.king {
            scene.king = end;
        }
        match self.foresee(tables, forecast, scene, safe, frame) {
            Outlook::Illegal => {}
            Outlook::Unclear => self.finish(mv, sink),
            Outlook::Legal => match promotes.then(|| self.promotion(frame)).flatten().filter(|it| !it.forced)
            {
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
        let Scene { occupied, enemies, king } = scene;
        let them = self.state.turn.opponent();
        let attacked = |referee: &Self, occupied| {
            king != NOWHERE && tables.is_attacked(referee.state, them, enemies, king, occupied)
        };
        if !safe && attacked(self, occupied) {
            return if tables.exact && forecast.hazards.is_empty() {
                Outlook::Illegal
            } else {
                Outlook::Unclear
            };
        }
        let threatens = |form: Form, from: Square| {
            form.side() == them && king != NOWHERE && tables.might_hit(form, from, king, occupied)
        };
        let mut births = 0;
        for hazard in &forecast.hazards {
            let harmful = match hazard {
                Hazard::Birth { piece, square } => {
                    let piece = Piece(piece.eval(self, frame) as u32);
                    let square = if piece.exists() { square.square(self, frame) } else { NOWHERE };
                    births += 1;
                    square != NOWHERE
                        && !occupied.has(square)
                        && (piece.is_royal()
                            || tables.forms[piece.form()].promotion_squares.has(square)
                            || threatens(piece.form(), square)
                            || (!tables.all_open && (births > 1 || attacked(self, occupied | S::of(square)))))
                }
                Hazard::RoyalChange(kind) => {
                    let kind = kind.eval(self, frame);
                    kind != NO_KIND
                        && (self.state.royals & enemies)
                            .squares()
                            .any(|from| threatens(Form::new(kind as Kind, them), from))
                }
                Hazard::Defection => {
                    let (mover, square) = Piece::from_value(frame[slot::MOVER]);
                    mover.is_royal() || threatens(Form::new(mover.kind(), them), square)
                }
            };
            if harmful {
                return Outlook::Unclear;
            }
        }
        Outlook::Legal
    }
}
