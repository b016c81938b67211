//! Auto traits are inferred from private code, so any change could lose one. These tests fail by
//! not compiling.

use std::time::Duration;

use cozystack::{
    Catalog, ConvertError, DecodeError, DynamicApp, Observed,
    client::{
        self, Applied, Apps, Cozystack, Secrets, Watch,
        outputs::HasOutputs,
        sync::{self, Plan, Syncer},
    },
    kinds::Postgres,
    kube::core::Selector,
    names::NameError,
    schema::{DefinitionError, PathError, QuantityError, UnknownKind, UnknownRelease},
    sim::{self, Simulator},
    validate::{
        Downgrade, Findings, ManifestError, Manifests, ReadError, Report, Upgrade, Validator,
    },
};

const TIME: Duration = Duration::ZERO;

/// What `tokio::spawn` asks of a task that owns an `A`. The task is never started.
fn spawnable<A, F: Future<Output: Send> + Send + 'static>(_: impl FnOnce(A) -> F) {}

async fn every_call<K: HasOutputs>((apps, app): (Apps<K>, K)) -> anyhow::Result<()> {
    let name = app.name();
    apps.preview(&app).await?;
    apps.create(&app).await?;
    apps.apply(&app).await?;
    apps.modify(name, |_| Ok(())).await?;
    apps.unpin(name).await?;
    apps.get(name).await?;
    apps.get_opt(name).await?;
    apps.readiness(name).await?;
    apps.list().await?;
    apps.list_matching(Selector::default()).await?;
    apps.import(name).await?;
    apps.flatten(&app).await?;
    apps.watch().next().await?;
    apps.wait_ready(name, TIME).await?;
    apps.wait_workloads(name, TIME).await?;
    apps.wait_outputs(name, TIME).await?;
    apps.outputs(name).await?;
    apps.published(name).await?;
    apps.back_up(name, "class", TIME).await?;
    apps.wait_backup(name, "job", TIME).await?;
    apps.restore(name, "backup", TIME).await?;
    apps.wait_restore(name, "job", TIME).await?;
    apps.delete(name).await?;
    Ok(apps.wait_deleted(name, TIME).await?)
}

#[test]
fn every_future_can_be_spawned() {
    fn for_any_kind<K: HasOutputs>() {
        spawnable(every_call::<K>);
    }
    for_any_kind::<Postgres>();

    spawnable(|()| Cozystack::connect());
    spawnable(|cozy: Cozystack| async move {
        cozy.catalog().await?;
        cozy.tenant_namespaces().await?;
        let namespace = cozy.namespace("tenant-acme");
        namespace.list_all().await?;
        let _ = namespace.facts().await?;
        namespace.audit_pins().await?;
        namespace.export(Secrets::LeaveOut).await
    });
    spawnable(|(syncer, set): (Syncer, Vec<DynamicApp>)| async move {
        syncer.run(&set).await?;
        syncer.plan(&set).await?.apply().await?;
        syncer.plan_destroy().await?;
        syncer.destroy().await
    });
    spawnable(|sim: Simulator| async move { sim.hanging().await });
}

#[test]
fn handles_and_results_can_be_shared_between_threads() {
    fn movable<T: Send + 'static>() {}
    fn shareable<T: Send + Sync + 'static>() {}

    shareable::<(Cozystack, Apps<Postgres>, Syncer, Simulator)>();
    shareable::<(Catalog, Validator, Upgrade, Manifests, Report)>();
    shareable::<(Observed<Postgres>, Applied<Postgres>, Plan)>();
    movable::<Watch<Postgres>>();
}

#[test]
fn every_error_goes_into_anyhow_and_into_a_box() {
    fn passed_on<E>()
    where
        anyhow::Error: From<E>,
        Box<dyn std::error::Error>: From<E>,
        client::BoxError: From<E>,
    {
    }
    macro_rules! each {
        ($($error:ty),*) => { $(passed_on::<$error>();)* };
    }
    each!(client::Error, sync::Error, sim::Error);
    each!(ConvertError, DecodeError, NameError);
    each!(DefinitionError, PathError, QuantityError);
    each!(UnknownKind, UnknownRelease);
    each!(Downgrade, Findings, ManifestError, ReadError);
}
