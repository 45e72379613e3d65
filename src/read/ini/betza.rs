//! What a piece's Betza means to Fairy-Stockfish, whose dialect is not XBetza.

use std::collections::{BTreeMap, BTreeSet};

use super::reach::{FAR, Reach, Target, Way};
use crate::diagnostic::Fault;
use crate::ir::{Name, Vector, reflections};
use crate::read::xbetza;

/// A piece's quiet moves, its captures, or its moves from the double-step region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Quiet,
    Capture,
    Initial,
}

pub(super) struct Moves {
    pub quiet: Reach,
    pub captures: Reach,
    pub initial: Reach,
    /// The leaps to all that it names as a quiet move, even where it has no way to get there.
    pub named: BTreeSet<Vector>,
    /// Says where the engine does not play what the text seems to say.
    pub doubt: Option<Fault>,
}

struct Term<'a> {
    modifiers: &'a str,
    atom: char,
    /// A doubled atom or digits.
    range: &'a str,
}

const ATOMS: [(&str, &[Vector]); 10] = [
    ("WR", &[(0, 1)]),
    ("FB", &[(1, 1)]),
    ("KQ", &[(0, 1), (1, 1)]),
    ("D", &[(0, 2)]),
    ("N", &[(1, 2)]),
    ("A", &[(2, 2)]),
    ("H", &[(0, 3)]),
    ("CL", &[(1, 3)]),
    ("ZJ", &[(2, 3)]),
    ("G", &[(3, 3)]),
];

/// Short side first.
fn leaps(atom: char) -> &'static [Vector] {
    ATOMS.iter().find(|it| it.0.contains(atom)).map_or(&[], |it| it.1)
}

pub(super) fn read(betza: &Name) -> Result<Moves, Fault> {
    let is_foreign = |it: char| it == ':' || it.is_ascii_lowercase() && !"mcpgniefbrlvsh".contains(it);
    let text = betza.text.replace(|it| it == ' ' || is_foreign(it), "");
    let terms = terms(&text).map_err(|why| Fault::new(betza.span, format!("in `{betza}`, {why}")))?;
    let modes = [Mode::Quiet, Mode::Capture, Mode::Initial];
    let [(quiet, named), (captures, _), (initial, _)] = modes.map(|mode| played(&terms, mode));
    let differences = modes.iter().zip([&quiet, &captures, &initial]).filter_map(|(&mode, reach)| {
        let (meant, reach) = (meant(&terms, mode).essence(), reach.essence());
        let lost = meant.difference(&reach).min_by_key(|it| it.length).map(|it| ("does not have", it));
        let (verb, target) =
            lost.or(reach.difference(&meant).min_by_key(|it| it.length).map(|it| ("has", it)))?;
        Some(format!("{verb} {target}"))
    });
    let initial_capture = terms.iter().any(|it| it.has('i') && it.has('c'));
    let foreign =
        betza.text.chars().find(|&it| is_foreign(it)).map(|it| format!("moves as if `{it}` were not there"));
    let difference = foreign
        .into_iter()
        .chain(differences)
        .chain(initial_capture.then(|| "has no initial captures".to_owned()))
        .next();
    let doubt = difference.map(|difference| {
        let message = format!("as Fairy-Stockfish reads `{betza}`, the piece {difference}");
        Fault::warning(betza.span, message)
            .help("it moves here as in the engine; a `.variant` file takes XBetza")
    });
    let message = "an initial hop leaves nothing to take en passant here; in Fairy-Stockfish it does";
    let doubt = initial.hops().then(|| Fault::warning(betza.span, message)).or(doubt);
    Ok(Moves { quiet, captures, initial, named, doubt })
}

fn terms(text: &str) -> Result<Vec<Term<'_>>, String> {
    let (mut terms, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let (modifiers, tail) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len()));
        // The flag for en passant may stand anywhere.
        if tail.is_empty() && modifiers == "e" {
            break;
        }
        let atom = tail.chars().next().filter(|&atom| !leaps(atom).is_empty());
        let atom = atom.ok_or_else(|| format!("expected an atom such as W, F or N at `{rest}`"))?;
        let after = tail[1..].strip_prefix(atom).unwrap_or(&tail[1..]);
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        terms.push(Term { modifiers, atom, range: &tail[1..tail.len() - rest.len()] });
    }
    Ok(terms)
}

impl Term<'_> {
    fn has(&self, letter: char) -> bool {
        self.modifiers.contains(letter)
    }

    fn is_for(&self, mode: Mode) -> bool {
        let is_quiet = self.has('m') || !self.has('c');
        match mode {
            Mode::Quiet => is_quiet && !self.has('i'),
            Mode::Capture => (self.has('c') || !self.has('m')) && !self.has('i'),
            Mode::Initial => is_quiet && self.has('i'),
        }
    }

    fn rides(&self) -> bool {
        !self.range.is_empty() || "RBQ".contains(self.atom)
    }

    /// The way to go and the most steps, as the engine takes them: it reads one digit, and `g` as a range of 1.
    fn course(&self) -> (Way, u8) {
        let digit = self.range.bytes().next().filter(u8::is_ascii_digit).map(|it| it - b'0');
        let range = digit.unwrap_or(self.has('g').into());
        let most = if range == 0 { FAR } else { range };
        match (self.has('p') || self.has('g'), self.rides()) {
            (true, false) if self.has('n') => (Way::Hop, 1),
            (true, _) if range == 1 => (Way::Grasshop, FAR),
            (true, _) => (Way::Hop, most),
            (false, true) => (Way::Ride, most),
            (false, false) => (if self.has('n') { Way::Lame } else { Way::Leap }, 1),
        }
    }

    /// The first steps that the engine picks.
    fn steps(&self) -> Vec<Vector> {
        let (mut codes, mut letters) = (Vec::new(), self.modifiers.chars().peekable());
        let across = |a, b| "fbvh".contains(a) && "rlsh".contains(b);
        while let Some(first) = letters.next() {
            if xbetza::is_direction(first) {
                let second = letters.next_if(|&it| it == first || across(first, it) || across(it, first));
                codes.push((first, second.unwrap_or(first)));
            }
        }
        if matches!(leaps(self.atom), [(0, _)]) {
            codes = codes.iter().flat_map(|&(first, second)| [(first, first), (second, second)]).collect();
        }
        let all = leaps(self.atom).iter().flat_map(|&leap| reflections(leap));
        all.filter(|&step| codes.is_empty() || codes.iter().any(|&code| picks(code, step))).collect()
    }
}

/// Whether two direction letters pick a step, whose long side goes one way and whose short side another.
fn picks(code: (char, char), (right, up): Vector) -> bool {
    let letters = |length: i8, names: [char; 2]| {
        names.into_iter().zip([length >= 0, length <= 0]).filter_map(|(name, fits)| fits.then_some(name))
    };
    let mut readings = Vec::new();
    for vertical in letters(up, ['f', 'b']) {
        for sideways in letters(right, ['r', 'l']) {
            readings.extend((up.abs() >= right.abs()).then_some((vertical, 'v', sideways)));
            readings.extend((right.abs() >= up.abs()).then_some((sideways, 's', vertical)));
        }
    }
    readings.into_iter().any(|(long, axis, short)| match code {
        ('h', hand @ ('r' | 'l')) => "frblf".contains(&format!("{long}{short}")) == (hand == 'r'),
        (half, 'h') => half == long || half == short,
        (first, second) => (first == second || first == short) && (second == long || second == axis),
    })
}

/// The engine keeps apart where a piece may land and by which ways it goes, and then lets every way lead to
/// every landing. Also gives the leaps to those landings.
fn played(terms: &[Term], mode: Mode) -> (Reach, BTreeSet<Vector>) {
    // A later term replaces an earlier one of its sort in the same direction.
    let mut courses = BTreeMap::new();
    for term in terms.iter().filter(|it| it.is_for(mode)) {
        let (way, most) = term.course();
        let sort = (matches!(way, Way::Leap | Way::Lame), matches!(way, Way::Hop | Way::Grasshop));
        courses.extend(term.steps().into_iter().map(|step| ((sort, step), (way, most))));
    }
    let (mut landings, mut reach, mut ways) = (BTreeSet::new(), Reach::default(), BTreeSet::new());
    for (&(_, step), &(way, most)) in &courses {
        let shape = (step.0.abs().min(step.1.abs()), step.0.abs().max(step.1.abs()));
        if matches!(way, Way::Leap | Way::Lame) || shape.1 <= 2 {
            landings.extend((1..=most).map(|length| Target { way, step, length }.leap()));
        }
        let alike = match (way, shape) {
            (Way::Leap, _) => vec![step],
            (Way::Lame, (0..=2, 2) | (2, 3)) | (Way::Ride, (1, 2)) => reflections(shape),
            (Way::Ride | Way::Hop | Way::Grasshop, (1, 1)) => reflections(shape),
            (Way::Ride | Way::Hop | Way::Grasshop, (0, 1)) => vec![step, (-step.0, -step.1)],
            _ => Vec::new(),
        };
        ways.extend(alike.into_iter().map(|step| (way, step)));
    }
    for (way, step) in ways {
        let most = if matches!(way, Way::Leap | Way::Lame) { 1 } else { FAR };
        reach.add(way, step, most, |leap| landings.contains(&leap));
    }
    (reach, landings)
}

/// What the terms say to a reader who knows XBetza, and takes a king or a queen as its two halves.
fn meant(terms: &[Term], mode: Mode) -> Reach {
    let mut reach = Reach::default();
    for term in terms.iter().filter(|it| it.is_for(mode)) {
        let range = term.range.trim_start_matches(term.atom).parse::<u8>().ok().filter(|&it| it > 0);
        let most = if term.rides() { range.unwrap_or(FAR).min(FAR) } else { 1 };
        let way = match () {
            () if term.has('g') => Way::Grasshop,
            () if term.has('p') => Way::Hop,
            () if term.has('n') && term.rides() && !"WFKRBQ".contains(term.atom) => Way::LameRide,
            () if term.has('n') && !"WFKRBQ".contains(term.atom) => Way::Lame,
            () => Way::Ride,
        };
        let halves = if "KQ".contains(term.atom) { vec!['W', 'F'] } else { vec![term.atom] };
        for step in halves.into_iter().flat_map(|half| xbetza::first_steps(term.modifiers, half)) {
            reach.add(way, step, most, |_| true);
        }
    }
    reach
}
