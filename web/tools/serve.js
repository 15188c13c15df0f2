// Serves dist/ on loopback. Usage: node tools/serve.js PORT

import { fileURLToPath } from "node:url";
import { preview } from "vite";

const server = await preview({
  root: fileURLToPath(new URL("..", import.meta.url)),
  configFile: false,
  appType: "mpa",
  preview: { host: "127.0.0.1", port: Number(process.argv[2]) },
});
console.log(`Carom is at ${server.resolvedUrls.local[0]} (Ctrl-C stops it)`);
