use serde_json::{Map, Value};

use crate::{Definition, schema::defaults::served_members};

impl Definition {
    /// What a read shows for a stored spec.
    ///
    /// Defaults appear at every depth, in list items and map entries too. A null, or an object or
    /// list of the wrong type, shows as its default or as empty. Numbers pass through a float.
    pub fn serve(&self, stored: &Value) -> Value {
        let nothing = Map::new();
        served_members(Some(self.schema()), stored.as_object().unwrap_or(&nothing))
    }
}
