/** @file Keeps what is heard in step with a scene's sounds. */

/** @import { Scene, Sound } from './scene.js' */
/** @import { Transport } from './transport.js' */

/** For a page that opens later than this into a game, or is reloaded, the effects so far are old. */
const LATE_MS = 500;

export class Sounds {
  /** @type {Map<number, { audio: HTMLAudioElement | null, sound: Sound }>} With no audio once it is over. */
  #tracks = new Map();
  /** @type {Map<string, Promise<string>>} Each file is fetched once. */
  #files = new Map();
  #isFirstScene = true;
  #isReloaded;
  #transport;
  #onBlocked;

  /**
   * @param {Transport} transport
   * @param {(isBlocked: boolean) => void} onBlocked Browsers play nothing until the user has touched the page.
   * @param {boolean} isReloaded Whether this tab has heard this game before.
   */
  constructor(transport, onBlocked, isReloaded = false) {
    this.#transport = transport;
    this.#isReloaded = isReloaded;
    this.#onBlocked = onBlocked;
  }

  /** @param {Scene} scene */
  follow({ sounds, time }) {
    const current = new Set(sounds.map((sound) => sound.id));
    for (const id of this.#tracks.keys()) if (!current.has(id)) this.#remove(id);
    const isLate = this.#isFirstScene && (this.#isReloaded || time > LATE_MS);
    this.#isFirstScene = false;
    for (const sound of sounds) {
      const known = this.#tracks.get(sound.id);
      if (known && JSON.stringify(known.sound) === JSON.stringify(sound)) continue;
      const isOld = isLate && !sound.loop && sound.state === 'playing';
      this.#tracks.set(sound.id, { sound, audio: known ? known.audio : isOld ? null : this.#start(sound) });
      this.#apply(sound.id);
    }
  }

  /** Tries again what the browser refused to play. */
  unblock() {
    for (const id of this.#tracks.keys()) this.#apply(id);
  }

  silence() {
    for (const id of this.#tracks.keys()) this.#remove(id);
  }

  /** Frees the files too. */
  close() {
    this.silence();
    for (const file of this.#files.values()) file.then(URL.revokeObjectURL, () => {});
  }

  /** @param {Sound} sound */
  #start({ id, file }) {
    const audio = new Audio();
    const finish = () => {
      const track = this.#tracks.get(id);
      if (track?.audio === audio) track.audio = null;
      release(audio);
    };
    audio.addEventListener('ended', finish);
    audio.addEventListener('error', finish, { once: true });
    document.body.append(audio);
    const address = this.#files.get(file) ?? this.#transport.file('sounds', file).then(URL.createObjectURL);
    this.#files.set(file, address);
    address.then((source) => {
      if (this.#tracks.get(id)?.audio !== audio) return;
      audio.src = source;
      this.#apply(id);
    }, finish);
    return audio;
  }

  /** @param {number} id */
  #apply(id) {
    const { audio, sound } = this.#tracks.get(id) ?? {};
    if (!audio?.src || !sound) return;
    Object.assign(audio, { loop: sound.loop, volume: sound.volume });
    if (sound.state === 'paused') return audio.pause();
    audio.play().then(
      () => this.#onBlocked(false),
      (/** @type {Error} */ error) => error.name === 'NotAllowedError' && this.#onBlocked(true),
    );
  }

  /** @param {number} id */
  #remove(id) {
    const audio = this.#tracks.get(id)?.audio;
    if (audio) release(audio);
    this.#tracks.delete(id);
  }
}

/**
 * A browser allows only so many players at once.
 * @param {HTMLAudioElement} audio
 */
function release(audio) {
  audio.removeAttribute('src');
  audio.load();
  audio.remove();
}
