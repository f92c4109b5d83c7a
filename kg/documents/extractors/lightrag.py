"""LightRAG's prompts and parser, with Kith's model.

Only its extraction step runs. Its stores would keep a second copy of each document, which removal could not reach.
"""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from typing import Any

from lightrag import constants
from lightrag.operate import extract_entities

from kg.documents.chunking import windows
from kg.documents.extractors.locating import NamedEntity, StatedRelation, locate
from kg.documents.extractors.protocol import ExtractorContext, Findings, MissingExtractorError
from kg.errors import KithError

# About the 1,200 tokens of LightRAG's own chunks, with their overlap of 100.
WINDOW, OVERLAP = 4800, 400
# LightRAG gives none, so everything gets the middle of the scale.
CONFIDENCE = 0.5
# A second call for what the first overlooked, as in LightRAG's own default.
GLEANINGS = 1


class LightRagExtractor:
    """Finds entities and relations with LightRAG."""

    def __init__(self, means: ExtractorContext) -> None:
        if means.model is None:
            raise MissingExtractorError("the extractor needs a model: set ANTHROPIC_API_KEY or GEMINI_API_KEY")
        self._model = means.model
        # It logs the names that it finds and the answers that it cannot parse, which nobody could forget.
        logging.getLogger("lightrag").disabled = True

    async def extract(self, text: str, language: str | None) -> Findings:
        names: list[NamedEntity] = []
        statements: list[StatedRelation] = []
        for start, stop in await asyncio.to_thread(windows, text, WINDOW - OVERLAP):
            for nodes, edges in await self._read(text[max(start - OVERLAP, 0) : stop]):
                names += [NamedEntity(name, found[0]["entity_type"], CONFIDENCE) for name, found in nodes.items()]
                statements += [
                    StatedRelation(source, found[0]["keywords"].split(",")[0], target, CONFIDENCE)
                    for (source, target), found in edges.items()
                ]
        return await asyncio.to_thread(locate, text, names, statements)

    async def _read(self, text: str) -> list[Any]:
        failures: list[KithError] = []

        async def complete(
            prompt: str, system_prompt: str = "", history_messages: Sequence[Mapping[str, str]] = (), **_: object
        ) -> str:
            earlier = [f"<{turn['role']}>\n{turn['content']}\n</{turn['role']}>" for turn in history_messages or ()]
            try:
                return await self._model.generate(system_prompt, "\n\n".join([*earlier, prompt]))
            except KithError as error:
                failures.append(error)
                raise

        settings = {
            "role_llm_funcs": {"extract": complete},
            "entity_extract_max_gleaning": GLEANINGS,
            "entity_extract_max_records": constants.DEFAULT_MAX_EXTRACTION_RECORDS,
            "entity_extract_max_entities": constants.DEFAULT_MAX_EXTRACTION_ENTITIES,
            # By default it has names translated into English, and those could not be found in the text.
            "addon_params": {"language": "the language of the input text"},
        }
        try:
            return list(await extract_entities({"window": {"content": text}}, settings))
        except Exception:
            # LightRAG raises an error of its own making, and the queue goes by the kind of the model's.
            if failures:
                raise failures[0] from None
            raise
