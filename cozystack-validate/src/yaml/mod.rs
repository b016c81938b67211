//! Reads YAML and JSON as kubectl does. It knows no rule.

mod builder;
mod limits;
mod members;
mod parse;
mod problem;
mod scalar;
mod source;
mod split;
mod tree;

pub(crate) use self::{
    limits::MAX_ALIASED_VALUES,
    parse::parse,
    problem::{Problem, ProblemKind},
    scalar::Scalar,
    source::{Position, Source},
    split::{Chunk, chunks, is_comment_or_blank},
    tree::{Content, Node, Remark, Tree},
};
