//! A VM's disks and networks, a disk's clone source, and a tenant against its parent.

use cozystack_models::{Application, names};

use super::neighbours::quota;
use crate::rules::{
    App, Node,
    builtin::{Builtin, error, warning},
};

/// Sums of decimal amounts are not exact in floats.
const ROUNDING: f64 = 1e-13;

pub(super) const VM_INSTANCE: &[Builtin] = &[
    error(
        "vm-instance.disk-exists",
        "A disk is not in sight, nor among the `vmdisk` options of the given facts",
        |app| {
            app.each("disks[].name", |disk| {
                let is_missing =
                    is_out_of_sight(app, disk) && app.facts().rules_out("vmdisk", disk.text());
                disk.report_if(
                    is_missing,
                    "the namespace has no VMDisk of this name; create it first",
                );
            });
        },
    ),
    warning(
        "vm-instance.disk-unseen",
        "A disk is neither in the set nor among the objects that exist",
        |app| {
            app.each("disks[].name", |disk| {
            disk.report_if(
                is_out_of_sight(app, disk) && app.facts().options("vmdisk").is_none(),
                "no VMDisk of this name is in sight, and the VM fails to install without it; check the name, or add the disk",
            );
        });
        },
    ),
    warning(
        "vm-instance.subnet-name",
        "A network is named by its subnet's name, not by its id",
        |app| {
            let Some((vm, all)) = app.among() else { return };
            app.each_of(&["networks[].name", "subnets[].name"], |network| {
                if let Some(vpc) = all.vpc_with_subnet(vm, network.text()) {
                    let id = vm
                        .namespace()
                        .map(|home| names::subnet_id(home, vpc.name(), network.text()));
                    let id = id.unwrap_or_else(|| "`subnet-` and a hash".to_owned());
                    network.report(format!("a VM names a subnet by its id; write {id}"));
                }
            });
        },
    ),
];

pub(super) const VM_DISK: &[Builtin] = &[warning(
    "vm-disk.source-unseen",
    "The disk to clone is neither in the set nor among the objects that exist",
    |app| {
        let source = app.at("source.disk.name");
        let is_listed = app
            .facts()
            .options("vmdisk")
            .is_some_and(|disks| disks.contains(source.text()));
        source.report_if(
            app.is_create() && !is_listed && is_out_of_sight(app, source),
            "no VMDisk of this name is in sight; check the name, or create that disk first",
        );
    },
)];

pub(super) const TENANT: &[Builtin] = &[
    error(
        "api.tenant-quota-budget",
        "A tenant and its siblings declare more of a resource than their parent has",
        |app| {
            let Some((tenant, all)) = app.among() else {
                return;
            };
            let Some(parent) = all.tenant_above(tenant) else {
                return;
            };
            app.each("resourceQuotas.*", |share| {
            let budget = quota(&parent.spec["resourceQuotas"][share.name()]);
            if budget.is_some_and(|budget| all.quota_total(tenant, share.name()) > budget * (1.0 + ROUNDING)) {
                share.report(format!(
                    "with its siblings' this exceeds the quota of the parent tenant {}; lower it, or raise that one",
                    parent.name()
                ));
            }
        });
        },
    ),
    warning(
        "tenant.scheduling-class-ignored",
        "`schedulingClass` is not that of the parent tenant, which wins",
        |app| {
            let parent = app
                .among()
                .and_then(|(tenant, all)| all.tenant_above(tenant));
            let theirs = parent.map_or("", |parent| app.kept_of(parent, "schedulingClass").text());
            let own = app.at("schedulingClass");
            own.report_if(
                own.is_set() && !theirs.is_empty() && own.text() != theirs,
                "this has no effect, since a tenant takes its parent's class; remove it",
            );
        },
    ),
];

fn is_out_of_sight(app: &App<'_>, disk: Node<'_>) -> bool {
    let name = disk.text();
    !name.is_empty()
        && app
            .among()
            .is_some_and(|(this, all)| all.find("VMDisk", this, name).is_none())
}
