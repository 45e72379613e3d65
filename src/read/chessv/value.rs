//! What an expression can be worth, the operators on it, and the arguments of a call.

use std::rc::Rc;

use super::fault::{Read, unknown};
use crate::diagnostic::Fault;
use crate::ir::{Name, Vector};
use crate::source::Span;

/// The most files or ranks that ChessV allows.
pub(super) const MAX_SIZE: i32 = 16;
/// Joining text to itself doubles it, so it needs a bound.
pub(super) const MAX_TEXT: usize = 10_000;

/// How Black's directions and squares answer to White's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symmetry {
    Mirror,
    Rotational,
    None,
}

/// Squares as White sees them.
#[derive(Clone, PartialEq)]
pub(super) enum Zone {
    /// An expression of the native language.
    Native(String),
    /// Whether each square is in it, rank by rank from a1.
    Squares(Rc<[bool]>),
}

/// Choices, pieces, moves and rules can be changed, so a value holds their index in the `Setup`.
#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Null,
    /// A piece's value, or something else that is not kept. No rule may depend on it.
    Skipped,
    Truth(bool),
    Number(i32),
    Text(Rc<str>),
    Range(i32, i32),
    Direction(Vector),
    Symmetry(Symmetry),
    List(Rc<[Value]>),
    Predicate(Zone),
    Location {
        rank: i32,
        file: i32,
    },
    Class(Rc<str>),
    Choice(usize),
    Piece(usize),
    Move(usize),
    Rule(usize),
}

impl Value {
    /// ChessV writes the rank first.
    pub fn direction(rank: i32, file: i32) -> Option<Value> {
        let length = rank.unsigned_abs().max(file.unsigned_abs());
        (1..=MAX_SIZE.unsigned_abs()).contains(&length).then_some(Value::Direction((file as i8, rank as i8)))
    }

    pub fn text(text: &str, span: Span) -> Read<Value> {
        if text.len() > MAX_TEXT {
            return Err(Fault::new(span.part(0, 1), format!("this text is longer than {MAX_TEXT} bytes")));
        }
        Ok(Value::Text(text.into()))
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Value::Null => "nothing",
            Value::Skipped => "a value that is not kept",
            Value::Truth(_) => "`true` or `false`",
            Value::Number(_) => "a number",
            Value::Text(_) => "text",
            Value::Range(..) => "a range",
            Value::Direction(_) => "a direction",
            Value::Symmetry(_) => "a symmetry",
            Value::List(_) => "a list",
            Value::Predicate(_) => "a predicate",
            Value::Location { .. } => "a square",
            Value::Class(_) => "a class",
            Value::Choice(_) => "a choice",
            Value::Piece(_) => "a piece of this game",
            Value::Move(_) => "a move capability",
            Value::Rule(_) => "a rule",
        }
    }

    /// As it appears in a text.
    pub fn spelled(&self) -> Option<String> {
        match self {
            Value::Text(text) => Some(text.to_string()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

/// A value with the place that gave it.
#[derive(Clone)]
pub(super) struct Given {
    pub value: Value,
    pub span: Span,
}

macro_rules! expectations {
    ($($method:ident: $variant:ident($held:ty) = $noun:literal),+ $(,)?) => {
        impl Given {
            $(pub fn $method(&self) -> Read<$held> {
                match &self.value {
                    Value::$variant(held) => Ok(Clone::clone(held)),
                    _ => Err(self.mismatch($noun)),
                }
            })+
        }
    };
}

expectations! {
    truth: Truth(bool) = "`true` or `false`",
    number: Number(i32) = "a number",
    text: Text(Rc<str>) = "text",
    direction: Direction(Vector) = "a direction such as `<1, 0>`",
    symmetry: Symmetry(Symmetry) = "`MirrorSymmetry`, `RotationalSymmetry` or `NoSymmetry`",
    zone: Predicate(Zone) = "a predicate such as `{ location: location.Rank == 1 }`",
    class: Class(Rc<str>) = "a class",
    piece: Piece(usize) = "a piece of this game",
    capability: Move(usize) = "a move capability",
    rule: Rule(usize) = "a rule",
}

impl Given {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.span, message)
    }

    pub fn mismatch(&self, expected: &str) -> Fault {
        match &self.value {
            Value::Class(name) => self
                .fault(format!("expected {expected}, and found the class `{name}`"))
                .help("`AddPieceType` makes a piece of a piece type, and `Name( ... )` makes a rule"),
            other => self.fault(format!("expected {expected}, and found {}", other.noun())),
        }
    }

    /// The items of a list, each read by `read`.
    pub fn list<T>(&self, read: impl Fn(&Given) -> Read<T>) -> Read<Vec<T>> {
        let Value::List(items) = &self.value else { return Err(self.mismatch("a list")) };
        items.iter().map(|value| read(&Given { value: value.clone(), span: self.span })).collect()
    }

    /// A piece, or a list of them.
    pub fn pieces(&self) -> Read<Vec<usize>> {
        if matches!(self.value, Value::List(_)) { self.list(Given::piece) } else { Ok(vec![self.piece()?]) }
    }

    /// Every binary operator but the assignments, `&&` and `||`.
    pub fn operate(&self, operator: &str, other: &Given) -> Read<Value> {
        let span = self.span.through(other.span);
        let (left, right) = (&self.value, &other.value);
        if [left, right].contains(&&Value::Skipped) {
            return Ok(Value::Skipped);
        }
        if let "==" | "!=" = operator {
            if left.noun() != right.noun() && ![left, right].contains(&&Value::Null) {
                return Err(other.mismatch(left.noun()));
            }
            return Ok(Value::Truth((left == right) == (operator == "==")));
        }
        if operator == "+"
            && [left, right].iter().any(|value| matches!(value, Value::Text(_)))
            && let (Some(left), Some(right)) = (left.spelled(), right.spelled())
        {
            return Value::text(&(left + &right), span);
        }
        let (left, right) = (self.number()?, other.number()?);
        let number = match operator {
            "<" => return Ok(Value::Truth(left < right)),
            ">" => return Ok(Value::Truth(left > right)),
            "<=" => return Ok(Value::Truth(left <= right)),
            ">=" => return Ok(Value::Truth(left >= right)),
            "/" | "%" if right == 0 => return Err(Fault::new(span, "this divides by zero")),
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "/" => left.checked_div(right),
            _ => left.checked_rem(right),
        };
        number.map(Value::Number).ok_or_else(|| Fault::new(span, "this number is too large"))
    }
}

/// A function's name, with the fewest and the most arguments that it takes.
pub(super) type Signature = (&'static str, usize, usize);

pub(super) struct Call<'a> {
    pub name: &'a Name,
    pub arguments: Vec<Given>,
    pub span: Span,
}

impl Call<'_> {
    pub fn is_among(&self, signatures: &[Signature]) -> bool {
        signatures.iter().any(|signature| signature.0 == self.name.text)
    }

    /// The function's name, once it is known to be one of `owner`'s and to have its arguments.
    pub fn checked(&self, owner: &str, signatures: &[Signature]) -> Read<&'static str> {
        let Some(&(name, least, most)) = signatures.iter().find(|it| it.0 == self.name.text) else {
            return Err(unknown(
                self.name,
                &format!("function of {owner}"),
                signatures.iter().map(|it| it.0),
            ));
        };
        if (least..=most).contains(&self.arguments.len()) {
            return Ok(name);
        }
        let wanted = match (least, most) {
            (1, 1) => "1 argument".to_owned(),
            _ if least == most => format!("{least} arguments"),
            _ => format!("from {least} to {most} arguments"),
        };
        Err(Fault::new(self.span, format!("`{name}` takes {wanted}, and has {}", self.arguments.len())))
    }

    /// An argument that may be left out, or be `null`.
    pub fn optional<T>(&self, index: usize, read: impl Fn(&Given) -> Read<T>) -> Read<Option<T>> {
        self.arguments.get(index).filter(|given| given.value != Value::Null).map(read).transpose()
    }
}

impl std::ops::Index<usize> for Call<'_> {
    type Output = Given;

    fn index(&self, index: usize) -> &Given {
        &self.arguments[index]
    }
}
