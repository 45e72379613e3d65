//! Files that commands write, and the help that they give.

use crate::Folder;

#[test]
fn a_file_is_replaced_only_when_asked() {
    for command in ["convert chess", "show chess --svg", "record chess --cases 2"] {
        let folder = Folder::with(&[("old", "my work")]);
        let refused = folder.run(&format!("{command} --output old"));
        assert_eq!((refused.status, folder.read("old").as_str()), (2, "my work"));
        assert!(refused.stderr.contains("`old` exists; --force replaces it"));
        assert_eq!(folder.run(&format!("{command} --output old --force")).status, 0);
        assert_eq!(folder.read("old"), folder.run(command).stdout);
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 1, "nothing else is left behind");
    }
}

#[test]
fn a_failure_leaves_the_file_as_it_was() {
    let folder = Folder::with(&[("old", "my work")]);
    for line in ["convert chses -o old --force", "convert chess -o . --force", "convert chess -o missing/new"]
    {
        assert_eq!((folder.run(line).status, folder.read("old").as_str()), (2, "my work"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("old", "")]);
    let (old, link) = (folder.0.path().join("old"), folder.0.path().join("link"));
    std::fs::set_permissions(&old, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&old, &link).unwrap();
    assert_eq!(folder.run("convert chess -o link --force").status, 0);
    assert!(link.is_symlink() && folder.read("old").contains("variant chess"));
    assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::with(&[]);
    let help = folder.run("--help").stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&name| name != "help").collect();
    assert!(commands.len() > 12);
    for command in &commands {
        assert!(
            folder
                .run(&format!("help {command}"))
                .stdout
                .contains(&format!("Examples:\n  heterodox {command}"))
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&format!("completions {shell}")).stdout;
        assert!(commands.iter().chain(&["engine-command"]).all(|word| script.contains(word)), "{shell}");
    }
}
