// The sentences that a rule's menus offer. Each slot lists only what the scene at hand allows.

import { namesOf, shapeOf, tablesOf, thingKinds } from "../drawing/layout.js";
import { vocabulary } from "../schema.js";
import type { Patch } from "../toml/edits.js";
import { isTable, type Table } from "../toml/values.js";

/** A menu of words, which may depend on the slots before it; or something to type. */
export type Slot =
  | { options: (before: string[]) => string[] }
  | { number: number; least?: number }
  | { words: true };

export interface SentenceForm {
  /** What it is known by in the vocabulary. */
  word: string;
  /** With a `_` for each slot. */
  pattern: string;
  slots: Slot[];
}

interface Group {
  name: string;
  ball: boolean;
  /** As `FieldWord.takers`: a field must suit every table of the name. */
  takers: string[][];
  variables: string[];
}

const sides = ["top", "bottom", "left", "right"];
const keys = [
  "space",
  ...sides.slice(2),
  "up",
  "down",
  ...Array.from("abcdefghijklmnopqrstuvwxyz"),
];
const keysIn = (table: unknown): string[] =>
  isTable(table as Table) ? Object.keys(table as Table) : [];

/** A name with spaces or signs in it cannot stand in a sentence as it is. */
const isWord = (name: string): boolean => /^[\p{L}_][\p{L}\d_]*$/u.test(name);

function groupsOf(data: Table): Group[] {
  const groups = new Map<string, Group>();
  for (const kind of thingKinds) {
    for (const table of tablesOf(data, kind)) {
      for (const name of namesOf(kind, table)) {
        const blank = { name, ball: kind === "balls", takers: [], variables: [] };
        const group = groups.get(name) ?? blank;
        group.takers.push([shapeOf(kind, table), kind.slice(0, -1)]);
        group.variables.push(...keysIn(table.vars));
        groups.set(name, group);
      }
    }
  }
  return [...groups.values()].filter(({ name }) => isWord(name));
}

const variablesOf = ({ game }: Table): string[] => keysIn(isTable(game) ? game.vars : undefined);

/** Most games want one, so the menus have it before the scene does. */
const offersScore = (data: Table): boolean =>
  ![...variablesOf(data), ...groupsOf(data).map(({ name }) => name)].includes("score");

/** What `[game]` needs so that the sentences hold: a score, and a place to see it. */
export function gameFor(data: Table, sentences: string[], hud: string): Patch {
  if (!offersScore(data) || !sentences.some((each) => each.startsWith("score "))) return {};
  const game = isTable(data.game) ? data.game : {};
  return { vars: { ...(isTable(game.vars) && game.vars), score: 0 }, hud: game.hud ?? hud };
}

const menu = (options: string[]): Slot => ({ options: () => options });

export function formsFor(data: Table): Record<"on" | "if" | "do", SentenceForm[]> {
  const groups = groupsOf(data);
  const named = (fits: (group: Group) => boolean): string[] =>
    groups.filter(fits).map(({ name }) => name);
  const [things, balls] = [menu(named(() => true)), menu(named(({ ball }) => ball))];
  const fields = (use: "readable" | "writable"): string[] =>
    groups.flatMap(({ name, takers, variables }) => {
      const own = vocabulary().fields.filter(
        (field) =>
          field[use] &&
          field.readable && // the others hold no number that a rule could work with
          takers.every((all) => all.some((taker) => field.takers.includes(taker))),
      );
      return [...new Set([...variables, ...own.map(({ word }) => word)])].map(
        (f) => `${name}.${f}`,
      );
    });
  const variables = [...new Set([...variablesOf(data), ...(offersScore(data) ? ["score"] : [])])];
  const comparison: SentenceForm = {
    word: "==",
    pattern: "_ _ _",
    slots: [
      menu([...variables, "time", ...fields("readable")]),
      menu([">=", "<=", "==", "!=", ">", "<"]),
      { number: 10 },
    ],
  };
  const targets = menu([
    ...new Set([...named(({ ball }) => !ball), ...sides, ...named(({ ball }) => ball)]),
  ]);
  const rings = menu(named(({ takers }) => takers.every(([shape]) => shape === "ring")));
  const alike = ([name]: string[]): string[] =>
    named(
      (other) =>
        other.name !== name && other.ball === groups.some((g) => g.name === name && g.ball),
    );
  const ends = tablesOf(data, "ties").flatMap(({ from, to }) => [from, to].flat());
  const tied = named(({ name }) => ends.includes(name));
  const brittle = tablesOf(data, "ties")
    .filter((tie) => "breaks" in tie)
    .flatMap((tie) => namesOf("ties", tie));
  const changes = [...variables, "world.gravity", "world.gravity_heading", ...fields("writable")];
  const form = (word: string, pattern: string, ...slots: Slot[]): SentenceForm => ({
    word,
    pattern,
    slots,
  });
  const offered = (forms: SentenceForm[]): SentenceForm[] =>
    forms.flatMap((each) => {
      // A first word that leaves the second menu empty is not offered.
      const [first, second] = each.slots;
      if (!first || !("options" in first)) return each;
      const leadsOn = (word: string): boolean =>
        !second || !("options" in second) || second.options([word]).length > 0;
      const options = first.options([]).filter(leadsOn);
      return options.length > 0 ? { ...each, slots: each.slots.with(0, menu(options)) } : [];
    });
  return {
    on: offered([
      form("hits", "_ hits _", balls, targets),
      form("touches", "_ touches _", balls, targets),
      form("escapes", "_ escapes _", balls, rings),
      form("breaks", "_ breaks", menu([...new Set(brittle)].filter(isWord))),
      comparison,
      form("every", "every _", { number: 1, least: 0.01 }),
      form("tick", "tick"),
      form("click", "click"),
      form("lift", "lift"),
      form("key", "key _", menu(keys)),
      form("release", "release _", menu(keys)),
      form("start", "start"),
    ]),
    if: [comparison],
    do: offered([
      form("play", "play _", menu(["next note", ...vocabulary().sounds.map(({ word }) => word)])),
      form("=", "_ _ _", menu(changes), menu(["+=", "-=", "*=", "="]), { number: 1 }),
      form("=", "_.color = _", things, menu(["random", ...vocabulary().colors])),
      form("spawn", "spawn _", things),
      form("spawn", "spawn _ at _", things, menu(["pointer", ...named(() => true)])),
      form("remove", "remove _", things),
      form("all", "remove all _", things),
      form("turn", "turn _ into _", things, { options: alike }),
      form("tie", "tie _ to _", balls, menu(["pointer", ...named(() => true), ...sides])),
      form("cut", "cut _", menu(tied)),
      form("burst", "burst _", things),
      form("flash", "flash _", things),
      form("stamp", "stamp _", balls),
      form("shake", "shake"),
      form("rank", "rank _", things),
      form("win", "win: _", { words: true }),
      form("lose", "lose: _", { words: true }),
    ]),
  };
}

/** Words that are typed stay words: a brace is not the start of a value. */
export function sentenceOf({ pattern, slots }: SentenceForm, values: string[]): string {
  let next = 0;
  return pattern.replaceAll("_", () => {
    const [slot = {}, value = ""] = [slots[next], values[next++]];
    return "words" in slot ? value.replace(/[{}]/g, "$&$&") : value;
  });
}
