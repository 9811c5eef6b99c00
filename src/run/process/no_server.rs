//! Only on Linux does an interpreter fork processes on request. Elsewhere each is started anew.

use super::{Invocation, Started};
use std::fs::File;
use std::io;

pub enum Server {}

impl Server {
    pub fn start(_: Invocation) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn fork(&mut self, _: Option<&File>) -> io::Result<Started> {
        match *self {}
    }
}
