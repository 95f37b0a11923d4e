import type { Page } from "@playwright/test";
import { Canvas, expect, hold, poll, screenshot, test } from "./harness";

const FOOTBALL = "ontologies/football.ttl";

const inspectorOf = (page: Page) => page.getByRole("complementary", { name: "Inspector" });

async function submit(page: Page, verb: string): Promise<void> {
  await page.getByRole("dialog").getByRole("button", { name: verb, exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("a graph is defined from nothing with the mouse", async ({ page, serve }) => {
  await serve({ from: null });
  const [canvas, dialog, inspector] = [new Canvas(page), page.getByRole("dialog"), inspectorOf(page)];
  await expect(page.getByText("Describe your domain once")).toBeVisible();
  await screenshot(page, "graph-empty");

  await page.getByRole("button", { name: "Add the first concept" }).click();
  await dialog.getByLabel("Name").fill("Customer");
  await dialog.getByLabel("Feature 1", { exact: true }).fill("customerId");
  await dialog.getByLabel("Type of feature 1").click();
  await dialog.getByRole("option", { name: "xsd:integer" }).click();
  await dialog.getByLabel("Key: feature 1").check();
  await dialog.getByLabel("Feature 2", { exact: true }).fill("email");
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("email");
  await screenshot(page, "graph-new-concept");
  await submit(page, "Add");
  await expect(inspector.getByRole("link", { name: "customerId key integer" })).toBeVisible();

  await page.getByRole("button", { name: "New concept" }).click();
  await dialog.getByLabel("Name").fill("Order");
  await dialog.getByLabel("Feature 1", { exact: true }).fill("orderId");
  await submit(page, "Add");
  await inspector.getByRole("button", { name: "Edit the key" }).click();
  await dialog.getByLabel("orderId").check();
  await submit(page, "Save");
  await expect(inspector.getByRole("region", { name: "Key" })).toContainText("orderId");

  await page.getByRole("button", { name: "Connect" }).click();
  await canvas.drag(await canvas.position("Customer"), await canvas.position("Order"));
  await dialog.getByLabel("Name").fill("places");
  await submit(page, "Add");
  await expect.poll(() => canvas.labels("selected")).toEqual(["places"]);
  await expect(inspector).toContainText("From Customer to Order");
  await expect(inspector.getByRole("group", { name: "Changes to the files" }).first()).toContainText("places");
  await screenshot(page, "graph-defined");

  await inspector.getByRole("button", { name: "Remove" }).click();
  await submit(page, "Remove");
  await expect.poll(() => canvas.labels()).toEqual(["Customer", "Order", "customerId", "email", "orderId"]);
});

test("the graph is explored and edited by keyboard alone", async ({ page, serve }) => {
  const lavish = await serve();
  const [inspector, { keyboard }] = [inspectorOf(page), page];
  const tree = page.getByRole("tree", { name: "The global graph" });
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  await expect(tree.getByRole("treeitem")).toHaveCount(4);

  await press("g", "ArrowDown", "ArrowDown", "ArrowRight", "Enter");
  await expect(inspector.getByRole("heading", { level: 2 })).toHaveText("leagueId");
  const active = await tree.getAttribute("aria-activedescendant");
  await expect(page.locator(`[id="${active}"]`)).toHaveText("leagueId, feature, key, string");

  await press("/");
  await keyboard.type("play");
  await press("Enter");
  await expect(inspector.getByRole("region", { name: "Filled by" })).toContainText("players_v2");
  await screenshot(page, "graph");

  await press("r");
  await keyboard.type("mentors");
  await press("Tab", "Tab");
  await keyboard.type("pla");
  await press("Enter", "Enter");
  await expect(inspector).toContainText("From Player to Player");
  expect(lavish.read(FOOTBALL)).toMatch(/ex:mentors +ex:Player/);
  await expect(tree).toBeFocused();

  await press("?");
  await expect(page.getByRole("dialog")).toContainText("Add a relation");
  await screenshot(page, "help");
  await press("Escape", "/");
  await keyboard.type("weight");
  await press("Enter");
  await expect(inspector).toContainText("In pounds.");
  await press("q");
  await expect(page.getByRole("main", { name: "Query" })).toContainText("Player(playerId, weight)");
});

test("a conflict and a refusal lose nothing", async ({ page, serve }) => {
  const lavish = await serve({ at: `#/graph?term=${encodeURIComponent("http://example.org/football#height")}` });
  const [dialog, inspector] = [page.getByRole("dialog"), inspectorOf(page)];
  await inspector.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Label").fill("Stature");
  const theirs = lavish.read(FOOTBALL).replace("In centimetres.", "In metres.");
  lavish.write(FOOTBALL, theirs);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog.getByRole("alert")).toContainText("has changed since you opened this form");
  await expect(dialog.getByLabel("Label")).toHaveValue("Stature");
  expect(lavish.read(FOOTBALL)).toBe(theirs);
  await screenshot(page, "graph-conflict");

  await submit(page, "Save");
  await expect(inspector).toContainText("Stature");
  const both = lavish.read(FOOTBALL);
  expect(both).toContain("In metres.");

  await inspector.getByRole("button", { name: "Remove" }).click();
  const refusal = page.waitForResponse(
    (reply) => reply.url().endsWith("/edits") && !reply.request().postData()!.includes("dry_run"),
  );
  await dialog.getByRole("button", { name: "Remove" }).click();
  expect((await refusal).status()).toBe(422);
  await expect(dialog.getByRole("alert")).toContainText("players");
  await screenshot(page, "graph-refusal");
  expect(lavish.read(FOOTBALL)).toBe(both);

  await dialog.getByRole("button", { name: "Cancel" }).click();
  await inspector.getByRole("link", { name: "players_v1" }).click();
  await expect(page.getByRole("main", { name: "Sources" }).getByRole("table")).toContainText("pName");
});

test("a late reply to a save leaves the next form open", async ({ page, serve }) => {
  await serve();
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "New concept" }).click();
  await dialog.getByLabel("Name").fill("Stadium");
  await expect(dialog.getByRole("region", { name: "Preview" })).toContainText("Stadium");
  const release = await hold(page, "**/api/graph/edits");
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "New concept" }).click();
  await dialog.getByLabel("Name").fill("Referee");
  release();
  await expect(page.getByRole("log")).toContainText("Stadium");
  await expect(dialog.getByLabel("Name")).toHaveValue("Referee");
});

test("markup in names, labels, comments and errors is text", async ({ page, serve }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  const files = {
    [`ontologies/${markup.replace("/", "")}.ttl`]: `<javascript:alert(1)//&lt;b&gt;Bad> a G:Concept ;
      rdfs:label "${markup}" ; rdfs:comment "</p>${markup}" .\n`,
  };
  const lavish = await serve({ from: null, files });
  const inspector = inspectorOf(page);
  await page.getByRole("combobox", { name: "Search the graph" }).fill("onerror");
  await page.getByRole("option").click();
  await expect(inspector.getByText(markup, { exact: true })).toBeVisible();
  await expect(inspector).toContainText(`</p>${markup}`);
  await expect(inspector).toContainText("ontologies/<img src=x");

  await inspector.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByLabel("Label").fill(`<i>${markup}`);
  await submit(page, "Save");
  await expect(inspector.getByRole("group", { name: "Changes to the files" })).toContainText(`<i>${markup}`);
  lavish.write("ontologies/<b>broken.ttl", "nonsense");
  await poll(page);
  await expect(page.getByRole("alert")).toContainText("<b>broken.ttl");
  await expect(page.locator("b, i, img[src=x], a[href^=javascript]")).toHaveCount(0);
});
