/* Running a model again from an edited file. */
import type { Parameter } from "./library.ts";
import type { Run } from "./run.ts";
import type { Viewer } from "./viewer.ts";

export function fileNameOf({ model }: Run): string {
  return `${model.name}.wgsl`;
}

/** The controls keep their values, but where the edit changed a parameter the file has its way. */
function lastingSettings({ model, values }: Run, revised: Parameter[]): Map<string, string> {
  const termsOf = ({ name, kind, preset, low, high, choices }: Parameter) =>
    JSON.stringify([name, kind, preset, low, high, choices]);
  const unchanged = new Set(revised.map(termsOf));
  const settings = new Map<string, string>();
  for (const parameter of model.parameters) {
    const value = values.get(parameter.name) ?? parameter.preset;
    const isPreset = value === parameter.preset || Number(value) === Number(parameter.preset);
    if (!isPreset && unchanged.has(termsOf(parameter))) settings.set(parameter.name, value);
  }
  return settings;
}

/** If the text has a fault, this throws and the run goes on. */
export async function runRevised(viewer: Viewer, run: Run, text: string): Promise<void> {
  const [name, file] = [fileNameOf(run), new TextEncoder().encode(text)];
  const { parameters } = await viewer.library.call("outline", name, file);
  const recipe = { name, file, settings: lastingSettings(run, parameters), seed: run.model.seed };
  await viewer.open({ recipe, steps: undefined, view: viewer.view });
}
