//! Whole applications through the client: written, read, flattened, and written again.

use cozystack::{
    Application, DynamicApp, Release,
    client::{Action, Cozystack, Error},
    sim::{Installer, NAMESPACE, Simulator},
    strategy::{Mix, any_spec_with},
    validate::{Manifests, Validator},
};

use crate::support::{admissible, allow_all, conformance_dir, property::samples};

fn simulator(release: Release, namespace: &str) -> Simulator {
    let builder = Simulator::builder(cozystack::catalog::builtin(release));
    builder
        .installer(Installer::off())
        .namespace(namespace)
        .build()
}

async fn round_trip(sim: &Simulator, cozy: &Cozystack, app: &DynamicApp) -> Result<(), Error> {
    let apps = cozy
        .namespace(app.namespace().unwrap_or(NAMESPACE))
        .apps_of_kind(&app.kind);
    apps.apply(app).await?;
    let flattened = apps.flatten(app).await?.unwrap();
    assert_eq!(
        (&flattened.spec, &flattened.metadata),
        (&app.spec, &app.metadata)
    );
    sim.clear_requests();
    let again = apps.apply(app).await?.preview;
    assert_eq!(
        again.action,
        Action::Unchanged,
        "{again}\n{}",
        app.to_json()
    );
    assert_eq!(
        apps.modify(app.name(), |_| Ok(())).await?.action(),
        Action::Unchanged,
        "{}",
        app.to_json()
    );
    assert_eq!(sim.writes().len(), 0);
    Ok(())
}

#[tokio::test(start_paused = true)]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn every_valid_application_that_users_wrote_comes_back_as_written() {
    let manifests = Manifests::from_path(conformance_dir().join("cases/manifests")).unwrap();
    let (mut valid, mut invalid) = (0, 0);
    for app in manifests.applications().unwrap() {
        let sim = simulator(Release::V1_6, app.namespace().unwrap_or(NAMESPACE));
        let is_valid = !Validator::new(sim.catalog()).check(&app).has_errors();
        match round_trip(&sim, &Cozystack::new(sim.client()), &app).await {
            Ok(()) => valid += 1,
            Err(Error::Invalid { .. } | Error::KindNotServed { .. }) if !is_valid => invalid += 1,
            Err(error) => panic!("{app:?}: {error}"),
        }
    }
    println!("{valid} applied, {invalid} refused");
    assert!(valid > 0);
}

#[tokio::test(start_paused = true)]
async fn generated_specs_of_every_kind_are_written_once() {
    let sim = simulator(Release::Next, NAMESPACE);
    let cozy = Cozystack::new(sim.client()).with_validator(allow_all);
    for (position, definition) in sim.catalog().definitions().enumerate() {
        let specs = samples(4, &any_spec_with(definition, Mix::default().unknowns(0.1)));
        for (seed, spec) in specs.into_iter().map(admissible).enumerate() {
            let app =
                DynamicApp::new(definition.kind(), format!("a{position}x{seed}")).with_spec(spec);
            round_trip(&sim, &cozy, &app).await.unwrap();
        }
    }
}
