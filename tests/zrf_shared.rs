//! The Zillions files in `../shared`. The counts are those that Fairy-Stockfish and a trial interpreter of
//! the format both gave.

use std::path::{Path, PathBuf};

use heterodox::{Engine, Pgn, Recipe, Variant};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/public/zrf")
}

fn recipe(name: &str) -> Recipe {
    Recipe::named(name).relative_to(folder())
}

/// The game on each engine, and as `convert` prints it.
fn forms(recipe: &Recipe) -> [Variant; 3] {
    let variant = recipe.compile().unwrap_or_else(|error| panic!("{recipe:?}: {error}"));
    [variant.on(Engine::Plain), Variant::parse(&variant.to_text()).unwrap(), variant]
}

#[test]
#[ignore = "needs ../shared"]
fn the_reference_counts_are_met() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    let counts: [(&str, Option<&str>, &[u64]); 9] = [
        ("dagaz-makruk.zrf", None, &[23, 529, 12012, 273026]),
        ("dagaz-shatranj.zrf", None, &[16, 256, 4176, 68122]),
        ("dagaz-courier-chess.zrf#2", None, &[26, 678, 18406]),
        ("dagaz-chess.zrf", None, &[20, 400, 8902, 197281]),
        ("dagaz-chess.zrf", Some(kiwipete), &[48, 2043]),
        ("dagaz-mini-chess.zrf", None, &[7, 53, 506, 4775]),
        ("dagaz-mini-chess.zrf#Los Alamos Chess", None, &[10, 100, 1212, 14332]),
        ("dagaz-xiangqi.zrf", None, &[44, 1920, 79666]),
        ("dagaz-hoppel-poppel.zrf", None, &[20, 400, 9038]),
    ];
    for (name, fen, expected) in counts {
        for variant in forms(&recipe(name)) {
            let position = fen.map_or(variant.start(), |fen| variant.position(fen).unwrap());
            let found: Vec<u64> = (1..=expected.len() as u8).map(|depth| position.perft(depth)).collect();
            assert_eq!(found, expected, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_game_plays_alike_on_both_engines_and_converted() {
    let files =
        std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let games: Vec<Recipe> =
        files.filter(|name| name.ends_with(".zrf")).flat_map(|name| recipe(&name).each()).collect();
    assert_eq!(games.len(), 66);
    for (seed, game) in (0..).zip(&games) {
        let (forms, mut random) = (forms(game), fastrand::Rng::with_seed(seed));
        let counts = forms.each_ref().map(|variant| variant.start().perft(3));
        assert_eq!(counts, [counts[0]; 3], "{game:?}");
        for _ in 0..3 {
            let mut positions = forms.each_ref().map(Variant::start);
            for _ in 0..120 {
                let seen = positions.each_ref().map(|position| {
                    let mut moves = position.legal_moves();
                    moves.sort();
                    (moves, position.fen(), position.outcome())
                });
                assert!(seen.iter().all(|it| *it == seen[0]), "{game:?}: {seen:?}");
                let Some(mv) = random.choice(seen[0].0.clone()) else { break };
                positions.iter_mut().for_each(|position| position.play(mv).unwrap());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_game_saved_by_zillions_replays() {
    let saved = &Pgn::load(folder().join("TurtleShell.zsg")).unwrap()[0];
    for variant in forms(&recipe("samboy-TurtleShell.zrf")) {
        let mut position = variant.start();
        for text in saved.moves() {
            position.play(position.parse_move(text).unwrap()).unwrap();
        }
        assert_eq!((saved.moves().len(), position.outcome().unwrap().to_string().as_str()), (126, "0-1"));
    }
}
