// Merges src/server/openapi/*.yaml into one document, and writes the API's types and routes as TypeScript.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";

/** Paths and components merge by name. Anything that two files define is an error. */
function merge(into, from, depth, where) {
  for (const [name, value] of Object.entries(from)) {
    const levels = depth ?? { paths: 2, components: 2 }[name] ?? 0;
    if (levels > 0) merge((into[name] ??= {}), value, levels - 1, `${where} ${name}`);
    else if (name in into) throw new Error(`${where} ${name} is defined twice`);
    else into[name] = value;
  }
}

export function readDocument(folder) {
  const document = { openapi: undefined, info: undefined };
  const merged = {};
  for (const file of readdirSync(folder).sort()) {
    if (file.endsWith(".yaml")) merge(merged, parse(readFileSync(join(folder, file), "utf8")), undefined, `${file}:`);
  }
  return Object.assign(document, merged);
}

const lastPart = (reference) => reference.split("/").pop();
const comment = (text) => (text ? `/** ${text.replaceAll("*/", "*\\/")} */ ` : "");

function objectType({ properties = {}, required = [], additionalProperties: others }) {
  const members = Object.entries(properties).map(
    ([name, schema]) =>
      `\n  ${comment(schema.description)}${JSON.stringify(name)}${required.includes(name) ? "" : "?"}: ${typeOf(schema)};`,
  );
  if (others || members.length === 0) members.push(`\n  [name: string]: ${typeOf(others ?? true)};`);
  return `{${members.join("")}\n}`;
}

function typeOf(schema) {
  if (schema === true) return "unknown";
  if (schema.$ref) return lastPart(schema.$ref);
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.oneOf ?? schema.anyOf) return (schema.oneOf ?? schema.anyOf).map(typeOf).join(" | ");
  if (schema.allOf) return schema.allOf.map((part) => `(${typeOf(part)})`).join(" & ");
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeOf({ ...schema, type })).join(" | ");
  if (schema.type === "array") return `(${typeOf(schema.items ?? true)})[]`;
  if (schema.type === "object") return objectType(schema);
  return schema.type === "integer" ? "number" : (schema.type ?? "unknown");
}

function operationsOf(document) {
  const resolve = (part) => (part.$ref ? document.components.parameters[lastPart(part.$ref)] : part);
  return Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item)
      .filter(([, operation]) => operation.operationId)
      .map(([method, operation]) => ({
        ...operation,
        path,
        method: method.toUpperCase(),
        parameters: [...(item.parameters ?? []), ...(operation.parameters ?? [])].map(resolve),
        body: operation.requestBody?.content["application/json"]?.schema,
        reply: operation.responses["200"]?.content,
      })),
  );
}

/** The JSON of a reply that has no other form; anything else is a file. */
const jsonReply = ({ reply = {} }) => (Object.keys(reply).length === 1 ? reply["application/json"]?.schema : undefined);

/** An operation's input is one object, with its parameters and the members of its body. */
function signature(operation) {
  const { operationId, summary, parameters, body } = operation;
  const properties = Object.fromEntries(parameters.map((p) => [p.name, { ...p.schema, description: p.description }]));
  const required = parameters.filter((p) => p.required).map((p) => p.name);
  const parts = [parameters.length > 0 && objectType({ properties, required }), body && typeOf(body)].filter(Boolean);
  const reply = jsonReply(operation) ? typeOf(jsonReply(operation)) : "Blob";
  return `  ${comment(summary)}${operationId}: { input: ${parts.join(" & ") || "object"}; reply: ${reply} };`;
}

function route(operation) {
  const { operationId, method, path, parameters } = operation;
  const query = parameters.filter((p) => p.in === "query").map((p) => p.name);
  return [operationId, { method, path, query, isJson: Boolean(jsonReply(operation)) }];
}

export function typescriptOf(document) {
  const operations = operationsOf(document);
  return [
    "// Made from src/server/openapi by tools/openapi.js.",
    ...Object.entries(document.components.schemas).map(
      ([name, schema]) => `${comment(schema.description)}export type ${name} = ${typeOf(schema)};`,
    ),
    `export interface Operations {\n${operations.map(signature).join("\n")}\n}`,
    `export const routes = ${JSON.stringify(Object.fromEntries(operations.map(route)), null, 2)};\n`,
  ].join("\n");
}
