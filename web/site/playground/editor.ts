import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import * as view from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "../../src/index.js";
import { say } from "../page.js";
import { complete } from "./completion.js";

const colors = HighlightStyle.define([
  { tag: tags.atom, color: "var(--code-table)", fontWeight: "600" },
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

const floating = {
  border: "1px solid var(--line)",
  borderRadius: "8px",
  backgroundColor: "var(--raised)",
  color: "var(--ink)",
};

const theme = view.EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size, 14px)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "12px 0", caretColor: "var(--ink)" },
  ".cm-gutters": {
    border: "0",
    padding: "0 6px",
    background: "var(--raised)",
    color: "var(--faint)",
  },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "#8881" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--wrong)",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "4px",
  },
  ".cm-tooltip": {
    ...floating,
    boxShadow: "var(--shadow)",
    fontFamily: "Inter, system-ui, sans-serif",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "4px", fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", borderRadius: "5px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-tooltip.cm-completionInfo": { maxWidth: "260px", padding: "8px 12px" },
  ".cm-panels": { borderColor: "var(--line)", background: "var(--paper)", color: "var(--ink)" },
  ".cm-button, .cm-textfield": { ...floating, backgroundImage: "none" },
});

export class Editor {
  readonly #view: view.EditorView;

  constructor(
    holder: HTMLElement,
    private readonly onEdit: () => void,
  ) {
    // In a shadow root CodeMirror needs no <style> element, which the page's policy forbids.
    const root = holder.attachShadow({ mode: "open" });
    this.#view = new view.EditorView({ root, parent: root });
    this.open("");
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Another document, with a history of its own. It does not count as an edit. */
  open(doc: string): void {
    const extensions = [
      view.lineNumbers(),
      view.highlightActiveLine(),
      view.highlightSpecialChars(),
      view.keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      view.EditorView.lineWrapping,
      history(),
      closeBrackets(),
      autocompletion({ override: [complete], icons: false }),
      StreamLanguage.define(toml),
      syntaxHighlighting(colors),
      theme,
      view.EditorView.contentAttributes.of(() => ({ "aria-label": say("editor"), tabindex: "0" })),
      // The page takes dropped files; CodeMirror would paste their contents.
      view.EditorView.domEventHandlers({
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
      view.EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) this.onEdit();
      }),
    ];
    this.#view.setState(EditorState.create({ doc, extensions }));
  }

  translate(): void {
    this.#view.dispatch();
  }

  underline(problems: Problem[]): void {
    const diagnostics = problems
      .filter(({ line }) => line > 0)
      .map((problem) => ({
        ...this.#range(problem),
        severity: "error" as const,
        message: problem.message,
      }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Only while someone is typing. */
  revealCursor(): void {
    if (this.#view.hasFocus) this.#view.dispatch({ scrollIntoView: true });
  }

  goTo(problem: Problem): void {
    const { from, to } = this.#range(problem);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** After the line that the cursor is on. */
  addLine(text: string): void {
    const { state } = this.#view;
    const line = state.doc.lineAt(state.selection.main.head);
    const insert = line.length > 0 ? `\n${text}` : text;
    const selection = { anchor: line.to + insert.length };
    this.#view.dispatch({ changes: { from: line.to, insert }, selection, scrollIntoView: true });
    this.#view.focus();
  }

  /** A problem counts code points, and CodeMirror UTF-16 units. */
  #range({ line, column, length }: Problem): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const characters = Array.from(text);
    // What is missing at the end of a line is marked on the line's last character.
    const start = Math.max(0, Math.min(column - 1, characters.length - 1));
    const after = (count: number): number => from + characters.slice(0, count).join("").length;
    return { from: after(start), to: after(start + length) };
  }
}
