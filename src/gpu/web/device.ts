import { Failure, Status } from "../../base/web/status.ts";

const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupSizeY",
  "maxComputeWorkgroupSizeZ",
] as const;

export type Limit = (typeof RAISED_LIMITS)[number];

function allThatItHas(adapter: GPUAdapter): GPUDeviceDescriptor {
  return {
    requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
    requiredFeatures: adapter.features.has("subgroups") ? ["subgroups"] : [],
  };
}

/** The device that all of a module's contexts share, with each other and with the page. */
export class Gpu {
  readonly device: GPUDevice;
  #loss: Failure | undefined;

  /** Takes the page's own device, whose error handlers are left alone. */
  constructor(device: GPUDevice) {
    this.device = device;
    void device.lost.then(({ message }) => {
      this.#loss = new Failure(Status.gpu, `the GPU device was lost: ${message}`);
    });
  }

  /** Takes `navigator.gpu`. The baseline keeps to WebGPU's default limits and features. */
  static async open(webgpu: GPU | undefined, { baseline = false } = {}): Promise<Gpu> {
    if (!webgpu)
      throw new Failure(Status.gpu, "this browser has no WebGPU, or the page is not on HTTPS");
    const adapter = await webgpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Failure(Status.gpu, "this browser offers no GPU adapter");
    return new Gpu(await adapter.requestDevice(baseline ? {} : allThatItHas(adapter)));
  }

  get loss(): Failure | undefined {
    return this.#loss;
  }
}
