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

/// Counting edits is slow, so among many candidates it is done only for those that start and end most alike.
const MOST_MEASURED: usize = 100;

/// The candidate most like `wrong`: one that differs only in letter case, else one a few edits away.
pub fn closest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = wrong.to_lowercase();
    let allowed = (wrong.chars().count() / 3).min(3);
    let is_near = |candidate: &&str| candidate.len().abs_diff(wrong.len()) <= 2 * allowed + 2 && *candidate != wrong;
    let mut near: Vec<(usize, &str)> =
        candidates.into_iter().filter(is_near).map(|it| (differing_stretch(wrong, it), it)).collect();
    if near.len() > MOST_MEASURED {
        near.select_nth_unstable_by_key(MOST_MEASURED, |&(stretch, _)| stretch);
        near.truncate(MOST_MEASURED);
    }
    near.into_iter()
        .map(|(_, candidate)| (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// How many bytes of the longer name are left without the start and the end that both have, whatever their case.
fn differing_stretch(one: &str, other: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let start = one.bytes().zip(other.bytes()).take_while(is_same).count();
    let end = one.bytes().rev().zip(other.bytes().rev()).take_while(is_same).count();
    one.len().max(other.len()).saturating_sub(start + end)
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

    #[test]
    fn one_slip_is_found_among_thousands_of_names() {
        let names: Vec<String> = (0..5_000).map(|n| format!("valor{n}")).collect();
        assert_eq!(closest("vlaor4321", names.iter().map(String::as_str)), Some("valor4321"));
    }
}
