//! `cargo test` is the quick tier. `HETERODOX_LONG=1 cargo test` runs the same tests at their full size.

/// A depth, a count or a list of cases for the tier that is running. `long` must cover `quick`.
pub fn size<T>(quick: T, long: T) -> T {
    let is_long = std::env::var_os("HETERODOX_LONG").is_some_and(|it| !it.is_empty() && it != "0");
    if is_long { long } else { quick }
}
