import type { Language } from "../engine/builtins.js";

const en = {
  scene: "Carom scene",
  score: "Score",
  win: "You win.",
  lose: "You lose.",
  typing: "Type here",
  noWebGL: "This scene needs WebGL 2, which this browser lacks or has switched off.",
  damaged: "Something that Carom had saved in this browser was damaged. It has been set aside.",
};

const zh: typeof en = {
  scene: "Carom 场景",
  score: "分数",
  win: "你赢了。",
  lose: "你输了。",
  typing: "在此输入",
  noWebGL: "此场景需要 WebGL 2，但当前浏览器不支持或已将其关闭。",
  damaged: "Carom 保存在此浏览器中的一项数据已损坏，现已另行存放。",
};

export const words = { en, zh };

export const languageFor = (tag: string): Language => (/^zh\b/i.test(tag) ? "zh" : "en");

/** That of the nearest `lang` attribute, or else the browser's. */
export function languageOf(element: Element): Language {
  const tag = element.closest("[lang]")?.getAttribute("lang");
  if (tag) return languageFor(tag);
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? languageOf(root.host) : languageFor(navigator.language);
}
