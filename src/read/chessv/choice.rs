//! A variable with a list of options: a `Choice`, or an `IntRange`.

use super::fault::{Read, unknown};
use super::library;
use super::value::{Call, Given, Signature, Value};
use crate::diagnostic::{Fault, either};
use crate::ir::{Name, Unit};
use crate::read::slug;
use crate::source::Span;

const MAX_OPTIONS: usize = 1000;
const FUNCTIONS: &[Signature] = &[("AddChoice", 1, 2), ("RemoveChoice", 1, 1), ("SetRange", 2, 2)];
const MEMBERS: [&str; 4] = ["Value", "DefaultValue", "MinValue", "MaxValue"];

#[derive(Clone)]
pub(super) struct Alternative {
    pub name: String,
    /// The rule that the base game adds for it.
    pub rule: Option<&'static Unit>,
}

#[derive(Default)]
pub(super) struct Choice {
    pub name: String,
    pub options: Vec<Alternative>,
    pub picked: Option<Alternative>,
    pub default: Option<Given>,
    /// Whether its options are numbers.
    pub numeric: bool,
    /// Where it was last given a value, or else declared.
    pub span: Span,
}

/// Options match in any letter case and with any punctuation, as `Close Rook` does `Close-Rook`.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || slug(a, a) == slug(b, b)
}

impl Choice {
    /// Offers the built-in conditions that start with `prefix`.
    pub fn offer(&mut self, prefix: &str) {
        let options = library::options(prefix);
        self.options.extend(options.map(|unit| Alternative { name: unit.about.clone(), rule: Some(unit) }));
    }

    pub fn add(&mut self, name: &str, span: Span) -> Read<()> {
        if self.options.len() == MAX_OPTIONS || name.len() > 200 {
            let limits = format!("at most {MAX_OPTIONS} options, each of at most 200 bytes");
            return Err(Fault::new(span, format!("`{}` may have {limits}", self.name)));
        }
        self.options.push(Alternative { name: name.to_owned(), rule: None });
        Ok(())
    }

    pub fn pick(&mut self, option: &str, span: Span) -> Read<()> {
        let exact = self.options.iter().find(|it| it.name == option);
        let Some(found) = exact.or_else(|| self.options.iter().find(|it| is_same(&it.name, option))) else {
            let fault = Fault::new(span, format!("`{option}` is not an option of `{}`", self.name));
            let names = self.options.iter().filter(|_| !self.numeric).map(|it| it.name.as_str());
            return Err(fault.help(format!("it can be {}", self.listed())).suggest(option, names));
        };
        (self.picked, self.span) = (Some(found.clone()), span);
        Ok(())
    }

    pub fn listed(&self) -> String {
        match &self.options[..] {
            [] => "nothing, since it has no options".to_owned(),
            [first, .., last] if self.numeric => format!("from {} to {}", first.name, last.name),
            options => either(options.iter().map(|it| format!("`{}`", it.name))),
        }
    }

    fn worth(&self, option: Option<&Alternative>) -> Value {
        match option {
            None => Value::Null,
            Some(option) if self.numeric => option.name.parse().map_or(Value::Null, Value::Number),
            Some(option) => Value::Text(option.name.as_str().into()),
        }
    }

    pub fn value(&self) -> Value {
        self.worth(self.picked.as_ref())
    }

    /// `X = ...`: a list or a range gives the options, and anything else picks one.
    pub fn assign(&mut self, given: &Given) -> Read<()> {
        match given.value {
            Value::Null => self.picked = None,
            Value::Range(least, most) if self.numeric => {
                (self.options, self.picked) = (Vec::new(), None);
                (least..=most).try_for_each(|number| self.add(&number.to_string(), given.span))?;
            }
            _ if self.numeric => self.pick(&given.number()?.to_string(), given.span)?,
            Value::List(_) => {
                let mut earlier = std::mem::take(&mut self.options);
                earlier.retain(|option| option.rule.is_some());
                self.picked = None;
                for name in given.list(Given::text)? {
                    self.add(&name, given.span)?;
                    let rule = earlier.iter().find(|it| is_same(&it.name, &name)).and_then(|it| it.rule);
                    self.options.last_mut().expect("one was just added").rule = rule;
                }
            }
            _ => self.pick(&given.text()?, given.span)?,
        }
        Ok(())
    }

    pub fn member(&self, name: &Name) -> Read<Value> {
        Ok(match name.text.as_str() {
            "Value" => self.value(),
            "DefaultValue" => self.default.as_ref().map_or(Value::Null, |given| given.value.clone()),
            "MinValue" => self.worth(self.options.first()),
            "MaxValue" => self.worth(self.options.last()),
            _ => return Err(unknown(name, "member of a choice", MEMBERS)),
        })
    }

    pub fn set_member(&mut self, name: &Name, given: &Given) -> Read<()> {
        match name.text.as_str() {
            "Value" => self.assign(given)?,
            "DefaultValue" => self.default = Some(given.clone()),
            _ => return Err(unknown(name, "setting of a choice", ["Value", "DefaultValue"])),
        }
        Ok(())
    }

    pub fn call(&mut self, call: &Call) -> Read<()> {
        match call.checked("a choice", FUNCTIONS)? {
            "AddChoice" => self.add(&call[0].text()?, call.span),
            "RemoveChoice" => call[0].text().map(|name| self.options.retain(|it| *it.name != *name)),
            _ => {
                let value = Value::Range(call[0].number()?, call[1].number()?);
                self.assign(&Given { value, span: call.span })
            }
        }
    }
}
