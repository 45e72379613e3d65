//! Which of an atom's leaps the direction letters of XBetza pick.

use crate::ir::{Vector, reflections, turned};

pub(super) const LETTERS: &str = "fblrsvh";

/// The leaps of a first leg. `royal_step` is for `K` and `Q`, which have eight.
pub(super) fn absolute(letters: &str, leap: Vector, royal_step: bool) -> Vec<Vector> {
    let mut all = reflections(leap);
    if royal_step {
        all.extend(reflections((1, 1)));
    }
    if letters.is_empty() {
        return all;
    }
    let oblique = leap.0 != 0 && leap.0 != leap.1;
    let letters = letters.as_bytes();
    let mut picked = Vec::new();
    let mut index = 0;
    while let Some(&first) = letters.get(index) {
        let second = letters.get(index + 1).copied().filter(|&second| match (first, second) {
            (b'h', hand) => b"lr".contains(&hand),
            (_, b'h') => !b"sv".contains(&first),
            _ if oblique => !b"sv".contains(&first) && (first == second || across(first, second)),
            _ => (royal_step || leap.0 != 0) && across(first, second),
        });
        index += 1 + usize::from(second.is_some());
        let wanted = |&vector: &Vector| match (first, second) {
            (b'h', Some(hand)) => {
                (vector.0.signum() == vector.1.signum()) == (along(b'f', vector) == (hand == b'r'))
            }
            (_, Some(b'h')) => towards(first, vector),
            (_, Some(second)) => towards(first, vector) && towards(second, vector) && along(second, vector),
            (_, None) if royal_step => towards(first, vector) && (vector.0 == 0 || vector.1 == 0),
            (_, None) => towards(first, vector) && along(first, vector),
        };
        picked.extend(all.iter().copied().filter(wanted));
    }
    all.retain(|vector| picked.contains(vector));
    all
}

/// The headings of a later leg with the same atom.
pub(super) fn relative(letters: &str, heading: Vector) -> Vec<Vector> {
    let turns = turns(letters).into_iter().filter(|&eighths| !letters.is_empty() || eighths != 4);
    turns.map(|eighths| turned(heading, eighths)).collect()
}

/// The headings of a later leg in brackets, which has its own atom and goes outward unless told.
pub(super) fn onward(letters: &str, heading: Vector, mut leaps: Vec<Vector>) -> Vec<Vector> {
    let bearing = |(right, up): Vector| f64::from(right).atan2(f64::from(up)).to_degrees();
    let angle = |leap| ((bearing(leap) - bearing(heading)).round() as i32 + 540) % 360 - 180;
    if letters.is_empty() {
        let least = leaps.iter().map(|&leap| angle(leap).abs()).min();
        leaps.retain(|&leap| Some(angle(leap).abs()) == least);
    } else {
        let turns = turns(letters);
        leaps.retain(|&leap| turns.contains(&(((angle(leap) + 360 + 22) / 45 % 8) as i8)));
    }
    leaps
}

/// 1 for a clockwise turn, -1 for the other. A first leg counts as a turn away from the rank.
pub(super) fn hand(before: Option<Vector>, after: Vector) -> i8 {
    let before = before.unwrap_or((after.0.signum(), 0));
    (i32::from(before.1) * i32::from(after.0) - i32::from(before.0) * i32::from(after.1)).signum() as i8
}

/// Direction letters read as for a king that faces the heading, in eighths clockwise.
fn turns(letters: &str) -> Vec<i8> {
    let picked = absolute(letters, (0, 1), true);
    (0..8).filter(|&eighths| picked.contains(&turned((0, 1), eighths))).collect()
}

fn vertical(letter: u8) -> bool {
    b"fbv".contains(&letter)
}

fn across(first: u8, second: u8) -> bool {
    vertical(first) != vertical(second)
}

fn towards(letter: u8, (right, up): Vector) -> bool {
    match letter {
        b'f' => up > 0,
        b'b' => up < 0,
        b'v' => up != 0,
        b'r' => right > 0,
        b'l' => right < 0,
        b's' => right != 0,
        _ => false,
    }
}

/// Whether the leap is at least as long on the letter's axis as across it.
fn along(letter: u8, (right, up): Vector) -> bool {
    if vertical(letter) { up.abs() >= right.abs() } else { right.abs() >= up.abs() }
}

#[cfg(test)]
mod tests {
    use super::absolute;

    #[test]
    fn letters_pick_the_documented_leaps() {
        let (wazir, fers, knight) = ((0, 1), (1, 1), (1, 2));
        let cases: [(&str, _, bool, &[super::Vector]); 15] = [
            ("fr", wazir, false, &[(0, 1), (1, 0)]),
            ("fr", fers, false, &[(1, 1)]),
            ("fs", fers, false, &[(-1, 1), (1, 1)]),
            ("f", wazir, true, &[(0, 1)]),
            ("fs", wazir, true, &[(-1, 1), (1, 1)]),
            ("fh", wazir, true, &[(-1, 1), (0, 1), (1, 1)]),
            ("f", knight, false, &[(-1, 2), (1, 2)]),
            ("ff", knight, false, &[(-1, 2), (1, 2)]),
            ("fs", knight, false, &[(-2, 1), (2, 1)]),
            ("fh", knight, false, &[(-2, 1), (-1, 2), (1, 2), (2, 1)]),
            ("lv", knight, false, &[(-1, -2), (-1, 2)]),
            ("lf", knight, false, &[(-1, 2)]),
            ("fl", knight, false, &[(-2, 1)]),
            ("hr", knight, false, &[(-2, 1), (-1, -2), (1, 2), (2, -1)]),
            ("sf", knight, false, &[(-2, -1), (-2, 1), (-1, 2), (1, 2), (2, -1), (2, 1)]),
        ];
        for (letters, leap, royal_step, expected) in cases {
            let mut found = absolute(letters, leap, royal_step);
            found.sort_unstable();
            assert_eq!(found, expected, "{letters} of {leap:?}");
        }
    }
}
