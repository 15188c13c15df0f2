import * as game from "./game-words.js";
import * as play from "./play-words.js";
import * as studio from "./playground/studio/words.js";
import * as playground from "./playground/words.js";

const en = {
  otherLanguage: "中文",
  gallery: "Gallery",
  playground: "Playground",
  headline: "Everything that bounces.",
  pitch:
    "Games, toys and physics lessons, each one short text file. Play one, change a line, and send the link.",
  playOne: "Play Breakout",
  makeOne: "Make your own",
  stopMotion: "Pause the previews",
  startMotion: "Play the previews",
  classics: "Classics",
  classicsAbout: "The games that everyone writes first, without their bugs.",
  arcade: "Arcade",
  arcadeAbout: "For a keyboard, a mouse, a finger or a gamepad.",
  toys: "Toys",
  toysAbout: "Nothing to win. Draw lots, stir things, watch.",
  videos: "Videos",
  videosAbout: "Made to be watched, with sound on the bounce.",
  lab: "Lab",
  labAbout: "Pause, step, drag and plot. The mechanics is exact.",
  embedTitle: "One tag puts it in your page",
  embedAbout: "It sizes like an image, sleeps while off screen, and needs no server.",
  editScene: "Edit in the playground",
  nextScene: "Next scene",
  ...game.en,
  ...play.en,
  ...playground.en,
  ...studio.en,
};

const zh: typeof en = {
  otherLanguage: "English",
  gallery: "场景库",
  playground: "试验场",
  headline: "万物皆可弹。",
  pitch: "游戏、玩具和物理课，每个都只是一份简短的文本。玩一局，改一行，再把链接发给朋友。",
  playOne: "玩打砖块",
  makeOne: "自己做一个",
  stopMotion: "暂停预览",
  startMotion: "播放预览",
  classics: "经典",
  classicsAbout: "人人入门都写过的小游戏，只是没有了那些毛病。",
  arcade: "街机",
  arcadeAbout: "键盘、鼠标、手指、手柄都能玩。",
  toys: "玩具",
  toysAbout: "不论输赢：抽个签，搅一搅，看一看。",
  videos: "视频",
  videosAbout: "为观看而做，每次弹跳都有声音。",
  lab: "实验室",
  labAbout: "暂停、单步、拖动、绘图，力学计算精确无误。",
  embedTitle: "一个标签，放进你的网页",
  embedAbout: "像图片一样排版，离开屏幕就休眠，也不需要服务器。",
  editScene: "在试验场中编辑",
  nextScene: "下一个场景",
  ...game.zh,
  ...play.zh,
  ...playground.zh,
  ...studio.zh,
};

export const words = { en, zh };
export type Word = keyof typeof en;
