"""Whatever schema an outside tool has, every provider takes it, and the tool gets its own names back."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.providers import ToolSpec
from bot.providers.schemas import PortableTools
from tests.bot.providers.asking import asking
from tests.standins.model import Answer
from tests.standins.schemas import check_tool, claude_rule, gemini_rule, openai_rule

TEXT, NULL = {"type": "string"}, {"type": "null"}
NODE = {"type": "object", "properties": {"children": {"type": "array", "items": {"$ref": "#/$defs/Node"}}}}
DEFINITIONS = {"Node": NODE, "State": {"enum": ["open", "shut"]}, "a/b": TEXT}
ANY_OBJECT = {"type": "object", "properties": {}, "additionalProperties": True}
PARTS = [
    (
        {"$ref": "#/$defs/State", "description": "Now"},
        {"type": "string", "enum": ["open", "shut"], "description": "Now"},
    ),
    ({"$ref": "#/$defs/a~1b"}, TEXT),
    ({"$ref": "#/$defs/Node"}, NODE | {"properties": {"children": {"type": "array", "items": ANY_OBJECT}}}),
    ({"$ref": "other.json#/x"}, {}),
    ({"anyOf": [TEXT, NULL], "default": None}, TEXT),
    ({"type": ["integer", "string"]}, {"anyOf": [TEXT, {"type": "integer"}]}),
    ({"oneOf": [{"const": "a"}, {"const": "b"}]}, {"type": "string", "enum": ["a", "b"]}),
    ({"allOf": [TEXT, {"maxLength": 9}]}, TEXT | {"maxLength": 9}),
    (TEXT | {"format": "uri"}, TEXT | {"description": '(format: "uri")'}),
    (TEXT | {"pattern": "(?!x)"}, TEXT | {"description": '(pattern: "(?!x)")'}),
    ({"type": "integer", "enum": [1, 2]}, {"type": "integer", "description": "(one of: [1, 2])"}),
    ({"type": "array"}, {"type": "array", "items": {}}),
    ({"type": "array", "items": [TEXT, TEXT]}, {"type": "array", "items": TEXT}),
    ({"type": "object"}, ANY_OBJECT),
    (True, {}),
]
EITHER = {
    "properties": {"project": TEXT, "paths": TEXT, "scope": TEXT},
    "required": ["project", "undefined"],
    "anyOf": [{"required": ["paths"]}, {"required": ["scope"]}],
}
KEYWORDS = "type properties items prefixItems required anyOf oneOf allOf $ref enum const additionalProperties a.b"
LEAVES = st.sampled_from(["object", "array", "string", "null", "#", "#/properties", "#/anyOf/0", "", 1, True, None])
JSON = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYWORDS.split()), inner)
)


def holding(part):
    return {"type": "object", "properties": {"x": part}, "$defs": DEFINITIONS}


def portable(schema):
    return PortableTools([ToolSpec("tool", "", schema)]).specs[0].parameters


def check_everywhere(schema):
    check_tool("tool", schema, "tool", claude_rule, gemini_rule, openai_rule)


@pytest.mark.parametrize(("part", "expected"), PARTS)
def test_a_part_keeps_its_meaning_in_a_form_that_all_take(part, expected):
    assert portable(holding(part))["properties"]["x"] == expected


def test_null_stays_where_the_argument_cannot_be_left_out():
    schema = holding({"type": ["string", "null"]}) | {"required": ["x"]}
    assert portable(schema)["properties"]["x"] == {"anyOf": [TEXT, NULL]}


def test_a_union_at_the_top_becomes_one_object():
    assert portable(EITHER) == {
        "type": "object",
        "properties": EITHER["properties"],
        "required": ["project"],
        "description": "Give project and paths, or project and scope.",
    }


def test_references_that_multiply_give_a_schema_of_bounded_size():
    levels = {
        f"l{at}": {"properties": {name: {"$ref": f"#/$defs/l{at + 1}"} for name in "abcdefgh"}} for at in range(30)
    }
    assert len(json.dumps(portable({"$ref": "#/$defs/l0", "$defs": levels}))) < 30_000


@given(st.dictionaries(st.sampled_from(KEYWORDS.split()), JSON))
def test_even_a_malformed_schema_comes_out_acceptable(schema):
    check_everywhere(portable(schema))
    check_everywhere(portable({"properties": {"x": schema}}))


async def test_odd_names_are_taken_by_each_provider_and_come_back_as_they_were(model, connect):
    odd = {"properties": {"$filter": {"properties": {"ids[]": TEXT}}}}
    tools = [ToolSpec(name, "", odd) for name in ("3d/büro.find", "3d/büro find", "x" * 99, "web_search")]
    tools += [ToolSpec(f"t{at}", "", holding(part)) for at, (part, _) in enumerate(PARTS)] + [ToolSpec("u", "", EITHER)]
    shown = PortableTools(tools).specs[1]
    [(outer, part)] = shown.parameters["properties"].items()
    model.then(Answer(calls=((shown.name, {outer: dict.fromkeys(part["properties"], "7")}),)))
    calls = []

    async def run(call):
        calls.append(call)
        return "Done."

    reply = await connect(model).complete(asking(tools=tuple(tools), web_search=True), run_tool=run)
    assert [(call.name, call.arguments) for call in calls] == [("3d/büro find", {"$filter": {"ids[]": "7"}})]
    assert (list(reply.tool_calls), model.rejected, len(model.requests[0].tools)) == (calls, [], len(tools))
