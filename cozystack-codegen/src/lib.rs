//! Generates typed Rust models from Cozystack ApplicationDefinitions.
//!
//! It writes the kinds that ship in `cozystack`, and does the same for your own. The result is a
//! folder to check in and declare with `mod`. The `cozystack-codegen` command takes the same
//! options.
//!
//! ```no_run
//! use cozystack_codegen::Generator;
//!
//! Generator::new("src/models").definitions("definitions/").write()?;
//! # Ok::<(), cozystack_codegen::Error>(())
//! ```

mod crd;
mod emit;
mod error;
mod generator;
mod identifier;
mod input;
mod keywords;
mod lock;
mod markdown;
mod model;
mod output;
mod overlay;
mod source;
mod stored;
mod target;

pub use error::Error;
pub use generator::Generator;
