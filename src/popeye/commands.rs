//! Reads the commands of a file into a draft for each problem.

use super::draft::{Diagram, Draft};
use super::home_made::HomeMade;
use super::keywords::{self, Keyword, Language};
use super::words::Words;
use crate::diagnostic::Fault;
use crate::solve::Stipulation;

/// The commands whose lines go above the diagram, in that order.
const CREDITS: [&str; 4] = ["Author", "Origin", "Award", "Title"];

pub(super) struct Parser<'i> {
    pub words: Words<'i>,
    pub home_made: &'i HomeMade,
    pub draft: Draft,
}

pub(super) fn read(text: &str, source: u32, home_made: &HomeMade) -> Result<(Language, Vec<Draft>), Fault> {
    let mut words = Words::new(text, source)?;
    let first = words.take().ok_or_else(|| Fault::plain("the file is empty"))?;
    let begins = |language: &Language| !language.matches(first.text, keywords::class("begin")).is_empty();
    words.language = [Language::English, Language::German].into_iter().find(begins).ok_or_else(|| {
        let fault = Fault::new(first.span, "a Popeye file opens with `BeginProblem` or `AnfangProblem`");
        match "debutprobleme".starts_with(&first.text.to_lowercase()) {
            true => fault.help("French is not supported"),
            false => fault.help("to solve in a game of your own, give `--fen` and `--stipulation`"),
        }
    })?;
    let mut parser = Parser { words, home_made, draft: Draft::default() };
    let mut drafts = Vec::new();
    loop {
        let more = parser.problem();
        drafts.push(std::mem::take(&mut parser.draft));
        if !more {
            return Ok((parser.words.language, drafts));
        }
    }
}

impl Parser<'_> {
    /// Returns whether another problem follows.
    fn problem(&mut self) -> bool {
        self.draft.diagram.span = self.words.last();
        // The list that the last command began, to which a stray word may have been meant to belong.
        let mut list = "command";
        while self.words.peek().is_some() {
            let outcome = match self.words.keyword(keywords::class("command")) {
                Ok(Some(command)) if command.english == "NextProblem" => return true,
                Ok(Some(command)) if command.english == "EndProblem" => {
                    if let Some(word) = self.words.peek() {
                        self.draft.faults.push(Fault::warning(word.span, "the rest of the file is not read"));
                    }
                    return false;
                }
                Ok(Some(command)) => {
                    list = match command.english {
                        "Condition" => "condition",
                        "Option" => "option",
                        "Twin" | "ZeroPosition" => "change",
                        _ => "command",
                    };
                    self.command(command)
                }
                Ok(None) => Err(self.stray_word(list)),
                Err(fault) => Err(fault),
            };
            if let Err(fault) = outcome {
                self.draft.faults.push(fault);
                while !self.words.is_at_command() {
                    self.words.take();
                }
            }
        }
        let end = self.words.language.say("command", "EndProblem");
        self.draft.faults.push(Fault::warning(self.words.last(), format!("the file ends without `{end}`")));
        false
    }

    fn stray_word(&mut self, list: &'static str) -> Fault {
        let Some(word) = self.words.take() else { return self.words.expected("a command") };
        let known = keywords::class(list).chain(keywords::class("command"));
        Fault::new(word.span, format!("there is no {list} {}", word.quoted()))
            .suggest(word.text, known.map(|row| row.spelling(self.words.language)))
    }

    fn command(&mut self, command: Keyword) -> Result<(), Fault> {
        if let Some(index) = CREDITS.iter().position(|&it| it == command.english) {
            self.draft.credits[index].push(self.words.rest_of_line().to_owned());
            return Ok(());
        }
        match command.english {
            "Remark" => drop(self.words.rest_of_line()),
            "Protocol" | "LaTeX" => {
                self.ignore(command, "no file is written");
                self.words.rest_of_line();
            }
            "Option" => self.options()?,
            "Twin" => self.twin()?,
            "ZeroPosition" if self.draft.twins.is_empty() => {
                self.draft.is_zero = true;
                self.twin()?;
            }
            _ if !self.draft.twins.is_empty() => {
                let word = command.spelling(self.words.language);
                return Err(Fault::new(
                    self.words.last(),
                    format!("`{word}` must come before the first twin"),
                ));
            }
            _ => {
                let mut diagram = std::mem::take(&mut self.draft.diagram);
                let outcome = self.describe(command, &mut diagram);
                self.draft.diagram = diagram;
                outcome?;
            }
        }
        Ok(())
    }

    fn describe(&mut self, command: Keyword, diagram: &mut Diagram) -> Result<(), Fault> {
        match command.english {
            "Stipulation" => diagram.stipulation = Some(self.stipulation()?),
            "Condition" => self.conditions(diagram)?,
            "Pieces" => self.pieces()?.into_iter().for_each(|(square, man)| diagram.put(square, man)),
            "Forsyth" => self.forsyth()?.into_iter().for_each(|(square, man)| diagram.put(square, man)),
            _ => return Err(self.unsupported("command", command)),
        }
        Ok(())
    }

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
