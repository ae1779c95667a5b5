/** In the order of orr_perspective. */
export const PERSPECTIVES = ["usual", "slice", "history"] as const;

/** Where the camera is, in terms that hold on any screen. */
export interface Aim {
  x: number;
  y: number;
  z: number;
  /** The cells along the screen's shorter side. */
  span: number;
  yaw: number;
  pitch: number;
}

/** How a run is watched. None of it changes a cell. */
export interface View {
  /** Steps a second; 0: as fast as the GPU goes. */
  speed: number;
  perspective: (typeof PERSPECTIVES)[number];
  slice: number;
  timeRunsRight: boolean;
  /** Two colours, as "ff8800". */
  gradient: readonly [string, string] | undefined;
  /** The names of fields and species. */
  hidden: readonly string[];
  /** Undefined: the whole world, whatever the screen's size. */
  aim: Aim | undefined;
  /** The field whose spectrum is shown. */
  spectrum: string | undefined;
  /** The "species.column" that is shown sorted. */
  chart: string | undefined;
}

export const USUAL_VIEW: View = {
  speed: 0,
  perspective: "usual",
  slice: 0,
  timeRunsRight: false,
  gradient: undefined,
  hidden: [],
  aim: undefined,
  spectrum: undefined,
  chart: undefined,
};
