// <carom-scene> in someone else's page.

import assert from "node:assert/strict";
import { writeMidi } from "midi-file";
import * as browser from "./browser.js";

const { embed, holdFrames, pageTest, play, property, report, until, untilColor } = browser;
browser.useBrowser();

/** A still red ball in the middle of a blue world. */
const dot = `
  [world]
  size = [200, 100]
  background = "#0000ff"
  [[balls]]
  radius = 30
  color = "#ff0000"`;

const drifting = `${dot}\n  speed = 50`;

/** It scores 5 each half second, and is won at the third. */
const game = `
  [game]
  title = "<b>Count</b>"
  vars = { score = 0 }
  [[paddles]]
  [[rules]]
  on = "every 0.5"
  do = "score += 5"
  [[rules]]
  on = "score >= 15"
  do = "win: <img src=x> Done"`;

const tag = (text, attributes = "") =>
  `<carom-scene ${attributes}><script type="text/toml">${text}</script></carom-scene>`;

const sizeOf = async (element) => {
  const { width, height } = await element.boundingBox();
  return [width, height];
};

pageTest("it sizes like an image", async (page) => {
  const cases = [
    ["", [200, 100]],
    ['width="400"', [400, 200]],
    ['height="50"', [100, 50]],
    ['style="width: 100px"', [100, 50]],
    ['style="height: 200px"', [400, 200]],
    ['width="1800"', [900, 450]],
    ['style="width: 80px; height: 90px"', [80, 90]],
  ];
  await embed(page, cases.map(([attributes]) => tag(dot, attributes)).join(""));
  const sizes = await Promise.all((await page.locator("carom-scene").all()).map(sizeOf));
  assert.deepEqual(
    sizes,
    cases.map(([, size]) => size),
  );
});

pageTest(
  "it is sharp on a dense screen, and may be transparent",
  async (page) => {
    const clear = dot.replace("#0000ff", "transparent");
    const scene = await embed(page, `<div style="background: #00ff00">${tag(clear)}</div>`);
    await untilColor(scene, 0.5, 0.5, "#ff0000");
    assert.equal(await browser.colorAt(scene, 0.1, 0.5), "#00ff00");
    assert.equal(await property(scene.locator("canvas"), "width"), 600);
  },
  { deviceScaleFactor: 3 },
);

pageTest("a scene from `src` finds its picture in its own folder", async (page) => {
  const scene = await embed(page, '<carom-scene src="场景/a.toml"></carom-scene>', {
    "场景/a.toml": `\ufeff${dot}\npicture = "art/#1?.png"`,
    "场景/art/#1?.png": browser.pictureOf("#00ff00"),
  });
  await untilColor(scene, 0.5, 0.5, "#00ff00");
});

pageTest("a wrong scene says why, as text, and a mended one plays", async (page) => {
  const scene = await embed(page, tag('[[balls]]\n"<i>" = 1') + '<carom-scene name="pnog">');
  assert.match(await scene.getByRole("alert").innerText(), /^scene:2:1: .*<i>/);
  assert.match(await page.getByRole("alert").last().innerText(), /did you mean "pong"/);
  await scene.evaluate((element, text) => (element.textContent = text), dot);
  await untilColor(scene, 0.5, 0.5, "#ff0000");
});

pageTest("a picture is refused if it is damaged or past the size limit", async (page) => {
  const files = {
    "damaged.png": "\x89PNG",
    "widest.png": browser.pictureOf("#00ff00", 8192),
    "wider.png": browser.pictureOf("#00ff00", 8193),
  };
  const tags = Object.keys(files).map((name) => tag(`${dot}\npicture = "${name}"`));
  await embed(page, tags.join(""), files);
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [
    'the picture "damaged.png" is damaged, or is not a PNG or JPEG file',
    '"wider.png" is past the picture size limit of 8192 pixels a side',
  ]);
});

pageTest("a file that cannot be used is reported in the page's language", async (page) => {
  const files = { "a.png": "\x89PNG", "a.wav": "RIFF" };
  const tags = [
    '<carom-scene src="lost.toml"></carom-scene>',
    tag(`${dot}\npicture = "a.png"`),
    tag(`${dot}\n[sound]\nsample = "a.wav"`),
  ];
  await embed(page, `<div lang="zh-CN">${tags.join("")}</div>`, { ...files, "lost.toml": "<p>" });
  for (const words of ["无法获取“lost.toml”", "图片“a.png”已损坏", "无法播放“a.wav”：文件已损坏"]) {
    await page.getByText(words).waitFor();
  }
});

pageTest("without WebGL 2 it says so, in the page's language", async (page) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const scene = await embed(page, `<div lang="zh-CN">${tag(dot)}</div>`);
  assert.match(await scene.getByRole("alert").innerText(), /需要 WebGL 2/);
});

pageTest("without a canvas for its text it says so, in the page's language", async (page) => {
  await page.addInitScript(() => (OffscreenCanvas.prototype.getContext = () => null));
  await embed(page, `<div lang="zh-CN">${tag(`${dot}\nlabel = "A"`)}</div>`);
  await page.getByText("浏览器无法提供画布").waitFor();
});

pageTest("score and outcome reach the page's scripts and screen readers", async (page) => {
  await holdFrames(page);
  const scene = await embed(page, tag(game));
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["score", "end"])
      addEventListener(type, ({ detail }) => window.heard.push(detail));
  });
  await play(scene, 20, (element) => element.score === 5);
  await scene.locator("[aria-live]", { hasText: "Score 5" }).waitFor({ state: "attached" });
  await play(scene, 20, (element) => element.outcome);
  assert.deepEqual(await page.evaluate(() => window.heard), [
    ...[5, 10, 15].map((score) => ({ score })),
    { outcome: "win", message: "<img src=x> Done", score: 15 },
  ]);
  assert.equal(await scene.locator("[aria-live]").textContent(), "<img src=x> Done Score 15");
  assert.equal(await page.getByRole("application", { name: "<b>Count</b>" }).count(), 1);
});

pageTest("pause, play, restart and knobs do as they say", async (page) => {
  await holdFrames(page);
  const scene = await embed(page, '<carom-scene name="bounce"></carom-scene>');
  await play(scene, 1);
  await scene.evaluate((element) => element.pause());
  const paused = await property(scene, "time");
  await play(scene, 1);
  assert.equal(await property(scene, "time"), paused);
  assert.equal(await page.evaluate(() => window.framesWanted()), 0, "a still scene sleeps");
  await scene.evaluate((element) => element.play());
  await play(scene, 0.5);
  assert.ok((await property(scene, "time")) > paused);

  await scene.evaluate((element) => element.setKnob("ball.count", 3));
  await scene.evaluate((element) => element.restart());
  const { time, balls } = await report(scene);
  assert.deepEqual([time, balls.length], [0, 3]);
  assert.equal((await property(scene, "knobs")).find(({ path }) => path === "ball.count").value, 3);
  await assert.rejects(
    scene.evaluate((element) => element.setKnob("ball.count", "many")),
    /takes a number/,
  );
});

pageTest("it takes keys only while focused, and touches only while played", async (page) => {
  await holdFrames(page);
  const scene = await embed(page, `${tag(game, 'width="300"')}<p style="height: 300vh"></p>`);
  const paddleX = async () => (await report(scene)).paddles[0].at[0];
  const touchAction = () =>
    scene.locator(".scene").evaluate((part) => getComputedStyle(part).touchAction);
  await page.keyboard.down("ArrowRight");
  await play(scene, 0.2);
  await page.keyboard.up("ArrowRight");
  assert.equal(await paddleX(), 400);

  await page.keyboard.press("Tab");
  await page.keyboard.down("ArrowRight");
  await play(scene, 0.2);
  assert.ok((await paddleX()) > 400);
  assert.equal(await touchAction(), "none");
  await scene.evaluate((element) => element.blur());
  assert.equal(await property(scene, "phase"), "paused");
  assert.equal(await touchAction(), "auto");
});

pageTest("a gamepad steers the scene that has the focus", async (page) => {
  await holdFrames(page);
  await page.addInitScript(() => {
    navigator.getGamepads = () => [null, { axes: [-1, 0], buttons: [] }];
  });
  const scene = await embed(page, tag(game));
  await play(scene, 0.3);
  assert.equal((await report(scene)).paddles[0].at[0], 400);
  await scene.focus();
  await play(scene, 0.3);
  assert.ok((await report(scene)).paddles[0].at[0] < 400);
});

pageTest("it stops while off screen, and goes on without a jump", async (page) => {
  await holdFrames(page);
  const scene = await embed(page, `${tag(drifting)}<p style="height: 300vh"></p>`);
  await play(scene, 0.5);
  const before = await property(scene, "time");
  await page.evaluate(() => scrollTo(0, 1000));
  await until(() => page.evaluate(() => window.framesWanted() === 0));
  await page.evaluate(() => (window.giveFrame(200), scrollTo(0, 0)));
  await until(() => page.evaluate(() => window.framesWanted() === 1));
  await page.evaluate(() => window.giveFrame(16));
  assert.equal(await property(scene, "time"), before);
  await play(scene, 0.5);
  assert.ok((await property(scene, "time")) > before);
});

pageTest(
  "under reduced motion it waits to be started, and makes no sound",
  async (page) => {
    await page.addInitScript(() => {
      AudioBufferSourceNode.prototype.start = function () {
        window.sounded ||= this.buffer.getChannelData(0).some((sample) => sample !== 0);
      };
    });
    await holdFrames(page);
    const scene = await embed(
      page,
      tag(`${drifting}\n[[rules]]\non = "every 0.1"\ndo = "play pop"`),
    );
    await play(scene, 1);
    assert.equal(await property(scene, "time"), 0);
    await scene.click();
    await play(scene, 1);
    assert.ok((await property(scene, "time")) > 0);
    assert.ok(!(await page.evaluate(() => window.sounded)));
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await until(async () => {
      await play(scene, 0.2);
      return page.evaluate(() => window.sounded);
    });
  },
  { reducedMotion: "reduce" },
);

pageTest("after a gesture, and not before, it plays the notes of its MIDI file", async (page) => {
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.played.push(...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  const note = { type: "noteOn", deltaTime: 0, channel: 0, noteNumber: 69, velocity: 90 };
  const song = writeMidi({ header: { format: 0, ticksPerBeat: 96 }, tracks: [[note]] });
  const text = `${dot}\n[sound]\nmidi = "a.mid"\n[[rules]]\non = "every 0.3"\ndo = "play next note"`;
  const scene = await embed(page, tag(text), { "a.mid": song });
  await until(async () => (await property(scene, "time")) > 0.7);
  assert.deepEqual(await page.evaluate(() => window.played), []);
  await scene.click();
  await until(() => page.evaluate(() => window.played.length > 4800));
  const samples = await page.evaluate(() => window.played.slice(0, 4800));
  const strength = (hertz) => {
    const sum = (wave) =>
      samples.reduce((all, value, at) => all + value * wave((2 * Math.PI * hertz * at) / 48000), 0);
    return Math.hypot(sum(Math.sin), sum(Math.cos));
  };
  assert.ok(strength(440) > 3 * Math.max(strength(392), strength(494)), "note 69 is A4");
});

pageTest("twenty to a page are all drawn, and all survive losing their contexts", async (page) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.switches = [];
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      const context = getContext.call(this, kind, options);
      if (kind === "webgl2") window.switches.push(context.getExtension("WEBGL_lose_context"));
      this.addEventListener("webglcontextlost", () => window.lost.add(this));
      return context;
    };
    window.lost = new Set();
  });
  await embed(page, tag(dot, 'width="160"').repeat(19) + tag(dot, 'width="100"'));
  const scenes = await page.locator("carom-scene").all();
  const allShow = async (color) => {
    for (const index of [0, 3, 10, 19]) await untilColor(scenes[index], 0.5, 0.5, color);
  };
  await allShow("#ff0000");
  await page.evaluate(() => window.switches.forEach((each) => each.loseContext()));
  await until(() => page.evaluate(() => window.lost.size === window.switches.length));
  // Another colour, to tell a new picture from the last that was copied.
  await page.evaluate(
    (text) => {
      window.switches.forEach((each) => each.restoreContext());
      for (const scene of [...document.querySelectorAll("carom-scene")].slice(1)) scene.text = text;
    },
    dot.replace("#ff0000", "#ffff00"),
  );
  await untilColor(scenes[0], 0.5, 0.5, "#ff0000");
  for (const index of [1, 10, 19]) await untilColor(scenes[index], 0.5, 0.5, "#ffff00");
});

pageTest("a hundred mountings leave nothing behind", async (page) => {
  await holdFrames(page);
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      window.memory = Object.values(instance.exports).find((each) => each.buffer);
      return instance;
    };
    const { prototype } = WebGL2RenderingContext;
    window.objects = 0;
    for (const kind of ["Buffer", "Texture", "Program", "Shader", "VertexArray", "Framebuffer"]) {
      for (const [verb, change] of [
        ["create", 1],
        ["delete", -1],
      ]) {
        const original = prototype[verb + kind];
        prototype[verb + kind] = function (argument) {
          window.objects += change;
          return original.call(this, argument);
        };
      }
    }
  });
  await embed(page, tag(dot)); // stays, and keeps the engine alive
  const devtools = await page.context().newCDPSession(page);
  const measureAfter = async (mountings) => {
    await page.evaluate(async (count) => {
      for (let mounting = 0; mounting < count; mounting++) {
        const scene = document.createElement("carom-scene");
        scene.setAttribute("name", ["paddle", "gravity"][mounting % 2]);
        scene.setAttribute("width", "120");
        document.body.prepend(scene);
        await scene.ready;
        await window.painted().then(window.painted); // for the observers
        window.giveFrame(20);
        scene.remove();
      }
      await window.painted();
    }, mountings);
    for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const counts = await page.evaluate(() => ({
      memory: window.memory.buffer.byteLength,
      objects: window.objects,
      frames: window.framesWanted(),
    }));
    return { usedSize, counts: { ...counts, ...(await devtools.send("Memory.getDOMCounters")) } };
  };
  const before = await measureAfter(10);
  const after = await measureAfter(100);
  assert.deepEqual(after.counts, before.counts);
  // Compiled code takes some; one scene's copy of its picture for each mounting would take more.
  assert.ok(
    after.usedSize - before.usedSize < 600_000,
    `${after.usedSize - before.usedSize} bytes`,
  );
});

pageTest("the better of two tabs' scores is kept, and a damaged one is set aside", async (page) => {
  const other = await page.context().newPage();
  const scenes = [];
  for (const tab of [page, other]) {
    await holdFrames(tab);
    const byKey = game.replace('"score >= 15"', '"key x"');
    scenes.push(await embed(tab, tag(byKey)));
  }
  const winWith = async (scene, score) => {
    await scene.focus();
    await play(scene, 60, `(scene) => scene.score === ${score}`);
    await scene.page().keyboard.press("x");
    await play(scene, 60, (element) => element.outcome);
  };
  await winWith(scenes[0], 20);
  await winWith(scenes[1], 10);
  const stored = () => page.evaluate(() => Object.entries(localStorage));
  await until(async () => (await stored())[0][1] === '{"format":1,"value":20}');
  await other.reload();
  await until(async () => (await property(scenes[1], "best")) === 20);
  await other.close();

  const [[key]] = await stored();
  await page.evaluate((name) => localStorage.setItem(name, '{"format":1,"val'), key);
  await page.reload();
  await scenes[0].getByText("set aside").waitFor();
  const [[aside, text], ...rest] = await stored();
  assert.deepEqual(
    [aside.startsWith(`damaged.${key}`), text, rest],
    [true, '{"format":1,"val', []],
  );

  const later = '{"format":2,"value":{"points":1}}';
  await page.evaluate(([name, value]) => localStorage.setItem(name, value), [key, later]);
  await page.reload();
  await scenes[0].evaluate((element) => element.ready);
  await winWith(scenes[0], 5);
  assert.equal(await page.evaluate((name) => localStorage.getItem(name), key), later);
});
