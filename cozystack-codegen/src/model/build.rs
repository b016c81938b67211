//! Names the kinds, and has each one walked.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    items::{Kind, Model, Types},
    patches, unused,
    walk::Walk,
};
use crate::{
    Error,
    identifier::{self, Names},
    overlay::{KindOverlay, Overlay},
    source::Sources,
    target::Target,
};

static NO_OVERLAY: LazyLock<KindOverlay> = LazyLock::new(KindOverlay::default);

pub(crate) fn build<'a>(
    definitions: &'a Sources,
    overlay: &'a Overlay,
    target: Target,
) -> Result<Model<'a>, Error> {
    if let Some(kind) = overlay
        .kinds
        .keys()
        .find(|kind| !definitions.contains_key(*kind))
    {
        return Err(Error::field(
            kind,
            "",
            "the overlay describes a kind that has no definition",
        ));
    }
    let mut model = Model {
        kinds: Vec::new(),
        shared: Types::new(),
    };
    let (mut modules, mut exported) = (Names::default(), Names::of_types(overlay.shared.keys()));
    for taken in ["shared", "schemas", "definitions", "cozystack"] {
        modules.claim(taken, "_");
    }
    for (name, source) in definitions {
        let own = overlay.kinds.get(name).unwrap_or(&NO_OVERLAY);
        // A user who adds an overlay later must keep their module's name.
        let file_stem = own
            .file_stem
            .as_deref()
            .filter(|_| target != Target::ThirdParty);
        let module = identifier::words(file_stem.unwrap_or(name));
        let alias = if identifier::is_type_name(name) {
            name.clone()
        } else {
            identifier::type_name(name)
        };
        let alias = exported.claim(&alias, "");
        let mut kind = Kind {
            module: identifier::escape(&modules.claim(&module, "_")),
            root: match target {
                Target::Platform => alias.clone(),
                Target::ThirdParty | Target::Builtin => exported.claim(&format!("{alias}Spec"), ""),
            },
            alias,
            source,
            versions: patches::every_version(&source.lines, &own.patches)?,
            doc_lines: BTreeMap::new(),
            overlay: own,
            types: Types::new(),
            shared_types: Default::default(),
        };
        Walk::new(&mut kind, &overlay.shared, &mut model.shared, target).all_releases()?;
        unused::check_fields(&kind)?;
        unused::check_types(name, &own.types, &kind.types)?;
        model.kinds.push(kind);
    }
    unused::check_types("the shared overlay:", &overlay.shared, &model.shared)?;
    model.kinds.sort_by(|a, b| a.module.cmp(&b.module));
    Ok(model)
}
