//! Makes a cluster match a set of manifests: shows the diff, applies, waits and prunes.
//!
//! `cargo run --example sync -- --inventory tenant-acme/shop --store labels --dry-run deploy/`

mod cli;

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use clap::{Parser, ValueEnum};
use cli::Status;
use cozystack::{
    client::{
        self, Allow, Cozystack,
        sync::{Blocker, Error, Event, Inventory, Lift, Policy, Reason, Syncer},
    },
    schema::printable_json,
    validate::{Colour, Document},
};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use k8s_openapi::jiff::SignedDuration;

/// Makes the kubeconfig's cluster match a set of manifests.
#[derive(Parser)]
#[command(
    name = "sync",
    after_help = "Objects that name no namespace go into the inventory's.\n\
                  Exit status: 0 fine, 1 errors found or a change refused, 2 could not run, \
                  3 changes pending under --exit-code."
)]
struct Args {
    /// The inventory, which names the set from one sync to the next
    #[arg(long, value_name = "NS/NAME", value_parser = namespace_and_name)]
    inventory: (String, String),
    /// Where the inventory is stored; a tenant may only use labels
    #[arg(long, default_value = "configmap")]
    store: Store,
    /// Show the diff and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Exit with 3 if the dry run finds changes
    #[arg(long, requires = "dry_run")]
    exit_code: bool,
    /// Do not delete the objects that have left the set
    #[arg(long)]
    no_prune: bool,
    /// Which existing objects the set may take over
    #[arg(long, default_value = "must-match")]
    policy: Adoption,
    /// Take over the fields that another manager has set differently
    #[arg(long)]
    force_conflicts: bool,
    /// Make changes and deletions that destroy stored data
    #[arg(long)]
    allow_data_loss: bool,
    /// Make changes to fields that the schema calls immutable
    #[arg(long)]
    allow_immutable_change: bool,
    /// The manager of server-side apply, such as that of a tool that is taken over from
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,
    /// Do not wait until the set is ready and what is pruned is gone
    #[arg(long)]
    no_wait: bool,
    /// The limit on each wait, such as 90s, 5m or 1h30m [default: 15m, and 10m for what is pruned]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
    /// Print the plan as one line of JSON, and the progress on standard error
    #[arg(long)]
    json: bool,
    /// A file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Store {
    Configmap,
    Labels,
}

#[derive(Clone, Copy, ValueEnum)]
enum Adoption {
    MustMatch,
    AdoptIfNoInventory,
    AdoptAll,
}

fn namespace_and_name(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('/');
    let (namespace, name) = parts.ok_or("write it as NS/NAME, such as tenant-acme/shop")?;
    Ok((namespace.to_owned(), name.to_owned()))
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let parsed = text.parse::<SignedDuration>().ok();
    let positive = parsed.and_then(|it| it.try_into().ok());
    positive.ok_or("write it with a unit, such as 90s, 5m or 1h30m")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    cli::finish(sync(Args::parse()).await)
}

async fn sync(args: Args) -> anyhow::Result<Status> {
    let manifests = cli::read(&args.paths)?;
    let documents: Vec<_> = manifests.documents().collect::<Result<_, _>>()?;
    let objects: Vec<_> = documents.iter().map(Document::to_json).collect();
    let screen = Screen::new(args.json);
    let bar = screen.bar.clone();
    let cozy = Cozystack::connect().await?.on_warning(move |warning| {
        bar.suspend(|| cli::note(format_args!("warning: {warning}")));
    });
    let bar = screen.bar.clone();
    let syncer = args.syncer(&cozy).on_event(move |event| screen.show(event));

    let outcome = async {
        if !args.json {
            return syncer.run(&objects).await.map(|plan| plan.has_changes());
        }
        let plan = syncer.plan(&objects).await?;
        let report = serde_json::json!(plan).to_string();
        bar.suspend(|| writeln!(cli::stdout(), "{}", printable_json(&report)).ok());
        plan.apply().await.map(|()| plan.has_changes())
    };
    let outcome = outcome.await;
    bar.finish_and_clear();
    match outcome {
        Ok(true) if args.exit_code => Ok(Status::Pending),
        Ok(_) => Ok(Status::Fine),
        Err(error) => explain(error, &documents),
    }
}

impl Args {
    fn syncer(&self, cozy: &Cozystack) -> Syncer {
        let (namespace, name) = &self.inventory;
        let inventory = match self.store {
            Store::Configmap => Inventory::config_map(namespace, name),
            Store::Labels => Inventory::labels(namespace, name),
        };
        let policy = match self.policy {
            Adoption::MustMatch => Policy::MustMatch,
            Adoption::AdoptIfNoInventory => Policy::AdoptIfNoInventory,
            Adoption::AdoptAll => Policy::AdoptAll,
        };
        let mut syncer = (cozy.sync(inventory).policy(policy))
            .dry_run(self.dry_run)
            .prune(!self.no_prune)
            .force_conflicts(self.force_conflicts)
            .wait(!self.no_wait);
        if let Some(manager) = &self.field_manager {
            syncer = syncer.field_manager(manager);
        }
        if let Some(timeout) = self.timeout {
            syncer = syncer.reconcile_timeout(timeout).prune_timeout(timeout);
        }
        let dangers = [
            (self.allow_data_loss, Allow::DataLoss),
            (self.allow_immutable_change, Allow::ImmutableChange),
            (policy == Policy::AdoptAll, Allow::OtherOwner),
        ];
        let allowed = dangers.into_iter().filter(|(is_allowed, _)| *is_allowed);
        allowed.fold(syncer, |syncer, (_, danger)| syncer.allowing(danger))
    }
}

/// Tells a failure in terms of files and flags, unless it means that the command could not run.
fn explain(error: Error, documents: &[Document]) -> anyhow::Result<Status> {
    let is_cut_off = |(_, error): &(_, client::Error)| {
        use client::Error::{Connection, Unauthorized};
        matches!(error, Connection { .. } | Unauthorized { .. })
    };
    match &error {
        Error::Refused(blockers) => {
            blockers.iter().for_each(|it| refuse(it, documents));
            cli::note("error: the sync is refused, and nothing was written");
        }
        Error::Manifest {
            position, reason, ..
        } => {
            let place = documents[*position].locate(&cozystack::Path::root());
            cli::note(format_args!("error: {place}: {reason}"));
        }
        Error::EmptySet => cli::note(
            "error: the set is empty, and syncing it would prune everything (--no-prune lifts this refusal)",
        ),
        Error::Failed(failures) if failures.iter().any(is_cut_off) => return Err(error.into()),
        Error::Inventory { .. } | Error::Client(_) => return Err(error.into()),
        _ => cli::note(format_args!("error: {error}")),
    }
    Ok(Status::Refused)
}

fn refuse(Blocker { object, reason, .. }: &Blocker, documents: &[Document]) {
    if let Reason::Invalid(findings) = reason {
        for mut finding in findings.clone() {
            finding.location = finding.object.map(|at| documents[at].locate(&finding.path));
            cli::note(finding);
        }
        return;
    }
    let flag = match reason.lifted_by() {
        Some(Lift::Policy(Policy::AdoptAll) | Lift::Allow(Allow::OtherOwner)) => {
            "--policy adopt-all"
        }
        Some(Lift::Policy(_)) => "--policy adopt-if-no-inventory",
        Some(Lift::ForceConflicts) => "--force-conflicts",
        Some(Lift::Allow(Allow::DataLoss)) => "--allow-data-loss",
        Some(Lift::Allow(Allow::ImmutableChange)) => "--allow-immutable-change",
        Some(Lift::NoPrune | Lift::Allow(Allow::InUse)) => "--no-prune",
        _ => return cli::note(format_args!("refused: {object}: {reason}")),
    };
    cli::note(format_args!(
        "refused: {object}: {reason} ({flag} lifts this refusal)"
    ));
}

/// The log, with a progress bar below it on a terminal.
struct Screen {
    bar: ProgressBar,
    colour: Colour,
    json: bool,
}

impl Screen {
    fn new(json: bool) -> Self {
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
        if io::stdout().is_terminal() && io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} {elapsed:>4} {wide_msg}");
            bar.set_style(style.expect("the template is valid"));
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        let colour = cli::colour();
        Self { bar, colour, json }
    }

    fn show(&self, event: &Event<'_>) {
        let bar = &self.bar;
        match event {
            Event::Applying { total, .. } | Event::Pruning { total, .. } => {
                bar.set_length(*total as u64);
                bar.set_position(0);
            }
            Event::Applied { .. } => bar.inc(1),
            Event::Planned(_) if self.json => return,
            _ => {}
        }
        let text = event.to_string();
        match (event, bar.length()) {
            (Event::Applied { .. }, Some(total)) => {
                bar.set_message(format!("{}/{total} {text}", bar.position()));
            }
            (Event::Comparing | Event::Waiting { .. }, _) => bar.set_message(text.clone()),
            _ => {}
        }
        bar.suspend(|| match self.json {
            true => cli::note(&text),
            false => {
                let mut out = cli::stdout();
                for line in text.lines() {
                    let style = self.style(event, line);
                    writeln!(out, "{style}{line}{style:#}").ok();
                }
            }
        });
    }

    fn style(&self, event: &Event<'_>, line: &str) -> Style {
        match (event, line.chars().next()) {
            _ if self.colour == Colour::Plain => Style::new(),
            (Event::Planned(_), Some('+')) | (Event::Ready(_) | Event::Done, _) => {
                AnsiColor::Green.on_default()
            }
            (Event::Planned(_), Some('-')) => AnsiColor::Red.on_default(),
            (Event::Planned(_), Some('@')) => AnsiColor::Cyan.on_default(),
            (Event::Planned(_), Some('!'))
            | (Event::Warning(_) | Event::Kept(_) | Event::Unavailable { .. }, _) => {
                AnsiColor::Yellow.on_default()
            }
            (_, Some('<')) => Style::new().bold(),
            _ => Style::new(),
        }
    }
}
