//! The word that a register, a field or an instruction holds.

use std::fmt;

use super::{ClassId, FunctionId};

/// A number, or a class and a 32-bit payload packed into the bits of a NaN that arithmetic never makes.
///
/// With its class in the word, a send finds its method without touching the receiver. For an object the payload is
/// its place in the heap, which changes at each collection.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Value(u64);

/// The high half of the NaN that arithmetic makes. Each higher one is a class.
const NAN: u32 = 0xFFF8_0000;

/// Set in a pending value while its initializer runs.
const RUNNING: u32 = 1 << 31;

impl Value {
    pub const NULL: Self = Self::new(ClassId::NULL, 0);
    pub const FALSE: Self = Self::boolean(false);
    pub const TRUE: Self = Self::boolean(true);
    pub const VOID: Self = Self::new(ClassId::VOID, 0);
    /// What fills a place that is not in use.
    pub const BLANK: Self = Self(0);
    /// What a native answers to leave the message to the method's Wollok body.
    pub const DECLINED: Self = Self::new(ClassId::VOID, 1);
    /// How many classes a value can tell apart.
    pub const MAX_CLASSES: usize = (u32::MAX - NAN) as usize;

    #[inline]
    pub const fn new(class: ClassId, payload: u32) -> Self {
        Self(((NAN + class.0) as u64) << 32 | payload as u64)
    }

    #[inline]
    pub(super) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub const fn boolean(truth: bool) -> Self {
        Self::new(ClassId::BOOLEAN, truth as u32)
    }

    /// What a field or a global holds until this function has given it a value.
    pub const fn pending(initializer: FunctionId) -> Self {
        Self::new(ClassId::PENDING, initializer.0)
    }

    /// Two integers of the machine's own, which the collector takes for a number. `high` must be under 2³¹.
    #[inline]
    pub const fn raw(high: u32, low: u32) -> Self {
        Self((high as u64) << 32 | low as u64)
    }

    #[inline]
    pub const fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub const fn payload(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub const fn class(self) -> ClassId {
        ClassId(self.high().saturating_sub(NAN))
    }

    #[inline]
    pub const fn is(self, class: ClassId) -> bool {
        if class.0 == ClassId::NUMBER.0 { self.high() <= NAN } else { self.high() == NAN + class.0 }
    }

    /// Whether its payload is a place in the heap.
    #[inline]
    pub const fn is_object(self) -> bool {
        self.high() >= NAN + ClassId::ARRAY.0
    }

    #[inline]
    pub fn as_boolean(self) -> Option<bool> {
        self.is(ClassId::BOOLEAN).then(|| self.payload() != 0)
    }

    /// For a pending value, its initializer, unless that is running already.
    pub fn initializer(self) -> Option<FunctionId> {
        (self.is(ClassId::PENDING) && self.payload() & RUNNING == 0).then(|| FunctionId(self.payload()))
    }

    /// The same pending value, marked so that reading it again is known for a cycle.
    pub fn running(self) -> Self {
        Self(self.0 | u64::from(RUNNING))
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::boolean(truth)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_number() {
            Some(number) => number.fmt(f),
            None => write!(f, "{:?}@{}", self.class(), self.payload()),
        }
    }
}
