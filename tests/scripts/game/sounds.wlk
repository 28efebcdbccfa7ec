// A sound is stopped, playing or paused.
const music = game.sound("music.mp3")
[music.file(), music.volume(), music.shouldLoop(), music.played()] // => ["music.mp3", 1, false, false]
music.pause()                                                      // throws: EvaluationError
music.stop()                                                       // throws: EvaluationError
music.play()
music.play()   // throws: EvaluationError
music.resume() // throws: EvaluationError
music.pause()
[music.played(), music.paused()] // => [false, true]
music.play()                     // throws: EvaluationError
music.resume()
game.clear()
music.played() // => true
music.stop()
music.play()
music.played() // => true

music.volume(0.25)
music.volume(1.01) // throws: EvaluationError
music.volume(null) // throws: EvaluationError
music.shouldLoop(true)
[music.volume(), music.shouldLoop()] // => [0.25, true]
