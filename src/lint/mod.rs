//! Finds the parts of a definition that can have no effect on any game.
//!
//! Every finding is certain. Where the rules do something that these checks cannot follow, they
//! assume that it may do anything.

mod goals;
mod range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::range::Range;
use crate::board::{Kind, Set, Side, SidedKind};
use crate::diagnostic::Fault;
use crate::ir::{self, Banned, Definer, Statement};
use crate::source::Span;
use crate::{Outcome, Variant};

pub(crate) fn faults(variant: &Variant) -> Vec<Fault> {
    let mut faults = unused_zones(variant.ir());
    let (start, game) = (variant.start(), variant.game());
    let setup = start.core().setup();
    // An empty board that nothing is dropped on is a base for diagrams, and not a game's start.
    if game.rules.drops.is_empty()
        && game.rules.droppers.is_empty()
        && !setup.pieces.iter().any(|piece| piece.is_man())
    {
        return faults;
    }
    if let Some(range) = Range::of(game, &setup) {
        faults.extend(stuck_pieces(variant, &range));
        faults.extend(idle_promotions(variant, &range));
        faults.extend(goals::unreachable(&game.rules, &range));
    }
    let decided = |outcome: Outcome| {
        let message = format!("the start position is already decided: {outcome} by {}", outcome.reason());
        Fault::warning(game.rules.start.span, message)
    };
    faults.extend(start.decide().map_or_else(Some, |outcome| outcome.map(decided)));
    faults
}

fn unused_zones(game: &ir::Game) -> Vec<Fault> {
    let texts: Vec<String> = game.items.iter().map(|item| item.statement.to_string()).collect();
    let words = texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '-'));
    let mut mentions = FxHashMap::<&str, usize>::default();
    words.for_each(|word| *mentions.entry(word).or_default() += 1);
    let unused = game.items.iter().filter_map(|item| match &item.statement {
        Statement::Definition(ir::Definition { definer: Definer::Zone, name, .. }) => {
            Some(name).filter(|name| mentions.get(name.text.as_str()) == Some(&1))
        }
        _ => None,
    });
    unused.map(|name| Fault::warning(name.span, format!("no rule uses the zone `{name}`"))).collect()
}

fn sided_kinds(kind: usize) -> [SidedKind; 2] {
    Side::BOTH.map(|side| SidedKind::new(kind as Kind, side))
}

/// The compiler has already warned of those that have no path on this board at all.
fn stuck_pieces(variant: &Variant, range: &Range) -> Vec<Fault> {
    let (game, rules, ir) = (variant.game(), variant.rules(), variant.ir());
    // A condition may well mean to stop a piece, as one that keeps to a colour stops the knight.
    let mut bans = ir.items.iter().filter(|item| matches!(item.statement, Statement::Ban { .. }));
    if bans.any(|ban| ir.origins[ban.origin].kind == ir::UnitKind::Condition) {
        return Vec::new();
    }
    let has_path = |sided: SidedKind| game.graphs[sided].landings.iter().any(|landings| !landings.is_empty());
    let is_stuck = |&kind: &usize| {
        let mut present = sided_kinds(kind).into_iter().filter(|&sided| !range.squares[sided].is_empty());
        present.clone().any(has_path) && present.all(|sided| !range.moves[sided])
    };
    let warn = |kind: usize| {
        let message = format!("`{}` can never move", rules.setting.kinds[kind].name);
        Fault::warning(rules.piece_spans[kind], message)
            .help("it has no move from any square that it starts on or comes to")
    };
    (0..rules.setting.kinds.len()).filter(is_stuck).map(warn).collect()
}

fn idle_promotions(variant: &Variant, range: &Range) -> Vec<Fault> {
    let (rules, mut statements) = (variant.rules(), variant.ir().items.iter().map(|item| &item.statement));
    if statements.any(|it| matches!(it, Statement::Ban { subject: Banned::Promotion, .. })) {
        return Vec::new();
    }
    let lines =
        rules.promotions.iter().zip(&range.promotes).enumerate().flat_map(|(kind, (lines, applies))| {
            lines.iter().zip(applies).map(move |(line, &applies)| (kind, line, applies))
        });
    // One setting of another format can stand for several promotions, and has a use if any of them has.
    let mut settled: FxHashSet<Span> = lines.clone().filter(|it| it.2).map(|it| it.1.span).collect();
    let mut faults = Vec::new();
    for (kind, line, _) in lines {
        // A piece that is not in the game, or that is stuck, needs no second warning.
        let moves = sided_kinds(kind).iter().any(|&sided| range.moves[sided]);
        if moves && line.choices.iter().any(|&it| usize::from(it) != kind) && settled.insert(line.span) {
            let (what, name) =
                (if line.forced { "morph" } else { "promotion" }, &rules.setting.kinds[kind].name);
            let help = format!("`{name}` cannot get there from the start, or an earlier line always decides");
            faults.push(Fault::warning(line.span, format!("this {what} can never happen")).help(help));
        }
    }
    faults
}
