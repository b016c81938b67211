use cozystack_schema::{__private::facts::values::is_truthy, Segment};
use serde_json::{Map, Value};

use crate::impact::sides::{Place, Sides};

pub(super) fn rolls(sides: Sides<'_>, place: &Place<'_>) -> Option<bool> {
    let Segment::Key(field) = place.path.segments().last()? else {
        return None;
    };
    let size = |map: &Value| map.as_object().map_or(0, Map::len);
    let has_gpus = is_truthy(&sides.new.resolved["gpus"]);
    match field.as_str() {
        // An empty value is written out like any other.
        "sysctls" if size(place.old) != size(place.new) => Some(true),
        // Unset loads the GPU's modules, and an empty list loads none.
        "kernelModules" if has_gpus && place.old.is_null() != place.new.is_null() => Some(true),
        "logSerialConsole" => Some(is_truthy(place.old) != is_truthy(place.new)),
        _ => None,
    }
}
