use cozystack_schema::{__private::facts::values::is_truthy, Path};

use crate::impact::{
    effect::{Consequences, Loss},
    sides::Sides,
};

/// The init job is skipped during a restore. When that ends, the job drops every restored database
/// that `databases` does not list.
pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    let (old, new) = (&sides.old.resolved, &sides.new.resolved);
    if !is_truthy(&old["bootstrap"]["enabled"]) || is_truthy(&new["bootstrap"]["enabled"]) {
        return;
    }
    if !is_truthy(&new["databases"]) {
        let path = Path::spec().key("bootstrap").key("enabled");
        let what = "every restored database, since `databases` lists none";
        found
            .destroys
            .push(Loss::new(path, "turning it off", what, false));
    }
    let listed = old["databases"].as_object().into_iter().flatten();
    for (name, _) in listed.filter(|(name, _)| new["databases"][name].is_null()) {
        let path = Path::spec().key("databases").key(name);
        let cause = "ending the restore without it";
        found
            .destroys
            .push(Loss::new(path, cause, "the database and its data", true));
    }
}
