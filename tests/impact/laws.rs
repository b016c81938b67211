//! What holds for any spec of any kind.

use cozystack::{
    Release, catalog,
    strategy::any_spec,
    validate::{Footprint, Impact},
};
use proptest::prelude::*;

use crate::{app, support::property::check};

#[test]
fn expanding_changes_no_footprint_and_no_pair_panics() {
    for catalog in Release::ALL
        .iter()
        .map(|release| catalog::builtin(*release))
    {
        for definition in catalog.definitions() {
            let specs = any_spec(definition);
            check(6, &(specs.clone(), specs), |(old, new)| {
                let sent = app(definition.kind(), definition.expand(&new, None));
                let (old, new) = (app(definition.kind(), old), app(definition.kind(), new));
                prop_assert_eq!(
                    Footprint::of(&catalog, &new),
                    Footprint::of(&catalog, &sent)
                );
                let impact = Impact::of_change(&catalog, &old, &new);
                for effect in impact.restarts().iter().chain(impact.immutable()) {
                    prop_assert!(effect.path.within_spec().is_some());
                }
                Ok(())
            });
        }
    }
}
