use crate::{
    common::whitelist,
    engine::patches::before_1_6,
    engine::{BuiltinRule, Context, KindRules, RuleSet},
};

pub(super) const KIND: KindRules = KindRules::new("Ingress", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    NAME,
    PROXY_PROTOCOL_ON_HOST,
    PROXY_PROTOCOL_ON_ROOT,
    CLOUDFLARE_WITH_PROXY_PROTOCOL,
    whitelist::ENTRIES,
    CLOUDFLARE_TRUSTS_ALL.on(before_1_6(4)),
];

const NAME: BuiltinRule =
    BuiltinRule::error("ingress.name", "The name is not `ingress`", check_name);

fn check_name(cx: &Context<'_>) {
    cx.require_name("ingress");
}

const PROXY_PROTOCOL_ON_HOST: BuiltinRule = BuiltinRule::error(
    "ingress.proxy-protocol-on-host",
    "`proxyProtocol` is on in the publishing namespace of the given facts",
    proxy_protocol_on_host,
)
.when_written("proxyProtocol");

fn proxy_protocol_on_host(cx: &Context<'_>) {
    cx.report_at(
        "proxyProtocol",
        cx.is_truthy_at("proxyProtocol") && publishes(cx),
        PLATFORM_SWITCH,
    );
}

const PROXY_PROTOCOL_ON_ROOT: BuiltinRule = BuiltinRule::warning(
    "ingress.proxy-protocol-on-root",
    "`proxyProtocol` is on in `tenant-root`, which publishes unless that was moved",
    proxy_protocol_on_root,
)
.when_written("proxyProtocol");

fn proxy_protocol_on_root(cx: &Context<'_>) {
    let may_publish =
        cx.facts().publishing_namespace.is_none() && cx.namespace() == Some("tenant-root");
    cx.report_at(
        "proxyProtocol",
        cx.is_truthy_at("proxyProtocol") && may_publish,
        PLATFORM_SWITCH,
    );
}

const CLOUDFLARE_WITH_PROXY_PROTOCOL: BuiltinRule = BuiltinRule::error(
    "ingress.cloudflare-with-proxy-protocol",
    "`cloudflareProxy` is on together with the PROXY protocol",
    cloudflare_with_proxy_protocol,
)
.when_written("cloudflareProxy");

fn cloudflare_with_proxy_protocol(cx: &Context<'_>) {
    let has_protocol = cx.is_truthy_at("proxyProtocol")
        || cx.facts().proxy_protocol == Some(true) && publishes(cx);
    let advice = "Cloudflare does not speak the PROXY protocol; turn one of the two off";
    cx.report_at(
        "cloudflareProxy",
        cx.is_truthy_at("cloudflareProxy") && has_protocol,
        advice,
    );
}

const PLATFORM_SWITCH: &str = "the ingress that faces the outside refuses this; use the platform's \
     `publishing.proxyProtocol`";

fn publishes(cx: &Context<'_>) -> bool {
    let publishing = cx.facts().publishing_namespace.as_deref();
    publishing.is_some() && publishing == cx.namespace()
}

const CLOUDFLARE_TRUSTS_ALL: BuiltinRule = BuiltinRule::warning(
    "ingress.cloudflare-trusts-all",
    "`cloudflareProxy` is on, and does not yet trust only Cloudflare's addresses",
    cloudflare_trusts_all,
)
.when_written("cloudflareProxy");

fn cloudflare_trusts_all(cx: &Context<'_>) {
    cx.report_at(
        "cloudflareProxy",
        cx.is_truthy_at("cloudflareProxy"),
        "any client can then claim another's address in a header; do not rely on that address, \
         or upgrade to v1.6.4",
    );
}
