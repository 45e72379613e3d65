//! The bounds of proof games and the pictures of `Intelligent` never lose a solution.

use heterodox::popeye::Reader;
use heterodox::solve::{Problem, Solution, Solver};
use heterodox::{BuiltIn, Category, Position, Recipe, Variant};

use crate::diagrams::crowded;
use crate::tier::size;

fn solve(problem: &Problem) -> Solution {
    Solver::new().threads(1).memory(16 << 20).solve(problem)
}

fn read(commands: &str) -> Problem {
    let composition = Reader::new().parse(&format!("Begin {commands} End")).unwrap().next().unwrap();
    composition.unwrap().twins()[0].problem().clone()
}

/// The solutions that the ordinary search finds, after asserting that the pictures give the same.
fn with_and_without_pictures(commands: &str) -> usize {
    let problem = read(commands);
    let ordinary = Solver::new().threads(1).shortcuts(false).solve(&problem);
    assert_eq!(solve(&read(&format!("{commands} Option Intelligent"))), ordinary, "{commands}");
    ordinary.solutions().count()
}

#[test]
fn pictures_give_the_solutions_of_the_ordinary_search() {
    let stipulations =
        ["h#2.5", "h=2.5", "ser-h#4*", "ser-h=4", "ser-#5", "ser-=5", "hs#2.5", "pser-h#3", "reci-h#2.5"];
    let (mut random, mut solved) = (fastrand::Rng::with_seed(3), 0);
    for stipulation in stipulations.iter().cycle().take(size(18, 270)) {
        let commands = format!("{} Stipulation {stipulation}", crowded(&mut random, 2));
        solved += usize::from(with_and_without_pictures(&commands) > 0);
    }
    assert!(solved > size(1, 12), "{solved}");
}

#[test]
fn pictures_allow_for_castling_en_passant_pins_and_double_checks() {
    for commands in [
        "Pieces White Ke1 Rh1 Pe6g6 Black Kf8 Re8 Bg8 Pa7 Stipulation h#2.5",
        "Pieces White Kb6 Rh1 Black Ke8 Ra8 Pd7 Stipulation ser-h#4",
        "Pieces White Kh6 Ba1 Pe5 Black Kh8 Bg8 Pd7a3 Stipulation ser-h#4",
        "Pieces White Kf7 Rh1 Bh4 Black Kh8 Sa1 Stipulation ser-h#4",
        "Pieces White Kb6 Rh1 Black Ka8 Ba1 Stipulation ser-h=4",
    ] {
        assert!(with_and_without_pictures(commands) > 0, "{commands}");
    }
}

#[test]
fn pictures_allow_for_limits_on_promotion_and_for_play_in_several_parts() {
    for commands in [
        "Pieces White Kb6 Pc5 Black Ka8 Pa2 Stipulation h#3 Condition PromOnly R B",
        "Pieces White Kb6 Rh1 Black Ka8 Ph7 Stipulation 2->ser-h#2",
    ] {
        assert!(with_and_without_pictures(commands) > 0, "{commands}");
    }
}

#[test]
fn a_limit_for_each_picture_keeps_the_first_lines_of_each() {
    let diagram = "Pieces White Kb6 Rb1 Black Ka8 Ph7 Stipulation exact-h#3";
    let (all, limited) = (solve(&read(diagram)), read(&format!("{diagram} Option Intelligent 2")));
    let mut ends = Vec::new();
    let expected = all.solutions().filter(|line| {
        let mut position = limited.position();
        line.moves().iter().for_each(|ply| drop(position.play(position.parse_move(ply.notation()).unwrap())));
        ends.push(position.fen().split(' ').next().unwrap().to_owned());
        ends.iter().filter(|&it| it == &ends[ends.len() - 1]).count() <= 2
    });
    let notation =
        |line: &heterodox::solve::Finding| line.moves().iter().map(|it| it.notation().to_owned()).collect();
    let (expected, whole): (Vec<Vec<String>>, _) = (expected.map(notation).collect(), solve(&limited));
    assert_eq!(whole.solutions().map(notation).collect::<Vec<_>>(), expected);
    assert!(expected.len() < all.solutions().count());
    let shards = ["1/2", "2/2"].map(|it| Solver::new().shard(it.parse().unwrap()).solve(&limited));
    assert_eq!(Solution::merge(shards.into()).unwrap(), whole);
}

/// Random moves, as many of them captures and castlings as can be.
fn game(start: &Position, length: usize, random: &mut fastrand::Rng) -> Option<(Position, Vec<String>)> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for _ in 0..length {
        let mut legal: Vec<_> = position.legal_moves().into_iter().collect();
        random.shuffle(&mut legal);
        let is_lively = |mv: &&heterodox::Move| position.long_notation(**mv).contains(['*', '0', '=']);
        let mv = *legal.iter().take(8).find(is_lively).or(legal.first())?;
        moves.push(position.long_notation(mv));
        position.play(mv).ok()?;
    }
    Some((position, moves))
}

/// Whether the game that led to a diagram is among its solutions; `None` if there is no such problem.
fn finds_its_game(variant: &Variant, fen: &str, random: &mut fastrand::Rng) -> Option<bool> {
    let start = variant.diagram(fen).ok()?;
    let (end, moves) = game(&start, 5, random)?;
    let solution = solve(&Problem::between(&start, &end, "a=>b2.5".parse().unwrap()).ok()?);
    let is_start_of_game = |line: &heterodox::solve::Finding| {
        line.moves().iter().zip(&moves).all(|(ply, played)| ply.notation() == played)
    };
    solution.phases().iter().all(|it| !it.is_illegal()).then(|| solution.solutions().any(is_start_of_game))
}

#[test]
fn a_proof_game_has_the_game_that_made_it_under_every_condition() {
    const FEN: &str = "4k2r/1P1p4/2n5/4P3/5b2/8/3P2p1/R3K1N1 b";
    let conditions = BuiltIn::all().into_iter().filter(|it| it.category() == Category::Condition);
    let games = conditions.filter_map(|it| {
        Some((it.name().to_owned(), Recipe::named("chess").with(it.name()).compile().ok()?))
    });
    let orthodox = std::iter::repeat_n(("chess".to_owned(), Variant::load("chess").unwrap()), size(20, 200));
    let (mut random, mut tried) = (fastrand::Rng::with_seed(5), 0);
    for (name, variant) in orthodox.chain(games.step_by(size(8, 1))) {
        let found = finds_its_game(&variant, FEN, &mut random);
        assert_ne!(found, Some(false), "{name}");
        tried += usize::from(found.is_some());
    }
    assert!(tried > size(20, 200), "{tried}");
}

#[test]
fn the_bounds_of_a_proof_game_change_no_solution() {
    let mut random = fastrand::Rng::with_seed(8);
    let conditions =
        ["", "circe", "anti-circe", "andernach", "rokagogo", "circe-parrain", "make-and-take", "sentinels"];
    for condition in conditions {
        let recipe = condition.split_terminator(' ').fold(Recipe::named("chess"), Recipe::with);
        let start = recipe.compile().unwrap().diagram("4k3/2pp4/8/4P3/8/1p6/P7/4K2R b").unwrap();
        for _ in 0..size(1, 5) {
            let end = (0..20).find_map(|_| game(&start, 5, &mut random)).unwrap().0;
            let problem = Problem::between(&start, &end, "a=>b2.5".parse().unwrap()).unwrap();
            assert_eq!(solve(&problem), Solver::new().shortcuts(false).solve(&problem), "{}", end.fen());
        }
    }
}
