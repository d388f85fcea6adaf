// Bundles the page into the folder that is named, or else into web/built.
//
// There are two scripts. `app.js` is all that app.ts imports, and is part of a first visit. `teaching.js` is
// whatever else teaching.ts imports, and is fetched when it is first needed. A module that both import must
// exist once, as it may hold state, so the first script lends it to the second through a global.

import { resolve } from "node:path";
import { build } from "esbuild";

const WEB = resolve("server/mastermind_server/web");
const LENT = "mastermindLent";

const options = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["safari15", "chrome98", "firefox98"],
  logLevel: "warning",
  outdir: process.argv[2] ?? `${WEB}/built`,
};

const trial = await build({ ...options, entryPoints: [`${WEB}/app.ts`], metafile: true, write: false });
const inFirstScript = Object.keys(trial.metafile.inputs).map((path) => resolve(path));
const borrowed = new Set();

/** Replaces each module of the first script by a line that borrows it. */
const borrowing = {
  name: "borrowing",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const number = inFirstScript.indexOf(resolve(resolveDir, `${path}.ts`));
      if (number < 0) return undefined;
      borrowed.add(number);
      return { namespace: "lent", path: `${number}` };
    });
    onLoad({ filter: /./, namespace: "lent" }, ({ path }) => ({
      contents: `module.exports = ${LENT}[${path}]`,
    }));
  },
};
await build({
  ...options,
  entryPoints: [`${WEB}/teaching.ts`],
  globalName: "mastermindTeaching",
  plugins: [borrowing],
});

const numbers = [...borrowed].sort((a, b) => a - b);
const firstScript = [
  'import "./app.ts";',
  ...numbers.map((number) => `import * as lent${number} from ${JSON.stringify(inFirstScript[number])};`),
  `window.${LENT} = { ${numbers.map((number) => `${number}: lent${number}`).join(", ")} };`,
];
await build({
  ...options,
  stdin: { contents: firstScript.join("\n"), resolveDir: WEB },
  outdir: undefined,
  outfile: `${options.outdir}/app.js`,
});
await build({ ...options, entryPoints: [`${WEB}/app.css`, `${WEB}/teaching.css`] });
