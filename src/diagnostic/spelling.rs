//! Finds the name that a misspelt one was meant to be.

/// The candidate most like `wrong`: one that differs only in letter case, else one a few edits away.
pub fn closest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = wrong.to_lowercase();
    let allowed = (wrong.chars().count() / 3).min(3);
    candidates
        .into_iter()
        .filter(|&candidate| candidate != wrong && candidate.len().abs_diff(wrong.len()) <= 2 * allowed + 2)
        .map(|candidate| (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn letter_case_comes_before_edits() {
        assert_eq!(closest("Pepita", ["pepito", "pepita"]), Some("pepita"));
        assert_eq!(closest("volra", ["volar", "comer"]), Some("volar"));
        assert_eq!(closest("cantar", ["volar", "comer"]), None);
    }
}
