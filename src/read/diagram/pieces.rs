//! The piece lines: the types, and where they start.

use std::collections::BTreeMap;

use super::lines::Entry;
use super::morph::{self, Cell};
use super::settings::Settings;
use crate::board::MAX_KINDS;
use crate::diagnostic::Fault;
use crate::ir::Name;
use crate::source::Span;

/// Twins become one kind, so there may be more types than kinds.
const MAX_TYPES: usize = 2 * MAX_KINDS;

#[derive(Clone)]
pub(super) struct Type {
    pub name: Name,
    pub id: Name,
    pub moves: Name,
    pub royal: bool,
    /// Whether a rule on captures names it.
    pub is_named: bool,
    pub promotes: bool,
    /// The type that it becomes, shogi-style.
    pub promoted: Option<usize>,
    /// How many White and Black have in hand.
    pub hand: [u8; 2],
    /// By square from White's side, with each cell's place; empty without a `morph=`.
    pub morph: Vec<(Cell, Span)>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occupant {
    Hole,
    Piece { index: usize, black: bool },
}

pub(super) struct Army {
    pub types: Vec<Type>,
    pub board: Vec<Option<Occupant>>,
    /// The types that cannot take each other, by group.
    pub trade_groups: BTreeMap<usize, (Vec<usize>, Span)>,
}

/// The moves that the format gives a piece by its name.
fn default_moves(name: &str, files: usize) -> &'static str {
    match name {
        "pawn" => "ifmnDfmWfceF",
        "king" if files > 8 => "KisO3",
        "king" => "KisO2",
        "knight" => "N",
        "bishop" => "B",
        "rook" => "R",
        "queen" => "Q",
        "amazon" => "QN",
        "archbishop" | "cardinal" => "BN",
        "chancellor" | "marshall" => "RN",
        "man" | "commoner" => "K",
        "ferz" | "advisor" => "F",
        "camel" => "C",
        "zebra" => "Z",
        "nightrider" => "N0",
        "wizard" => "FC",
        "champion" => "WAD",
        "mao" | "horse" => "mafsW",
        "elephant" => "mafF",
        "cannon" | "pao" => "mRcpR",
        "grasshopper" => "gQ",
        "lance" => "fR",
        "copper" => "vWfF",
        "silver" | "silvergeneral" => "FfW",
        "gold" | "goldgeneral" => "WfF",
        "griffon" | "gryphon" => "yafsF",
        "lion" => "KNADcaKcabKmabK",
        "falcon" => "mafmafsKmafsmafKmaflmafrKmafrmaflK",
        _ => "",
    }
}

pub(super) fn read(entries: &[Entry], settings: &Settings, faults: &mut Vec<Fault>) -> Army {
    let mut army = Army {
        types: Vec::new(),
        trade_groups: BTreeMap::new(),
        board: vec![None; settings.files * settings.ranks],
    };
    let mut morphs: Vec<(usize, &Name)> = Vec::new();
    for entry in entries {
        match entry {
            Entry::Piece(_) if army.types.len() >= MAX_TYPES => {
                faults.push(Fault::new(
                    entry.span(),
                    format!("a diagram has at most {MAX_TYPES} types of piece"),
                ));
                break;
            }
            Entry::Piece(fields) => faults.extend(army.add(fields, entry.span(), settings).err()),
            Entry::Setting { key, value } if key.text.eq_ignore_ascii_case("morph") => match army.types.len()
            {
                0 => faults.push(Fault::new(key.span, "`morph` belongs under a piece's line")),
                count => morphs.push((count - 1, value)),
            },
            Entry::Setting { key, value } if key.text.eq_ignore_ascii_case("antiTrade") => {
                // Before the pieces it names a type; under a piece's line, that piece's group.
                let (group, member) = match (value.text.parse::<usize>(), army.types.len()) {
                    (Ok(number @ 1..), 0) => (number.saturating_add(4), number - 1),
                    (Ok(number), count @ 1..) => (number % 4, count - 1),
                    _ => {
                        faults.push(Fault::new(value.span, "`antiTrade` takes a number"));
                        continue;
                    }
                };
                army.trade_groups.entry(group).or_insert((Vec::new(), value.span)).0.push(member);
            }
            Entry::Setting { .. } => {}
        }
    }
    for (owner, text) in morphs {
        match morph::read(text, owner, &army.types, settings) {
            Ok(cells) => army.types[owner].morph = cells,
            Err(fault) => faults.push(fault),
        }
    }
    let named = [&settings.iron, &settings.protected, &settings.counter_strike].into_iter().flatten();
    for (value, royal) in settings.royal.iter().map(|it| (it, true)).chain(named.map(|it| (it, false))) {
        match army.named(value) {
            Ok(named) if royal => named.into_iter().for_each(|index| army.types[index].royal = true),
            Ok(named) => named.into_iter().for_each(|index| army.types[index].is_named = true),
            Err(fault) => faults.push(fault),
        }
    }
    for (members, span) in army.trade_groups.values() {
        for &member in members {
            match army.types.get_mut(member) {
                Some(it) => it.is_named = true,
                None => faults.push(Fault::new(*span, "there is no type of this number")),
            }
        }
    }
    if let Some(last) = army.types.last_mut().filter(|_| settings.royal.is_empty()) {
        last.royal = true;
    }
    if settings.promo_offset > 0 {
        faults.extend(army.pair_promotions(settings.promo_offset).err());
    }
    army
}

impl Army {
    /// Gives each promoting type a promoted type of its own, which is then written with a `+`.
    fn pair_promotions(&mut self, offset: usize) -> Result<(), Fault> {
        let count = self.types.len();
        for index in 0..count {
            if !self.types[index].promotes {
                continue;
            }
            let target = [index + offset, offset].into_iter().find(|&it| it < count);
            let mut target = target.ok_or_else(|| {
                Fault::new(self.types[index].span, "`promoOffset` points past the last type")
            })?;
            let starts = self
                .board
                .iter()
                .flatten()
                .any(|it| matches!(it, Occupant::Piece { index, .. } if *index == target));
            if starts
                || target <= index
                || self.types[target].promotes
                || self.types.iter().any(|it| it.promoted == Some(target))
            {
                self.types.push(Type {
                    promotes: false,
                    promoted: None,
                    hand: [0; 2],
                    ..self.types[target].clone()
                });
                target = self.types.len() - 1;
            }
            self.types[index].promoted = Some(target);
        }
        Ok(())
    }
    fn add(&mut self, fields: &[Name], span: Span, settings: &Settings) -> Result<(), Fault> {
        let name = Name { text: fields[0].text.to_lowercase(), ..fields[0] };
        let index = self.types.len();
        if name.text == "hole" {
            return self.place(&fields[4], settings, |_| Occupant::Hole);
        }
        if name.text.is_empty() && fields[3].text.is_empty() {
            return Err(Fault::warning(span, "a piece with neither name nor image is left out"));
        }
        let or_default = |field: &Name, default: String| match field.text.as_str() {
            "" => Name { text: default, span: name.span },
            _ => field.clone(),
        };
        self.types.push(Type {
            id: or_default(&fields[1], name.text.chars().take(1).collect::<String>().to_uppercase()),
            moves: or_default(&fields[2], default_moves(&name.text, settings.files).to_owned()),
            name,
            royal: false,
            is_named: false,
            promoted: None,
            hand: [0; 2],
            promotes: index < settings.max_promote && settings.promo_zone > 0,
            morph: Vec::new(),
            span,
        });
        self.place(&fields[4], settings, |black| Occupant::Piece { index, black })?;
        if let Some(hand) = fields.get(5).filter(|hand| !hand.text.is_empty()) {
            let (white, black) = hand.text.split_once(',').unwrap_or((&hand.text, &hand.text));
            let counts = white.trim().parse().ok().zip(black.trim().parse().ok());
            self.types[index].hand = counts
                .ok_or_else(|| Fault::new(hand.span, "expected how many are in hand, as `2` or `2,0`"))?
                .into();
        }
        Ok(())
    }

    fn place(
        &mut self,
        list: &Name,
        settings: &Settings,
        occupant: impl Fn(bool) -> Occupant,
    ) -> Result<(), Fault> {
        let (mut black, mut offset) = (false, 0);
        for item in list.text.split(',') {
            let span = list.span.part(offset, item.len());
            offset += item.len() + 1;
            let item = item.trim().to_lowercase();
            if item.is_empty() {
                black = true;
                continue;
            }
            let (first, last) = item.split_once('-').unwrap_or((&item, &item));
            let corners = coordinates(first, settings).zip(coordinates(last, settings));
            let (low, high) =
                corners.filter(|(low, high)| low.0 <= high.0 && low.1 <= high.1).ok_or_else(|| {
                    let last = settings.square_name(self.board.len() - 1);
                    let help = format!(
                        "squares run from {} to {last}; a range goes up and to the right",
                        settings.square_name(0)
                    );
                    Fault::new(span, format!("`{item}` is not on the board")).help(help)
                })?;
            for square in (low.1..=high.1)
                .flat_map(|rank| (low.0..=high.0).map(move |file| rank * settings.files + file))
            {
                self.board[square] = Some(occupant(black));
                if !black && settings.symmetry.is_some() {
                    self.board[settings.image(square)] = Some(occupant(true));
                }
            }
        }
        Ok(())
    }

    /// The types that a setting names, by number or by their IDs.
    pub fn named(&self, value: &Name) -> Result<Vec<usize>, Fault> {
        let count = self.types.len();
        if let Ok(number) = value.text.parse::<i64>() {
            let index = usize::try_from(number - 1).ok().filter(|&index| index < count);
            let fault = || {
                Fault::new(value.span, format!("there is no type {number}; they are numbered 1 to {count}"))
            };
            return index.map(|index| vec![index]).ok_or_else(fault);
        }
        let with_id =
            |id: &str| (0..count).filter(|&index| self.types[index].id.text == id).collect::<Vec<_>>();
        let ids = split_ids(value, &self.types)?;
        Ok(ids.iter().flat_map(|id| with_id(&id.text)).collect())
    }
}

/// The longest ID that `text` starts with.
pub(super) fn leading_id<'a>(text: &str, types: &'a [Type]) -> Option<&'a str> {
    let ids = types.iter().map(|it| it.id.text.as_str());
    ids.filter(|id| !id.is_empty() && text.starts_with(id)).max_by_key(|id| id.len())
}

fn split_ids(value: &Name, types: &[Type]) -> Result<Vec<Name>, Fault> {
    let (mut ids, mut offset) = (Vec::new(), 0);
    while offset < value.text.len() || ids.is_empty() {
        let rest = &value.text[offset..];
        let unknown =
            || Fault::new(value.span.part(offset, rest.len()), format!("no piece has the ID `{rest}`"));
        let id = leading_id(rest, types).ok_or_else(unknown)?;
        ids.push(Name { text: id.to_owned(), span: value.span.part(offset, id.len()) });
        offset += id.len();
    }
    Ok(ids)
}

fn coordinates(name: &str, settings: &Settings) -> Option<(usize, usize)> {
    let name = name.trim();
    let file = usize::from(name.bytes().next()?.checked_sub(b'a')?);
    let rank = name.get(1..)?.parse::<usize>().ok()?.checked_sub(settings.first_rank)?;
    (file < settings.files && rank < settings.ranks).then_some((file, rank))
}
