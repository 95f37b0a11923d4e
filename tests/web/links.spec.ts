import type { Page } from "@playwright/test";
import { Canvas, expect, poll, screenshot, test } from "./harness";

const RESTAURANTS = { from: "examples/restaurants", at: "#/links" };

const SHOPS = ["Copper Kettle", "<img src=x onerror=alert(1)>", "Juniper Terrace"];
const PREFIX = "@prefix ex: <http://example.org/> .\n";

const wrapper = (
  name: string,
) => `${PREFIX} ex:${name} a S:Wrapper ; lav:source "${name}" ; lav:location "${name}.csv" ;
  S:hasAttribute [ lav:name "id" ; owl:sameAs ex:id ; lav:localId true ], [ lav:name "name" ; owl:sameAs ex:name ] .`;
const table = (names: string[]) => ["id,name", ...names.map((name, index) => `${index},${name}`), ""].join("\n");
const ends = (a: number, b: number) => [`<urn:lavish:id:Shop/a:${a}>`, `<urn:lavish:id:Shop/b:${b}>`] as const;
const proposal = ([left, right]: readonly [string, string], score: number) =>
  `[] a lav:Link ; lav:left ${left} ; lav:right ${right} ; lav:score ${score} .\n`;

/** Two sources of shops, with a proposal for each shop. */
function shops(names: string[], more = "") {
  const proposals = names.map((_, index) => proposal(ends(index, index), (999 - index) / 1000));
  const files = {
    "ontologies/shops.ttl": `${PREFIX} ex:Shop a G:Concept ; G:hasFeature ex:id, ex:name . ex:id rdfs:subClassOf sc:identifier .`,
    "wrappers/a.trig": wrapper("a"),
    "wrappers/b.trig": wrapper("b"),
    "wrappers/a.csv": table(names),
    "wrappers/b.csv": table(names.map((name) => name.replace("Kettle", "Kettel Ltd"))),
    "links/proposed.ttl": proposals.join("") + more,
  };
  return { from: null, at: "#/links", files };
}

const pair = (page: Page) => page.getByRole("article", { name: "The link" });
const leftName = (page: Page) => pair(page).getByRole("heading", { level: 2 }).first();
const states = (page: Page) => page.getByRole("group", { name: "Filter by state" });
const saved = (page: Page) => expect(page.getByText("Saved in links/")).toBeVisible();

test("links are proposed, filtered and explained, and the tables are mapped", async ({ page, serve }) => {
  await serve(RESTAURANTS);
  await expect(page.getByRole("heading", { name: "No links yet" })).toBeVisible();
  await screenshot(page, "links-empty");
  await page.getByRole("button", { name: "Propose links" }).last().click();
  await page.getByRole("button", { name: "Propose", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("council and guide");
  await screenshot(page, "links-proposed");
  await page.getByRole("button", { name: "Review them" }).click();

  await page.getByLabel("Filter by kind").selectOption("attribute");
  await expect(pair(page)).toContainText("Does this attribute fill this feature?");
  await expect(pair(page)).toContainText("some values");
  await screenshot(page, "links-attribute");
  await page.getByLabel("Filter by kind").selectOption("instance");
  await page.getByLabel("Filter by source").selectOption("guide");
  await expect(pair(page)).toContainText("Are these the same Restaurant?");
  await expect(page.getByRole("region", { name: "Evidence" })).toContainText(/(same|similar) name/);
  await screenshot(page, "links-review");

  await page.getByRole("tab", { name: "Related tables" }).click();
  await new Canvas(page, "related").click("guide_v1");
  await expect(page.getByRole("region", { name: "Ties" }).getByRole("row", { name: /tel.*phone/ })).toBeVisible();
  await screenshot(page, "links-map");
});

test("pairs are decided by keyboard, and a decision can be undone or changed", async ({ page, serve }) => {
  const lavish = await serve(shops(SHOPS, proposal(ends(0, 2), 0.5)));
  await expect(pair(page).locator("mark")).toHaveText(["le", "el", "Ltd"]);
  // A key that is held down decides once.
  await page.keyboard.down("y");
  await expect(leftName(page)).toHaveText(SHOPS[1]!);
  await page.keyboard.press("y");
  await expect(leftName(page)).toHaveText(SHOPS[1]!);
  await page.keyboard.press("n");
  await page.keyboard.press("u");
  await page.keyboard.press("y");
  await page.keyboard.press("ArrowDown");
  await expect(pair(page).getByRole("note")).toContainText("merges two instances of b");
  await page.keyboard.press("t");
  await screenshot(page, "links-flag-dark");
  await page.keyboard.press("n");
  await expect(leftName(page)).toHaveText("Juniper Terrace");
  await page.keyboard.press("y");
  await expect(page.getByRole("heading", { name: "Nothing is left to review" })).toBeVisible();
  await saved(page);
  await screenshot(page, "links-done");
  expect(lavish.read("links/accepted.ttl").match(/owl:sameAs/g)).toHaveLength(3);
  expect(lavish.read("links/rejected.ttl")).toContain(ends(0, 2).join(" owl:differentFrom "));

  await page.getByRole("button", { name: "Show 3 accepted links" }).click();
  await expect(leftName(page)).toHaveText("Copper Kettle");
  await page.keyboard.press("p");
  await saved(page);
  await expect(states(page)).toHaveText(/Proposed 1\s*Accepted 2\s*Rejected 1/);
  expect(lavish.read("links/proposed.ttl")).toContain(ends(0, 0)[0]);
});

test("a decision that comes too late is shown as not saved", async ({ page, serve }) => {
  const lavish = await serve(shops(SHOPS));
  await page.route("**/api/links/decisions", (route) => {
    lavish.write("links/rejected.ttl", `${ends(0, 0).join(" owl:differentFrom ")} .\n`);
    return route.continue();
  });
  await expect(leftName(page)).toHaveText("Copper Kettle");
  await page.keyboard.press("y");
  await expect(page.getByRole("log")).toContainText("Not saved for Copper Kettle");
  await page.getByRole("log").getByRole("button", { name: "Show" }).click();
  await expect(pair(page).getByRole("alert")).toContainText("is rejected now, not proposed");
  await expect(states(page)).toHaveText(/Proposed 2\s*Accepted 0\s*Rejected 1/);
  await screenshot(page, "links-conflict");
});

test("a read-only page steps through a long list, and says what is wrong", async ({ page, serve }) => {
  const names = Array.from({ length: 130 }, (_, index) => `Shop ${index}`);
  const lavish = await serve({ ...shops(names), flags: [] });
  await page.getByRole("listbox", { name: "Links" }).getByRole("option").nth(99).click();
  await expect(page.getByRole("listbox", { name: "Links" }).getByRole("option")).toHaveCount(130);
  await page.keyboard.press("j");
  await expect(leftName(page)).toHaveText("Shop 100");
  await page.keyboard.press("y");
  await expect(page.getByRole("dialog")).toContainText("lavish serve --edit");
  await page.keyboard.press("Escape");

  lavish.write("links/proposed.ttl", "[] a lav:Link ; lav:left");
  await poll(page);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("links/proposed.ttl:1");
});
