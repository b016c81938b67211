use crate::rules::{prelude::*, shapes::ROLE_MEMBERS, syntax::is_dns_name};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("mariadb.backup-fields", "Backups are on, and a field that they need is empty", |app| {
        if app.has("backup.enabled") {
            app.require(&["backup.s3Bucket", "backup.cleanupStrategy"], "for backups");
            app.require(&BACKUP_SECRETS, "for backups");
        }
    }).given("backup"),
    error("mariadb.database-roles", "A database has no `roles`", |app| app.roles_in("databases.*")),
    error("mariadb.name-format", "A user's or database's name is too long, or makes no object name", |app| {
        let advice = "use lower-case letters, digits and inner `_`, `-` and `.`: at most 80 for a user, 64 for a database";
        app.keys("users.*", |name| name.len() <= 80 && makes_object_name(name), advice);
        app.keys("databases.*", |name| name.len() <= 64 && makes_object_name(name), advice);
        for members in ROLE_MEMBERS {
            app.each("databases.*", |database| database.texts(members, makes_object_name, advice));
        }
    }).on(SINCE_1_7),
    error("mariadb.name-collision", "Two new users or databases differ only in `_` and `-`", |app| {
        for entries in ["users.*", "databases.*"].into_iter().filter(|_| app.is_create()) {
            let advice = "another name differs from this only in `_` and `-`; rename one";
            app.distinct(&[entries], |entry| entry.name().replace('_', "-"), advice);
        }
    }).on(SINCE_1_7),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset", "version", "users", "backup"])),
    pasted(|app| app.paste(Plain, &["users.*.password"])).on(ONLY_1_6),
    pasted(|app| {
        app.paste(Plain, &["storageClass"]);
        app.paste_keys(&[Key, Plain], "users.*");
        app.paste_keys(&[Plain], "databases.*");
        app.each("databases.*", |database| database.paste(Plain, ROLE_MEMBERS));
        if app.has("backup.enabled") {
            app.paste(Plain, &BACKUP_SECRETS);
            app.paste(Plain, &["backup.s3Region"]);
            app.paste(Quoted, &["backup.schedule"]);
        }
    }),
    warning("mariadb.backup-placeholder", "Backups are on with the chart's example bucket or keys", |app| {
        if app.has("backup.enabled") {
            app.placeholders(&["backup.s3Bucket"]);
            app.placeholders(&BACKUP_SECRETS);
        }
    }).given("backup"),
    super::roles::UNDECLARED,
    super::roles::REPEATED,
];

const BACKUP_SECRETS: [&str; 3] = [
    "backup.s3AccessKey",
    "backup.s3SecretKey",
    "backup.resticPassword",
];

fn makes_object_name(name: &str) -> bool {
    is_dns_name(&name.replace('_', "-"))
}
