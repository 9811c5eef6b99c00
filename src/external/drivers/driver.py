# Calls a Python function for knightcheck; function.rs describes the records.
# It imports only what the interpreter has built in, because start-up is most of a short run.
import _ast
import _warnings
import os
import sys


def parse_json(text: str) -> list:
    try:
        from _json import make_scanner
    except ImportError:
        return __import__("json").loads(text)

    class Options:
        strict, object_hook, object_pairs_hook = True, None, None
        parse_float, parse_int, parse_constant = float, int, float

    return make_scanner(Options)(text, 0)[0]


def signature(function: object) -> tuple:
    """How many arguments it names, and whether it takes any number more."""
    while hasattr(function, "__wrapped__") and not hasattr(function, "__self__"):
        function = function.__wrapped__
    if hasattr(function, "__func__"):
        named, takes_more = signature(function.__func__)
        return named - 1, takes_more
    code = getattr(function, "__code__", None)
    return (1, False) if code is None else (code.co_argcount, bool(code.co_flags & 4))


def is_method(member: object) -> bool:
    return isinstance(member, (staticmethod, classmethod)) or callable(member) and hasattr(member, "__get__")


def method_of(owner: type, name: str) -> object:
    def call(*parts: object) -> object:
        return getattr(owner(), name)(*parts)

    call.__wrapped__ = vars(owner)[name].__get__(owner, owner)
    return call


def load(source: str, path: str, wanted: str) -> object:
    # Golfed code draws warnings about its spacing, which would crowd out real errors.
    _warnings.filters[:0] = [("ignore", None, kind, None, 0) for kind in (SyntaxWarning, DeprecationWarning)]
    tree = compile(source, path, "exec", _ast.PyCF_ONLY_AST)
    names = []
    for at, node in enumerate(tree.body):
        if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Lambda):
            place = {"lineno": node.lineno, "col_offset": node.col_offset}
            name = _ast.Name("<lambda %d>" % at, _ast.Store(), **place)
            node = tree.body[at] = _ast.Assign([name], node.value, **place)
        if isinstance(node, (_ast.FunctionDef, _ast.ClassDef)):
            names.append(node.name)
        for target in getattr(node, "targets", [getattr(node, "target", None)]):
            names += [target.id] if isinstance(target, _ast.Name) else []
    module = sys.modules["solver"] = type(sys)("solver")
    module.__file__ = path
    exec(compile(tree, path, "exec"), vars(module))
    named = [(name, vars(module).get(name)) for name in names + [wanted]]
    # The methods of a class such as Solution come after all plain functions in rank.
    methods = [
        (label, method_of(owner, name))
        for title, owner in named if isinstance(owner, type) and owner.__module__ == "solver"
        for name, method in vars(owner).items() if name[0] != "_" and is_method(method)
        for label in (name, title + "." + name)
    ]
    values = [value for name, value in methods + named if wanted in ("", name) and not isinstance(value, type)]
    functions = [value for value in values if callable(value) and any(signature(value))]
    # An alias such as R=range is a helper, wherever it stands.
    functions = [f for f in functions if hasattr(f, "__code__") or hasattr(f, "__wrapped__")] or functions
    if not functions:
        raise NameError("it defines no function" + (" called " + wanted if wanted else " that takes an argument"))
    return functions[-1]


def show(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(show, value)) + "]"
    return show(value.tolist()) if hasattr(value, "tolist") else str(value)


def explain(error: BaseException, path: str) -> str:
    line, frame = None, error.__traceback__
    while frame:
        line = frame.tb_lineno if frame.tb_frame.f_code.co_filename == path else line
        frame = frame.tb_next
    return "%s: %s%s" % (type(error).__name__, error, " (line %d)" % line if line else "")


def main() -> None:
    path, wanted = sys.argv[1:]
    source, flush_every, cases = parse_json(sys.stdin.buffer.read().decode())
    out = open(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.argv, sys.path[0] = [path], os.path.dirname(path)

    def record(text: str) -> bytes:
        return b"\x1e%s\n" % text.replace("\x1e", " ").replace("\n", "\x1f").encode(errors="replace")

    try:
        function = load(source, path, wanted)
    except BaseException as error:
        out.write(record("-" + explain(error, path)))
        return out.flush()
    named, takes_more = signature(function)
    if named == 0:
        # A golfer's `lambda*rows:` takes the items of a list as its arguments.
        function = lambda *case, f=function: f(*case[0]) if type(case[0]) is list else f(*case)
    out.write(record("+" + (sys.executable or "")))
    for start in range(0, len(cases), flush_every):
        out.flush()
        for case in cases[start : start + flush_every]:
            try:
                if type(case) is not dict or "spread" not in case:
                    answer = function(case)
                elif named > 1 or takes_more:
                    answer = function(*case["spread"])
                else:
                    answer = function(" ".join(map(str, case["spread"])))
                out.write(b"\x1e=%d\n" % answer if type(answer) is int else record("=" + show(answer)))
            except BaseException as error:
                out.write(record("!" + explain(error, path)))
    out.flush()


main()
