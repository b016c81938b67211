use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    flat(|app| app.flat(&["kafka.resources"])),
    flat(|app| app.flat(&["zookeeper.resources"])).on(ONLY_1_6),
    needed(|app| app.needs(&["tls", "kafka", "zookeeper"])),
    pasted(|app| {
        app.paste(Plain, &["kafka.storageClass"]);
        app.paste(Quoted, &["topics[].name"]);
    }),
    warning("kafka.zookeeper-storage-class", "`zookeeper.storageClass` differs from `kafka.storageClass`, which is used", |app| {
        if app.at("zookeeper.storageClass").text() != app.at("kafka.storageClass").text() {
            app.ignores(&["zookeeper.storageClass"], "since ZooKeeper takes `kafka.storageClass`");
        }
    }).given("zookeeper").on(ONLY_1_6),
    warning("kafka.tls", "`tls.enabled` is true with no external listener, or false with one", |app| {
        let advice = match (app.at("tls.enabled").value().and_then(|on| on.as_bool()), app.has("external")) {
            (Some(true), false) => "this has no effect without `external`: it only concerns that listener",
            (Some(false), true) => "the external listener would carry plaintext; leave this out to have TLS",
            _ => return,
        };
        app.at("tls.enabled").report(advice);
    }).given("tls"),
    warning("kafka.topic-zero", "A topic's `partitions` or `replicas` is 0, and is left out", |app| {
        app.each_of(&["topics[].partitions", "topics[].replicas"], |count| {
            count.report_if(count.number() == Some(0.0), "0 is left out, so the broker's default applies; use 1 or more");
        });
    }).given("topics"),
    warning("kafka.topic-collision", "Two topics make objects of one name, such as `a_b` and `a-b`", |app| {
        let object_name = |topic: Node<'_>| topic.text().to_lowercase().replace(['_', ' '], "-");
        app.distinct(&["topics[].name"], object_name, "an earlier topic makes an object of the same name; rename one");
    }).given("topics"),
];
