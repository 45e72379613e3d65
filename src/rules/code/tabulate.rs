//! Replaces long calculations on a few squares, kinds and sides by a table.

use std::sync::Arc;

use super::{Blank, Code, Frame, Known, NO_KIND, NO_SIDE, Op, Reads, Table, Type, slot};
use crate::board::{NOWHERE, Set, Side};

/// Enough for any two squares of a chessboard.
const MAX_ENTRIES: usize = 4500;
/// Anything lighter is about as quick to work out as to look up.
const MIN_WEIGHT: usize = 7;

fn weight(code: &Code) -> usize {
    let own = if matches!(code.op, Op::Length | Op::Nearest) { 4 } else { 1 };
    own + code.args.iter().map(weight).sum::<usize>()
}

impl Known<'_> {
    /// Folds, and tabulates what is left.
    pub fn specialise(&self, code: &Code) -> Code {
        self.tabulate(&self.fold(code))
    }

    fn tabulate(&self, code: &Code) -> Code {
        if weight(code) < MIN_WEIGHT {
            return code.clone();
        }
        let mut inputs = Vec::new();
        let formula =
            if code.ty == Type::Squares { None } else { abstracted(code, Reads::NOTHING, &mut inputs) };
        let domains: Vec<Vec<i64>> = inputs.iter().map(|input| self.domain(input.ty)).collect();
        let entries = domains.iter().fold(1usize, |product, domain| product.saturating_mul(domain.len()));
        let Some(formula) = formula.filter(|_| entries <= MAX_ENTRIES) else {
            return Code::new(
                code.op.clone(),
                code.ty,
                code.args.iter().map(|arg| self.tabulate(arg)).collect::<Vec<_>>(),
            );
        };
        let value = |mut entry: usize| {
            let mut frame = Frame::new(Side::White);
            for (slot, domain) in domains.iter().enumerate().rev() {
                frame[slot as u8] = domain[entry % domain.len()];
                entry /= domain.len();
            }
            formula.eval(&mut Blank(self.setting), &mut frame)
        };
        let values: Vec<i64> = (0..entries).map(value).collect();
        if values.iter().all(|&value| value == values[0]) {
            return Code::constant(code.ty, values[0]);
        }
        Code::new(
            Op::Table(Arc::new(Table { sizes: domains.iter().map(Vec::len).collect(), values })),
            code.ty,
            inputs,
        )
    }

    fn domain(&self, ty: Type) -> Vec<i64> {
        let board = &self.setting.board;
        match ty {
            Type::Square => (0..=board.size() as u16)
                .map(|it| if board.squares.has(it) { it } else { NOWHERE }.into())
                .collect(),
            Type::Kind => (0..self.setting.kinds.len() as i64).chain([NO_KIND]).collect(),
            _ => (0..=NO_SIDE).collect(),
        }
    }
}

/// The expression with its inputs moved to the first slots, if it depends on nothing else.
fn abstracted(code: &Code, bound: Reads, inputs: &mut Vec<Code>) -> Option<Code> {
    let small = matches!(code.ty, Type::Square | Type::Kind | Type::Side);
    let opaque = matches!(
        code.op,
        Op::Slot(_) | Op::KindOf | Op::SideOf | Op::SquareOf | Op::Field(_) | Op::Memory(_)
    );
    if small && opaque && !code.reads.any(bound) {
        let index = inputs.iter().position(|input| input == code).unwrap_or(inputs.len());
        if index == inputs.len() {
            inputs.push(code.clone());
        }
        return (index < slot::LOCALS.into()).then(|| Code::slot(index as u8, code.ty));
    }
    if !code.op.reads().only(bound) {
        return None;
    }
    let inner = if let Op::Filter { slot, .. } = code.op { bound.and(Reads::slots(&[slot])) } else { bound };
    let args = code
        .args
        .iter()
        .enumerate()
        .map(|(index, arg)| abstracted(arg, if index == 1 { inner } else { bound }, inputs));
    Some(Code::new(code.op.clone(), code.ty, args.collect::<Option<Vec<_>>>()?))
}
