// One key in the inspector: its name, and the control that sets it.

import { language, say } from "../../page.js";
import { make } from "../elements.js";
import { choicesOf, type Schema, variantsOf } from "../schema.js";
import { mapNumbers, middleOf, roundTo } from "../toml/numbers.js";
import type { Value } from "../toml/values.js";
import { clamped, type FieldKind, controlOf, shown, stepOf, typed } from "./fields.js";
import { keyNames } from "./key-names.js";

export interface Setter {
  set(value: Value | undefined): void;
  /** Each takes the place of the last, until `end`. */
  drag(value: Value): void;
  end(): void;
}

export interface Row {
  element: HTMLElement;
  /** `mixed` if the chosen tables differ in it. */
  show(value: Value | undefined, mixed: boolean): void;
}

/** CSS px that a label is dragged for each step of its number. */
const pixelsToStep = 3;

function hexOf(color: Value | undefined): string {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  if (!pen || typeof color !== "string") return "#8e97b0";
  pen.fillStyle = "#8e97b0";
  pen.fillStyle = color;
  return pen.fillStyle.startsWith("#") ? pen.fillStyle : "#8e97b0";
}

function menuOf(key: Schema, control: FieldKind, setter: Setter): Row {
  const words = control === "flag" ? ["true", "false"] : choicesOf(key);
  const element = make("select");
  element.addEventListener("change", () => setter.set(typed(element.value, control, key)));
  const show: Row["show"] = (value, mixed) => {
    const now = shown(value, control);
    const usual = key.default === undefined ? "" : `(${shown(key.default, control)})`;
    const options = [...new Set(["", ...words, now])];
    element.replaceChildren(
      ...options.map((word) => new Option(word || (mixed ? "…" : usual), word)),
    );
    element.value = now;
    element.classList.toggle("usual", value === undefined);
  };
  return { element, show };
}

/** The arrows step a number, and so does dragging its label. */
function letStep(
  input: HTMLElement,
  label: HTMLElement,
  name: string,
  key: Schema,
  setter: Setter,
): (now: Value | undefined) => void {
  let value: Value | undefined;
  const stepped = (from: Value, steps: number): Value => {
    const step = stepOf(name, key, middleOf(from) ?? 0);
    return mapNumbers(from, (number) => clamped(key, roundTo(number + steps * step, step)));
  };
  input.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (way === undefined) return;
    event.preventDefault();
    setter.set((value = stepped(value ?? key.default ?? 0, way * (event.shiftKey ? 10 : 1))));
  });
  label.classList.add("steps");
  label.addEventListener("pointerdown", (down) => {
    const from = value ?? key.default ?? 0;
    const held = new AbortController();
    label.setPointerCapture(down.pointerId);
    const follow = ({ clientX }: PointerEvent): void => {
      const steps = Math.trunc((clientX - down.clientX) / pixelsToStep);
      if (steps === 0) return;
      setter.drag(stepped(from, steps));
      (input as HTMLInputElement).value = shown(stepped(from, steps), "number");
    };
    label.addEventListener("pointermove", follow, held);
    const letGo = (): void => {
      held.abort();
      setter.end();
    };
    label.addEventListener("lostpointercapture", letGo, held);
  });
  return (now) => (value = now);
}

function fieldOf(
  name: string,
  key: Schema,
  control: FieldKind,
  label: HTMLElement,
  setter: Setter,
): Row {
  const common = { spellcheck: false, autocapitalize: "off", autocomplete: "off" as const };
  const input =
    control === "lines" ? make("textarea", { ...common, rows: 3 }) : make("input", common);

  let typing = false;
  input.addEventListener("input", () => (typing = true));
  input.addEventListener("change", () => {
    typing = false;
    setter.set(typed(input.value, control, key));
  });
  const single = !variantsOf(key).some((each) => "minItems" in each);
  const note =
    control === "number" && single ? letStep(input, label, name, key, setter) : undefined;
  const show: Row["show"] = (value, mixed) => {
    input.placeholder = mixed ? "…" : shown(key.default, control);
    note?.(value);
    if (!typing) input.value = shown(value, control);
  };
  return { element: input, show };
}

export function rowOf(name: string, key: Schema, setter: Setter): Row {
  const control = controlOf(name, key);
  const id = `key-${name}`;
  const title = key.description ?? "";
  const gloss = language() === "zh" ? keyNames[name] : undefined;
  const label = make("label", { htmlFor: id, title }, name);
  if (gloss) label.append(make("small", {}, gloss));
  const listed = control === "menu" || control === "flag";
  const field = listed ? menuOf(key, control, setter) : fieldOf(name, key, control, label, setter);
  Object.assign(field.element, { id, title });
  const element = make("div", { className: "row" }, label, field.element);
  if (control !== "color") return { ...field, element };

  const swatch = make("input", { type: "color", ariaLabel: say("pickColor").replace("#", name) });
  swatch.addEventListener("input", () => setter.drag(swatch.value));
  for (const type of ["change", "blur"]) swatch.addEventListener(type, () => setter.end());
  element.append(swatch);
  const show: Row["show"] = (value, mixed) => {
    field.show(value, mixed);
    swatch.value = hexOf(value ?? key.default);
  };
  return { element, show };
}
