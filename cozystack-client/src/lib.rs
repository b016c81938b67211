//! A client that is safe on Cozystack's API: previews, writes, waits, outputs and sync.
