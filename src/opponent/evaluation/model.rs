//! What an evaluation knows of a game before it has any weights.

use super::goals::Goals;
use super::movement::Movement;
use super::terms::{COUNTER_VALUES, COUNTERS, OF_KIND, OF_SIDE, PLACEMENT, Shape, Term};
use crate::Variant;
use crate::board::{Board, BySidedKind, Kind, Set, Side, SidedKind, Square, Wide};
use crate::engine::playing::{GRADES, Lens, Role, Surroundings};
use crate::ir::Verdict;
use crate::rules::action::Action;

pub(in crate::opponent) struct Model {
    pub variant: Variant,
    pub lens: Lens,
    pub(super) goals: Goals,
    pub(super) movements: BySidedKind<Movement>,
    /// By kind, from its movement alone.
    pub values: Vec<i32>,
    /// What each kind adds to the phase of the game, and the sum at the start.
    pub(super) phases: Vec<i32>,
    pub(super) full_phase: i32,
    /// Whether the sides start alike, and so share their weights.
    pub is_symmetric: bool,
    /// By side and square: the square as White would see it, with its file and rank.
    pub(super) views: [Vec<(Square, i16, i16)>; 2],
    /// Whether only mate wins and nothing comes back, so that a small lead without pawns is no lead.
    pub(super) needs_mating_force: bool,
    /// Whether a move that captures nothing may bring pieces over to the other side.
    pub converts: bool,
}

/// A term for one kind or side.
pub(in crate::opponent) struct Table {
    pub name: String,
    pub term: Term,
}

impl Model {
    pub fn new(variant: &Variant) -> Model {
        let (rules, board) = (variant.rules(), variant.rules().board());
        let (kinds, goals) = (&rules.setting.kinds, Goals::of(variant));
        let movements = BySidedKind::new(kinds.len(), |sided| Movement::of(variant.game(), sided));
        // A kind is judged as the side has it that starts with it.
        let typical = |kind: usize| {
            let sided = Side::BOTH.map(|side| SidedKind::new(kind as Kind, side));
            &movements[sided.into_iter().find(|&it| !rules.setting.starts[it].is_empty()).unwrap_or(sided[0])]
        };
        let mut values: Vec<i32> = (0..kinds.len()).map(|kind| typical(kind).value(board) as i32).collect();
        let is_pawn: Vec<bool> = (0..kinds.len())
            .map(|kind| !kinds[kind].royal && typical(kind).never_retreats && values[kind] < 140)
            .collect();
        for kind in (0..kinds.len()).filter(|&kind| is_pawn[kind] && !typical(kind).promotions.is_empty()) {
            values[kind] += 15;
        }
        let is_king = |kind: usize| kinds[kind].royal || goals.vital[kind];
        let mut sorted: Vec<i32> = (0..kinds.len()).filter(|&it| !is_king(it)).map(|it| values[it]).collect();
        sorted.sort_unstable();
        sorted.dedup_by(|value, least| *value * 10 < *least * 14);
        let role = |kind: usize| {
            let grade = sorted.iter().filter(|&&least| least <= values[kind]).count().saturating_sub(1);
            let grade =
                if is_king(kind) { GRADES - 1 } else { grade * (GRADES - 1) / sorted.len().max(GRADES - 1) };
            Role { grade: grade as u8, is_pawn: is_pawn[kind], is_vital: goals.vital[kind] }
        };
        let roles: Vec<Role> = (0..kinds.len()).map(role).collect();
        let phases: Vec<i32> = (0..kinds.len())
            .map(|kind| if is_pawn[kind] || kinds[kind].royal { 0 } else { values[kind] })
            .collect();
        let at_start = rules
            .setting
            .starts
            .iter()
            .map(|(it, squares)| phases[usize::from(it.kind())] * squares.len() as i32);
        let turning = turning(variant);
        let view = |side: Side, square: Square| {
            let own = if side == Side::White {
                square
            } else {
                turned(board, square, turning.unwrap_or([false, true]))
            };
            let (file, rank) = board.coordinates(own).unwrap_or_default();
            (own, file as i16, rank as i16)
        };
        let squares = || 0..board.size() as Square;
        let surroundings =
            Side::BOTH.map(|side| squares().map(|it| surroundings(variant, side, it)).collect());
        Model {
            variant: variant.clone(),
            lens: Lens { roles, surroundings },
            full_phase: at_start.sum::<i32>().max(1),
            is_symmetric: turning.is_some(),
            views: Side::BOTH.map(|side| squares().map(|square| view(side, square)).collect()),
            needs_mating_force: rules.endings.goals.is_empty()
                && rules.endings.stalemate == Verdict::Draw
                && rules.endings.rulings.iter().all(|it| it.verdict.is_none_or(|it| it == Verdict::Draw))
                && rules.effects.is_empty(),
            converts: rules.quiet_actions().any(Action::converts),
            goals,
            movements,
            values,
            phases,
        }
    }

    pub fn board(&self) -> &Board {
        self.variant.rules().board()
    }

    pub fn is_giveaway(&self) -> bool {
        self.goals.is_giveaway
    }

    /// The sides that have weights of their own.
    pub(super) fn sides(&self) -> &'static [Side] {
        &Side::BOTH[..if self.is_symmetric { 1 } else { 2 }]
    }

    fn side_len(&self) -> usize {
        COUNTERS.start + COUNTER_VALUES * self.goals.counters.len()
    }

    /// Where the weights of each side begin, and how many each kind has.
    #[inline(always)]
    pub(super) fn rows(&self) -> Rows {
        let kind_len = PLACEMENT.start + self.views[0].len();
        let army = self.side_len() + kind_len * self.values.len();
        Rows { sides: [0, if self.is_symmetric { 0 } else { army }], side_len: self.side_len(), kind_len }
    }

    /// All the weights, in their order.
    pub fn tables(&self) -> Vec<Table> {
        let (mut tables, rows) = (Vec::new(), self.rows());
        for &side in self.sides() {
            let owner = if self.is_symmetric { String::new() } else { format!("{side} ").to_lowercase() };
            for term in OF_SIDE {
                let len = if term.len == 0 { self.side_len() - term.start } else { term.len };
                let term = Term { start: rows.of_side(side) + term.start, len, ..term };
                tables.push(Table { name: format!("{owner}{}", term.name), term });
            }
            for (kind, name) in (0..).zip(self.variant.kinds()) {
                for term in OF_KIND {
                    let len = if term.shape == Shape::Squares { self.board().size() } else { term.len };
                    let term = Term { start: rows.of(SidedKind::new(kind, side)) + term.start, len, ..term };
                    tables.push(Table { name: format!("{owner}{name} {}", term.name), term });
                }
            }
        }
        tables
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rows {
    sides: [usize; 2],
    side_len: usize,
    kind_len: usize,
}

impl Rows {
    #[inline(always)]
    pub fn of_side(self, side: Side) -> usize {
        self.sides[side as usize]
    }

    #[inline(always)]
    pub fn of(self, sided: SidedKind) -> usize {
        self.of_side(sided.side()) + self.side_len + self.kind_len * usize::from(sided.kind())
    }
}

fn turned(board: &Board, square: Square, [files, ranks]: [bool; 2]) -> Square {
    let (file, rank) = (usize::from(square) % board.files, usize::from(square) / board.files);
    let flip = |value: usize, size: usize, flips: bool| if flips { size - 1 - value } else { value };
    (flip(rank, board.ranks, ranks) * board.files + flip(file, board.files, files)) as Square
}

/// Whether files and ranks are to be reversed to make Black's start and zones White's, if that can be done.
fn turning(variant: &Variant) -> Option<[bool; 2]> {
    let (rules, board) = (variant.rules(), variant.rules().board());
    let starts = &rules.setting.starts;
    [[board.rotates, true], [!board.rotates, true], [true, false]].into_iter().find(|&turning| {
        let are_alike = |white: &Wide, black: &Wide| {
            Wide::gather(black.squares().map(|it| turned(board, it, turning))) == *white
        };
        starts
            .of(Side::White)
            .iter()
            .zip(starts.of(Side::Black))
            .all(|(white, black)| are_alike(white, black))
            && rules.zones.iter().all(|(_, squares)| are_alike(&squares[0], &squares[1]))
    })
}

fn surroundings(variant: &Variant, side: Side, square: Square) -> Surroundings {
    let (board, forward) = (variant.rules().board(), if side == Side::White { 1 } else { -1 });
    let those = |test: fn(i64, i64) -> bool| {
        board.squares.such_that(|other| {
            let (right, up) = board.vector(square, other);
            test(right.abs(), up * forward)
        })
    };
    Surroundings {
        ahead: those(|files, ranks| files == 0 && ranks > 0),
        front: those(|files, ranks| files <= 1 && ranks > 0),
        side_files: those(|files, _| files == 1),
        beside: those(|files, ranks| files == 1 && ranks == 0),
        neighbours: those(|files, ranks| files.max(ranks.abs()) == 1),
    }
}
