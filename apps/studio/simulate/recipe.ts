/** What `orrery run NAME --set ... --seed ...` is given: all that decides a run from its start. */
export interface Recipe {
  /** A built-in's name, or the file's. */
  name: string;
  /** A model, a pattern or a checkpoint. */
  file: Uint8Array | undefined;
  settings: ReadonlyMap<string, string>;
  /** Text, as it may have 64 bits. */
  seed: string;
}

export function withSettings(recipe: Recipe, changes: Record<string, string>): Recipe {
  const settings = new Map([...recipe.settings, ...Object.entries(changes)]);
  for (const [name, value] of Object.entries(changes)) if (value === "") settings.delete(name);
  return { ...recipe, settings };
}

/** A checkpoint is a zip archive. It has its own seed, and all settings but the live ones. */
export function isCheckpoint({ file }: Recipe): boolean {
  return file?.[0] === 0x50 && file[1] === 0x4b;
}
