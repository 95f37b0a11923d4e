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
