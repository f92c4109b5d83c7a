import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.commands import COMMANDS, as_command, command_menu
from bot.config.schema import Config
from bot.events import Posted
from bot.locales.notices import Notices
from kg.language import load_languages
from kg.types.identity import Account, Place

LANGUAGES = load_languages()
NOTICES = Notices(Config())


def command_in(text, direct=True):
    place, ana = Place("slack", "D1", direct), Account("slack", "U1", "Ana")
    found = as_command(Posted(place=place, sender=ana, id="1", time=datetime.now(UTC), text=text), LANGUAGES)
    return found and (found.command, found.arguments)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("help", ("help", "")),
        ("Why?", ("why", "")),
        ("forget my dentist", ("forget", "my dentist")),
        ("remember: the code is blue", ("remember", "the code is blue")),
        ("/kith listen addressed", ("listen", "addressed")),
        ("/why not", ("why", "not")),
        ("delete what i said about dr varga", ("forget", "what i said about dr varga")),
        ("can you remove my last message?", ("forget", "my last message")),
        ("lösch meine letzte Nachricht", ("forget", "meine letzte Nachricht")),
        ("please forget my dentist", ("forget", "my dentist")),
        ("Can you forget that I live in Porto?", ("forget", "that I live in Porto")),
        ("Vergiss, dass ich in Porto wohne", ("forget", "ich in Porto wohne")),
        ("forget everything you know about me", ("forgetme", "")),
        ("Opt-out, please", ("optout", "")),
        ("merk dir, dass ich vegan bin", ("remember", "dass ich vegan bin")),
        ("what did I miss?", ("catchup", "")),
        ("catch me up since Monday", ("catchup", "since Monday")),
        ("summarise this thread", ("summary", "")),
        ("cancel reminder 12", ("reminders", "cancel 12")),
        ("my time zone is New York", ("timezone", "New York")),
        ("listen default", ("listen", "default")),
        ("decisions last week", ("decisions", "last week")),
        ("todo add call the bank?", ("todo", "add call the bank?")),
        ("Setz Milch auf die Einkaufsliste", ("list", "Setz Milch auf die Einkaufsliste")),
        ("merge r4 into r9", ("merge", "r4 into r9")),
        ("¿Qué me perdí?", ("catchup", "")),
        ("Oublie-moi !", ("forgetme", "")),
        ("忘掉我。", ("forgetme", "")),
        ("help forget", ("help", "help forget")),
    ],
)
def test_commands_are_recognised(text, command):
    assert command_in(text) == command
    assert command_in(text, direct=False) is None


@pytest.mark.parametrize(
    "text",
    [
        "help me write a toast",
        "why did we choose Postgres?",
        "remember when we went to Rome?",
        "new laptop, any advice?",
        "stop the server how?",
        "forget it",
        "status of the migration?",
        "share your thoughts on this",
        "allow me to explain",
        "link me the docs",
        "answer in German please",
        "model the churn for me",
        "pin the version of numpy?",
        "export this as CSV",
        "done with the report, what next?",
        "pin down the main risks of this plan",
        "bots are annoying",
        "playbooks are great",
        "forget the budget for now and tell me what else we need",
        "vergiss es",
        "remember last time we tried that",
        "can you remember the door code?",
        "catch me up on the migration",
        "summarise this article",
        "time zone of the meeting",
        "who owns billing",
        "who won",
        "list the risks",
        "list them",
        "add a test to the parser",
        "close the ticket",
        "correct my spelling",
        "record a voice note",
        "questions are welcome",
    ],
)
def test_a_sentence_that_starts_with_a_commands_name_is_no_command(text):
    assert command_in(text) is None


def test_every_notice_that_the_code_names_exists():
    source = "".join(path.read_text() for path in (Path(__file__).parents[3] / "bot").rglob("*.py"))
    named = set(re.findall(r'\b(?:say|text|refusal|AttachmentError)\((?:[\w.]+, )?"([a-z_]+)"[,)]', source))
    assert len(named) > 50
    assert named <= set(NOTICES.texts("en"))


@pytest.mark.parametrize("language", NOTICES.languages)
def test_the_menu_fits_every_platform(language):
    menu = command_menu(NOTICES, language)
    assert len(menu) <= 100
    assert all(re.fullmatch(r"[a-z]{1,32}", entry.name) and 3 <= len(entry.summary) <= 100 for entry in menu)


def test_the_page_for_members_names_every_command():
    page = (Path(__file__).parents[3] / "docs" / "members.md").read_text()
    assert not [name for name, command in COMMANDS.items() if not command.hidden and f"`{name}" not in page]
