object cannon {
  var position = game.at(3, 0)
  var loaded = true
  var shots = 0

  method position() = position

  method image() = if (loaded) "cannon.png" else "cannon_empty.png"

  method slide(cells) {
    position = game.at((position.x() + cells).limitBetween(0, game.width() - 1), 0)
  }

  method fire() {
    if (not loaded) self.error("still reloading")
    loaded = false
    shots += 1
    new Bullet(
      position = new MutablePosition(x = position.x(), y = 1),
      name = "bullet " + shots
    ).launch()
    game.schedule(150, { loaded = true })
  }
}

class Bullet {
  const property position
  const name

  method image() = "bullet.png"

  method launch() {
    game.addVisual(self)
    game.onTick(60, name, { self.rise() })
    game.onCollideDo(self, { target => target.shotBy(self) })
  }

  method rise() {
    position.goUp(1)
    if (position.y() >= game.height()) self.vanish()
  }

  method vanish() {
    game.removeTickEvent(name)
    game.removeVisual(self)
  }

  method shotBy(bullet) { }
}

class Meteor {
  var position
  var image = "meteor.png"

  method position() = position

  method image() = image

  method fall() {
    position = position.down(0.25)
    if (position.y() < 0) {
      shower.forget(self)
      game.removeVisual(self)
      scoreboard.miss()
    }
  }

  method shotBy(bullet) {
    bullet.vanish()
    shower.forget(self)
    scoreboard.hit()
    image = "blast.png"
    game.schedule(100, {
      image = "smoke.png"
      game.schedule(100, { game.removeVisual(self) })
    })
  }
}

object shower {
  const falling = []
  const timer = game.tick(400, { self.drop() }, true)
  var dropped = 0

  method start() {
    timer.start()
  }

  method stop() {
    timer.stop()
  }

  method reset() {
    timer.reset()
  }

  method hurry() {
    timer.interval(150)
  }

  method isRunning() = timer.isRunning()

  method drop() {
    const meteor = new Meteor(
      position = game.at((3 + dropped * 2) % game.width(), game.height() - 1)
    )
    dropped += 1
    falling.add(meteor)
    game.addVisual(meteor)
  }

  method fall() {
    falling.forEach { meteor => meteor.fall() }
  }

  method forget(meteor) {
    falling.remove(meteor)
  }
}

object scoreboard {
  var hits = 0
  var misses = 0

  method position() = game.at(0, 8)

  method text() = "hits " + hits + ", misses " + misses + (if (shower.isRunning()) "" else ", calm")

  method textColor() = if (misses > hits) "FF0000FF" else "00FF00FF"

  method hit() {
    hits += 1
  }

  method miss() {
    misses += 1
    if (misses == 3) game.stop()
  }

  method shotBy(bullet) { }
}
