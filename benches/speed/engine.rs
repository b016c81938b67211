//! Expand, flatten and diff of one pool.

use kube::core::DynamicObject;

use crate::{
    inputs,
    race::{compare, race, work},
};

pub(crate) fn run() {
    println!("The engine, on one pool");
    let (catalog, pool) = (inputs::catalog(), inputs::pool());
    let definition = catalog.get(&pool.kind).unwrap();
    let served = inputs::as_served(&catalog, &pool, "prod-web");
    let (body, live) = (served.to_string(), &served["spec"]);
    let stored = definition.expand(&pool.spec, None);
    let mut changed = stored.clone();
    changed["maxReplicas"] = 12.into();
    changed["talos"]["installerRepository"] = "other.example/installer".into();
    assert_eq!(definition.flatten(live, &pool.spec), pool.spec);
    assert_eq!(definition.diff(&stored, &changed).len(), 2);

    let [expand, flatten, diff, theirs] = race([
        work(|| definition.expand(&pool.spec, Some(live))),
        work(|| definition.flatten(live, &pool.spec)),
        work(|| definition.diff(&stored, &changed)),
        work(|| serde_json::from_str::<DynamicObject>(&body).unwrap()),
    ]);
    for (what, ours) in [("expand", expand), ("flatten", flatten), ("diff", diff)] {
        compare(what, ours, ("decoding a DynamicObject", theirs), Some(1.0));
    }
}
