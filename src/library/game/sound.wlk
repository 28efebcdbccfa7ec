/** Music or a sound effect, heard on the browser's board. See game.sound. */
class Sound {
  const file
  const _playback = new Playback(sound = self)

  /** The name of its file. */
  method file() = file

  /** Plays it from the start. To play it again, stop it first, or ask game for a new sound. */
  method play() { _playback.play() }

  /** Whether it has been played, and neither paused nor stopped. */
  method played() = _playback.isPlaying()

  /** Stops it. It fails unless it is playing. */
  method stop() { _playback.stop() }

  /** Pauses it. It fails unless it is playing. */
  method pause() { _playback.pause() }

  /** Whether it is paused. */
  method paused() = _playback.isPaused()

  /** Goes on from where it was paused. */
  method resume() { _playback.resume() }

  /** How loud it is, from 0 to 1. */
  method volume() = _playback.volume()

  /** Sets how loud it is, from 0 to 1. */
  method volume(level) { _playback.volume(level) }

  /** Whether it starts again each time it ends. */
  method shouldLoop() = _playback.loops()

  /** Sets whether it starts again each time it ends. */
  method shouldLoop(loops) { _playback.loops(loops) }
}
