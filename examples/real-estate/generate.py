#!/usr/bin/env python3
"""Invents homes, and writes what two portals, a survey and two registers say about them, with the truth beside it.

Usage: generate.py [FOLDER [HOMES [SEED]]]
"""

import csv
import json
import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

CITIES = {"Ashcombe": "ZA", "Brindleford": "ZB", "Corwick": "ZC", "Dunmarsh": "ZD"}
TREES = ["Alder", "Birch", "Cedar", "Elm", "Hawthorn", "Hazel", "Holly", "Juniper"]
TREES += ["Larch", "Laurel", "Maple", "Poplar", "Rowan", "Spruce", "Willow", "Yew"]
WAYS = ["Avenue", "Close", "Crescent", "Drive", "Gardens", "Lane", "Road", "Street"]
TYPES = {"flat": (1, 2), "terraced": (2, 3), "semi-detached": (2, 4), "detached": (3, 5)}
HOMES_PER_POSTCODE = 6
POSTCODES_PER_STREET = 3


@dataclass(frozen=True)
class Place:
    postcode: str
    street: str
    city: str
    crimerank: int


@dataclass(frozen=True)
class Home:
    place: Place
    price: int
    type: str
    bedrooms: int
    homefinder: str  # its id there, or empty
    movewell: str


def invent_places(chance: random.Random, count: int) -> list[Place]:
    names = [f"{tree} {way}" for tree in TREES for way in WAYS]
    chance.shuffle(names)
    ranks = chance.sample(range(1, max(32_000, 2 * count)), count)
    places: dict[str, Place] = {}
    while len(places) < count:
        number = len(places) // POSTCODES_PER_STREET
        city = list(CITIES)[number % len(CITIES)]
        unit = "".join(chance.choices("ABDEFGHJLNPQRSTUWXYZ", k=2))
        postcode = f"{CITIES[city]}{1 + number % 19} {chance.randint(1, 9)}{unit}"
        places[postcode] = Place(postcode, names[number % len(names)], city, ranks[len(places)])
    return list(places.values())


def invent_homes(chance: random.Random, places: Sequence[Place], count: int) -> list[Home]:
    """A third are on both portals."""
    homes = []
    for number in range(count):
        kind = chance.choice(list(TYPES))
        bedrooms = chance.randint(*TYPES[kind])
        price = 250 * round((70_000 + 55_000 * bedrooms) * chance.uniform(0.7, 1.4) / 250)
        homefinder = f"H{1001 + number}" if number % 3 != 2 else ""
        movewell = f"mw-{(7919 * number) % (10 * count) + 10 * count}" if number % 3 != 0 else ""
        homes.append(Home(chance.choice(places), price, kind, bedrooms, homefinder, movewell))
    return homes


def mistype(chance: random.Random, text: str) -> str:
    at = chance.randrange(1, len(text) - 1)
    return chance.choice([text[:at] + text[at + 1 :], text[:at] + text[at + 1] + text[at] + text[at + 2 :]])


def on_homefinder(chance: random.Random, home: Home) -> Sequence[object]:
    """It knows each home's type, but often lacks the postcode. Its scraper may take a room's area for the bedrooms."""
    place = home.place
    return (
        home.homefinder,
        home.price,
        mistype(chance, place.street) if chance.random() < 0.1 else place.street,
        place.city if chance.random() < 0.9 else "",
        place.postcode if chance.random() < 0.5 else "",
        home.type,
        chance.randint(11, 24) if chance.random() < 0.15 else home.bedrooms,
    )


def on_movewell(chance: random.Random, home: Home) -> dict[str, object]:
    """It has every postcode, but guesses at types, leaves streets out and has its own way to write numbers."""
    place = home.place
    return {
        "ref": home.movewell,
        "asking": f"£{home.price:,}",
        "address": {
            "road": place.street if chance.random() < 0.75 else None,
            "town": place.city if chance.random() < 0.9 else chance.choice(list(CITIES)),
            "postcode": place.postcode if chance.random() < 0.9 else place.postcode.lower().replace(" ", ""),
        },
        "style": home.type if chance.random() < 0.55 else chance.choice(list(TYPES)),
        "beds": f"{home.bedrooms} bed",
    }


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def generate(folder: Path, count: int, seed: int) -> None:
    chance = random.Random(seed)
    places = invent_places(chance, count // HOMES_PER_POSTCODE)
    homes = invent_homes(chance, places, count)
    folder.mkdir(parents=True, exist_ok=True)
    write_table(
        folder / "homefinder.csv",
        "listing_id price street city postcode property_type bedrooms",
        (on_homefinder(chance, home) for home in homes if home.homefinder),
    )
    listings = [on_movewell(chance, home) for home in sorted(homes, key=lambda home: home.movewell) if home.movewell]
    lines = ",\n".join(json.dumps(listing, ensure_ascii=False) for listing in listings)
    (folder / "movewell.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    write_table(
        folder / "deprivation.csv",
        "pcd crime_rank households",
        ((place.postcode, place.crimerank, chance.randint(20, 90)) for place in places),
    )
    write_table(folder / "addresses.csv", "postcode street city", ((it.postcode, it.street, it.city) for it in places))
    write_table(
        folder / "surveyed.csv",
        "price street postcode type",
        ((it.price, it.place.street, it.place.postcode, it.type) for it in chance.sample(homes, min(count // 8, 60))),
    )
    write_table(
        folder / "truth.csv",
        "homefinder movewell price street city postcode type bedrooms crimerank",
        (
            (it.homefinder, it.movewell, it.price, at.street, at.city, at.postcode, it.type, it.bedrooms, at.crimerank)
            for it in homes
            for at in [it.place]
        ),
    )


def main(folder: str = str(Path(__file__).parent / "data"), homes: str = "480", seed: str = "1") -> None:
    generate(Path(folder), int(homes), int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
