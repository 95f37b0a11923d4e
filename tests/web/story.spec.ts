// The whole story, with the mouse and the keyboard alone, in a workspace that starts with nothing but data.
import type { Page } from "@playwright/test";
import { Canvas, expect, screenshot, test } from "./harness";
import { button, cellsOf, choose, combobox, confirm, readData, typeInto } from "./wizard";

const PLAYERS = [
  [1, "Ada", 171, "ROV", "Rovers"],
  [2, "Bea", 164, "ROV", "Rovers"],
  [3, "Cleo", 182, "UTD", "United"],
  [4, "Dara", 158, "UTD", "United"],
  [5, "Edda", 176, "ATH", "Athletic"],
  [6, "Fay", 169, "ATH", "Athletic"],
  [7, "Gus", 193, "ROV", "Rovers"],
  [8, "Hal", 187, "UTD", "United"],
  [9, "Ivo", 179, "ATH", "Athletic"],
  [10, "Jon", 166, "ROV", "Rovers"],
  [11, "Kim", 174, "WAN", "Wanderers"],
] as const;

/** The second version drops Ada and adds Kim, renames and nests the fields, and gives heights in metres. */
const DATA = {
  "data/squad-1.csv": ["no,called,cm,club,title", ...PLAYERS.slice(0, -1).map((row) => row.join()), ""].join("\n"),
  "data/squad-2.json": JSON.stringify({
    results: PLAYERS.slice(1).map(([ref, fullName, cm, code, label]) => ({
      ref,
      person: { fullName, metres: cm / 100 },
      side: { code, label },
    })),
  }),
};

const answerFor = (players: (typeof PLAYERS)[number][]) =>
  players.map(([, name, height, , team]) => [name, String(height), team]);

const openView = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

async function submit(page: Page, verb: string): Promise<void> {
  await button(page.getByRole("dialog"), verb).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Fills in the open form. The first feature is the key. */
async function addConcept(page: Page, name: string, features: Record<string, string>): Promise<void> {
  const dialog = page.getByRole("dialog");
  await typeInto(dialog.getByLabel("Name"), name);
  for (const [index, [feature, type]] of Object.entries(features).entries()) {
    await typeInto(dialog.getByLabel(`Feature ${index + 1}`, { exact: true }), feature);
    await choose(page, `Type of feature ${index + 1}`, type);
  }
  await dialog.getByLabel("Key: feature 1").check();
  await submit(page, "Add");
}

async function expectAnswer(page: Page, union: string[], rows: string[][]): Promise<void> {
  await expect(page.getByRole("list", { name: "Conjunctive queries" }).getByRole("listitem")).toHaveText(union);
  const table = page.getByRole("region", { name: "Answer" }).getByRole("table");
  await expect.poll(async () => (await cellsOf(table)).sort()).toEqual(rows);
}

test("a walk that was drawn outlives a breaking release", async ({ page, serve }) => {
  const lavish = await serve({ from: null, isInitialized: true, files: DATA });
  const canvas = new Canvas(page);

  await test.step("define a graph", async () => {
    await button(page, "Add the first concept").click();
    await addConcept(page, "Player", { playerId: "xsd:integer", playerName: "xsd:string", height: "xsd:integer" });
    await button(page, "New concept").click();
    await addConcept(page, "Team", { teamId: "xsd:string", teamName: "xsd:string" });
    await button(page, "Connect").click();
    await canvas.drag(await canvas.position("Player"), await canvas.position("Team"));
    await typeInto(page.getByRole("dialog").getByLabel("Name"), "playsFor");
    await submit(page, "Add");
    const ontology = lavish.read("ontologies/starter.ttl");
    expect(ontology).toContain("# The global graph: the concepts of your domain");
    expect(ontology).toMatch(/^ex:Player a G:Concept[^.]*:height[^.]*:playsFor ex:Team \./m);
    expect(ontology).toMatch(/^ex:playerId .*rdfs:subClassOf sc:identifier/m);
  });

  await test.step("register a wrapper, and draw its mapping", async () => {
    const links = { no: "playerId", called: "playerName", cm: "height", club: "teamId", title: "teamName" };
    await openView(page, "Sources");
    await readData(page, "squad", "data/squad-1.csv");
    await button(page, "Map it").click();
    await expect(button(page, "Draw")).toHaveAttribute("aria-pressed", "true");
    await canvas.drawAround("Player", "playsFor", "Team", ...Object.values(links));
    await expect(page.getByRole("region", { name: "What is missing" })).toContainText("Team lacks its key teamId");
    await screenshot(page, "story-contour");
    for (const [attribute, feature] of Object.entries(links)) {
      await button(page, `Link ${attribute} on the graph`).click();
      await canvas.click(feature);
      await expect(combobox(page, `Feature of ${attribute}`)).toHaveValue(feature);
    }
    await expect(page.getByRole("region", { name: "What is missing" })).toBeHidden();
    await button(page, "See the impact").click();
    await expect(page.getByText("reads 10 rows from 1 document")).toBeVisible();
    await confirm(page, "1");
    const wrapper = lavish.read("wrappers/squad/1.trig");
    expect(wrapper).toMatch(/lav:name "cm" ; owl:sameAs ex:height/);
    expect(wrapper).toMatch(/:squad_v1 \{\s*ex:Player ex:playsFor ex:Team/);
  });

  const walk = "Player(playerName, height) -playsFor-> Team(teamName)";
  await test.step("draw a walk, and save it", async () => {
    await openView(page, "Query");
    await button(page, "Draw").click();
    await canvas.drawAround("playerName", "height", "Player", "playsFor", "Team", "teamName");
    await expect(page.getByRole("region", { name: "The query" }).getByRole("textbox")).toHaveText(walk);
    await expectAnswer(page, ["squad_v1"], answerFor(PLAYERS.slice(0, -1)));
    await button(page, "Save").click();
    await typeInto(page.getByRole("dialog").getByLabel("Name"), "heights");
    await submit(page, "Save");
    expect(lavish.read("queries/heights.walk")).toBe(`${walk}\n`);
  });

  await test.step("release a breaking version", async () => {
    await openView(page, "Sources");
    await readData(page, "squad", "data/squad-2.json");
    await button(page, "Map it").click();
    await expect(page.getByText("5 of 5 attributes linked")).toBeVisible();
    await expect(page.getByRole("textbox", { name: "Expression of cm" })).toHaveValue("?value * 100");
    await screenshot(page, "story-mapping");
    await button(page, "See the impact").click();
    await expect(page.getByRole("heading", { name: "No saved query breaks" })).toBeVisible();
    const [impact] = await cellsOf(page.getByRole("table", { name: "Saved queries" }));
    expect(impact).toEqual(["heights.walk", "works", "1 → 2", "10 → 11", "1", "0", "0", ""]);
    await confirm(page, "2");
    const changes = () => cellsOf(page.getByRole("table", { name: "Since release 1" }));
    await expect
      .poll(async () =>
        (await changes()).filter((row) => row[4] === "yes" && row[5] === "absorbed").map(([kind]) => kind),
      )
      .toEqual(expect.arrayContaining(["renamed", "nested", "unit"]));
    expect(lavish.read("wrappers/squad/2.trig")).toContain('lav:path "person.metres" ; lav:expr "?value * 100"');
  });

  await test.step("run the same walk again", async () => {
    await openView(page, "Query");
    await expectAnswer(page, ["squad_v1", "squad_v2"], answerFor([...PLAYERS]));
    await screenshot(page, "story-answer");
    expect(lavish.read("queries/heights.walk")).toBe(`${walk}\n`);
  });
});
