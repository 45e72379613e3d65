//! Writes games by the productions of `productions.txt`. The bytes of an input make each choice, so a
//! fuzzer that keeps an input keeps a game.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Below this, each name takes one of its first two forms, which name nothing further.
const MOST_DEPTH: usize = 7;

static PRODUCTIONS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let paragraphs = include_str!("productions.txt").split("\n\n").filter(|it| !it.starts_with('#'));
    let production = |paragraph: &'static str| {
        let (name, forms) = paragraph.split_once(":\n").expect("a paragraph opens with its name");
        (name, forms.lines().flat_map(|line| line.split(" | ")).map(str::trim).collect())
    };
    paragraphs.map(production).collect()
});

pub fn definition(choices: &[u8]) -> String {
    expand("$game$", 0, &mut choices.iter().copied())
}

fn expand(form: &str, depth: usize, choices: &mut impl Iterator<Item = u8>) -> String {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 0 {
            return part.to_owned();
        }
        let forms = &PRODUCTIONS[part];
        let count = if depth < MOST_DEPTH { forms.len() } else { 2 };
        expand(forms[usize::from(choices.next().unwrap_or(0)) % count], depth + 1, choices)
    };
    form.split('$').enumerate().map(part).collect()
}
