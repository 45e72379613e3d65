//! The one walk over effects: what they clear, fill and retype, and when they may veto or offer a choice.

use super::changes::{Bound, Changes, Occupant, sets, single};
use super::plan::{MoveClass, Plan};
use super::risk::{King, Risk};
use crate::board::{Field, Set, Side, SidedKind};
use crate::rules::Rules;
use crate::rules::action::{Action, Operation, flatten};
use crate::rules::code::{Code, Known, Layer, NO_KIND, NO_SIDE, Op, Reads, Type, slot};
use crate::source::Span;

pub struct Footprint {
    /// By king: when the effects may expose it, attack it, or take it away.
    pub harm: [Risk; 2],
    /// When the move may be vetoed, fail a requirement, or need a choice.
    pub obstacle: Risk,
    /// When it may meet all the requirements.
    pub chance: Risk,
    /// When the effects may write on the board, and so may answer a check.
    pub writes: Risk,
    /// When they may cost the enemy a royal piece that is not the victim.
    pub takes_royal: Risk,
    /// If the effects do and ask the same wherever the mover arrives: the arrivals for which they may not.
    pub ignores_arrival: Option<Risk>,
    /// Whether, besides, they write on no square but the departure, and leave the enemy's hand alone.
    pub ignores_board: bool,
    /// The first rule that adds to the harm to our king or to the obstacles, and the first for which every
    /// move of the class must be made.
    pub causes: [Option<Span>; 2],
}

struct Analysis<'a> {
    rules: &'a Rules,
    us: Option<Side>,
    in_trial: bool,
    /// No piece hops or is walked, so a piece that appears can harm a king only by attacking it.
    lines_are_open: bool,
    changes: Changes<'a>,
    found: Footprint,
}

impl Footprint {
    /// `plan` must be that of the class, with or without the moves that promote.
    pub fn new(
        rules: &Rules,
        class: MoveClass,
        plan: &Plan,
        in_trial: bool,
        promotes: bool,
        lines_are_open: bool,
    ) -> Footprint {
        let found = Footprint {
            harm: [Risk::Never, Risk::Never],
            obstacle: Risk::Never,
            chance: Risk::Always,
            writes: Risk::Never,
            takes_royal: Risk::Never,
            ignores_arrival: None,
            ignores_board: false,
            causes: [None; 2],
        };
        let us = class.side();
        let changes = Changes::after_arrival(rules, class, in_trial);
        let mut analysis = Analysis { rules, us, in_trial, lines_are_open, changes, found };
        analysis.plan(plan, promotes);
        analysis.found
    }
}

impl Analysis<'_> {
    fn plan(&mut self, plan: &Plan, promotes: bool) {
        if plan.defers_bans {
            self.harm_both(&Risk::Always);
        }
        // The requirements were folded for the move's own victim, and for a mover that promotes as it is now.
        let mut is_foreseen = !plan.captures();
        for action in plan.early.iter().flat_map(|effect| &effect.actions) {
            self.action(action, &Risk::Always);
            // Which promotion applies depends on what the mover is by then, and on where it is.
            if flatten(std::slice::from_ref(action)).iter().any(|it| may_replace_mover(&it.operation)) {
                self.harm_both(&Risk::Always);
                (self.changes.mover, is_foreseen) = (Occupant::UNKNOWN, false);
                self.blame(action.span);
            }
        }
        if promotes {
            (self.changes.mover.kind, self.changes.mover.royal, self.changes.crowned) = (None, None, true);
            self.changes.write(single(Code::slot(slot::TO, Type::Square)), true);
        }
        plan.late.iter().for_each(|effect| self.actions(&effect.actions, &Risk::Always));
        self.found.ignores_arrival = self.arrivals_that_matter(plan);
        let departure = single(Code::slot(slot::FROM, Type::Square));
        self.found.ignores_board = self.found.ignores_arrival.is_some()
            && self.keeps_to_our_hand(plan)
            && self
                .changes
                .written()
                .is_none_or(|it| it.parts(&Op::Union).iter().all(|it| **it == departure));
        self.changes.has_ended = true;
        for requirement in &plan.requirements {
            self.found.obstacle.add(self.may(&requirement.code, false));
            if is_foreseen {
                self.found.chance = self.found.chance.clone().and(self.may(&requirement.code, true));
            }
            self.blame(requirement.span);
        }
        for king in [King::Ours, King::Theirs] {
            self.found.harm[king as usize].add(self.check_by_rule(king));
        }
        self.rules.checks.iter().for_each(|check| self.blame(check.span));
    }

    fn blame(&mut self, span: Span) {
        let risk = self.found.harm[King::Ours as usize].clone().or(self.found.obstacle.clone()).if_safe(true);
        for (cause, holds) in self.found.causes.iter_mut().zip([risk != Risk::Never, risk == Risk::Always]) {
            *cause = cause.or(holds.then_some(span));
        }
    }

    /// Whether our own king is in check may be asked, since that is no for all the moves that this is used for.
    fn arrivals_that_matter(&self, plan: &Plan) -> Option<Risk> {
        let us = self.us.map(|side| side as i64);
        let asks = |code: &Code| match code.op {
            Op::InCheck => code.args[0].value() != us || !self.rules.checks.is_empty(),
            Op::Slot(slot) => slot == slot::TO || slot == slot::MOVER,
            Op::Watchers(_) | Op::Watched(_) => true,
            _ => code.op.reads().any(Reads::BOARD.and(Reads::LAST_MOVE)),
        };
        let is_general = |action: &Action| {
            let reads_board = matches!(
                action.operation,
                Operation::Each { pieces: true, .. }
                    | Operation::Choose { pieces: true, .. }
                    | Operation::Capture(_)
            );
            !reads_board && !action.operation.codes().iter().any(|code| code.has(&asks))
        };
        let ignores =
            plan.actions().all(is_general) && !plan.requirements.iter().any(|it| it.code.has(&asks));
        // An effect still sees whether a square that it writes is empty. Only a move that goes on ends where it began.
        let is_written =
            |set: &Code| Risk::holds(set.clone().test(Op::Contains, Code::slot(slot::TO, Type::Square)));
        let is_departure = |set: &Code| {
            self.rules.continuation.is_none() && set.op == Op::Single && set.args[0].is_slot(slot::FROM)
        };
        let written = self.changes.written().filter(|it| !it.parts(&Op::Union).into_iter().all(is_departure));
        ignores.then(|| written.map_or(Risk::Never, is_written))
    }

    fn keeps_to_our_hand(&self, plan: &Plan) -> bool {
        let is_ours = |side: &Code| side.value().is_some() && side.value() == self.us.map(|it| it as i64);
        let asks = |code: &Code| {
            matches!(code.op, Op::InHand | Op::HandSize) && !code.args.last().is_some_and(is_ours)
        };
        let spends = |it: &Operation| match it {
            Operation::Hand { piece, change: ..0 } if piece.op == Op::NewPiece => !is_ours(&piece.args[1]),
            Operation::Hand { piece, change: ..0 } => {
                !self.attribute(piece, Op::SideOf, Type::Side).is_some_and(|it| is_ours(&it))
            }
            _ => false,
        };
        !plan
            .actions()
            .any(|it| spends(&it.operation) || it.operation.codes().iter().any(|code| code.has(&asks)))
            && !plan.requirements.iter().any(|it| it.code.has(&asks))
    }

    fn side_of(&self, king: King) -> Option<Side> {
        self.us.map(|us| if king == King::Ours { us } else { us.opponent() })
    }

    /// When a `check when` may hold for a king's side by now.
    fn check_by_rule(&self, king: King) -> Risk {
        self.rules.checks.iter().fold(Risk::Never, |all, check| match self.side_of(king) {
            Some(side) => {
                let known = Known::nothing(&self.rules.setting).value(slot::US, side as i64);
                all.or(self.changes.may(&known.fold(&check.code), true, &|_| None))
            }
            None => Risk::Always,
        })
    }

    fn may(&self, test: &Code, outcome: bool) -> Risk {
        self.changes.may(&self.changes.fold(test), outcome, &|test| self.attack(test))
    }

    /// When a test about check, or about what the mover bears on, may hold.
    fn attack(&self, test: &Code) -> Option<Risk> {
        if test.op == Op::InCheck {
            let is_meant =
                |king: &King| self.side_of(*king).is_some_and(|it| test.args[0].value() == Some(it as i64));
            let king = [King::Ours, King::Theirs].into_iter().find(is_meant)?;
            let risk =
                Risk::Attacks(king).or(self.found.harm[king as usize].clone()).or(self.check_by_rule(king));
            return Some(if self.in_trial { Risk::Never } else { risk });
        }
        let set = test.args.first().filter(|_| test.op == Op::Any)?;
        let (layer, who, targets) = match set.op {
            Op::Watchers(layer) => (layer, &set.args[0], single(set.args[1].clone())),
            Op::Watched(layer) => (layer, &set.args[1], set.args[0].clone()),
            _ => return None,
        };
        let is_own_movement =
            layer == Layer::Sees || self.rules.borrowings.is_empty() && self.rules.capture_origins.is_empty();
        // Only while no effect has written can the piece on the arrival be taken for the mover.
        let is_mover = self.changes.written().is_none()
            && self.changes.exact(who) == Some(single(Code::slot(slot::TO, Type::Square)));
        let sided = SidedKind::new(self.changes.mover.kind?, self.changes.mover.side?);
        (is_own_movement && is_mover).then(|| Risk::Bears(sided, self.changes.bound(&targets, Bound::Upper)))
    }

    fn harm_both(&mut self, risk: &Risk) {
        self.found.harm.iter_mut().for_each(|harm| harm.add(risk.clone()));
    }

    fn actions(&mut self, actions: &[Action], when: &Risk) {
        actions.iter().filter(|_| *when != Risk::Never).for_each(|action| self.action(action, when));
    }

    /// The squares that a piece of a rule may stand on.
    fn located(piece: &Code) -> Code {
        single(piece.clone().apply(Op::SquareOf, Type::Square))
    }

    fn action(&mut self, action: &Action, when: &Risk) {
        let provided = |risk: Risk| when.clone().and(risk);
        let vacant =
            sets(Op::Difference, self.changes.everywhere(), Code::new(Op::Occupied, Type::Squares, []));
        let is_free = |square: &Code, own: Option<Code>| {
            let is_own = own.map_or(Code::truth(false), |own| own.test(Op::Contains, square.clone()));
            vacant.clone().test(Op::Contains, square.clone()).or(is_own)
        };
        match &action.operation {
            Operation::If { test, then, otherwise } => {
                let [yes, no] = [true, false].map(|outcome| provided(self.may(test, outcome)));
                self.actions(then, &yes);
                return self.actions(otherwise, &no);
            }
            Operation::Place { piece, square, otherwise } => {
                let when = provided(self.may(&piece.clone().exists(), true));
                let blocked = when.clone().and(self.may(&is_free(square, None), false));
                self.land(piece, square, &when);
                self.blame(action.span);
                return self.actions(otherwise, &blocked);
            }
            Operation::Send { piece, square, otherwise } => {
                let source = Self::located(piece);
                if self.changes.fold(&source).op == Code::squares(Set::EMPTY).op {
                    return;
                }
                let blocked = provided(
                    self.may(&is_free(square, piece.is_slot(slot::MOVER).then(|| source.clone())), false),
                );
                let before = self.changes.clone();
                self.land(piece, square, when);
                self.clear(&source, &before, when);
                (self.changes.mover_was_sent, self.changes.attributes) = (true, true);
                (self.changes.mover.kind, self.changes.mover.royal) = (None, None);
                self.blame(action.span);
                return self.actions(otherwise, &blocked);
            }
            // The later rules were folded for the move's own victim, so nothing is known of a move with more.
            Operation::Capture(squares) if self.rules.effects_ask_victims => {
                let when = provided(self.may(&squares.clone().apply(Op::Any, Type::Truth), true));
                self.harm_both(&when);
                [&mut self.found.writes, &mut self.found.takes_royal]
                    .into_iter()
                    .for_each(|it| it.add(when.clone()));
            }
            Operation::Capture(_) => {}
            Operation::Remove(squares) => self.clear(squares, &self.changes.clone(), when),
            Operation::Change { piece, field, value } => self.retype(piece, *field, value, when),
            Operation::Surface { squares, .. } => {
                let when = provided(self.may(&squares.clone().apply(Op::Any, Type::Truth), true));
                self.harm_both(&when);
                self.found.writes.add(when);
                self.changes.write(self.changes.bound(squares, Bound::Upper), true);
                (self.changes.buried, self.changes.crowned) = (true, true);
            }
            Operation::Choose { .. } | Operation::ChooseKind { .. } if self.in_trial => {}
            Operation::ChooseKind { options, .. } => {
                self.found.obstacle.add(when.clone());
                self.blame(action.span);
                let offers: Vec<Risk> = options.iter().map(|it| provided(self.may(&it.test, true))).collect();
                options.iter().zip(&offers).for_each(|(option, when)| self.actions(&option.body, when));
            }
            Operation::Each { slot, squares, body, .. } | Operation::Choose { slot, squares, body, .. } => {
                let some = provided(self.may(&squares.clone().apply(Op::Any, Type::Truth), true));
                let domain =
                    [self.changes.bound(squares, Bound::Upper), self.changes.bound_at_royals(squares)];
                if matches!(action.operation, Operation::Choose { .. }) {
                    self.found.obstacle.add(when.clone());
                    self.blame(action.span);
                } else {
                    flatten(body).iter().for_each(|it| self.anticipate(&it.operation));
                }
                self.changes.unknown = self.changes.unknown.and(Reads::slots(&[*slot]));
                let index = usize::from(slot - slot::LOCALS);
                self.changes.domains[index] = Some(domain);
                self.actions(body, &some);
                self.changes.domains[index] = None;
            }
            Operation::Hand { piece, change } => {
                if *change < 0 && !self.in_trial {
                    let held = [(Op::KindOf, Type::Kind), (Op::SideOf, Type::Side)]
                        .map(|(op, ty)| piece.clone().apply(op, ty));
                    let lacks = Code::new(Op::InHand, Type::Number, held)
                        .test(Op::Equal, Code::constant(Type::Number, 0));
                    self.found.obstacle.add(provided(self.may(&lacks, true)));
                }
                self.changes.hands = true;
            }
            Operation::Veto => self.found.obstacle.add(when.clone()),
            // It may offer a choice that depends on its square.
            Operation::Bury { promotes: true, .. } => {
                self.harm_both(when);
                self.anticipate(&action.operation);
            }
            Operation::Remember { .. } | Operation::Bury { .. } => self.anticipate(&action.operation),
            Operation::MoveAgain | Operation::Note { .. } => {}
        }
        self.blame(action.span);
    }

    /// Takes as changed all that an action could change anywhere, as a later round of a loop finds it.
    fn anticipate(&mut self, operation: &Operation) {
        let changes = &mut self.changes;
        match operation {
            Operation::Remember { memory, .. } => changes.memories.push(*memory),
            Operation::Hand { .. } => changes.hands = true,
            Operation::Bury { .. } => changes.buried = true,
            Operation::Remove(_) => changes.write(changes.everywhere(), false),
            Operation::Change { field, .. } if !retypes(*field) => changes.attributes = true,
            Operation::Change { .. }
            | Operation::Send { .. }
            | Operation::Place { .. }
            | Operation::Surface { .. } => {
                changes.write(changes.everywhere(), true);
                (changes.mover, changes.attributes, changes.buried) = (Occupant::UNKNOWN, true, true);
                changes.crowned |=
                    !matches!(operation, Operation::Change { field: Field::KIND | Field::SIDE, .. });
                changes.mover_was_sent |= matches!(operation, Operation::Send { .. });
            }
            _ => {}
        }
    }

    fn endanger_royals(&mut self, squares: &Code, changes: &Changes, when: &Risk) {
        let royals = Code::new(Op::Royals, Type::Squares, []);
        let theirs = self.side_of(King::Theirs).into_iter().fold(royals, |royals, them| {
            sets(
                Op::Intersection,
                royals,
                Code::constant(Type::Side, them as i64).apply(Op::OfSide, Type::Squares),
            )
        });
        let hit =
            sets(Op::Intersection, theirs, changes.bound_at_royals(squares)).apply(Op::Any, Type::Truth);
        self.found.takes_royal.add(when.clone().and(Risk::holds(changes.fold(&hit))));
    }

    fn clear(&mut self, squares: &Code, changes: &Changes, when: &Risk) {
        let cleared = changes.bound(squares, Bound::Upper);
        self.endanger_royals(squares, changes, when);
        for king in [King::Ours, King::Theirs] {
            self.found.harm[king as usize].add(when.clone().and(Risk::Clears(king, cleared.clone())));
        }
        self.found.writes.add(when.clone());
        // It may also open a line from the mover's arrival, which is not among the threats yet.
        let constant = |ty, value: Option<i64>| value.map(|it| Code::constant(ty, it));
        let (kind, side) = (
            constant(Type::Kind, changes.mover.kind.map(i64::from)),
            constant(Type::Side, self.us.map(|it| it as i64)),
        );
        let squares = self.changes.fold(&single(Code::slot(slot::TO, Type::Square)));
        let opens = Risk::Fills { king: King::Theirs, squares, kind, side, lands: false };
        self.found.harm[King::Theirs as usize].add(when.clone().and(opens));
        self.changes.write(cleared, false);
    }

    fn attribute(&self, piece: &Code, op: Op, ty: Type) -> Option<Code> {
        self.changes.exact(&piece.clone().apply(op, ty))
    }

    fn land(&mut self, piece: &Code, square: &Code, when: &Risk) {
        let squares = self.changes.bound(&single(square.clone()), Bound::Upper);
        for piece in self.changes.cases(piece) {
            let is_royal = self.may(&piece.clone().apply(Op::Field(Field::ROYAL), Type::Truth), true);
            self.changes.crowned |= is_royal != Risk::Never || self.rules.promotion_changes_royalty;
            self.harm_both(&when.clone().and(is_royal));
            let what = [
                self.attribute(&piece, Op::KindOf, Type::Kind),
                self.attribute(&piece, Op::SideOf, Type::Side),
            ];
            self.fill(&squares, what, true, when);
        }
        self.found.writes.add(when.clone());
        self.changes.write(squares, true);
    }

    fn fill(&mut self, squares: &Code, [kind, side]: [Option<Code>; 2], lands: bool, when: &Risk) {
        // A piece that may be neutral may attack either king.
        let side = side.filter(|_| self.rules.setting.neutral.is_none());
        let value = |code: &Option<Code>| code.as_ref().and_then(Code::value);
        let promotions = value(&kind).map(|kind| self.rules.promotions.get(kind as usize));
        let may_promote = lands && promotions.is_none_or(|it| it.is_some_and(|lines| !lines.is_empty()));
        let is_no_enemy =
            value(&side).is_some_and(|it| it == NO_SIDE || self.us.is_some_and(|us| it == us as i64));
        for king in [King::Ours, King::Theirs] {
            // With open lines, a piece of our own or a wall can only shield our king.
            if king == King::Theirs || may_promote || !is_no_enemy || !self.lines_are_open {
                let fills = Risk::Fills {
                    king,
                    squares: squares.clone(),
                    kind: kind.clone(),
                    side: side.clone(),
                    lands,
                };
                self.found.harm[king as usize].add(when.clone().and(fills));
            }
        }
    }

    fn retype(&mut self, piece: &Code, field: Field, value: &Code, when: &Risk) {
        let located = Self::located(piece);
        let (squares, value) = (self.changes.bound(&located, Bound::Upper), self.changes.exact(value));
        if matches!(&squares.op, Op::Squares(set) if set.is_empty()) {
            return;
        }
        let is_mover = piece.is_slot(slot::MOVER);
        match field {
            Field::KIND | Field::SIDE => {
                // A change to the kind or the side of `nobody` does nothing, so the old one may stay.
                let what = match field {
                    Field::KIND => [value, self.attribute(piece, Op::SideOf, Type::Side)],
                    _ => [self.attribute(piece, Op::KindOf, Type::Kind), value],
                };
                self.fill(&squares, what, false, when);
            }
            Field::ROYAL => self.harm_both(when),
            _ if Some(field) == self.rules.setting.neutral => {
                self.harm_both(when);
                self.found.writes.add(when.clone());
                return self.changes.attributes = true;
            }
            // The tables ask no attribute of a piece, but a walk may.
            _ => {
                let nothing = [(Type::Kind, NO_KIND), (Type::Side, NO_SIDE)]
                    .map(|(ty, it)| Some(Code::constant(ty, it)));
                if !self.lines_are_open {
                    self.fill(&squares, nothing, false, when);
                }
                return self.changes.attributes = true;
            }
        }
        if field == Field::SIDE {
            let is_royal = match is_mover {
                true => self.may(&piece.clone().apply(Op::Field(Field::ROYAL), Type::Truth), true),
                false => Risk::holds(
                    self.changes.fold(
                        &sets(Op::Intersection, self.changes.royals(), squares.clone())
                            .apply(Op::Any, Type::Truth),
                    ),
                ),
            };
            self.harm_both(&when.clone().and(is_royal));
        }
        if field != Field::KIND && !is_mover {
            self.endanger_royals(&located, &self.changes.clone(), when);
        }
        self.found.writes.add(when.clone());
        self.changes.write(squares, true);
        match field {
            Field::KIND => self.changes.mover.kind = None,
            Field::SIDE => self.changes.mover.side = None,
            _ => (self.changes.mover.royal, self.changes.crowned) = (None, true),
        }
    }
}

fn retypes(field: Field) -> bool {
    [Field::KIND, Field::SIDE, Field::ROYAL].contains(&field)
}

fn may_replace_mover(operation: &Operation) -> bool {
    matches!(operation, Operation::Send { .. } | Operation::Change { field: Field::KIND | Field::SIDE, .. })
}
