import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { Canvas, expect, hold, screenshot, test } from "./harness";
import { MARKUP, STAFF } from "./staff";

const at = (q: string) => `#/query?${new URLSearchParams({ q }).toString()}`;

/** The Query view, as its user sees it. */
function viewOf(page: Page) {
  const editor = page.getByRole("region", { name: "The query" }).getByRole("textbox");
  const answer = page.getByRole("region", { name: "Answer" });
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  return {
    editor,
    answer,
    button,
    canvas: new Canvas(page),
    dialog: page.getByRole("dialog"),
    count: answer.locator(".query-count"),
    column: (number: number) => answer.locator(`tbody td:nth-child(${number})`),
    hasText: (...lines: string[]) => expect(editor.locator(".cm-line")).toHaveText(lines),
    choose: async (menu: string | RegExp, item: string | RegExp) => {
      await button(menu).and(page.locator("[aria-haspopup]")).click();
      await page.getByRole("menu").getByText(item).first().click();
    },
    filter: async (feature: string, label: string, ...values: string[]) => {
      await button("Add a filter").click();
      await page.getByLabel("Feature", { exact: true }).selectOption({ label: feature });
      await page.getByLabel("Test").selectOption(label);
      for (const [index, value] of values.entries()) await page.locator("dialog input").nth(index).fill(value);
      await button("Add the filter").click();
    },
  };
}

test("clicks build a walk, and its text, SPARQL, union and rows follow", async ({ page, serve }) => {
  await serve({ at: "#/query" });
  const { canvas, hasText, button, count, column, choose, dialog, answer } = viewOf(page);
  for (const name of ["playerName", "height", "teamName"]) await canvas.click(name);
  await hasText("Player(playerName, height) -playsFor-> SportsTeam(teamName)");
  await expect(page.getByLabel("The walk as SPARQL")).toContainText("ex:playsFor ?SportsTeam");
  const union = page.getByRole("list", { name: "Conjunctive queries" }).getByRole("listitem");
  await expect(union).toHaveText(["players_v1teams_v1", "players_v2teams_v1"]);
  expect(await canvas.inside("The walk")).toEqual(["Player", "SportsTeam", "height", "playerName", "teamName"]);
  await expect(count).toHaveText("6 rows");
  await page.getByLabel("Provenance").check();
  await expect(answer.getByRole("row", { name: "Messi" }).locator(".chip")).toHaveText(["players_v2", "teams_v1"]);
  await screenshot(page, "query");
  await page.getByRole("tab", { name: "SQL" }).click();
  await button("Enlarge").click();
  await expect(dialog.getByRole("textbox", { name: "SQL" })).toContainText("SELECT");
  await screenshot(page, "query-sql");
  await page.keyboard.press("Escape");

  await choose(/playsFor/, "Optional");
  await expect(count).toHaveText("7 rows");
  await button(/^teamName/)
    .first()
    .dragTo(button("playerName").first());
  await hasText("Player -playsFor?-> SportsTeam(teamName)", "Player(playerName, height)");
  await expect(answer.getByRole("columnheader")).toHaveText(["teamName", "playerName", "height", "provenance"]);
  await choose("Order by a column", /^height descending/);
  await page.getByLabel("Limit").fill("2");
  await page.keyboard.press("Enter");
  await expect(column(2)).toHaveText(["Zlatan Ibrahimović", "Manuel Neuer"]);

  await canvas.click("height");
  await expect(page.getByText("Dropped desc(?height)")).toBeVisible();
  await hasText("Player -playsFor?-> SportsTeam(teamName)", "Player(playerName)", "limit 2");
  await page.keyboard.press("Control+z");
  await expect(column(2)).toHaveText(["Zlatan Ibrahimović", "Manuel Neuer"]);

  await button("New").click();
  for (const name of ["playerName", "leagueName"]) await canvas.click(name);
  await expect(dialog.getByRole("button", { name: /League/ })).toHaveCount(2);
  await screenshot(page, "query-choices");
  await dialog.getByRole("button", { name: /playsFor/ }).click();
  await hasText("Player(playerName) -playsFor-> SportsTeam -competesIn-> League(leagueName)");
});

test("a contour round a cycle means the same instance, until its ends may differ", async ({ page, serve }) => {
  await serve({ at: "#/query" });
  const { canvas, hasText, button, count, choose, column } = viewOf(page);
  await button("Draw").click();
  await canvas.drawAround(
    ...["playerName", "Player", "playsFor", "SportsTeam", "competesIn", "League", "heldIn", "Country", "nationality"],
  );
  await expect(page.getByText("both ways must reach the same Country")).toBeVisible();
  await expect(count).toHaveText("4 rows");
  await button("Let them differ").click();
  await expect(count).toHaveText("7 rows");

  await canvas.drawAround("playerName", "teamName");
  await hasText("Player(playerName) -playsFor-> SportsTeam(teamName)");
  await choose("playerName", "Gathered");
  await expect(column(1).filter({ hasText: "Messi" })).toContainText("Iniesta");
});

test("inherited features, a relation to itself, and columns of one name", async ({ page, serve }) => {
  await serve({ ...STAFF, at: "#/query" });
  const { canvas, hasText, button, count, filter, dialog } = viewOf(page);
  const [name, teamName] = ["http://example.org/staff#name", "http://example.org/team#name"];
  await button("Draw").click();
  await canvas.drawAround(name, "Person", "Employee");
  await hasText("Employee(name)");
  await filter("name of Employee", "ends with", "N 7");
  await canvas.click(teamName);
  await hasText("Employee(name) -worksIn-> Team(name)", 'where strends(lcase(str(?Employee_name)), lcase("N 7"))');
  await expect(count).toHaveText("1 row");

  await filter("name of Team", "is", "Team 0");
  await canvas.click("boss");
  await expect(page.getByRole("row", { name: "Person 7" })).toContainText(MARKUP);
  await canvas.click("salary");
  await dialog.getByRole("button", { name: "Add it to boss" }).click();
  await expect(page.getByRole("columnheader", { name: "boss_salary" })).toBeVisible();
  await screenshot(page, "query-inherited");
  await canvas.click("mass");
  await expect(page.getByText("No relations lead from")).toBeVisible();
  await expect(count).toHaveText("1 row");

  await button("New").click();
  await button("Write SPARQL").click();
  await canvas.click("mass");
  await hasText("ex:weight ");
});

test("filters fit the type, and keep text and digits as they are", async ({ page, serve }) => {
  await serve({ ...STAFF, at: at("Employee(id)") });
  const { button, column, filter, dialog, answer } = viewOf(page);
  const keeps = async (ids: string[], ...condition: Parameters<typeof filter>) => {
    await filter(...condition);
    await expect(column(1)).toHaveText(ids);
  };
  await keeps(["1"], "name of Employee", "is", MARKUP);
  await expect(column(2)).toHaveText(MARKUP);
  await expect(answer.locator("img")).toHaveCount(0);
  await keeps(["1"], "salary of Employee", "is", "9007199254740993.25");
  await button("salary is 9007199254740993.25").click();
  await dialog.getByLabel("Value").fill("1 || true");
  await page.keyboard.press("Enter");
  await expect(dialog).toContainText("Give a number");
  await screenshot(page, "query-filter");
  await dialog.getByLabel("Value").fill("9007199254740993.26");
  await page.keyboard.press("Enter");
  await expect(answer).toContainText("Nothing matches");

  await page.evaluate((hash) => (location.hash = hash), at("Employee(id); order by ?id"));
  await keeps(["1", "2", "3"], "seen of Employee", "is before", "2024-01-01T09:30");
  await keeps(["2"], "born of Employee", "is missing");
  await button("Remove born is missing").click();
  await keeps(["3"], "born of Employee", "is between", "1851-01-01", "1852-03-01");
  await keeps([], "active of Employee", "is false");
  await expect(answer).toContainText("Nothing matches");
});

test("an edit of a walk that is still being read changes only what it names", async ({ page, serve }) => {
  await serve({ ...STAFF, at: at("Employee(id, name)") });
  const { button, choose, count, filter, hasText } = viewOf(page);
  /** The parts on show are still those of the last text. */
  const whileReading = async (text: string, edit: () => Promise<void>) => {
    await expect(count).toBeVisible();
    const release = await hold(page, "**/api/rewrite");
    await page.evaluate((hash) => (location.hash = hash), at(text));
    await expect(count).toBeHidden();
    await edit();
    release();
  };
  const [low, high] = ["where ?id * 2 > 2", "where ?id * 2 < 20"];

  await whileReading(`Employee(id, name); ${high}; order by ?name`, () => filter("id of Employee", "is", "5"));
  await hasText("Employee(id, name)", high, "where ?id = 5", "order by ?name");
  await whileReading(`Employee(id, name); ${low}; ${high}; order by ?name`, () =>
    button("Remove ?id * 2 < 20").click(),
  );
  await hasText("Employee(id, name)", low, "order by ?name");
  await whileReading("Employee(id, name); order by ?id ?name", () => button("Do not order by ?name").click());
  await hasText("Employee(id, name)", "order by ?id");
  await whileReading("Employee(born, id, name)", () => choose("name", "Move left"));
  await hasText("Employee(born, name, id)");
  await whileReading("Team(code); order by strlen(?code), ?code", () => filter("id of Employee", "is", "5"));
  await expect(page.getByText("Employee is no longer in the walk")).toBeVisible();
  await button("code ascending").click();
  await hasText("Team(code)", "order by strlen(?code), desc(?code)");
});

test("clicks that wait for the server keep their order, and stay with their query", async ({ page, serve }) => {
  await serve({ at: "#/query" });
  const { button, canvas, dialog, editor, hasText } = viewOf(page);
  const clickWhileReading = async (text: string, ...names: string[]) => {
    const release = await hold(page, "**/api/rewrite");
    await editor.fill(text);
    for (const name of names) await canvas.click(name);
    return release;
  };
  let release = await clickWhileReading("Player(playerName)", "leagueName", "height");
  release();
  await dialog.getByRole("button", { name: /playsFor/ }).click();
  await hasText("Player(playerName, height) -playsFor-> SportsTeam -competesIn-> League(leagueName)");

  release = await clickWhileReading("Player(foot)", "height");
  await button("New").click();
  release();
  await canvas.click("rating");
  await hasText("Player(rating)");
});

test("a late reply to a save leaves the query that was opened meanwhile alone", async ({ page, serve }) => {
  const files = { "queries/a.walk": "Player(foot)\n", "queries/b.walk": "League(leagueName)\n" };
  const lavish = await serve({ files, at: "#/query?saved=a" });
  const { button, editor, hasText } = viewOf(page);
  await hasText("Player(foot)", "");
  await editor.fill("Player(rating)");
  const release = await hold(page, "**/api/queries/a");
  await button("Save").click();
  await page.evaluate(() => (location.hash = "#/query?saved=b"));
  await hasText("League(leagueName)", "");
  release();
  await expect(page.getByText("Saved queries/a.walk")).toBeVisible();
  await button("Save").click();
  await expect(page.getByText("Saved queries/b.walk")).toBeVisible();
  expect(lavish.read("queries/a.walk")).toBe("Player(rating)\n");
});

test("undoing a loss after a save gives no conflict with that save", async ({ page, serve }) => {
  const files = { "queries/a.walk": "Player(playerName, height)\norder by ?height\n" };
  const lavish = await serve({ files, at: "#/query?saved=a" });
  const { button, canvas, hasText } = viewOf(page);
  const undo = page.getByRole("log").getByRole("button", { name: "Undo" });
  await hasText("Player(playerName, height)", "order by ?height", "");
  await canvas.click("height");
  await undo.focus(); // so that it stays
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Saved queries/a.walk")).toBeVisible();
  expect(lavish.read("queries/a.walk")).toBe("Player(playerName)\n");
  await undo.click();
  await hasText("Player(playerName, height)", "order by ?height", "");
  await button("Save").click();
  await expect.poll(() => lavish.read("queries/a.walk")).toBe(files["queries/a.walk"]);
});

test("rows are paged, sorted, charted and downloaded whole", async ({ page, serve }) => {
  await serve({ ...STAFF, at: at("Employee(name, id, born?)") });
  const { button, column, count, answer, choose, editor } = viewOf(page);
  await expect(count).toHaveText("1–100 of 150 rows");
  await answer.getByRole("button", { name: "id" }).click();
  await expect(answer.getByRole("columnheader", { name: "id" })).toHaveAttribute("aria-sort", "ascending");
  await answer.getByRole("button", { name: "id" }).click();
  await expect(column(2).first()).toHaveText("150");
  await button("The next page").click();
  await expect(count).toHaveText("101–150 of 150 rows");
  await expect(column(2).first()).toHaveText("50");

  const download = page.waitForEvent("download");
  await choose("Download", /^CSV\s*$/);
  const lines = readFileSync(await (await download).path(), "utf8")
    .trimEnd()
    .split("\r\n");
  expect([lines.length, lines[1]]).toEqual([151, "Person 150,150,1999-03-01"]);

  await page.getByRole("tab", { name: "Chart" }).click();
  await expect(answer.getByRole("img", { name: "chart of id by born" }).locator("circle")).toHaveCount(149);
  await expect(answer.getByRole("img")).toContainText("1920");
  await expect(answer).toContainText("1 row lacks a value");
  await screenshot(page, "query-chart");
  await page.getByLabel("By", { exact: true }).selectOption("name");
  await expect(answer).toContainText("Only the first 100 of 150 bars");
  await editor.fill("Employee(active, id)");
  await expect(answer).toContainText("Rows with the same active are not added up");

  // While the next answer is held up, the last one must not stand in for it.
  await page.getByRole("tab", { name: "Rows" }).click();
  await page.route("**/api/query", () => {});
  const asked = page.waitForRequest(
    (request) => request.url().endsWith("/query") && request.postData()!.includes("Team"),
  );
  await editor.fill("Team(code)");
  const held = await asked;
  await expect(column(1)).toHaveCount(0);
  const cancelled = page.waitForEvent("requestfailed", (request) => request === held);
  await editor.fill("Team");
  await cancelled;
});

test("a download that breaks off is an error, and gives no file", async ({ page, serve }) => {
  await serve({ ...STAFF, flags: ["--max-result", "500000"], at: at("SELECT * { ?a ex:name ?x . ?b ex:name ?y }") });
  const downloads: unknown[] = [];
  page.on("download", (download) => downloads.push(download));
  await viewOf(page).choose("Download", /^CSV\s*$/);
  await expect(page.getByText("Nothing was downloaded: the reply was cut short")).toBeVisible();
  expect(downloads).toEqual([]);
});

test("the drawing follows the text, and keeps what it can't show", async ({ page, serve }) => {
  await serve({ at: "#/query" });
  const { canvas, hasText, editor, column } = viewOf(page);
  await editor.fill("# Tall\nPlayer(playerName, heigth)");
  await expect(page.getByRole("alert")).toContainText("Did you mean height?");
  await expect(editor.locator(".cm-lintRange-error")).toHaveText("heigth");
  await screenshot(page, "query-error");
  await canvas.click("rating");
  await expect(page.getByText("Mend the text first")).toBeVisible();

  const clauses = ['where regex(?playerName, "^[LM]") || ?height > 190', "order by strlen(?playerName)", "offset 1"];
  await editor.fill(["# Tall", "Player(playerName, height) -- SportsTeam", ...clauses].join("\n"));
  await canvas.click("teamName");
  await hasText("# Tall", "Player(playerName, height) -playsFor-> SportsTeam(teamName)", ...clauses);
  await expect(column(3)).toHaveCount(3);
  const { x, y } = await canvas.position("Player");
  await page.mouse.dblclick(x, y);
  await canvas.click("foot");
  await hasText("# Tall", "Player(playerName, height, foot) -playsFor-> SportsTeam(teamName)", ...clauses);

  const tangled = [
    "Player -playsFor?-> SportsTeam -competesIn-> League -heldIn-> Country",
    "Player -nationality-> Country",
  ];
  await editor.fill(tangled.join("\n"));
  await canvas.click("rating");
  await expect(page.getByText("only its text can express")).toBeVisible();
  await page.getByLabel("Limit").fill("3");
  await page.keyboard.press("Enter");
  await hasText(...tangled, "limit 3");
});

test("SPARQL is completed, and run when asked", async ({ page, serve }) => {
  await serve({ at: at("Player(playerName)") });
  const { button, editor, answer, count, hasText } = viewOf(page);
  await button("Edit as SPARQL").click();
  await expect(editor).toContainText("SELECT ?playerName");
  await expect(count).toHaveText("7 rows");

  const completes = async (typed: string, offered: string) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered }).click();
  };
  await editor.fill("ASK { ?someone");
  await completes(" playsF", "ex:playsFor");
  await completes(" ?team FILT", "FILTER");
  await completes(" isI", "isIRI");
  await completes("(?so", "?someone");
  await page.keyboard.type(") }");
  await hasText("ASK { ?someone ex:playsFor ?team FILTER isIRI(?someone) }");
  await expect(answer).toContainText("the answer to the text before your changes");
  await page.keyboard.press("Control+Enter");
  await expect(answer.getByRole("heading")).toHaveText("Yes");

  await editor.fill(
    "CONSTRUCT { ?team ex:called ?name } WHERE { ?team ex:teamName ?name OPTIONAL { ?team ex:nmae ?x } }",
  );
  await button("Run").click();
  await expect(count).toHaveText(/^\d triples$/);
  await expect(answer.getByRole("link", { name: "ex:called" }).first()).toBeVisible();
  await expect(answer.locator(".notices")).toContainText("ex:nmae");
  await screenshot(page, "query-sparql");
  await button("Back to drawing").click();
  await hasText("Player(playerName)");
});

test("a query is saved, shared and deleted, and a conflict loses nothing", async ({ page, serve }) => {
  const lavish = await serve({ at: "#/query?saved=players-and-teams" });
  const { button, canvas, dialog, hasText, choose, count, editor } = viewOf(page);
  const mine = "SportsTeam(teamName) <-playsFor- Player(playerName, rating)";
  await hasText("SportsTeam(teamName) <-playsFor- Player(playerName)", "");
  await canvas.click("rating");
  await hasText(mine);
  lavish.write("queries/players-and-teams.walk", "Player(foot)\n");
  await button("Save").click();
  await expect(dialog).toContainText("Player(foot)");
  await screenshot(page, "query-conflict");
  await button("Save as…").click();
  await dialog.getByLabel("Name").fill("rated");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Saved queries/rated.walk")).toBeVisible();
  expect([lavish.read("queries/rated.walk"), lavish.read("queries/players-and-teams.walk")]).toEqual([
    `${mine}\n`,
    "Player(foot)\n",
  ]);

  const awkward = 'where ?playerName != "100% + é & #?="';
  await editor.fill(`${mine}\n${awkward}`);
  // What follows a save must not depend on the list's being read again.
  await page.route("**/api/queries", () => {});
  await page.keyboard.press("Control+s");
  await expect.poll(() => lavish.read("queries/rated.walk")).toContain(awkward);
  await expect(page.locator(".query-bar .chip")).toHaveCount(0);
  await button("Share").click();
  const csv = await page.request.get(await dialog.getByLabel("As CSV", { exact: true }).inputValue());
  expect(await csv.text()).toContain("teamName,playerName,rating");
  const link = new URL(await dialog.getByLabel("This page", { exact: true }).inputValue());
  await screenshot(page, "query-share");
  await page.keyboard.press("Escape");
  await choose("More ways to save", "Delete…");
  await button("Delete").click();
  await expect(dialog).toBeHidden();
  expect(existsSync(join(lavish.root, "queries/rated.walk"))).toBe(false);
  await page.unroute("**/api/queries");

  await serve({ flags: [], at: link.hash });
  await hasText(mine, awkward);
  await expect(count).toHaveText("6 rows");
  await button("Save").click();
  await expect(dialog).toContainText("read-only");
});
