//! Quota, usage, diagnosis, the fleet and VM power, on the simulator and in a tenant's roles.

mod diagnosis;
mod fleet;
mod platform;
mod power;
mod quota;
mod upstream_shapes;
mod usage;
