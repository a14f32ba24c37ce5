// Builds the client into the server's app/static/, and each of src/games/ into that game's board/.
// The argument, if any, is the folder of the server's package.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";

const home = resolve(import.meta.dirname, "..");
const server = resolve(process.argv[2] ?? join(home, "../../server/fusefuda"));

/** A running server may be reading the folder, so each file appears whole or not at all. */
function publish(path, content) {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, content);
  renameSync(draft, path);
}

/** Builds, and gives the files made and the source files that went in. */
async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: home,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    charset: "utf8",
    loader: { ".svg": "dataurl" },
    target: ["chrome123", "firefox120", "safari17.5"],
    ...options,
  }).catch(() => process.exit(1));
  return { files: outputFiles, inputs: Object.keys(metafile.inputs) };
}

/** Wraps a board in the one function that the page calls, whose argument then stands for `#tools`. */
async function bundleBoard(game) {
  const [source, outdir] = [`src/games/${game}/`, join(server, "games", game, "board")];
  const { files, inputs } = await bundle({
    entryPoints: { board: `${source}index.tsx` },
    outdir,
    format: "cjs",
    external: ["#tools"],
    banner: { js: "export default function(hostTools){const module={},require=()=>hostTools;" },
    footer: { js: "return module.exports.default}" },
    tsconfigRaw: { compilerOptions: { jsxFactory: "hostTools.h", jsxFragmentFactory: "hostTools.Fragment" } },
  });
  // A second copy of the renderer or of the settings would not share the page's state.
  const foreign = inputs.find((input) => !input.startsWith(source));
  if (foreign)
    throw new Error(`The board of ${game} imports ${foreign}. It may use only #tools and its own files.`);
  for (const file of files) publish(file.path, file.contents);
  publish(join(outdir, "cover.svg"), readFileSync(join(home, source, "cover.svg")));
}

/** The page's script holds the common texts in English only. The server sends any other language. */
const englishOnly = {
  name: "english-only",
  setup: ({ onLoad }) =>
    onLoad({ filter: /catalogue[\\/]\w+\.json$/ }, ({ path }) => {
      const entries = Object.entries(JSON.parse(readFileSync(path, "utf8")));
      const english = Object.fromEntries(entries.map(([key, { en }]) => [key, { en }]));
      return { contents: JSON.stringify(english), loader: "json" };
    }),
};

/**
 * Each script that is fetched on demand is made to import the whole page. What the page needs at its
 * start then stays in one file, and is not cut up by which of those scripts share it.
 */
const onePageScript = {
  name: "one-page-script",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative(home, join(resolveDir, path)).replaceAll("\\", "/"), namespace: "on-demand" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({
      contents: `import "./src/main"; export * from "./${path}";`,
      resolveDir: home,
    }));
  },
};

/** Minifying drops the bundled libraries' notices, which their licences ask us to pass on. */
function notices() {
  const { dependencies } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  const bundled = [...Object.keys(dependencies).filter((name) => name !== "esbuild"), "@preact/signals-core"];
  return bundled.map((name) => {
    const folder = join(home, "node_modules", name);
    const licence = readdirSync(folder).find((file) => file.startsWith("LICENSE"));
    return `${name}\n\n${readFileSync(join(folder, licence))}`;
  });
}

await Promise.all(
  readdirSync(join(home, "src/games"))
    .filter((name) => !name.startsWith("."))
    .map(bundleBoard),
);

const outdir = join(server, "app/static");
const page = {
  entryPoints: { app: "src/main.tsx" },
  outdir,
  format: "esm",
  splitting: true,
  chunkNames: "part-[name]-[hash]",
  plugins: [englishOnly, onePageScript],
};
// The script holds its own version, so it is built once without it, to be hashed.
const hash = createHash("sha256");
for (const file of (await bundle(page)).files) hash.update(file.contents);
const version = hash.digest("hex").slice(0, 20);
const { files } = await bundle({ ...page, define: { CLIENT_VERSION: JSON.stringify(version) } });
// app.css has the styles of every part.
const shipped = files.filter(({ path }) => !/^part-.*\.css$/.test(basename(path)));
for (const file of shipped) publish(file.path, file.contents);
for (const name of readdirSync(outdir))
  if (name.startsWith("part-") && !shipped.some(({ path }) => basename(path) === name))
    rmSync(join(outdir, name), { force: true });
const worker = await bundle({ entryPoints: ["worker/service-worker.ts"], outdir, format: "iife" });
for (const file of worker.files) publish(file.path, file.contents);
publish(join(outdir, "version.txt"), version);
for (const name of readdirSync(join(home, "public")))
  publish(join(outdir, name), readFileSync(join(home, "public", name)));
// The browser need not wait for app.js to learn what that imports.
const preloads = [
  ...shipped.find(({ path }) => basename(path) === "app.js").text.matchAll(/part-[\w-]+\.js/g),
]
  .map(([name]) => `<link rel="modulepreload" href="static/${name}">`)
  .join("");
const html = readFileSync(join(home, "public/index.html"), "utf8");
publish(join(outdir, "index.html"), html.replace("<script", `${preloads}<script`));
publish(join(outdir, "licences.txt"), notices().join("\n\n"));
