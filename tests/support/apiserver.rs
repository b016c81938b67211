//! A real etcd and kube-apiserver on 127.0.0.1, from the folder in `COZYSTACK_TEST_KUBE_BIN`.
//!
//! No controller runs: a Namespace never finishes terminating, and nothing gets a status unless
//! the test writes one.

use std::{
    env,
    fs::{self, File},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use k8s_openapi::api::core::v1::Namespace;
use kube::{Api, Client, Config, config::Kubeconfig};
use serde_json::{Value, json};

/// A user who has no rights until a test binds a role to this name.
pub const GUEST: &str = "guest";
const ADMIN: &str = "admin";
const START_TIMEOUT: Duration = Duration::from_secs(180);

/// Runs both servers until its input closes. A static is never dropped, but the end of the test
/// process closes that pipe, whether it returns, panics or is killed.
const SUPERVISOR: &str = r#"
trap '' INT
"$BIN/etcd" --data-dir=etcd --name=test \
    --listen-client-urls="$ETCD" --advertise-client-urls="$ETCD" \
    --listen-peer-urls="$PEER" --initial-advertise-peer-urls="$PEER" \
    --initial-cluster="test=$PEER" >etcd.log 2>&1 &
etcd=$!
"$BIN/kube-apiserver" --etcd-servers="$ETCD" --watch-cache=false \
    --bind-address=127.0.0.1 --secure-port="$PORT" --cert-dir=certs \
    --advertise-address=127.0.0.1 --endpoint-reconciler-type=none \
    --service-cluster-ip-range=10.96.0.0/16 \
    --token-auth-file=tokens.csv --authorization-mode=RBAC \
    --disable-admission-plugins=ServiceAccount \
    --service-account-issuer=test \
    --service-account-key-file=certs/apiserver.key \
    --service-account-signing-key-file=certs/apiserver.key >kube-apiserver.log 2>&1 &
apiserver=$!
read -r _
kill -9 "$apiserver" "$etcd"
wait
rm -rf "$FOLDER"
"#;

/// A running API server. Dropping it stops it, and so does the end of the process.
pub struct ApiServer {
    supervisor: Child,
    folder: PathBuf,
    port: u16,
    secret: u128,
}

impl ApiServer {
    /// The one server that the tests of a binary share. Give each test its own
    /// [`namespace`](Self::namespace).
    pub fn shared() -> &'static Self {
        static SERVER: OnceLock<ApiServer> = OnceLock::new();
        SERVER.get_or_init(Self::start)
    }

    /// Starts a server and blocks until it is ready.
    pub fn start() -> Self {
        let binaries = Self::binaries();
        let folder = tempfile::tempdir().unwrap().keep();
        let secret = fastrand::u128(..);
        let tokens = format!(
            "{ADMIN}-{secret},{ADMIN},1,system:masters\n{GUEST}-{secret},{GUEST},2,guests\n"
        );
        fs::write(folder.join("tokens.csv"), tokens).unwrap();
        let [etcd, peer, port] = free_ports();
        let supervisor = Command::new("sh")
            .args(["-c", SUPERVISOR])
            .current_dir(&folder)
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap_or_default())
            .env("BIN", binaries)
            .env("FOLDER", &folder)
            .env("ETCD", format!("http://127.0.0.1:{etcd}"))
            .env("PEER", format!("http://127.0.0.1:{peer}"))
            .env("PORT", port.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(folder.join("supervisor.log")).unwrap())
            .spawn()
            .unwrap();
        let server = Self {
            supervisor,
            folder,
            port,
            secret,
        };
        fs::write(server.kubeconfig(), server.access(ADMIN).to_string()).unwrap();
        // The caller may be inside a runtime, perhaps with a paused clock.
        thread::scope(|scope| drop(scope.spawn(|| server.wait_until_ready())));
        server
    }

    /// The folder of `etcd`, `kube-apiserver` and `kubectl`.
    pub fn binaries() -> PathBuf {
        let folder = env::var_os("COZYSTACK_TEST_KUBE_BIN").expect("set COZYSTACK_TEST_KUBE_BIN");
        let folder = Path::new(&folder).canonicalize().unwrap();
        for binary in ["etcd", "kube-apiserver"] {
            let found = folder.join(binary).is_file();
            assert!(found, "{} has no {binary}", folder.display());
        }
        folder
    }

    /// An administrator's configuration.
    pub async fn config(&self) -> Config {
        self.config_of(ADMIN).await
    }

    /// An administrator's client. It belongs to the runtime that made it.
    pub async fn client(&self) -> Client {
        Client::try_from(self.config().await).unwrap()
    }

    /// The client of [`GUEST`].
    pub async fn guest_client(&self) -> Client {
        Client::try_from(self.config_of(GUEST).await).unwrap()
    }

    /// An administrator's kubeconfig file.
    pub fn kubeconfig(&self) -> PathBuf {
        self.folder.join("kubeconfig")
    }

    /// `kubectl`, aimed at this server, with no settings or cache outside the server's folder.
    pub fn kubectl(&self) -> Command {
        let mut kubectl = Command::new(Self::binaries().join("kubectl"));
        kubectl.env("HOME", &self.folder);
        kubectl.env("KUBECONFIG", self.kubeconfig());
        kubectl
    }

    /// Creates a namespace that no other test has, and returns its name.
    pub async fn namespace(&self, stem: &str) -> String {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{stem}-{}", MADE.fetch_add(1, Ordering::Relaxed));
        let mut namespace = Namespace::default();
        namespace.metadata.name = Some(name.clone());
        let namespaces = Api::all(self.client().await);
        let options = Default::default();
        namespaces.create(&options, &namespace).await.unwrap();
        name
    }

    fn access(&self, user: &str) -> Value {
        json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": user}}],
            "users": [{"name": user, "user": {"token": format!("{user}-{}", self.secret)}}],
            "clusters": [{"name": "test", "cluster": {
                "server": format!("https://127.0.0.1:{}", self.port),
                "certificate-authority": self.folder.join("certs/apiserver.crt"),
            }}],
        })
    }

    async fn config_of(&self, user: &str) -> Config {
        let file: Kubeconfig = serde_json::from_value(self.access(user)).unwrap();
        let config = Config::from_custom_kubeconfig(file, &Default::default()).await;
        let mut config = config.unwrap();
        config.proxy_url = None;
        config.default_retry = false;
        config
    }

    #[tokio::main(flavor = "current_thread")]
    async fn wait_until_ready(&self) {
        let started = Instant::now();
        while !self.is_ready().await {
            if started.elapsed() > START_TIMEOUT {
                let logs = ["supervisor.log", "etcd.log", "kube-apiserver.log"]
                    .map(|log| fs::read_to_string(self.folder.join(log)).unwrap_or_default());
                panic!("the API server did not start:\n{}", logs.join("\n"));
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    }

    async fn is_ready(&self) -> bool {
        // The key is written after the certificate, so the certificate is whole by then.
        if !self.folder.join("certs/apiserver.key").exists() {
            return false;
        }
        let request = http::Request::get("/readyz").body(Vec::new()).unwrap();
        self.client().await.request_text(request).await.is_ok()
    }
}

impl Drop for ApiServer {
    fn drop(&mut self) {
        // Waiting closes the supervisor's input first.
        let _ = self.supervisor.wait();
    }
}

fn free_ports() -> [u16; 3] {
    let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.map(|listener| listener.local_addr().unwrap().port())
}
