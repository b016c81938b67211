//! Keys that give a secret away by their name, for kinds and fields that nobody has audited.

const ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "token",
    "secret",
    "secretkey",
    "accesskey",
    "apikey",
    "privatekey",
    "credentials",
];

/// Beside the endings, these count anywhere in a name.
const PARTS: &[&str] = &[
    "credential",
    "authorization",
    "cookie",
    "encryptionkey",
    "signingkey",
];

/// These count only as a word of their own, since `bypass` and `basalt` hold them too.
const WORDS: &[&str] = &[
    "pass",
    "pwd",
    "pw",
    "dbpass",
    "dsn",
    "salt",
    "requirepass",
    "masterauth",
];

/// Last words of a name that points at a secret, or sets how it is handled.
const ABOUT_A_SECRET: &[&str] = &[
    "name",
    "names",
    "namespace",
    "ref",
    "file",
    "path",
    "dir",
    "enabled",
    "type",
    "mode",
    "length",
    "ttl",
    "timeout",
    "policy",
    "encryption",
    "rotation",
];

/// Endings of a name whose value is the name of a Secret, or of a key inside one.
const POINTER_ENDINGS: &[&str] = &["existingsecret", "keykey", "idkey"];

/// Whether the key ends in a word such as `password`. The generator gives such a field the type
/// `Sensitive`, so this can never cover more.
pub fn names_a_secret(key: &str) -> bool {
    let ends_in = |ending: &&str| spells(key.bytes().rev(), ending.bytes().rev());
    ENDINGS.iter().any(ends_in)
}

/// Whether a scalar under this key is masked even with no mark: the key holds such a word
/// anywhere, as `SECRET_KEY_BASE` does, and does not only point at a secret, as `secretName` does.
pub fn hints_at_a_secret(key: &str) -> bool {
    let is_among = |list: &[&str], word: &str| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let part_begins_at = |(start, first): (usize, u8)| {
        let mut parts = ENDINGS.iter().chain(PARTS).map(|part| part.as_bytes());
        let first = first.to_ascii_lowercase();
        parts.any(|part| part[0] == first && spells(key.bytes().skip(start), part.iter().copied()))
    };
    let holds_one = key.bytes().enumerate().any(part_begins_at)
        || words(key).any(|word| is_among(WORDS, word))
        || is_key_variable(key);
    let only_points = || {
        let ends_in = |ending: &&str| spells(key.bytes().rev(), ending.bytes().rev());
        is_among(ABOUT_A_SECRET, words(key).last().unwrap_or_default())
            || POINTER_ENDINGS.iter().any(ends_in)
    };
    holds_one && !only_points()
}

/// An environment variable such as `STRIPE_KEY`. In any other spelling, `key` is too common.
fn is_key_variable(name: &str) -> bool {
    (name.ends_with("_KEY") || name.ends_with("_AUTH")) && !name.contains(char::is_lowercase)
}

/// Whether the letters and digits of `text` begin with `word`, in any case.
fn spells(text: impl Iterator<Item = u8>, mut word: impl Iterator<Item = u8>) -> bool {
    let mut letters = text.filter(u8::is_ascii_alphanumeric);
    word.all(|wanted| {
        letters
            .next()
            .is_some_and(|l| l.eq_ignore_ascii_case(&wanted))
    })
}

/// Splits `dbPass`, `DB_PASS` and `db.pass` alike.
fn words(key: &str) -> impl Iterator<Item = &str> {
    let mut rest = key;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let tail = rest.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let tail = tail.trim_start_matches(|c: char| c.is_ascii_lowercase());
        let word = &rest[..rest.len() - tail.len()];
        rest = tail;
        (!word.is_empty()).then_some(word)
    })
}
