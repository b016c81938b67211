//! Runs a validator over manifest files.

use cozystack_models::{DynamicApp, catalog};
use cozystack_schema::Segment;

use super::{
    Document, ManifestError, Manifests, Report,
    document::Origin,
    flatten::{Broken, Rereader},
    remarks,
    report::{Placed, Spot},
    rule_ids,
};
use crate::{Finding, Validator, rules};

/// How [`Validator::lint`] reads its input. By default it is one set, with no default namespace.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LintOptions {
    /// The namespace of the applications that name none.
    pub namespace: Option<String>,
    /// Judges every application alone, with none of the rules across objects.
    pub each: bool,
}

impl LintOptions {
    /// Sets [`namespace`](Self::namespace).
    #[must_use]
    pub fn with_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.namespace = Some(namespace.into());
        self
    }

    /// Sets [`each`](Self::each).
    #[must_use]
    pub fn with_each(mut self, each: bool) -> Self {
        self.each = each;
        self
    }
}

impl Validator {
    /// Judges the applications in manifest files, and places each finding at its line.
    ///
    /// A document that cannot be read is a finding too, and hides no other. Objects of other API
    /// groups only have to parse.
    ///
    /// ```
    /// use cozystack_models::catalog;
    /// use cozystack_schema::Release;
    /// use cozystack_validate::{Colour, LintOptions, Manifests, Validator};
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
        let mut run = Run {
            validator: self,
            options,
            found: Vec::new(),
            set: Vec::new(),
            origins: Vec::new(),
            applications: 0,
        };
        for (order, entry) in manifests.entries().enumerate() {
            match entry {
                Ok(document) => run.judge(order, &document),
                Err(broken) => run.refuse(order, broken),
            }
        }
        run.judge_relations();
        Report::new(self.catalog().clone(), run.found, run.applications)
    }
}

struct Run<'a> {
    validator: &'a Validator,
    options: &'a LintOptions,
    found: Vec<Placed>,
    set: Vec<DynamicApp>,
    /// For each of the set, its place in the input and where to read it again.
    origins: Vec<(usize, Origin)>,
    applications: usize,
}

impl Run<'_> {
    fn refuse(&mut self, order: usize, broken: Broken) {
        for finding in self.validator.apply_policy([broken.to_error().into()]) {
            let spot = Spot::Fault(broken.source.clone(), broken.problem.position);
            self.found.push(Placed {
                order,
                finding,
                spot,
            });
        }
    }

    fn judge(&mut self, order: usize, document: &Document) {
        let duplicates = remarks::duplicates(document).into_iter();
        let mut of_file: Vec<_> = duplicates
            .map(|(path, message)| Finding::error(rule_ids::DUPLICATE_KEY, path, message))
            .collect();
        let application = document
            .is_application()
            .then(|| decode(document, &mut of_file));
        self.applications += usize::from(application.is_some());
        let mut of_rules = Vec::new();
        if let Some(mut app) = application.flatten() {
            let namespace = app
                .metadata
                .namespace
                .take()
                .filter(|name| !name.is_empty());
            app.metadata.namespace = namespace.or_else(|| self.options.namespace.clone());
            of_file.extend(self.surprises(document, &app));
            of_rules.extend(self.validator.check(&app));
            if !self.options.each {
                self.set.push(rules::outline(app));
                self.origins.push((order, document.origin.clone()));
            }
        }
        for mut finding in self.validator.apply_policy(of_file) {
            let name = document.name().unwrap_or_default();
            finding.name_object(document.kind(), document.namespace(), name);
            self.place(order, document, finding);
        }
        for finding in of_rules {
            self.place(order, document, finding);
        }
    }

    fn surprises(&self, document: &Document, app: &DynamicApp) -> Vec<Finding> {
        if !document.tree.has_remarks && app.other_keys().is_empty() {
            return Vec::new();
        }
        let served = self.validator.catalog().get(&app.kind).cloned();
        let definition = served.unwrap_or_else(|| catalog::any_definition(&app.kind));
        let surprises = remarks::surprises(document, &definition, &app.spec).into_iter();
        surprises
            .chain(remarks::stray_keys(app, &definition))
            .map(|(rule, path, message)| Finding::warning(rule, path, message))
            .collect()
    }

    fn judge_relations(&mut self) {
        let mut rereader = Rereader::default();
        for finding in self.validator.check_relations(&self.set, &[]) {
            let (order, origin) = &self.origins[finding.object.unwrap_or_default()];
            if let Some(document) = rereader.document(origin) {
                self.place(
                    *order,
                    document,
                    Finding {
                        object: None,
                        ..finding
                    },
                );
            }
        }
    }

    fn place(&mut self, order: usize, document: &Document, finding: Finding) {
        let location = document.locate(&finding.path);
        self.found.push(Placed {
            order,
            finding: finding.at(location),
            spot: Spot::Object(document.origin.clone()),
        });
    }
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

impl From<ManifestError> for Finding {
    fn from(error: ManifestError) -> Self {
        Finding::error(error.rule, error.path, error.message).at(error.location)
    }
}
