//! The cheapest way to give each of some targets a piece of its own.

use smallvec::{SmallVec, smallvec};

type Row<T> = SmallVec<[T; 20]>;

/// By the Hungarian method. There must be at least as many pieces as targets, and at most 64. A cost above `most`
/// may be given too low, but is still above it.
pub(super) fn cheapest(targets: usize, pieces: usize, most: i32, cost: impl Fn(usize, usize) -> i32) -> i32 {
    // Mostly each target has a nearest piece of its own.
    let (mut least, mut used) = (0, 0u64);
    for target in 0..targets {
        let mut nearest = u32::MAX;
        for piece in 0..pieces {
            nearest = nearest
                .min((cost(target, piece) as u32) << 7 | ((used >> piece & 1) << 6) as u32 | piece as u32);
        }
        (least, used) = (least + (nearest >> 7) as i32, used | 1 << (nearest & 63));
    }
    if least > most || used.count_ones() as usize == targets {
        return least;
    }
    // Both count from 1, and piece 0 holds the target that is being placed.
    let (mut target_price, mut piece_price): (Row<i32>, Row<i32>) =
        (smallvec![0; targets + 1], smallvec![0; pieces + 1]);
    let (mut holds, mut came_from): (Row<usize>, Row<usize>) =
        (smallvec![0; pieces + 1], smallvec![0; pieces + 1]);
    for target in 1..=targets {
        let (mut slack, mut is_reached): (Row<i32>, Row<bool>) =
            (smallvec![i32::MAX; pieces + 1], smallvec![false; pieces + 1]);
        let mut piece = 0;
        holds[0] = target;
        while holds[piece] != 0 {
            is_reached[piece] = true;
            let (held, mut least) = (holds[piece], (i32::MAX, 0));
            for other in (1..=pieces).filter(|&it| !is_reached[it]) {
                let reduced = cost(held - 1, other - 1) - target_price[held] - piece_price[other];
                if reduced < slack[other] {
                    (slack[other], came_from[other]) = (reduced, piece);
                }
                least = least.min((slack[other], other));
            }
            for other in 0..=pieces {
                if is_reached[other] {
                    target_price[holds[other]] += least.0;
                    piece_price[other] -= least.0;
                } else {
                    slack[other] -= least.0;
                }
            }
            piece = least.1;
        }
        while piece != 0 {
            holds[piece] = holds[came_from[piece]];
            piece = came_from[piece];
        }
    }
    -piece_price[0]
}

#[cfg(test)]
mod tests {
    use super::cheapest;

    fn by_trying_all(costs: &[Vec<i32>], used: u32) -> i32 {
        let [first, rest @ ..] = costs else { return 0 };
        let free = (0..first.len()).filter(|piece| used >> piece & 1 == 0);
        free.map(|piece| first[piece] + by_trying_all(rest, used | 1 << piece)).min().unwrap()
    }

    #[test]
    fn it_is_the_cheapest_of_all() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let (targets, spare) = (random.usize(0..6), random.usize(0..3));
            let mut row = |_| (0..targets + spare).map(|_| [0, 1, 2, 3, 5, 255][random.usize(..6)]).collect();
            let costs: Vec<Vec<i32>> = (0..targets).map(&mut row).collect();
            let (least, within) = (by_trying_all(&costs, 0), |most| {
                cheapest(targets, targets + spare, most, |a, b| costs[a][b])
            });
            assert_eq!(within(least), least);
            assert_eq!(within(least - 1), least);
            assert!(least <= 2 || (3..=least).contains(&within(2)));
        }
    }
}
