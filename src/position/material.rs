//! Proves from the movement graphs that some pieces can never mate.
//!
//! A mate needs a check, and each of the king's flights attacked or blocked. Here every piece may stand
//! on any square that it could ever reach, and attacks through all others. If even so there is no mate,
//! there is none in play. Whatever else could decide a game puts an end to the proof.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use petgraph::visit::{Dfs, EdgeFiltered, Walker};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Position;
use crate::board::{BySidedKind, Piece, Set, Side, SidedKind, Square, Wide};
use crate::engine::Compiled;
use crate::graph::MovementGraph;
use crate::ir::{self, Banned, Event, Mark, Modes, Sharing, Statement, Verdict};
use crate::rules::automaton::Act;

/// A king with more flights is held to these, which bounds the work and errs on the safe side.
const MOST_FLIGHTS: usize = 12;
const REMEMBERED: usize = 2048;

type Men = SmallVec<[(Square, Piece); 16]>;

pub(crate) struct Material {
    /// The kinds that may promote, or that do more than go to a square and take what stands there.
    unruly: Vec<SidedKind>,
    powers: BySidedKind<OnceLock<Powers>>,
    /// Hashes of material, each with whether it may mate in its lowest bit. A game asks after every move.
    verdicts: Vec<AtomicU64>,
}

/// What a kind can do from each square.
struct Powers {
    /// The squares on which it may ever stand.
    range: Vec<Wide>,
    /// Where it may take a royal piece, if all else is right for that.
    attacks: Vec<Wide>,
    /// Where it can go and capture, whatever stands on other squares.
    flights: Vec<Wide>,
}

impl Position {
    /// Whether a side surely cannot win by any series of moves, as a site asks when the other's time runs
    /// out. It is proved from how the pieces move, so it is false in any game with goals, drops, effects or
    /// bans, and while the side has a piece that may promote.
    ///
    /// ```
    /// use heterodox::Side;
    ///
    /// let position = heterodox::Variant::load("chess")?.position("4k3/8/8/8/8/8/8/3QK3 w")?;
    /// assert!(position.has_insufficient_material(Side::Black));
    /// assert!(!position.has_insufficient_material(Side::White));
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn has_insufficient_material(&self, side: crate::Side) -> bool {
        let side = side.colour();
        self.insist(self.whole());
        self.cannot_win([side])
    }

    #[inline(always)]
    pub(super) fn cannot_win<const N: usize>(&self, sides: [Side; N]) -> bool {
        let Some(material) = self.variant.material() else { return false };
        // An unruly piece wins for one side or the other, and most positions have one.
        let (stoppers, mut men) = (if N > 1 { &material.unruly[..] } else { &[] }, Men::new());
        let game = self.variant.game();
        self.core.show_men_unless(stoppers, &mut |square, piece| men.push((square, piece)))
            && !sides.into_iter().any(|side| material.plainly_may_win(side, &men, game))
            && !sides.into_iter().any(|side| material.may_win_with(side, &men, game))
    }
}

impl Material {
    pub fn of(ir: &ir::Game, game: &Compiled) -> Option<Material> {
        let rules = &game.rules;
        if !ir.items.iter().all(|item| is_harmless(&item.statement))
            || rules.endings.checkmate != Verdict::Lose
            || rules.promotion_changes_royalty
            || rules.path_actions().next().is_some()
            || !rules.droppers.is_empty()
        {
            return None;
        }
        let is_unruly = |&(sided, graph): &(SidedKind, &MovementGraph)| {
            let acts = |act: &Act| matches!(act, Act::Mark(Mark::Take | Mark::Trail | Mark::Unload));
            !rules.promotions[usize::from(sided.kind())].is_empty()
                || graph.acts.iter().flatten().any(acts)
                || graph.landings.iter().flatten().any(|(_, modes)| modes.has(Modes::EN_PASSANT))
        };
        let mut unruly: Vec<_> = game.graphs.iter().filter(is_unruly).map(|(sided, _)| sided).collect();
        unruly.sort_by_key(|sided| sided.kind());
        // A piece that is put down elsewhere may leave its range.
        let unloads =
            |graph: &MovementGraph| graph.acts.iter().flatten().any(|it| *it == Act::Mark(Mark::Unload));
        (!game.graphs.iter().any(|(_, graph)| unloads(graph))).then(|| Material {
            unruly,
            powers: BySidedKind::new(rules.setting.kinds.len(), |_| OnceLock::new()),
            verdicts: (0..REMEMBERED).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    fn powers(&self, piece: Piece, game: &Compiled) -> &Powers {
        self.powers[piece.sided_kind()].get_or_init(|| Powers::of(piece.sided_kind(), game))
    }

    /// The cheap part of the test, which nearly always decides.
    fn plainly_may_win(&self, side: Side, men: &Men, game: &Compiled) -> bool {
        let is_unruly = |piece: Piece| self.unruly.contains(&piece.sided_kind());
        let is_plain = |piece: Piece| piece.moved() == Piece::new(piece.sided_kind(), piece.is_royal());
        if men.iter().any(|&(_, it)| !is_plain(it) || is_unruly(it) && (it.side() == side || it.is_royal())) {
            return true;
        }
        // More pieces only help, and few sets of material have one piece beside the kings, so those are known.
        let mut few: Men = men.iter().copied().filter(|it| it.1.is_royal()).collect();
        let mut is_enough = |&man: &(Square, Piece)| {
            few.push(man);
            let is_enough = self.may_win_with(side, &few, game);
            few.pop();
            is_enough
        };
        men.iter().filter(|it| it.1.side() == side && !it.1.is_royal()).any(&mut is_enough)
    }

    fn may_win_with(&self, side: Side, men: &Men, game: &Compiled) -> bool {
        let range = |&(square, piece): &(Square, Piece)| match self.unruly.contains(&piece.sided_kind()) {
            true => &game.rules.board().squares,
            false => &self.powers(piece, game).range[usize::from(square)],
        };
        let hash = |man| FxBuildHasher.hash_one((side, range(man), man.1.moved().0, side)).rotate_left(23);
        let key = men.iter().map(hash).fold(0, |sum: u64, it| sum.wrapping_add(it.wrapping_mul(it | 1))) | 1;
        let slot = &self.verdicts[(key >> 32) as usize % REMEMBERED];
        let known = slot.load(Relaxed);
        if known | 1 == key {
            return known & 1 == 1;
        }
        let men: Vec<_> = men.iter().map(|man| (man.1, *range(man))).collect();
        let mut kings = men.iter().filter(|(piece, _)| piece.is_royal() && piece.side() != side);
        let may_mate = match (kings.next(), kings.next()) {
            (Some(&(king, range)), None) => range.squares().any(|at| self.may_mate(king, at, &men, game)),
            (king, _) => king.is_some(),
        };
        slot.store(key & !1 | u64::from(may_mate), Relaxed);
        may_mate
    }

    /// Whether each of the other pieces has a square such that together they mate this king here.
    fn may_mate(&self, king: Piece, at: Square, men: &[(Piece, Wide)], game: &Compiled) -> bool {
        let flights = self.powers(king, game).flights[usize::from(at)];
        let needed: Vec<Square> = [at].into_iter().chain(flights.squares().take(MOST_FLIGHTS)).collect();
        let bits =
            |squares: Wide| needed.iter().fold(0, |bits, &it| bits << 1 | usize::from(squares.has(it)));
        // Each set of those squares that the pieces so far can take from the king.
        let mut covered = vec![0];
        for &(piece, range) in men.iter().filter(|man| man.0 != king) {
            let covers = |from: Square| match piece.side() == king.side() {
                true => Wide::of(from),
                // Its own king may not step up to this one.
                false if piece.is_royal() && flights.has(from) => Wide::EMPTY,
                false => self.powers(piece, game).attacks[usize::from(from)] & !Wide::of(from),
            };
            let options =
                distinct(range.squares().filter(|&from| from != at).map(covers).map(bits).chain([0]));
            covered = distinct(covered.iter().flat_map(|old| options.iter().map(move |new| old | new)));
            if covered.last() == Some(&((1 << needed.len()) - 1)) {
                return true;
            }
        }
        false
    }
}

fn distinct(values: impl Iterator<Item = usize>) -> Vec<usize> {
    values.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// Whether a statement does no more than shape the start, the movement graphs, promotion, castling or the
/// move count. One that is not listed here, a new one too, may do more.
pub(crate) fn only_shapes_moves(statement: &Statement) -> bool {
    match statement {
        Statement::Board { .. }
        | Statement::Holes(_)
        | Statement::FirstRank(_)
        | Statement::Symmetry(_)
        | Statement::Link { .. }
        | Statement::Start(_)
        | Statement::Placing(..)
        | Statement::Definition(_)
        | Statement::Parameter(_)
        | Statement::NamedPath { .. }
        | Statement::Likeness { .. }
        | Statement::MoreChoices(_)
        | Statement::Piece(_)
        | Statement::Castle(_)
        | Statement::NamedGoal { .. }
        | Statement::Progress(_)
        | Statement::Ban { subject: Banned::Reach | Banned::Promotion, .. } => true,
        Statement::Shared(shared) => matches!(shared.how, Sharing::Moves { .. }),
        _ => false,
    }
}

/// Whether a statement leaves mate as the only way to win, and the graphs as all that decides a move.
fn is_harmless(statement: &Statement) -> bool {
    match statement {
        Statement::Wrap(_)
        | Statement::Rings
        | Statement::FileNames(_)
        | Statement::SquareNames(_)
        | Statement::RanksByFile
        | Statement::CountStart(_)
        | Statement::Ban { subject: Banned::Event(Event::Castling), .. }
        | Statement::Ending { ending: ir::Ending::Checkmate, .. } => true,
        Statement::Ending { verdict, .. } | Statement::Ruling { verdict, .. } => {
            matches!(verdict, None | Some(Verdict::Draw))
        }
        _ => only_shapes_moves(statement),
    }
}

impl Powers {
    fn of(sided: SidedKind, game: &Compiled) -> Powers {
        let (movement, board) = (&game.graphs[sided], game.rules.board());
        let is_free = |acts: u32| movement.acts[acts as usize].is_empty();
        // The squares that paths end on in a mode: all of them, or only those that ask nothing on their way.
        let ends = |from: Square, mode: Modes, surely: bool| {
            let graph = EdgeFiltered::from_fn(&movement.graph, |edge| {
                !surely || is_free(*edge.weight()) && movement.jumps.is_empty()
            });
            let entries = movement.entries[usize::from(from)].iter();
            let entries = entries.filter(|entry| !surely || entry.guard.value().is_some_and(|it| it != 0));
            let nodes = entries.flat_map(|entry| Dfs::new(&graph, entry.node).iter(&graph));
            let lands = |&(acts, modes): &(u32, Modes)| modes.has(mode) && (!surely || is_free(acts));
            let nodes = nodes.filter(|&node| movement.landings_at(node).iter().any(lands));
            Wide::gather(nodes.map(|node| movement.graph[node].square)) & !Wide::of(from)
        };
        let by_square =
            |each: &dyn Fn(Square) -> Wide| (0..board.size() as Square).map(each).collect::<Vec<_>>();
        let steps = by_square(&|from| {
            let castlers = game.rules.castlings(sided.side()).iter().flat_map(|it| [it.king, it.partner]);
            let castled = castlers.filter(|it| (it.sided, it.from) == (sided, from)).map(|it| it.to);
            ends(from, Modes::ALL, false) | Wide::gather(castled)
        });
        let range = by_square(&|from| {
            let (mut range, mut new) = (Wide::EMPTY, Wide::of(from));
            while !new.is_empty() {
                range |= new;
                new = new.squares().fold(Wide::EMPTY, |all, it| all | steps[usize::from(it)]) & !range;
            }
            range
        });
        let flights = by_square(&|from| {
            ends(from, Modes::QUIET, true)
                & ends(from, Modes::COMMONER, true)
                & ends(from, Modes::ROYAL, true)
        });
        Powers { range, attacks: by_square(&|from| ends(from, Modes::ROYAL, false)), flights }
    }
}
