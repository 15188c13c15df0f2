// Completes tables, keys, values and the words of rules, all from the scene format's JSON Schema.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { choicesOf, keysOf, tableSchemas, vocabulary, type WordList } from "./schema.js";

const plain = (labels: Iterable<string>, type: string): Completion[] =>
  [...new Set(labels)].map((label) => ({ label, type }));

const wordsOf = (list: WordList, type: string): Completion[] =>
  vocabulary()[list].map(({ word, form, doc }) => ({
    label: word,
    detail: form === word ? "" : form,
    info: doc,
    type,
  }));

const lastMatch = (text: string, pattern: RegExp): string =>
  [...text.matchAll(pattern)].at(-1)?.[1] ?? "";

function tables(): Completion[] {
  return tableSchemas().map(([name, { items, description }]) => ({
    label: items ? `[[${name}]]` : `[${name === "text" ? "text.zh" : name}]`,
    info: description ?? "",
    type: "class",
  }));
}

function keys(table: string): Completion[] {
  return Object.entries(keysOf(table)).map(([label, key]) => ({
    label,
    apply: `${label} = `,
    detail: key.default === undefined ? "" : JSON.stringify(key.default),
    info: key.description ?? "",
    type: "property",
  }));
}

/** The things and variables that the text declares. */
function names(text: string): Completion[] {
  const things = [...text.matchAll(/^\s*name\s*=\s*"([^"\n]+)"/gm)].map((match) => match[1] ?? "");
  const variables = [...text.matchAll(/^\s*vars\s*=\s*\{([^}]*)\}/gm)].flatMap(
    (match) => match[1]?.match(/[\p{L}_][\p{L}\d_]*(?=\s*=)/gu) ?? [],
  );
  const always = ["ball", "wall", "paddle", "other", "top", "bottom", "left", "right"];
  return plain([...things, ...variables, ...always], "variable");
}

function sentenceWords(key: string, before: string, text: string): Completion[] {
  if (/\bcolor\s*=\s*$/.test(before)) return plain(["random", ...vocabulary().colors], "constant");
  if (/\bplay\s+$/.test(before)) {
    return [...wordsOf("sounds", "constant"), ...plain(["next note"], "constant")];
  }
  if (/\p{L}\.$/u.test(before)) return wordsOf("fields", "property");
  const verbs = key === "if" ? [] : wordsOf(key === "on" ? "triggers" : "actions", "keyword");
  return [
    ...verbs.filter(({ label }) => /^\p{L}/u.test(label)),
    ...names(text),
    ...wordsOf("functions", "function"),
  ];
}

export function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const line = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const word = /[\p{L}\d_]*$/u.exec(line)?.[0] ?? "";
  const before = line.slice(0, line.length - word.length);
  const from = pos - word.length;
  if (/^\[{1,2}$/.test(before)) {
    // The closing brackets that the editor has already added are part of what is replaced.
    const options = tables().filter(({ label }) => label.replace(/^\[+/, "").startsWith(word));
    const end = pos + (/^\]*/.exec(state.sliceDoc(pos, pos + 2))?.[0].length ?? 0);
    return { from: pos - line.length, to: end, options, filter: false };
  }
  if (!word && !explicit && !/(\p{L}\.|[=[,]\s*")$/u.test(before)) return null;
  if (before.replace(/"[^"]*("|$)/g, "").includes("#")) return null;

  const above = state.sliceDoc(0, from);
  const table = lastMatch(above, /^\s*\[{1,2}\s*([a-z][\w.]*)\s*\]/gm);
  if (before.trim() === "") return { from, options: keys(table) };
  if (before.split('"').length % 2 === 1) return null; // not within quotes
  const key = lastMatch(above.replace(/"[^"\n]*("|$)|#.*/gm, ""), /(\w+)\s*=/g);
  if (["on", "if", "do"].includes(key)) {
    return { from, options: sentenceWords(key, before, state.doc.toString()) };
  }
  return { from, options: plain(choicesOf(keysOf(table)[key] ?? {}), "constant") };
}
