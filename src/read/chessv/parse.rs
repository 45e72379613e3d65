//! Text to a script.

use super::fault::Read;
use super::script::{Declaration, Expr, Hook, Script, Statement, Term};
use super::value::{MAX_SIZE, Symmetry, Value};
use crate::diagnostic::Fault;
use crate::ir::Name;
use crate::read::syntax::{self, Place};
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/chessv.pest"]
struct Grammar;

type Tree<'i> = syntax::Tree<'i, Rule>;

/// Brackets, `if`s and `?`s inside each other. The parser recurses on each.
const MAX_NESTING: usize = 48;
/// Operators, calls and members in a row, each of which makes the expression one deeper.
const MAX_OPERATORS: usize = 100;
const MAX_DECLARATIONS: usize = 200;

/// Whether a text is a script: outside the comments of the other formats, it opens a game or a piece type.
pub(in crate::read) fn recognises(text: &str) -> bool {
    let opens = |at: usize| {
        let line = text[text.floor_char_boundary(at.saturating_sub(200))..at].rsplit('\n').next();
        let window = &text[at..text.floor_char_boundary(at + 500)];
        !line.is_some_and(|line| line.contains('#') || line.trim_start().starts_with(';'))
            && <Grammar as pest::Parser<Rule>>::parse(Rule::opening, window).is_ok()
    };
    ["Game", "PieceType"].iter().any(|word| text.match_indices(word).take(1000).any(|(at, _)| opens(at)))
}

pub(super) fn script(text: &str, source: u32) -> Read<Script> {
    let parse = |rule| Tree::parse::<Grammar>(rule, text, Place::At(source, 0), describe);
    let unclosed = check_nesting(&parse(Rule::outline)?, text)?;
    let file = parse(Rule::file).map_err(|fault| match unclosed {
        Some(opener) => fault.label(opener, "this is never closed"),
        None => fault,
    })?;
    let mut script = Script::default();
    for (index, tree) in file.all(Rule::declaration).enumerate() {
        let declared = declaration(&tree)?;
        let Name { text, span } = &declared.name;
        if index == MAX_DECLARATIONS {
            let message = format!("a script has at most {MAX_DECLARATIONS} games and piece types");
            return Err(Fault::new(*span, message));
        }
        if declared.base.is_some() {
            script.games.push(declared);
        } else if let Some(first) = script.pieces.iter().find(|piece| piece.name.text == *text) {
            let fault = Fault::new(*span, format!("`{text}` is defined twice"));
            return Err(fault.label(first.name.span, "first here"));
        } else {
            script.pieces.push(declared);
        }
    }
    Ok(script)
}

/// Refuses nesting that would overflow the parser's stack, and finds a bracket that is left open.
fn check_nesting(outline: &Tree, text: &str) -> Read<Option<Span>> {
    // Each open bracket with the depth inside it, to which the end of a statement returns.
    let (mut brackets, mut depth): (Vec<(Span, usize)>, usize) = (Vec::new(), 0);
    let (mut previous, mut ended) = (Rule::other, false);
    for token in outline.parts() {
        if ended && token.rule() != Rule::k_else {
            depth = brackets.last().map_or(0, |bracket| bracket.1);
        }
        match token.rule() {
            Rule::opener => {
                depth += 1;
                brackets.push((token.span(), depth));
            }
            Rule::closer => depth = brackets.pop().map_or(0, |bracket| bracket.1 - 1),
            Rule::k_if if previous == Rule::k_else => {}
            Rule::k_if | Rule::question => depth += 1,
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(token.fault(format!("this is nested more than {MAX_NESTING} deep")));
        }
        // A brace may close a list as well as a block, and then the statement goes on.
        ended = token.rule() == Rule::semicolon
            || (token.text() == "}" && (ended || previous == Rule::semicolon));
        previous = token.rule();
    }
    let rest = text[outline.span().end as usize..].trim_start();
    match ["/*", "\""].into_iter().find(|opener| rest.starts_with(opener)) {
        Some(opener) => {
            let at = text.len() - rest.len();
            let span = Span::new(outline.span().source, at, at + opener.len());
            Err(Fault::new(span, format!("this `{opener}` is never closed")))
        }
        None => Ok(brackets.pop().map(|bracket| bracket.0)),
    }
}

fn describe(rule: Rule) -> Option<String> {
    let words = match rule {
        Rule::file | Rule::opening => "`Game`, `PieceType`",
        Rule::k_game => "`Game`",
        Rule::k_piece_type => "`PieceType`",
        Rule::name => "a name",
        Rule::expr | Rule::operand => "a value",
        Rule::number | Rule::offset => "a number",
        Rule::operator => "an operator",
        Rule::open | Rule::block => "`{`",
        Rule::close => "`}`",
        Rule::left => "`(`",
        Rule::right => "`)`",
        Rule::angle => "`>`",
        Rule::comma => "`,`",
        Rule::colon => "`:`",
        Rule::semicolon => "`;`",
        Rule::equals => "`=`",
        _ => return None,
    };
    Some(words.to_owned())
}

fn declaration(tree: &Tree) -> Read<Declaration> {
    let opening = tree.first();
    let named = |tree: &Tree, index| name(&tree.nth(Rule::name, index));
    let setting = |setting: Tree| Ok((named(&setting, 0), expr(&setting.get(Rule::expr), 0)?));
    let hook = |hook: Tree| {
        let block = hook.get(Rule::block);
        Ok(Hook { name: named(&hook, 0), body: statement(&block)?, names: names(&block) })
    };
    Ok(Declaration {
        name: named(&opening, 0),
        base: opening.has(Rule::k_game).then(|| named(&opening, 1)),
        header: tree.all(Rule::setting).map(setting).collect::<Read<_>>()?,
        variables: tree.all(Rule::variable).map(|it| (named(&it, 0), named(&it, 1))).collect(),
        hooks: tree.all(Rule::hook).map(hook).collect::<Read<_>>()?,
    })
}

fn names(tree: &Tree) -> Vec<Name> {
    if tree.rule() == Rule::name {
        vec![name(tree)]
    } else {
        tree.parts().flat_map(|it| names(&it)).collect()
    }
}

fn name(tree: &Tree) -> Name {
    let text = if tree.text().starts_with('\'') { unquoted(tree.text()) } else { tree.text().to_owned() };
    Name { text, span: tree.span() }
}

fn unquoted(text: &str) -> String {
    let (quote, inside) = (&text[..1], &text[1..text.len() - 1]);
    inside.replace("\\\\", "\\").replace(&format!("\\{quote}"), quote)
}

fn statement(tree: &Tree) -> Read<Statement> {
    // A statement that is an expression has its semicolon beside it.
    let body = |tree: &Tree| {
        let mut parts = tree.parts().skip_while(|part| !matches!(part.rule(), Rule::right | Rule::k_else));
        statement(&parts.nth(1).expect("the grammar requires a statement"))
    };
    Ok(match tree.rule() {
        Rule::block => Statement::Block(tree.parts().map(|it| statement(&it)).collect::<Read<_>>()?),
        Rule::expr => Statement::Do(expr(tree, 0)?),
        Rule::branch => {
            let arm = |arm: Tree| Ok((expr(&arm.get(Rule::expr), 0)?, body(&arm)?));
            Statement::If {
                arms: tree.all(Rule::arm).map(arm).collect::<Read<_>>()?,
                otherwise: tree.find(Rule::otherwise).map(|it| body(&it).map(Box::new)).transpose()?,
            }
        }
        Rule::exit => Statement::Return(tree.find(Rule::expr).map(|it| expr(&it, 0)).transpose()?),
        Rule::binding => Statement::Bind {
            local: tree.has(Rule::k_local),
            name: name(&tree.get(Rule::name)),
            value: expr(&tree.get(Rule::expr), 0)?,
        },
        _ => Statement::Block(Vec::new()),
    })
}

/// `operators` with those of `tree`, which stands among them.
fn counted(tree: &Tree, operators: usize, own: usize) -> Read<usize> {
    if operators + own > MAX_OPERATORS {
        let message = format!("this has more than {MAX_OPERATORS} operators in a row");
        return Err(Fault::new(tree.span().part(0, 1), message));
    }
    Ok(operators + own)
}

fn expr(tree: &Tree, operators: usize) -> Read<Expr> {
    let operators = counted(tree, operators, tree.parts().filter(|it| it.rule() != Rule::operand).count())?;
    let parts: Vec<Tree> = tree.parts().filter(|part| part.rule() != Rule::attribute).collect();
    let mut whole = joined(&parts, operators)?;
    for attribute in tree.all(Rule::attribute) {
        let name = Name { text: attribute.text()[1..].to_owned(), span: attribute.span() };
        whole = Expr { span: whole.span.through(name.span), term: Term::Attribute(Box::new(whole), name) };
    }
    Ok(whole)
}

/// How tightly an operator binds.
fn binding(operator: &Tree) -> u8 {
    match operator.text() {
        "=" | "+=" | "-=" => 0,
        _ if operator.rule() == Rule::then => 1,
        "||" => 2,
        "&&" => 3,
        "==" | "!=" => 4,
        "<" | ">" | "<=" | ">=" => 5,
        "+" | "-" => 6,
        _ => 7,
    }
}

/// Operands with operators between them, split at the loosest. Assignments and `?` group to the right.
fn joined(parts: &[Tree], operators: usize) -> Read<Expr> {
    let order = |&at: &usize| {
        let binding = binding(&parts[at]);
        (binding, if binding < 2 { at } else { parts.len() - at })
    };
    let Some(at) = (1..parts.len()).step_by(2).min_by_key(order) else {
        return operand(&parts[0], operators);
    };
    let (left, right) = (joined(&parts[..at], operators)?, joined(&parts[at + 1..], operators)?);
    let span = left.span.through(right.span);
    let term = match parts[at].find(Rule::expr) {
        Some(middle) => Term::Conditional(Box::new([left, expr(&middle, operators)?, right])),
        None => Term::Binary(Box::new(left), parts[at].verbatim(), Box::new(right)),
    };
    Ok(Expr { term, span })
}

fn operand(tree: &Tree, operators: usize) -> Read<Expr> {
    let mut parts = tree.parts().filter(|part| !matches!(part.rule(), Rule::sign | Rule::right));
    let operators = counted(tree, operators, tree.parts().count() - 1)?;
    let mut whole = primary(&parts.next().expect("the grammar requires a value"), operators)?;
    for suffix in parts {
        let (span, inner) = (whole.span.through(suffix.span()), Box::new(whole));
        let term = match suffix.rule() {
            Rule::arguments => Term::Call(inner, list(&suffix, operators)?),
            Rule::member => Term::Member(inner, name(&suffix.first())),
            Rule::index => Term::Index(inner, Box::new(expr(&suffix.first(), operators)?)),
            _ => Term::Increment(inner, suffix.verbatim()),
        };
        whole = Expr { term, span };
    }
    for sign in tree.parts().rev().filter(|part| part.rule() == Rule::sign) {
        whole = Expr {
            span: sign.span().through(whole.span),
            term: Term::Unary(sign.verbatim(), Box::new(whole)),
        };
    }
    Ok(whole)
}

fn list(tree: &Tree, operators: usize) -> Read<Vec<Expr>> {
    tree.all(Rule::expr).map(|item| expr(&item, operators)).collect()
}

fn primary(tree: &Tree, operators: usize) -> Read<Expr> {
    let term = match tree.rule() {
        Rule::expr => return expr(tree, operators),
        Rule::list => Term::List(list(tree, operators)?),
        Rule::predicate => {
            Term::Predicate(name(&tree.first()), Box::new(expr(&tree.get(Rule::expr), operators)?))
        }
        _ => literal(tree)?.map_or_else(|| Term::Name(name(tree)), Term::Literal),
    };
    Ok(Expr { term, span: tree.span() })
}

fn literal(tree: &Tree) -> Read<Option<Value>> {
    let number = |tree: Tree| tree.text().parse::<i32>().map_err(|_| tree.fault("this number is too large"));
    let offset = |index| {
        let offset = tree.nth(Rule::offset, index);
        Read::Ok(number(offset.get(Rule::number))? * if offset.has(Rule::minus) { -1 } else { 1 })
    };
    Ok(Some(match (tree.rule(), tree.text()) {
        (Rule::number, _) => Value::Number(number(tree.clone())?),
        (Rule::range, _) => Value::Range(number(tree.first())?, number(tree.nth(Rule::number, 1))?),
        (Rule::direction, _) => Value::direction(offset(0)?, offset(1)?).ok_or_else(|| {
            tree.fault(format!("a direction goes from 1 to {MAX_SIZE} squares along a rank or a file"))
        })?,
        (Rule::string, text) => Value::text(&unquoted(text), tree.span())?,
        (Rule::character, text) => Value::Text(text[1..text.len() - 1].into()),
        (_, "true") => Value::Truth(true),
        (_, "false") => Value::Truth(false),
        (_, "null") => Value::Null,
        (_, "MirrorSymmetry") => Value::Symmetry(Symmetry::Mirror),
        (_, "RotationalSymmetry") => Value::Symmetry(Symmetry::Rotational),
        (_, "NoSymmetry") => Value::Symmetry(Symmetry::None),
        _ => return Ok(None),
    }))
}
