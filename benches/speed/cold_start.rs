//! The first finding of a fresh process.

use cozystack::{Application, validate::Validator};
use cpu_time::ProcessTime;
use serde_json::Value;

use crate::{child, inputs, race::compare};

const TURNS: usize = 100;

pub(crate) fn run() {
    println!("First finding, from a cold start");
    let catalog = inputs::catalog();
    for (what, mut app, size) in [
        ("pool", inputs::pool(), "diskSize"),
        ("Postgres", inputs::postgres(), "size"),
    ] {
        app.spec[size] = "20GB".into();
        let definition = catalog.get(&app.kind).unwrap();
        let schema = definition.schema().to_json().to_string();
        let whole = app.to_json().to_string();
        let merged = definition.effective(&app.spec).to_string();
        let rivals: [&[&str]; 2] = [
            &["cold-start", "ours", "", &whole],
            &["cold-start", "peer", &schema, &merged],
        ];
        let [ours, theirs] = child::race(TURNS, rivals).map(|figures| figures.times[0].1);
        compare(what, ours, ("jsonschema, compiling", theirs), Some(1.0));
    }
}

/// The clock starts with the input parsed. Ours runs every rule, and the peer only the schema.
pub(crate) fn child(side: &str, schema: &str, input: &str) {
    let time = if side == "ours" {
        let app: cozystack::DynamicApp = serde_json::from_str(input).unwrap();
        let start = ProcessTime::now();
        let validator = Validator::new(inputs::catalog());
        assert!(validator.check(&app).has_errors());
        start.elapsed()
    } else {
        let merged: Value = serde_json::from_str(input).unwrap();
        let start = ProcessTime::now();
        let schema: Value = serde_json::from_str(schema).unwrap();
        let validator = jsonschema::draft7::new(&schema).unwrap();
        assert!(validator.validate(&merged).is_err());
        start.elapsed()
    };
    child::hand_back(&[(side, time)]);
}
