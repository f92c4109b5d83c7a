"""The patterns, helped by a small local model that knows people, organisations and places."""

import asyncio
import threading
import warnings
from collections.abc import Iterator

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer
from transformers.utils import logging

from kg.documents.chunking import windows
from kg.documents.extractors.patterns import find, running_text
from kg.documents.extractors.protocol import ExtractorContext, Findings, MissingExtractorError
from kg.memory.extraction.entities import UNTYPED
from kg.text import one_line

TYPES = {"PER": "person", "ORG": "organization", "LOC": "place"}
# Characters, which is a paragraph or two. A window of more tokens than the model reads is read in parts.
WINDOW = 1000
MOST_TOKENS = 512
LEAST_CONFIDENCE = 0.9

Word = tuple[int, int, str, float]
"""Its offsets, its label, such as `B-PER`, and the label's probability."""


class NerExtractor:
    """The patterns find the candidates and the relations, and the model has a say in which are names, and of what."""

    def __init__(self, means: ExtractorContext) -> None:
        name, self._isolation = means.options["ner"].model, means.isolation
        # Its tokenizer cannot be used by two threads at once, and one call keeps every core busy anyway.
        self._lock = threading.Lock()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            with warnings.catch_warnings(action="ignore"):
                self._tokenizer = AutoTokenizer.from_pretrained(name)
                self._model = AutoModelForTokenClassification.from_pretrained(name).eval()
        except Exception as error:  # The hub's client, PyTorch and transformers each have errors of their own.
            cause = one_line(str(error), 150) or type(error).__name__
            raise MissingExtractorError(f"the model {name} cannot be loaded: {cause}") from None
        self._labels = self._model.config.id2label
        if TYPES.keys().isdisjoint(label.rpartition("-")[2] for label in self._labels.values()):
            raise MissingExtractorError(f"the model {name} does not label words as PER, ORG or LOC")

    async def extract(self, text: str, language: str | None) -> Findings:
        prose = await asyncio.to_thread(running_text, text)
        hints: dict[tuple[int, int], str] = {}
        for start, stop in await asyncio.to_thread(windows, prose, WINDOW):
            if not (window := prose[start:stop]).islower() and not window.isspace():
                words = await asyncio.to_thread(self._labelled, window)
                hints |= {(start + first, start + last): kind for first, last, kind in names_in(words)}
        return await self._isolation.run(find, text, language, hints)

    def _labelled(self, text: str) -> list[Word]:
        """A word has the label of its first token, as the model was trained."""
        words: dict[int, Word] = {}
        most = min(MOST_TOKENS, self._model.config.max_position_embeddings)
        with self._lock, torch.inference_mode():
            parts = self._tokenizer(text, truncation=True, max_length=most, return_overflowing_tokens=True).encodings
            for part in parts:
                best = self._model(torch.tensor([part.ids])).logits[0].softmax(-1).max(-1)
                tokens = zip(part.word_ids, part.offsets, best.indices.tolist(), best.values.tolist(), strict=True)
                for word, (start, stop), label, probability in tokens:
                    if word is not None:
                        first = words.get(word, (start, stop, self._labels[label], probability))
                        words[word] = (first[0], stop, first[2], first[3])
        return list(words.values())


def names_in(words: list[Word]) -> Iterator[tuple[int, int, str]]:
    """Each run of words with one label. Where the model is unsure of the type, it is just a name."""
    runs: list[list[Word]] = []
    previous = "O"
    for word in words:
        position, _, label = word[2].rpartition("-")
        if label != "O":
            if label != previous or position == "B":
                runs.append([])
            runs[-1].append(word)
        previous = label
    for run in runs:
        is_sure = min(word[3] for word in run) >= LEAST_CONFIDENCE
        yield run[0][0], run[-1][1], TYPES.get(run[0][2].rpartition("-")[2], UNTYPED) if is_sure else UNTYPED
