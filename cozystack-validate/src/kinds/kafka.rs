use crate::engine::syntax::is_made_of;
use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, KindRules, Node, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("Kafka", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    ZOOKEEPER_STORAGE_CLASS.before(Release::V1_7),
    TLS,
    TOPIC_ZERO,
    TOPIC_COLLISION,
    TOPIC_REPLICAS,
    TOPIC_IN_SYNC,
    TOPIC_NAME,
];

const ZOOKEEPER_STORAGE_CLASS: BuiltinRule = BuiltinRule::warning(
    "kafka.zookeeper-storage-class",
    "`zookeeper.storageClass` differs from `kafka.storageClass`, which is used",
    zookeeper_storage_class,
)
.when_written("zookeeper");

fn zookeeper_storage_class(cx: &Context<'_>) {
    if cx.field("zookeeper.storageClass").as_str() != cx.field("kafka.storageClass").as_str() {
        cx.report_ignored(
            &["zookeeper.storageClass"],
            "since ZooKeeper takes `kafka.storageClass`",
        );
    }
}

const TLS: BuiltinRule = BuiltinRule::warning(
    "kafka.tls",
    "`tls.enabled` is true with no external listener, or false with one",
    tls,
)
.when_written("tls");

fn tls(cx: &Context<'_>) {
    let advice = match (
        cx.field("tls.enabled").value().and_then(|on| on.as_bool()),
        cx.is_truthy_at("external"),
    ) {
        (Some(true), false) => {
            "this has no effect without `external`: it only concerns that listener"
        }
        (Some(false), true) => {
            "the external listener would carry plaintext; leave this out to have TLS"
        }
        _ => return,
    };
    cx.field("tls.enabled").report(advice);
}

const TOPIC_ZERO: BuiltinRule = BuiltinRule::warning(
    "kafka.topic-zero",
    "A topic's `partitions` or `replicas` is 0, and is left out",
    topic_zero,
)
.when_written("topics");

fn topic_zero(cx: &Context<'_>) {
    cx.for_each_of(&["topics[].partitions", "topics[].replicas"], |count| {
        count.report_if(
            count.as_f64() == Some(0.0),
            "0 is left out, so the broker's default applies; use 1 or more",
        );
    });
}

const TOPIC_COLLISION: BuiltinRule = BuiltinRule::warning(
    "kafka.topic-collision",
    "Two topics make objects of one name, such as `a_b` and `a-b`",
    topic_collision,
)
.when_written("topics");

fn topic_collision(cx: &Context<'_>) {
    let object_name = |topic: Node<'_>| topic.as_str().to_lowercase().replace(['_', ' '], "-");
    cx.check_unique(
        &["topics[].name"],
        object_name,
        "an earlier topic makes an object of the same name; rename one",
    );
}

const TOPIC_REPLICAS: BuiltinRule = BuiltinRule::warning(
    "kafka.topic-replicas",
    "A topic has more replicas than there are brokers",
    topic_replicas,
)
.when_written("topics");

fn topic_replicas(cx: &Context<'_>) {
    let Some(brokers) = cx.field("kafka.replicas").as_f64() else {
        return;
    };
    cx.for_each("topics[].replicas", |replicas| {
        if replicas.as_f64().is_some_and(|count| count > brokers) {
            replicas.report(format!(
                "the topic is never created, since each replica needs a broker; use at most \
                 {brokers}, or raise `kafka.replicas`"
            ));
        }
    });
}

const TOPIC_IN_SYNC: BuiltinRule = BuiltinRule::warning(
    "kafka.topic-in-sync",
    "A topic's `min.insync.replicas` is above its `replicas`",
    topic_in_sync,
)
.when_written("topics");

fn topic_in_sync(cx: &Context<'_>) {
    cx.for_each("topics[]", |topic| {
        let least = topic.key("config").key("min.insync.replicas");
        let counts = least
            .as_f64()
            .or(least.as_str().parse().ok())
            .zip(topic.key("replicas").as_f64());
        least.report_if(
            counts.is_some_and(|(least, replicas)| replicas > 0.0 && least > replicas),
            "that many replicas can never be in sync; use at most the topic's `replicas`",
        );
    });
}

const TOPIC_NAME: BuiltinRule = BuiltinRule::warning(
    "kafka.topic-name",
    "A topic's name is none that Kafka takes",
    topic_name,
)
.when_written("topics");

fn topic_name(cx: &Context<'_>) {
    let is_name =
        |name: &str| is_made_of(name, "._-") && name.len() <= 249 && !matches!(name, "." | "..");
    cx.check_strings(
        "topics[].name",
        is_name,
        "Kafka never creates this topic; use at most 249 letters, digits, `.`, `_` and `-`",
    );
}
