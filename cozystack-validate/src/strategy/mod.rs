//! [`proptest`] strategies for the specs of any kind, in any catalog.
//!
//! Use [`any_spec`] to test code that must cope with whatever is stored, and [`valid_app`] to test
//! code that writes. Both shrink a failing case towards a spec with nothing in it.
//!
//! ```
//! use cozystack::{Release, catalog, strategy, validate::Validator};
//! use proptest::{prop_assert, proptest};
//!
//! let validator = Validator::new(catalog::builtin(Release::V1_7));
//! let pools = strategy::valid_app(&validator, "KubernetesNodes")?;
//!
//! proptest!(|(pool in pools)| {
//!     prop_assert!(!validator.check(&pool).has_errors());
//! });
//! # Ok::<(), strategy::Error>(())
//! ```

mod shaped;
mod valid;

use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, UnknownKind};
use proptest::strategy::{BoxedStrategy, Strategy};
use serde_json::Value;

pub use self::shaped::Mix;
use crate::{Findings, Validator};

/// No valid application of a kind can be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The validator's catalog lacks the kind.
    #[error(transparent)]
    UnknownKind(#[from] UnknownKind),
    /// Nothing that was tried got past these errors.
    #[error("no valid application was found; give `valid_app_from` one to start from:\n{0}")]
    NoneFound(Findings),
    /// The application to start from has these errors.
    #[error("the application to start from is not valid:\n{0}")]
    InvalidStart(Findings),
}

/// Specs of the schema's shape, in which each field is unset, null or set.
///
/// Every value has its field's type, and nothing more is promised: a required field may be missing,
/// and a pattern may not match.
pub fn any_spec(definition: &Definition) -> BoxedStrategy<Value> {
    any_spec_with(definition, Mix::default())
}

/// Like [`any_spec`], with another [`Mix`] of states.
pub fn any_spec_with(definition: &Definition, mix: Mix) -> BoxedStrategy<Value> {
    mix.block(definition.schema())
}

/// Applications of a kind on which [`Validator::check`] finds no error. None is filtered out, so
/// proptest never gives up on rejections.
///
/// They all have one name, which suits the kind, and no namespace.
///
/// # Errors
///
/// The catalog lacks the kind, or its rules ask for a value that could not be guessed.
pub fn valid_app(validator: &Validator, kind: &str) -> Result<BoxedStrategy<DynamicApp>, Error> {
    let definition = validator.catalog().require(kind)?;
    let smallest = valid::smallest(validator, definition).map_err(Error::NoneFound)?;
    valid_app_from(validator, smallest)
}

/// Like [`valid_app`], with the metadata of `start`, and shrinking towards its spec.
///
/// # Errors
///
/// The catalog lacks the kind, or `start` is not valid.
pub fn valid_app_from(
    validator: &Validator,
    start: DynamicApp,
) -> Result<BoxedStrategy<DynamicApp>, Error> {
    let definition = validator
        .catalog()
        .require(cozystack_models::Application::kind(&start))?;
    let findings = validator.check(&start);
    if findings.has_errors() {
        return Err(Error::InvalidStart(findings));
    }
    let proposals = Mix::PLAUSIBLE.block(definition.schema());
    let validator = validator.clone();
    let accept = move |proposal| valid::accept_parts(&validator, start.clone(), &proposal);
    Ok(proposals.prop_map(accept).boxed())
}
