//! What Helm's YAML parser makes of interpolated text. Where that rests on the lines around it, the
//! text counts as altered, so that no error is a guess.

use granit_parser::Parser;

use crate::yaml::Scalar;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Intact,
    Altered,
    Broken,
}

use Outcome::{Altered, Broken, Intact};

const BLANKS: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\n', '\r'];

/// Whether YAML reads an unquoted text as a number or a boolean.
pub(crate) fn is_retyped(text: &str) -> bool {
    !matches!(Scalar::of_plain(text.trim()), Scalar::Text | Scalar::Null)
}

/// Like [`is_retyped`], after Flux's post-renderer, to which only `true` and `false` are booleans.
pub(crate) fn arrives_retyped(text: &str) -> bool {
    let is_word = ["y", "n", "yes", "no", "on", "off"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text.trim()));
    is_retyped(text) && !is_word
}

/// `key: TEXT`
pub(crate) fn of_value(text: &str) -> Outcome {
    let start = text.trim_start_matches(BLANKS);
    let (line, later) = start.split_once(BREAKS).unwrap_or((start, ""));
    let outcome = match start.as_bytes().first() {
        _ if has_control(text) => Broken,
        Some(b'"') => after_quotes(&start[1..], '"'),
        Some(b'\'') => after_quotes(&start[1..].replace("''", ""), '\''),
        Some(b'[' | b'{') => of_collection(start),
        Some(b'.' | b'+' | b'-') if is_beyond_json(line) => Broken,
        _ => of_line(line).max(of_later_lines(later)),
    };
    outcome.max(if line.len() < text.len() {
        Altered
    } else {
        Intact
    })
}

/// `- TEXT`, where a mapping or another list may begin.
pub(crate) fn of_item(text: &str) -> Outcome {
    let nested = text.strip_prefix("- ").or(text.strip_prefix("? "));
    match (of_value(text), nested, text.split_once(": ")) {
        (Broken, Some(rest), _) if !rest.starts_with(['-', '?']) => of_item(rest).max(Altered),
        (Broken, Some(_), _) => Altered,
        (Broken, _, Some((key, value))) => of_key(key).max(of_value(value)).max(Altered),
        (Broken, ..) if text == "-" || text == "?" => Altered,
        (Broken, ..) => text
            .strip_suffix(':')
            .map_or(Broken, |key| of_key(key).max(Altered)),
        (outcome, ..) => outcome,
    }
}

/// `TEXT: value`
pub(crate) fn of_key(text: &str) -> Outcome {
    match text.as_bytes().first() {
        None => Broken,
        Some(b'!' | b'&') if !text.contains(' ') => Broken,
        Some(b'#' | b' ' | b'!' | b'&') => Altered,
        Some(b'"' | b'\'') => of_value(text),
        Some(b'[' | b'{' | b'|' | b'>') => Broken,
        _ if text.contains(BREAKS) || text.contains(" #") => Broken,
        _ if Scalar::of_plain(text) == Scalar::Null => Broken,
        _ if is_retyped(text) => Altered,
        _ if text.ends_with([':', '-', '?']) => of_value(&format!("{text}x")),
        _ => of_value(text),
    }
}

/// One line that begins with neither a quote nor a bracket.
fn of_line(line: &str) -> Outcome {
    match line.as_bytes() {
        [] => Intact,
        [b'#', ..] | [b'!', b'<', ..] => Altered,
        [b'!', ..] => {
            let (tag, rest) = line.split_once(BLANKS).unwrap_or((line, ""));
            if is_tag(&tag[1..]) {
                after_property(rest)
            } else {
                Broken
            }
        }
        [b'&', ..] => {
            let rest = line[1..].trim_start_matches(is_in_name);
            let may_follow = rest.is_empty() || rest.starts_with([' ', '\t', '?', ':']);
            if rest.len() + 1 < line.len() && may_follow {
                after_property(rest)
            } else {
                Broken
            }
        }
        [b'|' | b'>', ..] => {
            let header = before_comment(&line[1..]).trim_end();
            let is_header = header.len() <= 2 && header.chars().all(|c| "+-123456789".contains(c));
            if is_header { Altered } else { Broken }
        }
        [b'%' | b'*' | b',' | b'@' | b']' | b'}' | b'`', ..]
        | [b'-' | b'?']
        | [b'-' | b'?', b' ' | b'\t', ..] => Broken,
        _ => {
            let scalar = before_comment(line).trim_end_matches(BLANKS);
            if begins_mapping(scalar) {
                Broken
            } else if scalar.len() < line.len() || Scalar::of_plain(scalar) != Scalar::Text {
                Altered
            } else {
                Intact
            }
        }
    }
}

/// Helm turns each document into JSON, which has no `.inf` or `.nan`.
fn is_beyond_json(text: &str) -> bool {
    matches!(Scalar::of_plain(text), Scalar::Float(number) if !number.is_finite())
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-' || character == '_'
}

/// Whether what follows a `!` is a URI, with no handle but the built-in `!!`.
fn is_tag(text: &str) -> bool {
    let uri = text.strip_prefix('!');
    let has_handle = uri.map_or(
        text.trim_start_matches(is_in_name).starts_with('!'),
        str::is_empty,
    );
    let is_octet = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    !has_handle
        && text
            .chars()
            .all(|c| is_in_name(c) || ";/?:@&=+$,.!~*'()[]%".contains(c))
        && text.split('%').skip(1).all(is_octet)
}

/// The rest of a line after an anchor or a tag, which is lost.
fn after_property(rest: &str) -> Outcome {
    let rest = rest.trim_start_matches(BLANKS);
    if rest.starts_with(['!', '&', '"', '\'', '[', '{']) {
        Altered
    } else {
        of_line(rest).max(Altered)
    }
}

/// Text at the left margin breaks the document, unless it happens to be a top-level key.
fn of_later_lines(lines: &str) -> Outcome {
    if lines
        .split(BREAKS)
        .any(|line| is_at_margin(line) && !begins_mapping(line))
    {
        Broken
    } else {
        Intact
    }
}

/// A text that begins with a bracket must be one whole list or map, whose keys are scalars.
fn of_collection(text: &str) -> Outcome {
    let has_nested_key = text.starts_with("{{") || text.starts_with("{[");
    if has_nested_key {
        Broken
    } else {
        of_document(&format!("key: {text}")).max(Altered)
    }
}

pub(crate) fn of_document(text: &str) -> Outcome {
    if Parser::new_from_str(text).any(|event| event.is_err()) {
        Broken
    } else {
        Intact
    }
}

/// `key: "TEXT"`
pub(crate) fn in_quotes(text: &str) -> Outcome {
    let is_literal = !text.contains(['"', '\\', '\n', '\r']);
    match () {
        () if has_control(text) => Broken,
        () if is_literal => Intact,
        () => after_quotes(&format!("{text}\""), '"'),
    }
}

/// What follows an opening quote must close it, and then hold at most a comment.
fn after_quotes(text: &str, quote: char) -> Outcome {
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        if character == quote {
            let after = rest.as_str().trim_start();
            return if after.is_empty() || after.starts_with('#') {
                Altered
            } else {
                Broken
            };
        }
        if character == '\\' && quote == '"' {
            let digits = match rest.next() {
                Some('x') => 2,
                Some('u') => 4,
                Some('U') => 8,
                Some(escape) if "abefnrtvLNP0_\\\"' \t\n".contains(escape) => 0,
                _ => return Broken,
            };
            if !(0..digits).all(|_| rest.next().is_some_and(|digit| digit.is_ascii_hexdigit())) {
                return Broken;
            }
        }
    }
    Broken
}

/// Text inside a line of a `|` block that goes on below. Even a comment at the margin ends it.
pub(crate) fn amid_block(text: &str) -> Outcome {
    let is_comment = |line: &str| {
        ["#", " #", "  #"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    if text.split(BREAKS).skip(1).any(is_comment) {
        Broken
    } else {
        in_block(&format!("{text};"))
    }
}

/// Text at the end of a line of a `|` block.
pub(crate) fn in_block(text: &str) -> Outcome {
    match text.split_once(BREAKS) {
        _ if has_control(text) => Broken,
        Some((_, later)) if later.split(BREAKS).any(is_at_margin) => Broken,
        Some(_) => Altered,
        None => Intact,
    }
}

/// Whether a text ends the `|` block that it is indented into: the first line sets the margin.
pub(crate) fn breaks_indented_block(text: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let is_blank = |line: &&str| indent(line) == line.len();
    let leading = text.lines().take_while(is_blank).map(indent).max();
    let mut content = text.lines().filter(|line| !is_blank(line)).peekable();
    let Some(first) = content.peek() else {
        return false;
    };
    let margin = indent(first).max(leading.unwrap_or(0));
    let begins_with_tab = first.trim_start_matches(' ').starts_with('\t');
    let mut outside = content.skip_while(|line| indent(line) >= margin);
    begins_with_tab
        || has_control(text)
        || text
            .lines()
            .filter_map(|line| line.split_once('\r'))
            .any(|(_, unindented)| of_later_lines(unindented) == Broken)
        || outside.any(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
}

/// Whether a line has text too far left to continue a value: every interpolated field is nested.
fn is_at_margin(line: &str) -> bool {
    let text = line.trim_start_matches(' ');
    let indent = line.len() - text.len();
    let may_be_sibling = indent == 2 && (begins_mapping(text) || text.starts_with('-'));
    indent <= 2 && !may_be_sibling && !text.is_empty() && !text.starts_with('#')
}

fn begins_mapping(text: &str) -> bool {
    text.ends_with(':') || text.contains(": ") || text.contains(":\t")
}

fn before_comment(line: &str) -> &str {
    let starts_comment = |at: &usize| line[..*at].ends_with(BLANKS);
    let comment = line
        .match_indices('#')
        .map(|(at, _)| at)
        .find(starts_comment);
    &line[..comment.unwrap_or(line.len())]
}

fn has_control(text: &str) -> bool {
    text.bytes()
        .any(|byte| byte.is_ascii_control() && !b"\t\n\r".contains(&byte))
}
