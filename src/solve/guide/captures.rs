//! Whether the pieces that a sketch has lost can be taken in time. A captor must pass a square that its victim
//! comes to, and the detours and the victims' ways are paid from the moves that are left over.

use super::cast::{Cast, Man};
use super::routes::{Stand, squares};
use super::sketch::{AWAY, FREE, Sketch, TAKEN};
use crate::board::Side;
use crate::ir::Modes;

/// With so many moves to spare, a side can take nearly anywhere.
const DETOURS: usize = 3;

/// What one piece can do, and what can be done to it.
struct Reach {
    /// By its moves: the squares on which it can be taken by then, en passant too.
    exposed: Vec<u64>,
    /// What it is after each capture that it can make, with the moves until then.
    captures: Vec<(Stand, u8)>,
    /// By its moves: the squares of those captures.
    takes: [u64; DETOURS + 1],
    /// By the stand that it ends on, and by the moves that it loses: where it can capture on the way.
    on_the_way: Vec<Option<[u64; DETOURS]>>,
}

pub(super) struct Captures(Vec<Reach>);

impl Reach {
    fn new(cast: &Cast, man: &Man, trails: &[u64; 64]) -> Reach {
        let (mut captures, mut is_known) = (Vec::new(), vec![false; man.costs.len()]);
        for &stand in &man.reach {
            for route in cast.routes.from(man.side, stand).iter().filter(|it| it.modes.has(Modes::TAKING)) {
                let arrivals = cast.routes.arrivals(man.side, stand.kind(), route.to).iter();
                let fresh = arrivals.filter(|it| !std::mem::replace(&mut is_known[it.index()], true));
                captures.extend(fresh.map(|&it| (it, man.costs[stand.index()][0] + 1)));
            }
        }
        let within = |moves| captures.iter().filter(move |it| usize::from(it.1) <= moves);
        Reach {
            exposed: man
                .near
                .iter()
                .map(|&near| squares(near).fold(near, |all, it| all | trails[usize::from(it)]))
                .collect(),
            takes: std::array::from_fn(|moves| within(moves).fold(0, |all, it| all | it.0.bit())),
            on_the_way: vec![None; man.costs.len()],
            captures,
        }
    }

    #[inline(always)]
    fn on_the_way(&mut self, cast: &Cast, man: &Man, end: Stand) -> &[u64; DETOURS] {
        self.on_the_way[end.index()].get_or_insert_with(|| {
            let (mut all, least) = ([0; DETOURS], usize::from(man.costs[end.index()][0]));
            for &(stand, moves) in self.captures.iter().take_while(|it| usize::from(it.1) < least + DETOURS) {
                let total =
                    usize::from(moves) + usize::from(cast.moves[man.side as usize].from(stand)[end.index()]);
                all.iter_mut().skip(total.saturating_sub(least)).for_each(|it| *it |= stand.bit());
            }
            all
        })
    }
}

impl Captures {
    pub fn new(cast: &Cast) -> Captures {
        // By side and arrival: the squares that a move there may leave open to en passant.
        let trails = Side::BOTH.map(|side| {
            let mut trails = [0; 64];
            let routes = cast.routes.stands().flat_map(|it| cast.routes.from(side, it));
            routes.for_each(|it| trails[usize::from(it.to)] |= it.trail);
            trails
        });
        Captures(cast.men.iter().map(|man| Reach::new(cast, man, &trails[man.side as usize])).collect())
    }

    /// False only if a side cannot take all that the sketch wants of it. `spare` is by side.
    #[inline(always)]
    pub fn can_be_made(&mut self, cast: &Cast, sketch: &Sketch, side: usize, spare: [u8; 2]) -> bool {
        let detour = usize::from(spare[side]);
        if sketch.taken[side] == 0 || detour >= DETOURS {
            return true;
        }
        let mut places = 0;
        for &man in &cast.armies[side] {
            let (it, reach) = (&cast.men[man], &mut self.0[man]);
            places |= match sketch.fates[man] {
                FREE | TAKEN => reach.takes[detour],
                AWAY => reach.takes[detour + usize::from(it.cost_of_leaving)],
                end => reach.on_the_way(cast, it, end)[detour],
            };
        }
        let mut victims = cast.armies[side ^ 1].iter().filter(|&&man| sketch.fates[man] == TAKEN);
        let way = |left: usize, &man: &usize| {
            left.checked_sub(self.0[man].exposed.iter().position(|it| it & places != 0)?)
        };
        victims.try_fold(usize::from(spare[side ^ 1]), way).is_some()
    }
}
