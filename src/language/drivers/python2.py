# Calls a judge's function on a real Python 2. See src/run/records.rs. judge.py starts it.
# It is written in what Python 2 and 3 share, so its types are in comments.
# Running the solver's code, and catching whatever it raises, is the job.
# ruff: noqa: BLE001, S102, UP031
import ast
import json
import os
import sys
import traceback

if False:
    from typing import Any  # noqa: F401


def send(*fields):
    # type: (*object) -> None
    sys.stdout.write("\x1e" + "\x1d".join(map(str, fields)).replace("\n", "\x1f") + "\n")
    sys.stdout.flush()


def explain(error, path):
    # type: (BaseException, str) -> str
    lines = [frame[1] for frame in traceback.extract_tb(sys.exc_info()[2]) if frame[0] == path]
    if lines and "recursion depth" in str(error):
        lines = [max(set(lines), key=lines.count)]  # The recursive call fills the trace.
    return "%s: %s" % (type(error).__name__, error) + "".join(" (line %d)" % line for line in lines[-1:])


def announce(name, node, given):
    # type: (str, Any, int) -> None
    most = len(node.args.args) - given
    names = [it.id if isinstance(it, ast.Name) else getattr(it, "attr", "") for it in ast.walk(node)]
    send("@" + name, most - len(node.args.defaults), most, " ".join(sorted(set(names))))


def load(code, path):
    # type: (str, str) -> list[Any]
    """Announces each function and method of the file, and returns the expressions that give them."""
    with open(code, "rb") as file:
        tree = ast.parse(file.read(), path)
    scope = {"__name__": "__solver__"}  # type: dict[str, Any]
    for name in os.environ["KNIGHTCHECK_MODULES"].replace("queue", "Queue").replace("typing", "").split():
        scope[name] = module = __import__(name)
        for member in getattr(module, "__all__", dir(module)):
            if not member.startswith("_") and not hasattr(__builtins__, member):
                scope.setdefault(member, getattr(module, member))
    exec(compile(tree, path, "exec"), scope)
    found = []
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            announce(node.name, node, 0)
            found.append(node.name)
        for method in node.body if isinstance(node, ast.ClassDef) else []:
            if isinstance(method, ast.FunctionDef) and not method.name.startswith("_"):
                owner = vars(node)["name"]
                is_static = isinstance(vars(scope[owner])[method.name], staticmethod)
                announce("%s.%s" % (owner, method.name), method, 0 if is_static else 1)
                found.append("%s%s.%s" % (owner, "" if is_static else "()", method.name))
    return [(compile(expression, "", "eval"), scope) for expression in found]


def main():
    # type: () -> None
    code, path = sys.argv[1:3]
    sys.path[0] = os.path.dirname(path)
    sys.setrecursionlimit(5000)
    requests = sys.stdin.read().split("\n")[1:-1]
    try:
        functions = load(code, path)
    except Exception as error:
        send("-" + explain(error, path))
        return
    send("+")
    for request in map(json.loads, requests):
        try:
            arguments = [str(it) if hasattr(it, "lower") else it for it in request[2:]]
            answer = eval(*functions[request[0]])(*arguments)
            send("=" + ("" if answer is None else json.dumps(answer, default=list).strip('"')))
        except BaseException as error:
            send("!" + explain(error, path))


main()
