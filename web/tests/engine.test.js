// The package in Node, against the native program.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { builtinScenes, SceneError, simulate } from "../dist/carom.js";
import { carom, scratch, web } from "./program.js";

const scenes = await builtinScenes();
const textOf = (name) => scenes.find((scene) => scene.name === name).text;
const untimed = (report) => ({ ...report, step_ms: 0 });
const native = (...args) => untimed(JSON.parse(carom("run", ...args, "--json")));

test("the package has every scene that the program lists", () => {
  const listed = carom("list").match(/^\S+/gm);
  assert.deepEqual(
    scenes.map(({ name }) => name),
    listed,
  );
});

for (const { name, text } of scenes) {
  test(`${name} runs to the same bits as in the native program`, async () => {
    const report = await simulate(text, { seconds: 10, seed: 7, autoplay: true });
    assert.ok(report.time > 0);
    const expected = native(name, "--seconds", "10", "--seed", "7", "--autoplay");
    assert.equal(report.hash, expected.hash);
    // Not by `deepEqual`, which takes minutes to tell how thousands of balls differ.
    assert.ok(isDeepStrictEqual(untimed(report), expected), "the same hash, but another report");
  });
}

test("settings, inputs and the largest seed mean what they do on the command line", async () => {
  const input = "0.25 click 300 200\n0.5 resize 640 360\n";
  const seed = 2n ** 64n - 1n;
  writeFileSync(join(scratch, "input.txt"), input);
  const report = await simulate(textOf("gravity"), {
    seconds: 1,
    seed,
    input,
    set: ["ball.count=7"],
  });
  const flags = `--seconds 1 --seed ${seed} --input input.txt --set ball.count=7`;
  assert.deepEqual(untimed(report), native("gravity", ...flags.split(" ")));
});

test("inputs at time 0 and at the end count, as on the command line", async () => {
  const text = "[[balls]]\nat = [400, 300]";
  const input = "0 move 1 100 100\n0 fling 1 60 0\n1 fling 1 0 7\n1 end\n";
  const ball = async (options) => (await simulate(text, { input, ...options })).balls[0];
  assert.deepEqual((await ball({ seconds: 0 })).at, [100, 100]);
  assert.deepEqual((await ball()).velocity, [0, 7]);
  await assert.rejects(simulate(text, { seconds: 2, input: "1 move 9 0 0" }), /at 1 s.*ball 9/);
});

test("a recording needs nothing else, and tells when it is parted from", async () => {
  const file = join(web, "../tests/fixtures/v2/rally.txt");
  const recording = readFileSync(file, "utf8");
  assert.deepEqual(untimed(await simulate(recording)), native(file));
  await assert.rejects(simulate(recording.replace("press right", "press left")), /parts .* at 2 s/);
  assert.match((await simulate(recording, { set: ["ball.radius=9"] })).note, /at 0 s.*plays on/);
});

test("a dropped ball falls half g t squared", async () => {
  const text = "[world]\ngravity = 100\n[[balls]]\nat = [400, 100]";
  const { balls, time } = await simulate(text, { seconds: 2 });
  assert.equal(time, 2);
  assert.ok(Math.abs(balls[0].at[1] - 300) < 1e-9);
});

test("a wrong scene is refused with its place, and the next one still runs", async () => {
  await assert.rejects(simulate("[[balls]]\nradios = 12", { seconds: 1 }), (error) => {
    assert.ok(error instanceof SceneError);
    assert.match(error.message, /^scene:2:1: .*did you mean "radius"/);
    assert.deepEqual(
      { ...error.problems[0], message: "" },
      { line: 2, column: 1, length: 6, message: "" },
    );
    return true;
  });
  await assert.rejects(simulate("[[balls]]", { seconds: 1, seed: -1 }), /whole number/);
  for (const seconds of [NaN, Infinity, -1, "5", null]) {
    await assert.rejects(simulate("[[balls]]", { seconds }), /seconds must be a number/);
  }
  await assert.rejects(simulate("[[balls]]", { seconds: 1, input: "1 jump" }), /input:1:3/);
  await assert.rejects(simulate(`a = ${"[".repeat(100_000)}`, { seconds: 1 }), SceneError);
  assert.equal((await simulate("[[balls]]", { seconds: 0 })).balls.length, 1);
});

test("errors and the report's texts are in the language asked for", async () => {
  const language = "zh-CN";
  await assert.rejects(simulate("[[balls]]", { seconds: -1, language }), /必须是不小于 0 的数/);
  await assert.rejects(simulate("[[balls]] count = 3", { seconds: 1, language }), /1:11: 每个键/);
  const scene = `rules = [{ on = "start", do = "win: Done" }]\ntext.zh.Done = "完成"`;
  assert.equal((await simulate(scene, { seconds: 1, language })).message, "完成");
  assert.equal((await simulate(scene, { seconds: 1 })).message, "Done");
});

test("numbers are written as the native program writes them", async () => {
  const ties = [0.5, 1.5, 2.5, 0.125, 0.375, 9.5, 99.5, -0.0625];
  const others = [0, 0.1, 1.005, 1 / 3, 1e-4, 1.5e-5, 1e-300, 123456.789, -999.9999, 1e15 - 1];
  const values = [...ties, ...others];
  const texts = values.flatMap((_, at) =>
    ["", ":0", ":1", ":3", ":15"].map((digits) => `{v${at}${digits}}`),
  );
  const text = `[game]
    vars = { ${values.map((value, at) => `v${at} = ${value}`)}, big = 1e15, vast = 1e15 }
    [[rules]]
    on = "start"
    do = ["big *= 10", "vast *= vast", "win: ${texts.join(" ")} {big} {vast:2}"]`;
  writeFileSync(join(scratch, "numbers.toml"), text);
  const report = await simulate(text, { seconds: 1 });
  assert.match(report.message, /^0.5 0 0.5 0.500 /);
  assert.deepEqual(untimed(report), native("numbers.toml", "--seconds", "1"));
});

test("refusals are worded as the native program words them", async () => {
  const ring = (gaps) => `[[walls]]\nshape = "ring"\ngap = 170\ngaps = ${gaps}`;
  const radii = ["1e-7", "-0.5", "1e16", "1e300", "1e999", "1e-999", "inf", "nan", "1979-13-01"];
  const outOfRange = radii.map((radius) => `[[balls]]\nradius = ${radius}`);
  const thing = '[[balls]]\n[[rules]]\non = "ball > 1"\ndo = "shake"';
  for (const text of [...[3, 7, 64].map(ring), ...outOfRange, thing]) {
    writeFileSync(join(scratch, "scene"), text);
    const { message } = await simulate(text, { seconds: 0 }).then(assert.fail, (error) => error);
    assert.throws(() => carom("check", "scene"), { stderr: `${message}\n` });
  }
});

test("runs that overlap do not disturb each other", async () => {
  const once = (seed) => simulate(textOf("gas"), { seconds: 3, seed });
  const together = await Promise.all([1, 2].map(once));
  assert.notEqual(together[0].hash, together[1].hash);
  assert.equal(together[1].hash, (await once(2)).hash);
});

test("carom.js, which holds the module, is at most 600 KB gzipped", (context) => {
  const { length } = gzipSync(readFileSync(join(web, "dist/carom.js")));
  context.diagnostic(`${length} bytes`);
  assert.ok(length <= 600_000);
});
