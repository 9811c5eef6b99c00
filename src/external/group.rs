//! A child process with all that it starts, so that none outlives the harness.

#![allow(unsafe_code)]

use std::io;
use std::process::{Child, Command};

pub use platform::{Group, adopt_orphans, kill_everything};

/// Starts `command` in a group of its own. Dropping the group kills what is left of it.
pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
    platform::spawn(command)
}

#[cfg(unix)]
mod platform {
    use super::*;
    use libc::pid_t;
    use std::os::unix::process::CommandExt;
    use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

    static LIVE_GROUPS: Mutex<Vec<pid_t>> = Mutex::new(Vec::new());

    /// Children that this process had before it ran a solver, as after a shell's `exec`.
    static INHERITED: OnceLock<Vec<pid_t>> = OnceLock::new();

    fn live_groups() -> MutexGuard<'static, Vec<pid_t>> {
        LIVE_GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the signal reached anyone. A negative `target` is a group.
    fn signal(target: pid_t, signal: i32) -> bool {
        // SAFETY: `kill` takes no pointers.
        unsafe { libc::kill(target, signal) == 0 }
    }

    /// Collects the dead among `target`'s processes that are our children.
    fn reap(target: pid_t, options: i32) {
        // SAFETY: `waitpid` allows a null status pointer.
        while unsafe { libc::waitpid(target, std::ptr::null_mut(), options) } > 0 {}
    }

    /// A process group.
    pub struct Group(pid_t);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call, which is safe between fork and exec.
        unsafe {
            command.pre_exec(|| {
                // For when the harness is killed outright, and no handler runs.
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
        // The lock is held throughout, so that an interrupt cannot miss a child that is starting.
        let mut groups = live_groups();
        let child = command.spawn()?;
        let id = child.id() as pid_t;
        groups.push(id);
        Ok((child, Group(id)))
    }

    impl Group {
        /// Whether no process is left. Ask only after the first has been waited for.
        pub fn is_empty(&self) -> bool {
            reap(-self.0, libc::WNOHANG);
            !signal(-self.0, 0)
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            live_groups().retain(|&id| id != self.0);
            if signal(-self.0, libc::SIGKILL) {
                reap(-self.0, 0);
            }
        }
    }

    /// On Linux, makes this process the parent of any that leaves its group and is orphaned, so that
    /// [`kill_everything`] finds it.
    pub fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        // SAFETY: this option of `prctl` takes no pointers.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        }
        INHERITED.get_or_init(children);
    }

    /// Kills every solver process. No other can start afterwards, so call it only to exit.
    pub fn kill_everything() {
        let groups = live_groups();
        for &id in groups.iter() {
            signal(-id, libc::SIGKILL);
        }
        std::mem::forget(groups);
        let Some(inherited) = INHERITED.get() else { return };
        // Each death hands us the next generation.
        while let Some(stray) =
            children().into_iter().find(|id| !inherited.contains(id) && signal(*id, libc::SIGKILL))
        {
            reap(stray, 0);
        }
    }

    /// This process's children, where `/proc` lists them.
    fn children() -> Vec<pid_t> {
        let own = std::process::id().to_string();
        let child_id = |entry: std::fs::DirEntry| {
            let id: pid_t = entry.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            (String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)? == own).then_some(id)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child_id).collect()
    }
}

#[cfg(windows)]
mod platform {
    use super::*;
    use std::os::windows::io::AsRawHandle;
    use win32job::{ExtendedLimitInfo, Job};

    /// A job object, whose processes Windows kills when it closes, even if the harness dies.
    pub struct Group(Job);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        let child = command.spawn()?;
        // This fails for a child that has already ended, which needs no watching.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Group(job)))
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
}
