# Runs a Python program once for each case, each time in a fork. See src/run/records.rs.
# Every page that the parent or a child touches after a fork is copied, so both do as little as they can.
# Running the solver's code, and catching whatever it raises, is the job.
# ruff: noqa: BLE001, S102
import _ast
import atexit
import gc
import os
import select
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

DRIVER = __file__
KILL = 9
CHUNK = 1 << 16
ESCAPES = bytes.maketrans(b"\x1d\x1e\n", b"  \x1f")
# Importing these is the program's own doing: they print, or open a window.
NOT_PRELOADED = ("this", "antigravity", "__hello__", "__phello__", "__main__", "turtle")


def parse_cases(lines: "list[str]") -> "Any":
    class Options:
        strict, object_hook, object_pairs_hook = True, None, None
        parse_float, parse_int, parse_constant = float, int, float

    text = "[" + ",".join(lines) + "]"
    try:
        return __import__("_json").make_scanner(Options)(text, 0)[0]
    except ImportError:
        return __import__("json").loads(text)


def preload(tree: "Any", folder: str) -> None:
    """Imports the installed libraries that the program names at its top level."""
    for node in tree.body:
        names = [alias.name for alias in node.names] if isinstance(node, _ast.Import) else []
        if isinstance(node, _ast.ImportFrom) and node.module and not node.level:
            names = [node.module]
        for name in names:
            package = name.partition(".")[0]
            sibling = os.path.join(folder, package)
            if package not in NOT_PRELOADED and not any(map(os.path.exists, (sibling, sibling + ".py"))):
                try:
                    __import__(name)
                except Exception:
                    return  # The program's own import raises it again, or comes after a change of sys.path.


def send(*fields: bytes) -> None:
    text = b"\x1d".join([field.translate(ESCAPES) for field in fields])
    data = b"\x1e" + text + b"\n"
    while data:
        data = data[os.write(1, data) :]


def flush_streams() -> bool:
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except Exception:
        return False
    return True


def run_program(program: "CodeType", scope: "dict[str, Any]") -> "NoReturn":
    """Does what the interpreter does with a script, short of freeing all its memory."""
    status = 0
    try:
        try:
            exec(program, scope)
        except SystemExit as stop:
            if isinstance(stop.code, int):
                status = stop.code & 255
            elif stop.code is not None:
                status = 1
                print(stop.code, file=sys.stderr)
        except BaseException as error:
            status = 1
            frames = error.__traceback__.tb_next if error.__traceback__ else None
            sys.excepthook(type(error), error.with_traceback(frames), frames)
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        flushed = flush_streams()
        # This closes, and so flushes, the files that the program left open.
        scope.clear()
        if not (flush_streams() and flushed):
            status = 120
    finally:
        os._exit(status)


def exchange(child: int, feed: int, unsent: bytes, outputs: "dict[int, bytes]", limit: int) -> None:
    """Feeds the rest of stdin while it collects the output, so that neither side waits for the other."""
    reading, writing = list(outputs), [feed] if unsent else []
    while reading:
        readable, writable, _ = select.select(reading, writing, ())
        if writable:
            try:
                unsent = unsent[os.write(feed, unsent[:CHUNK]) :]
            except BrokenPipeError:
                unsent = b""
            if not unsent:
                os.close(writing.pop())
        for pipe in readable:
            chunk = os.read(pipe, CHUNK)
            if not chunk:
                reading.remove(pipe)
                continue
            outputs[pipe] += chunk
            if sum(map(len, outputs.values())) > limit:
                os.kill(child, KILL)
                reading = []
                break
    for pipe in (*outputs, *writing):
        os.close(pipe)


def run_case(program: "CodeType", scope: "dict[str, Any]", case: "list[str]", limit: int) -> None:
    (stdin, feed), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
    unsent = case[0].encode()
    if len(unsent) <= select.PIPE_BUF:
        os.write(feed, unsent)
        os.close(feed)
        unsent = b""
    else:
        os.set_blocking(feed, False)
    sys.argv[1:] = case[1:]
    child = os.fork()
    if child == 0:
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        os.closerange(stdin, stderr + 1)
        run_program(program, scope)
    os.close(stdin)
    os.close(stdout)
    os.close(stderr)
    outputs = {out: b"", err: b""}
    exchange(child, feed, unsent, outputs, limit)
    status = os.waitpid(child, 0)[1]
    code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
    send(b"=%d" % code, outputs[out], outputs[err])


def become_a_fork() -> "str | None":
    """Serves forks if knightcheck asks for that, and returns what this one is to be."""
    role = os.environ.pop("KNIGHTCHECK_SERVER", None)
    if role:
        with open(os.path.join(os.path.dirname(DRIVER), "knightcheck_server.py"), "rb") as file:
            exec(file.read(), {})
    return role


def read_requests() -> "list[str]":
    # Not through sys.stdin, which the children inherit.
    return b"".join(iter(lambda: os.read(0, CHUNK), b"")).decode().strip().split("\n")


def main() -> None:
    code, path = sys.argv[1:]
    folder = os.path.dirname(os.path.realpath(path))
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    sys.argv[:], sys.dont_write_bytecode = [path], True
    try:
        with open(code, "rb") as file:
            tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
        program = compile(tree, path, "exec")
    except (SyntaxError, ValueError, OSError) as error:
        become_a_fork()
        read_requests()
        why = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else error
        send(f"-{type(error).__name__}: {why}".encode(errors="replace"))
        return
    module = type(sys)("__main__")
    scope = vars(module)
    scope.update(__file__=path, __builtins__=sys.modules["builtins"], __annotations__={}, __cached__=None)
    sys.modules["__main__"] = module
    preload(tree, folder)
    flush_streams()
    is_one_run = become_a_fork() == "program"
    limit, *lines = ["0"] if is_one_run else read_requests()
    cases = parse_cases(lines)
    sys.path.insert(0, folder)
    # The driver's own frames must not count against the program.
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)
    if is_one_run:
        run_program(program, scope)
    send(b"+" + os.fsencode(sys.executable or ""))
    # Otherwise a child's first collection would touch every object. PyPy has no such call.
    if hasattr(gc, "freeze"):
        gc.freeze()
    for case in cases:
        run_case(program, scope, case, int(limit))


main()
os._exit(0)
