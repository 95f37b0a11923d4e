// Usage: node build.js FILE.c writes the page as the table of server/assets.h. Without a file it makes only the types.
import { createHash } from "node:crypto";
import { buildAssets, generateTypes, writeAtomically } from "./assets.js";

/** A string compiles many times faster than a list of numbers. `?` is escaped because of trigraphs. */
function literal(data) {
  const escape = (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const lines = data.toString("latin1").match(/[^]{1,1000}/g) ?? [""];
  return lines.map((line) => `"${line.replace(/[^ -~]|["\\?]/g, escape)}"`).join("\n");
}

function row({ path, type, data }) {
  const tag = createHash("sha256").update(data).digest("hex").slice(0, 20);
  return `{ "${path}", "${type}", "\\"${tag}\\"", (const unsigned char *)\n${literal(data)}, ${data.length} },\n`;
}

const table = (
  assets,
) => `/* Made by src/server/web/tools/build.js. Its /licences.txt has the bundled packages' licences. */
#include "server/assets.h"

const Asset assets[] = {
${assets.map(row).join("")}{ 0 } };
`;

try {
  const file = process.argv[2];
  if (file) writeAtomically(file, table(await buildAssets()));
  else generateTypes();
} catch (error) {
  console.error(`error: cannot build the page: ${error.message}`);
  process.exitCode = 1;
}
