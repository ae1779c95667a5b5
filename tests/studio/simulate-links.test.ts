/* The Simulate page's addresses: what they repeat, and what they refuse. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { EXHIBITS } from "../../apps/studio/simulate/exhibits.ts";
import { askNatively, runNatively } from "../web/native.ts";
import { eventually, loseDevice, newTab, ready, site, watchDevices } from "./harness.ts";
import {
  addressHas,
  agrees,
  boxAround,
  COMPACT,
  drag,
  goTo,
  openRun,
  press,
  screenOf,
  sees,
  shownHash,
  shownStep,
  type,
} from "./simulate.ts";

const SOUP = "?run=life&set.width=67&set.height=33";
const SOUP_NATIVELY = "life --set width=67 --set height=33";

test("a link runs that far, pauses, and shows the hash of orrery run", async (t) => {
  const page = await openRun(t, "?run=ants&seed=1&steps=300&set.agents=500");
  assert.equal(
    await shownHash(page),
    runNatively("ants --seed 1 --steps 300 --set agents=500").hash,
  );
  assert.equal(await shownStep(page), 300);
  await sees(screenOf(page), (pixels) => {
    assert.ok(boxAround(pixels, ([r, , b]) => b > 100 && r < 60).count > 2000, "the trail home");
  });
  await goTo(page, `${SOUP}&seed=18446744073709551615&steps=1e2&set.rule=B36/S23`);
  await agrees(page, `${SOUP_NATIVELY} --seed 18446744073709551615 --set rule=B36/S23`);
});

test("the front door plays at once on under 1 MB, and the gallery has every model", async (t) => {
  const page = await newTab(t, COMPACT);
  const fetched = new Map<string, Promise<Buffer>>();
  page.on("response", (response) => fetched.set(response.url(), response.body()));
  await page.goto(site);
  await page.waitForFunction(() => performance.getEntriesByName("first-picture").length === 1);
  await page.locator(".plot canvas").waitFor({ state: "attached" });
  await eventually(async () => {
    assert.ok((await shownStep(page)) > 1);
  });
  await press(page, "Pause");
  await sees(screenOf(page), (pixels) => {
    assert.ok(boxAround(pixels).count > 5000);
  });
  const sizes = (await Promise.all(fetched.values())).map((body) => gzipSync(body).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 1e6, sizes.join(" + "));
  assert.deepEqual(
    [...fetched.keys()].filter((url) => /editor|\.png/.test(url)),
    [],
  );

  await page.keyboard.press("g");
  const cards = page.getByRole("dialog").getByRole("link");
  const links = await cards.evaluateAll((all) => all.map((a) => (a as HTMLAnchorElement).href));
  const offered = links.map((link) => new URL(link).searchParams.get("run"));
  const { models } = askNatively("list") as { models: { name: string }[] };
  assert.deepEqual(
    models.filter(({ name }) => !offered.includes(name)),
    [],
  );
  await cards
    .first()
    .locator("img")
    .evaluate((image: HTMLImageElement) => image.decode());
  await cards.filter({ hasText: "256 rules" }).press("Enter");
  await addressHas(page, "set.rule", /^150$/);
  await page.goBack();
  await page.getByRole("heading", { name: "Life", exact: true }).waitFor();
});

test("the command line takes the settings of each built-in in the gallery", () => {
  for (const { search } of EXHIBITS) {
    const query = new URLSearchParams(search),
      name = query.get("run") ?? "";
    const settings = [...query].filter(([key]) => key.startsWith("set."));
    const flags = settings.map(([key, value]) => ` --set ${key.slice(4)}=${value}`).join("");
    if (!name.includes("/")) assert.equal(runNatively(`${name}${flags} --steps 0`).step, 0);
  }
});

test("the address follows the run, and a copied link says what it repeats", async (t) => {
  const page = await openRun(t, `${SOUP}&steps=5`);
  await shownHash(page);
  await type(page, "Seed", "7");
  await agrees(page, `${SOUP_NATIVELY} --seed 7 --steps 0`);
  await press(page, "Play");
  await addressHas(page, "steps", null);
  assert.equal(await page.locator("#hash").textContent(), "");
  await page.locator("#rate:not(:empty)").waitFor();
  await press(page, "Pause");
  const hash = await shownHash(page),
    step = await shownStep(page);
  assert.equal(hash, runNatively(`${SOUP_NATIVELY} --seed 7 --steps ${step}`).hash);
  await addressHas(page, "steps", new RegExp(`^${step}$`));
  await press(page, "Copy link");
  await page.getByText(`It repeats this run to step ${step}.`).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());

  await page.keyboard.press("b");
  await drag(page, 60, 0);
  await addressHas(page, "steps", null);
  assert.notEqual(await page.locator("#hash").textContent(), hash);
  await press(page, "Copy link");
  await page.getByText("a link cannot repeat painting").waitFor();
});

test("embed=1 is one viewer and its controls, in a frame of another page", async (t) => {
  const page = await newTab(t, COMPACT);
  const body = `<iframe width=700 height=400 src="${site}${SOUP}&steps=3&embed=1"></iframe>`;
  await page.route(`${site}host.html`, (route) =>
    route.fulfill({ contentType: "text/html", body }),
  );
  await page.goto(`${site}host.html`);
  const viewer = page.frameLocator("iframe");
  await viewer.getByRole("button", { name: "Step", exact: true }).waitFor();
  await viewer.getByText(runNatively(`${SOUP_NATIVELY} --steps 3`).hash).waitFor();
  await viewer.getByRole("button", { name: "Step", exact: true }).click();
  await viewer.getByText(runNatively(`${SOUP_NATIVELY} --steps 4`).hash).waitFor();
  assert.equal(await viewer.locator("nav, h1, :text('Gallery'), :text('Files')").count(), 0);
  assert.equal(await viewer.getByLabel("Rule").inputValue(), "B3/S23");
});

test("a bad link gets a plain message, and its words stay text", async (t) => {
  const page = await openRun(t, "?run=<img src=x>");
  const message = page.locator(".curtain");
  assert.match(await message.innerText(), /<img src=x>/);
  assert.equal(await message.locator("img").count(), 0);
  for (const [address, words] of [
    ["?run=antz", "nearest is `ants`"],
    ["?run=life&steps=-1", "steps=-1, which must be a whole number"],
    ["?run=life&steps=", "steps=, which must be a whole number"],
    ["?run=life&seed=x", "seed=x: it must be a whole number"],
    ["?run=life&set.density=2", "density=2: it must be a number from 0"],
    ["?run=life&set.densty=1", "the nearest is `density`"],
    ["?run=life&set.width=1e9&set.height=1e9", "limit"],
    ["?run=life&set.rule=%00", "must be text"],
    ["?run=life&view=1,2,0", "view=1,2,0, which must be"],
    ["?steps=3", "no run=NAME"],
    ["?run=mine.wgsl#file=eNpL", "damaged or cut short"],
  ] as const) {
    await goTo(page, address);
    await message.getByText(words).waitFor();
    assert.ok(page.url().endsWith(address));
  }
  await press(page, "Choose a model");
  await page.getByRole("link", { name: "Conway" }).click();
  await message.waitFor({ state: "hidden" });
});

test("without WebGPU the page says so", async (t) => {
  const page = await newTab(t);
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  await page.goto(site);
  await page.getByRole("heading", { name: "Orrery needs WebGPU" }).waitFor();
});

test("after a lost GPU the run can be repeated to where it was", async (t) => {
  const page = await newTab(t, COMPACT);
  await watchDevices(page);
  await page.goto(`${site}${SOUP}&steps=9`);
  await ready(page);
  await shownHash(page);
  await loseDevice(page);
  await page.getByText("repeated to step 9").waitFor();
  assert.equal(await page.locator("#hash").textContent(), "");
  await press(page, "Start again");
  await agrees(page, `${SOUP_NATIVELY} --steps 9`);
  await sees(screenOf(page), (pixels) => {
    assert.ok(boxAround(pixels).width > 300);
  });
});
