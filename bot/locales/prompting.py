"""Telling a model which language to write in. That may be any, also one in which Kith has no notices."""

from bot.config.schema import Config
from bot.locales.names import english_name
from kg.types.messages import Chat


def language_for_digest(config: Config, chat: Chat) -> str:
    if config.sets_language(chat) or chat.language.code:
        return english_name(config.of(chat).language)
    return "the language that most of the messages are in"


def language_for_answer(config: Config, chat: Chat) -> str:
    """A language that was only detected gives way to that of the question."""
    name = english_name(config.of(chat).language)
    if config.sets_language(chat):
        return f"Write in {name}, the chat's language, unless you are asked for another."
    if chat.language.code:
        return f"Write in {name}, the chat's language, unless the question is plainly in another or asks for one."
    return "Write in the question's language."
