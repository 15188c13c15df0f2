// The playground: a scene's text and its picture, which are one document.

import { offerGameSharing } from "./game-sharing.js";
import { find, language, say, startPage } from "./page.js";
import { Board } from "./playground/drawing/board.js";
import { Hand, listenToPointers } from "./playground/drawing/hand.js";
import { listenToKeys } from "./playground/drawing/keys.js";
import { listExamples, navigate } from "./playground/navigation.js";
import { takeFiles } from "./playground/opening.js";
import { offerExport, offerSaving, offerSharing, offerVideo } from "./playground/outputs.js";
import { offerDrafts } from "./playground/panels/draft-list.js";
import { Inspector } from "./playground/panels/inspector.js";
import { offerRules } from "./playground/panels/rule-builder.js";
import { showStatus } from "./playground/panels/status.js";
import { offerTools } from "./playground/panels/toolbar.js";
import { translateSchema } from "./playground/schema.js";
import { offerSeedSearch } from "./playground/studio/seeds.js";
import { offerSongs } from "./playground/studio/songs.js";
import { Workbench } from "./playground/workbench.js";

const bench = new Workbench();
const board = new Board(bench);
const hand = new Hand(board);
const inspector = new Inspector(board);
const translateTools = offerTools(board);

listenToPointers(board, hand);
listenToKeys(board, hand);
showStatus(bench);
takeFiles(board);
offerRules(board);
offerDrafts(bench);
offerSaving(bench);
offerSharing(bench);
offerGameSharing(bench.scene, () => bench.name);
offerExport(bench);
offerVideo(bench);
offerSongs(bench);
offerSeedSearch(bench);

startPage(async () => {
  document.title = `${say("playground")} · Carom`;
  const tutorial = language() === "zh" ? "tutorial.zh-CN" : "tutorial";
  find("#tutorial", HTMLAnchorElement).href = `docs/${tutorial}.html`;
  translateTools();
  bench.translate();
  await Promise.all([listExamples(), translateSchema(language())]);
  inspector.translate();
});

await navigate(bench);
