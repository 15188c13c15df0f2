// The playground's text, drafts, links, exported pages and videos.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as browser from "./browser.js";
import { button, drop, editorOf, laid, linkTo, openPlayground, sceneOf } from "./playground.js";
import { textIn, untilText, write } from "./playground.js";
import { carom, run, scratch, web } from "./program.js";

const { address, assertAccessible, pageTest, property, report, saved, until, untilColor } = browser;
browser.useBrowser();

const redBall = '[[balls]]\nradius = 100\ncolor = "#ff0000"\n';
const boardOf = (page) => page.locator("#board");
const openFile = (page, name, text) =>
  page
    .locator("#picker")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const draftCount = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")).length);

async function shareLink(page) {
  await button(page, "Share").click();
  await page.locator("#sharing").waitFor();
  const link = await page.locator("#link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

pageTest(
  "the picture follows the text, an error is underlined, and the draft stays",
  async (page) => {
    await openPlayground(page, redBall);
    await untilColor(boardOf(page), 0.56, 0.56, "#ff0000");
    await write(page, "[[balls]]\nradios = 5");
    await page.locator("#problems").getByText('did you mean "radius"?').waitFor();
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "radios");
    await write(page, 'balls = [{ label = "😀😀", radios = 5 }]');
    await page.locator("#problems").getByText("Line 1").waitFor();
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "radios");
    await page.reload();
    await untilText(page, 'balls = [{ label = "😀😀", radios = 5 }]');
  },
);

pageTest("a damaged MIDI file is shown at its line while the scene is edited", async (page) => {
  await openPlayground(page, '[sound]\nmidi = "tune.mid"');
  await drop(page, "tune.mid", Buffer.from("MThd\0\0\0\x06\0\x01\0"));
  await page.locator("#problems").getByText("it is cut short").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), '"tune.mid"');
});

pageTest("a problem that is listed does not cover the line being typed", async (page) => {
  await openPlayground(page, `${"\n".repeat(60)}radios = 5`);
  await page.locator("#problems button").waitFor();
  await until(async () => {
    const line = await page.locator(".cm-lintRange-error").boundingBox();
    const list = await page.locator("#problems").boundingBox();
    return line.y + line.height / 2 < list.y;
  });
});

pageTest("tables, keys, values and the words of rules are completed", async (page) => {
  await openPlayground(page, "# Completed\n");
  const choose = async (typed, option) => {
    await page.keyboard.type(typed);
    await page.locator(".cm-completionLabel").getByText(option, { exact: true }).click();
  };
  await choose("[[wa", "[[walls]]");
  await choose("\nsha", "shape");
  await choose('"ri', "ring");
  await page.keyboard.press("End");
  await choose('\n[[rules]]\non = "ball esc', "escapes");
  await page.keyboard.press("End");
  await page.keyboard.type('\ndo = "ball.radi');
  await page.locator(".cm-completionLabel").getByText("radius").waitFor();
  await page.waitForTimeout(100); // a list takes no key in its first 75 ms
  await page.keyboard.press("Tab");
  const completed = '[[walls]]\nshape = "ring"\n[[rules]]\non = "ball escapes"\ndo = "ball.radius"';
  assert.equal(await textIn(page), `# Completed\n${completed}`);
});

pageTest("errors and the help of completions follow the page's language", async (page) => {
  await openPlayground(page, '[[balls]]\ncolor = "glod"\n');
  await page.getByRole("button", { name: "中文" }).click();
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type("\n");
  await page.locator("#problems").getByText("不是颜色").waitFor();
  await page.keyboard.type("fric");
  await page.getByText("库仑摩擦系数").waitFor();
});

pageTest("an export, a copy and a video that fail say so in the page's language", async (page) => {
  await page.addInitScript(() => {
    const refuse = () => Promise.reject(new TypeError("refused"));
    window.fetch = navigator.clipboard.writeText = refuse;
    // The page then draws and films by itself, where its encoder can be taken away.
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
    VideoEncoder.prototype.flush = refuse;
  });
  await openPlayground(page, redBall);
  await button(page, "中文").click();
  const toasted = (words) => page.locator("#toast").getByText(words).waitFor();
  await page.locator("#export").click();
  await toasted("无法获取“export.html”");
  await page.locator("#share").click();
  await page.locator("#copy").click();
  await page.locator("#copy").getByText("请手动复制").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#video").click();
  await page.locator("#film-size").selectOption("640x360");
  await page.locator("#film-seconds").fill("0.1");
  await page.locator("#film-start").click();
  await toasted("无法生成视频");
});

pageTest("a file is saved as it came, and a dropped picture outlasts a reload", async (page) => {
  const asOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  await openPlayground(page);
  await openFile(page, "球.toml", Buffer.from("# \xc7\xf2", "latin1"));
  await page.getByText("not UTF-8").waitFor();
  await openFile(page, "球.toml", asOnWindows(redBall));
  await untilText(page, redBall);
  await drop(page, "cat.png", browser.pictureOf("#00ff00"));
  const note = await page.locator("#toast", { hasText: "Added" }).boundingBox();
  assert.ok(note.y + note.height < (await button(page, "cat.png").boundingBox()).y);
  await page.locator("#tables").selectOption("balls.0");
  await button(page, "cat.png").click();
  await untilColor(boardOf(page), 0.51, 0.51, "#00ff00");
  await page.reload();
  await untilColor(boardOf(page), 0.51, 0.51, "#00ff00");
  const file = await saved(page, () => button(page, "Save").click());
  assert.equal(file.name, "球.toml");
  assert.equal(file.bytes.toString(), asOnWindows(`${redBall}picture = "cat.png"\n`));

  const other = await page.context().newPage();
  await other.goto(address("playground.html"));
  await button(other, "Remove cat.png").click();
  await other.getByText("plays without them").waitFor();
  await until(async () => (await draftCount(page)) === 2);
  await other.close();
  await page.reload();
  await button(page, "cat.png").waitFor();
});

pageTest("no draft goes unasked or is copied, and a reload keeps the one picked", async (page) => {
  await openPlayground(page);
  // As version 0.1 wrote them.
  await page.evaluate((text) => {
    for (let time = 1; time <= 60; time++) {
      const value = { text: `[game]\ntitle = "Old ${time}"\n${text}`, seed: "", time };
      localStorage.setItem(`carom.draft.old${time}`, JSON.stringify({ format: 1, value }));
    }
  }, redBall);
  for (const text of ["# one", "# two", "# one"]) {
    await openFile(page, `${text.slice(2)}.toml`, text);
    await untilText(page, text);
  }
  assert.equal(await draftCount(page), 62);

  await button(page, "Drafts").click();
  const old = page.getByRole("button", { name: /^Old 60/ });
  await untilColor(old.locator("canvas"), 0.5, 0.5, "#ff0000");
  page.once("dialog", (asking) => asking.dismiss());
  await button(page, "Delete one").click();
  page.once("dialog", (asking) => asking.accept());
  await button(page, "Delete two").click();
  assert.equal(await draftCount(page), 61);
  await old.click();
  await editorOf(page).getByText("Old 60").waitFor();
  await page.reload();
  await editorOf(page).getByText("Old 60").waitFor();
});

pageTest("a link and a page bring the seed and the knobs, and spare the draft", async (page) => {
  const knobs = '[game]\nknobs = { "ball.count" = "1..99", "wall.labels" = "words" }';
  const wall = '[[walls]]\nlabels = "Ann, Bo"';
  const names = ["Smith, Jo", "小明"];
  const text = `# 球 😀\n${knobs}\n${wall}\n[[balls]]\ncount = 3\nat = "random"`;
  const ballsOf = (scene) =>
    until(async () => {
      const { balls } = await report(scene);
      return balls.length > 3 && balls;
    });
  await openPlayground(page, text);
  await page.keyboard.press("F2");
  await sceneOf(page).evaluate((scene, list) => {
    scene.setKnob("wall.labels", list);
    scene.setKnob("ball.count", 47);
  }, names);
  const balls = await ballsOf(sceneOf(page));
  const link = await shareLink(page);
  const exported = await saved(page, () => button(page, "Export page").click());
  writeFileSync(join(scratch, "47.html"), exported.bytes);
  await write(page, "# mine");

  const other = await page.context().newPage();
  await other.goto(pathToFileURL(join(scratch, "47.html")).href);
  assert.deepEqual(await ballsOf(other.locator("carom-scene")), balls);
  await other.goto(link);
  await untilText(other, text);
  assert.deepEqual(await ballsOf(sceneOf(other)), balls);
  assert.deepEqual((await property(sceneOf(other), "knobs"))[1].value, names);
  await write(other, "# theirs, changed");
  await other.reload();
  await untilText(other, "# theirs, changed");

  await page.goto(link);
  await untilText(page, text);
  await page.goBack();
  await untilText(page, "# mine");
});

pageTest("Play shows a start screen that was added by an edit", async (page) => {
  await openPlayground(page, redBall);
  await button(page, "Play").click();
  await until(async () => (await property(sceneOf(page), "phase")) === "playing");
  await page.keyboard.press("F2");
  await write(page, `[game]\nintro = "Ready?"\n${redBall}`);
  await page.keyboard.press("Control+Enter");
  await until(async () => (await property(sceneOf(page), "phase")) === "start");
});

pageTest("a link that version 1 made still opens", async (page) => {
  const fragment = readFileSync(join(web, "../tests/fixtures/v1/share-link.txt"), "utf8").trim();
  await page.goto(address(fragment));
  await untilColor(sceneOf(page), 0.5, 0.5, "#ff0000");
  assert.match(await textIn(page), /红球/);
  assert.equal(await property(sceneOf(page), "currentSeed"), "42");
});

pageTest("a bad link gets a message and leaves the draft alone", async (page) => {
  await openPlayground(page, "# mine");
  for (const [link, message] of [
    [linkTo(redBall).slice(0, -5), /broken/],
    [linkTo(Buffer.alloc(100 << 20, " ")), /1 MB at most/],
    [linkTo(redBall).replace("v=1", "v=2"), /later version/],
    [linkTo(redBall, "<b>"), /broken/],
  ]) {
    await page.goto("about:blank");
    await page.goto(link);
    await page.locator("#toast", { hasText: message }).waitFor();
    await untilText(page, "# mine");
  }
});

pageTest("a link's text stays text, and makes the page fetch nothing", async (page) => {
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  const markup = "<img src=lure.png>";
  await page.goto(
    linkTo(`[game]\ntitle = "${markup}"\n[[balls]]\npicture = "lure.png"\n"${markup}" = 1`),
  );
  await page.locator("#problems").getByText(markup).first().waitFor();
  await page.locator("#problems").getByText('"lure.png"').first().waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  assert.deepEqual(
    requests.filter((url) => url.includes("lure")),
    [],
  );
});

pageTest("a link whose picture is missing plays without it, and says so", async (page) => {
  await page.goto(linkTo(`${redBall}picture = "my cat.png"`));
  await untilColor(sceneOf(page), 0.5, 0.5, "#ff0000");
  await page.getByText("plays without them").waitFor();
  assert.match(await textIn(page), /my cat/);
});

pageTest("a heavy scene freezes neither the editor nor Save video", async (page) => {
  const heavy = `[world]\nsize = [4000, 4000]\ngravity = 900
    [[balls]]\ncount = 200000\nradius = 2\nat = "random"\nspeed = 9000
    [[rules]]\non = "ball hits ball"\ndo = "all ball.radius += 0.001"`;
  await page.goto(linkTo(heavy));
  await until(() => property(sceneOf(page), "phase"));
  await button(page, "Save video").click();
  await page.locator("#film-start").click();
  await button(page, "Cancel").click();
  await write(page, redBall);
  await untilColor(sceneOf(page), 0.5, 0.5, "#ff0000");
  await button(page, "Save video").click();
  await page.getByLabel("Size", { exact: true }).selectOption("640x360");
  await page.getByLabel("Seconds, unless").fill("0.1");
  assert.ok((await saved(page, () => page.locator("#film-start").click())).bytes.length > 0);
});

pageTest(
  "the button and the command export the same page, which plays from disk on a phone",
  async (page) => {
    const title = "</script><!-- $& 球";
    const text = `[game]\ntitle = "${title}"\n${redBall}picture = "face.png"`;
    const picture = browser.pictureOf("#00ff00");
    writeFileSync(join(scratch, "face.png"), picture);
    writeFileSync(join(scratch, "game.toml"), text);
    carom("export", "game.toml", "--seed", "9", "-o", "game.html");

    await page.goto(linkTo(text, 9));
    await untilText(page, text);
    await drop(page, "face.png", picture);
    await button(page, "face.png").waitFor();
    await laid(page);
    const { bytes } = await saved(page, () => button(page, "Export page").click());
    const same = bytes.equals(readFileSync(join(scratch, "game.html")));
    assert.ok(same, "they differ; was the program built after web/dist?");

    await page.context().setOffline(true);
    await page.goto(pathToFileURL(join(scratch, "game.html")).href);
    await untilColor(page.locator("carom-scene"), 0.5, 0.53, "#00ff00");
    assert.equal(await page.title(), title);
    assert.equal(await property(page.locator("carom-scene"), "currentSeed"), "9");
    await assertAccessible(page);
  },
  browser.phone,
);

pageTest("a saved video has the scene's frames, and its sound on the bounce", async (page) => {
  // 200 px from the right edge at 400 px/s: it bounces at half a second.
  const text = `${redBall}at = [500, 300]\nvelocity = [400, 0]\n[[rules]]\non = "ball hits right"\ndo = "play pop"`;
  await page.goto(linkTo(text));
  await button(page, "Save video").click();
  await page.getByLabel("Size", { exact: true }).selectOption("640x360");
  await page.getByLabel("Seconds, unless").fill("1");
  const { name, bytes } = await saved(page, () => page.locator("#film-start").click());
  writeFileSync(join(scratch, name), bytes);
  const decoded = (file, ...flags) => {
    run("ffmpeg", ["-i", name, ...flags, file]);
    return readFileSync(join(scratch, file));
  };

  const frames = decoded(
    "frames.raw",
    ..."-s 64x36 -pix_fmt rgb24 -vsync passthrough -f rawvideo".split(" "),
  );
  const isRed = (frame, x) => frames[3 * (frame * 64 * 36 + 18 * 64 + x)] > 200;
  assert.equal(frames.length, 60 * 64 * 36 * 3);
  // The world's 800 px lie between columns 8 and 56.
  assert.deepEqual(
    [isRed(0, 38), isRed(0, 50), isRed(30, 38), isRed(30, 50)],
    [true, false, false, true],
  );

  const sound = new Float32Array(
    new Uint8Array(decoded("sound.raw", ..."-ac 1 -ar 48000 -f f32le".split(" "))).buffer,
  );
  const peak = sound.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const onset = sound.findIndex((value) => Math.abs(value) > peak / 5) / 48000;
  assert.ok(Math.abs(onset - 0.5) < 0.005, `heard at ${onset} s`);
});
