//! Where a kind promotes, and to what.

use crate::board::{Kind, Set, SidedKind, Square};
use crate::engine::fast::code::compiler::{Compiler, Scalar};
use crate::engine::fast::code::context::Context;
use crate::rules::code::{Blank, Frame, Known, Reads, slot};
use crate::rules::{Promotion, Rules};

pub struct Promotions<S> {
    kind: Kind,
    /// The guard of each of its lines.
    guards: Vec<Scalar<S>>,
    /// Where one may apply, wherever the piece comes from.
    pub arrivals: S,
    /// By departure: where one may apply.
    pub from: Vec<S>,
    /// If the two squares decide which applies and no royal kind is chosen, for each line: by departure,
    /// where it is the one; and the value of `Move::promotion` for each of its choices.
    pub fixed: Option<Vec<(Vec<S>, Vec<u8>)>>,
}

impl<S: Set> Promotions<S> {
    pub fn new(rules: &Rules, sided: SidedKind, compiler: &Compiler<S>) -> Promotions<S> {
        let (setting, lines) = (&rules.setting, &rules.promotions[usize::from(sided.kind())]);
        // After an early change, neither `departing` nor `us` need be what the piece now is.
        let known = Known::nothing(setting).sided_kind(slot::MOVER, sided);
        let guards = lines.iter().map(|it| compiler.scalar(&known.fold(&it.guard))).collect();
        let known = known.value(slot::US, sided.side() as i64);
        let folded: Vec<_> = lines.iter().map(|it| known.fold(&it.guard)).collect();
        let may_promote =
            |to| folded.iter().any(|it| !known.clone().square(slot::TO, to).fold(it).is_false());
        let arrivals = compiler.squares.such_that(may_promote);

        let is_royal = |&kind: &Kind| setting.kinds[usize::from(kind)].royal;
        let is_fixed = folded.iter().all(|it| it.reads.only(Reads::slots(&[slot::FROM, slot::TO])))
            && !lines.iter().flat_map(|it| &it.choices).any(is_royal);
        let mut from = vec![arrivals; setting.board.size()];
        let spelt = |line: &Promotion| match line.choices[..] {
            [_] if line.forced => vec![0],
            _ => line.choices.iter().map(|kind| kind + 1).collect(),
        };
        let mut fixed: Vec<_> = lines.iter().map(|line| (vec![S::EMPTY; from.len()], spelt(line))).collect();
        let mut frame = Frame::new(sided.side());
        let reads_from = folded.iter().any(|it| it.reads.slot(slot::FROM));
        let mut applying = vec![S::EMPTY; lines.len()];
        for (index, departure) in
            compiler.squares.squares().enumerate().filter(|_| is_fixed && !lines.is_empty())
        {
            if index == 0 || reads_from {
                let (known, mut left) = (known.clone().square(slot::FROM, departure), arrivals);
                for (squares, guard) in applying.iter_mut().zip(folded.iter().map(|it| known.fold(it))) {
                    *squares = left.such_that(|to: Square| {
                        frame[slot::TO] = to.into();
                        guard.holds(&mut Blank(setting), &mut frame)
                    });
                    left ^= *squares;
                }
            }
            fixed
                .iter_mut()
                .zip(&applying)
                .for_each(|(line, &squares)| line.0[usize::from(departure)] = squares);
            from[usize::from(departure)] = applying.iter().fold(S::EMPTY, |all, &it| all | it);
        }
        Promotions { kind: sided.kind(), guards, arrivals, from, fixed: is_fixed.then_some(fixed) }
    }

    /// The line that applies to the frame's mover, which has come to the frame's `to`.
    pub fn line<'a>(&self, cx: &mut Context<'a, S>, frame: &mut Frame) -> Option<&'a Promotion> {
        let index = self.guards.iter().position(|guard| guard.holds(cx, frame))?;
        Some(&cx.rules.promotions[usize::from(self.kind)][index])
    }
}
