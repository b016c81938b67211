//! The findings on a write that take a read of the cluster.

use std::collections::BTreeSet;

use cozystack_schema::Catalog;
use cozystack_validate::Finding;
use futures::{StreamExt, TryStreamExt, stream};

use super::{
    kinds,
    quota::{self, Quota, SpecChange},
    reader::{Reader, or_nothing},
};
use crate::{Error, transport::Transport};

const READS_AT_ONCE: usize = 8;

/// Checks one write, or all those of a sync. Each finding's `object` is a position in `changes`.
///
/// A spec that stays the same costs no request, and what the caller may not read gives no finding.
pub(crate) async fn live_findings(
    transport: &Transport,
    catalog: &Catalog,
    changes: &[SpecChange<'_>],
) -> Result<Vec<Finding>, Error> {
    let changed: Vec<_> = (changes.iter().copied().enumerate())
        .filter(|(_, change)| change.changes_spec())
        .collect();
    let growing: BTreeSet<_> = (changed.iter())
        .filter(|(_, change)| change.grows(catalog))
        .map(|(_, change)| change.namespace())
        .collect();

    let mut quota_checks = Vec::new();
    for namespace in growing {
        let changed = &changed;
        quota_checks.push(async move {
            let reader = Reader {
                transport,
                namespace,
            };
            let mut quota = or_nothing(Quota::read(reader).await)?;
            if let Some(hard) = kinds::planned_quota(changed, namespace) {
                quota = quota.with_hard_limits(hard);
            }
            let here = changed
                .iter()
                .filter(|(_, change)| change.namespace() == namespace);
            Ok::<_, Error>(quota::findings(&quota, catalog, here))
        });
    }
    let mut findings: Vec<Finding> = (stream::iter(quota_checks).buffered(READS_AT_ONCE))
        .try_concat()
        .await?;

    let mut kind_checks = Vec::new();
    for &(position, change) in &changed {
        kind_checks.push(async move {
            let reader = Reader {
                transport,
                namespace: change.namespace(),
            };
            let found = or_nothing(kinds::live_finding(reader, catalog, change).await)?;
            Ok::<_, Error>(Vec::from_iter(
                found.map(|found| change.name_in(found, position)),
            ))
        });
    }
    let of_kinds: Vec<Finding> = (stream::iter(kind_checks).buffered(READS_AT_ONCE))
        .try_concat()
        .await?;
    findings.extend(of_kinds);
    Ok(findings)
}
