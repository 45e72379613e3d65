//! The specialiser: turns a game's graphs and rules into the tables of a hand-written engine.
//!
//! Everything here follows from analysing the rules. Where the analysis proves nothing, the
//! referee's long way is used, for that piece, that class of moves or that position.

mod checks;
mod class;
mod forecast;
mod generate;
mod range;
mod reach;
mod routes;
mod stride;
mod threats;

use std::sync::OnceLock;

use self::class::{Class, Forecast, is_about_piece};
use self::reach::{Pool, Reach};
use self::routes::{Route, Snag, Survey};
use self::stride::Stride;
use self::threats::{Line, Lines};
use super::plan::Plan;
use super::state::State;
use super::walk::{Landing, Landings, Spoils, Walk};
use super::{Compiled, Move};
use crate::board::{ByForm, Field, Form, Kind, NOBODY, NOWHERE, Piece, Set, Side, Square};
use crate::ir::Modes;
use crate::rules::action::{Deed, flatten};
use crate::rules::code::{Code, Known, Reads, Type, slot};
use crate::rules::{Drop, Peril, Promotion};

pub(super) struct Tables<S> {
    forms: ByForm<FormTable<S>>,
    pool: Vec<S>,
    /// By attacking side.
    lines: [Lines<S>; 2],
    pub castling: [Plan; 2],
    /// By side and drop: where no ban forbids it, and whether its effects are sure to do no harm.
    drops: [Vec<(Code, bool)>; 2],
    /// Each piece has its own movement, from its own square.
    pub direct: bool,
    /// And only an attack on a royal piece can be check.
    pub geometric: bool,
    /// And every such attack is.
    pub exact: bool,
    /// No piece hops, so a piece that appears can only block lines.
    all_open: bool,
}

struct FormTable<S> {
    /// Where the tables give all its moves, and elsewhere, by square, the entries that must be walked.
    tabled: S,
    loose: Vec<Vec<(usize, Snag)>>,
    /// By square: where those might capture.
    uncharted: Vec<S>,
    /// By square, for a piece that has moved and for one that has not.
    reaches: Vec<[Reach<S>; 2]>,
    stride: Stride<S>,
    /// Where the stride is right.
    regular: S,
    /// By square: where the piece might capture, and where en passant.
    ranges: Vec<S>,
    passant: Vec<S>,
    /// By square: from where a piece might capture en passant on it.
    passant_sources: Vec<S>,
    promotions: Vec<Promotion>,
    promotion_squares: S,
    /// Whether the choices can be told before the move, and leave royalty as it is.
    promotes_simply: bool,
    /// The pieces that a ban stops altogether.
    frozen: Option<Code>,
    /// All squares, if rules bear on the form's quiet moves; and if on its captures.
    eventful: [S; 2],
    /// By victim; made when first needed.
    classes: Vec<OnceLock<Box<Class<S>>>>,
}

type SideLines<S> = Vec<((Square, Kind, Square), Line<S>)>;

impl<S: Set> Tables<S> {
    pub fn new(game: &Compiled) -> Tables<S> {
        let rules = &game.rules;
        let (kinds, squares) = (rules.setting.kinds.len(), rules.board().size());
        let mut pool = Pool::new();
        let mut lines: [SideLines<S>; 2] = Default::default();
        let forms = ByForm::new(kinds, |form| {
            FormTable::new(game, form, &mut pool, &mut lines[form.side() as usize])
        });
        let lines = lines.map(|all| Lines::new(all, kinds, squares));
        let direct = rules.borrowings.is_empty() && rules.remote_captures.is_empty();
        let geometric = direct
            && rules.peril == Peril::RoyalCaptures
            && rules.checks.is_empty()
            && rules.droppers.is_empty();
        let castling = |side: Side| {
            let known =
                Known::nothing(&rules.setting).value(slot::US, side as i64).value(slot::VICTIM, NOBODY);
            game.plan.specialised(
                known.field(slot::PARTNER, Field::SIDE, side as u32).field(
                    slot::DEPARTING,
                    Field::SIDE,
                    side as u32,
                ),
                true,
            )
        };
        Tables {
            castling: Side::BOTH.map(castling),
            drops: Side::BOTH
                .map(|side| rules.drops.iter().map(|drop| specialise_drop(game, drop, side)).collect()),
            direct,
            geometric,
            exact: geometric
                && forms.iter().all(|(_, it)| it.uncharted.iter().all(|it| it.is_empty()))
                && every_attack_is_check(game),
            all_open: lines.iter().all(Lines::are_all_open),
            forms,
            pool: pool.sets,
            lines,
        }
    }

    /// `victim` is an enemy, or no piece.
    #[inline(always)]
    pub fn class(&self, game: &Compiled, mover: Form, victim: Piece) -> &Class<S> {
        let index = if victim.exists() {
            1 + 2 * usize::from(victim.kind()) + usize::from(victim.is_royal())
        } else {
            0
        };
        self.forms[mover].classes[index].get_or_init(|| Box::new(Class::new(game, mover, victim)))
    }

    /// The promotions that may apply on arriving here.
    #[inline(always)]
    pub fn promotions(&self, form: Form, to: Square) -> &[Promotion] {
        let table = &self.forms[form];
        if table.promotion_squares.has(to) { &table.promotions } else { &[] }
    }

    /// Answers what it can of a walk, and returns the modes that the graph must still be asked for.
    #[inline]
    pub fn look_up(&self, form: Form, walk: &Walk<S>, passant: S, out: &mut Landings) -> Modes {
        let table = &self.forms[form];
        if !table.tabled.has(walk.origin) {
            return walk.wanted;
        }
        let reach = &table.reaches[usize::from(walk.origin)][usize::from(walk.mover.is_unmoved())];
        let (quiet, capture) = reach.get(&self.pool, walk.occupied);
        let wanted = |mode, squares: S| if walk.wanted.has(mode) { squares & walk.targets } else { S::EMPTY };
        let origin = walk.origin;
        for to in wanted(Modes::QUIET, quiet & !walk.occupied).squares() {
            out.push(Landing {
                to,
                modes: Modes::QUIET,
                origin,
                spoils: Spoils { trail: reach.trail(to), ..Spoils::NONE },
            });
        }
        for to in wanted(Modes::CAPTURE, capture & walk.occupied).squares() {
            out.push(Landing { to, modes: Modes::CAPTURE, origin, spoils: Spoils::NONE });
        }
        if table.passant[usize::from(origin)].meets(passant) {
            walk.wanted.and(Modes::EN_PASSANT)
        } else {
            Modes::NONE
        }
    }

    /// False only if the piece can surely take nothing on `targets`.
    #[inline(always)]
    pub fn may_reach(&self, piece: Piece, from: Square, targets: S) -> bool {
        let table = &self.forms[piece.form()];
        !self.direct
            || table.ranges[usize::from(from)].meets(targets)
            || !(table.passant[usize::from(from)] | table.uncharted[usize::from(from)]).is_empty()
            || targets == !S::EMPTY
    }

    /// Whether a legal move does nothing but take a piece from one square to another.
    #[inline(always)]
    pub fn is_slide(&self, state: &State<S>, mv: Move) -> bool {
        let table = &self.forms[state.at(mv.from).form()];
        let eventful = table.eventful[usize::from(state.at(mv.to).exists())] | table.promotion_squares;
        mv.flags & !Move::TRAIL == 0
            && table.tabled.has(mv.from)
            && self.direct
            && !eventful.meets(S::of(mv.to))
    }
}

fn specialise_drop(game: &Compiled, drop: &Drop, side: Side) -> (Code, bool) {
    let setting = &game.rules.setting;
    let form = Form::new(drop.face, side);
    let dropping = Known::nothing(setting)
        .not_castling()
        .value(slot::US, side as i64)
        .value(slot::DEPARTING, NOBODY)
        .value(slot::VICTIM, NOBODY)
        .square(slot::FROM, NOWHERE)
        .value(slot::EN_PASSANT, 0)
        .value(slot::TRIAL, 0);
    let known = dropping.clone().value(slot::MOVER, setting.new_piece(form).on(NOWHERE));
    let ban = game.plan.bans.iter().fold(Code::truth(false), |all, ban| all.or(known.fold(&ban.code)));
    let squares = known.arrivals(known.fold(&drop.zone), &ban).settled(setting);
    // Once it has arrived the piece has a square, so only its form is known.
    let arrived = dropping.form(slot::MOVER, form);
    let forecast = Forecast::new(&game.plan.specialised(arrived, false), side);
    let harmless = forecast.is_some_and(|it| it.hazards.is_empty() && it.homecoming.is_none());
    (squares, harmless && !setting.kinds[usize::from(drop.face)].royal)
}

/// Whether no rule can stop the capture of a royal piece, or make up for it.
fn every_attack_is_check(game: &Compiled) -> bool {
    let known = Known::nothing(&game.rules.setting)
        .not_castling()
        .field(slot::VICTIM, Field::ROYAL, 1)
        .field(slot::DEPARTING, Field::PRESENT, 1)
        .value(slot::TRIAL, 1);
    let plan = game.plan.specialised(known, true);
    let is_idle = |deed: &Deed| match deed {
        Deed::Place { piece, .. } => {
            piece.op == crate::rules::code::Op::NewPiece
                && piece.args[0].value().is_some_and(|kind| {
                    game.rules.setting.kinds.get(kind as usize).is_some_and(|it| !it.royal)
                })
                && game
                    .rules
                    .promotions
                    .iter()
                    .flatten()
                    .flat_map(|it| &it.choices)
                    .all(|&kind| !game.rules.setting.kinds[usize::from(kind)].royal)
        }
        Deed::Change { field, .. } => ![Field::SIDE, Field::ROYAL].contains(field),
        Deed::Veto | Deed::Surface(_) => false,
        _ => true,
    };
    plan.bans.is_empty()
        && plan.requirements.is_empty()
        && plan.effects().flat_map(|effect| flatten(&effect.actions)).all(|action| is_idle(&action.deed))
}

impl<S: Set> FormTable<S> {
    fn new(game: &Compiled, form: Form, pool: &mut Pool<S>, lines: &mut SideLines<S>) -> FormTable<S> {
        let (rules, graph) = (&game.rules, &game.graphs[form]);
        let (setting, board) = (&rules.setting, rules.board());
        let squares = || 0..board.size() as Square;

        let surveys: Vec<Survey<S>> = squares().map(|from| routes::survey(graph, from, setting)).collect();
        let tabled = S::gather(squares().filter(|&from| surveys[usize::from(from)].loose.is_empty()));
        let passant: Vec<S> = surveys.iter().map(|it| it.passant).collect();
        let uncharted: Vec<S> = surveys.iter().map(|it| it.uncharted).collect();
        let (routes, loose): (Vec<_>, Vec<_>) = surveys.into_iter().map(|it| (it.routes, it.loose)).unzip();
        let (mut reaches, mut ranges) = (Vec::new(), Vec::new());
        for (from, routes) in squares().zip(&routes) {
            let later: Vec<Route<S>> = routes.iter().copied().filter(|route| !route.initial).collect();
            let moved = Reach::new(&later, from, board, pool);
            reaches.push([
                moved.clone(),
                if later.len() == routes.len() { moved } else { Reach::new(routes, from, board, pool) },
            ]);
            let mut own = threats::lines_of(routes);
            own.retain(|&(target, _)| !uncharted[usize::from(from)].has(target));
            own.extend(uncharted[usize::from(from)].squares().map(|target| (target, Line::Unknown)));
            ranges.push(S::gather(own.iter().map(|&(target, _)| target)));
            lines.extend(own.into_iter().map(|(target, line)| ((target, form.kind(), from), line)));
        }
        let (stride, regular) =
            stride::choose(&routes, &reaches, setting.starts[form].len(), S::narrowed(&board.squares));
        let mut passant_sources = vec![S::EMPTY; board.size()];
        for (from, targets) in squares().zip(&passant).filter(|&(from, _)| tabled.has(from)) {
            targets.squares().for_each(|to| passant_sources[usize::from(to)] |= S::of(from));
        }

        // `departing` may be of another kind than the piece that promotes, after an early change.
        let promoting = Known::nothing(setting).value(slot::US, form.side() as i64).form(slot::MOVER, form);
        let specialise = |it: &Promotion| Promotion { guard: promoting.fold(&it.guard), ..it.clone() };
        let promotions: Vec<Promotion> =
            rules.promotions[usize::from(form.kind())].iter().map(specialise).collect();
        let may_promote = |&to: &Square| {
            promotions.iter().any(|it| !promoting.clone().square(slot::TO, to).fold(&it.guard).is_false())
        };
        let is_simple = |it: &Promotion| {
            !it.guard.reads.any(Reads::POSITION)
                && it.choices.iter().all(|&kind| !setting.kinds[usize::from(kind)].royal)
        };

        let known = Known::mover(setting, form).not_castling();
        let bans: Vec<Code> = game.plan.bans.iter().map(|ban| known.fold(&ban.code)).collect();
        let frozen =
            bans.iter().filter(|ban| is_about_piece(ban)).cloned().fold(Code::truth(false), Code::or);
        let eventful = [
            known.clone().value(slot::VICTIM, NOBODY),
            known.clone().field(slot::VICTIM, Field::SIDE, form.side().opponent() as u32),
        ];
        let eventful = eventful.map(|known| {
            let banned = bans.iter().any(|ban| !is_about_piece(ban) && !known.fold(ban).is_false());
            let continues = rules.continuation.is_some()
                && !known.fold(&Code::slot(slot::VICTIM, Type::Piece).exists()).is_false();
            let happens =
                game.plan.effects().any(|effect| effect.actions.iter().any(|action| known.may_act(action)));
            let required = game.plan.requirements.iter().any(|rule| !known.fold(&rule.code).is_true());
            if banned || continues || happens || required { !S::EMPTY } else { S::EMPTY }
        });
        FormTable {
            tabled,
            loose,
            uncharted,
            reaches,
            stride,
            regular: regular & tabled,
            ranges,
            passant,
            passant_sources,
            promotion_squares: S::gather(board.squares.squares().filter(may_promote)),
            promotes_simply: promotions.iter().all(is_simple),
            promotions,
            frozen: (!frozen.is_false()).then(|| known.movers(form, &frozen)),
            eventful,
            classes: (0..=2 * setting.kinds.len()).map(|_| OnceLock::new()).collect(),
        }
    }
}
