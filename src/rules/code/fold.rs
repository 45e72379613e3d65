//! Partial evaluation: simplifies an expression, given what is known before a move is chosen.

use super::{Blank, Code, Frame, NO_KIND, NO_SIDE, Op, Reads, Type, slot};
use crate::board::{Field, NOBODY, NOWHERE, Piece, Set, Side, SidedKind, Square, Wide};
use crate::rules::Setting;

/// Slots whose value is known, and pieces of which some fields are.
#[derive(Clone)]
pub(crate) struct Known<'a> {
    pub setting: &'a Setting,
    values: [Option<i64>; slot::COUNT as usize],
    /// A mask of the known fields, and their values.
    pieces: [(u32, Piece); slot::COUNT as usize],
}

impl<'a> Known<'a> {
    pub fn nothing(setting: &'a Setting) -> Known<'a> {
        Known { setting, values: Default::default(), pieces: Default::default() }
    }

    /// A piece of this kind and side is moving.
    pub fn mover(setting: &'a Setting, sided: SidedKind) -> Known<'a> {
        Known::nothing(setting)
            .value(slot::US, sided.side() as i64)
            .sided_kind(slot::MOVER, sided)
            .sided_kind(slot::DEPARTING, sided)
    }

    pub fn value(mut self, slot: u8, value: i64) -> Self {
        self.values[usize::from(slot)] = Some(value);
        self
    }

    pub fn square(self, slot: u8, square: Square) -> Self {
        self.value(slot, square.into())
    }

    pub fn field(mut self, slot: u8, field: Field, value: u32) -> Self {
        let (mask, piece) = &mut self.pieces[usize::from(slot)];
        *mask |= field.mask() | Field::PRESENT.mask();
        *piece = piece.with(field, value).with(Field::PRESENT, 1);
        self
    }

    pub fn sided_kind(self, slot: u8, sided: SidedKind) -> Self {
        self.field(slot, Field::KIND, sided.kind().into()).field(slot, Field::SIDE, sided.side() as u32)
    }

    pub fn forget(mut self, slot: u8, field: Field) -> Self {
        self.pieces[usize::from(slot)].0 &= !field.mask();
        self
    }

    /// Knows nothing more of what a slot holds.
    pub fn forget_slot(mut self, slot: u8) -> Self {
        (self.values[usize::from(slot)], self.pieces[usize::from(slot)]) = Default::default();
        self
    }

    pub fn not_castling(self) -> Self {
        self.value(slot::PARTNER, NOBODY).square(slot::PARTNER_TO, NOWHERE)
    }

    pub fn fold(&self, code: &Code) -> Code {
        if let Some(value) = self.look_up(code) {
            return Code::constant(code.ty, value);
        }
        let arg = |index: usize| self.fold(&code.args[index]);
        let folded = match code.op {
            _ if code.args.is_empty() => return code.clone(),
            Op::Not => return arg(0).negated(),
            // Inside a trial these questions have fixed answers.
            Op::InCheck | Op::Attacked | Op::Exposed(_) if self.is_in_trial() => return Code::truth(false),
            Op::CanMove if self.is_in_trial() && matches!(arg(0).value(), Some(0..NO_SIDE)) => {
                return Code::truth(true);
            }
            Op::And => {
                return Some(arg(0))
                    .filter(|it| !it.is_false())
                    .map_or(Code::truth(false), |it| it.and(arg(1)));
            }
            Op::Or => {
                return Some(arg(0)).filter(|it| !it.is_true()).map_or(Code::truth(true), |it| it.or(arg(1)));
            }
            Op::If => match arg(0) {
                test if test.value().is_some() => return arg(if test.is_true() { 1 } else { 2 }),
                test => Code::new(Op::If, code.ty, [test, arg(1), arg(2)]),
            },
            Op::Filter { slot, pieces } => self.query(arg(0), &arg(1), slot, pieces),
            _ => Code::new(code.op.clone(), code.ty, (0..code.args.len()).map(arg).collect::<Vec<_>>()),
        };
        self.tidy(folded).settled(self.setting)
    }

    fn is_in_trial(&self) -> bool {
        self.values[usize::from(slot::TRIAL)] == Some(1)
    }

    fn look_up(&self, code: &Code) -> Option<i64> {
        let field = match code.op {
            Op::Slot(slot) => return self.values[usize::from(slot)],
            Op::KindOf => Field::KIND,
            Op::SideOf => Field::SIDE,
            Op::Field(field) => field,
            _ => return None,
        };
        let Op::Slot(slot) = code.args[0].op else { return None };
        let (mask, piece) = self.pieces[usize::from(slot)];
        (mask & field.mask() != 0).then(|| piece.get(field).into())
    }

    /// Rewrites that hold whatever the values are.
    fn tidy(&self, code: Code) -> Code {
        let is = |index: usize, set: Wide| matches!(&code.args[index].op, Op::Squares(it) if **it == set);
        let argument = |index: usize| code.args[index].args.first().and_then(Code::value);
        let (none, all) = (Wide::EMPTY, self.setting.board.squares);
        match code.op {
            Op::Contains if is(0, none) => Code::truth(false),
            Op::Any if is(0, all) && !all.is_empty() => Code::truth(true),
            Op::Union if is(0, all) || is(1, none) => code.args[0].clone(),
            Op::Union if is(1, all) || is(0, none) => code.args[1].clone(),
            Op::Difference if is(0, none) || is(1, none) => code.args[0].clone(),
            Op::Difference if is(1, all) => Code::squares(none),
            Op::Intersection if is(0, none) || is(1, all) => code.args[0].clone(),
            Op::Intersection if is(1, none) || is(0, all) => code.args[1].clone(),
            Op::Intersection => match (&code.args[0].op, &code.args[1].op, argument(0), argument(1)) {
                (Op::OfSide, Op::OfKind, Some(side @ 0..NO_SIDE), Some(kind @ 0..NO_KIND)) => Code::new(
                    Op::OfSidedKind(SidedKind::new(kind as u8, Side::from_bit(side as u32))),
                    Type::Squares,
                    [],
                ),
                _ => code,
            },
            _ => code,
        }
    }

    /// Turns the tests of a query into operations on whole sets, where it can.
    fn query(&self, mut domain: Code, test: &Code, slot: u8, pieces: bool) -> Code {
        let mut tests = test.parts(&Op::And);
        // Finding watchers costs the most, so it gets the smallest set.
        tests.sort_by_key(|test| test.op == Op::Any);
        let mut rest = Code::truth(true);
        for test in tests {
            let (positive, op) =
                if test.op == Op::Not { (&test.args[0], Op::Difference) } else { (test, Op::Intersection) };
            let narrows = |set: &Code| matches!(set.op, Op::Watchers(_) | Op::Watched(_));
            match as_set(positive, slot, &domain) {
                Some(set) if narrows(&set) && op == Op::Intersection => domain = set,
                Some(set) if !narrows(&set) => {
                    domain = self.tidy(Code::new(op, Type::Squares, [domain, set]))
                }
                _ => rest = rest.and(test.clone()),
            }
        }
        match rest.value() {
            Some(0) => Code::squares(Wide::EMPTY),
            Some(_) => domain,
            None => Code::new(Op::Filter { slot, pieces }, Type::Squares, [domain, rest]),
        }
    }
}

/// Before a move, `departing` is the mover and `from` is its square.
pub(crate) fn about_mover(code: &Code) -> Code {
    let mover = || Code::slot(slot::MOVER, Type::Piece);
    match code.op {
        Op::Slot(slot::DEPARTING) => mover(),
        Op::Slot(slot::FROM) => mover().apply(Op::SquareOf, Type::Square),
        _ => Code::new(code.op.clone(), code.ty, code.args.iter().map(about_mover).collect::<Vec<_>>()),
    }
}

/// The squares of `domain` on which the variable in `slot` passes `test`, or more outside `domain`.
fn as_set(test: &Code, slot: u8, domain: &Code) -> Option<Code> {
    let of_variable = |code: &Code, op: Op| code.op == op && code.args[0].is_slot(slot);
    let is_square =
        |code: &Code| of_variable(code, Op::SquareOf) || (code.is_slot(slot) && code.ty == Type::Square);
    let fixed = |code: &Code| (!code.reads.slot(slot)).then(|| code.clone());
    let args = &*test.args;
    match test.op {
        Op::Field(Field::ROYAL) if args[0].is_slot(slot) => Some(Code::new(Op::Royals, Type::Squares, [])),
        Op::Contains if is_square(&args[1]) => fixed(&args[0]),
        Op::Equal => [(0, 1), (1, 0)].into_iter().find_map(|(own, other)| {
            let op = [(Op::KindOf, Op::OfKind), (Op::SideOf, Op::OfSide)]
                .into_iter()
                .find(|it| of_variable(&args[own], it.0.clone()));
            let op = op.map(|it| it.1).or(is_square(&args[own]).then_some(Op::Single))?;
            Some(fixed(&args[other])?.apply(op, Type::Squares))
        }),
        Op::Any => match (&args[0].op, &*args[0].args) {
            (Op::Watchers(layer), [who, target]) if who.op == Op::Single && is_square(&who.args[0]) => {
                Some(Code::new(Op::Watchers(*layer), Type::Squares, [domain.clone(), fixed(target)?]))
            }
            (Op::Watchers(layer), [who, target]) if is_square(target) => {
                Some(Code::new(Op::Watched(*layer), Type::Squares, [domain.clone(), fixed(who)?]))
            }
            _ => None,
        },
        _ => None,
    }
}

impl Code {
    /// A constant in its place, if it depends on nothing.
    pub fn settled(self, setting: &Setting) -> Code {
        if self.args.is_empty() || self.op == Op::Kinds || !self.reads.only(Reads::NOTHING) {
            return self;
        }
        let (world, frame) = (&mut Blank(setting), &mut Frame::new(Side::White));
        match self.ty {
            Type::Squares => Code::squares(self.set(world, frame)),
            ty => Code::constant(ty, self.eval(world, frame)),
        }
    }
}
