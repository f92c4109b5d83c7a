import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.exports.slack_text import emoji_character, emoji_name, mentioned, message_mrkdwn, person_name, plain_text

NAMES = {"U1": "Ana", "U2": "R&amp;D", "C1": "general"}


@pytest.mark.parametrize(
    ("mrkdwn", "plain"),
    [
        ("2 &lt; 3 &amp; &amp;lt; stays", "2 < 3 & &lt; stays"),
        ("<@U1>, <@U2>, <@U8|bo> and <@U9>", "@Ana, @R&amp;D, @bo and @U9"),
        ("in <#C1|> or <#C2|random>", "in #general or #random"),
        ("<!here> <!channel|@channel> <!subteam^S1|@ops>", "@here @channel @ops"),
        ("by <!date^1772442000^{date}|2 March>", "by 2 March"),
        ("<https://example.org/?a=1&amp;b=2|the notes>", "the notes (https://example.org/?a=1&b=2)"),
        ("<http://example.org|example.org> <mailto:a@example.org|a@example.org>", "example.org a@example.org"),
        ("<https://example.org/:tada:>", "https://example.org/:tada:"),
        ("yes:tada::+1::skin-tone-3: :our_logo: 1:100:2", "yes🎉👍 :our_logo: 1:100:2"),
        ("`:tada: a &lt; b` ```curl <https://example.org>```", "`:tada: a < b` ```curl https://example.org```"),
        ("&gt;she said\n&gt; so\nI agree", "> she said\n> so\nI agree"),
        ("Bo wrote:\n&gt;&gt;&gt; I live in Rome\nand like it", "Bo wrote:\n> I live in Rome\n> and like it"),
    ],
)
def test_mrkdwn_reads_as_it_was_typed(mrkdwn, plain):
    assert plain_text(mrkdwn, NAMES) == plain


@given(st.text("ab<>&;ltgmp@#!|`*\n "))
def test_whatever_was_typed_comes_back(typed):
    typed = "x" + typed.replace("\n>", "\nx")
    assert plain_text(typed.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"), NAMES) == typed


def test_mentions_are_listed_once_and_in_order():
    assert mentioned("<@U2> <#C1|general> <@U1|ana> <@U2> &lt;@U3&gt;") == ["U2", "U1"]
    assert mentioned("<@U2> <#C1|general>", "#") == ["C1"]


@pytest.mark.parametrize(
    ("name", "character"),
    [("+1", "👍"), ("thumbsup", "👍"), ("-1::skin-tone-2", "👎"), ("white_check_mark", "✅"), ("heart", "❤️")],
)
def test_emoji_names_and_characters_map_both_ways(name, character):
    assert emoji_character(name) == character
    assert emoji_character(emoji_name(character)) == character


def test_a_person_is_named_as_slack_shows_them():
    assert person_name({"id": "U1", "name": "ana", "profile": {"display_name": "", "real_name": "Ana L"}}) == "Ana L"
    assert person_name({"id": "U1"}) == "U1"


def test_a_shared_message_is_never_the_senders_own_words():
    share = {"is_share": True, "author_name": "Bo", "text": "I live in Rome\nI like it"}
    assert message_mrkdwn({"text": "", "attachments": [share]}) == ("I live in Rome\nI like it", "Bo")
    mrkdwn, forwarded_from = message_mrkdwn({"text": "Look", "attachments": [share]})
    assert (plain_text(mrkdwn, {}), forwarded_from) == ("Look\n> Bo: I live in Rome\n> I like it", None)


def test_a_link_preview_is_not_part_of_a_message():
    preview = {"from_url": "https://example.org", "title": "Example", "text": "I am a page"}
    assert message_mrkdwn({"text": "see", "attachments": [preview]}) == ("see", None)
    assert message_mrkdwn({"text": "see", "bot_id": "B1", "attachments": [preview]}) == ("see", None)


def test_a_bots_post_holds_the_words_of_its_blocks_and_cards():
    post = {
        "bot_id": "B1",
        "text": "Disk full",
        "blocks": [
            {"type": "header", "text": {"type": "plain_text", "text": "Disk full"}},
            {"type": "section", "fields": [{"type": "mrkdwn", "text": "host db1"}]},
            {"type": "actions", "elements": [{"type": "button", "text": {"type": "plain_text", "text": "Mute"}}]},
        ],
        "attachments": [
            {"title": "Runbook", "title_link": "https://example.org/r", "fields": [{"title": "Used", "value": 99}]},
            {"fallback": "A graph"},
        ],
    }
    text = plain_text(message_mrkdwn(post)[0], {})
    assert text == "Disk full\nhost db1\nRunbook (https://example.org/r)\nUsed: 99\nA graph"
