//! The findings on writes whose growth does not fit.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Catalog, Path};
use cozystack_validate::{Finding, Footprint, Resources};

use super::{
    Quota,
    shortfall::{Demand, amount},
};

/// One application before and after a write. Both sides name their namespace.
#[derive(Clone, Copy)]
pub(crate) struct SpecChange<'a> {
    /// `None` for a create.
    pub(crate) old: Option<&'a DynamicApp>,
    /// `None` for a delete.
    pub(crate) new: Option<&'a DynamicApp>,
}

impl<'a> SpecChange<'a> {
    pub(in crate::operate) fn changes_spec(self) -> bool {
        self.old.map(|old| &old.spec) != self.new.map(|new| &new.spec)
    }

    pub(in crate::operate) fn namespace(self) -> &'a str {
        let app = self.new.or(self.old);
        app.and_then(|app| app.namespace()).unwrap_or_default()
    }

    /// Whether it needs more of anything, so that the quota is worth a request.
    pub(in crate::operate) fn grows(self, catalog: &Catalog) -> bool {
        self.measure(&Quota::default(), catalog)
            .is_some_and(|[old, new]| {
                let more = &new - &old;
                let amounts = [
                    more.cpu_limit_milli,
                    more.cpu_request_milli,
                    more.memory_limit_bytes,
                    more.memory_request_bytes,
                    more.load_balancers,
                    more.pods,
                    more.volumes,
                ];
                amounts
                    .iter()
                    .chain(more.storage_by_class.values())
                    .any(|amount| *amount > 0)
            })
    }

    /// The finding, about this application at this position.
    pub(in crate::operate) fn name_in(self, finding: Finding, position: usize) -> Finding {
        let mut finding = match self.new.or(self.old) {
            Some(app) => finding.about(app),
            None => finding,
        };
        finding.object = Some(position);
        finding
    }

    /// What the quota counts before and after, or `None` if either cannot be told.
    fn measure(self, quota: &Quota, catalog: &Catalog) -> Option<[Resources; 2]> {
        let measure = |app: Option<&DynamicApp>| match app {
            Some(app) => {
                let footprint = Footprint::with_ratios(catalog, app, quota.ratios()).ok()?;
                Some(quota.counted(&footprint))
            }
            None => Some(Resources::default()),
        };
        Some([measure(self.old)?, measure(self.new)?])
    }
}

/// One finding for each resource that is short, on the application that takes the most of it.
pub(in crate::operate) fn findings<'a, 'b: 'a>(
    quota: &Quota,
    catalog: &Catalog,
    changes: impl Iterator<Item = &'a (usize, SpecChange<'b>)>,
) -> Vec<Finding> {
    if quota.is_unlimited() {
        return Vec::new();
    }
    let measured: Vec<_> = changes
        .filter_map(|&(position, change)| {
            let [old, new] = change.measure(quota, catalog)?;
            Some((position, change, &new - &old, new))
        })
        .collect();
    let growth: Resources = measured.iter().map(|(_, _, growth, _)| growth).sum();
    let shortfalls = quota.shortfalls(|amount_in| Demand {
        growth: amount_in(&growth),
        total: (measured.iter())
            .filter(|(_, _, growth, _)| amount_in(growth) > 0)
            .fold(0, |total: i64, (.., new)| {
                total.saturating_add(amount_in(new))
            }),
    });
    let mut findings = Vec::new();
    for shortfall in shortfalls {
        let more = |growth| amount(growth, &shortfall.limit.resource);
        let growing = || measured.iter().filter(|(_, _, growth, _)| more(growth) > 0);
        let Some(&(position, change, ..)) = growing().max_by_key(|(_, _, growth, _)| more(growth))
        else {
            continue;
        };
        let fact = match growing().count() {
            1 => shortfall.to_string(),
            count => {
                format!("for the {count} applications that grow in this namespace, {shortfall}")
            }
        };
        let finding = if shortfall.exceeds_hard_limit {
            let advice = "it can never start, so make it smaller or have the quota raised";
            Finding::error(
                "quota.hard-limit",
                Path::spec(),
                format!("{fact}; {advice}"),
            )
        } else {
            let advice = "it is accepted, but waits until there is room";
            Finding::warning("quota.headroom", Path::spec(), format!("{fact}; {advice}"))
        };
        findings.push(change.name_in(finding, position));
    }
    findings
}
