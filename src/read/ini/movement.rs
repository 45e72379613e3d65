//! How the pieces of a section move.

use super::betza::Moves;
use super::config::{SIDES, by_side};
use super::keys;
use super::pieces::Kind;
use super::reach::{FAR, Reach};
use super::rules::Writer;
use crate::ir::Vector;
use crate::source::Span;

/// A movement, and when the piece has it.
type Line = (String, Option<String>);

impl Writer<'_> {
    /// Where a type may land, if that is limited.
    pub fn mobility(&self, key: &str) -> Option<String> {
        let region = |side| {
            let key = keys::mobility(key, side);
            let is_limited = self.config.text(&key).is_some_and(|it| it.contains(char::is_alphanumeric));
            self.config.spelled(&self.config.squares(if is_limited { &key } else { "" }, "**"))
        };
        Some(by_side(SIDES.map(region))).filter(|region| region != "everywhere")
    }

    /// The most steps in a line.
    fn longest(&self) -> u8 {
        let (files, ranks) = self.config.size();
        (files.max(ranks) - 1).min(FAR.into()) as u8
    }

    pub fn movements(&self, kind: &Kind, moves: &Moves) -> Vec<String> {
        let key = kind.of.key.as_str();
        let landing = self.mobility(key).map(|region| format!("to in {region}"));
        let all = [
            self.usual_moves(key, moves),
            self.initial_moves(key, moves),
            self.palace_moves(kind),
            self.special_moves(key),
        ];
        let line = |(movement, guard): Line, landing: Option<String>| match guard
            .into_iter()
            .chain(landing)
            .collect::<Vec<_>>()
        {
            guards if guards.is_empty() => movement,
            guards => format!("{movement} when {}", guards.join(" and ")),
        };
        // A capture en passant may leave the piece's region.
        let passant = self.en_passant(key, moves).into_iter().map(|it| line(it, None));
        let facing = (key == "king" && self.config.on("flyingGeneral")).then(|| "moves kR".to_owned());
        all.into_iter().flatten().map(|it| line(it, landing.clone())).chain(passant).chain(facing).collect()
    }

    fn usual_moves(&self, key: &str, moves: &Moves) -> Vec<Line> {
        match (key, self.config.number("soldierPromotionRank", 1)) {
            ("soldier", rank @ 2..) => vec![
                ("moves fW".to_owned(), None),
                ("moves sW".to_owned(), Some(format!("from in own-ranks({rank}, rank-count)"))),
            ],
            ("janggiCannon", _) => {
                vec![(
                    format!("moves ride orthogonal, occupied, if (here not in {}), ride", self.set(&[key])),
                    None,
                )]
            }
            _ => {
                let lines = Reach::movements(&moves.quiet, &moves.captures, self.longest());
                lines.into_iter().map(|it| (it, None)).collect()
            }
        }
    }

    fn initial_moves(&self, key: &str, moves: &Moves) -> Vec<Line> {
        let config = self.config;
        let starts = |region: &str, defaults| {
            Some(config.region(region, defaults))
                .filter(|it| it != "nowhere")
                .map(|it| format!("from in {it}"))
        };
        let double = starts("doubleStepRegion", ["*2", "*7"]).filter(|_| config.stays_on("doubleStep"));
        let mut lines = Vec::new();
        if key == "pawn" {
            // A pawn passes only over squares that it might stop on.
            let allowed = self.mobility(key).map_or(String::new(), |it| format!(", if (here in {it})"));
            for (guard, steps) in [(double, 1), (starts("tripleStepRegion", [""; 2]), 2)] {
                let onward = format!(", empty{allowed}, trail, step").repeat(steps);
                lines.extend(
                    guard.map(|it| (format!("moves step forward{onward} without capturing"), Some(it))),
                );
            }
        } else if double.is_some() {
            let is_new = |leap| key != "king" && !moves.named.contains(&leap);
            let paths = moves.initial.besides(&moves.quiet).trailing_paths(is_new, self.longest());
            lines
                .extend(paths.iter().map(|path| (format!("moves {path} without capturing"), double.clone())));
        }
        lines
    }

    /// A piece takes en passant where it could capture, but not move.
    fn en_passant(&self, key: &str, moves: &Moves) -> Vec<Line> {
        let config = self.config;
        let region = by_side(SIDES.map(|side| {
            let listed = config.list(&format!("enPassantTypes{side}"), "pawn").contains(&key);
            let takes = key == "pawn" || (listed && key != "king");
            let squares = config.squares(&format!("enPassantRegion{side}"), "**");
            config.spelled(if takes { &squares } else { &[] })
        }));
        let guard = (region != "everywhere").then(|| format!("to in {region}"));
        let paths = moves.captures.besides(&moves.quiet).paths(self.longest());
        let paths = paths.iter().filter(|_| region != "nowhere");
        paths.map(|path| (format!("captures en passant {path}"), guard.clone())).collect()
    }

    /// The moves along `diagonalLines`. A king has them only as the built-in one of xiangqi.
    fn palace_moves(&self, kind: &Kind) -> Vec<Line> {
        let lines = self.config.spelled(&self.config.squares("diagonalLines", ""));
        let betza = &kind.of.betza;
        let movement = match kind.of.key.as_str() {
            _ if lines == "nowhere" => return Vec::new(),
            "wazir" => "F".to_owned(),
            "king" if betza.text == "W" && betza.span == Span::default() => "F".to_owned(),
            "soldier" => "fF".to_owned(),
            "rook" => "B".to_owned(),
            key @ "janggiCannon" => {
                format!("ride diagonal, occupied, if (here not in {}), ride", self.set(&[key]))
            }
            _ => return Vec::new(),
        };
        vec![(format!("moves {movement}"), Some(format!("from in {lines} and to in {lines}")))]
    }

    /// From where a piece names no quiet move that stays on the board.
    pub fn dead_squares(&self, moves: &Moves) -> String {
        let (files, ranks) = self.config.size();
        let dead = |facing: isize| {
            let inside = |at: usize, step: i8, size: usize| {
                at.checked_add_signed(isize::from(step) * facing).is_some_and(|to| (1..=size).contains(&to))
            };
            let mut squares = self.config.squares("", "**");
            squares.retain(|&(file, rank)| {
                !moves.named.iter().any(|leap| inside(file, leap.0, files) && inside(rank, leap.1, ranks))
            });
            self.config.spelled(&squares)
        };
        by_side([1, -1].map(dead))
    }

    /// The test that a piece's quiet move cannot be taken back, or `None` if that never holds.
    pub fn is_one_way(&self, moves: &Moves) -> Option<String> {
        let fits = |&(right, up): &Vector| right.unsigned_abs().max(up.unsigned_abs()) <= self.longest();
        let mut leaps: Vec<Vector> = moves.quiet.leaps().chain(moves.initial.leaps()).filter(fits).collect();
        leaps.sort_unstable();
        leaps.dedup();
        let (both_ways, one_way): (Vec<_>, Vec<_>) =
            leaps.into_iter().partition(|&(right, up)| moves.named.contains(&(-right, -up)));
        let among = |leaps: &[Vector]| {
            let squares = |facing: i8| {
                let each =
                    leaps.iter().map(|it| format!("shifted(from, ({}, {}))", it.0 * facing, it.1 * facing));
                format!("({})", each.collect::<Vec<_>>().join(" + "))
            };
            by_side([1, -1].map(squares))
        };
        match (both_ways.len(), one_way.len()) {
            (_, 0) => None,
            (0, _) => Some("true".to_owned()),
            (both, one) if both < one => Some(format!("to not in {}", among(&both_ways))),
            _ => Some(format!("to in {}", among(&one_way))),
        }
    }
}
