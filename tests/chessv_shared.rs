//! The ChessV scripts in `../shared`, against ChessV's and Fairy-Stockfish's answers.

use std::path::{Path, PathBuf};

use heterodox::{Engine, Position, Recipe, Variant};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/public/chessv")
}

fn script(name: &str) -> Variant {
    let recipe = Recipe::named(&format!("{name}.cvc")).relative_to(folder());
    recipe.compile().unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The game on each engine, and as `convert` prints it.
fn forms(name: &str) -> [Variant; 3] {
    let variant = script(name);
    [variant.on(Engine::Plain), Variant::parse(&variant.to_text()).unwrap(), variant]
}

/// Leaves at depth 4, printed by ChessV's engine (chesslogic/chessv at 8381db9). It does not run the
/// two scripts of 2018, so it was given their present spelling.
const LEAVES: [(&str, u64); 25] = [@ROWS@];

#[test]
#[ignore = "needs ../shared"]
fn every_script_gives_chessvs_count() {
    let scripts = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(scripts.filter(|path| path.extension().is_some_and(|it| it == "cvc")).count(), LEAVES.len());
    for (name, leaves) in LEAVES {
        assert_eq!(forms(name).map(|variant| variant.start().perft(4)), [leaves; 3], "{name}");
    }
}

/// Printed by Fairy-Stockfish c19b5f6c for `almost`, `losalamos` and `centaur`.
#[test]
#[ignore = "needs ../shared"]
fn three_scripts_are_games_of_fairy_stockfish() {
    let cases = [("Almost_Chess", "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1", 4, 290522), ("Almost_Chess", "r3k2r/1P4p1/2c5/3pP3/8/5C2/1p4P1/R3K2R w KQkq d6 0 1", 4, 4821362), ("Los_Alamos_Chess", "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1", 5, 191846), ("Los_Alamos_Chess", "r2k2/1P3p/6/2n3/1p2P1/R2K1Q w - - 0 1", 5, 570200), ("Royal_Court", "rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq - 0 1", 4, 763180), ("Royal_Court", "r4k3r/1P6p1/2c7/3pP5/10/7C2/1p6P1/R4K3R w KQkq d6 0 1", 4, 5312525)];
    for (name, fen, depth, leaves) in cases {
        let counts = forms(name).map(|variant| variant.position(fen).unwrap().perft(depth));
        assert_eq!(counts, [leaves; 3], "{name}: {fen}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn random_games_are_the_same_on_both_engines_and_converted() {
    let view = |position: &Position| {
        let mut legal = position.legal_moves();
        legal.sort();
        (legal, position.fen(), position.is_check(), position.outcome())
    };
    for (name, _) in LEAVES {
        let forms = forms(name);
        for seed in 0..10 {
            let (mut random, mut positions) = (fastrand::Rng::with_seed(seed), forms.each_ref().map(Variant::start));
            for _ in 0..300 {
                let [plain, converted, fast] = positions.each_ref().map(view);
                assert_eq!([&plain, &converted], [&fast; 2], "{name}, seed {seed}");
                let Some(mv) = random.choice(fast.0) else { break };
                positions.iter_mut().for_each(|position| position.play(mv).unwrap());
            }
        }
    }
}
