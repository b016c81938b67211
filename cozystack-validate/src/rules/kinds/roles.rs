//! The rows on the roles of a database or vhost that several kinds share.

use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const UNDECLARED: Builtin = warning("roles.undeclared-user", "A role names a user that is not declared", |app| {
    app.declared_members("databases.*");
});

#[rustfmt::skip]
pub(super) const REPEATED: Builtin = warning("roles.repeated-user", "A user has two roles in one database or vhost", |app| {
    app.one_role_each("databases.*");
});
