//! The `Condition` command, and the built-in rules that its words stand for.
//!
//! What each word means is in `variants/popeye-conditions.tsv`.

mod arguments;

use super::draft::{Argument, Condition, Diagram, Term, Walk};
use super::keywords::{self, Keyword, Language};
use super::parser::Parser;
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::notation::long::Habit;
use crate::source::Span;
use arguments::Shape;

/// The `rules` rows for a base or one of its qualifiers, each with the shape of what follows that word.
fn rows(base: &str, qualifier: &str) -> impl Iterator<Item = (Keyword, Shape)> {
    keywords::class("rules").filter_map(move |row| {
        let rest = row.english.strip_prefix(base).filter(|it| it.is_empty() || it.starts_with(' '))?;
        Some((row, Shape::named(rest.trim_start().strip_prefix(qualifier)?.trim_start())?))
    })
}

/// Whether a list has this word, or names a group that has it.
fn includes(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word || keywords::find("group", it).is_some_and(|it| it.lists(word)))
}

impl Parser<'_> {
    pub fn conditions(&mut self, diagram: &mut Diagram) -> Result<(), Fault> {
        let (home_made, language) = (self.home_made, self.words.language);
        loop {
            let is_popeyes = |word: &str| !language.matches(word, keywords::class("condition")).is_empty();
            let own =
                self.words.take_as(|word| home_made.condition(word.text).filter(|_| !is_popeyes(word.text)));
            if let Some(name) = own {
                diagram.home_made.push(name.to_owned());
                continue;
            }
            let Some(keyword) = self.words.keyword(keywords::class("condition"))? else { return Ok(()) };
            let (span, mut parts) = (self.words.last(), keyword.meaning.split_whitespace());
            let base = parts.next().unwrap_or(keyword.english);
            if rows(base, "").next().is_none() {
                let names = [keyword.english, keyword.spelling(language)]
                    .map(|it| [it, &it.replace('&', "and")].map(|it| home_made.condition(it)));
                match names.into_iter().flatten().flatten().next() {
                    Some(name) => diagram.home_made.push(name.to_owned()),
                    None => self.refuse_condition(keyword),
                }
                continue;
            }
            let mut terms = Vec::new();
            for qualifier in [""].into_iter().chain(parts) {
                terms.push(self.term(base, qualifier)?);
            }
            let qualifiers = keywords::class("qualifier").filter(|it| includes(it.meaning, base));
            while let Some(qualifier) = self.qualifier(qualifiers.clone())? {
                terms.push(self.term(base, qualifier.english)?);
            }
            terms.retain(|it| keywords::find("default", &format!("{base} {}", it.qualifier)).is_none());
            let condition = Condition { base, terms, span: span.through(self.words.last()) };
            if let Err(fault) = condition.rules(language) {
                self.draft.faults.push(fault);
                self.skip_arguments();
            } else if let Some(known) = diagram.conditions.iter_mut().find(|it| it.base == base) {
                known.absorb(condition);
            } else {
                diagram.conditions.push(condition);
            }
        }
    }

    /// A word that could be several qualifiers is left for what follows, which may be a condition or a command.
    fn qualifier(&mut self, rows: impl Iterator<Item = Keyword>) -> Result<Option<Keyword>, Fault> {
        let language = self.words.language;
        Ok(self.words.take_as(|word| match language.matches(word.text, rows)[..] {
            [row] => Some(row),
            _ => None,
        }))
    }

    fn term(&mut self, base: &str, qualifier: &'static str) -> Result<Term, Fault> {
        let shapes: Vec<Shape> = rows(base, qualifier).map(|it| it.1).collect();
        let Some(&shape) = shapes.iter().find(|&&it| it != Shape::Nothing) else {
            return Ok(Term { qualifier, argument: Argument::Nothing });
        };
        match self.argument(shape)? {
            Argument::Nothing if !shapes.contains(&Shape::Nothing) => {
                Err(self.words.expected(shape.wanted()))
            }
            argument => Ok(Term { qualifier, argument }),
        }
    }

    fn refuse_condition(&mut self, keyword: Keyword) {
        let help = "a condition of that name in a file given to `--with` would stand for it";
        self.draft.faults.push(self.unsupported("condition", keyword).help(help));
        self.skip_arguments();
    }

    /// Passes over the squares, pieces and qualifiers of a condition that is not supported.
    fn skip_arguments(&mut self) {
        let language = self.words.language;
        let is_condition = |word: &str| {
            let is = |class| language.matches(word, keywords::class(class)).len() == 1;
            word.len() > 2 && is("condition") && !is("qualifier")
        };
        while !self.words.is_at_command(|_| true)
            && self.words.take_as(|it| (!is_condition(it.text)).then_some(())).is_some()
        {}
    }
}

impl Condition {
    pub fn spelling(&self, language: Language) -> String {
        let words = self.terms.iter().flat_map(|term| {
            let word = match term.qualifier {
                "" => language.say("condition", self.base),
                qualifier => language.say("qualifier", qualifier),
            };
            [word.to_owned(), term.argument.spelling()]
        });
        words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Takes in a second mention of the same condition.
    fn absorb(&mut self, other: Condition) {
        for term in other.terms {
            match self.terms.iter_mut().find(|it| it.qualifier == term.qualifier) {
                Some(known) => known.argument.absorb(term.argument),
                None => self.terms.push(term),
            }
        }
    }

    fn rules(&self, language: Language) -> Result<Vec<String>, Fault> {
        let mut all = Vec::new();
        for Term { qualifier, argument } in &self.terms {
            let (row, _) =
                rows(self.base, qualifier).find(|it| it.1 == argument.shape()).ok_or_else(|| {
                    Fault::new(
                        self.span,
                        format!("the condition `{}` is not supported", self.spelling(language)),
                    )
                })?;
            all.extend(additions(&argument.filled(row.meaning)));
        }
        Ok(all)
    }

    /// Whether a list names it, or one of its qualifiers as in `Circe.Super`.
    fn is_in(&self, list: &str) -> bool {
        let is_named = |it: &Term| includes(list, &format!("{}.{}", self.base, it.qualifier));
        includes(list, self.base) || self.terms.iter().any(is_named)
    }
}

fn additions(meaning: &str) -> impl Iterator<Item = String> {
    meaning.split(';').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned)
}

fn attributes(diagram: &Diagram) -> impl Iterator<Item = Keyword> {
    keywords::class("attribute").filter(|it| diagram.all_men().any(|man| man.attributes.contains(it)))
}

/// The built-in conditions that a diagram needs, for its conditions and its pieces' attributes.
pub(super) fn built_in(diagram: &Diagram, language: Language) -> Result<Vec<String>, Fault> {
    let mut all = Vec::new();
    for condition in &diagram.conditions {
        all.extend(condition.rules(language)?);
    }
    for attribute in attributes(diagram) {
        let fits = |row: &Keyword| match row.english.split_once(' ') {
            Some((word, under)) => {
                word == attribute.english && diagram.conditions.iter().any(|it| it.is_in(under))
            }
            None => row.english == attribute.english,
        };
        let row = keywords::class("marked").find(fits).ok_or_else(|| {
            Fault::new(
                diagram.span,
                format!("the attribute `{}` is not supported", attribute.spelling(language)),
            )
        })?;
        all.extend(additions(row.meaning));
    }
    // A bare name adds nothing to the same name with settings.
    let named = all.clone();
    all.retain(|word| {
        !named.iter().any(|it| it.strip_prefix(word.as_str()).is_some_and(|it| it.starts_with('(')))
    });
    all.sort();
    all.dedup();
    Ok(all)
}

/// What a diagram has that a list names: each with its place, and as a message calls it.
fn named_in(list: &str, diagram: &Diagram, starters: &[Side], language: Language) -> Vec<(Span, String)> {
    let conditions = diagram.conditions.iter().filter(|it| it.is_in(list));
    let marked = attributes(diagram).filter(|it| includes(list, &format!("piece.{}", it.english)));
    let is_listed = |walk: &&Walk| match list.strip_prefix("other.") {
        Some(group) => !includes(group, &walk.name),
        None => includes(list, &walk.name),
    };
    let fairy = diagram.all_men().map(|man| &man.walk).find(is_listed);
    let others = (marked.map(|it| format!("the attribute `{}`", it.spelling(language))))
        .chain(
            (includes(list, "Neutrals") && diagram.all_men().any(|man| man.is_neutral))
                .then(|| "a neutral piece".to_owned()),
        )
        .chain(fairy.map(|it| format!("the piece `{}`", it.code)))
        .chain(
            starters.iter().filter(|it| includes(list, &it.to_string())).map(|it| format!("{it} to begin")),
        );
    let conditions = conditions.map(|it| (it.span, format!("`{}`", it.spelling(language))));
    conditions.chain(others.map(|it| (diagram.span, it))).collect()
}

/// A warning or an error for each pair of words that does not give Popeye's game.
pub(super) fn clashes(diagram: &Diagram, starters: &[Side], language: Language) -> Vec<Fault> {
    if diagram.conditions.is_empty() && attributes(diagram).next().is_none() {
        return Vec::new();
    }
    let clash = |row: Keyword, is_refused: bool| {
        let (first, second) = row.english.split_once(' ')?;
        let is_qualified = second.contains('.');
        let (here, first) = named_in(first, diagram, starters, language).into_iter().next()?;
        let (there, second) = named_in(second, diagram, starters, language)
            .into_iter()
            .find(|it| is_qualified || it.1 != first)?;
        let subject = if first == second { first } else { format!("{first} with {second}") };
        let fault = match is_refused {
            true => Fault::new(here, format!("{subject} is not supported")),
            false => Fault::warning(here, format!("{subject} is solved by heterodox's own rules")),
        };
        Some(fault.label(there, "").help(row.meaning))
    };
    let refused = keywords::class("refused").filter_map(|row| clash(row, true));
    refused.chain(keywords::class("differs").filter_map(|row| clash(row, false))).collect()
}

/// Whether a side may have any number of kings.
pub(super) fn counts_no_kings(diagram: &Diagram) -> bool {
    diagram.conditions.iter().any(|it| it.is_in("AnyKings"))
}

/// How Popeye writes moves under these conditions.
pub(super) fn habits(diagram: &Diagram) -> Vec<Habit> {
    let applies = |row: &Keyword| !named_in(row.english, diagram, &[], Language::English).is_empty();
    keywords::class("habit").filter(applies).filter_map(|row| Habit::named(row.meaning)).collect()
}
