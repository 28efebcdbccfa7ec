import scenes.*

object hero {
  var property position = game.origin()
  var health = 20
  var potions = 1

  method image() = if (health > 10) "hero.png" else "hero_hurt.png"

  method health() = health

  method hurt() {
    health -= 1
    if (health == 0) defeat.open()
  }

  method drinkPotion() {
    if (potions == 0) self.error("no potions left")
    potions -= 1
    health += 5
  }

  method divideHealthBy(parts) {
    health /= parts
  }
}

object key {
  method position() = game.at(1, 2)

  method image() = "key.png"

  method touched() {
    game.removeVisual(self)
    game.say(hero, "a key!")
  }
}

class Door {
  const property position
  const leadsTo

  method image() = "door.png"

  method touched() {
    if (game.hasVisual(key)) self.error("locked")
    leadsTo.open()
  }
}

class Lava {
  const property position

  method image() = "lava.png"

  method touched() {
    hero.hurt()
  }
}

// It doesn't understand touched(), so meeting it raises an exception on every frame.
object ghost {
  var property position = game.at(0, 0)

  method image() = "ghost.png"

  method drift() {
    position = game.at((position.x() + 1) % game.width(), 0)
  }
}

object status {
  var keys = 0

  method position() = game.at(game.width() - 1, game.height() - 1)

  method text() = "health " + hero.health() + ", keys " + keys

  method textColor() = "FF4040FF"

  method countKey() {
    keys += 1
  }

  method touched() { }
}

class Banner {
  const property text

  method position() = game.center()
}
