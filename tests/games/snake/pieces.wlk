object head {
  const property position = new MutablePosition(x = 1, y = 3)
  const body = []
  var step = { cell => cell.goRight(1) }
  var length = 0
  var alive = true

  method image() = if (alive) "head.png" else "skull.png"

  method length() = length

  method turn(newStep) {
    step = newStep
  }

  method advance() {
    self.leaveSegment()
    step.apply(position)
    if (not self.isInside()) self.die("ouch, the wall")
  }

  method isInside() =
    position.x().between(0, game.width() - 1) and position.y().between(0, game.height() - 1)

  method leaveSegment() {
    const segment = new Segment(position = position.clone())
    body.add(segment)
    game.addVisual(segment)
    if (body.size() > length) {
      game.removeVisual(body.first())
      body.remove(body.first())
    }
  }

  method grow() {
    length += 2
  }

  method die(lastWords) {
    alive = false
    pace.toggle()
    game.say(self, lastWords)
    game.schedule(500, { game.stop() })
  }
}

class Segment {
  const property position

  method image() = "segment.png"

  method bitten() {
    head.die("ouch, my tail")
  }
}

object apple {
  const places = [game.at(3, 3), game.at(5, 3), game.at(7, 3), game.at(7, 6)]
  var eaten = 0

  method position() = places.get(eaten % places.size())

  method image() = "apple.png"

  method bitten() {
    eaten += 1
    head.grow()
  }
}

object score {
  method position() = game.at(0, 7)

  method text() = if (pace.isMoving()) "length " + head.length() else "stopped at " + head.length()

  method textColor() = "FFFFFFFF"

  method bitten() { }
}

object pace {
  var moving = false

  method isMoving() = moving

  method toggle() {
    if (moving) game.removeTickEvent("advance") else game.onTick(100, "advance", { head.advance() })
    moving = not moving
  }
}
