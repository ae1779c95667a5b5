/* The Paint page's layers and timeline. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, look } from "./harness.ts";
import { BLUE, RED, Sheet, WHITE } from "./paint-sheet.ts";

async function lists(sheet: Sheet, names: string): Promise<void> {
  await eventually(async () => {
    const rows = await sheet.page
      .locator(".layers li")
      .evaluateAll((all) =>
        all.map(
          (row) =>
            ">".repeat(Number(row.style.getPropertyValue("--depth"))) +
            String(row.querySelector("b")?.textContent),
        ),
      );
    assert.equal(rows.join(", "), names);
  });
}

test("layers are added, named, blended, hidden, ordered, grouped and deleted", async (t) => {
  const sheet = await Sheet.open(t);
  const { page } = sheet;
  const both = [80, 50] as const;
  await sheet.block("f00", [20, 20], [100, 100]);
  await sheet.keys("Shift+N");
  await sheet.block("00f", [60, 20], [180, 100]);
  await sheet.keys("F2");
  await page.keyboard.type("<i>Sky");
  await page.keyboard.press("Enter");
  await lists(sheet, "<i>Sky, Layer 1, Paper");
  await sheet.shows([both, BLUE]);
  await eventually(async () => {
    const seen = await look(sheet.button("Layer 1").locator("canvas"));
    assert.deepEqual(seen.at(0.4 * seen.width, 0.4 * seen.height), RED);
    const paper = await look(sheet.button("Paper").locator("canvas"));
    assert.deepEqual(paper.at(paper.width / 2, paper.height / 2), WHITE);
  });

  await page.getByLabel("Blend").selectOption("Multiply");
  await sheet.shows([both, [0, 0, 0]]);
  await sheet.enter("Opacity", 50);
  await sheet.shows([both, [128, 0, 0]]);
  await sheet.enter("Offset across", 30);
  await sheet.shows(
    [both, RED],
    [
      [195, 50],
      [128, 128, 255],
    ],
  );
  await sheet.keys("Control+z", "Control+z", "Control+z");
  await sheet.button("Lower the layer").click();
  await sheet.shows([both, RED]);
  await sheet.button("Hide Layer 1").click();
  await sheet.shows([both, BLUE], [[30, 50], WHITE]);

  await sheet.keys("PageUp", "b");
  await page.locator("[aria-current]", { hasText: "Layer 1" }).waitFor();
  await sheet.drag([10, 130]);
  await page.getByText("“Layer 1” is hidden").waitFor();
  await sheet.button("Show Layer 1").click();
  await sheet.keys("Shift+G");
  await sheet.button("Paper").waitFor();
  await lists(sheet, "Group 4, Layer 1, <i>Sky, Paper");
  await sheet.keys("PageDown", "Shift+PageUp");
  await lists(sheet, "Group 4, >Layer 1, <i>Sky, Paper");
  await sheet.button("<i>Sky").dragTo(sheet.button("Group 4"));
  await lists(sheet, "Group 4, ><i>Sky, >Layer 1, Paper");
  await sheet.shows([both, BLUE], [[30, 50], RED], [[10, 130], WHITE]);
  await sheet.button("Group 4").click();
  await sheet.keys("Shift+D");
  await lists(sheet, "Group 4 copy, ><i>Sky, >Layer 1, Group 4, ><i>Sky, >Layer 1, Paper");
  await sheet.button("Delete the layer").click();
  await sheet.button("Hide Group 4").click();
  await lists(sheet, "Group 4, ><i>Sky, >Layer 1, Paper");
  await sheet.matches([]);
});

test("a drag of a layer's opacity shows at once, and is one step to undo", async (t) => {
  const sheet = await Sheet.open(t);
  const { mouse } = sheet.page;
  await sheet.block("f00", [20, 20], [100, 100]);
  const slider = sheet.page.getByRole("slider", { name: "Opacity" });
  await slider.hover();
  await mouse.down();
  await mouse.move(0, (await slider.boundingBox())?.y ?? 0, { steps: 3 });
  await sheet.shows([[50, 50], WHITE]);
  await mouse.up();
  await sheet.keys("Control+z");
  await sheet.shows([[50, 50], RED]);
});

test("a file that is no picture makes no layer, and is named", async (t) => {
  const sheet = await Sheet.open(t);
  const [chooser] = await Promise.all([
    sheet.page.waitForEvent("filechooser"),
    sheet.button("Add a picture as a layer").click(),
  ]);
  await chooser.setFiles({ name: "<b>.png", mimeType: "image/png", buffer: Buffer.from("words") });
  await sheet.page.getByRole("alert").getByText("<b>.png is no picture").waitFor();
  await lists(sheet, "Layer 1, Paper");
});

test("frames are added, timed, moved, seen through onion skin, and played", async (t) => {
  const sheet = await Sheet.open(t);
  const { page } = sheet;
  const [first, second] = [[30, 50] as const, [130, 50] as const];
  const duration = page.getByLabel("Duration of the frame").last();
  await sheet.block("f00", [20, 20], [60, 100]);
  await sheet.enter("Duration of the frame", 900);
  await sheet.keys("f");
  await sheet.block("00f", [120, 20], [160, 100]);
  await sheet.enter("Duration of the frame", 1100);
  await sheet.shows([first, WHITE], [second, BLUE]);

  await sheet.button("Onion skin").click();
  await sheet.locate(200, 150);
  await sheet.shows([first, [255, 178, 178]], [second, BLUE]);
  await sheet.button("Frame 2").press("ArrowLeft");
  await sheet.shows([first, RED], [second, [178, 178, 255]]);
  assert.equal(await duration.inputValue(), "900");

  await sheet.keys("k");
  await sheet.shows([first, WHITE], [second, BLUE]);
  await sheet.shows([first, RED], [second, WHITE]);
  await sheet.button("Stop").click();
  await sheet.shows([first, RED], [second, [178, 178, 255]]);

  await sheet.keys("Shift+O", ">", "d");
  await sheet.button("Frame 1").click();
  await page.getByText("1 of 3").waitFor();
  await sheet.locate(200, 150);
  await sheet.shows([first, WHITE], [second, BLUE]);
  assert.equal(await duration.inputValue(), "1100");
  await sheet.button("Delete the frame").click();
  await page.getByText("1 of 2").waitFor();
  await sheet.shows([first, RED], [second, WHITE]);
});
