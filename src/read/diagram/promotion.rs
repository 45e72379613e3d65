//! Promotion: `promoChoice` in chess style, and `promoOffset` in shogi style.

use super::pieces::leading_id;
use super::write::{Writer, Written};
use crate::diagnostic::Fault;
use crate::ir::{Name, Promotion};
use crate::read::native;
use crate::source::Span;

/// One entry of `promoChoice`.
pub(super) struct Choice {
    pub kind: Name,
    /// `*Q`: only if there is one in hand.
    pub from_hand: bool,
    /// The ranks that it is offered on, counted back from the last, which is 1.
    depths: std::ops::RangeInclusive<usize>,
}

impl Writer<'_> {
    /// Each ID means the first type that has it.
    pub fn choices(&self, asked_at: Span) -> Written<Vec<Choice>> {
        let Name { text, span } = &self.settings.promo_choice;
        let (types, written) = (&self.army.types, *span != Span::default());
        let plain = |kind| Choice { kind, from_hand: false, depths: 1..=usize::MAX };
        if text.is_empty() {
            let free = (1..types.len()).filter(|&index| !types[index].royal && self.kind(index) == index);
            return Ok(free.map(|index| plain(self.names[index].clone())).collect());
        }
        let (mut choices, mut offset): (Vec<Choice>, _) = (Vec::new(), 0);
        let (mut from_hand, mut early) = (false, false);
        while let Some(symbol) = text[offset..].chars().next() {
            let id = leading_id(&text[offset..], types);
            let length = id.map_or(symbol.len_utf8(), str::len);
            let here = if written { span.part(offset, length) } else { asked_at };
            offset += length;
            match (
                types.iter().position(|it| Some(it.id.text.as_str()) == id),
                symbol.to_digit(10).zip(choices.last_mut()),
            ) {
                (Some(index), _) => {
                    let depths = 1 + usize::from(std::mem::take(&mut early))..=usize::MAX;
                    choices.push(Choice {
                        kind: Name { span: here, ..self.names[index].clone() },
                        from_hand: std::mem::take(&mut from_hand),
                        depths,
                    });
                }
                (_, Some((depth, last))) => last.depths = *last.depths.start()..=depth as usize,
                _ if symbol == '*' => from_hand = true,
                _ if symbol == '!' => early = true,
                // The default list may name pieces that this game lacks.
                _ if !written || " ,".contains(symbol) => {}
                _ if symbol.is_alphabetic() => {
                    return Err(Fault::new(here, format!("no piece has the ID `{symbol}`")));
                }
                _ => return Err(Fault::new(here, format!("`{symbol}` in `promoChoice` is not supported"))),
            }
        }
        if choices.is_empty() {
            let fault = Fault::new(asked_at, "this piece promotes, but there is nothing to promote to");
            return Err(fault.help("set `promoChoice`, or `maxPromote=0`"));
        }
        Ok(choices)
    }

    pub fn promotions(&self, index: usize) -> Written<Vec<Promotion>> {
        let (it, settings) = (&self.army.types[index], self.settings);
        let (ranks, depth) = (settings.ranks, settings.promo_zone.min(settings.ranks));
        let zone = |near: usize, far: usize| {
            if near == 1 {
                "last-rank".to_owned()
            } else {
                format!("own-ranks({}, {})", ranks + 1 - near, ranks + 1 - far)
            }
        };
        if let Some(promoted) = it.promoted {
            let zone = zone(depth, 1);
            let guard = match settings.holdings {
                0 => format!("(to in {zone} and from not in {zone}) or (from in {zone} and capture)"),
                _ => format!("to in {zone} or from in {zone}"),
            };
            let guard = Some(native::expression(&guard, it.span)?);
            return Ok(vec![Promotion {
                choices: vec![self.names[promoted].clone()],
                optional: true,
                zone: None,
                guard,
                span: it.span,
            }]);
        }
        if !it.promotes {
            return Ok(Vec::new());
        }
        let span =
            Some(settings.promo_choice.span).filter(|&span| span != Span::default()).unwrap_or(it.span);
        let choices = self.choices(it.span)?;
        let offered = |depth: usize| {
            choices
                .iter()
                .filter(|it| it.depths.contains(&depth))
                .map(|it| it.kind.clone())
                .collect::<Vec<_>>()
        };
        let names = |depth: usize| offered(depth).into_iter().map(|it| it.text).collect::<Vec<_>>();
        let mut promotions = Vec::new();
        for band in (1..=depth).collect::<Vec<_>>().chunk_by(|&a, &b| names(a) == names(b)) {
            let mut choices = offered(band[0]);
            let optional = choices.iter().any(|choice| choice.text == self.names[index].text);
            choices.retain(|choice| choice.text != self.names[index].text);
            if choices.is_empty() && !optional {
                return Err(Fault::new(span, "`promoChoice` offers nothing on one rank of the zone"));
            }
            let zone = Some(native::expression(&zone(band[band.len() - 1], band[0]), span)?);
            promotions.extend((!choices.is_empty()).then_some(Promotion {
                choices,
                optional,
                zone,
                guard: None,
                span,
            }));
        }
        Ok(promotions)
    }

    /// The hands, and the promotions that draw on them. Returns whether there are any.
    pub fn holdings(&mut self, span: Span) -> Written<bool> {
        let promotes = self.army.types.iter().any(|it| it.promotes && it.promoted.is_none());
        let choices = if promotes { self.choices(span)? } else { Vec::new() };
        let held: Vec<String> =
            choices.iter().filter(|it| it.from_hand).map(|it| format!("mover is {}", it.kind)).collect();
        if !held.is_empty() {
            self.say(
                &format!("after move when promotion and ({}) {{ spend mover }}", held.join(" or ")),
                self.settings.promo_choice.span,
            )?;
        }
        let stored = match self.settings.holdings {
            0 => return Ok(!held.is_empty()),
            1.. => "victim",
            -1 => "piece(unpromoted(victim), us)",
            _ => "piece(victim.kind, us)",
        };
        self.say(&format!("after capture {{ store {stored} }}"), span)?;
        Ok(true)
    }
}
