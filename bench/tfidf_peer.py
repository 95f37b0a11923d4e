"""Pairs records greedily, by the cosine of their 3- and 4-grams under TF-IDF, comparing all with all.

It reads two JSON objects from names to text on standard input, one a line, and prints the pairs as CSV, the best first.
"""

import csv
import json
import math
import sys
from collections import Counter

import numpy as np  # type: ignore[import-not-found]
from scipy import sparse  # type: ignore[import-untyped]

LEAST_COSINE = 0.1


def grams(text: str) -> Counter[str]:
    letters = "".join(character for character in text.lower() if character.isalnum())
    return Counter(letters[at : at + size] for size in (3, 4) for at in range(len(letters) - size + 1))


def main() -> None:
    left, right = (json.loads(line) for line in sys.stdin)
    documents = [grams(text) for text in [*left.values(), *right.values()]]
    spread = Counter(gram for document in documents for gram in document)
    columns = {gram: column for column, gram in enumerate(spread)}
    weights: list[float] = []
    for document in documents:
        own = [(1 + math.log(count)) * math.log(len(documents) / spread[gram]) for gram, count in document.items()]
        length = math.hypot(*own) or 1
        weights += [weight / length for weight in own]
    starts = np.cumsum([0, *map(len, documents)])
    matrix = sparse.csr_array((weights, [columns[gram] for document in documents for gram in document], starts))
    cosines = (matrix[: len(left)] @ matrix[len(left) :].T).toarray()
    rows, others = np.nonzero(cosines >= LEAST_COSINE)
    free_left, free_right = dict(enumerate(left)), dict(enumerate(right))
    writer = csv.writer(sys.stdout)
    writer.writerow(["left", "right", "score"])
    for at in np.argsort(-cosines[rows, others], kind="stable"):
        if rows[at] in free_left and others[at] in free_right:
            writer.writerow([free_left.pop(rows[at]), free_right.pop(others[at]), cosines[rows[at], others[at]]])


if __name__ == "__main__":
    main()
