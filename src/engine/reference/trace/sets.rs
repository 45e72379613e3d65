//! The facts that put a square in a set or keep it out, and what a set of pieces is called.

use super::facts::{Asked, counted};
use super::tracer::Tracer;
use crate::board::{NOWHERE, Set, Side, Square, Wide};
use crate::diagnostic::either;
use crate::rules::code::{Code, Layer, NO_KIND, Op, Reads, Type};

/// A set with no name is listed, if it has no more squares than this.
const MOST_LISTED: u32 = 4;

/// The words for a set of pieces: `black` `pawn` `next to e4`.
#[derive(Default)]
struct Phrase {
    adjectives: Vec<String>,
    noun: Option<String>,
    places: Vec<String>,
}

impl Tracer<'_> {
    pub(super) fn membership(&mut self, set: &Code, square: Square, asked: &mut Asked) -> Vec<String> {
        let squares = set.set(self, &mut asked.frame);
        if square == NOWHERE {
            return Vec::new();
        }
        let (is_in, args, mood, name) = (squares.has(square), &*set.args, asked.mood, self.name(square));
        let is_piece = self.state.at(square).is_man();
        let fact = match set.op {
            Op::Single | Op::Note(_) => None,
            Op::Neighbours if args[0].op == Op::Single => {
                Some(args[0].args[0].square(self, &mut asked.frame)).filter(|&centre| centre != NOWHERE).map(
                    |centre| {
                        format!("{name} is {}next to {}", if is_in { "" } else { "not " }, self.name(centre))
                    },
                )
            }
            _ if !set.reads.any(Reads::POSITION.and(Reads::NOTES)) => self.place_of(square, squares),
            Op::Union | Op::Intersection | Op::Difference => {
                let wanted = [is_in, is_in != (set.op == Op::Difference)];
                let mut parts: Vec<_> = args.iter().zip(wanted).collect();
                parts.retain(|(part, wanted)| part.set(self, &mut asked.frame).has(square) == *wanted);
                parts.truncate(if is_in == (set.op == Op::Union) { 1 } else { 2 });
                return parts
                    .into_iter()
                    .flat_map(|(part, _)| self.membership(part, square, asked))
                    .collect();
            }
            Op::If => {
                let branch = &args[if args[0].holds(self, &mut asked.frame) { 1 } else { 2 }];
                return self.membership(branch, square, asked);
            }
            Op::Filter { slot, pieces } if args[0].set(self, &mut asked.frame).has(square) => {
                let value = if pieces { self.state.at(square).on(square) } else { square.into() };
                let outer = std::mem::replace(&mut asked.frame[slot], value);
                let facts = self.facts(&args[1], asked);
                asked.frame[slot] = outer;
                return facts;
            }
            Op::Filter { .. } => return self.membership(&args[0], square, asked),
            Op::Royals if is_piece => Some(format!("{} {} royal", self.on(square), mood.be(is_in))),
            Op::Occupied | Op::Walls | Op::Royals | Op::OfSide | Op::OfKind | Op::OfSidedKind(_) => {
                self.contents(square, asked)
            }
            Op::FilesOf | Op::Neighbours if is_in => {
                let board = self.rules.board();
                let is_near = |other: &Square| match set.op {
                    Op::FilesOf => board.file_name(*other) == board.file_name(square),
                    _ => self.rules.setting.neighbours[usize::from(*other)].has(square),
                };
                let how = if set.op == Op::FilesOf { "on the file of" } else { "next to" };
                let others = args[0].set(self, &mut asked.frame) & self.state.occupied();
                let other = others.squares().find(is_near);
                other.map(|other| format!("{} {} {how} {name}", self.on(other), mood.be(true)))
            }
            Op::Watchers(layer) if is_in => {
                let target = args[1].square(self, &mut asked.frame);
                Some(self.watching(layer, square, target, asked))
            }
            Op::Watched(layer) if is_in => {
                let among = args[1].set(self, &mut asked.frame);
                let watcher = self.find_watchers(layer, among, square).first();
                Some(self.watching(layer, watcher, square, asked))
            }
            Op::Watched(layer) => {
                let watchers = [args[1].clone(), Code::constant(Type::Square, square.into())];
                let is_asked = args[0].set(self, &mut asked.frame).has(square);
                self.amount(&Code::new(Op::Watchers(layer), Type::Squares, watchers), asked)
                    .filter(|_| is_asked)
            }
            _ => None,
        };
        fact.into_iter().collect()
    }

    fn watching(&self, layer: Layer, watcher: Square, target: Square, asked: &Asked) -> String {
        format!("{} {} {}", self.on(watcher), asked.mood.does(verb(layer)), self.spot(target))
    }

    /// Where a square lies, as to some fixed squares.
    fn place_of(&self, square: Square, squares: Wide) -> Option<String> {
        let all = self.rules.board().squares;
        let is_in = squares.has(square);
        let inside = self.region(squares & all).map(|region| (region, is_in));
        let (region, is_in) = inside.or_else(|| Some((self.region(all & !squares)?, !is_in)))?;
        let name = self.name(square);
        let region = region.strip_prefix("on a ").map_or(region.clone(), |shade| format!("a {shade}"));
        // That a square is itself says nothing.
        (region != format!("on {name}"))
            .then(|| format!("{name} is {}{region}", if is_in { "" } else { "not " }))
    }

    /// ``in the zone `eye` ``, `on rank 2`, `on a1 or h1`
    fn region(&self, squares: Wide) -> Option<String> {
        let (board, setting) = (self.rules.board(), &self.rules.setting);
        if squares.is_empty() || squares == board.squares {
            return None;
        }
        for (name, zone) in &self.rules.zones {
            let sides: Vec<_> = Side::BOTH.into_iter().filter(|&it| zone[it as usize] == squares).collect();
            match sides[..] {
                [] => {}
                _ if self.rules.setting.players.is_some() => {}
                [side] => return Some(format!("in {side}'s zone `{name}`")),
                _ => return Some(format!("in the zone `{name}`")),
            }
        }
        let is_dark = |square| board.coordinates(square).is_some_and(|(file, rank)| (file + rank) % 2 == 0);
        let dark = board.squares.such_that(is_dark);
        if board.levels == 1 && (squares == dark || squares == board.squares & !dark) {
            return Some(format!("on a {} square", if squares == dark { "dark" } else { "light" }));
        }
        for (axis, lines) in
            setting.lines.iter().enumerate().filter(|_| !board.ranks_by_file && board.levels == 1)
        {
            let met: Vec<_> = lines.iter().enumerate().filter(|(_, line)| line.meets(squares)).collect();
            let whole = met.iter().fold(Wide::EMPTY, |all, (_, line)| all | **line) & board.squares;
            if whole == squares && met.len() as u32 <= MOST_LISTED {
                let name = |&(index, line): &(usize, &Wide)| match axis {
                    0 => board.file_name(line.first()).to_owned(),
                    _ => (index + board.first_rank).to_string(),
                };
                return Some(format!("on {} {}", ["file", "rank"][axis], either(met.iter().map(name))));
            }
        }
        (squares.len() <= MOST_LISTED).then(|| format!("on {}", self.names(squares)))
    }

    /// How many pieces a set has, if it has a name.
    pub(super) fn amount(&mut self, set: &Code, asked: &mut Asked) -> Option<String> {
        let (count, mut phrase) = (set.set(self, &mut asked.frame).len() as usize, Phrase::default());
        self.describe(set, &mut phrase, asked)?;
        phrase.adjectives.push(phrase.noun?);
        let be = if count > 1 { asked.mood.are() } else { asked.mood.be(true) };
        let words = [format!("there {be} {}", counted(count, &phrase.adjectives.join(" ")))];
        Some(words.into_iter().chain(phrase.places).collect::<Vec<_>>().join(" "))
    }

    /// `None` if some part of the set has no words, for the rest would name more than it holds.
    fn describe(&mut self, set: &Code, phrase: &mut Phrase, asked: &mut Asked) -> Option<()> {
        let (args, rules) = (&*set.args, self.rules);
        let kind_name = |kind: usize| rules.setting.kinds[kind].name.clone();
        let mut name = |noun: Option<String>| match (&phrase.noun, noun) {
            (Some(old), Some(_)) if old != "piece" => None,
            (old, noun) => {
                phrase.noun = noun.or(old.clone()).or(Some("piece".to_owned()));
                Some(())
            }
        };
        match set.op {
            Op::Intersection => args.iter().try_for_each(|part| self.describe(part, phrase, asked))?,
            Op::Difference if args[1].op == Op::Single => {
                self.describe(&args[0], phrase, asked)?;
                let square = Some(args[1].args[0].square(self, &mut asked.frame)).filter(|&it| it != NOWHERE);
                let whole = args[0].set(self, &mut asked.frame);
                phrase
                    .places
                    .extend(square.filter(|&it| whole.has(it)).map(|it| format!("but on {}", self.name(it))));
            }
            Op::Occupied => name(None)?,
            Op::Royals => {
                name(None)?;
                phrase.adjectives.push("royal".to_owned());
            }
            // The neutral pieces count for a side, and "black" would not say so.
            Op::OfSide | Op::OfSidedKind(_) if !self.state.neutrals.is_empty() => return None,
            Op::OfSide => {
                name(None)?;
                phrase.adjectives.insert(0, self.side(&args[0], asked)?.to_string().to_lowercase());
            }
            Op::OfKind => {
                let kind = Some(args[0].eval(self, &mut asked.frame)).filter(|&kind| kind != NO_KIND)?;
                name(Some(kind_name(kind as usize)))?;
            }
            Op::OfSidedKind(sided) => {
                name(Some(kind_name(sided.kind().into())))?;
                phrase.adjectives.insert(0, sided.side().to_string().to_lowercase());
            }
            Op::Neighbours if args[0].op == Op::Single => {
                let centre =
                    Some(args[0].args[0].square(self, &mut asked.frame)).filter(|&it| it != NOWHERE)?;
                phrase.places.push(format!("next to {}", self.name(centre)));
            }
            Op::Watchers(layer) => {
                name(None)?;
                self.describe(&args[0], phrase, asked)?;
                let target = Some(args[1].square(self, &mut asked.frame)).filter(|&it| it != NOWHERE)?;
                phrase.places.push(format!("to {} {}", verb(layer), self.spot(target)));
            }
            _ if set.reads.any(Reads::POSITION.and(Reads::NOTES)) => return None,
            _ => {
                let squares = set.set(self, &mut asked.frame) & rules.board().squares;
                if squares != rules.board().squares {
                    phrase.places.insert(0, self.region(squares)?);
                }
            }
        }
        Some(())
    }
}

fn verb(layer: Layer) -> &'static str {
    match layer {
        Layer::Sees => "see",
        Layer::Reaches => "reach",
        Layer::Observes => "observe",
    }
}
