import type { Bitmap, Drawing, Font, Vec2 } from "./calls.js";
import { Unavailable } from "./scene-error.js";

const families = "Inter, system-ui, sans-serif";
const weights = { regular: 400, medium: 500, bold: 700 };
/** Px. Text is measured large and scaled down, so that hinting cannot change its proportions. */
const measuringSize = 100;

type Pen = OffscreenCanvasRenderingContext2D;

function setFont(pen: Pen, { size, weight }: Font): void {
  pen.font = `${weights[weight]} ${size}px ${families}`;
  pen.textRendering = "geometricPrecision";
}

/** The other end of web/native/canvas_rasteriser.cpp. */
export class Rasteriser implements Drawing {
  /** Those of the scene that is being drawn, by file name. */
  pictures: ReadonlyMap<string, ImageBitmap> | undefined;
  #context: Pen | null = null;

  measureText(line: string, font: Font): number {
    setFont(this.#pen, { ...font, size: measuringSize });
    return (this.#pen.measureText(line).width * font.size) / measuringSize;
  }

  drawText(into: Bitmap, line: string, font: Font, origin: Vec2, color: string): Uint8Array {
    return this.#pixels(into, (pen) => {
      setFont(pen, font);
      pen.fillStyle = color;
      pen.fillText(line, origin.x, origin.y);
    });
  }

  drawPicture(into: Bitmap, name: string): Uint8Array | undefined {
    const picture = this.pictures?.get(name);
    if (!picture) return undefined;
    const { width, height } = into;
    const scale = Math.max(width / picture.width, height / picture.height);
    const [across, down] = [picture.width * scale, picture.height * scale];
    return this.#pixels(into, (pen) => {
      pen.imageSmoothingQuality = "high";
      pen.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
    });
  }

  fillPolygons(into: Bitmap, polygons: Vec2[][]): Uint8Array {
    return this.#pixels(into, (pen) => {
      for (const polygon of polygons) {
        polygon.forEach(({ x, y }, at) => (at === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
      }
      pen.fillStyle = "#fff";
      pen.fill();
    });
  }

  #pixels({ width, height }: Bitmap, draw: (pen: Pen) => void): Uint8Array {
    if (width === 0 || height === 0) return new Uint8Array();
    const pen = this.#pen;
    Object.assign(pen.canvas, { width, height });
    draw(pen);
    const { data } = pen.getImageData(0, 0, width, height);
    Object.assign(pen.canvas, { width: 1, height: 1 }); // frees the pixels
    return new Uint8Array(data.buffer);
  }

  /** Made on first use, since Node has no canvas. */
  get #pen(): Pen {
    this.#context ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!this.#context) throw new Unavailable("noCanvas");
    return this.#context;
  }
}
