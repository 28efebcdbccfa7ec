// The state of a Sound, kept apart so that a subclass of Sound may name its fields as it likes.
class Playback {
  const property sound
  var property loops = false
  var volume = 1
  var state = "stopped"
  var id = 0

  method isPlaying() = state == "playing"

  method isPaused() = state == "paused"

  method play() {
    if (state != "stopped") {
      primitive.fail(
        "this sound has been played already: stop it first, or ask game.sound(...) for a new one",
        "este sonido ya se reprodujo: detenelo antes con stop(), o pedí uno nuevo con game.sound(...)"
      )
    }
    state = "playing"
    id = mixer.add(self)
  }

  method stop() {
    if (not self.isPlaying())
      primitive.fail(
        "only a sound that is playing can be stopped",
        "solo se puede detener un sonido que está sonando"
      )
    state = "stopped"
    mixer.playbacks().remove(self)
  }

  method pause() {
    if (not self.isPlaying())
      primitive.fail(
        "only a sound that is playing can be paused",
        "solo se puede pausar un sonido que está sonando"
      )
    state = "paused"
  }

  method resume() {
    if (not self.isPaused())
      primitive.fail(
        "only a paused sound can be resumed",
        "solo se puede reanudar un sonido que está en pausa"
      )
    state = "playing"
  }

  method volume() = volume

  method volume(level) {
    if (not primitive.sameClass(level, 0) or not level.between(0, 1)) {
      primitive.fail(
        "a volume must be a number from 0 to 1",
        "el volumen tiene que ser un número entre 0 y 1"
      )
    }
    volume = level
  }

  method row() = [id, sound.file(), self.isPaused(), loops, volume]
}

// The sounds that a board should be playing.
object mixer {
  const property playbacks = []
  // Nothing tells the game that a sound has ended, so one made for each shot would stay here for ever.
  const mostOfOneFile = 16
  var lastId = 0

  method add(playback) {
    const echoes = playbacks.filter { other => other.sound().file() === playback.sound().file() }
    if (echoes.size() >= mostOfOneFile) playbacks.remove(echoes.first())
    playbacks.add(playback)
    lastId += 1
    return lastId
  }
}
