"""Any tool's name and JSON schema, in the part of the language that every provider takes.

One schema that a provider refuses fails the whole request. What cannot be said in that part is said in the
description, and the tool still checks its own arguments.
"""

import json
import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from bot.providers.dialect import Json
from bot.providers.values import ToolCall, ToolSpec

TOOL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
PROPERTY_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
DESCRIBED = ("format", "pattern", "default", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems")
UNIONS = ("anyOf", "oneOf")
# References can make a short schema stand for an endless one. Past these, a part takes any value.
MOST_PARTS = 400
DEEPEST = 12


class PortableTools:
    """The tools of one request as a model is shown them, and the way back from its calls."""

    def __init__(self, tools: Sequence[ToolSpec], reserved: Collection[str] = ()) -> None:
        self.specs: tuple[ToolSpec, ...] = ()
        self._originals: dict[str, tuple[str, dict[str, str]]] = {}
        for tool in tools:
            name = tool.name if TOOL_NAME.fullmatch(tool.name) and tool.name not in reserved else _alias(tool.name)
            if name not in self._originals:
                rewriter = _Rewriter(tool.parameters)
                self.specs += (ToolSpec(name, tool.description.strip() or tool.name, rewriter.parameters()),)
                self._originals[name] = tool.name, rewriter.aliases

    def original(self, call: ToolCall) -> ToolCall:
        name, aliases = self._originals.get(call.name, (call.name, {}))
        return replace(call, name=name, arguments=_renamed(call.arguments, aliases) if aliases else call.arguments)


class _Rewriter:
    """Rewrites one schema, which may be malformed in any way."""

    def __init__(self, root: Mapping[str, Any]) -> None:
        self.aliases: dict[str, str] = {}
        self._root = root
        self._parts_left = MOST_PARTS

    def parameters(self) -> Json:
        """No provider takes a union at the top, so its branches become one object."""
        whole = self._rewritten(self._root, (id(self._root),))
        branches = [branch for branch in whole.get("anyOf", ()) if branch.get("type") == "object"] or [whole]
        choices: dict[str, list[Json]] = {}
        for branch in branches:
            for name, part in branch.get("properties", {}).items():
                choices.setdefault(name, []).append(part)
        needs = [branch.get("required", []) for branch in branches]
        always = [name for name in needs[0] if all(name in need for need in needs)]
        top: Json = {"type": "object", "properties": {name: _union(parts) for name, parts in choices.items()}}
        top |= {"required": always} if always else {}
        if all(len(need) > len(always) for need in needs):
            top["description"] = "Give " + ", or ".join(" and ".join(need) for need in needs) + "."
        return top

    def _rewritten(self, schema: Any, inside: tuple[int, ...], *, optional: bool = False) -> Json:
        """`inside` has the schemas that lead to this one. What may be left out has no need of null."""
        flat, inside = self._flattened(schema, inside)
        branches = _branches(flat)
        if branches is None:
            return self._plain(flat, inside)
        parts = [self._rewritten(branch, (*inside, 0)) for branch in branches[: max(self._parts_left, 1)]]
        union = _union([part for part in parts if not (optional and part.get("type") == "null")] or parts)
        return union | _description(flat, union.get("description", ""))

    def _flattened(self, schema: Any, inside: tuple[int, ...]) -> tuple[Json, tuple[int, ...]]:
        """With what it refers to, and all the parts of an `allOf`, merged into it."""
        self._parts_left -= 1
        if not isinstance(schema, Mapping):
            return {}, inside
        if self._parts_left < 0 or len(inside) > DEEPEST:
            return _outline(schema), inside
        flat: Json = {}
        outer = inside
        if (target := self._resolved(schema.get("$ref"))) is not None:
            if id(target) in inside:
                flat = _outline(target)
            else:
                flat, inside = self._flattened(target, (*inside, id(target)))
        for part in _listed(schema.get("allOf")):
            flat = _merged(flat, self._flattened(part, (*outer, 0))[0])
        return _merged(flat, {key: value for key, value in schema.items() if key not in ("$ref", "allOf")}), inside

    def _resolved(self, reference: object) -> Mapping[str, Any] | None:
        """Only within the schema: nothing is fetched."""
        if not (isinstance(reference, str) and reference.partition("/")[0] == "#"):
            return None
        found: Any = self._root
        try:
            for step in unquote(reference).split("/")[1:]:
                found = found[int(step) if isinstance(found, list) else step.replace("~1", "/").replace("~0", "~")]
        except (LookupError, TypeError, ValueError):
            return None
        return found if isinstance(found, Mapping) else None

    def _plain(self, flat: Json, inside: tuple[int, ...]) -> Json:
        values = [flat["const"]] if "const" in flat else _listed(flat.get("enum"))
        words = [value for value in values if value is not None]
        is_choice = bool(words) and all(isinstance(word, str) and word for word in words)
        kind = "string" if is_choice else _type_of(flat)
        plain: Json = {"type": kind} if kind else {}
        plain |= {bound: flat[bound] for bound in BOUNDS if type(flat.get(bound)) in (int, float)}
        notes = {keyword: flat[keyword] for keyword in DESCRIBED if flat.get(keyword) is not None}
        if is_choice:
            plain["enum"] = list(dict.fromkeys(words))
        elif values:
            notes["one of"] = values
        if kind == "object":
            plain |= self._members(flat, (*inside, 0))
        elif kind == "array":
            items = flat.get("items")
            places = [*_listed(flat.get("prefixItems")), *(_listed(items) or [items] * isinstance(items, Mapping))]
            plain["items"] = _union([self._rewritten(place, (*inside, 0)) for place in places])
        said = "; ".join(f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in notes.items())
        return plain | _description(flat, said and f"({said})")

    def _members(self, flat: Json, inside: tuple[int, ...]) -> Json:
        properties, required = _mapping(flat.get("properties")), _listed(flat.get("required"))
        shown = {name: self._shown(name) for name, part in properties.items() if part is not False}
        members: Json = {
            "properties": {
                alias: self._rewritten(properties[name], inside, optional=name not in required)
                for name, alias in shown.items()
            }
        }
        if needed := [alias for name, alias in shown.items() if name in required]:
            members["required"] = needed
        if others := _mapping(flat.get("additionalProperties")):
            members["additionalProperties"] = self._rewritten(others, inside)
        elif not shown and flat.get("additionalProperties") is not False:
            members["additionalProperties"] = True
        return members

    def _shown(self, name: str) -> str:
        if PROPERTY_NAME.fullmatch(name):
            return name
        self.aliases[_alias(name)] = name
        return _alias(name)


def _branches(flat: Json) -> list[Json] | None:
    """The alternatives of a union or of a list of types, each with what the schema says of them all."""
    keyword = next((keyword for keyword in UNIONS if _listed(flat.get(keyword))), None)
    shared = {key: value for key, value in flat.items() if key not in (keyword, "description")}
    if keyword:
        return [{"allOf": [shared, branch]} if shared else branch for branch in flat[keyword]]
    kinds = [kind for kind in TYPES if kind in _listed(flat.get("type"))]
    return [{"type": kind} if kind == "null" else shared | {"type": kind} for kind in kinds] or None


def _union(parts: Sequence[Json]) -> Json:
    distinct = list({json.dumps(part): part for whole in parts for part in whole.get("anyOf", [whole])}.values())
    if len(distinct) > 1 and all(set(part) == {"type", "enum"} for part in distinct):
        return {"type": "string", "enum": list(dict.fromkeys(word for part in distinct for word in part["enum"]))}
    if len(parts) == 1 or len(distinct) < 2:
        return parts[0] if parts else {}
    return {"anyOf": distinct}


def _merged(first: Json, second: Json) -> Json:
    merged = first | second
    if "properties" in first and "properties" in second:
        merged["properties"] = {**_mapping(first["properties"]), **_mapping(second["properties"])}
    if "required" in first and "required" in second:
        merged["required"] = [*_listed(first["required"]), *_listed(second["required"])]
    return merged


def _type_of(schema: Mapping[str, Any]) -> str | None:
    if (kind := schema.get("type")) in TYPES:
        return str(kind)
    return "object" if "properties" in schema else "array" if "items" in schema or "prefixItems" in schema else None


def _outline(schema: Mapping[str, Any]) -> Json:
    return {"type": kind} if (kind := _type_of(schema)) else {}


def _description(schema: Json, more: str) -> Json:
    own = schema.get("description")
    text = " ".join(filter(None, (own if isinstance(own, str) else "", more)))
    return {"description": text} if text else {}


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _alias(name: str) -> str:
    """Still readable, and with a checksum so that `a.b` and `a/b` stay apart."""
    plain = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:54]
    return f"{'' if plain[:1].isalpha() else '_'}{plain}_{zlib.crc32(name.encode(errors='replace')):08x}"


def _renamed(value: Any, aliases: Mapping[str, str]) -> Any:
    if isinstance(value, Mapping):
        return {aliases.get(key, key): _renamed(item, aliases) for key, item in value.items()}
    return [_renamed(item, aliases) for item in value] if isinstance(value, list) else value
