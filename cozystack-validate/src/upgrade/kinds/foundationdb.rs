use cozystack_schema::Path;

use crate::upgrade::{draft::Draft, note::Topic};

/// Each release line that 1.7 serves, with the patch that it runs.
const LINES: [(&str, &str); 2] = [("7.3", "7.3.63"), ("7.4", "7.4.1")];

/// `cluster.version` becomes `version`. If it cannot, it stays, so that the chart refuses the spec
/// rather than run another line.
pub(super) fn migrate(draft: &mut Draft) {
    let (path, spec) = (Path::spec().key("cluster").key("version"), &draft.app.spec);
    let Some(old) = spec["cluster"]["version"]
        .as_str()
        .filter(|old| !old.is_empty())
    else {
        return;
    };
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let line = old
        .rsplit_once('.')
        .filter(|(_, patch)| is_number(patch))
        .map(|(line, _)| line);
    let Some((line, patch)) = LINES.into_iter().find(|(served, _)| Some(*served) == line) else {
        let message =
            "only 7.3.x and 7.4.x carry over; move the cluster to one of them before the upgrade";
        return draft.note(Topic::NotConverted, path, message);
    };
    let version = format!("v{line}");
    if spec["version"]
        .as_str()
        .is_some_and(|set| !set.is_empty() && set != version)
    {
        let message = format!("`version` names another line; set it to {version}, which runs now");
        return draft.note(Topic::NotConverted, path, message);
    }
    if old != patch {
        draft.note(
            Topic::Caution,
            path.clone(),
            format!("the cluster moves to {patch}, even from a later patch"),
        );
    }
    draft.note(
        Topic::Migrated,
        Path::spec().key("version"),
        format!("set to {version}, in place of `cluster.version`"),
    );
    draft.app.spec["version"] = version.into();
}
