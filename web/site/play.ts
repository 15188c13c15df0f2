// One built-in scene, as large as the window allows. The fragment names it.

import { messageOf } from "../src/engine/scene-error.js";
import { builtinScenes, CaromScene, type KnobInfo } from "../src/index.js";
import { find, language, snippetFor, startPage, toast } from "./page.js";

const scene = find("#scene", CaromScene);
const names = find("#names", HTMLFormElement);
const list = find("#list", HTMLTextAreaElement);

const namesKnob = (): KnobInfo | undefined => scene.knobs.find(({ kind }) => kind === "words");

async function render(): Promise<void> {
  const name = location.hash.slice(1) || "pong";
  scene.setAttribute("name", name);
  const scenes = await builtinScenes(language());
  const index = scenes.findIndex((each) => each.name === name);
  const { title = "Carom", about = "" } = scenes[index] ?? {};
  document.title = `${title} · Carom`;
  find("#title", HTMLElement).textContent = title;
  find("#about", HTMLElement).textContent = about;
  find("#snippet", HTMLElement).textContent = snippetFor(name);
  find("#edit", HTMLAnchorElement).href = `playground.html#example=${name}`;
  find("#next", HTMLAnchorElement).href = `#${scenes[(index + 1) % scenes.length]?.name ?? ""}`;
}

function bringIntoPlay(): void {
  scrollTo(0, 0);
  scene.focus();
}

scene.addEventListener("ready", () => {
  const value = namesKnob()?.value;
  names.hidden = !namesKnob();
  list.value = Array.isArray(value) ? value.join("\n") : "";
  bringIntoPlay();
});

names.addEventListener("submit", (event) => {
  event.preventDefault();
  try {
    scene.setKnob(namesKnob()?.path ?? "", list.value);
    scene.restart();
    bringIntoPlay();
  } catch (error) {
    toast(messageOf(error));
  }
});

addEventListener("hashchange", () => void render());
startPage(render);
