//! Asking the server what the caller may do, before it is tried.

use std::collections::BTreeMap;

use http::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{handle::Cluster, namespaces::Namespaces};
use crate::{
    Error, ObjectId,
    sync::resource::{Resource, Target},
    transport::{Request, Url},
};

const AUTHORIZATION: &str = "authorization.k8s.io/v1";

/// A verb that the plan uses on an object.
pub(crate) type Need<'a> = (&'static str, &'a Target);

/// What the caller may do in one namespace.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rules {
    resource_rules: Vec<Rule>,
    incomplete: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    verbs: Vec<String>,
    api_groups: Vec<String>,
    resources: Vec<String>,
    resource_names: Vec<String>,
}

impl Rules {
    /// False only if a list is sure to be forbidden.
    pub(crate) fn may_list(&self, resource: &Resource) -> bool {
        let has = |all: &[String], one: &str| all.iter().any(|each| each == "*" || each == one);
        let allows = |rule: &Rule| {
            has(&rule.verbs, "list")
                && has(&rule.api_groups, resource.group())
                && has(&rule.resources, &resource.plural)
                && rule.resource_names.is_empty()
        };
        self.incomplete || self.resource_rules.iter().any(allows)
    }
}

impl Cluster {
    /// The needs that the caller lacks. It asks once for each verb, kind and namespace, and by name
    /// only after a no.
    pub(crate) async fn denied<'a>(
        &self,
        needs: Vec<Need<'a>>,
        namespaces: &Namespaces,
    ) -> Result<Vec<Need<'a>>, Error> {
        let mut alike: BTreeMap<_, Vec<Need<'a>>> = BTreeMap::new();
        for need @ (verb, Target { key, .. }) in needs {
            let question = (verb, key.group_kind(), namespaces.governing(&key.namespace));
            alike.entry(question).or_default().push(need);
        }
        let in_general = self.read_each(alike.values(), |all| self.may(all[0], "", namespaces));
        let answers = in_general.await?;
        let mut doubtful = Vec::new();
        for (needs, _) in alike.values().zip(answers).filter(|(_, allowed)| !allowed) {
            doubtful.extend(needs);
        }
        let by_name = self.read_each(&doubtful, |need: &Need<'_>| {
            self.may(*need, &need.1.key.name, namespaces)
        });
        let answers = by_name.await?;
        let denied = doubtful.iter().zip(answers).filter(|(_, allowed)| !allowed);
        Ok(denied.map(|(need, _)| *need).collect())
    }

    /// The caller's rules in a namespace. They only save requests, so a server may refuse to tell.
    pub(crate) async fn rules(&self, namespace: &str) -> Result<Rules, Error> {
        let spec = json!({"namespace": namespace});
        let status = self.review("SelfSubjectRulesReview", spec).await?;
        Ok(Rules::deserialize(status).unwrap_or(Rules {
            resource_rules: Vec::new(),
            incomplete: true,
        }))
    }

    async fn may(
        &self,
        need: Need<'_>,
        name: &str,
        namespaces: &Namespaces,
    ) -> Result<bool, Error> {
        let (verb, Target { key, resource }) = need;
        let spec = json!({"resourceAttributes": {
            "verb": verb,
            "group": key.group,
            "resource": resource.plural,
            "namespace": namespaces.governing(&key.namespace),
            "name": name,
        }});
        let status = self.review("SelfSubjectAccessReview", spec).await?;
        Ok(status.is_null() || status["allowed"] == true)
    }

    /// A review's status, or null if the server gives no reviews.
    async fn review(&self, kind: &str, spec: Value) -> Result<Value, Error> {
        let url = Url::collection(AUTHORIZATION, None, &format!("{}s", kind.to_lowercase()))?;
        let body = json!({"apiVersion": AUTHORIZATION, "kind": kind, "spec": spec});
        let request = Request::new(Method::POST, url).json(&body).repeatable();
        match self.transport().send(&request).await {
            Ok(answer) => Ok(answer.json::<Value>()?["status"].clone()),
            Err(failure) if matches!(failure.code(), Some(403..=405)) => Ok(Value::Null),
            Err(failure) => Err(failure.about(&ObjectId::new(kind, "", ""))),
        }
    }
}
