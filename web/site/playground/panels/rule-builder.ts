// The dialog in which a rule is put together from menus.

import { find, language, say } from "../../page.js";
import type { Board } from "../drawing/board.js";
import { idOf, tablesOf } from "../drawing/layout.js";
import { buttonOf, dialogOf, make } from "../elements.js";
import { appendTables, patchTable } from "../toml/edits.js";
import type { Table } from "../toml/values.js";
import { type SentenceForm, formsFor, gameFor, sentenceOf, type Slot } from "./sentences.js";

/** What each pattern is called in a menu, in English and in Chinese. */
const titles: Record<string, [string, string] | undefined> = {
  "_ hits _": ["a ball hits something", "球碰到某物"],
  "_ escapes _": ["a ball leaves a ring", "球逃出圆环"],
  "_ touches _": ["two things touch", "两物接触"],
  "_ breaks": ["a tie breaks", "连接断开"],
  "==": ["a number compares", "比较一个数"],
  "every _": ["every so many seconds", "每隔几秒"],
  tick: ["all the time", "每一刻"],
  lift: ["the pointer comes up", "指针抬起"],
  click: ["a click or a tap", "点击或轻触"],
  "key _": ["a key is pressed", "按下按键"],
  "release _": ["a key comes up", "松开按键"],
  start: ["the game starts", "游戏开始"],
  "play _": ["play a sound", "播放声音"],
  "=": ["change a number", "改变一个数"],
  "_.color = _": ["change a colour", "改变颜色"],
  "spawn _": ["make another", "再生成一个"],
  "spawn _ at _": ["make one somewhere", "在某处生成一个"],
  "remove _": ["remove", "移除"],
  "remove all _": ["remove a whole group", "移除整组"],
  "turn _ into _": ["turn into", "变成"],
  "tie _ to _": ["tie it to something", "连接到某物"],
  "cut _": ["cut its ties", "切断连接"],
  "burst _": ["burst into sparks", "迸出火花"],
  "flash _": ["flash", "闪一下"],
  "stamp _": ["leave its print", "留下印记"],
  shake: ["shake the picture", "震动画面"],
  "rank _": ["give it the next place", "记下名次"],
  "win: _": ["win", "获胜"],
  "lose: _": ["lose", "失败"],
};

const titleOf = ({ pattern, word }: SentenceForm): string =>
  (titles[pattern] ?? titles[word])?.[language() === "zh" ? 1 : 0] ?? pattern;

type Input = HTMLInputElement | HTMLSelectElement;

function controlFor(slot: Slot, form: SentenceForm, before: string[], kept?: string): Input {
  const common = { ariaLabel: `${titleOf(form)} ${before.length + 1}`, required: true };
  if ("words" in slot) return make("input", { ...common, value: kept ?? titleOf(form) });
  if ("number" in slot) {
    const value = kept ?? String(slot.number);
    return make("input", {
      ...common,
      type: "number",
      step: "any",
      min: String(slot.least ?? ""),
      value,
    });
  }
  const options = slot.options(before).map((word) => new Option(word, word, false, word === kept));
  return make("select", common, ...options);
}

/** One sentence: the menu of its forms, and the slots of the one that is picked. */
class Line {
  readonly element: HTMLElement;
  readonly #menu: HTMLSelectElement;
  readonly #slots = make("span", { className: "slots" });
  #controls: Input[] = [];

  constructor(
    private readonly forms: SentenceForm[],
    label: string,
    removable: boolean,
  ) {
    this.#menu = make("select", { ariaLabel: label }, ...forms.map((f) => new Option(titleOf(f))));
    this.#menu.hidden = forms.length === 1;
    this.#menu.addEventListener("change", () => this.#fill(0, []));
    this.element = make("li", {}, this.#menu, this.#slots);
    const remove = { className: "quiet", ariaLabel: say("remove") };
    if (removable) this.element.append(buttonOf(() => this.element.remove(), remove, "×"));
    this.#fill(0, []);
  }

  get sentence(): string {
    const form = this.forms[this.#menu.selectedIndex];
    return form
      ? sentenceOf(
          form,
          this.#controls.map(({ value }) => value),
        )
      : "";
  }

  /** Makes the slots from `first` on anew, with what they held if that is still allowed. */
  #fill(first: number, kept: string[]): void {
    const form = this.forms[this.#menu.selectedIndex];
    if (!form) return;
    const old = this.#controls.splice(first);
    for (const [index, slot] of form.slots.entries()) {
      if (index < first) continue;
      const control = controlFor(
        slot,
        form,
        this.#controls.map(({ value }) => value),
        kept[index],
      );
      if ("options" in slot) {
        control.onchange = () =>
          this.#fill(
            index + 1,
            this.#controls.map(({ value }) => value),
          );
      }
      this.#controls.push(control);
      if (first > 0) old[index - first]?.replaceWith(control);
    }
    if (first > 0) return;
    const words = form.pattern.split("_");
    this.#slots.replaceChildren(...words.flatMap((word, at) => [word, this.#controls[at] ?? ""]));
  }
}

export function offerRules(board: Board): void {
  const dialog = dialogOf("#ruling");
  const clauses = ["on", "if", "do"] as const;
  let lines: { clause: string; line: Line }[] = [];
  const add = (clause: (typeof clauses)[number], removable: boolean): void => {
    const forms = formsFor(board.bench.tree?.data ?? {})[clause];
    const line = new Line(forms, say(`rule-${clause}`), removable);
    lines.push({ clause, line });
    find(`#rule-${clause}`, HTMLElement).append(line.element);
  };

  find("#add-rule", HTMLElement).addEventListener("click", () =>
    board.after(async () => {
      await board.bench.settled();
      for (const { line } of lines) line.element.remove();
      lines = [];
      add("on", false);
      add("do", false);
      dialog.showModal();
    }),
  );
  find("#add-if", HTMLElement).addEventListener("click", () => add("if", true));
  find("#add-do", HTMLElement).addEventListener("click", () => add("do", true));
  find("form", HTMLFormElement, dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    const { tree } = board.bench;
    if (!tree) return;
    const kept = lines.filter(({ line }) => line.element.isConnected);
    const rule: Table = {};
    for (const clause of clauses) {
      const own = kept.filter((each) => each.clause === clause).map(({ line }) => line.sentence);
      if (own[0] !== undefined) rule[clause] = own.length > 1 ? own : own[0];
    }
    const game = gameFor(
      tree.data,
      kept.map(({ line }) => line.sentence),
      say("scoreHud"),
    );
    const changes = [...patchTable(tree, ["game"], game), ...appendTables(tree, "rules", [rule])];
    board.add(changes, [idOf("rules", tablesOf(tree.data, "rules").length)]);
  });
}
