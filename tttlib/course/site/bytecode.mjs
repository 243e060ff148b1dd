// Replaces each archive by what one of bytecode.py's functions makes of it, in Pyodide.
// Usage: node bytecode.mjs PYODIDE FUNCTION ARCHIVE ...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, name, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide();
python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));

const compiled = python.globals.get(name);
for (const archive of archives) {
  writeFileSync(archive, compiled(python.toPy(new Uint8Array(readFileSync(archive)))).toJs());
}
