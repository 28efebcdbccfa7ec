// The board's settings, and the visuals on it.
class Piece {
  const name
  var property position = game.origin()
  override method toString() = name
}

object wanderer {
  var steps = 0
  method position() = game.at(steps, 0)
  method walk() { steps += 1 }
}

[game.title(), game.width(), game.height(), game.ground(), game.boardGround()] // => ["Wollok Game", 5, 5, "ground.png", null]
game.width(0) // throws: must be natural numbers
game.cellSize(1.5) // throws: must be natural numbers

const a = new Piece(name = "a")
const b = new Piece(name = "b", position = game.at(0.4, -0.5))
const c = new Piece(name = "c", position = new MutablePosition(x = 0.5, y = 0))
game.addVisual(a)
game.addVisual(wanderer)
game.addVisual(b)
game.addVisual(c)
game.addVisual(a)                                         // throws: EvaluationError
game.addVisual(null)                                      // throws: EvaluationError
game.addVisual(object { const position = game.origin() }) // throws: EvaluationError
game.allVisuals().clear()
game.allVisuals() // => [a, wanderer, b, c]

// A position is asked for each time, however it is kept, and is rounded to its cell.
game.colliders(a) // => [wanderer, b]
wanderer.walk()
game.colliders(wanderer) // => [c]
c.position().goLeft(0.1)
game.getObjectsIn(game.origin()) // => [a, b, c]
game.uniqueCollider(a)           // throws: collection with 2 elements
b.position(game.at(10 ** 12, 1))
c.position(game.at(10 ** 12, 0))
game.getObjectsIn(game.at(10 ** 12, 1)) // => [b]
game.colliders(null)                    // throws: EvaluationError
game.getObjectsIn(3)                    // throws: EvaluationError

game.origin().clear()
game.removeVisual(a)
game.hasVisual(a) // => false
game.allVisuals() // => [wanderer, b, c]

game.start()
game.start()   // throws: Game is already running
game.height(3) // throws: cannot be changed while game is running
game.clear()
[game.running(), game.allVisuals().size()] // => [true, 0]
game.stop()
game.running() // => false
