// What every page of the site has: its language, its messages, and ways to find its parts.

import { Stored } from "../src/element/storage.js";
import { apologise, isSupported } from "../src/element/support.js";
import { words as elementWords, explain } from "../src/element/words.js";
import { type Language, languageFor } from "../src/engine/builtins.js";
import { type Word, words } from "./words.js";

const toastMilliseconds = 9000;

export function find<Kind extends Element>(
  selector: string,
  kind: new () => Kind,
  within: ParentNode = document,
): Kind {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const part = (selector: string): HTMLElement => find(selector, HTMLElement);

let current = languageFor(navigator.language);
if (!isSupported()) {
  document.documentElement.lang = current;
  apologise(document.body);
}
let toastTimer: number | undefined;

export const language = (): Language => current;
export const say = (word: Word): string => words[current][word];

export function toast(message: string): void {
  const box = find("#toast", HTMLElement);
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => box.replaceChildren(), toastMilliseconds);
}

/** Where the browser refuses the clipboard, the link is shown to be copied by hand. */
export async function copyLink(link: URL, copied: Word): Promise<void> {
  try {
    await navigator.clipboard.writeText(link.href);
    toast(say(copied));
  } catch {
    prompt(say("link"), link.href);
  }
}

export const reasonFor = (error: unknown): string => explain(error, elementWords[current]);

export const reportDamage = (): void => toast(elementWords[current].damaged);

export const snippetFor = (name: string): string =>
  `<script type="module" src="carom.js"></script>\n<carom-scene name="${name}"></carom-scene>`;

function translate(): void {
  document.documentElement.lang = current === "zh" ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll<HTMLElement>("[data-say]")) {
    element.textContent = say(element.dataset.say as Word);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label as Word));
  }
  for (const scene of document.querySelectorAll("carom-scene, carom-sandbox")) {
    scene.setAttribute("lang", document.documentElement.lang);
  }
}

/** Calls `render` now, and again whenever the language changes, in this tab or another. */
export function startPage(render: () => Promise<void>): void {
  const isLanguage = (value: unknown): value is Language => value === "en" || value === "zh";
  const stored = new Stored("language", isLanguage, reportDamage);
  const button = find("#language", HTMLButtonElement);
  const speak = (chosen: Language | undefined): void => {
    current = chosen ?? current;
    button.textContent = say("otherLanguage");
    button.lang = current === "zh" ? "en" : "zh-Hans";
    translate();
    void render();
  };
  button.addEventListener("click", () => {
    speak(current === "zh" ? "en" : "zh");
    stored.write(current);
  });
  addEventListener("storage", ({ key }) => {
    if (key === stored.key) speak(stored.read());
  });
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    if (link.pathname === location.pathname) link.ariaCurrent = "page";
  }
  speak(stored.read());
  // Where the browser refuses, the site works as well, only not offline.
  if ("serviceWorker" in navigator) {
    navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  }
}
