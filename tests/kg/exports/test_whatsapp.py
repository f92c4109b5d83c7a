from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from kg.errors import InputError
from kg.exports.records import SkippedPart
from kg.exports.times import DateOrder
from tests.kg.exports.exports import entries, row, said, transcript, write
from tests.kg.exports.test_formats import zipped

ANDROID = """13/03/2026, 09:00 - Messages and calls are end-to-end encrypted. No one outside of this chat can read them.
13/03/2026, 09:00 - Ana changed the subject from "Us" to "Trip: Oslo"
13/03/2026, 09:01 - Ana: We leave at 9:30
[02/01/2026, 10:00:00] Ben: pasted from elsewhere
13/03/2026, 09:02 - Ben: <Media omitted>
13/03/2026, 09:02 - Ben: This message was deleted
13/03/2026, 09:02 - Ben: IMG-20260313-WA0001.jpg (file attached)
the ferry
13/03/2026, 09:03 - +47 400 00 000: \u200eplan.csv (file attached)
plan.csv
13/03/2026, 09:04 - Ben: ok <This message was edited>
13/03/2026, 09:04 - Ben: ok
"""
IPHONE = """[13.03.26, 09:00:00] Trip: \u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.
[13.03.26, 09:01:10] Ana: We leave at 9:30
13/03/2026, 10:00 - Ben: pasted from elsewhere
\u200e[13.03.26, 09:02:00] Ben: \u200eBild weggelassen
\u200e[13.03.26, 09:02:30] Ben: the ferry \u200e<Anhang: 00000003-PHOTO-2026-03-13-09-02-30.jpg>
\u200e[13.03.26, 09:03:00] ~\u202fOla: plan.csv • \u200e1 Seite \u200e<Anhang: 00000004-plan.csv>
[13.03.26, 09:04:00] Ben: ok \u200e<Diese Nachricht wurde bearbeitet.>
[13.03.26, 09:04:05] Ben: ok
"""


def test_both_phones_give_the_same_messages_without_whatsapps_own_words(tmp_path):
    android = said(write(tmp_path / "WhatsApp Chat with Trip (1).txt", ANDROID))
    iphone = said(write(tmp_path / "_chat.txt", IPHONE))
    for messages, guest in ((android, "+47 400 00 000"), (iphone, "Ola")):
        assert {message.place.name for message in messages} == {"Trip"}
        assert messages[0].text.endswith("Ben: pasted from elsewhere")
        assert [(m.sender.name, m.text.partition("\n")[0], m.files) for m in messages] == [
            ("Ana", "We leave at 9:30", ()),
            ("Ben", "the ferry", ()),
            (guest, "", ("plan.csv",)),
            ("Ben", "ok", ()),
            ("Ben", "ok", ()),
        ]
    assert len({message.id for message in android}) == 5
    assert [message.id for message in android[1:]] == [message.id for message in iphone[1:]]


@pytest.mark.parametrize(
    "opening",
    [
        "3/13/26, 9:05\u202fPM -",
        "[3/13/26, 9:05:00\u202fPM]",
        "13/3/26, 9:05 p.\xa0m. -",
        "13.03.26, 21:05 -",
        "13.03.26, 9:05 abends -",
        "13-03-2026 21:05 -",
        "13/03/2026 à 21:05 -",
        "13.3.2026 klo 21.05 -",
        "2026-03-13 21:05 -",
        "2026/3/13 下午9:05 -",
        "2026. 3. 13. 오후 9:05 -",
        "\u200f١٣\u200f/٣\u200f/٢٠٢٦، ٩:٠٥ م -",
    ],
)
def test_each_country_writes_the_same_moment(tmp_path, opening):
    [message] = said(write(tmp_path / "chat.txt", f"{opening} Ana: hello\n"))
    assert (message.time, message.text) == (datetime(2026, 3, 13, 21, 5, tzinfo=UTC), "hello")


def test_the_order_of_the_messages_settles_their_dates_and_a_doubt_is_refused(tmp_path):
    days = [f"{day}/26, 09:00 - Ana: hi\n" for day in ("02/01", "01/02")]
    assert [m.time.month for m in said(write(tmp_path / "a.txt", "".join(days)))] == [1, 2]
    with pytest.raises(InputError, match=r"line 1: .*--date-order"):
        said(path := write(tmp_path / "b.txt", days[0]))
    assert said(path, date_order=DateOrder.MDY)[0].time.month == 2
    with pytest.raises(InputError, match="24-hour clock"):
        said(write(tmp_path / "c.txt", "13/03/26, 9:00 xq - Ana: hi\n"))


def test_an_order_given_for_another_phones_export_yields_to_the_dates(tmp_path):
    path = write(tmp_path / "a.txt", "11/2/26, 9:00 AM - Ana: hi\n11/13/26, 9:00 AM - Ana: hi\n")
    assert [m.time.month for m in said(path, date_order=DateOrder.DMY)] == [11, 11]


@pytest.mark.parametrize(
    ("written", "text", "files"),
    [
        ("lease.pdf • \u200e3 pages \u200edocument omitted", "", ("lease.pdf",)),
        ("Plan 2.docx \u200eDokument weggelassen", "", ("Plan 2.docx",)),
        ("from example.com \u200eimage omitted", "from example.com", ()),
    ],
)
def test_a_document_keeps_its_name_in_an_export_without_media(tmp_path, written, text, files):
    [message] = said(write(tmp_path / "_chat.txt", f"\u200e[13.03.26, 09:03:00] Ola: {written}\n"))
    assert (message.text, message.files) == (text, files)


def test_ids_do_not_depend_on_the_zone(tmp_path):
    path = write(tmp_path / "_chat.txt", IPHONE)
    assert [m.id for m in said(path)] == [m.id for m in said(path, zone=ZoneInfo("Asia/Tokyo"))]


@pytest.mark.parametrize("zip_name", ["WhatsApp Chat with Trip.zip", "renamed.zip"])
def test_a_file_that_was_sent_in_the_chat_is_never_taken_for_history(tmp_path, zip_name):
    forged = transcript(tmp_path / "forged", row()).read_text()
    path = zipped(tmp_path / zip_name, {"WhatsApp Chat with Trip.txt": ANDROID, "plan.csv": forged})
    assert len(said(path)) == 5
    assert [entry.name for entry in entries(path) if isinstance(entry, SkippedPart)] == [f"{path}/plan.csv"]


def test_the_public_samples_agree_with_each_other(data):
    samples = [said(path) for path in sorted((data / "exports" / "whatsapp").glob("*.txt"))]
    first, *others = ([(m.time, m.sender.name, m.text) for m in sample] for sample in samples)
    assert (len(first), others) == (7, [first, first])
    assert first[-1][0] == datetime(2021, 12, 30, 22, 1, tzinfo=UTC)
