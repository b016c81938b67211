//! Finds what Cozystack would refuse or silently ignore in manifest files, with no cluster.
//!
//! `cargo run --example lint -- --release 1.7 deploy/`

mod cli;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Parser;
use cli::Status;
use cozystack::validate::{LintOptions, Validator};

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
    /// Judge every object alone, not the input as one set
    #[arg(long)]
    each: bool,
    /// Print one finding a line, as JSON
    #[arg(long)]
    json: bool,
    /// A file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

fn main() -> ExitCode {
    cli::finish(lint(Args::parse()))
}

fn lint(args: Args) -> anyhow::Result<Status> {
    let validator = Validator::new(args.catalog.catalog()?);
    let (manifests, unreadable) = cli::read_what_can_be(&args.paths);
    let mut options = LintOptions::default();
    options.namespace = args.namespace;
    options.each = args.each;
    let report = validator.lint(&manifests, &options);

    let mut out = cli::stdout();
    if args.json {
        write!(out, "{}", report.json_lines())?;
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
    Ok(match (unreadable.is_empty(), report.has_errors()) {
        (false, _) => Status::CouldNotRun,
        (true, true) => Status::Refused,
        (true, false) => Status::Fine,
    })
}
