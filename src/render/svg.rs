//! The few pieces of SVG that pictures are made of.

use std::fmt;

use super::layout::Point;

/// A document that grows downwards, band by band.
pub(super) struct Svg {
    title: String,
    width: f64,
    height: f64,
    body: String,
}

/// A sample, drawn round the origin, and what it stands for.
pub(super) type Key = (String, String);

impl Svg {
    pub fn new(title: &str, width: f64) -> Svg {
        Svg { title: escaped(title), width, height: 0.0, body: String::new() }
    }

    pub fn band(&mut self, height: f64, content: &str) {
        self.body += &at(Point { x: 0.0, y: self.height }, "", content);
        self.height += height;
    }

    /// Sets the keys in rows. Their size follows the picture's, so that they stay legible.
    pub fn legend(&mut self, keys: Vec<Key>) {
        if keys.is_empty() {
            return;
        }
        let scale = (self.width / 880.0).max(0.6);
        let (room, mut text) = (self.width / scale, String::new());
        let mut place = Point { x: 16.0, y: 40.0 };
        for (sample, words) in keys {
            let width = 76.0 + 14.5 * words.chars().count() as f64;
            if place.x > 16.0 && place.x + width > room {
                place = Point { x: 16.0, y: place.y + 46.0 };
            }
            let words =
                format!(r##"<text x="30" y="9" font-size="25" fill="#4a4032">{}</text>"##, escaped(&words));
            text += &at(Point { x: place.x + 22.0, ..place }, "", &(sample + &words));
            place.x += width;
        }
        let height = place.y + 30.0;
        let ground = format!(
            r##"<rect y="10" width="{room:.1}" height="{}" rx="14" fill="#f3ede0"/>"##,
            height - 10.0
        );
        self.band(height * scale, &format!(r#"<g transform="scale({scale:.3})">{ground}{text}</g>"#));
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Svg { title, width, height, body } = self;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.1} {height:.1}""#)?;
        write!(f, r#" width="{:.0}" height="{:.0}""#, width * 0.6, height * 0.6)?;
        writeln!(f, r#" font-family="sans-serif" stroke-linejoin="round" stroke-linecap="round">"#)?;
        writeln!(f, "<title>{title}</title>\n{body}</svg>")
    }
}

/// Text for an element or an attribute. XML has no way to write a control character.
pub(super) fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", c as u32),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

pub(super) fn at(Point { x, y }: Point, attributes: &str, content: &str) -> String {
    let space = if attributes.is_empty() { "" } else { " " };
    format!("<g transform=\"translate({x:.1} {y:.1})\"{space}{attributes}>{content}</g>\n")
}

/// Text round a point.
pub(super) fn label(Point { x, y }: Point, size: f64, colour: &str, text: &str) -> String {
    let (y, text) = (y + size * 0.36, escaped(text));
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.0}" fill="{colour}" text-anchor="middle">{text}</text>"#
    )
}

pub(super) fn polygon(corners: &[Point]) -> String {
    line(corners) + "z"
}

pub(super) fn line(points: &[Point]) -> String {
    let points: Vec<String> = points.iter().map(|Point { x, y }| format!("{x:.1} {y:.1}")).collect();
    format!("M{}", points.join(" "))
}

pub(super) fn stroke(path: &str, colour: &str, width: f64) -> String {
    format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#)
}
