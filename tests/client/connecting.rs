//! Connecting by a kubeconfig, to a server of the test's own on loopback.
#![cfg(unix)]

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use cozystack::{
    client::{Cozystack, Error},
    kube::{Config, config::Kubeconfig},
};
use serde_json::json;

async fn connect(server: &str, login_script: &str) -> Result<Cozystack, Error> {
    let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": ["-c", login_script]});
    let kubeconfig = json!({
        "current-context": "test",
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "clusters": [{"name": "test", "cluster": {"server": server}}],
        "users": [{"name": "test", "user": {"exec": exec}}],
    });
    let kubeconfig: Kubeconfig = serde_json::from_value(kubeconfig).unwrap();
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default())
        .await
        .unwrap();
    config.proxy_url = None;
    Cozystack::from_config(config)
}

/// Answers one request, and returns its head.
fn serve_once(body: &'static str) -> (String, thread::JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head = lines.take_while(|line| !line.is_empty()).collect();
        write!(
            stream,
            "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        head
    });
    (url, server)
}

const LOGIN: &str = r#"echo '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":"hunter-two"}}'"#;

#[tokio::test]
async fn an_exec_login_is_used() {
    let (url, server) = serve_once(r#"{"items":[{"metadata":{"name":"tenant-acme"}}]}"#);
    let cozy = connect(&url, LOGIN).await.unwrap();
    assert_eq!(cozy.tenant_namespaces().await.unwrap(), ["tenant-acme"]);
    assert!(server.join().unwrap().contains("Bearer hunter-two"));
}

#[tokio::test]
async fn an_unreadable_answer_is_not_quoted() {
    let (url, _server) = serve_once(r#"{"items":"hunter-two"}"#);
    let error = connect(&url, LOGIN)
        .await
        .unwrap()
        .tenant_namespaces()
        .await
        .unwrap_err();
    assert!(
        matches!(error, Error::BadAnswer { .. }) && !format!("{error:?}").contains("hunter"),
        "{error:?}"
    );
}

#[tokio::test]
async fn a_failed_login_is_not_quoted() {
    let (url, _server) = serve_once("{}");
    let error = connect(&url, &format!("{LOGIN}; exit 1"))
        .await
        .unwrap_err();
    let shown = format!("{error} {error:?}");
    assert!(
        matches!(error, Error::Config { .. })
            && shown.contains("exit")
            && !shown.contains("hunter"),
        "{shown}"
    );
}

#[tokio::test]
async fn a_login_that_fails_at_renewal_is_neither_quoted_nor_repeated() {
    let (url, _server) = serve_once("{}");
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("broken");
    let expired = LOGIN.replace(
        r#""token""#,
        r#""expirationTimestamp":"2001-01-01T00:00:00Z","token""#,
    );
    let script = format!("{expired}; if [ -e {broken:?} ]; then echo >>{broken:?}; exit 1; fi");
    let cozy = connect(&url, &script).await.unwrap();
    std::fs::write(&broken, "").unwrap();
    let error = cozy.tenant_namespaces().await.unwrap_err();
    assert!(
        matches!(error, Error::Unauthorized { .. }) && !format!("{error:?}").contains("hunter"),
        "{error:?}"
    );
    assert_eq!(std::fs::read_to_string(broken).unwrap(), "\n");
}

#[tokio::test]
async fn a_refused_token_is_replaced_once() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let token = folder.path().join("token");
    std::fs::write(&token, "old").unwrap();
    let script = LOGIN.replace("hunter-two", &format!("'$(cat {token:?})'"));
    let cozy = connect(&url, &script).await.unwrap();
    std::fs::write(&token, "new").unwrap();

    let server = thread::spawn(move || {
        ["401 No", "200 OK", "401 No", "401 No"].map(|status| {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: String = lines.take_while(|line| !line.is_empty()).collect();
            let rest = "connection: close\r\ncontent-length: 2\r\n\r\n{}";
            write!(stream, "HTTP/1.1 {status}\r\n{rest}").unwrap();
            head.contains("Bearer new")
        })
    });
    cozy.tenant_namespaces().await.unwrap();
    let refused = cozy.tenant_namespaces().await;
    assert!(
        matches!(refused, Err(Error::Unauthorized { .. })),
        "{refused:?}"
    );
    assert_eq!(server.join().unwrap(), [false, true, true, true]);
}
