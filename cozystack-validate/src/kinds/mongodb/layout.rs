//! Replica sets and shards, as the chart and the Percona operator check them.

use crate::engine::{BuiltinRule, Context, Node, syntax::is_label};

/// The operator's limit on its cluster's name and a replica set's, together.
const MAX_NAME_WITH_REPLICA_SET: usize = 50;

pub(super) const REPLICA_SET_SIZE: BuiltinRule = BuiltinRule::error(
    "mongodb.replica-set-size",
    "A replica set has an even number of members, or one, while `replicas` is 3 or more",
    replica_set_size,
);

/// The chart turns the operator's check off when the top-level `replicas` is below 3.
fn replica_set_size(cx: &Context<'_>) {
    if cx
        .field("replicas")
        .as_f64()
        .is_none_or(|count| count < 3.0)
    {
        return;
    }
    let counts: &[&str] = if cx.is_truthy_at("sharding") {
        &[
            "shardingConfig.configServers",
            "shardingConfig.shards[].replicas",
        ]
    } else {
        &["replicas"]
    };
    cx.for_each_of(counts, |members| {
        let is_unsafe = members
            .as_f64()
            .is_some_and(|count| count == 1.0 || count > 0.0 && count % 2.0 == 0.0);
        members.report_if(
            is_unsafe,
            "the operator refuses this and starts nothing; use an odd number from 3, or a \
             top-level `replicas` below 3, which turns its check off",
        );
    });
}

pub(super) const NAME_LENGTH: BuiltinRule = BuiltinRule::error(
    "mongodb.name-length",
    "`mongodb-`, the name and a replica set's name exceed 50 characters",
    name_length,
);

fn name_length(cx: &Context<'_>) {
    let room = MAX_NAME_WITH_REPLICA_SET.saturating_sub(cx.definition().prefix().len());
    let is_too_long = cx.name().len() + "rs0".len() > room;
    if is_too_long {
        let room = room.saturating_sub("rs0".len());
        cx.metadata("name").report(format!(
            "the operator refuses this and starts nothing; shorten the name to {room} characters"
        ));
    } else if cx.is_truthy_at("sharding") {
        let fits = |shard: &str| cx.name().len() + shard.len() <= room;
        cx.check_strings(
            "shardingConfig.shards[].name",
            fits,
            "the operator refuses this and starts nothing; this name and the application's may \
             have 42 characters together",
        );
    }
}

pub(super) const SHARD_NAME: BuiltinRule = BuiltinRule::warning(
    "mongodb.shard-name",
    "A shard's name is repeated, is `cfg`, or is no DNS label",
    shard_name,
)
.when_written("shardingConfig");

fn shard_name(cx: &Context<'_>) {
    if cx.is_truthy_at("sharding") {
        let names = "shardingConfig.shards[].name";
        cx.check_strings(
            names,
            |name| is_label(name) && name != "cfg",
            "this names the shard's pods; use lower-case letters, digits and inner hyphens, and \
             not the config servers' `cfg`",
        );
        cx.check_unique(
            &[names],
            Node::as_str,
            "an earlier shard has this name; use another",
        );
    }
}

pub(super) const NO_ROUTER: BuiltinRule = BuiltinRule::warning(
    "mongodb.no-router",
    "Sharding is on with no mongos",
    no_router,
)
.when_written("shardingConfig");

fn no_router(cx: &Context<'_>) {
    let is_zero = cx
        .field("shardingConfig.mongos")
        .as_f64()
        .is_some_and(|count| count < 1.0);
    cx.report_at(
        "shardingConfig.mongos",
        is_zero && cx.is_truthy_at("sharding"),
        "no client could connect; use 1 or more",
    );
}

pub(super) const SHARDING_IGNORED: BuiltinRule = BuiltinRule::warning(
    "mongodb.sharding-ignored",
    "A field of the other layout is set: of a replica set with sharding on, or the reverse",
    sharding_ignored,
);

fn sharding_ignored(cx: &Context<'_>) {
    if cx.is_truthy_at("sharding") {
        cx.report_ignored(
            &["replicas", "size"],
            "with sharding on; size each entry of `shardingConfig.shards`",
        );
    } else {
        cx.field("shardingConfig").for_each("*", |field| {
            let is_chosen = field.written().is_some_and(|value| {
                *value != cx.definition().chart_defaults()["shardingConfig"][field.name()]
            });
            field.report_if(is_chosen, "this has no effect unless `sharding` is true");
        });
    }
}

pub(super) const NO_SHARDS: BuiltinRule = BuiltinRule::warning(
    "mongodb.no-shards",
    "Sharding is on with no shard",
    no_shards,
)
.when_written("sharding");

fn no_shards(cx: &Context<'_>) {
    if cx.is_truthy_at("sharding") {
        cx.require(&["shardingConfig.shards"], "to hold any data");
    }
}

pub(super) const UNSAFE_REPLICAS: BuiltinRule = BuiltinRule::warning(
    "mongodb.unsafe-replicas",
    "A replica set has fewer than 3 members",
    unsafe_replicas,
)
.when_written("replicas");

fn unsafe_replicas(cx: &Context<'_>) {
    let is_small = !cx.is_truthy_at("sharding")
        && cx
            .field("replicas")
            .as_f64()
            .is_some_and(|count| (0.0..3.0).contains(&count));
    cx.report_at(
        "replicas",
        is_small,
        "below 3 the operator's safety checks are turned off; use 3 for real data",
    );
}
