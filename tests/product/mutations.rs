//! Seeded mutations of real definitions. Each is refused, or is a game on which both engines agree.
//!
//! `MUTATIONS=100000 cargo test mutations` tries more.

use heterodox::{Engine, Recipe, Variant};

use crate::support::{files, game, moves};

fn words(text: &str) -> Vec<&str> {
    let sort = |c: char| if c.is_alphanumeric() || c == '-' { None } else { Some(c) };
    let mut cuts: Vec<usize> = text
        .char_indices()
        .filter(|&(_, c)| sort(c).is_some())
        .flat_map(|(at, c)| [at, at + c.len_utf8()])
        .collect();
    cuts.insert(0, 0);
    cuts.push(text.len());
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).filter(|word| !word.is_empty()).collect()
}

fn mutated(text: &str, vocabulary: &[&str], random: &mut fastrand::Rng) -> String {
    let mut parts = words(text);
    for _ in 0..random.usize(1..3) {
        let wordy: Vec<usize> =
            (0..parts.len()).filter(|&at| parts[at].starts_with(char::is_alphanumeric)).collect();
        let (word, anywhere) = (wordy[random.usize(..wordy.len())], random.usize(..parts.len()));
        match random.u8(..8) {
            0 => parts[anywhere] = "",
            1 => {
                parts[anywhere] = ["0", "99999999999", "-1", "é", "(", "*", "/", "+", "\n"][random.usize(..9)]
            }
            2..5 => parts[word] = parts[wordy[random.usize(..wordy.len())]],
            _ => parts[word] = vocabulary[random.usize(..vocabulary.len())],
        }
    }
    parts.concat()
}

fn check_engines(variant: &Variant, random: &mut fastrand::Rng) {
    game(&variant.to_text());
    let (mut fast, mut plain) = (variant.start(), variant.on(Engine::Plain).start());
    for _ in 0..40 {
        assert_eq!(
            (moves(&fast), fast.is_check(), fast.outcome()),
            (moves(&plain), plain.is_check(), plain.outcome()),
            "{fast:?}"
        );
        let legal = fast.legal_moves();
        let captures: Vec<_> = legal
            .iter()
            .copied()
            .filter(|mv| mv.arrival().is_some_and(|to| fast.piece_at(to).is_some()))
            .collect();
        let Some(mv) =
            random.choice(if captures.is_empty() || random.clone().bool() { legal } else { captures })
        else {
            break;
        };
        assert!(!fast.san(mv).is_empty());
        let _ =
            variant.position(&mutated(&fast.fen(), &["K", "e3", "moved", "7"], random)).map(|it| it.perft(1));
        fast.play(mv).unwrap();
        plain.play(mv).unwrap();
    }
}

#[test]
fn no_definition_panics_or_splits_the_engines() {
    let read = |folder| files(folder).into_iter().map(|file| std::fs::read_to_string(file).unwrap());
    let uncommented = |text: String| {
        text.lines().filter(|line| !line.trim().starts_with('#')).collect::<Vec<_>>().join("\n")
    };
    let conditions: Vec<String> =
        read("variants/conditions").chain(read("variants/pieces")).map(uncommented).collect();
    let settings = read("variants/formats").next().unwrap();
    let sections = settings.split("\n[").skip(1).map(|section| format!("[{section}"));
    let (pieces, scripts) = crate::chessv::SCRIPT.split_once("\nGame ").unwrap();
    let scripts = scripts.split("\nGame ").map(|script| format!("{pieces}\nGame {script}"));
    let games: Vec<String> = read("variants/games").chain(sections).chain(scripts).map(uncommented).collect();
    let all = [conditions.concat(), games.concat()].concat();
    let vocabulary: Vec<&str> =
        words(&all).into_iter().filter(|word| word.starts_with(char::is_alphanumeric)).collect();

    let count = std::env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap());
    let (mut loaded, mut failures) = (0, Vec::new());
    for seed in 0..count {
        let random = &mut fastrand::Rng::with_seed(seed);
        let is_game = random.bool();
        let text =
            mutated(random.choice(if is_game { &games } else { &conditions }).unwrap(), &vocabulary, random);
        let base = random.choice(["chess", "chess", "bulls-eye", "crazyhouse", "grasshopper"]).unwrap();
        let recipe = if is_game { Recipe::text(&text) } else { Recipe::named(base).with_text(&text) };
        let attempt = || recipe.compile().map(|variant| check_engines(&variant, &mut random.clone())).is_ok();
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)) {
            Ok(loads) => loaded += u64::from(loads),
            Err(_) => failures.push(format!("seed {seed}, on {base}:\n{text}")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(loaded > count / 20);
}
