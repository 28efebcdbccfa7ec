//! The interpreter's place among the instructions and among the registers.
//!
//! Every instruction pays for these two, so they are bare pointers: `docs/performance.md` says what that gains.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::Value;
use super::stack::{WINDOW, Window};
use crate::bytecode::{Address, Code, Instruction, MOST_SKIPPED, Register};

/// Points at the next instruction.
///
/// Invariant: that is one of the code's. Jumps are checked. Going on needs no check: the code ends in more `Halt`s than
/// [`MOST_SKIPPED`], nothing is fetched after a `Halt`, and any other instruction gives leave for one short skip.
pub struct Cursor<'a> {
    all: &'a [Instruction],
    next: *const Instruction,
}

/// Leave to skip once, which lasts until the cursor is next used.
pub struct Skip<'c>(&'c mut *const Instruction);

impl Skip<'_> {
    #[inline(always)]
    pub fn over<const COUNT: usize>(self) {
        const { assert!(COUNT <= MOST_SKIPPED) };
        *self.0 = self.0.wrapping_add(COUNT);
    }
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn new(code: &'a Code, address: Address) -> Self {
        let mut cursor = Self { all: code.instructions(), next: std::ptr::null() };
        debug_assert!(cursor.all.iter().rev().take(MOST_SKIPPED + 1).all(|it| matches!(it, Instruction::Halt)));
        cursor.jump(address);
        cursor
    }

    /// Takes the next instruction.
    ///
    /// # Safety
    ///
    /// The last one taken must not have been a `Halt`. Checking that here would add two instructions to every step.
    #[inline(always)]
    pub unsafe fn fetch(&mut self) -> (&'a Instruction, Skip<'_>) {
        debug_assert!(self.all.as_ptr_range().contains(&self.next));
        // SAFETY: by the invariant, it points into `all`.
        let instruction = unsafe { &*self.next };
        self.next = self.next.wrapping_add(1);
        (instruction, Skip(&mut self.next))
    }

    /// Takes the next instruction and skips so many after it, if `run` answers something for it.
    ///
    /// # Safety
    ///
    /// As for [`Self::fetch`], and `run` must answer nothing for a `Halt`.
    #[inline(always)]
    pub unsafe fn pass_if<const COUNT: usize, T>(&mut self, run: impl FnOnce(&Instruction) -> Option<T>) -> Option<T> {
        // SAFETY: by the invariant, it points into `all`.
        let answer = run(unsafe { &*self.next })?;
        self.next = self.next.wrapping_add(1);
        Skip(&mut self.next).over::<COUNT>();
        Some(answer)
    }

    #[inline(always)]
    pub fn jump(&mut self, target: Address) {
        assert!((target as usize) < self.all.len());
        self.next = self.all.as_ptr().wrapping_add(target as usize);
    }

    #[inline(always)]
    pub fn address(&self) -> Address {
        ((self.next.addr() - self.all.as_ptr().addr()) / size_of::<Instruction>()) as Address
    }
}

/// A window that slides over the stack's registers.
///
/// Invariant: `first <= base <= last`, and a whole window fits from `last` on. Each way to move it checks that.
pub struct Slider<'a> {
    first: *mut Value,
    base: *mut Value,
    last: *mut Value,
    registers: PhantomData<&'a mut [Value]>,
}

impl<'a> Slider<'a> {
    #[inline(always)]
    pub fn new(registers: &'a mut [Value], base: usize) -> Self {
        assert!(registers.len() >= WINDOW && base <= registers.len() - WINDOW);
        let (room, first) = (registers.len() - WINDOW, registers.as_mut_ptr());
        Self { first, base: first.wrapping_add(base), last: first.wrapping_add(room), registers: PhantomData }
    }

    #[inline(always)]
    pub fn window(&mut self) -> &mut Window {
        // SAFETY: by the invariant the window is inside the registers, which this borrows exclusively.
        unsafe { &mut *self.base.cast() }
    }

    /// A few registers from one on.
    #[inline(always)]
    pub fn consecutive<const N: usize>(&mut self, first: Register) -> &mut [Value; N] {
        self.window()[first.into()..].first_chunk_mut().unwrap_or_else(|| unreachable!("a window has room for them"))
    }

    /// Slides up, unless the stack has no room. Answers whether it did.
    #[inline(always)]
    pub fn enter(&mut self, offset: Register) -> bool {
        // It is less than a window away, so it is still among the registers.
        let base = self.base.wrapping_add(offset.into());
        let has_room = base <= self.last;
        if has_room {
            self.base = base;
        }
        has_room
    }

    #[inline(always)]
    pub fn leave(&mut self, offset: Register) {
        assert!(self.base.addr() - self.first.addr() >= usize::from(offset) * size_of::<Value>());
        self.base = self.base.wrapping_sub(offset.into());
    }

    #[inline(always)]
    pub fn base(&self) -> usize {
        (self.base.addr() - self.first.addr()) / size_of::<Value>()
    }
}
