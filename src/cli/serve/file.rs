//! A file that the page may save.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use heterodox::{Format, Variant, read_text};

use super::overwrite::objection;
use crate::files;
use crate::output::Failure;

pub struct File {
    path: PathBuf,
    /// The `#NAME` that picks one of its games.
    selector: String,
    /// Worked out once, since a file that is deleted has no canonical path.
    identity: String,
    /// What the page last saved. The lock also keeps a save from coming between a check and its use.
    from_page: Mutex<Option<String>>,
}

/// What the page asks to have written.
pub struct Revision<'a> {
    /// The identity of the file that the text was made from.
    pub file: &'a str,
    pub text: &'a str,
    /// What the page believes the file to hold.
    pub saved: &'a str,
    /// Whether that is another editor's version, which the text does not build on.
    pub backup: bool,
}

pub enum Saved {
    InPlace { backup: Option<String> },
    Beside { file: File, why: String },
}

impl File {
    fn new(path: PathBuf, selector: &str) -> File {
        let identity =
            format!("{}{selector}", path.canonicalize().unwrap_or_else(|_| path.clone()).display());
        File { path, selector: selector.to_owned(), identity, from_page: Mutex::default() }
    }

    pub fn find(word: &str) -> Result<File, Failure> {
        let split = word.rfind('#').filter(|_| !Path::new(word).is_file()).unwrap_or(word.len());
        let file = File::new(word[..split].into(), &word[split..]);
        if !file.path.is_file() {
            // The library has the best words for a name that is misspelt.
            let failure = || Failure::Other(format!("`{word}` is not a plain file"));
            return Err(if file.path.exists() {
                failure()
            } else {
                Variant::load(word).map_or_else(Failure::from, |_| failure())
            });
        }
        file.read().map(|_| file)
    }

    /// The same from whichever folder it is opened.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub fn name(&self) -> String {
        format!("{}{}", self.path.file_name().unwrap_or_default().display(), self.selector)
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether a diagnostic's file is this one.
    pub fn is_named(&self, name: &str) -> bool {
        Path::new(name) == self.path
    }

    /// With the line ends that a browser's editor has.
    pub fn read(&self) -> Result<String, Failure> {
        Ok(read_text(&self.path)?.replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn lock(&self) -> MutexGuard<'_, Option<String>> {
        self.from_page.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes over the file if the text is a new version of it, and else to a new file beside it.
    pub fn save(&self, revision: &Revision) -> Result<Saved, Failure> {
        let (mut from_page, name) = (self.lock(), self.name());
        let text = revision.text.replace("\r\n", "\n").replace('\r', "\n");
        let now = self.read().ok();
        let why_not = if self.selector.is_empty() {
            objection(&self.path, now.as_deref().unwrap_or(""), &text)
        } else if Format::of(&text) == Some(Format::Native) {
            Some("only a part of it is open".to_owned())
        } else {
            let message = format!("`{name}` is only a part of a file; Expand gives a text that can be saved");
            return Err(Failure::Other(message));
        };
        if let Some(why) = why_not {
            let path = files::write_beside(&self.path, &self.stem(), "variant", text.as_bytes())
                .map_err(|why| Failure::Other(format!("cannot write a new file beside `{name}`: {why}")))?;
            return Ok(Saved::Beside { file: File::new(path, ""), why });
        }
        if self.path.exists() && now.as_deref() != Some(revision.saved) {
            return Err(Failure::Other(format!("`{name}` has changed on disk, so it was not saved over")));
        }
        let backup = (revision.backup && self.path.exists()).then(|| self.back_up()).transpose()?;
        let has_returns = read_text(&self.path).is_ok_and(|old| old.contains("\r\n"));
        files::write(&self.path, if has_returns { text.replace('\n', "\r\n") } else { text }, true)
            .map_err(|why| Failure::Other(format!("cannot write `{name}`: {why}")))?;
        // It is read back, so that no spelling of a text, such as with a byte-order mark, counts as another's.
        let written = self.read().ok();
        if written != now {
            *from_page = written;
        }
        Ok(Saved::InPlace { backup })
    }

    /// Returns the name of the copy.
    fn back_up(&self) -> Result<String, Failure> {
        let name = self.name();
        let copy = std::fs::read(&self.path)
            .and_then(|bytes| files::write_beside(&self.path, &name, "bak", &bytes))
            .map_err(|why| {
                Failure::Other(format!("cannot keep a copy of `{name}`, so it was not saved over: {why}"))
            })?;
        Ok(copy.file_name().unwrap_or_default().display().to_string())
    }

    /// Loads the file, if it holds this text and another editor put it there.
    pub fn if_trusted<T>(&self, text: &str, load: impl FnOnce() -> T) -> Option<T> {
        let from_page = self.lock();
        (from_page.as_deref() != Some(text) && self.read().is_ok_and(|now| now == text)).then(load)
    }
}
