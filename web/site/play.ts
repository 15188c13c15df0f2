// One built-in scene, as large as the window allows. The fragment names it, or holds a draw to
// repeat: `draw=NAME`, and then a playground's link whose text is the `Result` in JSON.

import { isResult } from "../src/element/storage.js";
import { type BuiltinScene, builtinScenes, CaromScene, type Result } from "../src/index.js";
import { offerGameSharing } from "./game-sharing.js";
import { copyLink, find, language, part, say, snippetFor, startPage, toast } from "./page.js";
import { BadLink, readLink, writeLink } from "./playground/share-link.js";

const scene = find("#scene", CaromScene);

/** The draw that the link asks to have repeated. */
let shared: Result | undefined;
let opened: string | undefined;

async function readDraw(fragment: URLSearchParams): Promise<Result | undefined> {
  try {
    const result: unknown = JSON.parse((await readLink(fragment)).text);
    if (isResult(result) && /^\d{1,20}$/.test(result.seed)) return result;
    toast(say("brokenDraw"));
  } catch (error) {
    toast(
      say(error instanceof BadLink && error.reason === "newerLink" ? "newerDraw" : "brokenDraw"),
    );
  }
  return undefined;
}

/** A repeat leaves the viewer's own list and result alone. */
function open(name: string): void {
  Object.assign(scene, { name, seed: shared?.seed, remember: !shared });
  scene.settings = []; // begins afresh, though only the knobs may differ
  for (const { path, value } of shared?.knobs ?? []) scene.setKnob(path, value);
}

function offerOthers(scenes: BuiltinScene[]): void {
  const links = scenes.map(({ name, title }) =>
    Object.assign(document.createElement("a"), {
      className: "button",
      href: `#${name}`,
      textContent: title,
    }),
  );
  part("#others").replaceChildren(...links);
}

async function render(): Promise<void> {
  const { hash } = location;
  const fragment = new URLSearchParams(hash.slice(1));
  const name = fragment.get("draw") ?? (hash.slice(1) || "pong");
  const scenes = await builtinScenes(language());
  const index = scenes.findIndex((each) => each.name === name);
  const known = scenes[index];
  const draw = known && fragment.has("draw") ? await readDraw(fragment) : undefined;
  if (hash !== location.hash) return;
  if (hash !== opened) {
    [opened, shared] = [hash, draw];
    open(known?.name ?? "");
  }

  const title = known?.title ?? say("noSuchScene");
  document.title = `${title} · Carom`;
  part("#title").textContent = title;
  part("#about").textContent = shared ? say("repeatedDraw") : (known?.about ?? say("chooseScene"));
  for (const selector of [".table", "#embed", "#edit", "#next", "#game"])
    part(selector).hidden = !known;
  part("#others").hidden = Boolean(known);
  part("#fresh").textContent = say("newDraw");
  part("#fresh").hidden = !shared;
  offerOthers(known ? [] : scenes);
  part("#snippet").textContent = snippetFor(name);
  find("#fresh", HTMLAnchorElement).href = `#${name}`;
  find("#edit", HTMLAnchorElement).href = `playground.html#example=${name}`;
  find("#next", HTMLAnchorElement).href = `#${scenes[(index + 1) % scenes.length]?.name ?? ""}`;
}

async function shareDraw(result: Result): Promise<void> {
  const work = { text: JSON.stringify(result), seed: result.seed, knobs: {} };
  const fragment = await writeLink(work);
  const link = new URL(`#draw=${scene.name}&${fragment.toString()}`, location.href);
  await copyLink(link, "linkCopied");
}

scene.addEventListener("ready", () => {
  scrollTo(0, 0);
  scene.focus();
  if (shared) toast(say("repeatedDraw"));
});
scene.addEventListener("end", () => {
  if (!shared) return;
  const same = JSON.stringify(scene.result?.names) === JSON.stringify(shared.names);
  toast(say(same ? "sameResult" : "otherResult"));
});
scene.addEventListener("menu", () => location.assign("./"));
scene.addEventListener("link", ({ detail }) => void shareDraw(detail));

offerGameSharing(scene);
addEventListener("hashchange", () => void render());
startPage(render);
