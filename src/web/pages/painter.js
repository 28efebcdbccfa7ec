/** @file Draws a scene on a canvas, as large as there is room for. */

import { clamp } from './frame.js';

/** @import { Scene, Visual } from './scene.js' */
/** @import { Frame, Pictures } from './pictures.js' */

const FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';
/** In the board's pixels, and never less in the screen's. */
const TEXT_SIZE = 12;
/** On a board drawn smaller than this a text keeps its height, and is narrowed to keep off its neighbours. */
const SMALL_SCALE = 0.7;
const NARROWEST = 0.7;
const OUTLINE = '#16181d';
const CAPTION_COLOR = '#ffd23f';
/** The side of an inset, in cells. */
const INSET = 0.5;
const DEFAULT_TEXT_COLOR = '#0000ff';
/** A bubble is measured in the screen's pixels, so that it can be read however small the board is drawn. */
const BUBBLE = { size: 15, width: 230, padding: 9, tail: 9, lines: 8 };

export class Painter {
  #context;
  #scene;
  #pictures;
  /** The canvas's pixels for each of the board's. */
  #scale;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ width: number, height: number }} room
   * @param {Scene} scene
   * @param {Pictures} pictures
   */
  constructor(canvas, room, scene, pictures) {
    const context = canvas.getContext('2d');
    if (!context) throw new Error('This browser has no canvas');
    const cell = Math.min(room.width / scene.width, room.height / scene.height) * devicePixelRatio;
    // Whole pixels for each cell leave no seams between tiles, unless that would waste too much of the room.
    const side = cell >= 8 ? Math.floor(cell) : cell;
    const [width, height] = [scene.width, scene.height].map((cells) => Math.max(1, Math.round(cells * side) || 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${width / devicePixelRatio}px`, height: `${height / devicePixelRatio}px` });
    this.#context = context;
    this.#scene = scene;
    this.#pictures = pictures;
    this.#scale = side / scene.cellSize;
  }

  paint() {
    this.#pictures.beginScene();
    this.#ground();
    for (const visual of this.#scene.visuals) {
      this.#image(visual);
      this.#text(visual);
    }
    for (const visual of this.#scene.visuals) this.#gauge(visual);
    for (const visual of this.#scene.visuals) this.#bubble(visual);
  }

  get #side() {
    return this.#scene.cellSize * this.#scale;
  }

  /**
   * The lower left corner of a visual's cell.
   * @param {Visual} visual
   */
  #corner({ x, y }) {
    return { left: x * this.#side, bottom: (this.#scene.height - y) * this.#side };
  }

  #ground() {
    const [context, side] = [this.#context, this.#side];
    const { width, height } = context.canvas;
    context.fillStyle = '#cfe3b4';
    context.fillRect(0, 0, width, height);
    const name = this.#scene.boardGround ?? this.#scene.ground;
    const frame = name ? this.#pictures.frame(name, 'ground') : 'missing';
    if (frame === 'loading') return;
    if (frame !== 'missing' && this.#scene.boardGround) return draw(context, frame, 0, 0, width, height);
    const pixels = Math.max(1, Math.ceil(side));
    const tile = new OffscreenCanvas(pixels, pixels).getContext('2d');
    if (!tile) return;
    if (frame !== 'missing') draw(tile, frame, 0, 0, pixels, pixels);
    else if (pixels >= 8) {
      tile.strokeStyle = '#b9d19a';
      tile.strokeRect(0, 0, pixels, pixels);
    }
    const pattern = context.createPattern(tile.canvas, 'repeat');
    pattern?.setTransform(new DOMMatrix().scale(side / pixels));
    context.fillStyle = pattern ?? context.fillStyle;
    context.fillRect(0, 0, width, height);
  }

  /** @param {Visual} visual */
  #frameOf({ image, id, x, y }) {
    if (!image) return 'loading';
    // A game may change a picture by putting another object in the place of one that it removes.
    return this.#pictures.frame(image, `#${id}`, `${x}@${y}`);
  }

  /** @param {Visual} visual */
  #image(visual) {
    const frame = this.#frameOf(visual);
    if (frame === 'loading') return;
    const { left, bottom } = this.#corner(visual);
    if (frame === 'missing') return this.#placeholder(left, bottom);
    const [x, y] = [left, bottom - frame.height * this.#scale].map(Math.round);
    const [width, height] = [Math.round(left + frame.width * this.#scale) - x, Math.round(bottom) - y];
    draw(this.#context, frame, x, y, Math.max(width, 1), Math.max(height, 1));
  }

  /**
   * @param {number} left
   * @param {number} bottom
   */
  #placeholder(left, bottom) {
    const [context, side] = [this.#context, this.#side];
    context.fillStyle = '#d6409f';
    context.beginPath();
    context.roundRect(left + side * 0.08, bottom - side * 0.92, side * 0.84, side * 0.84, side * 0.14);
    context.fill();
    this.#write(['?'], left + side / 2, bottom - side / 2, side * 0.6, '#fff', 'bold');
  }

  /** @param {Visual} visual */
  #text(visual) {
    if (!visual.text) return;
    const { left, bottom } = this.#corner(visual);
    const [x, y] = [left + this.#side / 2, bottom - this.#side / 2];
    const narrowing = clamp(this.#scale / devicePixelRatio / SMALL_SCALE, NARROWEST, 1);
    this.#outlined(visual.text.split('\n'), x, y, visual.textColor ?? DEFAULT_TEXT_COLOR, narrowing);
  }

  /** @param {Visual} visual */
  #gauge(visual) {
    const [{ left, bottom }, side] = [this.#corner(visual), this.#side * INSET];
    for (const [index, name] of [...(visual.insets ?? []).entries()].reverse()) {
      const [frame, x] = [this.#pictures.frame(name), left + (this.#side - side) * (1 - index / 2)];
      this.#context.fillStyle = '#2b1d12c8';
      this.#context.fillRect(x, bottom - side, side, side);
      if (typeof frame !== 'string') draw(this.#context, frame, x, bottom - side, side, side);
    }
    const y = bottom - this.#textSize * 0.6;
    if (visual.caption) this.#outlined([visual.caption], left + this.#side / 2, y, CAPTION_COLOR);
  }

  get #textSize() {
    return TEXT_SIZE * Math.max(this.#scale, devicePixelRatio);
  }

  /**
   * @param {string[]} lines
   * @param {number} x
   * @param {number} y
   * @param {string} color It may end in an opacity.
   */
  #outlined(lines, x, y, color, narrowing = 1) {
    const [context, size] = [this.#context, this.#textSize];
    const font = `${narrowing < 1 ? 'normal' : 'bold'} ${size}px ${FONT}`;
    Object.assign(context, { font, textAlign: 'center', textBaseline: 'middle' });
    Object.assign(context, { fillStyle: color, strokeStyle: OUTLINE + color.slice(7), lineWidth: size / 6, lineJoin: 'round' });
    lines.forEach((line, row) => {
      const [middle, width] = [y + (row - (lines.length - 1) / 2) * size * 1.25, context.measureText(line).width * narrowing];
      context.strokeText(line, x, middle, width);
      context.fillText(line, x, middle, width);
    });
  }

  /** @param {Visual} visual */
  #bubble(visual) {
    if (!visual.says) return;
    const context = this.#context;
    const unit = Math.max(devicePixelRatio, context.canvas.height / 640);
    const [size, padding, tail] = [BUBBLE.size * unit, BUBBLE.padding * unit, BUBBLE.tail * unit];
    context.font = `${size}px ${FONT}`;
    const measure = (/** @type {string} */ text) => context.measureText(text).width;
    const lines = wrap(visual.says, Math.min(BUBBLE.width * unit, context.canvas.width - 3 * padding), measure);
    const width = Math.max(...lines.map(measure), 2 * tail) + 2 * padding;
    const height = lines.length * size * 1.25 + 1.5 * padding;

    const { left, bottom } = this.#corner(visual);
    const frame = this.#frameOf(visual);
    const body = typeof frame === 'string' ? { width: this.#scene.cellSize, height: this.#scene.cellSize } : frame;
    const [middle, top] = [left + (body.width * this.#scale) / 2, bottom - body.height * this.#scale];
    const isAbove = top - tail - height >= 0;
    const x = clamp(middle - width / 2, unit, context.canvas.width - width - unit);
    const y = clamp(isAbove ? top - tail - height : bottom + tail, unit, context.canvas.height - height - unit);
    const [tip, base] = [clamp(middle, x + padding + tail, x + width - padding - tail), isAbove ? y + height : y];

    context.beginPath();
    context.roundRect(x, y, width, height, padding);
    context.moveTo(tip - tail * 0.8, base);
    context.lineTo(tip, base + (isAbove ? tail : -tail));
    context.lineTo(tip + tail * 0.8, base);
    // Filling over a thick stroke leaves one outline around both the body and the tail.
    Object.assign(context, { strokeStyle: '#2a2f3a', fillStyle: '#fff', lineWidth: 3 * unit, lineJoin: 'round' });
    context.stroke();
    context.fill();
    context.fillRect(tip - tail * 0.7, base - unit, tail * 1.4, 2 * unit);
    this.#write(lines, x + width / 2, y + height / 2, size, '#1f2633');
  }

  /**
   * Lines centred on a point.
   * @param {string[]} lines
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {string} color
   */
  #write(lines, x, y, size, color, weight = 'normal') {
    const font = `${weight} ${size}px ${FONT}`;
    Object.assign(this.#context, { font, fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
    lines.forEach((line, row) => this.#context.fillText(line, x, y + (row - (lines.length - 1) / 2) * size * 1.25));
  }
}

/**
 * Enlarged pixels stay sharp, and a reduced image stays smooth.
 * @param {CanvasDrawImage & CanvasImageSmoothing} context
 * @param {Frame} frame
 * @param {[x: number, y: number, width: number, height: number]} box
 */
function draw(context, frame, ...box) {
  context.imageSmoothingEnabled = box[2] < frame.width * 1.5;
  context.imageSmoothingQuality = box[2] < frame.width / 2 ? 'medium' : 'low';
  context.drawImage(frame.source, ...box);
}

/**
 * Breaks a text at spaces, and inside a word that is too long by itself.
 * @param {string} text
 * @param {number} width
 * @param {(text: string) => number} measure
 */
function wrap(text, width, measure) {
  const lines = [];
  let line = '';
  for (const character of text.slice(0, 2000)) {
    if (character === '\n' || (line && measure(line + character) > width)) {
      const space = /\s/.test(character) ? -1 : line.lastIndexOf(' ');
      lines.push(space > 0 ? line.slice(0, space) : line);
      line = space > 0 ? line.slice(space + 1) : '';
      if (lines.length === BUBBLE.lines) return [...lines.slice(0, -1), `${lines.at(-1)}…`];
    }
    line = (line + character).trimStart();
  }
  return [...lines, line];
}
