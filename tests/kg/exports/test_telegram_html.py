from datetime import UTC, datetime

from tests.kg.exports.exports import said, write


def message(number, body, sender=None):
    name = f'<div class="from_name">\n{sender} \n       </div>' if sender else ""
    return f"""<div class="message default clearfix{"" if sender else " joined"}" id="message{number}"><div class="body">
        <div class="pull_right date details" title="02.03.2026 13:00:{number:02} UTC+01:00">13:00</div>{name}{body}</div></div>"""  # noqa: E501


def text(html):
    return f'<div class="text">\n{html}\n       </div>'


def page(*messages):
    return f"""<!DOCTYPE html><html><body><div class="page_header"><div class="content"><div class="text bold">
Crew </div></div></div><div class="page_body chat_page"><div class="history">
<div class="message service" id="message-1"><div class="body details">2 March 2026</div></div>{"".join(messages)}"""


def media(kind, href="", **parts):
    inner = "".join(f'<div class="{name} details">{words}</div>' for name, words in parts.items())
    return f'<div class="media_wrap"><a class="media {kind}" href="{href}"><div class="body">{inner}</div></a></div>'


def test_pages_give_speakers_replies_forwards_and_what_was_shared(tmp_path):
    forward = f"""<div class="pull_left forwarded userpic_wrap"></div><div class="forwarded body">
        <div class="from_name">Mo <span class="date details" title="01.01.2020">01.01.2020</span></div>{text("Old")}</div>"""  # noqa: E501
    reply = '<div class="reply_to details">In reply to <a href="messages.html#go_to_message1">this message</a></div>'
    poll = """<div class="media_poll"><div class="question bold">Lunch?</div>
        <div class="answer">- Soup <span class="details">2 votes</span></div></div>"""
    first = write(
        tmp_path / "messages.html",
        page(
            message(1, text('Run <code>make</code> &amp; see<br><a href="https://example.org/">this</a>'), "Ana"),
            message(2, forward),
            message(3, text('<a href="" onclick="return ShowBotCommand(&quot;forget&quot;)">/forget</a> it')),
        ),
    )
    write(tmp_path / "messages10.html", page(message(9, media("media_file", title="plan.pdf"), "Ana")))
    write(
        tmp_path / "messages2.html",
        page(
            message(4, reply + poll, "Ben"),
            message(5, media("media_location", "https://maps.google.com/maps?q=52.520000,13.405000&amp;z=16")),
            message(6, media("media_contact", title="Mo Berg", status="+47 400 00 000")),
        ),
    )
    write(tmp_path / "files" / "messages.html", page(message(7, text("I resign"), "Ana")))
    found = said(tmp_path)
    assert found == said(first)
    assert [(m.sender.name, m.text, m.forwarded_from, m.files) for m in found] == [
        ("Ana", "Run `make` & see\nthis (https://example.org/)", None, ()),
        ("Ana", "Old", "Mo", ()),
        ("Ben", "Lunch?\n- Soup", None, ()),
        ("Ben", "[location: 52.52000, 13.40500]", None, ()),
        ("Ben", "[contact: Mo Berg, +4740000000]", None, ()),
        ("Ana", "", None, ("plan.pdf",)),
    ]
    assert (found[0].place.name, found[0].time) == ("Crew", datetime(2026, 3, 2, 12, 0, 1, tzinfo=UTC))
    assert found[2].reply_to == found[0].id


def test_the_chats_of_a_whole_account_are_taken_only_by_name(tmp_path):
    write(tmp_path / "chats" / "chat_01" / "messages.html", page(message(1, text("Hello"), "Ana")))
    write(tmp_path / "export_results.html", "<html>")
    assert (said(tmp_path), len(said(tmp_path, chats=("Crew",)))) == ([], 1)
