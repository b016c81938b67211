//! The generator as a library and as a command. `.ci/third-party` compiles and runs its output.

mod builtin;
mod command;
mod inputs;
mod lock;
mod project;
mod refusals;
