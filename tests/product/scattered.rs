//! The engines agree on scattered diagrams. A game from the start never has a royal piece beside a common one
//! of its kind, a king in the middle of the enemy, or a pawn on its first rank; a problem may.

use std::path::Path;

use fastrand::Rng;
use heterodox::solve::{Problem, Solver};
use heterodox::{BuiltIn, Category, Engine, Move, Position, Recipe, Variant};
use rayon::prelude::*;

use crate::fuzz::generator;
use crate::support::in_project;
use crate::tier::size;

/// Any kind may be royal, and a side may have no royal piece or several.
fn scattered(variant: &Variant, random: &mut Rng) -> String {
    let ((files, ranks), start) = (variant.dimensions(), variant.start());
    let squares =
        || (0..ranks).flat_map(|rank| (0..files).filter_map(move |file| variant.square_at(file, rank)));
    let mut army: Vec<(String, bool)> = squares()
        .filter_map(|it| start.piece_at(it))
        .map(|it| (it.letter().to_uppercase(), it.is_royal()))
        .collect();
    army.extend(start.hands().iter().map(|it| (it.0.letter().to_uppercase(), it.0.is_royal())));
    let (kings, common): (Vec<_>, Vec<_>) = army.into_iter().partition(|it| it.1);
    let mut kinds = common.clone();
    kinds.sort();
    kinds.dedup();
    // A small corner of a large board has more contact.
    let corner = [files.min(random.usize(5..12)), ranks.min(random.usize(5..12))];
    let has_neutrals = variant.to_text().contains("allow neutral pieces");
    let mut cells = vec![vec![String::new(); files]; ranks];
    for is_white in [true, false] {
        let crowned = |random: &mut Rng| random.choice(&kinds).map(|it| format!("^{}", it.0));
        let mut pieces: Vec<Option<String>> = match random.u8(..12) {
            0 => vec![],
            1 | 2 => vec![crowned(random)],
            3 => vec![crowned(random), kings.first().map(|it| it.0.clone())],
            _ => vec![kings.first().map(|it| it.0.clone())],
        };
        for _ in 0..random.usize(..8) {
            let pool = if random.bool() { &kinds } else { &common };
            pieces.push(random.choice(pool).map(|it| it.0.clone()));
        }
        for piece in pieces.into_iter().flatten() {
            let (file, rank) = (random.usize(..corner[0]), random.usize(..corner[1]));
            let (crown, letter) = piece.split_at(usize::from(piece.starts_with('^')));
            let letter = if letter.trim_start_matches('+').len() > 1 {
                format!("({letter})")
            } else {
                letter.to_owned()
            };
            if variant.square_at(file, rank).is_some() && cells[rank][file].is_empty() {
                let neutral = if has_neutrals && random.u8(..if crown.is_empty() { 4 } else { 8 }) == 0 {
                    "="
                } else {
                    ""
                };
                cells[rank][file] =
                    neutral.to_owned() + crown + &if is_white { letter } else { letter.to_lowercase() };
            }
        }
    }
    let rank = |cells: &Vec<String>| {
        let runs = cells.chunk_by(|a, b| a.is_empty() && b.is_empty());
        runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() })
            .collect::<String>()
    };
    format!(
        "{} {}",
        cells.iter().rev().map(rank).collect::<Vec<_>>().join("/"),
        if random.bool() { 'w' } else { 'b' }
    )
}

/// `None` past a limit, which the engines need not pass at the same point.
fn facts(position: &Position) -> Option<(Vec<Move>, bool, String)> {
    let mut moves = position.try_legal_moves().ok()?;
    moves.sort();
    Some((moves, position.is_check(), format!("{:?} {}", position.try_outcome().ok()?, position.fen())))
}

/// The solver's search for a last move leaves out most moves. It must find all that trying each one finds.
fn check_last_moves(position: &Position) -> Result<(), String> {
    for stipulation in ["h#1", "h=1", "s#1"] {
        let Ok(problem) = Problem::new(position, stipulation.parse().unwrap()) else { return Ok(()) };
        let problem = problem.sides(heterodox::solve::Sides::Both);
        let [pruned, whole] =
            [true, false].map(|it| Solver::new().threads(1).memory(0).shortcuts(it).solve(&problem));
        if pruned != whole {
            return Err(format!("{stipulation} differs in {position:?}"));
        }
    }
    Ok(())
}

/// Returns how many positions were compared.
fn check(variant: &Variant, seed: u64, diagrams: usize) -> Result<usize, String> {
    let (random, mut compared) = (&mut Rng::with_seed(seed), 0);
    for _ in 0..diagrams {
        let fen = scattered(variant, random);
        let (Ok(mut fast), Ok(mut plain)) = (variant.diagram(&fen), variant.on(Engine::Plain).diagram(&fen))
        else {
            continue;
        };
        for ply in 0..6 {
            let (Some(found), Some(expected)) = (facts(&fast), facts(&plain)) else { break };
            if found != expected || fast.try_perft(1).ok() != Some(found.0.len() as u64) {
                let only = |one: &[Move], other: &[Move]| {
                    one.iter()
                        .filter(|mv| !other.contains(mv))
                        .map(|&mv| plain.coordinates(mv))
                        .collect::<Vec<_>>()
                };
                let (extra, missing) = (only(&found.0, &expected.0), only(&expected.0, &found.0));
                return Err(format!(
                    "in {plain:?}: extra {extra:?}, missing {missing:?}; {:?} for {:?}",
                    (found.1, found.2),
                    (expected.1, expected.2)
                ));
            }
            if ply % 3 == 1 && found.0.len() < 100 {
                check_last_moves(&fast)?;
            }
            compared += 1;
            let Some(&mv) = random.choice(&found.0) else { break };
            [&mut fast, &mut plain].into_iter().for_each(|it| it.play_unchecked(mv));
        }
    }
    Ok(compared)
}

/// `FUZZ=100` makes each of these a hundred times as long.
fn scaled(quick: usize, long: usize) -> usize {
    size(quick, long) * std::env::var("FUZZ").map_or(1, |scale| scale.parse().unwrap())
}

fn check_all(recipes: Vec<(String, Recipe)>, diagrams: usize) {
    let run = |(seed, (name, recipe)): (usize, &(String, Recipe))| {
        recipe.compile().map_or(Ok(0), |variant| {
            check(&variant, seed as u64, diagrams).map_err(|why| format!("{name}: {why}"))
        })
    };
    let results: Vec<_> = recipes.par_iter().enumerate().map(run).collect();
    let failures: Vec<_> = results.iter().filter_map(|it| it.as_ref().err().map(String::as_str)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    // Games that do not load, or diagrams that are all refused, would compare nothing.
    assert!(results.iter().flatten().sum::<usize>() > recipes.len() * diagrams);
}

fn built_in(category: Category) -> Vec<String> {
    BuiltIn::all().iter().filter(|it| it.category() == category).map(|it| it.name().to_owned()).collect()
}

fn written(folders: [&str; 2]) -> Vec<String> {
    let files =
        |folder| std::fs::read_dir(in_project("examples/bench/written").join(Path::new(folder))).unwrap();
    let mut paths: Vec<String> =
        folders.into_iter().flat_map(files).map(|it| it.unwrap().path().display().to_string()).collect();
    paths.retain(|it| it.ends_with(".variant"));
    paths.sort();
    paths
}

fn conditions() -> Vec<String> {
    [built_in(Category::Condition), written(["conditions", "more-conditions"])].concat()
}

const HOPPERS: &str = "variant test extends chess { use grasshopper, pao, mao; start \"rmbqkbgr/pxpppppp/8/8/8/8/PXPPPPPP/RGBQKBMR\" }";

#[test]
fn in_every_game() {
    let zillions = vec![in_project("examples/chess.zrf").display().to_string()];
    let games = [built_in(Category::Game), written(["games", "more-games"]), zillions].concat();
    check_all(games.into_iter().map(|it| (it.clone(), Recipe::named(&it))).collect(), scaled(3, 24));
}

#[test]
fn under_every_condition_and_with_every_piece() {
    let under =
        |it: &String| [Recipe::named("chess"), Recipe::text(HOPPERS)].map(|game| (it.clone(), game.with(it)));
    let army = |it: &String| {
        let text = format!(
            "variant test extends chess {{ use {it} as Z; start \"rzbqkbzr/pppppppp/8/8/8/8/PPPPPPPP/RZBQKBZR\" }}"
        );
        [(it.clone(), Recipe::text(&text)), (format!("{it}, madrasi"), Recipe::text(&text).with("madrasi"))]
    };
    let (conditions, pieces) = (conditions(), built_in(Category::Piece));
    check_all(conditions.iter().flat_map(under).chain(pieces.iter().flat_map(army)).collect(), scaled(2, 8));
}

#[test]
fn with_neutral_pieces() {
    let neutral = |name: String, recipe: Recipe| (name, recipe.with("neutral-pieces"));
    let games = [
        "chess",
        "atomic",
        "crazyhouse",
        "xiangqi",
        "spartan",
        "marseillais",
        "bulls-eye",
        "antichess",
        "duck",
    ];
    check_all(games.map(|it| neutral(it.to_owned(), Recipe::named(it))).into(), scaled(8, 100));
    let under = |it: String| neutral(it.clone(), Recipe::text(HOPPERS).with(&it));
    check_all(conditions().into_iter().map(under).collect(), scaled(2, 10));
}

#[test]
fn under_pairs_of_conditions() {
    let (conditions, random) = (conditions(), &mut Rng::with_seed(1));
    let pair = |_| {
        let [a, b] = [(); 2].map(|()| random.choice(&conditions).unwrap());
        let (base, game) = if random.bool() {
            ("chess", Recipe::named("chess"))
        } else {
            ("hoppers", Recipe::text(HOPPERS))
        };
        (format!("{base} with {a}, {b}"), game.with(a).with(b))
    };
    check_all((0..scaled(60, 600)).map(pair).collect(), 6);
}

/// Rules that the fast engine puts in tables, or judges for a whole class of squares at once.
#[test]
fn with_paths_and_tests_that_ask_about_squares() {
    let rules = [
        "piece queen Q moves step orthogonal, repeat (empty, step), enemy, step",
        "piece queen Q moves step diagonal, repeat (empty, step), friend, step, repeat (empty, step)",
        "piece rook R moves step orthogonal, repeat (if (here not in pawn), step)",
        "piece bishop B moves step diagonal, repeat (empty, if (not (neighbours(here) & enemies) exists), step)",
        "piece knight N moves step orthogonal, if (here not in knight), turn 45, step",
        "require size(friends & files(1, 2)) <= size(enemies & files(1, 2)) + 1",
        "require size(occupied & second-rank) < 3 or (friends & first-rank) exists",
        "forbid move unless mover in spread(royals, neighbours(here) & occupied)",
        "any knight also moves R when any friend f where f sees mover",
    ];
    let game = |rule: &str| (rule.to_owned(), Recipe::text(&format!("variant t extends chess {{ {rule} }}")));
    for (rule, recipe) in rules.map(game) {
        assert!(recipe.compile().is_ok(), "{rule}");
    }
    check_all(rules.map(game).into(), scaled(20, 200));
}

#[test]
fn in_generated_games() {
    let random = &mut Rng::with_seed(1);
    let game = |_| {
        let text = generator::definition(&[(); 100].map(|()| random.u8(..)));
        (text.clone(), Recipe::text(&text))
    };
    check_all((0..scaled(150, 1500)).map(game).collect(), 5);
}

/// A piece that is safe from a ban must not be stopped because another of its kind is not.
#[test]
fn a_royal_piece_is_not_paralysed_with_its_kind() {
    let madrasi = Recipe::named("chess").with("madrasi").with("double-grasshopper").compile().unwrap();
    let by_file = Variant::parse("variant t extends chess { forbid move when from in files(4, 4) }").unwrap();
    for (variant, fen) in [(madrasi, "8/8/2N5/1^n6/3n4/8/8/7K b"), (by_file, "8/8/8/1^n6/3n4/8/8/7K b")] {
        let position = variant.diagram(fen).unwrap();
        let mut moves: Vec<_> =
            position.legal_moves().into_iter().map(|mv| position.coordinates(mv)).collect();
        moves.sort();
        let expected = ["b5a3", "b5a7", "b5c3", "b5c7", "b5d6"];
        assert_eq!(moves, expected);
    }
}
