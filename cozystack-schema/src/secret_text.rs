//! Secrets inside free text, such as a URL, a command line or a configuration file.

use std::ops::Range;

use crate::secret_name::hints_at_a_secret;

const QUOTES: [char; 2] = ['"', '\''];

/// The places in a text that look like a secret, in order and apart from each other.
///
/// It finds the password of a URL, a private key, and the value of whatever has a name that
/// [hints at a secret](hints_at_a_secret). Where a value's end is unclear, it takes too much.
pub fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte);
    if text.bytes().all(is_in_word) {
        return found;
    }
    private_keys(text, &mut found);
    url_passwords(text, &mut found);
    named_values(text, &mut found);
    found.retain(|range| !matches!(&text[range.clone()], "" | "true" | "false"));
    found.sort_by_key(|range| range.start);
    found.dedup_by(|next, earlier| {
        let overlaps = next.start <= earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(next.end);
        }
        overlaps
    });
    found
}

fn private_keys(text: &str, found: &mut Vec<Range<usize>>) {
    let mut from = 0;
    while let Some(begin) = text[from..].find("-----BEGIN ") {
        let start = from + begin;
        from = text[start..]
            .find("-----END ")
            .map_or(text.len(), |end| start + end);
        if let Some(label) = text[start..from].find("PRIVATE KEY") {
            let body = text[start + label..from]
                .trim_start_matches(|c: char| c.is_ascii_uppercase() || c == ' ');
            let body = body.trim_start_matches('-').trim_start();
            found.push(from - body.len()..from - body.len() + body.trim_end().len());
        }
    }
}

/// A password may hold an unescaped `/` or `@`, so it ends at the word's last `@`.
fn url_passwords(text: &str, found: &mut Vec<Range<usize>>) {
    let mut offset = 0;
    for word in text.split_inclusive(|c: char| c.is_whitespace() || c == '"') {
        if let Some(at) = word.rfind('@') {
            let before = &word[..at];
            let after_colon = |from: usize| Some(from + before[from..].find(':')? + 1);
            let start = match before.split_once("://") {
                // Over HTTP, a user with no password is a token.
                Some((scheme, user)) if !user.contains([':', '/']) && scheme.contains("http") => {
                    Some(at - user.len())
                }
                Some((_, rest)) => after_colon(at - rest.len()),
                // The form of Go's MySQL driver.
                None if word[at..].starts_with("@tcp(") => after_colon(0),
                None => None,
            };
            found.extend(start.map(|start| offset + start..offset + at));
        }
        offset += word.len();
    }
}

fn named_values(text: &str, found: &mut Vec<Range<usize>>) {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let runs_mysql = text.contains("mysql") || text.contains("mariadb");
    let (mut from, mut earlier) = (0, ["", ""]);
    while let Some(skipped) = text[from..].find(is_in_name) {
        let start = from + skipped;
        from = until(text, start, |c| !is_in_name(c));
        let name = &text[start..from];
        // As in `{name: DB_PASSWORD, value: …}`.
        let is_paired = name == "value" && earlier[0] == "name" && hints_at_a_secret(earlier[1]);
        let value = match name {
            _ if is_paired || hints_at_a_secret(name) => value_of(text, start..from),
            "Bearer" => next_word(text, from),
            "-u" | "--user" => next_word(text, from)
                .and_then(|word| Some(word.start + text[word.clone()].find(':')? + 1..word.end)),
            _ if runs_mysql && name.starts_with("-p") => Some(word(text, start + 2)),
            _ if earlier[1].eq_ignore_ascii_case("identified") => next_word(text, from),
            _ => None,
        };
        earlier = [earlier[1], name];
        if let Some(value) = value {
            from = from.max(value.end);
            found.push(value);
        }
    }
}

/// What is assigned to the name at this place, in any of the usual syntaxes.
fn value_of(text: &str, name: Range<usize>) -> Option<Range<usize>> {
    let (before, is_flag) = (&text[..name.start], text[name.clone()].starts_with('-'));
    let gap = until(text, name.end, |c| {
        !QUOTES.contains(&c) && c != ']' && c != '\\'
    });
    let operator = skip_blanks(text, gap);
    let start = skip_blanks(text, until(text, operator, |c| !"=:>,".contains(c)));
    let is_quoted = text[start..].starts_with(QUOTES);
    let is_spaced = text[name.end..start].contains([' ', '\t']);
    match text[operator..start].trim_end() {
        ">" if before.ends_with('<') => Some(start..until(text, start, |c| c == '<')),
        // As in `define('DB_PASSWORD', '…')` and `["--password", "…"]`.
        "," if is_quoted && (is_flag || before.trim_end_matches(QUOTES).ends_with('(')) => {
            Some(word(text, start))
        }
        "," | ">" => None,
        "" if !is_spaced || text[start..].starts_with('-') => None,
        "" => {
            let value = word(text, start);
            let ends_line = text[skip_blanks(text, value.end)..]
                .chars()
                .next()
                .is_none_or(is_line_end);
            (is_flag || is_quoted || ends_line).then_some(value)
        }
        // The tag of an image.
        ":" if before.ends_with('/') && !is_spaced => None,
        _ if is_quoted => Some(word(text, start)),
        "=" if before.ends_with(['?', '&']) => {
            Some(start..until(text, start, |c| c == '&' || c.is_whitespace()))
        }
        "=" if is_flag && !before.is_empty() => Some(word(text, start)),
        _ => {
            let end = until(text, start, is_line_end);
            let is_block = text[start..end].chars().all(|c| "|>+- ".contains(c));
            Some(if is_block {
                block_below(text, name.start, end)
            } else {
                start..end
            })
        }
    }
}

/// The lines after `line_end` that YAML would nest below the key at `key`.
fn block_below(text: &str, key: usize, line_end: usize) -> Range<usize> {
    let depth = key - text[..key].rfind('\n').map_or(0, |newline| newline + 1);
    let is_nested = |line: &&str| {
        let content = line.trim_start();
        let indent = line.len() - content.len();
        content.is_empty() || indent > depth || indent == depth && content.starts_with("- ")
    };
    let length: usize = text[line_end..]
        .split_inclusive('\n')
        .take_while(is_nested)
        .map(str::len)
        .sum();
    let block = text[line_end..line_end + length].trim_end();
    line_end + block.len() - block.trim_start().len()..line_end + block.len()
}

fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let start = skip_blanks(text, from);
    (start > from).then(|| word(text, start))
}

/// What stands in quotes here, or else all up to the next space.
fn word(text: &str, start: usize) -> Range<usize> {
    let Some(quote) = text[start..].chars().next().filter(|c| QUOTES.contains(c)) else {
        return start..until(text, start, char::is_whitespace);
    };
    let mut is_escaped = false;
    let closes = |c: char| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    };
    let end = until(text, start + 1, closes);
    // A doubled quote stands for one, and three open a string of many lines.
    match text
        .get(end + 1..)
        .is_some_and(|rest| rest.starts_with(quote))
    {
        true => start + 1..text.rfind(quote).unwrap_or(end),
        false => start + 1..end,
    }
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn skip_blanks(text: &str, from: usize) -> usize {
    until(text, from, |c| c != ' ' && c != '\t')
}

fn until(text: &str, from: usize, ends: impl FnMut(char) -> bool) -> usize {
    text[from..]
        .find(ends)
        .map_or(text.len(), |found| from + found)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each secret stands between `«` and `»`.
    const TEXTS: &[&str] = &[
        "postgresql://app:«p@s/s»@db:5432/orders",
        "redis://:«pw»@cache and https://«ghp_abc»@example.org/a",
        "app:«pw»@tcp(db:3306)/shop",
        "https://example.org/?a=1&api_key=«abc»&b=2",
        "--password=«two words»",
        "run --password=«pw» --port=80 --token «abc» --verbose",
        "run --password-stdin --port 80",
        r#"["--password", "«pw»"]"#,
        "mysql -uroot -p«pw» shop; curl -u me:«pw» example.org",
        "Authorization: «Bearer abc»\nAccept: */*",
        "proxy_set_header Authorization \"«Basic abc»\";",
        "send Bearer «abc» along",
        "[db]\r\nhost = a\r\npassword = «é x»\r\nport = 1",
        "export DB_PASS='«it''s»'",
        "host=a password=«pw dbname=b»",
        r#"{"user":"a","apiKey":"«a\"b»","port":1}"#,
        "define('DB_PASSWORD', '«pw»');",
        "<user>a</user><password>«pw»</password>",
        "requirepass «pw»\nport 6379",
        "CREATE USER a PASSWORD '«pw»'; CREATE USER b IDENTIFIED BY '«pw»';",
        "db:\n  password: |\n    «one\n    two»\n  port: 1",
        "tokens:\n«- a\n- b»\nport: 1",
        "- name: DB_PASSWORD\n  value: «pw»\n- name: MODE\n  value: fast",
        "-----BEGIN RSA PRIVATE KEY-----\n«MIIE\nabcd»\n-----END RSA PRIVATE KEY-----\n",
        "-----BEGIN CERTIFICATE-----\nMIIE\n-----END CERTIFICATE-----",
        "ghcr.io/external-secrets/external-secrets:v1 ssh://git@example.org me@example.org",
        "use_token: true\nsecretName: login\npassword_file = /run/pw",
        "The password must be long.",
    ];

    #[test]
    fn each_shape_is_found_and_nothing_beside_it() {
        for expected in TEXTS {
            let mut text = expected.replace(['«', '»'], "");
            for range in secrets_in(&text).into_iter().rev() {
                text.insert(range.end, '»');
                text.insert(range.start, '«');
            }
            assert_eq!(text, *expected);
        }
    }

    #[test]
    fn a_text_that_is_cut_anywhere_gives_ranges_within_it() {
        for text in TEXTS {
            for (cut, _) in text.char_indices() {
                for part in [&text[..cut], &text[cut..]] {
                    assert!(
                        secrets_in(part)
                            .into_iter()
                            .all(|range| part.get(range).is_some())
                    );
                }
            }
        }
    }
}
