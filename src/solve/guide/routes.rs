//! What the movement graphs say of a piece on an otherwise empty board: its routes, and how far off a square is.

use std::collections::VecDeque;
use std::sync::OnceLock;

use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

use crate::board::{Field, Kind, Piece, Side, SidedKind, Square};
use crate::engine::Compiled;
use crate::graph::MovementGraph;
use crate::ir::{Mark, Modes};
use crate::rules::action::{Action, Operation};
use crate::rules::automaton::Act;
use crate::rules::code::{Known, slot};
use crate::rules::{Castling, Rules};

/// A set of squares is one word here.
const MOST_SQUARES: usize = 64;
/// Steps of all the paths of one kind from one square.
const MOST_STEPS: usize = 20_000;
/// The distance of what cannot be reached.
pub(super) const FAR: u8 = u8::MAX;

/// A kind on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stand(pub u16);

impl Stand {
    #[inline]
    pub fn new(kind: Kind, square: Square) -> Stand {
        Stand(u16::from(kind) << 6 | square)
    }

    #[inline]
    pub fn of(piece: Piece, square: Square) -> Stand {
        Stand::new(piece.kind(), square)
    }

    pub fn kind(self) -> Kind {
        (self.0 >> 6) as Kind
    }

    #[inline]
    pub fn square(self) -> Square {
        self.0 & 63
    }

    #[inline]
    pub fn bit(self) -> u64 {
        1 << self.square()
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Route {
    pub to: Square,
    /// The squares that must be empty.
    pub empty: u64,
    pub modes: Modes,
    /// The squares that it may leave open to en passant.
    pub trail: u64,
}

/// Every move that a piece could make, and perhaps more.
pub(super) struct Routes {
    /// By side and stand.
    routes: [Vec<Vec<Route>>; 2],
    /// Likewise: what a piece may be once it has arrived there.
    arrivals: [Vec<Vec<Stand>>; 2],
    /// Whether a route is open exactly if its squares are empty, and takes only an enemy that it ends on.
    pub are_exact: bool,
    /// Whether a move takes at most one piece, and no friend.
    pub take_one_enemy: bool,
}

impl Routes {
    /// For play from a diagram. `None` if a piece can move in ways that no graph shows, or the board is too large.
    pub fn new(game: &Compiled, diagram: &[Piece]) -> Option<Routes> {
        let rules = &game.rules;
        let is_plain = rules.board().size() <= MOST_SQUARES
            && rules.turns_are_plain()
            && rules.capture_origins.is_empty()
            && rules.continuation.is_none()
            && rules.drops.is_empty()
            && rules.droppers.is_empty()
            && rules.path_actions().next().is_none();
        let (routes, arrivals) = Default::default();
        let mut all =
            is_plain.then_some(Routes { routes, arrivals, are_exact: true, take_one_enemy: true })?;
        for (sided, graph) in game.graphs.iter() {
            for square in 0..MOST_SQUARES as Square {
                let routes = all.walk(graph, square)?;
                all.routes[sided.side() as usize].push(routes);
                all.arrivals[sided.side() as usize].push(arrivals_on(rules, sided, square));
            }
        }
        for (sided, _) in game.graphs.iter().filter(|it| may_borrow(rules, it.0, diagram)) {
            let routes = &mut all.routes[sided.side() as usize];
            for square in 0..MOST_SQUARES {
                let of_any_kind = routes[square..].iter().step_by(MOST_SQUARES).flatten();
                let distinct: FxHashSet<Route> = of_any_kind.copied().collect();
                routes[Stand::new(sided.kind(), square as Square).index()] = distinct.into_iter().collect();
            }
            all.are_exact = false;
        }
        Some(all)
    }

    fn walk(&mut self, graph: &MovementGraph, from: Square) -> Option<Vec<Route>> {
        let entries = graph.entries.get(usize::from(from)).map_or(&[][..], Vec::as_slice);
        self.are_exact &= entries.iter().all(|entry| entry.guard.is_true()) && graph.jumps.is_empty();
        let mut open: Vec<_> = entries.iter().map(|entry| (entry.node, 0, 0)).collect();
        let (mut routes, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(step @ (node, empty, trail)) = open.pop() {
            if !seen.insert(step) {
                continue;
            }
            (seen.len() < MOST_STEPS).then_some(())?;
            let to = graph.graph[node].square;
            for &(acts, mut modes) in graph.landings_at(node) {
                let acts = &graph.acts[acts as usize];
                let takes = |modes: Modes| modes.has(Modes::COMMONER) == modes.has(Modes::ROYAL);
                self.are_exact &= acts.is_empty() && takes(modes) && to != from && !modes.has(Modes::FRIEND);
                self.take_one_enemy &= !modes.has(Modes::FRIEND);
                if !self.admits(acts)? {
                    modes = Modes::ALL;
                }
                let route = Route { to, empty, modes, trail: if trail == 0 { 0 } else { trail | empty } };
                routes.extend((!routes.contains(&route)).then_some(route));
            }
            for edge in graph.graph.edges(node) {
                let acts = &graph.acts[*edge.weight() as usize];
                self.admits(acts)?;
                let is_empty = acts.contains(&Act::Mark(Mark::Empty)) && to != from;
                let trail = trail | u64::from(acts.contains(&Act::Mark(Mark::Trail))) << to;
                open.push((edge.target(), empty | u64::from(is_empty) << to, trail));
            }
        }
        Some(routes)
    }

    /// Notes what these acts do. False if they capture, and `None` if they move another piece.
    fn admits(&mut self, acts: &[Act]) -> Option<bool> {
        let mut takes = false;
        for act in acts {
            match act {
                Act::Mark(Mark::Empty | Mark::Trail) => {}
                Act::Mark(Mark::Occupied | Mark::Enemy | Mark::Friend) | Act::Test(_) => {
                    self.are_exact = false
                }
                Act::Mark(Mark::Take) => (self.are_exact, self.take_one_enemy, takes) = (false, false, true),
                _ => return None,
            }
        }
        Some(!takes)
    }

    pub fn stands(&self) -> impl Iterator<Item = Stand> + use<> {
        (0..self.routes[0].len() as u16).map(Stand)
    }

    #[inline]
    pub fn from(&self, side: Side, stand: Stand) -> &[Route] {
        &self.routes[side as usize][stand.index()]
    }

    pub fn arrivals(&self, side: Side, kind: Kind, square: Square) -> &[Stand] {
        &self.arrivals[side as usize][Stand::new(kind, square).index()]
    }

    /// `cost` is 0 or 1, or `None` for a route that may not be used. No route touches `walls`.
    pub fn distances(&self, side: Side, walls: u64, cost: impl Fn(&Route) -> Option<u8>) -> Distances {
        let steps = |stand: Stand| {
            let open = self.from(side, stand).iter().filter(|it| (it.empty | 1 << it.to) & walls == 0);
            let costed = open.filter_map(|route| Some((route.to, cost(route)?)));
            costed
                .flat_map(|(to, cost)| {
                    self.arrivals(side, stand.kind(), to).iter().map(move |&it| (it, cost))
                })
                .collect()
        };
        Distances {
            steps: self.stands().map(steps).collect(),
            rows: self.stands().map(|_| OnceLock::new()).collect(),
            approaches: self.stands().map(|_| OnceLock::new()).collect(),
        }
    }
}

impl Route {
    /// The cost of a route, in captures.
    pub fn captures(&self) -> Option<u8> {
        Some((!self.modes.has(Modes::QUIET)).into())
    }

    /// Its cost in moves, where there is nothing to capture.
    pub fn quiet_moves(&self) -> Option<u8> {
        self.modes.has(Modes::QUIET).then_some(1)
    }
}

fn may_borrow(rules: &Rules, sided: SidedKind, diagram: &[Piece]) -> bool {
    let is_royal = |kind: Kind| rules.setting.kinds[usize::from(kind)].royal;
    let crowns = |it: &Action| matches!(it.operation, Operation::Change { field: Field::ROYAL, .. });
    let goes_by_kind = !rules.promotion_changes_royalty
        && !rules.actions().any(crowns)
        && diagram.iter().all(|it| !it.is_man() || it.is_royal() == is_royal(it.kind()));
    let mut known = Known::mover(&rules.setting, sided);
    if goes_by_kind {
        known = known.field(slot::MOVER, Field::ROYAL, is_royal(sided.kind()).into());
    }
    rules.borrowings.iter().any(|it| known.fold(&it.code).may_lend())
}

fn arrivals_on(rules: &Rules, sided: SidedKind, square: Square) -> Vec<Stand> {
    let (mut kinds, mut may_stay) = (Vec::new(), true);
    if usize::from(square) < rules.board().size() {
        let known = Known::mover(&rules.setting, sided).square(slot::TO, square);
        for promotion in &rules.promotions[usize::from(sided.kind())] {
            let guard = known.fold(&promotion.guard);
            kinds.extend(promotion.choices.iter().filter(|_| !guard.is_false()));
            may_stay &= !guard.is_true();
        }
    }
    kinds.into_iter().chain(may_stay.then_some(sided.kind())).map(|kind| Stand::new(kind, square)).collect()
}

/// The least cost from each stand of one side to each other. A row is worked out when it is first needed.
pub(super) struct Distances {
    steps: Vec<Vec<(Stand, u8)>>,
    rows: Vec<OnceLock<Vec<u8>>>,
    approaches: Vec<OnceLock<Vec<u64>>>,
}

impl Distances {
    /// Before any row is asked for.
    pub fn add_step(&mut self, from: Stand, to: Stand, cost: u8) {
        self.steps[from.index()].push((to, cost));
    }

    /// Lets the king castle in one move, and its partner in none.
    pub fn add_castling(&mut self, routes: &Routes, castling: &Castling, cost: u8) {
        for (castler, cost) in [(castling.king, cost), (castling.partner, 0)] {
            let (kind, side) = (castler.sided.kind(), castler.sided.side());
            for &to in routes.arrivals(side, kind, castler.to).iter().chain([&Stand::new(kind, castler.to)]) {
                self.add_step(Stand::new(kind, castler.from), to, cost);
            }
        }
    }

    /// Whether a piece can leave a stand and come back to it.
    pub fn can_return(&self, stand: Stand) -> bool {
        self.steps[stand.index()].iter().any(|&(next, _)| self.from(next)[stand.index()] != FAR)
    }

    /// By the stand that is to be reached: the squares to which a step brings it nearer.
    #[inline]
    pub fn approaches(&self, start: Stand) -> &[u64] {
        self.approaches[start.index()].get_or_init(|| {
            let (mut all, before) = (vec![0; self.steps.len()], self.from(start));
            for &(next, _) in &self.steps[start.index()] {
                for ((squares, before), after) in all.iter_mut().zip(before).zip(self.from(next)) {
                    *squares |= u64::from(after < before) << next.square();
                }
            }
            all
        })
    }

    /// By the stand that is to be reached.
    #[inline]
    pub fn from(&self, start: Stand) -> &[u8] {
        self.rows[start.index()].get_or_init(|| {
            let (mut row, mut open) = (vec![FAR; self.steps.len()], VecDeque::from([start]));
            row[start.index()] = 0;
            while let Some(stand) = open.pop_front() {
                for &(next, cost) in &self.steps[stand.index()] {
                    let distance = row[stand.index()].saturating_add(cost).min(FAR - 1);
                    if distance < row[next.index()] {
                        row[next.index()] = distance;
                        if cost == 0 { open.push_front(next) } else { open.push_back(next) }
                    }
                }
            }
            row
        })
    }
}

/// The squares of a set.
pub(super) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as Square);
        set &= set.wrapping_sub(1);
        square
    })
}
