//! A pool of workers.

mod relations;

use cozystack_schema::Release;

use crate::{
    common::changes::report_refusals,
    common::{proxmox, talos, workers},
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        amounts::amount,
        syntax::{is_digits, is_label, is_made_of},
    },
};

pub(super) const KIND: KindRules = KindRules {
    relations: RuleSet::new(relations::RULES),
    related_kinds: &["Kubernetes"],
    shared_fields: &["cluster", "substrate", "version"],
    ..KindRules::new(
        "KubernetesNodes",
        &[
            RuleSet::new(talos::RULES),
            RuleSet::new(RULES),
            RuleSet::new(ADDED_IN_1_7).since(Release::V1_7),
            RuleSet::new(workers::RULES),
            RuleSet::new(workers::kubelet::RULES),
            RuleSet::new(workers::pod::RULES).since(Release::V1_7),
        ],
    )
};

const GOLDEN_IMAGE_BYTES: f64 = (6_u64 << 30) as f64;

const RULES: &[BuiltinRule] = &[CLUSTER_REQUIRED, NAME_PREFIX];

const CLUSTER_REQUIRED: BuiltinRule = BuiltinRule::error(
    "nodes.cluster-required",
    "`cluster` is not set",
    cluster_required,
);

fn cluster_required(cx: &Context<'_>) {
    if !cx.kept_field("cluster").is_truthy() {
        cx.field("cluster")
            .report("set this to the name of the pool's Kubernetes");
    }
}

const NAME_PREFIX: BuiltinRule = BuiltinRule::error(
    "nodes.name-prefix",
    "The name does not begin with `cluster` and a hyphen",
    name_prefix,
);

fn name_prefix(cx: &Context<'_>) {
    let cluster = cx.kept_field("cluster").as_str();
    let pool = cx.name().strip_prefix(cluster);
    if !cluster.is_empty() && !pool.is_some_and(|pool| pool.starts_with('-')) {
        cx.metadata("name").report(format!(
            "name the pool `{cluster}-<pool>`, or correct `spec.cluster`"
        ));
    }
}

const ADDED_IN_1_7: &[BuiltinRule] = &[
    CLUSTER_FIXED,
    proxmox::SUBSTRATE,
    proxmox::SUBSTRATE_FIXED,
    proxmox::DNS_SERVERS,
    proxmox::REQUIRED.checked_by(proxmox_fields),
    UNSUPPORTED,
    STORAGE_NEEDS_FULL,
    KERNEL_MODULE,
    OS_IMAGE_BOTH,
    OS_IMAGE_FORMAT,
    FACTORY_CA,
    BELOW_IMAGE,
];

const CLUSTER_FIXED: BuiltinRule = BuiltinRule::error(
    "nodes.cluster-fixed",
    "An update changes `cluster`",
    cluster_fixed,
);

fn cluster_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("nodes.cluster-fixed"));
}

fn proxmox_fields(cx: &Context<'_>) {
    if proxmox::is_used(cx) {
        cx.require(
            &["resources.cpu", "resources.memory", "proxmox.templateTags"],
            "on Proxmox",
        );
        cx.require(
            &["proxmox.network.bridge", "proxmox.dnsServers"],
            "on Proxmox",
        );
    }
}

const UNSUPPORTED: BuiltinRule = BuiltinRule::error(
    "proxmox.unsupported",
    "A pool on Proxmox sets a field that only KubeVirt has",
    unsupported,
);

fn unsupported(cx: &Context<'_>) {
    if proxmox::is_used(cx) {
        let advice = "remove this; it only works on KubeVirt";
        cx.for_each_of(&["osImage", "gpus", "logSerialConsole"], |field| {
            field.report_if(field.is_truthy(), advice)
        });
        cx.for_each_of(&["podCpuLimit", "podCpuRequest"], |field| {
            field.report_if(field.exists(), advice)
        });
    }
}

const STORAGE_NEEDS_FULL: BuiltinRule = BuiltinRule::error(
    "proxmox.storage-needs-full",
    "`proxmox.storage` is set for a linked clone",
    storage_needs_full,
)
.when_written("proxmox");

fn storage_needs_full(cx: &Context<'_>) {
    let is_linked = proxmox::is_used(cx)
        && cx.is_truthy_at("proxmox.storage")
        && !cx.is_truthy_at("proxmox.full");
    cx.report_at(
        "proxmox.storage",
        is_linked,
        "set `proxmox.full: true` too, or remove this",
    );
}

const KERNEL_MODULE: BuiltinRule = BuiltinRule::error(
    "nodes.kernel-module",
    "A kernel module's name or parameter holds a character that is not allowed",
    kernel_module,
)
.when_written("kernelModules");

fn kernel_module(cx: &Context<'_>) {
    let is_name = |name: &str| is_made_of(name, "_-") && !name.contains(char::is_uppercase);
    cx.check_strings(
        "kernelModules[].name",
        is_name,
        "use only lower-case letters, digits, `_` and `-`",
    );
    let is_parameter = |text: &str| {
        !text.is_empty()
            && text
                .chars()
                .all(|c| c.is_ascii_graphic() && !"$`\\'\"".contains(c))
    };
    let advice = "use printable ASCII with no space, `$`, backtick, backslash or quote";
    cx.check_strings("kernelModules[].parameters[]", is_parameter, advice);
}

const OS_IMAGE_BOTH: BuiltinRule = BuiltinRule::error(
    "nodes.os-image-both",
    "`osImage` has both `builtin` and `factory`",
    os_image_both,
)
.when_written("osImage");

fn os_image_both(cx: &Context<'_>) {
    let has_both = cx.field("osImage.builtin").exists() && cx.field("osImage.factory").exists();
    cx.report_at("osImage", has_both, "keep one of `builtin` and `factory`");
}

const OS_IMAGE_FORMAT: BuiltinRule = BuiltinRule::error(
    "nodes.os-image-format",
    "The Talos version, schematic or factory URL in force is malformed",
    os_image,
);

const FACTORY_CA: BuiltinRule = BuiltinRule::error(
    "nodes.factory-ca",
    "`talos.imageFactoryCA` is not whole PEM certificates",
    factory_ca,
)
.when_written("talos");

fn factory_ca(cx: &Context<'_>) {
    cx.check_strings(
        "talos.imageFactoryCA",
        is_certificates,
        "give only whole PEM certificate blocks, and no key",
    );
}

const BELOW_IMAGE: BuiltinRule = BuiltinRule::warning(
    "nodes.below-image",
    "`diskSize` is below the 6Gi of a golden image as it is shipped",
    below_image,
)
.when_written("osImage");

fn below_image(cx: &Context<'_>) {
    let size = cx.field("diskSize");
    let is_small = size.is_truthy()
        && size
            .value()
            .is_some_and(|size| amount(size) < GOLDEN_IMAGE_BYTES);
    let advice = "a disk smaller than its golden image is refused, and the shipped one has 6Gi; use at \
         least that";
    size.report_if(is_small && cx.field("osImage.builtin").exists(), advice);
}

fn os_image(cx: &Context<'_>) {
    if !cx.has_key("talos") && !cx.has_key("osImage") {
        return;
    }
    let is_builtin = cx.field("osImage.builtin").exists();
    let image = cx.field(if is_builtin {
        "osImage.builtin"
    } else {
        "osImage.factory"
    });
    let check = |key, is_valid: fn(&str) -> bool, advice| {
        image.for_each(key, |own| {
            let field = if own.is_truthy() {
                own
            } else {
                cx.field("talos").key(key)
            };
            field.check_strings("", is_valid, advice);
        });
    };
    check(
        "schematicID",
        is_label,
        "use lower-case letters, digits and inner hyphens",
    );
    check(
        "version",
        is_talos_version,
        "write a version such as v1.13.6",
    );
    if !is_builtin {
        check(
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
