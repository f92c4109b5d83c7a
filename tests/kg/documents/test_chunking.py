from hypothesis import given
from hypothesis import strategies as st

from kg.documents.chunking import cut, windows

PIECES = ["# Title\n", "## Part\n", "```\n", "\n\n", "\n", "A sentence ends here. " * 9, "word " * 70, "字" * 700, "🙂"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(TEXTS)
def test_chunks_are_the_text_end_to_end_and_none_is_too_long(text):
    chunks = cut(text)
    assert "".join(chunk.text for chunk in chunks) == text
    assert all(text[chunk.start : chunk.stop] == chunk.text and 0 < len(chunk.text) <= 1300 for chunk in chunks)


@given(TEXTS)
def test_windows_cover_the_text_within_their_length(text):
    found = windows(text, 500)
    assert "".join(text[start:stop] for start, stop in found) == text
    assert all(stop - start <= 500 for start, stop in found)


def test_a_long_paragraph_is_cut_after_sentences_into_about_a_thousand_characters():
    chunks = cut("The pump is checked every morning, e.g. at six. " * 200)
    assert all(chunk.text.endswith("at six. ") and 700 <= len(chunk.text) <= 1300 for chunk in chunks)


def test_a_section_starts_a_chunk_and_gives_it_its_headings_and_anchor():
    filler = "Some words. " * 50
    text = f"# Guide\n\n## Install\n\n{filler}\n\n### On `Linux`\n\n{filler}\n\n## Use\n\n{filler}"
    chunks = cut(text, [(0, ""), (text.index("### On"), "linux"), (text.index("## Use"), "use")])
    assert [(chunk.heading, chunk.anchor) for chunk in chunks] == [
        ("Guide", ""),
        ("Guide › Install › On Linux", "linux"),
        ("Guide › Use", "use"),
    ]


def test_a_comment_in_code_is_no_heading():
    text = "# Guide\n\n" + "Some words. " * 50 + "\n\n```sh\n# install it\nmake\n```\n\n" + "More words. " * 150
    assert {chunk.heading for chunk in cut(text)} == {"Guide"}
