// With many removed visuals their collision handlers sleep. Nothing that a game sees changes.
class Piece {
  const property name
  var property position
}

class Walker {
  var property x = 90
  method name() = "walker"
  method position() = game.at(x, 0)
}

class Shadow {
  var property x = 91
  method name() = "shadow"
  method position() = game.at(x + 0, 0)
}

const log = []
const frame = {
  log.clear()
  game.flushEvents(game.currentTime() + 17)
  log.join(" ")
}
const rest = { 40.times { _ => frame.apply() } }
const meet = { piece =>
  game.onCollideDo(piece, { other => log.add(piece.name() + "-" + other.name()) })
}
const coins = (0..49).map { n => new Piece(name = "c" + n, position = game.at(n, 0)) }
const trap = new Piece(name = "trap", position = new MutablePosition(x = 60, y = 0))
const walker = new Walker()
const shadow = new Shadow()
coins.forEach(meet)
game.whenCollideDo(trap, { other => log.add("trap-" + other.name()) })
game.addVisual(walker)
game.addVisual(shadow)
rest.apply()

// One that comes back meets what has just arrived, but not what was already there.
walker.x(1)
shadow.x(2)
frame.apply() // => ""
walker.x(3)
[3, 2, 1].forEach { n => game.addVisual(coins.get(n)) }
frame.apply() // => "c3-walker"

// The same holds for one that was moved while it was away.
coins.get(4).position(game.at(3, 0))
frame.apply() // => ""
coins.get(5).position(game.at(3, 0))
[4, 5].forEach { n => game.addVisual(coins.get(n)) }
frame.apply() // => "c3-c4 c3-c5 c4-c5 c5-walker c5-c3 c5-c4"
coins.forEach { coin => game.removeVisual(coin) }

// whenCollideDo fires off the board, whoever moves.
walker.x(60)
frame.apply() // => "trap-walker"
walker.x(90)
rest.apply()
shadow.x(60)
frame.apply() // => "trap-shadow"
shadow.x(91)
rest.apply()
trap.position().goRight(30)
frame.apply() // => "trap-walker"

// A handler that brings a later one back has it run in that very frame.
game.onCollideDo(coins.get(0), { other =>
  coins.get(9).position(game.at(0, 0));
  game.addVisual(coins.get(9))
})
rest.apply()
game.addVisual(coins.get(0))
walker.x(0)
frame.apply() // => "c0-walker c9-walker c9-c0"

io.collitionHandlers().values().sum { handlers => handlers.size() } // => 52
