//! The forms of text that rules share. They are matched by hand, so that no check compiles a regex.

pub(crate) fn is_lower_alphanumeric(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

/// One or more ASCII letters, digits or characters of `extra`.
pub(crate) fn is_made_of(text: &str, extra: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits, then perhaps a dot and more digits.
pub(crate) fn is_plain_decimal(text: &str) -> bool {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    is_digits(whole) && is_digits(fraction)
}

/// Lower-case letters, digits and inner hyphens, of any length.
pub(crate) fn is_label(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text
            .bytes()
            .all(|byte| byte == b'-' || is_lower_alphanumeric(byte))
}

pub(crate) fn is_dns_name(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}

pub(crate) fn is_email(text: &str) -> bool {
    let parts = text
        .split_once('@')
        .and_then(|(user, domain)| Some((user, domain.rsplit_once('.')?)));
    parts.is_some_and(|(user, (domain, top))| {
        is_made_of(user, "._%+-")
            && is_made_of(domain, ".-")
            && top.len() >= 2
            && top.bytes().all(|byte| byte.is_ascii_alphabetic())
    })
}

/// The seconds in a Go duration that has a unit, such as `1h30m`.
pub(crate) fn duration_seconds(text: &str) -> Option<f64> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    let mut seconds = 0.0;
    loop {
        let (amount, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let unit = match unit {
            "h" => 3600.0,
            "m" => 60.0,
            "s" => 1.0,
            "ms" => 1e-3,
            "us" | "µs" | "μs" => 1e-6,
            "ns" => 1e-9,
            _ => return None,
        };
        seconds += amount.parse::<f64>().ok()? * unit;
        if after.is_empty() {
            return Some(if text.starts_with('-') {
                -seconds
            } else {
                seconds
            });
        }
        rest = after;
    }
}

/// The major and minor of a version such as `v1.35` or `7.3.63`. A missing minor is 0.
pub(crate) fn version_line(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.strip_prefix('v').unwrap_or(text).split('.');
    Some((
        numbers.next()?.parse().ok()?,
        numbers.next().map_or(Some(0), |minor| minor.parse().ok())?,
    ))
}

/// Lower-case letters and digits, at least one.
pub(crate) fn is_lower_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_lower_alphanumeric)
}

/// A label's value or the name in its key: 63 characters, with a letter or digit at each end.
pub(crate) fn is_label_name(text: &str) -> bool {
    let is_end = |c: char| c.is_ascii_alphanumeric();
    text.len() <= 63
        && is_made_of(text, "-_.")
        && text.starts_with(is_end)
        && text.ends_with(is_end)
}

/// Whether a host is a domain, or lies below it.
pub(crate) fn is_within(host: &str, domain: &str) -> bool {
    let rest = host.strip_suffix(domain).filter(|_| !domain.is_empty());
    rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}
