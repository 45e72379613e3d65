//! Step 1: where a piece can go, by its tables and by the paths that they do not hold.

use super::borrowing::Borrowing;
use super::kind::KindTable;
use super::lines::{Draft, Lines, Spans};
use super::lookup::Pool;
use super::walker::{Ends, Walk};
use crate::board::{BySidedKind, Kind, NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::engine::fast::code::compiler::Compiler;
use crate::engine::fast::code::context::{Context, Paths};
use crate::engine::game::Compiled;
use crate::engine::state::landing::{Landing, Marks};
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::ir::Modes;

/// How one side attacks.
pub struct Army<S> {
    pub lines: Lines<S>,
    /// Where its walked and guarded movements may take a piece, if any can.
    pub walked: Option<Spans<S>>,
    /// The kinds that may borrow a movement or a square: as a common piece, and as a royal one.
    pub borrowers: Vec<(SidedKind, [bool; 2])>,
    /// If there are any, by target: the squares from which some kind may take a piece there.
    pub any_kind: Vec<S>,
    /// Likewise by a walk, in a game where a piece may capture from another square.
    pub any_walks: Vec<S>,
    /// Whether the lines hold all its attacks.
    pub is_tabled: bool,
    /// The kinds that have a movement which is walked or guarded.
    pub walkers: Vec<SidedKind>,
}

pub struct Tables<S> {
    pub kinds: BySidedKind<KindTable<S>>,
    pub pool: Vec<S>,
    pub armies: [Army<S>; 2],
    /// For a royal kind, by its square: from where each enemy kind may attack the end of one of its routes.
    pub surroundings: BySidedKind<Option<Spans<S>>>,
    /// No piece hops, borrows or is walked to attack, so a piece that appears can only block lines.
    pub lines_are_open: bool,
}

impl<S: Set> Tables<S> {
    pub fn new(game: &Compiled, compiler: &Compiler<S>) -> Tables<S> {
        let (count, squares) = (game.rules.setting.kinds.len(), game.rules.board().size());
        let (mut pool, mut lines) = (Pool::new(), [(); 2].map(|()| Draft(Vec::new(), Vec::new())));
        let supports = &mut Vec::new();
        let kinds = BySidedKind::new(count, |it| {
            KindTable::new(game, it, compiler, &mut pool, &mut lines[it.side() as usize], supports)
        });
        let armies = Side::BOTH.map(|side| {
            let (mut walked, mut borrowers) = (None, Vec::new());
            for (kind, table) in (0..).zip(kinds.of(side)) {
                for (from, extras) in (0..).zip(&table.extras) {
                    for target in
                        extras.walked.iter().fold(S::EMPTY, |all, it| all | it.0.strikes()).squares()
                    {
                        walked.get_or_insert_with(|| Spans::new(count, squares)).add(kind, from, target);
                    }
                }
                let borrows = table.borrowing.each_ref().map(Option::is_some);
                borrowers.extend((borrows != [false; 2]).then_some((SidedKind::new(kind, side), borrows)));
            }
            let (lines, is_tabled) = (
                Lines::new(
                    std::mem::replace(&mut lines[side as usize], Draft(Vec::new(), Vec::new())),
                    count,
                    squares,
                ),
                walked.is_none() && borrowers.is_empty(),
            );
            let span = |kind, target| {
                lines.spans.of(kind, target) | walked.as_ref().map_or(S::EMPTY, |it| it.of(kind, target))
            };
            let targets = (0..squares as Square).filter(|_| !borrowers.is_empty());
            let any_kind = targets
                .map(|target| (0..count as Kind).fold(S::EMPTY, |all, kind| all | span(kind, target)))
                .collect();
            let walks = |spans: &Spans<S>, target| {
                (0..count as Kind).fold(S::EMPTY, |all, kind| all | spans.of(kind, target))
            };
            let spans = walked.iter().filter(|_| !game.rules.capture_origins.is_empty());
            let any_walks =
                spans.flat_map(|it| (0..squares as Square).map(move |target| walks(it, target))).collect();
            Army {
                any_walks,
                lines,
                walked,
                borrowers,
                any_kind,
                is_tabled,
                walkers: kinds
                    .iter()
                    .filter(|it| it.0.side() == side && it.1.walker.is_some())
                    .map(|it| it.0)
                    .collect(),
            }
        });
        let lines_are_open = armies.iter().all(|it| it.is_tabled && it.lines.are_all_open());
        let surroundings = BySidedKind::new(count, |sided| {
            let enemy = &armies[sided.side().opponent() as usize].lines.spans;
            game.rules.setting.kinds[usize::from(sided.kind())]
                .royal
                .then(|| enemy.around(&kinds[sided].ends))
        });
        Tables { surroundings, kinds, pool: pool.sets, armies, lines_are_open }
    }

    /// A side's pieces that may borrow a movement, or capture from another square.
    #[inline(always)]
    pub fn borrowers(&self, state: &State<S>, side: Side) -> S {
        self.armies[side as usize].borrowers.iter().fold(S::EMPTY, |all, &(sided, [common, royal])| {
            all | state.of_sided_kind(sided) & ((!state.royals).only_if(common) | state.royals.only_if(royal))
        })
    }

    #[inline(always)]
    pub fn borrowing(&self, piece: Piece) -> Option<&Borrowing<S>> {
        self.kinds[piece.sided_kind()].borrowing[usize::from(piece.is_royal())].as_ref()
    }

    #[inline(always)]
    pub fn setting_out(cx: &Context<S>, from: Square, target: Square) -> Walk<S> {
        let (mover, occupied) = (cx.state.at(from), cx.state.occupied() & !S::of(from));
        let passant = cx.state.passant_squares(mover.side(), cx.rules.board());
        // A path that takes the passer en passant need not come near it.
        let target = if cx.state.has_passed(target) { NOWHERE } else { target };
        Walk { mover, from, origin: from, occupied, passant, wanted: Modes::ALL, target, is_own: false }
    }

    /// By the movement of a kind. What has more to it than its square goes to the landings.
    pub fn reach_as(&self, cx: &mut Context<S>, kind: Kind, walk: &Walk<S>, paths: &mut Paths<S>) -> Ends<S> {
        let (table, origin) = (&self.kinds[SidedKind::new(kind, walk.mover.side())], walk.origin);
        let (reach, extras) = (
            &table.reaches[usize::from(origin)][usize::from(walk.mover.is_unmoved())],
            &table.extras[usize::from(origin)],
        );
        let wanted = |(quiet, capture): (S, S)| Ends {
            quiet: quiet.only_if(walk.wanted.has(Modes::QUIET)),
            capture: capture.only_if(walk.wanted.has(Modes::CAPTURE)),
        };
        let mut ends = wanted(reach.get(&self.pool, walk.occupied));
        for to in (ends.quiet & reach.trailing & !walk.occupied).squares() {
            let marks = Marks { trail: reach.trail(to), ..Marks::NONE };
            paths.landings.list.push(Landing { to, modes: Modes::QUIET, origin, marks });
        }
        for route in
            extras.passant.iter().filter(|it| walk.passant.has(it.to) && walk.wanted.has(Modes::EN_PASSANT))
        {
            if route.is_open(walk.occupied) && route.initial <= walk.mover.is_unmoved() {
                paths.landings.list.push(Landing {
                    to: route.to,
                    modes: Modes::EN_PASSANT,
                    origin,
                    marks: Marks::NONE,
                });
            }
        }
        let Some(walker) = table.walker.as_ref().filter(|_| !extras.walked.is_empty()) else { return ends };
        let frame = &mut walk.frame();
        for guarded in extras.guarded.iter().filter(|it| !(it.is_lent && walk.is_own)) {
            let Ends { quiet, capture } = wanted(guarded.reach.get(&self.pool, walk.occupied));
            let allowed = guarded.allowed(cx, walk, frame, quiet & !walk.occupied | capture & walk.occupied);
            ends = Ends { quiet: ends.quiet | quiet & allowed, capture: ends.capture | capture & allowed };
        }
        for (entry, _) in
            extras.walked.iter().take_while(|it| it.1.is_some()).filter(|it| !(it.0.is_lent && walk.is_own))
        {
            walker.walk(cx, entry, walk, frame, paths, &mut ends);
        }
        ends
    }

    /// By the movement that the piece has here, which rules may have lent it or moved elsewhere.
    pub fn reach(&self, cx: &mut Context<S>, walk: &Walk<S>, paths: &mut Paths<S>) -> Ends<S> {
        let Some(borrowing) = self.borrowing(walk.mover) else {
            return self.reach_as(cx, walk.mover.kind(), walk, paths);
        };
        let (frame, mut all) = (&mut walk.frame(), Ends::NONE);
        let origin =
            if walk.wanted.has(Modes::TAKING) { borrowing.origin(cx, walk.from, frame) } else { walk.from };
        for &kind in &borrowing.models(cx, walk.mover, frame) {
            let wanted = if origin == walk.from { walk.wanted } else { walk.wanted.and(Modes::QUIET) };
            let ends = self.reach_as(cx, kind, &Walk { wanted, ..*walk }, paths);
            all = Ends { quiet: all.quiet | ends.quiet, capture: all.capture | ends.capture };
            if origin != walk.from && origin != NOWHERE && !walk.occupied.has(origin) {
                let taking = Walk { origin, wanted: walk.wanted.and(Modes::TAKING), ..*walk };
                for to in (self.reach_as(cx, kind, &taking, paths).capture & walk.occupied).squares() {
                    paths.landings.list.push(Landing {
                        to,
                        modes: Modes::CAPTURE,
                        origin,
                        marks: Marks::NONE,
                    });
                }
            }
        }
        all
    }

    /// A piece's moves before any rule has been asked. Those that its two squares describe are returned, and
    /// the others go to `paths.candidates`. Those that cannot take a piece on `target` may be left out.
    pub fn candidates(
        &self,
        cx: &mut Context<S>,
        from: Square,
        target: Square,
        paths: &mut Paths<S>,
    ) -> Ends<S> {
        let walk = Self::setting_out(cx, from, target);
        let Ends { quiet, capture } = self.reach(cx, &walk, paths);
        let (quiet, capture) =
            (quiet & !walk.occupied, capture & cx.state.of_side(walk.mover.side().opponent()));
        let mut merged = S::EMPTY;
        if !paths.landings.list.is_empty() {
            paths.candidates.gather(
                cx.state,
                cx.rules,
                Move::new(from, from),
                &paths.landings,
                quiet | capture,
            );
            // Paths with the same squares and victims are one move, and it is the one with more to say.
            for mv in &paths.candidates.plain {
                merged.add_if(mv.to, mv.promotion == 0 && !mv.is(Move::TAKES | Move::UNLOAD));
            }
        }
        if (quiet & !merged).has(from) {
            paths.candidates.plain.push(Move::new(from, from));
        }
        Ends { quiet: quiet & !merged & !S::of(from), capture: capture & !merged }
    }

    /// Puts the drops that a kind's paths give in `paths.candidates`. Those that cannot take a piece on `target`
    /// may be left out.
    pub fn drop_candidates(&self, cx: &mut Context<S>, kind: Kind, target: Square, paths: &mut Paths<S>) {
        let sided = SidedKind::new(kind, cx.state.turn);
        let (table, mover) = (&self.kinds[sided], cx.rules.setting.new_piece(sided));
        let Some(walker) = table.walker.as_ref().filter(|_| cx.state.hands[sided.index()] > 0) else {
            return;
        };
        for &(origin, ref entry) in
            table.drops.iter().filter(|it| target == NOWHERE || it.1.strikes().has(target))
        {
            let (occupied, passant) = (cx.state.occupied(), S::EMPTY);
            let walk = Walk {
                mover,
                from: NOWHERE,
                origin,
                occupied,
                passant,
                wanted: Modes::ALL,
                target,
                is_own: false,
            };
            walker.walk(cx, entry, &walk, &mut walk.frame(), paths, &mut Ends::NONE.clone());
        }
        paths.candidates.gather(cx.state, cx.rules, Move::from_hand(kind), &paths.landings, S::EMPTY);
    }

    /// The empty squares that a walk reaches without taking anything: by a kind's movement, or by the one
    /// that the piece has there.
    pub fn destinations(&self, cx: &mut Context<S>, kind: Option<Kind>, walk: Walk<S>) -> S {
        let walk = Walk { wanted: Modes::QUIET, ..walk };
        if let Some(table) = kind.map(|kind| &self.kinds[SidedKind::new(kind, walk.mover.side())])
            && table.tabled.has(walk.origin)
        {
            let reach = &table.reaches[usize::from(walk.origin)][usize::from(walk.mover.is_unmoved())];
            return reach.get(&self.pool, walk.occupied).0 & !walk.occupied;
        }
        let mut paths = cx.spares.take();
        let ends = match kind {
            Some(kind) => self.reach_as(cx, kind, &walk, &mut paths),
            None => self.reach(cx, &walk, &mut paths),
        };
        let others =
            S::gather(paths.landings.list.iter().filter(|it| it.marks.taken[0] == NOWHERE).map(|it| it.to));
        cx.spares.give_back(paths);
        (ends.quiet | others) & !walk.occupied
    }
}
