//! The state of reading a file, and what the readers of several commands need.

use super::draft::Draft;
use super::home_made::HomeMade;
use super::keywords::Keyword;
use super::words::Words;
use crate::diagnostic::Fault;
use crate::solve::Stipulation;

pub(super) struct Parser<'i> {
    pub words: Words<'i>,
    pub home_made: &'i HomeMade,
    pub draft: Draft,
}

impl Parser<'_> {
    pub fn stipulation(&mut self) -> Result<Stipulation, Fault> {
        let word = self.words.take().ok_or_else(|| self.words.expected("a stipulation"))?;
        let mut text = word.text[..word.text.floor_char_boundary(40)].to_owned();
        if text.ends_with(['#', '=']) {
            text += self
                .words
                .take_as(|word| word.text.parse::<f32>().is_ok().then_some(word.text))
                .unwrap_or("");
        }
        Stipulation::read(&text).map_err(|why| Fault::new(word.span, why))
    }

    /// About the word that was taken last.
    pub fn unsupported(&self, what: &str, keyword: Keyword) -> Fault {
        let word = keyword.spelling(self.words.language);
        Fault::new(self.words.last(), format!("the {what} `{word}` is not supported"))
    }

    pub fn ignore(&mut self, keyword: Keyword, why: &str) {
        let word = keyword.spelling(self.words.language);
        self.draft.faults.push(Fault::warning(self.words.last(), format!("`{word}` is ignored: {why}")));
    }
}
