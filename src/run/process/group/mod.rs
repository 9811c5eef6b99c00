//! A child process with all that it starts, so that none outlives the harness.

#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use platform::{Group, adopt_orphans, deepen_stack, kill_everything, on_interrupt, spawn, wait};
