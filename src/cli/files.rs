//! Writes a file whole or not at all, and over another only when asked to.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use crate::output::{Answer, Failure, Output, Reply};

#[derive(Args)]
pub struct Destination {
    /// Write to this file, in place of stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

impl Destination {
    pub fn folder(&self) -> Option<&Path> {
        self.output.as_deref().map(folder_of)
    }

    pub fn deliver(&self, text: &str, out: &mut Output) -> Reply {
        let Some(path) = &self.output else { return out.text(text) };
        write(path, text, self.force).map_err(|why| {
            Failure::Other(match why.kind() {
                io::ErrorKind::AlreadyExists => format!("`{}` exists; --force replaces it", path.display()),
                _ => format!("cannot write `{}`: {why}", path.display()),
            })
        })?;
        out.value(json!({ "file": path.display().to_string() }))?;
        Ok(Answer::Yes)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file that is replaced keeps its permissions, and a link to it stays a link.
pub fn write(path: &Path, contents: impl AsRef<[u8]>, replace: bool) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    if replace && old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // A temporary file is private by default, and this one is to become an ordinary file.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(&path), |name| std::fs::File::create_new(name))?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.write_all(contents.as_ref())?;
    file.as_file().sync_all()?;
    if replace { file.persist(&path) } else { file.persist_noclobber(&path) }?;
    Ok(())
}

/// Writes the first of `NAME.EXTENSION`, `NAME-2.EXTENSION` and so on that is free beside `path`.
#[cfg(feature = "serve")]
pub fn write_beside(path: &Path, name: &str, extension: &str, contents: &[u8]) -> io::Result<PathBuf> {
    let suffixes = [String::new()].into_iter().chain((2..1000).map(|number| format!("-{number}")));
    let mut paths = suffixes.map(|suffix| path.with_file_name(format!("{name}{suffix}.{extension}")));
    let free = paths.find(|it| it.symlink_metadata().is_err()).ok_or(io::ErrorKind::AlreadyExists)?;
    write(&free, contents, false).map(|()| free)
}
