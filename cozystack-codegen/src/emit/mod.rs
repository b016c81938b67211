//! Turns the model into files.

mod data;
mod field_notes;
mod index;
mod kind;
mod marks;
mod resource;
mod schema;
mod types;

use crate::{Error, model::Model, output::Files, stored, target::Target};

pub(crate) fn files(model: &Model<'_>, target: Target) -> Result<Files, Error> {
    let mut files = Files::new();
    files.insert("mod.rs".into(), index::module(model, target));
    if !model.shared.is_empty() {
        files.insert("shared.rs".into(), index::shared_module(model, target));
    }
    let mut index = Vec::new();
    for kind in &model.kinds {
        let data = data::write(kind, target, &mut files)?;
        let module = kind::module(kind, &data, target);
        files.insert(format!("{}.rs", kind.module).into(), module);
        index.push(data.index_entry);
    }
    if target != Target::ThirdParty {
        files.insert(stored::FILE_NAME.into(), stored::text(&index));
    }
    Ok(files)
}
