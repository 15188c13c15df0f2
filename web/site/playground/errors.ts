// Lets errors keep their class and their details on the way from the worker.

import { transferHandlers } from "comlink";
import { messageOf, SceneError, Unavailable } from "../../src/engine/scene-error.js";

type Sent = Pick<SceneError, "message"> &
  Partial<Pick<SceneError, "problems" | "missing">> & { unavailable?: Unavailable["message"] };

export function carryErrors(): void {
  const usual = transferHandlers.get("throw");
  transferHandlers.set("throw", {
    canHandle: (value): value is { value: unknown } => usual?.canHandle(value) ?? false,
    serialize({ value }: { value: unknown }): [Sent, Transferable[]] {
      const details =
        value instanceof SceneError ? { problems: value.problems, missing: value.missing } : {};
      const lack = value instanceof Unavailable ? { unavailable: value.message } : {};
      return [{ ...details, ...lack, message: messageOf(value) }, []];
    },
    deserialize({ message, problems, missing, unavailable }: Sent) {
      if (unavailable) throw new Unavailable(unavailable);
      throw problems ? new SceneError(message, problems, missing) : new Error(message);
    },
  });
}
