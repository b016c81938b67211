/// What a chart's hook Job does. Helm runs it once the chart's objects are applied or deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hook {
    /// It succeeds at once.
    #[default]
    Succeeds,
    /// It runs on, and the attempt holds its worker until Helm's timeout.
    Hangs,
    /// It fails. An install or upgrade uses up a Helm revision, and is retried. An uninstall fails
    /// once.
    Fails,
}
