//! A VM against its disks and networks.

use cozystack_models::{Application, names};

use crate::{
    engine::{BuiltinRule, Context},
    kinds::{virtual_private_cloud::SUBNETS, vm_disk::is_unseen},
};

pub(super) const DISK_EXISTS: BuiltinRule = BuiltinRule::error(
    "vm-instance.disk-exists",
    "A disk is not in sight, nor among the `vmdisk` options of the given facts",
    disk_exists,
);

fn disk_exists(cx: &Context<'_>) {
    cx.for_each("disks[].name", |disk| {
        let is_missing = is_unseen(cx, disk) && cx.facts().rules_out("vmdisk", disk.as_str());
        disk.report_if(
            is_missing,
            "the namespace has no VMDisk of this name; create it first",
        );
    });
}

pub(super) const DISK_UNSEEN: BuiltinRule = BuiltinRule::warning(
    "vm-instance.disk-unseen",
    "A disk is neither in the set nor among the objects that exist",
    disk_unseen,
);

fn disk_unseen(cx: &Context<'_>) {
    cx.for_each("disks[].name", |disk| {
        disk.report_if(
            is_unseen(cx, disk) && cx.facts().options("vmdisk").is_none(),
            "no VMDisk of this name is in sight, and the VM fails to install without it; check \
             the name, or add the disk",
        );
    });
}

pub(super) const SUBNET_NAME: BuiltinRule = BuiltinRule::warning(
    "vm-instance.subnet-name",
    "A network is named by its subnet's name, not by its id",
    subnet_name,
);

fn subnet_name(cx: &Context<'_>) {
    let Some((vm, all)) = cx.neighbours() else {
        return;
    };
    cx.for_each_of(&["networks[].name", "subnets[].name"], |network| {
        if let Some(vpc) = all.index.get(SUBNETS, vm.namespace(), network.as_str()) {
            let id = vm
                .namespace()
                .map(|home| names::subnet_id(home, vpc.name(), network.as_str()));
            let id = id.unwrap_or_else(|| "`subnet-` and a hash".to_owned());
            network.report(format!("a VM names a subnet by its id; write {id}"));
        }
    });
}
