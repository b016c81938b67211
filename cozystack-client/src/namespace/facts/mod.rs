//! What the validator needs to know of the platform, and a caller can read.

mod tenant;

use cozystack_models::__private::all_known;
use cozystack_validate::ClusterFacts;

use super::Namespace;
use crate::{Error, write::WritePlan};

impl Namespace {
    /// What the platform offers here: instance types, storage classes and its other Options, and the
    /// modules that this tenant has or inherits.
    ///
    /// Each write gives these to the validator by itself. What the caller may not read is left out.
    ///
    /// # Errors
    ///
    /// [Those of any request](Error#errors-of-any-request), apart from `Forbidden`.
    pub async fn facts(&self) -> Result<ClusterFacts, Error> {
        let read = async { futures::try_join!(self.option_facts(), self.labels()) };
        let (mut facts, labels) = self.cozy.transport.limit(read).await?;
        for module in all_known().filter_map(|it| it.facts().module.as_ref()) {
            // The label names the nearest tenant that has the module. The root tenant has no labels.
            if let Some(provider) = labels.get(&format!("namespace.cozystack.io/{}", module.name)) {
                facts = facts.with_module(&module.name, !provider.is_empty());
            }
        }
        Ok(facts)
    }

    /// The [facts](Self::facts), with those that only these writes need.
    pub(crate) async fn write_facts(&self, plans: &[&WritePlan]) -> Result<ClusterFacts, Error> {
        tenant::add_facts(self.reader(), plans, self.facts().await?).await
    }

    pub(crate) async fn option_facts(&self) -> Result<ClusterFacts, Error> {
        let options = match self.options().await {
            Err(error) if error.is_out_of_reach() => return Ok(ClusterFacts::new()),
            read => read?,
        };
        // An empty list is also what the server gives for a source that it could not read.
        let known = options
            .into_iter()
            .filter(|(_, choices)| !choices.is_empty());
        Ok(known.fold(ClusterFacts::new(), |facts, (source, choices)| {
            facts.with_options(
                source,
                choices.iter().filter_map(|choice| choice.value.as_deref()),
            )
        }))
    }

    /// Whether this is a tenant's namespace that is not there yet. Roles reach down the tree, so
    /// one below a namespace in the caller's reach would be in reach too.
    pub(crate) async fn is_yet_to_be_made(&self) -> Result<bool, Error> {
        let in_reach = self.cozy.tenant_namespaces().await?;
        let is_above = |other: &String| tenant::is_below(&self.name, other);
        Ok(!in_reach.contains(&self.name) && in_reach.iter().any(is_above))
    }
}
