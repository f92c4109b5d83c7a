"""What Kith says in its own words. Each YAML file here maps a notice's name to its Markdown in every language."""

from pathlib import Path

import yaml

from bot.config.schema import LIVE_PLATFORMS, Config
from bot.markdown import Markdown, escaped
from kg.types.messages import Chat

FALLBACK = "en"


class Notices:
    """Kith's own sentences, filled in and in the reader's language."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self.texts: dict[str, dict[str, str]] = {}
        for file in sorted(Path(__file__).parent.glob("*.yaml")):
            self.texts |= yaml.load(file.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))

    @property
    def languages(self) -> list[str]:
        return sorted({language for texts in self.texts.values() for language in texts})

    def say(self, chat: Chat, notice: str, /, **values: object) -> Markdown:
        """A notice in the chat's language."""
        in_a_group = not chat.place.direct and chat.place.platform in LIVE_PLATFORMS
        at = Markdown(f"@{self._config.name} " if in_a_group else "")
        return self.in_language(self._config.of(chat).language, notice, **{"at": at, **values})

    def in_language(self, language: str, notice: str, /, **values: object) -> Markdown:
        """Values are escaped unless they are `Markdown`.

        Every notice may use `{kith}`, the bot's name, and `{at}`, which goes before a command: `say` fills it in
        a group, where a command is heard only with a mention.
        """
        texts = self.texts[notice]
        filled = {key: escaped(value) for key, value in {"kith": self._config.name, "at": "", **values}.items()}
        return Markdown(texts.get(language, texts[FALLBACK]).strip().format_map(filled))
