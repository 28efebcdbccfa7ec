// Collisions are looked for after keys and timers.
class Piece {
  const name
  var property position = game.origin()
  override method toString() = name
}

const a = new Piece(name = "a")
const b = new Piece(name = "b")
const c = new Piece(name = "c")
const log = []
const note = { collider => log.add(collider) }
const frame = {
  log.clear()
  game.flushEvents(game.currentTime() + 17)
  log.join(" ")
}
const gather = {
  game.clear()
  [a, b, c].forEach { piece =>
    piece.position(game.origin());
    game.addVisual(piece)
  }
}

// whenCollideDo fires at every frame, even for a visual that is off the board.
gather.apply()
game.whenCollideDo(a, note)
[frame.apply(), frame.apply()] // => ["b c", "b c"]
game.removeVisual(a)
frame.apply() // => "b c"
io.removeCollitionHandler(a.identity())
frame.apply() // => ""

// onCollideDo fires when they meet, and not off the board.
gather.apply()
game.onCollideDo(a, note)
[frame.apply(), frame.apply()] // => ["b c", ""]
game.removeVisual(b)
frame.apply()
game.addVisual(b)
frame.apply() // => "b"
gather.apply()
game.onCollideDo(a, note)
game.removeVisual(a)
frame.apply() // => ""
game.addVisual(a)
frame.apply() // => ""

// Each handler finds its colliders before it runs for the first.
gather.apply()
game.whenCollideDo(a, { collider =>
  log.add(collider);
  game.removeVisual(c)
})
game.whenCollideDo(a, note)
frame.apply() // => "b c b"
gather.apply()
game.onCollideDo(a, { collider =>
  log.add(collider);
  game.removeVisual(a)
})
frame.apply() // => "b"

// A failure with one collider doesn't spare the next.
gather.apply()
game.onCollideDo(a, { collider =>
  log.add(collider);
  game.error("ouch")
})
[frame.apply(), frame.apply()] // => ["b c", ""]

// A timer's move counts in the same frame.
gather.apply()
game.whenCollideDo(a, note)
game.schedule(0, { b.position(game.at(1, 1)) })
frame.apply() // => "c"
