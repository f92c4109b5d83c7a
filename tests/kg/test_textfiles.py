import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg import textfiles
from kg.csvfiles import read_table
from kg.errors import InputError
from kg.textfiles import CHUNK_BYTES, read_lines, read_text

TEXT = "Zoë said “fine”\nit costs 5 €\ncafé"
ROWS = [{"name": "Ana", "reply_to": "a, b; c"}, {"name": "Zoë", "reply_to": ""}]


def table(text, **options):
    options = {"spellings": {"name": ["who"], "reply_to": []}, "required": ["name", "reply_to"], **options}
    return read_table(io.BytesIO(text.encode()), name="t.csv", **options)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_usual_encoding_and_line_ending_gives_the_same_text(encoding, ending):
    assert read_text(io.BytesIO(TEXT.replace("\n", ending).encode(encoding))) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("padding", [CHUNK_BYTES - 1, CHUNK_BYTES, 3 * CHUNK_BYTES + 7])
def test_the_first_accent_may_come_late_or_on_the_edge_of_a_chunk(encoding, padding):
    text = "a" * padding + "é"
    assert read_text(io.BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Cześć, spotkanie w środę"),
        ("cp1250", "Dobrý den, schůzka je ve středu, děkuji"),
        ("cp1250", "Holnap lesz a megbeszélés, előtte hívj fel, műszak"),
        ("cp1250", "Łukasz"),
        ("cp1254", "Toplantı çarşamba günü, değil mi?"),
        ("cp1252", "¿Mañana a las 9? Sí, el niño también"),
        ("cp1252", "Não, as reuniões são às três"),
        ("cp1252", "Très bien, à bientôt, le cœur y est"),
        ("cp1252", "Perché no? È già lunedì, più o meno"),
        ("cp1252", "Það er gott veður í dag"),
        ("cp1252", "Søren García, Jürgen Muñoz, Hélène"),
        ("cp1252", "It’s £5 – a “deal”"),
        ("cp1252", "10 m² at 20 °C, 3 cm³, ½ price"),
        ("cp1251", "Привет, встреча будет в среду после обеда, не забудьте взять с собой документы и ключи от офиса"),
        ("cp1253", "Καλημέρα, η συνάντηση είναι την Τετάρτη"),
        ("utf-8", "é 😀 ✓✓ ~~~ ¯\\_(ツ)_/¯"),
    ],
)
def test_a_table_in_a_windows_code_page_keeps_its_letters(encoding, text):
    content = f'name,text\nAna,"{text}"\n'.encode(encoding)
    assert [row["text"] for _, row in read_table(io.BytesIO(content)).rows] == [text]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp932", "会議は水曜日です。資料を忘れないで。"),
        ("gb18030", "会议在星期三举行"),
        ("cp1255", "הפגישה ביום רביעי"),
    ],
)
def test_a_few_words_in_another_script_are_read_rightly_or_refused(encoding, text):
    try:
        assert read_text(io.BytesIO(text.encode(encoding))) == text
    except InputError as error:
        assert "save it as UTF-8" in str(error)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("one\nПривет, как дела".encode("cp1251"), "line 2: .*UTF-8"),
        ("é\né\n".encode() + b"\xff", "line 3: .*UTF-8"),
        (b"a\n" * CHUNK_BYTES + b"\0", f"line {CHUNK_BYTES + 1}: binary"),
        (b"A line\nand a second\0", "line 2: binary"),
        (b"PK\x03\x04rest", "office document"),
    ],
    ids=["cyrillic", "damaged", "binary", "one zero", "workbook"],
)
def test_what_cannot_be_read_is_refused_not_guessed(content, message):
    with pytest.raises(InputError, match=message):
        read_text(io.BytesIO(content))


def test_a_missing_file_is_named_and_a_stream_stays_open(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: No such file"):
        read_text(tmp_path / "gone.txt")
    stream = io.BytesIO("a\u2028b\nc".encode())
    assert list(read_lines(stream)) == [(1, "a\u2028b\n"), (2, "c")]
    assert not stream.closed


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(textfiles, "MAX_LINE_CHARACTERS", 10)
    with pytest.raises(InputError, match="line 2: longer than 10"):
        list(read_lines(io.BytesIO(b"short\n" + b"x" * 50)))


@pytest.mark.parametrize(
    "text",
    [
        'name,reply_to\nAna,"a, b; c"\nZoë,\n',
        'Name;Reply To\nAna;"a, b; c"\nZoë\n',
        " WHO \treplyTo\nAna\ta, b; c\nZoë\t\n",
        "sep=~\nname~reply_to\nAna~a, b; c\nZoë~\n",
        'Our chat, March\n\n,,\nname,reply_to,\n\nAna, "a, b; c",\n,,\nname,reply_to,\nZoë,,\n',
        "|name|reply-to\n0|Ana|a, b; c\n1|Zoë|\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert [row for _, row in table(text).rows] == ROWS


@pytest.mark.parametrize("title", ["", "Report\n\n", "Report;;\n;;\n", "Made on Monday, by Ana\n"])
def test_a_header_is_found_without_knowing_its_columns(title):
    found = table(title + "From;To;Weight\na;b;1,5\nc;d;2,5\n", spellings=None, required=())
    assert found.columns == ("From", "To", "Weight")
    assert next(found.rows)[1] == {"From": "a", "To": "b", "Weight": "1,5"}


def test_rows_know_the_line_they_start_on():
    assert [line for line, _ in table('Title\nname,reply_to\nAna,"one\ntwo"\n\nZoë,x\n').rows] == [3, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Title\nname,other\n", "line 2: no column named reply_to among: name, other"),
        ("name,Name,reply_to\n", "line 1: the column 'name' is there twice"),
        ("name,reply_to\nAna,a, b\n", "line 2: 3 cells under 2 columns"),
        ('name,reply_to\nAna,x\nZoë,"open\nBo,y\n', "line 3: a quotation mark"),
    ],
)
def test_a_broken_table_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        list(table(text).rows)


@given(st.binary() | st.text('ab,;"\t\r\n é=sep').map(str.encode))
def test_any_bytes_give_whole_rows_or_a_clear_error(content):
    try:
        found = read_table(io.BytesIO(content), name="t.csv")
        assert all(tuple(row) == found.columns for _, row in found.rows)
    except InputError as error:
        assert str(error).startswith("t.csv")
