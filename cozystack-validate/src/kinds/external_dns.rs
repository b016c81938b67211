use std::collections::HashSet;

use crate::{
    common::chart::NULL_KEY,
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        interpolation::{YAML_UNSAFE, YamlPosition::Item},
    },
};

pub(super) const KIND: KindRules = KindRules::new("ExternalDNS", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    PROVIDER_REQUIRED,
    INNER_EXTRA_ARGS_UNIQUE,
    NULL_KEY.checked_by(null_keys),
    YAML_UNSAFE.checked_by(interpolated_values),
    PROVIDER_BLOCK,
];

const PROVIDER_REQUIRED: BuiltinRule = BuiltinRule::error(
    "external-dns.provider-required",
    "`provider` is absent",
    provider_required,
);

fn provider_required(cx: &Context<'_>) {
    cx.require(&["provider"], "to choose a DNS service, and has no default");
}

const INNER_EXTRA_ARGS_UNIQUE: BuiltinRule = BuiltinRule::error(
    "external-dns.inner-extra-args-unique",
    "An extra argument is repeated, or is one that the chart adds",
    inner_extra_args_unique,
)
.when_written("extraArgs");

fn inner_extra_args_unique(cx: &Context<'_>) {
    let mut seen = HashSet::new();
    if cx.field("provider").as_str() == "godaddy" {
        for (flag, field) in [("key", "godaddy.apiKey"), ("secret", "godaddy.apiSecret")] {
            seen.extend(
                cx.is_truthy_at(field)
                    .then(|| format!("--godaddy-api-{flag}={}", cx.field(field).as_str())),
            );
        }
    }
    let arguments = cx.field("extraArgs");
    let has_repeat = !arguments
        .items()
        .all(|argument| seen.insert(argument.as_str().to_owned()));
    arguments.report_if(
        has_repeat,
        "give each argument once; the chart adds GoDaddy's key and secret itself",
    );
}

fn null_keys(cx: &Context<'_>) {
    cx.key(cx.field("provider").as_str()).report_removed(&[""]);
}

fn interpolated_values(cx: &Context<'_>) {
    cx.for_each("extraArgs[]", |argument| {
        let is_template = argument.as_str().contains("{{");
        if !is_template {
            argument.interpolate(Item, &[""]);
        }
    });
}

const PROVIDER_BLOCK: BuiltinRule = BuiltinRule::warning(
    "external-dns.provider-block",
    "A provider's setting is misspelt, mistyped, incomplete or another provider's",
    provider_blocks,
);

const PROVIDERS: [&str; 9] = [
    "aws",
    "azure",
    "cloudflare",
    "digitalocean",
    "exoscale",
    "godaddy",
    "google",
    "linode",
    "ovh",
];

/// The blocks are free-form in the schema, so their defaults are all that says what is in them.
fn provider_blocks(cx: &Context<'_>) {
    let chosen = cx.field("provider").as_str();
    for provider in PROVIDERS
        .into_iter()
        .filter(|provider| cx.has_key(provider))
    {
        let defaults = &cx.definition().chart_defaults()[provider];
        cx.key(provider)
            .for_each("*", |setting| match defaults.get(setting.name()) {
                None => setting.report("the chart reads no such setting; check its spelling"),
                Some(_) if provider != chosen => {
                    setting.report_if(
                        setting.is_truthy(),
                        "this has no effect, since `provider` names another service",
                    );
                }
                Some(default) => {
                    let is_text = default.is_boolean() && !setting.as_str().is_empty();
                    setting.report_if(
                        is_text,
                        "any string counts as true here; write true or false with no quotes",
                    );
                }
            });
    }
    let has = |key| cx.field("cloudflare").is_truthy_at(key);
    let is_half = chosen == "cloudflare" && has("apiKey") && !has("apiEmail") && !has("apiToken");
    cx.report_at(
        "cloudflare.apiKey",
        is_half,
        "this is ignored without `apiEmail`; add that, or use `apiToken`",
    );
}
