import { type Language, languageFor } from "../engine/builtins.js";
import { messageOf, Unavailable } from "../engine/scene-error.js";

const en = {
  scene: "Carom scene",
  score: "Score",
  win: "You win.",
  lose: "You lose.",
  copied: "Copied.",
  notCopied: "The browser would not let it be copied. Save it as CSV instead.",
  notAList: "This file is not UTF-8 text. Save it as “CSV UTF-8”, or paste its names.",
  guessedList: "If the names look wrong, save the file as “CSV UTF-8”.",
  largeList: "This file is too large for a list of names: it may have 1 MB at most.",
  notKept: "The browser would not keep the names or the result. They will be gone after a reload.",
  removed: "the element was taken out of the page",
  noKnob: "the scene has no knob",
  noScene: "no scene is playing",
  notFetched: (name: string): string => `cannot fetch "${name}"`,
  notPlayed: (name: string): string =>
    `cannot play "${name}": it is damaged, or of a kind that this browser cannot read`,
  badPicture: (name: string): string =>
    `the picture "${name}" is damaged, or is not a PNG or JPEG file`,
  largePicture: (name: string, side: number): string =>
    `"${name}" is past the picture size limit of ${side} pixels a side`,
  oldBrowser:
    "This browser is too old for Carom, which needs Safari 16.4, Firefox 121 or Chrome 110, or a later one.",
  noWebGL: "This scene needs WebGL 2, which this browser lacks or has switched off.",
  noCanvas: "The browser would not give a canvas to draw on. Close some tabs, and reload.",
  damaged: "Something that Carom had saved in this browser was damaged. It has been set aside.",
};

const zh: typeof en = {
  scene: "Carom 场景",
  score: "分数",
  win: "你赢了。",
  lose: "你输了。",
  copied: "已复制。",
  notCopied: "浏览器不允许复制，请改为保存 CSV。",
  notAList: "此文件不是 UTF-8 文本。请另存为“CSV UTF-8”，或直接粘贴名字。",
  guessedList: "如果名字显示为乱码，请将文件另存为“CSV UTF-8”。",
  largeList: "文件太大：名单最大 1 MB。",
  notKept: "浏览器无法保留名单或结果，刷新后它们会丢失。",
  removed: "元素已从页面中移除",
  noKnob: "场景中没有这个旋钮：",
  noScene: "没有正在运行的场景",
  notFetched: (name) => `无法获取“${name}”`,
  notPlayed: (name) => `无法播放“${name}”：文件已损坏，或此浏览器不支持这种格式`,
  badPicture: (name) => `图片“${name}”已损坏，或不是 PNG 或 JPEG 文件`,
  largePicture: (name, side) => `“${name}”超过了每边 ${side} 像素的图片尺寸上限`,
  oldBrowser: "此浏览器版本过旧。Carom 需要 Safari 16.4、Firefox 121、Chrome 110 或更高版本。",
  noWebGL: "此场景需要 WebGL 2，但当前浏览器不支持或已将其关闭。",
  noCanvas: "浏览器无法提供画布。请关闭一些标签页，然后重新加载。",
  damaged: "Carom 保存在此浏览器中的一项数据已损坏，现已另行存放。",
};

export const words = { en, zh };

/** What to tell a viewer of an error. */
export function explain(error: unknown, said: typeof en): string {
  if (error instanceof WebAssembly.CompileError) return said.oldBrowser;
  return error instanceof Unavailable ? said[error.message] : messageOf(error);
}

/** That of the nearest `lang` attribute, or else the browser's. */
export function languageOf(element: Element): Language {
  const tag = element.closest("[lang]")?.getAttribute("lang");
  if (tag) return languageFor(tag);
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? languageOf(root.host) : languageFor(navigator.language);
}
