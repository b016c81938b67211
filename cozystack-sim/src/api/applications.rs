//! Writes of applications, each of which is a write of a HelmRelease.

use cozystack_schema::Definition;
use serde_json::Value;

use super::{
    ApiServer, admission,
    call::Call,
    patch::{self, PatchKind},
    preconditions::check_preconditions,
    refusal::Refusal,
    resource::{HELM_GROUP, Resource},
    response::Response,
    route::{Target, Verb},
    syntax,
};
use crate::{
    Fault, FaultKind, charts,
    controllers::flux,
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
        if self.state.is_v1_6_2() || !call.request.is_dry_run() {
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
        let mut draft = draft(resource, definition, &object, creates)?;
        let kind = charts::of(definition.kind());
        if !self.state.is_v1_6_2() {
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
            flux::write_release(&mut self.state, draft)
        } else {
            flux::dry_run(&mut self.state, draft)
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
        let key = Key::of(self.find(call, resource, target)?);
        let refuse = |refusal| self.wrap_error("delete", refusal);
        let live = self.live_release(&key).map_err(refuse)?;
        if !self.state.is_v1_6_2() {
            check_preconditions(HELM_GROUP, PLURAL, live, call.preconditions()).map_err(refuse)?;
        }
        if self.persists(call, resource, &target.namespace, &target.name) {
            flux::delete_release(&mut self.state, &key);
        }
        Ok(Response::deleted(&resource.kind, &target.name))
    }

    pub(super) fn seed_application(
        &mut self,
        resource: &Resource,
        definition: &Definition,
        object: Value,
    ) -> Result<(), Refusal> {
        let draft = draft(resource, definition, &object, true)?;
        check_release_metadata(&draft)?;
        if self
            .state
            .releases
            .get(&draft.key)
            .is_some_and(|it| it.kind != draft.kind || it.deleted.is_some())
        {
            return Err(Refusal::already_exists(HELM_GROUP, PLURAL, &draft.key.name));
        }
        flux::seed_release(&mut self.state, draft);
        Ok(())
    }

    /// A lagging read may have found a release that is gone.
    fn live_release(&self, key: &Key) -> Result<&Value, Refusal> {
        let live = self.state.store.get(RELEASES, key);
        live.ok_or_else(|| Refusal::not_found(HELM_GROUP, PLURAL, &key.name))
    }

    /// A refusal of the HelmRelease's write, as the caller gets it.
    fn wrap_error(&self, verb: &str, refusal: Refusal) -> Refusal {
        let message = format!("failed to {verb} HelmRelease: {}", refusal.message);
        match self.state.is_v1_6_2() {
            true => Refusal::new(500, message),
            false => Refusal { message, ..refusal },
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
        let ignores_dry_run = self.state.is_v1_6_2() && resource.is_aggregated();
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

fn unknown_field_warnings(call: &Call, object: &Value) -> Result<Vec<String>, Refusal> {
    let unknown = admission::unknown_fields(object);
    match call.request.parameter("fieldValidation").as_deref() {
        Some("Ignore") => Ok(Vec::new()),
        Some("Strict") if !unknown.is_empty() => Err(Refusal::new(
            400,
            format!("strict decoding error: {}", unknown.join(", ")),
        )),
        _ => Ok(unknown),
    }
}

fn draft(
    resource: &Resource,
    definition: &Definition,
    object: &Value,
    creates: bool,
) -> Result<HelmRelease, Refusal> {
    let Key { namespace, name } = Key::of(object);
    if creates {
        admission::check_name(definition, &namespace, &name)
            .map_err(|cause| resource.invalid(&name, &cause))?;
    }
    admission::check_spec(&object["spec"])?;
    let entries = |field: &str| {
        object["metadata"][field]
            .as_object()
            .cloned()
            .unwrap_or_default()
    };
    let mut draft = HelmRelease::new(definition, &namespace, &name, object["spec"].clone());
    admission::respell_numbers(&mut draft.values);
    draft.labels = entries("labels");
    draft.annotations = entries("annotations");
    Ok(draft)
}

fn check_release_metadata(draft: &HelmRelease) -> Result<(), Refusal> {
    syntax::check_metadata(&draft.metadata())
        .map_err(|cause| Refusal::invalid(HELM_GROUP, "HelmRelease", &draft.key.name, &cause))
}
