//! Every typed kind behind one plain interface, so that tests can loop over them.

use cozystack::{
    App, Application, DecodeError, Definition, DynamicApp, Observed, PlatformVersion, Release,
    Spec, catalog,
    kinds::{KindVisitor, for_each_kind},
};
use serde_json::{Value, json};

pub(crate) struct Typed {
    pub(crate) kind: &'static str,
    pub(crate) plural: &'static str,
    /// Decodes a whole object and encodes it again.
    pub(crate) round_trip: fn(Value) -> Result<Value, DecodeError>,
    /// The typed view of a read, encoded again.
    pub(crate) observe: fn(Observed<DynamicApp>) -> Result<Value, DecodeError>,
    pub(crate) debug: fn(Value) -> Result<String, DecodeError>,
    pub(crate) json_schema: fn() -> Value,
}

impl Typed {
    pub(crate) fn all() -> Vec<Self> {
        struct Collect(Vec<Typed>);

        impl KindVisitor for Collect {
            fn visit<S: Spec>(&mut self) {
                self.0.push(Typed {
                    kind: S::KIND,
                    plural: S::PLURAL,
                    round_trip: |json| Ok(App::<S>::from_json(json)?.to_json()),
                    observe: |read| Ok(json!(read.cast::<App<S>>()?.spec()?)),
                    debug: |json| Ok(format!("{:#?}", App::<S>::from_json(json)?)),
                    json_schema: || S::json_schema(&mut Default::default()).into(),
                });
            }
        }

        let mut kinds = Collect(Vec::new());
        for_each_kind(&mut kinds);
        kinds.0
    }

    pub(crate) fn of(kind: &str) -> Self {
        let found = Self::all().into_iter().find(|typed| typed.kind == kind);
        found.unwrap_or_else(|| panic!("{kind} has no type"))
    }

    /// Each of the kind's definitions, over all known versions.
    pub(crate) fn definitions(&self) -> Vec<Definition> {
        let served = |patch: &PlatformVersion| catalog::builtin_for(*patch).get(self.kind).cloned();
        let mut all: Vec<_> = PlatformVersion::KNOWN.iter().filter_map(served).collect();
        all.dedup_by(|a, b| a.ptr_eq(b));
        all
    }
}

pub(crate) fn object(kind: &str, spec: &Value) -> Value {
    json!({"apiVersion": cozystack::API_VERSION, "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

pub(crate) fn read(kind: &str, spec: &Value) -> Observed<DynamicApp> {
    serde_json::from_value(object(kind, spec)).unwrap()
}

pub(crate) fn definition(release: Release, kind: &str) -> Definition {
    catalog::builtin(release).require(kind).unwrap().clone()
}
