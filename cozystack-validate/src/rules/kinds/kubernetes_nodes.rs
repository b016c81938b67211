//! A pool. It also has the rules of [`workers`](crate::rules::workers).

use super::proxmox;
use crate::rules::{
    amounts::amount,
    prelude::*,
    syntax::{is_digits, is_label, is_made_of},
};

const GOLDEN_IMAGE_BYTES: f64 = (6_u64 << 30) as f64;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    needed(|app| app.needs(&["version", "talos", "images"])),
    error("nodes.cluster-required", "`cluster` is not set", |app| {
        if !app.kept("cluster").is_set() {
            app.at("cluster").report("set this to the name of the pool's Kubernetes");
        }
    }),
    error("nodes.name-prefix", "The name does not begin with `cluster` and a hyphen", |app| {
        let cluster = app.kept("cluster").text();
        let pool = app.name().strip_prefix(cluster);
        if !cluster.is_empty() && !pool.is_some_and(|pool| pool.starts_with('-')) {
            app.metadata("name").report(format!("name the pool `{cluster}-<pool>`, or correct `spec.cluster`"));
        }
    }),
    pasted(|app| app.paste(Quoted, &["images.kubectl"])).given("images").on(ONLY_1_6),
];

#[rustfmt::skip]
pub(super) const ADDED_IN_1_7: &[Builtin] = &[
    error("nodes.cluster-fixed", "An update changes `cluster`", |app| app.fixed("cluster")),
    proxmox::SUBSTRATE,
    proxmox::SUBSTRATE_FIXED,
    proxmox::DNS_SERVERS,
    proxmox::required(|app| {
        if proxmox::is_used(app) {
            app.require(&["resources.cpu", "resources.memory", "proxmox.templateTags"], "on Proxmox");
            app.require(&["proxmox.network.bridge", "proxmox.dnsServers"], "on Proxmox");
        }
    }),
    error("proxmox.unsupported", "A pool on Proxmox sets a field that only KubeVirt has", |app| {
        if proxmox::is_used(app) {
            let advice = "remove this; it only works on KubeVirt";
            app.each_of(&["osImage", "gpus", "logSerialConsole"], |field| field.report_if(field.is_set(), advice));
            app.each_of(&["podCpuLimit", "podCpuRequest"], |field| field.report_if(field.exists(), advice));
        }
    }),
    error("proxmox.storage-needs-full", "`proxmox.storage` is set for a linked clone", |app| {
        let is_linked = proxmox::is_used(app) && app.has("proxmox.storage") && !app.has("proxmox.full");
        app.report_at("proxmox.storage", is_linked, "set `proxmox.full: true` too, or remove this");
    }).given("proxmox"),
    error("nodes.kernel-module", "A kernel module's name or parameter holds a character that is not allowed", |app| {
        let is_name = |name: &str| is_made_of(name, "_-") && !name.contains(char::is_uppercase);
        app.texts("kernelModules[].name", is_name, "use only lower-case letters, digits, `_` and `-`");
        let is_parameter = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_ascii_graphic() && !"$`\\'\"".contains(c))
        };
        let advice = "use printable ASCII with no space, `$`, backtick, backslash or quote";
        app.texts("kernelModules[].parameters[]", is_parameter, advice);
    }).given("kernelModules"),
    error("nodes.os-image-both", "`osImage` has both `builtin` and `factory`", |app| {
        let has_both = app.at("osImage.builtin").exists() && app.at("osImage.factory").exists();
        app.report_at("osImage", has_both, "keep one of `builtin` and `factory`");
    }).given("osImage"),
    error("nodes.os-image-format", "The Talos version, schematic or factory URL in force is malformed", os_image),
    error("nodes.factory-ca", "`talos.imageFactoryCA` is not whole PEM certificates", |app| {
        app.texts("talos.imageFactoryCA", is_certificates, "give only whole PEM certificate blocks, and no key");
    }).given("talos"),
    warning("nodes.below-image", "`diskSize` is below the 6Gi of a golden image as it is shipped", |app| {
        let size = app.at("diskSize");
        let is_small = size.is_set() && size.value().is_some_and(|size| amount(size) < GOLDEN_IMAGE_BYTES);
        let advice = "a disk smaller than its golden image is refused, and the shipped one has 6Gi; use at least that";
        size.report_if(is_small && app.at("osImage.builtin").exists(), advice);
    }).given("osImage"),
];

fn os_image(app: &App<'_>) {
    if !app.mentions("talos") && !app.mentions("osImage") {
        return;
    }
    let is_builtin = app.at("osImage.builtin").exists();
    let image = app.at(if is_builtin {
        "osImage.builtin"
    } else {
        "osImage.factory"
    });
    let judge = |key, is_valid: fn(&str) -> bool, advice| {
        image.each(key, |own| {
            let field = if own.is_set() {
                own
            } else {
                app.at("talos").key(key)
            };
            field.texts("", is_valid, advice);
        });
    };
    judge(
        "schematicID",
        is_label,
        "use lower-case letters, digits and inner hyphens",
    );
    judge(
        "version",
        is_talos_version,
        "write a version such as v1.13.6",
    );
    if !is_builtin {
        judge(
            "imageFactoryURL",
            is_url,
            "write a URL that begins with https:// or http://",
        );
    }
}

fn is_talos_version(text: &str) -> bool {
    let (release, stage) = text.split_once('-').unwrap_or((text, "0"));
    let numbers = release.strip_prefix('v').unwrap_or_default().split('.');
    numbers.map(is_digits).eq([true; 3])
        && is_made_of(stage, ".")
        && !stage.contains(char::is_uppercase)
}

fn is_url(text: &str) -> bool {
    let rest = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"));
    rest.is_some_and(|rest| is_made_of(rest, "._~:/?#[]@!&'()*+,;=%-"))
}

fn is_certificates(text: &str) -> bool {
    let mut rest = text.trim();
    while !rest.is_empty() {
        let block = rest.strip_prefix("-----BEGIN CERTIFICATE-----");
        match block.and_then(|block| block.split_once("-----END CERTIFICATE-----")) {
            Some((body, after)) if is_made_of(body.trim(), "+/= \t\r\n") => {
                rest = after.trim_start()
            }
            _ => return false,
        }
    }
    true
}
