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

/// Leaves at depth 3, printed by ChessV's engine (chesslogic/chessv at 8381db9). It was given the two
/// scripts of 2018 in their present spelling.
const LEAVES: [(&str, u64); 25] = [
    ("Almost_Chess", 11895),
    ("Bear_Chess", 88342),
    ("Butterfly_Chess", 60825),
    ("Compound_Courier_Custom_Chess", 58833),
    ("Duke_of_Rutlands_Chess", 135632),
    ("Enep", 8723),
    ("Euchess", 206732),
    ("Evolution_Chess", 24184),
    ("Frog_Chess", 19412),
    ("Grand_Cavalier_Chess", 391627),
    ("Hannibal_Chess", 23430),
    ("Hectochess", 126524),
    ("Latrunculi_duo_milia_et_septum", 9142),
    ("Los_Alamos_Chess", 1212),
    ("New_Zealand_Chess", 8902),
    ("Nightrider_Chess", 9937),
    ("Royal_Court", 24490),
    ("Separate_Realms_Chess", 40814),
    ("Tutti-Frutti_Chess", 15032),
    ("Veteran_Chess", 8682),
    ("Wildebeast9", 173466),
    ("Wildebeest_Decimal_Chess", 67506),
    ("Xhess", 488576),
    ("old_Butterfly_Chess", 60825),
    ("old_Janus_Kamil_Chess", 43719),
];

#[test]
#[ignore = "needs ../shared"]
fn every_script_gives_chessvs_count() {
    let scripts = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(scripts.filter(|path| path.extension().is_some_and(|it| it == "cvc")).count(), LEAVES.len());
    for (name, leaves) in LEAVES {
        assert_eq!(forms(name).map(|variant| variant.start().perft(3)), [leaves; 3], "{name}");
    }
}

/// Printed by Fairy-Stockfish c19b5f6c for `almost`, `losalamos` and `centaur`.
#[test]
#[ignore = "needs ../shared"]
fn three_scripts_are_games_of_fairy_stockfish() {
    let cases = [
        ("Almost_Chess", "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1", 4, 290522),
        ("Almost_Chess", "r3k2r/1P4p1/2c5/3pP3/8/5C2/1p4P1/R3K2R w KQkq d6 0 1", 4, 4821362),
        ("Los_Alamos_Chess", "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1", 5, 191846),
        ("Los_Alamos_Chess", "r2k2/1P3p/6/2n3/1p2P1/R2K1Q w - - 0 1", 5, 570200),
        ("Royal_Court", "rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq - 0 1", 4, 763180),
        ("Royal_Court", "r4k3r/1P6p1/2c7/3pP5/10/7C2/1p6P1/R4K3R w KQkq d6 0 1", 4, 5312525),
    ];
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
            let (mut random, mut positions) =
                (fastrand::Rng::with_seed(seed), forms.each_ref().map(Variant::start));
            for _ in 0..300 {
                let [plain, converted, fast] = positions.each_ref().map(view);
                assert_eq!([&plain, &converted], [&fast; 2], "{name}, seed {seed}");
                let Some(mv) = random.choice(fast.0) else { break };
                positions.iter_mut().for_each(|position| position.play(mv).unwrap());
            }
        }
    }
}
