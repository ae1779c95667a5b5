import { Failure, Status } from "../../base/web/status.ts";
import { failureOf } from "./errors.ts";

/** Browsers need the directive that wgpu-native rejects. It shares line 1, so that lines stay. */
export function createShader(
  device: GPUDevice,
  source: string,
  usesSubgroups: boolean,
): GPUShaderModule {
  return device.createShaderModule({ code: (usesSubgroups ? "enable subgroups; " : "") + source });
}

export function describeMessage({ lineNum, message }: GPUCompilationMessage): string {
  return lineNum > 0 ? `line ${lineNum}: ${message}` : message;
}

/** What the compiler rejects is the caller's text, as it is natively. */
export async function explainShader(shader: GPUShaderModule, error: GPUError): Promise<Failure> {
  const { messages } = await shader.getCompilationInfo();
  const cause = messages.find(({ type }) => type === "error");
  return cause
    ? new Failure(Status.invalid, `a shader did not compile: ${describeMessage(cause)}`)
    : failureOf(error);
}
