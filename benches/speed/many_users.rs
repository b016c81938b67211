//! One Postgres with very many users, through every step of an update.

use std::{hint::black_box, time::Duration};

use cozystack::{
    Application, DynamicApp, Observed, Release, catalog,
    client::Cozystack,
    kinds::Postgres,
    sim::{NAMESPACE, Simulator},
    validate::Validator,
};
use cpu_time::ProcessTime;
use serde_json::{Value, json};

use crate::{child, inputs, race};

/// One user in this many gets a new password.
const CHANGE_EVERY: usize = 10;

pub(crate) fn run() {
    println!("One Postgres with 1000 users, then with 10000");
    let rivals: [&[&str]; 2] = [&["many-users", "1000"], &["many-users", "10000"]];
    let figures = child::race(4, rivals);
    child::print_growth(&figures);

    let growth = |step: &str| {
        let [small, large] = figures.each_ref().map(|figures| {
            let found = figures.times.iter().find(|(what, _)| what == step);
            found.unwrap().1
        });
        large.div_duration_f64(small)
    };
    for step in ["expand", "diff", "mask", "validate"] {
        let share = growth(step) / growth("clone");
        let verdict = race::verdict(share, 1.3);
        println!("  {step:<24}{share:5.2} of the clone's growth{verdict}");
    }
}

pub(crate) fn child(count: &str) {
    let count: usize = count.parse().unwrap();
    // In this release a user has a password, so there is something to mask.
    let catalog = catalog::builtin(Release::V1_6);
    let definition = catalog.get("Postgres").unwrap();
    let validator = Validator::new(catalog.clone());
    let (old, new) = (postgres(count, "secret"), postgres(count, "rotated"));
    let served = inputs::as_served(&catalog, &old, "orders");
    let (body, live) = (served.to_string(), &served["spec"]);
    let changes = count / CHANGE_EVERY;

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .unwrap();
    let _inside = runtime.enter();
    let simulator = Simulator::new(catalog.clone());
    simulator.seed(old.to_json()).unwrap();
    let namespace = Cozystack::new(simulator.client()).namespace(NAMESPACE);
    let databases = namespace.apps_of_kind("Postgres");
    // What is prepared on first use is no part of the growth.
    runtime
        .block_on(databases.preview(&postgres(1, "other")))
        .unwrap();
    validator.check(&postgres(1, "other"));

    child::hand_back(&[
        timed("decode", || {
            let live: Observed<Postgres> = serde_json::from_str(&body).unwrap();
            assert_eq!(live.spec().unwrap().users.get().unwrap().len(), count);
        }),
        timed("clone", || drop(black_box(new.spec.clone()))),
        timed("validate", || assert!(!validator.check(&new).has_errors())),
        timed("expand", || {
            assert!(definition.expand(&new.spec, Some(live)).is_object())
        }),
        timed("flatten", || {
            assert!(definition.flatten(live, &old.spec) == old.spec)
        }),
        timed("diff", || {
            assert_eq!(definition.diff(&old.spec, &new.spec).len(), changes)
        }),
        timed("mask", || assert!(definition.mask(&new.spec) != new.spec)),
        timed("preview, simulated", || {
            let preview = runtime.block_on(databases.preview(&new)).unwrap();
            assert_eq!(preview.changes.len(), changes);
        }),
    ]);
}

/// The best of several runs, so that no step pays for the heap as the one before has left it.
fn timed(what: &str, work: impl Fn()) -> (&str, Duration) {
    let time = |_| {
        let start = ProcessTime::now();
        work();
        start.elapsed()
    };
    (what, (0..10).map(time).min().unwrap())
}

/// Every user has a password and a role, and every ten share a database.
fn postgres(count: usize, changing: &str) -> DynamicApp {
    let name = |n: usize| format!("user{n}");
    let user = |n: usize| {
        let word = if n.is_multiple_of(CHANGE_EVERY) {
            changing
        } else {
            "secret"
        };
        (name(n), json!({"password": format!("{word}-{n:08}")}))
    };
    let database = |n: usize| {
        let readers: Vec<_> = (n + 1..n + 10).map(name).collect();
        (
            format!("db{n}"),
            json!({"roles": {"admin": [name(n)], "readonly": readers}}),
        )
    };
    DynamicApp::new("Postgres", "orders").with_spec(json!({
        "users": (0..count).map(user).collect::<Value>(),
        "databases": (0..count).step_by(10).map(database).collect::<Value>(),
    }))
}
