//! The settings by which a topic discards messages. Unset, they have the brokers' defaults.

use cozystack_schema::{Path, PathPattern};
use serde_json::Value;

use crate::impact::{
    effect::{Consequences, Loss},
    sides::Sides,
    text::text,
};

const ONE_WEEK_MS: f64 = 7.0 * 24.0 * 60.0 * 60.0 * 1000.0;

pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    let configs = PathPattern::default()
        .key("topics")
        .any_index()
        .key("config");
    for place in sides.places(&configs) {
        let (old, new) = (place.old, place.new);
        let mut lose = |key, cause, what| {
            let path = Path::spec().join(&place.path).key(key);
            found.destroys.push(Loss::new(path, cause, what, false));
        };
        if has_policy(new, "compact") && !has_policy(old, "compact") {
            lose(
                "cleanup.policy",
                "compacting",
                "all but the last message of each key",
            );
        }
        for (key, default) in [
            ("retention.ms", ONE_WEEK_MS),
            ("retention.bytes", f64::INFINITY),
        ] {
            if retention(new, key, default) < retention(old, key, default) {
                match has_policy(old, "delete") {
                    true => lose(key, "lowering it", "the topic's older messages"),
                    false => lose(
                        "cleanup.policy",
                        "adding `delete`",
                        "the topic's older messages",
                    ),
                }
            }
        }
    }
}

fn has_policy(config: &Value, policy: &str) -> bool {
    let policies = config["cleanup.policy"].as_str().unwrap_or("delete");
    policies.split(',').any(|each| each.trim() == policy)
}

/// A negative limit is none, and so is any limit of a topic that only compacts.
fn retention(config: &Value, key: &str, default: f64) -> f64 {
    let limit = text(&config[key]).parse().unwrap_or(default);
    if limit < 0.0 || !has_policy(config, "delete") {
        f64::INFINITY
    } else {
        limit
    }
}
