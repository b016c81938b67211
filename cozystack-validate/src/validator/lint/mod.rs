//! Runs a validator over manifest files, on every core.

mod object;

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use cozystack_models::catalog;
use cozystack_schema::{Definition, Path};
use rayon::prelude::*;

use self::object::{Checked, Member, ObjectChecker};
use super::Validator;
use crate::{
    Finding, Severity,
    lint::{
        LintOptions, Manifests, Report, Repository,
        entries::{self, Broken, Rereader},
        file::{File, Role},
        groups,
        kustomize::{Layout, Usage, is_kustomization},
        placed::Placed,
        recognise::{self, Meant},
        tally::Tally,
    },
    rule_ids,
    yaml::{self, Position, ProblemKind},
};

/// The documents that one thread takes at a time from a long file.
const DOCUMENTS_AT_ONCE: usize = 64;

impl Validator {
    /// Checks the applications in manifest files, and places each finding at its line.
    ///
    /// A document that cannot be read is a finding too, and hides no other. A file that was found in
    /// a folder, and is no manifest, is skipped. Objects of API groups other than Cozystack's only
    /// have to parse.
    ///
    /// ```
    /// use cozystack::validate::{Colour, LintOptions, Manifests, Validator};
    /// use cozystack::{Release, catalog};
    ///
    /// let text = "apiVersion: apps.cozystack.io/v1alpha1
    /// kind: Redis
    /// metadata: {name: cache}
    /// spec:
    ///   size: 1GB
    /// ";
    /// let validator = Validator::new(catalog::builtin(Release::V1_7));
    /// let report = validator.lint(&Manifests::from_text("cache.yaml", text), &LintOptions::default());
    ///
    /// assert!(report.has_errors());
    /// assert!(report.render(Colour::Plain).to_string().contains("cache.yaml:5:3"));
    /// ```
    pub fn lint(&self, manifests: &Manifests, options: &LintOptions) -> Report {
        run(self, &manifests.files, options)
    }

    /// Like [`lint`](Self::lint), on a checkout without the files that git ignores.
    pub fn lint_repository(&self, repository: &Repository, options: &LintOptions) -> Report {
        run(self, &repository.files, options)
    }
}

fn run(validator: &Validator, files: &[Arc<File>], options: &LintOptions) -> Report {
    let validator = &with_definitions_of(files, validator);
    let layout = &Layout::of(files, validator.catalog());
    let checker = ObjectChecker {
        validator,
        platform: Validator::new(groups::PLATFORM.clone()),
        options,
        layout,
    };
    let check = |(file, usage): (&Arc<File>, &Usage)| check_file(&checker, file, usage);
    let mut by_file: Vec<_> = files.par_iter().zip(&layout.usages).map(check).collect();
    for (position, fragment) in &layout.fragments {
        let (file, checked) = (&files[*position], &mut by_file[*position]);
        if file.role != Role::Context {
            let place =
                |finding| Placed::in_text(file, fragment.document, fragment.position, finding);
            let found = checker.check_patch(&fragment.app, Vec::new());
            checked.found.extend(found.into_iter().map(place));
            checked.tally.patches += 1;
        }
    }
    check_relations(validator, &mut by_file);

    let (mut found, mut tally) = (Vec::new(), Tally::default());
    for mut checked in by_file {
        checked.found.sort_by_key(Placed::order);
        found.extend(without_repeats(checked.found));
        tally += checked.tally;
    }
    if found.is_empty() && tally.objects() == 0 {
        found.extend(nothing_to_check(validator, files));
    }
    if let Some(file) = files.iter().find(|file| file.role != Role::Context) {
        let place = |finding| Placed::in_text(file, 0, Position::START, finding);
        found.splice(..0, validator.unknown_rule_findings().map(place));
    }
    Report::new(validator.catalog().clone(), found, tally)
}

/// A chart's templates count here, since that is where a kind's authors keep its definition.
fn with_definitions_of(files: &[Arc<File>], validator: &Validator) -> Validator {
    let of_file = |file: &Arc<File>| {
        let may_define = file.source.text.contains("ApplicationDefinition");
        let documents = may_define
            .then(|| entries::of_file(file))
            .into_iter()
            .flatten()
            .flatten();
        let definitions = documents.filter(|document| document.is_definition());
        Vec::from_iter(definitions.filter_map(|document| document.to_definition().ok()))
    };
    let definitions: Vec<Definition> = files.par_iter().flat_map_iter(of_file).collect();
    match definitions.is_empty() {
        true => validator.clone(),
        false => validator
            .clone()
            .with_catalog(catalog::extend(validator.catalog().clone(), definitions)),
    }
}

fn check_file(checker: &ObjectChecker<'_>, file: &Arc<File>, usage: &Usage) -> Checked {
    let mut checked = Checked::default();
    if file.role == Role::Context || matches!(usage, Usage::Kustomization) {
        return checked;
    }
    if file.role == Role::ChartTemplate {
        checked.tally.skipped_files = 1;
        return checked;
    }
    let chunks = yaml::chunks(&file.source.text);
    // Documents share the file's budget for aliases, so those with anchors take turns.
    let at_once = match file.source.text.contains('&') {
        true => usize::MAX,
        false => DOCUMENTS_AT_ONCE,
    };
    let check = |chunks: &[yaml::Chunk]| {
        let (mut checked, mut broken) = (Checked::default(), Vec::new());
        for entry in entries::of_chunks(file, chunks.to_vec()) {
            match entry {
                Ok(document) => checker.check(&document, usage, &mut checked),
                Err(fault) => broken.push(fault),
            }
        }
        (checked, broken)
    };
    let mut broken = Vec::from_iter(Broken::if_too_large(file));
    for (part, faults) in chunks.par_chunks(at_once).map(check).collect::<Vec<_>>() {
        checked.append(part);
        broken.extend(faults);
    }
    if matches!(usage, Usage::Patch) {
        // A JSON patch is a list.
        broken.retain(|fault| fault.problem.kind != ProblemKind::NotAnObject);
    } else if file.role == Role::Named && file.source.text.trim().is_empty() && broken.is_empty() {
        checked
            .found
            .extend(empty(checker.validator, file, Severity::Error));
    }
    report_broken(checker.validator, file, broken, &mut checked);
    let is_skipped = checked.tally.objects() == 0 && checked.found.is_empty();
    checked.tally.skipped_files = usize::from(is_skipped && !matches!(usage, Usage::Patch));
    checked
}

fn report_broken(
    validator: &Validator,
    file: &Arc<File>,
    broken: Vec<Broken>,
    checked: &mut Checked,
) {
    let meant = match file.role {
        _ if broken.is_empty() => return,
        Role::Named => Meant::Cozystack,
        _ => recognise::meant(file, validator.catalog()),
    };
    for fault in broken {
        let mut finding = Finding::from(fault.to_error());
        match meant {
            Meant::Cozystack => {}
            Meant::OtherManifest => finding.severity = Severity::Warning,
            Meant::NoManifest => continue,
        }
        let place =
            |finding| Placed::in_text(file, fault.document, fault.problem.position, finding);
        checked
            .found
            .extend(validator.apply_policy([finding]).into_iter().map(place));
    }
}

/// Each build is a set of its own: two overlays may well hold the same objects.
fn check_relations(validator: &Validator, by_file: &mut [Checked]) {
    let mut builds: BTreeMap<usize, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for (position, checked) in by_file.iter_mut().enumerate() {
        for Member {
            build,
            outline,
            unknown,
            origin,
        } in std::mem::take(&mut checked.members)
        {
            let (set, details) = builds.entry(build).or_default();
            set.push(outline);
            details.push((position, unknown, origin));
        }
    }
    let mut rereader = Rereader::default();
    for (set, details) in builds.values() {
        let unknown = |member: usize| &details[member].1[..];
        for (member, finding) in validator.check_relations_partial(set, unknown) {
            let (position, _, origin) = &details[member];
            let placed = rereader
                .document(origin)
                .map(|document| Placed::in_object(document, finding));
            by_file[*position].found.extend(placed);
        }
    }
}

/// A base is checked once for each build, and mostly fails in the same way.
fn without_repeats(found: Vec<Placed>) -> Vec<Placed> {
    let mut seen = HashSet::new();
    let is_new = |placed: &Placed| {
        let Finding {
            kind,
            rule,
            path,
            message,
            ..
        } = &placed.finding;
        seen.insert((
            placed.order(),
            kind.clone(),
            rule.clone(),
            path.clone(),
            message.clone(),
        ))
    };
    found.into_iter().filter(is_new).collect()
}

/// A folder may rightly hold no manifest. A file or a pipe that holds none has lost them.
fn nothing_to_check(validator: &Validator, files: &[Arc<File>]) -> Vec<Placed> {
    let named = files
        .iter()
        .find(|file| file.role == Role::Named && !is_kustomization(file));
    match (named, files.iter().find(|file| file.role != Role::Context)) {
        (Some(file), _) => empty(validator, file, Severity::Error),
        (None, Some(file)) => empty(validator, file, Severity::Warning),
        (None, None) => Vec::new(),
    }
}

fn empty(validator: &Validator, file: &Arc<File>, severity: Severity) -> Vec<Placed> {
    let message = "the input holds no Kubernetes object, so nothing was checked; if a command made it, see whether that failed";
    let finding = Finding::new(severity, rule_ids::EMPTY, Path::root(), message);
    let place = |finding| Placed::in_text(file, 0, Position::START, finding);
    validator
        .apply_policy([finding])
        .into_iter()
        .map(place)
        .collect()
}
