//! Backups and restores.
