//! A node selector that the spec gives as YAML text.

use granit_parser::{Event, Parser, ScalarStyle};

use super::{
    forms::{is_label_value, is_qualified_name},
    text::{for_each_written, states},
    types::Unquoted,
};
use crate::engine::{BuiltinRule, Context, syntax::is_label_name};

pub(super) const NODE_SELECTOR: BuiltinRule = BuiltinRule::error(
    "value.node-selector",
    "Text becomes a pod's node selector, and is no YAML map of labels",
    node_selector,
)
.for_kinds(|kind| states(kind, |object| &object.node_selectors));

fn node_selector(cx: &Context<'_>) {
    for_each_written(
        cx,
        |object| &object.node_selectors,
        |text| {
            // The chart runs it as a template first.
            if !text.text.contains("{{") && !is_selector(&text.text) {
                let advice = "write one label a line, such as `disk: ssd`, with numbers and booleans in quotes";
                text.report(advice.to_owned());
            }
        },
    );
}

/// YAML that does not parse is left to `common.yaml-unsafe`.
fn is_selector(text: &str) -> bool {
    let (mut is_in_map, mut is_key) = (false, false);
    let mut events = Parser::new_from_str(text).map_while(Result::ok);
    events.all(|(event, _)| match event {
        Event::MappingStart { .. } => !std::mem::replace(&mut is_in_map, true),
        Event::SequenceStart { .. } => false,
        Event::Scalar { value, style, .. } => {
            is_key = !is_key;
            let is_plain = matches!(style, ScalarStyle::Plain { .. });
            match is_plain.then(|| Unquoted::read(&value)) {
                Some(Unquoted::Null) => !is_in_map || !is_key,
                Some(Unquoted::Number(_) | Unquoted::Boolean) => false,
                _ if is_key => is_in_map && (is_label_name(&value) || is_qualified_name(&value)),
                _ => is_label_value(&value),
            }
        }
        _ => true,
    })
}
