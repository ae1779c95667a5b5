/* Has the command line draw the gallery's pictures. From the repository's root:
 *
 *     node apps/studio/simulate/make-thumbnails.ts build/orrery [ID]...
 */
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { readAddress } from "./address.ts";
import { EXHIBITS } from "./exhibits.ts";

const [program = "build/orrery", ...wanted] = process.argv.slice(2);

for (const { id, search, posesAt } of EXHIBITS) {
  const recipe = readAddress(search)?.recipe;
  if (!recipe || (wanted.length > 0 && !wanted.includes(id))) continue;
  const settings = [...recipe.settings].flatMap((setting) => ["--set", setting.join("=")]);
  const picture = join(import.meta.dirname, "thumbnails", `${id}.png`);
  const options = ["--steps", String(posesAt), "--reduce", "400", "--out", picture];
  execFileSync(program, ["run", recipe.name, ...settings, ...options], { stdio: "inherit" });
}
