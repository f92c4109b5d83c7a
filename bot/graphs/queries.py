"""A graph operation as a few words, the way people type it in a chat and the model passes it to a tool."""

import shlex
from collections.abc import Sequence

from kg.errors import InputError
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS, Operation
from kg.graphs.questions import GraphAnswer, take_step
from kg.graphs.results import NextStep

# More would fit neither a message nor a prompt.
LONGEST_LIST = 30


def operation_called(word: str) -> Operation | None:
    return OPERATIONS.get(word.lower().replace("-", "_"))


def words_of(text: str) -> list[str]:
    """Double quotes keep words together, also the curly ones that phones type. An apostrophe is just a letter."""
    reader = shlex.shlex(text.translate(str.maketrans("“”„", '"""')), posix=True)
    reader.whitespace_split, reader.quotes, reader.escape, reader.commenters = True, '"', "", ""
    try:
        return list(reader)
    except ValueError:
        raise InputError("a quotation mark is not closed") from None


def step_of(operation: Operation, words: Sequence[str]) -> NextStep:
    """Its required arguments in order, and the others as `name=value`."""
    known = {parameter.name: parameter for parameter in operation.parameters}
    arguments: dict[str, object] = {}
    plain = []
    for word in words:
        name, equals, value = word.partition("=")
        if equals and (name := name.lstrip("-").replace("-", "_")) in known:
            arguments[name] = value
        else:
            plain.append(word)
    wanted = [name for name, parameter in known.items() if parameter.required and name not in arguments]
    if plain and len(wanted) == 1:
        plain = [("," if known[wanted[0]].kind is list else " ").join(plain)]
    if len(plain) != len(wanted):
        raise InputError(f"write it as: {usage(operation)}")
    if "limit" in known:
        arguments["limit"] = min(known["limit"].check(arguments.get("limit", known["limit"].default)), LONGEST_LIST)
    return NextStep(operation.name, arguments | dict(zip(wanted, plain, strict=True)))


def run_words(index: GraphIndex, operation: Operation, words: Sequence[str]) -> GraphAnswer:
    """It blocks. A name that fits several nodes gives the candidates."""
    return take_step(index, step_of(operation, words))


def usage(operation: Operation) -> str:
    return " ".join(
        [
            operation.name,
            *(
                f'"{p.name}"' if p.required else f"[{p.name}={'|'.join(p.choices) or '…'}]"
                for p in operation.parameters
            ),
        ]
    )


def spelled(step: NextStep) -> str:
    """What `step_of` reads."""
    given = [
        (p, str(step.arguments[p.name])) for p in OPERATIONS[step.operation].parameters if p.name in step.arguments
    ]
    words = [value if parameter.required else f"{parameter.name}={value}" for parameter, value in given]
    return " ".join([step.operation, *(f'"{word}"' if " " in word else word for word in words)])
