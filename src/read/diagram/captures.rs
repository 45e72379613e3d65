//! Who may take whom: iron pieces, the rules against trading, baring, and `captureMatrix`.

use super::pieces::leading_id;
use super::write::{Writer, Written};
use crate::diagnostic::Fault;
use crate::ir::Name;

impl Writer<'_> {
    /// The test that `piece` is of one of these types.
    fn is(&self, piece: &str, types: &[usize]) -> String {
        format!(
            "({})",
            types
                .iter()
                .map(|&index| format!("{piece} is {}", self.names[index]))
                .collect::<Vec<_>>()
                .join(" or ")
        )
    }

    fn listed(&self, values: &[Name]) -> Written<Vec<usize>> {
        Ok(values.iter().map(|value| self.army.named(value)).collect::<Written<Vec<_>>>()?.concat())
    }

    pub fn capture_rules(&mut self) -> Written<()> {
        let settings = self.settings;
        for value in &settings.iron {
            self.say(
                &format!("forbid capture when {}", self.is("victim", &self.army.named(value)?)),
                value.span,
            )?;
        }
        for (members, span) in self.army.trade_groups.clone().into_values() {
            self.say(
                &format!(
                    "forbid capture when {} and {}",
                    self.is("mover", &members),
                    self.is("victim", &members)
                ),
                span,
            )?;
        }
        if let Some(first) = settings.protected.first() {
            let [mover, victim] = ["departing", "victim"]
                .map(|piece| self.listed(&settings.protected).map(|types| self.is(piece, &types)));
            self.say(
                &format!("after capture when {} and {} and attacked(to) {{ veto }}", mover?, victim?),
                first.span,
            )?;
        }
        if let Some(first) = settings.counter_strike.first() {
            let types = self.listed(&settings.counter_strike)?;
            let (mover, victim) = (self.is("departing", &types), self.is("victim", &types));
            for text in [
                "remember striker: square".to_owned(),
                "after move { set striker = nowhere }".to_owned(),
                format!("after capture when {victim} and not {mover} {{ set striker = to }}"),
                format!(
                    "forbid capture when {victim} and striker exists and victim.square != striker and not testing-check"
                ),
            ] {
                self.say(&text, first.span)?;
            }
        }
        if let Some(first) = settings.baring.first() {
            let counted: Vec<Name> =
                settings.baring.iter().filter(|value| value.text != "0").cloned().collect();
            let kinds: Vec<String> =
                self.listed(&counted)?.iter().map(|&index| self.names[index].text.clone()).collect();
            let material = if kinds.is_empty() {
                "friends - royals".to_owned()
            } else {
                format!("friends & ({})", kinds.join(" + "))
            };
            self.say(&format!("define material = {material}"), first.span)?;
            self.say("draw when not material exists and not (material for them) exists", first.span)?;
            self.say(
                "lose when not material exists and (to-move is them or size(material for them) > 1)",
                first.span,
            )?;
        }
        settings.capture_matrix.as_ref().map_or(Ok(()), |matrix| self.matrix(matrix))
    }

    /// A row for each captor and a cell for each victim, both in the order of definition.
    fn matrix(&mut self, matrix: &Name) -> Written<()> {
        let help = "rows are captors and cells victims: `.` as usual, `!` forbidden, an ID a change, `0` the captor is lost too";
        self.faults.push(Fault::warning(matrix.span, "the reading of `captureMatrix` is assumed").help(help));
        let (count, mut offset, mut previous) = (self.army.types.len(), 0, "");
        for (captor, written) in matrix.text.split('/').enumerate() {
            let span = matrix.span.part(offset, written.len());
            offset += written.len() + 1;
            let mut rest = if written == "\"" { previous } else { written };
            previous = rest;
            let mut victim = 0;
            while let Some(symbol) = rest.chars().next() {
                let id = leading_id(rest, &self.army.types).map(str::to_owned);
                rest = &rest[id.as_ref().map_or(symbol.len_utf8(), String::len)..];
                if captor.max(victim) >= count {
                    return Err(Fault::new(span, format!("this goes past the {count} types of piece")));
                }
                if symbol != '.'
                    && self.twins.iter().any(|it| {
                        [captor, victim].iter().any(|index| [it.inside, it.outside].contains(index))
                    })
                {
                    return Err(Fault::new(
                        span,
                        "`captureMatrix` for types that morph into each other is not supported",
                    ));
                }
                let pair =
                    format!("when {} and {}", self.is("departing", &[captor]), self.is("victim", &[victim]));
                let mut named = (0..count)
                    .filter(|&it| it != captor && Some(&self.army.types[it].id.text) == id.as_ref());
                match (symbol, named.next()) {
                    (_, Some(kind)) => self.say(
                        &format!(
                            "after capture in phase removal {pair} {{ change mover to {} }}",
                            self.names[kind]
                        ),
                        span,
                    )?,
                    ('!', _) => self.say(&format!("forbid capture {pair}"), span)?,
                    ('0', _) => self.say(&format!("after capture {pair} {{ remove mover }}"), span)?,
                    _ if symbol == '.' || id.is_some() => {}
                    _ => {
                        return Err(Fault::new(
                            span,
                            format!("`{symbol}` in `captureMatrix` is not supported"),
                        ));
                    }
                }
                victim += 1;
            }
        }
        Ok(())
    }
}
