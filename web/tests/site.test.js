// The gallery, the playground, links, exported pages and videos.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import * as browser from "./browser.js";
import { carom, run, scratch, web } from "./program.js";

const { address, assertAccessible, pageTest, property, report, saved, until, untilColor } = browser;
browser.useBrowser();

const redBall = '[[balls]]\nradius = 100\ncolor = "#ff0000"\n';
const linkTo = (text, seed = "") =>
  address(`playground.html#v=1&seed=${seed}&scene=${deflateSync(text).toString("base64url")}`);

const sceneOf = (page) => page.locator("#scene");
const editorOf = (page) => page.locator(".cm-content");
const button = (page, name) => page.getByRole("button", { name, exact: true });
const textIn = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const untilText = (page, text) => until(async () => (await textIn(page)) === text);

async function write(page, text) {
  await editorOf(page).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
  await until(async () => (await property(sceneOf(page), "text")) === text);
}

async function openPlayground(page, text) {
  await page.goto(address("playground.html"));
  await until(() => property(sceneOf(page), "phase"));
  if (text) await write(page, text);
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], fileName));
      return transfer;
    },
    [name, [...bytes]],
  );
  await editorOf(page).dispatchEvent("drop", { dataTransfer });
}

for (const [look, options, headline] of [
  ["light, on a desktop, in English", {}, /bounces/],
  [
    "dark, on a phone, in Chinese",
    { ...browser.phone, colorScheme: "dark", locale: "zh-CN" },
    /弹/,
  ],
]) {
  pageTest(
    `every page is accessible and fits: ${look}`,
    async (page) => {
      const assertSound = async () => {
        await assertAccessible(page);
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          page.viewportSize().width,
        );
      };
      await page.goto(address(""));
      await page.locator(".card").first().waitFor();
      assert.match(await page.locator("h1").innerText(), headline);
      const links = await page
        .locator(".card")
        .evaluateAll((cards) => cards.map(({ hash }) => hash.slice(1)));
      assert.deepEqual(links, carom("list").match(/^\S+/gm));
      await page
        .locator("carom-scene")
        .evaluateAll((all) => Promise.all(all.map((each) => each.ready)));
      await assertSound();
      await page.locator('.card[href$="#marbles"]').click();
      await page.locator("#names").waitFor();
      await assertSound();
      await page.locator("#edit").click();
      await until(() => property(sceneOf(page), "phase"));
      await write(page, "[[balls]]\nradios = 1");
      await page.locator("#problems button").waitFor();
      await assertSound();
      await page.locator("#share").click();
      await page.locator("#link").waitFor();
      await assertSound();
    },
    { ...options, reducedMotion: "reduce" },
  );
}

pageTest("names that are typed in the page race, and the language is remembered", async (page) => {
  await page.goto(address("play.html#marbles"));
  await page.getByLabel("Names").fill("Ann\n小明\n<b>");
  await button(page, "Start with these names").click();
  const knobs = await property(sceneOf(page), "knobs");
  assert.deepEqual(knobs.find(({ kind }) => kind === "words").value, ["Ann", "小明", "<b>"]);
  assert.equal((await report(sceneOf(page))).balls.length, 3);
  await button(page, "中文").click();
  await page.reload();
  await button(page, "用这份名单开始").waitFor();
});

pageTest(
  "an edit restarts the scene, an error is underlined, and the draft stays",
  async (page) => {
    await openPlayground(page, redBall);
    await untilColor(sceneOf(page), 0.5, 0.5, "#ff0000");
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
  await choose('\ndo = "ball.ra', "radius");
  const completed = '[[walls]]\nshape = "ring"\n[[rules]]\non = "ball escapes"\ndo = "ball.radius"';
  assert.equal(await textIn(page), `# Completed\n${completed}`);
});

pageTest("a file is opened and saved, and a dropped picture outlasts a reload", async (page) => {
  await openPlayground(page);
  const open = (buffer) =>
    page.locator("#picker").setInputFiles({ name: "球.toml", mimeType: "text/plain", buffer });
  await open(Buffer.from("# \xc7\xf2", "latin1"));
  await page.getByText("not UTF-8").waitFor();
  await open(Buffer.from(`\ufeff${redBall.replaceAll("\n", "\r\n")}`));
  await untilText(page, redBall);
  await drop(page, "face.png", browser.pictureOf("#00ff00"));
  await button(page, "face.png").click();
  const file = await saved(page, () => button(page, "Save").click());
  assert.equal(file.name, "球.toml");
  assert.equal(file.bytes.toString(), redBall.replace("\n", '\npicture = "face.png"\n'));
  await untilColor(sceneOf(page), 0.5, 0.5, "#00ff00");
  await page.reload();
  await untilColor(sceneOf(page), 0.5, 0.5, "#00ff00");
});

pageTest("a share link brings the same scene and seed, and spares the draft", async (page) => {
  const text = '# 球 😀\n[[balls]]\ncount = 5\nat = "random"';
  await openPlayground(page, text);
  const { balls } = await report(sceneOf(page));
  await button(page, "Share").click();
  const link = await until(() => page.getByLabel("Link").inputValue());
  await page.keyboard.press("Escape");
  await write(page, "# mine");

  const other = await page.context().newPage();
  await other.goto(link);
  await untilText(other, text);
  assert.deepEqual((await report(sceneOf(other))).balls, balls);
  await write(other, "# theirs, changed");
  for (const [tab, kept] of [
    [page, "# mine"],
    [other, "# theirs, changed"],
  ]) {
    await tab.reload();
    await untilText(tab, kept);
  }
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

pageTest("a heavy scene cannot freeze the editor", async (page) => {
  const heavy = `[world]\nsize = [4000, 4000]\ngravity = 900
    [[balls]]\ncount = 200000\nradius = 2\nat = "random"\nspeed = 9000
    [[rules]]\non = "ball hits ball"\ndo = "all ball.radius += 0.001"`;
  await page.goto(linkTo(heavy));
  await until(() => property(sceneOf(page), "phase"));
  assert.equal(page.workers().length, 1);
  await write(page, redBall);
  await untilColor(sceneOf(page), 0.5, 0.5, "#ff0000");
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
  await page.getByLabel("Size").selectOption("640x360");
  await page.getByLabel("Seconds").fill("1");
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
