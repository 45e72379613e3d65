//! Which of a form's moves must be looked at one by one. Where an effect can only harm the mover's king
//! from a few squares, tables name those, and the other moves stay in bulk.

use super::Tables;
use super::class::{self, Forecast, Hazard, is_about_piece};
use super::threats::{Line, Threats};
use crate::board::{Field, Kind, NOBODY, NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::engine::Compiled;
use crate::engine::referee::Referee;
use crate::rules::code::{Blank, Code, Frame, Known, NO_KIND, Op, Reads, Type, slot};
use crate::source::Span;

/// Each set is all squares or none: the first for quiet moves, and the second for captures.
pub(super) struct Care<S> {
    /// They have effects.
    pub eventful: [S; 2],
    /// Pins and checks do not decide whether they are legal.
    pub hazardous: [S; 2],
    /// Nor do the tables of perils.
    pub watched: [S; 2],
    /// The mover may go over to the enemy.
    pub defects: [S; 2],
    /// They may give check by more than the piece's departure and arrival.
    pub loud: [S; 2],
    /// If its captures are watched only because they go on: where they may end, and whether they are mute.
    pub relay: Option<(S, bool)>,
    /// The rule that has them watched.
    pub causes: [Option<Span>; 2],
}

impl<S: Set> Default for Care<S> {
    fn default() -> Care<S> {
        let none = [S::EMPTY; 2];
        Care {
            eventful: none,
            hazardous: none,
            watched: none,
            defects: none,
            loud: none,
            relay: None,
            causes: [None; 2],
        }
    }
}

/// The captures by one side whose effects may harm its king.
pub(super) struct Perils<S> {
    /// By king and kind: the victims that may come back where they attack. A last row is for no king.
    births: Vec<S>,
    /// A kind of victim, and what it makes of the enemy's royal pieces.
    changes: Vec<(Kind, Kind)>,
    /// By square: the captures that may clear it.
    blasts: Vec<S>,
    /// Pieces that rules hold off the board. While there is none, the moves that would place it are harmless.
    pub awaited: Vec<Code>,
}

/// A move's arrival is all that it is known by.
const ARRIVAL: Reads = Reads::slots(&[slot::TO, slot::VICTIM]);

impl<S: Set> Care<S> {
    pub fn is_needless(&self) -> bool {
        self.hazardous.iter().chain(&self.loud).all(|it| it.is_empty())
    }

    pub fn new(game: &Compiled, tables: &Tables<S>, sided: SidedKind, perils: &mut Perils<S>) -> Care<S> {
        let (rules, mut care) = (&game.rules, Care::default());
        let of_sided_kind = Known::mover(&rules.setting, sided).not_castling();
        let taking = of_sided_kind.clone().field(slot::VICTIM, Field::SIDE, sided.side().opponent() as u32);
        let all = |test: bool| if test { !S::EMPTY } else { S::EMPTY };
        for (mode, known) in
            [of_sided_kind.clone().value(slot::VICTIM, NOBODY), taking].into_iter().enumerate()
        {
            let happens = game.plan.effects().any(|effect| effect.actions.iter().any(|it| known.may_act(it)));
            care.eventful[mode] = all(happens || rules.has_double_moves);

            // The capture of a royal piece is always looked at.
            let known = if mode == 0 { known } else { known.field(slot::VICTIM, Field::ROYAL, 0) };
            let known = known.value(slot::TRIAL, 0).value(slot::EN_PASSANT, 0);
            let mut bans =
                game.plan.bans.iter().filter(|ban| !is_about_piece(&of_sided_kind.fold(&ban.code)));
            let ban = bans.find(|ban| !known.fold(&ban.code).is_false()).map(|ban| ban.span);
            let plan = game.plan.specialised(known, !rules.promotions[usize::from(sided.kind())].is_empty());
            let forecast = Forecast::new(&plan, sided.side());
            let remote = rules.capture_origins.first().filter(|_| mode == 1).map(|it| it.1.span);
            let mut cause = ban.or(remote).or(plan.requirements.first().map(|it| it.span));
            let mut is_loud = plan.continuation.is_some();
            match &forecast {
                Err(span) => (cause, is_loud) = (cause.or(Some(*span)), true),
                Ok(forecast) => {
                    is_loud |= forecast.morphs || forecast.homecoming.is_some();
                    cause = cause.or(forecast.homecoming.as_ref().map(|it| it.1));
                    for (hazard, span) in &forecast.hazards {
                        let is_charted = perils.chart(game, tables, sided, mode == 1, hazard);
                        cause = cause.or((!is_charted).then_some(*span));
                        is_loud |= !is_charted || hazard.may_give_check(sided.side(), mode == 1);
                        care.defects[mode] |= all(matches!(hazard, Hazard::Defection));
                    }
                }
            }
            let is_mute = forecast.as_ref().is_ok_and(|it| it.is_mute(sided.side(), true, tables.all_open));
            // Perils are charted for a move that ends where it captures.
            let is_charted = cause.is_none() && forecast.as_ref().is_ok_and(Forecast::ignores_arrival);
            let relay = class::arrivals(&plan, &rules.setting).filter(|_| is_charted);
            care.relay = relay.map(|allowed| (allowed, is_mute));
            let cause = cause.or(plan.continuation.as_ref().map(|it| it.span));
            care.hazardous[mode] = all(cause.is_some() || forecast.is_ok_and(|it| !it.hazards.is_empty()));
            (care.watched[mode], care.loud[mode], care.causes[mode]) =
                (all(cause.is_some()), all(is_loud), cause);
        }
        care
    }
}

/// Whether it can be worked out for each victim and square beforehand.
fn is_tabular(code: &Code) -> bool {
    fn reads_attribute(code: &Code) -> bool {
        matches!(code.op, Op::Field(field) if field != Field::PRESENT)
            || code.args.iter().any(reads_attribute)
    }
    code.reads.only(ARRIVAL) && !reads_attribute(code)
}

/// A set that holds this one whatever stands where, and that depends on the arrival alone.
fn bound(set: &Code) -> Option<Code> {
    match set.op {
        _ if set.reads.only(Reads::slots(&[slot::TO])) => Some(set.clone()),
        Op::Difference => bound(&set.args[0]),
        Op::Intersection => bound(&set.args[0]).or_else(|| bound(&set.args[1])),
        Op::Union => Some(Code::new(Op::Union, Type::Squares, [bound(&set.args[0])?, bound(&set.args[1])?])),
        _ => None,
    }
}

impl<S: Set> Perils<S> {
    pub fn new() -> Perils<S> {
        Perils { births: Vec::new(), changes: Vec::new(), blasts: Vec::new(), awaited: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.births.is_empty() && self.changes.is_empty() && self.blasts.is_empty() && self.awaited.is_empty()
    }

    /// Notes when a hazard of a form's moves is real. False if no table can say.
    fn chart(
        &mut self,
        game: &Compiled,
        tables: &Tables<S>,
        mover: SidedKind,
        captures: bool,
        hazard: &Hazard,
    ) -> bool {
        let setting = &game.rules.setting;
        let (kinds, size, them) = (setting.kinds.len(), setting.board.size(), mover.side().opponent());
        let victims =
            (0..kinds as Kind).flat_map(|kind| setting.board.squares.squares().map(move |to| (kind, to)));
        let frame = |(kind, to): (Kind, Square)| {
            let mut frame = Frame::new(mover.side());
            (frame[slot::TO], frame[slot::VICTIM]) =
                (to.into(), Piece::new(SidedKind::new(kind, them), false).on(to));
            frame
        };
        let world = &mut Blank(setting);
        match hazard {
            Hazard::Defection => {}
            Hazard::Birth { piece, .. } if matches!(piece.op, Op::Memory(_)) => {
                self.awaited.extend((!self.awaited.contains(piece)).then(|| piece.clone()))
            }
            Hazard::Birth { piece, square }
                if captures && tables.all_open && is_tabular(piece) && is_tabular(square) =>
            {
                self.births.resize((size + 1) * kinds, S::EMPTY);
                for (kind, to) in victims {
                    let frame = &mut frame((kind, to));
                    let (piece, square) =
                        (Piece(piece.eval(world, frame) as u32), square.square(world, frame));
                    if !piece.is_man() || square == NOWHERE {
                        continue;
                    }
                    let table = &tables.sided_kinds[piece.sided_kind()];
                    let mut mark = |king: usize| self.births[king * kinds + usize::from(kind)] |= S::of(to);
                    if piece.is_royal() || table.promotions.arrivals.has(square) {
                        (0..=size).for_each(mark);
                    } else if piece.side() == them {
                        table.ranges[usize::from(square)].squares().for_each(|king| mark(king.into()));
                    }
                }
            }
            Hazard::RoyalChange(new) if captures && is_tabular(new) => {
                for (kind, to) in victims {
                    let new = Some(new.eval(world, &mut frame((kind, to)))).filter(|&new| new != NO_KIND);
                    self.changes
                        .extend(new.map(|new| (kind, new as Kind)).filter(|it| !self.changes.contains(it)));
                }
            }
            Hazard::Removal(set) if let Some(bound) = bound(set).filter(|_| captures) => {
                self.blasts.resize(size, S::EMPTY);
                for to in setting.board.squares.squares() {
                    let cleared = bound.set(world, &mut frame((0, to)));
                    cleared.squares().for_each(|square| self.blasts[usize::from(square)] |= S::of(to));
                }
            }
            _ => return false,
        }
        true
    }
}

impl<S: Set> Referee<'_, S> {
    /// The enemies whose capture may harm the king by its effects.
    pub(super) fn perilous_victims(&self, tables: &Tables<S>, us: Side, threats: &Threats<S>) -> S {
        let (perils, them, king) = (&tables.perils[us as usize], us.opponent(), threats.king);
        let (kinds, mut victims) = (self.rules.setting.kinds.len(), S::EMPTY);
        if !perils.births.is_empty() {
            let row = &perils.births[usize::from(king).min(self.rules.board().size()) * kinds..][..kinds];
            victims = row
                .iter()
                .zip(self.state.kinds(them))
                .fold(victims, |all, (&set, &pieces)| all | set & pieces);
        }
        if king == NOWHERE {
            return victims;
        }
        for &(kind, new) in &perils.changes {
            // A move clears two squares at most.
            let is_near = |from| match tables.lines[them as usize].line(new, from, king) {
                Line::Open(between) => !(between & self.state.occupied()).without_first().has_several(),
                _ => true,
            };
            let royals = tables.lines[them as usize].span(new, king) & self.state.royals_of(them);
            if royals.has_several() || (!royals.is_empty() && is_near(royals.first())) {
                victims |= self.state.of_sided_kind(SidedKind::new(kind, them));
            }
        }
        if !perils.blasts.is_empty() {
            let vital = (threats.screens | threats.sensitive & self.state.occupied() | S::of(king)).squares();
            victims = vital.fold(victims, |all, square| all | perils.blasts[usize::from(square)]);
        }
        victims & self.state.of_side(them)
    }

    /// Whether a piece is waiting off the board for a move to bring it back.
    pub(super) fn is_awaiting(&mut self, perils: &Perils<S>) -> bool {
        let is_there =
            |piece: &Code| matches!(piece.op, Op::Memory(index) if self.state.memory[index] != NOBODY);
        perils.awaited.iter().any(is_there)
    }
}
