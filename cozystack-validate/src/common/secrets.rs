//! Text that stands in for a secret, and would be stored as if it were the secret.

use cozystack_schema::__private::{MASK, MASK_CHANGED};

use crate::engine::{BuiltinRule, Context, Node};

pub(super) const RULES: &[BuiltinRule] = &[MASKED, ENCRYPTED];

const MASKED: BuiltinRule = BuiltinRule::error(
    "secret.masked",
    "A value is the `(sensitive)` of a masked spec",
    masked,
);

fn masked(cx: &Context<'_>) {
    let advice = "this is the mask that hides a secret, and would be stored as the secret; put the real \
         value back";
    if cx.subject.has_hidden_secret {
        report_strings(cx.spec, is_masked, advice);
    }
}

const ENCRYPTED: BuiltinRule = BuiltinRule::error(
    "secret.encrypted",
    "A value is still encrypted by SOPS",
    encrypted,
);

fn encrypted(cx: &Context<'_>) {
    let advice = "this is SOPS ciphertext, and would be stored as it is; decrypt the file first";
    if cx.subject.has_hidden_secret {
        report_strings(cx.spec, is_encrypted, advice);
    }
}

pub(crate) fn is_hidden(text: &str) -> bool {
    is_masked(text) || is_encrypted(text)
}

/// In a URL, the mask takes the place of the user, of the query, or of all after the scheme.
fn is_masked(text: &str) -> bool {
    let is_masked_by = |mask: &str| {
        text.split_once(mask).is_some_and(|(before, after)| {
            let begins_a_part =
                before.is_empty() || before.ends_with("://") || before.ends_with('?');
            begins_a_part && (after.is_empty() || after.starts_with('@'))
        })
    };
    text.len() >= MASK.len()
        && text.contains('(')
        && [MASK, MASK_CHANGED].into_iter().any(is_masked_by)
}

pub(crate) fn is_encrypted(text: &str) -> bool {
    text.starts_with("ENC[AES256_GCM,") && text.ends_with(']')
}

fn report_strings(node: Node<'_>, is_at_fault: fn(&str) -> bool, advice: &str) {
    node.for_each("", |leaf| {
        leaf.report_if(is_at_fault(leaf.as_str()), advice)
    });
    node.for_each_of(&["*", "[]"], |child| {
        report_strings(child, is_at_fault, advice)
    });
}
