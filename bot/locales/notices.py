"""What Kith says in its own words. Each language is a folder here, whose files map a notice's name to its Markdown."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from babel import Locale, localedata

from bot.config.schema import Config
from bot.locales.forms import Blanks
from bot.locales.words import FOLDER, WORDS_FILE
from bot.markdown import Markdown
from kg.language.files import read_yaml
from kg.types.messages import Chat, Person

FALLBACK = "en"


class Notices:
    """Kith's own sentences, filled in and in the reader's language."""

    def __init__(self, config: Config, folder: Path = FOLDER) -> None:
        self._config = config
        self._folder = folder
        self._loaded: dict[str, dict[str, str]] = {}
        self.languages = sorted({file.parent.name for file in folder.glob("*/*.yaml")})

    def texts(self, language: str) -> dict[str, str]:
        """The notices that a language has, by name. They are read when they are first needed."""
        if language not in self._loaded:
            files = sorted((self._folder / language).glob("*.yaml")) if language in self.languages else []
            topics = (read_yaml(file) for file in files if file.name != WORDS_FILE)
            self._loaded[language] = {name: text for topic in topics for name, text in topic.items()}
        return self._loaded[language]

    def language_of(self, chat: Chat) -> str:
        return self._config.of(chat).language

    def for_reader(self, chat: Chat, person: Person, direct_chats: Sequence[Chat] = ()) -> Chat:
        """The chat as it words what only that person sees: in the language that they chose, or else write in."""
        chosen = next((one.settings["language"] for one in direct_chats if "language" in one.settings), None)
        written = person.language.code if self._config.detects_language(chat) else None
        if chat.place.direct or not (language := chosen or written):
            return chat
        return replace(chat, settings={**chat.settings, "language": language})

    def locale(self, language: str) -> Locale:
        """For names and dates that stand in notices, so English where those are."""
        return Locale(language if language in self.languages and localedata.exists(language) else FALLBACK)

    def say(self, chat: Chat, notice: str, /, **values: object) -> Markdown:
        """A notice in the chat's language."""
        in_a_group = not chat.place.direct and chat.place.live
        at = Markdown(f"@{self._config.name} " if in_a_group else "")
        return self.in_language(self.language_of(chat), notice, **{"at": at, **values})

    def in_language(self, language: str, notice: str, /, **values: object) -> Markdown:
        """Values are escaped unless they are `Markdown`, and dates are written as the language writes them.

        Every notice may use `{kith}`, the bot's name, and `{at}`, which goes before a command: `say` fills it in
        a group, where a command is heard only with a mention.
        """
        language = language if self.texts(language).get(notice) else FALLBACK
        filled = {"kith": self._config.name, "at": "", **values}
        return Markdown(Blanks(self.locale(language)).vformat(self.texts(language)[notice].strip(), (), filled))
