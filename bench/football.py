"""Players in overlapping CSV releases, with their teams and leagues, and the queries put to them.

However many releases there are, they merge to the same players, so the answers are the same too.
"""

import random
from collections.abc import Iterator
from pathlib import Path

from measure import Bench
from turtle_files import write_ontology, write_wrapper

ONTOLOGY = """
ex:Player a G:Concept ; ex:playsFor ex:Team ;
    G:hasFeature ex:playerId, ex:playerName, ex:height, ex:weight, ex:rating, ex:foot .
ex:Team a G:Concept ; ex:competesIn ex:League ; G:hasFeature ex:teamId, ex:teamName .
ex:League a G:Concept ; G:hasFeature ex:leagueId, ex:leagueName .
ex:playerId rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .
ex:teamId rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .
ex:leagueId rdfs:range xsd:integer ; rdfs:subClassOf sc:identifier .
ex:height rdfs:range xsd:decimal .
ex:weight rdfs:range xsd:integer .
ex:rating rdfs:range xsd:integer .
"""
FEATURES = {
    "id": "playerId",
    "name": "playerName",
    "height": "height",
    "weight": "weight",
    "rating": "rating",
    "foot": "foot",
    "team": "teamId",
}
DESCRIPTION = """Nine players in ten are in two releases, and the rest in one. Odd releases have no weight, and even
    ones no foot. The newer row leaves 5% of its values empty, and the older one disagrees with 20%. Two releases in
    three are sorted by key, and the third is shuffled."""

PLAYERS_PER_TEAM = 50
LEAGUES = 50
SOUGHT_ID, SOUGHT_NAME = 777, "Ada Lovelace"
SYLLABLES = ["al", "ber", "ca", "do", "en", "fi", "gar", "ho", "is", "jo", "ka", "lu", "mar", "no", "ri", "son"]
NAMES = [(a + b + c).title() for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES]

JOIN, AGGREGATE, BY_KEY, BY_NAME = "full join", "aggregate", "look-up by key", "look-up by name"
WALK = "Player(playerId, playerName, height, weight, rating, foot) -playsFor-> Team(teamName) -- League(leagueName)"
QUERIES = {
    JOIN: WALK,
    AGGREGATE: """
        SELECT ?leagueName (COUNT(*) AS ?players) (AVG(?rating) AS ?meanRating)
        WHERE { ?player ex:rating ?rating ; ex:playsFor ?team . ?team ex:competesIn ?league .
                ?league ex:leagueName ?leagueName }
        GROUP BY ?leagueName""",
    BY_KEY: f"{WALK}\nwhere ?playerId = {SOUGHT_ID}",
    BY_NAME: f'{WALK}\nwhere ?playerName = "{SOUGHT_NAME}"',
}

Row = dict[str, str]


def workspace(bench: Bench, releases: int, scale: int = 1) -> Path:
    players = bench.players * scale
    return bench.kept(f"players-{players}-in-{releases}", lambda folder: write(folder, players, releases))


def release_files(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob("wrappers/players_*.csv"))


def write(folder: Path, players: int, releases: int) -> None:
    write_ontology(folder, ONTOLOGY)
    write_teams(folder / "wrappers", players // PLAYERS_PER_TEAM)
    rng = random.Random(2)
    lacking = [None] if releases == 1 else ["foot" if release % 2 else "weight" for release in range(releases)]
    columns = [[column for column in FEATURES if column != lacked] for lacked in lacking]
    lines: list[list[str]] = [[] for _ in range(releases)]
    for player, outdated in make_players(players):
        for release, row in spread(rng, player, outdated, columns):
            lines[release].append(",".join([row[column] for column in columns[release]]) + "\n")
    for release in range(releases):
        if release % 3 == 1:
            rng.shuffle(lines[release])
        document = folder / f"wrappers/players_{release + 1:02}.csv"
        document.write_text(",".join(columns[release]) + "\n" + "".join(lines[release]))
        write_wrapper(document, "players", {column: FEATURES[column] for column in columns[release]}, release + 1)


def write_teams(folder: Path, count: int) -> None:
    rng = random.Random(3)
    teams = [f"{team},{rng.choice(NAMES)} FC {team},{rng.randint(1, LEAGUES)}\n" for team in range(1, count + 1)]
    leagues = [f"{league},{rng.choice(NAMES)} League {league}\n" for league in range(1, LEAGUES + 1)]
    (folder / "teams.csv").write_text("id,name,league\n" + "".join(teams))
    (folder / "leagues.csv").write_text("id,name\n" + "".join(leagues))
    write_wrapper(folder / "teams.csv", "teams", {"id": "teamId", "name": "teamName", "league": "leagueId"})
    write_wrapper(folder / "leagues.csv", "leagues", {"id": "leagueId", "name": "leagueName"})


def make_players(count: int) -> Iterator[tuple[Row, Row | None]]:
    """Each player as they are, and what an older release might say instead; None for one who is in a single release."""
    rng = random.Random(1)
    pools = {
        "height": [f"{tenths / 10:g}" for tenths in range(1600, 2050)],
        "weight": [str(pounds) for pounds in range(120, 230)],
        "rating": [str(rating) for rating in range(40, 100)],
        "foot": ["left", "right", "right", "right"],
        "team": [str(team) for team in range(1, count // PLAYERS_PER_TEAM + 1)],
    }
    previous = {"name": "Nobody"} | {column: pool[0] for column, pool in pools.items()}
    for key in range(1, count + 1):
        whole = {column: pool[int(rng.random() * len(pool))] for column, pool in pools.items()}
        whole["name"] = f"{rng.choice(NAMES)} {rng.choice(NAMES)}"
        player = whole | {"id": str(key)}
        if key == SOUGHT_ID:
            yield player | {"name": SOUGHT_NAME}, previous
        elif rng.random() < 0.1:
            yield player | {"weight": "", "foot": ""}, None
        else:
            yield player | ({rng.choice(list(pools)): ""} if rng.random() < 0.05 else {}), previous
        previous = whole


def spread(rng: random.Random, player: Row, outdated: Row | None, columns: list[list[str]]) -> list[tuple[int, Row]]:
    """The rows, each with its release, that merge to this player."""
    releases = len(columns)
    if outdated is None or releases == 1:
        return [(rng.randrange(releases), player)]
    older, newer = sorted((rng.randrange(0, releases, 2), rng.randrange(1, releases, 2)))
    old_row, new_row = player.copy(), player.copy()
    for column in ("name", "height", "rating", "team"):
        roll = rng.random()
        if roll < 0.05:
            new_row[column] = ""
        elif roll < 0.25 and player[column]:
            old_row[column] = outdated[column]
    return [(older, old_row), (newer, new_row)]
