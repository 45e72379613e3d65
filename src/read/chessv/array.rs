//! The start position, from the variables `FENStart` and `Array`.

use super::fault::Read;
use super::setup::Setup;
use super::start::{Square, Start, square_name};
use super::value::{Given, MAX_TEXT, Value};
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::source::Span;

/// Variables that name further variables.
const MAX_EXPANSIONS: usize = 200;

impl Setup<'_> {
    pub fn square(&self, given: &Given) -> Read<Square> {
        let name = given.text()?;
        let found = self.squares().map(|(rank, file)| (file, rank)).find(|&it| square_name(it) == *name);
        found.ok_or_else(|| given.fault(format!("`{name}` is not a square of this board")))
    }

    pub fn start(&self) -> Read<Start> {
        let (fen, array) = (self.variable("FENStart"), self.variable("Array"));
        let template = fen.text()?;
        let span = if template.contains("#{Array}") { array.span } else { fen.span };
        if template.contains("#{Array}") && array.text()?.trim().is_empty() {
            let fault = Fault::new(span, "this game has no `Array`");
            return Err(
                fault.help("give the start position in `SetGameVariables`, as in `Array = \"4k3/...\";`")
            );
        }
        let expanded = self.expanded(&template, span)?;
        let [board, turn, rights, "#default" | "-", idle, number] =
            expanded.split_whitespace().collect::<Vec<_>>()[..]
        else {
            let place = if fen.span == self.origin { span } else { fen.span };
            let help = "`Array` is the board alone; `FENStart` has six fields, and no en passant square";
            return Err(
                Fault::new(place, format!("the start position `{expanded}` is not supported")).help(help)
            );
        };
        let mut ranks = Vec::new();
        for (rank, row) in board.rsplit('/').enumerate() {
            let row = self.row(row, span)?;
            if row.len() != self.files {
                let message =
                    format!("rank {} has {} squares, and the board has {}", rank + 1, row.len(), self.files);
                return Err(Fault::new(span, message));
            }
            ranks.push(row);
        }
        if ranks.len() != self.ranks {
            return Err(Fault::new(
                span,
                format!("this has {} ranks, and the board has {}", ranks.len(), self.ranks),
            ));
        }
        let rights = (rights != "#default").then(|| rights.to_owned());
        Ok(Start { ranks, turn: turn.to_owned(), rights, clocks: format!("{idle} {number}"), span })
    }

    /// With each `#{Name}` replaced by that variable.
    fn expanded(&self, text: &str, span: Span) -> Read<String> {
        let mut text = text.to_owned();
        for _ in 0..MAX_EXPANSIONS {
            let Some((before, (name, after))) =
                text.split_once("#{").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
            else {
                return Ok(text);
            };
            let value =
                self.variables.get(name).map_or(Value::Null, |it| self.settled(it.given.clone()).value);
            let value = value.spelled().ok_or_else(|| {
                let fault =
                    Fault::new(span, format!("`#{{{name}}}` names no variable that holds text or a number"));
                fault.suggest(name, self.variables.keys().map(String::as_str).filter(|it| *it != name))
            })?;
            text = format!("{before}{value}{after}");
            if text.len() > MAX_TEXT {
                break;
            }
        }
        Err(Fault::new(span, "the variables in this start position expand without end"))
    }

    fn row(&self, mut text: &str, span: Span) -> Read<Vec<Option<(usize, Side)>>> {
        let mut row = Vec::new();
        while !text.is_empty() {
            let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
            if digits == 0 {
                row.push(Some(self.lettered(&mut text, span)?));
                continue;
            }
            let count = text[..digits].parse::<u8>();
            let count =
                count.map_err(|_| Fault::new(span, format!("no rank has {} squares", &text[..digits])))?;
            row.extend(std::iter::repeat_n(None, count.into()));
            text = &text[digits..];
        }
        Ok(row)
    }

    /// Takes a piece off the front of `text`: one letter if a piece has it, and else two. `_` asks for two.
    fn lettered(&self, text: &mut &str, span: Span) -> Read<(usize, Side)> {
        let (rest, lengths) = text.strip_prefix('_').map_or((*text, 1..=2), |rest| (rest, 2..=2));
        for letter in lengths.clone().filter_map(|length| rest.get(..length)) {
            if let Some((index, piece)) = self.in_play().find(|it| it.1.letter.eq_ignore_ascii_case(letter)) {
                *text = &rest[letter.len()..];
                return Ok((index, if piece.letter == letter { Side::White } else { Side::Black }));
            }
        }
        let letter: String = rest.chars().take(*lengths.start()).collect();
        let known: Vec<&str> = self.in_play().map(|(_, piece)| piece.letter.as_str()).collect();
        let fault = Fault::new(span, format!("no piece has the letter `{letter}`"));
        Err(fault.help(format!("the letters are {}", known.join(" "))))
    }

    /// The pieces of a text such as `QRBN`.
    pub fn letters(&self, given: &Given) -> Read<Vec<usize>> {
        let (text, mut pieces) = (given.text()?, Vec::new());
        let mut rest = &*text;
        while !rest.is_empty() {
            let (piece, _) = self.lettered(&mut rest, given.span)?;
            pieces.extend((!pieces.contains(&piece)).then_some(piece));
        }
        Ok(pieces)
    }
}
