use serde_json::Value;

use super::refusal::Refusal;
use crate::state::object::text;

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
        "the object has been modified; read it again and repeat the change".to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::conflict(group, plural, text(&live["name"]), &why))
}
