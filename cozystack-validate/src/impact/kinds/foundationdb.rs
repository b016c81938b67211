use cozystack_schema::Path;
use serde_json::Value;

use crate::impact::{
    effect::Consequences,
    order::is_lower,
    sides::{Sides, value_at},
};

/// The operator takes a lower patch of `cluster.version`, and no lower release line.
pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    let field = Path::root().key("cluster").key("version");
    let [old, new] = [sides.old, sides.new].map(|side| {
        let version = value_at(&side.resolved, &field).as_str();
        Value::from(version.and_then(|text| Some(text.rsplit_once('.')?.0)))
    });
    if is_lower(&field, &new, &old) {
        let advice =
            "the operator refuses a lower release line; keep it, or create another application";
        found.refuse(Path::spec().join(&field), advice, None);
    }
}
