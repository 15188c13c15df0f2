// The playground: an editor beside the running scene.

import { messageOf } from "../src/engine/scene-error.js";
import { type BuiltinScene, builtinScenes } from "../src/index.js";
import { find, language, say, startPage, toast } from "./page.js";
import { offerExport, offerSaving, offerSharing, offerVideo } from "./playground/outputs.js";
import { takeFiles } from "./playground/opening.js";
import { BadLink, readLink } from "./playground/share-link.js";
import starter from "./playground/starter.toml";
import { Workbench } from "./playground/workbench.js";

const bench = new Workbench();
const examples = find("#examples", HTMLSelectElement);
let scenes: BuiltinScene[] = [];

function groupOf(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement[] {
  const group = Object.assign(document.createElement("optgroup"), { label });
  group.append(...options);
  return options.length > 0 ? [group] : [];
}

function listExamples(): void {
  const drafts = bench.drafts.list().map(({ id, text, time }) => {
    const title = /^\s*title\s*=\s*["'](.{1,40}?)["']/m.exec(text)?.[1] ?? say("untitled");
    const when = new Date(time).toLocaleString(language(), {
      dateStyle: "short",
      timeStyle: "short",
    });
    return new Option(`${title} · ${when}`, `draft=${id}`);
  });
  const shelves = [...new Set(scenes.map(({ shelf }) => shelf))].flatMap((shelf) => {
    const own = scenes.filter((scene) => scene.shelf === shelf);
    return groupOf(
      say(shelf),
      own.map(({ title, name }) => new Option(title, `example=${name}`)),
    );
  });
  examples.replaceChildren(
    new Option(say("examples"), ""),
    new Option(say("newScene"), "new"),
    ...groupOf(say("drafts"), drafts),
    ...shelves,
  );
}

async function openExample(name: string): Promise<void> {
  const example = (await builtinScenes()).find((scene) => scene.name === name);
  if (!example) throw new BadLink("brokenLink");
  bench.open({ text: example.text, seed: "", files: {} }, name);
}

/** False if the fragment holds no scene. A broken one gets a message. */
async function followFragment(): Promise<boolean> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (fragment.size === 0) return false;
  try {
    const example = fragment.get("example");
    if (example === null) bench.open({ ...(await readLink(fragment)), files: {} });
    else await openExample(example);
    return true;
  } catch (error) {
    toast(error instanceof BadLink ? say(error.reason) : messageOf(error));
    return false;
  }
}

examples.addEventListener("focus", listExamples);
examples.addEventListener("change", () => {
  const [kind, name = ""] = examples.value.split("=");
  examples.value = "";
  history.replaceState(null, "", kind === "example" ? `#example=${name}` : location.pathname);
  if (kind === "example") void openExample(name);
  else if (kind === "draft") void bench.resume(name);
  else bench.open({ text: starter, seed: "", files: {} });
});
addEventListener("hashchange", () => void followFragment());

takeFiles(bench);
offerSaving(bench);
offerSharing(bench);
offerExport(bench);
offerVideo(bench);

startPage(async () => {
  document.title = `${say("playground")} · Carom`;
  bench.translate();
  scenes = await builtinScenes(language());
  listExamples();
});

if (!(await followFragment()) && !(await bench.resume())) {
  bench.open({ text: starter, seed: "", files: {} });
}
