//! The requests that store a draft.

use cozystack_models::{Application, DynamicApp, Observed};
use cozystack_schema::{Catalog, Definition};
use http::Method;

use super::draft::Draft;
use crate::{
    Error, ObjectId,
    collection::{Collection, SHOWS_WITHIN},
    last_write::LastWrite,
    own_writes::Sent,
    transport::{Failure, Request},
};

type Live = Observed<DynamicApp>;

/// One POST, or one PUT over `base`.
pub(super) async fn send(
    collection: &Collection,
    definition: &Definition,
    draft: &Draft,
    base: Option<&Live>,
) -> Result<Result<Live, Failure>, Error> {
    let (transport, memory) = (&collection.transport, &collection.releases.memory);
    let (url, object) = (collection.url().await?, collection.id(draft.app.name()));
    let request = match base {
        Some(base) => Request::new(Method::PUT, url.join(base.name())?),
        None => Request::new(Method::POST, url),
    };
    memory.note_secrets(definition, &object, &draft.app.spec);
    let mut secrets = definition.scrubber(&draft.app.spec);
    memory.add_secrets(&object, &mut secrets);
    let request = request.json(&draft.body(base, transport.now()));

    let sent = Sent::Write(draft.record.id.clone());
    let in_flight = collection.own_writes.sending(&object, sent);
    let outcome = match transport.send(&request.hiding(secrets)).await {
        Ok(response) => Ok(response.json()?),
        Err(failure) if failure.is_in_doubt() => return Ok(Err(failure)),
        Err(failure) => Err(failure),
    };
    in_flight.answered();
    Ok(outcome)
}

/// Creates the application, and returns it as it was stored.
pub(super) async fn create(
    collection: &Collection,
    definition: &Definition,
    draft: &Draft,
) -> Result<Live, Error> {
    let object = collection.id(draft.app.name());
    let mut retries = collection.transport.retries();
    let mut was_in_doubt = false;
    let stored = loop {
        let failure = match send(collection, definition, draft, None).await? {
            Ok(stored) => break stored,
            Err(failure) => failure,
        };
        // A request that we gave up on may still arrive, and then refuse the next.
        was_in_doubt |= failure.is_in_doubt();
        if was_in_doubt {
            let mut history = collection.history(&object.name).await?;
            history
                .until(SHOWS_WITHIN, |it| it.latest().is_some())
                .await?;
            match history.latest() {
                Some(live) if reflects_write(&draft.record.id, live) => break live.clone(),
                Some(_) => return Err(Error::already_exists(&object, Vec::new())),
                None => {}
            }
        }
        if !failure.is_in_doubt() || !retries.pause_after(&failure).await {
            return Err(failure.about(&object));
        }
    };
    collection.own_writes.wrote(&object, &stored, None);
    Ok(stored)
}

/// Whether a read shows the write of this `id`, or one that was built on it.
pub(super) fn reflects_write(id: &str, read: &Live) -> bool {
    let shown = LastWrite::of(read);
    shown.id == id || shown.after == id
}

/// All kinds share one set of Helm release names, so the holder may be of another kind.
pub(super) async fn name_taken(
    collection: &Collection,
    catalog: &Catalog,
    object: &ObjectId,
) -> Error {
    let own = catalog.get(&object.kind);
    let release_name = own.map(|own| own.release_name(&object.name));
    let others = catalog.definitions().filter(|it| it.kind() != object.kind);
    let holders = others.filter_map(|other| {
        let name = release_name.as_ref()?.strip_prefix(other.prefix())?;
        // A kind with no prefix takes any name, and would always be blamed.
        let is_likely = !other.prefix().is_empty() && !name.is_empty();
        is_likely.then(|| ObjectId::new(other.kind(), &collection.namespace, name))
    });
    let mut holders: Vec<_> = holders.collect();
    let read = collection.read::<DynamicApp>(&object.name);
    if !holders.is_empty() && matches!(read.await, Ok(Some(_))) {
        holders.clear();
    }
    Error::already_exists(object, holders)
}
