use std::time::Duration;

use cozystack_models::{Application, Observed};
use kube::core::Selector;
use tokio::time::{Instant, sleep};

use crate::{
    Allow, Apps, Error, Refusal,
    own_writes::LONGEST_LAG,
    platform::served,
    transport::Url,
    write::{as_written, remove_inventory_marks},
};

/// Reading. No read is older than this client's own last write of the object.
impl<K: Application> Apps<K> {
    /// One application, with every default filled in. Fails with [`Error::NotFound`].
    pub async fn get(&self, name: &str) -> Result<Observed<K>, Error> {
        self.get_opt(name)
            .await?
            .ok_or_else(|| Error::not_found(&self.id(name)))
    }

    /// One application, or `None` if it does not exist. A kind that is not served is an error.
    pub async fn get_opt(&self, name: &str) -> Result<Option<Observed<K>>, Error> {
        let (url, object) = (self.collection().await?.join(name)?, self.id(name));
        let mut lag = Lag::new();
        loop {
            let read = self.transport().get(url.clone(), &object).await?;
            if self.cozy().own_writes.accepts(&object, read.as_ref()) {
                return Ok(read);
            }
            lag.pause(&url).await?;
        }
    }

    /// Every application. A stored spec that does not fit the type fails only that object's
    /// [`spec`](Observed::spec).
    pub async fn list(&self) -> Result<Vec<Observed<K>>, Error> {
        self.list_matching(Selector::default()).await
    }

    /// The applications whose labels match.
    pub async fn list_matching(
        &self,
        selector: impl Into<Selector>,
    ) -> Result<Vec<Observed<K>>, Error> {
        let selector = selector.into();
        let url = self.collection().await?.selecting(&selector)?;
        let (kind, namespace) = (&self.kind, &self.namespace.name);
        let mut lag = Lag::new();
        loop {
            let items = self.transport().list(url.clone(), kind).await?;
            if self
                .cozy()
                .own_writes
                .accepts_list(kind, namespace, &items, &selector)
            {
                return Ok(items);
            }
            lag.pause(&url).await?;
        }
    }

    /// A configuration for a live application, against the live catalog. Applying it changes
    /// nothing: it has every override, and of the defaults only those that this library pinned.
    ///
    /// If this library once wrote a null that a read hides, it takes [`Allow::RecordedNulls`].
    pub async fn import(&self, name: &str) -> Result<K, Error> {
        let catalog = self.settled_catalog().await?;
        let mut app = as_written(&catalog, &self.untyped().get(name).await?)?;
        let nulls = served(&catalog, &self.kind)?.hidden_nulls(&app.spec);
        if !nulls.is_empty() && !self.allows(Allow::RecordedNulls) {
            return Err(Error::refused(
                &self.id(name),
                Refusal::RecordedNulls(nulls),
            ));
        }
        remove_inventory_marks(&mut app.metadata);
        Ok(K::from_dynamic(app)?)
    }

    /// The configuration as it now stands, against the live catalog: equal to `configured` unless
    /// it has drifted, and `None` if the application is gone.
    pub async fn flatten(&self, configured: &K) -> Result<Option<K>, Error> {
        let catalog = self.settled_catalog().await?;
        let live = self.get_opt(configured.name()).await?;
        Ok(live
            .map(|live| live.flatten(configured, &catalog))
            .transpose()?)
    }
}

/// The pauses between reads that lag behind a write.
struct Lag {
    since: Instant,
    pause: Duration,
}

impl Lag {
    fn new() -> Self {
        Self {
            since: Instant::now(),
            pause: Duration::from_millis(10),
        }
    }

    async fn pause(&mut self, url: &Url) -> Result<(), Error> {
        if self.since.elapsed() > LONGEST_LAG {
            return Err(Error::BadAnswer {
                request: format!("GET {}", url.as_str()),
                reason: format!(
                    "after {LONGEST_LAG:?} it still lacks a write that the server accepted"
                ),
            });
        }
        sleep(self.pause).await;
        self.pause = (self.pause * 2).min(Duration::from_millis(500));
        Ok(())
    }
}
