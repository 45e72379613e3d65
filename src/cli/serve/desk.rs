//! What the server was started on, and how the page's text becomes a game.
//!
//! The page's text is compiled as a string, which can name no file. Only the command line's own
//! words are ever looked up on the disk.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use heterodox::{BuiltIn, Category, Diagnostic, Engine, Error, Recipe, Variant};
use serde_json::{Value, json};

use super::file::{File, Revision, Saved};
use super::notes;
use crate::definitions::{findings, title};
use crate::output::Failure;

/// The name that the library gives to a definition that is a string.
const UNNAMED: &str = "definition";
const MOST_KEPT: usize = 4;

/// The text, the additions, and when the files among those were saved.
type Key = (String, Vec<String>, Vec<SystemTime>);

pub struct Desk {
    word: String,
    with: Vec<String>,
    fen: Option<String>,
    engine: Engine,
    file: Option<File>,
    /// The new files that Save has written, to which later saves of their texts go.
    created: Mutex<Vec<File>>,
    library: Vec<BuiltIn>,
    recent: Mutex<VecDeque<(Key, Variant)>>,
    /// Whether the last text that loaded did so only as a file.
    needs_disk: AtomicBool,
}

impl Desk {
    /// A file need not load, since the page is the place to mend it.
    pub fn open(word: &str, with: Vec<String>, fen: Option<String>, engine: Engine) -> Result<Desk, Failure> {
        let library = BuiltIn::all();
        let file = if find_game(&library, word).is_some() { None } else { Some(File::find(word)?) };
        Ok(Desk {
            word: word.to_owned(),
            with,
            fen,
            engine,
            file,
            created: Mutex::default(),
            library,
            recent: Mutex::default(),
            needs_disk: false.into(),
        })
    }

    /// Tells this file or game from any that a server on the same port had before.
    fn subject(&self) -> &str {
        self.file.as_ref().map_or(&self.word, File::identity)
    }

    pub fn opening(&self) -> Result<Value, Failure> {
        let entry = |it: &BuiltIn| {
            let category = format!("{:?}", it.category()).to_lowercase();
            json!({ "name": it.name(), "category": category, "summary": it.summary() })
        };
        let text = self.file.as_ref().map_or_else(|| self.built_in(&self.word), File::read)?;
        Ok(json!({
            "subject": self.subject(),
            "name": self.file.as_ref().map_or(self.word.clone(), File::name),
            "isFile": self.file.is_some(),
            "text": text,
            "with": self.with,
            "fen": self.fen,
            "library": self.library.iter().map(entry).collect::<Vec<_>>(),
        }))
    }

    /// A game as it was written, or written out if that names a file.
    pub fn built_in(&self, name: &str) -> Result<String, Failure> {
        let game = find_game(&self.library, name)
            .ok_or_else(|| Failure::Other(format!("there is no built-in game `{name}`")))?;
        Ok(if Variant::parse(game.text()).is_ok() {
            game.text().to_owned()
        } else {
            Variant::load(game.name())?.to_text()
        })
    }

    pub fn on_disk(&self) -> Result<Value, Failure> {
        let text = self.file.as_ref().map(File::read).transpose()?;
        Ok(json!({ "subject": self.subject(), "text": text, "stamp": format!("{:?}", self.stamp()) }))
    }

    /// Answers with the file that now holds the text.
    pub fn save(&self, revision: &Revision) -> Result<Value, Failure> {
        let mut created = self.created.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(file) = self.file.iter().chain(&*created).find(|it| it.identity() == revision.file) else {
            return Err(Failure::Other(format!(
                "this text belongs to `{}`, which is not open, so it was not saved; serve that file, or press Download",
                revision.file
            )));
        };
        let answer = |file: &File, remark: Option<String>| json!({ "file": file.identity(), "name": file.name(), "remark": remark });
        Ok(match file.save(revision)? {
            Saved::InPlace { backup } => {
                answer(file, backup.map(|name| format!("The other version is kept as `{name}`.")))
            }
            Saved::Beside { file: new, why } => {
                let remark =
                    format!("Saved as `{}`. `{}` is unchanged, since {why}.", new.name(), file.name());
                let answer = answer(&new, Some(remark));
                created.push(new);
                answer
            }
        })
    }

    fn stamp(&self) -> Vec<SystemTime> {
        self.with.iter().filter_map(|word| std::fs::metadata(word).ok()?.modified().ok()).collect()
    }

    /// The outer error is the request's, and the inner the definition's.
    pub fn compile(&self, text: &str, with: &[String]) -> Result<Result<Variant, Error>, Failure> {
        let is_offered = |name: &&String| {
            self.with.contains(name)
                || self.library.iter().any(|it| it.category() != Category::Game && it.name() == *name)
        };
        if let Some(name) = with.iter().find(|name| !is_offered(name)) {
            return Err(Failure::Other(format!("`{name}` is neither built in nor on the command line")));
        }
        let key: Key = (text.to_owned(), with.to_vec(), self.stamp());
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, variant)) = recent().iter().find(|it| it.0 == key) {
            return Ok(Ok(variant.clone()));
        }
        let finish = |recipe| {
            with.iter().fold(recipe, |it, name| Recipe::with(it, name)).engine(self.engine).compile()
        };
        let is_addition = is_addition(text);
        let compiled =
            finish(if is_addition { Recipe::named("chess").with_text(text) } else { Recipe::text(text) });
        if let Ok(variant) = &compiled {
            self.needs_disk.store(false, Relaxed);
            let mut recent = recent();
            recent.push_front((key, variant.clone()));
            recent.truncate(MOST_KEPT);
            return Ok(compiled);
        }
        // The file may hold several games or build on others, which only it may do.
        let named =
            if is_addition { Recipe::named("chess").with(&self.word) } else { Recipe::named(&self.word) };
        let from_disk = self.file.as_ref().and_then(|file| file.if_trusted(text, || finish(named)));
        self.needs_disk.fetch_or(from_disk.as_ref().is_some_and(Result::is_ok), Relaxed);
        Ok(from_disk.unwrap_or(compiled))
    }

    /// The errors and warnings of a text.
    pub fn check(&self, text: &str, with: &[String]) -> Result<Value, Failure> {
        let compiled = self.compile(text, with)?;
        let mut notes = self.notes(&findings(&compiled));
        let is_saved = self.file.as_ref().is_some_and(|file| file.if_trusted(text, || ()).is_some());
        if compiled.is_err() && !is_saved && self.needs_disk.load(Relaxed) {
            let message = "this file builds on another, or holds several games, so it loads only as another editor \
                saved it; to edit it here, open the file again and press Expand";
            notes.push(json!({ "severity": "note", "message": message, "help": null, "places": [] }));
        }
        Ok(json!({ "ok": compiled.is_ok(), "notes": notes }))
    }

    pub fn title(&self, variant: &Variant) -> String {
        match &self.file {
            Some(file) if variant.name() == UNNAMED => title(variant).replacen(UNNAMED, &file.stem(), 1),
            _ => title(variant),
        }
    }

    pub fn notes(&self, diagnostics: &[Diagnostic]) -> Vec<Value> {
        let is_own =
            |name: &str| name == UNNAMED || self.file.as_ref().is_some_and(|file| file.is_named(name));
        diagnostics.iter().flat_map(|diagnostic| notes::describe(diagnostic, &is_own)).collect()
    }
}

fn find_game<'a>(library: &'a [BuiltIn], name: &str) -> Option<&'a BuiltIn> {
    library.iter().find(|it| it.category() == Category::Game && it.name().eq_ignore_ascii_case(name))
}

/// A text of conditions and pieces alone is tried out on chess, as `check` does.
fn is_addition(text: &str) -> bool {
    let openings = || text.lines().filter_map(|line| Some(line.split_whitespace().next()?.to_lowercase()));
    let first = openings().find(|word| !word.starts_with('#')).unwrap_or_default();
    ["condition", "piece", "royal"].contains(&first.as_str()) && !openings().any(|word| word == "variant")
}
