import re
import string
from dataclasses import replace
from html import escape, unescape

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.markup import MarkupDialect, render, utf16_length


def tag(name):
    return lambda text, *_: f"<{name}>{text}</{name}>"


TAGGED = MarkupDialect(
    limit=10_000,
    escape=lambda text: escape(text, quote=False),
    url=lambda url: f"<url>{escape(url)}</url>",
    bold=tag("b"),
    italic=tag("i"),
    strike=tag("s"),
    code=lambda text: f"<c>{escape(text)}</c>",
    code_block=lambda text, language: f"<pre {language}>{escape(text)}</pre>",
    link=lambda label, target: f"<a {escape(target)}>{label}</a>",
    heading=tag("h"),
    quote=tag("q"),
)


def parts(markdown, limit=TAGGED.limit):
    return [part.markup for part in render(markdown, replace(TAGGED, limit=limit))]


def visible(markups):
    return re.sub(r"\s", "", "".join(unescape(re.sub("<[^>]*>", "", markup)) for markup in markups))


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("**a** *b* ~~c~~ `d`", "<b>a</b> <i>b</i> <s>c</s> <c>d</c>"),
        ("one\ntwo  \nthree\n\n\n\nfour", "one\ntwo\nthree\n\nfour"),
        ("one\r\n\r\ntwo", "one\n\ntwo"),
        ("**one\ntwo**", "<b>one</b>\n<b>two</b>"),
        ("**a __b__ c**", "<b>a b c</b>"),
        ("<b>x</b> <script>", "&lt;b&gt;x&lt;/b&gt; &lt;script&gt;"),
        ("# A **b**\ntext", "<h>A b</h>\ntext"),
        ("text\n---", "text\n──────────"),
        ("- a\n  b\n  - c\n- d", "• a\n   b\n   • c\n• d"),
        ("1. a\n1. b\n1. c", "1. a\n2. b\n3. c"),
        ("3) a\n7) b", "3) a\n7) b"),
        ("- ```\n  x\n  ```", "• \n<pre >x</pre>"),
        ("> a\n>\n> > b\n\nc", "<q>a\n\nb</q>\n\nc"),
        ("> a\n\n> b", "<q>a</q>\n\n<q>b</q>"),
        ("```py\n  a *b*\n\nc\n```", "<pre py>  a *b*\n\nc</pre>"),
        ('```"><x\na\n```', "<pre >&quot;&gt;&lt;x\na</pre>"),
        (r"[\[1\]](https://a.org/1) [[2]](https://a.org/2)", "<a https://a.org/1>[1]</a> <a https://a.org/2>[2]</a>"),
        ("[**a** `b`](https://a.org)", "<a https://a.org><b>a</b> b</a>"),
        ("[write](mailto:ana@a.org)", "<a mailto:ana@a.org>write</a>"),
        ("[](https://a.org)", "<a https://a.org>https://a.org</a>"),
        ("![chart](https://a.org/c.png)", "<a https://a.org/c.png>chart</a>"),
        ("[a](javascript:x) [b](tg://user?id=1) [c](/d)", "[a](javascript:x) [b](tg://user?id=1) [c](/d)"),
        ("[1]: https://a.org", "[1]: <url>https://a.org</url>"),
        ("**https://a.org/x**.", "<b><url>https://a.org/x</url></b>."),
        ("(https://a.org/x_(y))", "(<url>https://a.org/x_(y)</url>)"),
        (r"https://a.org/x\_y", "<url>https://a.org/x_y</url>"),
        ("https://a.org[[1]](https://b.org)", "<url>https://a.org</url><a https://b.org>[1]</a>"),
        ("a\ud800b", "a\ufffdb"),
        ("half **bold and [a link](https://a.or", "half **bold and [a link](<url>https://a.or</url>"),
        ("```py\nopen fence", "<pre py>open fence</pre>"),
        ("|a|n|\n|-|-:|\n|東京|10|", "<pre >a    |  n\n-----+---\n東京 | 10</pre>"),
        ("|a|b|\n|-|-|\n|[x](https://a.org)|y|", "a | b\n<a https://a.org>x</a> | y"),
        ("|a|\n|-|\n|x|surplus|", "<pre >|a|\n|-|\n|x|surplus|</pre>"),
    ],
)
def test_markdown_is_written_in_the_dialect(markdown, expected):
    assert parts(markdown) == [expected]


@pytest.mark.parametrize("path", ["__init__.py", "a*b*c", "~a~~b~~c", "?a=1&copy;b", "?a[]=1", "ü/東京", "a%20b"])
def test_a_bare_address_arrives_unchanged(path):
    assert parts(f"see https://a.org/{path}, then") == [f"see <url>{escape('https://a.org/' + path)}</url>, then"]


@pytest.mark.parametrize("markdown", ["", " \n\t", "```\n```", ">", "#", "&nbsp;"])
def test_nothing_to_show_gives_no_part(markdown):
    assert parts(markdown) == []


def test_the_plain_form_keeps_a_links_target():
    assert render("**a** [b](https://a.org) <https://b.org>", TAGGED)[0].plain == "a b (https://a.org) https://b.org"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("One two three.\n\nFour five.\nSix seven eight.", ["One two three.", "Four five.\nSix seven eight."]),
        ("One two three\nFour five. Six seven eight", ["One two three", "Four five. Six seven eight"]),
        ("One two three. Four five six seven eight", ["One two three.", "Four five six seven eight"]),
        ("one two three four five six seven", ["one two three four five six", "seven"]),
        ("**one two three four five six**", ["<b>one two three four five</b>", "<b>six</b>"]),
        ("```py\na = 1\nif a:\n  b = 2\n```", ["<pre py>a = 1\nif a:</pre>", "<pre py>  b = 2</pre>"]),
        ("One two three\n\n# Next\nfour five six", ["One two three", "<h>Next</h>\nfour five six"]),
    ],
)
def test_a_cut_falls_at_the_cleanest_place_and_styles_carry_over(markdown, expected):
    assert parts(markdown, limit=30) == expected


@pytest.mark.parametrize("grapheme", ["👩‍👩‍👧", "🇩🇪", "e\u0301", "👍🏽", "क्षि"])
def test_no_grapheme_is_cut(grapheme):
    assert all(set(regex.findall(r"\X", part)) == {grapheme} for part in parts(grapheme * 50, limit=31))


def test_an_address_is_not_cut():
    url = "https://a.org/" + "x" * 20
    assert parts("東" * 80 + url, limit=100) == ["東" * 80, f"<url>{url}</url>"]


def test_a_link_too_long_for_a_message_is_kept_as_text():
    url = "https://a.org/" + "x" * 300
    assert visible(parts(f"[label]({url})", limit=100)) == f"label({url})"


@pytest.mark.parametrize("opener", ["> ", "- ", "1. ", "[", "*a ", "![", "`", "|"])
def test_deep_nesting_loses_nothing(opener):
    assert "needle" in visible(parts(opener * 300 + "needle"))


def test_the_work_grows_in_step_with_the_text():
    def work(repeats):
        measured = []
        counting = replace(TAGGED, limit=200, measure=lambda part: measured.append(len(part.markup)) or measured[-1])
        render("word **bold** " * repeats, counting)
        return sum(measured)

    assert work(2000) < 11 * work(200)


def test_one_long_cell_does_not_widen_every_row():
    markdown = "|a|b|\n|-|-|\n|" + "x" * 3000 + "|y|\n" + "|1|2|\n" * 100
    assert len("".join(parts(markdown))) < 3000 + 100 * 50


PIECES = [
    *("**", "*", "_", "~~", "`", "```", "```py\n", "\\", "[", "]", "](https://a.org/x)", "![", "<", ">", "&", "&#10;"),
    *("\n", "\n\n", " ", "    ", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n# ", "\n---\n", "|", "\n|-|-|\n", ". "),
    *("https://a.org/p", "🦊", "東京", "e\u0301", "\u00a0", "\t", "@"),
]
soup = st.lists(st.sampled_from(PIECES) | st.sampled_from(["Ж", "ЖЖЖЖЖЖЖ", " ЖЖ "]), min_size=20, max_size=120).map(
    "".join
)


@settings(max_examples=250)
@given(soup, st.integers(90, 200))
def test_any_text_gives_balanced_parts_that_fit_and_lose_nothing(markdown, limit):
    split = parts(markdown, limit)
    for markup in split:
        assert utf16_length(markup) <= limit
        opened = []
        for closes, name in re.findall(r"<(/?)(\w+)", markup):
            if closes:
                assert opened.pop() == name
            else:
                assert name not in opened
                opened.append(name)
        assert not opened
        assert not re.search(r"<[bisc]>(\s|</)|\s</[bisc]>", markup)
    if "https:" not in markdown:  # a link's target is not shown, unless it is too long for the limit
        assert visible(split).count("Ж") == markdown.count("Ж")
        assert visible(split) == visible(parts(markdown))


@given(st.text(string.punctuation + "ab 1", min_size=1) | st.just("https://a.org/a_b*c?d=[e]&amp;"))
def test_text_escaped_with_backslashes_stays_text(text):
    escaped = re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", text.strip())
    assert "".join(part.plain for part in render(escaped, TAGGED)) == text.strip()


BLOCKS = [
    "A sentence of some words. ",
    "**bold words** ",
    "\n\n",
    "\n- an item ",
    "\n\n# Title\n",
    "\n```\na\nb\n```\n",
]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(BLOCKS), min_size=20, max_size=40))
def test_filled_parts_stay_as_they_are_while_the_text_grows(pieces):
    whole = parts("".join(pieces), limit=80)
    for length in range(len(pieces)):
        filled = parts("".join(pieces[:length]), limit=80)[:-1]
        assert filled == whole[: len(filled)]
