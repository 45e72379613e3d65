//! Refuses nesting that would overflow the stack, before the parser and the later stages recurse on it.

use super::Read;
use crate::diagnostic::Fault;
use crate::source::{Span, lines};

const MAX_NESTING: usize = 48;
/// Each of these nests what follows it, up to the end of its statement, argument or bracket.
const OPENERS: [&str; 8] = ["if", "any", "no", "every", "count", "each", "place", "send"];
/// A line that starts or ends with one of these belongs with its neighbour.
const JOINERS: [&str; 5] = ["then", "else", "where", "and", "or"];

fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|it| it.eq_ignore_ascii_case(word))
}

fn is_gap(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '-'
}

/// Without its strings and its comment.
fn code_of(line: &str) -> String {
    let (mut code, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['"', '#']) {
        code += &rest[..at];
        let after = &rest[at + 1..];
        rest = if rest[at..].starts_with('#') { "" } else { after.split_once('"').map_or(after, |it| it.1) };
    }
    code + rest
}

pub(super) fn check(text: &str, source: u32) -> Read<()> {
    // For each open bracket, and for the text outside them all: what closes it, and the openers within it.
    let (mut levels, mut depth, mut runs_on) = (vec![(' ', 0)], 0, false);
    for (offset, line) in lines(text) {
        let code = code_of(line);
        let code = code.trim();
        let words = || code.split(is_gap).filter(|word| !word.is_empty());
        let continues = code.is_empty() || runs_on || words().next().is_some_and(|it| is_among(&JOINERS, it));
        let line_start = (!continues && levels.last().is_some_and(|it| it.0 != ')')).then_some(";");
        for token in line_start.into_iter().chain(code.split_inclusive(is_gap)) {
            let top = levels.len() - 1;
            let opens = usize::from(is_among(&OPENERS, token.trim_end_matches(is_gap)));
            (levels[top].1, depth) = (levels[top].1 + opens, depth + opens);
            match token.chars().next_back() {
                Some(bracket @ ('(' | '{')) => {
                    levels.push((if bracket == '(' { ')' } else { '}' }, 0));
                    depth += 1;
                }
                Some(bracket @ (')' | '}')) if bracket == '}' || levels[top].0 == ')' => {
                    // A brace also closes the round brackets that a slip has left open.
                    let opened = levels.iter().rposition(|it| it.0 == bracket).unwrap_or(levels.len());
                    depth -= levels.drain(opened..).map(|it| 1 + it.1).sum::<usize>();
                }
                Some(',' | ';') => depth -= std::mem::take(&mut levels[top].1),
                _ => {}
            }
            if depth > MAX_NESTING {
                let span = Span::new(source, offset, offset + line.trim_end().floor_char_boundary(60));
                let fault = Fault::new(span, format!("this is nested more than {MAX_NESTING} deep"));
                return Err(fault.help("name its parts with `define`"));
            }
        }
        if !code.is_empty() {
            let joins = |word: &str| is_among(&JOINERS, word) || is_among(&["for"], word);
            runs_on = words().next_back().is_some_and(joins) || code.ends_with(['+', '-', '*', '&']);
        }
    }
    Ok(())
}
