import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError
from kg.exports import jsonstream
from kg.exports.jsonstream import JsonStream

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


class Trickle(io.StringIO):
    def __init__(self, text, step):
        super().__init__(text)
        self.step = step

    def read(self, size=-1):
        return super().read(self.step)


@given(st.lists(VALUES, max_size=5), st.integers(1, 50), st.sampled_from([None, 1]))
def test_values_and_lines_do_not_depend_on_where_the_chunks_end(values, step, indent):
    pieces = [json.dumps(value, indent=indent) for value in values]
    lines = [2 + sum(piece.count("\n") + 1 for piece in pieces[:at]) for at in range(len(pieces))]
    stream = JsonStream(Trickle("[\n" + ",\n".join(pieces) + "]", step), "f")
    assert list(stream.rows()) == list(zip(lines, values, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[\n1,\n{"a":\n oops}]', "line 4: not valid JSON"),
        ("[\n1,\n2", "line 3: .*ends too early"),
        ("[1\n2]", r"line 2: .*expecting '\]'"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["word", "cut", "comma", "deep"],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        list(JsonStream(io.StringIO(text), "f").rows())


def test_a_string_that_never_ends_is_not_read_into_memory(monkeypatch):
    monkeypatch.setattr(jsonstream, "MAX_LINE_CHARACTERS", 1000)
    text = io.StringIO('["' + "x" * 1_000_000)
    with pytest.raises(InputError, match="longer than 1,000"):
        list(JsonStream(text, "f").rows())
    assert text.tell() < 200_000


def test_a_value_of_countless_empty_lists_is_refused_before_it_is_read_whole():
    text = io.StringIO("[[" + "[]," * 7_000_000 + "[]]]")
    with pytest.raises(InputError, match="more than 200,000 lists"):
        list(JsonStream(text, "f").rows())
    assert text.tell() < 2_000_000
