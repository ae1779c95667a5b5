/* The Paint page's tools, by mouse, pen, touch and keys. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, look, PHONE } from "./harness.ts";
import { BLUE, HEIGHT, type Point, RED, Sheet, WHITE, WIDTH } from "./paint-sheet.ts";

/** From "x,y x,y". */
function path(text: string): Point[] {
  return text.split(" ").map((pair) => pair.split(",").map(Number) as [number, number]);
}

test("every tool that paints gives the pixels that orrery paint does", async (t) => {
  const sheet = await Sheet.open(t);
  const script: object[] = [];
  const stroke = async (key: string, points: string, line: object) => {
    await sheet.keys(key);
    await sheet.drag(...path(points));
    script.push({ op: "stroke", points: path(points), color: "#c02040", ...line });
  };
  await sheet.colour("C02040");
  await sheet.enter("Softness", 50);
  await stroke("b", "10,10 60,30 20,50", { size: 12, softness: 0.5 });
  await stroke("p", "70,5 95,40 71,44", { size: 1, brush: "pencil" });
  await stroke("c", "130,30 170,45", {
    size: 60,
    softness: 0.1,
    brush: "watercolor",
    color: "#c0204099",
  });
  await stroke("e", "40,25 41,26", { size: 32, erase: true });
  await stroke("n", "5,70 90,80", { size: 4 });
  await stroke("r", "10,90 60,140", { size: 4, figure: "rectangle" });
  await sheet.keys("o");
  await sheet.page.getByLabel("Filled").check();
  await stroke("o", "70,95 120,130", { size: 4, figure: "ellipse", filled: true });

  const corners = path("140,90 190,100 160,140");
  await sheet.keys("y");
  for (const corner of [...corners, ...corners.slice(0, 1)]) await sheet.drag(corner);
  script.push({ op: "polygon", points: corners, size: 4, color: "#c02040" });

  await sheet.colour("#00f8");
  await sheet.keys("g");
  await sheet.enter("Overlap", 1);
  await sheet.drag([30, 110]);
  script.push({ op: "fill", at: [30, 110], color: "#0000ff88", tolerance: 32, grow: 1 });
  await sheet.matches(script);

  await sheet.keys("i");
  await sheet.drag([95, 112]);
  await eventually(async () => {
    assert.equal(await sheet.page.getByLabel("Colour, in hexadecimal").inputValue(), "#c02040");
  });
});

test("a stroke and a shape show while they are drawn, and each is one step to undo", async (t) => {
  const sheet = await Sheet.open(t);
  const { mouse, keyboard } = sheet.page;
  assert.ok(await sheet.button("Undo").isDisabled());
  await sheet.colour("f00");
  await sheet.hold([20, 20], [80, 20]);
  await sheet.shows([[50, 20], RED], [[110, 20], WHITE]);
  await mouse.move(...sheet.onPage([140, 20]));
  await sheet.shows([[110, 20], RED]);
  await mouse.up();

  await sheet.keys("r");
  await sheet.hold([20, 60], [180, 140]);
  await sheet.shows([[180, 100], RED]);
  await keyboard.down("Shift");
  await mouse.move(...sheet.onPage([90, 100]));
  await sheet.shows([[180, 100], WHITE], [[50, 130], RED]);
  await mouse.up();
  await keyboard.up("Shift");
  await sheet.hold([120, 60], [180, 140]);
  await sheet.shows([[180, 100], RED]);
  await keyboard.press("Escape");
  await mouse.up();
  await mouse.move(0, 0);

  await sheet.keys("Control+z");
  await sheet.shows([[50, 130], WHITE], [[180, 100], WHITE], [[50, 20], RED]);
  await sheet.keys("Control+z", "Control+z");
  await sheet.matches([]);
  await sheet.keys("Control+Shift+z");
  await sheet.shows([[50, 20], RED], [[110, 20], RED], [[50, 130], WHITE]);
  await sheet.button("Redo").click();
  await sheet.shows([[50, 130], RED]);
});

test("a pen's pressure sets size and strength, and the brush's outline follows it", async (t) => {
  const sheet = await Sheet.open(t);
  const input = await sheet.page.context().newCDPSession(sheet.page);
  const points = [
    [20, 75, 0.125],
    [70, 70, 0.25],
    [120, 80, 0.75],
    [170, 75, 1],
  ] as const;
  const pen = (type: "mousePressed" | "mouseMoved" | "mouseReleased", index: number) => {
    const [across, down, force] = points.at(index) ?? assert.fail();
    const [x, y] = sheet.onPage([across, down]);
    const held = { button: "left", buttons: 1, clickCount: 1, pointerType: "pen" } as const;
    return input.send("Input.dispatchMouseEvent", { type, x, y, force, ...held });
  };
  await sheet.colour("00f");
  await sheet.enter("Size", 40);
  await sheet.page.getByLabel("Pen pressure sets strength").check();
  await pen("mousePressed", 0);
  // Sent together, so that the browser may hand them over as one event.
  await Promise.all([1, 2, 3].map((index) => pen("mouseMoved", index)));
  await pen("mouseReleased", 3);
  await sheet.page.mouse.move(...sheet.onPage([30, 120]));
  await eventually(async () => {
    const seen = await sheet.pixels();
    assert.notDeepEqual(seen.at(50, 120), WHITE);
    assert.deepEqual([seen.at(45, 120), seen.at(55, 120)], [WHITE, WHITE]);
  });
  await sheet.page.mouse.move(0, 0);
  await sheet.shows([[20, 82], WHITE], [[170, 90], BLUE]);
  await sheet.matches([
    { op: "stroke", points, color: "#0000ff", size: 40, pressure_size: true, pressure_fade: true },
  ]);
});

test("hovering tints what a fill would take, and changes nothing", async (t) => {
  const sheet = await Sheet.open(t);
  await sheet.block("f00", [90, 0], [110, HEIGHT]);
  await sheet.colour("00f");
  await sheet.keys("g");
  const tinted = [127, 127, 255];
  await sheet.page.mouse.move(...sheet.onPage([20, 20]));
  await sheet.shows([[80, 140], tinted], [[100, 20], RED], [[150, 20], WHITE]);
  await sheet.page.mouse.move(...sheet.onPage([180, 20]));
  await sheet.shows([[80, 140], WHITE], [[150, 140], tinted]);
  await sheet.page.mouse.move(0, 0);
  await sheet.shows([[150, 140], WHITE]);
  await sheet.page.getByLabel("Like colours everywhere").check();
  await sheet.drag([20, 20]);
  await sheet.shows([[80, 140], BLUE], [[100, 20], RED], [[150, 20], BLUE]);
});

test("selections combine, are outlined, and confine painting as in a script", async (t) => {
  const sheet = await Sheet.open(t);
  const { keyboard } = sheet.page;
  const script: object[] = [];
  const select = async (key: string, figure: string, combine: string, points: string) => {
    await sheet.keys(key);
    await sheet.drag(...path(points));
    script.push({ op: "select", figure, combine, points: path(points) });
  };
  await select("m", "rectangle", "replace", "20,20 120,100");
  await eventually(async () => {
    const seen = await sheet.pixels();
    const along = (y: number) =>
      new Set(Array.from({ length: 16 }, (_, x) => String(seen.at(40 + x, y))));
    assert.deepEqual(along(20), new Set(["0,0,0", "255,255,255"]));
    assert.deepEqual([along(19).size, along(21).size], [1, 1]);
  });
  await keyboard.down("Shift");
  await select("Control", "rectangle", "add", "100,60 190,140");
  await keyboard.up("Shift");
  await sheet.page.getByLabel("Subtract from the selection").check();
  await select("j", "ellipse", "subtract", "60,40 140,110");
  await sheet.page.getByLabel("Intersect with the selection").check();
  await select("l", "polygon", "intersect", "5,5 195,30 170,145 30,120");
  for (const [name, radius] of [
    ["Grow", 6],
    ["Shrink", 2],
    ["Feather", 3],
  ] as const) {
    await sheet.enter("Radius", radius);
    await sheet.button(name).click();
    script.push({ op: `${name.toLowerCase()}_selection`, radius });
  }
  await sheet.colour("f00");
  await sheet.keys("Control+i", "Shift+F", "Escape", "w");
  await sheet.page.getByLabel("Replace the selection").check();
  await sheet.drag([2, 148]);
  await sheet.keys("Delete", "Control+d");
  await sheet.matches([
    ...script,
    { op: "invert_selection" },
    { op: "fill", at: [0, 0], color: "#ff0000", global: true },
    { op: "select_color", at: [2, 148], tolerance: 32 },
    { op: "clear" },
  ]);
});

test("pixels move, and pass through the system's clipboard both ways", async (t) => {
  const sheet = await Sheet.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await sheet.block("f00", [20, 20], [60, 50]);
  await sheet.drag([40, 10], [80, 60]);
  await sheet.keys("v");
  await sheet.hold([50, 30], [150, 30]);
  await sheet.shows([[50, 30], WHITE], [[150, 30], RED], [[30, 30], RED]);
  await sheet.page.mouse.up();
  await sheet.keys("Shift+ArrowDown", "Control+x");
  await sheet.shows([[150, 40], WHITE]);
  await eventually(async () => {
    const size = await sheet.page.evaluate(async () => {
      const [item] = await navigator.clipboard.read();
      const picture = item && (await createImageBitmap(await item.getType("image/png")));
      return [picture?.width, picture?.height];
    });
    assert.deepEqual(size, [20, 30]);
  });
  await sheet.keys("Control+v");
  await sheet.shows([[140, 30], RED], [[159, 59], RED], [[150, 29], WHITE]);
  await sheet.keys("Control+z");
  await sheet.button("Pasted").waitFor({ state: "detached" });

  await sheet.page.evaluate(async () => {
    const canvas = new OffscreenCanvas(10, 10);
    const context = canvas.getContext("2d");
    if (context) context.fillStyle = "#00f";
    context?.fillRect(0, 0, 10, 10);
    await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
  });
  await sheet.keys("Control+v");
  await sheet.shows([[WIDTH / 2, HEIGHT / 2], BLUE]);
});

test("the picker, the palette and recent colours set the colour; a bad one is refused", async (t) => {
  const sheet = await Sheet.open(t);
  const { page } = sheet;
  const digits = page.getByLabel("Colour, in hexadecimal");
  await sheet.button("#2f9e44").click();
  await sheet.drag([20, 20]);
  await sheet.colour("f00");
  await page.getByRole("slider", { name: "Hue" }).press("ArrowRight");
  assert.equal(await digits.inputValue(), "#ff0f00");
  await page.getByRole("spinbutton", { name: "Alpha" }).fill("50");
  await sheet.drag([60, 20]);
  await sheet.shows(
    [
      [20, 20],
      [47, 158, 68],
    ],
    [
      [60, 20],
      [255, 135, 127],
    ],
  );
  await sheet.colour("<b>mauve");
  await page.getByText("“<b>mauve” is no colour").waitFor();
  assert.equal(await digits.inputValue(), "#ff0f0080");
  await page.getByRole("group", { name: "Recent colours" }).getByLabel("#2f9e44").click();
  await sheet.keys("x");
  assert.equal(await digits.inputValue(), "#ffffff");
  await sheet.keys("x");
  assert.equal(await digits.inputValue(), "#2f9e44");
});

test("on a phone one finger paints, and two pan and zoom without painting", async (t) => {
  const sheet = await Sheet.open(t, PHONE);
  const { page } = sheet;
  const input = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...places: Point[]) => {
    const touchPoints = places.map((at, id) => {
      const [x, y] = sheet.onPage(at);
      return { x, y, id };
    });
    return input.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", [20, 20]);
  await touch("touchMove", [120, 40]);
  await touch("touchEnd");
  const script = [{ op: "stroke", points: path("20,20 120,40"), size: 12, color: "#1d2b53" }];
  await sheet.matches(script);

  await touch("touchStart", [80, 100]);
  await touch("touchStart", [80, 100], [120, 100]);
  await touch("touchMove", [70, 100], [130, 100]);
  await touch("touchEnd");
  await sheet.locate(1.5 * WIDTH, 1.5 * HEIGHT);
  await sheet.keys("0", "1");
  await sheet.locate(WIDTH, HEIGHT);
  await sheet.matches(script);

  for (const tab of ["Tool", "Colour", "Layers", "Selection", "Frames"]) {
    await page.getByRole("group", { name: "Panels" }).getByText(tab).tap();
    const outside = await page
      .locator("button:visible, input:visible")
      .evaluateAll((all) =>
        all
          .filter((one) => one.getBoundingClientRect().right > innerWidth)
          .map((one) => one.outerHTML),
      );
    assert.deepEqual(outside, []);
    assert.ok(await page.locator(".chosen").isVisible());
  }
});

test("the keyboard reaches the tools, the view and the help, and all controls have names", async (t) => {
  const sheet = await Sheet.open(t);
  const { page } = sheet;
  await sheet.button("Brush").press("ArrowDown");
  assert.equal(
    await page.locator(".tools [aria-pressed=true]:focus").getAttribute("aria-label"),
    "Pencil",
  );
  await sheet.keys("]", "]");
  assert.equal(await page.getByLabel("Size, exactly").inputValue(), "3");
  await sheet.keys("+");
  await sheet.locate(1.5 * WIDTH, 1.5 * HEIGHT);
  const before = await sheet.box();
  await page.keyboard.down("Space");
  await sheet.drag([50, 50], [80, 60]);
  await page.keyboard.up("Space");
  await eventually(async () => {
    assert.deepEqual(await sheet.box(), {
      ...before,
      left: before.left + 30,
      top: before.top + 10,
    });
  });
  assert.ok(await sheet.button("Undo").isDisabled());

  const roles = /^\s*- (button|slider|spinbutton|textbox|switch|radio|combobox)(?! ")/m;
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), roles);
  await sheet.keys("?");
  await page.getByRole("dialog", { name: "Shortcuts" }).getByText("Onion skin").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

test("the largest drawing is painted on whole, and a larger is refused", async (t) => {
  const sheet = await Sheet.open(t);
  const { page } = sheet;
  await sheet.button("New").click();
  await page.getByLabel("Width").fill("32769");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("dialog input:invalid").count(), 1);
  await page.keyboard.press("Escape");
  await sheet.create(32768, 32768);
  await sheet.colour("f00");
  await sheet.enter("Size", 600);
  await sheet.screen.click();
  await page.mouse.move(0, 0);
  await eventually(async () => {
    const seen = await look(sheet.screen);
    assert.deepEqual(seen.at(seen.width / 2, seen.height / 2), RED);
    assert.notDeepEqual(seen.at(seen.width / 2 + 10, seen.height / 2), RED);
  });
});
