export const en = {
  noSuchScene: "There is no such scene",
  chooseScene: "The address may be mistyped or cut short. These are the scenes that there are:",
  newDraw: "A new draw",
  linkCopied: "A link that repeats this draw has been copied.",
  repeatedDraw: "This repeats a draw that was shared, with its names and its seed.",
  sameResult: "That is the same result as was shared.",
  otherResult:
    "That is not the result that was shared: the names, the choices or the version of Carom differ.",
  brokenDraw: "This link to a draw is broken, or was cut short.",
  newerDraw: "This link to a draw is from a later version of Carom.",
};

export const zh: typeof en = {
  noSuchScene: "没有这个场景",
  chooseScene: "地址可能有误或不完整。现有的场景如下：",
  newDraw: "重新抽签",
  linkCopied: "已复制可重现这次抽签的链接。",
  repeatedDraw: "这是在用相同的名单和种子重现别人分享的抽签。",
  sameResult: "结果与分享的一致。",
  otherResult: "结果与分享的不一致：名单、选项或 Carom 的版本不同。",
  brokenDraw: "这个抽签链接已损坏或不完整。",
  newerDraw: "这个抽签链接来自更新版本的 Carom。",
};
