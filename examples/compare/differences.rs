//! Where `wlk` answers otherwise than the reference on purpose. `docs/from-wollok.md` tells users of each.

use crate::Comparison;

type Recognizer = fn(&Comparison) -> bool;

const DELIBERATE: &[(&str, Recognizer)] = &[];

pub fn reason(comparison: &Comparison) -> Option<&'static str> {
    DELIBERATE.iter().find(|(_, recognizes)| recognizes(comparison)).map(|&(reason, _)| reason)
}
