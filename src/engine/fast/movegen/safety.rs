//! What the threats to a king say of a move, in a game whose rules may add to them.

use super::generator::Generator;
use super::risk::Scene;
use crate::board::{NOWHERE, Set, Side, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::script::{Edit, Script};
use crate::ir::Modes;

impl<S: Set> Generator<S> {
    #[inline(always)]
    pub(super) fn find_threats(&self, cx: &mut Context<S>, side: Side, threats: &mut Threats<S>) {
        self.tables.find_threats(cx, side, threats);
        if threats.royals.has(cx.state.passing.passer) {
            threats.give_up();
        } else if !self.sides[side.opponent() as usize].checks_by_attack && !threats.royals.is_empty() {
            self.find_threats_of_effects(cx, side, threats);
        }
    }

    /// Those of some arrivals on which the effects of a piece's move may cost a royal piece, as far as that follows
    /// from where the royal pieces stand.
    #[inline]
    pub(super) fn royal_taking_arrivals(&self, cx: &mut Context<S>, from: Square, mut arrivals: S) -> S {
        let (mover, nothing) = (cx.state.at(from), Threats::none(NOWHERE, S::EMPTY));
        let (table, summary) = (&self.tables.kinds[mover.sided_kind()], &self.summaries[mover.sided_kind()]);
        if (table.tabled & table.simple).has(from) && self.tables.borrowing(mover).is_none() {
            let passant = table.extras[usize::from(from)].passant.iter().map(|it| it.to);
            arrivals &= table.ends[usize::from(from)] | S::gather(passant);
        }
        let scene = Scene { tables: &self.tables, threats: [&nothing; 2], departures: S::EMPTY };
        let frame = &mut cx.state.frame(Move::new(from, from), mover, &[], true);
        summary.may_take_royal.as_ref().map_or(S::EMPTY, |it| it.select(&scene, cx, frame, arrivals))
    }

    /// An effect takes a king only after a move to certain squares, so what blocks the routes to those shields
    /// it. This holds only through a move of the king's own side, and not one of a royal piece.
    #[inline(never)]
    fn find_threats_of_effects(&self, cx: &mut Context<S>, side: Side, threats: &mut Threats<S>) {
        let (them, occupied, turn) = (side.opponent(), cx.state.occupied(), cx.state.turn);
        let mut may_take = |&sided: &SidedKind| {
            let (table, summary) = (&self.tables.kinds[sided], &self.summaries[sided]);
            cx.state.of_sided_kind(sided).squares().any(|from| {
                let (mover, extras) = (cx.state.at(from), &table.extras[usize::from(from)]);
                let is_routed =
                    (table.tabled & table.simple).has(from) && self.tables.borrowing(mover).is_none();
                let passant = S::gather(extras.passant.iter().map(|it| it.to));
                let arrivals = self.royal_taking_arrivals(cx, from, self.classes.compiler.squares);
                if mover.is_royal() != summary.is_royal {
                    return true;
                } else if arrivals.is_empty() || !is_routed || arrivals.meets(passant) {
                    return !arrivals.is_empty();
                }
                table.routes[usize::from(from)].iter().filter(|it| arrivals.has(it.to)).any(|route| {
                    // What stands on the arrival is one more condition, unless the route can take it.
                    let (to, takes) = (S::of(route.to), route.modes.has(Modes::CAPTURE));
                    let end = to.only_if(
                        !takes
                            || !route.modes.has(Modes::QUIET)
                            || occupied.meets(to & !cx.state.of_side(side)),
                    );
                    let is_ours = cx.state.of_side(side).has(route.to);
                    threats.sensitive |= to.only_if(takes && !is_ours && occupied.meets(to));
                    let must_fill = if occupied.has(route.to) {
                        takes && is_ours
                    } else {
                        !route.modes.has(Modes::QUIET)
                    };
                    threats.add_ways(
                        &[(route.conditions() | end, route.hurdles | end.only_if(must_fill))],
                        occupied,
                    )
                })
            })
        };
        let is_known = side == turn
            && self.game.rules.droppers.is_empty()
            && !self.sides[them as usize].royal_takers.iter().any(&mut may_take);
        if !is_known || threats.king == NOWHERE {
            return threats.give_up();
        }
        threats.sensitive |= cx.state.royals_of(them);
        threats.fragile |= threats.sensitive;
        (threats.unforeseen, threats.is_tabled) = (!S::EMPTY, false);
    }

    #[inline(always)]
    pub(super) fn threats_to(&self, cx: &mut Context<S>, side: Side) -> Threats<S> {
        let mut threats = Threats::none(NOWHERE, cx.state.royals_of(side));
        self.find_threats(cx, side, &mut threats);
        threats
    }

    /// The threats to the king of the side that is not moving.
    pub(super) fn threats_to_enemy(&self, cx: &mut Context<S>) -> Threats<S> {
        let mut threats = self.threats_to(cx, cx.state.turn.opponent());
        // The neutral pieces wear that king's own side now, so their threats are not found.
        if threats.royals.has_several() || cx.rules.setting.neutral.is_some() {
            threats.give_up();
        }
        threats
    }

    /// True only if a move with a script surely leaves a side's royal pieces as unattacked as they are, and needs
    /// no choice. Its script says which squares it empties and fills, so the threats can tell without making it.
    pub(super) fn leaves_alone(
        &self,
        cx: &mut Context<S>,
        mv: Move,
        script: &Script,
        threats: &Threats<S>,
        side: Side,
    ) -> bool {
        let mover = cx.state.at(mv.from);
        if !mover.exists()
            || mv.promotion != 0
            || mv.is(Move::TRAIL)
            || !threats.is_informative()
            || self.tables.kinds[mover.sided_kind()].promotions.arrivals.has(mv.to)
        {
            return false;
        }
        let vital = threats.royals | threats.watched();
        let mut is_harmless = |from: Square, to: Square| {
            let piece = cx.state.at(from);
            let attacks = piece.side() != side
                && threats.royals.squares().any(|it| self.tables.span_of(cx, piece, it).has(to));
            !attacks
                && !cx.state.neutrals.has(from)
                && (from == mv.from || threats.unforeseen.is_empty())
                && !vital.meets(S::of(from) | S::of(to))
        };
        let are_harmless = script.edits.iter().all(|edit| match *edit {
            Edit::Carry(from, to) => is_harmless(from, to),
            Edit::Take(square) => !vital.has(square),
            _ => false,
        });
        are_harmless
            && is_harmless(mv.from, script.arrival)
            && self.classes.of_move(mv, mover, &[], false, cx.state.turn).is_inert
    }

    /// For the position after a move by a side that had to keep so many royal pieces.
    #[inline(always)]
    pub(super) fn is_safe(&self, cx: &mut Context<S>, side: Side, to_keep: u32) -> bool {
        let royals = cx.state.protected(side);
        (if to_keep < 2 { to_keep == 0 || !royals.is_empty() } else { royals.len() >= to_keep })
            && !self.is_checked(cx, side)
    }
}
