import things.*

class Scene {
  method open() {
    game.clear()
    self.populate()
  }

  method populate()
}

object titleScene inherits Scene {
  override method populate() {
    game.addVisual(new Banner(text = "press any key"))
    keyboard.any().onPressDo { hall.open() }
  }
}

class Room inherits Scene {
  method things()

  override method populate() {
    self.things().forEach { thing => game.addVisual(thing) }
    hero.position(game.at(0, 1))
    game.addVisualCharacter(hero)
    game.addVisual(status)
    game.whenCollideDo(hero, { thing => thing.touched() })
    keyboard.any().onPressDo { status.countKey() }
    keyboard.d().onPressDo { hero.drinkPotion() }
    keyboard.space().onPressDo { game.say(hero, "I have " + hero.health() + " health") }
    keyboard.x().onPressDo { hero.divideHealthBy(0) }
  }
}

object hall inherits Room {
  override method things() = [
    key,
    new Lava(position = game.at(1, 0)),
    new Door(position = game.at(3, 1), leadsTo = vault)
  ]
}

object vault inherits Room {
  override method things() = [ghost, new Door(position = game.at(2, 1), leadsTo = victory)]

  override method populate() {
    super()
    game.errorReporter(ghost)
    game.onTick(200, "haunt", { ghost.drift() })
  }
}

class Ending inherits Scene {
  const words

  override method populate() {
    game.addVisual(new Banner(text = words))
    keyboard.enter().onPressDo { game.stop() }
  }
}

object victory inherits Ending(words = "you escaped") { }

object defeat inherits Ending(words = "you burned") { }
