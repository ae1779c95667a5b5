/* Tint, the compiler in Chromium, is stricter than wgpu-native's. It gets every shader that the
 * native tests compiled, generated ones included, from where they saved them. */
import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { create } from "webgpu";

import { Gpu } from "../../src/gpu/web/device.ts";
import { createShader, describeMessage } from "../../src/gpu/web/shader.ts";

const root = join(import.meta.dirname, "../..");
const folder = process.env.ORRERY_SHADER_DIR ?? assert.fail("ORRERY_SHADER_DIR names no folder");
const shaders = new Map(
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
);

// Dawn's null back end validates as the others do, and needs no driver.
const dawn: { gpu?: GPU } = { gpu: create(["backend=null"]) };
const { device } = await Gpu.open(dawn.gpu);
// Collecting the GPU object while its device is in use crashes Dawn; keeping it stops Node's exit.
after(() => {
  device.destroy();
  delete dawn.gpu;
});

/** A saved shader does not say what the core found, so look as it does: for a built-in's use. */
function usesSubgroups(source: string): boolean {
  const code = source.replace(/\/\/.*/g, "");
  return /\b(subgroup[A-Z]\w*|quad(Swap\w+|Broadcast))\(|@builtin\((num_)?subgroup/.test(code);
}

async function complaintsAbout(source: string): Promise<string[]> {
  device.pushErrorScope("validation");
  const shader = createShader(device, source, usesSubgroups(source));
  const error = await device.popErrorScope();
  const { messages } = await shader.getCompilationInfo();
  const complaints = messages.map(describeMessage);
  return error && complaints.length === 0 ? [error.message] : complaints;
}

test("errors and warnings are both noticed", async () => {
  assert.match(String(await complaintsAbout("\nconst a = 1 * 2 ^ 3;")), /^line 2: .*parenthes/);
  assert.match(String(await complaintsAbout("diagnostic(off, no_such_rule);")), /unrecognized/);
});

test("Tint accepts every shader", async (context) => {
  assert(shaders.size > 0, `${folder} is empty; make test fills it`);
  const complaints: string[] = [];
  for (const [name, source] of shaders)
    complaints.push(...(await complaintsAbout(source)).map((text) => `${name}: ${text}`));
  assert.deepEqual(complaints, []);
  context.diagnostic(`${shaders.size} shaders`);
});

test("every WGSL file is part of some shader", () => {
  const files = globSync("{apps,bench,examples,models,src}/**/*.wgsl", { cwd: root });
  const lines = new Set([...shaders.values()].flatMap((source) => source.split("\n")));
  // Unrolling rewrites a file's body, but not the comment that it opens with.
  const opening = (file: string) => readFileSync(join(root, file), "utf8").split("\n")[0] ?? "";
  const openings = new Set(files.map(opening).filter((line) => /^\/\/.*\w/.test(line)));
  assert(files.length > 0);
  assert.equal(openings.size, files.length, "each file must open with a comment of its own");
  assert.deepEqual(
    files.filter((file) => !lines.has(opening(file))),
    [],
  );
});
