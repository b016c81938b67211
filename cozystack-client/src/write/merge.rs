//! What an application should hold after writers have raced. Nothing here does I/O.
//!
//! Every write replaces the whole object, and so undoes those that its writer had not seen. Each
//! write of this library lists the paths that it changed. Applying all those edits in their order
//! gives the same result for every writer, whoever repairs it.

use cozystack_schema::{Definition, Path};

use super::{
    document::{Document, overlap},
    original::{Original, configuration},
};
use crate::{Error, collection::Version, last_write::Edit};

pub(super) struct Merge<'a> {
    definition: &'a Definition,
    /// One for each version.
    documents: Vec<Document>,
    /// Each with the version that holds its value.
    edits: Vec<(Edit, usize)>,
    withdrawn: Vec<String>,
}

impl<'a> Merge<'a> {
    pub(super) fn new(definition: &'a Definition, first: Document) -> Self {
        Self {
            definition,
            documents: vec![first],
            edits: Vec::new(),
            withdrawn: Vec::new(),
        }
    }

    pub(super) fn document(&self, version: usize) -> &Document {
        &self.documents[version]
    }

    /// Takes in the versions that are new since the last call.
    pub(super) fn follow(&mut self, versions: &[Version]) -> Result<(), Error> {
        for index in self.documents.len()..versions.len() {
            let (version, previous) = (&versions[index], &versions[index - 1]);
            self.documents.push(self.document_of(version, previous)?);
            let edits = self.edits_of(&versions[..=index]);
            for edit in edits {
                let mut known = self.edits.iter_mut();
                match known.find(|(known, _)| is_same_edit(known, &edit)) {
                    None => self.edits.push((edit, index)),
                    Some((_, source))
                        if !shows(&versions[*source], &edit) && shows(version, &edit) =>
                    {
                        *source = index;
                    }
                    Some(_) => {}
                }
            }
            for write in &version.record.withdrawn {
                if !self.withdrawn.contains(write) {
                    self.withdrawn.push(write.clone());
                }
            }
        }
        Ok(())
    }

    /// Forgets the edits so far, since the next write builds on all of them.
    pub(super) fn restart(&mut self) {
        self.edits.clear();
        self.withdrawn.clear();
    }

    /// Whether a write after `base` and before `own` changed one of these paths.
    pub(super) fn collides(
        &self,
        paths: &[Path],
        base: &Version,
        (from, own): (usize, usize),
    ) -> bool {
        self.edits.iter().any(|(edit, source)| {
            // A repair may put back what the base already had.
            let was_seen = edit.version <= base.number
                && self.documents[from].agrees_at(&edit.path, &self.documents[*source]);
            *source < own && !was_seen && paths.iter().any(|path| overlap(path, &edit.path))
        })
    }

    /// Takes a write back. Where nobody else has changed a path, it returns to that of `base`.
    pub(super) fn withdraw(&mut self, write: &str, paths: &[Path], base: usize) {
        self.withdrawn.push(write.to_owned());
        let before = |path: &Path| Edit {
            path: path.clone(),
            write: String::new(),
            version: 0,
        };
        self.edits
            .extend(paths.iter().map(|path| (before(path), base)));
    }

    /// The latest version with every edit that stands.
    pub(super) fn result(&self) -> Document {
        let mut document = self.documents[self.documents.len() - 1].clone();
        let mut edits = Vec::from_iter(self.standing());
        edits.sort_by_key(|(edit, _)| edit.version);
        for (edit, source) in edits {
            document.copy(&edit.path, &self.documents[*source]);
        }
        document
    }

    /// What a repair must declare, for a writer who overwrites it in turn.
    pub(super) fn declarations(&self) -> (Vec<Edit>, Vec<String>) {
        let edits = self.standing().map(|(edit, _)| edit.clone());
        (edits.collect(), self.withdrawn.clone())
    }

    /// Whether the latest version is another writer's repair, and does all that ours would.
    pub(super) fn is_done_by(&self, latest: &Version) -> bool {
        let record = &latest.record;
        let is_declared = |edit| record.restored.iter().any(|it| is_same_edit(it, edit));
        self.standing().all(|(edit, _)| is_declared(edit))
            && self
                .withdrawn
                .iter()
                .all(|it| record.withdrawn.contains(it))
            && self
                .result()
                .is_same(&self.documents[self.documents.len() - 1])
    }

    fn standing(&self) -> impl Iterator<Item = &(Edit, usize)> {
        let edits = self.edits.iter();
        edits.filter(|(edit, _)| !self.withdrawn.contains(&edit.write))
    }

    fn document_of(&self, version: &Version, previous: &Version) -> Result<Document, Error> {
        let (live, definition) = (&version.live, self.definition);
        let shown = live.spec_json()?;
        let hides = |it: &Version| (it.record.pins.clone(), it.record.nulls.clone());
        let spec = if shown == previous.live.spec_json()? && hides(version) == hides(previous) {
            self.documents[self.documents.len() - 1].spec().clone()
        } else {
            let Original {
                app,
                mut hidden,
                recorded_nulls,
                stored,
            } = Original::of(definition, live, None)?;
            // A tool that writes a read back stores what it was shown.
            hidden.extend(version.record.pins.iter().cloned());
            match stored {
                Some(_) => app.spec,
                None => configuration(definition, shown, &hidden, &recorded_nulls),
            }
        };
        Ok(Document::new(definition, live.metadata(), &spec))
    }

    /// The edits of the last of these versions.
    fn edits_of(&self, versions: &[Version]) -> Vec<Edit> {
        let (index, earlier) = (versions.len() - 1, &versions[..versions.len() - 1]);
        let (version, record) = (&versions[index], &versions[index].record);
        let with_id = |id: &str| earlier.iter().rposition(|it| it.record.id == id);
        // Another tool leaves the annotation as it read it, or drops it.
        let is_foreign = record.id.is_empty() || with_id(&record.id).is_some();
        let write = match is_foreign {
            true => version.number.to_string(),
            false => record.id.clone(),
        };
        let edit = |path| Edit {
            path,
            write: write.clone(),
            version: version.number,
        };
        if let (false, Some(changed)) = (is_foreign, &record.changed) {
            let own = changed.iter().cloned().map(edit);
            return own.chain(record.restored.iter().cloned()).collect();
        }
        let base = with_id(if is_foreign {
            &record.id
        } else {
            &record.after
        });
        let base = base.unwrap_or(index - 1);
        let shown = |index: usize, path: &Path| {
            let spec = versions[index].live.spec_json().ok()?;
            path.get(spec).cloned()
        };
        let mut paths = self.documents[base].changes_to(&self.documents[index]);
        // Its pins and nulls are a guess, so only what a read shows counts as changed.
        paths.retain(|it| {
            it.within_spec()
                .is_none_or(|it| shown(base, &it) != shown(index, &it))
        });
        paths.into_iter().map(edit).collect()
    }
}

/// A repair that puts back several edits of one path holds the value of only the last.
fn shows(version: &Version, edit: &Edit) -> bool {
    let covers = |it: &Edit| it.version > edit.version && overlap(&it.path, &edit.path);
    !version.record.restored.iter().any(covers)
}

fn is_same_edit(one: &Edit, other: &Edit) -> bool {
    (&one.write, &one.path) == (&other.write, &other.path)
}

#[cfg(test)]
mod tests {
    use cozystack_models::{__private::any_definition, API_VERSION};
    use serde_json::{Value, json};

    use super::*;

    fn version(number: u64, count: &str, record: Value) -> Version {
        let metadata = json!({"name": "cache", "labels": {"count": count}});
        let live =
            json!({"apiVersion": API_VERSION, "kind": "Redis", "metadata": metadata, "spec": {}});
        Version {
            live: serde_json::from_value(live).unwrap(),
            record: serde_json::from_value(record).unwrap(),
            number,
        }
    }

    #[test]
    fn a_withdrawn_value_does_not_return_as_that_of_an_earlier_edit() {
        let path = "metadata.labels.count";
        let [first, second] = [("first", 1), ("second", 2)]
            .map(|(write, version)| json!({"path": path, "write": write, "version": version}));
        let both = json!({"id": "a", "changed": [], "restored": [first, second]});
        let one = json!({"id": "b", "changed": [], "restored": [first], "withdrawn": ["second"]});
        let versions = [
            version(3, "0", json!({"id": "base"})),
            version(4, "2", both),
            version(5, "1", one),
        ];
        let definition = any_definition("Redis");
        let base = Document::new(&definition, versions[0].live.metadata(), &json!({}));
        let mut merge = Merge::new(&definition, base);
        merge.follow(&versions).unwrap();
        assert!(merge.result().is_same(merge.document(2)));
    }
}
