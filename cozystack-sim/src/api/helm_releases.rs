//! An operator's own writes of a HelmRelease. kube-apiserver serves them, with none of the quirks.

use serde_json::Value;

use super::{
    ApiServer, admission,
    call::Call,
    patch::PatchKind,
    policies,
    preconditions::check_preconditions,
    refusal::Refusal,
    resource::Resource,
    response::Response,
    route::{Target, Verb},
    syntax,
};
use crate::{
    cause::Cause,
    controllers::{flux::instant, releases},
    state::{
        labels::{GROUP_LABEL, KIND_LABEL, NAME_LABEL, TENANT_MODULE_LABEL},
        object::{Key, text},
        release::HelmRelease,
    },
};

impl ApiServer {
    pub(super) fn write_helm_release(
        &mut self,
        call: &Call,
        resource: &Resource,
        target: &Target,
    ) -> Result<Response, Refusal> {
        if target.verb == Verb::Create {
            let advice = "the simulator has no chart for it; create an application";
            return Err(Refusal::new(405, advice));
        }
        let live = self.find(call, resource, target)?.clone();
        let key = Key::of(&live);
        let check =
            |expected| check_preconditions(&resource.group, &resource.plural, &live, expected);
        if target.verb == Verb::Delete {
            policies::check_delete(resource, &live)?;
            check(call.preconditions())?;
            if !call.request.is_dry_run() {
                instant::delete_release(&mut self.state, &key);
            }
            return Ok(Response::deleted(&resource.plural, &target.name));
        }
        let mut sent = match target.verb {
            Verb::Patch => {
                PatchKind::supported(call)?.apply(resource.present(&live), call.body()?)?
            }
            _ => call.body()?.clone(),
        };
        admission::check_envelope(&mut sent, resource, &target.namespace, &target.name)?;
        check(&sent["metadata"])?;
        let release = edited(&self.state.releases[&key], &sent);
        let release = release.map_err(|cause| resource.invalid(&target.name, &cause))?;
        let stored = match call.request.is_dry_run() {
            true => release.to_json(),
            false => releases::replace(&mut self.state, release),
        };
        Ok(Response::ok(resource.present(&stored)))
    }
}

/// Takes the labels, annotations, finalizers, values and suspension from what was sent.
fn edited(live: &HelmRelease, sent: &Value) -> Result<HelmRelease, Cause> {
    let (metadata, spec) = (&sent["metadata"], &sent["spec"]);
    syntax::check_metadata(metadata)?;
    let finalizers = metadata["finalizers"].as_array().into_iter().flatten();
    let finalizers: Vec<_> = finalizers.map(|it| text(it).to_owned()).collect();
    if live.deleted.is_some() && finalizers.iter().any(|it| !live.finalizers.contains(it)) {
        let why = "no new finalizers can be added if the object is being deleted";
        return Err(Cause::forbidden("metadata.finalizers".to_owned(), why));
    }
    if !spec["values"].is_null() && !spec["values"].is_object() {
        return Err(Cause::invalid("spec.values", "", "must be an object"));
    }
    let entries = |field: &str| metadata[field].as_object().cloned().unwrap_or_default();
    let mut labels = entries("labels");
    labels.retain(|key, _| {
        ![GROUP_LABEL, KIND_LABEL, NAME_LABEL, TENANT_MODULE_LABEL].contains(&&**key)
    });
    Ok(HelmRelease {
        labels,
        annotations: entries("annotations"),
        finalizers,
        values: spec["values"].clone(),
        suspend: spec["suspend"] == true,
        ..live.clone()
    })
}
