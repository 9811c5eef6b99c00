# Loads a file whose top level fails, for driver.py: it lacks a library, it prompts, or its demo crashes.
# Each statement that fails is left out, and so is every global that it might have set. Nothing stands in for
# those, so no answer can rest on a made-up value: to look one up raises an error that excuses the solver.
# Running the solver's code, and catching whatever it raises, is the job.
# ruff: noqa: BLE001, S102
import __future__

import ast
import builtins
import os
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from typing import Any, NoReturn

Scope = dict[str, Any]

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
CHANGING = "append appendleft add extend insert update setdefault remove discard pop clear sort reverse fill"
OPERATORS = "add sub mul truediv floordiv mod pow and or xor lshift rshift"
USES = "getattr call getitem setitem iter len contains bool int float index str repr format hash neg eq lt le gt ge"
MOST_TRIES = 100


class LoadError(Exception):
    """knightcheck takes an error of this name for no fault of the solver's."""


class Stuck(BaseException):
    """Ends a loop that tries again for ever."""


lost: dict[str, BaseException] = {}
# The errors raised for what is lost, which count even if the solver catches them.
raised: list[BaseException] = []
definitions: list[tuple[Any, Scope]] = []
failures: list[BaseException] = []


def refuse(error: BaseException) -> NoReturn:
    raised.append(error)
    raise Stuck if len(raised) > MOST_TRIES else error


def is_missing(error: BaseException) -> bool:
    # Tk raises its error where there is no screen.
    return isinstance(error, ModuleNotFoundError) or type(error).__name__ == "TclError"


def excuse(name: str, cause: BaseException) -> BaseException:
    if isinstance(cause, ModuleNotFoundError):
        return ModuleNotFoundError(str(cause))
    return LoadError(f"{name} depends on top-level code that failed with {type(cause).__name__}: {cause}")


class Builtins(Scope):
    """Python looks here for each name that is not a global."""

    def __missing__(self, name: str) -> NoReturn:
        # A name that nothing is known to set may come from `import *`.
        cause = lost.get(name) or lost.get("*")
        if cause:
            refuse(excuse(name, cause))
        raise KeyError(name)


fallback = Builtins(vars(builtins))


def names_of(node: ast.AST, use: type = ast.Load) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name) and isinstance(it.ctx, use)}


def own_names(node: ast.AST) -> set[str]:
    """The local variables of a function. A class has none, since its methods do not share theirs."""
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
        return set()
    parameters = {it.arg for it in ast.walk(node) if isinstance(it, ast.arg)}
    shared = {name for it in ast.walk(node) if isinstance(it, ast.Global) for name in it.names}
    return (names_of(node, ast.Store) | parameters) - shared


def functions_in(node: ast.AST) -> list[Any]:
    parts = node.body if isinstance(node, ast.ClassDef) else [getattr(node, "value", node)]
    return [it for it in parts if isinstance(it, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))]


def bound_by(node: Any) -> set[str]:
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name):
        return names_of(node, ast.Store)
    inner = [] if isinstance(node, (ast.Lambda, ast.comprehension)) else ast.iter_child_nodes(node)
    return {name for it in inner for name in bound_by(it)}


def is_blank(value: Any) -> bool:
    """Whether it waits to be filled, or is an object of the project, which any of its methods may set up."""
    if isinstance(value, (list, set, dict)):
        items = list(value.values() if isinstance(value, dict) else value)
        return all(map(is_blank, items)) or all(item is items[0] for item in items)
    return not callable(value) and is_own(sys.modules.get(type(value).__module__))


def changed_by(node: ast.AST, scope: Scope) -> set[str]:
    """The globals that `node` assigns to or changes, or may change under another name."""
    changed = {name for name in names_of(node) if is_blank(scope.get(name))} | names_of(node, ast.Store)
    for it in ast.walk(node):
        root: Any = it
        if (
            isinstance(getattr(it, "ctx", None), (ast.Store, ast.Del))
            or getattr(it, "attr", "") in CHANGING.split()
        ):
            while isinstance(root, (ast.Attribute, ast.Subscript)):
                root = root.value
            changed.add(getattr(root, "id", ""))
    return changed


def lose(names: set[str], scope: Scope, error: BaseException) -> None:
    for name in names:
        lost[name] = error
        scope.pop(name, None)
        fallback.pop(name, None)


def leave_out(statement: ast.stmt, scope: Scope, error: BaseException) -> None:
    """Loses what `statement` might have set, itself or through the functions that it comes to use."""
    names = bound_by(statement)
    if not isinstance(statement, DEFINITIONS):
        calls = [it for it in ast.walk(statement) if isinstance(it, ast.Call)]
        given = [
            it for call in calls if getattr(call.func, "id", "") not in vars(builtins) for it in call.args
        ]
        passed = {it.id for it in given if isinstance(it, ast.Name)}
        names |= {name for name in passed if isinstance(scope.get(name), (list, set, dict))}
        names |= changed_by(statement, scope) & scope.keys()
        reached: list[Any] = [statement]
        for user in reached:
            used = names_of(user) | {getattr(it, "attr", "") for it in ast.walk(user)}
            for node, home in definitions:
                parts = functions_in(node)
                if node not in reached and used & {
                    *bound_by(node),
                    *(getattr(it, "name", 0) for it in parts),
                }:
                    reached.append(node)
                    for part in parts:
                        changed = changed_by(part, home)
                        owner = bound_by(node) if "cls" in changed else set()
                        for name in (changed - own_names(part) | owner) & (home.keys() | bound_globals(part)):
                            lose_everywhere(name, home, error)
    lose(names, scope, error)
    failures.append(error)


def bound_globals(function: ast.AST) -> set[str]:
    return names_of(function, ast.Store) - own_names(function)


def lose_everywhere(name: str, home: Scope, error: BaseException) -> None:
    """Other files may have imported it."""
    scopes = [vars(it) for it in list(sys.modules.values()) if is_own(it)]
    for scope in [it for it in scopes if it.get(name) is home.get(name)] + [home]:
        lose({name}, scope, error)


def is_own(module: object) -> bool:
    path = str(getattr(module, "__dict__", {}).get("__file__"))
    is_installed = path.startswith(os.path.dirname(os.__file__)) or "-packages" + os.sep in path
    return os.path.isfile(path) and not is_installed and module is not sys.modules["__main__"]


def statements_of(tree: ast.Module) -> Iterator[ast.stmt]:
    for node in ast.walk(tree):
        # These would catch `Stuck`.
        if isinstance(node, ast.ExceptHandler) and (not node.type or "BaseException" in names_of(node.type)):
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    for node in tree.body:
        # One name that is missing must not take the others of its line with it.
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (type(node)(**{**vars(node), "names": [alias]}) for alias in node.names)
        else:
            yield node


def run(tree: ast.Module, path: str, scope: Scope, stdin: Any) -> None:
    def missing_attribute(name: str) -> NoReturn:
        if name in lost:
            refuse(excuse(name, lost[name]))
        raise AttributeError(f"module {scope['__name__']!r} has no attribute {name!r}")

    scope.update(__builtins__=fallback, __getattr__=missing_attribute)
    for node in statements_of(tree):
        definitions.extend([(node, scope)] if functions_in(node) else [])
        reads = stdin.reads
        try:
            # An annotation may name a missing library.
            exec(compile(ast.Module([node], []), path, "exec", __future__.annotations.compiler_flag), scope)
            if raised:
                raise raised[0]
        except BaseException as caught:
            error = raised[0] if raised else caught
            if isinstance(error.__context__, ModuleNotFoundError):
                error = error.__context__
            if stdin.reads > reads and isinstance(error, (Stuck, SystemExit)):
                error = EOFError("EOF when reading a line").with_traceback(error.__traceback__)
            raised.clear()
            stdin.limit = stdin.reads + MOST_TRIES
            if is_fatal(error, node):
                raise error from None
            leave_out(node, scope, error)


def is_fatal(error: BaseException, node: ast.stmt) -> bool:
    # A file that fails without what judges supply, such as Python 2's `Queue`, is loaded again with that.
    if isinstance(error, NameError) or getattr(error, "name", "") == "Queue":
        return "KNIGHTCHECK_JUDGE" not in os.environ or isinstance(node, DEFINITIONS)
    # A program that wants a file is no demo, and its report must name that file.
    is_final = isinstance(error, (OSError, SystemExit, SyntaxError))
    return is_final or (
        not is_missing(error) and isinstance(node, (*DEFINITIONS, ast.Import, ast.ImportFrom))
    )


def load(tree: ast.Module, path: str, scope: Scope, stdin: Any) -> None:
    """Runs the file, and the files of its project, one statement at a time. `stdin` is the driver's `NoInput`."""

    def stop() -> NoReturn:
        raise Stuck

    def exec_module(loader: Any, module: Any) -> None:
        if is_own(module):
            run(ast.parse(loader.get_data(loader.path), loader.path), loader.path, vars(module), stdin)
        else:
            plain(loader, module)

    for name, module in list(sys.modules.items()):
        if is_own(module) and vars(module) is not scope:
            del sys.modules[name]
    stdin.limit, stdin.when_stuck = stdin.reads + MOST_TRIES, stop
    loader_type: Any = SourceFileLoader
    plain, loader_type.exec_module = loader_type.exec_module, exec_module
    run(tree, path, scope, stdin)
    del loader_type.exec_module
    functions = [
        it for node, home in definitions if home is scope for it in functions_in(node) if it.args.args
    ]
    for name in [name for it in functions for name in sorted(names_of(it) - own_names(it) - scope.keys())]:
        if name in lost and not is_missing(lost[name]):
            raise next(it for it in [lost[name], *failures] if not isinstance(it, LoadError))
    # Only a load that fails tells knightcheck of a program that reads its input in a way of its own.
    hides_its_input = stdin.reads and not any(it in ast.unparse(tree) for it in ("input(", "stdin"))
    if failures and (hides_its_input or not functions) and not all(map(is_missing, failures)):
        raise failures[0]


def guarded(function: Callable[..., object]) -> Callable[..., object]:
    def call(*arguments: object) -> object:
        raised.clear()
        try:
            return function(*arguments)
        finally:
            if raised:
                raise raised[0]

    return call


def lost_functions(tree: ast.Module, scope: Scope) -> Iterator[tuple[str, Any, Any]]:
    """They are listed too, or else a helper could pass for the solver."""
    for node in tree.body:
        for name in sorted(bound_by(node) & lost.keys() - scope.keys()):
            # A library may wrap a function, as in `f = njit(g)`.
            given = (
                node.value.args if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call) else []
            )
            parts: list[Any] = functions_in(node) or [it for it in given if is_function(it, scope)][:1]
            for part in parts:
                is_method = isinstance(node, ast.ClassDef)
                title = f"{name}.{part.name}" if is_method else name
                names = [it.arg for it in part.args.args[is_method:]] if hasattr(part, "args") else None
                counts = (1, -1) if names is None else (len(names) - len(part.args.defaults), len(names))
                if "._" not in title:
                    description = (*counts, sorted(names_of(part)), ",".join(names or []))
                    yield title, lambda *_, name=name: fallback[name], description


def is_function(node: ast.AST, scope: Scope) -> bool:
    return isinstance(node, ast.Lambda) or hasattr(scope.get(getattr(node, "id", "")), "__code__")


def without_arguments(owner: Any, count: int, name: str) -> Callable[..., object]:
    """Calls a method whose constructor wants `count` values, such as a colour. To use one raises an error."""

    def use(*_: object) -> NoReturn:
        refuse(LoadError(f"it depends on what {owner.__name__}() is given. Write the call with --call"))

    uses = [*USES.split(), *(side + it for it in OPERATORS.split() for side in ("", "r"))]
    unknown = type("Unknown", (), {f"__{it}__": use for it in uses})()

    def call(*arguments: object) -> object:
        try:
            instance = guarded(owner)(*[unknown] * count)
        except Exception:
            # Any field may then depend on them, so it gets none.
            instance = object.__new__(type(owner.__name__, (owner,), {"__getattr__": use}))
        return guarded(getattr(instance, name))(*arguments)

    return call
