import { fromUtf8 } from "./bytes.js";

const families = "Inter, system-ui, sans-serif";
/** Px. Text is measured large and scaled down, so that hinting cannot change its proportions. */
const measuringSize = 100;

/** The other end of web/native/canvas_rasteriser.cpp. Addresses are in the module's memory. */
export class Rasteriser {
  /** Those of the scene that is being drawn, by file name. */
  pictures: ReadonlyMap<string, ImageBitmap> | undefined;
  #context: OffscreenCanvasRenderingContext2D | null = null;

  constructor(private readonly heap: () => Uint8Array) {}

  measureText(line: number, length: number, size: number, weight: number): number {
    const { width } = this.#withFont(measuringSize, weight).measureText(this.#text(line, length));
    return (width * size) / measuringSize;
  }

  begin(width: number, height: number): void {
    Object.assign(this.#pen.canvas, { width, height });
  }

  drawText(
    line: number,
    length: number,
    size: number,
    weight: number,
    x: number,
    y: number,
    color: number,
  ): void {
    const pen = this.#withFont(size, weight);
    pen.fillStyle = `#${color.toString(16).padStart(6, "0")}`;
    pen.fillText(this.#text(line, length), x, y);
  }

  drawPicture(name: number, length: number): boolean {
    const picture = this.pictures?.get(this.#text(name, length));
    if (!picture) return false;
    const pen = this.#pen;
    const { width, height } = pen.canvas;
    const scale = Math.max(width / picture.width, height / picture.height);
    const [across, down] = [picture.width * scale, picture.height * scale];
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
    return true;
  }

  addPolygon(address: number, count: number): void {
    const points = new Float64Array(this.heap().buffer, address, 2 * count);
    const pen = this.#pen;
    pen.moveTo(points[0] ?? 0, points[1] ?? 0);
    for (let at = 2; at < points.length; at += 2) pen.lineTo(points[at] ?? 0, points[at + 1] ?? 0);
  }

  end(into: number): void {
    const pen = this.#pen;
    const { width, height } = pen.canvas;
    if (width === 0 || height === 0) return;
    pen.fillStyle = "#fff";
    pen.fill();
    this.heap().set(pen.getImageData(0, 0, width, height).data, into);
    this.begin(1, 1); // frees the pixels
  }

  /** Made on first use, since Node has no canvas. */
  get #pen(): OffscreenCanvasRenderingContext2D {
    this.#context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!this.#context) throw new Error("the browser gave no 2D canvas");
    return this.#context;
  }

  #withFont(size: number, weight: number): OffscreenCanvasRenderingContext2D {
    const pen = this.#pen;
    pen.font = `${weight} ${size}px ${families}`;
    pen.textRendering = "geometricPrecision";
    return pen;
  }

  #text(address: number, length: number): string {
    return fromUtf8(this.heap().subarray(address, address + length));
  }
}
