"""GLiNER finds entities of any named type with a small local model. The patterns then find their relations."""

import asyncio
import re
import threading
import warnings
from collections.abc import Sequence

from gliner import GLiNER

from kg.documents.chunking import windows
from kg.documents.extractors.patterns import relate, running_text
from kg.documents.extractors.protocol import ExtractorContext, Findings, MissingExtractorError
from kg.language.text import normalise
from kg.text import one_line
from kg.types.extraction import Entity

WINDOW = 900
WORD_OR_SIGN = re.compile(r"\w+|\S")
# Each window also reads the end of the one before, so that a name across the cut is seen whole.
OVERLAP = 100
WINDOWS_AT_ONCE = 8


class GlinerExtractor:
    """Finds entities with GLiNER."""

    def __init__(self, means: ExtractorContext) -> None:
        settings = means.options["gliner"]
        self._isolation, self._threshold = means.isolation, settings.threshold
        # GLiNER is asked for the most special level of each type.
        self._types = {kind.rpartition("/")[2].replace("_", " "): kind for kind in settings.types}
        # Its tokenizer cannot be used by two threads at once, and one call keeps every core busy anyway.
        self._lock = threading.Lock()
        try:
            with warnings.catch_warnings(action="ignore"):
                self._model = GLiNER.from_pretrained(settings.model).eval()
        except Exception as error:  # The hub's client, PyTorch and transformers each have errors of their own.
            cause = one_line(str(error), 150) or type(error).__name__
            raise MissingExtractorError(f"GLiNER cannot load {settings.model}: {cause}") from None

    async def extract(self, text: str, language: str | None) -> Findings:
        prose = await asyncio.to_thread(running_text, text)
        spans = await asyncio.to_thread(_spans, prose, self._model.config.max_len)
        found: list[Entity] = []
        for at in range(0, len(spans), WINDOWS_AT_ONCE):
            found += await asyncio.to_thread(self._read, prose, spans[at : at + WINDOWS_AT_ONCE])
        return await self._isolation.run(relate, text, _without_overlaps(found), language)

    def _read(self, prose: str, spans: Sequence[tuple[int, int]]) -> list[Entity]:
        with self._lock:
            answers = self._model.inference(
                [prose[start:stop] for start, stop in spans], list(self._types), threshold=self._threshold
            )
        return [
            Entity(key, one["text"], self._types[one["label"]], start + one["start"], start + one["end"], one["score"])
            for (start, _), answer in zip(spans, answers, strict=True)
            for one in answer
            # Code and headings are blanked out with line breaks, and no name runs across those.
            if "\n" not in one["text"] and (key := normalise(one["text"]))
        ]


def _spans(prose: str, most_words: int) -> list[tuple[int, int]]:
    """GLiNER drops what is past so many words and signs, so a window that has more, as a table may, is cut again."""
    spans = []
    for start, stop in windows(prose, WINDOW - OVERLAP):
        words = list(WORD_OR_SIGN.finditer(prose, _word_before(prose, start), stop))
        for at in range(0, len(words), most_words * 3 // 4):
            spans.append((words[at].start(), words[at : at + most_words][-1].end()))
            if at + most_words >= len(words):
                break
    return spans


def _word_before(prose: str, start: int) -> int:
    """Where the overlap starts, which is not in the middle of a word."""
    earliest = max(start - OVERLAP, 0)
    return next((at for at in range(earliest, start) if at == 0 or prose[at - 1].isspace()), start)


def _without_overlaps(entities: Sequence[Entity]) -> list[Entity]:
    """In order. Where two windows disagree, the longer name wins: the other may have been cut."""
    kept: list[Entity] = []
    for entity in sorted(entities, key=lambda entity: (entity.start, -entity.end, -entity.confidence)):
        if not kept or kept[-1].end <= entity.start:
            kept.append(entity)
        elif entity.end - entity.start > kept[-1].end - kept[-1].start:
            kept[-1] = entity
    return kept
