//! Reads the `.variant` language.

mod action;
mod expr;
mod nesting;
mod piece;
mod slips;
mod statement;

use super::library;
use super::syntax::{self, Place};
use crate::diagnostic::{Fault, MOST_FAULTS};
use crate::ir::{Argument, BuiltIn, Expr, Item, Name, Reference, Statement, Unit, UnitKind, Word};
use crate::source::{Span, lines};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/variant.pest"]
struct Grammar;

type Tree<'i> = syntax::Tree<'i, Rule>;
type Read<T> = Result<T, Fault>;

const STATEMENTS: &str = "`board`, `start`, `piece`, `royal`, `use`, `zone`, `define`, `redefine`, `any`, `forbid`, \
                          `after`, `require`, `prefer`, `castle`, `drop`, `remove`, `remember`, `win`, `lose`, `draw`";

/// Whether a text is in this language: some line opens a game, a condition or a piece.
pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(opens_unit)
}

fn opens_unit(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or("");
    let words: Vec<String> = code.split_whitespace().take(4).map(str::to_lowercase).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["variant" | "condition", _] | ["variant" | "condition", _, "extends", ..] => true,
        ["variant" | "condition" | "piece", ..] if line.contains('{') => true,
        ["piece", _, _, "moves" | "captures" | "counts" | "looks"] | ["royal", "piece", ..] => true,
        _ => false,
    }
}

/// Where the first unit begins, if there is prose above it. That may be a unit misspelt, so it is warned of.
fn below_title(text: &str, source: u32, faults: &mut Vec<Fault>) -> usize {
    let Some((start, _)) = lines(text).find(|(_, line)| opens_unit(line)) else { return 0 };
    let is_code = |&(_, line): &(usize, &str)| !line.trim().is_empty() && !line.trim().starts_with('#');
    let title: Vec<_> = lines(&text[..start]).filter(is_code).collect();
    let is_prose = |&(_, line): &(usize, &str)| {
        !line.contains(['{', '}']) && parse(Rule::alone, line, Place::For(Span::default())).is_err()
    };
    let Some((&(first, _), &(last, line))) = title.first().zip(title.last()) else { return 0 };
    if title.len() > MOST_FAULTS || !title.iter().all(is_prose) {
        return 0;
    }
    let fault = Fault::warning(Span::new(source, first, last + line.len()), "this is taken for a title");
    faults.push(fault.help("a `#` before it makes it a comment"));
    start
}

/// Reads every unit of a file. Statements with errors are reported and left out.
pub(super) fn units<'t>(text: &'t str, source: u32, faults: &mut Vec<Fault>) -> Vec<Unit> {
    let file = nesting::check(text, source).and_then(|()| {
        let start = below_title(text, source, faults);
        let parsed = parse(Rule::file, &text[start..], Place::At(source, start));
        parsed.map_err(|fault| slips::open_brace(text, source).unwrap_or_else(|| slips::advised(fault, text)))
    });
    let file = match file {
        Ok(file) => file,
        Err(fault) => {
            faults.push(fault);
            return Vec::new();
        }
    };
    let (mut units, mut broken) = (Vec::new(), 0);
    for tree in file.parts().filter(|tree| tree.rule() != Rule::EOI) {
        let (kind, name, parts) = match tree.word() {
            Some(UnitKind::Piece) | None => (UnitKind::Piece, tree.get(Rule::name), vec![tree.clone()]),
            Some(kind) => {
                let body = tree.parts().skip_while(|part| part.rule() != Rule::open).skip(1);
                (kind, tree.get(Rule::title), body.filter(|part| part.rule() != Rule::close).collect())
            }
        };
        let mut unit = Unit {
            kind,
            name: name.lowercase(),
            about: comment_above(text, tree.span().start as usize),
            is_main: false,
            deferred: None,
            parent: tree
                .find(Rule::reference)
                .and_then(|it| reference(&it, None).map_err(|it| faults.push(it)).ok()),
            uses: Vec::new(),
            faults: Vec::new(),
            items: Vec::new(),
        };
        let with_uses = |part: Tree<'t>| part.all(Rule::uses).chain([part.clone()]).collect::<Vec<_>>();
        for part in parts.into_iter().flat_map(with_uses) {
            match part.rule() {
                Rule::broken if broken == MOST_FAULTS => {}
                Rule::broken => {
                    broken += 1;
                    faults.push(slips::advised(explain(&part, text), text));
                }
                Rule::uses => {
                    for used in part.all(Rule::used) {
                        let letter = used.find(Rule::letter).map(|letter| letter.verbatim());
                        match reference(&used.get(Rule::reference), letter) {
                            Ok(reference) => unit.uses.push(reference),
                            Err(fault) => faults.push(fault),
                        }
                    }
                }
                _ => match statement::items(&part) {
                    Ok(items) => unit.items.extend(items),
                    Err(fault) => faults.push(fault),
                },
            }
        }
        units.push(unit);
    }
    units
}

/// A statement that another reader wrote to say what `span` means.
pub(super) fn item(text: &str, span: Span) -> Read<Item> {
    let tree = parse(Rule::alone, text, Place::For(span))?;
    Ok(Item { statement: statement::read(&tree.first())?, span, origin: 0 })
}

/// An expression that another reader wrote to say what `span` means.
pub(super) fn expression(text: &str, span: Span) -> Read<Expr> {
    match item(&format!("require {text}"), span)?.statement {
        Statement::Requirement(expr) => Ok(expr),
        _ => unreachable!("`require` opens a requirement"),
    }
}

/// Whether a word is free to name a piece or a zone.
pub(super) fn is_name(word: &str) -> bool {
    let parsed = parse(Rule::name, word, Place::For(Span::default()));
    parsed.is_ok_and(|tree| tree.text() == word) && BuiltIn::from_word(word).is_none()
}

/// Whether it also hides none of the definitions that every game has.
pub(super) fn is_free(word: &str) -> bool {
    let prelude = library::text(library::PRELUDE.as_ref()).unwrap_or("");
    is_name(word) && ![" ", "("].iter().any(|next| prelude.contains(&format!("define {word}{next}")))
}

fn parse(rule: Rule, text: &str, place: Place) -> Read<Tree<'_>> {
    Tree::parse::<Grammar>(rule, text, place, describe)
}

/// Parses a broken statement alone, for the reason.
fn explain(broken: &Tree, text: &str) -> Fault {
    let rest = &text[broken.span().start as usize..];
    parse(Rule::alone, rest, broken.place()).err().unwrap_or_else(|| broken.fault("this is not a statement"))
}

fn describe(rule: Rule) -> Option<String> {
    let name = format!("{rule:?}");
    if let Some(keyword) = name.strip_prefix("k_") {
        return Some(format!("`{}`", keyword.replace('_', "-")));
    }
    let words = match rule {
        Rule::name | Rule::names | Rule::title | Rule::reference | Rule::used | Rule::castler => "a name",
        Rule::parameter => "a name",
        Rule::letter => "a capital letter",
        Rule::number => "a number",
        Rule::square | Rule::edge | Rule::area => "a square",
        Rule::string => "text in double quotes",
        Rule::xbetza => "XBetza",
        Rule::expr | Rule::sum | Rule::operand | Rule::argument => "a value",
        Rule::operator | Rule::comparison => "an operator",
        Rule::direction => "a direction",
        Rule::path | Rule::sequence => "a path",
        Rule::row | Rule::cell => "`.`, `!`, `*`, a piece's letter",
        Rule::event => "`move`, `capture`, `quiet move`, `castling`",
        Rule::movement => "`moves`, `captures`",
        Rule::promotion => "`promotes`, `may`",
        Rule::alone => STATEMENTS,
        Rule::guard => "`when`",
        Rule::otherwise => "`else`",
        Rule::selection => "`piece`, `enemy`, `friend`, `square`",
        Rule::open | Rule::block | Rule::statements | Rule::table => "`{`",
        Rule::close => "`}`",
        Rule::right => "`)`",
        Rule::comma => "`,`",
        Rule::times => "`x`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::line_end => "the end of the line",
        Rule::file | Rule::unit => "`variant`, `condition`, `piece`",
        _ => return None,
    };
    Some(words.to_owned())
}

fn reference(tree: &Tree, letter: Option<Name>) -> Read<Reference> {
    let (quoted, first) = (tree.has(Rule::string), tree.first());
    let name = if quoted { unquoted(&first) } else { first.lowercase() };
    Ok(Reference { name, quoted, letter, arguments: settings(tree)? })
}

fn settings(tree: &Tree) -> Read<Vec<Argument>> {
    let argument = |it: Tree| {
        Ok(Argument { name: it.find(Rule::name).map(|name| name.lowercase()), value: expr::nth(&it, 0)? })
    };
    tree.all(Rule::settings).flat_map(|list| list.all(Rule::argument)).map(argument).collect()
}

/// The brackets at `start` of a word such as `circe(mirror)`.
pub(super) fn arguments(word: &str, start: usize, source: u32) -> Read<Vec<Argument>> {
    nesting::check(word, source)?;
    settings(&parse(Rule::typed_settings, &word[start..], Place::At(source, start))?)
}

fn unquoted(string: &Tree) -> Name {
    let text = string.text().trim_matches('"');
    Name { text: text.to_owned(), span: string.place().span(1, 1 + text.len()) }
}

fn comment_above(text: &str, offset: usize) -> String {
    let above = text[..offset].trim_end_matches([' ', '\t']).lines().rev();
    let mut lines: Vec<&str> = above.map_while(|line| Some(line.trim().strip_prefix('#')?.trim())).collect();
    lines.reverse();
    lines.join("\n")
}
