//! How many moves a position is at least from the diagram of a proof game.

use smallvec::SmallVec;

use super::assignment::cheapest;
use super::effects::{Transports, Turnover, converts, most_filled};
use super::routes::{Distances, FAR, Route, Routes, Stand};
use crate::board::{Piece, Side};
use crate::engine::Core;
use crate::engine::solving::Shown;
use crate::rules::{Castling, Rules};
use crate::solve::Problem;

const CACHED: usize = 1 << 16;

type Stands = SmallVec<[Stand; 16]>;

/// Each square that lacks its piece must be filled, and each piece too many taken. A move does only so much of that.
pub(in crate::solve) struct Shortfall {
    fills: Option<u32>,
    /// Whether a move fills squares only with pieces of its own side.
    is_by_side: bool,
    /// How often a side can castle.
    castlings: u32,
    turnover: Turnover,
    /// By side: how many pieces the diagram has.
    sizes: [i32; 2],
}

impl Shortfall {
    pub fn new(rules: &Rules, target: &[Shown]) -> Shortfall {
        let fills = most_filled(rules);
        let castlings = Side::BOTH.map(|side| {
            if castles_once(rules, side) { rules.castlings(side).len().min(1) as u32 } else { u32::MAX }
        });
        Shortfall {
            fills,
            is_by_side: fills == Some(1) && !converts(rules) && rules.turns_are_plain(),
            castlings: castlings[0].max(castlings[1]),
            turnover: Turnover::new(rules),
            sizes: Side::BOTH.map(|side| target.iter().filter(|it| it.piece.side() == side).count() as i32),
        }
    }

    pub fn allows(&self, core: &dyn Core, target: &[Shown], left: [u8; 2]) -> bool {
        self.can_take(core.army_sizes(), left.map(i32::from))
            && self.fills.is_none_or(|fills| self.can_fill(core.missing(target), fills, left))
    }

    fn can_take(&self, sizes: [u32; 2], left: [i32; 2]) -> bool {
        let Turnover { takes_one_at_most, adds, is_by_side } = self.turnover;
        let [white, black] = [0, 1].map(|side| sizes[side] as i32 - self.sizes[side]);
        let can_lose =
            |surplus: i32, moves: i32| (adds || surplus >= 0) && (!takes_one_at_most || surplus <= moves);
        can_lose(white + black, left[0] + left[1])
            && (!is_by_side || can_lose(white, left[1]) && can_lose(black, left[0]))
    }

    fn can_fill(&self, missing: [u32; 2], fills: u32, left: [u8; 2]) -> bool {
        let [white, black] = left.map(|moves| u32::from(moves) * fills + self.castlings.min(moves.into()));
        missing[0] + missing[1] <= white + black
            && (!self.is_by_side || missing[0] <= white && missing[1] <= black)
    }
}

fn castles_once(rules: &Rules, side: Side) -> bool {
    let castlings = rules.castlings(side);
    !rules.revives && castlings.iter().all(|it| it.king.from == castlings[0].king.from)
}

/// Each piece of the diagram must come from a piece of its own, along the movement graph.
pub(in crate::solve) struct Journeys {
    armies: [Army; 2],
    kinds: usize,
    /// Whether each capture costs the other side one piece for good, and nothing else does.
    counts_captures: bool,
}

struct Army {
    side: Side,
    targets: Stands,
    /// By square: its target, if it has one.
    on_squares: [Option<Stand>; 64],
    /// In moves, in moves that need not capture, and in captures.
    distances: [Distances; 3],
    /// Those that the distances leave out, since they are tried one by one.
    castlings: Vec<Castling>,
}

/// What one side needs at least, or less if that was already too much, by each of the three distances, once that has been asked.
type Needs = [Option<u8>; 3];

const MOVES: usize = 0;
const QUIET_MOVES: usize = 1;
const CAPTURES: usize = 2;

/// One thread's answers, by where one side's pieces stand. That repeats for all the other side's moves.
pub(in crate::solve) struct Cache(Vec<(u64, Needs)>);

impl Cache {
    pub fn new() -> Cache {
        Cache(vec![Default::default(); CACHED])
    }
}

fn stands(pieces: impl Iterator<Item = Piece>, side: Side) -> Stands {
    let men = (0..).zip(pieces).filter(|(_, piece)| piece.is_man() && piece.side() == side);
    men.map(|(square, piece)| Stand::of(piece, square)).collect()
}

impl Journeys {
    pub fn new(problem: &Problem, target: &[Piece]) -> Option<Journeys> {
        let (rules, routes) =
            (problem.variant.rules(), &Routes::new(problem.variant.game(), &problem.setup.pieces)?);
        let transports = &Transports::new(rules, routes)?;
        let is_carried = transports.steps.iter().any(|it| !it.is_empty());
        let distances = |side: Side,
                         walls: u64,
                         cost: fn(&Route) -> Option<u8>,
                         castling_cost: Option<u8>| {
            let mut distances = routes.distances(side, walls, cost);
            transports.steps[side as usize].iter().for_each(|&(from, to)| distances.add_step(from, to, 0));
            for (castling, cost) in rules.castlings(side).iter().filter_map(|it| Some((it, castling_cost?))) {
                distances.add_castling(routes, castling, cost);
            }
            distances
        };
        let [starts, targets] = [&problem.setup.pieces[..], target]
            .map(|pieces| Side::BOTH.map(|side| stands(pieces.iter().copied(), side)));

        // A piece that is in place, and that neither could return nor be replaced, never moves.
        let (mut walls, mut is_settled) = (0, is_carried);
        while !is_settled {
            let known = walls;
            for side in Side::BOTH {
                let (starts, moves) = (&starts[side as usize], distances(side, walls, |_| Some(1), Some(1)));
                let is_alone = |it: Stand| {
                    starts.iter().all(|&other| other == it || moves.from(other)[it.index()] == FAR)
                };
                let fixed = targets[side as usize]
                    .iter()
                    .filter(|&&it| starts.contains(&it) && is_alone(it) && !moves.can_return(it));
                walls = fixed.fold(walls, |walls, it| walls | it.bit());
            }
            is_settled = walls == known;
        }

        let army = |side: Side| {
            let is_apart = castles_once(rules, side);
            let costs: [(fn(&Route) -> _, _); 3] =
                [(|_| Some(1), 1), (Route::quiet_moves, 1), (Route::captures, 0)];
            Army {
                side,
                on_squares: std::array::from_fn(|square| {
                    targets[side as usize].iter().copied().find(|it| usize::from(it.square()) == square)
                }),
                targets: targets[side as usize].clone(),
                distances: costs
                    .map(|(cost, castling)| distances(side, walls, cost, (!is_apart).then_some(castling))),
                castlings: rules.castlings(side).iter().filter(|_| is_apart).cloned().collect(),
            }
        };
        let promotes = |it: &Castling| {
            [it.king, it.partner].iter().any(|it| !rules.promotions[usize::from(it.sided.kind())].is_empty())
        };
        let armies = Side::BOTH.map(army);
        let counts_captures = routes.take_one_enemy && !transports.removes && !is_carried;
        let is_understood = !armies.iter().flat_map(|it| &it.castlings).any(promotes)
            && (routes.take_one_enemy || !is_carried);
        is_understood.then_some(Journeys { armies, kinds: rules.setting.kinds.len(), counts_captures })
    }

    pub fn allows(&self, core: &dyn Core, cache: &mut Cache, left: [u8; 2]) -> bool {
        let sizes = core.army_sizes();
        let surplus = [0, 1].map(|side| (sizes[side] as usize).checked_sub(self.armies[side].targets.len()));
        let [Some(white), Some(black)] = surplus else { return false };
        let (victims, left) = ([black, white], left.map(usize::from));
        if self.counts_captures && (victims[0] > left[0] || victims[1] > left[1]) {
            return false;
        }
        // The side that has just moved is the one that may have gone astray.
        let turn = core.turn();
        [turn.opponent(), turn].into_iter().all(|side| {
            let (key, side) = (core.army_key(side, self.kinds), side as usize);
            let entry = &mut cache.0[key as usize % CACHED];
            if entry.0 != key {
                *entry = (key, Needs::default());
            }
            let mut is_within = |by: usize, most: usize| {
                let needs = entry.1[by].get_or_insert_with(|| self.armies[side].needs(core, by, most as i32));
                usize::from(*needs) <= most
            };
            match (self.counts_captures, victims[side]) {
                (false, _) => is_within(MOVES, left[side]),
                (true, 0) => is_within(QUIET_MOVES, left[side]),
                (true, victims) => is_within(MOVES, left[side]) && is_within(CAPTURES, victims),
            }
        })
    }
}

impl Army {
    fn needs(&self, core: &dyn Core, by: usize, most: i32) -> u8 {
        let pieces = core
            .men(self.side)
            .into_iter()
            .map(|(square, piece)| Stand::of(piece, square))
            .collect::<Stands>();
        let is_ready =
            |it: &&Castling| core.at(it.king.from).is_unmoved() && core.at(it.partner.from).is_unmoved();
        let by_castling = self.castlings.iter().filter(is_ready).map(|Castling { king, partner, .. }| {
            let castled = |&stand: &Stand| {
                let castler = [king, partner].into_iter().find(|it| it.from == stand.square());
                castler.map_or(stand, |it| Stand::new(stand.kind(), it.to))
            };
            self.least(pieces.iter().map(castled), by, most) + i32::from(by != CAPTURES)
        });
        by_castling.fold(self.least(pieces.iter().copied(), by, most), i32::min).min(FAR.into()) as u8
    }

    /// A piece that is in place may as well stay, since no detour shortens a way.
    fn least(&self, pieces: impl Iterator<Item = Stand>, by: usize, most: i32) -> i32 {
        let (mut filled, mut rows) = (0, SmallVec::<[&[u8]; 16]>::new());
        for piece in pieces {
            match self.on_squares[usize::from(piece.square())] == Some(piece) && filled & piece.bit() == 0 {
                true => filled |= piece.bit(),
                false => rows.push(self.distances[by].from(piece)),
            }
        }
        let targets: Stands = self.targets.iter().copied().filter(|it| filled & it.bit() == 0).collect();
        let (rows, targets) = (&rows[..], &targets[..]);
        cheapest(targets.len(), rows.len(), most, |target, piece| rows[piece][targets[target].index()].into())
    }
}
