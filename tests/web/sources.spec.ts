import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Canvas, expect, hold, poll, ROOT, screenshot, test } from "./harness";
import { button, cellsOf, choose, combobox, confirm, readData } from "./wizard";

const example = (name: string) => readFileSync(join(ROOT, "examples/evolution", name), "utf8");
const SHOP = { from: "examples/evolution", files: { "kettles.json": example("kettles.json") }, at: "#/sources" };

const MARKUP = "<img src=x onerror=alert(1)>";
const LEAGUE = {
  from: null,
  at: "#/sources",
  files: {
    "ontologies/league.ttl": `@prefix ex: <http://example.org/league#> .
      ex:Match a G:Concept ; G:hasFeature ex:matchId, ex:crowd ; ex:home ex:Team ; ex:away ex:Team .
      ex:Team a G:Concept ; G:hasFeature ex:teamId, ex:motto .
      ex:matchId rdfs:subClassOf sc:identifier . ex:teamId rdfs:subClassOf sc:identifier .
      ex:crowd rdfs:range xsd:integer .`,
    "games.csv": `no,hosts,guests,thousands,<b>cry</b>\nm1,ajax,psv,52,${MARKUP}\nm2,psv,az,35,Onwards\n`,
    "two.json": `{"games": [{"no": "m1", "at": "noon"}, {"no": "m2", "at": "dusk"}], "clubs": [{"club": "az"}]}`,
  },
};

test("a reader browses the source graph, releases, rows, profiles and contours", async ({ page, serve }) => {
  await serve({ flags: [], at: "#/sources" });
  await screenshot(page, "sources");
  await new Canvas(page, "sources").click("players");
  await expect(page.getByRole("list", { name: "Releases" }).getByRole("heading", { level: 2 })).toHaveText([
    "Release 2",
    "Release 1",
  ]);
  const unit = page.getByRole("table", { name: "Since release 1" }).getByRole("row", { name: /^unit/ }).first();
  await expect(unit).toContainText(/\?value \* [\d.]+yesabsorbed/);

  await page.getByRole("tab", { name: "Sample rows" }).click();
  await expect(page.getByRole("table", { name: "Rows of players_v2" })).toContainText("Lionel Messi");
  await page.getByRole("tab", { name: "Profile" }).click();
  await expect(page.getByRole("listitem", { name: "foot" })).toContainText("2 distinct");

  await page.keyboard.press("k");
  await page.getByRole("link", { name: "All sources" }).click();
  await page.getByRole("tab", { name: "Mappings" }).click();
  await button(page, "None").click();
  await page.getByRole("checkbox", { name: "teams_v1" }).check();
  await page.getByRole("checkbox", { name: "players_v2" }).check();
  await page.reload();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("teams_v1players_v2");
  const canvas = new Canvas(page);
  expect(await canvas.inside("teams_v1")).toContain("teamName");
  expect(await canvas.inside("players_v2")).not.toContain("teamName");
  await canvas.click("teamId");
  await expect(page.getByRole("region", { name: "Filled by" })).toContainText(/players_v2.*teams_v1/);

  await button(page, "Register a release").click();
  await expect(page.getByRole("dialog", { name: "This page is read-only" })).toBeVisible();
});

test("drift leads to the next release, which outlasts a conflict", async ({ page, serve }) => {
  const lavish = await serve(SHOP);
  await page.getByRole("link", { name: "catalogue" }).click();
  await expect(page.getByText("no drift")).toBeVisible();
  lavish.write("kettles.json", example("kettles-next.json"));
  await button(page, "Check again").click();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("the document has drifted");

  await button(page, "Draft the next release").click();
  await button(page, "Map it").click();
  await expect(page.getByRole("listitem", { name: "weight" })).toContainText("99% was weight, in another unit");
  await expect(page.getByRole("textbox", { name: "Expression of weight" })).toHaveValue("?value * 1000");
  await expect(page.getByRole("region", { name: "What is missing" })).toContainText("filled watts");
  await page.getByRole("tab", { name: "TriG" }).click();
  await page.getByRole("textbox", { name: "The draft as TriG" }).press("ControlOrMeta+End");
  await page.keyboard.type("# by hand");

  await button(page, "See the impact").click();
  await expect(page.getByRole("region", { name: "Rows at stake" })).toContainText("would leave the answers");
  await page.getByRole("checkbox", { name: "Freeze" }).check();
  await expect
    .poll(() => cellsOf(page.getByRole("table", { name: "Saved queries" })))
    .toEqual([["light.walk", "works", "1 → 2", "6 → 7", "1", "0", "0", "loses ex:watts"]]);
  await button(page, "Continue").click();

  lavish.write("ontologies/more.ttl", "<urn:x:Shelf> a G:Concept .\n");
  await poll(page);
  await button(page, "Register the release").click();
  await expect(page.getByText("The workspace changed after the impact was measured")).toBeVisible();
  await confirm(page, "2");
  expect(lavish.read("wrappers/catalogue/2.trig")).toContain("# by hand");
  await expect(page.getByRole("region", { name: "kettles_v1" })).toContainText("frozen");
});

test("a mapping with two relations to one concept is made by hand, and markup stays text", async ({ page, serve }) => {
  const lavish = await serve(LEAGUE);
  await readData(page, "games", "games.csv");
  await expect(page.getByRole("row", { name: "<b>cry</b>" })).toContainText(MARKUP);
  await button(page, "Map it").click();
  const [canvas, missing] = [new Canvas(page), page.getByRole("region", { name: "What is missing" })];

  await canvas.click("crowd");
  await expect(missing).toContainText("Match lacks its key matchId");
  await choose(page, "Attribute for matchId", "no");
  await choose(page, "Attribute for crowd", "thousands");
  await button(page, "Give thousands an expression").click();
  await page.keyboard.type("?value * 1000");
  await button(page, "Link hosts on the graph").click();
  await canvas.click("teamId");
  await expect(missing).toContainText("Team is not connected to Match");
  await combobox(page, "Via of hosts").selectOption("via home");
  await combobox(page, "Feature of guests").fill("teamid");
  await page.keyboard.press("Enter");
  await combobox(page, "Via of guests").selectOption("via away");
  await expect(missing).toBeHidden();
  expect(await canvas.labels("marked")).toEqual(["Match", "Team", "away", "crowd", "home", "matchId", "teamId"]);

  await canvas.click("away");
  await expect(combobox(page, "Feature of guests")).toHaveValue("");
  await page.keyboard.press("u");
  await page.reload();
  await expect(combobox(page, "Feature of guests")).toHaveValue("teamId");
  await page.getByRole("list", { name: "Steps" }).getByRole("button", { name: "Location" }).click();
  await button(page, "Read the data").click();
  await button(page, "Map it").click();
  await button(page, "See the impact").click();
  await confirm(page, "1");
  expect(lavish.read("wrappers/games/1.trig")).toMatch(/"guests" ; owl:sameAs ex:teamId ; lav:via ex:away/);

  await page.getByRole("tab", { name: "Sample rows" }).click();
  await expect(page.getByRole("row", { name: "m1" })).toContainText(`52000${MARKUP}`);
  await page.getByRole("tab", { name: "Profile" }).click();
  await expect(page.getByRole("list", { name: "Profile of" })).toContainText(MARKUP);
  await expect(page.getByRole("main").locator("img, b")).toHaveCount(0);

  await button(page, "Refresh all").click();
  await expect(page.getByRole("log")).toContainText("Refreshed 1 wrapper");
  await page.getByRole("tab", { name: "Releases" }).click();
  await button(page, "Freeze games_v1").click();
  await button(page, "Freeze").click();
  await expect(page.getByRole("dialog")).toBeHidden(); // it has the word too
  await expect(page.getByRole("region", { name: "games_v1" })).toContainText("frozen");
  expect(lavish.read("wrappers/games/1.trig")).toContain("lav:frozen");
});

test("a refused location explains itself, and records can be chosen", async ({ page, serve }) => {
  await serve(LEAGUE);
  await expect(page.getByText("There are no sources yet")).toBeVisible();
  await page.keyboard.press("n");
  await combobox(page, "Location").fill("../games.csv");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Name a file in the workspace");
  await combobox(page, "Location").fill("two.json");
  await expect(combobox(page, "Source")).toHaveValue("two");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { name: "noon" })).toBeVisible();
  const release = await hold(page, "**/api/drafts");
  await combobox(page, "Records").selectOption("$.clubs[*]");
  await expect(button(page, "Map it")).toHaveAttribute("aria-busy", "true");
  release();
  await expect(page.getByRole("row", { name: "az" })).toBeVisible();
  await button(page, "Map it").click();
  await button(page, "See the impact").click();
  await expect(page.getByRole("alert")).toContainText("fills nothing in the global graph");
  await expect(button(page, "Continue")).toBeDisabled();
});

test("a release that breaks a saved query needs consent", async ({ page, serve }) => {
  const lavish = await serve({ ...SHOP, at: "#/sources?source=catalogue&tab=profile" });
  await expect(page.getByRole("img", { name: "Histogram of weight" })).toBeVisible();
  await expect(page.getByText("no drift")).toBeVisible();
  lavish.write("kettles.json", example("kettles-next.json"));
  await readData(page, "catalogue", "kettles.json");
  await button(page, "Map it").click();
  await button(page, "Draw").click();
  await new Canvas(page).drawAround("Kettle", "sku", "name", "finish");
  await expect(combobox(page, "Feature of weight")).toHaveValue("");
  await button(page, "Accept launched for launched").click();
  await expect(page.getByText("4 of 8 attributes linked")).toBeVisible();
  await button(page, "Take finish as it is, without these steps").click();
  await button(page, "See the impact").click();
  await expect(page.getByRole("heading", { name: "It would break 1 saved query" })).toBeVisible();

  await button(page, "Continue").click();
  await expect(button(page, "Register the release")).toBeDisabled();
  await page.getByRole("checkbox", { name: "Register it all the same" }).check();
  await button(page, "Register the release").click();
  await expect(page.getByRole("table", { name: "Since release 1" }).getByRole("row", { name: "weight" })).toContainText(
    "lost",
  );
  expect(lavish.read("wrappers/catalogue/2.trig")).toContain('owl:sameAs ex:finish ; lav:path "body" ]');
});

test("a late reply to a release leaves the next draft alone", async ({ page, serve }) => {
  await serve(SHOP);
  await readData(page, "mirror", "kettles.json");
  await button(page, "Map it").click();
  await button(page, "See the impact").click();
  await button(page, "Continue").click();
  const release = await hold(page, "**/api/releases");
  await button(page, "Register the release").click();
  await page.getByRole("list", { name: "Steps" }).getByRole("button", { name: "Location" }).click();
  await page.getByLabel("Version").fill("7");
  release();
  await expect(page.getByRole("log")).toContainText("Release 1 of mirror is written");
  await expect(page.getByLabel("Version")).toHaveValue("7");
});

test("each of a draft's wrappers is mapped, and a release can be overwritten", async ({ page, serve }) => {
  const lavish = await serve({ from: "examples/supersede", at: "#/sources?source=tools" });
  await button(page, "Register a release").click();
  await expect(combobox(page, "Location")).toBeFocused();
  await page.keyboard.press("Enter");
  await button(page, "Map it").click();
  const tabs = page.getByRole("tablist", { name: "Wrappers" }).getByRole("tab");
  await combobox(page, "Feature of id").fill("");
  await expect(tabs).toHaveText(["gatherers_v2 1 missing", "monitors_v2"]);
  await tabs.last().click();
  await expect(page.getByRole("alert")).toContainText("gatherers_v2 can't be joined");
  const inside = await new Canvas(page).inside("monitors_v2");
  expect(inside).toEqual(["DataGatheringTool", "Monitor", "platform", "toolId", "toolName"]);
  await page.keyboard.press("u");
  await expect(tabs.first()).toHaveAttribute("aria-selected", "true");
  await button(page, "See the impact").click();
  await confirm(page, "2");
  expect(lavish.read("wrappers/tools/2.trig")).toContain("owl:sameAs sup:language");

  await page.keyboard.press("n");
  await page.getByLabel("Version").fill("2");
  await expect(page.getByText("It has a release 2 already")).toBeVisible();
  await page.keyboard.press("Enter");
  await button(page, "Map it").click();
  await new Canvas(page).click("language");
  await button(page, "See the impact").click();
  await expect(page.getByRole("table", { name: "Since the edition that it overwrites" })).toContainText("language");
  await button(page, "Continue").click();
  await page.getByRole("checkbox", { name: "Register it all the same" }).check();
  await button(page, "Register the release").click();
  await expect(page.getByRole("listitem", { name: "Release 2" })).toBeVisible();
  expect(lavish.read("wrappers/tools/2.trig")).not.toContain("owl:sameAs sup:language");
});
