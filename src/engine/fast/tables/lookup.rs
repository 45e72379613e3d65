//! Where a piece goes from one square: masks for its leaps, tables indexed by occupancy for its rays, and
//! a tree of tests for the rays that are too long for a table.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::routes::Route;
use crate::board::{Board, NOWHERE, Set, Square};
use crate::ir::Modes;

/// The destinations of some routes, for each way that the squares of `mask` can be occupied.
#[derive(Clone, Copy)]
pub struct Lookup<S> {
    mask: S,
    start: usize,
}

impl<S: Set> Lookup<S> {
    /// Leads nowhere: the pool begins with an empty set.
    const NONE: Lookup<S> = Lookup { mask: S::EMPTY, start: 0 };

    #[inline(always)]
    pub fn get(&self, pool: &[S], occupied: S) -> S {
        pool[self.start + occupied.index(self.mask)]
    }
}

/// All the tables of a game. Equal routes share one, so a queen uses the rook's and the bishop's.
pub struct Pool<S> {
    pub sets: Vec<S>,
    known: FxHashMap<Vec<(Square, S, S)>, Lookup<S>>,
    /// Most kinds move alike for both sides.
    reaches: FxHashMap<Vec<Route<S>>, Reach<S>>,
}

impl<S: Set> Pool<S> {
    /// Wider sets get smaller tables, to stay within the processor's caches. For the widest, working out
    /// an index costs more than testing the squares.
    const MAX_BITS: u32 = match S::CAPACITY {
        64 => 12,
        128 => 9,
        _ => 0,
    };
    const MAX_BYTES: usize = 24 << 20;

    pub fn new() -> Pool<S> {
        Pool { sets: vec![S::EMPTY], known: FxHashMap::default(), reaches: FxHashMap::default() }
    }

    pub fn reach(&mut self, routes: &[Route<S>], from: Square, board: &Board) -> Reach<S> {
        if let Some(known) = self.reaches.get(routes) {
            return known.clone();
        }
        let reach = Reach::new(routes, from, board, self);
        // Wide routes take more room than their reach does.
        if S::CAPACITY <= 128 {
            self.reaches.insert(routes.to_vec(), reach.clone());
        }
        reach
    }

    fn lookup(&mut self, mask: S, routes: &[Route<S>]) -> Option<Lookup<S>> {
        if mask.len() > Self::MAX_BITS {
            return None;
        }
        let key: Vec<_> = routes.iter().map(|route| (route.to, route.clear, route.hurdles)).collect();
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let (start, entries) = (self.sets.len(), 1usize << mask.len());
        if (start + entries) * size_of::<S>() > Self::MAX_BYTES {
            return None;
        }
        self.sets.resize(start + entries, S::EMPTY);
        for route in routes {
            let (free, hurdles) =
                (!route.conditions().index(mask) & (entries - 1), route.hurdles.index(mask));
            // Every subset of the squares that the route does not care about.
            let mut subset = free;
            loop {
                self.sets[start + (subset | hurdles)] |= S::of(route.to);
                if subset == 0 {
                    break;
                }
                subset = (subset - 1) & free;
            }
        }
        self.known.insert(key, Lookup { mask, start });
        Some(Lookup { mask, start })
    }
}

#[derive(Clone, Copy)]
enum Scan {
    /// Unless the square is as wanted, so many of the scans that follow are left out.
    Test {
        square: Square,
        occupied: bool,
        skip: u32,
    },
    Land(Square, Modes),
}

/// The tree of some routes, which must come in the order of their numbers of conditions.
fn scan<S: Set>(mut routes: Vec<Route<S>>, out: &mut Vec<Scan>) {
    let (landed, rest): (Vec<_>, _) = routes.into_iter().partition(|it| it.conditions().is_empty());
    out.extend(landed.iter().map(|it| Scan::Land(it.to, it.modes)));
    routes = rest;
    while let Some(&Route { clear, hurdles, .. }) = routes.first() {
        let (occupied, start) = (clear.is_empty(), out.len());
        let square = if occupied { hurdles } else { clear }.first();
        let (mut testing, rest): (Vec<_>, _) =
            routes.into_iter().partition(|it| if occupied { it.hurdles } else { it.clear }.has(square));
        for route in &mut testing {
            (route.clear, route.hurdles) = (route.clear & !S::of(square), route.hurdles & !S::of(square));
        }
        out.push(Scan::Land(square, Modes::NONE));
        scan(testing, out);
        out[start] = Scan::Test { square, occupied, skip: (out.len() - start - 1) as u32 };
        routes = rest;
    }
}

#[derive(Clone)]
pub struct Reach<S> {
    pub quiet_leaps: S,
    pub capture_leaps: S,
    /// A table that is for moving and capturing alike, and any others.
    first: Lookup<S>,
    lookups: Arc<[(Lookup<S>, Modes)]>,
    scans: Arc<[Scan]>,
    /// The destinations whose moves leave a trail, and those trails.
    pub trailing: S,
    trails: Arc<[(Square, [Square; 2])]>,
}

impl<S: Set> Reach<S> {
    fn new(routes: &[Route<S>], from: Square, board: &Board, pool: &mut Pool<S>) -> Reach<S> {
        let (leaps, others): (Vec<Route<S>>, Vec<Route<S>>) =
            routes.iter().partition(|route| route.conditions().is_empty());
        let leaps =
            |mode| S::gather(leaps.iter().filter(|route| route.modes.has(mode)).map(|route| route.to));
        let trailing =
            routes.iter().filter(|route| route.trail[0] != NOWHERE && route.modes.has(Modes::QUIET));
        let trails: Vec<_> = trailing.map(|route| (route.to, route.trail)).collect();
        let (mut lookups, mut scans) = (Vec::new(), Vec::new());
        let (grouped, mut scanned) =
            if Pool::<S>::MAX_BITS == 0 { (Vec::new(), others) } else { (others, Vec::new()) };
        for group in groups(grouped, from, board) {
            match pool.lookup(group.mask, &group.routes) {
                Some(lookup) => lookups.push((lookup, group.modes)),
                None => scanned.extend(group.routes),
            }
        }
        scanned.sort_by_cached_key(|route| route.conditions().len());
        scan(scanned, &mut scans);
        let first = lookups.iter().position(|it| it.1 == Modes::QUIET.or(Modes::CAPTURE));
        Reach {
            quiet_leaps: leaps(Modes::QUIET),
            capture_leaps: leaps(Modes::CAPTURE),
            first: first.map_or(Lookup::NONE, |index| lookups.remove(index).0),
            lookups: shared(lookups),
            scans: shared(scans),
            trailing: S::gather(trails.iter().map(|&(to, _)| to)),
            trails: shared(trails),
        }
    }

    /// Where the piece could move if the square were empty, and where capture if it held an enemy.
    #[inline(always)]
    pub fn get(&self, pool: &[S], occupied: S) -> (S, S) {
        let rides = if Pool::<S>::MAX_BITS == 0 { S::EMPTY } else { self.first.get(pool, occupied) };
        let (mut quiet, mut capture) = (self.quiet_leaps | rides, self.capture_leaps | rides);
        for (lookup, modes) in self.lookups.iter() {
            let squares = lookup.get(pool, occupied);
            quiet |= squares.only_if(modes.has(Modes::QUIET));
            capture |= squares.only_if(modes.has(Modes::CAPTURE));
        }
        if self.scans.is_empty() { (quiet, capture) } else { self.scanned(quiet, capture, occupied) }
    }

    #[inline(never)]
    fn scanned(&self, mut quiet: S, mut capture: S, occupied: S) -> (S, S) {
        let mut index = 0;
        while let Some(&scan) = self.scans.get(index) {
            index += 1;
            match scan {
                Scan::Test { square, occupied: wanted, .. } if occupied.has(square) == wanted => {}
                Scan::Test { skip, .. } => index += skip as usize,
                Scan::Land(to, modes) => {
                    quiet.add_if(to, modes.has(Modes::QUIET));
                    capture.add_if(to, modes.has(Modes::CAPTURE));
                }
            }
        }
        (quiet, capture)
    }

    /// Its leaps and its tables, if it moves as it captures and has so few of them.
    pub fn uniform<const N: usize>(&self) -> Option<(S, [Lookup<S>; N], usize)> {
        let both = self.lookups.iter().filter(|it| it.1 == Modes::QUIET.or(Modes::CAPTURE)).map(|it| it.0);
        let all: Vec<_> = [self.first].into_iter().filter(|it| it.start != 0).chain(both).collect();
        let is_uniform = self.quiet_leaps == self.capture_leaps
            && self.scans.is_empty()
            && self.lookups.len() < all.len().max(1);
        let lookups = std::array::from_fn(|index| all.get(index).copied().unwrap_or(Lookup::NONE));
        (is_uniform && all.len() <= N).then_some((self.quiet_leaps, lookups, all.len()))
    }

    #[inline(always)]
    pub fn trail(&self, to: Square) -> [Square; 2] {
        self.trails.iter().find(|&&(it, _)| it == to).map_or([NOWHERE; 2], |&(_, trail)| trail)
    }
}

/// An empty one takes no allocation.
fn shared<T>(items: Vec<T>) -> Arc<[T]> {
    if items.is_empty() { Arc::default() } else { items.into() }
}

struct Group<S> {
    mask: S,
    modes: Modes,
    routes: Vec<Route<S>>,
}

impl<S: Set> Group<S> {
    fn absorb(&mut self, other: Group<S>) {
        self.mask |= other.mask;
        self.routes.extend(other.routes);
    }
}

/// Routes that test the same squares make a ray. Rays of one shape share a table while it is small.
fn groups<S: Set>(routes: Vec<Route<S>>, from: Square, board: &Board) -> Vec<Group<S>> {
    let mut rays: Vec<Group<S>> = Vec::new();
    for route in routes {
        let mut ray = Group { mask: route.conditions(), modes: route.modes, routes: vec![route] };
        while let Some(index) =
            rays.iter().position(|other| other.modes == ray.modes && other.mask.meets(ray.mask))
        {
            let mut other = rays.swap_remove(index);
            other.absorb(ray);
            ray = other;
        }
        rays.push(ray);
    }
    let shape = |ray: &Group<S>| {
        let vectors = ray.mask.squares().map(|square| board.vector(from, square));
        let (right, up) = vectors.min_by_key(|(right, up)| right.abs() + up.abs()).unwrap_or_default();
        ((ray.modes, right.abs().min(up.abs()), right.abs().max(up.abs())), right.abs(), right * up)
    };
    rays.sort_by_cached_key(|ray| (shape(ray), ray.mask.first()));
    let mut groups: Vec<(_, Group<S>)> = Vec::new();
    for ray in rays {
        match groups.last_mut() {
            Some((last, group))
                if *last == shape(&ray).0 && (group.mask | ray.mask).len() <= Pool::<S>::MAX_BITS =>
            {
                group.absorb(ray)
            }
            _ => groups.push((shape(&ray).0, ray)),
        }
    }
    groups.iter_mut().for_each(|(_, group)| group.routes.sort_by_key(|route| route.to));
    groups.into_iter().map(|(_, group)| group).collect()
}
