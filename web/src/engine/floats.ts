// Numbers as the native program's formatting library writes them. See web/native/format.cpp.

/** So many more digits show whether a double lies exactly halfway. */
const spareDigits = 60;
const halfway = new RegExp(`50{${spareDigits - 1}}(e|$)`);

/** JavaScript rounds a tie away from zero, and C to an even digit. */
function toEven(write: (decimals: number) => string, decimals: number): string {
  const text = write(decimals);
  if (!halfway.test(write(decimals + spareDigits))) return text;
  return text.replace(/\d(?=e|$)/, (last) => String(Number(last) & ~1));
}

function fixed(size: number, decimals: number): string {
  // From there on, `toFixed` would write an exponent.
  if (size >= 1e21) return BigInt(size).toString() + (0).toFixed(decimals).slice(1);
  return toEven((count) => size.toFixed(count), decimals);
}

/** Without trailing zeros, and with an exponent only below 0.0001 or from 10 to the `limit`. */
function general(exponential: string, limit: number): string {
  const size = Number(exponential);
  const power = Number(exponential.split("e")[1]);
  if (power >= -4 && power < limit) return String(size);
  return size.toExponential().replace(/(e.)(\d)$/, "$10$2");
}

/** `type` is "f" for `precision` decimals, "g" for that many digits, or else for the fewest. */
export function formatFloat(value: number, type: string, precision: number): string {
  const size = Math.abs(value);
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  if (!Number.isFinite(size)) return sign + (size > 0 ? "inf" : "nan");
  if (type === "f") return sign + fixed(size, precision);
  if (type !== "g") return sign + general(size.toExponential(), 16);
  const rounded = toEven((count) => size.toExponential(count), precision - 1);
  return sign + general(rounded, precision);
}
