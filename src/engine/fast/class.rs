//! A class of moves: those of one form that take one kind, or nothing. Its rules are specialised, and
//! its effects summed up by the harm they could do to the mover's royal piece.

use crate::board::{Field, NOBODY, Piece, Set, Side, SidedKind, Square, Wide};
use crate::engine::Compiled;
use crate::engine::plan::Plan;
use crate::rules::action::{Action, Operation, flatten};
use crate::rules::code::{Blank, Code, Frame, Known, Op, Reads, Type, slot};
use crate::rules::{Continuation, Setting};
use crate::source::Span;

pub(in crate::engine) struct Class<S> {
    pub plan: Plan,
    /// The bans that depend on more than which piece moves.
    pub(super) ban: Code,
    /// `None` if the only way to know what a move does is to make it.
    pub(super) forecast: Option<Forecast>,
    /// Where a capture may end, if it goes on as the victim moves and nothing else decides.
    pub(super) arrivals: Option<S>,
    /// Whether its effects cannot help to give check.
    pub(super) is_quiet: bool,
    /// The squares that it clears, if it has no other effect. The set is only right after the move.
    pub(super) blast: Option<Code>,
}

/// All that effects can do to royal safety. Its expressions can be evaluated before the move.
#[derive(Default)]
pub(super) struct Forecast {
    /// The mover ends up on this square, and the move is illegal if it cannot.
    pub homecoming: Option<(Code, Span)>,
    pub hazards: Vec<(Hazard, Span)>,
    /// Whether the mover may take another kind.
    pub morphs: bool,
}

pub(super) enum Hazard {
    /// This piece may appear on this square.
    Birth { piece: Code, square: Code },
    /// The enemy's royal pieces may take this kind.
    RoyalChange(Code),
    /// The mover may go over to the enemy.
    Defection,
    /// These squares may be cleared. The set is only right after the move.
    Removal(Code),
}

impl Hazard {
    /// Whether it may attack the enemy's king or uncover an attack, once a table has charted it.
    pub fn may_give_check(&self, us: Side, captures: bool) -> bool {
        let is_theirs = |piece: &Code| match piece.op {
            Op::NewPiece => piece.args[1].value() == Some(us.opponent() as i64),
            _ => captures && piece.is_slot(slot::VICTIM),
        };
        match self {
            Hazard::Birth { piece, .. } => !is_theirs(piece) && !matches!(piece.op, Op::Memory(_)),
            Hazard::Removal(_) => true,
            Hazard::RoyalChange(_) | Hazard::Defection => false,
        }
    }
}

/// Whether a ban, folded for a form, is about the piece alone and not about its move.
pub(super) fn is_about_piece(ban: &Code) -> bool {
    ban.reads.only(Reads::slots(&[slot::MOVER, slot::DEPARTING, slot::FROM]).and(Reads::POSITION))
}

impl<S: Set> Class<S> {
    pub(super) fn new(game: &Compiled, mover: SidedKind, victim: Piece, all_open: bool) -> Class<S> {
        let rules = &game.rules;
        let of_sided_kind = Known::mover(&rules.setting, mover).not_castling();
        let known = match victim {
            Piece::NONE => of_sided_kind.clone().value(slot::VICTIM, NOBODY).value(slot::EN_PASSANT, 0),
            _ => of_sided_kind.clone().sided_kind(slot::VICTIM, victim.sided_kind()).field(
                slot::VICTIM,
                Field::ROYAL,
                victim.is_royal().into(),
            ),
        };
        let plan =
            game.plan.specialised(known.clone(), !rules.promotions[usize::from(mover.kind())].is_empty());
        let bans = game.plan.bans.iter().filter(|ban| !is_about_piece(&of_sided_kind.fold(&ban.code)));
        let ban = bans.fold(Code::truth(false), |all, ban| all.or(known.specialise(&ban.code)));
        let arrivals = arrivals(&plan, &rules.setting);
        let forecast = Forecast::new(&plan, mover.side()).ok();
        let is_quiet =
            forecast.as_ref().is_some_and(|it| it.is_mute(mover.side(), victim.exists(), all_open));
        Class { ban, forecast, arrivals, is_quiet, blast: blast(&plan), plan }
    }
}

fn blast(plan: &Plan) -> Option<Code> {
    fn cleared(actions: &[Action]) -> Option<Code> {
        match actions {
            [] => Some(Code::squares(Wide::EMPTY)),
            [Action { operation: Operation::Remove(squares), .. }] => Some(squares.clone()),
            [Action { operation: Operation::If { test, then, otherwise }, .. }] => {
                Some(Code::new(Op::If, Type::Squares, [test.clone(), cleared(then)?, cleared(otherwise)?]))
            }
            _ => None,
        }
    }
    // A move that is only slid has the pieces right, but has already passed the turn.
    fn asks_where_pieces_are(code: &Code) -> bool {
        code.op != Op::ToMove
            && !code.op.reads().any(Reads::MEMORY.and(Reads::CHECK).and(Reads::NOTES))
            && code.args.iter().all(asks_where_pieces_are)
    }
    let mut effects = plan.effects();
    let only = effects.next().filter(|_| effects.next().is_none() && plan.continuation.is_none())?;
    cleared(&only.actions).filter(asks_where_pieces_are)
}

/// Where a capture may end, if it goes on as the victim moves and nothing else decides.
pub(super) fn arrivals<S: Set>(plan: &Plan, setting: &Setting) -> Option<S> {
    let Continuation { model, arrival, .. } = plan.continuation.as_ref()?;
    let is_allowed = |&to: &Square| {
        let mut frame = Frame::new(Side::White);
        frame[slot::TO] = to.into();
        arrival.holds(&mut Blank(setting), &mut frame)
    };
    let is_fixed = model.is_slot(slot::VICTIM) && arrival.reads.only(Reads::slots(&[slot::TO]));
    is_fixed.then(|| S::gather(setting.board.squares.squares().filter(is_allowed)))
}

impl Forecast {
    /// Whether the effects cannot help to give check.
    pub fn is_mute(&self, us: Side, captures: bool, all_open: bool) -> bool {
        let is_mute = |(hazard, _): &(Hazard, Span)| match hazard {
            Hazard::Birth { piece, .. } if !all_open || matches!(piece.op, Op::Memory(_)) => false,
            _ => !hazard.may_give_check(us, captures),
        };
        !self.morphs && self.homecoming.is_none() && self.hazards.iter().all(is_mute)
    }

    /// The error is the place of an effect that cannot be foreseen. Requirements are no part of a forecast.
    pub fn new(plan: &Plan, us: Side) -> Result<Forecast, Span> {
        // Which promotion applies depends on what the mover is by then.
        let early = plan.early.iter().flat_map(|effect| flatten(&effect.actions));
        let changes_form =
            |it: &&Action| matches!(it.operation, Operation::Change { field: Field::KIND | Field::SIDE, .. });
        if let Some(change) = early.into_iter().find(changes_form) {
            return Err(change.span);
        }
        let mut seer = Seer {
            forecast: Forecast::default(),
            them: us.opponent(),
            stale: Reads::BOARD.and(Reads::CHECK).and(Reads::LOCALS),
        };
        let mut actions = plan.effects().flat_map(|effect| &effect.actions).peekable();
        if let Some(Action { operation: Operation::Send { piece, square, otherwise }, span }) = actions.peek()
            && piece.is_slot(slot::MOVER)
            && matches!(otherwise[..], [Action { operation: Operation::Veto, .. }])
        {
            seer.forecast.homecoming = Some((seer.foreseen(square).ok_or(*span)?, *span));
            seer.stale = seer.stale.and(Reads::slots(&[slot::MOVER]));
            actions.next();
        }
        actions.try_for_each(|action| seer.action(action, None).ok_or(action.span))?;
        Ok(seer.forecast)
    }

    /// Whether the hazards are the same wherever the mover ends up.
    pub fn ignores_arrival(&self) -> bool {
        let fixed = |code: &Code| !code.reads.any(Reads::slots(&[slot::TO, slot::MOVER]));
        self.homecoming.is_none()
            && self.hazards.iter().all(|(hazard, _)| match hazard {
                Hazard::Birth { piece, square } => fixed(piece) && fixed(square),
                Hazard::RoyalChange(kind) => fixed(kind),
                Hazard::Defection | Hazard::Removal(_) => false,
            })
    }
}

struct Seer {
    forecast: Forecast,
    them: Side,
    /// What may have changed by the time that the next action runs.
    stale: Reads,
}

impl Seer {
    fn foreseen(&self, code: &Code) -> Option<Code> {
        (!code.reads.any(self.stale)).then(|| code.clone())
    }

    /// Tests are not evaluated: whatever may happen counts. `enemy_royal` is a slot known to hold one.
    fn action(&mut self, action: &Action, enemy_royal: Option<u8>) -> Option<()> {
        let mut nested: Vec<&Action> = Vec::new();
        let mut enemy_royal = enemy_royal;
        match &action.operation {
            Operation::Place { piece, square, otherwise } => {
                let birth = Hazard::Birth { piece: self.foreseen(piece)?, square: self.foreseen(square)? };
                self.forecast.hazards.push((birth, action.span));
                nested.extend(otherwise);
            }
            Operation::Change { piece, field, value }
                if piece.is_slot(slot::MOVER) && *field != Field::ROYAL =>
            {
                // A piece that changes both kind and side is more than one hazard can say.
                let defects = |(hazard, _): &(Hazard, Span)| matches!(hazard, Hazard::Defection);
                let twice = self.stale.slot(slot::MOVER)
                    && (*field == Field::SIDE || self.forecast.hazards.iter().any(defects));
                if twice && value.ty != Type::Truth {
                    return None;
                }
                self.forecast
                    .hazards
                    .extend((*field == Field::SIDE).then_some((Hazard::Defection, action.span)));
                self.forecast.morphs |= *field == Field::KIND;
                self.stale = self.stale.and(Reads::slots(&[slot::MOVER]));
            }
            Operation::Change { piece, field: Field::KIND, value }
                if enemy_royal.is_some_and(|slot| piece.is_slot(slot)) =>
            {
                self.forecast.hazards.push((Hazard::RoyalChange(self.foreseen(value)?), action.span));
            }
            Operation::Remove(squares) => {
                self.forecast.hazards.push((Hazard::Removal(squares.clone()), action.span))
            }
            Operation::MoveAgain => {}
            Operation::Remember { .. } | Operation::Hand { change: 1, .. } => {
                self.stale = self.stale.and(Reads::MEMORY)
            }
            Operation::Bury { .. } => {}
            Operation::If { then, otherwise, .. } => nested.extend(then.iter().chain(otherwise)),
            Operation::Each { slot, pieces: true, squares, body } => {
                let parts = squares.parts(&Op::Intersection);
                let is_theirs =
                    |part: &&Code| part.op == Op::OfSide && part.args[0].value() == Some(self.them as i64);
                let royal = parts.iter().any(|part| part.op == Op::Royals) && parts.iter().any(is_theirs);
                // Only changes of kind are the same however many rounds there are.
                if !royal
                    || !body
                        .iter()
                        .all(|it| matches!(it.operation, Operation::Change { field: Field::KIND, .. }))
                {
                    return None;
                }
                enemy_royal = Some(*slot);
                nested.extend(body);
            }
            _ => return None,
        }
        nested.into_iter().try_for_each(|action| self.action(action, enemy_royal))
    }
}
