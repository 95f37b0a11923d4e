// The page tells some of a draft's warnings by their words, so these must stay what the server says.
import type { DraftReply, DraftRequest } from "../../src/server/web/generated/api";
import { isAboutGap, isFault, isShownInSignature } from "../../src/server/web/src/sources/register/wording";
import { expect, test } from "./harness";

const EX = "http://example.org/league#";
const files = {
  "ontologies/league.ttl": `@prefix ex: <${EX}> .
    ex:Match a G:Concept ; G:hasFeature ex:matchId, ex:crowd ; ex:home ex:Team .
    ex:Team a G:Concept ; G:hasFeature ex:teamId, ex:teamMotto .
    ex:matchId rdfs:subClassOf sc:identifier . ex:teamId rdfs:subClassOf sc:identifier .`,
  "plain.csv": "a,b\n1,2\n",
  "two.json": `{"games": [{"matchId": "m1", "crowds": 1}, {"matchId": "m2", "crowds": 2}], "clubs": [{"club": "az"}]}`,
};

/** Links plain.csv's attributes to these features. */
function linking(concepts: string[], a: string, b?: string, relations: string[] = []): Partial<DraftRequest> {
  const mapping = {
    wrapper: "games_v1",
    attributes: Object.entries({ a, b }).map(([name, feature]) => ({ name, feature: feature ? EX + feature : null })),
    concepts: concepts.map((concept) => EX + concept),
    relations: relations.map((name) => ({ from: `${EX}Match`, relation: EX + name, to: `${EX}Team` })),
  };
  return { mappings: [mapping] };
}

test("the page knows the words of a draft's warnings", async ({ page, serve }) => {
  const { url } = await serve({ from: null, files });
  const warningsOf = async (request: Partial<DraftRequest>) => {
    const data = { source: "games", locations: ["plain.csv"], ...request };
    const reply = await page.request.post(new URL("/api/drafts", url).href, { data });
    await expect(reply).toBeOK();
    return ((await reply.json()) as DraftReply).warnings;
  };
  const cases: [Partial<DraftRequest>, words: string, isFault: boolean][] = [
    [{}, "fills nothing", true],
    [linking(["Match"], "crowd"), "can't be joined", true],
    [linking(["Match", "Team"], "matchId", "teamMotto", ["home"]), "blank nodes", false],
  ];
  for (const [request, words, isRefused] of cases) {
    const gaps = (await warningsOf(request)).filter((warning) => isAboutGap(warning, "games_v1"));
    expect(gaps.map((gap) => [gap.message, isFault(gap)])).toEqual([[expect.stringContaining(words), isRefused]]);
  }
  const shown = (await warningsOf({ locations: ["two.json"] })).filter(isShownInSignature);
  expect(shown.map(({ message }) => message)).toEqual([
    expect.stringContaining("clubs"),
    expect.stringContaining("crowd"),
  ]);
});
