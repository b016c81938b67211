//! A user's folder, with one definition in it.

use std::{fs, path::PathBuf};

use cozystack_codegen::{Error, Generator};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) struct Project(TempDir);

pub(crate) fn definition(kind: &str, properties: Value) -> Value {
    let schema = json!({"type": "object", "properties": properties}).to_string();
    let plural = format!("{}s", kind.to_lowercase());
    json!({
        "apiVersion": "cozystack.io/v1alpha1",
        "kind": "ApplicationDefinition",
        "spec": {"application": {"kind": kind, "plural": plural, "openAPISchema": schema}},
    })
}

impl Project {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub(crate) fn generator(&self) -> Generator {
        Generator::new(self.path("models"))
    }

    /// A run on the kind `Game`, with these fields and this much of an overlay.
    pub(crate) fn game(&self, properties: Value, overlay: &str) -> Result<(), Error> {
        let definition = self.file("game.json", definition("Game", properties).to_string());
        let overlay = self.file("overlay.yaml", format!("kind: Game\n{overlay}"));
        self.generator()
            .definitions(definition)
            .overlay(overlay)
            .write()
    }

    pub(crate) fn generated(&self, name: &str) -> String {
        fs::read_to_string(self.path("models").join(name)).unwrap()
    }

    /// The lock's lines, which name every field with its type.
    pub(crate) fn lock(&self) -> Vec<String> {
        self.generated("models.lock")
            .lines()
            .skip(1)
            .map(str::to_owned)
            .collect()
    }
}
