//! A section's settings together with those that it inherits.

use std::collections::BTreeMap;

use super::keys::{self, Sort};
use crate::board::file_name;
use crate::diagnostic::{Fault, MOST_FAULTS, either};
use crate::ir::Name;
use crate::source::Span;

pub(super) const SIDES: [&str; 2] = ["White", "Black"];

#[derive(Clone)]
pub(super) struct Type {
    /// The key that defines it, by which inherited settings know it.
    pub key: String,
    pub letter: char,
    pub betza: Name,
}

#[derive(Default)]
pub(super) struct Config {
    pub types: Vec<Type>,
    /// Letters of pieces are replaced by their types' keys, and files by their numbers.
    values: BTreeMap<String, Name>,
    pub header: Span,
    pub faults: Vec<Fault>,
}

impl Config {
    pub fn at(header: Span) -> Config {
        Config { header, ..Config::default() }
    }

    pub fn apply(&mut self, settings: &[(Name, Name)]) {
        let mut written: BTreeMap<String, Name> = BTreeMap::new();
        for (key, value) in settings {
            written.insert(
                key.text.to_lowercase(),
                Name { text: value.text.trim_matches('"').to_owned(), span: key.span.through(value.span) },
            );
        }
        for key in keys::types() {
            if let Some(fault) =
                written.remove(&key.to_lowercase()).and_then(|value| self.define(key, value).err())
            {
                self.faults.push(fault);
            }
        }
        for (key, sort) in keys::options() {
            let Some(value) = written.remove(&key.to_lowercase()) else { continue };
            let text = match self.normalised(*sort, &value.text) {
                // Pairs add to the inherited ones.
                Ok(text) if *sort == Sort::Pairs => format!("{} {text}", self.text(key).unwrap_or("")),
                Ok(text) => text,
                Err(why) => {
                    self.faults.push(Fault::new(value.span, format!("`{key}` {why}")));
                    continue;
                }
            };
            let general = if key == "pawnTypes" {
                vec!["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]
            } else {
                vec![key.as_str()]
            };
            for key in
                general.into_iter().flat_map(|key| ["", "White", "Black"].map(|side| format!("{key}{side}")))
            {
                self.values.insert(key, Name { text: text.clone(), span: value.span });
            }
        }
        let unknown = settings.iter().filter(|(key, _)| written.contains_key(&key.text.to_lowercase()));
        for (key, _) in unknown.take(MOST_FAULTS.saturating_sub(self.faults.len())) {
            let known: Vec<String> =
                keys::types().chain(keys::options().iter().map(|it| it.0.clone())).collect();
            let fault = Fault::new(key.span, format!("the key `{key}` is not known"));
            self.faults.push(fault.suggest(&key.text, known.iter().map(String::as_str)));
        }
    }

    fn define(&mut self, key: String, value: Name) -> Result<(), Fault> {
        let (letter, betza) = value
            .text
            .split_once(':')
            .map_or((&*value.text, None), |(letter, betza)| (letter, Some(betza.trim())));
        let letter = letter
            .trim()
            .to_ascii_lowercase()
            .parse::<char>()
            .ok()
            .filter(|&it| it == '-' || it.is_ascii_alphabetic());
        let letter = letter.ok_or_else(|| {
            Fault::new(value.span, format!("`{key}` takes a letter, or `-` to remove the piece"))
        })?;
        let predefined = keys::TYPES.iter().find(|it| it.0 == key).map(|it| it.1);
        let betza = match (predefined, betza) {
            (Some(_), Some(_)) => {
                return Err(Fault::new(
                    value.span,
                    format!("`{key}` has fixed moves; use a `customPiece` for others"),
                ));
            }
            (None, None) if key != "king" && letter != '-' => {
                return Err(Fault::new(value.span, "expected a letter and its moves, as in `p:mfWcfF`"));
            }
            _ => betza.or(predefined).unwrap_or("K"),
        };
        // A type that loses its letter is gone, also from the promotions.
        let is_gone = |it: &&Type| if it.key == key { letter == '-' } else { it.letter == letter };
        let gone: Vec<String> = self.types.iter().filter(is_gone).map(|it| it.key.clone()).collect();
        for (_, list) in self.values.iter_mut().filter(|(key, _)| key.starts_with("promotionPieceTypes")) {
            list.text = list
                .text
                .split_whitespace()
                .filter(|it| !gone.iter().any(|gone| gone == it))
                .collect::<Vec<_>>()
                .join(" ");
        }
        self.types.retain(|it| it.key != key && it.letter != letter);
        self.types.extend((letter != '-').then(|| Type {
            key,
            letter,
            betza: Name { text: betza.to_owned(), span: value.span },
        }));
        Ok(())
    }

    fn normalised(&self, sort: Sort, text: &str) -> Result<String, String> {
        let word = text.to_lowercase();
        let type_of = |letter: char| {
            let found = self.types.iter().find(|it| it.letter == letter).map(|it| it.key.clone());
            found.ok_or_else(|| format!("names `{letter}`, which is no piece's letter"))
        };
        let number = |text: &str| {
            text.parse::<u16>().map(|it| it.to_string()).map_err(|_| "takes a number".to_owned())
        };
        match sort {
            Sort::Flag => self.normalised(Sort::Word(&["true", "false"]), text),
            Sort::Word(words) if !words.contains(&word.as_str()) => Err(format!("is {}", either(words))),
            Sort::Number => number(&word),
            Sort::File => match word.as_bytes() {
                &[letter @ b'a'..=b'z'] => Ok((letter - b'a' + 1).to_string()),
                _ => number(&word).map_err(|_| "takes a file's letter or number".to_owned()),
            },
            Sort::Region => {
                match word.split_whitespace().find(|&square| square != "-" && pattern(square).is_none()) {
                    Some(square) => {
                        Err(format!("has `{square}`, which is not a square such as `e4`, `*4` or `e*`"))
                    }
                    None => Ok(word),
                }
            }
            Sort::Types => {
                let letters = word.chars().filter(|letter| !" -".contains(*letter));
                Ok(letters
                    .map(|it| if it == '*' { Ok(it.to_string()) } else { type_of(it) })
                    .collect::<Result<Vec<_>, _>>()?
                    .join(" "))
            }
            Sort::Pairs => {
                let pair =
                    |pair: &str| match pair.split_once(':').map(|(first, second)| (first.parse(), second)) {
                        Some((Ok(first), second)) => {
                            let second = if second == "-" {
                                Ok(String::new())
                            } else {
                                number(second).or_else(|_| type_of(second.parse().unwrap_or('?')))
                            };
                            Ok(format!("{}:{}", type_of(first)?, second?))
                        }
                        _ => Err("takes pairs such as `p:q`".to_owned()),
                    };
                Ok(word
                    .split_whitespace()
                    .filter(|&it| it != "-")
                    .map(pair)
                    .collect::<Result<Vec<_>, _>>()?
                    .join(" "))
            }
            Sort::Text => Ok(text.to_owned()),
            _ => Ok(word),
        }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|value| value.text.as_str())
    }

    pub fn located(&self, span: Span) -> Span {
        if span == Span::default() { self.header } else { span }
    }

    pub fn span(&self, key: &str) -> Span {
        self.located(self.values.get(key).map_or(Span::default(), |value| value.span))
    }

    /// A flag that is off unless set.
    pub fn on(&self, key: &str) -> bool {
        self.text(key) == Some("true")
    }

    /// A flag that is on unless cleared.
    pub fn stays_on(&self, key: &str) -> bool {
        self.text(key) != Some("false")
    }

    pub fn number(&self, key: &str, default: usize) -> usize {
        self.text(key).and_then(|text| text.parse().ok()).unwrap_or(default)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.number("maxFile", 8), self.number("maxRank", 8))
    }

    pub fn has(&self, key: &str) -> bool {
        self.types.iter().any(|it| it.key == key)
    }

    /// The listed types that the game has, and `*` if that is listed.
    pub fn list<'a>(&'a self, key: &str, default: &'a str) -> Vec<&'a str> {
        self.text(key).unwrap_or(default).split_whitespace().filter(|&it| it == "*" || self.has(it)).collect()
    }

    /// What a list of pairs gives for a type.
    pub fn paired(&self, key: &str, of: &str) -> Option<&str> {
        let mut pairs = self.text(key)?.split_whitespace().rev().filter_map(|pair| pair.split_once(':'));
        pairs.find(|pair| pair.0 == of).map(|pair| pair.1).filter(|it| !it.is_empty())
    }

    /// Files and ranks, from 1.
    pub fn squares(&self, key: &str, default: &str) -> Vec<(usize, usize)> {
        let (files, ranks) = self.size();
        let patterns: Vec<_> =
            self.text(key).unwrap_or(default).split_whitespace().filter_map(pattern).collect();
        let all = (1..=ranks).flat_map(|rank| (1..=files).map(move |file| (file, rank)));
        all.filter(|&(file, rank)| {
            patterns.iter().any(|it| it.0.is_none_or(|it| it == file) && it.1.is_none_or(|it| it == rank))
        })
        .collect()
    }

    /// Squares as an expression.
    pub fn spelled(&self, squares: &[(usize, usize)]) -> String {
        let (files, ranks) = self.size();
        let runs = squares.chunk_by(|a, b| (a.0 + 1, a.1) == *b);
        let run = |run: &[(usize, usize)]| match run {
            [first, .., last] => format!("{}..{}", square(*first), square(*last)),
            _ => square(run[0]),
        };
        match squares.len() {
            0 => "nowhere".to_owned(),
            count if count == files * ranks => "everywhere".to_owned(),
            _ => runs.map(run).collect::<Vec<_>>().join(" "),
        }
    }

    /// The region that a key with a `White` and a `Black` form gives to the side in question.
    pub fn region(&self, key: &str, defaults: [&str; 2]) -> String {
        by_side(
            [0, 1].map(|side| self.spelled(&self.squares(&format!("{key}{}", SIDES[side]), defaults[side]))),
        )
    }
}

pub(super) fn by_side([white, black]: [String; 2]) -> String {
    if white == black { white } else { format!("(if us is white then {white} else {black})") }
}

pub(super) fn square((file, rank): (usize, usize)) -> String {
    format!("{}{rank}", file_name(file.clamp(1, 26) - 1))
}

/// A file and a rank, either of which may be any.
fn pattern(text: &str) -> Option<(Option<usize>, Option<usize>)> {
    let file = match text.bytes().next()? {
        b'*' => None,
        letter @ b'a'..=b'z' => Some(usize::from(letter - b'a') + 1),
        _ => return None,
    };
    Some((file, if &text[1..] == "*" { None } else { Some(text[1..].parse().ok()?) }))
}
