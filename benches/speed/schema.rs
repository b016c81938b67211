//! The schema stage on a parsed spec, with both validators ready.

use cozystack::validate::Validator;

use crate::{
    inputs,
    race::{compare, race, work},
};

pub(crate) fn run() {
    println!("Schema stage");
    let catalog = inputs::catalog();
    let validator = Validator::new(catalog.clone());
    for (what, app) in [("pool", inputs::pool()), ("Postgres", inputs::postgres())] {
        let definition = catalog.get(&app.kind).unwrap();
        let peer = jsonschema::draft7::new(&definition.schema().to_json()).unwrap();
        let merged = definition.effective(&app.spec);
        // The most that a caller can write, and the very value that the peer gets.
        let full = app.clone().with_spec(merged.clone());
        let [written, spelled_out, theirs] = race([
            work(|| assert!(validator.check_schema(&app).is_empty())),
            work(|| assert!(validator.check_schema(&full).is_empty())),
            work(|| assert!(peer.is_valid(&merged))),
        ]);
        let peer = ("jsonschema's is_valid", theirs);
        compare(what, written, peer, Some(1.0));
        compare("  every default written", spelled_out, peer, Some(1.0));
    }
}
