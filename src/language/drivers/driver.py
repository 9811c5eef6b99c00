# Calls Python functions for knightcheck. See src/run/records.rs.
# It imports only what the interpreter has built in, because start-up is most of a short run.
# Running the solver's code, and catching whatever it raises, is the job.
# ruff: noqa: BLE001, S102
import _ast
import _warnings
import gc
import io
import os
import sys
from itertools import islice
from time import perf_counter_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any, NoReturn

MODULE = "__solver__"
BARE = "<lambda>"
TAKES_ANY_NUMBER = 4  # CO_VARARGS
ROOT_MARKS = (".git", "pyproject.toml", "setup.py")
MOST_LEVELS_UP = 5
HUGE = 1 << 1024
LIBRARY_PATH = sys.path[:]
# An answer may hold this many items or characters, and more if the requests are long.
SHORTEST_LIMIT = 1 << 16

# The globals of each other driver file that has been needed.
parts: "dict[str, dict[str, Any]]" = {}
# What the present call was given to put its answer in.
lists_to_fill: "list[object]" = []


class NoInput(io.RawIOBase):
    """An empty stdin, which notices a script that prompts for ever."""

    reads, limit = 0, 100
    when_stuck: "Callable[[], None]"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, _: object) -> int:
        self.reads += 1
        if self.reads > self.limit:
            self.when_stuck()
        return 0


def part(name: str) -> "dict[str, Any]":
    """It is empty if the file is not there, since a language of the user's may have this driver alone."""
    path = os.path.join(os.path.dirname(__file__), f"knightcheck_{name}.py")
    if name not in parts and os.path.exists(path):
        # Its imports must not meet the user's files.
        users, sys.path = sys.path, LIBRARY_PATH
        with open(path, "rb") as file:
            exec(file.read(), parts.setdefault(name, {}))
        sys.path = users
    return parts.get(name, {})


def revive(tagged: "dict[str, Any]") -> object:
    ((tag, value),) = tagged.items()
    if tag == "array":
        return __import__("numpy").array(value)
    if tag == "set":
        return {tuple(item) if type(item) is list else item for item in value}
    if tag == "object":
        return type(sys.implementation)(**value[0])
    if tag == "out":
        lists_to_fill.append(value)
        return value
    if tag == "complex":
        return complex(*value)
    return {"record": dict, "big": int, "tuple": tuple, "bytes": bytes}[tag](value)


def json_scanner() -> "Callable[[str, int], tuple[Any, int]]":
    class Options:
        strict, object_hook, object_pairs_hook = True, staticmethod(revive), None
        parse_float, parse_int, parse_constant = float, int, float

    try:
        scan: Callable[[str, int], tuple[Any, int]] = __import__("_json").make_scanner(Options)
    except ImportError:
        scan = __import__("json").JSONDecoder(object_hook=revive).raw_decode
    return scan


def parse(code: str, path: str) -> "Any":
    with open(code, "rb") as file:
        source = file.read()
    try:
        return compile(source, path, "exec", _ast.PyCF_ONLY_AST)
    except IndentationError:
        # A one-liner copied from a post keeps its indent.
        text = source.lstrip(b"\xef\xbb\xbf")
        blank_lines = text[: len(text) - len(text.lstrip())].count(b"\n")
        return compile(b"\n" * blank_lines + text.lstrip(), path, "exec", _ast.PyCF_ONLY_AST)


def preload(tree: "Any", folder: str) -> None:
    """Imports the slow libraries that the file names, while the process waits for its turn."""
    for node in tree.body:
        names = [alias.name for alias in node.names] if isinstance(node, _ast.Import) else []
        if isinstance(node, _ast.ImportFrom) and node.module and not node.level:
            names = [node.module]
        for name in names:
            package = name.partition(".")[0]
            sibling = os.path.join(folder, package)
            if package in ("numpy", "scipy") and not any(map(os.path.exists, (sibling, sibling + ".py"))):
                try:
                    __import__(name)
                except Exception:
                    return  # The file's own import raises it again, with a line.


def name_bare_lambdas(tree: "Any") -> None:
    for at, node in enumerate(tree.body):
        if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Lambda):
            place: dict[str, Any] = {"lineno": node.lineno, "col_offset": node.col_offset}
            name = _ast.Name(BARE + str(at), _ast.Store(), **place)
            tree.body[at] = _ast.Assign([name], node.value, **place)


def bound_names(nodes: "list[Any]") -> "Iterator[str]":
    """The globals that these statements define or assign, in order."""
    for node in nodes:
        if isinstance(node, (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)):
            yield node.name
        elif isinstance(node, _ast.Name):
            if isinstance(node.ctx, _ast.Store):
                yield node.id
        elif isinstance(node, _ast.AST) and not isinstance(node, _ast.Lambda):
            for field in ("targets", "target", "elts", "body", "handlers", "orelse", "finalbody"):
                inner = getattr(node, field, [])
                yield from bound_names(inner if isinstance(inner, list) else [inner])
            if isinstance(node, _ast.Expr):
                yield from bound_names([node.value])


def names_in(code: "CodeType") -> "list[str]":
    nested = [names_in(constant) for constant in code.co_consts if isinstance(constant, type(code))]
    return [*code.co_names, *code.co_freevars, *(name for names in nested for name in names)]


def describe(function: "Any", path: str) -> "tuple[int, int, list[str], str] | None":
    """The least and most arguments, the names used and the parameters, if it is one of the file's functions."""
    if isinstance(function, type) or not callable(function):
        return None
    given, is_partial = 0, False
    keywords: set[str] = set()
    while (
        not hasattr(function, "__code__") or hasattr(function, "__func__") or "__wrapped__" in dir(function)
    ):
        if type(function).__module__ == MODULE and "__wrapped__" not in dir(function):
            function = function.__call__
        elif hasattr(function, "__func__"):
            function, given = function.__func__, given + 1
        elif type(function).__name__ == "partial":
            given, keywords = given + len(function.args), keywords | set(function.keywords)
            function, is_partial = function.func, True
        else:
            function = getattr(function, "__wrapped__", None) or getattr(function, "pyfunc", None)
            if function is None:
                return None
    code = function.__code__
    # On PyPy a built-in function has a code object too, but no file.
    if not hasattr(code, "co_filename") or (code.co_filename != path and not is_partial):
        return None
    names = code.co_varnames[given : code.co_argcount]
    most = min([at for at, name in enumerate(names) if name in keywords], default=len(names))
    least = max(0, min(most, len(names) - len(function.__defaults__ or ())))
    # A default beside a required parameter is the author's own: to fill it in could hide a bug in it.
    most = least or most
    return least, -1 if code.co_flags & TAKES_ANY_NUMBER else most, names_in(code), ",".join(names)


def on_fresh_instance(owner: type, numbers: "list[int]", name: str) -> "Callable[..., object]":
    return lambda *arguments: getattr(owner(*numbers), name)(*arguments)


def numbers_given_to(title: str, tree: "Any") -> "list[int] | None":
    """The arguments with which the file itself makes an object, as in `Board(8)`, if they are plain numbers."""
    for node in __import__("ast").walk(tree):
        if isinstance(node, _ast.Call) and getattr(node.func, "id", "") == title and not node.keywords:
            numbers: list[Any] = [getattr(argument, "value", None) for argument in node.args]
            if all(type(number) is int for number in numbers):
                return numbers
    return None


def constructor_needs(owner: "Any") -> int:
    """The constructor may be inherited from another file."""
    code = getattr(owner.__init__, "__code__", None)
    needs = describe(owner.__init__, getattr(code, "co_filename", ""))
    return max(needs[0] - 1, 0) if needs else 0


def methods(title: str, owner: "Any", tree: "Any", path: str) -> "Iterator[tuple[str, Any, Any]]":
    needs = constructor_needs(owner)
    numbers = numbers_given_to(title, tree) if needs else []
    for name, member in vars(owner).items():
        if name.startswith("_"):
            continue
        if isinstance(member, (staticmethod, classmethod)):
            yield f"{title}.{name}", getattr(owner, name), describe(getattr(owner, name), path)
        elif callable(member) and hasattr(member, "__get__"):
            call = None if numbers is None else on_fresh_instance(owner, numbers, name)
            yield f"{title}.{name}", call, describe(member.__get__(owner), path)


def own_functions(tree: "Any", scope: "dict[str, Any]", path: str) -> "list[tuple[str, Any, Any]]":
    """Each function's name, what to call, and its description."""
    order = {name: at for at, name in enumerate(bound_names(tree.body))}
    found, seen = [], set()
    for name in sorted(order, key=order.__getitem__):
        value = scope.get(name)
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, type) and value.__module__ == MODULE:
            found += list(methods(name, value, tree, path))
        elif description := describe(value, path):
            # A partial uses the function that it wraps.
            description[2].extend(key for key in order if scope.get(key) is getattr(value, "func", scope))
            found.append(("" if name.startswith(BARE) else name, value, description))
    found = [entry for entry in found if entry[2]]
    # A class that wants arguments is mostly a node or a queue, whose methods would only crowd out the solver.
    has_others = any(call is not None and description[1] for _, call, description in found)
    for at, (name, call, description) in enumerate(found):
        title, _, method = name.partition(".")
        if call is None and "knight" in (method if has_others else name).lower() and part("salvage"):
            call = part("salvage")["without_arguments"](scope[title], constructor_needs(scope[title]), method)
            found[at] = name, call, description
    return [entry for entry in found if entry[1] is not None]


def enter_package(tree: "Any", path: str) -> "str | None":
    """Lets the file import from its project. Returns its package, if it has one."""
    imports = [node for node in tree.body if isinstance(node, (_ast.Import, _ast.ImportFrom))]
    depth = max([getattr(node, "level", 0) for node in imports], default=0)
    folders = [os.path.dirname(os.path.abspath(path))]
    while len(folders) <= MOST_LEVELS_UP:
        if len(folders) > depth and any(os.path.exists(os.path.join(folders[-1], it)) for it in ROOT_MARKS):
            break
        folders.append(os.path.dirname(folders[-1]))
    while depth < len(folders) - 1 and os.path.isfile(os.path.join(folders[depth], "__init__.py")):
        depth += 1
    depth = min(depth, len(folders) - 1)
    if depth:
        # A module of a package may have the name of one of the library's, so its folder comes last.
        sys.path[0] = folders[depth]
        sys.path.append(folders[0])
    # A project may have no __init__.py, or be run from a folder inside its package.
    absolute = [node for node in imports if not getattr(node, "level", 0)]
    for name in [getattr(node, "module", None) or node.names[0].name for node in absolute]:
        for folder in folders:
            module = os.path.join(folder, *name.split("."))
            if os.path.isdir(module) or os.path.isfile(module + ".py"):
                sys.path.append(folder)
                break
    return ".".join(os.path.basename(folder) for folder in reversed(folders[:depth])) or None


def table_of(expression: str, scope: "dict[str, Any]") -> "Callable[..., object]":
    """A function of the indices of the table that `expression` gives. It is evaluated when it is first needed."""
    made: list[Any] = []

    def look_up(*indices: object) -> object:
        made.extend([] if made else [eval(expression, scope)])
        item = made[0]
        for index in indices:
            # A table may have a pair of coordinates for its key.
            item = item[tuple(index) if isinstance(index, list) else index]
        return item

    return look_up


def outline(tree: "Any", scope: "dict[str, Any]") -> "list[tuple[str, ...]]":
    if "KNIGHTCHECK_OUTLINE" not in os.environ or not part("engine"):
        return []
    lost = parts.get("salvage", {}).get("lost", {}).keys() - scope.keys()
    # A table that was left out is listed as unknown, or else the function that makes it could pass for it.
    listed = part("engine")["outline"](tree.body, scope)
    return [(it[0], "", "", it[3]) if it[0][0] == "$" and it[0][1:] in lost else it for it in listed]


def entries(
    tree: "Any", path: str, call: "list[str]", scope: "dict[str, Any]"
) -> "list[tuple[str, Any, Any]]":
    exec(os.environ.get("KNIGHTCHECK_SETUP", ""), scope)
    if not call:
        return own_functions(tree, scope, path)
    # As a parameter, `f` does not displace a helper of that name.
    bare = [value for name, value in scope.items() if name.startswith(BARE)][-1:]
    maker = f"lambda {'f' if bare else ''}: lambda {call[0]}: ({call[1]}\n)"
    function = eval(compile(maker, "--call", "eval"), scope)(*bare)
    return [("", function, describe(function, "--call"))]


def fields_of(value: "Any") -> "dict[str, Any] | None":
    """The fields of a record. A dictionary whose keys are squares is none, and is shown as its keys."""
    if isinstance(value, dict):
        return value if value and all(type(key) is str and not key[-1:].isdigit() for key in value) else None
    has_no_text = all(getattr(type(value), name) is getattr(object, name) for name in ("__repr__", "__str__"))
    is_plain = hasattr(value, "__dataclass_fields__") or has_no_text
    is_more = any(hasattr(value, name) for name in ("__iter__", "__int__", "__index__", "__call__"))
    return getattr(value, "__dict__", None) if is_plain and not is_more else None


def is_flat(value: "Any", owner: "dict[str, Any]") -> bool:
    """Whether a field is a number, a string, or a few of those. A link to another node is not."""
    fields = fields_of(value)
    items = fields.values() if fields else value if isinstance(value, (list, tuple)) else [value]
    return (not fields or fields.keys() != owner.keys()) and all(type(item) in (int, str) for item in items)


def show(answer: "Any", limit: int) -> str:
    room = limit

    def text(value: "Any") -> str:
        nonlocal room
        room -= 1
        if room < 0:
            raise OverflowError("the answer is too long, or endless")
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int):
            return str(int(value)) if -HUGE < value < HUGE else f"<an integer of {value.bit_length()} bits>"
        if isinstance(value, str):
            shown = value if len(value) <= room else value[:100] + "..."
            room -= len(shown)
            return shown
        if value is None:
            return ""
        if isinstance(value, float):
            return str(int(value) if value.is_integer() else value)
        if isinstance(value, complex):
            return text([value.real, value.imag])
        if not isinstance(value, (list, tuple, set)):
            if fields := fields_of(value):
                kept = [key for key, field in fields.items() if value is answer or is_flat(field, fields)]
                return "{" + ",".join(f"{key}:{text(fields[key])}" for key in kept) + "}"
            if hasattr(value, "cr_code"):
                return text(__import__("asyncio").run(value))
            # A SquareSet lists its 64 bits, so what is an integer too is taken for that.
            if hasattr(value, "tolist") and (hasattr(value, "shape") or not hasattr(value, "__index__")):
                return text(value.tolist())
            if hasattr(value, "__index__"):
                return text(value.__index__())
            if hasattr(value, "__int__"):
                # A Fraction or a Decimal must not be rounded into a right answer.
                is_whole = not hasattr(value, "__float__") or value == int(value)
                return text(int(value) if is_whole else str(value))
            if not hasattr(value, "__iter__"):
                return "<function>" if callable(value) else text(str(value))
        return "[" + ",".join(map(text, value)) + "]"

    return text(answer)


def explain(error: BaseException, path: str) -> str:
    lines, place, frame = [], "", error.__traceback__
    while frame:
        file = frame.tb_frame.f_code.co_filename
        if file == path:
            lines.append(frame.tb_lineno)
            place = ""
        elif "knightcheck_mirror" in file:
            place = f", in {os.path.basename(file)}:{frame.tb_lineno}"
        frame = frame.tb_next
    # The stack may run out in any helper, but the recursive call fills the trace.
    candidates = set(lines if isinstance(error, RecursionError) else lines[-1:])
    line = max(candidates, key=lines.count, default=None)
    try:
        message = str(error)
    except Exception:
        message = ""  # Such as a KeyError that holds an integer too long to print
    if isinstance(error, SyntaxError) and error.filename == path:
        message, line = error.msg, error.lineno
    return f"{type(error).__name__}: {message[:500]}{place}" + (f" (line {line})" if line else "")


def record(*fields: str) -> str:
    text = "\x1d".join([field.replace("\x1d", " ") for field in fields])
    return "\x1e" + text.replace("\x1e", " ").replace("\n", "\x1f") + "\n"


def serve(functions: "list[Any]", requests: str, path: str, send: "Callable[[str], None]") -> None:
    first, *lines = requests.rstrip("\n").split("\n")
    flush_every = max(int(first), 1)
    limit = SHORTEST_LIMIT + 16 * max(map(len, lines), default=0)
    scan = json_scanner()
    # Plain values are quickest to parse together. Tagged ones can fail, which is one call's error.
    is_tagged = '{"' in requests
    is_timed, times = "KNIGHTCHECK_TIME" in os.environ, []
    for start in range(0, len(lines), flush_every):
        calls: list[Any] = lines[start : start + flush_every]
        if not is_tagged:
            gc.disable()
            calls = scan("[" + ",".join(calls) + "]", 0)[0]
            gc.enable()
        records = []
        for call in calls:
            try:
                if is_tagged:
                    lists_to_fill.clear()
                    call = scan(call, 0)[0]
                began = is_timed and perf_counter_ns()
                if call[1]:
                    answer = functions[call[0]]
                    for argument in call[2:]:
                        answer = answer(argument)
                elif len(call) == 3:
                    answer = functions[call[0]](call[2])
                else:
                    answer = functions[call[0]](*call[2:])
                if lists_to_fill and not hasattr(answer, "__iter__"):
                    answer = lists_to_fill[0]
                if is_timed:
                    # A generator does its work only now.
                    answer = list(islice(answer, limit + 1)) if hasattr(answer, "__next__") else answer
                    times.append(perf_counter_ns() - began)
                if type(answer) is int and abs(answer) < HUGE:
                    records.append(f"\x1e={answer}\n")
                else:
                    records.append(record("=" + show(answer, limit)))
            except BaseException as error:
                records.append(record("!" + explain(error, path)))
        send("".join(records))
    if is_timed:
        send(record(f"#{sum(times[1:])}"))


def main() -> None:
    code, path, *call = sys.argv[1:]
    folder = os.path.dirname(os.path.abspath(path))
    dialect = os.environ.get("KNIGHTCHECK_JUDGE")
    judge = {} if dialect is None else part("judge")
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    json_scanner()  # Its import must not meet the user's files.
    sys.argv, sys.dont_write_bytecode = [path], True
    sys.setrecursionlimit(5000)
    # Golfed code draws warnings about its spacing, which would crowd out real errors.
    ignored: list[Any] = [("ignore", None, kind, None, 0) for kind in (SyntaxWarning, DeprecationWarning)]
    _warnings.filters[:0] = ignored
    sys.stdout = io.TextIOWrapper(io.FileIO(1, "w", closefd=False), "utf-8", "replace", write_through=True)

    def send(records: str) -> None:
        try:
            sys.stdout.flush()  # The solver may have put a buffered stream there.
        except (AttributeError, OSError, ValueError):
            pass
        out.write(records.encode(errors="replace"))
        out.flush()

    streams: list[Any] = []

    def finish(is_salvage: bool) -> "NoReturn":
        """Loads the file and serves it. A script that prompts for ever calls it from within, so it never returns."""
        # The old stream is kept, since to free it would close `stdin`.
        streams.append(io.TextIOWrapper(io.BufferedReader(stdin), "utf-8"))
        sys.stdin = streams[-1]
        module = sys.modules[MODULE] = type(sys)(MODULE)
        scope = vars(module)
        scope.update(__file__=path, __package__=package)
        try:
            if is_salvage:
                part("salvage")["load"](tree, path, scope, stdin)
            else:
                exec(compile(tree, path, "exec"), scope)
        except BaseException as error:
            if is_salvage or not part("salvage"):
                fail(error)
        else:
            announce_and_serve(scope, part("salvage") if is_salvage else {})
        finish(True)

    def announce_and_serve(scope: "dict[str, Any]", salvage: "dict[str, Any]") -> "NoReturn":
        stdin.limit = sys.maxsize
        try:
            found, listed = entries(tree, path, call, scope), outline(tree, scope)
            found += salvage["lost_functions"](tree, scope) if salvage and not call else []
        except BaseException as error:
            fail(error)
        for name, _, (least, most, names, parameters) in found:
            listed.append(("@" + name, str(least), str(most), " ".join(dict.fromkeys(names)), parameters))
        send("".join(record(*fields) for fields in listed) + record("+" + (sys.executable or "")))
        tables = [table_of(line, scope) for line in os.environ.get("KNIGHTCHECK_TABLES", "").splitlines()]
        functions = [function for _, function, _ in found] + tables
        serve(
            [*map(salvage["guarded"], functions)] if salvage else functions,
            requests.strip() or "1",
            path,
            send,
        )
        leave()

    def fail(error: BaseException) -> "NoReturn":
        send(record("-" + explain(error, path)))
        leave()

    try:
        try:
            tree = judge["parse"](code, path, dialect, parse) if judge else parse(code, path)
            preload(tree, folder)
        finally:
            if os.environ.pop("KNIGHTCHECK_SERVER", None):
                part("server")
            # A copy, because the solver may close descriptor 1.
            out = os.fdopen(os.dup(1), "wb")
            requests = sys.stdin.buffer.read().decode()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        stdin = NoInput()
        stdin.when_stuck = lambda: finish(True)
        sys.path.insert(0, folder)
        package = enter_package(tree, path)
        name_bare_lambdas(tree)
    except BaseException as error:
        fail(error)
    finish(False)


def leave() -> "NoReturn":
    sys.stderr.flush()
    # Tearing the interpreter down takes time, and would wait for the solver's threads.
    os._exit(0)


main()
