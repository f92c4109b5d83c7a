"""Nodes' vectors in NumPy's archive format."""

import zipfile
import zlib
from pathlib import Path

import numpy as np

from kg.errors import InputError
from kg.graphs.core.records import Contents, as_text, as_vector

ID_ARRAYS = ("ids", "node_ids", "nodes", "keys", "names")
# Held as Python floats, vectors take about eight times their packed size.
MAX_UNPACKED_BYTES = 128 << 20


def read_npz(path: Path) -> Contents:
    """Either an array of ids beside a matrix with a row for each, or one array for each node under its id."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path}: it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB")
        with np.load(path, allow_pickle=False) as archive:
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
    except (ValueError, EOFError, MemoryError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        cause = "it holds pickled objects; save the ids as strings" if "pickle" in str(error) else error
        raise InputError(f"{path}: not a readable .npz file: {cause}") from None
    ids = next((arrays[name] for name in ID_ARRAYS if name in arrays and arrays[name].ndim == 1), None)
    if ids is not None:
        matrix = next((array for array in arrays.values() if array.ndim == 2 and len(array) == len(ids)), None)
        if matrix is None:
            raise InputError(f"{path}: no matrix has a row for each of its {len(ids)} ids")
        names = (key.decode(errors="replace") if isinstance(key, bytes) else as_text(key) for key in ids.tolist())
        arrays = dict(zip(names, matrix, strict=True))
    vectors = {name: vector for name, array in arrays.items() if (vector := as_vector(array))}
    if not vectors:
        raise InputError(f"{path}: it holds no vectors with ids; add an array called `ids`")
    return Contents("vectors", vectors=vectors)
