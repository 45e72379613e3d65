//! Steps 4 and 5 for a group of moves: sorts its arrivals into those that are surely legal, those that are
//! surely not, and those that must be made to see.

use smallvec::SmallVec;

use super::generator::Generator;
use super::groups::{Group, Judge};
use super::making::Purpose;
use super::risk::{RiskTest, Scene};
use super::sink::Sink;
use crate::board::{NOWHERE, Set, Side};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::promotions::Promotions;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::rules::code::Frame;

pub struct Legal<'a, 'b, S> {
    pub generator: &'a Generator<S>,
    pub ours: Threats<S>,
    /// Found when a rule first asks.
    pub theirs: Option<Threats<S>>,
    pub sink: &'a mut Sink<'b>,
}

/// What the squares of a group's moves say about our king, effects aside.
struct Verdict<S> {
    /// They leave an attack that the tables show.
    attacked: S,
    /// They are safe only if no effect writes on the board.
    fragile: S,
    unknown: S,
}

impl<S: Set> Generator<S> {
    /// `attacker_moves` if they must hold through a move of the other side.
    #[inline(always)]
    pub(super) fn find_threats(
        &self,
        cx: &mut Context<S>,
        side: Side,
        attacker_moves: bool,
        threats: &mut Threats<S>,
    ) {
        self.tables.find_threats(cx, side, attacker_moves, threats);
        let is_beyond_lines = !self.sides[side.opponent() as usize].checks_by_attack
            || threats.royals.has(cx.state.passing.passer);
        if is_beyond_lines && !threats.royals.is_empty() {
            threats.give_up();
        }
    }

    /// The threats to the king of the side that is not moving.
    pub(super) fn threats_to_enemy(&self, cx: &mut Context<S>) -> Threats<S> {
        let them = cx.state.turn.opponent();
        let mut threats = Threats::none(NOWHERE, cx.state.royals_of(them));
        self.find_threats(cx, them, true, &mut threats);
        if threats.royals.has_several() {
            threats.give_up();
        }
        threats
    }

    /// For the position after a move by a side that had to keep so many royal pieces.
    #[inline(always)]
    pub(super) fn is_safe(&self, cx: &mut Context<S>, side: Side, to_keep: u32) -> bool {
        let royals = cx.state.royals_of(side);
        (if to_keep < 2 { to_keep == 0 || !royals.is_empty() } else { royals.len() >= to_keep })
            && !self.is_checked(cx, side)
    }
}

impl<S: Set> Legal<'_, '_, S> {
    #[inline(always)]
    pub fn prepare(&mut self, cx: &mut Context<S>, risk: &RiskTest<S>) {
        if risk.asks_about_theirs && self.theirs.is_none() {
            self.theirs = Some(self.generator.threats_to_enemy(cx));
        }
    }

    #[inline(always)]
    pub fn scene(&self, departures: S) -> Scene<'_, S> {
        Scene {
            tables: &self.generator.tables,
            threats: [&self.ours, self.theirs.as_ref().unwrap_or(&self.ours)],
            departures,
        }
    }

    #[inline(always)]
    fn select(
        &mut self,
        cx: &mut Context<S>,
        risk: &Option<RiskTest<S>>,
        group: &Group<S>,
        frame: &mut Frame,
        arrivals: S,
    ) -> S {
        let Some(risk) = risk.as_ref().filter(|_| !arrivals.is_empty()) else { return S::EMPTY };
        self.prepare(cx, risk);
        risk.select(&self.scene(group.departures), cx, frame, arrivals)
    }

    #[inline(always)]
    fn verdict(&self, cx: &Context<S>, group: &Group<S>) -> Verdict<S> {
        let (threats, tables, &Group { model, arrivals, departures, .. }) =
            (&self.ours, &self.generator.tables, group);
        let (them, occupied) = (group.mover.side().opponent(), cx.state.occupied() & !departures);
        let unknown = Verdict { attacked: S::EMPTY, fragile: S::EMPTY, unknown: arrivals };
        if group.mover.is_royal() {
            // A king that leaves a trail can be taken en passant, and one that promotes may be royal no more.
            if model.is(Move::TRAIL | Move::DROP) || arrivals.meets(group.promotions) {
                return unknown;
            } else if model.from == threats.king {
                let (army, borrowers) = (&tables.armies[them as usize], tables.borrowers(cx.state, them));
                let attacked = tables.attacked(cx.state, them, !(departures | borrowers), arrivals, occupied);
                let unknown =
                    match self.generator.sides[them as usize].checks_by_attack && borrowers.is_empty() {
                        true if army.walked.is_none() => S::EMPTY,
                        true => (arrivals & !attacked)
                            .such_that(|to| !tables.walking_suspects(cx.state, them, to).is_empty()),
                        false => arrivals & !attacked,
                    };
                return Verdict { attacked, fragile: S::EMPTY, unknown };
            }
        }
        // Pins and evasions are about a move that empties one square.
        let (mut attacked, mut fragile, mut touched) = (S::EMPTY, S::EMPTY, arrivals & threats.sensitive);
        if model.is(Move::CONTINUED) {
            touched |= arrivals.only_if(threats.checked || departures.meets(threats.screens));
        } else if threats.checked || departures.meets(threats.pinned) {
            let pin = if departures.meets(threats.pinned) {
                tables.pin(cx.state, model.from, threats)
            } else {
                !S::EMPTY
            };
            (attacked, fragile) = (arrivals & !(threats.evasions & pin), arrivals);
        }
        touched = (touched | arrivals.only_if(departures.meets(threats.sensitive))) & !attacked;
        if touched.is_empty() || !threats.is_tabled {
            return Verdict { attacked, fragile, unknown: touched };
        }
        attacked |= touched.such_that(|to| {
            tables.is_attacked(cx.state, them, !(departures | S::of(to)), threats.king, occupied | S::of(to))
        });
        Verdict { attacked, fragile: fragile | touched, unknown: S::EMPTY }
    }

    /// Moves that are safe, but may be vetoed or need choices.
    fn list_choices(&mut self, cx: &mut Context<S>, model: Move, arrivals: S, ignores_arrival: bool) {
        let (generator, sink) = (self.generator, &mut *self.sink);
        if ignores_arrival && arrivals.has_several() {
            // What one arrival allows, all do.
            let mut found: SmallVec<[Move; 8]> = SmallVec::new();
            generator.try_out(
                cx,
                Move { to: arrivals.first(), ..model },
                None,
                Purpose::List,
                &mut |_, mv| {
                    found.push(mv);
                    false
                },
            );
            return found.into_iter().for_each(|mv| sink.spread::<true, S>(mv, arrivals));
        }
        for to in arrivals.squares() {
            let mut keep = |_: &mut Context<S>, mv| {
                sink.one(mv);
                sink.is_satisfied()
            };
            if generator.try_out(cx, Move { to, ..model }, None, Purpose::List, &mut keep) {
                return;
            }
        }
    }
}

/// Legal moves, each with the promotions that its squares give it.
#[inline(always)]
pub fn spread_promoting<const LISTS: bool, S: Set>(
    sink: &mut Sink,
    model: Move,
    arrivals: S,
    promotions: &Promotions<S>,
) {
    let promoting = arrivals & promotions.from[usize::from(model.from)];
    sink.spread::<LISTS, S>(model, arrivals ^ promoting);
    if let Some(lines) = promotions.fixed.as_ref().filter(|_| !promoting.is_empty()) {
        for (squares, choices) in lines {
            let arrivals = promoting & squares[usize::from(model.from)];
            choices
                .iter()
                .for_each(|&promotion| sink.spread::<LISTS, S>(Move { promotion, ..model }, arrivals));
        }
    }
}

impl<S: Set> Judge<S> for Legal<'_, '_, S> {
    fn group(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame) {
        if group.arrivals.is_empty() {
            return;
        }
        let (generator, model) = (self.generator, group.model);
        let Verdict { attacked, fragile, unknown } = self.verdict(cx, group);
        let promotions = &generator.tables.kinds[group.mover.sided_kind()].promotions;
        // Where a rule may lift an attack, only making the move shows whether it does.
        let mut made = unknown
            | attacked.only_if(!generator.sides[group.mover.side().opponent() as usize].attacks_stand);
        if promotions.fixed.is_none() || group.class.is_some_and(|it| !it.promotes_freely) {
            made |= group.arrivals & group.promotions;
        }
        let mut safe = group.arrivals & !(attacked | made);
        if let Some(class) = group.class {
            made |= self.select(cx, &class.rescue, group, frame, (attacked | fragile) & !made);
            made |= self.select(cx, &class.harm, group, frame, safe & !made & !group.promotions);
            let hindered = self.select(cx, &class.obstacle, group, frame, safe & !made & !group.promotions);
            safe &= !(made | hindered);
            if !hindered.is_empty() {
                self.list_choices(cx, model, hindered, class.ignores_arrival);
            }
        }
        match safe.meets(group.promotions) {
            true => spread_promoting::<true, S>(self.sink, model, safe, promotions),
            false => self.sink.spread::<true, S>(model, safe),
        }
        for to in made.squares() {
            self.single(cx, Move { to, ..model }, None);
        }
    }

    fn single(&mut self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) {
        if self.sink.is_satisfied() {
            return;
        }
        let (generator, sink, us, to_keep) =
            (self.generator, &mut *self.sink, cx.state.turn, cx.state.royals_to_keep(cx.rules));
        generator.try_out(cx, mv, script, Purpose::Test, &mut |cx, mv| {
            if generator.is_safe(cx, us, to_keep) {
                sink.one(mv);
            }
            sink.is_satisfied()
        });
    }

    fn is_satisfied(&self) -> bool {
        self.sink.is_satisfied()
    }
}
