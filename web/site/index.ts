// The gallery.

import { type BuiltinScene, builtinScenes, CaromScene } from "../src/index.js";
import { find, language, say, snippetFor, startPage } from "./page.js";

const motion = find("#motion", HTMLButtonElement);
let moving = !matchMedia("(prefers-reduced-motion: reduce)").matches;

const copyOf = (template: string): DocumentFragment =>
  document.importNode(find(template, HTMLTemplateElement).content, true);

function previewOf({ name, fillsWindow }: BuiltinScene): CaromScene {
  const preview = new CaromScene();
  preview.setAttribute("name", name);
  preview.setAttribute("controls", "none");
  preview.toggleAttribute("autoplay");
  preview.toggleAttribute("paused", !moving);
  // In miniature, rather than crowded into a small window.
  if (fillsWindow) preview.settings = ["world.size=[800, 600]"];
  return preview;
}

function cardOf(scene: BuiltinScene): DocumentFragment {
  const card = copyOf("#card");
  find("a", HTMLAnchorElement, card).href = `play.html#${scene.name}`;
  find("h3", HTMLElement, card).textContent = scene.title;
  find("p", HTMLElement, card).textContent = scene.about;
  const frame = find(".preview", HTMLElement, card);
  frame.style.background = scene.background;
  frame.append(previewOf(scene));
  return card;
}

function shelfOf(name: BuiltinScene["shelf"], scenes: BuiltinScene[]): DocumentFragment {
  const shelf = copyOf("#shelf");
  find("h2", HTMLElement, shelf).textContent = say(name);
  find("p", HTMLElement, shelf).textContent = say(`${name}About`);
  find("ul", HTMLElement, shelf).append(
    ...scenes.filter((each) => each.shelf === name).map(cardOf),
  );
  return shelf;
}

function labelMotion(): void {
  motion.textContent = say(moving ? "stopMotion" : "startMotion");
}

/** The pit fills the foot of the banner at any width, and leaves the words clear. */
function fillBanner(banner: CaromScene): void {
  const { clientWidth: width, clientHeight: height } = banner;
  const place = `["50..${width - 50}", "${height - 200}..${height - 50}"]`;
  banner.settings = [
    "world.background=transparent",
    "world.size=window",
    `ball.count=${Math.round(width / 3.5)}`,
    "ball.radius=6..14",
    `ball.at=${place}`,
    `face.count=${Math.ceil(width / 330)}`,
    `face.at=${place}`,
  ];
}

fillBanner(find("#banner", CaromScene));
motion.addEventListener("click", () => {
  moving = !moving;
  labelMotion();
  for (const scene of document.querySelectorAll("carom-scene")) {
    if (moving) scene.play();
    else scene.pause();
  }
});

find("#snippet", HTMLElement).textContent = snippetFor("pong");

startPage(async () => {
  labelMotion();
  const scenes = await builtinScenes(language());
  const shelves = [...new Set(scenes.map(({ shelf }) => shelf))];
  find("#shelves", HTMLElement).replaceChildren(...shelves.map((name) => shelfOf(name, scenes)));
});
