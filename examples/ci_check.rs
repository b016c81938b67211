//! A check for a pull request, on the simulator: it lints the manifests under a team's own policy,
//! then shows what each would change, and fails if a write would be refused. It only reads.

use anyhow::{Result, ensure};
use cozystack::{
    Application, Path, Release, catalog,
    client::Cozystack,
    sim::{NAMESPACE, Role, Simulator},
    validate::{Candidate, Colour, Finding, LintOptions, Manifests, Validator},
};

const DEPLOYED: &str = "\
apiVersion: apps.cozystack.io/v1alpha1
kind: Postgres
metadata:
  name: orders
spec:
  size: 20Gi
";

fn policy(validator: Validator) -> Validator {
    validator.deny("trap.unknown-key").with_rule(stays_private)
}

fn stays_private(app: &Candidate<'_>) -> Option<Finding> {
    let path = Path::spec().key("external");
    let is_external = app.effective(&path)?.as_bool()?;
    is_external.then(|| Finding::error("acme.private", path, "use the VPN instead"))
}

/// Whether the manifests may be merged. An error means that the check could not run.
async fn passes(cozy: &Cozystack, manifests: &Manifests) -> Result<bool> {
    // With no cluster at hand: `catalog::builtin(Release::V1_7)`, and only this first half.
    let validator = policy(Validator::new(cozy.catalog().await?));
    let report = validator.lint(manifests, &LintOptions::default().with_namespace(NAMESPACE));
    print!("{}", report.render(Colour::Plain));
    if report.has_errors() {
        return Ok(false);
    }

    let mut passes = true;
    for app in manifests.applications()? {
        let namespace = cozy.namespace(app.namespace().unwrap_or(NAMESPACE));
        let preview = namespace.apps_of_kind(app.kind()).preview(&app).await?;
        println!("{preview}");
        passes &= !preview.findings.has_errors() && preview.refusal(&[]).is_none();
    }
    Ok(passes)
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a cluster: `Cozystack::connect().await?`, and `Manifests::from_path("deploy")?`.
    let sim = Simulator::new(catalog::builtin(Release::V1_7));
    for object in Manifests::from_text("orders.yaml", DEPLOYED).objects()? {
        sim.seed(object)?;
    }
    let cozy = Cozystack::new(sim.client_as(NAMESPACE, Role::View)).with_validator(policy);

    for (change, line, should_pass) in [
        ("grows the volume", "size: 40Gi", true),
        ("shrinks the volume", "size: 10Gi", false),
        ("misspells a key", "sise: 40Gi", false),
        (
            "breaks the team's rule",
            "size: 20Gi\n  external: true",
            false,
        ),
    ] {
        println!("== A pull request that {change}");
        let manifests = Manifests::from_text("orders.yaml", &DEPLOYED.replace("size: 20Gi", line));
        let passed = passes(&cozy, &manifests).await?;
        println!("It {}.\n", if passed { "passes" } else { "fails" });
        ensure!(passed == should_pass);
    }
    ensure!(sim.writes().is_empty(), "{:?}", sim.writes());
    Ok(())
}
