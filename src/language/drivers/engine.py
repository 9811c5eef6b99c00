# Lists the functions and variables of an engine's file for driver.py. See src/run/records.rs.
import ast
from collections.abc import Iterator
from typing import Any

ADDING = ("append", "add", "extend")
MOST_LEVELS = 4
MOST_ITEMS = 1 << 14


def names_in(node: ast.AST) -> str:
    """The names and the numbers in `node`, with each statement's after those of the one before."""
    parts: list[object] = [getattr(node, field, "") for field in ("id", "attr")]
    parts += [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, int) else []
    return " ".join(filter(None, [*map(str, parts), *map(names_in, ast.iter_child_nodes(node))]))


def stored_in(node: ast.AST) -> list[str]:
    return [it.id for it in ast.walk(node) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]


def globals_of(function: ast.AST) -> list[str]:
    return [name for it in ast.walk(function) if isinstance(it, ast.Global) for name in it.names]


def assigned_by(function: ast.AST) -> set[str]:
    """The variables other than its own that `function` gives a value, or adds to."""
    assigned: set[str] = set()
    for node in ast.walk(function):
        if getattr(node, "attr", "") in ADDING or isinstance(getattr(node, "ctx", None), ast.Store):
            assigned.update(names_in(node).split()[:2])
    return assigned - (set(stored_in(function)) - set(globals_of(function)))


def lengths_of(literal: ast.AST) -> str:
    return f"[{len(literal.elts)}]" if isinstance(literal, (ast.List, ast.Tuple)) and literal.elts else ""


def items_of(value: Any) -> "list[Any] | None":
    if isinstance(value, dict):
        return list(value.values())
    is_array = type(value).__name__ in ("array", "ndarray") and getattr(value, "ndim", 1) > 0
    return list(value) if isinstance(value, (list, tuple, set, frozenset)) or is_array else None


def shape_of(value: Any) -> tuple[str, str]:
    """The length of its lists at each level, and its largest number."""
    lengths, level = "", [value]
    for _ in range(MOST_LEVELS):
        lists = [items for items in map(items_of, level[:MOST_ITEMS]) if items is not None]
        if not lists:
            break
        counts = set(map(len, lists))
        lengths += f"[{len(lists[0]) or ''}]" if len(counts) == 1 else "[]"
        level = [item for items in lists for item in items]
    numbers = [abs(int(item)) if hasattr(item, "__index__") else 1 for item in level if item is not None]
    return lengths, str(min(max(numbers, default=0), 1 << 64))


def function_record(prefix: str, node: ast.FunctionDef) -> tuple[str, ...]:
    kinds = " ".join(map(names_in, node.decorator_list))
    needed = len(node.args.args) - len(node.args.defaults) - ("classmethod" in kinds)
    values = [it.value for it in ast.walk(node) if isinstance(it, ast.Return) and it.value]
    result = (lengths_of(values[-1]) or "auto") if values else ""
    return f"%{prefix}{node.name}", str(needed), result, " ".join(assigned_by(node)), names_in(node)


def members(title: str, constructor: ast.FunctionDef) -> Iterator[tuple[str, ...]]:
    """What a constructor without parameters gives its instance. None is made, since that may open a window."""
    if len(constructor.args.args) - len(constructor.args.defaults) == 1:
        for node in ast.walk(constructor):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute):
                yield f"${title}().{node.targets[0].attr}", lengths_of(node.value), "", names_in(node)


def outline(body: list[ast.stmt], scope: Any, title: str = "") -> Iterator[tuple[str, ...]]:
    """The fields of a record for each function and variable in the `body` of the file, or of its class `title`."""
    prefix, variables = title and title + ".", dict[str, str]()
    for node in body:
        if isinstance(node, ast.ClassDef):
            if not title and isinstance(scope.get(node.name), type):
                yield from outline(node.body, vars(scope[node.name]), node.name)
        elif isinstance(node, ast.FunctionDef):
            yield function_record(prefix, node)
            yield from members(title, node) if node.name == "__init__" else []
            variables.update({name: variables.get(name, "") for name in globals_of(node) if not title})
        elif "__name__" in (names := names_in(node)):
            yield "%", "0", "", "", names
        elif not isinstance(node, ast.Assert):
            for name in {*stored_in(node), *(variables.keys() & names.split())}:
                variables[name] = f"{variables.get(name, '')} {names}"
    for name, names in variables.items():
        if not callable(scope.get(name)):
            yield f"${prefix}{name}", *shape_of(scope.get(name)), names
