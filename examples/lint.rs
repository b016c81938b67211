//! Finds what Cozystack would refuse or silently ignore in manifest files, with no cluster.
//!
//! `cargo run --example lint -- --release 1.7 deploy/`

mod cli;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::bail;
use clap::Parser;
use cli::Status;
use cozystack::validate::{LintOptions, Repository, Validator};

/// Finds what Cozystack would refuse or silently ignore in manifest files.
#[derive(Parser)]
#[command(
    name = "lint",
    after_help = "Exit status: 0 no errors, 1 errors found, 2 could not run."
)]
struct Args {
    #[command(flatten)]
    catalog: cli::CatalogArgs,
    /// The namespace of objects that name none
    #[arg(long, short, value_name = "NS")]
    namespace: Option<String>,
    /// Check every object alone, not the input as one set
    #[arg(long)]
    each: bool,
    /// Silence a rule
    #[arg(long, value_name = "RULE")]
    allow: Vec<String>,
    /// Make a rule's findings errors
    #[arg(long, value_name = "RULE")]
    deny: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out files and folders, written as in a .gitignore
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Print one finding a line, as JSON
    #[arg(long)]
    json: bool,
    /// Print findings as annotations for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// A file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

fn main() -> ExitCode {
    cli::finish(lint(Args::parse()))
}

fn lint(args: Args) -> anyhow::Result<Status> {
    let validator = Validator::new(args.catalog.catalog()?);
    let validator = args.allow.iter().fold(validator, Validator::allow);
    let validator = args.deny.iter().fold(validator, Validator::deny);
    if let Some(unknown) = validator.unknown_rules().first() {
        bail!("{unknown}");
    }
    let mut repository = Repository::excluding(&args.exclude)?;
    let add = |path: &PathBuf| match path.to_str() {
        Some("-") => repository.add_reader("-", io::stdin()).err(),
        _ => repository.add_path(path).err(),
    };
    let unreadable: Vec<_> = args.paths.iter().filter_map(add).collect();
    let mut options = LintOptions::default();
    options.namespace = args.namespace;
    options.each = args.each;
    let report = validator.lint_repository(&repository, &options);

    let mut out = cli::stdout();
    if args.json {
        write!(out, "{}", report.json_lines())?;
    } else if args.github {
        write!(out, "{}", report.github_annotations())?;
    } else {
        write!(out, "{}", report.render(cli::colour()))?;
    }
    out.flush()?;
    if !args.json {
        cli::note(report.summary());
    }

    for failure in &unreadable {
        cli::note(format_args!("error: {failure}"));
    }
    let has_failed = report.has_errors() || args.strict && !report.findings().is_empty();
    Ok(match (unreadable.is_empty(), has_failed) {
        (false, _) => Status::CouldNotRun,
        (true, true) => Status::Refused,
        (true, false) => Status::Fine,
    })
}
