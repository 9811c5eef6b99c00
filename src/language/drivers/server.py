# Forks a process whenever knightcheck asks for one. See src/run/process/server.rs.
import _socket
import gc
import os


def serve_forks() -> None:
    """It returns only in a fork, which then has its own standard streams."""
    harness = _socket.socket(fileno=os.dup(0))
    # Otherwise a fork's first collection would touch every object. PyPy has no such call.
    if hasattr(gc, "freeze"):
        gc.freeze()
    while messages := harness.recvmsg(1, 256)[1]:
        files = memoryview(messages[0][2]).cast("i").tolist()
        fork = os.fork()
        # Both set the group, since either may run first.
        try:
            os.setpgid(fork, fork)
        except OSError:
            pass
        if fork == 0:
            harness.close()
            for stream, file in enumerate(files[:3]):
                os.dup2(file, stream)
                os.close(file)
            return
        for file in files:
            os.close(file)
        harness.sendall(b"%d\n" % fork)
        _, status, used = os.wait4(fork, 0)
        harness.sendall(b"%d %d %d\n" % (status, int((used.ru_utime + used.ru_stime) * 1e6), used.ru_maxrss))
    os._exit(0)


serve_forks()
