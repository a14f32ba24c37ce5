// Bundles the client into the server's static folder, or into the folder given as the argument.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

const home = resolve(import.meta.dirname, "..");
const target = resolve(process.argv[2] ?? join(home, "../../server/fusefuda/app/static"));

const { outputFiles } = await build({
  absWorkingDir: home,
  entryPoints: { app: "src/main.tsx" },
  outdir: target,
  bundle: true,
  minify: true,
  write: false,
  format: "esm",
  charset: "utf8",
  loader: { ".svg": "dataurl" },
  target: ["chrome123", "firefox120", "safari17.5"],
}).catch(() => process.exit(1));

/** A running server may be reading the folder, so each file appears whole or not at all. */
function publish(name, content) {
  const draft = join(target, `.${name}.${process.pid}`);
  writeFileSync(draft, content);
  renameSync(draft, join(target, name));
}

/** Minifying drops the bundled libraries' notices, which their licences ask us to pass on. */
function notices() {
  const { dependencies } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  const bundled = [...Object.keys(dependencies).filter((name) => name !== "esbuild"), "@preact/signals-core"];
  return bundled.map((name) => `${name}\n\n${readFileSync(join(home, "node_modules", name, "LICENSE"))}`);
}

mkdirSync(target, { recursive: true });
for (const file of outputFiles) publish(basename(file.path), file.contents);
for (const name of readdirSync(join(home, "public"))) publish(name, readFileSync(join(home, "public", name)));
publish("licences.txt", notices().join("\n\n"));
