use cozystack::{
    client::{Apps, Cozystack, Error, Power, PowerChange, PowerMethod},
    kinds::VMInstance,
    sim::{NAMESPACE, Role},
};
use kube::client::Body;
use serde_json::{Value, json};

use crate::platform::{MINUTE, Platform, settle};

async fn with_machine(spec: Value) -> Platform {
    let platform = Platform::new();
    platform.install_machine(spec).await;
    platform
}

/// A caller with a role of its own, which covers applications and not KubeVirt.
fn without_kubevirt(client: kube::Client) -> kube::Client {
    let send = move |request: http::Request<Body>| {
        let client = client.clone();
        async move {
            if request.uri().path().contains("kubevirt.io") {
                return Ok(http::Response::builder()
                    .status(403)
                    .body(Body::empty())
                    .unwrap());
            }
            client.send(request).await
        }
    };
    kube::Client::new(tower::service_fn(send), NAMESPACE)
}

fn machines(platform: &Platform, who: &str) -> Apps<VMInstance> {
    let cozy = match who {
        "spec only" => Cozystack::new(without_kubevirt(platform.sim.service_account(NAMESPACE))),
        role => platform.customer(role),
    };
    cozy.namespace(NAMESPACE).apps()
}

fn outcome(change: Result<PowerChange, Error>) -> (PowerMethod, bool) {
    change.map(|change| (change.method, change.lasts)).unwrap()
}

async fn runs(platform: &Platform) -> bool {
    settle().await;
    platform.sim.is_vm_running(NAMESPACE, "web").unwrap()
}

/// Any change of the spec is a Helm upgrade. Gives the rules that its preview reported.
async fn upgrade(platform: &Platform, who: &str) -> Vec<String> {
    let add_key = |machine: &mut VMInstance| {
        machine.spec.ssh_keys.push("ssh-ed25519 AAAA");
        Ok(())
    };
    let applied = machines(platform, who)
        .modify("web", add_key)
        .await
        .unwrap();
    let rules = applied
        .preview
        .findings
        .into_iter()
        .map(|finding| finding.rule);
    rules.filter(|rule| rule == "vm.boots-halted").collect()
}

#[tokio::test(start_paused = true)]
async fn each_role_stops_as_it_may_and_is_told_whether_that_lasts() {
    let cases = [
        ("use", "Always", PowerMethod::Subresource, false),
        ("admin", "Always", PowerMethod::Spec, true),
        ("spec only", "Always", PowerMethod::Spec, true),
        ("use", "RerunOnFailure", PowerMethod::Subresource, true),
        ("admin", "RerunOnFailure", PowerMethod::Subresource, true),
        ("spec only", "RerunOnFailure", PowerMethod::Spec, true),
    ];
    for (who, strategy, method, lasts) in cases {
        let platform = with_machine(json!({"runStrategy": strategy})).await;
        let machines = machines(&platform, who);
        assert_eq!(
            outcome(machines.stop("web").await),
            (method, lasts),
            "{who}, {strategy}"
        );
        let state = machines
            .wait_power("web", Power::Stopped, MINUTE)
            .await
            .unwrap();
        assert_eq!(state.lasts, lasts);
        assert!(!runs(&platform).await);
        assert_eq!(
            outcome(machines.stop("web").await),
            (PowerMethod::Unchanged, lasts)
        );

        assert_eq!(
            upgrade(&platform, "admin").await.is_empty(),
            lasts,
            "{who}, {strategy}"
        );
        assert_eq!(runs(&platform).await, !lasts, "{who}, {strategy}");
    }
}

#[tokio::test(start_paused = true)]
async fn whoever_stopped_it_anyone_can_start_it() {
    for stopper in ["use", "admin", "spec only"] {
        for starter in ["use", "admin", "spec only"] {
            let platform = with_machine(json!({})).await;
            machines(&platform, stopper).stop("web").await.unwrap();
            assert!(!runs(&platform).await);
            let start = machines(&platform, starter).start("web").await.unwrap();
            assert!(runs(&platform).await, "{stopper}, then {starter}");
            assert_eq!(start.lasts, stopper == "use" || starter != "use");
            upgrade(&platform, "admin").await;
            assert_eq!(
                runs(&platform).await,
                start.lasts,
                "{stopper}, then {starter}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_stop_does_not_wait_for_a_busy_flux() {
    let platform = with_machine(json!({})).await;
    platform.sim.keep_flux_busy();
    let machines = machines(&platform, "admin");
    machines.stop("web").await.unwrap();
    assert!(!runs(&platform).await);
    machines.start("web").await.unwrap();
    platform.sim.free_flux();
    assert!(runs(&platform).await);
}

#[tokio::test(start_paused = true)]
async fn a_restart_takes_the_subresource_and_a_running_machine() {
    let platform = with_machine(json!({})).await;
    let restart = machines(&platform, "use").restart("web").await;
    assert_eq!(outcome(restart), (PowerMethod::Subresource, true));
    assert!(runs(&platform).await);
    let refused = machines(&platform, "spec only").restart("web").await;
    assert!(matches!(refused, Err(Error::Forbidden { .. })));

    machines(&platform, "use").stop("web").await.unwrap();
    settle().await;
    let refused = machines(&platform, "use").restart("web").await;
    assert!(
        matches!(refused, Err(Error::Rejected { .. })),
        "{refused:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_viewer_reads_the_state_and_changes_nothing() {
    let platform = with_machine(json!({})).await;
    let viewer = platform.tenant(Role::View).apps::<VMInstance>();
    let state = viewer.power_state("web").await.unwrap();
    assert_eq!(state.to_string(), "VMInstance tenant-acme/web is running");
    assert!(matches!(
        viewer.stop("web").await,
        Err(Error::Forbidden { .. })
    ));
    assert!(matches!(
        viewer.start("ghost").await,
        Err(Error::NotFound { .. })
    ));
    assert!(runs(&platform).await);

    machines(&platform, "use").stop("web").await.unwrap();
    settle().await;
    let state = json!(viewer.power_state("web").await.unwrap());
    assert_eq!(
        [&state["power"], &state["lasts"]],
        [&json!("stopped"), &json!(false)]
    );
}

#[tokio::test(start_paused = true)]
async fn a_caller_without_kubevirt_is_warned_too_and_only_while_the_machine_is_off() {
    let platform = with_machine(json!({})).await;
    assert_eq!(upgrade(&platform, "spec only").await.len(), 0);
    settle().await;
    machines(&platform, "use").stop("web").await.unwrap();
    settle().await;
    assert_eq!(upgrade(&platform, "spec only").await.len(), 1);
}
