//! Runs `expand`, `import` and `flatten` through each kind's typed model.

use std::collections::HashMap;

use cozystack::{
    App, Application, Catalog, ConvertError, DynamicApp, Observed, Path, Spec,
    kinds::{self, KindVisitor},
    validate::Document,
};
use serde_json::Value;

use crate::cli::{self, CatalogArgs};

#[derive(Clone, Copy)]
pub(crate) enum Job<'a> {
    Expand { exact: bool },
    Import { exact: bool },
    Flatten { configured: &'a DynamicApp },
}

/// The same code serves a typed kind and a `DynamicApp`.
fn run<K: Application>(job: Job<'_>, app: DynamicApp, catalog: &Catalog) -> anyhow::Result<Value> {
    let as_read = |app: DynamicApp| serde_json::from_value::<Observed<K>>(app.into_json());
    let typed = |app| K::from_dynamic(app).map_err(ConvertError::from);
    let result = match job {
        Job::Expand { exact: true } => {
            catalog.require(&app.kind)?;
            typed(app)?
        }
        Job::Expand { exact: false } => typed(app)?.expand(catalog)?,
        Job::Import { exact: true } => as_read(app)?.import_exact().map_err(ConvertError::from)?,
        Job::Import { exact: false } => as_read(app)?.import(catalog)?,
        Job::Flatten { configured } => {
            as_read(app)?.flatten(&typed(configured.clone())?, catalog)?
        }
    };
    Ok(result.to_json())
}

type Runner = fn(Job<'_>, DynamicApp, &Catalog) -> anyhow::Result<Value>;

/// Finds an object's typed model by its kind.
pub(crate) struct Models {
    catalog: Catalog,
    typed: HashMap<&'static str, Runner>,
}

impl Models {
    pub(crate) fn new(args: &CatalogArgs) -> anyhow::Result<Self> {
        let (catalog, own_kinds) = args.catalog_and_own_kinds()?;
        let mut models = Self {
            catalog,
            typed: HashMap::new(),
        };
        kinds::for_each_kind(&mut models);
        // A model knows nothing of a definition that replaces its own.
        models.typed.retain(|kind, _| !own_kinds.contains(*kind));
        Ok(models)
    }

    pub(crate) fn run(&self, job: Job<'_>, document: &Document) -> anyhow::Result<Value> {
        let app = document.to_application()?;
        if matches!(job, Job::Expand { .. }) && app.is_read() {
            let place = document.locate(&Path::root());
            cli::note(format_args!(
                "warning: {place}: this was read from a cluster, so sending it pins every default; import it first"
            ));
        }
        let runner = self.typed.get(document.kind()).copied();
        runner.unwrap_or(run::<DynamicApp>)(job, app, &self.catalog).map_err(|error| {
            let place = match error.downcast_ref() {
                Some(ConvertError::Decode(misfit)) => document.locate(misfit.path()),
                _ => document.locate(&Path::root().key("kind")),
            };
            error.context(place)
        })
    }
}

impl KindVisitor for Models {
    fn visit<S: Spec>(&mut self) {
        self.typed.insert(S::KIND, run::<App<S>>);
    }
}
