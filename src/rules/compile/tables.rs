//! Morph tables and capture tables, as the promotions, bans and changes that they stand for.

use super::ReachBan;
use super::scope::{Checked, Scope};
use crate::board::{Field, Kind, Set, Wide};
use crate::diagnostic::Fault;
use crate::ir::{Morph, Name, Table};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Code, Op, Type, slot};
use crate::rules::{Promotion, Rule};

fn lettered(cell: &Name, scope: &Scope) -> Checked<Kind> {
    let kind = scope.setting.kinds.iter().position(|kind| kind.letter == cell.text);
    kind.map(|kind| kind as Kind)
        .ok_or_else(|| Fault::new(cell.span, format!("no piece has the letter `{cell}`")))
}

fn check_width(row: &[Name], width: usize) -> Checked<()> {
    if row.len() == width {
        return Ok(());
    }
    let span = row[0].span.through(row[row.len() - 1].span);
    Err(Fault::new(span, format!("this row has {} cells, and needs {width}", row.len())))
}

/// The promotions of a morph table, and its ban on the squares that it bars.
pub(super) fn morph<'a>(morph: &'a Morph, scope: &mut Scope<'a>) -> Checked<(Vec<Promotion>, ReachBan)> {
    let Table { rows, span } = &morph.table;
    let board = &scope.setting.board;
    if rows.len() != board.ranks {
        return Err(Fault::new(
            *span,
            format!("this table has {} rows, and the board has {} ranks", rows.len(), board.ranks),
        ));
    }
    let mut symbols: Vec<(&Name, Wide)> = Vec::new();
    let mut bars = Vec::new();
    for (rank, row) in rows.iter().rev().enumerate() {
        check_width(row, board.files)?;
        for (file, cell) in row.iter().enumerate().filter(|(_, cell)| cell.text != ".") {
            let square = Wide::of_any(board.at(file as i64, rank as i64));
            bars.extend((cell.text == "!").then_some((square, cell.span)));
            match symbols.iter_mut().find(|(symbol, _)| symbol.text == cell.text) {
                Some((_, squares)) => *squares |= square,
                None => symbols.push((cell, square)),
            }
        }
    }
    let guard = scope.guard(&morph.guard)?;
    let (mut promotions, mut barred) = (Vec::new(), Code::truth(false));
    let arriving = |squares: Wide| {
        guard
            .clone()
            .and(scope.own(Code::squares(squares)).test(Op::Contains, Code::slot(slot::TO, Type::Square)))
    };
    for (symbol, squares) in symbols {
        let guard = arriving(squares);
        let choices = match symbol.text.as_str() {
            "!" => {
                barred = guard;
                continue;
            }
            "*" if morph.choices.is_empty() => {
                return Err(Fault::new(symbol.span, "this `*` has nothing to choose from")
                    .help("write `morph choosing queen, rook`"));
            }
            "*" => choices(&morph.choices, scope)?,
            _ => vec![lettered(symbol, scope)?],
        };
        promotions.push(Promotion { guard, choices, forced: symbol.text != "*", span: symbol.span });
    }
    let cells = bars.into_iter().map(|(square, span)| Rule { code: arriving(square), span }).collect();
    Ok((promotions, ReachBan { only: None, rule: Rule { code: barred, span: *span }, cells }))
}

pub(super) fn choices(names: &[Name], scope: &Scope) -> Checked<Vec<Kind>> {
    let mut kinds = Vec::new();
    for name in names {
        let kind = scope.kind(name)?;
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    Ok(kinds)
}

/// The first row names the victims, and each later row starts with its captor.
pub(super) fn captures(table: &Table, scope: &Scope) -> Checked<(Vec<Action>, Vec<Rule>)> {
    let is = |slot, name| {
        let kind = Code::constant(Type::Kind, lettered(name, scope)?.into());
        Checked::Ok(Code::slot(slot, Type::Piece).apply(Op::KindOf, Type::Kind).test(Op::Equal, kind))
    };
    let victims = &table.rows[0];
    let (mut changes, mut bans) = (Vec::new(), Vec::new());
    for row in &table.rows[1..] {
        check_width(row, victims.len() + 1)?;
        for (cell, victim) in row[1..].iter().zip(victims) {
            let (test, span) = (is(slot::DEPARTING, &row[0])?.and(is(slot::VICTIM, victim)?), cell.span);
            match cell.text.as_str() {
                "." => {}
                "!" => bans.push(Rule { code: test, span }),
                _ => {
                    let value = Code::constant(Type::Kind, lettered(cell, scope)?.into());
                    let operation = Operation::Change {
                        piece: Code::slot(slot::MOVER, Type::Piece),
                        field: Field::KIND,
                        value,
                    };
                    changes.push(Action {
                        operation: Operation::If {
                            test,
                            then: vec![Action { operation, span }],
                            otherwise: Vec::new(),
                        },
                        span,
                    });
                }
            }
        }
    }
    Ok((changes, bans))
}
