/** @file Loads a game's images, and plays those that are animated. */

/** @import { Transport } from './transport.js' */

/** A game that makes up a name at each frame must not fill the memory. */
const MAX_PICTURES = 2000;
/** How often a missing picture that is on the board is asked for again. */
const RETRY_MS = 2000;
/** Most games have no such file, and don't ask for it. */
const DEFAULT_GROUND = 'ground.png';

/** @typedef {{ source: CanvasImageSource, width: number, height: number }} Frame */

/**
 * @typedef {object} Picture
 * @property {Frame | 'loading' | 'missing'} frame
 * @property {(() => void) | null} onShown Lets an animation, or the search for it, go on once it has been drawn.
 */

export class Pictures {
  /** @type {Map<string, Picture>} */
  #known = new Map();
  /** @type {Map<string, string>} The name of what was drawn in each place, on the last scene and on this one. */
  #before = new Map();
  /** @type {Map<string, string>} */
  #drawn = new Map();
  #transport;
  #onChange;

  /**
   * @param {Transport} transport
   * @param {() => void} onChange Called when a picture has arrived, or has moved on to its next frame.
   */
  constructor(transport, onChange) {
    this.#transport = transport;
    this.#onChange = onChange;
  }

  beginScene() {
    [this.#before, this.#drawn] = [this.#drawn, new Map()];
  }

  /**
   * What to draw now for an image. Asking is what loads it, and what keeps it moving.
   * @param {string} name
   * @param {string[]} places Until it has arrived, what was last in one of them stands in, so that nothing blinks.
   */
  frame(name, ...places) {
    let picture = this.#known.get(name) ?? this.#request(name);
    if (picture.frame === 'loading') {
      name = places.map((place) => this.#before.get(place)).find(Boolean) ?? name;
      picture = this.#known.get(name) ?? picture;
    }
    for (const place of places) this.#drawn.set(place, name);
    picture.onShown?.();
    return picture.frame;
  }

  /** @param {string} name */
  #request(name) {
    if (this.#known.size >= MAX_PICTURES) this.#known.delete(this.#known.keys().next().value ?? '');
    /** @type {Picture} */
    const picture = { frame: 'loading', onShown: null };
    this.#known.set(name, picture);
    this.#search(name, picture);
    return picture;
  }

  /**
   * @param {string} name
   * @param {Picture} picture
   */
  async #search(name, picture) {
    // An animation that breaks halfway stays on its last good frame.
    await this.#load(name, picture).catch(() => {});
    if (typeof picture.frame !== 'string') return;
    this.#show(picture, 'missing');
    if (name !== DEFAULT_GROUND) shownFor(picture, RETRY_MS).then(() => this.#search(name, picture));
  }

  /**
   * @param {string} name
   * @param {Picture} picture
   */
  async #load(name, picture) {
    const file = await this.#transport.file('images', name);
    const still = await createImageBitmap(file);
    this.#show(picture, { source: still, width: still.width, height: still.height });
    // A canvas draws only the first frame of an animated image, so the frames are decoded one by one.
    if (['image/gif', 'image/webp'].includes(file.type) && 'ImageDecoder' in window) {
      await this.#animate(picture, new ImageDecoder({ data: await file.arrayBuffer(), type: file.type }));
    }
  }

  /**
   * @param {Picture} picture
   * @param {ImageDecoder} decoder
   */
  async #animate(picture, decoder) {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount = 1, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
    /** @type {VideoFrame | undefined} */
    let previous;
    for (let count = 0; frameCount > 1 && count < frameCount * (repetitionCount + 1); count++) {
      const { image } = await decoder.decode({ frameIndex: count % frameCount });
      this.#show(picture, { source: image, width: image.displayWidth, height: image.displayHeight });
      previous?.close();
      previous = image;
      // Browsers take a delay of 10 ms or less to mean 100 ms, and GIFs are made to match.
      const delay = (image.duration ?? 0) / 1000;
      await shownFor(picture, delay > 10 ? delay : 100);
    }
  }

  /**
   * @param {Picture} picture
   * @param {Picture['frame']} frame
   */
  #show(picture, frame) {
    picture.frame = frame;
    this.#onChange();
  }
}

/**
 * Waits so long, and until the picture has been drawn: one that has left the board costs nothing.
 * @param {Picture} picture
 * @param {number} milliseconds
 */
function shownFor(picture, milliseconds) {
  return Promise.all([
    new Promise((resolve) => setTimeout(resolve, milliseconds)),
    new Promise((resolve) => (picture.onShown = () => resolve(null))),
  ]);
}
