//! Reads XBetza into paths.

mod directions;
mod leg;

use self::leg::{Leg, Range};
use super::native;
use super::syntax::{self, Place};
use crate::diagnostic::Fault;
use crate::ir::{Castling, Modes, Path, Vector, XBetza};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/xbetza.pest"]
struct Grammar;

type Tree<'i> = syntax::Tree<'i, Rule>;

/// Each further leg multiplies the paths by up to seven.
const MAX_PATHS: usize = 5000;
const MAX_LEGS: usize = 16;

const UNSUPPORTED: [(char, &str); 5] = [
    ('(', "a repeated group"),
    ('x', "moving or borrowing from a friend"),
    ('U', "the leap to any square"),
    ('I', "the imitator"),
    ('\'', "exemption from morph tables"),
];

/// Adds the moves of `text` to `all`. A royal piece may not use its initial moves out of check.
pub(super) fn read(text: &str, place: Place, royal: bool, all: &mut XBetza) -> Result<(), Fault> {
    for (letter, meaning) in UNSUPPORTED {
        if let Some(at) = text.find(letter) {
            return Err(Fault::new(
                place.span(at, at + 1),
                format!("XBetza's `{letter}` ({meaning}) is not supported"),
            ));
        }
    }
    let describe = |rule| {
        matches!(rule, Rule::letter | Rule::atom).then(|| "an XBetza atom such as W, F or N".to_owned())
    };
    for part in Tree::parse::<Grammar>(Rule::xbetza, text, place, describe)?.parts() {
        let mut paths = Vec::new();
        match part.rule() {
            Rule::term if part.get(Rule::atom).text() == "O" => all.castlings.extend(castlings(&part)?),
            Rule::term => paths = term(&part, "", None, true)?,
            Rule::chain => paths = chain(&part)?,
            _ => {}
        }
        let initial = part
            .text()
            .split(|c: char| c == 'a' || c.is_ascii_uppercase())
            .next()
            .is_some_and(|it| it.contains('i'));
        let test = if royal { "mover.unmoved and not in-check" } else { "mover.unmoved" };
        let test = initial.then(|| native::expression(test, part.span())).transpose()?;
        for Partial { mut parts, modes, .. } in paths {
            parts.splice(..0, test.clone().map(|test| Path::If(Box::new(test))));
            // Going all the way round the board is no move.
            if part.text().contains('o') {
                parts.push(Path::If(Box::new(native::expression("here != from", part.span())?)));
            }
            all.paths.push((Path::Sequence(parts), modes));
        }
        if all.paths.len() > MAX_PATHS {
            return Err(too_many(&part));
        }
    }
    if !all.text.is_empty() {
        all.text.push(' ');
    }
    all.text.push_str(text);
    Ok(())
}

pub(super) fn is_direction(letter: char) -> bool {
    directions::LETTERS.contains(letter)
}

/// The leaps that the direction letters among `modifiers` pick from an atom.
pub(super) fn first_steps(modifiers: &str, atom: char) -> Vec<Vector> {
    let compass: String = modifiers.chars().filter(|&letter| is_direction(letter)).collect();
    leap(atom).map(|leap| directions::absolute(&compass, leap, "KQ".contains(atom))).unwrap_or_default()
}

/// Whether the text has `q` or `z` on a later leg, of which the author's documentation says too little.
pub(super) fn is_assumed(text: &str) -> bool {
    let mut later_legs = text.split(['a', '?', '-']).skip(1);
    later_legs.any(|leg| leg.chars().take_while(char::is_ascii_lowercase).any(|letter| "qz".contains(letter)))
}

/// An atom's leap, short side first.
fn leap(atom: char) -> Option<Vector> {
    let atoms = [
        ("WRKQ", (0, 1)),
        ("FB", (1, 1)),
        ("D", (0, 2)),
        ("N", (1, 2)),
        ("A", (2, 2)),
        ("H", (0, 3)),
        ("CL", (1, 3)),
        ("ZJ", (2, 3)),
        ("G", (3, 3)),
    ];
    atoms.iter().find(|(letters, _)| letters.contains(atom)).map(|&(_, leap)| leap)
}

/// The legs read so far.
#[derive(Clone)]
struct Partial {
    parts: Vec<Path>,
    heading: Option<Vector>,
    /// 1 if its last turn was clockwise, and -1 if not.
    hand: i8,
    modes: Modes,
}

fn too_many(tree: &Tree) -> Fault {
    tree.fault(format!("this has more than {MAX_PATHS} paths or {MAX_LEGS} legs"))
}

/// The paths of one term, going on from `before`. `outer` has the modifiers before its bracket.
fn term(tree: &Tree, outer: &str, before: Option<&Partial>, ends: bool) -> Result<Vec<Partial>, Fault> {
    let (leap, royal_step, mut range) = atom(tree)?;
    let modifiers = tree.get(Rule::modifiers).text();
    let legs: Vec<&str> = modifiers.split('a').collect();
    let mut paths = vec![before.cloned().unwrap_or(Partial {
        parts: Vec::new(),
        heading: None,
        hand: 0,
        modes: Modes::NONE,
    })];
    for (index, letters) in legs.iter().enumerate() {
        let (first, last) = (index == 0 && before.is_none(), ends && index + 1 == legs.len());
        // Before a bracket, directions are the first leg's and modes the last leg's.
        let inherited = outer.chars().filter(|&c| if is_direction(c) || c == 'i' { first } else { last });
        let letters: String = inherited.chain(letters.chars()).collect();
        check_letters(tree, &letters, first, last)?;
        let mut compass: String = letters.chars().filter(|&c| is_direction(c)).collect();
        let winding = letters.chars().find(|letter| !first && "qz".contains(*letter));
        compass.extend(winding.map(|_| 's'));
        let leg = Leg { letters: &letters, first, range, last, span: tree.span() };
        let mut longer = Vec::new();
        for path in &paths {
            let headings = match path.heading {
                None => directions::absolute(&compass, leap, royal_step),
                Some(heading) if index > 0 => directions::relative(&compass, heading),
                Some(heading) => {
                    directions::onward(&compass, heading, directions::absolute("", leap, royal_step))
                }
            };
            for heading in headings {
                let hand = directions::hand(path.heading, heading);
                if winding.is_some_and(|letter| (hand == path.hand) != (letter == 'q')) {
                    continue;
                }
                let mut parts = path.parts.clone();
                parts.push(leg.path(heading));
                parts.extend((!last).then(|| leg.stop()));
                longer.push(Partial {
                    parts,
                    heading: Some(heading),
                    hand: if hand == 0 { path.hand } else { hand },
                    modes: leg.modes(),
                });
            }
            if longer.len() > MAX_PATHS || index >= MAX_LEGS {
                return Err(too_many(tree));
            }
        }
        if longer.is_empty() {
            return Err(tree.fault(format!("`{compass}` picks none of this atom's directions")));
        }
        paths = longer;
        range = if leg.swaps() { range.swapped() } else { range };
    }
    Ok(paths)
}

fn check_letters(tree: &Tree, letters: &str, first: bool, last: bool) -> Result<(), Fault> {
    for letter in letters.chars() {
        let problem = match letter {
            'i' if !first => "is supported only on the first leg",
            'z' | 'q' if first && !last => "is not supported on the first of several legs",
            'z' | 'q' if first && letters.contains(['p', 'g', 'j']) => {
                "is not supported together with hopping"
            }
            'e' | 'k' if !last => "is supported only on the last leg",
            'y' if last => "needs another leg after it",
            _ if is_direction(letter) || "mcdkeinjpgyzqou".contains(letter) => continue,
            _ => "is not an XBetza modifier",
        };
        let span = tree.text().find(letter).map_or(tree.span(), |at| tree.place().span(at, at + 1));
        return Err(Fault::new(span, format!("`{letter}` {problem}")));
    }
    Ok(())
}

/// `[A-B?C]`: each leg is a list of terms, and the move may end where a `?` stands.
fn chain(tree: &Tree) -> Result<Vec<Partial>, Fault> {
    let outer = tree.get(Rule::modifiers).text();
    let parts: Vec<Tree> = tree.parts().skip(1).collect();
    let mut finished = Vec::new();
    let mut open = vec![None];
    for (index, leg) in parts.split_inclusive(|part| part.rule() == Rule::joint).enumerate() {
        let joint = leg.last().filter(|part| part.rule() == Rule::joint).map(Tree::text);
        let mut longer = Vec::new();
        for before in &open {
            for it in leg.iter().filter(|part| part.rule() == Rule::term) {
                if joint != Some("-") {
                    finished.extend(term(it, outer, before.as_ref(), true)?);
                }
                if joint.is_some() {
                    longer.extend(term(it, outer, before.as_ref(), false)?.into_iter().map(Some));
                }
                if longer.len() + finished.len() > MAX_PATHS || index >= MAX_LEGS {
                    return Err(too_many(tree));
                }
            }
        }
        open = longer;
    }
    Ok(finished)
}

/// A term's leap (short side first), whether it is a king's step, and its range.
fn atom(term: &Tree) -> Result<(Vector, bool, Range), Fault> {
    let atom = term.get(Rule::atom);
    let letter = &atom.text()[..1];
    let (mut short, mut long) = letter.chars().find_map(leap).ok_or_else(|| {
        atom.fault(format!("`{letter}` is not an XBetza atom"))
            .help("the atoms are W F D N A H C Z G, and K R B Q")
    })?;
    let royal_step = "KQ".contains(letter);
    for stretch in atom.all(Rule::stretch) {
        if royal_step || long > 40 {
            return Err(stretch.fault("this atom cannot be stretched"));
        }
        (short, long) = if stretch.text() == "X" { (short, long + 3) } else { (short + 2, long + 2) };
    }
    let range = match term.find(Rule::range) {
        Some(range) if range.text() == "*" => Range::OwnHalf,
        Some(range) => match range.text().parse() {
            Ok(0) => Range::Unlimited,
            Ok(most @ ..=100) => Range::UpTo(most),
            _ => return Err(range.fault("a range is at most 100; 0 means no limit")),
        },
        None if "RBQ".contains(letter) || atom.has(Rule::again) => Range::Unlimited,
        None => Range::LEAP,
    };
    Ok(((short, long), royal_step, range))
}

fn castlings(term: &Tree) -> Result<Vec<Castling>, Fault> {
    let letters = term.get(Rule::modifiers).text();
    if let Some(letter) = letters.chars().find(|&letter| !"islrj".contains(letter)) {
        return Err(term.fault(format!("`{letter}` is not supported in castling")));
    }
    let distance =
        term.find(Rule::range).and_then(|range| range.text().parse::<i8>().ok()).filter(|&it| it > 0);
    let distance = distance.ok_or_else(|| term.fault("castling needs the king's distance, as in `isO2`"))?;
    let inset = letters.matches('j').count().min(100) as u8;
    let wanted = |hand| letters.contains([hand, 's']) || !letters.contains(['l', 'r']);
    let hands = [('r', distance), ('l', -distance)].into_iter().filter(|&(hand, _)| wanted(hand));
    Ok(hands.map(|(_, distance)| Castling { distance, inset }).collect())
}
