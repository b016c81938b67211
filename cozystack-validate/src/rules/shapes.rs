//! The shapes of rule that several kinds share.

use std::{collections::HashSet, hash::Hash, net::IpAddr};

use super::{
    App, Node,
    builtin::{Builtin, Judge, error},
    syntax::address_range,
};

/// The row for the keys that a kind's templates cannot do without. See [`Node::needs`].
pub(super) const fn needed(judge: Judge) -> Builtin {
    let summary = "A null removes a key that the chart cannot do without";
    error("common.null-key", summary, judge).given_null()
}

/// The row for a kind's blocks of resources. See [`Node::flat`].
pub(super) const fn flat(judge: Judge) -> Builtin {
    let summary = "A block of resources has `limits` or `requests`";
    error("common.resources-flat", summary, judge)
}

/// Each user that a database's or vhost's roles name.
pub(super) const ROLE_MEMBERS: &[&str] = &["roles.admin[]", "roles.readonly[]"];

impl<'a> Node<'a> {
    /// Reports each of these keys that a null has removed.
    pub(super) fn needs(self, paths: &[&'a str]) {
        self.each_of(paths, |key| {
            let advice = "null removes this key and its default, and the chart needs it; leave it out or set it";
            key.report_if(key.is_removed(), advice);
        });
    }

    /// Reports `limits` and `requests` in each of these blocks.
    pub(super) fn flat(self, blocks: &[&'a str]) {
        self.each_of(blocks, |block| {
            for key in ["limits", "requests"].into_iter().filter(|key| block.mentions(key)) {
                let advice = "write `cpu` and `memory` directly in the block; the platform derives requests from them";
                block.each(key, |nested| nested.report_if(nested.exists(), advice));
            }
        });
    }

    /// Reports each of these fields that is not set. `why` ends the sentence.
    pub(super) fn require(self, paths: &[&'a str], why: &str) {
        self.each_of(paths, |field| {
            if !field.is_set() {
                field.report(format!("set this; it is needed {why}"));
            }
        });
    }

    /// Reports each text that a pattern names and that is not of a form.
    pub(super) fn texts(self, pattern: &'a str, is_valid: impl Fn(&str) -> bool, advice: &str) {
        self.each(pattern, |field| {
            let text = field.value().and_then(|value| value.as_str());
            field.report_if(text.is_some_and(|text| !is_valid(text)), advice);
        });
    }

    /// Like [`texts`](Self::texts), where an empty text is no fault.
    pub(super) fn given_texts(self, pattern: &'a str, is_valid: fn(&str) -> bool, advice: &str) {
        self.texts(pattern, |text| text.is_empty() || is_valid(text), advice);
    }

    /// Reports each key that a pattern names and that is not of a form.
    pub(super) fn keys(self, pattern: &'a str, is_valid: impl Fn(&str) -> bool, advice: &str) {
        self.each(pattern, |entry| {
            entry.report_if(!is_valid(entry.name()), advice)
        });
    }

    /// Reports each place with the identity of an earlier one.
    pub(super) fn distinct<T: Eq + Hash>(
        self,
        patterns: &[&'a str],
        identity: impl Fn(Self) -> T,
        advice: &str,
    ) {
        let mut seen = HashSet::new();
        self.each_of(patterns, |place| {
            if place.exists() && !place.is_not_known_yet() {
                place.report_if(!seen.insert(identity(place)), advice);
            }
        });
    }

    /// Reports each item of a list that is neither an IP address nor a CIDR.
    pub(super) fn addresses(self, pattern: &'a str) {
        let is_address =
            |text: &str| text.parse::<IpAddr>().is_ok() || address_range(text).is_some();
        self.texts(
            pattern,
            is_address,
            "write one IP address or CIDR, such as 192.0.2.0/24",
        );
    }

    /// Reports each entry that has no `roles`.
    pub(super) fn roles_in(self, entries: &'a str) {
        self.each(entries, |entry| {
            let advice = "add `roles`; `roles: {}` is enough";
            entry.report_at("roles", !entry.at("roles").exists(), advice);
        });
    }

    /// Reports each user that the roles of these entries name and `users` does not declare.
    pub(super) fn declared_members(self, entries: &'a str) {
        let users = self.at("users");
        self.each(entries, |entry| {
            entry.each_of(ROLE_MEMBERS, |member| {
                let advice =
                    "no entry of `users` has this name, so nobody gets the role; add the user";
                member.report_if(!users.key(member.text()).exists(), advice);
            });
        });
    }

    /// Reports each user that has two roles in one of these entries.
    pub(super) fn one_role_each(self, entries: &'a str) {
        let advice =
            "this user is listed twice here, which makes two objects of one name; keep one";
        self.each(entries, |entry| {
            entry.distinct(ROLE_MEMBERS, Node::text, advice)
        });
    }
}

impl<'a> App<'a> {
    pub(super) fn must_be_named(&self, name: &str) {
        if self.name() != name {
            let advice = format!("name it `{name}`; the chart accepts no other name");
            self.metadata("name").report(advice);
        }
    }

    /// Reports a key that the chart makes names from, unless it is unset or a string.
    pub(super) fn name_override(&self, key: &'a str) {
        let name = self.key(key);
        let is_other = name.is_set() && name.text().is_empty();
        name.report_if(is_other, "remove this key, or write a string");
    }

    /// Reports each of these fields that was chosen and has no effect. `why` ends the sentence.
    pub(super) fn ignores(&self, paths: &[&'a str], why: &str) {
        for path in paths {
            self.each(path, |field| {
                if self.chose(path) {
                    field.report(format!("this has no effect {why}"));
                }
            });
        }
    }

    /// Reports each of these fields that still holds the chart's example.
    pub(super) fn placeholders(&self, paths: &[&'a str]) {
        for path in paths {
            self.each(path, |field| {
                let advice = "the chart's placeholder would be used here; set your own value";
                field.report_if(field.is_set() && !self.chose(path), advice);
            });
        }
    }

    /// Reports an update that changes a field that is fixed at creation.
    pub(super) fn fixed(&self, path: &'a str) {
        let advice = "this cannot change once it is installed; keep it, or make a new application";
        self.report_at(path, self.changes(path), advice);
    }

    /// Reports `oidc.mode: System` on a platform that is known to have OIDC off.
    pub(super) fn platform_oidc(&self) {
        let is_missing =
            self.facts().oidc == Some(false) && self.at("oidc.mode").text() == "System";
        let advice = "the platform has OIDC off; use CustomConfig, or have its operator turn it on";
        self.report_at("oidc.mode", is_missing, advice);
    }

    /// Reports a custom OIDC configuration that has this many sources, which is not one.
    pub(super) fn oidc_sources(&self, wrong: usize) {
        if self.at("oidc.mode").text() == "CustomConfig" {
            let custom = self.at("oidc.customConfig");
            let sources = ["config", "secretRef.name"]
                .into_iter()
                .filter(|path| custom.has(path));
            let advice = "set exactly one of `config` and `secretRef.name`";
            custom.report_if(sources.count() == wrong, advice);
        }
    }
}
