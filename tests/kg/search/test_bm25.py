import math

import pytest

from kg.search.bm25 import BM25


def test_scores_follow_the_formula():
    scores = BM25([["key", "key", "door"], ["door"], ["cat", "mat"]]).scores(["key", "unknown"])
    assert scores.tolist() == pytest.approx([math.log(1 + 2.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 1.5)), 0, 0])


def test_a_term_that_every_document_has_still_counts():
    assert BM25([["key"], ["key"]]).scores(["key"]).min() > 0


@pytest.mark.parametrize("documents", [[], [[]]])
def test_empty_documents_score_nothing(documents):
    assert BM25(documents).scores(["key"]).tolist() == [0] * len(documents)
