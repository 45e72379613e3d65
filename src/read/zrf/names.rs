//! Names and letters of our language for those of a file.

use std::collections::HashSet;

use crate::read::{native, slug};

/// Names that this reader writes itself, and words that would be misread in an expression.
const KEPT: [&str; 14] = [
    "mark",
    "leg-from",
    "leg-to",
    "turn",
    "chain",
    "chain-type",
    "next-type",
    "any",
    "no",
    "every",
    "count",
    "each",
    "as",
    "freely",
];
const ORTHODOX: [(&str, &str); 6] =
    [("king", "K"), ("queen", "Q"), ("rook", "R"), ("bishop", "B"), ("knight", "N"), ("pawn", "P")];

#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// The word itself if that is free, and otherwise as `fresh`.
    pub fn plain(&mut self, word: &str, suffix: &str) -> String {
        let name = slug(word, "");
        let is_free = native::is_free(&name) && !KEPT.contains(&name.as_str());
        if is_free && self.0.insert(name.clone()) { name } else { self.fresh(word, suffix) }
    }

    /// A new name that ends in the suffix, or in that and a number.
    pub fn fresh(&mut self, word: &str, suffix: &str) -> String {
        let stem = slug(word, "the");
        let stem = stem.strip_suffix(&format!("-{suffix}")).unwrap_or(&stem);
        let stem =
            if stem.starts_with(|c: char| c.is_ascii_digit()) { format!("n{stem}") } else { stem.to_owned() };
        let number = |count: usize| if count == 1 { String::new() } else { format!("-{count}") };
        let mut names = (1..).map(|count| format!("{stem}-{suffix}{}", number(count)));
        names
            .find(|name| !KEPT.contains(&name.as_str()) && self.0.insert(name.clone()))
            .expect("numbers never run out")
    }
}

/// A letter for each piece: its `notation`, the orthodox one, or else one of its name if possible.
pub(super) fn letters(pieces: &[(&str, Option<&str>)]) -> Vec<String> {
    let mut letters: Vec<Option<String>> = vec![None; pieces.len()];
    let alphabet = || ('A'..='Z').map(String::from);
    for round in 0..4 {
        for (index, &(name, notation)) in pieces.iter().enumerate() {
            let own =
                name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase().to_string());
            let is_letter = |text: &&str| text.len() == 1 && text.bytes().all(|c| c.is_ascii_uppercase());
            let wishes: Vec<String> = match round {
                0 => notation.filter(is_letter).map(String::from).into_iter().collect(),
                1 => ORTHODOX
                    .iter()
                    .filter(|it| it.0.eq_ignore_ascii_case(name))
                    .map(|it| it.1.to_owned())
                    .collect(),
                2 => own.take(1).collect(),
                _ => own
                    .chain(alphabet())
                    .chain(alphabet().flat_map(|a| alphabet().map(move |b| format!("{a}{b}"))))
                    .collect(),
            };
            if letters[index].is_none() {
                letters[index] =
                    wishes.into_iter().find(|wish| !letters.iter().flatten().any(|it| it == wish));
            }
        }
    }
    letters.into_iter().flatten().collect()
}

/// A square's name with only the characters that ours may have.
pub(crate) fn square_name(name: &str) -> String {
    name.chars().take(36).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}
