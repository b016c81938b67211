use std::{
    fmt,
    io::Read,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{
    error::{InvalidGlob, ReadError},
    file::{File, Role},
    folder, kustomize,
};

/// The files of a checkout, for [`Validator::lint_repository`](crate::Validator::lint_repository).
///
/// Unlike [`Manifests`](crate::Manifests), it leaves out what git ignores and what you exclude. It
/// gives no objects, since a sync would prune each one that was left out.
///
/// ```no_run
/// use cozystack::validate::{LintOptions, Repository, Validator};
/// use cozystack::{Release, catalog};
///
/// let mut repository = Repository::excluding(["vendor/", "*.example.yaml"])?;
/// repository.add_path(".")?;
///
/// let validator = Validator::new(catalog::builtin(Release::V1_7));
/// let report = validator.lint_repository(&repository, &LintOptions::default());
/// println!("{}", report.summary());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Repository {
    pub(crate) files: Vec<Arc<File>>,
    excluded: Option<Gitignore>,
}

impl Repository {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// No files yet, and none that match these globs will be added. A glob is written as in a
    /// `.gitignore`, and counts from the working directory or from a folder that is added.
    ///
    /// # Errors
    ///
    /// A glob cannot be parsed.
    pub fn excluding(globs: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, InvalidGlob> {
        let mut excluded = GitignoreBuilder::new("");
        excluded.allow_unclosed_class(false);
        for glob in globs {
            let glob = glob.as_ref();
            let glob = glob
                .strip_prefix('.')
                .filter(|rest| rest.starts_with('/'))
                .unwrap_or(glob);
            excluded.add_line(None, glob).map_err(InvalidGlob::new)?;
        }
        Ok(Self {
            files: Vec::new(),
            excluded: Some(excluded.build().map_err(InvalidGlob::new)?),
        })
    }

    /// Adds a file, or the `.yaml`, `.yml` and `.json` files below a folder, sorted by name.
    ///
    /// # Errors
    ///
    /// A folder has no such file, or something cannot be read. All that could be read is added even
    /// then.
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<(), ReadError> {
        let path = path.as_ref();
        let excluded = self.excluded.clone().unwrap_or_else(Gitignore::empty);
        if matches(&excluded, path, path.is_dir()) {
            return Ok(());
        }
        self.add_kustomization_above(path);
        if !path.is_dir() {
            self.files.push(File::open(path, Role::Named)?);
            return Ok(());
        }
        let is_checkout = ancestors(path).any(|folder| folder.join(".git").exists());
        let root = path.to_owned();
        let mut walk = folder::walk(path);
        // Outside a checkout, nothing tells which `.gitignore` above the folder would count.
        walk.git_ignore(true)
            .git_exclude(true)
            .git_global(is_checkout)
            .require_git(is_checkout)
            .parents(is_checkout)
            .filter_entry(move |entry| {
                let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
                let inside = entry.path().strip_prefix(&root).unwrap_or(entry.path());
                !matches(&excluded, entry.path(), is_folder)
                    && !matches(&excluded, inside, is_folder)
            });
        folder::read(path, &walk, &mut self.files)
    }

    /// Adds all that a reader gives, such as standard input.
    ///
    /// # Errors
    ///
    /// The reader fails.
    pub fn add_reader(
        &mut self,
        name: impl Into<String>,
        reader: impl Read,
    ) -> Result<(), ReadError> {
        self.files.push(File::read(name.into(), reader)?);
        Ok(())
    }

    /// A commit hook names single files, and only their kustomization knows which are patches.
    fn add_kustomization_above(&mut self, path: &Path) {
        let in_folder = |folder: PathBuf| kustomize::FILE_NAMES.map(|name| folder.join(name));
        let mut candidates = ancestors(path).skip(1).flat_map(in_folder);
        let Some(nearest) = candidates.find(|file| file.is_file()) else {
            return;
        };
        if !self
            .files
            .iter()
            .any(|file| file.path.as_ref() == Some(&nearest))
        {
            self.files.extend(File::open(&nearest, Role::Context).ok());
        }
    }
}

/// The real path, then each folder above it.
fn ancestors(path: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(path.canonicalize().ok(), |path| {
        Some(path.parent()?.to_owned())
    })
}

fn matches(globs: &Gitignore, path: &Path, is_folder: bool) -> bool {
    let mut path = path.components();
    while let Some(Component::Prefix(_) | Component::RootDir | Component::CurDir) =
        path.clone().next()
    {
        path.next();
    }
    let path = path.as_path();
    !path.as_os_str().is_empty()
        && globs
            .matched_path_or_any_parents(path, is_folder)
            .is_ignore()
}

impl fmt::Debug for Repository {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.files.iter().map(|file| &file.source.name).collect();
        f.debug_struct("Repository").field("files", &names).finish()
    }
}
