/* What page.h reaches: the canvases that arrays are shown on, and the pictures taken into them. */
import { Failure, Status } from "../../base/web/status.ts";
import type { Range } from "./buffer.ts";
import type { Recorder } from "./commands.ts";
import { type Handle, Handles } from "./handles.ts";

export type Source = HTMLVideoElement | HTMLCanvasElement | ImageBitmap;

// The picture's width travels as the instance's number, which spares a uniform.
const SHOW = /* wgsl */ `
@group(0) @binding(0) var<storage> pixels: array<u32>;

struct Corner {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) width: u32,
}

@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) width: u32) -> Corner {
    return Corner(vec4f(4.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0, 0.0, 1.0), width);
}

@fragment fn colour(corner: Corner) -> @location(0) vec4f {
    return vec4f(unpack4x8unorm(pixels[u32(corner.at.y) * corner.width + u32(corner.at.x)]).rgb, 1.0);
}`;

// A thread takes a pixel of a row that is as long as the array leaves for it.
const CAPTURE = /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> pixels: array<u32>;
@group(0) @binding(1) var frame: texture_2d<f32>;
@group(0) @binding(2) var blend: sampler;

@compute @workgroup_size(256)
fn capture(@builtin(global_invocation_id) at: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let size = vec2u(arrayLength(&pixels) / groups.y, groups.y);
    if at.x < size.x {
        let colour = textureSampleLevel(frame, blend, (vec2f(at.xy) + 0.5) / vec2f(size), 0.0);
        pixels[at.y * size.x + at.x] = pack4x8unorm(colour);
    }
}`;

function sizeOf(source: Source): [number, number] {
  return source instanceof HTMLVideoElement
    ? [source.videoWidth, source.videoHeight]
    : [source.width, source.height];
}

/** Serves one device. */
export class Outlets {
  readonly screens = new Handles<HTMLCanvasElement>();
  readonly sources = new Handles<Source>();
  readonly #configured = new WeakSet<HTMLCanvasElement>();
  #show: GPURenderPipeline | undefined;
  #capture: GPUComputePipeline | undefined;
  #frame: GPUTexture | undefined;

  show(recorder: Recorder, screen: Handle, pixels: Range, width: number, height: number): void {
    const canvas = this.screens.get(screen);
    const context = canvas.getContext("webgpu");
    if (!context) throw new Failure(Status.invalid, "the canvas has another kind of context");
    const format = navigator.gpu.getPreferredCanvasFormat();
    // Resizing clears a canvas, so it is done only now that there is something to show.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    recorder.submitPasses((encoder, device) => {
      if (!this.#configured.has(canvas)) context.configure({ device, format });
      this.#configured.add(canvas);
      const pipeline = (this.#show ??= showPipeline(device, format));
      const view = context.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, groupOf(device, pipeline, pixels));
      pass.draw(3, 1, 0, width);
      pass.end();
    });
  }

  capture(recorder: Recorder, handle: Handle, pixels: Range, width: number, height: number): void {
    const source = this.sources.get(handle);
    const size = sizeOf(source);
    recorder.submitPasses((encoder, device) => {
      const texture = this.#frameOf(device, ...size);
      device.queue.copyExternalImageToTexture({ source }, { texture }, size);
      const pipeline = (this.#capture ??= device.createComputePipeline({
        layout: "auto",
        compute: { module: device.createShaderModule({ code: CAPTURE }) },
      }));
      const blend = device.createSampler({ minFilter: "linear", magFilter: "linear" });
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, groupOf(device, pipeline, pixels, texture.createView(), blend));
      pass.dispatchWorkgroups(Math.ceil(width / 256), height);
      pass.end();
    });
  }

  #frameOf(device: GPUDevice, width: number, height: number): GPUTexture {
    if (this.#frame?.width === width && this.#frame.height === height) return this.#frame;
    const largest = device.limits.maxTextureDimension2D;
    if (width * height === 0) throw new Failure(Status.invalid, "the source has no picture yet");
    if (Math.max(width, height) > largest)
      throw new Failure(
        Status.limit,
        `a picture of ${width} x ${height} is past this GPU's ${largest} a side`,
      );
    this.#frame?.destroy();
    const { COPY_DST, RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
    const usage = COPY_DST | RENDER_ATTACHMENT | TEXTURE_BINDING;
    return (this.#frame = device.createTexture({
      size: [width, height],
      format: "rgba8unorm",
      usage,
    }));
  }
}

function showPipeline(device: GPUDevice, format: GPUTextureFormat): GPURenderPipeline {
  const module = device.createShaderModule({ code: SHOW });
  return device.createRenderPipeline({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
}

function groupOf(
  device: GPUDevice,
  pipeline: GPUPipelineBase,
  ...resources: GPUBindingResource[]
): GPUBindGroup {
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}
