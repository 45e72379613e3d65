//! Each parser as a fuzz target: real texts to start from, and what to do with any text.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use heterodox::popeye::Reader;
use heterodox::solve::Solver;
use heterodox::{Engine, Error, Pgn, Position, Recipe, Suite, Variant};
use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan};

use super::agreement::{check_game, check_play};
use super::generator;

pub struct Target {
    pub name: &'static str,
    pub seeds: Vec<String>,
    /// Panics at a fault, and returns whether the text was accepted.
    pub check: fn(&str) -> bool,
}

/// Between them, these keep all that a FEN can say.
static GAMES: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let games =
        ["chess", "crazyhouse", "3check", "duck", "minishogi", "fischerandom", "marseillais", "spartan"];
    let conditions = ["circe-parrain", "circe-volcanic", "circe-diagram", "kobul-kings"];
    let recipes =
        games.map(Recipe::named).into_iter().chain(conditions.map(|it| Recipe::named("chess").with(it)));
    recipes.map(|recipe| recipe.compile().expect("it is built in")).collect()
});

pub fn all(project: &Path) -> Vec<Target> {
    let read = |path: &Path| std::fs::read_to_string(project.join(path)).expect("a sample is there");
    let file = |path: &str| read(Path::new(path));
    let folder = |path: &str, extension: &str| {
        let entries = std::fs::read_dir(project.join(path)).expect("a folder is there").flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths.retain(|path| path.extension().is_some_and(|it| it == extension));
        paths.iter().map(|path| read(path)).collect::<Vec<_>>()
    };
    let native =
        ["games", "conditions", "pieces"].map(|it| folder(&format!("variants/{it}"), "variant")).concat();
    let ini = file("variants/formats/fairy-stockfish.ini");
    let sections = ini.split("\n[").skip(1).map(|section| format!("[{section}"));
    let script = file("tests/samples/games.cvc");
    let (pieces, scripts) = script.split_once("\nGame ").expect("it has games");
    let scripts = scripts.split("\nGame ").map(|game| format!("{pieces}\nGame {game}"));
    let movements =
        "fmWfceF ifmnD mRcpR afsW gQ cafmK zB qN oR [F?R] KisO2 udfR yafsF WXY N2 fhN ckR mpafK R*";
    let choices =
        (0..20).map(|seed| (0..100).map(move |at| fastrand::Rng::with_seed(seed * 100 + at).char(' '..='~')));
    let target = |name, seeds, check| Target { name, seeds, check };
    vec![
        target("variant", native, definition as fn(&str) -> bool),
        target("generated", choices.map(String::from_iter).collect(), generated),
        target("xbetza", movements.split(' ').map(str::to_owned).collect(), xbetza),
        target(
            "diagram",
            vec![file("variants/games/bulls-eye.txt"), file("tests/samples/game.txt")],
            definition,
        ),
        target("ini", sections.collect(), definition),
        target("zrf", vec![file("examples/chess.zrf"), file("tests/samples/game.zrf")], definition),
        target("chessv", scripts.collect(), definition),
        target("popeye", folder("tests/problems", "inp"), problems),
        target("suite", vec![file("tests/samples/suite.yaml")], suite),
        target("fen", GAMES.iter().flat_map(later_fens).collect(), fen),
        target("pgn", vec![file("tests/samples/games.pgn")], games),
        target("zsg", vec![file("tests/samples/game.zsg")], games),
    ]
}

fn later_fens(variant: &Variant) -> Vec<String> {
    let (mut position, mut random) = (variant.start(), fastrand::Rng::with_seed(1));
    let next = |_| {
        position.play_unchecked(random.choice(position.legal_moves())?);
        Some(position.fen())
    };
    (0..60).map_while(next).step_by(12).collect()
}

/// The same for the same text, so that a find can be repeated.
fn dice(text: &str) -> fastrand::Rng {
    fastrand::Rng::with_seed(BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
}

/// A refusal must be fit to print.
fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    let print = |error: Error| {
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none());
        let mut text = String::new();
        handler.render_report(&mut text, &error).expect("a string takes any text");
        for it in error.diagnostics() {
            let is_there = |label: LabeledSpan| {
                it.source_code().is_some_and(|it| it.read_span(label.inner(), 1, 1).is_ok())
            };
            assert!(it.labels().into_iter().flatten().all(is_there), "{text}");
        }
    };
    result.map_err(print).ok()
}

fn definition(text: &str) -> bool {
    let is_addition =
        !text.contains("variant ") && ["condition ", "piece "].iter().any(|it| text.contains(it));
    let recipe = if is_addition && text.contains('{') {
        Recipe::named("chess").with_text(text)
    } else {
        Recipe::text(text)
    };
    accepted(recipe.compile()).map(|variant| check_game(&variant, 12, &mut dice(text))).is_some()
}

fn generated(choices: &str) -> bool {
    let text = generator::definition(choices.as_bytes());
    let check = |variant| check_game(&variant, 40, &mut dice(&text));
    let checked = std::panic::catch_unwind(|| accepted(Variant::parse(&text)).map(check).is_some());
    checked.unwrap_or_else(|_| panic!("in {text}"))
}

fn xbetza(text: &str) -> bool {
    let setup = "files=5\nranks=5\nmaxPromote=0\nroyal=3";
    definition(&format!("{setup}\nx:X:{text}::a1,c2\nwazir::W::b1,d2\nking::K::e1"))
}

fn problems(text: &str) -> bool {
    let compositions = accepted(Reader::new().parse(text)).into_iter().flatten().take(3).filter_map(accepted);
    let solve = |composition: &heterodox::popeye::Composition| {
        for twin in composition.twins().iter().take(3) {
            let solver =
                Solver::new().threads(1).memory(0).deadline(Instant::now() + Duration::from_millis(3));
            composition.language().solution(&solver.solve(twin.problem()));
        }
    };
    compositions.inspect(solve).count() > 0
}

fn suite(text: &str) -> bool {
    accepted(Suite::parse(text)).map(|suite| suite.run(Engine::Fast, || ())).is_some()
}

fn fen(text: &str) -> bool {
    let check = |variant: &&Variant| {
        let Some(fast) = accepted(variant.position(text)) else { return false };
        assert_eq!(variant.position(&fast.fen()).ok().as_ref(), Some(&fast));
        let plain = variant.on(Engine::Plain).position(text).expect("the engines read alike");
        check_play([fast, plain], 3, &mut dice(text));
        true
    };
    GAMES.iter().filter(check).count() > 0
}

fn games(text: &str) -> bool {
    let replay = |game: &Pgn| {
        let start = game.tag("FEN").and_then(|fen| accepted(GAMES[0].position(fen)));
        let mut position: Position = start.unwrap_or_else(|| GAMES[0].start());
        for text in game.moves() {
            match position.parse_move(text) {
                Ok(mv) => position.play(mv).expect("a move that is read is legal"),
                Err(_) => return assert!(!position.why(text).is_legal()),
            }
        }
    };
    accepted(Pgn::parse(text)).map(|games| games.iter().for_each(replay)).is_some()
}
