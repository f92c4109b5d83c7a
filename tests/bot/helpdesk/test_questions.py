import json
from datetime import UTC, datetime, timedelta

import pytest

from bot.helpdesk.faq import same_questions
from bot.helpdesk.questions import inquiries
from bot.helpdesk.verdict import grounded_answer
from bot.turn.citations import of_message
from kg.language import load_languages
from kg.types.messages import Message

LANGUAGES = load_languages()


def chat(*lines):
    """A line is `Name: text`, or a pair of that and what else is so of the message."""
    messages, time = [], datetime(2026, 3, 2, tzinfo=UTC)
    for number, line in enumerate(lines, 1):
        text, more = line if isinstance(line, tuple) else (line, {})
        speaker, _, text = text.partition(": ")
        time += timedelta(minutes=more.get("after", 1))
        place = more.get("thread"), more.get("reply_to")
        messages.append(
            Message(number, 1, "team", ord(speaker[0]), speaker, str(number), time, text, *place, None, "said", False)
        )
    return messages


def test_a_reply_is_one_in_the_thread_to_the_message_or_by_name():
    found = inquiries(
        chat(
            "Ana: where is the projector cable?",
            ("Ben: top drawer", {"thread": "1"}),
            "Chidi: how do i reset the router",
            "Ben: chidi: hold the button",
            "Dana: who waters the plants?",
            ("Ben: which plants do you mean?", {"reply_to": "5"}),
            "Ana: Ben, did you send the invoice?",
            "Ana: really?",
            "Eli: is the gym open sundays?",
            ("Ben: good morning", {"after": 600}),
        ),
        LANGUAGES,
    )
    assert [(one.message.id, [reply.id for reply in one.replies], one.met_with_silence) for one in found] == [
        (1, [2], False),
        (3, [4], False),
        (5, [], False),
        (9, [], True),
    ]


def test_questions_that_ask_the_same_are_grouped_and_the_most_asked_lead():
    lines = (
        "Ana: where is the parking garage?",
        "Ben: whats the wifi password?",
        "Chidi: what is the password for the wifi?",
        "Dana: what is the admin password for the printer?",
        "Eli: anyone know the guest wifi password?",
    )
    groups = same_questions(inquiries(chat(*lines), LANGUAGES))
    assert [[one.message.id for one in group] for group in groups] == [[2, 3, 5], [4], [1]]


@pytest.mark.parametrize(
    ("verdict", "quote", "answer", "expected"),
    [
        ("answer", (1, "Top drawer"), "In the top drawer [1].", "In the top drawer [1]."),
        ("answer", (1, "top drawer"), "In the top drawer.", "In the top drawer. [1]"),
        ("unknown", (1, "top drawer"), "In the top drawer [1].", None),
        ("answer", None, "In the top drawer [1].", None),
        ("answer", (1, "bottom drawer"), "In the bottom drawer [1].", None),
        ("answer", (9, "top drawer"), "In the top drawer [9].", None),
        ("answer", (2, "is it in the van?"), "In the van [2].", None),
        ("answer", (4, "try the attic"), "In the attic [4].", None),
        ("answer", (1, "top drawer"), "See https://elsewhere.example/cable [1].", None),
    ],
)
def test_an_answer_needs_a_true_quote_of_something_said_before(verdict, quote, answer, expected):
    messages = chat(
        "Ben: cable's in the top drawer", "Eli: is it in the van?", "Ana: where is the cable?", "Ben: try the attic"
    )
    items = {message.id: of_message(message, UTC, 1) for message in messages}
    quotes = [{"number": quote[0], "words": quote[1]}] if quote else []
    assert (
        grounded_answer(json.dumps({"verdict": verdict, "quotes": quotes, "answer": answer}), items, messages[2])
        == expected
    )
    assert grounded_answer("I think it is in the drawer.", items, messages[2]) is None
