"""What the services refuse in a tool's name and schema. Each stand-in names the rules that its service has."""

import re

from tests.standins.model import require

TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")


def parts_of(schema):
    """The schema, and every schema inside it."""
    yield schema
    if not isinstance(schema, dict):
        return
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    inner += [part for keyword in ("anyOf", "oneOf", "allOf", "prefixItems") for part in schema.get(keyword, ())]
    for part in inner + ([schema["items"]] if "items" in schema else []):
        yield from parts_of(part)


def check_tool(name, schema, names, *rules):
    require(re.fullmatch(names, name, re.ASCII), f"tools.name: does not match the pattern {names}")
    require(schema.get("type") == "object", "tools.parameters.type: must be 'object'")
    require(not {"oneOf", "allOf", "anyOf"} & set(schema), "oneOf, allOf and anyOf are not supported at the top level")
    for part in parts_of(schema):
        require(isinstance(part, dict | bool), "JSON schema is invalid")
        if isinstance(part, dict):
            kinds = part.get("type", [])
            require(all(kind in TYPES for kind in ([kinds] if isinstance(kinds, str) else kinds)), "unknown type")
            require(isinstance(part.get("required", []), list), "JSON schema is invalid: required")
        for rule in rules:
            rule(part)


def claude_rule(part):
    for key in part.get("properties", ()) if isinstance(part, dict) else ():
        require(re.fullmatch(r"[\w.-]{1,64}", key, re.ASCII), "Property keys should match pattern")


def openai_rule(part):
    if isinstance(part, dict):
        require(part.get("type") != "array" or "items" in part, "array schema missing items")
        require(part.get("type") != "object" or "properties" in part, "object schema missing properties")
        require("(?" not in part.get("pattern", ""), "regex lookaround is not supported")


def gemini_rule(part):
    """The sum of what has been reported, which is more than any one version refuses."""
    require(isinstance(part, dict), "a schema must be an object")
    require(not {"$ref", "$schema", "const", "oneOf", "allOf"} & set(part), "reference to undefined schema")
    require(isinstance(part.get("type", ""), str), "Proto field is not repeating, cannot start list")
    require(part.get("type") != "array" or "items" in part, "items: missing field")
    require(part.get("format", "enum") in ("enum", "date-time"), "only 'enum' and 'date-time' are supported")
    require(all(isinstance(value, str) and value for value in part.get("enum", ())), "enum: only allowed for STRING")
    require(set(part.get("required", ())) <= set(part.get("properties", ())), "required: property is not defined")
    for key in part.get("properties", ()):
        require(re.fullmatch(r"[A-Za-z_]\w{0,63}", key, re.ASCII), "Invalid parameter name")
