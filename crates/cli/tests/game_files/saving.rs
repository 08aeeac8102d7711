use std::fs;

use crate::{FILES, folder, run, text};

#[test]
fn the_extension_chooses_the_format() {
    let folder = folder();
    for (name, start) in [("a.JSON", "{"), ("a.csv", "from,to"), ("a.toml", "name"), ("a", "name")]
    {
        let output = run(&folder, &format!("convert -o {name}"));
        assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn a_file_is_replaced_only_when_asked_and_only_by_a_whole_one() {
    let folder = folder();
    let sheet = || fs::read_to_string(folder.path().join("sheet.csv")).unwrap();

    let unasked = run(&folder, "convert -o sheet.csv");
    assert_eq!(
        text(&unasked.stderr),
        "error: sheet.csv exists already; add --force to replace it\n"
    );
    for words in ["convert slips.csv -o sheet.csv --force", "convert -o nowhere/a.toml"] {
        assert_eq!(run(&folder, words).status.code(), Some(1));
    }
    assert_eq!(sheet(), FILES[0].1);

    assert!(run(&folder, "convert sheet.csv -o sheet.csv --force").status.success());
    assert_eq!(sheet(), "from,to,type\n3,22,ladder\n27,5,snake\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), FILES.len());
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder();
    let [file, link] = ["typo.toml", "link.toml"].map(|name| folder.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();

    assert!(run(&folder, "convert -o link.toml --force").status.success());
    assert!(link.is_symlink());
    assert!(fs::read_to_string(&file).unwrap().contains("Classic"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
