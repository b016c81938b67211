//! What follows the write: quotas, usage, diagnosis, the fleet and VM power.
