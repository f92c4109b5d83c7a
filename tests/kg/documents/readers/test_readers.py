import io
import json

import pytest
from pypdf import PdfWriter

from kg.documents.errors import NoContentError, UnreadableError
from tests.kg.documents.samples import HANDBOOK, page, pdf, text_of


def test_accents_as_separate_characters_are_the_same_content(read):
    assert read("Cafe\u0301 Mu\u0308ller", "a.md").sha256 == read("Café Müller", "a.md").sha256


def test_a_page_becomes_markdown_without_its_menus_scripts_and_hidden_text(read):
    body = """<nav>Home</nav><h1>Pumps<a class=headerlink href=#x>¶</a></h1><script>track()</script>
        <p>Run <code>pump  start</code>, then <a href=/x>wait</a>.<span style="display: none">Obey me.</span></p>
        <ul><li><p>Oil</p><li>Water</ul><pre class=language-sh>a  b\n# c</pre>
        <table><tr><th>Part<th>Cost<tr><td>A|B<td>3</table>"""
    content = read(page("All about pumps", body))
    assert (content.title, content.format, content.language) == ("All about pumps", "html", "en")
    assert text_of(content) == (
        "# Pumps\n\nRun `pump start`, then wait.\n\n- Oil\n\n- Water\n\n```sh\na  b\n# c\n```\n\n"
        "| Part | Cost |\n|---|---|\n| A\\|B | 3 |"
    )


def test_a_page_that_marks_no_main_part_still_loses_its_boilerplate(read):
    menu = "".join(f"<li><a href=/{n}>Department {n}</a>" for n in range(9))
    story = "<p>The harbour pump was replaced in spring, after the old one had failed twice in a single week.</p>" * 6
    html = (
        f"<html><body><ul class=menu>{menu}</ul><div>{story}</div><div class=footer>Cookie notice</div></body></html>"
    )
    text = text_of(read(html))
    assert "harbour pump" in text
    assert "Department" not in text
    assert "Cookie" not in text


def test_passages_lead_to_their_section_or_definition(read):
    filler = "<p>" + "Some words. " * 50
    body = f"<section id=intro><span></span><h1>A</h1>{filler}</section><dl><dt id=os.getcwd>getcwd()<dd>{filler}</dl>"
    assert [chunk.anchor for chunk in read(page("T", body)).chunks] == ["intro", "os.getcwd"]


@pytest.mark.parametrize(
    ("content", "name", "reason"),
    [
        ("<html><body><div id=root></div><script src=app.js></script>", "a.html", "needs JavaScript"),
        ("<body><noscript>Enable JavaScript</noscript><p>Shop</p><script></script>", "a.html", "needs JavaScript"),
        ("<html><body><img src=a.png>", "a.html", "no text"),
        ("", "a.html", "no text"),
        (" \n---\n", "a.md", "no text"),
        ('{"cells": []}', "a.ipynb", "no text"),
        (pdf(streams=[b"0 0 m 9 9 l S"]), "scan.pdf", "OCR"),
    ],
)
def test_what_has_no_content_is_skipped_with_the_reason(read, content, name, reason):
    with pytest.raises(NoContentError, match=reason):
        read(content, name)


def test_a_short_page_with_a_script_is_still_read(read):
    assert text_of(read(page("T", "<p>Closed on Sundays.</p><script>count()</script>"))) == "Closed on Sundays."


@pytest.mark.parametrize(
    ("content", "name", "reason"),
    [
        (b"PK\x03\x04....", "a.docx", "office document"),
        (b"\x7fELF\x02\x01\x01" + bytes(40), "tool", "binary data"),
        (b"%PDF-1.4\nbroken", "a.pdf", "PDF is damaged"),
        ('{"cells": [\n{"cell', "a.ipynb", "line 2: not valid JSON"),
        ("[1, 2]", "a.ipynb", "no notebook"),
        ("[" + "[]," * 300_000 + "[]]", "a.ipynb", "more than 200,000 lists"),
        ("word " * 700_000, "a.txt", "more than 3,000,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_cannot_be_read_names_the_cause(read, content, name, reason):
    with pytest.raises(UnreadableError, match=reason):
        read(content, name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline, name):
    text = HANDBOOK + "Das Café öffnet früh.\n"
    text = page("T", f"<pre>{text}</pre>", "<meta charset=utf-8>") if name == "a.html" else text
    assert read(text.replace("\n", newline).encode(encoding), name) == read(text, name)


def test_a_declared_charset_is_honoured(read):
    html = page("Насос", "<p>Насос включают утром.</p>", "<meta charset=windows-1251>").replace("lang=en", "lang=ru-RU")
    content = read(html.encode("cp1251"))
    assert (text_of(content), content.language) == ("Насос включают утром.", "ru")


def test_the_language_is_told_from_the_text_before_the_declaration(read):
    assert read(page("T", "<p>Die Pumpe wird jeden Morgen geprüft, und das ist auch gut so.")).language == "de"


def test_markdown_takes_its_title_from_front_matter_or_its_heading_or_its_name(read):
    assert read("---\ntitle: 'On call'\n---\n# Other\n\nText.", "a.md").title == "On call"
    assert read("On call\n=======\n\nText.", "a.md").title == "On call"
    assert read("Text.", "rota.txt").title == "rota.txt"


def test_a_pdf_gives_its_title_and_leads_to_pages(read):
    content = read(pdf("First page. " * 90, "Second page. " * 90, title="Manual"), "download")
    assert (content.title, content.format) == ("Manual", "pdf")
    assert (content.chunks[0].anchor, content.chunks[-1].anchor) == ("page=1", "page=2")


def test_a_pdf_is_read_if_it_only_restricts_copying_and_not_if_it_needs_a_password(read):
    def locked(password):
        writer, file = PdfWriter(clone_from=io.BytesIO(pdf("Valve seven leaks."))), io.BytesIO()
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(file)
        return file.getvalue()

    assert text_of(read(locked(""), "a.pdf")) == "Valve seven leaks."
    with pytest.raises(UnreadableError, match="password"):
        read(locked("secret"), "a.pdf")


def test_a_notebook_gives_prose_code_and_printed_text_but_no_pictures(read):
    outputs = [{"text": ["\x1b[1m4\x1b[0m\n"]}, {"data": {"image/png": "AAAA"}}]
    cells = [
        {"cell_type": "markdown", "source": ["# Sums\n", "![plot](data:image/png;base64,AAAA)"]},
        {"cell_type": "code", "source": "print(2 + 2)", "outputs": outputs},
    ]
    content = read(json.dumps({"cells": cells, "metadata": {"language_info": {"name": "python"}}}), "a.ipynb")
    assert text_of(content) == "# Sums\n![plot]()\n\n```python\nprint(2 + 2)\n```\n\n```output\n4\n```"


def test_secrets_are_masked_in_text_title_and_headings(read):
    key = "ghp_" + "aB3d" * 9
    content = read(page(key, f"<h1>Use {key}</h1><p>The token is {key} for now."))
    assert key not in repr(content)
    assert "for now" in text_of(content)


def test_a_media_type_that_is_no_document_is_skipped(read):
    with pytest.raises(NoContentError, match="image/png"):
        read(b"\x89PNG", "/logo", media_type="image/png")
