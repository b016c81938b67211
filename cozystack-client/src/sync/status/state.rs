/// An object's readiness, with the reason if it is not ready.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Ready,
    Pending(String),
    /// Its Helm release has failed, and the platform tries it again.
    Retrying(String),
    /// It will not become ready by itself.
    Failed(String),
}
