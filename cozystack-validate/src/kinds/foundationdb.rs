use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, KindRules, RuleSet, syntax::version_line};

pub(super) const KIND: KindRules = KindRules::new("FoundationDB", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    LEFTOVER_VERSION.since(Release::V1_7),
    BACKUP_FIELDS,
    BACKUP_IGNORED,
    REDUNDANCY_MODE,
    TOO_FEW_STORAGE_PROCESSES,
];

const LEFTOVER_VERSION: BuiltinRule = BuiltinRule::error(
    "foundationdb.leftover-version",
    "A leftover `cluster.version` is on another line than `version`",
    leftover_version,
)
.when_written("cluster");

fn leftover_version(cx: &Context<'_>) {
    let leftover = cx.field("cluster.version");
    leftover.report_if(
        leftover.is_truthy()
            && version_line(leftover.as_str()) != version_line(cx.kept_field("version").as_str()),
        "`version` now chooses the release, and this names another; remove it",
    );
}

const BACKUP_FIELDS: BuiltinRule = BuiltinRule::warning(
    "foundationdb.backup-fields",
    "Backups are on with no bucket or keys",
    backup_fields,
)
.when_written("backup");

fn backup_fields(cx: &Context<'_>) {
    if cx.is_truthy_at("backup.enabled") {
        cx.field("backup.s3").require(
            &[
                "bucket",
                "credentials.accessKeyId",
                "credentials.secretAccessKey",
            ],
            "for backups",
        );
    }
}

const BACKUP_IGNORED: BuiltinRule = BuiltinRule::warning(
    "foundationdb.backup-ignored",
    "`backup.retentionPolicy` or `backup.s3.region` is set, and the chart ignores it",
    backup_ignored,
)
.when_written("backup");

fn backup_ignored(cx: &Context<'_>) {
    cx.report_ignored(
        &["backup.retentionPolicy", "backup.s3.region"],
        "since the chart never reads it",
    );
}

const REDUNDANCY_MODE: BuiltinRule = BuiltinRule::warning(
    "foundationdb.redundancy-mode",
    "`cluster.redundancyMode` is none that FoundationDB has",
    redundancy_mode,
)
.when_written("cluster");

fn redundancy_mode(cx: &Context<'_>) {
    let modes = ["single", "double", "triple", "three_data_hall"];
    let advice = "use single, double, triple or three_data_hall";
    cx.check_strings(
        "cluster.redundancyMode",
        |mode| modes.contains(&mode),
        advice,
    );
}

const TOO_FEW_STORAGE_PROCESSES: BuiltinRule = BuiltinRule::warning(
    "foundationdb.storage-processes",
    "There are fewer storage processes than `cluster.redundancyMode` keeps copies",
    too_few_storage_processes,
)
.when_written("cluster");

fn too_few_storage_processes(cx: &Context<'_>) {
    let copies = match cx.field("cluster.redundancyMode").as_str() {
        "double" => 2.0,
        "triple" | "three_data_hall" => 3.0,
        _ => return,
    };
    let processes = cx.field("cluster.processCounts.storage");
    if processes
        .as_f64()
        .is_some_and(|count| count > 0.0 && count < copies)
    {
        processes.report(format!(
            "each copy needs a process of its own; use at least {copies}, or a lower \
             `redundancyMode`"
        ));
    }
}
