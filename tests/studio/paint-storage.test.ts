/* The Paint page keeps its work in the browser, whatever happens to the tab. */
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { Page } from "playwright-core";

import {
  eventually,
  loseDevice,
  newTab,
  open,
  ready,
  saved,
  site,
  watchDevices,
} from "./harness.ts";
import { digestOf, digestOn, fixture, notice, openFile, press, stroke } from "./paint-oracle.ts";

type Rows<Value> = [string | [string, string | number], Value][];

/** The database as JSON can hold it. A file is named among the tests', or else is its length. */
interface Contents {
  version: number;
  labels: Rows<unknown>;
  starts: Rows<{ file?: unknown; next?: number }>;
  edits: Rows<unknown>;
}

const everything = fixture("paint_files/version-1.ora");
const versionOne = () => JSON.parse(String(fixture("studio/paint-store-1.json"))) as Contents;
const linesOf = (id: string) =>
  versionOne().edits.flatMap(([key, line]) => (key[0] === id ? [String(line)] : []));

async function start(page: Page): Promise<Page> {
  await page.goto(`${site}paint.html`);
  await ready(page);
  return page;
}

async function reload(page: Page): Promise<void> {
  await page.reload();
  await ready(page);
}

/** A tab at the site, but not yet on the Paint page, whose browser has stored this. */
async function seeded(t: TestContext, contents: Contents): Promise<Page> {
  const page = await newTab(t);
  await page.route(`${site}blank`, (route) =>
    route.fulfill({ contentType: "text/html", body: "" }),
  );
  await page.goto(`${site}blank`);
  const starts: Contents["starts"] = contents.starts.map(([key, { file, ...rest }]) => [
    key,
    typeof file === "string" ? { ...rest, file: Uint8Array.from(fixture(file)) } : rest,
  ]);
  await page.evaluate(
    async ({ version, ...stores }) => {
      const request = indexedDB.open("orrery-paint", version);
      request.onupgradeneeded = () => {
        for (const [name, rows] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of rows) store.put(value, key);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    { ...contents, starts },
  );
  return page;
}

function contentsOf(page: Page): Promise<Contents> {
  return page.evaluate(async () => {
    const result = async <Value>(request: IDBRequest<Value>) => {
      await new Promise((resolve) => (request.onsuccess = resolve));
      return request.result;
    };
    const database = await result(indexedDB.open("orrery-paint"));
    const contents: Record<string, unknown> = { version: database.version };
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([
        result(store.getAllKeys()),
        result(store.getAll()),
      ]);
      contents[name] = keys.map((key, i) => [key, values[i] as unknown]);
    }
    database.close();
    const text = JSON.stringify(contents, (_, value: unknown) =>
      value instanceof Uint8Array ? value.length : value,
    );
    return JSON.parse(text) as Contents;
  });
}

const showKept = (page: Page) =>
  page.getByRole("button", { name: /^Drawings in this browser/ }).click();

test("a stroke survives a reload at once, a killed tab and a lost device", async (t) => {
  const page = await newTab(t);
  await watchDevices(page);
  await start(page);
  const blank = await digestOn(page);
  await stroke(page);
  const expected = await digestOn(page);
  assert.notEqual(expected, blank);

  await page.keyboard.press("Control+z");
  await stroke(page);
  await reload(page);
  assert.equal(await digestOn(page), expected);

  await page.keyboard.press("Control+z");
  assert.equal(await digestOn(page), blank);
  assert(await page.getByRole("button", { name: "Undo" }).isDisabled(), "the paper must stay");
  await stroke(page);
  await loseDevice(page);
  await notice(page, "Your drawing is back").waitFor();
  await ready(page);
  assert.equal(await digestOn(page), expected);

  await openFile(page, "all.ora", everything);
  await page.keyboard.press("Control+a");
  await stroke(page);
  const last = await digestOn(page);
  assert.notEqual(last, digestOf(everything));
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;
  const next = await start(await page.context().newPage());
  assert.equal(await digestOn(next), last);
  assert.equal((await contentsOf(next)).labels.length, 1);
});

test("undo reaches behind a snapshot, which otherwise takes the place of the edits", async (t) => {
  const contents = versionOne();
  for (let n = 11; n < 1011; n++) contents.edits.push([["first", n], '{"op":"choose_layer"}']);
  const page = await start(await seeded(t, contents));
  const startsOf = async () =>
    (await contentsOf(page)).starts.filter(([key]) => key[0] === "first");
  const before = await digestOn(page);
  await stroke(page);
  const after = await digestOn(page);
  assert.notEqual(after, before);
  await eventually(async () => {
    assert.equal((await startsOf()).length, 2);
  });

  await page.keyboard.press("Control+z");
  assert.equal(await digestOn(page), before);
  await reload(page);
  assert.equal(await digestOn(page), before);

  await page.keyboard.press("Control+Shift+z");
  await eventually(async () => {
    assert.equal((await startsOf()).length, 2);
  });
  await stroke(page, 30);
  const last = await digestOn(page);
  assert.notEqual(last, after);
  await reload(page);
  assert.equal(await digestOn(page), last);
  assert((await contentsOf(page)).edits.length < 20);
});

test("a store of version 1 opens, and each tab has a drawing of its own", async (t) => {
  const one = await start(await seeded(t, versionOne()));
  assert.equal(await digestOn(one), digestOf(everything, linesOf("first")));
  const two = await start(await one.context().newPage());
  const canvas = '{"op":"canvas","width":67,"height":41}';
  assert.equal(await digestOn(two), digestOf(undefined, [canvas, ...linesOf("second")]));

  await stroke(one);
  await stroke(two);
  const expected = [await digestOn(one), await digestOn(two)];
  await reload(one);
  await reload(two);
  assert.deepEqual([await digestOn(one), await digestOn(two)], expected);

  await showKept(one);
  await press(one, "Open");
  await notice(one, "open in another tab").waitFor();
  await two.close();
  await press(one, "Open");
  await one.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await digestOn(one), expected[1]);

  await showKept(one);
  await press(one, "Delete From a file");
  await press(one, "Delete");
  await eventually(async () => {
    const { labels, starts } = await contentsOf(one);
    assert.deepEqual(
      [...labels, ...starts].map(([key]) => key),
      ["second", ["second", "origin"]],
    );
  });
});

test("a newer or damaged store is left untouched, and painting goes on", async (t) => {
  const damaged = versionOne();
  damaged.edits[2] = [["first", 9], '{"op":"stro'];
  const cases = [
    [{ ...versionOne(), version: 2 }, /from a newer Orrery/],
    [damaged, /“From a file” cannot be brought back .* line 3/],
    [{ ...versionOne(), starts: [] }, /beginning is missing/],
  ] as const satisfies [Contents, RegExp][];
  for (const [contents, message] of cases) {
    const page = await seeded(t, contents);
    const before = await contentsOf(page);
    await start(page);
    await notice(page, message).waitFor();
    const blank = await digestOn(page);
    await stroke(page);
    assert.notEqual(await digestOn(page), blank);
    const after = await contentsOf(page);
    for (const name of ["labels", "starts", "edits"] as const)
      assert.deepEqual(
        after[name].filter(([key]) => /first|second/.test(JSON.stringify(key))),
        before[name],
      );
    assert.equal(after.version, before.version);
    await page.close();
  }
});

test("a full store says so, and catches up when there is room", async (t) => {
  const page = await open(t, "paint.html");
  await page.locator("[data-keeping=kept]").waitFor();
  await page.evaluate(() => {
    const put = Reflect.get(IDBObjectStore.prototype, "put");
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    addEventListener("make-room", () => (IDBObjectStore.prototype.put = put));
  });
  await openFile(page, "all.ora", everything);
  await notice(page, "storage is full").waitFor();
  await page.keyboard.press("Control+a");
  await stroke(page);
  const expected = await digestOn(page);
  assert.equal(await page.locator("[data-keeping]").textContent(), "Not saved");

  await page.evaluate(() => dispatchEvent(new Event("make-room")));
  await page.locator("[data-keeping=kept]").waitFor({ state: "attached" });
  await reload(page);
  assert.equal(await digestOn(page), expected);
  assert.equal((await contentsOf(page)).labels.length, 1);
});

test("with the store refused and the device lost, the work can still be saved", async (t) => {
  const page = await newTab(t);
  await watchDevices(page);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("access is denied", "SecurityError");
    };
  });
  await start(page);
  await notice(page, "refuses to store").waitFor();
  await stroke(page);
  const expected = await digestOn(page);
  await loseDevice(page);
  const { content } = await saved(page, () => press(page, "Save as .ora"));
  assert.equal(digestOf(content), expected);
});
