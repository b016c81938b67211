//! What a write would do, and what stands in its way, by all that the caller can read.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Catalog;
use cozystack_validate::{ClusterFacts, Validator};
use kube::core::Selector;

use crate::{
    Action, Apps, Error, Refusal,
    backups::Backups,
    operate::{SpecChange, live_findings},
    write::WritePlan,
};

impl<K: Application> Apps<K> {
    /// Fills in the preview's findings, impact and footprint.
    pub(super) async fn assess(
        &self,
        catalog: &Catalog,
        plan: &mut WritePlan,
    ) -> Result<(), Error> {
        let (cozy, transport) = (self.cozy(), self.transport());
        let catalog = cozy
            .live_catalog
            .with_patch(transport, catalog.clone())
            .await?;
        let facts = self.namespace.write_facts(&[&*plan]).await?;
        let validator = cozy.validator(catalog.clone(), facts);
        plan.assess(&validator);
        let (old, new) = (plan.old.as_ref(), &plan.new);
        let related = self.related(&validator).await?;
        let mut findings = validator.check_write(new, old, &related);
        let change = SpecChange {
            old,
            new: Some(new),
        };
        let mut live = live_findings(transport, &catalog, &[change]).await?;
        live.iter_mut().for_each(|finding| finding.object = None);
        findings.extend(validator.apply_settings(new, live));
        plan.preview.findings = findings;

        // A tenant cannot see a suspension, but can see the restore that causes it.
        if plan.preview.action == Action::Update && !plan.has_seen_release {
            let app = plan.preview.object.clone();
            if (Backups { transport, app }).is_being_restored().await? {
                plan.preview.obstacles.push(Refusal::Suspended);
            }
        }
        Ok(())
    }

    /// Reconcilers repeat an unchanged `apply` all the time, so it reads no more than it must.
    pub(super) async fn assess_unchanged(
        &self,
        catalog: &Catalog,
        plan: &mut WritePlan,
    ) -> Result<(), Error> {
        let known = self.cozy().live_catalog.with_known_patch(catalog.clone());
        let check = |facts| {
            let validator = self.cozy().validator(known.clone(), facts);
            validator.check_write(&plan.new, plan.old.as_ref(), &[])
        };
        let mut findings = check(ClusterFacts::new());
        if findings.has_errors() {
            return self.assess(catalog, plan).await;
        }
        if !findings.is_empty() {
            findings = check(self.namespace.option_facts().await?);
        }
        plan.preview.findings = findings;
        Ok(())
    }

    /// For a namespace that does not exist yet, where there is nothing to read.
    pub(super) async fn assess_alone(
        &self,
        catalog: Catalog,
        plan: &mut WritePlan,
    ) -> Result<(), Error> {
        let catalog = self
            .cozy()
            .live_catalog
            .with_patch(self.transport(), catalog);
        let validator = self.cozy().validator(catalog.await?, ClusterFacts::new());
        plan.assess(&validator);
        plan.preview.findings = validator.check_write(&plan.new, None, &[]);
        Ok(())
    }

    /// The applications that one of this kind may refer to, or clash with.
    async fn related(&self, validator: &Validator) -> Result<Vec<DynamicApp>, Error> {
        let mut related = Vec::new();
        for kind in validator.related_kinds(&self.kind) {
            let collection = self.cozy().collection(kind, &self.namespace.name);
            let listed = match collection.list::<DynamicApp>(&Selector::default()).await {
                Err(error) if error.is_out_of_reach() => continue,
                listed => listed?,
            };
            related.extend(listed.iter().flat_map(|it| it.import(validator.catalog())));
        }
        Ok(related)
    }
}
