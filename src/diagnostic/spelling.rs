//! Finds the name that a misspelt one was meant to be.

/// Messages of other languages, and Wollok's for the same thing.
const FOREIGN_MESSAGES: [(&[&str], &str); 16] = [
    (&["length", "lenght", "len", "count"], "size"),
    (&["push", "append"], "add"),
    (&["includes", "has", "include"], "contains"),
    (&["has", "hasKey", "contains"], "containsKey"),
    (&["set", "add"], "put"),
    (&["some", "exists", "anySatisfy"], "any"),
    (&["every", "allSatisfy"], "all"),
    (&["reduce", "inject", "foldl"], "fold"),
    (&["each"], "forEach"),
    (&["empty"], "isEmpty"),
    (&["delete"], "remove"),
    (&["<>"], "!="),
    (&["sqrt"], "squareRoot"),
    (&["log", "print", "printLine", "writeLine"], "println"),
    (&["assertEquals", "equal"], "equals"),
    (&["isTrue", "assertTrue", "true"], "that"),
];

/// What Wollok may call a message of another language.
pub fn synonyms(foreign: &str) -> impl Iterator<Item = &'static str> {
    FOREIGN_MESSAGES.iter().filter(move |(theirs, _)| theirs.contains(&foreign)).map(|&(_, ours)| ours)
}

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
