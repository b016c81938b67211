/// Longer text is no slip of the keyboard, and comparing it would be slow.
const MAX_LENGTH: usize = 64;
const MIN_SIMILARITY: f64 = 0.6;

/// The known word that was most likely meant, if any is close.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_LENGTH {
        return None;
    }
    let word = word.to_lowercase();
    let similarity = |known: &str| {
        let known = known.to_lowercase();
        let edits = strsim::osa_distance(&word, &known) as f64;
        let (ours, theirs) = (word.chars().count(), known.chars().count());
        let by_edits = 1.0 - edits / ours.max(theirs).max(1) as f64;
        let is_part = ours.min(theirs) >= 3 && (known.contains(&word) || word.contains(&known));
        if is_part {
            MIN_SIMILARITY + by_edits * (1.0 - MIN_SIMILARITY)
        } else {
            by_edits
        }
    };
    let scored = known.into_iter().map(|known| (similarity(known), known));
    let close = scored.filter(|(score, _)| *score >= MIN_SIMILARITY);
    close
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, known)| known)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_letter_of_several_bytes_counts_once() {
        let known = ["BootBox", "Postgres"];
        assert_eq!(nearest("Ｐｏｓｔｇｒｅｓ", known), None);
        assert_eq!(nearest("Pöstgres", known), Some("Postgres"));
    }
}
