//! The texts that a game was read from, and places in them.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// The largest file that any reader takes.
const MAX_BYTES: u64 = 8 << 20;

/// A stretch of one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: u32, start: usize, end: usize) -> Span {
        Span { source, start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    /// The `len` bytes at `offset` within this span, or all of it if they lie outside.
    pub fn part(self, offset: usize, len: usize) -> Span {
        let start = self.start as usize + offset;
        if start + len <= self.end as usize { Span::new(self.source, start, start + len) } else { self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: Arc<str>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    /// Stores a text, tidied so that every reader sees plain line ends, spaces, quotes and dashes.
    pub fn add(&mut self, name: &str, text: &str) -> u32 {
        self.0.push(Source { name: name.to_owned(), text: tidy(text).into() });
        self.0.len() as u32 - 1
    }

    pub fn get(&self, source: u32) -> &Source {
        &self.0[source as usize]
    }
}

/// Undoes what editors and web pages do to plain text.
pub(crate) fn tidy(text: &str) -> String {
    let plain = |c| match c {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{201c}'..='\u{201e}' | '\u{2033}' => Some('"'),
        '\u{2010}'..='\u{2014}' | '\u{2212}' => Some('-'),
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        c => Some(c),
    };
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    without_breaks(&text.replace('\u{2026}', "...").replace("&nbsp;", " "))
}

/// `<br>` ends a line, unless that ends there anyway.
fn without_breaks(text: &str) -> String {
    let mut parts = text.split('<');
    let mut plain = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let tag = part.split_at_checked(2).filter(|(name, _)| name.eq_ignore_ascii_case("br"));
        match tag.and_then(|(_, rest)| rest.trim_start_matches([' ', '/']).strip_prefix('>')) {
            Some(rest) if rest.trim_start_matches([' ', '\t']).starts_with('\n') => plain += rest,
            Some(rest) => plain.extend(["\n", rest]),
            None => plain.extend(["<", part]),
        }
    }
    plain
}

/// Each line with its offset, and without its end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

/// Refuses a text before it costs a parser's time and memory. Signs and line ends count as words.
pub(crate) fn oversize(text: &str, most_words: usize) -> Option<(usize, String)> {
    if text.len() as u64 > MAX_BYTES {
        return Some((0, format!("this is larger than the limit of {} MB", MAX_BYTES >> 20)));
    }
    let (bytes, is_wordy) = (text.as_bytes(), |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii());
    let goes_on = |at: usize| at > 0 && is_wordy(bytes[at - 1]) && is_wordy(bytes[at]);
    let mut starts = (0..bytes.len()).filter(|&at| !b" \t".contains(&bytes[at]) && !goes_on(at));
    starts.nth(most_words).map(|at| (at, format!("this has more than {most_words} words and signs")))
}

/// Reads a text file in UTF-8, UTF-16 with a byte-order mark, or Latin-1.
pub(crate) fn read_file(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read `{}`: {error}", path.display()))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("`{}` is larger than the limit of {} MB", path.display(), MAX_BYTES >> 20));
    }
    let guess = if str::from_utf8(&bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let text = guess.decode(&bytes).0;
    if text.contains('\0') {
        return Err(format!("`{}` is not a text file; save it as UTF-8", path.display()));
    }
    Ok(text.into_owned())
}
