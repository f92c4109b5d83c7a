import json

import pytest

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.index import GraphIndex
from kg.graphs.loader import open_graph
from kg.graphs.operations import OPERATIONS
from kg.language import load_languages


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode(encoding))
        return path

    return write


@pytest.fixture(scope="session")
def languages():
    return load_languages()


@pytest.fixture(scope="session")
def example(languages):
    return GraphIndex(open_graph("example"), languages=languages)


@pytest.fixture(scope="session")
def sketch():
    """A graph from statements such as `a depends_on b`, and nodes that need more than a name."""

    def build(statements, *nodes, name="sketch", directed=True):
        triples = [statement.split() for statement in statements.split(",") if statement.strip()]
        given = {node.id for node in nodes}
        ends = dict.fromkeys(end for source, _, target in triples for end in (source, target) if end not in given)
        edges = [Edge(source, target, kind) for source, kind, target in triples]
        return Graph.of(name, [*nodes, *(Node(end, end) for end in ends)], edges, directed=directed)

    return build


@pytest.fixture(scope="session")
def run(languages):
    def run(subject, name, /, **arguments):
        index = GraphIndex(subject, languages=languages) if isinstance(subject, Graph) else subject
        return OPERATIONS[name].run(index, arguments).to_json()

    return run
