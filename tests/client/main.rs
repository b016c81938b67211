//! The client against the simulator, with a tenant's permissions and a paused clock.

mod annotation;
mod backups;
mod catalog;
mod connecting;
mod deadlines;
mod deleting;
mod errors;
mod evidence;
mod export;
mod facts;
mod faults;
mod fixture;
mod identity;
mod manifests;
mod operator;
mod pins;
mod refusals;
mod rivals;
mod secrets;
mod stored;
#[path = "../support/mod.rs"]
mod support;
mod traces;
mod waiting;
mod watching;
mod writing;
