//! The text as nested lists, before anything is known of what they mean.

use std::sync::Arc;

use crate::diagnostic::Fault;
use crate::read::syntax::{Place, Tree};
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/zrf.pest"]
struct Grammar;

pub(super) type Read<T> = Result<T, Fault>;

/// Lists inside each other, after macros too. Later steps recurse on each.
pub(super) const MAX_DEPTH: usize = 40;
/// Words and lists in a file, with all that its macros write.
pub(super) const MAX_FORMS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Atom(Arc<str>),
    Text(Arc<str>),
    List(Arc<[Form]>),
}

pub(super) fn too_deep(span: Span) -> Fault {
    Fault::new(span, format!("this is nested more than {MAX_DEPTH} deep"))
}

/// The lists of a file. Words between them, such as a title above, are left out.
pub(super) fn parse(text: &str, source: u32) -> Read<Vec<Form>> {
    let file = Tree::parse::<Grammar>(Rule::file, text, Place::At(source, 0), |_| None)?;
    let (mut forms, mut open): (Vec<Form>, Vec<(Span, Vec<Form>)>) = (Vec::new(), Vec::new());
    for token in file.parts() {
        let (text, span) = (token.text(), token.span());
        let form = match token.rule() {
            Rule::open if open.len() == MAX_DEPTH => return Err(too_deep(span)),
            Rule::open => {
                open.push((span, std::mem::take(&mut forms)));
                continue;
            }
            Rule::close => {
                let (start, outer) = open.pop().ok_or_else(|| token.fault("this closes nothing"))?;
                Form {
                    shape: Shape::List(std::mem::replace(&mut forms, outer).into()),
                    span: start.through(span),
                }
            }
            Rule::unclosed => return Err(token.fault("this string is never closed")),
            Rule::string if !open.is_empty() => {
                Form { shape: Shape::Text(text[1..text.len() - 1].into()), span }
            }
            Rule::atom if !open.is_empty() => Form { shape: Shape::Atom(text.into()), span },
            _ => continue,
        };
        forms.push(form);
    }
    open.first().map_or(Ok(forms), |&(span, _)| Err(Fault::new(span, "this bracket is never closed")))
}

impl Form {
    pub fn atom(&self) -> Option<&str> {
        if let Shape::Atom(word) = &self.shape { Some(word) } else { None }
    }

    pub fn list(&self) -> Option<&[Form]> {
        if let Shape::List(items) = &self.shape { Some(items) } else { None }
    }

    /// An atom, or the atom that opens a list; otherwise nothing.
    pub fn head(&self) -> &str {
        self.list().map_or(Some(self), <[Form]>::first).and_then(Form::atom).unwrap_or("")
    }

    /// What follows the head.
    pub fn rest(&self) -> &[Form] {
        self.list().and_then(|items| items.get(1..)).unwrap_or(&[])
    }

    /// The lists within this one that open with `head`.
    pub fn all<'a>(&'a self, head: &'a str) -> impl Iterator<Item = &'a Form> {
        self.rest().iter().filter(move |form| form.list().is_some() && form.head() == head)
    }

    pub fn word(&self) -> Read<&str> {
        self.atom().ok_or_else(|| self.fault("expected a name"))
    }

    pub fn items(&self) -> Read<&[Form]> {
        self.list().ok_or_else(|| self.fault("expected a list in brackets"))
    }

    pub fn string(&self) -> Read<&str> {
        if let Shape::Text(text) = &self.shape {
            Ok(text)
        } else {
            Err(self.fault("expected text in double quotes"))
        }
    }

    pub fn number(&self) -> Read<i64> {
        let number = self.atom().and_then(|word| word.parse::<i32>().ok());
        number.map(i64::from).ok_or_else(|| self.fault("expected a number"))
    }

    /// The `index`th item after the head.
    pub fn argument(&self, index: usize) -> Read<&Form> {
        self.rest().get(index).ok_or_else(|| self.fault(format!("`{}` needs more than this", self.head())))
    }

    /// The place of the head, which is less to show than a long list.
    pub fn head_span(&self) -> Span {
        self.list().and_then(<[Form]>::first).map_or(self.span, |head| head.span)
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.span, message)
    }

    /// `what` is a noun, such as "an instruction".
    pub fn unknown<'a>(&self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
        match self.head() {
            "" => self.fault(format!("expected {what}")),
            head => Fault::new(self.head_span(), format!("`{head}` is not {what}")).suggest(head, known),
        }
    }

    pub fn unsupported(&self, what: &str) -> Fault {
        Fault::new(self.head_span(), format!("{what} is not supported"))
    }
}
