//! Job objects.

use crate::run::process::usage::Usage;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use win32job::{ExtendedLimitInfo, Job};

/// A job object, whose processes Windows kills when it closes, even if the harness dies.
pub struct Group(Job);

/// Starts `command` in a group of its own. Dropping the group kills what is left of it.
///
/// On Windows the size of the stack is set when a program is linked.
pub fn spawn(command: &mut Command, _has_deep_stack: bool) -> io::Result<(Child, Group)> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
        .map_err(io::Error::other)?;
    let child = command.spawn()?;
    // This fails for a child that has already ended, which needs no watching.
    let _ = job.assign_process(child.as_raw_handle() as isize);
    Ok((child, Group(job)))
}

/// Waits for `child` to end. What it used is not measured here.
pub fn wait(mut child: Child) -> io::Result<(ExitStatus, Usage)> {
    Ok((child.wait()?, Usage::default()))
}

impl Group {
    /// Whether no process is left.
    pub fn is_empty(&self) -> bool {
        self.0.query_process_id_list().map_or(true, |ids| ids.is_empty())
    }
}

/// Job objects already hold every descendant.
pub fn adopt_orphans() {}

/// Exiting closes the job objects, which kills their processes.
pub fn kill_everything() {}

/// Has Ctrl-C call `then`.
pub fn on_interrupt(then: fn()) -> io::Result<()> {
    ctrlc::set_handler(then).map_err(io::Error::other)
}
