//! Every recorded exchange with the real v1.6.2 server, replayed.

use std::{collections::BTreeMap, fs};

use cozystack::{
    Release,
    sim::{Installer, NAMESPACE, Role, Simulator},
};
use serde_json::{Value, json};

use crate::{
    support::{conformance_dir, json_lines},
    wire::{Reply, Wire, on},
};

/// The parts of a message that a client may act on.
const PHRASES: [&str; 7] = [
    "already exists",
    "failed to create HelmRelease",
    "failed to update HelmRelease",
    "is forbidden",
    "is invalid",
    "not found",
    "Precondition failed: UID",
];

/// Each file of a folder of recordings, by name.
pub(crate) fn recordings(folder: &str) -> BTreeMap<String, Vec<Value>> {
    let files = fs::read_dir(conformance_dir().join("recordings").join(folder)).unwrap();
    let read = |name: String| {
        (
            name.clone(),
            json_lines(&format!("recordings/{folder}/{name}")),
        )
    };
    let all: BTreeMap<_, _> = files
        .map(|file| read(file.unwrap().file_name().into_string().unwrap()))
        .collect();
    assert!(!all.is_empty(), "no recordings in {folder}");
    all
}

fn caller(sim: &Simulator, step: &Value) -> kube::Client {
    match step["as"].as_str().unwrap() {
        "operator" => sim.client(),
        "tenant" => sim.client_as(NAMESPACE, Role::SuperAdmin),
        "admin" => sim.client_as(NAMESPACE, Role::Admin),
        "use" => sim.client_as(NAMESPACE, Role::Use),
        "view" => sim.client_as(NAMESPACE, Role::View),
        other => panic!("unknown caller {other}"),
    }
}

/// The recorded cluster held two things from earlier runs: a child tenant's namespace, and the
/// monitor of a RabbitMQ named `mq`.
fn recorded_cluster() -> Simulator {
    let builder = on(Release::V1_6).installer(Installer::off());
    let sim = builder.namespace("tenant-acme-child").build();
    let labels = json!({
        "apps.cozystack.io/application.kind": "RabbitMQ", "apps.cozystack.io/application.name": "mq",
    });
    sim.seed(json!({
        "apiVersion": "cozystack.io/v1alpha1", "kind": "WorkloadMonitor",
        "metadata": {"name": "rabbitmq-mq", "labels": labels}, "status": {"operational": true},
    }))
    .unwrap();
    sim
}

/// An answer without its ids, times, versions and wording, and without the marks of the tools that
/// set the recorded cluster up.
pub(crate) fn essence(value: &Value) -> Value {
    let Value::Object(members) = value else {
        let items = value
            .as_array()
            .map(|items| items.iter().map(essence).collect());
        return items.unwrap_or_else(|| value.clone());
    };
    let is_toolmark = |key: &str| {
        let tools = [
            "meta.helm.sh/",
            "helm.toolkit.fluxcd.io/",
            "kubectl.kubernetes.io/last",
        ];
        ["managedFields", "app.kubernetes.io/managed-by"].contains(&key)
            || tools.iter().any(|tool| key.starts_with(tool))
    };
    let reduce = |(key, member): (&String, &Value)| {
        let text = member.as_str().unwrap_or_default();
        let reduced = match key.as_str() {
            key if is_toolmark(key) => return None,
            "spec" => member.clone(),
            "resourceVersion" => (text != "0").into(),
            "uid" | "creationTimestamp" | "lastTransitionTime" => true.into(),
            "reason" if text.starts_with("RBAC") => true.into(),
            "message" => PHRASES.into_iter().filter(|it| text.contains(it)).collect(),
            "annotations" => Some(essence(member)).filter(|left| *left != json!({}))?,
            _ => essence(member),
        };
        Some((key.clone(), reduced))
    };
    Value::Object(members.iter().filter_map(reduce).collect())
}

/// Our uid or version for each recorded one that an answer has shown.
#[derive(Default)]
struct Ids(BTreeMap<String, String>);

impl Ids {
    fn learn(&mut self, recorded: &Value, ours: &Value) {
        for field in ["uid", "resourceVersion"] {
            let [recorded, ours] = [recorded, ours].map(|it| it["metadata"][field].as_str());
            self.0
                .extend(recorded.map(str::to_owned).zip(ours.map(str::to_owned)));
        }
    }

    fn in_body(&self, body: &Value) -> Value {
        let mut body = body.clone();
        for place in ["/metadata", "/preconditions"] {
            for field in ["uid", "resourceVersion"] {
                if let Some(Value::String(id)) = body.pointer_mut(&format!("{place}/{field}")) {
                    *id = self.0.get(id).unwrap_or(id).clone();
                }
            }
        }
        body
    }

    fn in_path(&self, path: &str) -> String {
        let swap = |part: &str| {
            let id = part
                .strip_prefix("resourceVersion=")
                .and_then(|id| self.0.get(id));
            id.map_or(part.to_owned(), |id| format!("resourceVersion={id}"))
        };
        path.split('&').map(swap).collect::<Vec<_>>().join("&")
    }
}

/// What the HelmRelease that a write aimed at holds, whichever kind it belongs to.
async fn stored(sim: &Simulator, step: &Value) -> Value {
    let path = step["path"].as_str().unwrap().split('?').next().unwrap();
    let parts: Vec<_> = path.split('/').skip(5).collect();
    let named = step["body"]["metadata"]["name"].as_str();
    let name = parts.get(2).copied().or(named).unwrap_or("nameless");
    let catalog = sim.catalog();
    let definition = catalog.definitions().find(|it| it.plural() == parts[1]);
    let (namespace, release) = (parts[0], definition.unwrap().release_name(name));
    let path =
        format!("/apis/helm.toolkit.fluxcd.io/v2/namespaces/{namespace}/helmreleases/{release}");
    let release = sim.client().get(&path).await;
    let mut stored = json!({"exists": release.code == 200});
    if let Some(values) = release.body["spec"].get("values") {
        stored["spec"] = values.clone();
    }
    stored
}

pub(crate) async fn send(sim: &Simulator, step: &Value, path: &str, body: &Value) -> Reply {
    let [method, content_type] = ["method", "contentType"].map(|key| step[key].as_str());
    let content_type = content_type.unwrap_or("application/json");
    let client = caller(sim, step);
    client
        .call(method.unwrap(), path, content_type, body)
        .await
        .unwrap()
}

/// Each step's place, with what was recorded and what the simulator did.
async fn replay(steps: &[Value]) -> Vec<(usize, Value, Value)> {
    let (sim, mut ids) = (recorded_cluster(), Ids::default());
    let (mut outcomes, mut watches) = (Vec::new(), Vec::new());
    for (index, step) in steps.iter().enumerate() {
        let path = ids.in_path(step["path"].as_str().unwrap());
        if let Some(open_for) = step["openFor"].as_u64() {
            let events = caller(&sim, step).events(&path).await;
            watches.push((index, index + open_for as usize, events));
        } else {
            let reply = send(&sim, step, &path, &ids.in_body(&step["body"])).await;
            ids.learn(&step["response"], &reply.body);
            let stored = match step.get("stored") {
                Some(_) => stored(&sim, step).await,
                None => Value::Null,
            };
            outcomes.push((
                index,
                json!([
                    step["status"],
                    step["warning"],
                    step["stored"],
                    essence(&step["response"])
                ]),
                json!([
                    reply.code,
                    reply.header("warning"),
                    stored,
                    essence(&reply.body)
                ]),
            ));
        }
        for (opened, _, events) in watches
            .extract_if(.., |(_, last, _)| *last == index)
            .collect::<Vec<_>>()
        {
            let events = events.until_end().await.unwrap().into();
            outcomes.push((opened, essence(&steps[opened]["events"]), essence(&events)));
        }
    }
    outcomes
}

#[tokio::test(start_paused = true)]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn every_recorded_exchange_gets_the_same_answer() {
    let (mut count, mut differences) = (0, Vec::new());
    for (file, steps) in recordings("api") {
        let outcomes = replay(&steps).await;
        assert_eq!(outcomes.len(), steps.len(), "{file}");
        count += outcomes.len();
        for (index, real, ours) in outcomes.iter().filter(|(_, real, ours)| real != ours) {
            let why = &steps[*index]["why"];
            differences.push(format!("{file}, {why}\n real: {real}\n ours: {ours}"));
        }
    }
    println!("{count} exchanges");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
