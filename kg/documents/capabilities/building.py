"""One provider's capability graph, in eight phases."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from kg.documents.capabilities import cookbook
from kg.documents.capabilities.catalogue import CatalogueProvider, Model
from kg.documents.capabilities.cookbook import Example
from kg.documents.capabilities.draft import GraphDraft
from kg.documents.capabilities.notebooks import NotebookReader, Notes
from kg.documents.capabilities.reference import read_reference
from kg.documents.capabilities.vocabulary import Vocabulary, VocabularyTerm
from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.text import one_line

# How surely an example is about a term, by where the term was found. It is the edge's weight.
EVIDENCE = {"title": 1.0, "tag": 0.8, "model": 0.7, "folder": 0.6, "description": 0.4}
SHOWS = {"capability": "demonstrates", "pattern": "implements"}
NAME_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Cookbook:
    """A provider's folder of examples."""

    key: str
    provider: CatalogueProvider
    folder: Path
    reference: Path | None


@dataclass(slots=True)
class Report:
    """What a build of the capability graph did."""

    phases: list[dict[str, object]] = field(default_factory=list)
    """Each with the nodes and edges that it added."""
    unknown_tags: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


async def build(book: Cookbook, publish: Callable[[Graph], None], reader: NotebookReader | None = None) -> Report:
    """`publish` stores the graph and makes its search index."""
    builder = Builder(book)
    await asyncio.to_thread(builder.run, "provider", builder.add_provider)
    await asyncio.to_thread(builder.run, "models", builder.add_models)
    await asyncio.to_thread(builder.run, "registry", builder.add_registry)
    await asyncio.to_thread(builder.run, "api_reference", builder.add_reference)
    await asyncio.to_thread(builder.run, "notebook_folders", builder.add_folders)
    notes: dict[str, Notes] = {}
    if reader:
        for path in builder.examples:
            if (text := await asyncio.to_thread(builder.text_of, path)) and (read := await reader.read(text)):
                notes[path] = read
    await asyncio.to_thread(builder.run, "notebook_extraction", lambda: builder.add_notes(notes))
    await asyncio.to_thread(builder.run, "cross_links", builder.cross_link)
    await asyncio.to_thread(builder.run, "index", lambda: publish(builder.draft.graph()))
    return builder.report


class Builder:
    """Builds the capability graph, phase by phase."""

    def __init__(self, book: Cookbook) -> None:
        self._book, self._vocabulary = book, Vocabulary()
        self.draft, self.report = GraphDraft(book.key), Report()
        self.examples: dict[str, str] = {}
        """The id of the example at each path."""
        self._provider = ""
        self._titles: set[str] = set()

    def run(self, phase: str, step: Callable[[], None]) -> None:
        draft = self.draft
        draft.phase, nodes, edges = phase, len(draft.nodes), len(draft.edges)
        step()
        self.report.phases.append({"name": phase, "nodes": len(draft.nodes) - nodes, "edges": len(draft.edges) - edges})

    def add_provider(self) -> None:
        book = self._book
        self._provider = self.draft.add(
            "provider",
            book.provider.name,
            key=book.key,
            description="A provider of language models.",
            aliases=list(book.provider.aliases),
        )

    def add_models(self) -> None:
        draft = self.draft
        for model in self._book.provider.models:
            sourced = {"source": ", ".join(model.sources), "url": model.sources[0], "date": model.date.isoformat()}
            node = self._model(model)
            draft.link(node, "served_by", self._provider)
            if price := model.price:
                rates = f"${price.input:g} in and ${price.output:g} out for a million tokens"
                pricing = draft.add(
                    "pricing",
                    f"Price of {model.id}",
                    description=f"{rates}{f' ({price.note})' if price.note else ''}, read on {model.date}.",
                    input=price.input,
                    output=price.output,
                    currency="USD",
                    **sourced,
                )
                draft.link(node, "has_pricing", pricing)
            sizes = {"Context window": model.context_tokens, "Output limit": model.output_tokens}
            limits = [f"{what} of {tokens:,} tokens" for what, tokens in sizes.items() if tokens]
            for limit in (*limits, *model.limitations):
                limitation = draft.add("limitation", f"{limit} ({self._book.provider.name})", description=f"{limit}.")
                draft.link(node, "has_limitation", limitation, 1.0, **sourced)

    def _model(self, model: Model) -> str:
        return self.draft.add(
            "model",
            model.id,
            description=f"A model of {self._book.provider.name}.",
            source=", ".join(model.sources),
            url=model.sources[0],
            date=model.date.isoformat(),
        )

    def add_registry(self) -> None:
        for example in cookbook.registered(self._book.folder):
            self._add_example(example)

    def add_reference(self) -> None:
        draft, path = self.draft, self._book.reference
        for endpoint in read_reference(path) if path else ():
            node = draft.add("api_endpoint", endpoint.name, description=endpoint.about)
            draft.link(self._provider, "has_endpoint", node)
            for name, about in endpoint.parameters.items():
                parameter = draft.add("parameter", name, description=about)
                draft.link(node, "has_parameter", parameter, description=about)

    def add_folders(self) -> None:
        for path in cookbook.notebook_paths(self._book.folder):
            if path not in self.examples:
                self._add_example(Example(path=path, title=cookbook.title_in(self.text_of(path))))
        if not self.examples:
            self.report.notes.append(f"{self._book.folder} has no registry.yaml and no notebook, so no examples")

    def text_of(self, path: str) -> str:
        try:
            return cookbook.notebook_text(self._book.folder, path)
        except InputError as error:
            if (note := f"{path} is known only by its name: {error}") not in self.report.notes:
                self.report.notes.append(note)
            return ""

    def _add_example(self, example: Example) -> None:
        vocabulary, base, path = self._vocabulary, self._book.provider.cookbook_url, PurePosixPath(example.path)
        tags = [*example.tags, *example.categories]
        name = example.name if example.name.casefold() not in self._titles else f"{example.name} ({path.parent})"
        self._titles.add(name.casefold())
        node = self.examples[example.path] = self.draft.add(
            "code_example",
            name,
            key=example.path,
            description=one_line(example.description or ""),
            path=example.path,
            url=base and f"{base.rstrip('/')}/{quote(example.path, errors='replace')}",
            tags=sorted({"-".join(tag.casefold().split()) for tag in tags}),
            date=example.date,
            archived=example.archived or None,
        )
        self.draft.link(self._provider, "publishes", node)
        self.report.unknown_tags.update(tag for tag in tags if not vocabulary.named(tag))
        self._shows(node, "title", vocabulary.within(f"{example.name} / {path.stem}"))
        self._shows(node, "tag", vocabulary.of_tags(tags))
        self._shows(node, "folder", vocabulary.within(str(path.parent)))
        self._shows(node, "description", vocabulary.within(example.description or ""))

    def _shows(self, example: str, evidence: str, terms: Iterable[VocabularyTerm]) -> None:
        for term in terms:
            shared = self.draft.share(term)
            self.draft.link(example, SHOWS[term.type], shared, EVIDENCE[evidence], evidence=evidence)
            for kind, others in (("uses", term.uses), ("alternative_to", term.like)):
                for other in others:
                    self.draft.link(shared, kind, self.draft.share(self._vocabulary.capability(other)))

    def add_notes(self, notes: dict[str, Notes]) -> None:
        """Of the model's names only those of the vocabulary are taken, since others would match no other provider's."""
        for path, read in notes.items():
            names = [*read.capabilities, *read.patterns]
            terms = [*self._vocabulary.of_tags(names), *self._vocabulary.within(" / ".join(names))]
            self._shows(self.examples[path], "model", terms)
            for limit in read.limitations:
                node = self.draft.add(
                    "limitation", one_line(limit, NAME_LENGTH), key=limit, description=limit, path=path
                )
                self.draft.link(self.examples[path], "has_limitation", node, evidence="model")

    def cross_link(self) -> None:
        """A cookbook shows what a provider can do, not which of its models can. That is taken from their file alone."""
        draft = self.draft
        for model in self._book.provider.models:
            for name in model.capabilities:
                capability = draft.share(self._vocabulary.capability(name))
                draft.link(self._model(model), "has_capability", capability, date=model.date.isoformat())
        for endpoint in [node for node in draft.nodes.values() if node.type == "api_endpoint"]:
            route = endpoint.name.partition(" ")[2]
            for term in (*self._vocabulary.within(route), *self._vocabulary.of_tags(route.split("/")[-1:])):
                if term.type == "capability":
                    draft.link(endpoint.id, "enables", draft.share(term))
        shown = Counter(target for _, kind, target in draft.edges if kind == "demonstrates")
        for capability in dict.fromkeys(
            t for _, kind, t in list(draft.edges) if kind in ("demonstrates", "has_capability", "enables")
        ):
            draft.link(self._provider, "has_capability", capability, examples=shown[capability])
