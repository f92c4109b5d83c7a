import re

import pytest

from tests.kg.documents.samples import page, pdf, text_of

STORY = "<p>The harbour pump was replaced in spring, after the old one had failed twice in a single week.</p>" * 4


@pytest.mark.parametrize("marks_its_main_part", [True, False])
@pytest.mark.parametrize(
    ("html", "seen"),
    [
        (
            "<table><tr><th>Team<th>Who<tr><td rowspan=2>Ops<td>Ana<tr><td>Ben</table>",
            "| Team | Who |\n|---|---|\n| Ops | Ana |\n| Ops | Ben |",
        ),
        (
            "<table><tr><th rowspan=2>Team<th colspan=2>2025<tr><th>Q1<th>Q2<tr><td>Ops<td colspan=2>shut</table>",
            "| Team | 2025 Q1 | 2025 Q2 |\n|---|---|---|\n| Ops | shut | shut |",
        ),
        (
            "<table><tr><td><th>A<th>B<tr><td>x<td><td><img alt=yes></table>",
            "|  | A | B |\n|---|---|---|\n| x |  | yes |",
        ),
        (
            "<table><tr><td rowspan=2>Item<td colspan=2>Cost<tr><td><p>2026<td><p>2027<tr><td>Oil<td>8<td>9</table>",
            "| Item | Cost 2026 | Cost 2027 |\n|---|---|---|\n| Oil | 8 | 9 |",
        ),
        ("<p># of keys: 4</p>", "\\# of keys: 4"),
        ("<ol start=4><li>Oil<li value=9>Water<li>Air</ol>", "4. Oil\n\n9. Water\n\n10. Air"),
        ("<ol reversed type=I><li>Oil<li>Water</ol>", "II. Oil\n\nI. Water"),
        ("<p>It has 83,190,556<sup>2</sup> people", "83,190,556^2 people"),
        ("<p>It has 83,190,556<sup><a href=#n>2</a></sup> people", "83,190,556[2] people"),
        ("<p>The 1<sup>st</sup> H<sub>2</sub>O, 1<sup>1</sup>/<sub>2</sub> cups", "The 1st H2O, 1 1/2 cups"),
        ("<p>Now <del>90</del><ins>70</ins> euros", "Now ~~90~~70 euros"),
        (
            "<button aria-controls=a aria-expanded=false>Dogs?</button><div id=a hidden>They are welcome.</div>",
            "Dogs?\n\nThey are welcome.",
        ),
        ("<h3>Dogs?</h3><div class=faq-answer style='display: none'>They are welcome.</div>", "They are welcome."),
        (
            "<button role=tab aria-controls=m>macOS</button><div role=tabpanel id=m aria-hidden=true>Use brew.</div>",
            "macOS: Use brew.",
        ),
        (
            "<form>Name <input type=text value=Ana><input type=password value=x><input type=checkbox checked>Vegan"
            "<select><option>S<option selected>M</select></form>",
            "Name Ana [x] Vegan M",
        ),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(read, html, seen, marks_its_main_part):
    body = STORY + html + STORY
    whole = page("T", body) if marks_its_main_part else f"<body><a href=/>Home</a><div>{body}</div>"
    assert seen in text_of(read(whole))


def test_a_menu_or_dialog_that_a_click_opens_stays_out(read):
    body = "<button aria-controls=m>Open</button><div id=m class=dropdown-menu hidden>Log in</div><p>Pumps."
    assert text_of(read(page("T", body))) == "Pumps."


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("a.md", "Stock of parts.\n\n| Part | Cost |\n|---|---|\n", "| valve {0} | {0}.50 |\n"),
        ("a.csv", "Stock of parts.\n\nPart;Cost\n", "valve {0};{0}.50\n"),
        ("a.html", "<p>Stock of parts.<table><tr><th>Part<th>Cost", "<tr><td>valve {0}<td>{0}.50"),
    ],
)
def test_each_chunk_of_a_long_table_has_its_header_and_whole_rows(read, name, head, row):
    chunks = read(head + "".join(map(row.format, range(300))), name).chunks
    assert len(chunks) > 3
    assert all(chunk.text.count("| Part | Cost |\n|---|---|\n| valve") == 1 for chunk in chunks)
    rows = [found for chunk in chunks for found in re.findall(r"\| valve (\d+) \| \1\.50 \|", chunk.text)]
    assert rows == list(map(str, range(300)))


def test_in_a_table_too_wide_for_a_chunk_each_value_has_its_heading(read):
    header, row = (",".join(f"{word} {n}" for n in range(60)) for word in ("Question", "answer"))
    assert "Question 58: answer 58; Question 59: answer 59" in text_of(read(f"{header}\n{row}\n", "a.csv"))


def test_no_chunk_reaches_from_one_page_into_the_next(read):
    chunks = read(pdf("Notice is due in May.", "Rent is due in June."), "a.pdf").chunks
    assert [(chunk.location, "May" in chunk.text) for chunk in chunks] == [
        (("page", "1"), True),
        (("page", "2"), False),
    ]


def test_a_footnote_mark_in_a_pdf_does_not_join_the_number_before_it(read):
    drawn = b"BT /F1 12 Tf 72 720 Td (It has 83,190,556) Tj /F1 7 Tf 95 4 Td (2) Tj /F1 12 Tf 4 -4 Td ( people) Tj ET"
    assert re.fullmatch(r"It has 83,190,556 ?\^2 people", text_of(read(pdf(streams=[drawn]), "a.pdf")))
