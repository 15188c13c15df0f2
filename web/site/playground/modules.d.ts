// Modules that tools/build.js supplies.

declare module "carom:schema" {
  /** What `carom schema` prints. */
  const schema: unknown;
  export default schema;
}

declare module "*.toml" {
  const text: string;
  export default text;
}
