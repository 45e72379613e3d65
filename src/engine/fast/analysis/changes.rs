//! Restates what a rule asks during a move as a question about the position before it: exactly where
//! that is possible, and else by a set that is larger or smaller.

use super::plan::{Man, MoveClass};
use super::risk::Risk;
use crate::board::{Field, Kind, Set, Side, Wide};
use crate::rules::Rules;
use crate::rules::code::{Code, Known, Op, Reads, Type, slot};

/// Past so many terms, a bound costs more to work out than it saves.
const MAX_TERMS: u16 = 250;

/// What stands on a square, as far as that is known. An empty square has none.
#[derive(Clone, Copy)]
pub struct Occupant {
    pub side: Option<Side>,
    pub kind: Option<Kind>,
    pub royal: Option<bool>,
}

impl Occupant {
    pub const UNKNOWN: Occupant = Occupant { side: None, kind: None, royal: None };

    fn of(man: Man) -> Occupant {
        Occupant { side: Some(man.sided.side()), kind: Some(man.sided.kind()), royal: man.royal }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Upper,
    Lower,
}

/// All that may have changed since a move began.
#[derive(Clone)]
pub struct Changes<'a> {
    known: Known<'a>,
    has_begun: bool,
    /// The squares that the move itself changes, with what was there and what is.
    squares: Vec<(Code, Option<Occupant>, Option<Occupant>)>,
    /// Holds every square that an effect has written, and says whether one has done more than clear it.
    written: Option<(Code, bool)>,
    /// The slots whose value cannot be told beforehand.
    pub unknown: Reads,
    /// For the variables of loops: the squares that each may be, and those among an enemy royal piece's.
    pub domains: [Option<[Code; 2]>; (slot::COUNT - slot::LOCALS) as usize],
    pub mover: Occupant,
    pub mover_was_sent: bool,
    pub memories: Vec<usize>,
    pub hands: bool,
    pub buried: bool,
    pub attributes: bool,
    /// Whether a piece other than the mover may have changed or moved.
    others_changed: bool,
    /// Whether an effect may have put a royal piece on a square.
    pub crowned: bool,
    /// Whether the turn has passed.
    pub has_ended: bool,
    them: Option<Side>,
}

pub fn single(square: Code) -> Code {
    square.apply(Op::Single, Type::Squares)
}

pub fn sets(op: Op, one: Code, other: Code) -> Code {
    Code::new(op, Type::Squares, [one, other])
}

impl<'a> Changes<'a> {
    /// Nothing has happened, but some slots are not known.
    pub fn hiding(known: Known<'a>, unknown: Reads) -> Changes<'a> {
        Changes {
            known,
            has_begun: false,
            squares: Vec::new(),
            written: None,
            unknown,
            domains: Default::default(),
            mover: Occupant::UNKNOWN,
            mover_was_sent: false,
            memories: Vec::new(),
            hands: false,
            buried: false,
            attributes: false,
            others_changed: false,
            crowned: false,
            has_ended: false,
            them: None,
        }
    }

    /// The victim has left and the mover has arrived, and no effect has run.
    pub fn after_arrival(rules: &'a Rules, class: MoveClass, in_trial: bool) -> Changes<'a> {
        let mut changes = Changes::hiding(class.constants(rules, in_trial), Reads::NOTHING);
        changes.has_begun = true;
        changes.them = class.side().map(Side::opponent);
        let [from, to] = [slot::FROM, slot::TO].map(|slot| single(Code::slot(slot, Type::Square)));
        let mover = class.mover().map(Occupant::of);
        changes.mover = mover.unwrap_or(Occupant::UNKNOWN);
        match class {
            MoveClass::Quiet(_) => changes.squares = vec![(from, mover, None), (to, None, mover)],
            MoveClass::Pass(_) => {}
            MoveClass::Drop(_) => (changes.squares, changes.hands) = (vec![(to, None, mover)], true),
            MoveClass::Capture(_, kind, royal) => {
                let victim = Some(Occupant { side: changes.them, kind, royal });
                let target = single(Code::slot(slot::VICTIM, Type::Piece).apply(Op::SquareOf, Type::Square));
                changes.squares = match rules.continuation {
                    None => vec![(from, mover, None), (to, victim, mover)],
                    Some(_) => vec![(from, mover, None), (target, victim, None), (to, None, mover)],
                };
            }
            // A script can write anywhere, and with several victims `victim` is each in turn.
            _ => {
                changes.write(changes.everywhere(), true);
                changes.others_changed = rules.paths_rewrite || class.mover().is_none();
                changes.crowned = true;
                changes.unknown = Reads::slots(&[slot::VICTIM]);
                (changes.mover, changes.mover_was_sent) = (Occupant::UNKNOWN, true);
                (changes.hands, changes.attributes) = (true, changes.others_changed);
                changes.memories = (0..rules.memories.len()).collect();
            }
        }
        changes
    }

    pub fn everywhere(&self) -> Code {
        Code::squares(self.known.setting.board.squares)
    }

    pub fn fold(&self, code: &Code) -> Code {
        self.known.fold(code)
    }

    /// Notes that an effect may have cleared these squares or, if it `fills`, done anything to them.
    pub fn write(&mut self, squares: Code, fills: bool) {
        self.others_changed |= fills;
        let (all, filled) = self.written.take().unwrap_or((Code::squares(Wide::EMPTY), false));
        let all = self.fold(&sets(Op::Union, all, squares));
        self.written = Some((if all.terms > MAX_TERMS { self.everywhere() } else { all }, fills || filled));
    }

    /// Holds the squares of all the royal pieces.
    pub fn royals(&self) -> Code {
        let changes = Changes { written: self.written.clone().filter(|_| self.crowned), ..self.clone() };
        changes.bound(&Code::new(Op::Royals, Type::Squares, []), Bound::Upper)
    }

    /// An expression, once for each way that the `if`s in it whose tests cannot be told beforehand may go.
    pub fn cases(&self, code: &Code) -> Vec<Code> {
        const MAX_CASES: usize = 16;
        let cases: Vec<Code> = match code.op {
            Op::If if self.exact(&code.args[0]).is_none() => {
                code.args[1..].iter().flat_map(|it| self.cases(it)).collect()
            }
            Op::NewPiece => {
                let piece = |kind| Code::new(Op::NewPiece, code.ty, [kind, code.args[1].clone()]);
                self.cases(&code.args[0]).into_iter().map(piece).collect()
            }
            _ => Vec::new(),
        };
        if (1..=MAX_CASES).contains(&cases.len()) { cases } else { vec![code.clone()] }
    }

    pub fn written(&self) -> Option<&Code> {
        self.written.as_ref().map(|it| &it.0)
    }

    /// An expression that has, before the move, the value that this one has now.
    pub fn exact(&self, code: &Code) -> Option<Code> {
        let restated = match self.has_begun {
            true => self.restated(&self.fold(code))?,
            false => (!code.reads.any(self.unknown)).then(|| code.clone())?,
        };
        Some(self.fold(&restated))
    }

    fn restated(&self, code: &Code) -> Option<Code> {
        let constant = |value: Option<i64>| value.map(|value| Code::constant(code.ty, value));
        let of_mover = code.args.first().is_some_and(|arg| arg.is_slot(slot::MOVER));
        let is_unchanged = match code.op {
            _ if self.is_piece_set(code) => return self.adjusted(code, None),
            Op::SquareOf if of_mover => return (!self.mover_was_sent).then(|| Code::slot(slot::TO, code.ty)),
            Op::KindOf if of_mover => return constant(self.mover.kind.map(i64::from)),
            Op::SideOf if of_mover => return constant(self.mover.side.map(|side| side as i64)),
            Op::Field(Field::ROYAL) if of_mover => return constant(self.mover.royal.map(i64::from)),
            Op::Field(field) if of_mover => {
                return (field.shift >= Field::DECLARED && !self.attributes).then(|| code.clone());
            }
            Op::Intersection => {
                let parts =
                    self.factors(code).iter().map(|it| self.restated(it)).collect::<Option<Vec<_>>>()?;
                return parts.into_iter().reduce(|all, part| sets(Op::Intersection, all, part));
            }
            Op::Filter { pieces: false, .. } => {
                let changing = self.unknown.and(Reads::POSITION).and(Reads::slots(&[slot::MOVER]));
                let test = (!code.args[1].reads.any(changing)).then(|| code.args[1].clone())?;
                return Some(sets(code.op.clone(), self.restated(&code.args[0])?, test));
            }
            Op::Slot(slot) => slot != slot::MOVER && !self.unknown.slot(slot),
            Op::Memory(index) => !self.memories.contains(&index),
            Op::InHand | Op::HandSize => !self.hands,
            Op::Buried => !self.buried,
            Op::Last(_) | Op::ToMove => !self.has_ended,
            _ => !code.op.reads().any(Reads::POSITION),
        };
        let args = code.args.iter().map(|arg| self.restated(arg));
        Some(Code::new(code.op.clone(), code.ty, is_unchanged.then(|| args.collect::<Option<Vec<_>>>())??))
    }

    /// Whether a square's being in this set follows from the kind, side and royalty of what stands on it.
    fn is_piece_set(&self, set: &Code) -> bool {
        match &set.op {
            Op::Occupied | Op::Royals | Op::Walls | Op::OfSidedKind(_) => true,
            Op::OfSide | Op::OfKind => set.args[0].value().is_some(),
            Op::Squares(squares) => **squares == self.known.setting.board.squares,
            Op::Union | Op::Intersection | Op::Difference => set.args.iter().all(|it| self.is_piece_set(it)),
            _ => false,
        }
    }

    /// The parts of an intersection, with its piece sets as one: the enemy's royal pieces stay where they
    /// are when we move, though the royal pieces may not.
    fn factors(&self, set: &Code) -> Vec<Code> {
        let (pieces, mut others): (Vec<Code>, Vec<Code>) =
            set.parts(&Op::Intersection).into_iter().cloned().partition(|it| self.is_piece_set(it));
        others.splice(..0, pieces.into_iter().reduce(|all, part| sets(Op::Intersection, all, part)));
        others
    }

    /// A piece set with the changed squares put in or taken out: all of them, or those that a bound needs.
    fn adjusted(&self, set: &Code, bound: Option<Bound>) -> Option<Code> {
        let mut adjusted = set.clone();
        let written = self.written.as_ref().map(|(squares, fills)| {
            let is = if *fills && set.reads.any(Reads::BOARD) { None } else { is_in(set, None) };
            (squares, None, is, true)
        });
        let moved =
            self.squares.iter().map(|(square, was, is)| (square, is_in(set, *was), is_in(set, *is), false));
        for (squares, was, is, is_uncertain) in moved.chain(written.filter(|_| set.reads.any(Reads::BOARD))) {
            let op = match (bound, is) {
                _ if was.is_some() && was == is => continue,
                (None, _) if is_uncertain || is.is_none() => return None,
                (Some(Bound::Upper), Some(false)) | (Some(Bound::Lower), Some(true)) => continue,
                (Some(Bound::Upper), _) | (None, Some(true)) => Op::Union,
                _ => Op::Difference,
            };
            adjusted = sets(op, adjusted, squares.clone());
        }
        Some(adjusted)
    }

    /// A set that, before the move, holds all that this one holds now, or nothing else.
    pub fn bound(&self, set: &Code, bound: Bound) -> Code {
        self.limited(self.bounded(&self.fold(set), bound, false), bound)
    }

    /// As an upper bound, but right only on the squares of the enemy's royal pieces, and only until one
    /// of those has been taken, sent or changed in side or royalty.
    pub fn bound_at_royals(&self, set: &Code) -> Code {
        self.limited(self.bounded(&self.fold(set), Bound::Upper, true), Bound::Upper)
    }

    fn limited(&self, set: Code, bound: Bound) -> Code {
        Some(self.fold(&set)).filter(|it| it.terms <= MAX_TERMS).unwrap_or_else(|| self.loosest(bound))
    }

    fn loosest(&self, bound: Bound) -> Code {
        if bound == Bound::Upper { self.everywhere() } else { Code::squares(Wide::EMPTY) }
    }

    fn bounded(&self, set: &Code, bound: Bound, at_royals: bool) -> Code {
        let arg = |index: usize| self.bounded(&set.args[index], bound, at_royals);
        let is_upper = bound == Bound::Upper;
        let exact = || if self.has_begun { self.restated(set) } else { self.exact(set) };
        match set.op {
            _ if self.is_piece_set(set) && at_royals => {
                match is_in(set, Some(Occupant { side: self.them, kind: None, royal: Some(true) })) {
                    Some(is_member) => self.loosest(if is_member { Bound::Upper } else { Bound::Lower }),
                    None if self.others_changed => self.loosest(bound),
                    None => set.clone(),
                }
            }
            _ if self.is_piece_set(set) => {
                self.adjusted(set, Some(bound)).unwrap_or_else(|| self.loosest(bound))
            }
            Op::Union => sets(Op::Union, arg(0), arg(1)),
            Op::Intersection => {
                let parts = self.factors(set).into_iter().map(|it| self.bounded(&it, bound, at_royals));
                parts.fold(self.everywhere(), |all, part| sets(Op::Intersection, all, part))
            }
            Op::Difference => {
                let other = if is_upper { Bound::Lower } else { Bound::Upper };
                sets(Op::Difference, arg(0), self.bounded(&set.args[1], other, at_royals))
            }
            Op::Neighbours | Op::FilesOf => {
                self.bounded(&set.args[0], bound, false).apply(set.op.clone(), set.ty)
            }
            Op::If => match self.exact(&set.args[0]) {
                Some(test) => Code::new(Op::If, set.ty, [test, arg(1), arg(2)]),
                None => sets(if is_upper { Op::Union } else { Op::Intersection }, arg(1), arg(2)),
            },
            _ if let Some(exact) = exact() => exact,
            _ if !is_upper => self.loosest(bound),
            // A test of attributes alone gives the same answer for a piece that has not been touched.
            Op::Filter { slot, pieces: true }
                if at_royals
                    && !(self.attributes || self.others_changed)
                    && set.args[1].reads.only(Reads::slots(&[slot])) =>
            {
                let men = sets(Op::Intersection, Code::new(Op::Royals, Type::Squares, []), arg(0));
                sets(set.op.clone(), men, set.args[1].clone())
            }
            Op::Filter { .. } | Op::Watchers(_) | Op::Watched(_) => arg(0),
            Op::Ray => arg(2),
            Op::Single => {
                let square = &set.args[0];
                let domain = match if square.op == Op::SquareOf { &square.args[0].op } else { &square.op } {
                    &Op::Slot(slot @ slot::LOCALS..) => {
                        self.domains[usize::from(slot - slot::LOCALS)].as_ref()
                    }
                    _ => None,
                };
                domain.map_or_else(|| self.everywhere(), |it| it[usize::from(at_royals)].clone())
            }
            _ => self.everywhere(),
        }
    }

    /// When a test may now come out as `outcome`. `query` may know better for a test about attacks.
    pub fn may(&self, test: &Code, outcome: bool, query: &dyn Fn(&Code) -> Option<Risk>) -> Risk {
        let arg = |index: usize, outcome| self.may(&test.args[index], outcome, query);
        let said = |test: Code| Risk::holds(self.fold(&if outcome { test } else { test.negated() }));
        let bound = |set| self.bound(set, if outcome { Bound::Upper } else { Bound::Lower });
        match test.op {
            Op::Not => arg(0, !outcome),
            Op::And | Op::Or if (test.op == Op::And) == outcome => arg(0, outcome).and(arg(1, outcome)),
            Op::And | Op::Or => arg(0, outcome).or(arg(1, outcome)),
            Op::If => arg(0, true).and(arg(1, outcome)).or(arg(0, false).and(arg(2, outcome))),
            _ if let Some(risk) = query(test).filter(|_| outcome) => risk,
            Op::Any => said(bound(&test.args[0]).apply(Op::Any, Type::Truth)),
            Op::Contains if let Some(square) = self.exact(&test.args[1]) => {
                said(bound(&test.args[0]).test(Op::Contains, square))
            }
            _ => self.exact(test).map_or(Risk::Always, said),
        }
    }

    /// A risk that holds whenever this one may, whatever the unknown slots are.
    pub fn widened(&self, risk: &Risk) -> Risk {
        let exact = |code: &Option<Code>| code.as_ref().and_then(|code| self.exact(code));
        risk.map(&|part| match part {
            Risk::Holds(test) => self.may(&self.fold(test), true, &|_| None),
            Risk::Clears(king, squares) => Risk::Clears(*king, self.bound(squares, Bound::Upper)),
            &Risk::Fills { king, ref squares, ref kind, ref side, lands } => Risk::Fills {
                king,
                squares: self.bound(squares, Bound::Upper),
                kind: exact(kind),
                side: exact(side),
                lands,
            },
            Risk::Bears(sided, targets) => Risk::Bears(*sided, self.bound(targets, Bound::Upper)),
            _ => part.clone(),
        })
    }
}

/// Whether a square with this occupant is in a piece set, if that can be told.
fn is_in(set: &Code, occupant: Option<Occupant>) -> Option<bool> {
    let arg = |index: usize| is_in(&set.args[index], occupant);
    let both = |one: Option<bool>, other: Option<bool>| {
        if one == Some(false) || other == Some(false) { Some(false) } else { one.and(other) }
    };
    let not = |truth: Option<bool>| truth.map(|it| !it);
    let value = set.args.first().and_then(Code::value);
    match (&set.op, occupant) {
        (Op::Intersection, _) => both(arg(0), arg(1)),
        (Op::Difference, _) => both(arg(0), not(arg(1))),
        (Op::Union, _) => not(both(not(arg(0)), not(arg(1)))),
        (Op::Squares(_), _) | (Op::Occupied, Some(_)) => Some(true),
        (Op::Royals, Some(it)) => it.royal,
        (Op::OfSide, Some(it)) => it.side.map(|side| Some(side as i64) == value),
        (Op::OfKind, Some(it)) => it.kind.map(|kind| Some(kind.into()) == value),
        (Op::OfSidedKind(sided), Some(it)) => {
            both(it.side.map(|side| side == sided.side()), it.kind.map(|kind| kind == sided.kind()))
        }
        _ => Some(false),
    }
}
