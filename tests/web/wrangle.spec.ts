import type { Page } from "@playwright/test";
import { expect, poll, screenshot, test } from "./harness";

const TARGET = "price, street, city, postcode, type, bedrooms, crimerank";
const SOURCES = ["data/homefinder.csv", "data/movewell.json", "data/deprivation.csv"];
const CONTEXT = ["--reference", "data/addresses.csv", "--examples", "data/surveyed.csv"];
const HOMES = {
  from: "examples/real-estate",
  commands: [["wrangle", "--name", "homes", "--target", TARGET, "--from", ...SOURCES, ...CONTEXT]],
  at: "#/wrangle",
};

const MARKUP = "<img src=x onerror=alert(1)>";
const SHOPS = { "shops.csv": `id,name,town\na/1,${MARKUP},Ulm\nb,Kettle,Bonn\nc,Juniper,Gera\n` };
const WRANGLE_SHOPS = ["wrangle", "--target", "name, town", "--from", "shops.csv"];

const rowOf = (page: Page, id: string) => page.getByRole("grid").locator("tr", { hasText: id });
const bedrooms = (page: Page, id: string) => rowOf(page, `homefinder:${id}`).getByRole("gridcell").nth(5);
const selection = (page: Page) => page.getByRole("region", { name: "Selection" });
const result = (page: Page) => page.getByRole("region", { name: "Result" });
const table = (page: Page, name: string) => page.getByRole("table", { name });
const open = (page: Page, name: string) => page.getByRole("tab", { name }).click();

test("feedback on two values mends others, and can be taken back", async ({ page, serve }) => {
  await serve(HOMES);
  await bedrooms(page, "H1145").click();
  await expect(selection(page)).toContainText("in data/homefinder.csv");
  await expect(bedrooms(page, "H1025")).toHaveText("13");
  await screenshot(page, "wrangle");
  await page.getByRole("button", { name: "Wrong" }).click();
  await expect(bedrooms(page, "H1145")).toHaveClass(/changed/);

  await bedrooms(page, "H1007").click();
  await page.getByRole("button", { name: "Wrong" }).click();
  await expect(result(page).getByRole("status")).toContainText(/\d\d values changed/);
  await expect(bedrooms(page, "H1025")).not.toHaveText("13");
  await expect(bedrooms(page, "H1025")).toHaveAttribute("title", "It was 13");
  await expect(table(page, "Metrics").getByRole("row", { name: "result bedrooms" })).toContainText(/[+−]\d/);
  await open(page, "Feedback");
  await screenshot(page, "wrangle-feedback");

  await open(page, "Changes");
  await table(page, "Changes").getByText("homefinder:H1025").click();
  await expect(selection(page)).toContainText("bedrooms of homefinder:H1025");
  await page.getByRole("button", { name: /^Forget .*H1007/ }).click();
  await expect(bedrooms(page, "H1025")).toHaveText("13");

  await open(page, "Trace");
  await expect(table(page, "Trace")).toContainText("mapping-evaluation");
  await rowOf(page, "H1025").getByRole("rowheader").click();
  await expect(selection(page).getByRole("heading", { name: "postcode" })).toBeVisible();
  await screenshot(page, "wrangle-trace");
});

test("a priority selects another mapping, and a contradiction is told", async ({ page, serve }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await serve({ ...HOMES, at: "#/wrangle?tab=mappings&hints=priorities" });
  const selected = table(page, "Mappings").locator("tr[aria-current] td").first();
  const before = await selected.textContent();
  const add = async (more: string[], less: string[]) => {
    await page.getByRole("button", { name: "Add a priority" }).click();
    await page.getByLabel("Comparison").selectOption("is very strongly more important than");
    for (const [label, [criterion, column]] of Object.entries({ First: more, Second: less })) {
      await page.getByLabel(`${label} criterion`).selectOption(criterion!);
      if (column) await page.getByLabel(`${label} column`).selectOption(column);
    }
    await page.getByRole("button", { name: "Add", exact: true }).click();
  };
  await add(["completeness", "crimerank"], ["accuracy", "type"]);
  await expect(selected).not.toHaveText(before!);
  await expect(page.getByRole("region", { name: "Weights" })).toContainText("completeness of crimerank");

  await add(["accuracy", "type"], ["relevance"]);
  await add(["relevance"], ["completeness", "crimerank"]);
  await expect(result(page)).toContainText("contradict");
  await expect(page.getByRole("region", { name: "Priorities" }).getByRole("listitem")).toHaveCount(3);
  await screenshot(page, "wrangle-priorities");
});

test("the page follows the command, and the keys give feedback", async ({ page, serve }) => {
  const lavish = await serve({ from: null, files: SHOPS });
  await page.keyboard.press("6");
  await expect(page.getByText("lavish wrangle --target")).toBeVisible();
  await screenshot(page, "wrangle-empty");
  lavish.run(...WRANGLE_SHOPS);
  await poll(page);
  await expect(rowOf(page, "shops:a/1")).toContainText(MARKUP);

  for (const key of ["g", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(selection(page)).toContainText("name of shops:b");
  await page.keyboard.press("c");
  await page.getByLabel("The right value").fill("Copper Kettle");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("gridcell", { name: "Copper Kettle" })).toBeFocused();

  await open(page, "Feedback");
  lavish.run("wrangle", "feedback", "shops:c", "--right");
  await poll(page);
  await expect(page.getByRole("region", { name: "Feedback given" })).toContainText("shops:c");
});

test("a read-only page explains values, and takes no feedback", async ({ page, serve }) => {
  await serve({ from: null, files: SHOPS, commands: [WRANGLE_SHOPS], flags: [], at: "#/wrangle?row=shops:b" });
  await expect(selection(page)).toContainText("town in shops.csv");
  await page.keyboard.press("n");
  await expect(page.getByRole("dialog", { name: "This page is read-only" })).toBeVisible();
});
