//! Valkey has the fields of Redis on 1.6.

use cozystack_schema::Release;

use super::redis;
use crate::engine::{KindRules, RuleSet};

pub(super) const KIND: KindRules =
    KindRules::new("Valkey", &[RuleSet::new(redis::RULES).since(Release::V1_7)]);
