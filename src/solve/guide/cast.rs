//! The pieces of a diagram, each with where it can get to, for a search from pictures of the end.

use super::routes::{Distances, Route, Routes, Stand, squares};
use crate::board::{Kind, Piece, Side, Square};
use crate::ir::{Modes, Protection};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Known, slot};
use crate::rules::{Castling, Rules};
use crate::solve::Problem;

pub(super) const MOST_MEN: usize = 32;

pub(super) struct Man {
    pub side: Side,
    pub home: Stand,
    pub is_royal: bool,
    /// In moves: none for a piece that a castling may take along.
    pub cost_of_leaving: u8,
    /// By stand: how many moves and captures it takes to get there.
    pub costs: Vec<[u8; 2]>,
    /// What it can become in time, and by the moves that it has, the squares that it can then be on.
    pub kinds: Vec<(Kind, Vec<u64>)>,
    /// Likewise whatever it has become.
    pub near: Vec<u64>,
    /// Where it can get to in time, nearest first.
    pub reach: Vec<Stand>,
    /// By the square that it then attacks: those stands, nearest first, with their distances and the squares between.
    pub attacks: Vec<Vec<(Stand, u8, u64)>>,
}

pub(super) struct Cast {
    pub routes: Routes,
    pub men: Vec<Man>,
    /// By side: its pieces, and how far they have to go.
    pub armies: [Vec<usize>; 2],
    pub moves: [Distances; 2],
    /// By side: where the diagram has its pieces.
    pub homes: [u64; 2],
    /// By side and stand: the squares that it surely may move to on an empty board, and those that it attacks.
    pub ends: [Vec<u64>; 2],
    pub spans: [Vec<u64>; 2],
    /// By side, stand and target: where its part of `between` begins.
    starts: [Vec<u32>; 2],
    between: Vec<u64>,
    /// By side and stand: the squares that a move which ends there can clear.
    cleared: [Vec<u64>; 2],
    /// By side and square: the others that one move can clear together with it.
    cleared_together: [[u64; 64]; 2],
}

impl Cast {
    /// `None` unless a move is legal exactly if its route is open and its one king is not attacked afterwards,
    /// and changes nothing but its piece and its victim. Castling, en passant and promotion may be barred besides.
    pub fn new(problem: &Problem, left: [u8; 2]) -> Option<Cast> {
        let (rules, pieces) = (problem.variant.rules(), &problem.setup.pieces);
        let royals = |side| pieces.iter().filter(|it| it.is_royal() && it.side() == side).count();
        let is_plain = only_bars_rare_moves(rules)
            && rules.observation_bans.is_empty()
            && rules.checks.is_empty()
            && rules.preferences.iter().all(|it| it.sparing.is_none())
            && rules.endings.goals.is_empty()
            && rules.protection == Protection::Each
            && !rules.promotion_changes_royalty
            && pieces.iter().all(|it| it.is_man() || !it.exists())
            && pieces.iter().filter(|it| it.exists()).count() <= MOST_MEN
            && Side::BOTH.iter().all(|&side| royals(side) <= 1);
        let routes =
            is_plain.then(|| Routes::new(problem.variant.game(), pieces))?.filter(|it| it.are_exact)?;

        let castlings = |side| {
            let is_unmoved = |square: Square| pieces[usize::from(square)].is_unmoved();
            rules
                .castlings(side)
                .iter()
                .filter(move |it| is_unmoved(it.king.from) && is_unmoved(it.partner.from))
        };
        let distances = |side, cost: fn(&Route) -> Option<u8>, castling_cost| {
            let mut distances = routes.distances(side, 0, cost);
            castlings(side).for_each(|castling| distances.add_castling(&routes, castling, castling_cost));
            distances
        };
        let has_prey =
            |side: Side| pieces.iter().any(|it| it.exists() && it.side() != side && !it.is_royal());
        let moves = Side::BOTH
            .map(|side| distances(side, if has_prey(side) { |_| Some(1) } else { Route::quiet_moves }, 1));
        let captures = Side::BOTH.map(|side| distances(side, Route::captures, 0));
        let arrivals = |side, modes: Modes| {
            let of = |stand| routes.from(side, stand).iter().filter(|it| it.modes.has(modes));
            routes.stands().map(|stand| of(stand).fold(0, |all, it| all | 1 << it.to)).collect()
        };
        let [mut ends, spans]: [[Vec<u64>; 2]; 2] =
            [Modes::ALL, Modes::CAPTURE].map(|modes| Side::BOTH.map(|side| arrivals(side, modes)));
        for side in Side::BOTH.into_iter().filter(|_| !rules.requirements.is_empty()) {
            for (ends, stand) in ends[side as usize].iter_mut().zip(routes.stands()) {
                let stays =
                    |&to: &Square| routes.arrivals(side, stand.kind(), to) == [Stand::new(stand.kind(), to)];
                *ends = squares(*ends).filter(stays).fold(0, |all, to| all | 1 << to);
            }
        }
        let (mut starts, mut between) = ([vec![], vec![]], Vec::new());
        for side in Side::BOTH {
            for stand in routes.stands() {
                let mut all: Vec<_> = lines(&routes, side, stand).collect();
                all.sort_by_key(|it| it.to);
                let mut all = all.into_iter().peekable();
                for target in 0..64 {
                    starts[side as usize].push(between.len() as u32);
                    between
                        .extend(std::iter::from_fn(|| all.next_if(|it| it.to == target)).map(|it| it.empty));
                }
            }
            starts[side as usize].push(between.len() as u32);
        }
        let man = |(square, piece): (Square, &Piece)| {
            let (side, home) = (piece.side(), Stand::of(*piece, square));
            let row = moves[side as usize].from(home);
            let mut reach: Vec<Stand> =
                routes.stands().filter(|it| row[it.index()] <= left[side as usize]).collect();
            reach.sort_by_key(|it| row[it.index()]);
            let mut attacks = vec![Vec::new(); 64];
            for &stand in &reach {
                lines(&routes, side, stand).for_each(|line| {
                    attacks[usize::from(line.to)].push((stand, row[stand.index()], line.empty))
                });
            }
            let mut kinds: Vec<Kind> = reach.iter().map(|it| it.kind()).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let within = |kind, moves| {
                let near = reach.iter().filter(|it| it.kind() == kind && row[it.index()] <= moves);
                near.fold(0, |all, it| all | it.bit())
            };
            let kinds: Vec<(Kind, Vec<u64>)> = kinds
                .into_iter()
                .map(|kind| (kind, (0..=left[side as usize]).map(|it| within(kind, it)).collect()))
                .collect();
            let near = (0..=usize::from(left[side as usize]))
                .map(|moves| kinds.iter().fold(0, |all, it| all | it.1[moves]))
                .collect();
            let costs = row.iter().zip(captures[side as usize].from(home)).map(|it| [*it.0, *it.1]).collect();
            let cost_of_leaving =
                routes.stands().filter(|&it| it != home).map(|it| row[it.index()]).min().unwrap_or(1).min(1);
            Man {
                side,
                home,
                is_royal: piece.is_royal(),
                cost_of_leaving,
                costs,
                kinds,
                near,
                reach,
                attacks,
            }
        };
        let men: Vec<Man> = (0..).zip(pieces).filter(|it| it.1.exists()).map(man).collect();
        let armies = Side::BOTH.map(|side| (0..men.len()).filter(|&it| men[it].side == side).collect());
        let homes = Side::BOTH
            .map(|side| men.iter().filter(|it| it.side == side).fold(0, |all, it| all | it.home.bit()));
        let [white, black] = Side::BOTH.map(|side| clearances(&routes, side, castlings(side)));
        Some(Cast {
            routes,
            men,
            armies,
            moves,
            homes,
            ends,
            spans,
            starts,
            between,
            cleared: [white.0, black.0],
            cleared_together: [white.1, black.1],
        })
    }

    /// The squares that must be empty, for each way in which a piece attacks a square.
    #[inline(always)]
    pub fn lines(&self, side: Side, stand: Stand, target: Square) -> &[u64] {
        if self.spans[side as usize][stand.index()] >> target & 1 == 0 {
            return &[];
        }
        let starts = &self.starts[side as usize][stand.index() * 64 + usize::from(target)..];
        &self.between[starts[0] as usize..starts[1] as usize]
    }

    /// Whether one move can bring about two checks, each given by its piece and the squares between.
    pub fn can_check_twice(&self, side: Side, one: (Stand, u64), other: (Stand, u64)) -> bool {
        let (cleared, together) = (&self.cleared[side as usize], &self.cleared_together[side as usize]);
        one.0 == other.0
            || cleared[one.0.index()] & other.1 != 0
            || cleared[other.0.index()] & one.1 != 0
            || squares(one.1).any(|square| together[usize::from(square)] & other.1 != 0)
    }
}

/// Whether no effect changes the board, no ban or requirement lifts a check, and none bars a move but a castling, a
/// capture en passant or a promotion.
fn only_bars_rare_moves(rules: &Rules) -> bool {
    let keeps_board = |it: &Action| matches!(it.operation, Operation::Remember { .. } | Operation::If { .. });
    fn ordinary(known: Known<'_>) -> Known<'_> {
        known.not_castling().value(slot::EN_PASSANT, 0)
    }
    let holds = |known: &Known| rules.requirements.iter().all(|it| known.fold(&it.code).is_true());
    let is_free = |(sided, _)| {
        let known = ordinary(Known::mover(&rules.setting, sided));
        holds(&known) && rules.move_bans.iter().all(|it| known.fold(&it.code).is_false())
    };
    rules.actions().all(keeps_board)
        && rules.setting.starts.iter().all(is_free)
        && holds(&ordinary(Known::nothing(&rules.setting).value(slot::TRIAL, 1)))
}

fn lines(routes: &Routes, side: Side, stand: Stand) -> impl Iterator<Item = &Route> {
    routes.from(side, stand).iter().filter(|it| it.modes.has(Modes::CAPTURE))
}

fn clearances<'a>(
    routes: &Routes,
    side: Side,
    castlings: impl Iterator<Item = &'a Castling>,
) -> (Vec<u64>, [u64; 64]) {
    // By the square passed: where the passer stands.
    let mut passers = [0; 64];
    for route in routes.stands().flat_map(|it| routes.from(side.opponent(), it)) {
        squares(route.trail).for_each(|square| passers[usize::from(square)] |= 1 << route.to);
    }
    let (mut cleared, mut together) = (vec![0; routes.stands().count()], [0; 64]);
    let mut note = |arrivals: &[Stand], squares_left: u64| {
        arrivals.iter().for_each(|it| cleared[it.index()] |= squares_left);
        squares(squares_left).for_each(|square| together[usize::from(square)] |= squares_left);
    };
    for stand in routes.stands() {
        for route in routes.from(side, stand) {
            let passer = if route.modes.has(Modes::EN_PASSANT) { passers[usize::from(route.to)] } else { 0 };
            note(routes.arrivals(side, stand.kind(), route.to), stand.bit() | passer);
        }
    }
    for Castling { king, partner, .. } in castlings {
        for it in [king, partner] {
            note(routes.arrivals(side, it.sided.kind(), it.to), 1 << king.from | 1 << partner.from);
        }
    }
    (cleared, together)
}
