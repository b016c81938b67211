//! Turns manifests into what is sent, reads into manifests, and old manifests into new ones. It
//! also tells what a change does and what an application takes. It needs no cluster.
//!
//! `kubectl get redises -o yaml | cargo run --example spec -- import -`

#[path = "../cli/mod.rs"]
mod cli;
mod models;

use std::{collections::BTreeSet, io::Write, iter, path::PathBuf, process::ExitCode, slice};

use anyhow::ensure;
use clap::{Args, Parser};
use cli::{CatalogArgs, Status};
use cozystack::{
    Application, DynamicApp, Path, PlatformVersion,
    schema::printable_json,
    validate::{
        Document, Finding, Footprint, FootprintError, Impact, ManifestError, Manifests, Upgrade,
        Validator, manifest_schema,
    },
};
use models::{Job, Models};
use serde_json::Value;

/// Prints applications as JSON, one a line, secrets included.
#[derive(Parser)]
#[command(
    name = "spec",
    after_help = "Exit status: 0 fine, 1 errors found, 2 could not run."
)]
enum Command {
    /// Print each application as a create would send it
    Expand(Inputs),
    /// Make a configuration of each application that was read from a cluster
    Import(Inputs),
    /// Print each configuration as it now stands, given what a read shows
    Flatten {
        #[command(flatten)]
        catalog: CatalogArgs,
        /// The configurations, paired with the reads by position
        #[arg(long, value_name = "PATH")]
        configured: PathBuf,
        /// The reads: a file, a folder, or - for standard input
        path: PathBuf,
    },
    /// Convert manifests to a later release, with a report on standard error
    Upgrade {
        /// The release that they were written for: 1.6, 1.7, next, or a patch such as 1.6.2
        #[arg(long, value_name = "R")]
        from: PlatformVersion,
        /// The release to convert them to
        #[arg(long, value_name = "R")]
        to: PlatformVersion,
        /// ApplicationDefinitions that add or replace kinds in both releases
        #[arg(long, value_name = "DIR")]
        definitions: Vec<PathBuf>,
        /// A file, a folder, or - for standard input
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print what each update does: rolls, restarts, immutable changes, lost data and findings
    Impact {
        #[command(flatten)]
        catalog: CatalogArgs,
        /// The applications as they are stored, paired with the new ones by position
        #[arg(long, value_name = "PATH")]
        before: PathBuf,
        /// The applications as they would be stored: a file, a folder, or - for standard input
        path: PathBuf,
    },
    /// Print the CPU, memory, storage and load balancers of each application, without validating it
    Footprint {
        #[command(flatten)]
        catalog: CatalogArgs,
        /// A file, a folder, or - for standard input
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print a JSON Schema of the release's manifests, for an editor
    Schema(CatalogArgs),
}

#[derive(Args)]
struct Inputs {
    #[command(flatten)]
    catalog: CatalogArgs,
    /// Add no default and remove none
    #[arg(long)]
    exact: bool,
    /// A file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

fn main() -> ExitCode {
    cli::finish(match Command::parse() {
        Command::Expand(inputs) => each(
            &inputs,
            Job::Expand {
                exact: inputs.exact,
            },
        ),
        Command::Import(inputs) => each(
            &inputs,
            Job::Import {
                exact: inputs.exact,
            },
        ),
        Command::Flatten {
            catalog,
            configured,
            path,
        } => flatten(&catalog, &configured, &path),
        Command::Upgrade {
            from,
            to,
            definitions,
            paths,
        } => {
            let of = |release| CatalogArgs {
                release,
                definitions: definitions.clone(),
            };
            upgrade(&of(from), &of(to), &paths)
        }
        Command::Impact {
            catalog,
            before,
            path,
        } => impact(&catalog, &before, &path),
        Command::Footprint { catalog, paths } => footprint(&catalog, &paths),
        Command::Schema(catalog) => schema(&catalog),
    })
}

fn each(inputs: &Inputs, job: Job<'_>) -> anyhow::Result<Status> {
    let models = Models::new(&inputs.catalog)?;
    let manifests = cli::read(&inputs.paths)?;
    print(applications(&manifests).map(|document| models.run(job, &document?)))
}

fn flatten(catalog: &CatalogArgs, configured: &PathBuf, reads: &PathBuf) -> anyhow::Result<Status> {
    let models = Models::new(catalog)?;
    let pairs = pairs(configured, reads)?;
    print(
        pairs
            .iter()
            .map(|(configured, read)| models.run(Job::Flatten { configured }, read)),
    )
}

fn impact(catalog: &CatalogArgs, before: &PathBuf, after: &PathBuf) -> anyhow::Result<Status> {
    let validator = Validator::new(catalog.catalog()?);
    print(pairs(before, after)?.iter().map(|(old, document)| {
        let new = document.to_application()?;
        let catalog = validator.catalog();
        let mut line = serde_json::to_value(Impact::of_change(catalog, old, &new))?;
        // With its kept fields written out, the validator too takes the spec for what is stored.
        let stored = new.expand(catalog).unwrap_or(new);
        let findings = validator.check_write(&stored, Some(old), &[]);
        line["errors"] = rule_ids(findings.errors());
        line["warnings"] = rule_ids(findings.warnings());
        Ok(line)
    }))
}

fn rule_ids<'a>(findings: impl Iterator<Item = &'a Finding>) -> Value {
    let ids: BTreeSet<_> = findings.map(|finding| finding.rule.as_str()).collect();
    ids.into_iter().collect()
}

fn footprint(catalog: &CatalogArgs, paths: &[PathBuf]) -> anyhow::Result<Status> {
    let (catalog, manifests) = (catalog.catalog()?, cli::read(paths)?);
    print(applications(&manifests).map(|document| {
        let document = document?;
        let footprint = Footprint::of(&catalog, &document.to_application()?).map_err(|error| {
            let place = match &error {
                FootprintError::Value { path, .. } => document.locate(path),
                _ => document.locate(&Path::root().key("kind")),
            };
            anyhow::Error::new(error).context(place)
        })?;
        Ok(serde_json::to_value(footprint)?)
    }))
}

/// The applications of two inputs, paired by position.
fn pairs(first: &PathBuf, second: &PathBuf) -> anyhow::Result<Vec<(DynamicApp, Document)>> {
    let first = cli::read(slice::from_ref(first))?.applications()?;
    let second = cli::read(slice::from_ref(second))?;
    let second = applications(&second).collect::<Result<Vec<_>, _>>()?;
    ensure!(
        first.len() == second.len(),
        "cannot pair {} applications with {}; give as many of each, in the same order",
        first.len(),
        second.len()
    );
    Ok(first.into_iter().zip(second).collect())
}

fn upgrade(from: &CatalogArgs, to: &CatalogArgs, paths: &[PathBuf]) -> anyhow::Result<Status> {
    let upgrade = Upgrade::new(from.catalog()?, to.catalog()?)?;
    // A document that is left out could be a pool or its cluster, so any fault stops the run.
    let documents = cli::read(paths)?
        .documents()
        .collect::<Result<Vec<_>, _>>()?;
    let sources: Vec<_> = documents
        .iter()
        .filter(|each| each.is_application())
        .collect();
    let given = sources
        .iter()
        .map(|each| each.to_application())
        .collect::<Result<Vec<_>, _>>()?;
    let conversion = upgrade.convert(&given);

    let mut converted = (0..given.len()).map(|position| conversion.made_from(position));
    let objects = documents
        .iter()
        .flat_map(|document| match document.is_application() {
            true => converted
                .next()
                .into_iter()
                .flatten()
                .map(DynamicApp::to_json)
                .collect(),
            false => vec![document.to_json()],
        });
    print(objects.map(Ok))?;
    for note in conversion.report().notes() {
        cli::note(format_args!(
            "{}: {note}",
            sources[note.source].locate(&note.source_path)
        ));
    }
    Ok(if conversion.report().has_errors() {
        Status::Refused
    } else {
        Status::Fine
    })
}

fn schema(catalog: &CatalogArgs) -> anyhow::Result<Status> {
    print(iter::once(Ok(manifest_schema(&catalog.catalog()?))))
}

fn applications(manifests: &Manifests) -> impl Iterator<Item = Result<Document, ManifestError>> {
    manifests
        .documents()
        .filter(|each| each.as_ref().map_or(true, Document::is_application))
}

/// Prints every object that came through, and why the others did not.
fn print(outcomes: impl Iterator<Item = anyhow::Result<Value>>) -> anyhow::Result<Status> {
    let (mut out, mut status) = (cli::stdout(), Status::Fine);
    for outcome in outcomes {
        match outcome {
            Ok(object) => writeln!(out, "{}", printable_json(&object.to_string()))?,
            Err(error) => {
                cli::note(format_args!("error: {error:#}"));
                status = Status::Refused;
            }
        }
    }
    out.flush()?;
    Ok(status)
}
