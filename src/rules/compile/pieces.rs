//! The statements about how pieces move, promote, castle and are dropped.

use std::sync::Arc;

use super::scope::{Checked, Context, Scope};
use super::{Compiler, ReachBan, castling, event_test, path, players, tables};
use crate::board::{Field, Kind, Set, Side, Wide};
use crate::diagnostic::Fault;
use crate::ir::{self, Event, Item, Modes, Path, Phase, Purpose, Sharing, Way};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Code, Layer, NO_KIND, Op, Type, slot};
use crate::rules::{Castling, Drop, Effect, Hindrance, Movement, Promotion, Rule};
use crate::source::Span;

impl<'a> Compiler<'a> {
    pub(super) fn piece(&mut self, piece: &'a ir::Piece) -> Checked<()> {
        let mut scope = self.scope(Context::REACH);
        let kind = scope.kind(&piece.name)?;
        self.rules.piece_spans.push(piece.name.span);
        for movement in &piece.movements {
            let compiled = movements(&scope, movement, (Modes::ALL, None), Vec::new())?;
            self.rules.movements[usize::from(kind)].extend(compiled);
            let Way::XBetza(xbetza) = &movement.way else { continue };
            for &written in &xbetza.castlings {
                if scope.players().is_some() {
                    return players::refuse("castling by `O`; write `castle` lines", movement.span);
                }
                self.castlings(
                    castling::from_xbetza(written, kind, self.setting, movement.span),
                    movement.span,
                );
            }
        }
        for morph in &piece.morphs {
            let (promotions, barred) = tables::morph(morph, &mut scope)?;
            self.rules.promotions[usize::from(kind)].extend(promotions);
            self.reach_bans.push(ReachBan { only: Some(kind), ..barred });
        }
        let mut scope = self.scope(Context::MOVE);
        for ir::Promotion { choices, optional, zone, guard, span } in &piece.promotions {
            if zone.is_none() && guard.is_none() {
                return Err(Fault::new(*span, "this does not say where the piece promotes")
                    .help("add `in last-rank`"));
            }
            let guard = within(&mut scope, zone, slot::TO)?.and(scope.guard(guard)?);
            let mut choices = tables::choices(choices, &scope)?;
            if *optional && !choices.contains(&kind) {
                choices.push(kind);
            }
            self.rules.promotions[usize::from(kind)].push(Promotion {
                guard,
                choices,
                forced: false,
                span: *span,
            });
        }
        Ok(())
    }

    pub(super) fn castlings(&mut self, castlings: Vec<Castling>, span: Span) {
        if castlings.is_empty() {
            self.warnings
                .push(Fault::warning(span, "this piece has no partner to castle with in the start position"));
        }
        for castling in castlings {
            let known = &mut self.rules.castlings[castling.king.sided.side() as usize];
            if known.iter().all(|it| (it.king, it.partner) != (castling.king, castling.partner)) {
                known.push(castling);
            }
        }
    }

    pub(super) fn shared(&mut self, shared: &'a ir::Shared, item: &'a Item) -> Checked<()> {
        let mut scope = self.scope(Context::BORROWING);
        let kind = shared.kind.as_ref().map(|name| scope.kind(name)).transpose()?;
        let subject = |scope: &mut Scope<'a>, guard| {
            let of_kind = |kind: Kind| {
                let mover = Code::slot(slot::MOVER, Type::Piece).apply(Op::KindOf, Type::Kind);
                mover.test(Op::Equal, Code::constant(Type::Kind, kind.into()))
            };
            Checked::Ok(
                kind.map_or(Code::truth(true), of_kind)
                    .and(within(scope, &shared.zone, slot::FROM)?)
                    .and(scope.guard(guard)?),
            )
        };
        match &shared.how {
            Sharing::Moves { movement, also } => {
                if matches!(&movement.way, Way::XBetza(xbetza) if !xbetza.castlings.is_empty()) {
                    return Err(Fault::new(
                        movement.span,
                        "castling belongs in a piece's own movement, or in a `castle` line",
                    ));
                }
                let mut scope = self.scope(Context::REACH);
                let zone = Rule { code: within(&mut scope, &shared.zone, slot::FROM)?, span: item.span };
                if !also && movement.purpose != Purpose::Drop {
                    let code = zone.code.clone().and(scope.guard(&movement.guard)?);
                    self.displaced.push((kind, Rule { code, span: item.span }));
                }
                let asks = (*also && movement.purpose != Purpose::Drop).then_some(Layer::Sees);
                let kinds = (0..self.setting.kinds.len()).map(|it| it as Kind);
                self.names.asks_own_kind.set(false);
                for own in kinds.filter(|&it| kind.is_none_or(|only| only == it)) {
                    scope.own_kind = Some(own);
                    let compiled = movements(&scope, movement, (Modes::ALL, asks), vec![zone.clone()])?;
                    // Without `as mover`, all kinds share one automaton.
                    let is_shared = !self.names.asks_own_kind.get();
                    self.shared_movements.extend(
                        compiled.into_iter().map(|it| (if is_shared { kind } else { Some(own) }, it)),
                    );
                    if is_shared {
                        break;
                    }
                }
            }
            Sharing::MovesAs { models, guard } => {
                self.claims.claim("whose movement a piece has", item, self.game)?;
                let value = scope.expr(models)?;
                let (values, none) = match value.ty {
                    Type::Kind => (vec![value], Code::constant(Type::Kind, NO_KIND)),
                    Type::Kinds => (value.args.into_vec(), Code::constant(Type::Kind, NO_KIND)),
                    _ => (vec![scope.expect(value, Type::Squares, models.span)?], Code::squares(Wide::EMPTY)),
                };
                for value in values {
                    let code =
                        Code::new(Op::If, value.ty, [subject(&mut scope, guard)?, value, none.clone()]);
                    self.rules.borrowings.push(Rule { code, span: item.span });
                }
            }
            Sharing::CapturesFrom { square, guard } => {
                self.claims.claim("where a piece captures from", item, self.game)?;
                let square = Rule { code: scope.typed(square, Type::Square)?, span: item.span };
                self.rules.capture_origins.push((subject(&mut scope, guard)?, square));
            }
        }
        Ok(())
    }

    /// It returns the kinds that arrive.
    pub(super) fn drops(
        &mut self,
        kind: &Option<ir::Name>,
        face: &Option<ir::Name>,
        freely: bool,
        zone: &'a Option<ir::Expr>,
        span: Span,
    ) -> Checked<Vec<Kind>> {
        let (mut scope, mut faces) = (self.scope(Context::DROP), Vec::new());
        let everywhere = Ok(Code::squares(self.setting.board.squares));
        let zone = zone.as_ref().map_or(everywhere, |zone| scope.typed(zone, Type::Squares))?;
        let named = |name: &Option<ir::Name>| name.as_ref().map(|name| scope.kind(name)).transpose();
        let (only, face) = (named(kind)?, named(face)?);
        for kind in (0..self.setting.kinds.len())
            .map(|kind| kind as Kind)
            .filter(|&kind| only.is_none_or(|only| only == kind))
        {
            let drop = Drop {
                face: face.unwrap_or(kind),
                source: (!freely).then_some(kind),
                zone: zone.clone(),
                span,
            };
            // A `+P` is always held as a `P`.
            if only.is_none() && self.setting.unpromoted[usize::from(kind)] != kind {
                continue;
            }
            // A drop is spelled by its face, so a later rule for one replaces an earlier.
            self.rules.drops.retain(|other| other.face != drop.face);
            faces.push(drop.face);
            self.rules.drops.push(drop);
        }
        Ok(faces)
    }

    /// A dropped piece has moved, unless its line says otherwise, or its side has castling that only a dropped king
    /// could ever make.
    pub(super) fn renew_dropped_pieces(&mut self) {
        let (castlings, starts) = (self.rules.castlings.iter().flatten(), &self.setting.starts);
        let is_dropped = |kind: Kind| self.dropped.iter().any(|it| it.0 == kind);
        let renews = |it: &Action| matches!(it.operation, Operation::Change { field: Field::UNMOVED, .. });
        let needs_it = |side: Side| {
            let own = self.rules.castlings(side);
            !own.is_empty()
                && own.iter().all(|it| starts[it.king.sided].is_empty() && is_dropped(it.king.sided.kind()))
        };
        let is =
            |side| Code::slot(slot::US, Type::Side).test(Op::Equal, Code::constant(Type::Side, side as i64));
        let sides = Side::BOTH.into_iter().filter(|&it| needs_it(it) && !self.rules.actions().any(renews));
        let by_default = sides.fold(Code::truth(false), |any, side| any.or(is(side)));
        for &(kind, unmoved, span) in &self.dropped {
            let applies = unmoved.map_or(by_default.clone(), Code::truth);
            let castles =
                castlings.clone().any(|it| [it.king, it.partner].iter().any(|it| it.sided.kind() == kind));
            if applies.is_false()
                || (!castles && self.setting.starts.iter().all(|it| it.0.kind() != kind || it.1.is_empty()))
            {
                continue;
            }
            let piece = Code::slot(slot::MOVER, Type::Piece);
            let is_it = piece
                .clone()
                .apply(Op::KindOf, Type::Kind)
                .test(Op::Equal, Code::constant(Type::Kind, kind.into()));
            let then = vec![Action {
                operation: Operation::Change { piece, field: Field::UNMOVED, value: Code::truth(true) },
                span,
            }];
            let operation = Operation::If {
                test: event_test(Event::Drop).and(is_it).and(applies),
                then,
                otherwise: Vec::new(),
            };
            self.rules.effects.push(Effect {
                event: Event::Drop,
                phase: Phase::Settle,
                actions: vec![Action { operation, span }],
            });
        }
    }
}

/// A movement that ends only on what is `allowed`, and only while its `needs` hold. Each kind that it names as a whole
/// alternative brings its own movements, with their tests. Its `when` may use the layer that it `asks`.
fn movements<'a>(
    scope: &Scope<'a>,
    movement: &'a ir::Movement,
    (allowed, asks): (Modes, Option<Layer>),
    mut needs: Vec<Rule>,
) -> Checked<Vec<Movement>> {
    let span = movement.guard.as_ref().map_or(movement.span, |guard| guard.span);
    let mut asking = scope.clone();
    asking.context.layer = asks;
    needs.push(Rule { code: asking.guard(&movement.guard)?, span });
    let (mut all, mut paths) = (Vec::new(), path::paths(movement));
    let is_kind = |path: &Path| matches!(path, Path::Named(name) if !scope.names.paths.contains_key(name.text.as_str()));
    if let (Way::Spelled(whole), Purpose::Any | Purpose::Quiet | Purpose::Capture) =
        (&movement.way, movement.purpose)
    {
        let alternatives =
            if let Path::Either(paths) = whole { &paths[..] } else { std::slice::from_ref(whole) };
        if alternatives.iter().any(is_kind) {
            let modes = paths[0].1;
            let lent = match movement.purpose {
                Purpose::Quiet => Modes::QUIET,
                Purpose::Capture => Modes::TAKING,
                _ => Modes::ALL,
            };
            paths = alternatives.iter().filter(|it| !is_kind(it)).map(|it| (it, modes)).collect();
            for alternative in alternatives.iter().filter(|it| is_kind(it)) {
                let Path::Named(name) = alternative else { continue };
                for model in scope.clone().movements_named(name)? {
                    all.extend(movements(
                        &scope.inside(name)?,
                        model,
                        (allowed.and(lent), None),
                        needs.clone(),
                    )?);
                }
            }
            if paths.is_empty() {
                return Ok(all);
            }
        }
    }
    paths.iter_mut().for_each(|it| it.1 = it.1.and(allowed));
    let lacks = |need: &Rule| (Hindrance::Unavailable, Rule { code: need.code.clone().negated(), ..*need });
    let compiled = Movement {
        automaton: Arc::new(path::automaton(scope, &paths, movement.span)?),
        guard: needs.iter().fold(Code::truth(true), |all, need| all.and(need.code.clone())),
        hindrances: needs.iter().map(lacks).collect(),
        drops: movement.purpose == Purpose::Drop,
        faces: None,
        span: movement.span,
    };
    match scope.players() {
        Some(_) if compiled.drops => return players::refuse("drops", movement.span),
        Some(players) => all.extend(players::facing_each_way(compiled, players)),
        None => all.push(compiled),
    }
    Ok(all)
}

/// Whether the square in `slot` lies in the zone, if there is one.
fn within<'a>(scope: &mut Scope<'a>, zone: &'a Option<ir::Expr>, slot: u8) -> Checked<Code> {
    let Some(zone) = zone else { return Ok(Code::truth(true)) };
    Ok(scope.typed(zone, Type::Squares)?.test(Op::Contains, Code::slot(slot, Type::Square)))
}
