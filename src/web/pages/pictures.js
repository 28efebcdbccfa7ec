/** @file Loads a game's images, and plays those that are animated. */

/** @import { Transport } from './transport.js' */

/** A game that makes up a name at each frame must not fill the memory. */
const MAX_PICTURES = 2000;

/** @typedef {{ source: CanvasImageSource, width: number, height: number }} Frame */

/**
 * @typedef {object} Picture
 * @property {Frame | 'loading' | 'missing'} frame
 * @property {(() => void) | null} onShown Lets an animation go on, once its frame has been drawn.
 */

export class Pictures {
  /** @type {Map<string, Picture>} */
  #known = new Map();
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

  /**
   * What to draw now for an image. Asking is what loads it, and what keeps it moving.
   * @param {string} name
   */
  frame(name) {
    const picture = this.#known.get(name) ?? this.#request(name);
    picture.onShown?.();
    return picture.frame;
  }

  /** @param {string} name */
  #request(name) {
    if (this.#known.size >= MAX_PICTURES) this.#known.delete(this.#known.keys().next().value ?? '');
    /** @type {Picture} */
    const picture = { frame: 'loading', onShown: null };
    this.#known.set(name, picture);
    this.#load(name, picture).catch(() => {
      // An animation that breaks halfway stays on its last good frame.
      if (picture.frame === 'loading') this.#show(picture, 'missing');
    });
    return picture;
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
      await Promise.all([
        new Promise((resolve) => setTimeout(resolve, delay > 10 ? delay : 100)),
        new Promise((resolve) => (picture.onShown = () => resolve(null))),
      ]);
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
