use cozystack_schema::Release;

use crate::{
    common::whitelist,
    engine::patches::{before_1_6, since_1_6},
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        interpolation::{
            YAML_UNSAFE,
            YamlPosition::{Block, BlockEnd},
        },
    },
};

pub(super) const KIND: KindRules = KindRules::new("TCPBalancer", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    EXTRA_BACKEND_MODE,
    WHITELIST_REQUIRED.on(since_1_6(5)),
    YAML_UNSAFE.checked_by(interpolated_values),
    WHITELIST_EMPTY.on(before_1_6(5)),
    whitelist::OFF,
    whitelist::ENTRIES,
    PORT_ZERO,
    HAPROXY_LATEST.before(Release::V1_7),
];

const EXTRA_BACKEND_MODE: BuiltinRule = BuiltinRule::error(
    "tcp-balancer.extra-backend-mode",
    "The undeclared `kubernetesAndTalos` is no object, or its `mode` is not a known one",
    extra_backend_mode,
)
.when_written("kubernetesAndTalos");

fn extra_backend_mode(cx: &Context<'_>) {
    let backend = cx.field("kubernetesAndTalos");
    backend.report_if(
        backend.is_truthy() && backend.entries().next().is_none(),
        "write an object here",
    );
    let mode = backend.field("mode");
    mode.report_if(
        mode.is_truthy() && !matches!(mode.as_str(), "tcp" | "tcp-with-proxy"),
        "use tcp or tcp-with-proxy",
    );
}

const WHITELIST_REQUIRED: BuiltinRule = BuiltinRule::error(
    "tcp-balancer.whitelist-required",
    "`whitelistHTTP` is on with an empty whitelist",
    empty_whitelist,
);

fn interpolated_values(cx: &Context<'_>) {
    let [http, https] =
        ["http", "https"].map(|port| cx.field("httpAndHttps.targetPorts").is_truthy_at(port));
    let has_frontend = http || https;
    if has_frontend {
        // With one frontend, nothing need follow an endpoint's line.
        cx.interpolate(
            if http && https { Block } else { BlockEnd },
            &["httpAndHttps.endpoints[]"],
        );
    }
    if has_frontend && cx.is_truthy_at("whitelistHTTP") || cx.is_truthy_at("kubernetesAndTalos") {
        cx.interpolate(BlockEnd, &["whitelist[]"]);
    }
}

const WHITELIST_EMPTY: BuiltinRule = BuiltinRule::warning(
    "tcp-balancer.whitelist-empty",
    "`whitelistHTTP` is on with an empty whitelist, which HAProxy cannot load",
    empty_whitelist,
);

const PORT_ZERO: BuiltinRule = BuiltinRule::warning(
    "tcp-balancer.port-zero",
    "A target port is 0, which drops its frontend",
    port_zero,
)
.when_written("httpAndHttps");

fn port_zero(cx: &Context<'_>) {
    cx.for_each("httpAndHttps.targetPorts.*", |port| {
        port.report_if(
            port.as_f64() == Some(0.0),
            "0 drops this frontend, while the Service keeps its port",
        );
    });
}

fn empty_whitelist(cx: &Context<'_>) {
    if cx.is_truthy_at("whitelistHTTP") {
        cx.require(&["whitelist"], "while `whitelistHTTP` is true");
    }
}

const HAPROXY_LATEST: BuiltinRule = BuiltinRule::warning(
    "tcp-balancer.haproxy-latest",
    "The chart runs `haproxy:latest`, which refuses its configuration from HAProxy 3.3 on",
    haproxy_latest,
);

fn haproxy_latest(cx: &Context<'_>) {
    cx.kind_field().report(
        "the chart gives a frontend and a backend one name, which `haproxy:latest` refuses \
             from 3.3 on; have the platform's operator pin an older image",
    );
}
