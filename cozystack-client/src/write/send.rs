use cozystack_models::{
    API_VERSION, Application, DynamicApp, LAST_WRITE_ANNOTATION, MANAGED_LABEL, Observed,
};
use cozystack_schema::Catalog;
use http::Method;
use k8s_openapi::{apimachinery::pkg::apis::meta::v1::Time, jiff::Timestamp};
use kube::core::ObjectMeta;
use serde_json::{Value, json};

use super::{
    Action, WritePlan,
    confirm::{Outcome, confirm_write, expect_own, is_same_content, reflects_write},
};
use crate::{
    Error, ObjectId, Readiness, Refusal,
    collection::Collection,
    last_write::{Awaiting, LastWrite, ReadyStamp},
    transport::{Request, Retries},
};

type Live = Observed<DynamicApp>;

/// Sends a plan that has passed its checks, and returns the first read that shows the write.
///
/// The caller holds the object's lock. If the object has moved since the plan, that is a
/// conflict.
pub(crate) async fn execute(
    collection: &Collection,
    catalog: &Catalog,
    plan: &WritePlan,
) -> Result<Live, Error> {
    if let (Action::Unchanged, Some(live)) = (plan.preview.action, &plan.live) {
        return Ok(live.clone());
    }
    let (transport, object) = (&collection.transport, &plan.preview.object);
    let mut record = plan.record.clone().stamped(transport.now());
    let mut retries = Retries::new();
    let mut was_in_doubt = false;
    let answer = loop {
        let base = read_again(collection, plan).await;
        let base = match base {
            // The attempt that we gave up on has arrived after all.
            Err(Error::Conflict { .. }) if was_in_doubt => {
                break expect_own(collection, plan, &record).await?;
            }
            base => base?,
        };
        if let Some(base) = &base {
            build_on(&mut record, base, plan.is_forced, transport.now());
        }
        let request = request(collection, plan, &record, base.as_ref()).await?;
        let failure = match transport.send(&request).await {
            Ok(answer) => break answer.json()?,
            Err(failure) => failure,
        };
        if failure.is_in_doubt() {
            was_in_doubt = true;
            if let Outcome::Stored(live) = confirm_write(collection, plan, &record).await? {
                break *live;
            }
        }
        // A lagging replica answers a PUT with 404, and the server may refuse
        // one after a mere change of status. The next read tells.
        let may_pass = base.is_some() && (failure.says_missing() || failure.is_write_conflict());
        if (failure.is_in_doubt() || may_pass) && retries.pause_after(&failure).await {
            continue;
        }
        match failure.about(object) {
            Error::AlreadyExists { .. } if was_in_doubt => {
                break expect_own(collection, plan, &record).await?;
            }
            Error::AlreadyExists { .. } => {
                return Err(name_taken(collection, catalog, object).await);
            }
            error => return Err(error),
        }
    };
    collection
        .own_writes
        .wrote(object, &answer, plan.live.is_none());
    match collection.read::<DynamicApp>(&object.name).await? {
        Some(shown) if reflects_write(&record, &shown) => Ok(shown),
        _ => Err(Error::conflict(object)),
    }
}

/// The server checks no `resourceVersion`, so this narrows the race as far as it can be.
async fn read_again(collection: &Collection, plan: &WritePlan) -> Result<Option<Live>, Error> {
    let (Some(planned_on), object) = (&plan.live, &plan.preview.object) else {
        return Ok(None);
    };
    match collection.read::<DynamicApp>(&object.name).await? {
        Some(live) if live.is_terminating() => Err(Error::refused(object, Refusal::Terminating)),
        Some(live) if is_same_content(planned_on, &live) => Ok(Some(live)),
        _ => Err(Error::conflict(object)),
    }
}

async fn request(
    collection: &Collection,
    plan: &WritePlan,
    record: &LastWrite,
    base: Option<&Live>,
) -> Result<Request, Error> {
    let url = collection.url().await?;
    let request = match base {
        Some(base) => Request::new(Method::PUT, url.join(base.name())?),
        None => Request::new(Method::POST, url),
    };
    Ok(request
        .json(&body(&plan.new, record, base))
        .hiding(plan.secrets()))
}

/// All kinds share one set of release names, so the holder may be of another kind.
async fn name_taken(collection: &Collection, catalog: &Catalog, object: &ObjectId) -> Error {
    let release = catalog
        .get(&object.kind)
        .map(|own| own.release_name(&object.name));
    let others = catalog
        .definitions()
        .filter(|other| other.kind() != object.kind);
    let holders = others.filter_map(|other| {
        let name = release.as_ref()?.strip_prefix(other.prefix())?;
        // A kind with no prefix takes any name, and would always be blamed.
        let is_likely = !other.prefix().is_empty() && !name.is_empty();
        is_likely.then(|| ObjectId::new(other.kind(), &collection.namespace, name))
    });
    let mut holders: Vec<_> = holders.collect();
    if !holders.is_empty()
        && matches!(
            collection.read::<DynamicApp>(&object.name).await,
            Ok(Some(_))
        )
    {
        holders.clear();
    }
    Error::AlreadyExists {
        object: object.clone(),
        holders,
    }
}

/// Records what an update finds, so that any process can tell when its outcome has come.
fn build_on(record: &mut LastWrite, base: &Live, is_forced: bool, now: Timestamp) {
    let earlier = LastWrite::of(base);
    let readiness = Readiness::judge(base, now);
    let overlapping = !readiness.has_outcome();
    // A read hides what another tool stored, so only our own write can be known to be repeated.
    let stores_the_same = !(record.spec_changed || is_forced || earlier.id.is_empty())
        && (&record.pins, &record.nulls) == (&earlier.pins, &earlier.nulls);
    let running = base
        .status()
        .condition("Ready")
        .filter(|_| readiness == Readiness::InProgress);
    record.busy_since = running.and_then(|ready| ready.last_transition_time.clone());
    record.at = Some(Time(now));
    record.after = earlier.id;
    record.awaiting = if stores_the_same {
        earlier.awaiting.filter(|_| overlapping)
    } else {
        Some(Awaiting {
            since: Time(now),
            ready: ReadyStamp::of(base),
            // After an untried write this one may be the way back, which starts no attempt.
            certain: record.spec_changed && !overlapping,
            overlapping,
        })
    };
}

fn body(app: &DynamicApp, record: &LastWrite, base: Option<&Live>) -> Value {
    let with = |entries: &Option<super::metadata::Entries>, key: &str, value: String| {
        let mut entries = entries.clone().unwrap_or_default();
        entries.insert(key.to_owned(), value);
        Some(entries)
    };
    let metadata = ObjectMeta {
        name: Some(app.name().to_owned()),
        namespace: app.metadata.namespace.clone(),
        labels: with(&app.metadata.labels, MANAGED_LABEL, "true".to_owned()),
        annotations: with(
            &app.metadata.annotations,
            LAST_WRITE_ANNOTATION,
            record.to_text(),
        ),
        uid: base.and_then(|base| base.metadata().uid.clone()),
        resource_version: base.and_then(|base| base.metadata().resource_version.clone()),
        ..ObjectMeta::default()
    };
    json!({"apiVersion": API_VERSION, "kind": app.kind, "metadata": metadata, "spec": app.spec})
}
