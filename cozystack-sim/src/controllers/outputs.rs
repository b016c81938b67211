//! The objects that a chart leaves for its tenant.

use std::net::Ipv4Addr;

use serde_json::{Value, json};

use super::workloads::sync;
use crate::{
    Trouble,
    charts::{self, chart::Rendered},
    state::{
        State,
        object::Key,
        tables::{ENDPOINT_SLICES, SERVICES},
    },
};

/// Both are in the range that is reserved for tests of networks.
const PUBLIC_ADDRESSES: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 0);
const INNER_ADDRESSES: Ipv4Addr = Ipv4Addr::new(198, 19, 0, 0);

/// Brings a chart's objects in line with the values that Helm has applied. Returns the rest of what
/// the chart makes.
pub(super) fn render(state: &mut State, key: &Key) -> Rendered {
    let Some(mut rendered) = charts::render_record(state, key) else {
        return Rendered::default();
    };
    let mut made = Vec::new();
    for (table, mut object) in std::mem::take(&mut rendered.objects) {
        if table != SERVICES || state.trouble_of(key) != Some(Trouble::NoAddress) {
            assign_addresses(state, table, &mut object);
        }
        made.push((table, Key::of(&object).name));
        state.upsert(table, object);
    }
    if let Some(record) = state.records.get_mut(key) {
        if state.settings.runs_pods && state.settings.installer.running {
            record.workloads.components = std::mem::take(&mut rendered.components);
        }
        let before = std::mem::replace(&mut record.objects, made);
        for (table, name) in before.iter().filter(|each| !record.objects.contains(each)) {
            state.store.remove(table, &Key::new(&key.namespace, name));
        }
    }
    sync::sync_workloads(state, key);
    rendered
}

fn assign_addresses(state: &mut State, table: &str, object: &mut Value) {
    let key = Key::of(object);
    let mut address = |pointer, range: Ipv4Addr| {
        let assigned = state
            .store
            .get(table, &key)
            .and_then(|old| old.pointer(pointer))
            .cloned();
        assigned.unwrap_or_else(|| {
            let host = u32::from(state.next_address());
            Ipv4Addr::from_bits(range.to_bits() + host)
                .to_string()
                .into()
        })
    };
    if table == ENDPOINT_SLICES {
        let ip = address("/endpoints/0/addresses/0", INNER_ADDRESSES);
        object["endpoints"] = json!([{"addresses": [ip], "conditions": {"ready": true}}]);
    } else if table == SERVICES && object["spec"]["type"] == "LoadBalancer" {
        let ip = address("/status/loadBalancer/ingress/0/ip", PUBLIC_ADDRESSES);
        object["status"]["loadBalancer"]["ingress"] = json!([{"ip": ip}]);
    }
}
