use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in a test's predicate must not hide behind a poisoned lock.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
