//! What the command-line examples share.
#![allow(dead_code, reason = "no example uses all of it")]

use std::{
    collections::HashSet,
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{anyhow, ensure};
use cozystack::{
    Catalog, PlatformVersion, catalog,
    validate::{Colour, ManifestError, Manifests, ReadError},
};

/// The options that choose a catalog.
#[derive(Debug, clap::Args)]
pub(crate) struct CatalogArgs {
    /// The platform's release: 1.6, 1.7, next, or a patch such as 1.6.2
    #[arg(long, value_name = "R", default_value = "1.7")]
    pub(crate) release: PlatformVersion,
    /// ApplicationDefinitions that add or replace kinds
    #[arg(long, value_name = "DIR")]
    pub(crate) definitions: Vec<PathBuf>,
}

impl CatalogArgs {
    pub(crate) fn catalog(&self) -> anyhow::Result<Catalog> {
        Ok(self.catalog_and_own_kinds()?.0)
    }

    /// The catalog, and the kinds in it that come from `--definitions`.
    pub(crate) fn catalog_and_own_kinds(&self) -> anyhow::Result<(Catalog, HashSet<String>)> {
        let (mut catalog, mut own_kinds) = (catalog::builtin_for(self.release), HashSet::new());
        for path in &self.definitions {
            let definitions = Manifests::from_path(path)?.definitions();
            let definitions = definitions.map_err(|error| anyhow!("--definitions: {error}"))?;
            ensure!(
                !definitions.is_empty(),
                "--definitions: {path:?} holds no ApplicationDefinition"
            );
            own_kinds.extend(definitions.iter().map(|each| each.kind().to_owned()));
            catalog = catalog::extend(catalog, definitions);
        }
        Ok((catalog, own_kinds))
    }
}

/// How a command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Fine = 0,
    /// Errors were found, or a change was refused.
    Refused = 1,
    CouldNotRun = 2,
    /// Changes are pending, and `--exit-code` was given.
    Pending = 3,
}

/// Prints a failure and gives the exit status. A broken manifest is an error found; any other
/// failure means that the command could not run.
pub(crate) fn finish(outcome: anyhow::Result<Status>) -> ExitCode {
    let status = outcome.unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        match error.is::<ManifestError>() {
            true => Status::Refused,
            false => Status::CouldNotRun,
        }
    });
    ExitCode::from(status as u8)
}

/// Reads files, folders, and standard input for `-`.
pub(crate) fn read(paths: &[PathBuf]) -> Result<Manifests, ReadError> {
    let mut manifests = Manifests::new();
    for path in paths {
        match path.to_str() {
            Some("-") => manifests.add_reader("-", io::stdin())?,
            _ => manifests.add_path(path)?,
        }
    }
    Ok(manifests)
}

/// Standard output, buffered until it is flushed.
///
/// Once the reader has gone, as `head` does, the rest is dropped: the command still finishes its
/// work, and ends with its true status.
pub(crate) fn stdout() -> impl Write {
    BufWriter::new(UntilClosed(io::stdout()))
}

/// Whether standard output takes colour, by its terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn colour() -> Colour {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => Colour::Plain,
        _ => Colour::Ansi,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn note(line: impl std::fmt::Display) {
    writeln!(io::stderr(), "{line}").ok();
}

struct UntilClosed<W>(W);

impl<W: Write> Write for UntilClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(outcome: io::Result<T>, dropped: T) -> io::Result<T> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(dropped),
        outcome => outcome,
    }
}
