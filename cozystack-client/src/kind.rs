use cozystack_models::{App, Application, Spec};

/// An application type that names its kind: any alias in `kinds`, or one that you generated.
pub trait Kind: Application {
    /// The kind, such as `Postgres`.
    const KIND: &'static str;
}

impl<S: Spec> Kind for App<S> {
    const KIND: &'static str = S::KIND;
}
