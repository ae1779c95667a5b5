/* The repository's files that a link may name, as the command line would from its root. */
import slime from "../../../examples/slime.wgsl?raw";
import lantern from "../../../patterns/lantern.rle?raw";

const EXAMPLES = new Map([
  ["examples/slime.wgsl", slime],
  ["patterns/lantern.rle", lantern],
]);

export function exampleFile(name: string): Uint8Array | undefined {
  const text = EXAMPLES.get(name);
  return text === undefined ? undefined : new TextEncoder().encode(text);
}
