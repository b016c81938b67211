//! Copies the README and the manual for rustdoc. Their links name files, as a repository's viewer
//! needs them, and here they come to name modules.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    let copy = |page: &Path| {
        let name = page.file_name().expect("a page has a name");
        let text = with_module_links(&fs::read_to_string(page)?);
        fs::write(Path::new(&out).join(name), text)
    };
    for page in ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"] {
        println!("cargo::rerun-if-changed={page}");
        copy(Path::new(page))?;
    }
    for entry in fs::read_dir("docs")? {
        let page = entry?.path();
        if page.extension().is_some_and(|extension| extension == "md") {
            copy(&page)?;
        }
    }
    Ok(())
}

fn with_module_links(text: &str) -> String {
    let relink = |after: &str| {
        let (file, rest) = after.split_once(".md")?;
        let page = file.trim_start_matches("docs/").trim_start_matches("../");
        let is_page = page.bytes().all(|b| b.is_ascii_alphabetic() || b == b'-');
        let module = page.replace('-', "_").to_lowercase();
        is_page.then(|| format!("crate::manual::{module}{rest}"))
    };
    let mut pieces = text.split("](");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, after| {
        text + "](" + relink(after).as_deref().unwrap_or(after)
    })
}
