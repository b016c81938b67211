//! What a request's method and path ask for.

use percent_encoding::percent_decode_str;

use crate::Request;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    Get,
    List,
    Watch,
    Create,
    Update,
    Patch,
    Delete,
    Other,
}

impl Verb {
    const NAMES: [(Verb, &str); 7] = [
        (Self::Create, "create"),
        (Self::Delete, "delete"),
        (Self::Get, "get"),
        (Self::List, "list"),
        (Self::Patch, "patch"),
        (Self::Update, "update"),
        (Self::Watch, "watch"),
    ];

    pub(crate) fn all() -> impl Iterator<Item = Verb> {
        Self::NAMES.into_iter().map(|(verb, _)| verb)
    }

    pub(crate) fn named(name: &str) -> Self {
        Self::all()
            .find(|verb| verb.as_str() == name)
            .unwrap_or(Self::Other)
    }

    pub(crate) fn as_str(self) -> &'static str {
        let known = Self::NAMES.into_iter().find(|(verb, _)| *verb == self);
        known.map_or("deletecollection", |(_, name)| name)
    }

    pub(crate) fn reads(self) -> bool {
        matches!(self, Self::Get | Self::List | Self::Watch)
    }

    fn of(request: &Request, named: bool) -> Self {
        match (request.method.as_str(), named) {
            ("GET", _) if request.is_watch() => Self::Watch,
            ("GET", true) => Self::Get,
            ("GET", false) => Self::List,
            ("POST", false) => Self::Create,
            ("PUT", true) => Self::Update,
            ("PATCH", true) => Self::Patch,
            ("DELETE", true) => Self::Delete,
            _ => Self::Other,
        }
    }
}

/// A request for objects. A part that the path lacks is empty.
pub(crate) struct Target {
    pub(crate) verb: Verb,
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) namespace: String,
    pub(crate) plural: String,
    pub(crate) name: String,
    pub(crate) subresource: String,
}

pub(crate) enum Route {
    Version,
    CoreVersions,
    Groups,
    Group(String),
    Resources {
        group: String,
        version: String,
    },
    /// With the path below `/openapi/`.
    OpenApi(String),
    AccessReview,
    SubjectReview,
    Objects(Target),
    Unknown,
}

impl Route {
    pub(crate) fn of(request: &Request) -> Self {
        let decoded: Vec<_> = (request.path.split('/').filter(|part| !part.is_empty()))
            .map(|part| percent_decode_str(part).decode_utf8_lossy())
            .collect();
        let parts: Vec<&str> = decoded.iter().map(AsRef::as_ref).collect();
        match parts.as_slice() {
            ["version"] => Self::Version,
            ["api"] => Self::CoreVersions,
            ["apis"] => Self::Groups,
            ["apis", group] => Self::Group((*group).to_owned()),
            ["openapi", rest @ ..] => Self::OpenApi(rest.join("/")),
            [
                "apis",
                "authorization.k8s.io",
                "v1",
                "selfsubjectaccessreviews",
            ] => Self::AccessReview,
            ["apis", "authentication.k8s.io", "v1", "selfsubjectreviews"] => Self::SubjectReview,
            ["api", version, rest @ ..] => Self::in_group(request, "", version, rest),
            ["apis", group, version, rest @ ..] => Self::in_group(request, group, version, rest),
            _ => Self::Unknown,
        }
    }

    fn in_group(request: &Request, group: &str, version: &str, parts: &[&str]) -> Self {
        let [group, version] = [group, version].map(str::to_owned);
        let (namespace, plural, rest) = match parts {
            [] => return Self::Resources { group, version },
            ["namespaces", namespace, plural, rest @ ..] if *plural != "status" => {
                (*namespace, *plural, rest)
            }
            [plural, rest @ ..] => ("", *plural, rest),
        };
        let (name, subresource) = rest.split_first().unwrap_or((&"", &[]));
        Self::Objects(Target {
            verb: Verb::of(request, !name.is_empty()),
            group,
            version,
            namespace: namespace.to_owned(),
            plural: plural.to_owned(),
            name: (*name).to_owned(),
            subresource: subresource.join("/"),
        })
    }
}
