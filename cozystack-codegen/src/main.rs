//! The generator as a command.

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use cozystack_codegen::{Error, Generator};
use cozystack_schema::Release;

/// Generates typed Rust models from Cozystack ApplicationDefinitions.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Files, folders or Cozystack checkouts that hold definitions; - is standard input
    definitions: Vec<PathBuf>,
    /// The folder of the module to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Generate only this kind; may be repeated
    #[arg(long)]
    kind: Vec<String>,
    /// An overlay file, or a folder of them
    #[arg(long, value_name = "PATH")]
    overlay: Option<PathBuf>,
    /// Write nothing, and exit with 1 if a file is out of date
    #[arg(long)]
    check: bool,
    /// Write the kinds of cozystack-models itself, with these definitions laid over its schemas
    #[arg(long, num_args = 0.., value_name = "RELEASE=PATH", value_parser = release_and_path, conflicts_with = "definitions")]
    builtin: Option<Vec<(Release, PathBuf)>>,
    /// Read CRDs instead, to write the other API groups of cozystack-models itself
    #[arg(long, conflicts_with = "builtin")]
    platform: bool,
}

fn release_and_path(text: &str) -> Result<(Release, PathBuf), String> {
    let (release, path) = text.split_once('=').ok_or("write it as RELEASE=PATH")?;
    Ok((
        release.parse().map_err(|error| format!("{error}"))?,
        path.into(),
    ))
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut generator = arguments
        .definitions
        .into_iter()
        .fold(Generator::new(arguments.out), Generator::definitions);
    generator = arguments
        .overlay
        .into_iter()
        .fold(generator, Generator::overlay);
    generator = arguments.kind.into_iter().fold(generator, Generator::kind);
    if let Some(sources) = arguments.builtin {
        generator = generator.builtin();
        for (release, path) in sources {
            generator = generator.release(release, path);
        }
    }
    if arguments.platform {
        generator = generator.platform();
    }
    let Err(error) = (if arguments.check {
        generator.check()
    } else {
        generator.write()
    }) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::from(if matches!(error, Error::Io { .. }) {
        2
    } else {
        1
    })
}
