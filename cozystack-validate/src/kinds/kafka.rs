use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, KindRules, Node, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("Kafka", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    ZOOKEEPER_STORAGE_CLASS.before(Release::V1_7),
    TLS,
    TOPIC_ZERO,
    TOPIC_COLLISION,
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
