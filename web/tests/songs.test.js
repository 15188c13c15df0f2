// Songs, seeds, and the files that a video's scene names, in a page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { writeMidi } from "midi-file";
import { PNG } from "pngjs";
import * as browser from "./browser.js";
import { button, drop, openPlayground, savedText, sceneOf } from "./playground.js";
import { carom, run, scratch } from "./program.js";

const { assertAccessible, colorAt, embed, pageTest, property, saved, until } = browser;
browser.useBrowser();

const ffmpeg = (...args) => run("ffmpeg", ["-v", "error", "-y", ...args]);
const bytesOf = (name) => readFileSync(join(scratch, name));
const padsIn = (text) => text.split("[[walls]]").length - 1;

/** At 0.4, 0.8 and 1.2 s. */
function knocks(name, ...options) {
  const sound = "aevalsrc=gt(t\\,0.4)*sin(3000*t)*exp(-20*mod(t\\,0.4))/2:d=1.59";
  ffmpeg("-f", "lavfi", "-i", sound, ...options, name);
  return bytesOf(name);
}

pageTest("a dropped MIDI file becomes the very scene that the command writes", async (page) => {
  const note = (deltaTime) => ({
    type: "noteOn",
    deltaTime,
    channel: 0,
    noteNumber: 60,
    velocity: 90,
  });
  const notes = Array.from({ length: 60 }, (_, index) => note([96, 48, 12, 12, 24][index % 5]));
  const song = Buffer.from(writeMidi({ header: { format: 0, ticksPerBeat: 96 }, tracks: [notes] }));
  const name = '夜曲 "AC\\DC".mid'; // a scene cannot name it as it is
  writeFileSync(join(scratch, name), song);
  carom("song", name, "-o", "song.toml", "--lang", "en");

  await openPlayground(page);
  await drop(page, name, song);
  await page.locator("#composing").waitFor();
  await assertAccessible(page);
  await page.getByLabel("Only this track").fill("2");
  await button(page, "Make the scene").click();
  await page.getByText("no track 2, only 1").waitFor();
  await page.getByLabel("Only this track").fill("1");
  await button(page, "Make the scene").click();
  await until(async () => (await property(sceneOf(page), "time")) > 0.1);
  assert.equal(await savedText(page), bytesOf("song.toml").toString());
});

pageTest("a dropped MP3 becomes a scene, and a video with the song in step", async (page) => {
  await openPlayground(page);
  await drop(page, "words.mp3", Buffer.from("These are words."));
  await button(page, "Make the scene").click();
  await page.getByText("This file is damaged").waitFor();
  await button(page, "Cancel").click();

  await drop(page, "knocks.mp3", knocks("knocks.mp3"));
  await button(page, "Make the scene").click();
  await until(() => property(sceneOf(page), "phase"));
  assert.equal(padsIn(await savedText(page)), 3);
  await button(page, "Save video").click();
  await page.getByLabel("Size", { exact: true }).selectOption("640x360");
  await page.locator("#film-seconds").fill("0.95");
  const video = await saved(page, () => page.locator("#film-start").click());
  writeFileSync(join(scratch, video.name), video.bytes);
  const said = run("sh", [
    "-c",
    'ffmpeg -i "$0" -vn -af silencedetect=-30dB:0.1 -f null - 2>&1',
    video.name,
  ]);
  const onsets = [...said.matchAll(/silence_end: (\S+)/g)].map((match) => Number(match[1]));
  assert.ok(Math.abs(onsets[0] - 0.4) < 0.02 && Math.abs(onsets[1] - 0.8) < 0.02, String(onsets));
});

pageTest(
  "the search finds the seeds that the command finds, and can be cancelled",
  async (page) => {
    const text = `[[balls]]\nat = "random"\nspeed = 400
    [[rules]]\non = "ball hits left"\ndo = "win: Home"`;
    writeFileSync(join(scratch, "home.toml"), text);
    const wanted = ["--ends", "1..2", "--if", "ball.y > 300", "--count", "6"];
    const seeds = carom("find", "home.toml", ...wanted).match(/^\d+/gm);

    await openPlayground(page, text);
    const search = async (earliest, latest, comparison) => {
      await page.locator("#search-earliest").fill(earliest);
      await page.locator("#search-latest").fill(latest);
      await page.locator("#search-if").fill(comparison);
      await button(page, "Search").click();
    };
    await button(page, "Find a seed…").click();
    await search("1", "2", "bal.y > 300");
    await page.getByText('did you mean "ball"').waitFor();
    await search("1199", "1200", "");
    await page.getByText(/Too early: [1-9]/).waitFor();
    await button(page, "Cancel").click();

    await button(page, "Find a seed…").click();
    await search("1", "2", "ball.y > 300");
    await page.getByText("Found: 6").waitFor();
    const found = page.locator("#found-seeds button");
    assert.deepEqual(
      (await found.allTextContents()).map((words) => words.split(" ")[0]),
      seeds,
    );
    await assertAccessible(page);
    await found.last().click();
    await until(async () => (await property(sceneOf(page), "currentSeed")) === seeds[5]);
  },
);

pageTest("any sound that the program takes is heard in its exported page", async (page) => {
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard ||= this.buffer.getChannelData(0).some((value) => value > 0.02);
      start.call(this, when);
    };
  });
  for (const [key, name, ...options] of [
    ["sample", "a.wav", "-c:a", "adpcm_ms"],
    ["sample", "a.aiff", "-ar", "2000"],
    ["song", "a.au"],
    ["song", "a.ogg"],
  ]) {
    knocks(name, ...options);
    const rule = '[[rules]]\non = "every 0.2"\ndo = "play next note"';
    writeFileSync(
      join(scratch, "a.toml"),
      `[sound]\n${key} = "${name}"\n${key === "song" ? "" : rule}`,
    );
    carom("export", "a.toml", "-o", "a.html");
    await page.goto(pathToFileURL(join(scratch, "a.html")).href);
    const scene = page.locator("carom-scene");
    await until(() => property(scene, "phase"));
    await scene.click();
    await scene.evaluate((element) => element.restart());
    await until(() => page.evaluate(() => window.heard));
  }
});

/** With a chunk put in after its header. */
function withChunk(png, name, body) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(name), body, Buffer.alloc(4)]);
  chunk.writeUInt32BE(body.length);
  // A gzip file ends with the same checksum, and then a length.
  const checksum = gzipSync(chunk.subarray(4, -4)).subarray(-8).readUInt32LE();
  chunk.writeUInt32BE(checksum, chunk.length - 4);
  return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)]);
}

pageTest(
  "a picture with a gamma or an orientation looks as it does in the program",
  async (page) => {
    const halves = new PNG({ width: 64, height: 64 });
    halves.data.fill(Buffer.from("804020ff".repeat(32) + "2060a0ff".repeat(32), "hex"));
    const plain = PNG.sync.write(halves);
    const upsideDown = Buffer.from("4d4d002a00000008000101120003000000010003000000000000", "hex");
    const text = 'world = { size = [300, 300], background = "a.png" }';
    writeFileSync(join(scratch, "a.toml"), text);
    for (const [picture, left] of [
      [withChunk(plain, "gAMA", Buffer.from("000186a0", "hex")), "804020"],
      [withChunk(plain, "eXIf", upsideDown), "2060a0"],
    ]) {
      writeFileSync(join(scratch, "a.png"), picture);
      carom("render", "a.toml", "-o", "shot.png");
      const at = 4 * (150 * 300 + 60);
      assert.equal(PNG.sync.read(bytesOf("shot.png")).data.toString("hex", at, at + 3), left);
      const tag = '<carom-scene src="a.toml" controls="none" style="width: 300px"></carom-scene>';
      const scene = await embed(page, tag, { "a.toml": text, "a.png": picture });
      await until(async () => (await colorAt(scene, 0.2, 0.5)) === `#${left}`);
    }
  },
);
