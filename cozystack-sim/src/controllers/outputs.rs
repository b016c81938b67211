//! The Secrets, Services and ConfigMaps that each kind's chart leaves for its tenant.

use std::net::Ipv4Addr;

use serde_json::{Value, json};

use crate::{
    charts::{self, chart::Chart},
    state::{
        State,
        object::Key,
        tables::{ENDPOINT_SLICES, SERVICES},
    },
};

/// Both are in the range that is reserved for tests of networks.
const PUBLIC_ADDRESSES: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 0);
const INNER_ADDRESSES: Ipv4Addr = Ipv4Addr::new(198, 19, 0, 0);

/// Brings a release's outputs in line with its installed values.
pub(crate) fn make_outputs(state: &mut State, key: &Key) {
    let Some(mut chart) = state
        .releases
        .get(key)
        .and_then(|release| Chart::new(state, release))
    else {
        return;
    };
    (charts::of(&state.releases[key].kind).render)(&mut chart);
    let mut made = Vec::new();
    for (table, mut object) in chart.into_objects() {
        assign_addresses(state, table, &mut object);
        made.push((table, Key::of(&object).name));
        state.upsert(table, object);
    }
    let Some(release) = state.releases.get_mut(key) else {
        return;
    };
    let before = std::mem::replace(&mut release.outputs, made);
    for (table, name) in before.iter().filter(|each| !release.outputs.contains(each)) {
        state.store.remove(table, &Key::new(&key.namespace, name));
    }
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
