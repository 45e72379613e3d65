//! Where a rule can lift a check, most moves still cannot. This finds the squares that a move must touch.

use super::Tables;
use super::class::Forecast;

use crate::board::{Field, Piece, Set, Side, SidedKind, Square, Wide};
use crate::engine::referee::Referee;
use crate::engine::{Compiled, Move};
use crate::rules::code::{Code, Frame, Known, Op, Reads, slot};

/// All that decides whether one form's capture of a royal piece goes through, royal pieces aside.
pub(super) struct Lift {
    /// It matters which pieces of these forms bear on the captor.
    watchers: Vec<SidedKind>,
    /// This square must be empty.
    home: Option<Code>,
    /// While none of those pieces bears on the captor, only this ban can stop it. It asks nothing of the
    /// position but where the captor's royal pieces are.
    last_ban: Option<Code>,
}

impl Lift {
    /// `None` if more may matter.
    fn new(game: &Compiled, captor: SidedKind) -> Option<Lift> {
        let known = Known::mover(&game.rules.setting, captor).not_castling().value(slot::TRIAL, 1);
        let known = known.field(slot::VICTIM, Field::ROYAL, 1).field(
            slot::VICTIM,
            Field::SIDE,
            captor.side().opponent() as u32,
        );
        let plan = game.plan.specialised(known, false);
        let Forecast { homecoming, hazards, .. } = Forecast::new(&plan, captor.side()).ok()?;
        let bans = plan.bans.iter().fold(Code::truth(false), |all, ban| all.or(unwatched(&ban.code)));
        let last_ban = Some(Known::nothing(&game.rules.setting).fold(&bans))
            .filter(|ban| homecoming.is_none() && asks_only_for_royals(ban, captor.side()));
        let mut lift = Lift { watchers: Vec::new(), home: homecoming.map(|it| it.0), last_ban };
        let is_known = plan.requirements.is_empty()
            && hazards.is_empty()
            && game.rules.observation_bans.is_empty()
            && lift.home.as_ref().is_none_or(|home| !home.reads.any(Reads::POSITION))
            && plan.bans.iter().all(|ban| lift.explains(&ban.code));
        is_known.then_some(lift)
    }

    fn explains(&mut self, code: &Code) -> bool {
        let is_captor = |code: &Code| {
            code.is_slot(slot::FROM) || (code.op == Op::SquareOf && code.args[0].is_slot(slot::MOVER))
        };
        match (&code.op, &*code.args) {
            _ if !code.reads.any(Reads::POSITION) => true,
            (Op::Royals, _) => true,
            (Op::Intersection, [a, b]) if (&a.op, &b.op) == (&Op::Royals, &Op::OfSide) => {
                !b.args[0].reads.any(Reads::POSITION)
            }
            (Op::Watchers(_), [Code { op: Op::OfSidedKind(sided), .. }, target]) if is_captor(target) => {
                self.watchers.push(*sided);
                true
            }
            (op, args) => !op.reads().any(Reads::POSITION) && args.iter().all(|arg| self.explains(arg)),
        }
    }
}

fn asks_only_for_royals(code: &Code, side: Side) -> bool {
    match (&code.op, &*code.args) {
        (Op::Intersection, [a, b]) if (&a.op, &b.op) == (&Op::Royals, &Op::OfSide) => {
            b.args[0].value() == Some(side as i64)
        }
        (op, args) => {
            !op.reads().any(Reads::POSITION) && args.iter().all(|arg| asks_only_for_royals(arg, side))
        }
    }
}

/// As if no piece bore on any square.
fn unwatched(code: &Code) -> Code {
    match code.op {
        Op::Watchers(_) => Code::squares(Wide::EMPTY),
        _ => Code::new(code.op.clone(), code.ty, code.args.iter().map(unwatched).collect::<Vec<_>>()),
    }
}

/// Where a move must start or end, effects aside, to stop one capture of the king.
#[derive(Clone, Copy)]
pub(super) struct Levers<S> {
    pub squares: S,
    /// Further arrivals that count only for one form.
    pub arrivals: Option<(SidedKind, S)>,
}

impl<S: Set> Referee<'_, S> {
    /// For a side whose king is attacked: what a move of another piece must touch if it is to be legal.
    #[inline(never)]
    pub(super) fn check_levers(&mut self, tables: &Tables<S>, king: Square) -> Option<Levers<S>> {
        let (them, occupied) = (self.state.turn.opponent(), self.state.occupied());
        let attackers = tables.attackers(self.state, them, self.state.of_side(them), king, occupied).0;
        let from = self.attack_on(them.opponent(), attackers, S::EMPTY)?.from;
        let levers = self.levers(tables, from, king)?;
        Some(Levers {
            squares: levers.squares | tables.line_of(self.state.at(from).sided_kind(), from, king),
            ..levers
        })
    }

    /// Where a piece that is pinned to `line` may yet go, if a rule then keeps the pinner from checking.
    #[inline(never)]
    pub(super) fn loopholes(
        &mut self,
        tables: &Tables<S>,
        pinned: Square,
        line: S,
        king: Square,
    ) -> Option<S> {
        let pinners = line & self.state.of_side(self.state.turn.opponent());
        let from = self.attack_on(self.state.turn, pinners, S::EMPTY)?.from;
        let levers = self.levers(tables, from, king).filter(|it| !it.squares.has(pinned))?;
        Some(levers.squares | levers.arrivals.map_or(S::EMPTY, |it| it.1))
    }

    /// Those of these squares where the king, by a move without effects, would meet an attack that no rule lifts.
    #[inline(never)]
    pub(super) fn traps(&mut self, tables: &Tables<S>, king: Square, squares: S) -> S {
        let (royal, occupied) = (self.state.at(king).moved(), self.state.occupied() ^ S::of(king));
        let them = royal.side().opponent();
        let is_trap = |&to: &Square| {
            let pieces = |referee: &Self, sided: SidedKind| {
                let moved = if sided == royal.sided_kind() { S::of(king) | S::of(to) } else { S::EMPTY };
                referee.state.of_sided_kind(sided) & !S::of(to) ^ moved
            };
            let attackers = tables.attackers(self.state, them, !S::of(to), to, occupied).0;
            attackers
                .squares()
                .any(|captor| self.is_unliftable(tables, captor, royal.on(to), occupied, pieces))
        };
        S::gather(squares.squares().filter(is_trap))
    }

    /// Whether a piece's attack on a `royal` one is surely check, with these `pieces` of each form on the
    /// board and the captor's royal pieces where they are now.
    #[inline(always)]
    pub(in crate::engine) fn is_unliftable(
        &mut self,
        tables: &Tables<S>,
        captor: Square,
        royal: i64,
        occupied: S,
        pieces: impl Fn(&Self, SidedKind) -> S,
    ) -> bool {
        let king = Piece::from_value(royal).1;
        let Some(Lift { watchers, last_ban: Some(ban), .. }) = self.lift(tables, captor, king) else {
            return false;
        };
        let may_watch = |&sided: &SidedKind| {
            let near = pieces(self, sided) & tables.lines[sided.side() as usize].span(sided.kind(), captor);
            near.squares().any(|from| tables.might_hit(sided, from, captor, occupied))
        };
        let is_banned = |referee: &mut Self| {
            let mut frame = Frame::of(referee.state.at(captor), captor);
            (frame[slot::TO], frame[slot::VICTIM]) = (king.into(), royal);
            ban.holds(referee, &mut frame)
        };
        !watchers.iter().any(may_watch) && (ban.is_false() || !is_banned(self))
    }

    /// What decides whether the piece on `from` can take a king, if the tables can follow that.
    #[inline(always)]
    fn lift<'t>(&self, tables: &'t Tables<S>, from: Square, king: Square) -> Option<&'t Lift> {
        let captor = self.state.at(from).sided_kind();
        let table = &tables.sided_kinds[captor];
        let is_odd = tables.remote
            || tables.has_uncharted
            || from == self.state.passing.passer
            || table.promotions.arrivals.has(king);
        table.lift.get_or_init(|| Lift::new(self.game, captor)).as_ref().filter(|_| !is_odd)
    }

    /// For a capture that would go through now.
    fn levers(&mut self, tables: &Tables<S>, from: Square, king: Square) -> Option<Levers<S>> {
        let (captor, lift) = (self.state.at(from), self.lift(tables, from, king)?);
        let (mut squares, mut arrivals) = (S::EMPTY, None);
        for &sided in &lift.watchers {
            let span = tables.lines[sided.side() as usize].span(sided.kind(), from);
            let watchers = (span & self.state.of_sided_kind(sided)).squares();
            squares = watchers.fold(squares, |all, watcher| all | tables.line_of(sided, watcher, from));
            squares |= arrivals.replace((sided, span)).map_or(S::EMPTY, |(_, earlier)| earlier);
        }
        if let Some(home) = &lift.home {
            let mut frame = self.frame(Move::new(from, king), &[self.state.at(king).on(king)]);
            frame[slot::MOVER] = captor.moved().on(king);
            squares |= S::of_any(home.square(self, &mut frame));
        }
        Some(Levers { squares, arrivals })
    }
}
