//! Says in the IR what a diagram's settings and types mean.

use super::morph::Cell;
use super::pieces::{Army, Occupant, Type};
use super::settings::Settings;
use super::twins::{self, Twins};
use crate::board::{Side, fen_board, fen_letter};
use crate::diagnostic::Fault;
use crate::ir::{
    Expr, Item, Morph, Movement, Name, Piece, Purpose, Shared, Sharing, Statement, Symmetry, Table, Way,
    XBetza,
};
use crate::read::syntax::Place;
use crate::read::{native, slug, xbetza};
use crate::source::Span;

pub(super) type Written<T> = Result<T, Fault>;

pub(super) struct Writer<'a> {
    pub settings: &'a Settings,
    pub army: Army,
    pub twins: Vec<Twins>,
    /// The kind's name and FEN letter for each type. Twins share theirs.
    pub names: Vec<Name>,
    letters: Vec<Name>,
    items: Vec<Item>,
    pub faults: &'a mut Vec<Fault>,
}

pub(super) fn items(
    settings: &Settings,
    army: Army,
    span: Span,
    faults: &mut Vec<Fault>,
) -> Written<Vec<Item>> {
    let twins = twins::find(&army, settings);
    let mut writer =
        Writer { settings, army, twins, names: Vec::new(), letters: Vec::new(), items: Vec::new(), faults };
    writer.name_kinds();
    writer.board(span)?;
    writer.pieces()?;
    let has_hands = writer.holdings(span)?;
    writer.capture_rules()?;
    writer.start(has_hands, span)?;
    writer.say("lose on checkmate", span)?;
    match settings.stalemate_loses {
        Some(span) => writer.say("lose on stalemate", span)?,
        None => writer.say("draw on stalemate", span)?,
    }
    Ok(writer.items)
}

impl Writer<'_> {
    pub fn say(&mut self, text: &str, span: Span) -> Written<()> {
        self.items.push(native::item(text, span)?);
        Ok(())
    }

    /// The type that stands for this one's kind.
    pub fn kind(&self, index: usize) -> usize {
        self.twins.iter().find(|twins| twins.inside == index).map_or(index, |twins| twins.outside)
    }

    fn name_kinds(&mut self) {
        let types = &self.army.types;
        let usable = |id: &str| (1..=4).contains(&id.len()) && id.bytes().all(|c| c.is_ascii_uppercase());
        for (index, it) in types.iter().enumerate() {
            if self.kind(index) != index {
                self.names.push(self.names[self.kind(index)].clone());
                self.letters.push(self.letters[self.kind(index)].clone());
                continue;
            }
            let stem = Some(slug(&it.name.text, "")).filter(|name| native::is_name(name));
            let stem = stem.unwrap_or_else(|| format!("piece-{}", index + 1));
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            let name = [stem.clone()]
                .into_iter()
                .chain(numbered)
                .find(|name| self.names.iter().all(|it| it.text != *name));
            self.names.push(Name { text: name.unwrap_or(stem), span: it.name.span });

            if let Some(origin) = types.iter().position(|other| other.promoted == Some(index)) {
                self.letters.push(Name { text: format!("+{}", self.letters[origin]), span: it.id.span });
                continue;
            }
            // Of the types that share an ID, a royal one keeps it, or else the first.
            let sharing = || (0..types.len()).filter(|&other| types[other].id.text == it.id.text);
            let keeper = sharing()
                .find(|&other| types[other].royal)
                .or(sharing().next())
                .map(|other| self.kind(other));
            let mut letter = it.id.text.clone();
            if keeper != Some(index) || !usable(&letter) {
                let single = it
                    .name
                    .text
                    .to_uppercase()
                    .chars()
                    .chain('A'..='Z')
                    .map(String::from)
                    .collect::<Vec<_>>();
                let double = ('A'..='Z').flat_map(|a| ('A'..='Z').map(move |b| format!("{a}{b}")));
                let taken = |id: &String| {
                    types.iter().any(|it| it.id.text == *id) || self.letters.iter().any(|it| it.text == *id)
                };
                letter =
                    single.into_iter().chain(double).find(|id| usable(id) && !taken(id)).unwrap_or(letter);
                let message = format!(
                    "`{}` is written `{letter}` in FENs and moves, as `{}` would not tell it apart",
                    it.name, it.id
                );
                self.faults.push(Fault::warning(it.id.span, message));
            }
            self.letters.push(Name { text: letter, span: it.id.span });
        }
    }

    fn squares(&self, squares: impl IntoIterator<Item = usize>) -> String {
        squares.into_iter().map(|square| self.settings.square_name(square)).collect::<Vec<_>>().join(" ")
    }

    /// Squares given from White's side.
    fn own(&self, squares: &[usize]) -> String {
        let list = self.squares(squares.iter().copied());
        if squares.iter().all(|&square| squares.contains(&self.settings.image(square))) {
            list
        } else {
            format!("own({list})")
        }
    }

    fn board(&mut self, span: Span) -> Written<()> {
        let Settings { files, ranks, first_rank, symmetry, .. } = *self.settings;
        self.say(&format!("board {files} x {ranks}"), span)?;
        if first_rank != 1 {
            self.say(&format!("first rank {first_rank}"), span)?;
        }
        if symmetry == Some(Symmetry::Rotate) {
            self.say("symmetry rotate", span)?;
        }
        let holes = self
            .squares((0..files * ranks).filter(|&square| self.army.board[square] == Some(Occupant::Hole)));
        if holes.is_empty() { Ok(()) } else { self.say(&format!("holes {holes}"), span) }
    }

    fn start(&mut self, has_hands: bool, span: Span) -> Written<()> {
        let Settings { files, ranks, .. } = *self.settings;
        let board = fen_board(files, ranks, |file, rank| match self.army.board[rank * files + file]? {
            Occupant::Hole => Some("*".to_owned()),
            Occupant::Piece { index, black } => Some(self.letter(index, black)),
        });
        let mut royals = [0; 2];
        for occupant in self.army.board.iter().flatten() {
            if let Occupant::Piece { index, black } = *occupant {
                royals[usize::from(black)] += usize::from(self.army.types[index].royal);
            }
        }
        if let Some(royal) = self
            .army
            .types
            .iter()
            .find(|it| it.royal && royals.iter().any(|&count| count > 1))
            .map(|it| it.span)
        {
            match self.settings.extinction {
                Some(0) => {}
                Some(1 | 2) => {
                    return Err(Fault::new(royal, "a different `extinction` for each side is not supported"));
                }
                written => {
                    let assumed = Fault::warning(
                        royal,
                        "it is assumed that a side loses only with its last royal piece",
                    );
                    self.faults.extend(
                        written.is_none().then(|| {
                            assumed.help("`extinction=3` says so, and `extinction=0` protects each")
                        }),
                    );
                    self.say("protect last royal", royal)?;
                }
            }
        }
        let mut hands = String::new();
        for (index, it) in self.army.types.iter().enumerate().filter(|(_, it)| it.hand != [0; 2]) {
            hands.extend(
                [false, true]
                    .map(|black| self.letter(index, black).repeat(it.hand[usize::from(black)].into())),
            );
            self.faults
                .extend((!has_hands).then(|| {
                    Fault::warning(it.span, "pieces in hand are left out; the format has no drops")
                }));
        }
        let hands = if has_hands { format!("[{hands}]") } else { String::new() };
        self.say(&format!("start \"{board}{hands}\""), span)
    }

    fn letter(&self, index: usize, black: bool) -> String {
        fen_letter(&self.letters[index].text, Side::BOTH[usize::from(black)])
    }

    fn pieces(&mut self) -> Written<()> {
        let mut zones: Vec<(Vec<usize>, String)> = Vec::new();
        for index in 0..self.twins.len() {
            let Twins { inside, zone, .. } = &self.twins[index];
            if zones.iter().all(|(known, _)| known != zone) {
                // `pawn (eye)` names the zone `eye`.
                let Name { text, span } = self.army.types[*inside].name.clone();
                let free = |name: &String| {
                    self.names.iter().all(|it| it.text != *name) && zones.iter().all(|it| it.1 != *name)
                };
                let name = text.split_once('(').map(|(_, hint)| slug(hint, ""));
                let name = name.filter(|name| native::is_name(name) && free(name));
                let name = name.unwrap_or_else(|| format!("twin-zone-{}", zones.len() + 1));
                let statement = format!("zone {name} = {}", self.own(zone));
                zones.push((zone.clone(), name));
                self.say(&statement, span)?;
            }
        }
        for it in self.army.types.iter().filter(|it| xbetza::is_assumed(&it.moves.text)) {
            let help = "on a later leg `q` turns as the last turn did, or else towards the file, and `z` the other way";
            self.faults.push(
                Fault::warning(it.moves.span, format!("the reading of `{}` is assumed", it.moves)).help(help),
            );
        }
        let common = self.twins_are_alike();
        for index in 0..self.army.types.len() {
            if self.kind(index) == index {
                let twins = self.twins.iter().find(|twins| twins.outside == index);
                let inside = twins.and_then(|twins| {
                    Some((twins.inside, zones.iter().find(|it| it.0 == twins.zone)?.1.as_str()))
                });
                let piece = self.piece(index, inside, common)?;
                self.items.push(Item {
                    statement: Statement::Piece(piece),
                    span: self.army.types[index].span,
                    origin: 0,
                });
            }
        }
        if common {
            self.zone_rules(&zones[0].1)?;
        }
        Ok(())
    }

    fn barred(&self, index: usize) -> Vec<usize> {
        let morph = &self.army.types[index].morph;
        (0..morph.len()).filter(|&square| morph[square].0 == Cell::Barred).collect()
    }

    /// Whether every type has a twin, all with one zone, move and ban. Then that is a rule of the
    /// zone, and holds for pieces that are added later.
    fn twins_are_alike(&self) -> bool {
        let inside = |twins: &Twins| {
            (twins.zone.clone(), &self.army.types[twins.inside].moves.text, self.barred(twins.inside))
        };
        let plain = |twins: &Twins| !self.army.types[twins.inside].moves.text.contains(['i', 'O']);
        self.twins.len() > 1
            && self.twins.len() * 2 == self.army.types.len()
            && self.twins.iter().all(|twins| plain(twins) && inside(twins) == inside(&self.twins[0]))
            && !inside(&self.twins[0]).1.is_empty()
    }

    fn zone_rules(&mut self, zone: &str) -> Written<()> {
        let index = self.twins[0].inside;
        let model = &self.army.types[index];
        for movement in movement(model, None)? {
            let how = Sharing::Moves { movement, also: false };
            let shared = Shared { kind: None, zone: Some(Expr::name(zone, model.name.span)), how };
            self.items.push(Item {
                statement: Statement::Shared(Box::new(shared)),
                span: model.span,
                origin: 0,
            });
        }
        let barred = self.barred(index);
        let Some(&first) = barred.first() else { return Ok(()) };
        let target = if barred == self.twins[0].zone { zone.to_owned() } else { self.own(&barred) };
        self.say(&format!("forbid reach when from in {zone} and to in {target}"), model.morph[first].1)
    }

    /// `inside` is the twin and its zone; if `common`, `zone_rules` has its move and its bans.
    fn piece(&self, index: usize, inside: Option<(usize, &str)>, common: bool) -> Written<Piece> {
        let it = &self.army.types[index];
        let mut piece = Piece {
            name: self.names[index].clone(),
            letter: self.letters[index].clone(),
            royal: it.royal,
            movements: Vec::new(),
            promotions: self.promotions(index)?,
            morphs: Vec::new(),
        };
        let Some((twin, zone)) = inside else {
            piece.movements = movement(it, None)?;
            piece.morphs.extend(self.morph(index, None, true)?);
            return Ok(piece);
        };
        let within = native::expression(&format!("from in {zone}"), self.army.types[twin].span)?;
        let without = within.clone().negated();
        piece.movements = movement(it, (!common).then(|| without.clone()))?;
        if !common {
            piece.movements.extend(movement(&self.army.types[twin], Some(within.clone()))?);
        }
        let morphs = [self.morph(index, Some(without), true)?, self.morph(twin, Some(within), !common)?];
        piece.morphs = match morphs {
            [Some(a), Some(b)] if a.table.to_string() == b.table.to_string() => {
                vec![Morph { guard: None, ..a }]
            }
            morphs => morphs.into_iter().flatten().collect(),
        };
        Ok(piece)
    }

    /// A type's morph table, if anything is left of it once twins are one kind.
    fn morph(&self, index: usize, guard: Option<Expr>, bans: bool) -> Written<Option<Morph>> {
        let it = &self.army.types[index];
        let symbol = |&(cell, span): &(Cell, Span)| {
            let text = match cell {
                Cell::Barred if bans => "!",
                Cell::Choice => "*",
                Cell::Become(other) if self.kind(other) != self.kind(index) => &self.letters[other].text,
                _ => ".",
            };
            Name { text: text.to_owned(), span }
        };
        let rows: Vec<Vec<Name>> =
            it.morph.chunks(self.settings.files).rev().map(|row| row.iter().map(symbol).collect()).collect();
        let Some(first) = rows.iter().flatten().find(|cell| cell.text != ".") else { return Ok(None) };
        let chooses = rows.iter().flatten().any(|cell| cell.text == "*");
        let choices = if chooses {
            self.choices(first.span)?.into_iter().map(|choice| choice.kind).collect()
        } else {
            Vec::new()
        };
        Ok(Some(Morph { choices, guard, table: Table { span: first.span, rows } }))
    }
}

fn movement(it: &Type, guard: Option<Expr>) -> Written<Vec<Movement>> {
    let Name { text, span } = &it.moves;
    if text.is_empty() {
        return Ok(Vec::new());
    }
    // A move that comes from the piece's name has no text of its own to point into.
    let place =
        if *span == it.name.span { Place::For(*span) } else { Place::At(span.source, span.start as usize) };
    let mut moves = XBetza::default();
    xbetza::read(text, place, it.royal, &mut moves)?;
    Ok(vec![Movement { purpose: Purpose::Any, way: Way::XBetza(moves), guard, span: *span }])
}
