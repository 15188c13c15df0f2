// The script of an exported page.

import { CaromScene } from "../element/element.js";
import { apologise, isSupported } from "../element/support.js";
import { languageFor } from "../engine/builtins.js";
import { readData } from "./data.js";

class WholePage extends CaromScene {
  constructor() {
    super();
    this.addEventListener("ready", () => {
      const { title, background } = this.session?.info ?? {};
      if (title) document.title = title;
      if (background) document.body.style.background = background;
      this.focus();
    });
  }
}
customElements.define("carom-scene", WholePage);

const { text, files, settings, knobs, attributes } = readData(
  document.getElementById("data")?.textContent ?? "",
);
const language = languageFor(attributes.lang ?? navigator.language);
document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";

if (!isSupported()) apologise(document.body); // what follows then fails unseen
const scene = new WholePage();
for (const [name, value] of Object.entries({ ...attributes, controls: "full" })) {
  scene.setAttribute(name, value);
}
scene.text = text;
scene.files = Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
scene.settings = settings;
for (const [path, value] of Object.entries(knobs)) scene.setKnob(path, value);
document.querySelector("main")?.append(scene);
