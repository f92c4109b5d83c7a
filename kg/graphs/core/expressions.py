"""Expressions that select nodes, such as `type("Person") & follow(node("Billing"), "<owns")`.

They are written as Python would write them, and read with its parser. Nothing of them is ever run as Python.
"""

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass

from kg.errors import InputError

SIGNS: dict[type, str] = {ast.BitAnd: "&", ast.BitOr: "|", ast.Sub: "-"}
MOST_PARTS, LARGEST = 200, 1e300


@dataclass(frozen=True)
class Expression:
    """A function, or one of the signs `&`, `|` and `-`, with its arguments."""

    function: str
    arguments: tuple["Expression | str | float", ...] = ()

    def __and__(self, other: "Expression") -> "Expression":
        return other if self == ALL else self if other in (ALL, self) else call("&", self, other)

    def __or__(self, other: "Expression") -> "Expression":
        return call("|", self, other)

    def __sub__(self, other: "Expression") -> "Expression":
        return call("-", self, other)

    def __str__(self) -> str:
        parts = [json.dumps(a, ensure_ascii=False) if isinstance(a, str) else str(a) for a in self.arguments]
        if self.function not in SIGNS.values():
            return f"{self.function}({', '.join(parts)})"
        nested = [isinstance(a, Expression) and a.function in SIGNS.values() for a in self.arguments]
        return f" {self.function} ".join(f"({p})" if inner else p for p, inner in zip(parts, nested, strict=True))

    def parts(self) -> Iterator["Expression"]:
        yield self
        for argument in self.arguments:
            yield from argument.parts() if isinstance(argument, Expression) else ()

    def uses(self, *functions: str) -> bool:
        return any(part.function in functions for part in self.parts())


ALL = Expression("all")


def call(function: str, *arguments: Expression | str | float) -> Expression:
    return Expression(function, arguments)


def parse(text: str) -> Expression:
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = None
    if tree and sum(isinstance(part, ast.Call) for part in ast.walk(tree)) > MOST_PARTS:
        raise InputError(f"an expression may have {MOST_PARTS} parts at most")
    if not isinstance(tree, ast.Call | ast.BinOp):
        raise InputError('write the expression like type("Person") & follow(node("Billing"), "<owns")')
    return _expression(tree)


def _expression(tree: ast.expr) -> Expression:
    match tree:
        case ast.BinOp(left, sign, right) if type(sign) in SIGNS and isinstance(right, ast.Call | ast.BinOp):
            return call(SIGNS[type(sign)], _expression(left), _expression(right))
        case ast.Call(ast.Name(name), arguments, []):
            return call(name, *map(_argument, arguments))
    raise InputError("an expression holds only functions, quoted texts, numbers and the signs &, | and -")


def _argument(tree: ast.expr) -> Expression | str | float:
    match tree:
        case ast.Constant(str() as text):
            return text
        case ast.Constant(int() | float() as number):
            return _bounded(number)
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -_bounded(number)
    return _expression(tree)


def _bounded(number: float) -> float:
    if not number < LARGEST:
        raise InputError("a number in the expression is too large")
    return number
