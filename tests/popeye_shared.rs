//! Every problem in `../shared` against Popeye's output: keys, tries, threats, variations and lines.

mod popeye_support;

use std::path::Path;

fn compare(folder: &str) -> usize {
    popeye_support::compare_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(folder), &[])
}

#[test]
#[ignore = "needs ../shared"]
fn reference_problems() {
    assert!(compare("reference/problems") >= 70);
}

#[test]
#[ignore = "needs ../shared"]
fn popeyes_problems_with_the_required_conditions() {
    assert!(compare("public/popeye/core") >= 175);
}

#[test]
#[ignore = "needs ../shared"]
fn popeyes_problems_with_further_conditions() {
    assert!(compare("public/popeye/further") >= 80);
}
