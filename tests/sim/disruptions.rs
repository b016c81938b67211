//! Failing, dropping and holding requests, and the log of them.

use std::time::Duration;

use cozystack::sim::{Disruption, Personality, Request};
use serde_json::json;
use tokio::time::Instant;

use crate::wire::{CACHE, REDISES, Wire, cache, still, stored_cache};

#[tokio::test]
async fn only_the_nth_request_fails() {
    let sim = still(Personality::V1_6_2);
    let client = sim.client();
    client.get(REDISES).await;
    sim.disrupt_nth(2, Disruption::Fail(503));
    sim.disrupt_nth(3, Disruption::FailRetryAfter(429, 7));
    let mut seen = Vec::new();
    for _ in 0..4 {
        let reply = client.get(REDISES).await;
        seen.push((reply.code, reply.header("retry-after").map(str::to_owned)));
    }
    assert_eq!(
        seen,
        [
            (200, None),
            (503, None),
            (429, Some("7".into())),
            (200, None)
        ]
    );
}

#[tokio::test(start_paused = true)]
async fn a_write_is_carried_out_exactly_when_only_its_answer_is_disrupted() {
    for (disruption, outcome, carried_out) in [
        (Disruption::Fail(500), "500", false),
        (Disruption::FailAnswer(504), "504", true),
        (Disruption::DropRequest, "broken", false),
        (Disruption::DropAnswer, "broken", true),
        (Disruption::HangRequest, "hung", false),
        (Disruption::HangAnswer, "hung", true),
    ] {
        let sim = still(Personality::V1_6_2);
        let client = sim.client();
        sim.disrupt_next(Request::is_write, disruption);
        assert_eq!(client.get(REDISES).await.code, 200);
        let seen = tokio::select! {
            reply = client.try_json("POST", REDISES, cache(json!({}))) => {
                reply.map_or("broken".to_owned(), |reply| reply.code.to_string())
            }
            () = sim.hanging() => "hung".to_owned(),
        };
        assert_eq!(seen, outcome, "{disruption:?}");
        assert_eq!(stored_cache(&sim).is_some(), carried_out, "{disruption:?}");
        assert_eq!(sim.writes()[0].status, outcome.parse().ok());
    }
}

#[tokio::test(start_paused = true)]
async fn a_delayed_write_is_overtaken_and_wins() {
    let sim = still(Personality::V1_6_2);
    sim.seed(cache(json!({}))).unwrap();
    sim.disrupt_nth(1, Disruption::Delay(Duration::from_secs(3)));
    let (client, start) = (sim.client(), Instant::now());
    tokio::join!(
        biased;
        client.put(CACHE, cache(json!({"replicas": 1}))),
        client.put(CACHE, cache(json!({"replicas": 5}))),
    );
    assert_eq!(start.elapsed(), Duration::from_secs(3));
    assert_eq!(stored_cache(&sim), Some(json!({"replicas": 1})));
}

#[tokio::test]
async fn a_standing_disruption_lasts_until_it_is_cleared() {
    let sim = still(Personality::Later);
    let client = sim.client();
    sim.disrupt_all(|request| request.path == REDISES, Disruption::Fail(503));
    assert_eq!(client.get(REDISES).await.code, 503);
    assert_eq!(client.get(CACHE).await.code, 404);
    assert_eq!(client.get(REDISES).await.code, 503);
    sim.clear_disruptions();
    assert_eq!(client.get(REDISES).await.code, 200);
}

#[tokio::test]
async fn a_predicate_can_slip_in_a_rivals_write() {
    let sim = still(Personality::Later);
    let rival = sim.clone();
    let race = move |_: &Request| rival.seed(cache(json!({"replicas": 9}))).is_ok();
    sim.disrupt_next(race, Disruption::Delay(Duration::ZERO));
    assert_eq!(sim.client().post(REDISES, cache(json!({}))).await.code, 409);
    assert_eq!(stored_cache(&sim), Some(json!({"replicas": 9})));
}

#[tokio::test]
async fn the_log_keeps_bodies_and_does_not_print_them() {
    let sim = still(Personality::Later);
    let (client, body) = (sim.client(), cache(json!({"password": "hunter2"})));
    client.get(CACHE).await;
    client
        .post(&format!("{REDISES}?dryRun=All"), body.clone())
        .await;
    assert_eq!(
        format!("{:?}", sim.requests()),
        format!("[GET {CACHE} -> 404, POST {REDISES}?dryRun=All -> 201]")
    );
    let [write] = &sim.writes()[..] else {
        panic!("one write")
    };
    assert!(write.is_dry_run());
    assert_eq!(write.body, Some(body));
    sim.clear_requests();
    assert!(sim.requests().is_empty());
}
