//! An in-process Cozystack API behind a real kube::Client, for tests.
