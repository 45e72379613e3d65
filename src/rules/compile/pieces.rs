//! The statements about how pieces move, promote, castle and are dropped.

use std::sync::Arc;

use super::scope::{Checked, Context, Scope};
use super::{Compiler, ReachBan, castling, path, tables};
use crate::board::{Kind, Set, Wide};
use crate::diagnostic::Fault;
use crate::ir::{self, Item, Purpose, Sharing, Way};
use crate::rules::code::{Code, NO_KIND, Op, Type, slot};
use crate::rules::{Castling, Drop, Hindrance, Movement, Promotion, Rule};
use crate::source::Span;

impl<'a> Compiler<'a> {
    pub(super) fn piece(&mut self, piece: &'a ir::Piece) -> Checked<()> {
        let mut scope = self.scope(Context::REACH);
        let kind = scope.kind(&piece.name)?;
        self.rules.piece_spans.push(piece.name.span);
        for movement in &piece.movements {
            let compiled = self.movement(movement, Rule { code: Code::truth(true), span: movement.span })?;
            self.rules.movements[usize::from(kind)].push(compiled);
            let Way::XBetza(xbetza) = &movement.way else { continue };
            for &written in &xbetza.castlings {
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

    fn movement(&self, movement: &'a ir::Movement, when: Rule) -> Checked<Movement> {
        let mut scope = self.scope(Context::REACH);
        let automaton = Arc::new(path::automaton(&scope, movement)?);
        let span = movement.guard.as_ref().map_or(movement.span, |guard| guard.span);
        let needs = [when, Rule { code: scope.guard(&movement.guard)?, span }];
        let lacks =
            |need: &Rule| (Hindrance::Unavailable, Rule { code: need.code.clone().negated(), ..*need });
        Ok(Movement {
            automaton,
            guard: needs[0].code.clone().and(needs[1].code.clone()),
            hindrances: needs.iter().map(lacks).collect(),
            drops: movement.purpose == Purpose::Drop,
            span: movement.span,
        })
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
                let code = within(&mut self.scope(Context::REACH), &shared.zone, slot::FROM)?;
                let compiled = self.movement(movement, Rule { code, span: item.span })?;
                let displacing = Rule { code: compiled.guard.clone(), span: item.span };
                self.displaced.extend((!also && !compiled.drops).then_some((kind, displacing)));
                self.shared_movements.push((kind, compiled));
            }
            Sharing::MovesAs { models, guard } => {
                self.claims.claim("whose movement a piece has", item, self.game)?;
                let value = scope.expr(models)?;
                let (value, none) = match value.ty {
                    Type::Kind => (value, Code::constant(Type::Kind, NO_KIND)),
                    _ => (scope.expect(value, Type::Squares, models.span)?, Code::squares(Wide::EMPTY)),
                };
                let code = Code::new(Op::If, value.ty, [subject(&mut scope, guard)?, value, none]);
                self.rules.borrowings.push(Rule { code, span: item.span });
            }
            Sharing::CapturesFrom { square, guard } => {
                self.claims.claim("where a piece captures from", item, self.game)?;
                let square = Rule { code: scope.typed(square, Type::Square)?, span: item.span };
                self.rules.capture_origins.push((subject(&mut scope, guard)?, square));
            }
        }
        Ok(())
    }

    pub(super) fn drops(
        &mut self,
        kind: &Option<ir::Name>,
        face: &Option<ir::Name>,
        freely: bool,
        zone: &'a Option<ir::Expr>,
        span: Span,
    ) -> Checked<()> {
        let mut scope = self.scope(Context::DROP);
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
            self.rules.drops.push(drop);
        }
        Ok(())
    }
}

/// Whether the square in `slot` lies in the zone, if there is one.
fn within<'a>(scope: &mut Scope<'a>, zone: &'a Option<ir::Expr>, slot: u8) -> Checked<Code> {
    let Some(zone) = zone else { return Ok(Code::truth(true)) };
    Ok(scope.typed(zone, Type::Squares)?.test(Op::Contains, Code::slot(slot, Type::Square)))
}
