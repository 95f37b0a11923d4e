import { Canvas, expect, poll, screenshot, test } from "./harness";

test("a broken edit and a lost server are shown, and the last good graph stays", async ({ page, serve }) => {
  const lavish = await serve({ flags: [] });
  const [canvas, banner] = [new Canvas(page), page.getByRole("alert")];
  await canvas.find("Player");
  lavish.write("ontologies/more.ttl", "sc:Stadium a G:Concept .\nsc:Stadium oops");
  await expect(banner).toContainText("ontologies/more.ttl:2");
  await canvas.find("Player");
  await screenshot(page, "broken-edit");

  await lavish.stop();
  await poll(page);
  await expect(banner).toContainText("The server is out of reach");
  await canvas.find("Player");

  lavish.write("ontologies/more.ttl", "sc:Stadium a G:Concept .");
  await lavish.start([], new URL(lavish.url).port);
  await poll(page);
  await expect(banner).toBeHidden();
  await canvas.find("Stadium");

  await page.getByRole("button", { name: "New concept" }).click();
  await expect(page.getByRole("dialog", { name: "This page is read-only" })).toContainText("lavish serve --edit");
  await screenshot(page, "read-only");
});

test("the theme follows the system until one is chosen, on the canvas too", async ({ page, serve }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await serve();
  const canvas = new Canvas(page);
  const lightness = (colour: string) => Number(/\d+/.exec(colour)![0]);
  const isDark = async () => [
    lightness(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)) < 128,
    lightness((await canvas.find("Player"))[0]!.fill) < 128,
  ];
  await canvas.click("Player");
  expect(await isDark()).toEqual([true, true]);
  await screenshot(page, "graph-dark");

  await page.getByRole("button", { name: "Light theme" }).click();
  await expect.poll(isDark).toEqual([false, false]);
  await page.reload();
  expect(await isDark()).toEqual([false, false]);
  await expect.poll(() => canvas.labels("selected")).toEqual(["Player"]);
});

test("a restart asks for the new token, and keeps the page as it is", async ({ page, serve }) => {
  const lavish = await serve({ at: "#/sources?register=location" });
  await page.getByLabel("Version").fill("7");
  await lavish.stop();
  await lavish.start(["--edit"], new URL(lavish.url).port);
  await poll(page);
  await expect(page.getByRole("alert")).toContainText("has a new token");
  // As another tab would, this gets the cookie.
  await page.request.get(lavish.url);
  await poll(page);
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(page.getByLabel("Version")).toHaveValue("7");
});

test("in a narrow window the panes are as wide as it, and the rows can be read again", async ({ page, serve }) => {
  await page.setViewportSize({ width: 420, height: 800 });
  const lavish = await serve({ at: "#/query?q=League(leagueName)" });
  const answer = page.getByRole("region", { name: "Answer" });
  await expect(answer.getByRole("table")).toBeVisible();
  expect((await answer.boundingBox())!.width).toBe(420);
  await expect(page.getByRole("link", { name: "Links" })).toBeInViewport({ ratio: 1 });

  const leagues = lavish.read("wrappers/leagues/v1.json");
  lavish.write("wrappers/leagues/v1.json", leagues.replace("Premier League", "Sunday League"));
  await answer.getByRole("button", { name: "Read the sources again" }).click();
  await expect(answer).toContainText("Sunday League");
});
