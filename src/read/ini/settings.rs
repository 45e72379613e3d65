//! Applies the lines of a section to what it inherits.

use std::collections::BTreeMap;

use super::config::{Config, SIDES, Type, pattern};
use super::keys::{self, Sort};
use crate::diagnostic::{Fault, MOST_FAULTS, either};
use crate::ir::Name;
use crate::source::Span;

pub(super) struct Setting {
    pub key: Name,
    pub value: Name,
    pub is_indented: bool,
    /// Whether blanks or a comment follow the value.
    pub has_tail: bool,
}

impl Config {
    pub fn apply(&mut self, settings: &[Setting]) {
        let mut written = BTreeMap::new();
        for setting in settings {
            if setting.value.text.is_empty() {
                let message = format!("`{}` has no value, so it stays as it was", setting.key);
                self.faults.push(Fault::warning(setting.key.span, message).help("`-` is the empty list"));
            } else {
                written.insert(setting.key.text.to_lowercase(), setting);
            }
        }
        let sets_choices = written.contains_key("promotionpiecetypes");
        for key in keys::types() {
            let Some(setting) = written.remove(&key.to_lowercase()) else { continue };
            let value = self.value_of(setting, &key, key == "king" && setting.value.text.len() == 1);
            if let Err(fault) = self.define(key, value, sets_choices) {
                self.faults.push(fault);
            }
        }
        let mut double_step = [None, None];
        for (key, sort) in keys::options() {
            let Some(setting) = written.remove(&key.to_lowercase()) else { continue };
            let word = setting.value.text.to_lowercase();
            let is_exact = matches!(sort, Sort::Flag | Sort::Word(_)) && word != "false" && word != "none";
            let value = self.value_of(setting, key, is_exact);
            match (self.normalised(*sort, &value.text), key.as_str()) {
                (Err(why), _) => self.faults.push(Fault::new(value.span, format!("`{key}` {why}"))),
                (Ok(text), "doubleStepRank") => double_step[1] = Some(Name { text, ..value }),
                (Ok(text), "doubleStepRankMin") => double_step[0] = Some(Name { text, ..value }),
                (Ok(text), _) => {
                    self.double_step_ranks(std::mem::take(&mut double_step));
                    self.set(key, *sort, Name { text, ..value });
                }
            }
        }
        self.double_step_ranks(double_step);
        let unknown =
            settings.iter().map(|it| &it.key).filter(|it| written.contains_key(&it.text.to_lowercase()));
        for key in unknown.take(MOST_FAULTS.saturating_sub(self.faults.len())) {
            let known: Vec<String> =
                keys::types().chain(keys::options().iter().map(|it| it.0.clone())).collect();
            let fault = Fault::new(key.span, format!("the key `{key}` is not known"));
            self.faults.push(fault.suggest(&key.text, known.iter().map(String::as_str)));
        }
    }

    /// Takes a line as it is meant, and warns if the engine would not. `is_exact` if the value must stand alone.
    fn value_of(&mut self, setting: &Setting, key: &str, is_exact: bool) -> Name {
        let (text, span) =
            (setting.value.text.trim_matches('"'), setting.key.span.through(setting.value.span));
        let cause = if setting.is_indented {
            "it is indented".to_owned()
        } else if setting.key.text != key {
            format!("the key is spelled `{key}`")
        } else if keys::is_ours(key) {
            format!("it has no key `{key}`")
        } else if is_exact && setting.has_tail {
            "blanks or a comment follow the value".to_owned()
        } else if text != setting.value.text || (is_exact && key != "king" && text != text.to_lowercase()) {
            "the value has quotes or capitals".to_owned()
        } else {
            String::new()
        };
        if !cause.is_empty() && setting.key.span != Span::default() {
            let message = format!("this line counts here, but Fairy-Stockfish misses it because {cause}");
            self.faults.push(Fault::warning(span, message));
        }
        Name { text: text.to_owned(), span }
    }

    fn set(&mut self, key: &str, sort: Sort, mut value: Name) {
        let general: &[&str] = match key {
            "promotionRank" => {
                return self.set_ranks(
                    "promotionRegion",
                    &value,
                    value.text.parse().unwrap_or(8),
                    self.size().1,
                );
            }
            "dropOnTop" if value.text == "true" => {
                "top".clone_into(&mut value.text);
                &["enclosingDrop"]
            }
            "whiteFlag" => &["flagRegionWhite"],
            "blackFlag" => &["flagRegionBlack"],
            "whiteDropRegion" => &["dropRegionWhite"],
            "blackDropRegion" => &["dropRegionBlack"],
            "castlingRookPiece" => &["castlingRookPieces"],
            "pawnTypes" => &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"],
            _ => &[key],
        };
        // Pairs add to the inherited ones.
        if sort == Sort::Pairs {
            value.text = format!("{} {}", self.text(key).unwrap_or(""), value.text);
        }
        for key in general.iter().flat_map(|key| ["", "White", "Black"].map(|side| format!("{key}{side}"))) {
            self.values.insert(key, value.clone());
        }
    }

    /// The older way to give the double step's region: its first and its last rank.
    fn double_step_ranks(&mut self, [first, last]: [Option<Name>; 2]) {
        let rank = |value: &Name| value.text.parse().unwrap_or(2);
        match (first, last) {
            (first, Some(last)) => {
                if let Some(first) = first.filter(|it| rank(it) != 2) {
                    let message =
                        "beside `doubleStepRank`, Fairy-Stockfish skips this and starts from the second rank";
                    let help = "it does so here too; `doubleStepRegionWhite` and `doubleStepRegionBlack` take any ranks";
                    self.faults.push(Fault::warning(first.span, message).help(help));
                }
                self.set_ranks("doubleStepRegion", &last, 2, rank(&last));
            }
            (Some(first), None) => self.set_ranks("doubleStepRegion", &first, rank(&first), 2),
            (None, None) => {}
        }
    }

    /// Gives each side a region of its own ranks.
    fn set_ranks(&mut self, key: &str, line: &Name, first: usize, last: usize) {
        let count = self.size().1;
        for side in SIDES {
            let own =
                (first..=last.min(count)).map(|rank| if side == "White" { rank } else { count + 1 - rank });
            let text = own.map(|rank| format!("*{rank} ")).collect();
            self.values.insert(format!("{key}{side}"), Name { text, span: line.span });
        }
    }

    fn define(&mut self, key: String, value: Name, sets_choices: bool) -> Result<(), Fault> {
        let (letter, betza) = value
            .text
            .split_once(':')
            .map_or((&*value.text, None), |(letter, betza)| (letter, Some(betza.trim())));
        let letter = letter.trim().to_ascii_lowercase().parse::<char>().ok();
        let letter = letter.filter(|&it| it == '-' || it.is_ascii_alphabetic()).ok_or_else(|| {
            Fault::new(value.span, format!("`{key}` takes a letter, or `-` to remove the piece"))
        })?;
        let predefined = keys::TYPES.iter().find(|it| it.0 == key).map(|it| it.1);
        let betza = match (predefined, betza) {
            (Some(_), Some(_)) => {
                let message = format!("`{key}` has fixed moves; use a `customPiece` for others");
                return Err(Fault::new(value.span, message));
            }
            (None, None) if key != "king" && letter != '-' => {
                return Err(Fault::new(value.span, "expected a letter and its moves, as in `p:mfWcfF`"));
            }
            _ => betza.or(predefined).unwrap_or("K"),
        };
        // The type that had this letter is gone, also from the promotions, even if it is this same type.
        let gone =
            self.types.iter().find(|it| if letter == '-' { it.key == key } else { it.letter == letter });
        let gone = gone.map_or(String::new(), |it| it.key.clone());
        let mut was_choice = false;
        for (_, list) in self.values.iter_mut().filter(|(key, _)| key.starts_with("promotionPieceTypes")) {
            was_choice |= list.text.split_whitespace().any(|it| it == gone);
            list.text = list.text.split_whitespace().filter(|&it| it != gone).collect::<Vec<_>>().join(" ");
        }
        if was_choice && gone == key && letter != '-' && !sets_choices {
            let message = format!(
                "giving `{key}` its letter again takes it out of the promotions, as in Fairy-Stockfish"
            );
            self.faults.push(Fault::warning(value.span, message).help("`promotionPieceTypes` puts it back"));
        }
        for list in SIDES.iter().map(|side| format!("enPassantTypes{side}")).filter(|_| betza.contains('e')) {
            let text = format!("{} {key}", self.text(&list).unwrap_or("pawn"));
            self.values.insert(list, Name { text, span: value.span });
        }
        self.types.retain(|it| it.key != key && it.letter != letter);
        let betza = Name { text: betza.to_owned(), span: value.span };
        self.types.extend((letter != '-').then_some(Type { key, letter, betza }));
        Ok(())
    }

    fn type_of(&self, letter: char) -> Result<String, String> {
        let found = self.types.iter().find(|it| it.letter == letter).map(|it| it.key.clone());
        found.ok_or_else(|| format!("names `{letter}`, which is no piece's letter"))
    }

    fn normalised(&self, sort: Sort, text: &str) -> Result<String, String> {
        let word = text.to_lowercase();
        let number = |text: &str| {
            text.parse::<u16>().map(|it| it.to_string()).map_err(|_| "takes a number from 0 up".to_owned())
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
                let squares: Vec<&str> = word.split_whitespace().take_while(|&it| it != "-").collect();
                match squares.iter().find(|square| pattern(square).is_none()) {
                    Some(square) => {
                        Err(format!("has `{square}`, which is not a square such as `e4`, `*4` or `e*`"))
                    }
                    None => Ok(squares.join(" ")),
                }
            }
            Sort::Types | Sort::TypesOrAll | Sort::Type | Sort::TypeOrAll => {
                let takes_all = matches!(sort, Sort::TypesOrAll | Sort::TypeOrAll);
                let letters = word.chars().take_while(|&it| it != '-').filter(|it| !it.is_whitespace());
                let each =
                    |it: char| if it == '*' && takes_all { Ok(it.to_string()) } else { self.type_of(it) };
                let mut types = letters.map(each).collect::<Result<Vec<_>, _>>()?;
                Ok(match sort {
                    Sort::Type => types.pop().unwrap_or_default(),
                    Sort::TypeOrAll => types.pop().unwrap_or("*".to_owned()),
                    _ => types.join(" "),
                })
            }
            Sort::Pairs => {
                let pair = |pair: &str| {
                    let parts =
                        pair.split_once(':').and_then(|(first, second)| Some((first.parse().ok()?, second)));
                    let (first, second) = parts.ok_or("takes pairs such as `p:q`")?;
                    let second = match second {
                        "-" => String::new(),
                        _ => number(second).or_else(|_| self.type_of(second.parse().unwrap_or('?')))?,
                    };
                    Ok::<_, String>(format!("{}:{second}", self.type_of(first)?))
                };
                let pairs = word.split_whitespace().filter(|&it| it != "-").map(pair);
                Ok(pairs.collect::<Result<Vec<_>, _>>()?.join(" "))
            }
            Sort::Text => Ok(text.to_owned()),
            _ => Ok(word),
        }
    }
}
