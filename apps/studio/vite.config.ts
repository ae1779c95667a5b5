/* Builds the static site. ORRERY_BUILD is the folder that make builds in, and ORRERY_PAGES, if set,
 * names the only pages to build, as in "index sort". */
import { join, resolve } from "node:path";

import { defineConfig, type HtmlTagDescriptor } from "vite";

const build = resolve(process.env.ORRERY_BUILD ?? "build");
const pages = (process.env.ORRERY_PAGES ?? "index spectrum sort paint").split(" ");

// The browser itself sees to it that nothing comes from elsewhere.
const POLICY = [
  "default-src 'self' data: blob:",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
].join("; ");

const head: HtmlTagDescriptor[] = [
  { tag: "meta", attrs: { charset: "utf-8" } },
  { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  { tag: "meta", attrs: { name: "viewport", content: "width=device-width, initial-scale=1" } },
  { tag: "meta", attrs: { name: "color-scheme", content: "dark" } },
  { tag: "meta", attrs: { name: "theme-color", content: "#13161e" } },
  { tag: "link", attrs: { rel: "icon", href: "./shared/logo.svg" } },
];

export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  appType: "mpa",
  logLevel: "warn",
  resolve: { alias: { "@wasm": join(build, "web/apps/studio") } },
  plugins: [{ name: "common-head", transformIndexHtml: { order: "pre", handler: () => head } }],
  build: {
    outDir: join(build, "studio"),
    emptyOutDir: true,
    license: { fileName: "licences.md" },
    rolldownOptions: { input: pages.map((page) => join(import.meta.dirname, `${page}.html`)) },
  },
});
