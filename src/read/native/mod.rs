//! Reads the `.variant` language.

mod action;
mod expr;
mod piece;
mod statement;

use super::syntax::{self, Place};
use crate::diagnostic::Fault;
use crate::ir::{BuiltIn, Expr, Item, Name, Reference, Statement, Unit, UnitKind, Word};
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/variant.pest"]
struct Grammar;

type Tree<'i> = syntax::Tree<'i, Rule>;
type Read<T> = Result<T, Fault>;

/// Brackets, `if`s and queries inside each other. The parser recurses on each.
const MAX_NESTING: usize = 48;

const STATEMENTS: &str = "`board`, `start`, `piece`, `royal`, `use`, `zone`, `define`, `redefine`, `any`, `forbid`, \
                          `after`, `require`, `prefer`, `castle`, `drop`, `remove`, `remember`, `win`, `lose`, `draw`";

/// Whether a text is in this language: some line opens a game, a condition or a piece.
pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(|line| {
        let words: Vec<String> = line.split_whitespace().take(4).map(str::to_lowercase).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let opens = line.contains('{');
        match words[..] {
            ["variant" | "condition", _] | ["variant" | "condition", _, "extends", ..] => true,
            ["variant" | "condition" | "piece", ..] if opens => true,
            ["piece", _, _, "moves" | "captures"] | ["royal", "piece", ..] => true,
            _ => false,
        }
    })
}

/// Reads every unit of a file. Statements with errors are reported and left out.
pub(super) fn units(text: &str, source: u32, faults: &mut Vec<Fault>) -> Vec<Unit> {
    let place = Place::At(source, 0);
    let file = match check_nesting(text, place).and_then(|()| parse(Rule::file, text, place)) {
        Ok(file) => file,
        Err(fault) => {
            let unclosed = text.matches('{').count() > text.matches('}').count();
            faults.push(if unclosed { fault.help("a `{` has no `}` to close it") } else { fault });
            return Vec::new();
        }
    };
    let mut units = Vec::new();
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
            parent: tree.find(Rule::reference).map(|parent| reference(&parent, None)),
            uses: Vec::new(),
            faults: Vec::new(),
            items: Vec::new(),
        };
        for part in parts {
            match part.rule() {
                Rule::broken => faults.push(explain(&part, text)),
                Rule::uses => unit.uses.extend(part.all(Rule::used).map(|used| {
                    reference(
                        &used.get(Rule::reference),
                        used.find(Rule::letter).map(|letter| letter.verbatim()),
                    )
                })),
                _ => match statement::read(&part) {
                    Ok(statement) => unit.items.push(Item { statement, span: part.span(), origin: 0 }),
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
        Rule::expr | Rule::sum | Rule::operand => "a value",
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
        Rule::open | Rule::block | Rule::table => "`{`",
        Rule::close => "`}`",
        Rule::right => "`)`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::equals => "`=`",
        Rule::line_end => "the end of the line",
        Rule::file | Rule::unit => "`variant`, `condition`, `piece`",
        _ => return None,
    };
    Some(words.to_owned())
}

fn reference(tree: &Tree, letter: Option<Name>) -> Reference {
    let quoted = tree.has(Rule::string);
    Reference { name: if quoted { unquoted(&tree.first()) } else { tree.lowercase() }, quoted, letter }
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

/// Refuses nesting that would overflow the parser's stack.
fn check_nesting(text: &str, place: Place) -> Read<()> {
    const OPENERS: [&str; 6] = ["if", "any", "no", "every", "count", "each"];
    const JOINERS: [&str; 5] = ["then", "else", "where", "and", "or"];
    let among = |words: &[&str], word: &str| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    // For each open bracket, and for the text outside them all: itself, and the openers within it.
    let (mut levels, mut depth, mut offset, mut runs_on) = (vec![(' ', 0)], 0, 0, false);
    for line in text.split_inclusive('\n') {
        let code: String = line.split('"').step_by(2).collect();
        let code = code.split('#').next().unwrap_or("").trim();
        let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '-';
        let words = || code.split(is_gap).filter(|word| !word.is_empty());
        let continues = code.is_empty() || runs_on || words().next().is_some_and(|it| among(&JOINERS, it));
        let line_start = (!continues && levels.last().is_some_and(|it| it.0 != '(')).then_some(";");
        for token in line_start.into_iter().chain(code.split_inclusive(is_gap)) {
            let top = levels.len() - 1;
            let opens = usize::from(among(&OPENERS, token.trim_end_matches(is_gap)));
            (levels[top].1, depth) = (levels[top].1 + opens, depth + opens);
            match token.chars().next_back() {
                Some(bracket @ ('(' | '{')) => {
                    levels.push((bracket, 0));
                    depth += 1;
                }
                Some(')' | '}') if top > 0 => depth -= 1 + levels.pop().map_or(0, |it| it.1),
                Some(',' | ';') => depth -= std::mem::take(&mut levels[top].1),
                _ => {}
            }
            if depth > MAX_NESTING {
                let message = format!("this is nested more than {MAX_NESTING} deep");
                let end = offset + line.floor_char_boundary(60).min(line.trim_end().len());
                return Err(Fault::new(place.span(offset, end), message).help("name its parts with `define`"));
            }
        }
        if !code.is_empty() {
            runs_on = words().next_back().is_some_and(|it| among(&JOINERS, it))
                || code.ends_with(['+', '-', '*', '&']);
        }
        offset += line.len();
    }
    Ok(())
}
