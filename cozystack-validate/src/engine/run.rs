use cozystack_models::DynamicApp;
use serde_json::Value;

use super::{
    context::Context,
    neighbours::Neighbours,
    node::Node,
    rule::{Section, Trigger},
    subject::Subject,
    trace::{Trace, VersionedFinding},
};

/// Runs rules on a spec. The rules across objects need `among`: this object, and all of them.
pub(crate) fn run(
    sections: &[Section],
    subject: &Subject<'_>,
    spec: &Value,
    among: Option<(&DynamicApp, &Neighbours<'_>)>,
) -> Vec<VersionedFinding> {
    if sections.is_empty() {
        return Vec::new();
    }
    let trace = Trace::new(subject.unknown, subject.is_patch);
    let spec = Node::spec(&trace, spec, subject.definition.chart_defaults());
    let mut found = Vec::new();
    for section in sections {
        spec.for_each(section.within, |here| {
            let cx = Context {
                subject,
                trace: &trace,
                spec,
                here,
                among,
            };
            for rule in &section.rules {
                let may_fire = match rule.trigger {
                    Trigger::Always => true,
                    Trigger::Key(key) => here.has_key(key),
                    Trigger::Null => subject.has_null,
                };
                if may_fire {
                    trace.versions.set(rule.versions.and(subject.versions));
                    trace.run(rule.label, || (rule.check)(&cx), &mut found);
                }
            }
        });
    }
    found
}
