"""CSV whose header says what each column is: Neo4j's import and APOC's export, and Gremlin's load format."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import Contents, parse_json
from kg.graphs.formats.labelled import FRACTION_TYPES, WHOLE_TYPES, labelled_edge, labelled_node, typed
from kg.graphs.formats.margins import note_added_rows
from kg.graphs.formats.numbers import read_numbers
from kg.textfiles import fault

NEO4J_ROLES = {"ID": "id", "LABEL": "label", "START_ID": "source", "END_ID": "target", "TYPE": "label", "IGNORE": "-"}
GREMLIN_ROLES = {"~id": "id", "~label": "label", "~from": "source", "~to": "target"}
APOC_ROLES = {"_id": "id", "_labels": "label", "_start": "source", "_end": "target", "_type": "label"}
# name:type(id space or cardinality)[]{options}. Gremlin escapes a colon in a name.
HEADING = re.compile(r"((?:[^:\\]|\\.)*):(\w+)(?:\(([^()]*)\))?(\[\])?(?:\(([^()]*)\))?(?:\{.*\})?")
LIST_SEPARATOR = re.compile(r"(?<!\\);")
VECTOR = "vector"


@dataclass(frozen=True, slots=True)
class Column:
    """One heading, taken apart."""

    role: str = ""
    """Empty for a property."""
    name: str = ""
    type: str = "string"
    many: bool = False
    space: str = ""
    """Ids need only be unique within their space."""

    @property
    def numeric(self) -> bool:
        return not self.many and (self.type.lower() in WHOLE_TYPES | FRACTION_TYPES or self.name.lower() == "weight")


def dialect_of(headings: Sequence[str]) -> str:
    """`neo4j`, `gremlin` or `apoc`; or nothing, for any other row."""
    if "~id" in (lowered := set(map(str.lower, headings))) or {"~from", "~to"} <= lowered:
        return "gremlin"
    if {"_id", "_labels"} <= set(headings) or {"_start", "_end", "_type"} <= set(headings):
        return "apoc"
    roles = {_column(heading, "neo4j").role for heading in headings}
    return "neo4j" if "id" in roles or {"source", "target"} <= roles or ":LABEL" in headings else ""


def _column(heading: str, dialect: str) -> Column:
    if role := {"gremlin": GREMLIN_ROLES, "apoc": APOC_ROLES}.get(dialect, {}).get(heading.lower()):
        return Column(role)
    if not (parts := HEADING.fullmatch(heading)):
        return Column(name=heading.replace("\\:", ":")) if heading else Column("-")
    name, kind = parts[1].replace("\\:", ":").strip(), parts[2]
    if dialect == "neo4j" and (role := NEO4J_ROLES.get(kind.upper())):
        return Column(role, name if role == "id" else "", space=parts[3] or "")
    return Column(name=name or heading, type=kind, many=bool(parts[4]) or kind.lower() == VECTOR)


def header_beside(path: Path) -> Path | None:
    """Neo4j takes a header from a file of its own, such as `films_header.csv` for `films.csv` and `films-part2.csv`."""
    words = _words(path)
    whole = re.sub(r"( part)? ?\d+$", "", " ".join(words))
    found = {
        " ".join(word for word in _words(other) if word not in ("header", "headers")): other
        for other in sorted(path.parent.glob("*[Hh]eader*"))
        if other != path and other.suffix == path.suffix and other.is_file()
    }
    return found.get(" ".join(words)) or found.get(whole)


def _words(path: Path) -> list[str]:
    return re.findall(r"[^\W_]+", path.stem.lower())


def read_bulk(path: Path, headings: Sequence[str], rows: Iterable[tuple[int, list[str]]]) -> Contents:
    dialect = dialect_of(headings)
    columns = [_column(heading, dialect) for heading in headings]
    contents = Contents(dialect)
    # Files that were joined end to end repeat their header.
    rows = [(line, cells) for line, cells in rows if cells != list(headings)]
    numeric = [at for at, column in enumerate(columns) if column.numeric]
    keys = [at for at, column in enumerate(columns) if column.role in ("id", "source", "target")]
    added = note_added_rows(contents, rows, keys, numeric)
    rows = [(line, cells) for line, cells in rows if line not in added]
    given = [(line, cells[at]) for line, cells in rows for at in numeric if at < len(cells) and cells[at]]
    numbers = read_numbers(path, given, "number")
    for line, cells in rows:
        if any(cells[len(columns) :]):
            cause = f"{len(cells)} cells under {len(columns)} columns; put text with the separator in quotation marks"
            raise fault(str(path), line, cause)
        filled = [
            (column, numbers.get(cell, cell) if column.numeric else cell.replace("\xa0", " "))
            for column, cell in zip(columns, cells, strict=False)
            if cell
        ]
        contents.take(_item(filled, dialect, f"{path.stem}:{line}"), f"line {line}")
    if dialect == "gremlin":
        contents.nodes = _gathered(contents.nodes)
    return contents


def _item(cells: Sequence[tuple[Column, str]], dialect: str, place: str) -> Node | Edge | None:
    def key(role: str) -> str:
        """Several columns of ids make one, end to end."""
        own = [(column.space, cell) for column, cell in cells if column.role == role]
        return (f"{own[0][0]}:" if own and own[0][0] else "") + "".join(cell for _, cell in own)

    properties = {column.name: _value(cell, column, dialect) for column, cell in cells if column.name}
    labels = [cell for column, cell in cells if column.role == "label"]
    if key("source") or key("target"):
        return labelled_edge(key("source"), key("target"), labels[0] if labels else "", properties, key("id"))
    if not key("id") and dialect != "neo4j":
        return None
    separator = ":" if dialect == "apoc" else ";"
    labels = [label.strip() for cell in labels for label in cell.split(separator)]
    plain_id = "".join(cell for column, cell in cells if column.role == "id")
    # Neo4j takes a node without an id, which no relationship can name.
    return labelled_node(key("id") or place, labels, properties, plain_id if dialect == "neo4j" else "")


def _value(cell: str, column: Column, dialect: str) -> object:
    if dialect == "apoc" and cell.startswith("["):
        with suppress(ValueError):
            return parse_json(cell)
    if not column.many:
        return typed(cell, column.type)
    kind = "double" if column.type.lower() == VECTOR else column.type
    return [typed(part.replace("\\;", ";").strip(), kind) for part in LIST_SEPARATOR.split(cell)]


def _gathered(nodes: Iterable[Node]) -> list[Node]:
    """In Gremlin's format, further rows of one vertex add values to its properties."""
    found: dict[str, Node] = {}
    for node in nodes:
        if first := found.get(node.id):
            properties = dict(first.properties)
            for name, value in node.properties.items():
                if properties.setdefault(name, value) != value:
                    properties[name] = _both(properties[name], value)
            node = replace(first, name=node.name if first.name == first.id else first.name, properties=properties)
        found[node.id] = node
    return list(found.values())


def _both(first: object, second: object) -> list[object]:
    values = (one for value in (first, second) for one in (value if isinstance(value, list) else [value]))
    return list({repr(value): value for value in values}.values())
