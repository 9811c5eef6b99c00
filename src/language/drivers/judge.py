# What online judges give Python without being asked: Python 2, and for a function the usual imports.
# driver.py calls parse. Run as a script, it runs a whole program.
# ruff: noqa: S102
import ast
import builtins
import contextlib
import functools
import importlib
import os
import re
import sys
from collections.abc import Callable
from typing import Any

# Each is there by its name, and so are its members. Of two members with one name, the first counts.
MODULES = "collections functools itertools heapq bisect math typing string operator copy array queue sys re"

# Words that only Python 2 has.
OLD_WORDS = (
    r"(?m)\b(xrange|raw_input|iter(items|values|keys)|has_key|sys\.maxint)\b|^\s*(import|from) Queue\b"
)
OLD_PRINT = r"(?m)((?:^|[:;])[ \t]*print)\b(?![(=])((?:'[^'\n]*'|\"[^\"\n]*\"|[^\n#;])*)"
# Syntax and names that only Python 3 has.
NEW_SYNTAX = (ast.JoinedStr, ast.AnnAssign, ast.Nonlocal, ast.NamedExpr, ast.YieldFrom)
NEW_WORDS = r"@(functools\.)?(lru_)?cache\b|\bmath\.inf\b|\btyping\b|\bprint\(.*\bend="
OLD_METHODS = {"iteritems": "items", "itervalues": "values", "iterkeys": "keys", "has_key": "__contains__"}


def supply(name: str) -> None:
    module = importlib.import_module(name)
    vars(builtins).setdefault(name, module)
    for member in getattr(module, "__all__", dir(module)):
        if not member.startswith("_"):
            vars(builtins).setdefault(member, getattr(module, member))


def old_division(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def as_list(function: Callable[..., Any]) -> Callable[..., list[Any]]:
    return lambda *arguments: list(function(*arguments))


def old_round(number: float, digits: int = 0) -> float:
    size: float = int(abs(number) * 10**digits + 0.5) / 10**digits
    return size if number >= 0 else -size


class Python2(ast.NodeTransformer):
    """Gives the meaning of Python 2 to division, and to the names that have changed since."""

    def __init__(self, divides_truly: bool) -> None:
        self.divides_truly = divides_truly

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self.divides_truly or not isinstance(node.op, ast.Div):
            return node
        return ast.copy_location(
            ast.Call(ast.Name("_old_division", ast.Load()), [node.left, node.right], []), node
        )

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not isinstance(node.op, ast.Div):
            return self.generic_visit(node)
        value = ast.BinOp(ast.parse(ast.unparse(node.target), mode="eval").body, node.op, node.value)
        return ast.copy_location(ast.Assign([node.target], self.visit(ast.copy_location(value, node))), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        node.attr = OLD_METHODS.get(node.attr, node.attr)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        gave_list = isinstance(node.func, ast.Attribute) and node.func.attr in ("keys", "values", "items")
        self.generic_visit(node)
        return (
            ast.copy_location(ast.Call(ast.Name("_old_list", ast.Load()), [node], []), node)
            if gave_list
            else node
        )


def print_call(statement: re.Match[str]) -> str:
    items = statement[2].strip()
    return f"{statement[1]}({items}{'end=chr(32)' if items.endswith(',') else ''})"


def is_python3(tree: ast.Module) -> bool:
    nodes = list(ast.walk(tree))
    has_types = any(getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes)
    has_new_words = "print_function" not in ast.unparse(tree) and re.search(NEW_WORDS, ast.unparse(tree))
    return has_types or bool(has_new_words) or any(isinstance(node, NEW_SYNTAX) for node in nodes)


def use_real_python2(*arguments: str) -> None:
    """Hands this process over to a real Python 2, if knightcheck has found one."""
    python2 = os.environ.get("KNIGHTCHECK_OLD_TOOL")
    if python2:
        os.execve(python2, [python2, "-B", *arguments], {**os.environ, "KNIGHTCHECK_MODULES": MODULES})


def as_python2(source: str, path: str) -> ast.Module:
    if "print_function" not in source:
        source = re.sub(OLD_PRINT, print_call, source)
    tree = ast.parse(source.expandtabs(8), path)
    Python2("__future__" in source and "division" in source).visit(tree)
    names = {function.__name__: as_list(function) for function in (range, map, filter, zip)}
    old: dict[str, Any] = {**names, "round": old_round, "xrange": range, "long": int, "unichr": chr}
    old.update(raw_input=input, input=lambda prompt="": eval(input(prompt)), reduce=functools.reduce)
    vars(builtins).update(_old_division=old_division, _old_list=list, _old_names=old)
    vars(sys)["maxint"], sys.modules["Queue"] = sys.maxsize, importlib.import_module("queue")
    # The libraries need today's builtins, so the old ones are the solver's own globals.
    futures = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    rest = [node for node in tree.body if node not in futures]
    tree.body = [*futures, *ast.parse("globals().update(_old_names)").body, *rest]
    return ast.fix_missing_locations(tree)


def in_its_dialect(
    code: str, path: str, dialect: str, parse_plainly: Callable[[str, str], ast.Module], command: list[str]
) -> ast.Module:
    """The file's tree. If it is Python 2 and there is a real one, that runs `command` instead."""
    with open(code, encoding="utf-8-sig", errors="replace") as file:
        source = file.read()
    try:
        tree = parse_plainly(code, path)
    except SyntaxError as error:
        try:
            tree = as_python2(source, path)
        except SyntaxError:
            raise error from None
        use_real_python2(*command)
        return tree
    if is_python3(tree):
        if dialect:
            raise SyntaxError("it is not Python 2")
    elif dialect or re.search(OLD_WORDS, ast.unparse(tree)):
        use_real_python2(*command)
        return as_python2(source, path)
    return tree


def parse(code: str, path: str, dialect: str, parse_plainly: Callable[[str, str], ast.Module]) -> ast.Module:
    for name in MODULES.split():
        supply(name)
    driver = os.path.join(os.path.dirname(sys.modules["__main__"].__file__ or ""), "knightcheck_python2.py")
    tree = in_its_dialect(code, path, dialect, parse_plainly, [driver, code, path])
    if "Sorted" in ast.unparse(tree):
        # If it is not installed, the solver fails on the name, and the report says what to install.
        with contextlib.suppress(ImportError):
            supply("sortedcontainers")
    return tree


def parse_file(code: str, path: str) -> ast.Module:
    with open(code, "rb") as file:
        return ast.parse(file.read(), path)


def run_program(code: str, path: str) -> None:
    program = compile(in_its_dialect(code, path, "", parse_file, [code]), path, "exec")
    sys.argv[:], sys.path[0] = [path], os.path.dirname(path)
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = path
    exec(program, vars(module))


if __name__ == "__main__":
    run_program(*sys.argv[1:3])
