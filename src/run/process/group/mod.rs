//! A child process with all that it starts, so that none outlives the harness.

#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

#[cfg(target_os = "linux")]
pub use platform::send_files;
pub use platform::{Group, adopt_orphans, kill_everything, on_interrupt, spawn, wait};
