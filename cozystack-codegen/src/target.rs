/// What a run writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A user's own kinds, in their crate.
    ThirdParty,
    /// The application kinds of `cozystack-models`.
    Builtin,
    /// The kinds of `cozystack-models` that have a CRD. Their paths begin at the object.
    Platform,
}

impl Target {
    /// The crate that generated code is built on, as that code names it.
    pub(crate) fn runtime(self) -> &'static str {
        match self {
            Self::ThirdParty => "::cozystack",
            Self::Builtin | Self::Platform => "crate",
        }
    }

    /// Whether every doc line must come from the overlay, and none from a definition.
    pub(crate) fn needs_own_words(self) -> bool {
        self != Self::ThirdParty
    }
}
