//! What follows a move's squares: its promotion, and each effect in brackets.

use super::{Alphabet, Habit, NEUTRAL, spelled_out};
use crate::board::{Field, NOWHERE, Piece, Square};
use crate::engine::{Core, Happening, Move};
use crate::notation::coordinates::{chosen_squares, twin_mark};
use crate::rules::Rules;
use crate::rules::code::Type;
use crate::source::Span;

/// With the action that brought it about.
type Step = (Happening, Span);

/// As they happen, except that a bystander's change comes before the rebirths on other squares. In the terse
/// notation that is so only for a change of kind, and for any change of the mover.
fn in_printed_order(mut steps: Vec<Step>, is_terse: bool) -> Vec<Step> {
    for index in 1..steps.len() {
        if let Happening::Changed { square, is_mover, old, new } = steps[index].0
            && (if is_terse { is_mover || is_recast(old, new) } else { !is_mover })
        {
            let is_elsewhere = |it: &&Step| {
                matches!(it.0, Happening::Placed(_, to) | Happening::Buried(_, to) | Happening::Sent { to, .. } if to != square)
                    || is_mover && matches!(it.0, Happening::Changed { is_mover: false, .. })
            };
            let rebirths = steps[..index].iter().rev().take_while(is_elsewhere).count();
            steps[index - rebirths..=index].rotate_right(1);
        }
    }
    steps
}

pub(in crate::notation) fn effects(
    mv: Move,
    core: &mut dyn Core,
    rules: &Rules,
    alphabet: &Alphabet,
) -> String {
    let text = written(mv, core.happenings(mv), rules, alphabet);
    if !alphabet.is_terse {
        return text + &chosen_squares(mv, rules) + twin_mark(mv, core);
    }
    let mut remembered = |habit, ty| {
        let indices = (0..rules.memories.len()).filter(move |&it| rules.memories[it].ty == ty);
        alphabet.habits.contains(&habit).then(|| {
            let before = core.setup().memory;
            core.play(mv);
            let after = core.setup().memory;
            core.undo();
            indices.map(move |it| (before[it], after[it]))
        })
    };
    let imitators = remembered(Habit::Imitators, Type::Square).map(|squares| {
        let moved = squares.filter(|it| it.0 != i64::from(NOWHERE));
        format!("[I{}]", moved.map(|it| rules.board().name(it.1 as Square)).collect::<Vec<_>>().join(","))
    });
    let budgets = remembered(Habit::Budgets, Type::Number)
        .filter(|it| it.clone().any(|it| it.0 != it.1))
        .map(|numbers| {
            let decimal = |(_, left): (i64, i64)| {
                if left < 0 { "-".to_owned() } else { (left as f64 / 100.0).to_string() }
            };
            format!(" ({})", numbers.map(decimal).collect::<Vec<_>>().join("/"))
        });
    imitators.unwrap_or_default() + &text + &budgets.unwrap_or_default()
}

pub(super) fn written(mv: Move, mut steps: Vec<Step>, rules: &Rules, alphabet: &Alphabet) -> String {
    let has = |habit| alphabet.habits.contains(&habit);
    steps.retain(|step| match step.0 {
        Happening::Held(..) | Happening::Remembered(_) => false,
        Happening::Promoted(_) => true,
        _ if has(Habit::SilentEffects) => false,
        Happening::Buried(..) => !has(Habit::SilentBurial),
        _ => true,
    });
    let steps = in_printed_order(with_marks_folded(mv, steps, rules, alphabet), alphabet.is_terse);
    let mut writer = Writer { mv, rules, alphabet, text: String::new(), landed: None, burial: None };
    let mut rest = &steps[..];
    while let [step, others @ ..] = rest {
        let taken = if alphabet.is_terse { writer.shorthand(rest) } else { None };
        rest = taken.map_or_else(
            || {
                writer.write(*step, others.first());
                others
            },
            |count| &rest[count..],
        );
    }
    writer.text
}

/// A change of nothing but attributes is no news, but shows on a piece that has only just appeared, or where the player chose it.
fn with_marks_folded(mv: Move, steps: Vec<Step>, rules: &Rules, alphabet: &Alphabet) -> Vec<Step> {
    let mut folded: Vec<Step> = Vec::new();
    for step in steps {
        let Happening::Changed { old, new, .. } = step.0 else {
            folded.push(step);
            continue;
        };
        match folded.last_mut().map(|it| &mut it.0) {
            _ if alphabet.colour(old, rules) != alphabet.colour(new, rules) || is_recast(old, new) => {
                folded.push(step)
            }
            Some(Happening::Surfaced(piece, _)) if piece.moved() == old.moved() => *piece = new,
            Some(Happening::Promoted(_))
                if mv.choices[0] != 0 && alphabet.marks_of(old).count() < alphabet.marks_of(new).count() =>
            {
                folded.push(step)
            }
            _ => {}
        }
    }
    folded
}

fn is_recast(old: Piece, new: Piece) -> bool {
    old.kind() != new.kind() || old.get(Field::ROYAL) != new.get(Field::ROYAL)
}

/// How the bracket of a buried piece ends.
const BURIAL: &str = "->v]";

struct Writer<'a> {
    mv: Move,
    rules: &'a Rules,
    alphabet: &'a Alphabet,
    text: String,
    /// Where the piece of the last bracket has been put, and by which action.
    landed: Option<(Square, Span)>,
    /// The action that has buried the piece of the last bracket.
    burial: Option<Span>,
}

impl Writer<'_> {
    fn name(&self, square: Square) -> String {
        self.rules.board().name(square)
    }

    fn piece(&self, piece: Piece) -> String {
        self.alphabet.piece(piece, self.rules)
    }

    /// Such as `wRa1`.
    fn man(&self, piece: Piece, square: Square) -> String {
        self.alphabet.owned(piece, self.rules) + &self.name(square)
    }

    /// Writes several steps as the one thing that Popeye sees in them, and says how many they were.
    fn shorthand(&mut self, steps: &[Step]) -> Option<usize> {
        use Happening::{Buried, Changed, Placed, Promoted, Removed, Sent};
        let of_one_rule = steps.iter().take_while(|it| it.1.source == steps[0].1.source);
        let happenings: Vec<Happening> = of_one_rule.map(|it| it.0).collect();
        let (text, count) = match happenings[..] {
            [Removed(one, a), Removed(other, b), Placed(_, c), Placed(_, d), ..]
                if [[a, b], [b, a]].contains(&[c, d]) =>
            {
                let mut pair = [(one, a), (other, b)];
                pair.sort_by_key(|it| it.0.side().opponent() as usize);
                let [first, second] = pair.map(|(piece, square)| self.piece(piece) + &self.name(square));
                (format!("[{first}<->{second}]"), 4)
            }
            [Changed { square, .. }, second @ Changed { square: again, .. }, ..] if square == again => {
                self.write((second, steps[1].1), None);
                (String::new(), 2)
            }
            [Buried(_, under), Removed(_, square), ..] if under == square => (String::new(), 2),
            [Buried(piece, under), Removed(_, from), ..] => {
                (format!("[{}->{}->v]", self.man(piece, from), self.name(under)), 2)
            }
            [Buried(piece, under), Promoted(new), Removed(_, from), ..] => {
                (format!("[{}->{}={}->v]", self.man(piece, from), self.name(under), self.piece(new)), 3)
            }
            [Removed(_, square), Sent { to, .. }, ..] if to == square => (String::new(), 1),
            [Removed(piece, square), ..] if square == self.mv.to => {
                let is_silent = self.alphabet.habits.contains(&Habit::SilentLoss);
                (if is_silent { String::new() } else { format!("[-{}]", self.man(piece, square)) }, 1)
            }
            [Changed { old, new, square, .. }, Sent { from, to, .. }, ..] if from == square => {
                self.landed = Some((to, steps[1].1));
                (format!("[{}->{}{}]", self.man(old, from), self.piece(new), self.name(to)), 2)
            }
            _ => return None,
        };
        self.text += &text;
        Some(count)
    }

    fn write(&mut self, (happening, span): Step, next: Option<&Step>) {
        let landed = self.landed.take();
        let burial =
            std::mem::replace(&mut self.burial, matches!(happening, Happening::Buried(..)).then_some(span));
        let text = match happening {
            // A piece that takes another's place is news enough.
            Happening::Removed(_, square) if matches!(next, Some(&(Happening::Placed(_, it), _)) if it == square) =>
            {
                return;
            }
            // The mark on a piece already says that it goes when it captures.
            Happening::Removed(old, square)
                if square == self.mv.to && self.alphabet.marks_of(old).next().is_some() =>
            {
                return;
            }
            Happening::Held(..) | Happening::Remembered(_) => return,
            Happening::Promoted(new) if burial == Some(span) => {
                return self
                    .text
                    .insert_str(self.text.len() - BURIAL.len(), &format!("={}", self.piece(new)));
            }
            Happening::Promoted(new) if landed.is_some() => {
                self.landed = landed;
                return self.add_to_bracket(&self.piece(new));
            }
            Happening::Promoted(new) if self.alphabet.is_terse && self.text.ends_with(']') => {
                format!("[{}={}]", self.name(self.mv.to), self.piece(new))
            }
            Happening::Promoted(new) => format!("={}", self.piece(new)),
            Happening::Placed(new, square) | Happening::Surfaced(new, square) => {
                self.landed = Some((square, span));
                format!("[+{}]", self.man(new, square))
            }
            Happening::Buried(old, square) => format!("[+{}{BURIAL}", self.man(old, square)),
            Happening::Removed(old, square) => format!("[-{}]", self.man(old, square)),
            Happening::Sent { piece, from, to } => {
                self.landed = Some((to, span));
                format!("[{}->{}]", self.man(piece, from), self.name(to))
            }
            Happening::Changed { old, new, square, is_mover } => {
                let colour = self.alphabet.colour(new, self.rules);
                let turns = colour != self.alphabet.colour(old, self.rules);
                let change = match is_recast(old, new) {
                    _ if turns => {
                        let is_long = |it: &(Field, char)| spelled_out(*it, self.rules).count() > 1;
                        [colour]
                            .into_iter()
                            .chain(self.alphabet.marks_of(new).filter(is_long).map(|it| it.1))
                            .collect()
                    }
                    true if self.alphabet.is_terse && !is_mover && new.is_royal() => {
                        self.piece(new).trim_start_matches(NEUTRAL).to_owned()
                    }
                    true if self.alphabet.habits.contains(&Habit::BareKind) => {
                        self.alphabet.kinds[usize::from(new.kind())].clone()
                    }
                    true => self.piece(new),
                    false => Some(colour)
                        .filter(|&it| it == NEUTRAL)
                        .into_iter()
                        .chain(self.alphabet.marks_of(new).map(|it| it.1))
                        .collect(),
                };
                let joins = !is_recast(old, new)
                    && (is_mover || !turns || self.alphabet.habits.contains(&Habit::JoinedSide));
                if self.alphabet.is_terse
                    && landed.is_some_and(|(at, by)| at == square && (joins || by.source == span.source))
                {
                    self.landed = landed;
                    return self.add_to_bracket(&change);
                }
                match is_mover {
                    true if turns && self.alphabet.habits.contains(&Habit::BracketedSide) => {
                        format!("[={change}]")
                    }
                    true if !self.text.ends_with(']') => format!("={change}"),
                    _ => format!("[{}={change}]", self.name(square)),
                }
            }
        };
        self.text += &text;
    }

    fn add_to_bracket(&mut self, change: &str) {
        self.text.insert_str(self.text.len() - 1, &format!("={change}"));
    }
}
