import io
import zipfile

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from kg.documents.errors import UnreadableError
from tests.kg.documents.readers.test_office import word, zipped
from tests.kg.documents.samples import SAVED, pdf, text_of

MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


@pytest.fixture
def saved(read):
    return lambda format: read((SAVED / f"notation.{format}").read_bytes(), f"notation.{format}")


def changed(format, part, old, new, **added):
    with zipfile.ZipFile(io.BytesIO((SAVED / f"notation.{format}").read_bytes())) as package:
        files = {name: package.read(name) for name in package.namelist()}
    assert old.encode() in files[part]
    return zipped(files | {part: files[part].replace(old.encode(), new.encode(), 1)} | added)


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_a_named_style_strikes_raises_and_hides_as_direct_formatting_does(saved, format):
    text = " ".join(text_of(saved(format)).split())
    assert "Fee ~~90~~ 70 euros Double ~~40~~ 30 days ~~Dogs are allowed.~~ Area 10^3 m Shown end Dose" in text
    assert "Name 東京 ok" in text
    assert "\u0410) Ru1 \u0411) Ru2" in text


@pytest.mark.parametrize("format", ["docx", "odt", "rtf", "pptx", "odp"])
def test_a_symbol_font_gives_the_signs_that_it_shows(saved, format):
    text = text_of(saved(format))
    assert "Dose 5 μg, ≤ 8, typed 5 μg" in text
    assert "🗹 Vegan 🞎 Meat" in text
    assert "\\# of keys: 4" in text


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_a_struck_cell_is_marked_once(saved, format):
    text = text_of(saved(format))
    assert "| ~~Cancelled~~ | ~~90~~ | ~~old~~ new |" in text
    assert "| μg |" in text


def test_a_cell_is_struck_by_its_columns_style(read):
    content = changed("ods", "content.xml", 'default-cell-style-name="ce3"', 'default-cell-style-name="X"')
    assert "| ~~Oil~~ | 1234567890123456 |" in text_of(read(content, "a.ods"))


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_a_cell_that_ends_with_a_table_shifts_no_other(saved, format):
    text = text_of(saved(format))
    for row in ("| x, y | 7 | Ben |", "| QA |  | before m, n after |", "| e, f |  | g |", "| o, p q | r |  |"):
        assert row in text


def test_inner_tables_that_rich_text_runs_together_are_reported(saved):
    assert saved("rtf").left_out == "the borders between tables in neighbouring cells"


def test_words_symbols_in_rich_text(read):
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f3\fbidi \froman\fcharset2\fprq2{\*\panose 0505}Symbol;}}"
    field = r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}}'
    content = rf"{{\rtf1\ansi{fonts}\f0 5 {field}g, {{\f3 \'b3}} 2, \f3 W\f0  m\par}}"
    assert text_of(read(content, "a.rtf")) == "5 μg, ≥ 2, Ω m"


@pytest.mark.parametrize("strike", [b"", b"72 724 m 82 724 l S"])
def test_a_symbol_fonts_private_code_in_a_pdf_is_its_sign(read, strike):
    writer = PdfWriter(clone_from=io.BytesIO(pdf(streams=[b"BT /F1 12 Tf 72 720 Td (m) Tj ET " + strike])))
    codes = DecodedStreamObject()
    codes.set_data(b"begincmap\n1 beginbfchar\n<6D> <F06D>\nendbfchar\nendcmap")
    font = writer.pages[0]["/Resources"]["/Font"]["/F1"]
    font.update({NameObject("/BaseFont"): NameObject("/ABCDEF+SymbolMT"), NameObject("/ToUnicode"): codes})
    writer.write(content := io.BytesIO())
    assert text_of(read(content.getvalue(), "a.pdf")).strip("~") == "μ"


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_pdf_reads_the_same_however_a_viewer_turned_it(read, degrees):
    writer = PdfWriter(clone_from=SAVED / "contract.pdf")
    for page in writer.pages:
        page.rotate(degrees)
    writer.write(content := io.BytesIO())
    assert text_of(read(content.getvalue(), "a.pdf")) == text_of(read((SAVED / "contract.pdf").read_bytes(), "a.pdf"))


@pytest.mark.parametrize("turn", [b"0 1 -1 0 500 0", b"0 -1 1 0 0 700"])
def test_sideways_text_in_a_pdf_keeps_its_table_and_its_exponent(read, turn):
    words = b"BT /F1 12 Tf 72 300 Td (Area 10) Tj ET BT /F1 8 Tf 114 305 Td (3) Tj ET "
    grid = b"".join(
        b"%d %d 60 20 re S BT /F1 12 Tf %d %d Td (%s) Tj ET " % (x, y, x + 4, y + 5, text)
        for x, y, text in ((70, 220, b"Team"), (130, 220, b"Cost"), (70, 200, b"Ops"), (130, 200, b"12"))
    )
    text = text_of(read(pdf(streams=[turn + b" cm " + words + grid]), "a.pdf"))
    assert text == "Area 10^3\n\n| Team | Cost |\n|---|---|\n| Ops | 12 |"
    assert "10^3" in text_of(read(pdf(streams=[turn + b" cm " + words]), "a.pdf"))


def test_a_rule_that_is_off_level_by_a_rounding_still_parts_a_table(read):
    rules = b"70 200 120 40 re S 130 200 m 130 240 l S 70 220 m 190 220.001 l S "
    cells = ((74, 225, b"Team"), (134, 225, b"Cost"), (74, 205, b"Ops"), (134, 205, b"12"))
    words = b"".join(b"BT /F1 12 Tf %d %d Td (%s) Tj ET " % cell for cell in cells)
    assert text_of(read(pdf(streams=[rules + words]), "a.pdf")) == "| Team | Cost |\n|---|---|\n| Ops | 12 |"


def test_a_strict_deck_is_refused_with_the_cure(read):
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    strict = "http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"
    with pytest.raises(UnreadableError, match="Strict Open XML deck; save it as"):
        read(changed("pptx", "_rels/.rels", kind, strict), "a.pptx")


def test_a_pdfs_line_that_opens_with_a_hash_is_no_heading(read):
    assert text_of(read(pdf("# of keys: 4"), "a.pdf")) == "\\# of keys: 4"


@pytest.mark.parametrize(
    ("runs", "seen"),
    [
        ("<w:r><w:t>1</w:t><w:cr/><w:t>2</w:t><w:ptab/><w:t>3</w:t></w:r>", "1 2 3"),
        ('<w:dir w:val="rtl"><w:r><w:t>שלום</w:t></w:r></w:dir>', "שלום"),
        (
            "<w:r><w:drawing><w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent></w:drawing></w:r>",
            "Boxed",
        ),
        ('<w:r><w:rPr><w:rStyle w:val="Old"/><w:strike w:val="0"/></w:rPr><w:t>kept</w:t></w:r>', "kept"),
    ],
)
def test_no_text_of_a_word_paragraph_is_passed_over(read, runs, seen):
    styles = '<w:style w:type="character" w:styleId="Old"><w:basedOn w:val="Old"/><w:rPr><w:strike/></w:rPr></w:style>'
    assert " ".join(text_of(read(word(f"<w:p>{runs}</w:p>", styles=styles), "a.docx")).split()) == seen


def test_a_document_inserted_into_a_word_document_is_reported(read):
    link = '<Relationship Id="x" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/aFChunk"'
    end = "</Relationships>"
    content = changed("docx", "word/_rels/document.xml.rels", end, f'{link} Target="a.html"/>{end}')
    assert read(content, "a.docx").left_out == "the documents inserted into it"


def test_a_slides_box_with_a_formula_is_read_and_an_embedded_file_is_reported(read):
    half = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    shapes = f"""<c:AlternateContent xmlns:c="http://schemas.openxmlformats.org/markup-compatibility/2006"><c:Choice>
        <p:sp><p:nvSpPr><p:cNvPr id="90" name=""/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr/><p:txBody><a:p>
        <a:r><a:t>The share is </a:t></a:r><n:m xmlns:n="http://schemas.microsoft.com/office/drawing/2010/main">
        <m:oMath {MATH}>{half}</m:oMath></n:m></a:p></p:txBody></p:sp></c:Choice><c:Fallback/></c:AlternateContent>
        <p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="91" name=""/><p:nvPr/></p:nvGraphicFramePr>
        <p:xfrm/><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/presentationml/2006/ole"/></a:graphic>
        </p:graphicFrame></p:spTree>"""
    content = read(changed("pptx", "ppt/slides/slide2.xml", "</p:spTree>", shapes), "a.pptx")
    assert "The share is (1)/(2)" in text_of(content)
    assert content.left_out == "the embedded file on slide 2"


def test_an_opendocument_formula_is_read_and_an_embedded_sheet_is_reported(read):
    frames = "".join(f'<draw:frame><draw:object xlink:href="./{name}"/></draw:frame>' for name in "AB")
    parts = {
        "A/content.xml": "<math><semantics><mrow/><annotation>1 over 2</annotation></semantics></math>",
        "B/content.xml": "<document-content><body><spreadsheet/></body></document-content>",
    }
    content = read(changed("odt", "content.xml", "Eq ", f"Eq{frames}", **parts), "a.odt")
    assert "Eq 1 over 2 done" in " ".join(text_of(content).split())
    assert content.left_out == "its embedded files"


def test_the_lines_of_a_drawn_shape_do_not_run_together(saved):
    assert "12 34 Shape" in text_of(saved("odt"))


@pytest.mark.parametrize("format", ["pptx", "odp"])
def test_grouped_and_turned_shapes_are_read_where_they_stand(saved, format):
    assert text_of(saved(format)).split()[-4:] == ["first", "second", "third", "fourth"]
