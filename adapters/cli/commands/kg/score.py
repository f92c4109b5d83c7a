"""`kith kg score`: the model rates nodes on the semantic dimensions."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.commands.kg.common import Source, catalog_of, show
from adapters.cli.output import AsJson, print_note
from kg.errors import InputError
from kg.graphs.core.model import Node
from kg.graphs.core.names import find_node
from kg.graphs.dimensions import chosen_dimensions, score_node, scores_of, store_scores
from kg.graphs.results import GraphResult, counted, ref
from kg.graphs.writable import is_writable

app = typer.Typer()


@app.command()
def score(
    ctx: typer.Context,
    graph: Source,
    nodes: Annotated[list[str] | None, typer.Argument(help="By default, the nodes that have no such scores.")] = None,
    dimensions: Annotated[str, typer.Option(help="Dimensions or categories, with commas. [default: all]")] = "",
    limit: Annotated[int, typer.Option("--limit", "-k", min=1, help="Nodes at most; each is one model call.")] = 20,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Ask the model, and store nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Have the model score nodes on the semantic dimensions."""
    import asyncio

    catalog = catalog_of(ctx)
    path, found = catalog.locate(graph), catalog.open(graph).graph
    if not dry_run and not is_writable(path):
        raise InputError(f"{path}: scores are stored only in graphs that Kith created; import it, or use --dry-run")
    names = chosen_dimensions([name for part in dimensions.split(",") if (name := part.strip())])
    waiting = [find_node(found, name) for name in nodes or ()] or [
        at for at, node in enumerate(found.nodes) if not scores_of(node).keys() & names
    ]
    chosen = waiting[:limit]
    scores = asyncio.run(_score(ctx, [found.nodes[at] for at in chosen], names, None if dry_run else path))
    results = [ref(found, at, scores=own) for at, own in zip(chosen, scores, strict=True)]
    summary = f"Scored {counted(len(chosen), 'node')}" + (", and stored nothing." if dry_run else ".")
    show(GraphResult(summary, {"results": results, "remaining": len(waiting) - len(chosen)}), as_json)


async def _score(ctx: typer.Context, nodes: list[Node], names: list[str], path: Path | None) -> list[dict[str, float]]:
    from adapters.cli import wiring

    found = []
    async with wiring.language_model(wiring.load(ctx)) as model:
        for number, node in enumerate(nodes, 1):
            print_note(f"Scoring {number} of {len(nodes)}: {node.name}")
            found.append(await score_node(model, node, names))
            # Each is stored at once, so that a failure later on does not waste what was paid for.
            if path:
                store_scores(path, node.id, found[-1])
    return found
