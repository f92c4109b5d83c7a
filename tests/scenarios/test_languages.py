"""Each language from pairing to forgetting, with no model and no setting, and whose language counts where."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.access.pairing import issue_owner_code
from bot.commands import COMMANDS
from bot.config.schema import Config
from bot.locales.notices import Notices
from kg.types.identity import Account, Place
from kg.types.language import WrittenLanguage
from kg.types.messages import Chat, NewMessage
from tests.scenarios.test_digests import come_due, quick, schedule, without_a_model  # noqa: F401
from tests.waiting import eventually

NOTICES = Notices(Config())
WEDNESDAY = datetime(2027, 3, 3, 12, tzinfo=UTC)


@dataclass
class Family:
    """What a family writes in one language, and a few words that Kith must then say."""

    news: str
    question: str
    reminder: str
    errand: str
    tomorrow: str
    digest: str
    counted: str
    forgetme: str
    yes: str


FAMILIES = {
    "en": Family(
        "The party at Zorvath has been moved to Saturday at 18:00",
        "Who has the keys to the garden shed?",
        "remind me tomorrow at 9 to buy the cake",
        "buy the cake",
        "Thu, Mar 4, 2027",
        "digest daily 20:00",
        "2 messages",
        "forget me",
        "yes",
    ),
    "de": Family(
        "Die Feier bei Zorvath wurde auf Samstag um 18:00 verschoben",
        "Wer hat die Schlüssel für den Gartenschuppen?",
        "erinnere mich morgen um 9 an den Kuchen",
        "Kuchen",
        "4. März 2027",
        "digest täglich 20:00",
        "2 Nachrichten",
        "vergiss mich",
        "ja",
    ),
    "es": Family(
        "Al final la fiesta en Zorvath se pasa al sábado a las 18:00",
        "¿Quién tiene las llaves del cobertizo del jardín?",
        "recuérdame mañana a las 9 comprar la tarta",
        "comprar la tarta",
        "4 mar 2027",
        "resumen todos los días a las 20:00",
        "2 mensajes",
        "¡Olvídame!",
        "sí",
    ),
    "fr": Family(
        "Finalement la fête chez Zorvath est reportée à samedi à 18:00",
        "Qui a les clés de la cabane du jardin ?",
        "rappelle-moi demain à 9h d'acheter le gâteau",
        "acheter le gâteau",
        "4 mars 2027",
        "récap tous les jours à 20h",
        "2 messages",
        "Oublie-moi !",
        "oui",
    ),
    "pt": Family(
        "A festa no Zorvath foi adiada para sábado às 18:00",
        "Quem está com as chaves do galpão do jardim?",
        "me lembre amanhã às 9 de comprar o bolo",
        "comprar o bolo",
        "4 de mar. de 2027",
        "resumo todo dia às 20h",
        "2 mensagens",
        "me esquece",
        "sim",
    ),
    "ru": Family(
        "Праздник в Zorvath перенесли на субботу, начало в 18:00",
        "У кого остались ключи от садового сарая?",
        "напомни завтра в 9 купить торт",
        "купить торт",
        "4 мар. 2027",
        "сводка каждый день в 20:00",
        "2 сообщения",
        "забудь всё обо мне",
        "да",
    ),
    "zh": Family(
        "在Zorvath的聚会改到星期六18:00了，大家不要迟到",
        "花园小屋的钥匙在谁那里？",
        "明天早上9点提醒我买蛋糕",
        "买蛋糕",
        "2027年3月4日",
        "简报每天晚上8点",
        "2 条消息",
        "忘掉我。",
        "好的",
    ),
}
SPANISH, ITALIAN = "Mañana llegamos todos a casa de la abuela", "Domani arriviamo tutti a casa della nonna"
FRENCH = "Je ne serai pas là demain, désolé"


def says(text, code, notice):
    """Whether the text holds the longest stretch of that notice that has no blank or markup."""
    stretches = re.split(r"\{.*?\}|`.*?`|[*\n]", NOTICES.texts(code)[notice])
    return max(stretches, key=len).strip() in text


def test_every_language_with_notices_has_its_scenario():
    assert sorted(FAMILIES) == NOTICES.languages


@pytest.mark.parametrize("code", FAMILIES)
async def test_from_pairing_to_a_reminder_a_digest_and_forgetme(stage, code):
    scene, family = await stage("telegram"), FAMILIES[code]
    without_a_model(scene)
    scene.clock.set(WEDNESDAY)
    world = scene.world
    olga, ana = await world.user("Olga"), await world.user("Ana")
    group, direct = await world.group("family", [olga, ana]), await world.direct(olga)
    await world.direct(ana)
    await scene.start()
    await world.say(direct, olga, await issue_owner_code(scene.store))
    await eventually(lambda: "You are now my owner" in scene.seen_by_all(direct))
    await scene.command(group, olga, "allow")

    await scene.say(group, ana, family.news)
    await scene.say(group, olga, family.question)
    assert says((await scene.ask(group, olga, family.digest)).text, code, "digest_set")
    set_up = await scene.ask(group, ana, family.reminder)
    assert says(set_up.text, code, "reminder_set"), set_up.text
    assert family.tomorrow in set_up.text

    _, digest = await come_due(scene, *await scene.store.schedules.coming("digest"))
    assert all(says(digest, code, notice) for notice in ("digest_title", "digest_questions")), digest
    assert all(words in digest for words in (family.counted, "Zorvath", family.question)), digest

    (reminder,) = await scene.store.schedules.coming("reminder")
    assert reminder.next_at == WEDNESDAY + timedelta(hours=21)
    _, due = await come_due(scene, reminder)
    assert says(due, code, "reminder") and family.errand in due, due

    assert says((await scene.ask(group, ana, family.forgetme)).text, code, "will_forget_you")
    assert says((await scene.ask(group, ana, family.yes)).text, code, "forgotten")
    assert [message.speaker for message in await scene.stored()] == ["Olga"]
    assert (await scene.store.people.find("telegram", ana.id)).language == WrittenLanguage()


async def test_private_output_follows_the_person_and_announcements_the_chat(slack):
    for _ in range(2):
        await slack.say(slack.team, slack.ana, SPANISH)
    await slack.say(slack.team, slack.olga, FRENCH)

    async def shown(person, command, arguments="", room=slack.team):
        return (await slack.command(room, person, command, arguments)).text

    assert says(await shown(slack.olga, "todo"), "es", "nothing_to_do")
    assert says(await shown(slack.olga, "forgetme"), "fr", "will_forget_you")
    assert says(await shown(slack.ben, "forgetme"), "es", "will_forget_you")
    assert says(await shown(slack.olga, "helpdesk", "on"), "fr", "helpdesk_is_on")
    assert says(slack.seen_by_all(slack.team), "es", "helpdesk_announced")
    assert says(await shown(slack.olga, "todo", room=slack.direct[slack.olga]), "fr", "nothing_to_do")

    await slack.kith.alerts.tell("test", "alert_store", cause="full")
    await slack.settled()
    assert says(slack.seen_by_all(slack.direct[slack.olga]), "fr", "alert_store")
    await shown(slack.olga, "language", "русский", slack.direct[slack.olga])
    assert says(await shown(slack.olga, "forgetme"), "ru", "will_forget_you")


@pytest.mark.parametrize(
    ("defaults", "of_chat", "code"),
    [
        ({"language": "en"}, {}, "es"),
        ({"language": "de"}, {}, "de"),
        ({"language": "de", "detect_language": True}, {}, "es"),
        ({"detect_language": False}, {}, "en"),
        ({}, {"language": "en"}, "en"),
    ],
)
def test_a_language_in_the_config_holds_unless_it_is_the_one_that_init_wrote(defaults, of_chat, code):
    config = Config.model_validate({"defaults": defaults, "chats": {"slack:C1": of_chat}})
    chat = Chat(1, Place("slack", "C1", False), language=WrittenLanguage("es"))
    assert config.of(chat).language == code
    assert config.of(replace(chat, settings={"language": "fr"})).language == "fr"


async def test_the_model_is_told_the_chats_language_also_one_without_notices(slack):
    digest = await schedule(slack)
    await slack.say(slack.team, slack.ana, ITALIAN)
    assert "Write in Italian, the chat's language" in (await slack.ask(slack.team, slack.ben, "Quando?")).prompt
    _, text = await come_due(slack, digest)
    assert "in Italian" in slack.model.requests[-1].system
    assert text.startswith("Digest")
    await slack.command(slack.team, slack.mo, "language", "Dutch")
    assert (
        "Write in Dutch, the chat's language, unless you" in (await slack.ask(slack.team, slack.ben, "Why not?")).prompt
    )


async def test_a_chat_stored_before_its_language_was_noted_gets_it_from_its_history(slack):
    chat = await slack.store.chats.ensure(Place("slack", slack.team.id, False))
    speaker = await slack.store.people.ensure(Account("slack", slack.ana.id, "Ana"))
    old = [
        NewMessage(chat=chat, speaker=speaker, outside_id=f"export/{n}", time=slack.clock(), text=f"{SPANISH} {n}")
        for n in range(3)
    ]
    await slack.kith.memory.add(old)
    await slack.say(slack.team, slack.ben, FRENCH)
    assert says((await slack.command(slack.team, slack.ben, "todo")).text, "es", "nothing_to_do")


async def test_a_yes_in_any_language_confirms_what_the_model_proposed(slack):
    for count, yes in enumerate(("sí", "vale", "sim", "да"), 1):
        slack.model.call(
            "propose_reminder", at=f"{slack.clock() + timedelta(days=3):%Y-%m-%d} 09:00", text=f"water fern {count}"
        ).say("Shall I?")
        await slack.ask(slack.direct[slack.ana], slack.ana, "the fern needs water before long")
        await slack.ask(slack.direct[slack.ana], slack.ana, yes)
        assert len(await slack.store.schedules.coming("reminder")) == count


async def test_a_spanish_question_finds_another_form_of_its_word_with_no_embedder(slack):
    await slack.say(slack.team, slack.ana, "soy alérgica a los cacahuetes")
    await slack.say(slack.team, slack.ben, "quién tiene el cargador")
    slack.clock.advance(days=3)
    assert slack.kith.memory.recall.embedder is None
    asked = await slack.ask(slack.direct[slack.ben], slack.ben, "quién tiene alergia?")
    assert "cacahuetes" in asked.prompt


async def test_chinese_needs_no_spaces_around_a_name_a_password_or_the_items_of_a_list(slack):
    await slack.say(slack.team, slack.ana, "路由器的密码是hunter22，别告诉别人")
    await slack.say(slack.team, slack.ana, "密码：hunter23")
    assert (len(await slack.stored("[secret]")), await slack.stored("hunter")) == (2, [])
    for text in ("Kith，把牛奶、鸡蛋加到购物清单。", "你好Kith把面包加到购物清单"):
        await slack.ask(slack.team, slack.ana, text, mention=False)
    listed = (await slack.ask(slack.team, slack.ana, "购物清单")).text
    assert [bool(re.search(rf" {item} \(", listed)) for item in ("牛奶", "鸡蛋", "面包")] == [True] * 3, listed


async def test_the_menus_of_telegram_and_discord_are_in_every_language(stage):
    scene = await stage("telegram", "discord")
    await scene.start()
    telegram, discord = (world.api if hasattr(world, "api") else world for world in scene.worlds)
    await eventually(lambda: discord.commands)
    wanted = {code: NOTICES.texts(code)["about_forgetme"] for code in NOTICES.languages}
    at = [name for name, command in COMMANDS.items() if not command.hidden].index("forgetme")
    assert {code: menu[at]["description"] for code, menu in telegram.menus.items()} == wanted | {"": wanted["en"]}
    localised = discord.commands["forgetme"]["description_localizations"]
    assert {locale[:2]: text for locale, text in localised.items()} == wanted
