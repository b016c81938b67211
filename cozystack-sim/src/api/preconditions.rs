use serde_json::Value;

use super::refusal::Refusal;
use crate::state::object::text;

pub(super) const MODIFIED: &str =
    "the object has been modified; please apply your changes to the latest version and try again";

/// Checks the `uid` and `resourceVersion` that a caller expects, where it names them.
pub(super) fn check_preconditions(
    group: &str,
    plural: &str,
    live: &Value,
    expected: &Value,
) -> Result<(), Refusal> {
    let live = &live["metadata"];
    let differs = |field: &str| !["", text(&live[field])].contains(&text(&expected[field]));
    let why = if differs("uid") {
        let [wanted, found] = [&expected["uid"], &live["uid"]].map(text);
        format!("Precondition failed: UID in precondition: {wanted}, UID in object meta: {found}")
    } else if differs("resourceVersion") {
        MODIFIED.to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::conflict(group, plural, text(&live["name"]), &why))
}
