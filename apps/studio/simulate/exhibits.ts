/** One of the gallery's runs. Its settings are in its address, so that a link means what it says. */
export interface Exhibit {
  /** Names its thumbnail. */
  id: string;
  title: string;
  summary: string;
  search: string;
  /** The step at which make-thumbnails.ts takes its picture. */
  posesAt: number;
}

export const FIRST_EXHIBIT: Exhibit = {
  id: "slime",
  title: "Slime mould",
  summary: "Specks that follow each other's scent weave a network",
  search: "?run=examples/slime.wgsl&speed=60",
  posesAt: 300,
};

/** Comes first where the browser has only a CPU to offer. */
export const LIGHT_EXHIBIT: Exhibit = {
  id: "life",
  title: "Life",
  summary: "Conway's rule, or any like it, on a random soup",
  search: "?run=life&set.width=256&set.height=256&speed=30&gradient=5eead4,c084fc",
  posesAt: 40,
};

export const EXHIBITS: readonly Exhibit[] = [
  FIRST_EXHIBIT,
  {
    id: "ants",
    title: "Ants",
    summary: "A colony finds food, and a way round any wall that you paint",
    search: "?run=ants&speed=240",
    posesAt: 2200,
  },
  {
    id: "gray-scott",
    title: "Gray–Scott",
    summary: "Two chemicals react and diffuse into spots, stripes and mazes",
    search: "?run=gray-scott&set.feed=0.037&speed=1000",
    posesAt: 4500,
  },
  {
    id: "boids",
    title: "Boids",
    summary: "Flocks from separation, alignment and cohesion",
    search:
      "?run=boids&set.width=600&set.height=600&set.agents=4000&set.visual_range=24" +
      "&set.protected_range=5&set.min_speed=1.5&set.max_speed=3&speed=60",
    posesAt: 300,
  },
  LIGHT_EXHIBIT,
  {
    id: "lantern",
    title: "Lantern",
    summary: "A small seed blooms on the unbounded plane, under Star Wars",
    search: "?run=patterns/lantern.rle&speed=30&view=8,8,320",
    posesAt: 110,
  },
  {
    id: "elementary",
    title: "Elementary",
    summary: "The 256 rules on a row of cells, forward and in reverse",
    search: "?run=elementary&set.rule=150&speed=120&gradient=fbbf24,f43f5e",
    posesAt: 511,
  },
  {
    id: "life3d",
    title: "Life in 3D",
    summary: "A cube of noise condenses into clouds",
    search: "?run=life3d&set.rule=B13-14,17-19/S13-26&set.density=0.505&set.edges=dead&speed=10",
    posesAt: 14,
  },
  {
    id: "sir",
    title: "Epidemic",
    summary: "Cells that are susceptible, infected or recovered",
    search: "?run=sir&set.width=512&set.height=512&set.initial=0.00005&speed=30",
    posesAt: 75,
  },
  {
    id: "forest-fire",
    title: "Forest fire",
    summary: "Lit along one edge, it crosses once the trees are dense enough",
    search: "?run=forest-fire&set.width=256&set.height=256&set.density=0.62&speed=60",
    posesAt: 240,
  },
  {
    id: "schelling",
    title: "Schelling",
    summary: "A mild wish for like neighbours sorts two groups apart",
    search: "?run=schelling&set.width=80&set.height=80&set.agents=5500&set.threshold=4&speed=10",
    posesAt: 60,
  },
  {
    id: "wolf-sheep",
    title: "Wolves and sheep",
    summary: "Wolves eat sheep, sheep eat grass, and the grass grows back",
    search: "?run=wolf-sheep&set.width=80&set.height=80&set.sheep=640&set.wolves=200&speed=15",
    posesAt: 100,
  },
  {
    id: "flocking",
    title: "Flocking",
    summary: "Birds of one speed steer by their neighbours",
    search:
      "?run=flocking&set.agents=1500&set.speed=0.4&set.separation=0.1&set.cohesion=0.01&speed=60",
    posesAt: 300,
  },
];
