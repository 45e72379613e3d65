//! Which source files import which, read from their `use` lines and paths.

use std::collections::{BTreeMap, BTreeSet};

/// The words of a path, such as those of a module from its crate's root.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// Every path that it spells, in a `use` line or in its code.
    paths: Vec<Segments>,
    /// What its `use` lines bring in, by name.
    names: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    items: BTreeSet<String>,
}

pub struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// Takes each file's path from the crate's folder, and its text.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Crate {
        let module = |(file, text): (String, String)| {
            let segments = file.trim_end_matches(".rs").split('/');
            let name =
                segments.filter(|it| !["mod", "lib", "main"].contains(it)).map(str::to_owned).collect();
            (name, Module { file, ..Module::read(&tokens(&text)) })
        };
        Crate(files.into_iter().map(module).collect())
    }

    /// The module that defines what a path in `from` names, behind any re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> Segments {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let (module, child) = (&self.0[from], [from, &path[..1]].concat());
        match (first.as_str(), module.names.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(&from[..from.len() - 1], rest),
            ("self", _) => self.resolve(from, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(source)) if source[0] != *first => self.resolve(from, &[source, rest].concat()),
            _ if module.items.contains(first) || module.globs.iter().any(|it| it[0] == *first) => {
                from.to_vec()
            }
            _ => {
                let mut sources = module.globs.iter().map(|glob| self.resolve(from, glob));
                sources.find(|it| self.0[it].items.contains(first)).unwrap_or_else(|| from.to_vec())
            }
        }
    }

    /// For each file under a folder, the others there that it imports.
    pub fn imports(&self, folder: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let is_inside = |file: &str| std::path::Path::new(file).starts_with(folder);
        let modules = self.0.iter().filter(|(_, module)| is_inside(&module.file));
        let imports = modules.map(|(name, module)| {
            let files = module.paths.iter().map(|path| self.0[&self.resolve(name, path)].file.as_str());
            (module.file.as_str(), files.filter(|&it| it != module.file && is_inside(it)).collect())
        });
        imports.collect()
    }

    /// Files under a folder, each importing the next, of which the last is the first again.
    pub fn circle(&self, folder: &str) -> Option<Vec<&str>> {
        let mut imports = self.imports(folder);
        // Once the files that lead to no circle are gone, every walk ends in one.
        while let Some(leaf) = imports.iter().find(|it| it.1.is_empty()).map(|it| *it.0) {
            imports.remove(leaf);
            imports.values_mut().for_each(|files| files.retain(|&it| it != leaf));
        }
        let mut walk = vec![*imports.keys().next()?];
        loop {
            let next = *imports[walk.last()?].first()?;
            let seen = walk.iter().position(|&it| it == next);
            walk.push(next);
            if let Some(start) = seen {
                return Some(walk.split_off(start));
            }
        }
    }
}

impl Module {
    fn read<'a>(mut tokens: &'a [&'a str]) -> Module {
        let (mut module, mut depth) = (Module::default(), 0);
        // The depth of braces at which each open `mod NAME {` began.
        let mut inline = Vec::new();
        loop {
            match *tokens {
                [] => return module,
                ["pub", "(", "in", ..] => {
                    tokens = &tokens[tokens.iter().position(|&it| it == ")").unwrap()..]
                }
                ["use", word, ..] if is_word(word) || word == "{" => {
                    tokens = module.tree(&tokens[1..], Vec::new(), inline.len(), true);
                    continue;
                }
                [word, "::", ..] if is_word(word) => {
                    tokens = module.tree(tokens, Vec::new(), inline.len(), false);
                    continue;
                }
                ["mod", _, "{", ..] => inline.push(depth),
                ["struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", name, ..]
                    if depth == 0 =>
                {
                    module.items.insert(name.to_owned());
                }
                ["{", ..] => depth += 1,
                ["}", ..] => {
                    depth -= 1;
                    inline.pop_if(|start| *start == depth);
                }
                _ => {}
            }
            tokens = &tokens[1..];
        }
    }

    /// Reads a path, which may branch in braces, and returns the tokens after it.
    fn tree<'a>(
        &mut self,
        mut tokens: &'a [&'a str],
        mut path: Segments,
        inline: usize,
        binds: bool,
    ) -> &'a [&'a str] {
        while let [word, "::", next, ..] = *tokens
            && next != "<"
        {
            path.push(word.to_owned());
            tokens = &tokens[2..];
        }
        if tokens[0] == "{" {
            while tokens[0] != "}" {
                tokens = &tokens[1..];
                if tokens[0] != "}" {
                    tokens = self.tree(tokens, path.clone(), inline, binds);
                }
            }
            return &tokens[1..];
        }
        let last = tokens[0];
        path.extend((last != "self" && last != "*").then(|| last.to_owned()));
        // From an inline module, `super` first leads to the file's own module.
        path.iter_mut().take(inline).filter(|it| *it == "super").for_each(|it| *it = "self".to_owned());
        let (name, rest) = match tokens {
            [_, "as", alias, rest @ ..] if binds => ((*alias).to_owned(), rest),
            _ => (path[path.len() - 1].clone(), &tokens[1..]),
        };
        if last == "*" {
            self.globs.push(path.clone());
        } else if binds && inline == 0 {
            self.names.insert(name, path.clone());
        }
        // A lone word before `::<` is a function or a type, even if a module has the same name.
        if binds || path.len() > 1 {
            self.paths.push(path);
        }
        rest
    }
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

/// Words, `::` and other signs, without comments, strings and characters.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let through =
            |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
        let hashes =
            text.strip_prefix('r').map(|rest| &rest[..rest.len() - rest.trim_start_matches('#').len()]);
        let (length, is_code) = match (first, hashes) {
            _ if text.starts_with("//") => (through(2, "\n"), false),
            _ if text.starts_with("/*") => (through(2, "*/"), false),
            _ if text.starts_with("::") => (2, true),
            (_, Some(hashes)) if text[1 + hashes.len()..].starts_with('"') => {
                (through(hashes.len() + 2, &format!("\"{hashes}")), false)
            }
            ('"', _) => {
                let mut is_escaped = false;
                let closes = |c| {
                    let closes = c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    closes
                };
                (text[1..].find(closes).unwrap() + 2, false)
            }
            _ if text.starts_with("'\\") => (through(3, "'"), false),
            ('\'', _) if text.chars().nth(2) == Some('\'') => (through(1, "'"), false),
            _ if is_word(text) => {
                (text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()), true)
            }
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(is_code.then(|| &text[..length]));
        text = &text[length..];
    }
    tokens
}
