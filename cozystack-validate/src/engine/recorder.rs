//! Records the paths that rules read, for the test that holds them to the schemas.

use std::cell::RefCell;

use cozystack_schema::Path;

thread_local! {
    static READS: RefCell<Option<Vec<(&'static str, Path)>>> = const { RefCell::new(None) };
}

/// Each path that a built-in rule names on this thread during `checks`, with the rule's id.
pub fn record_reads(checks: impl FnOnce()) -> Vec<(&'static str, Path)> {
    READS.set(Some(Vec::new()));
    checks();
    READS.take().unwrap_or_default()
}

pub(super) fn is_recording() -> bool {
    READS.with_borrow(Option::is_some)
}

pub(super) fn record(rule: &'static str, paths: impl Iterator<Item = Path>) {
    READS.with_borrow_mut(|reads| {
        if let Some(reads) = reads {
            reads.extend(paths.map(|path| (rule, path)));
        }
    });
}
