//! The optional `name=value` fields after the usual six. docs/notation.md lists them.

use crate::board::{Field, NOBODY, NOWHERE, Piece, Side, Square};
use crate::diagnostic::either;
use crate::engine::Setup;
use crate::rules::code::Type;
use crate::rules::{Memory, Rules};

/// Something that a piece may have, by the name of its field. A truth is listed where it has `value`.
struct Attribute<'a> {
    name: &'a str,
    field: Field,
    value: Option<u32>,
}

fn attributes(rules: &Rules) -> Vec<Attribute<'_>> {
    let own = [("unmoved", Field::UNMOVED, 1), ("moved", Field::UNMOVED, 0), ("common", Field::ROYAL, 0)];
    let own = own.into_iter().map(|(name, field, value)| Attribute { name, field, value: Some(value) });
    let declared = rules.attributes.iter().filter_map(|it| {
        Some(Attribute { name: &it.name, field: it.field?, value: (it.ty == Type::Truth).then_some(1) })
    });
    own.chain(declared).collect()
}

impl Attribute<'_> {
    /// If the piece differs in this from the one assumed: nothing for a truth, or `:square`.
    fn difference(&self, piece: Piece, assumed: Piece, rules: &Rules) -> Option<String> {
        let value = Some(piece.get(self.field)).filter(|&value| value != assumed.get(self.field))?;
        match self.value {
            Some(listed) => (value == listed).then(String::new),
            None => Some(format!(":{}", rules.board().name(value as Square))),
        }
    }

    fn set(&self, piece: Piece, square: Option<&str>, rules: &Rules) -> Result<Piece, String> {
        match (self.value, square) {
            (Some(value), None) => Ok(piece.with(self.field, value)),
            (None, Some(name)) => Ok(piece.with(self.field, square_or_nowhere(name, rules)?.into())),
            (Some(_), Some(_)) => Err(format!("`{}` takes nothing after a colon", self.name)),
            (None, None) => Err(format!("`{}` needs a square after a colon", self.name)),
        }
    }
}

pub(super) fn write(setup: &Setup, assumed: &Setup, rules: &Rules) -> Vec<String> {
    let board = rules.board();
    let mut fields = Vec::new();
    let mut field = |name: &str, values: Vec<String>| {
        fields.extend((!values.is_empty()).then(|| format!("{name}={}", values.join(","))))
    };
    for attribute in attributes(rules) {
        let pieces = (0..).zip(setup.pieces.iter().zip(&assumed.pieces));
        let listed = pieces.filter_map(|(square, (&piece, &assumed))| {
            Some(board.name(square) + &attribute.difference(piece, assumed, rules)?)
        });
        field(attribute.name, listed.collect());
    }
    field(
        "passer",
        (setup.passing.passer != assumed.passing.passer)
            .then(|| board.name(setup.passing.passer))
            .into_iter()
            .collect(),
    );
    field(
        "passed-by",
        (setup.passing.side != assumed.passing.side)
            .then(|| setup.turn.to_string().to_lowercase())
            .into_iter()
            .collect(),
    );
    field(
        "last",
        setup.last.iter().filter(|_| setup.last != assumed.last).map(|&it| board.name(it)).collect(),
    );
    field("buried", setup.buried.iter().map(|&(square, piece)| write_absent(piece, square, rules)).collect());
    let counters = super::counters(rules).map(|index| &rules.memories[index].name);
    for (memory, &value) in rules
        .memories
        .iter()
        .zip(&setup.memory)
        .filter(|(memory, value)| **value != memory.initial && Some(&memory.name) != counters)
    {
        let text = match memory.ty {
            Type::Piece => write_absent(Piece::from_value(value).0, Piece::from_value(value).1, rules),
            Type::Square => board.name(value as Square),
            Type::Truth => "true".to_owned(),
            _ => value.to_string(),
        };
        field(&key(memory), vec![text]);
    }
    fields
}

fn key(memory: &Memory) -> String {
    memory.side.map_or(memory.name.clone(), |side| format!("{side}.{}", memory.name).to_lowercase())
}

/// A piece that is off the board: `Nb1`, or with attributes `Nb1;origin:c3`.
fn write_absent(piece: Piece, square: Square, rules: &Rules) -> String {
    let assumed = rules.setting.new_piece(piece.sided_kind());
    let marks = attributes(rules)
        .into_iter()
        .filter_map(|it| Some(format!(";{}{}", it.name, it.difference(piece, assumed, rules)?)));
    rules.setting.letters().write(piece) + &rules.board().name(square) + &marks.collect::<String>()
}

fn read_absent(text: &str, rules: &Rules) -> Result<(Piece, Square), String> {
    let (piece, length) = rules.setting.letters().read(text).map_err(|(_, message)| message)?;
    let mut piece = Piece(piece.0 | rules.setting.blank_attributes);
    let mut parts = text[length..].split(';');
    let square = square_or_nowhere(parts.next().unwrap_or(""), rules)?;
    for part in parts {
        let (name, value) = split(part);
        let attribute = attributes(rules).into_iter().find(|it| it.name == name);
        piece = attribute.ok_or_else(|| format!("a piece has no `{name}`"))?.set(piece, value, rules)?;
    }
    Ok((piece.moved(), square))
}

fn split(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(name, value)| (name, Some(value)))
}

fn square(name: &str, rules: &Rules) -> Result<Square, String> {
    rules.board().find(name).ok_or_else(|| format!("`{name}` is not a square of this board"))
}

fn square_or_nowhere(name: &str, rules: &Rules) -> Result<Square, String> {
    if name == "-" { Ok(NOWHERE) } else { square(name, rules) }
}

pub(super) fn read(name: &str, text: &str, setup: &mut Setup, rules: &Rules) -> Result<(), String> {
    if let Some(index) = rules.memories.iter().position(|memory| key(memory) == name) {
        setup.memory[index] = match rules.memories[index].ty {
            Type::Piece if text == "-" => NOBODY,
            Type::Piece => read_absent(text, rules).map(|(piece, square)| piece.on(square))?,
            Type::Square => square_or_nowhere(text, rules)?.into(),
            Type::Truth => text.parse::<bool>().map_err(|_| format!("`{name}` is `true` or `false`"))?.into(),
            _ => text.parse().map_err(|_| format!("`{name}` is a number"))?,
        };
    } else if let Some(attribute) = attributes(rules).into_iter().find(|it| it.name == name) {
        for (at, value) in text.split(',').map(split) {
            let square = square(at, rules)?;
            let piece = &mut setup.pieces[usize::from(square)];
            if !piece.is_man() {
                return Err(format!("`{name}` lists {at}, where no piece stands"));
            }
            *piece = attribute.set(*piece, value, rules)?;
            if piece.is_unmoved() && !rules.tracks_unmoved(*piece, square) {
                return Err(format!("the piece on {at} cannot be unmoved in this game"));
            }
        }
    } else if name == "passer" {
        setup.passing.passer = square(text, rules)?;
    } else if name == "last" && rules.recalls {
        let (from, to) = text.split_once(',').ok_or("`last` is two squares, as in `last=e2,e4`")?;
        setup.last = [square_or_nowhere(from, rules)?, square_or_nowhere(to, rules)?];
    } else if name == "passed-by" {
        let side = Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text));
        setup.passing.side = side.ok_or("`passed-by` is `white` or `black`")?;
    } else if name == "buried" {
        for item in text.split(',') {
            match read_absent(item, rules)? {
                (_, NOWHERE) => return Err("a buried piece needs a square".to_owned()),
                (piece, square) => setup.buried.push((square, piece)),
            }
        }
    } else {
        let mut known: Vec<&str> = attributes(rules).iter().map(|it| it.name).collect();
        known.extend(
            ["passer", "passed-by", "buried"]
                .into_iter()
                .chain(rules.memories.iter().map(|memory| memory.name.as_str())),
        );
        return Err(format!("this game keeps no `{name}`; a further field is {}", either(known)));
    }
    Ok(())
}
