//! The rules on the roles of a database or vhost that several kinds share.

use std::collections::HashSet;

use serde_json::Value;

use crate::engine::{BuiltinRule, Context, Node};

/// Each user that a database's or vhost's roles name.
pub(crate) const ROLE_MEMBERS: &[&str] = &["roles.admin[]", "roles.readonly[]"];

pub(crate) const UNDECLARED: BuiltinRule = BuiltinRule::warning(
    "roles.undeclared-user",
    "A role names a user that is not declared",
    undeclared_user,
);

fn undeclared_user(cx: &Context<'_>) {
    report_undeclared(cx, "databases.*");
}

pub(crate) const REPEATED: BuiltinRule = BuiltinRule::warning(
    "roles.repeated-user",
    "A user has two roles in one database or vhost",
    repeated_user,
);

fn repeated_user(cx: &Context<'_>) {
    report_repeated(cx, "databases.*");
}

/// Reports each entry that has no `roles`.
pub(crate) fn require_roles(cx: &Context<'_>, entries: &'static str) {
    cx.for_each(entries, |entry| {
        let advice = "add `roles`; `roles: {}` is enough";
        entry.report_at("roles", !entry.field("roles").exists(), advice);
    });
}

/// Reports each user that the roles of these entries name and `users` does not declare.
pub(crate) fn report_undeclared(cx: &Context<'_>, entries: &'static str) {
    let users = cx.field("users");
    // With thousands of users, a set beats searching the map for each member.
    let written = users
        .written()
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    let declared: HashSet<_> = written
        .filter(|(_, user)| !user.is_null())
        .map(|(name, _)| name.as_str())
        .collect();
    cx.for_each(entries, |entry| {
        entry.for_each_of(ROLE_MEMBERS, |member| {
            let advice = "no entry of `users` has this name, so nobody gets the role; add the user";
            let name = member.as_str();
            member.report_if(
                !declared.contains(name) && !users.key(name).exists(),
                advice,
            );
        });
    });
}

/// Reports each user that has two roles in one of these entries.
pub(crate) fn report_repeated(cx: &Context<'_>, entries: &'static str) {
    let advice = "this user is listed twice here, which makes two objects of one name; keep one";
    cx.for_each(entries, |entry| {
        entry.check_unique(ROLE_MEMBERS, Node::as_str, advice)
    });
}
