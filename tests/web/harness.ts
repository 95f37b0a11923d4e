// The real `lavish serve` on a temporary workspace, and a page that must stay free of errors.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, type BrowserContext, expect, type Page } from "@playwright/test";

export { Canvas } from "./canvas";
export { expect };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LAVISH = process.env.LAVISH ?? join(ROOT, "build/lavish");

interface Options {
  /** The workspace to copy, from the project's root: by default ".", which is football. Null starts empty. */
  from?: string | null;
  /** Runs `lavish init` in it. */
  isInitialized?: boolean;
  /** Further files, by their paths in the workspace. */
  files?: Record<string, string>;
  /** Arguments of `lavish`, for each time that it is to run before the server starts. */
  commands?: string[][];
  /** A folder of those, to index and to serve as its lake. */
  lake?: string;
  /** For `lavish serve`; by default --edit. */
  flags?: string[];
  /** The fragment to open, such as "#/query". */
  at?: string;
}

export class Lavish {
  readonly root: string;
  /** As printed, with the token. */
  url = "";
  stop = async () => {};

  constructor(folder: string, { from = ".", files = {}, isInitialized, commands = [], lake }: Options) {
    this.root = join(folder, from === "." ? "football" : "workspace");
    mkdirSync(isInitialized ? this.root : join(this.root, "ontologies"), { recursive: true });
    if (isInitialized) this.run("init");
    for (const part of from === null ? [] : ["ontologies", "wrappers", "queries", "links", "data"]) {
      const source = resolve(ROOT, from!, part);
      if (existsSync(source)) cpSync(source, join(this.root, part), { recursive: true });
    }
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    for (const command of commands) this.run(...command);
    if (lake) this.run("index", lake);
  }

  run(...command: string[]): void {
    execFileSync(LAVISH, command, { cwd: this.root, stdio: "pipe" });
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), "utf8");
  }

  /** By rename, so that the server never sees half of it. */
  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(`${this.root}.new`, text);
    renameSync(`${this.root}.new`, join(this.root, path));
  }

  async start(flags: string[], port = "0"): Promise<void> {
    const server = spawn(LAVISH, ["serve", "--port", port, ...flags], { cwd: this.root });
    const closed = once(server, "close");
    let messages = "";
    server.stderr.on("data", (chunk) => (messages += String(chunk)));
    this.stop = async () => {
      server.kill("SIGTERM");
      expect((await closed)[0], messages).toBe(0);
    };
    const [line] = (await Promise.race([once(createInterface(server.stdout), "line"), closed])) as unknown[];
    if (typeof line !== "string") throw new Error(`the server did not start: ${messages}`);
    this.url = line;
  }
}

/** Chromium logs every failed request, though the page handles those of the API. A 500 is a fault all the same. */
const isRefusal = (text: string, url: string) =>
  text.startsWith("Failed to load resource") && url.includes("/api/") && !text.includes("status of 500");

/** CSP violations are console errors too. */
function watchForFaults(page: Page, servers: Lavish[]): string[] {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const [text, { url }] = [message.text(), message.location()];
    if (["error", "warning"].includes(message.type()) && !isRefusal(text, url)) faults.push(`${text} (${url})`);
  });
  page.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    const isOurs = protocol === "data:" || servers.some(({ url }) => new URL(url).origin === origin);
    if (!isOurs) faults.push(`a request to another origin: ${request.url()}`);
  });
  return faults;
}

type Assets = { path: string; type: string; data: Buffer }[];

/** Takes the script and the styles from the sources, so that trying a change needs no `make`. */
async function useFreshPage(context: BrowserContext): Promise<void> {
  const tools = (await import(join(ROOT, "src/server/web/tools/assets.js"))) as { buildAssets: () => Promise<Assets> };
  for (const { path, type, data } of await tools.buildAssets()) {
    if (path.startsWith("/app."))
      await context.route(`**${path}`, (route) => route.fulfill({ contentType: type, body: data }));
  }
}

const VIEWPORT = { width: 1440, height: 900 };

/** Leaves nothing of a test behind. A worker whose test has failed is not used again. */
async function reset(page: Page): Promise<void> {
  await page.unrouteAll({ behavior: "ignoreErrors" });
  if (page.url().startsWith("http")) await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  page.removeAllListeners();
  await page.context().clearCookies();
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(VIEWPORT);
}

interface Fixtures {
  /** Starts a server, and opens its page. */
  serve: (options?: Options) => Promise<Lavish>;
}

export const test = base.extend<Fixtures, { tab: Page }>({
  // All tests share a tab, since opening a window costs Chromium more than most tests do.
  tab: [
    async ({ browser }, use) => {
      const tab = await browser.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
      tab.setDefaultTimeout(20_000);
      if (process.env.LAVISH_FRESH_PAGE) await useFreshPage(tab.context());
      await use(tab);
    },
    { scope: "worker" },
  ],
  page: ({ tab }, use) => use(tab),
  serve: async ({ page }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "lavish-web-"));
    const servers: Lavish[] = [];
    const faults = watchForFaults(page, servers);
    try {
      await use(async (options = {}) => {
        const lavish = new Lavish(join(folder, String(servers.length)), options);
        await lavish.start([...(options.flags ?? ["--edit"]), ...(options.lake ? ["--lake", options.lake] : [])]);
        servers.push(lavish);
        await page.goto(lavish.url + (options.at ?? ""));
        await expect(page.getByRole("navigation", { name: "Views" })).toBeVisible();
        return lavish;
      });
      await reset(page);
    } finally {
      await Promise.all(servers.map((lavish) => lavish.stop()));
      rmSync(folder, { recursive: true });
    }
    expect(faults).toEqual([]);
  },
});

/** Saves NAME.png, if LAVISH_SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.LAVISH_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** Has the page read the status now, as it does when its window gets the focus, and not at its next poll. */
export async function poll(page: Page): Promise<void> {
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
}

/** Keeps the next request to this URL from the server, until the function that it gives is called. */
export async function hold(page: Page, url: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(url, (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}
