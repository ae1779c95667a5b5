/* Where the tests find what `make test-web` built, and where they keep their own files. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const nativeBuild = resolve(process.env.ORRERY_BUILD ?? "build");
export const wasmFolder = join(nativeBuild, "web/tests/web/public");

export const scratch = mkdtempSync(join(tmpdir(), "orrery-"));
process.on("exit", () => {
  rmSync(scratch, { recursive: true });
});
