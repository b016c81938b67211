//! What a caller writes: a configuration, typed or not.

mod application;
mod dynamic;
mod kubernetes_nodes;
mod typed;

pub use application::Application;
pub use dynamic::DynamicApp;
pub use typed::App;
