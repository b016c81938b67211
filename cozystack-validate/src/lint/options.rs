/// How [`Validator::lint`](crate::Validator::lint) reads its input. By default it is one set, with
/// no default namespace.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LintOptions {
    /// The namespace of the applications that name none.
    pub namespace: Option<String>,
    /// Judges every application alone, with none of the rules across objects.
    pub each: bool,
}

impl LintOptions {
    /// Sets [`namespace`](Self::namespace).
    #[must_use]
    pub fn with_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.namespace = Some(namespace.into());
        self
    }

    /// Sets [`each`](Self::each).
    #[must_use]
    pub fn with_each(mut self, each: bool) -> Self {
        self.each = each;
        self
    }
}
