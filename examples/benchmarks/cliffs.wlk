// Jobs that do work in proportion to `size`. Each answers `size` if it did all of it.
object cliffs {
  method queue(size) {
    const waiting = (1..size).asList()
    return (1..size).count { n =>
      waiting.add(n)
      const first = waiting.find { it => true }
      waiting.remove(waiting.first())
      first == n
    }
  }

  method queueOfCopies(size) {
    var waiting = (1..size).asList()
    return (1..size).count { n =>
      const first = waiting.first()
      waiting = waiting.drop(1) + [n]
      first == n
    }
  }

  method firstOfSet(size) {
    const numbers = (1..size).asList().asSet()
    return (1..size).count { n =>
      const isFirst = numbers.any { it => it == n } and not numbers.all { it => it != n }
      numbers.remove(numbers.find { it => true })
      isFirst
    }
  }

  method emptyingSet(size) {
    const numbers = (1..size).asList().asSet()
    const cells = numbers.map { n => game.at(n, 0) }.asSet()
    size.times { _ =>
      numbers.remove(numbers.anyOne())
      cells.remove(cells.anyOne())
    }
    return size - numbers.size() - cells.size()
  }

  method firstOfDictionary(size) {
    const squares = new Dictionary()
    size.times { n => squares.put(n, n * n) }
    return (1..size).count { n =>
      const isFirst = squares.values().any { it => it == n * n }
      squares.remove(squares.keys().first())
      isFirst
    }
  }

  method charAt(size) {
    const text = self.accented(size)
    return (0..size - 1).count { index =>
      text.charAt(index) == "ñ" or text.charAt(size - index) != "ñ"
    }
  }

  method consumingText(size) {
    var text = self.accented(size) + "ñ"
    return (1..size).count { n =>
      const isWhole = text.lastIndexOf("ñ") == size - n + 1 and text.take(1) == text.substring(0, 1)
      text = text.drop(1)
      isWhole
    }
  }

  method accented(size) = "ñ" + (2..size).map { n => "a" }.join("")

  method meeting(size) =
    self.crowd(size, { walker => game.onCollideDo(walker, { other => walker.bump() }) })

  method touching(size) =
    self.crowd(size, { walker => game.whenCollideDo(walker, { other => walker.bump() }) })

  // 500 frames of visuals that walk along rows of ten, half of them each way.
  method crowd(size, listen) {
    const walkers = (0..size - 1).map { n =>
      new Walker(position = game.at((n % 10) * 2, n.div(10)), step = (n % 2) * 2 - 1)
    }
    walkers.forEach { walker =>
      game.addVisual(walker)
      listen.apply(walker)
    }
    game.onTick(10, "walk", { walkers.forEach { walker => walker.walk() } })
    self.play(500)
    return walkers.count { walker => walker.bumps() > 0 }
  }

  method meetingBullets(seconds) =
    self.shooting(seconds, { bullet, hit => game.onCollideDo(bullet, hit) })

  method touchingBullets(seconds) =
    self.shooting(seconds, { bullet, hit => game.whenCollideDo(bullet, hit) })

  // A bullet at each frame, with a timer of its own, until it hits the wall.
  method shooting(seconds, listen) {
    const wall = new Walker(position = game.at(10, 0), step = 0)
    game.addVisual(wall)
    game.onTick(1, "shoot", {
      const bullet = new Walker(position = game.at(0, 0), step = 1)
      const name = "fly" + bullet.identity()
      game.addVisual(bullet)
      game.onTick(1, name, { bullet.walk() })
      listen.apply(bullet, { other =>
        if (other === wall) {
          wall.bump()
          game.removeVisual(bullet)
          game.removeTickEvent(name)
          bullet.position(game.at(-1, -1))
        }
      })
    })
    self.play(seconds * 60)
    return (wall.bumps() / 60).roundUp()
  }

  method play(frames) { frames.times { _ => game.flushEvents(game.currentTime() + 17) } }
}

class Walker {
  var property position
  var property bumps = 0
  const step

  method walk() { position = game.at((position.x() + step + 32) % 32, position.y()) }

  method bump() { bumps += 1 }
}
