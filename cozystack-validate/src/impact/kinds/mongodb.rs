use cozystack_schema::{__private::facts::values::is_truthy, Path};
use serde_json::Value;

use crate::impact::{effect::Consequences, order::is_lower, sides::Sides};

/// The replica set `rs0` lives on when `sharding` is switched, with its size from another field.
pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    let (old, new) = (&sides.old.resolved, &sides.new.resolved);
    let path = Path::spec().key("sharding");
    if is_truthy(&old["sharding"]) != is_truthy(&new["sharding"])
        && is_lower(&path, size_of_rs0(new), size_of_rs0(old))
    {
        let advice =
            "the volumes of `rs0` would shrink; give `size` and the shard `rs0` the same size";
        found.refuse(path, advice, None);
    }
}

fn size_of_rs0(values: &Value) -> &Value {
    if !is_truthy(&values["sharding"]) {
        return &values["size"];
    }
    let mut shards = values["shardingConfig"]["shards"]
        .as_array()
        .into_iter()
        .flatten();
    shards
        .find(|shard| shard["name"] == "rs0")
        .map_or(&Value::Null, |shard| &shard["size"])
}
