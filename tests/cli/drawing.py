"""drawing.py FILE.svg...: fails if labels or cards overlap, or leave the picture. With --text it prints their text too.
drawing.py --make web|chain|star: writes a workspace of a hundred concepts."""

import itertools
import sys
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
WORDS = ["Order", "Покупатель", "顧客の注文", "Invoice", "Ünïcode", "منتج", "Shipment", "Supplier" + "WithAVeryLongName" * 4]


def make(shape):
    names = [f"ex:{WORDS[i % 7 if i % 25 else 7]}{i}" for i in range(100)]
    ontology, wrappers = ["@prefix ex: <http://example.org/> ."], ["@prefix ex: <http://example.org/> ."]
    for i, name in enumerate(names):
        features = [f"{name}_{k}" for k in ("id", "name", "since", "größe", "цена", "状態")]
        ontology.append(f"{name} a G:Concept ; G:hasFeature {', '.join(features)} .")
        targets = {"web": [i // 3, (i * 37) % 100][: 1 + (i % 3 == 0)], "chain": [max(i - 1, 0)], "star": [0]}[shape]
        ontology += [f"{name} {name}_to{n} {names[target]} ." for n, target in enumerate(targets)]
        if i % 10 == 9:
            ontology.append(f"{name} rdfs:subClassOf {names[i - 5]} .")
        else:
            ontology.append(f"{features[0]} rdfs:subClassOf sc:identifier .")
        if i % 10 == 0:
            attributes = ", ".join(f'[ lav:name "a{k}" ; owl:sameAs {feature} ]' for k, feature in enumerate(features[:4]))
            wrappers.append(f'ex:w{i} a S:Wrapper ; lav:source "s{i // 30}" ; S:hasAttribute {attributes} .')
    Path("ontologies/large.ttl").write_text("\n".join(ontology), encoding="utf-8")
    Path("wrappers/large.trig").write_text("\n".join(wrappers), encoding="utf-8")


def text_box(text):
    size = float(text.get("font-size", 13))
    width = 0.61 * size * sum(1 + (unicodedata.east_asian_width(c) == "W") for c in text.text)
    left = float(text.get("x")) - width * {None: 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
    return left, float(text.get("y")) - 0.8 * size, left + width, float(text.get("y")) + 0.2 * size


def card_box(rect):
    x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def check(path, prints_text):
    svg = ElementTree.parse(path).getroot()
    body = svg[-1]
    cards = [card_box(rect) for rect in body.findall(SVG + "rect")]
    texts = [text_box(text) for text in body.iter(SVG + "text")]
    labels = [text_box(text) for text in body.iter(SVG + "text") if text.get("text-anchor") == "middle"]
    for a, b in itertools.chain(itertools.combinations(texts, 2), itertools.combinations(cards + labels, 2)):
        assert not overlap(a, b), f"{path}: {a} overlaps {b}"
    width, height = int(svg.get("width")), int(svg.get("height"))
    assert all(0 <= box[0] and 0 <= box[1] and box[2] <= width and box[3] <= height for box in cards + texts), path
    assert max(width / height, height / width) < 4, f"{path} is {width} by {height}"
    print(f"{path}: {len(cards)} cards, {len(labels)} labels")
    if prints_text:
        print([element.text for element in svg.iter() if element.tag in (SVG + "text", SVG + "title")])


if sys.argv[1] == "--make":
    make(sys.argv[2])
else:
    for name in sys.argv[1:]:
        if name != "--text":
            check(name, "--text" in sys.argv)
