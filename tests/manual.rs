//! The links between the pages, as a repository's viewer follows them.

use std::{fs, path::Path};

use regex::Regex;

/// The anchor that GitHub and rustdoc both give a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let is_plain = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    words.replace(' ', "-").chars().filter(is_plain).collect()
}

#[test]
fn every_page_is_in_rustdoc_and_its_links_lead_to_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let link = Regex::new(r"\]\(([^)#: ]*)(?:#([^) ]+))?\)").unwrap();
    let modules = fs::read_to_string(root.join("src/manual.rs")).unwrap();
    let mut broken = Vec::new();
    let mut pages = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"]
        .map(|name| root.join(name))
        .to_vec();
    for entry in fs::read_dir(root.join("docs")).unwrap() {
        let entry = entry.unwrap();
        assert!(
            modules.contains(&format!("{:?}", entry.file_name())),
            "{entry:?}"
        );
        pages.push(entry.path());
    }
    for page in pages {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found[1] {
                "" => page.clone(),
                file => page.with_file_name(file),
            };
            let has_heading = |text: String| {
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                found
                    .get(2)
                    .is_none_or(|wanted| headings.any(|line| anchor(line) == wanted.as_str()))
            };
            if !fs::read_to_string(target).is_ok_and(has_heading) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
