//! Process groups, and on Linux the processes that leave them.

use crate::run::process::usage::Usage;
use libc::pid_t;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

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

/// A variable that tells whose a process is after it has left its group.
const MARK: &str = "KNIGHTCHECK_RUN";

/// A process group.
pub struct Group {
    id: pid_t,
    mark: u64,
    /// The group holds the other end. Linux kills it when this end closes, as when the harness is killed outright.
    _lifeline: PipeWriter,
}

/// Starts `command` in a group of its own. Dropping the group kills what is left of it.
///
/// No code of ours runs in the child, so the system need not copy this process to start it.
pub fn spawn(command: &mut Command, has_deep_stack: bool) -> io::Result<(Child, Group)> {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    let mark = RUNS.fetch_add(1, Relaxed);
    command.process_group(0).env(MARK, mark.to_string());
    // The lock is held throughout, so that an interrupt cannot miss a child that is starting, and so that no
    // other child inherits this one's stack or lifeline.
    let mut groups = live_groups();
    let (held_end, lifeline) = io::pipe()?;
    // SAFETY: this command of `fcntl` takes no pointers. It lets the child inherit the pipe.
    unsafe { libc::fcntl(held_end.as_raw_fd(), libc::F_SETFD, 0) };
    let usual_stack = has_deep_stack.then(|| set_stack(DEEP_STACK));
    let child = command.spawn();
    usual_stack.map(set_stack);
    let child = child?;
    let id = child.id() as pid_t;
    groups.push(id);
    tie(held_end, id);
    Ok((child, Group { id, mark, _lifeline: lifeline }))
}

/// The stack that judges give a solver.
const DEEP_STACK: libc::rlim_t = 128 << 20;

/// Sets the stack of the processes that start from now on, as far as the system allows. Returns what it was.
fn set_stack(bytes: libc::rlim_t) -> libc::rlim_t {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both pointers are to variables that outlive the calls.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
            libc::setrlimit(
                libc::RLIMIT_STACK,
                &libc::rlimit { rlim_cur: bytes.min(limit.rlim_max), ..limit },
            );
        }
    }
    limit.rlim_cur
}

/// Has Linux kill the group with this `id` once nothing can write to `pipe`, of which that group has a copy.
fn tie(pipe: PipeReader, id: pid_t) {
    const F_SETSIG: i32 = 10;
    if cfg!(target_os = "linux") {
        for (command, value) in
            [(libc::F_SETOWN, -id), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
        {
            // SAFETY: these commands of `fcntl` take no pointers.
            unsafe { libc::fcntl(pipe.as_raw_fd(), command, value) };
        }
    }
}

/// Sends one byte through `socket`, and with it copies of four open `files`.
#[cfg(target_os = "linux")]
pub fn send_files(socket: &impl AsRawFd, files: [std::os::fd::RawFd; 4]) -> io::Result<()> {
    let (mut byte, mut room, size) = ([0_u8], [0_u64; 8], size_of_val(&files) as u32);
    let mut data = libc::iovec { iov_base: byte.as_mut_ptr().cast(), iov_len: 1 };
    // SAFETY: all zeros are a valid `msghdr`. Its pointers are to variables that outlive the call, and `room` is
    // aligned for a header and large enough for one with the four numbers after it.
    let sent = unsafe {
        let mut message: libc::msghdr = std::mem::zeroed();
        (message.msg_iov, message.msg_iovlen) = (&raw mut data, 1);
        (message.msg_control, message.msg_controllen) =
            (room.as_mut_ptr().cast(), libc::CMSG_SPACE(size) as _);
        let header = &mut *libc::CMSG_FIRSTHDR(&message);
        (header.cmsg_level, header.cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
        header.cmsg_len = libc::CMSG_LEN(size) as _;
        libc::CMSG_DATA(libc::CMSG_FIRSTHDR(&message)).cast::<[i32; 4]>().write_unaligned(files);
        libc::sendmsg(socket.as_raw_fd(), &message, libc::MSG_NOSIGNAL)
    };
    if sent == 1 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Waits for `child` to end.
pub fn wait(child: Child) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: all zeros are a valid `rusage`, and both pointers are to variables that outlive the call.
    let used = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        while libc::wait4(child.id() as pid_t, &mut status, 0, &mut used) < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        used
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let processor_time = duration(used.ru_utime) + duration(used.ru_stime);
    Ok((ExitStatus::from_raw(status), Usage { processor_time, peak_bytes: used.ru_maxrss as u64 * unit }))
}

impl Group {
    /// The group of a fork of this group's process. It has the number `id`, and a copy of the first end of `lifeline`.
    #[cfg(target_os = "linux")]
    pub fn of_fork(&self, id: u32, lifeline: (PipeReader, PipeWriter)) -> Self {
        live_groups().push(id as pid_t);
        tie(lifeline.0, id as pid_t);
        Self { id: id as pid_t, mark: self.mark, _lifeline: lifeline.1 }
    }

    /// Whether no process is left. Ask only after the first has been waited for.
    pub fn is_empty(&self) -> bool {
        reap(-self.id, libc::WNOHANG);
        !signal(-self.id, 0) && self.strays().is_empty()
    }

    /// Its orphans, which Linux hands to our first thread even if they left the group.
    fn strays(&self) -> Vec<pid_t> {
        let Some(inherited) = INHERITED.get() else { return Vec::new() };
        let orphans = std::fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
        let mark = format!("{MARK}={}", self.mark);
        let is_marked = |id: &pid_t| {
            let variables = std::fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
            variables.split(|&byte| byte == 0).any(|variable| variable == mark.as_bytes())
        };
        let orphans = orphans.iter().flat_map(|ids| ids.split_whitespace()).filter_map(|id| id.parse().ok());
        // Those that have ended are collected here, or they would pile up.
        orphans
            .filter(|id| !inherited.contains(id))
            .inspect(|&id| reap(id, libc::WNOHANG))
            .filter(is_marked)
            .collect()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        live_groups().retain(|&id| id != self.id);
        if signal(-self.id, libc::SIGKILL) {
            reap(-self.id, 0);
        }
        for stray in self.strays().into_iter().filter(|&stray| signal(stray, libc::SIGKILL)) {
            reap(stray, 0);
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

/// Has each signal that asks the process to end call `then`, on a thread of its own. One that is
/// ignored, as under `nohup`, stays so.
pub fn on_interrupt(then: fn()) -> io::Result<()> {
    static WAKER: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn wake(_: i32) {
        // SAFETY: `write` may be called in a handler, and the byte outlives the call.
        unsafe { libc::write(WAKER.load(Relaxed), b"!".as_ptr().cast(), 1) };
    }
    let (mut reader, writer) = io::pipe()?;
    WAKER.store(writer.into_raw_fd(), Relaxed);
    std::thread::Builder::new().spawn(move || reader.read_exact(&mut [0]).map(|()| then()))?;
    for number in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        // SAFETY: all zeros are a valid `sigaction`, both pointers are to it or null, and `wake` is fit to be a handler.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(number, std::ptr::null(), &mut action);
            if action.sa_sigaction != libc::SIG_IGN {
                (action.sa_sigaction, action.sa_flags) =
                    (wake as extern "C" fn(i32) as usize, libc::SA_RESTART);
                libc::sigaction(number, &action, std::ptr::null_mut());
            }
        }
    }
    Ok(())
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
