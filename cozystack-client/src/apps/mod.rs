//! The applications of one kind in one namespace.

mod assess;
mod backups;
mod delete;
mod operate;
mod outputs;
mod pins;
mod read;
mod wait;
mod watch;
mod write;

use std::{fmt, marker::PhantomData, sync::Arc};

use cozystack_models::{__private::with_marks_of, Application, DynamicApp};
use cozystack_schema::Catalog;

pub use self::write::Applied;
use crate::{
    Allow, Callback, Cozystack, Error, Namespace, ObjectId, Progress, collection::Collection,
    platform::served, transport::Transport,
};

/// The applications of one kind in one namespace. Made by [`Namespace::apps`].
///
/// A handle is cheap, and its settings apply to the calls made through it:
///
/// ```no_run
/// # use cozystack::{client::{Allow, Apps, Error}, kinds::Postgres};
/// # async fn run(databases: Apps<Postgres>, orders: Postgres) -> Result<(), Error> {
/// println!("{}", databases.preview(&orders).await?);
/// databases.allowing(Allow::DataLoss).apply(&orders).await?;
/// # Ok(()) }
/// ```
pub struct Apps<K> {
    namespace: Namespace,
    kind: String,
    settings: Settings,
    application: PhantomData<fn() -> K>,
}

#[derive(Clone, Default)]
struct Settings {
    allowed: Vec<Allow>,
    force_rewrite: bool,
    stop_on_failure: bool,
    on_progress: Option<Callback<Progress>>,
}

/// Settings.
impl<K: Application> Apps<K> {
    /// A handle that accepts one more danger.
    #[must_use]
    pub fn allowing(&self, allow: Allow) -> Self {
        self.with(|settings| settings.allowed.push(allow))
    }

    /// A handle that writes even when a read shows no difference. That drops the pins that other
    /// tools left, and the nulls that a tenant's read hides.
    #[must_use]
    pub fn forcing_rewrite(&self) -> Self {
        self.with(|settings| settings.force_rewrite = true)
    }

    /// A handle whose waits end at the Helm release's first failure. By default they go on, since the
    /// platform tries again and many failures pass, such as a VM's whose disk is not there yet.
    #[must_use]
    pub fn stopping_on_failure(&self) -> Self {
        self.with(|settings| settings.stop_on_failure = true)
    }

    /// A handle whose waits report each change in what they are waiting for.
    #[must_use]
    pub fn on_progress(&self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.with(|settings| settings.on_progress = Some(Arc::new(report)))
    }

    /// The kind, such as `Postgres`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The namespace.
    pub fn namespace(&self) -> &Namespace {
        &self.namespace
    }

    pub(crate) fn new(namespace: Namespace, kind: String) -> Self {
        Self {
            namespace,
            kind,
            settings: Settings::default(),
            application: PhantomData,
        }
    }

    fn with(&self, edit: impl FnOnce(&mut Settings)) -> Self {
        let mut apps = self.clone();
        edit(&mut apps.settings);
        apps
    }

    pub(crate) fn untyped(&self) -> Apps<DynamicApp> {
        let Self {
            namespace,
            kind,
            settings,
            ..
        } = self.clone();
        Apps {
            namespace,
            kind,
            settings,
            application: PhantomData,
        }
    }

    fn allows(&self, allow: Allow) -> bool {
        self.settings.allowed.contains(&allow)
    }

    pub(crate) fn cozy(&self) -> &Cozystack {
        &self.namespace.cozy
    }

    pub(crate) fn transport(&self) -> &Transport {
        &self.cozy().transport
    }

    pub(crate) fn id(&self, name: &str) -> ObjectId {
        ObjectId::new(&self.kind, &self.namespace.name, name)
    }

    pub(crate) fn collection(&self) -> Collection {
        self.cozy().collection(&self.kind, &self.namespace.name)
    }

    /// The catalog with this kind as it is served now, and with the field marks of its Rust type.
    pub(crate) async fn current_catalog(&self) -> Result<Catalog, Error> {
        let live = self
            .cozy()
            .live_catalog
            .current_for(self.transport(), &self.kind)
            .await?;
        let marked = with_marks_of::<K>(served(&live, &self.kind)?.clone());
        Ok(self.cozy().marked(live.with([marked])))
    }

    /// The current catalog, for telling overrides from defaults in a read.
    pub(crate) async fn settled_catalog(&self) -> Result<Catalog, Error> {
        let catalog = self.current_catalog().await?;
        let definition = served(&catalog, &self.kind)?;
        self.cozy()
            .live_catalog
            .require_settled(self.transport(), definition)
            .await?;
        Ok(catalog)
    }
}

impl<K> Clone for Apps<K> {
    fn clone(&self) -> Self {
        Self {
            namespace: self.namespace.clone(),
            kind: self.kind.clone(),
            settings: self.settings.clone(),
            application: PhantomData,
        }
    }
}

impl<K> fmt::Debug for Apps<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Apps")
            .field("kind", &self.kind)
            .field("namespace", &self.namespace.name)
            .field("allowed", &self.settings.allowed)
            .finish_non_exhaustive()
    }
}
