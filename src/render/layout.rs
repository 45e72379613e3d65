//! Where each square of a board is drawn.

use super::looks::Style;
use crate::board::{Board, Set, Side, Square, Wide};

/// The distance between the centres of neighbouring squares.
pub(super) const CELL: f64 = 100.0;
/// From the centre of a hexagon to its corners.
const RADIUS: f64 = 57.735;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl std::ops::Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

pub(super) type Vector = (i64, i64);

pub(super) struct Layout<'a> {
    board: &'a Board,
    pub style: Style,
    pub size: Point,
    flipped: bool,
    origin: Point,
}

impl<'a> Layout<'a> {
    pub fn of(board: &'a Board, style: Style, flipped: bool) -> Layout<'a> {
        let (size, origin) = Default::default();
        let mut layout = Layout { board, style, size, flipped, origin };
        let centres: Vec<Point> = board.squares.squares().map(|square| layout.centre(square)).collect();
        let margin = CELL / 2.0 + layout.rim();
        let extent = |axis: fn(&Point) -> f64| {
            let values = centres.iter().map(axis);
            let least = values.clone().reduce(f64::min).unwrap_or(0.0);
            (margin - least, values.fold(least, f64::max) - least + 2.0 * margin)
        };
        let (across, down) = (extent(|it| it.x), extent(|it| it.y));
        (layout.origin, layout.size) = (Point { x: across.0, y: down.0 }, Point { x: across.1, y: down.1 });
        layout
    }

    /// The room round the board for the names of files and ranks. It grows with the board.
    pub fn rim(&self) -> f64 {
        let rim = (4.6 * self.board.files.max(self.board.ranks) as f64).max(34.0);
        if matches!(self.style, Style::Hexagons { .. }) { rim + 8.0 } else { rim }
    }

    pub fn near_side(&self) -> Side {
        if self.flipped { Side::Black } else { Side::White }
    }

    pub fn centre(&self, square: Square) -> Point {
        self.origin + self.towards(self.board.coordinates(square).unwrap_or_default())
    }

    /// How a step on the grid looks in the picture.
    pub fn towards(&self, (right, up): Vector) -> Point {
        let (right, up, facing) = (right as f64, up as f64, if self.flipped { -CELL } else { CELL });
        match self.style {
            Style::Hexagons { shear } => {
                Point { x: facing * right * 0.866_025, y: facing * (shear as f64 * right / 2.0 - up) }
            }
            _ => Point { x: facing * right, y: -facing * up },
        }
    }

    /// The steps to the squares that share a side with one.
    pub fn neighbours(&self) -> Vec<Vector> {
        let mut steps = vec![(0, 1), (1, 0), (0, -1), (-1, 0)];
        if let Style::Hexagons { shear } = self.style {
            steps.extend([(shear, 1), (-shear, -1)]);
        }
        steps
    }

    /// The corners of a square, round its centre.
    pub fn corners(&self) -> Vec<Point> {
        let half = CELL / 2.0;
        let corners: &[(f64, f64)] = match self.style {
            Style::Hexagons { .. } => {
                let near = RADIUS / 2.0;
                &[(RADIUS, 0.0), (near, half), (-near, half), (-RADIUS, 0.0), (-near, -half), (near, -half)]
            }
            _ => &[(half, half), (-half, half), (-half, -half), (half, -half)],
        };
        corners.iter().map(|&(x, y)| Point { x, y }).collect()
    }

    /// The sides by which a set of squares borders on the rest.
    pub fn outline(&self, squares: Wide) -> Vec<[Point; 2]> {
        let mut sides = Vec::new();
        for (square, step) in
            squares.squares().flat_map(|it| self.neighbours().into_iter().map(move |step| (it, step)))
        {
            if !squares.has(self.board.wrapped(square, step, [false; 2])) {
                let (outwards, mut corners) = (self.towards(step), self.corners());
                let along = |corner: &Point| corner.x * outwards.x + corner.y * outwards.y;
                corners.sort_by(|a, b| along(b).total_cmp(&along(a)));
                sides.push([corners[0], corners[1]].map(|corner| self.centre(square) + corner));
            }
        }
        sides
    }
}
