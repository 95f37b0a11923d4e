import type { Page } from "@playwright/test";
import { expect, screenshot, test } from "./harness";

const RIVERS = ["Danube", "Rhine", "Volga", "Loire", "Tagus", "Vistula", "Dnieper", "Oder"];
const BIRDS = ["heron", "osprey", "curlew", "plover", "avocet", "bittern", "dunlin", "godwit"];
const MARKUP = "<img src=x onerror=alert(1)>";

const csv = (header: string, rows: string[]) => [header, ...rows, ""].join("\n");

/** Eight tables of gauges and eight of sightings, whose names say nothing. */
function lake() {
  const files: Record<string, string> = {
    "lake/odd #1 & more.csv": csv(`${MARKUP},stream`, [`${MARKUP},Danubee`, "b,Vistulla", "c,Dniepr"]),
    "lake/ragged.csv": csv("tool,price", ["saw,3,extra", "axe,4"]),
  };
  for (let number = 0; number < 8; number++) {
    const gauges = RIVERS.slice(0, 8 - number).map((river, at) => `${river},${number * 10 + at}.5`);
    files[`lake/t${number}.csv`] = csv("river,discharge", gauges);
    files[`lake/u${number}.csv`] = csv(
      "bird,sightings",
      BIRDS.map((bird, at) => `${bird},${900 + number * at}`),
    );
  }
  return { files, lake: "lake", at: "#/lake" };
}

const topics = (page: Page) => page.getByRole("navigation", { name: "Topics" });
const results = (page: Page) => page.getByRole("navigation", { name: "Results" });
const title = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

test("topics lead to a table, and that to those which join and union with it", async ({ page, serve }) => {
  await serve(lake());
  await expect(page.getByRole("link", { name: "All 18 tables" })).toBeVisible();
  await topics(page).getByRole("link", { name: /river/ }).click();
  await expect(topics(page).getByRole("link", { name: /^t\d\.csv/ })).toHaveCount(8);
  await topics(page).getByRole("link", { name: "t1.csv" }).click();
  await expect(page.getByRole("table", { name: "Rows of t1.csv" }).getByRole("row").nth(1)).toHaveText("Danube10.5");
  await expect(page.getByText("lavish wrap lake/t1.csv --source t1 -o t1.trig")).toBeVisible();
  await screenshot(page, "lake-rows");

  await page.getByRole("tab", { name: "Joins with" }).click();
  const joins = page.getByRole("table", { name: "Joinable columns" });
  await expect(joins.getByRole("row").nth(1).getByRole("cell")).toHaveText(["t0.csv", "river", "7", "100%"]);
  await expect(joins).not.toContainText("stream");
  await page.getByLabel("Also values that are spelt alike").check();
  await expect(joins).toContainText("stream");
  await screenshot(page, "lake-joins");
  await page.getByLabel("Column to join on").selectOption("discharge");
  await expect(page.getByText("No other table has any of its values.")).toBeVisible();

  await page.getByRole("tab", { name: "Unions with" }).click();
  const unions = page.getByRole("table", { name: "Unionable tables" });
  await expect(unions.getByRole("row").nth(1)).toContainText("discharge");
  await expect(unions.getByRole("link").first()).toHaveText(/^t[02]\.csv$/);
  await screenshot(page, "lake-unions");
  await unions.getByRole("link", { name: "t2.csv" }).click();
  await expect(title(page, "t2.csv")).toBeVisible();

  await page.goBack();
  await page.reload();
  await expect(title(page, "t1.csv")).toBeVisible();
  await expect(unions).toBeVisible();
  await page.getByRole("link", { name: "All 18 tables" }).click();
  await expect(topics(page).getByRole("link", { name: /bird/ })).toBeVisible();
});

test("a search is ranked or arranged by topic, and sees new files", async ({ page, serve }) => {
  const lavish = await serve(lake());
  await expect(topics(page)).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type("oder herons");
  await expect(results(page).getByRole("link")).toHaveCount(9);
  await expect(results(page).getByRole("link").first()).toContainText("t0.csvoder in river");
  await screenshot(page, "lake-search");

  await page.getByLabel("Search the lake").fill("danube heron");
  await page.getByLabel("By topic").check();
  await expect(page.getByRole("link", { name: "All 16 tables" })).toBeVisible();
  await expect(topics(page).getByRole("link")).toHaveCount(2);
  await page.getByLabel("By topic").uncheck();

  await page.getByLabel("Search the lake").fill("zebra");
  await expect(title(page, "No table has those words")).toBeVisible();
  lavish.write("lake/new.csv", csv("animal", ["zebra"]));
  await page.getByLabel("Search the lake").fill("zebras");
  await expect(results(page).getByRole("link")).toHaveText([/new\.csv/]);
});

test("odd names and untidy tables are shown as they are", async ({ page, serve }) => {
  const lavish = await serve(lake());
  await page.getByLabel("Search the lake").fill("stream");
  await results(page).getByRole("link").click();
  await expect(title(page, "odd #1 & more.csv")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: MARKUP })).toBeVisible();
  await expect(page.getByRole("cell", { name: MARKUP })).toBeVisible();
  await expect(page.getByText("lavish wrap 'lake/odd #1 & more.csv'")).toBeVisible();

  await page.goto(`${lavish.url}#/lake?table=ragged.csv&topic=99`);
  await expect(page.getByText("the row has 3 cells, but the header has 2")).toBeVisible();
  await expect(page.getByRole("cell", { name: "axe" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("there is no topic 99");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(topics(page)).toBeVisible();

  await page.goto(`${lavish.url}#/lake?table=../ontologies/football.ttl`);
  await expect(page.getByRole("alert")).toContainText("the lake has no table");
});

test("without a lake, the view says how to get one", async ({ page, serve }) => {
  await serve();
  await page.keyboard.press("5");
  await expect(title(page, "This server has no lake")).toBeVisible();
  await expect(page.getByText("lavish serve --lake DIR")).toBeVisible();
});
