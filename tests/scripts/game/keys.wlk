// Keys wait in a queue for the next frame.
const log = []
const press = { codes => codes.forEach { code => io.queueEvent(["keypress", code]) } }
const frame = {
  log.clear()
  game.flushEvents(game.currentTime() + 17)
  log.join(" ")
}

keyboard.z().keyCodes()       // => ["KeyZ"]
keyboard.num7().keyCodes()    // => ["Digit7"]
keyboard.alt().keyCodes()     // => ["AltLeft", "AltRight"]
keyboard.del().keyCodes()     // => ["Delete"]
keyboard.plusKey().keyCodes() // => ["Plus"]
keyboard.a().onPressDo(null)  // throws: EvaluationError

// Keys come before timers. One that a handler presses waits for the next frame.
game.onTick(1, "timer", { log.add("timer") })
keyboard.a().onPressDo {
  log.add("a");
  press.apply(["KeyB"])
}
keyboard.b().onPressDo { log.add("b") }
press.apply(["KeyA"])
frame.apply() // => "a timer"
frame.apply() // => "b timer"

// Clearing spares the rest of that key's handlers, and later keys find the new ones.
game.clear()
keyboard.a().onPressDo {
  log.add("a1");
  game.clear();
  keyboard.b().onPressDo { log.add("new") }
}
keyboard.a().onPressDo { log.add("a2") }
keyboard.b().onPressDo { log.add("old") }
press.apply(["KeyA", "KeyB", "KeyA"])
frame.apply() // => "a1 a2 new"

// A handler that fails stops no other.
game.clear()
io.exceptionHandler { exception => log.add("failed") }
io.domainExceptionHandler { exception => log.add(exception.message()) }
keyboard.a().onPressDo { 1 / 0 }
keyboard.a().onPressDo { game.error("refused") }
keyboard.a().onPressDo { log.add("ran") }
press.apply(["KeyA"])
frame.apply() // => "failed refused ran"

// A character stays on the board.
const hero = object { var property position = game.at(3, 1) }
game.addVisualCharacter(hero)
press.apply(["ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"])
frame.apply()
hero.position() // => 4@0
9.times { _ => press.apply(["ArrowUp", "ArrowLeft"]) }
frame.apply()
hero.position() // => 0@4

// A key can be heard as it is let go, and for as long as it is held.
game.clear()
const release = { code => io.queueEvent(["keyrelease", code]) }
keyboard.a().onReleaseDo { log.add("up") }
keyboard.a().whilePressedDo({ log.add("held") }, 34)
press.apply(["KeyA"])
(1..5).map { _ => frame.apply() } // => ["held", "", "held", "", "held"]
release.apply("KeyA")
(1..3).map { _ => frame.apply() }    // => ["up", "", ""]
keyboard.a().whilePressedDo(34, { }) // throws: a block and then the milliseconds

// Cleaning a key forgets only what its press does.
keyboard.a().clean()
press.apply(["KeyA"])
release.apply("KeyA")
frame.apply() // => "up"

test "starting a game answers false" { assert.equals(false, game.start()) }
