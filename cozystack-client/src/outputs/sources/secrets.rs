//! Credentials and certificates, from `tenantsecrets`.

use std::collections::BTreeMap;

use cozystack_models::Sensitive;
use cozystack_schema::Release;

use super::{CORE, Sources};
use crate::{
    Error,
    outputs::{
        endpoint::{Login, Users},
        published::{PublishedSecret, TenantSecret},
    },
};

impl Sources<'_> {
    pub(in crate::outputs) async fn secrets(
        &self,
    ) -> Result<&BTreeMap<String, PublishedSecret>, Error> {
        let read = || async {
            let resource = [CORE, "TenantSecret", "tenantsecrets"];
            let found: Vec<TenantSecret> = self.reader.list_of(resource, &self.object).await?;
            Ok(found.into_iter().map(TenantSecret::into_named).collect())
        };
        self.secrets.get_or_try_init(read).await
    }

    /// An entry that is there and not empty.
    pub(in crate::outputs) async fn entry(
        &self,
        secret: &str,
        key: &str,
    ) -> Result<Sensitive<String>, Error> {
        let name = self.resolve(secret);
        let secret = (self.secrets().await?.get(&name))
            .ok_or_else(|| self.pending(format!("the Secret {name:?}")))?;
        let text = secret.text(key).filter(|text| !text.expose().is_empty());
        text.ok_or_else(|| self.pending(format!("the key {key:?} of the Secret {name:?}")))
    }

    /// An entry that is no secret, such as a certificate or a user's name.
    pub(in crate::outputs) async fn public_entry(
        &self,
        secret: &str,
        key: &str,
    ) -> Result<String, Error> {
        Ok(self.entry(secret, key).await?.expose().clone())
    }

    /// From a Secret with the keys `username` and `password`.
    pub(in crate::outputs) async fn login(&self, secret: &str) -> Result<Login, Error> {
        let username = self.public_entry(secret, "username").await?;
        Ok(Login::new(username, self.entry(secret, "password").await?))
    }

    /// From a Secret with a key for each of `spec.users`, and for those that the chart adds.
    pub(in crate::outputs) async fn users(&self, added: &[&str]) -> Result<Users, Error> {
        let names: Vec<_> = self.user_names().chain(added.iter().copied()).collect();
        let mut users = Users::new();
        for name in names {
            let password = self.entry("$-credentials", name).await?;
            let login = Login::new(name, password);
            if !added.contains(&name) {
                self.require_written_password(&login)?;
            }
            users.insert(name.to_owned(), login);
        }
        Ok(users)
    }

    /// Secrets are served from a cache of their own, and a tenant cannot always tell that Flux has
    /// not seen another tool's update yet. A password that the spec states settles both.
    pub(in crate::outputs) fn require_written_password(&self, login: &Login) -> Result<(), Error> {
        // Some charts paste the password into YAML unquoted, which changes any other.
        let survives_yaml = |password: &&str| {
            password.starts_with(char::is_alphanumeric) && !password.contains(char::is_whitespace)
        };
        match self.written_password(&login.username).filter(survives_yaml) {
            Some(written) if written != login.password.expose() => {
                Err(self.pending(format!("the new password of the user {:?}", login.username)))
            }
            _ => Ok(()),
        }
    }

    /// The CA, which charts publish from 1.7 on if they have one.
    pub(in crate::outputs) async fn ca(&self, has_one: bool) -> Result<Option<String>, Error> {
        if !has_one || self.release < Release::V1_7 {
            return Ok(None);
        }
        self.public_entry("$.tenant-ca", "ca.crt").await.map(Some)
    }
}
