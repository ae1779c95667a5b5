/* What holds for every page. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { newTab, open, PHONE, site } from "./harness.ts";

const PAGES = ["index.html", "spectrum.html", "sort.html", "paint.html"];

for (const address of PAGES) {
  test(`${address} says plainly that it needs WebGPU`, async (t) => {
    const page = await newTab(t);
    await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
    await page.goto(site + address);
    await page.getByRole("alert").getByText("Orrery needs WebGPU").waitFor();
    assert.equal(
      await page.getByRole("navigation", { name: "Tools" }).getByRole("link").count(),
      PAGES.length,
    );
  });

  test(`${address} fits a phone, and each control has a name and takes the focus`, async (t) => {
    const page = await open(t, address, PHONE);
    const overhang = await page.evaluate(() =>
      [...document.querySelectorAll(".top, .stage, .panel, body")]
        .filter((box) => box.scrollWidth > innerWidth)
        .map((box) => box.className),
    );
    assert.deepEqual(overhang, []);

    const roles =
      /^\s*- '?(button|slider|combobox|textbox|switch|checkbox|radio|spinbutton|link)\b(.*)/;
    const controls = (await page.locator("body").ariaSnapshot())
      .split("\n")
      .flatMap((line) => roles.exec(line)?.[2] ?? []);
    assert(controls.length > PAGES.length);
    assert.deepEqual(
      controls.filter((rest) => !rest.startsWith(' "')),
      [],
    );

    const unfocusable = await page.evaluate(() =>
      [...document.querySelectorAll<HTMLElement>("button, input, select, a, canvas[role]")]
        .filter((control) => control.checkVisibility() && !control.matches(":disabled"))
        .filter((control) => {
          control.focus();
          return document.activeElement !== control;
        })
        .map((control) => control.outerHTML),
    );
    assert.deepEqual(unfocusable, []);
  });
}

test("a host that knows no content type for wasm will do", async (t) => {
  const page = await newTab(t);
  await page.route("**/*.wasm", async (route) => {
    await route.fulfill({ response: await route.fetch(), contentType: "text/plain" });
  });
  await page.goto(`${site}sort.html`);
  await page.getByRole("cell", { name: "Star chart" }).waitFor();
});

test("a part that the host lacks is named", async (t) => {
  const page = await newTab(t);
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${site}sort.html`);
  await page.getByRole("alert").getByText("a part of this page is missing").waitFor();
});
