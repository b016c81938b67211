use std::collections::HashSet;

use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("external-dns.provider-required", "`provider` is absent", |app| {
        app.require(&["provider"], "to choose a DNS service, and has no default");
    }),
    error("external-dns.inner-extra-args-unique", "An extra argument is repeated, or is one that the chart adds", |app| {
        let mut seen = HashSet::new();
        if app.at("provider").text() == "godaddy" {
            for (flag, field) in [("key", "godaddy.apiKey"), ("secret", "godaddy.apiSecret")] {
                seen.extend(app.has(field).then(|| format!("--godaddy-api-{flag}={}", app.at(field).text())));
            }
        }
        let arguments = app.at("extraArgs");
        let has_repeat = !arguments.items().all(|argument| seen.insert(argument.text().to_owned()));
        arguments.report_if(has_repeat, "give each argument once; the chart adds GoDaddy's key and secret itself");
    }).given("extraArgs"),
    flat(|app| app.flat(&["resources"])),
    needed(|app| {
        app.needs(&["resourcesPreset"]);
        app.key(app.at("provider").text()).needs(&[""]);
    }),
    pasted(|app| {
        app.paste(ItemEnd, &["domainFilters[]", "annotationPrefix"]);
        app.each("extraArgs[]", |argument| {
            let is_template = argument.text().contains("{{");
            if !is_template {
                argument.paste(Item, &[""]);
            }
        });
    }),
    warning("external-dns.provider-block", "A provider's setting is misspelt, mistyped, incomplete or another provider's", provider_blocks),
];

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
fn provider_blocks(app: &App<'_>) {
    let chosen = app.at("provider").text();
    for provider in PROVIDERS
        .into_iter()
        .filter(|provider| app.mentions(provider))
    {
        let defaults = &app.definition().chart_defaults()[provider];
        app.key(provider)
            .each("*", |setting| match defaults.get(setting.name()) {
                None => setting.report("the chart reads no such setting; check its spelling"),
                Some(_) if provider != chosen => {
                    setting.report_if(
                        setting.is_set(),
                        "this has no effect, since `provider` names another service",
                    );
                }
                Some(default) => {
                    let is_text = default.is_boolean() && !setting.text().is_empty();
                    setting.report_if(
                        is_text,
                        "any string counts as true here; write true or false with no quotes",
                    );
                }
            });
    }
    let has = |key| app.at("cloudflare").has(key);
    let is_half = chosen == "cloudflare" && has("apiKey") && !has("apiEmail") && !has("apiToken");
    app.report_at(
        "cloudflare.apiKey",
        is_half,
        "this is ignored without `apiEmail`; add that, or use `apiToken`",
    );
}
