//! The weights that a game starts with: from its movement graph and its goals, and from what holds in most
//! games of this family.

use super::model::Model;
use super::terms::*;
use crate::board::{Set, Side, SidedKind};

/// For the opening and the ending.
pub type Weight = [i16; 2];

struct Row<'a>(&'a mut [Weight]);

impl Row<'_> {
    fn add(&mut self, index: usize, weight: [f32; 2]) {
        (0..2).for_each(|phase| {
            self.0[index][phase] = self.0[index][phase].saturating_add(weight[phase] as i16)
        });
    }

    fn fill(&mut self, term: Term, weight: impl Fn(f32) -> [f32; 2]) {
        (0..term.len).for_each(|index| self.add(term.start + index, weight(index as f32)));
    }
}

impl Model {
    pub fn first_weights(&self) -> Vec<Weight> {
        let mut weights = vec![[0; 2]; self.tables().last().map_or(0, |table| table.term.end())];
        for &side in self.sides() {
            self.weigh_side(side, Row(&mut weights[self.rows().of_side(side)..]));
            for sided in (0..self.values.len()).map(|kind| SidedKind::new(kind as u8, side)) {
                let mut row = Row(&mut weights[self.rows().of(sided)..]);
                self.weigh_goals(sided, &mut row);
                if self.goals.is_giveaway {
                    row.fill(MATERIAL, |_| [-20.0, -80.0]);
                    row.fill(MOBILITY, |moves| [4.0 * moves.sqrt(); 2]);
                } else {
                    self.weigh_kind(sided, &mut row);
                    self.weigh_squares(sided, &mut row);
                }
            }
        }
        weights
    }

    fn weigh_side(&self, side: Side, mut row: Row) {
        row.fill(TEMPO, |_| [15.0, 10.0]);
        for (index, counter) in self.goals.counters.iter().enumerate() {
            let Some(wins) = counter.wins.filter(|_| self.is_symmetric || counter.side == Some(side)) else {
                continue;
            };
            let term =
                Term { start: COUNTERS.start + index * COUNTER_VALUES, len: COUNTER_VALUES, ..COUNTERS };
            row.fill(term, |left| [if wins { 900.0 } else { -900.0 } * 0.45f32.powf(left); 2]);
        }
        if self.goals.is_giveaway {
            return;
        }
        let drops = f32::from(self.variant.rules().has_hands);
        row.fill(ASSAULT, |attacks| [2.0, 2.0 * drops].map(|it| it * attacks * attacks));
        row.fill(WEAKNESS, |weak| [-8.0 - 10.0 * drops, -18.0 * drops].map(|it| it * weak));
        row.fill(RESERVES, |weak| [4.0 * weak; 2]);
        row.fill(ESCORT, |distance| [0.0, 6.0 - 2.0 * distance]);
        row.fill(PURSUIT, |distance| [0.0, 4.0 * distance.min(5.0) - 12.0]);
        row.fill(CORNERED, |outward| [0.0, 16.0 * outward]);
        row.fill(APPROACH, |distance| [0.0, 100.0 - 8.0 * distance]);
    }

    fn weigh_kind(&self, sided: SidedKind, row: &mut Row) {
        let (rules, kind) = (self.variant.rules(), usize::from(sided.kind()));
        let (role, is_royal) = (self.lens.roles[kind], rules.setting.kinds[kind].royal);
        // A strong piece is worth less where the enemy can drop it back, and it must keep running away.
        let value = self.values[kind] as f32;
        let value = if rules.has_hands { 1000.0 * value / (700.0 + value) } else { value };
        let value = value + if role.is_vital { 150.0 } else { 0.0 };
        row.fill(
            MATERIAL,
            |_| if role.is_pawn { [0.9 * value, 1.25 * value] } else { [value, 1.08 * value] },
        );
        row.fill(HELD, |_| [1.1 * value; 2]);
        if is_royal {
            row.fill(FILE, |case| if case % 2.0 == 0.0 { [-25.0, 0.0] } else { [0.0; 2] });
            return;
        }
        row.fill(DROP_CHECKS, |more| [35.0 + 10.0 * more; 2]);
        row.fill(SAFE_CHECK, |to_move| [15.0 + 20.0 * to_move, 5.0]);
        row.fill(THREAT, |case| {
            let loss = [0.05, 0.0, 0.1, 0.08][case as usize % 4] * value.min(500.0);
            [if case < 4.0 { -1.5 * loss } else { -0.6 * loss }; 2]
        });
        let offsets = |index: f32| {
            let (files, ranks) = (index as usize % (NEAR_FILES + 1), index as usize / (NEAR_FILES + 1));
            (files, ranks as i32 - NEAR_RANKS as i32)
        };
        if rules.has_hands {
            let closeness = |index| (3 - (offsets(index).0 as i32).max(offsets(index).1.abs())).max(0) as f32;
            row.fill(OWN_KING, |index| [8.0 * closeness(index); 2]);
            row.fill(ENEMY_KING, |index| [8.0 * closeness(index); 2]);
        }
        if role.is_pawn {
            row.fill(FILE, |case| if case % 2.0 == 1.0 { [-8.0, -18.0] } else { [0.0; 2] });
            row.fill(ISOLATED, |_| [-8.0, -10.0]);
            row.fill(SUPPORTED, |_| [6.0, 6.0]);
            row.fill(ABREAST, |_| [5.0, 3.0]);
            row.fill(OWN_KING, |index| match offsets(index) {
                (0..=1, ranks @ 1..=2) => [16.0 / ranks as f32, 0.0],
                _ => [0.0; 2],
            });
            let gain = if rules.has_hands { 0.0 } else { self.promotion_gain(sided) };
            row.fill(PASSED, |ahead| [0.1, 0.2].map(|it| it * gain * 0.58f32.powf(ahead)));
            row.fill(BLOCKED, |ahead| [-0.03, -0.1].map(|it| it * gain * 0.58f32.powf(ahead)));
        } else {
            let usual = (0.6 * self.movements[sided].mean_mobility()).sqrt();
            row.fill(MOBILITY, |moves| [16.0, 20.0].map(|it| it * (moves.sqrt() - usual)));
            row.fill(KING_ATTACKS, |more| [4.0 + 3.0 * more, 0.0]);
        }
    }

    fn promotion_gain(&self, sided: SidedKind) -> f32 {
        let choices = self.movements[sided].promotions.iter().flat_map(|it| &it.1);
        let best = choices.map(|&kind| self.values[usize::from(kind)]).max().unwrap_or(0);
        (best - self.values[usize::from(sided.kind())]).clamp(0, 1000) as f32
    }

    fn weigh_squares(&self, sided: SidedKind, row: &mut Row) {
        let (rules, board, movement) = (self.variant.rules(), self.board(), &self.movements[sided]);
        let role = self.lens.roles[usize::from(sided.kind())];
        let is_king = rules.setting.kinds[usize::from(sided.kind())].royal || role.is_vital;
        let zone = movement.promotions.iter().map(|it| it.0).reduce(|all, it| all | it);
        let (distances, mean) = (zone.map(|zone| movement.distances(zone)), movement.mean_mobility());
        for square in board.squares.squares() {
            let (own, file, rank) = self.views[sided.side() as usize][usize::from(square)];
            // Each is 1 in the middle and 0 at the edge.
            let inward =
                |at: i16, size: usize| 1.0 - (2.0 * f32::from(at) / (size.max(2) - 1) as f32 - 1.0).abs();
            let (across, along) = (inward(file, board.files), inward(rank, board.ranks));
            let (advance, centre) = (f32::from(rank) / board.ranks as f32, across + along - 0.9);
            // A square on which it moves much better than elsewhere is worth a part of the difference.
            let extra = (movement.mobility[usize::from(square)] - mean).clamp(-6.0, 12.0);
            let weight = if is_king {
                let exposure = -220.0 * advance.min(0.5) - 40.0 * across.max(0.3) + 20.0;
                [exposure, if rules.has_hands { exposure } else { 40.0 * centre }]
            } else if self.converts && mean == 0.0 {
                // It cannot run away, so it is safer on the edge, where fewer lines pass through it.
                let edges = f32::from(across == 0.0) + f32::from(along == 0.0);
                [40.0 * edges.powi(4); 2]
            } else if role.is_pawn {
                [45.0 * across * across * advance.min(0.4) / 0.4 - 10.0, 20.0 * advance - 5.0]
            } else {
                let centre =
                    centre * (300.0 / self.values[usize::from(sided.kind())] as f32).min(1.0).powi(2);
                [3.0 * extra + 14.0 * centre, 2.0 * extra + 10.0 * centre]
            };
            row.add(PLACEMENT.start + usize::from(own), weight);
            if let Some(distance) = distances.as_ref().and_then(|it| it[usize::from(square)]) {
                let hope = self.promotion_gain(sided) * 0.4f32.powi(distance.max(1));
                row.add(PLACEMENT.start + usize::from(own), [0.12 * hope, 0.2 * hope]);
            }
        }
    }

    fn weigh_goals(&self, sided: SidedKind, row: &mut Row) {
        let targets = self.goals.targets[sided];
        // A kind that wins wherever it stands has nowhere to go.
        if targets.len() * 2 > self.board().squares.len() {
            return row.fill(MATERIAL, |_| [300.0; 2]);
        }
        let is_alone = self.variant.rules().setting.starts[sided].len() <= 1;
        let prize = if is_alone { 600.0 } else { 150.0 };
        for (view, distance) in
            self.views[sided.side() as usize].iter().zip(self.movements[sided].distances(targets))
        {
            let hope = distance.map_or(0.0, |moves| prize * 0.6f32.powi(moves));
            row.add(PLACEMENT.start + usize::from(view.0), [hope; 2]);
        }
    }
}
