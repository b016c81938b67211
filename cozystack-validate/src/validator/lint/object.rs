//! Checks one object of the input.

use cozystack_models::{__private::any_definition, DynamicApp};
use cozystack_schema::{Path, PathPattern, Segment};

use crate::{
    Finding, Findings, Severity, kinds,
    lint::{
        LintOptions, backups, deferred,
        document::{Document, Origin},
        groups::{self, Membership},
        helm_release::{self, Wrapped},
        kustomize::{self, Inclusion, Layout, Usage},
        placed::Placed,
        remarks,
        tally::Tally,
    },
    rule_ids,
    validator::{Partial, Validator},
};

pub(super) struct ObjectChecker<'a> {
    pub(super) validator: &'a Validator,
    /// For the kinds of Cozystack's other groups.
    pub(super) platform: Validator,
    pub(super) options: &'a LintOptions,
    pub(super) layout: &'a Layout,
}

/// What the checks of some objects gave.
#[derive(Default)]
pub(super) struct Checked {
    pub(super) found: Vec<Placed>,
    pub(super) members: Vec<Member>,
    pub(super) tally: Tally,
}

/// An application in one build, as the rules across objects need it.
pub(super) struct Member {
    pub(super) build: usize,
    pub(super) outline: DynamicApp,
    pub(super) unknown: Vec<PathPattern>,
    pub(super) origin: Origin,
}

impl Checked {
    pub(super) fn append(&mut self, mut other: Self) {
        self.found.append(&mut other.found);
        self.members.append(&mut other.members);
        self.tally += other.tally;
    }
}

impl ObjectChecker<'_> {
    pub(super) fn check(&self, document: &Document, usage: &Usage, checked: &mut Checked) {
        let duplicates = remarks::duplicates(document).into_iter();
        let mut of_file: Vec<_> = duplicates
            .map(|(path, message)| Finding::error(rule_ids::DUPLICATE_KEY, path, message))
            .collect();
        let unknown = deferred::paths(document);
        let is_patch = matches!(usage, Usage::Patch);
        let app = match document.is_application() {
            true => decode(document, &mut of_file),
            false => {
                of_file.extend(self.check_other(document, &unknown, is_patch, &mut checked.tally));
                None
            }
        };
        if let Some(app) = &app {
            of_file.extend(self.surprises(document, app));
        }
        let mut found = self.settle(document, app.as_ref(), of_file);
        match (app, usage) {
            (Some(app), Usage::Resource(inclusions)) => {
                self.check_application(app, unknown, inclusions, document, &mut found, checked);
            }
            (Some(mut app), _) => {
                kustomize::without_directives(&mut app.spec);
                found.extend(self.check_patch(&app, unknown));
            }
            (None, _) => {}
        }
        if document.is_application() {
            checked.tally.applications += usize::from(!is_patch);
            checked.tally.patches += usize::from(is_patch);
        }
        let place = |finding| Placed::in_object(document, finding);
        checked.found.extend(found.into_iter().map(place));
    }

    /// Each build may give a base another namespace and name.
    fn check_application(
        &self,
        mut app: DynamicApp,
        mut unknown: Vec<PathPattern>,
        inclusions: &[Inclusion],
        document: &Document,
        found: &mut Vec<Finding>,
        checked: &mut Checked,
    ) {
        let namespace = app
            .metadata
            .namespace
            .take()
            .filter(|name| !name.is_empty());
        app.metadata.namespace = namespace.or_else(|| self.options.namespace.clone());
        unknown.extend(self.layout.supplied_later(&app));
        for (inclusion, mut app) in inclusions
            .iter()
            .zip(std::iter::repeat_n(app, inclusions.len()))
        {
            inclusion.rename(&mut app);
            let mut unknown = unknown.clone();
            unknown.extend(deferred::in_identity(&app));
            let partial = Partial {
                unknown: &unknown,
                is_patch: false,
            };
            found.extend(self.validator.check_partial(&app, &partial));
            if !self.options.each {
                checked.members.push(Member {
                    build: inclusion.build,
                    outline: kinds::outline(app),
                    unknown,
                    origin: document.origin.clone(),
                });
            }
        }
    }

    /// A patch's name may be a placeholder, since a `target` can select in its place.
    pub(super) fn check_patch(&self, app: &DynamicApp, mut unknown: Vec<PathPattern>) -> Findings {
        let metadata = |key| PathPattern::default().key("metadata").key(key);
        unknown.extend(["name", "namespace"].map(metadata));
        unknown.extend(deferred::in_spec(&app.spec));
        let partial = Partial {
            unknown: &unknown,
            is_patch: true,
        };
        self.validator.check_partial(app, &partial)
    }

    fn check_other(
        &self,
        document: &Document,
        unknown: &[PathPattern],
        is_patch: bool,
        tally: &mut Tally,
    ) -> Vec<Finding> {
        let catalog = self.validator.catalog();
        let found = match helm_release::application(document, catalog) {
            Some(wrapped) => self.check_wrapped(wrapped, document, is_patch),
            None => match groups::membership(document, catalog) {
                Membership::Platform => self.check_platform(document, unknown, is_patch),
                Membership::Doubtful(finding) => vec![*finding],
                Membership::Foreign => {
                    tally.skipped_objects += 1;
                    return Vec::new();
                }
            },
        };
        tally.other_objects += 1;
        let is_known = |finding: &Finding| !unknown.iter().any(|paths| paths.covers(&finding.path));
        found.into_iter().filter(is_known).collect()
    }

    fn check_wrapped(&self, wrapped: Wrapped, document: &Document, is_patch: bool) -> Vec<Finding> {
        let mut unknown = deferred::in_identity(&wrapped.app);
        unknown.extend(deferred::in_spec(&wrapped.app.spec));
        let partial = Partial {
            unknown: &unknown,
            is_patch: is_patch || wrapped.has_more_values || deferred::is_encrypted(document),
        };
        let found = self.validator.check_partial(&wrapped.app, &partial);
        found.into_iter().map(helm_release::moved).collect()
    }

    fn check_platform(
        &self,
        document: &Document,
        unknown: &[PathPattern],
        is_patch: bool,
    ) -> Vec<Finding> {
        let spec = document.tree.member(&document.node, "spec");
        let spec = spec
            .map(|spec| document.tree.to_json(spec))
            .unwrap_or_default();
        let object = DynamicApp::new(document.kind(), "a").with_spec(spec);
        let of_schema = self
            .platform
            .check_partial(&object, &Partial { unknown, is_patch });
        // The other rules are about charts and the application API.
        let applies = |finding: &Finding| {
            finding.rule.starts_with("schema.") || finding.rule == "trap.unknown-key"
        };
        let mut found: Vec<_> = of_schema.into_iter().filter(applies).collect();
        if document.is_definition() {
            // One that only describes a kind to tools, as `to_manifest` writes it, names no chart.
            let missing = found
                .iter_mut()
                .filter(|each| each.rule == "schema.required");
            missing.for_each(|finding| finding.severity = Severity::Warning);
        }
        if !is_patch {
            let is_new = |finding: &Finding| {
                !found
                    .iter()
                    .any(|known| finding.path.starts_with(&known.path))
            };
            let of_backups = backups::findings(document, self.validator.catalog());
            found.extend(Vec::from_iter(of_backups.into_iter().filter(is_new)));
        }
        if document.is_definition()
            && !found.iter().any(Finding::is_error)
            && !is_patch
            && let Err(error) = document.to_definition()
        {
            found.push(error.into());
        }
        if document.name().is_none() && document.text_at(&["metadata", "generateName"]).is_none() {
            let at = Path::root().key("metadata").key("name");
            found.push(Finding::error(
                rule_ids::METADATA,
                at,
                "the object needs a name",
            ));
        }
        found
    }

    fn surprises(&self, document: &Document, app: &DynamicApp) -> Vec<Finding> {
        if !document.tree.has_remarks && app.other_keys().is_empty() {
            return Vec::new();
        }
        let served = self.validator.catalog().get(&app.kind).cloned();
        let definition = served.unwrap_or_else(|| any_definition(&app.kind));
        let surprises = remarks::surprises(document, &definition, &app.spec).into_iter();
        surprises
            .chain(remarks::stray_keys(
                app,
                &definition,
                deferred::is_encrypted(document),
            ))
            .map(|(rule, path, message)| Finding::warning(rule, path, message))
            .collect()
    }

    /// Applies what the caller and the object's own annotation allow, and names the object.
    fn settle(
        &self,
        document: &Document,
        app: Option<&DynamicApp>,
        found: Vec<Finding>,
    ) -> Vec<Finding> {
        if found.is_empty() {
            return found;
        }
        let settled = match app {
            Some(app) => self.validator.apply_settings(app, found),
            None => self.validator.apply_settings(&stand_in(document), found),
        };
        settled.into_iter().collect()
    }
}

/// As much of any object as the validator's settings read.
fn stand_in(document: &Document) -> DynamicApp {
    let mut object = DynamicApp::new(document.kind(), document.name().unwrap_or_default());
    object.metadata.namespace = document.namespace().map(str::to_owned);
    let allowed = document.text_at(&["metadata", "annotations", crate::ALLOW_ANNOTATION]);
    object.metadata.annotations =
        allowed.map(|allowed| [(crate::ALLOW_ANNOTATION.to_owned(), allowed.to_owned())].into());
    object
}

/// The application without the fields of its metadata that are at fault, so that the rest of it is
/// still judged. No rule can do without its name or namespace.
fn decode(document: &Document, found: &mut Vec<Finding>) -> Option<DynamicApp> {
    let mut left_out = Vec::new();
    loop {
        let mut json = document.to_json();
        for field in &left_out {
            json["metadata"].as_object_mut()?.remove(field);
        }
        let error = match document.decode(json) {
            Ok(app) => return Some(app),
            Err(error) => error,
        };
        let field = error.path.segments().get(1).cloned();
        found.push(error.into());
        match field? {
            Segment::Key(field) if field != "name" && field != "namespace" => left_out.push(field),
            _ => return None,
        }
    }
}
