// Writes the types of the protocol and of each game's wire from the server's own, so that they cannot drift apart.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { compile } from "json-schema-to-typescript";

const root = resolve(import.meta.dirname, "../../..");
const venv = resolve(root, ".venv/bin/python");
const python = process.env.FUSEFUDA_PYTHON ?? (existsSync(venv) ? venv : "python3");

/** A map with any keys says nothing of its properties, and would be taken for an empty one. */
const opened = (_, node) =>
  node?.type === "object" && !node.properties ? { additionalProperties: true, ...node } : node;
const printedBy = (...module) => JSON.parse(execFileSync(python, ["-m", ...module], { cwd: root }), opened);

async function write(file, { $defs }) {
  const options = { additionalProperties: false, unreachableDefinitions: true, format: false };
  writeFileSync(
    resolve(root, "clients/web/src", file),
    await compile({ type: "object", $defs }, "Root", options),
  );
}

await write("protocol/schema.ts", printedBy("fusefuda_protocol.schema"));
for (const [game, schema] of Object.entries(printedBy("scripts.wire_reference", "--schemas")))
  await write(`games/${game}/wire.ts`, schema);
