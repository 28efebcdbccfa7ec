/** @file Keeps what is heard in step with a scene's sounds. Music waits for a chance to be heard, and an effect doesn't. */

/** @import { Board, Sound } from './scene.js' */
/** @import { Speaker } from './speaker.js' */
/** @import { Transport } from './transport.js' */

/** For a page that opens later than this into a game, or is reloaded, the effects so far are old. */
const LATE_MS = 500;
/** A sound that doesn't loop is music if it lasts this long. */
const MUSIC_SECONDS = 15;

export class Sounds {
  /** @type {Map<number, { audio: HTMLAudioElement | null, sound: Sound }>} With no audio once it is over. */
  #tracks = new Map();
  /** @type {Map<string, Promise<string>>} Each file is fetched once. */
  #files = new Map();
  /** @type {Board['state'] | null} Nothing until the first scene. */
  #state = null;
  #isReloaded;
  #transport;
  #speaker;

  /**
   * @param {Transport} transport
   * @param {Speaker} speaker
   * @param {boolean} isReloaded Whether this tab has heard this game before.
   */
  constructor(transport, speaker, isReloaded = false) {
    this.#transport = transport;
    this.#speaker = speaker;
    this.#isReloaded = isReloaded;
  }

  /** @param {Board} board */
  follow({ state, scene }) {
    if (!scene) return;
    const current = new Set(scene.sounds.map((sound) => sound.id));
    for (const id of this.#tracks.keys()) if (!current.has(id)) this.#remove(id);
    // Going back in time brings up effects that have been heard already.
    const isLate = state === 'paused' || (!this.#state && (this.#isReloaded || scene.time > LATE_MS));
    this.#state = state;
    for (const sound of scene.sounds) {
      const known = this.#tracks.get(sound.id);
      const isOld = isLate && !sound.loop && sound.state === 'playing';
      this.#tracks.set(sound.id, { sound, audio: known ? known.audio : isOld ? null : this.#start(sound) });
      this.#apply(sound.id);
    }
    this.#speaker.remind(state === 'running' && scene.sounds.length > 0);
  }

  /** Frees the files too. */
  close() {
    for (const id of this.#tracks.keys()) this.#remove(id);
    for (const file of this.#files.values()) file.then(URL.revokeObjectURL, () => {});
    this.#speaker.remind(false);
  }

  /** @param {Sound} sound */
  #start({ id, file }) {
    const audio = new Audio();
    const isCurrent = () => this.#tracks.get(id)?.audio === audio;
    const finish = () => isCurrent() && this.#finish(id);
    audio.addEventListener('ended', finish);
    audio.addEventListener('error', finish);
    audio.addEventListener('loadedmetadata', () => isCurrent() && this.#apply(id));
    document.body.append(audio);
    const address = this.#files.get(file) ?? this.#transport.file('sounds', file).then(URL.createObjectURL);
    this.#files.set(file, address);
    address.then(
      (source) => isCurrent() && (audio.src = source),
      // The file may be there by the next time that it is played.
      () => (this.#files.delete(file), finish()),
    );
    return audio;
  }

  /** @param {number} id */
  #apply(id) {
    const { audio, sound } = this.#tracks.get(id) ?? {};
    if (!audio?.readyState || !sound) return;
    if (audio.loop !== sound.loop) audio.loop = sound.loop;
    audio.volume = sound.volume;
    const isMusic = sound.loop || audio.duration >= MUSIC_SECONDS;
    if (sound.state === 'paused') return audio.pause();
    if (!this.#speaker.isOn && !isMusic) return this.#finish(id);
    // The last effect of a game is heard to its end.
    if (!this.#speaker.isOn || (isMusic && this.#state !== 'running')) return audio.pause();
    if (audio.paused && !audio.ended) {
      audio.play().catch((/** @type {Error} */ error) => error.name === 'NotAllowedError' && this.#speaker.give());
    }
  }

  /** @param {number} id */
  #finish(id) {
    const track = this.#tracks.get(id);
    if (!track?.audio) return;
    // A browser allows only so many players at once.
    track.audio.removeAttribute('src');
    track.audio.load();
    track.audio.remove();
    track.audio = null;
  }

  /** @param {number} id */
  #remove(id) {
    this.#finish(id);
    this.#tracks.delete(id);
  }
}
