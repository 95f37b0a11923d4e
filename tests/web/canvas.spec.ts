import type { Shown } from "./canvas";
import { Canvas, expect, poll, screenshot, test } from "./harness";
import { largeOntology } from "./workspaces";

function overlaps(shown: Shown[]): string[] {
  const boxes = shown.filter(({ width }) => width > 0);
  const meet = (a: Shown, b: Shown) =>
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
  return boxes.flatMap((a, index) =>
    boxes.slice(0, index).flatMap((b) => (meet(a, b) ? `${a.label} and ${b.label}` : [])),
  );
}

test("100 concepts can be read, from afar and close up", async ({ page, serve }) => {
  await serve({ from: null, files: { "ontologies/trade.ttl": largeOntology() } });
  const canvas = new Canvas(page);
  await canvas.find("Order");
  const overview = await canvas.all();
  const concepts = overview.filter(({ kind }) => kind === "concept");
  const frame = (await canvas.element.boundingBox())!;
  await screenshot(page, "graph-large");
  expect(concepts).toHaveLength(100);
  expect(overlaps(overview)).toEqual([]);
  expect(concepts.filter(({ x, y }) => x < 0 || x > frame.width || y < frame.y || y > frame.y + frame.height)).toEqual(
    [],
  );
  // It depends on the machine's fonts: between 8 and 9 with DejaVu Sans, which is wide.
  expect(Math.min(...concepts.map(({ fontSize }) => fontSize))).toBeGreaterThan(7);

  await page.getByRole("combobox", { name: "Search the graph" }).fill("shipmentplan am");
  await expect.poll(() => canvas.labels("found")).toEqual(["ShipmentPlan"]);
  await page.getByRole("option", { name: "shipmentPlanAmount" }).click();
  expect((await canvas.find("shipmentPlanAmount"))[0]!.fontSize).toBeGreaterThan(10);
  const detail = await canvas.all();
  await screenshot(page, "graph-large-near");
  expect(detail).toHaveLength(100 + 600 + 130);
  expect(overlaps(detail)).toEqual([]);
});

test("nodes stay put through a drag, an edit, a renaming and a reload", async ({ page, serve }) => {
  const lavish = await serve();
  const canvas = new Canvas(page);
  /** From Player, in widths of Player, so that the zoom does not matter. */
  const layout = async (...names: string[]) => {
    const [player, ...others] = await canvas.find("Player", ...names);
    return others.map(({ x, y }) =>
      [x - player!.x, y - player!.y].map((by) => (by / player!.width).toFixed(2).replace("-0.00", "0.00")),
    );
  };
  const before = await layout("League");
  const league = await canvas.position("League");
  await canvas.drag(league, { x: league.x + 20, y: league.y + 20 }, { x: league.x + 30, y: league.y + 90 });
  await expect.poll(() => layout("League")).not.toEqual(before);
  const names = ["League", "leagueName", "Country", "SportsTeam", "height"];
  const dragged = await layout(...names);

  lavish.write("ontologies/more.ttl", "sc:Stadium a G:Concept ; G:hasFeature sc:seats . sc:Zone a G:Concept .");
  await poll(page);
  await canvas.find("Stadium");
  expect(await layout(...names)).toEqual(dragged);
  const stadium = await layout("Stadium", "seats");
  lavish.write("ontologies/more.ttl", "sc:Zone a G:Concept . sc:Zoo a G:Concept ; G:hasFeature sc:seats .");
  await poll(page);
  expect(await layout("Zoo", "seats")).toEqual(stadium);
  await page.reload();
  expect(await layout(...names)).toEqual(dragged);
});
