//! Writes of applications, each of which is a write of a HelmRelease.

use cozystack_schema::Definition;
use serde_json::Value;

use super::{
    ApiServer, admission,
    call::Call,
    draft::{check_release_metadata, draft_of, unknown_field_warnings},
    patch::{self, PatchKind},
    policies,
    preconditions::{MODIFIED, check_preconditions},
    refusal::Refusal,
    resource::{HELM_GROUP, Resource},
    response::Response,
    route::{Route, Target, Verb},
};
use crate::{
    Fault, FaultKind, charts,
    controllers::{flux::instant, releases},
    state::{
        object::{Key, text},
        release::HelmRelease,
        tables::RELEASES,
    },
};

const PLURAL: &str = "helmreleases";

/// One request's write of one application.
struct Write<'a> {
    call: &'a Call,
    resource: &'a Resource,
    definition: &'a Definition,
    target: &'a Target,
}

impl ApiServer {
    pub(super) fn write_application(
        &mut self,
        call: &Call,
        resource: &Resource,
        definition: &Definition,
        target: &Target,
    ) -> Result<Response, Refusal> {
        let write = Write {
            call,
            resource,
            definition,
            target,
        };
        match target.verb {
            Verb::Create => self.store_application(&write, call.body()?.clone(), true),
            Verb::Update => {
                self.find(call, resource, target)?;
                self.store_application(&write, call.body()?.clone(), false)
            }
            Verb::Patch => self.patch_application(&write),
            _ => self.delete_application(&write),
        }
    }

    fn patch_application(&mut self, write: &Write) -> Result<Response, Refusal> {
        let Write {
            call,
            resource,
            target,
            ..
        } = write;
        let (kind, body) = (PatchKind::of(call)?, call.body()?);
        let answer = match self
            .find(call, resource, target)
            .map(|stored| resource.present(stored))
        {
            Err(_) if kind == PatchKind::Apply => {
                self.store_application(write, body.clone(), true)?
            }
            live => {
                let live = live?;
                if kind == PatchKind::Apply && !call.request.flag("force") {
                    patch::check_apply(&live, body)?;
                }
                self.store_application(write, kind.apply(live, body)?, false)?
            }
        };
        if !self.state.passes_options_on() || !call.request.is_dry_run() {
            self.record(
                FaultKind::Patched,
                resource,
                &target.namespace,
                &target.name,
            );
        }
        Ok(answer)
    }

    fn store_application(
        &mut self,
        write: &Write,
        mut object: Value,
        creates: bool,
    ) -> Result<Response, Refusal> {
        let Write {
            call,
            resource,
            definition,
            target,
        } = write;
        admission::check_envelope(&mut object, resource, &target.namespace, &target.name)?;
        let mut warnings = unknown_field_warnings(call, &object)?;
        let mut draft = draft_of(resource, definition, &object, creates)?;
        let kind = charts::of(definition.kind());
        if self.state.inspects_specs() {
            admission::drop_required_nulls(
                definition.schema(),
                &mut draft.values,
                "spec",
                &mut warnings,
            );
            let retired = (kind.retired)(definition.schema(), &draft.values).into_iter();
            warnings
                .extend(retired.map(|path| format!("spec.{path} is stored, but has no effect")));
        }
        self.require_namespace(&target.namespace)?;
        policies::check_host(
            &call.caller,
            resource,
            &draft,
            self.state.releases.get(&draft.key),
        )?;
        (kind.admit)(&self.state, definition, &draft)
            .map_err(|cause| resource.invalid(&draft.name, &cause))?;
        match creates {
            true => self.check_create(&draft, &object["metadata"])?,
            false => self.check_update(&draft, &object["metadata"])?,
        }

        let stored = if self.persists(call, resource, &target.namespace, &draft.name) {
            if draft.labels.is_empty() {
                self.record(
                    FaultKind::UnlabelledWrite,
                    resource,
                    &target.namespace,
                    &draft.name,
                );
            }
            releases::write(&mut self.state, draft)
        } else {
            releases::dry_run(&mut self.state, draft)
        };
        let answer = Response::new(if creates { 201 } else { 200 }, resource.present(&stored));
        Ok(Response { warnings, ..answer })
    }

    fn check_create(&self, draft: &HelmRelease, metadata: &Value) -> Result<(), Refusal> {
        let refuse = |refusal| self.wrap_error("create", refusal);
        if !text(&metadata["resourceVersion"]).is_empty() {
            return Err(refuse(Refusal::new(
                500,
                "resourceVersion should not be set on objects to be created",
            )));
        }
        check_release_metadata(draft).map_err(refuse)?;
        let Some(holder) = self.state.releases.get(&draft.key) else {
            return Ok(());
        };
        let mut refusal = Refusal::already_exists(HELM_GROUP, PLURAL, &draft.key.name);
        if holder.deleted.is_some() {
            refusal.message.insert_str(0, "object is being deleted: ");
        }
        Err(refuse(refusal))
    }

    fn check_update(&self, draft: &HelmRelease, metadata: &Value) -> Result<(), Refusal> {
        let refuse = |refusal| self.wrap_error("update", refusal);
        let live = self.live_release(&draft.key).map_err(refuse)?;
        let mut expected = serde_json::json!({"uid": metadata["uid"]});
        check_preconditions(HELM_GROUP, PLURAL, live, &expected).map_err(refuse)?;
        if self.state.settings.checks_resource_versions {
            expected["resourceVersion"] = metadata["resourceVersion"].clone();
            check_preconditions(HELM_GROUP, PLURAL, live, &expected)?;
        }
        check_release_metadata(draft).map_err(refuse)
    }

    fn delete_application(&mut self, write: &Write) -> Result<Response, Refusal> {
        let Write {
            call,
            resource,
            target,
            ..
        } = write;
        let found = self.find(call, resource, target)?;
        policies::check_delete(resource, &resource.present(found))?;
        let key = Key::of(found);
        let refuse = |refusal| self.wrap_error("delete", refusal);
        let live = self.live_release(&key).map_err(refuse)?;
        if let Some(releases) = self
            .registry
            .of_kind(text(&live["apiVersion"]), "HelmRelease")
        {
            policies::check_delete(&releases, live).map_err(refuse)?;
        }
        if self.state.passes_options_on() {
            check_preconditions(HELM_GROUP, PLURAL, live, call.preconditions()).map_err(refuse)?;
        }
        if self.persists(call, resource, &target.namespace, &target.name) {
            instant::delete_release(&mut self.state, &key);
        }
        Ok(Response::deleted(&resource.kind, &target.name))
    }

    pub(super) fn seed_application(
        &mut self,
        resource: &Resource,
        definition: &Definition,
        object: Value,
    ) -> Result<(), Refusal> {
        let draft = draft_of(resource, definition, &object, true)?;
        check_release_metadata(&draft)?;
        if self
            .state
            .releases
            .get(&draft.key)
            .is_some_and(|it| it.kind != draft.kind || it.deleted.is_some())
        {
            return Err(Refusal::already_exists(HELM_GROUP, PLURAL, &draft.key.name));
        }
        instant::seed(&mut self.state, draft);
        Ok(())
    }

    /// The refusal of an update that Flux's writes of the status kept overtaking.
    pub(crate) fn status_conflict(&self, call: &Call) -> Refusal {
        let name = match &call.route {
            Route::Objects(target) => {
                (self.registry.find(target)).map(|it| it.view.stored_name(&target.name))
            }
            _ => None,
        };
        let refusal = Refusal::conflict(HELM_GROUP, PLURAL, &name.unwrap_or_default(), MODIFIED);
        self.wrap_error("update", refusal)
    }

    /// A lagging read may have found a release that is gone.
    fn live_release(&self, key: &Key) -> Result<&Value, Refusal> {
        let live = self.state.store.get(RELEASES, key);
        live.ok_or_else(|| Refusal::not_found(HELM_GROUP, PLURAL, &key.name))
    }

    /// A refusal of the HelmRelease's write, as the caller gets it.
    fn wrap_error(&self, verb: &str, refusal: Refusal) -> Refusal {
        let message = format!("failed to {verb} HelmRelease: {}", refusal.message);
        match self.state.passes_options_on() {
            true => Refusal { message, ..refusal },
            false => Refusal::new(500, message),
        }
    }

    /// Whether a write really happens, as a dry run does on v1.6.2's own groups.
    pub(super) fn persists(
        &mut self,
        call: &Call,
        resource: &Resource,
        namespace: &str,
        name: &str,
    ) -> bool {
        if !call.request.is_dry_run() {
            return true;
        }
        let ignores_dry_run = !self.state.passes_options_on() && resource.is_aggregated();
        if ignores_dry_run {
            self.record(FaultKind::DryRunCarriedOut, resource, namespace, name);
        }
        ignores_dry_run
    }

    fn record(&mut self, kind: FaultKind, resource: &Resource, namespace: &str, name: &str) {
        self.state
            .faults
            .push(Fault::new(kind, &resource.kind, namespace, name));
    }
}
