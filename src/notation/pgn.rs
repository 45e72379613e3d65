//! Reads games in PGN.

use std::path::Path;

use super::{names_square, zsg};
use crate::diagnostic::{Error, Fault};
use crate::read::syntax::{Place, Tree};
use crate::source::{Sources, Span, lines, read_file};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/pgn.pest"]
struct Grammar;

/// One game of a PGN file, or one saved by Zillions: its tags and its main line. Comments and
/// variations are left out.
///
/// ```
/// let games = heterodox::Pgn::parse("[White \"Anna\"]\n1. e4 {best} e5 (1... c5) 2. Nf3 *")?;
/// assert_eq!(games[0].tag("White"), Some("Anna"));
/// assert_eq!(games[0].moves(), ["e4", "e5", "Nf3"]);
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pgn {
    tags: zsg::Tags,
    moves: Vec<String>,
}

impl Pgn {
    /// The games of a file.
    ///
    /// # Errors
    /// If the file cannot be read, is not PGN, or holds no game.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Pgn>, Error> {
        Pgn::read(&path.as_ref().display().to_string(), &read_file(path.as_ref()).map_err(Error::plain)?)
    }

    /// The games of a text.
    ///
    /// # Errors
    /// If the text is not PGN, or holds no game.
    pub fn parse(text: &str) -> Result<Vec<Pgn>, Error> {
        Pgn::read("PGN", text)
    }

    fn read(name: &str, text: &str) -> Result<Vec<Pgn>, Error> {
        let mut sources = Sources::default();
        let source = sources.add(name, text);
        games(&sources.get(source).text, source).map_err(|fault| Error::new(vec![fault], &sources))
    }

    /// The value of a tag, such as `FEN`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The moves of the main line, as they are written.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }
}

/// Where the first tag or numbered move is, if there is prose above it.
fn below_title(text: &str) -> usize {
    let opens = |line: &str| {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        line.starts_with('[') || (rest.len() < line.len() && rest.starts_with('.'))
    };
    let start = lines(text).find(|(_, line)| opens(line.trim_start())).map_or(0, |(start, _)| start);
    let is_move = |word: &str| names_square(word) || word.starts_with("O-O");
    let above = &text[..start];
    if above.contains('{') || above.split_whitespace().take(2).any(is_move) { 0 } else { start }
}

fn games(text: &str, source: u32) -> Result<Vec<Pgn>, Fault> {
    if zsg::recognises(text) {
        return zsg::read(text, source).map(|(tags, moves)| vec![Pgn { tags, moves }]);
    }
    let describe = |rule| match rule {
        Rule::word => Some("a move".to_owned()),
        Rule::value => Some("a value in double quotes".to_owned()),
        _ => None,
    };
    let start = below_title(text);
    let file = Tree::parse::<Grammar>(Rule::file, &text[start..], Place::At(source, start), describe)?;
    let (mut games, mut game, mut variations) = (Vec::new(), Pgn::default(), Vec::new());
    for token in file.parts() {
        let ends_game = match token.rule() {
            Rule::tag => !game.moves.is_empty(),
            rule => rule == Rule::EOI || (rule == Rule::result && variations.is_empty()),
        };
        if ends_game && let Some(open) = variations.pop() {
            return Err(Fault::new(open, "this variation is never closed"));
        }
        if ends_game && !(game.moves.is_empty() && game.tags.is_empty()) {
            games.push(std::mem::take(&mut game));
        }
        match token.rule() {
            Rule::tag => {
                let quoted = token.get(Rule::value).text();
                let value = quoted[1..quoted.len() - 1].replace("\\\"", "\"").replace("\\\\", "\\");
                game.tags.push((token.first().text().to_owned(), value));
            }
            Rule::open => variations.push(token.span()),
            Rule::close => drop(variations.pop().ok_or_else(|| token.fault("this closes no variation"))?),
            Rule::word if variations.is_empty() => game.moves.push(token.text().to_owned()),
            _ => {}
        }
    }
    if games.is_empty() { Err(Fault::new(Span::new(source, 0, 0), "this holds no game")) } else { Ok(games) }
}
