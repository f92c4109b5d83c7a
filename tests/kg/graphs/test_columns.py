from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from kg.graphs.core import columns

TEXTS = st.builds(str.__add__, st.sampled_from(["", "a" * 7, "a" * 16, "ü" * 31]), st.text("ab\0北", max_size=2))


@settings(derandomize=True, deadline=None)
@given(st.lists(TEXTS, min_size=1, max_size=40), st.sampled_from([1, 4, columns.SLOT_BITS]))
def test_a_split_column_holds_the_same_texts_however_their_hashes_collide(texts, bits):
    with patch.object(columns, "SLOT_BITS", bits):
        column = columns.split("\x1f".join(texts), "\x1f")
    assert list(column) == [column[at] for at in range(len(column))] == texts
    assert columns.numbered(column, texts.index).tolist() == list(map(texts.index, texts))


def test_a_text_that_repeats_is_held_once():
    assert columns.split(",".join(["uses", "depends_on", "uses", ""] * 100), ",").texts == ["uses", "depends_on", ""]
