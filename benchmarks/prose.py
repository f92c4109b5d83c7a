"""How right and how complete the graph of a document is, on prose that the patterns were not written from.

    python -m benchmarks.prose ROOT [--extractor ner]     the figures
    python -m benchmarks.prose ROOT --sample passages     what is still to be labelled (also: entities, relations)

ROOT is a folder into which Debian 12's packages are unpacked:

    apt-get download dict-foldoc debian-reference-en debian-handbook postgresql-doc-15 sqlite3-doc python3.11-doc
    for package in *.deb; do dpkg-deb -x $package ROOT; done

The labels in prose_labels.json are model-labelled. They hold checksums and offsets, and no text.

- An entity is right if it is the whole name of one particular thing, or an identifier of code, and its type is true.
  The type `name` claims nothing. A general term, a heading, a keyword, a local variable and a part of a name are wrong.
- A relation is right if its sentence states it, of those two things and in that direction.
- A passage is labelled without sight of what Kith finds. A relation in it is plainly stated if one sentence says it in
  words of two named things, one of which may be the title or a pronoun, and it is of a type that Kith has.
  Of a list, the first three count.
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.config.documents import NerSettings
from kg.documents.extractors.protocol import ExtractorContext, load_extractor
from kg.documents.mapping import mapped
from kg.documents.readers import clean
from kg.language import load_languages
from kg.types.documents import Extracted, RawSource

LABELS = Path(__file__).with_name("prose_labels.json")
LANGUAGES = load_languages()
PAGES = {
    "debian-reference": "../debian-reference/*.en.html",
    "debian-handbook": "debian-handbook/html/en-US/*.html",
    "postgresql": "postgresql-doc-15/html/*.html",
    "sqlite": "sqlite3/*.html",
    "python": "python3.11/html/[dfhltu]*/*.html",
}
MOST_PAGES, ENTRIES, SHORTEST_ENTRY = 40, 300, 500
# So many pages of each source, and twice so many entries, were read in two earlier samples. They are no longer unseen.
READ_PAGES = {"debian-handbook": 80, "postgresql": 80, "sqlite": 80, "python": 80}
READ_ENTRIES = 300
# From each source, so that the longest manual does not decide the figure.
SAMPLE_SIZES = {"entities": 35, "relations": 25, "passages": 15}
PASSAGES_OF_FOLDOC = 100
CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
CONTEXT = 45


@dataclass(frozen=True)
class Document:
    source: str
    id: str
    text: str


@dataclass(frozen=True)
class Item:
    """Something to label."""

    document: Document
    shown: str
    context: str

    @property
    def key(self) -> str:
        return f"{self.document.id} {zlib.crc32(self.shown.encode()):08x}"


class InProcess:
    """Runs what the product gives to a process of its own."""

    async def run(self, function, *arguments):
        return function(LANGUAGES, *arguments)


def drawn(items, count, name=lambda item: item):
    """By checksum, so that an item stays in the sample when others come or go."""
    return sorted(items, key=lambda item: zlib.crc32(name(item).encode()))[:count]


def documents(root: Path) -> Iterator[Document]:
    for source, pattern in PAGES.items():
        read = READ_PAGES.get(source, 0)
        for path in drawn((root / "usr/share/doc").glob(pattern), read + MOST_PAGES, lambda path: path.name)[read:]:
            content = clean(LANGUAGES, RawSource(path.read_bytes(), path.name)).content
            if not isinstance(content, Exception):
                yield Document(source, f"{source}/{path.stem}", "".join(chunk.text for chunk in content.chunks))
    dictionary = gzip.decompress((root / "usr/share/dictd/foldoc.dict.dz").read_bytes()).decode()
    entries = [
        head + "\n\n" + body for head, body in re.findall(r"^(\S.*)\n(?:\S.*\n)*\n((?:(?: .*)?\n)+)", dictionary, re.M)
    ]
    long = [entry for entry in entries if len(entry) >= SHORTEST_ENTRY]
    read_before = set(random.Random(0).sample(long, READ_ENTRIES))
    for entry in drawn((entry for entry in long if entry not in read_before), READ_ENTRIES + ENTRIES)[READ_ENTRIES:]:
        # Its markup is a subject in angle brackets, and braces around links.
        text = re.sub(r"<[a-z ,-]+> ?|[{}]", "", re.sub(r"(?<=\S)\n +", " ", entry))
        yield Document(
            "foldoc", f"foldoc/{zlib.crc32(entry.encode()):08x}", "# " + re.sub(r"(?m)^ +| +(?= )", "", text)
        )


def items_of(kind: str, document: Document, graph: Extracted) -> Iterator[Item]:
    names = {entity.key: entity.name for entity in graph.entities}
    if kind == "relations":
        for each in {(r.source, r.type, r.target): r for r in reversed(graph.relations)}.values():
            yield Item(document, f"{names[each.source]} --{each.type}-> {names[each.target]}", each.sentence)
        return
    first = {mention.entity: mention for mention in reversed(graph.mentions)}
    for entity in graph.entities:
        start, stop = first[entity.key].start, first[entity.key].start + len(first[entity.key].text)
        yield Item(document, f"{entity.name} [{entity.type}]", document.text[max(start - CONTEXT, 0) : stop + CONTEXT])


def passages_of(document: Document) -> Iterator[Item]:
    """Paragraphs with at least three capitals inside their sentences."""
    for paragraph in re.finditer(r"^[^#|`\n].{100,700}$", document.text, re.MULTILINE):
        if len(set(CAPITALISED.findall(paragraph[0]))) >= 3:
            yield Item(document, paragraph[0], document.text.partition("\n")[0][:60])


def sample(kind: str, graphs: dict[Document, Extracted]) -> list[Item]:
    found: dict[str, list[Item]] = {}
    for document, graph in graphs.items():
        items = passages_of(document) if kind == "passages" else items_of(kind, document, graph)
        found.setdefault(document.source, []).extend(items)
    sizes = dict.fromkeys(found, SAMPLE_SIZES[kind]) | ({"foldoc": PASSAGES_OF_FOLDOC} if kind == "passages" else {})
    # The type is left out of the draw, so that two extractors are judged on the same names where they have both.
    name = lambda item: item.document.id + item.shown.partition(" [")[0]  # noqa: E731
    return [item for source, items in found.items() for item in drawn(items, sizes[source], name)]


def is_found(stated: list, passage: Item, graph: Extracted) -> bool:
    """`stated` is the span of one name in the document, the types that would be true, and the span of the other."""
    (source, target), types = [_named_at(span, graph) for span in (stated[0], stated[2])], stated[1].split()
    start = passage.document.text.index(passage.shown)
    return any(
        relation.source in source and relation.target in target and relation.type in types
        for relation in graph.relations
        if start - CONTEXT <= relation.start < start + len(passage.shown)
    )


def _named_at(span: list[int], graph: Extracted) -> set[str]:
    return {m.entity for m in graph.mentions if m.start < span[1] and span[0] < m.start + len(m.text)}


def report(title: str, verdicts: list[tuple[str, bool]], unlabelled: int) -> None:
    right, asked = (
        Counter(source for source, is_right in verdicts if is_right),
        Counter(source for source, _ in verdicts),
    )
    each = ", ".join(f"{source} {right[source]}/{count}" for source, count in asked.items())
    share = right.total() / max(asked.total(), 1)
    print(f"{title}: {right.total()} of {asked.total()} ({share:.0%}); {each}; {unlabelled} not labelled")


def figures(graphs: dict[Document, Extracted], labels: dict) -> None:
    types = Counter(entity.type.partition("/")[0] for graph in graphs.values() for entity in graph.entities)
    relations = sum(len(graph.relations) for graph in graphs.values())
    print(f"{types.total()} entities {dict(types.most_common())}, {relations} relations")
    for kind in ("entities", "relations"):
        items = sample(kind, graphs)
        known = [item for item in items if item.key in labels[kind]]
        report(f"{kind} right", [(i.document.source, labels[kind][i.key]) for i in known], len(items) - len(known))
        if kind == "entities":
            names = [item for item in known if not item.shown.endswith("[code]")]
            report("  without code", [(i.document.source, labels[kind][i.key]) for i in names], 0)
    passages = sample("passages", graphs)
    found = [
        (passage.document.source, is_found(stated, passage, graphs[passage.document]))
        for passage in passages
        for stated in labels["passages"].get(passage.key, ())
    ]
    report("stated relations found", found, sum(passage.key not in labels["passages"] for passage in passages))


async def extracted(texts: list[Document], name: str) -> dict[Document, Extracted]:
    extractor = load_extractor(name, ExtractorContext(InProcess(), options={"ner": NerSettings()}))
    began = time.process_time()
    graphs = {document: mapped(document.text, [0], await extractor.extract(document.text, "en")) for document in texts}
    size = sum(len(document.text) for document in texts)
    spent = (time.process_time() - began) / size * 1e7
    print(f"{len(texts)} documents, {size / 1e6:.1f} MB, {spent:.0f} ms of CPU for 10 kB")
    return graphs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("root", type=Path)
    parser.add_argument("--extractor", choices=("patterns", "ner"), default="patterns")
    parser.add_argument("--sample", choices=SAMPLE_SIZES)
    parser.add_argument("--source", choices=(*PAGES, "foldoc"), action="append", help="only these")
    options = parser.parse_args()
    texts = [each for each in documents(options.root) if not options.source or each.source in options.source]
    graphs = asyncio.run(extracted(texts, options.extractor))
    labels = json.loads(LABELS.read_text())
    if not options.sample:
        figures(graphs, labels)
    for item in sample(options.sample, graphs) if options.sample else ():
        if item.key not in labels[options.sample]:
            print(item.key, item.shown, " ".join(item.context.split()), sep="\t")


if __name__ == "__main__":
    main()
