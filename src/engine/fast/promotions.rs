//! Where a form promotes, and to what.

use super::routes::Route;
use crate::board::{Set, SidedKind, Square};
use crate::rules::code::{Blank, Frame, Known, Reads, slot};
use crate::rules::{Promotion, Rules};

pub(super) struct Promotions<S> {
    pub rules: Vec<Promotion>,
    /// Where one may apply, wherever the piece comes from.
    pub arrivals: S,
    /// By departure: where one may apply.
    pub from: Vec<S>,
    /// From where a route leads to one of those.
    pub departures: S,
    /// Whether the choices can be told before the move, and leave royalty as it is.
    pub is_simple: bool,
    /// If they follow from the two squares alone: by rule and departure, where it is the one that applies.
    pub settled: Option<Vec<Vec<S>>>,
}

impl<S: Set> Promotions<S> {
    pub fn new(all: &Rules, sided: SidedKind, routes: &[Vec<Route<S>>]) -> Promotions<S> {
        let setting = &all.setting;
        // `departing` may be of another kind than the piece that promotes, after an early change.
        let known =
            Known::nothing(setting).value(slot::US, sided.side() as i64).sided_kind(slot::MOVER, sided);
        let specialise = |it: &Promotion| Promotion { guard: known.fold(&it.guard), ..it.clone() };
        let rules: Vec<Promotion> =
            all.promotions[usize::from(sided.kind())].iter().map(specialise).collect();
        let may_promote = |&to: &Square| {
            rules.iter().any(|it| !known.clone().square(slot::TO, to).fold(&it.guard).is_false())
        };
        let arrivals = S::gather(setting.board.squares.squares().filter(may_promote));

        let is_royal = |&kind: &u8| setting.kinds[usize::from(kind)].royal;
        let is_simple =
            rules.iter().all(|it| !it.guard.reads.any(Reads::POSITION) && !it.choices.iter().any(is_royal));
        let is_settled =
            is_simple && rules.iter().all(|it| it.guard.reads.only(Reads::slots(&[slot::FROM, slot::TO])));
        let mut from = vec![arrivals; routes.len()];
        let mut settled = vec![vec![S::EMPTY; routes.len()]; rules.len()];
        let (mut frame, mut departures) = (Frame::new(sided.side()), S::EMPTY);
        for (square, routes) in routes.iter().enumerate() {
            let reached = S::gather(routes.iter().map(|route| route.to)) & arrivals;
            for to in reached.squares().filter(|_| is_settled) {
                (frame[slot::FROM], frame[slot::TO]) = (square as i64, to.into());
                match rules.iter().position(|it| it.guard.holds(&mut Blank(setting), &mut frame)) {
                    Some(index) => settled[index][square] |= S::of(to),
                    None => from[square] ^= S::of(to),
                }
            }
            departures |= if reached.meets(from[square]) { S::of(square as Square) } else { S::EMPTY };
        }
        Promotions { rules, arrivals, from, departures, is_simple, settled: is_settled.then_some(settled) }
    }
}
