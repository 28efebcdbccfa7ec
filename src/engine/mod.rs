//! Loads, evaluates, tests and plays programs, and gives the results as data.

pub mod game;
