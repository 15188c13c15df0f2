// The scene format's JSON Schema, from which completion, the inspector and the rule menus are made.

import json from "carom:schema";
import type { Language } from "../../src/engine/calls.js";
import { Engine } from "../../src/engine/engine.js";
import type { Value } from "./toml/values.js";

export interface Schema {
  description?: string;
  default?: Value;
  type?: string | string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  enum?: string[];
  minimum?: number;
  maximum?: number;
  pattern?: string;
  $ref?: string;
  /** The shapes that take the key, if only some do. */
  "x-shapes"?: string[];
}

export interface Word {
  word: string;
  form: string;
  doc: string;
}

export interface FieldWord extends Word {
  /** "ball", "paddle", "tie" and the shapes of walls. */
  takers: string[];
  readable: boolean;
  writable: boolean;
}

export type WordList = "triggers" | "actions" | "fields" | "functions" | "sounds";

type Whole = Required<Pick<Schema, "properties">> & {
  "x-carom": Record<Exclude<WordList, "fields">, Word[]> & {
    fields: FieldWord[];
    colors: string[];
  };
};

/** The page is built with the English one, so that it need not wait for the engine. */
let schema = json as Whole;

export async function translateSchema(language: Language): Promise<void> {
  schema = JSON.parse((await Engine.shared()).call("jsonSchema", language)) as Whole;
}

export const vocabulary = (): Whole["x-carom"] => schema["x-carom"];

/** Each kind of table. One that a scene may have several of has `items`. */
export const tableSchemas = (): [string, Schema][] =>
  Object.entries(schema.properties).filter(([, { type }]) => type);

export function keysOf(table: string): Record<string, Schema> {
  const own = schema.properties[table];
  return (own?.items ?? own)?.properties ?? {};
}

/** A schema, and all that it allows in its place or as its items. */
export const variantsOf = (key: Schema): Schema[] => [
  key,
  ...[...(key.anyOf ?? []), ...(key.items ? [key.items] : [])].flatMap(variantsOf),
];

/** The words that a key takes in quotes. */
export const choicesOf = (key: Schema): string[] => [
  ...new Set(
    variantsOf(key).flatMap((each) => (each.$ref ? vocabulary().colors : (each.enum ?? []))),
  ),
];
