from datetime import UTC, datetime

import pytest

from kg.language import load_languages
from kg.language.text import normalise
from kg.memory.extraction import extract, find_proposal

LANGUAGES = load_languages()
WEDNESDAY = datetime(2026, 3, 4, 14, tzinfo=UTC)


def statements(text):
    return extract(text, speaker="Noor", time=WEDNESDAY, languages=LANGUAGES).statements


@pytest.mark.parametrize(
    ("text", "kind", "slot", "sentence"),
    [
        ("I live in Porto", "home", "home", "Noor lives in Porto"),
        ("btw i live in porto now lol", "home", "home", "Noor lives in porto"),
        ("We just moved to Rio de Janeiro!", "home", "home", "Noor lives in Rio de Janeiro"),
        ("I live in **St. Gallen**", "home", "home", "Noor lives in St. Gallen"),
        ("I used to live in Ghent", "home", "home", "Noor used to live in Ghent"),
        ("I work at Fernway Labs now", "employer", "employer", "Noor works at Fernway Labs"),
        ("I work for Marks & Spencer", "employer", "employer", "Noor works at Marks & Spencer"),
        ("I joined Fernway Labs last month", "employer", "employer", "Noor works at Fernway Labs"),
        ("I lived in Rome for two years", "fact", "past:lived in rome", "Noor lived in Rome"),
        ("We agreed that the launch is on 3 June", "decision", "decision:launch",
         "Noor decided: the launch is on 3 June"),
        ("Our staging server is at 10.0.0.4", "fact", "fact:is at", "The staging server is at 10.0.0.4"),
        ("My name is Noor Haddad", "name", "name", "Noor is called Noor Haddad"),
        ("Hi, I’m Susan", "name", "name", "Noor is called Susan"),
        ("im a backend developer", "role", "role", "Noor is a backend developer"),
        ("Morning all. I prefer metric units. Did the parcel arrive?", "like", "taste:metric units",
         "Noor prefers metric units"),
        ("I love jazz, do you?", "like", "taste:jazz", "Noor likes jazz"),
        ("I love jazz, Ana", "like", "taste:jazz", "Noor likes jazz"),
        ("My favourite book is 'The Name of the Rose'", "like", "favourite:book",
         "Noor's favourite book is The Name of the Rose"),
        ("i dont like jazz", "dislike", "taste:jazz", "Noor does not like jazz"),
        ("I'm allergic to sesame", "health", "health:sesame", "Noor is allergic to sesame"),
        ("I have a peanut allergy", "health", "health:peanut", "Noor has a peanut allergy"),
        ("I'm vegan", "health", "health:diet", "Noor is vegan"),
        ("My dentist is Ilse Varga", "belonging", "belonging:dentist", "Noor's dentist is Ilse Varga"),
        ("walking my dog Biscuit", "belonging", "belonging:dog biscuit", "Noor has a dog called Biscuit"),
        ("I have two cats", "belonging", "belonging:cats", "Noor has two cats"),
        ("I'm planning to run a marathon", "plan", "plan:run a marathon", "Noor plans to run a marathon"),
        ("ill send the report by friday", "commitment", "commitment:send the report", "Noor will send the report"),
        ("I coach my son's team", "activity", "activity:my son's team", "Noor coaches their son's team"),
        ("I never liked jazz", "dislike", "taste:jazz", "Noor does not like jazz"),
        ("I'm going to Japan in April", "plan", "plan:japan in april", "Noor is going to Japan in April"),
        ("I work as a nurse", "role", "role", "Noor works as a nurse"),
        ("We chose Postgres.", "decision", "decision:database", "Noor decided on Postgres"),
        ("let's use Postgres for billing", "decision", "decision:billing", "Noor decided: use Postgres for billing"),
        ("The spare key is in locker ZK7731", "fact", "fact:is in", "The spare key is in locker ZK7731"),
        ("FTS5 is a search extension", "fact", "fact:search extension", "FTS5 is a search extension"),
        ("Ich wohne in Leipzig", "home", "home", "Noor wohnt in Leipzig"),
        ("seit mai wohne ich in leipzig", "home", "home", "Noor wohnt in leipzig"),
        ("Ich bin nach Gent gezogen", "home", "home", "Noor wohnt in Gent"),
        ("Ich mag Jazz nicht", "dislike", "taste:jazz", "Noor mag Jazz nicht"),
        ("Ich bin gegen Sesam allergisch", "health", "health:sesam", "Noor ist allergisch gegen Sesam"),
        ("Wir nehmen Postgres für die Abrechnung", "decision", "decision:abrechnung",
         "Noor hat entschieden: Postgres für die Abrechnung"),
    ],
)  # fmt: skip
def test_a_message_gives_its_one_statement(text, kind, slot, sentence):
    assert [(each.kind, each.slot, each.text) for each in statements(text)] == [(kind, slot, sentence)]


@pytest.mark.parametrize(
    "text",
    [
        "I like where this is going, carry on",
        "I need you to shorten the intro",
        "I have a question",
        "I'm a bit tired",
        "I'm German",
        "I'm Ana's guest",
        "I like Ana's idea",
        "I work at home",
        "I live in fear of Mondays",
        "Life is a journey",
        "call me tomorrow",
        "I'll be right back",
        "do I live in Porto",
        "I live in Porto?",
        "if I were in Rome",
        "If I get the job, I will move to Rome",
        "I'll send the report if the numbers arrive",
        "imagine I work at Brightkiln",
        "I wish I lived in Rome",
        "I'd love a dog",
        "maybe we chose Postgres",
        "I work at NASA, just kidding",
        "I don't think I like jazz",
        "It's not true that I live in Porto",
        "I don't hate jazz",
        "I never said I like jazz",
        "We haven't decided on Postgres",
        "I won't send the report",
        "I like neither jazz nor blues",
        "I will definitely never sell the house",
        "Wenn ich in Rom wohne, bin ich froh",
        "I will under no circumstances sell the house",
        "Ich mag weder Jazz noch Blues",
        "Ich spiele Tennis nicht gern",
        "Wir nehmen Redis nicht",
        "Wohne ich in Leipzig?",
        "我住在成都",
        "Je travaille chez Renault et I love le jazz",
    ],
)
def test_chatter_questions_wishes_and_denials_give_nothing(text):
    assert statements(text) == ()


@pytest.mark.parametrize(
    "text",
    [
        'My cousin said "I work at Brightkiln"',
        "My cousin said, I work at Brightkiln",
        "“I work at Brightkiln. I love jazz.”",
        "the bio reads 'Hello. I work at Brightkiln'",
        "I work at Brightkiln, she said",
        "> I love jazz",
        "&gt; I love jazz",
        ">>> hello\nI love jazz",
        "```\nI love jazz\n```",
        "```\nI love jazz",
        "run `echo; I love jazz`",
        "Emil wrote:\nI love jazz",
        "---------- Forwarded message ----------\nI love jazz",
        "[09:15] <emil> hi. I love jazz",
        "Meine Cousine sagt: „Ich arbeite bei Brightkiln“",
    ],
)
def test_other_peoples_words_give_nothing(text):
    assert statements(text) == ()


def test_the_senders_words_beside_a_quotation_count():
    assert [each.value for each in statements("> I love jazz\nI live in Porto")] == ["Porto"]


@pytest.mark.parametrize(
    ("said", "denied"),
    [
        ("I work at Tallow Press", "i no longer work at tallow press"),
        ("I live in Porto", "I don't live in Porto anymore"),
        ("I love jazz", "I can't stand Jazz"),
        ("I'm allergic to sesame", "I'm not allergic to sesame"),
        ("I have a car", "I don't have a car"),
        ("We decided to use Redis", "We decided not to use Redis"),
        ("Ich arbeite bei Siemens", "Ich arbeite nicht mehr bei Siemens"),
        ("Ich mag Jazz", "ich mag keinen jazz"),
    ],
)
def test_a_denial_meets_its_statement_in_one_slot(said, denied):
    (first,), (second,) = statements(said), statements(denied)
    assert (first.slot, normalise(first.value)) == (second.slot, normalise(second.value))
    assert (first.negated, second.negated) == (False, True)


def test_one_sentence_may_give_several():
    found = statements("I live in Porto and work at Tallow Press as a designer, and I like jazz, chess and long walks")
    assert [each.value for each in found] == ["Porto", "designer", "Tallow Press", "jazz", "chess", "long walks"]


@pytest.mark.parametrize(
    ("text", "subject"),
    [("Ana lives in Porto", "Ana"), ("my sister lives in Porto", "Noor's sister"), ("Ana wohnt in Porto", "Ana")],
)
def test_what_is_said_of_another_is_not_the_speakers(text, subject):
    assert [(each.subject, each.slot) for each in statements(text)] == [(subject, "home")]


@pytest.mark.parametrize(
    ("text", "owner", "day"),
    [
        ("I'll send the report by Friday", None, 6),
        ("I'll do it tomorrow", None, 5),
        ("@emil will review the PR by Monday", "emil", 9),
        ("Tomorrow I will renew the certificate", None, 5),
        ("Ana will book the venue next week", "Ana", 15),
        ("Ich kümmere mich bis Freitag um den Bericht", None, 6),
    ],
)
def test_a_commitment_has_an_owner_and_a_date(text, owner, day):
    (found,) = statements(text)
    assert (found.kind, found.subject, found.due) == ("commitment", owner, datetime(2026, 3, day, tzinfo=UTC))


def test_each_part_of_a_sentence_has_its_own_date():
    found = statements("I will prepare the slides by Monday, and Ben will book the room")
    assert [each.due and each.due.day for each in found] == [9, None]


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("we're switching from MySQL to Postgres", "decision:database"),
        ("We decided to use Postgres instead of MySQL for billing", "decision:billing"),
        ("Decision: replace MySQL with Postgres", "decision:database"),
        ("Wir wechseln von MySQL zu Postgres", "decision:database"),
    ],
)
def test_a_decision_names_what_it_replaces(text, slot):
    assert [(each.value, each.slot, each.replaces) for each in statements(text)] == [("Postgres", slot, "mysql")]


def test_moving_to_a_database_is_no_change_of_address():
    assert "home" not in {each.kind for each in statements("We moved to Postgres")}


@pytest.mark.parametrize(
    "reply",
    [
        "Both would work. I suggest we use **Postgres** for billing, because it has transactions.",
        "Shall we go with Postgres for billing?",
        "I'd recommend using Postgres for billing [1].",
        "Ich schlage vor, Postgres für Billing zu verwenden.",
    ],
)
def test_a_replys_proposal_is_a_decision(reply):
    proposal = find_proposal(reply, LANGUAGES)
    assert (proposal.kind, proposal.slot, proposal.value) == ("decision", "decision:billing", "Postgres")


@pytest.mark.parametrize(
    "reply",
    ["Postgres is a database.", "Shall we use Postgres or MySQL?", "I suggest Redis. You should add an index.",
     'Ana said "I suggest we use Postgres".', "I don't think we should use Postgres."],
)  # fmt: skip
def test_a_reply_with_no_single_proposal_gives_none(reply):
    assert find_proposal(reply, LANGUAGES) is None
