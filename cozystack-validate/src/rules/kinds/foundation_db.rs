use crate::rules::{prelude::*, syntax::version_line};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("foundationdb.leftover-version", "A leftover `cluster.version` is on another line than `version`", |app| {
        let leftover = app.at("cluster.version");
        leftover.report_if(
            leftover.is_set() && version_line(leftover.text()) != version_line(app.kept("version").text()),
            "`version` now chooses the release, and this names another; remove it",
        );
    }).given("cluster").on(SINCE_1_7),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset", "cluster", "storage", "backup", "monitoring", "securityContext"])),
    pasted(|app| {
        app.paste(Plain, &["cluster.redundancyMode", "cluster.storageEngine", "storage.storageClass"]);
        app.paste(Plain, &["cluster.faultDomain.key", "cluster.faultDomain.valueFrom"]);
        app.paste(Item, &["customParameters[]"]);
        if app.has("backup.enabled") {
            app.paste(Plain, &["backup.s3.bucket", "backup.s3.endpoint"]);
        }
    }),
    warning("foundationdb.backup-fields", "Backups are on with no bucket or keys", |app| {
        if app.has("backup.enabled") {
            app.at("backup.s3").require(&["bucket", "credentials.accessKeyId", "credentials.secretAccessKey"], "for backups");
        }
    }).given("backup"),
    warning("foundationdb.backup-ignored", "`backup.retentionPolicy` or `backup.s3.region` is set, and the chart ignores it", |app| {
        app.ignores(&["backup.retentionPolicy", "backup.s3.region"], "since the chart never reads it");
    }).given("backup"),
    warning("foundationdb.redundancy-mode", "`cluster.redundancyMode` is none that FoundationDB has", |app| {
        let modes = ["single", "double", "triple", "three_data_hall", "three_datacenter"];
        let advice = "use single, double, triple, three_data_hall or three_datacenter";
        app.texts("cluster.redundancyMode", |mode| modes.contains(&mode), advice);
    }).given("cluster"),
];
