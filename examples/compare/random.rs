//! Seeded random expressions, well typed so that most of them have a value.

use fastrand::Rng;

const DEPTH: usize = 3;

pub fn expressions(seed: u64, count: usize) -> Vec<String> {
    let mut random = Rng::with_seed(seed);
    let kinds = ["N", "N", "B", "T", "L", "L", "S", "D"];
    (0..count).map(|index| expand(&format!("`{}", kinds[index % kinds.len()]), DEPTH, &mut random)).collect()
}

/// Fills each hole of a form.
///
/// A hole is a backquote and a letter: Integer, Number, Boolean, Text, List, Set, Range or Date.
fn expand(form: &str, depth: usize, random: &mut Rng) -> String {
    let mut pieces = form.split('`');
    let mut expression = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (kind, rest) = piece.split_at(1);
        let (leaves, branches) = forms(kind);
        let is_leaf = depth == 0 || branches.is_empty() || random.u8(..5) == 0;
        let filling = match kind {
            "i" => random.u8(1..=12).to_string(),
            "d" => random.u32(..100_000).to_string(),
            _ => {
                let forms: Vec<_> = if is_leaf { leaves } else { branches }.split(" |").map(str::trim).collect();
                expand(forms[random.usize(..forms.len())], depth.saturating_sub(1), random)
            }
        };
        expression.extend([&filling, rest]);
    }
    expression
}

/// The forms of a kind that nest no further, and those that do.
fn forms(kind: &str) -> (&'static str, &'static str) {
    match kind {
        // Digits, which `expand` draws by itself.
        "i" | "d" => ("", ""),
        "I" => ("`i | `i | 0 | 1 | 2 | (-`i)", ""),
        "N" => (
            "`I | `I | `i.`d | (-`i.`d) | 0.`i | `d",
            "(`N + `N) | (`N - `N) | (`N * `N) | (`N / `N) | (`N % `N) | (`N ** `I) | `N + `N * `N | `N.div(`N) | \
             `N.max(`N) | `N.min(`N) | `N.abs() | `N.round() | `N.floor() | `N.ceil() | `N.truncate(`i) | \
             `N.squareRoot() | `N.digits() | `I.gcd(`I) | `I.lcm(`I) | `N.limitBetween(`N, `N) | `L.sum() | `L.max() | \
             `L.min { n => n % 3 } | `L.average() | `L.get(`I) | `L.last() | `S.size() | `T.length() | `T.indexOf(`T) | \
             `T.lastIndexOf(`T) | `L.count { n => n > `N } | `L.find { n => n < `N } | `R.sum() | `R.size() | `R.max() | \
             (`D - `D) | `D.internalDayOfWeek() | `L.fold(`N, { a, b => a * 2 - b }) | (if (`B) `N else `N)",
        ),
        "B" => (
            "true | false",
            "(`N < `N) | (`N >= `N) | (`N == `N) | (`T < `T) | (`T >= `T) | (`B && `B) | (`B or `B) | (!`B) | \
             `N.even() | `N.odd() | `I.isPrime() | `N.between(`N, `N) | `T.contains(`T) | `T.endsWith(`T) | \
             `L.contains(`I) | `R.contains(`N) | (`L == `L) | (`S == `S) | `L.all { n => n > `N } | (`D <= `D) | \
             `D.isLeapYear() | `D.between(`D, `D)",
        ),
        "T" => (
            r#""" | "a" | "casa" | "Ñandú azul" | " a b " | "a,b,,c" | "ß1""#,
            r#"(`T + `T) | (`T + `N) | (`T + `L) | `N.toString() | `T.take(`I) | `T.drop(`I) | `T.takeRight(`I) |
               `T.charAt(`I) | `T.substring(`I, `I) | `T.reverse() | `T.trim() | `T.capitalize() | `T.toUpperCase() |
               `T.replace(`T, `T) | `T.replace("([a-c])(.?)", "$2-$1") | `T.replace("\\s+|^", `T) |
               `T.split(`T).join("/") | `L.join(`T) | `D.dayOfWeek() | `R.toString() | (`N -> `T).toString()"#,
        ),
        "L" => (
            "[] | [`I] | [`I, `I, `I] | [`I, `I, `I, `I, `I, `I, `I]",
            "[`N, `N] | (`L + `L) | `L.reverse() | `L.take(`N) | `L.drop(`N) | `L.subList(`I, `I) | `L.subList(`I) | \
             `L.withoutDuplicates() | `L.copyWithout(`I) | `L.map { n => n * `N } | `L.filter { n => n > `I } | \
             `L.flatMap { n => [n, `N] } | `L.sortedBy { a, b => a % 3 < b % 3 } | `S.asList() | `R.asList() | \
             `L.sortedBy { a, b => a % 3 >= b % 3 } | `L.sortedBy { a, b => a.even() } | `R.map { n => n / `i }",
        ),
        "S" => (
            "#{} | #{`I, `I, `I, `I}",
            "`L.asSet() | `S.union(`S) | `S.intersection(`L) | `S.difference(`S) | `S.copyWith(`N) | \
             `S.filter { n => n.odd() }",
        ),
        "R" => ("(`I..`I) | new Range(start = `I, end = `I, step = `I)", ""),
        "D" => (
            "new Date(day = `i, month = `i, year = 2000 + `i) | new Date(day = 31, month = 3, year = 2019) | \
             new Date(day = 29, month = 2, year = 2024) | new Date(day = 30, month = 12, year = 1999)",
            "`D.plusDays(`I * `i) | `D.minusDays(`I) | `D.plusMonths(`I) | `D.minusMonths(`I) | `D.plusYears(`I) | \
             `D.minusYears(`I)",
        ),
        _ => panic!("no forms for the kind {kind}"),
    }
}
