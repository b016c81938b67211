//! Backup objects that their CRDs take, and that never make a backup.

use cozystack_models::GROUP;
use cozystack_schema::{Catalog, Path};

use super::document::Document;
use crate::{Finding, common::values::is_standard_cron, rule_ids, spelling::nearest};

pub(crate) fn findings(document: &Document, catalog: &Catalog) -> Vec<Finding> {
    let mut found = Vec::new();
    if document.kind() == "Plan" {
        let cron = document.text_at(&["spec", "schedule", "cron"]);
        if !cron.is_some_and(is_standard_cron) {
            found.push(Finding::error(
                rule_ids::BACKUP_SCHEDULE,
                Path::spec().key("schedule").key("cron"),
                "the plan never runs without five valid cron fields, such as `0 3 * * *`",
            ));
        }
    }
    // Jobs and restores name an application in the same way.
    for key in ["applicationRef", "targetApplicationRef"] {
        let group = document.text_at(&["spec", key, "apiGroup"]);
        if let Some(kind) = document.text_at(&["spec", key, "kind"])
            && group.is_none_or(|group| group == GROUP || group.is_empty())
            && catalog.get(kind).is_none()
        {
            let guess = nearest(kind, catalog.definitions().map(|each| each.kind()));
            let advice = guess.map_or("add its definition".to_owned(), |guess| {
                format!("did you mean `{guess}`?")
            });
            let message = format!("the platform has no such kind of application; {advice}");
            found.push(Finding::error(
                rule_ids::BACKUP_TARGET,
                Path::spec().key(key).key("kind"),
                message,
            ));
        }
    }
    found
}
