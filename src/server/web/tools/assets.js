// Builds the page's files in memory.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { readDocument, typescriptOf } from "./openapi.js";

const web = dirname(dirname(fileURLToPath(import.meta.url)));
const read = (...path) => readFileSync(join(web, ...path), "utf8");

/** Builds may run at once, so none must see half a file. */
export function writeAtomically(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

/** Writes generated/api.ts, and returns the OpenAPI document that it comes from. */
export function generateTypes() {
  const document = readDocument(join(web, "../openapi"));
  writeAtomically(join(web, "generated/api.ts"), typescriptOf(document));
  return document;
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(read(folder, "package.json"));
  const file = readdirSync(join(web, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${read(folder, file).trim()}\n`;
}

function licences(inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return ["The page of Lavish includes these packages.\n", ...[...folders].sort().map(licenceOf)].join(
    `\n${"-".repeat(80)}\n`,
  );
}

/** Each asset is { path, type, data }. */
export async function buildAssets({ isForDebugging = false } = {}) {
  const document = generateTypes();
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints: { app: "src/main.tsx" },
    outdir: "out",
    write: false,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: !isForDebugging,
    sourcemap: isForDebugging && "inline",
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
  });
  const output = (name) => outputFiles.find((file) => file.path.endsWith(name)).text;
  return [
    ["/", "text/html; charset=utf-8", read("index.html")],
    ["/app.js", "text/javascript; charset=utf-8", output("app.js")],
    ["/app.css", "text/css; charset=utf-8", output("app.css")],
    ["/icon.svg", "image/svg+xml", read("src/icon.svg")],
    ["/licences.txt", "text/plain; charset=utf-8", licences(Object.keys(metafile.inputs))],
    ["/api/openapi.json", "application/json", `${JSON.stringify(document, null, 1)}\n`],
  ].map(([path, type, text]) => ({ path, type, data: Buffer.from(text) }));
}
