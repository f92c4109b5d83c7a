import re
from datetime import UTC, datetime
from string import Formatter

import pytest

from bot.commands import as_command
from bot.commands.parser import as_confirmation
from bot.commands.routines import when_and_what
from bot.config.digests import cron_and_zone
from bot.config.schema import Config
from bot.events import Posted
from bot.locales.notices import Notices
from kg.language import is_done, is_question, is_thanks, load_languages, match_intent
from kg.language.times.requests import read_request
from kg.types.identity import Account, Place

LANGUAGES = load_languages()
NOTICES = Notices(Config())
NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)
every_language = pytest.mark.parametrize("code", NOTICES.languages)


def command_in(text):
    place, ana = Place("slack", "D1", True), Account("slack", "U1", "Ana")
    found = as_command(Posted(place=place, sender=ana, id="1", time=NOW, text=text), LANGUAGES)
    return found and (found.command, found.arguments)


def examples(code, notice):
    return re.findall(r"`(?:\{at\})?([^`]+)`", NOTICES.texts(code)[notice])


@every_language
def test_a_language_has_every_notice_with_the_blanks_of_the_english_one(code):
    def blanks(language):
        texts = NOTICES.texts(language).items()
        return {name: {field for _, field, _, _ in Formatter().parse(text) if field} for name, text in texts}

    assert blanks(code) == blanks("en")


@every_language
def test_the_yes_and_no_that_a_notice_asks_for_are_understood(code):
    for notice in ("offer_note", "offer_reminder", "offer_changes"):
        assert [as_confirmation(word, LANGUAGES) for word in examples(code, notice)[:2]] == ["confirm", "cancel"]


@every_language
def test_the_examples_in_notices_work(code):
    for notice in ("remind_when", "remind_of_what"):
        [example] = examples(code, notice)
        request = read_request(example, NOW, LANGUAGES.all)
        assert (command_in(example)[0], bool(request.when), bool(request.what)) == ("remind", True, True)
    for example in examples(code, "digest_how"):
        name, arguments = command_in(example)
        assert name == "digest"
        assert cron_and_zone(re.split(": | in all", arguments)[0], NOW)
    [example] = examples(code, "routine_how")
    assert when_and_what(example.removeprefix("routine "), NOW, LANGUAGES.all)
    assert command_in(re.search(r"[“«„]\s?(.+?)\s?[”»“]", NOTICES.texts(code)["no_lists"])[1])[0] == "list"


# By command and arguments: how it is said in Spanish, French, Portuguese, Russian and Chinese.
SAID = {
    ("help", ""): ["Ayuda", "aide", "ajuda, por favor", "Помощь", "帮助"],
    ("forgetme", ""): ["olvídame", "Oublie-moi !", "me esquece", "забудь всё обо мне", "忘掉我。"],
    ("optout", ""): [
        "no guardes mis mensajes",
        "ne garde plus mes messages",
        "não guarde minhas mensagens",
        "не сохраняй мои сообщения",
        "不要保存我的消息",
    ],
    ("catchup", ""): [
        "¿Qué me perdí?",
        "Qu’est-ce que j’ai raté ?",
        "o que eu perdi?",
        "Что я пропустила?",
        "我错过了什么？",
    ],
    ("reminders", ""): ["mis recordatorios", "mes rappels", "meus lembretes", "мои напоминания", "我的提醒"],
    ("todo", ""): ["tareas", "tâches", "tarefas", "задачи", "待办"],
}


@pytest.mark.parametrize(("text", "command"), [(text, command) for command, texts in SAID.items() for text in texts])
def test_a_command_is_understood_in_each_language(text, command):
    assert command_in(text) == command


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("recuerda que soy vegana", ("remember", "soy vegana")),
        ("retiens que je suis végane", ("remember", "je suis végane")),
        ("lembre-se de que sou vegana", ("remember", "sou vegana")),
        ("запомни, что я не ем мясо", ("remember", "я не ем мясо")),
        ("记住我不吃肉", ("remember", "我不吃肉")),
        ("olvida mi dirección", ("forget", "mi dirección")),
        ("oublie mon adresse", ("forget", "mon adresse")),
        ("esqueça meu endereço", ("forget", "meu endereço")),
        ("забудь мой адрес", ("forget", "мой адрес")),
        ("忘掉我的地址", ("forget", "我的地址")),
        ("cancela el recordatorio 3", ("reminders", "cancela 3")),
        ("annule le rappel 3", ("reminders", "annule 3")),
        ("cancele o lembrete 3", ("reminders", "cancele 3")),
        ("отмени напоминание 3", ("reminders", "отмени 3")),
        ("取消提醒3", ("reminders", "取消 3")),
        ("resumen cada lunes a las 9", ("digest", "cada lunes a las 9")),
        ("récap chaque lundi à 9h", ("digest", "chaque lundi à 9h")),
        ("resumo toda segunda às 9h", ("digest", "toda segunda às 9h")),
        ("сводка каждый понедельник в 9", ("digest", "каждый понедельник в 9")),
        ("简报每周一上午9点", ("digest", "每周一上午9点")),
        ("avísame cuando alguien mencione la boda", ("watch", "mencione boda")),
        ("préviens-moi quand quelqu'un mentionne le mariage", ("watch", "mentionne mariage")),
        ("me avise quando alguém mencionar o casamento", ("watch", "mencionar casamento")),
        ("сообщи, когда кто-нибудь упомянет свадьбу", ("watch", "упомянет свадьбу")),
        ("有人提到婚礼时告诉我", ("watch", "提到 婚礼")),
        ("quita la alerta 2", ("watch", "quita 2")),
        ("supprime la routine 2", ("routine", "supprime 2")),
        ("desative a central de ajuda", ("helpdesk", "desative")),
        ("включи поиск в интернете", ("websearch", "включи")),
        ("关闭自动答疑", ("helpdesk", "关闭")),
    ],
)
def test_a_command_in_another_language_keeps_its_arguments(text, command):
    assert command_in(text) == command


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("help desk on 5 minutes", ("helpdesk", "on 5 minutes")),
        ("can you turn the help desk off?", ("helpdesk", "off")),
        ("disable the helpdesk", ("helpdesk", "disable")),
        ("helpdesk status", ("helpdesk", "")),
        ("web search on", ("websearch", "on")),
        ("please switch off web search", ("websearch", "off")),
        ("show the FAQ", ("faq", "")),
        ("remove routine #2", ("routine", "remove #2")),
        ("cancel my Northwind watch", ("watch", "cancel Northwind")),
        ("help desk only opens at nine", None),
        ("web search on llamas", None),
        ("watch Dune with us tonight?", None),
    ],
)
def test_a_feature_is_switched_by_the_name_that_the_notices_give_it(text, command):
    assert command_in(text) == command


@pytest.mark.parametrize(
    "text",
    [
        *("olvídalo", "ayuda a Ana con la mudanza", "resumen de la película", "añade sal a la sopa"),
        *("oublie ça", "aide-moi à écrire un discours", "ajoute du sel à la soupe", "souviens-toi quand on est partis"),
        *("esquece", "ajuda a escrever um discurso", "lembra que dia é hoje?", "adicione sal na sopa"),
        *("забудь", "забудь об этом", "помощь нужна Ане", "добавь соль в суп"),
        *("忘记带钥匙了", "记住了吗？", "帮助我写一封信", "把盐加到汤里"),
        *("note: the train is late", "reporter", "list the risks"),
    ],
)
def test_talk_is_no_command(text):
    assert command_in(text) is None


@pytest.mark.parametrize(
    ("meaning", "texts"),
    [
        (
            "confirm",
            ["¡Sí, por favor!", "vale", "oui, merci", "d’accord", "sim", "pode ser", "Да, давай", "好的，谢谢", "是"],
        ),
        (
            "cancel",
            ["no, gracias", "mejor no", "non merci", "não, obrigada", "да нет", "не надо", "不用了谢谢", "算了吧"],
        ),
        (None, ["sí, pero mañana", "oui mais pas ce soir", "sim, mas depois", "да, но позже", "是吗", "好的但是明天"]),
    ],
)
def test_a_yes_or_no_counts_only_if_it_is_the_whole_reply(meaning, texts):
    assert {text: as_confirmation(text, LANGUAGES) for text in texts} == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize(
    ("code", "question", "statement", "done", "thanks"),
    [
        ("es", "dónde está la llave", "cuando llegues, avisa", "ya está hecho", "muchas gracias"),
        ("fr", "est-ce que tu viens", "quand tu arrives, appelle", "c'est fait", "merci beaucoup"),
        ("pt", "onde está a chave", "quando chegar, avisa", "já fiz", "muito obrigada"),
        ("ru", "где ключ", "кто-то забыл ключ", "уже сделала", "спасибо большое"),
        ("zh", "钥匙在哪里", "我什么都没带", "已经搞定了", "好的谢谢"),
    ],
)
def test_questions_and_short_replies_are_told_apart(code, question, statement, done, thanks):
    language = LANGUAGES.get(code)
    for cue, text in ((is_question, question), (is_done, done), (is_thanks, thanks)):
        assert [one for one in (question, statement, done, thanks) if cue(one, language)] == [text]


@pytest.mark.parametrize(
    ("intent", "texts"),
    [
        (
            "recall",
            [
                "¿qué decidimos del viaje?",
                "qui a proposé cette date ?",
                "o que a Ana disse?",
                "что мы решили?",
                "谁说过要订酒店？",
            ],
        ),
        (
            "debug",
            [
                "el servidor no arranca",
                "le serveur ne démarre pas",
                "o servidor não inicia",
                "сервер не запускается",
                "服务器启动不了",
            ],
        ),
        ("smalltalk", ["buenos días", "bonsoir", "bom dia", "доброе утро", "早上好"]),
    ],
)
def test_an_intent_is_found_in_each_language(intent, texts):
    assert {text: match_intent(text, LANGUAGES)[0] for text in texts} == dict.fromkeys(texts, intent)
