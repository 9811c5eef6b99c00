# What online judges give Python without being asked: Python 2, and for a function the usual imports.
# driver.py calls parse. Run as a script, it runs a whole program.
# ruff: noqa: S102
import ast
import builtins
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
OLD_WORDS = r"\b(xrange|raw_input|iteritems|itervalues|iterkeys|has_key|maxint)\b|(import|from) Queue\b"
OLD_PRINT = r"(?m)((?:^|[:;])[ \t]*print)\b(?![(=])((?:'[^'\n]*'|\"[^\"\n]*\"|[^\n#;])*)"
OLD_METHODS = {"iteritems": "items", "itervalues": "values", "iterkeys": "keys", "has_key": "__contains__"}


def supply_imports() -> None:
    for name in MODULES.split():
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
    code: str, path: str, dialect: str, parse_plainly: Callable[[str, str], ast.Module]
) -> ast.Module:
    with open(code, encoding="utf-8-sig", errors="replace") as file:
        source = file.read()
    try:
        tree = parse_plainly(code, path)
    except SyntaxError as error:
        try:
            return as_python2(source, path)
        except SyntaxError:
            raise error from None
    is_old = dialect == "python2" or re.search(OLD_WORDS, ast.unparse(tree))
    return as_python2(source, path) if is_old else tree


def parse(code: str, path: str, dialect: str, parse_plainly: Callable[[str, str], ast.Module]) -> ast.Module:
    supply_imports()
    return in_its_dialect(code, path, dialect, parse_plainly)


def parse_file(code: str, path: str) -> ast.Module:
    with open(code, "rb") as file:
        return ast.parse(file.read(), path)


def run_program(code: str, path: str) -> None:
    program = compile(in_its_dialect(code, path, "", parse_file), path, "exec")
    sys.argv[:], sys.path[0] = [path], os.path.dirname(path)
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = path
    exec(program, vars(module))


if __name__ == "__main__":
    run_program(*sys.argv[1:3])
