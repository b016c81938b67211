use super::every_chart::NAME_OVERRIDE;
use crate::rules::{
    amounts::amount, pasting::breaks_indented_block, prelude::*, workers::is_core_count,
};

const SIZE: [&str; 3] = ["resources.cpu", "resources.sockets", "resources.memory"];
const MIN_MEMORY_BYTES: f64 = 1e6;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("vm-instance.sizing", "`instanceType` is empty, and `resources` lacks `cpu`, `sockets` or `memory`", |app| {
        if !app.has("instanceType") {
            app.require(&SIZE, "while `instanceType` is empty");
        }
    }).given("instanceType"),
    error("vm-instance.instance-type-exists", "`instanceType` is not among the given facts", |app| {
        if ONLY_1_6.contains(&app.release()) || given_sizes(app) != [true; 3] {
            app.look_up("instancetype", app.at("instanceType"));
        }
    }),
    error("vm-instance.instance-profile-exists", "`instanceProfile` is not among the given facts", |app| {
        app.look_up("instanceprofile", app.at("instanceProfile"));
    }),
    error("vm-instance.cloud-init-indent", "`cloudInit` begins with a tab, or is indented further than a later line", |app| {
        let advice = "begin the first line at the left margin, and use no control characters";
        // It ends its document, and Helm trims those.
        app.texts("cloudInit", |text| !breaks_indented_block(text.trim_end()), advice);
    }).given("cloudInit"),
    error("vm-instance.resource-range", "`cpu` or `sockets` is no whole number above 0, or `memory` is under 1M", |app| {
        app.each_of(&SIZE[..2], |count| count.report_if(
            count.exists() && (!is_core_count(count) || count.text().starts_with('0')),
            "write a whole number from 1, with no unit or leading zero",
        ));
        let is_tiny = app.at(SIZE[2]).value().is_some_and(|memory| amount(memory) < MIN_MEMORY_BYTES);
        app.report_at(SIZE[2], is_tiny, "write the memory with a unit, such as 4Gi");
    }).given("resources").on(SINCE_1_7),
    error("vm-instance.resources-partial", "`instanceType` is set beside a part of `resources`", |app| {
        let [cpu, sockets, memory] = given_sizes(app);
        let is_partial = app.has("instanceType") && memory != (cpu && sockets);
        app.report_at("resources", is_partial, "set all of `cpu`, `sockets` and `memory`, or none");
    }).given("resources").on(SINCE_1_7),
    NAME_OVERRIDE.given("nameOverride"),
    NAME_OVERRIDE.judged_by(|app| app.name_override("fullnameOverride")).given("fullnameOverride"),
    needed(|app| app.needs(&["external"])),
    pasted(|app| {
        app.paste(Plain, &["disks[].bus", "gpus[].name"]);
        app.paste(Plain, &[networks(app)]);
    }),

    warning("vm-instance.resources-with-type", "`resources` is set beside an instance type, the default one too", |app| {
        let [cpu, sockets, memory] = given_sizes(app);
        let advice = "the VM would have both these sizes and an instance type; set `instanceType: \"\"`";
        app.report_at("resources", (memory || cpu && sockets) && app.has("instanceType"), advice);
    }).given("resources").on(ONLY_1_6),
    warning("vm-instance.cpu-ignored", "One of `cpu` and `sockets` is set alone, or is not a whole number", |app| {
        let [cpu, sockets, _] = given_sizes(app);
        app.each_of(&SIZE[..2], |count| match count.is_set() {
            true if cpu != sockets => count.report("this is ignored unless both `cpu` and `sockets` are set"),
            true => count.report_if(!is_core_count(count), "the chart reads this as 0; write a whole number"),
            false => {}
        });
    }).given("resources"),
    warning("vm-instance.external-ports", "An external VM publishes port 22 unasked, or no port", |app| {
        if app.has("external") && app.at("externalMethod").text() == "PortList" {
            let ports = app.at("externalPorts");
            ports.report_if(!ports.is_set(), "no port would be published; list some, or use WholeIP");
            ports.report_if(ports.written().is_none(), "by default port 22 is published; list the ports that you want");
        }
    }).given("external"),
    warning("vm-instance.subnets-ignored", "`subnets` is set beside `networks`", |app| {
        if app.has("networks") {
            app.ignores(&["subnets"], "beside `networks`; list them all there");
        }
    }).given("subnets"),
    warning("vm-instance.network-name", "A network has no name", |app| {
        app.require(&[networks(app)], "to attach the interface");
    }),
    warning("vm-instance.firmware-ignored", "A firmware setting has no effect", |app| {
        let advice = "this leaves the profile's choice; use uefi or bios";
        app.given_texts("firmware.bootloader", |loader| matches!(loader, "uefi" | "bios"), advice);
        app.each_of(&["firmware.secureBoot", "firmware.efiPersistent"], |switch| switch.report_if(
            switch.is_set() && app.at("firmware.bootloader").text() != "uefi",
            "this has no effect unless `bootloader` is uefi",
        ));
    }).given("firmware").on(SINCE_1_7),
];

fn given_sizes(app: &App<'_>) -> [bool; 3] {
    SIZE.map(|field| app.has(field))
}

/// The names in the list that the chart uses.
fn networks(app: &App<'_>) -> &'static str {
    if app.has("networks") {
        "networks[].name"
    } else {
        "subnets[].name"
    }
}
