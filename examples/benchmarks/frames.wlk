// A game: `size` frames of a hundred visuals that move on a timer and count their collisions.
object frames {
  method run(size) {
    game.clear()
    const balls = (0..99).map { n =>
      new Ball(position = game.at(n % 20, (n * 7) % 15), dx = n % 3 - 1, dy = n % 5 - 2)
    }
    balls.forEach { ball =>
      game.addVisual(ball)
      game.whenCollideDo(ball, { other => ball.bump() })
    }
    game.onTick(10, "move", { balls.forEach { ball => ball.move() } })
    size.times { _ => game.flushEvents(game.currentTime() + 17) }
    return balls.sum { ball => ball.bumps() * 1000 + ball.position().x() + ball.position().y() }
  }
}

class Ball {
  var property position
  var property bumps = 0
  const dx
  const dy

  method image() = "ball.png"

  method move() {
    position = game.at((position.x() + dx + 20) % 20, (position.y() + dy + 15) % 15)
  }

  method bump() {
    bumps += 1
  }
}
