//! An application as a caller writes it, typed or not, and as the server shows it.

mod application;
mod dynamic;
mod kubernetes_nodes;
mod observed;
mod observed_convert;
mod observed_decode;
mod observed_resource;
mod observed_status;
mod typed;

pub use application::Application;
pub use dynamic::DynamicApp;
pub use observed::{Observed, Verdict, set_verdict, verdict};
pub use observed_status::{raw_status, scrub_status};
pub use typed::App;
