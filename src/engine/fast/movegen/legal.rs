//! Steps 4 and 5 for a group of moves: sorts its arrivals into those that are surely legal, those that are
//! surely not, and those that must be made to see.

use smallvec::SmallVec;

use super::class::Class;
use super::generator::Generator;
use super::groups::{Group, Judge};
use super::making::Purpose;
use super::risk::{RiskTest, Scene};
use super::sink::Sink;
use crate::board::{MAX_KINDS, Piece, Set, Square};
use crate::engine::fast::code::context::{Choices, Context};
use crate::engine::fast::tables::promotions::Promotions;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::rules::code::{Frame, slot};

pub struct Legal<'a, 'b, S> {
    pub generator: &'a Generator<S>,
    pub ours: Threats<S>,
    /// Found when a rule first asks.
    pub theirs: Option<Threats<S>>,
    /// Whether every attack on our king in the tables is check, and stays so unless a royal piece moves or an
    /// effect writes.
    pub attacks_stand: bool,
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

impl<S: Set> Legal<'_, '_, S> {
    /// The captures of a piece that is neither royal nor pinned, in a position without check or sensitive
    /// squares. Their own rules alone can make them illegal, so they need no verdict by their squares.
    /// It returns those that do after all.
    #[inline(always)]
    pub fn safe_captures(&mut self, cx: &mut Context<S>, from: Square, captures: S) -> S {
        let (generator, mover, mut left) = (self.generator, cx.state.at(from), S::EMPTY);
        let (frame, promotions) = (&mut Frame::of(mover, from), generator.cell(mover, from).promotions);
        for to in captures.squares() {
            let (victim, mut mv) = (cx.state.at(to), Move::new(from, to));
            let class = generator.classes.simple(mover, victim, false);
            (frame[slot::VICTIM], frame[slot::TO]) = (victim.on(to), to.into());
            if class.ban.as_ref().is_some_and(|ban| ban.holds(cx, frame)) {
                continue;
            }
            let (mut arrivals, mut departures) = (S::of(to), S::of(from));
            if let Some(onward) = generator.onward(cx, class, mv, frame) {
                (mv, arrivals, departures) = (mv.continued(to), onward, departures | arrivals);
            }
            if arrivals.meets(promotions) || (mv.is(Move::CONTINUED) && departures.meets(self.ours.screens)) {
                left |= S::of(to);
                continue;
            }
            let group = &Group { model: mv, arrivals, mover, departures, class: Some(class), promotions };
            let harmful = self.select(cx, &class.harm, group, frame, arrivals);
            let hindered = self.select(cx, &class.obstacle, group, frame, arrivals ^ harmful);
            self.sink.spread::<true, S>(mv, arrivals ^ harmful ^ hindered);
            let hopeful = self.with_a_chance(cx, group, frame, harmful | hindered);
            let (harmful, hindered) = (harmful & hopeful, hindered & hopeful);
            if !hindered.is_empty() {
                self.list_choices(cx, mv, hindered, class);
            }
            harmful.squares().for_each(|to| self.single(cx, Move { to, ..mv }, None));
        }
        left
    }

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

    /// Without the arrivals for which a requirement surely fails.
    #[inline(always)]
    fn with_a_chance(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame, arrivals: S) -> S {
        match group.class.map(|it| &it.chance) {
            Some(chance @ Some(_)) => {
                arrivals & group.promotions
                    | self.select(cx, chance, group, frame, arrivals & !group.promotions)
            }
            _ => arrivals,
        }
    }

    #[inline(always)]
    fn verdict(&self, cx: &mut Context<S>, group: &Group<S>) -> Verdict<S> {
        let (threats, tables, &Group { model, arrivals, departures, .. }) =
            (&self.ours, &self.generator.tables, group);
        let (them, occupied) = (group.mover.side().opponent(), cx.state.occupied() & !departures);
        let unknown = Verdict { attacked: S::EMPTY, fragile: S::EMPTY, unknown: arrivals };
        if group.mover.is_royal() {
            if model.is(Move::DROP)
                && threats.royals.is_empty()
                && self.generator.sides[them as usize].checks_along_lines
            {
                let attacked = arrivals
                    .such_that(|to| tables.is_attacked(cx.state, them, !S::EMPTY, to, occupied | S::of(to)));
                return Verdict { attacked, fragile: S::EMPTY, unknown: S::EMPTY };
            }
            // A king that leaves a trail can be taken en passant, and one that promotes may be royal no more.
            if model.is(Move::TRAIL | Move::DROP) || arrivals.meets(group.promotions) {
                return unknown;
            } else if model.from == threats.king {
                let (army, borrowers) = (&tables.armies[them as usize], tables.borrowers(cx.state, them));
                let attacked =
                    tables.attacked(cx.state, model.from, !(departures | borrowers), arrivals, occupied);
                let mut is_unknown = |to: Square| {
                    let others = !(S::of(to) | departures);
                    tables.walking_suspects(cx.state, them, to).meets(others & !borrowers)
                        || tables.may_be_hit_on(cx, borrowers & others, [departures, S::of(to)])
                };
                let unknown = match self.generator.sides[them as usize].checks_by_attack {
                    true if army.is_tabled => S::EMPTY,
                    true => (arrivals & !attacked).such_that(&mut is_unknown),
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
        let others = !(departures | tables.borrowers(cx.state, them));
        attacked |= touched.such_that(|to| {
            tables.is_attacked(cx.state, them, others & !S::of(to), threats.king, occupied | S::of(to))
        });
        Verdict { attacked, fragile: fragile | touched, unknown: S::EMPTY }
    }

    /// Whether an attack that a group's move leaves is check, effects aside.
    #[inline(always)]
    fn stands(&self, cx: &Context<S>, group: &Group<S>) -> bool {
        let moves_royal = || {
            (group.departures | group.arrivals).meets(cx.state.royals)
                || group.mover.is_royal()
                || cx.rules.promotion_changes_royalty
        };
        self.attacks_stand
            && (self.generator.sides[group.mover.side().opponent() as usize].attacks_stand || !moves_royal())
    }

    /// For quiet moves whose effects ask nothing of the board: the choices depend only on the mover, its hand
    /// and the memories, so they are kept until one of those changes.
    fn recall_choices(&mut self, cx: &mut Context<S>, model: Move, arrivals: S) {
        let (from, kinds) = (usize::from(model.from), cx.rules.setting.kinds.len());
        if cx.spares.choices.len() <= from {
            cx.spares.choices.resize(from + 1, Choices::default());
        }
        let (known, state) = (&cx.spares.choices[from], &*cx.state);
        let hand = &state.hands[state.turn as usize * MAX_KINDS..][..kinds];
        if known.mover != state.at(model.from)
            || !known.hand.iter().eq(hand)
            || !known.memory.iter().eq(&state.memory)
        {
            let mut known = std::mem::take(&mut cx.spares.choices[from]);
            known.mover = state.at(model.from);
            hand.clone_into(&mut known.hand);
            known.memory.clone_from(&state.memory);
            known.found.clear();
            self.generator.try_out(
                cx,
                Move { to: arrivals.first(), ..model },
                None,
                Purpose::List,
                &mut |_, mv| {
                    known.found.push(mv.choices);
                    false
                },
            );
            // What an overrun has spoilt is not kept.
            cx.spares.choices[from] =
                if cx.state.budget.overrun.is_none() { known } else { Choices::default() };
        }
        for &choices in &cx.spares.choices[from].found {
            self.sink.spread::<true, S>(Move { choices, ..model }, arrivals);
        }
    }

    /// Moves that are safe, but may be vetoed or need choices.
    fn list_choices(&mut self, cx: &mut Context<S>, model: Move, arrivals: S, class: &Class<S>) {
        if class.ignores_board
            && model.flags & !Move::TRAIL == 0
            && model.labels == 0
            && !arrivals.meets(cx.state.occupied())
        {
            return self.recall_choices(cx, model, arrivals);
        }
        let (generator, sink) = (self.generator, &mut *self.sink);
        if class.ignores_arrival && arrivals.has_several() {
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
            let mut keep = |cx: &mut Context<S>, mv| {
                match cx.spares.offered.take() {
                    Some((choice, squares)) => sink.choosing(mv, choice, squares),
                    None => sink.one(mv),
                }
                sink.is_satisfied()
            };
            if generator.try_out(cx, Move { to, ..model }, None, Purpose::Spread, &mut keep) {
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
        let mut made = unknown | attacked.only_if(!self.stands(cx, group));
        if promotions.fixed.is_none() || group.class.is_some_and(|it| !it.promotes_freely) {
            made |= group.arrivals & group.promotions;
        }
        let mut safe = group.arrivals & !(attacked | made);
        if let Some(class) = group.class {
            made |= self.select(cx, &class.rescue, group, frame, (attacked | fragile) & !made);
            made |= self.select(cx, &class.harm, group, frame, safe & !made & !group.promotions);
            let hindered = self.select(cx, &class.obstacle, group, frame, safe & !made & !group.promotions);
            safe &= !(made | hindered);
            let hopeful = self.with_a_chance(cx, group, frame, made | hindered);
            made &= hopeful;
            if hindered.meets(hopeful) {
                self.list_choices(cx, model, hindered & hopeful, class);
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
        if let Some(script) = script {
            cx.spares.scripts.extend((self.sink.is_scored && cx.searches == 0).then(|| (mv, script.clone())));
            if self.generator.leaves_alone(cx, mv, script, &self.ours, cx.state.turn) {
                return self.sink.one(mv);
            }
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

    fn pass(&mut self, cx: &mut Context<S>) {
        let (class, frame) = (
            self.generator.classes.of_pass(cx.state.turn),
            &mut cx.state.frame(Move::pass(), Piece::NONE, &[], false),
        );
        // Its risks do not ask about an arrival, so any square will do to try them on.
        let mut holds = |risk: &RiskTest<S>| {
            self.prepare(cx, risk);
            !risk.select(&self.scene(S::EMPTY), cx, frame, S::of(0)).is_empty()
        };
        if class.harm.iter().chain(&class.obstacle).any(&mut holds) || !self.ours.is_informative() {
            return self.single(cx, Move::pass(), None);
        }
        self.sink.one(Move::pass());
    }

    fn is_satisfied(&self) -> bool {
        self.sink.is_satisfied()
    }
}
