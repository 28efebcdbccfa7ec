// Runs handlers so that one that fails stops neither the others nor the game.
object handlers {
  method listIn(table, key) {
    if (not table.containsKey(key)) table.put(key, [])
    return table.get(key)
  }

  method runAll(table, key) {
    const found = table.basicGet(key)
    if (found !== null) inline.each(found, { handler => io.runHandler(handler) })
  }

  method runWith(handler, argument) { try { handler.apply(argument) } catch exception { self.recover(exception) } }

  method recover(exception) {
    try {
      throw exception
    } catch refusal : DomainException {
      io.domainExceptionHandler().apply(refusal)
    } catch failure {
      io.exceptionHandler().apply(failure)
    }
  }
}

// Timers that fall due in one frame take turns by name: see handlers.rs.
object timers {
  method runAll(table, time) {
    var turn = self.turnAfter(table, -1)
    inline.loop({ turn !== null }, {
      inline.each(self.namesInTurn(table, turn), { name =>
        const found = table.basicGet(name)
        if (found !== null) inline.each(found, { timer => handlers.runWith(timer, time) })
      })
      turn = self.turnAfter(table, turn)
    })
  }

  method turnAfter(table, turn) native

  method namesInTurn(table, turn) native
}

// What an arrow key does to a visual added with game.addVisualCharacter.
class CharacterStep {
  const visual
  const direction

  method apply() {
    const here = visual.position()
    if (direction == "Up" and here.y() < game.height() - 1) visual.position(here.up(1))
    if (direction == "Down" and here.y() > 0) visual.position(here.down(1))
    if (direction == "Right" and here.x() < game.width() - 1) visual.position(here.right(1))
    if (direction == "Left" and here.x() > 0) visual.position(here.left(1))
  }

  // What boards show beside the key, in the stead of a block's source.
  override method toString() = (if (visual.kindName().contains(" ")) "" else visual.kindName() + ".") + "position(…)"
}
