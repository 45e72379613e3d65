//! Goals that ask for a piece where none can ever be.

use super::range::Range;
use crate::board::{Set, Side, Wide};
use crate::diagnostic::Fault;
use crate::rules::Rules;
use crate::rules::code::{Code, Known, Op, slot};
use crate::survey::{folded, own_setting};

pub(super) fn unreachable(rules: &Rules, range: &Range) -> Vec<Fault> {
    let bounds = Bounds { range, board: rules.board().squares };
    let setting = own_setting(rules);
    let is_reachable = |goal: &Code| {
        let asked = |side: Side| folded(&Known::nothing(&setting).value(slot::US, side as i64), goal);
        Side::BOTH.into_iter().any(|side| bounds.may_hold(&asked(side)))
    };
    // The compiler has already warned of a goal that is false as it stands.
    let goals = rules.endings.goals.iter().map(|(_, goal)| goal).filter(|goal| !goal.code.is_false());
    let help = "the pieces that it asks about cannot get to those squares from the start";
    goals
        .filter(|goal| !is_reachable(&goal.code))
        .map(|goal| Fault::warning(goal.span, "this goal can never be reached").help(help))
        .collect()
}

struct Bounds<'a> {
    range: &'a Range,
    board: Wide,
}

impl Bounds<'_> {
    fn may_hold(&self, test: &Code) -> bool {
        match (&test.op, &*test.args) {
            (Op::And, parts) => parts.iter().all(|part| self.may_hold(part)),
            (Op::Or, parts) => parts.iter().any(|part| self.may_hold(part)),
            (Op::Any, [set]) => !self.most(set).is_empty(),
            (Op::Less, [least, count]) => self.may_exceed(count, least.value()),
            (Op::Not, [fewer]) if fewer.op == Op::Less => {
                self.may_exceed(&fewer.args[0], fewer.args[1].value().map(|it| it.saturating_sub(1)))
            }
            _ => !test.is_false(),
        }
    }

    fn may_exceed(&self, count: &Code, bound: Option<i64>) -> bool {
        count.op != Op::Size || bound.is_none_or(|bound| i64::from(self.most(&count.args[0]).len()) > bound)
    }

    /// Every square that a set can ever hold.
    fn most(&self, set: &Code) -> Wide {
        let argument = set.args.first().and_then(Code::value);
        match (&set.op, &*set.args, argument) {
            (Op::Squares(squares), ..) => **squares,
            (Op::OfSidedKind(sided), ..) => self.range.squares[*sided],
            (Op::OfKind, _, Some(kind)) => self.range.squares_where(|it| i64::from(it.kind()) == kind),
            (Op::OfSide, _, Some(side)) => self.range.squares_where(|it| it.side() as i64 == side),
            (Op::Royals, ..) => self.range.royals,
            (Op::Intersection, [a, b], _) => self.most(a) & self.most(b),
            (Op::Union, [a, b], _) => self.most(a) | self.most(b),
            (Op::Difference | Op::Filter { .. }, [all, _], _) => self.most(all),
            _ => self.board,
        }
    }
}
