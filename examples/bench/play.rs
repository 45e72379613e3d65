//! What an engine or a site pays: every move made through the public API, and whole games.

use std::hint::black_box;

use heterodox::{Position, Variant};
use shakmaty::{Chess, Position as _};

use crate::Outcome;
use crate::baseline::Baseline;
use crate::timing::{Rate, Work, is_wanted, peers, print_mean, rates};

const GAMES: [(&str, u8); 6] =
    [("chess", 5), ("bulls-eye", 5), ("crazyhouse", 5), ("capablanca", 4), ("xiangqi", 4), ("shogi", 4)];
/// A game that has not ended by then is given up.
const MOST_PLIES: usize = 500;
const RANDOM_GAMES: u64 = 500;

fn made(position: &mut Position, depth: u8) -> u64 {
    let leaves = position.legal_moves().into_iter().map(|mv| {
        position.play_unchecked(mv);
        let leaves = if depth == 1 { 1 } else { made(position, depth - 1) };
        position.undo();
        leaves
    });
    leaves.sum()
}

/// Returns the half moves played.
fn random_games(variant: &Variant, games: u64) -> u64 {
    let mut random = fastrand::Rng::with_seed(1);
    let game = |_| {
        let mut position = variant.start();
        let plies = (0..MOST_PLIES).map_while(|_| {
            let mv = random.choice(position.legal_moves()).filter(|_| position.outcome().is_none())?;
            position.play_unchecked(mv);
            Some(1)
        });
        plies.sum::<u64>()
    };
    (0..games).map(game).sum()
}

/// shakmaty has no undo, so it copies the position.
fn made_by_shakmaty(position: &Chess, depth: u8) -> u64 {
    let leaves = position.legal_moves().into_iter().map(|mv| {
        let mut next = position.clone();
        next.play_unchecked(mv);
        // Otherwise the compiler would not make a move that nothing looks at.
        black_box(&next);
        if depth == 1 { 1 } else { made_by_shakmaty(&next, depth - 1) }
    });
    leaves.sum()
}

/// shakmaty keeps no history, so its games do not end by repetition.
fn random_games_by_shakmaty(games: u64) -> u64 {
    let mut random = fastrand::Rng::with_seed(1);
    let game = |_| {
        let mut position = Chess::default();
        let plies = (0..MOST_PLIES).map_while(|_| {
            let mv = *random.choice(&position.legal_moves()).filter(|_| position.halfmoves() < 100)?;
            position.play_unchecked(mv);
            Some(1)
        });
        plies.sum::<u64>()
    };
    (0..games).map(game).sum()
}

/// A later build reads these cells as its baseline, so they keep their order.
fn cells(leaves: Rate, plies: Rate) -> String {
    let length = plies.count as f64 / RANDOM_GAMES as f64;
    format!("{:.1} | {:.0} | {length:.0}", leaves.millions, plies.millions * 1e6 / length)
}

pub fn speed() -> Outcome {
    let mut baseline =
        peers("HETERODOX_BASELINE").pop().map(|it| Baseline::start(&it, "play")).transpose()?;
    let (mut leaf_gains, mut game_gains, mut against_shakmaty) = (Vec::new(), Vec::new(), None);
    println!(
        "| Game | Million leaves made and undone a second | Random games a second | Half moves in each \
         | Leaves against the baseline | Games against the baseline |"
    );
    println!("|---|---:|---:|---:|---:|---:|");
    for (name, depth) in GAMES.into_iter().filter(|game| is_wanted(game.0)) {
        let (variant, earlier) =
            (Variant::load(name)?, baseline.as_mut().map(|it| it.row(name)).transpose()?);
        let mut works: Vec<Work> = vec![
            Box::new(|| made(&mut variant.start(), depth)),
            Box::new(|| random_games(&variant, RANDOM_GAMES)),
        ];
        if name == "chess" {
            works.push(Box::new(|| made_by_shakmaty(&Chess::default(), depth)));
            works.push(Box::new(|| random_games_by_shakmaty(RANDOM_GAMES)));
        }
        let rates = rates(works);
        let (leaves, plies, mut gains) = (rates[0], rates[1], " | ".to_owned());
        // Games are compared by their half moves, since another order of moves gives games of other lengths.
        if let Some(&[old_leaves, old_games, old_length, ..]) = earlier.as_deref() {
            let (leaf, game) =
                (leaves.millions / old_leaves, plies.millions * 1e6 / (old_games * old_length));
            gains = format!("{leaf:.2} | {game:.2}");
            leaf_gains.push(leaf);
            game_gains.push(game);
        }
        println!("| {name} | {} | {gains} |", cells(leaves, plies));
        if let [_, _, their_leaves, their_plies] = rates[..] {
            if their_leaves.count != leaves.count {
                return Err(
                    format!("we make {} leaves and shakmaty {}", leaves.count, their_leaves.count).into()
                );
            }
            println!("| chess, by shakmaty | {} | | |", cells(their_leaves, their_plies));
            against_shakmaty =
                Some((leaves.millions / their_leaves.millions, plies.millions / their_plies.millions));
        }
    }
    println!();
    if let Some((leaves, games)) = against_shakmaty {
        println!("Chess against shakmaty: {leaves:.2} times in leaves, and {games:.2} in random games");
    }
    print_mean("Leaves against the baseline", &leaf_gains);
    print_mean("Games against the baseline", &game_gains);
    Ok(())
}
