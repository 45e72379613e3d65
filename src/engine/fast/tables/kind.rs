//! The tables of one kind of piece for one side.

use super::borrowing::{Borrowing, Supports};
use super::flat_graph::{Builder, Entry, Walker};
use super::guarded::{Guarded, Selectors};
use super::lines::Draft;
use super::lookup::{Pool, Reach};
use super::promotions::Promotions;
use super::routes::{Departure, Reason, Route};
use super::shifts::{self, Shifts};
use crate::board::{NOWHERE, Set, SidedKind, Square};
use crate::engine::fast::analysis::plan::Man;
use crate::engine::fast::code::compiler::Compiler;
use crate::engine::game::Compiled;
use crate::ir::{Mark, Modes};
use crate::rules::CheckBy;
use crate::rules::automaton::Act;

/// The movements from one square that the square's tables do not hold.
pub struct Extras<S> {
    pub passant: Vec<Route<S>>,
    pub guarded: Vec<Guarded<S>>,
    /// The entries that are walked, and why; then those of the guarded tables, which are walked only to
    /// find what shields a king from them.
    pub walked: Vec<(Entry<S>, Option<Reason>)>,
    /// Where any of these may take a piece or bear on it.
    pub range: S,
    /// No move comes of them unless an enemy stands on one of the first squares or one of the second is empty.
    pub gate: Option<[S; 2]>,
}

pub struct KindTable<S> {
    /// If there are several at the start, and they have few steps.
    pub shifts: Option<Shifts<S>>,
    /// Where the routes give all its moves but en passant.
    pub tabled: S,
    /// Where they do so while the square's gate is shut.
    pub gated: S,
    /// By square, for a piece that has moved and for one that has not.
    pub reaches: Vec<[Reach<S>; 2]>,
    /// From where no route leaves a trail or leads back to its start.
    pub simple: S,
    /// From where no route is for an unmoved piece alone.
    pub alike_if_unmoved: S,
    /// Whether no path leaves a trail or captures en passant.
    pub ignores_passant: bool,
    /// By square: where its routes end, and where they may capture.
    pub ends: Vec<S>,
    pub ranges: Vec<S>,
    /// By square, and only in a game where effects can give check.
    pub routes: Vec<Vec<Route<S>>>,
    pub extras: Vec<Extras<S>>,
    /// By square: from where it may capture en passant on it.
    pub passant_sources: Vec<S>,
    /// The entries of a piece from the hand, each with its square.
    pub drops: Vec<(Square, Entry<S>)>,
    pub walker: Option<Walker<S>>,
    pub promotions: Promotions<S>,
    /// From where a route leads to a promotion.
    pub promoting: S,
    /// For a common piece and for a royal one.
    pub borrowing: [Option<Borrowing<S>>; 2],
}

impl<S: Set> KindTable<S> {
    pub fn new(
        game: &Compiled,
        sided: SidedKind,
        compiler: &Compiler<S>,
        pool: &mut Pool<S>,
        lines: &mut Draft<S>,
        supports: &mut Supports<S>,
    ) -> KindTable<S> {
        let (rules, graph, board) = (&game.rules, &game.graphs[sided], game.rules.board());
        let promotions = Promotions::new(rules, sided, compiler);
        let (mut builder, mut selectors) = (None, Selectors::new(compiler));
        let mut entry =
            |entry| builder.get_or_insert_with(|| Builder::new(graph, rules, compiler)).entry(entry);
        let walks_passant = graph.landings.iter().flatten().any(|it| it.1.has(Modes::EN_PASSANT));
        let (mut routes, mut reaches, mut ranges, mut extras) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut passant_sources, mut promoting) = (vec![S::EMPTY; board.size()], S::EMPTY);
        for (from, entries) in (0..).zip(&graph.entries) {
            let found = Departure::new(graph, from, &rules.setting);
            let later: Vec<Route<S>> = found.routes.iter().copied().filter(|route| !route.initial).collect();
            let moved = pool.reach(&later, from, board);
            let is_alike = later.len() == found.routes.len();
            let unmoved = if is_alike { moved.clone() } else { pool.reach(&found.routes, from, board) };
            reaches.push([moved, unmoved]);
            lines.add(&found.routes, sided.kind(), from);
            let ends =
                |modes| S::gather(found.routes.iter().filter(|it| it.modes.has(modes)).map(|it| it.to));
            ranges.push(ends(Modes::CAPTURE));
            promoting.add_if(from, ends(Modes::ALL).meets(promotions.from[usize::from(from)]));

            let walked = found.walked.iter().map(|&(index, reason)| (index, Some(reason)));
            let walked = walked.chain(found.guarded.iter().map(|it| (it.entry, None)));
            let walked: Vec<_> = walked.map(|(index, reason)| (entry(&entries[index]), reason)).collect();
            let guarded = found.guarded.into_iter().map(|it| {
                selectors.guarded(
                    pool.reach(&it.routes, from, board),
                    it.guard,
                    it.asked,
                    entries[it.entry].is_lent,
                )
            });
            let range =
                walked.iter().fold(S::EMPTY, |all, it| all | it.0.onward.takes | it.0.onward.captures);
            let passant = S::gather(found.passant.iter().map(|it| it.to))
                | walked.iter().fold(S::EMPTY, |all, it| all | it.0.onward.ends.only_if(it.0.onward.passant));
            passant.squares().for_each(|to| passant_sources[usize::from(to)].add_if(from, true));
            let gate = walked.iter().try_fold([S::EMPTY; 2], |[enemies, vacant], it| match it.0.gates {
                [Some(gate), _] => Some([enemies | gate, vacant]),
                // A piece's own square counts as empty.
                [_, Some(gate)] if !gate.has(from) => Some([enemies, vacant | gate]),
                _ => None,
            });
            extras.push(Extras { passant: found.passant, guarded: guarded.collect(), walked, range, gate });
            routes.push(found.routes);
        }
        let drops =
            (0..).zip(&graph.drops).flat_map(|(from, entries)| entries.iter().map(move |it| (from, it)));
        let drops = drops.map(|(from, it)| (from, entry(it))).collect();
        let tabled = compiler.squares.such_that(|from| extras[usize::from(from)].walked.is_empty());
        KindTable {
            simple: compiler.squares.such_that(|from| {
                routes[usize::from(from)].iter().all(|it| it.to != from && it.trail[0] == NOWHERE)
            }),
            alike_if_unmoved: compiler
                .squares
                .such_that(|from| routes[usize::from(from)].iter().all(|it| !it.initial)),
            ignores_passant: !walks_passant
                && !graph.acts.iter().flatten().any(|it| *it == Act::Mark(Mark::Trail)),
            ends: routes.iter().map(|routes| S::gather(routes.iter().map(|it| it.to))).collect(),
            shifts: shifts::shifts(&routes, compiler.squares)
                .filter(|_| rules.setting.starts[sided].len() >= 3),
            tabled,
            gated: (compiler.squares & !tabled).such_that(|from| extras[usize::from(from)].gate.is_some()),
            reaches,
            ranges,
            routes: if rules.check_by == CheckBy::RoyalCaptures { Vec::new() } else { routes },
            extras,
            passant_sources,
            drops,
            walker: builder.map(Builder::walker),
            promotions,
            promoting,
            borrowing: [false, true]
                .map(|royal| Borrowing::new(rules, Man { sided, royal: Some(royal) }, compiler, supports)),
        }
    }

    /// Whether the routes give all the moves from a square, in a position with these enemies and pieces.
    #[inline(always)]
    pub fn is_tabled(&self, from: Square, enemies: S, occupied: S) -> bool {
        let is_shut = |gate: [S; 2]| !gate[0].meets(enemies) && !gate[1].meets(!occupied);
        self.tabled.has(from) || self.extras[usize::from(from)].gate.is_some_and(is_shut)
    }
}
