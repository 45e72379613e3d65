//! The one file that the page follows and may save.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use heterodox::{Variant, read_text};

use crate::files;
use crate::output::Failure;

pub struct File {
    path: PathBuf,
    /// The `#NAME` that picks one of its games.
    selector: String,
    /// What the page last saved. The lock also keeps a save from coming between a check and its use.
    from_page: Mutex<Option<String>>,
}

impl File {
    pub fn find(word: &str) -> Result<File, Failure> {
        let split = word.rfind('#').filter(|_| !Path::new(word).is_file()).unwrap_or(word.len());
        let file = File {
            path: word[..split].into(),
            selector: word[split..].to_owned(),
            from_page: Mutex::default(),
        };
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
    pub fn identity(&self) -> String {
        format!(
            "{}{}",
            self.path.canonicalize().unwrap_or_else(|_| self.path.clone()).display(),
            self.selector
        )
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

    /// Saving one game over a file of several would lose the others.
    pub fn is_whole(&self) -> bool {
        self.selector.is_empty()
    }

    /// With the line ends that a browser's editor has.
    pub fn read(&self) -> Result<String, Failure> {
        Ok(read_text(&self.path)?.replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn lock(&self) -> MutexGuard<'_, Option<String>> {
        self.from_page.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `saved` is what the page believes the file to hold.
    pub fn save(&self, text: &str, saved: &str) -> Result<(), Failure> {
        let (mut from_page, name) = (self.lock(), self.path.display());
        if !self.is_whole() {
            return Err(Failure::Other(format!(
                "only a part of `{name}` is open, so it is not saved from here"
            )));
        }
        let now = self.read().ok();
        if self.path.exists() && now.as_deref() != Some(saved) {
            return Err(Failure::Other(format!("`{name}` has changed on disk, so it was not saved over")));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let has_returns = read_text(&self.path).is_ok_and(|old| old.contains("\r\n"));
        files::write(&self.path, &if has_returns { text.replace('\n', "\r\n") } else { text }, true)
            .map_err(|why| Failure::Other(format!("cannot write `{name}`: {why}")))?;
        // It is read back, so that no spelling of a text, such as with a byte-order mark, counts as another's.
        let written = self.read().ok();
        if written != now {
            *from_page = written;
        }
        Ok(())
    }

    /// Loads the file, if it holds this text and another editor put it there.
    pub fn if_trusted<T>(&self, text: &str, load: impl FnOnce() -> T) -> Option<T> {
        let from_page = self.lock();
        (from_page.as_deref() != Some(text) && self.read().is_ok_and(|now| now == text)).then(load)
    }
}
