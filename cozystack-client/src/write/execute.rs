use cozystack_models::{DynamicApp, Observed};
use cozystack_schema::Catalog;

use super::{
    plan::WritePlan,
    preview::Action,
    send::{create, name_taken},
    update::Update,
};
use crate::{Error, collection::Collection};

/// Sends a plan that has passed its checks, and returns the first read that shows the write, with
/// its evidence. The caller holds the object's lock.
pub(crate) async fn execute(
    collection: &Collection,
    catalog: &Catalog,
    plan: &WritePlan,
) -> Result<Observed<DynamicApp>, Error> {
    let object = &plan.preview.object;
    let write = async {
        match (&plan.live, &plan.old) {
            (Some(live), _) if plan.preview.action == Action::Unchanged => Ok(live.clone()),
            (Some(live), Some(old)) => {
                let update = Update::new(collection, catalog, plan, (live, old)).await?;
                update.run().await
            }
            _ => match create(collection, &plan.definition, &plan.draft()).await {
                Ok(created) => {
                    let read = collection.read::<DynamicApp>(&object.name).await?;
                    let read = read.filter(|read| read.metadata().uid == created.metadata().uid);
                    read.ok_or_else(|| Error::conflict(object))
                }
                Err(Error::AlreadyExists { .. }) => {
                    Err(name_taken(collection, catalog, object).await)
                }
                Err(error) => Err(error),
            },
        }
    };
    collection.transport.limit(write).await
}
