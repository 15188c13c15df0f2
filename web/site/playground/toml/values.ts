// TOML values as plain data, and how new ones are written.

export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value;
}

export const isTable = (value: Value | undefined): value is Table =>
  typeof value === "object" && !Array.isArray(value);

/** A key that takes one value may hold a list of them. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export const sameValue = (a: Value | undefined, b: Value | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

const basicString = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

/** Whether a scene's text has a file's name, as it is or with a string's escapes. */
export const mentions = (text: string, name: string): boolean =>
  text.includes(name) || text.includes(basicString(name));

/** Whether a literal string can hold the text as it is. */
export const isLiteral = (text: string, manyLines: boolean): boolean =>
  !/['\p{Cc}]/u.test(manyLines ? text.replaceAll("\n", "") : text);

const writeKey = (key: string): string => (/^[\w-]+$/.test(key) ? key : basicString(key));

export const writeEntry = (keys: string[], value: Value): string =>
  `${keys.map(writeKey).join(".")} = ${writeValue(value)}`;

export function writeValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(writeValue).join(", ")}]`;
  if (isTable(value)) {
    const entries = Object.entries(value).map(([key, own]) => writeEntry([key], own));
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }
  if (typeof value !== "string") return String(value);
  // Whole lines, such as a map's, are written as they look.
  return value.endsWith("\n") && isLiteral(value, true) ? `'''\n${value}'''` : basicString(value);
}

export function writeSection(header: string, table: Table): string {
  const entries = Object.entries(table).map(([key, value]) => writeEntry([key], value));
  return [header, ...entries].join("\n");
}
