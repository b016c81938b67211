//! Why an application is not ready.
