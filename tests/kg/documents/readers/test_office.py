import io
import zipfile
from datetime import datetime, timedelta
from email.message import EmailMessage

import openpyxl
import pytest

from kg.documents.errors import UnreadableError
from kg.documents.readers.sheets import shown_value
from tests.kg.documents.samples import SAVED, pdf, text_of


@pytest.fixture
def saved(read):
    return lambda name: read((SAVED / name).read_bytes(), name)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for name, text in files.items():
            package.writestr(name, text)
    return content.getvalue()


def word(body, **parts):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["document"] = f"<w:body>{body}</w:body>"
    files = {f"word/{name}.xml": f"<w:{name} {space}>{xml}</w:{name}>" for name, xml in parts.items()}
    return zipped({"[Content_Types].xml": "<Types/>", **files})


@pytest.mark.parametrize("format", ["docx", "odt", "rtf", "pdf"])
def test_a_contract_says_the_same_in_every_format(saved, format):
    content = saved(f"contract.{format}")
    text = " ".join(text_of(content).split())
    assert content.format == format
    for seen in (
        "Lease of the café",
        "83,190,556^2 and",
        "950 € for 40 m^2. Zoë says Привет 🙂. See the site and more.",
        "4. Notice is three months. a. In writing. b. By post. 5. Pets are allowed.",
        "| Team | Budget Plan | Budget Spent | |---|---|---| | Ops | 10^3 | 20 | | Ops | | 40 | The end.",
        "As of May.",
    ):
        assert seen in text
    assert "~~900~~" in text or format == "pdf"
    assert "Tenant: Ana Lind" in text or content.left_out == "its ActiveX fields"


@pytest.mark.parametrize("format", ["docx", "odt", "rtf", "pdf"])
def test_changes_indices_boxes_and_columns_turn_into_no_other_words(saved, format):
    text = " ".join(text_of(saved(f"policy.{format}")).split())
    assert ("You get ~~25~~30 days" if format == "pdf" else "You get 30 days") in text
    for seen in ("CO2 limit 101_2;", "שלום", "Boxed: call 112", "Draft, not signed", "Left words go on here. " * 8):
        assert seen in text
    assert "Should be 1300" in text or format == "pdf"
    assert text.count("[1]") == 2 or format != "docx"


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_a_table_within_a_table_stays_in_its_cell(saved, format):
    table = "| Ana | Mon, 8; Tue, 6 | a\\|b |\n| Ben | 1 2 |  |\n| Cy |  | 7 |"
    assert table in text_of(saved(f"policy.{format}"))


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_formats_comments_and_charts_leave_a_cell_its_meaning(saved, format):
    text = text_of(saved(f"values.{format}"))
    for seen in ("333 [rounded] |", "| zero | free |", "| gen unit | 3 days |", "| Monday", "| date | 2026-02-01 |"):
        assert seen in text
    assert "| Ana | 8 |  |\n| Ben |  | 6 |\n| Cy | off | off |\n| Di | 4 | 4 |" in text


@pytest.mark.parametrize("format", ["pptx", "odp"])
def test_a_slide_of_two_columns_is_read_column_by_column(saved, format):
    text = " ".join(text_of(saved(f"options.{format}")).replace("- ", "").split())
    assert "Rent 900 a month no deposit Buy 250,000 once plus fees" in text


def test_a_header_of_two_rows_in_a_csv_file_is_one_header(read):
    text = text_of(read("Who,,Hours,\nName,City,Plan,Done\nAna,Oslo,8,7\n", "hours.csv"))
    assert text == "| Who Name | City | Hours Plan | Done |\n|---|---|---|---|\n| Ana | Oslo | 8 | 7 |"


def test_a_lone_strike_in_a_pdf_is_marked_and_an_underline_is_not(read):
    line = b"BT /F1 12 Tf 72 720 Td (90 euros) Tj ET 72 %d m 85.3 %d l S"
    content = pdf(streams=[line % (724, 724), line % (718, 718)])
    assert text_of(read(content, "price.pdf")) == "~~90~~ euros\n\n90 euros"


def test_a_filled_pdf_form_names_each_value_by_the_words_beside_it(saved):
    assert text_of(saved("contract.pdf")).endswith("Tenant: Ana Lind\n\nParking: [x]")


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_a_workbook_gives_its_tables_with_values_as_they_are_shown(saved, format):
    content = saved(f"budget.{format}")
    assert text_of(content) == (
        "## Q1 plan\n\nBudget 2026\n\n| Team | Share | Cost | Due | Zip |\n|---|---|---|---|---|\n"
        "| Ops | 12.5% | 1,234.50 € | 2026-03-02 | 01234 |\n| Ops | 50.0% | -20.00 € |  | 00099 |\n"
        "| Total | 62.5% | 1,214.50 € |  |  |\n\n| Name | Phone |\n|---|---|\n| Ana | (555) 123-4567 |"
    )
    assert (content.chunks[0].location, content.left_out) == (("sheet", "Q1 plan"), "the hidden sheet Secret")


@pytest.mark.parametrize("format", ["pptx", "odp"])
def test_a_deck_gives_each_slide_with_its_notes_tables_and_charts(saved, format):
    content = saved(f"roadmap.{format}")
    first, second = content.chunks
    assert (first.location, second.location, content.left_out) == (("slide", "1"), ("slide", "2"), "the hidden slide 3")
    assert first.text.startswith("## Roadmap")
    assert "Hire 2^1\n\n> Say it slowly" in first.text
    assert "| Ops | 1 |\n| Ops | 2 |" in second.text
    assert "| North | 1.5 |\n| South | 2 |" in second.text


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (2.675, "0.00", "2.68"),
        (0.07, "0%", "7%"),
        (-1234, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$(1,234)"),
        (-5, "0;[Red]0", "-5"),
        (-5, '"$"0.00', "-$5.00"),
        (2_500_000, '0.0,," M"', "2.5 M"),
        (12, '0" %"', "12 %"),
        (1.5, "#.##", "1.5"),
        (0.75, "# ?/?", "0.75"),
        (12345, "0.00E+00", "12345"),
        (datetime(2026, 3, 2, 9, 0), "m/d/yy h:mm", "2026-03-02 09:00"),  # noqa: DTZ001
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05:00"),
    ],
)
def test_a_number_keeps_the_meaning_that_its_format_gives_it(value, format, shown):
    assert shown_value(value, format) == shown


def test_a_far_cell_costs_nothing_and_a_formula_without_a_value_is_not_blank(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["B1"], book.active["XFD1048576"] = "Total", "=1+2", "far"
    book.save(file)
    text = text_of(read(file.getvalue(), "a.xlsx"))
    assert "| Total | =1+2 |" in text
    assert "far" in text


def test_clauses_have_the_numbers_that_word_shows_and_tracked_changes_are_accepted(read):
    def level(depth, style, pattern):
        rule = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/>'
        return f'<w:lvl w:ilvl="{depth}">{rule}</w:lvl>'

    def clause(depth, text):
        numbered = f'<w:numPr><w:ilvl w:val="{depth}"/></w:numPr><w:pStyle w:val="Clause"/>'
        return f"<w:p><w:pPr>{numbered}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"

    levels = level(0, "decimal", "§ %1") + level(1, "decimal", "%1.%2") + level(2, "lowerRoman", "(%3)")
    changed = """<w:p><w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins><w:r><w:t>60</w:t></w:r></w:ins>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>0</w:t></w:r><w:fldSimple><w:r><w:t> days</w:t></w:r></w:fldSimple></w:p>"""
    document = word(
        clause(0, "Rent") + clause(1, "Due") + changed + clause(0, "Notice") + clause(1, "Form") + clause(2, "Post"),
        numbering=f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="3"><w:abstractNumId w:val="0"/></w:num>',
        styles='<w:style w:type="paragraph" w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style>',  # noqa: E501
        footer1="<w:p><w:r><w:t>Draft of May</w:t></w:r></w:p>",
    )
    assert text_of(read(document, "download")).split("\n\n") == [
        *("§ 1 Rent", "1.1 Due", "60 days", "§ 2 Notice", "2.1 Form", "(i) Post", "Draft of May")
    ]


def test_rich_text_leaves_out_what_is_hidden_or_deleted_and_keeps_its_code_page(read):
    source = rb"{\rtf1\ansi\ansicpg1250 Cze\'9c\'e6 {\deleted 3\u8364?0}{\v x}60\super 1\nosupersub  \{days\}\par}"
    assert text_of(read(source, "letter.doc")) == "Cześć 60^1 {days}"
    for encoding in ("utf-8", "cp1250"):
        assert text_of(read(r"{\rtf1\ansicpg1250 Cześć}".encode(encoding), "a.rtf")) == "Cześć"


def test_a_mail_gives_its_headers_its_body_once_and_its_attachments(read):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "Zoë <zoe@example.org>", "ben@example.org", "Größe"
    mail.set_content("Plain words")
    mail.add_alternative("<p>Cześć <b>Ben</b>", subtype="html", charset="iso-8859-2", cte="base64")
    for name, content in {"b.ods": (SAVED / "budget.ods").read_bytes(), "old.doc": b"\xd0\xcf\x11\xe0"}.items():
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    content = read(mail.as_bytes(), "a.eml")
    text = text_of(content)
    assert content.title == "Größe"
    assert text.startswith("From: Zoë <zoe@example.org>\nTo: ben@example.org\nSubject: Größe\n\nCześć Ben\n\n# b.ods")
    assert "| Ops | 12.5% |" in text
    assert content.left_out == (
        "the hidden sheet Secret of b.ods, the attachment old.doc (it is an old Word document; save it as .docx)"
    )


@pytest.mark.parametrize(
    ("make", "name", "reason"),
    [
        (lambda: word(" " * (61 << 20)), "a.docx", "unpacks to more than 60 MB"),
        (lambda: word("<w:p>"), "a.docx", "damaged"),
        (lambda: (SAVED / "budget.xlsx").read_bytes()[:3000], "a.xlsx", "damaged or incomplete"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a.xlsx", "password"),
        (lambda: b"\xd0\xcf\x11\xe0", "a.ppt", r"old PowerPoint deck; save it as \.pptx"),
        (lambda: zipped({"Index/a.iwa": ""}), "a.pages", r"Pages document; save it as \.docx"),
        (lambda: b'a,b\n1,"2\n', "a.csv", "line 2: a quotation mark"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cure(read, make, name, reason):
    with pytest.raises(UnreadableError, match=reason):
        read(make(), name)
