//! What an engine or a site pays: every move made through the public API, and whole games.

use heterodox::{Position, Variant};

use crate::Outcome;
use crate::timing::rates;

const GAMES: [(&str, u8); 6] =
    [("chess", 5), ("bulls-eye", 5), ("crazyhouse", 5), ("capablanca", 4), ("xiangqi", 4), ("shogi", 4)];
/// A game that has not ended by then is given up.
const MOST_PLIES: usize = 500;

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

pub fn speed() -> Outcome {
    println!(
        "| Game | Million leaves made and undone a second | Random games a second | Half moves in each |"
    );
    println!("|---|---:|---:|---:|");
    for (name, depth) in GAMES {
        let (variant, games) = (Variant::load(name)?, 500);
        let rates = rates(vec![
            Box::new(|| made(&mut variant.start(), depth)),
            Box::new(|| random_games(&variant, games)),
        ]);
        let (leaves, plies) = (rates[0], rates[1]);
        let length = plies.count as f64 / games as f64;
        println!("| {name} | {:.0} | {:.0} | {length:.0} |", leaves.millions, plies.millions * 1e6 / length);
    }
    Ok(())
}
