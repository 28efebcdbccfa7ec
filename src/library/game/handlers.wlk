// Runs handlers so that one that fails stops neither the others nor the game.
object handlers {
  // The timers or collision handlers that are running: the table that they are in, and their name there.
  var runningTable = null
  var runningName = null

  method listIn(table, key) {
    if (not table.containsKey(key)) table.put(key, [])
    return table.get(key)
  }

  method runAll(table, key) {
    const found = table.basicGet(key)
    if (found !== null) inline.each(found, { handler => io.runHandler(handler) })
  }

  method noteRunning(table, name) {
    runningTable = table
    runningName = name
  }

  method turnOffUnfinished() {
    if (runningTable === null) return null
    const name = if (runningTable === io.timeHandlers()) runningName else runningTable
    runningTable.remove(runningName)
    self.noteRunning(null, null)
    return name
  }

  method runWith(handler, argument) {
    try { handler.apply(argument) } catch exception { self.recover(exception) }
  }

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

// Timers that fall due in one frame take turns by name: see timers.rs.
object timers {
  method runAll(table, time) {
    var turn = self.turnAfter(table, -1)
    inline.loop({ turn !== null }, {
      inline.each(self.namesInTurn(table, turn), { name =>
        const found = table.basicGet(name)
        handlers.noteRunning(table, name)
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

  // game/legend.rs reads this in the stead of a block's source.
  override method toString() =
    "@moves" + (if (visual.kindName().contains(" ")) "" else " " + visual.kindName())
}

// What Key.whilePressedDo keeps: it is applied on each press, and is the name of a timer until the release.
class Repetition {
  const action
  const interval

  method apply() {
    if (not io.containsTimeEvent(self)) {
      var lastDue = null
      io.addTimeHandler(self, { time =>
        if (lastDue === null) lastDue = time
        else if (time - lastDue >= interval) {
          lastDue += interval
          action.apply()
        }
      })
      action.apply()
    }
  }

  override method toString() = action.toString()
}

class EndOfRepetition {
  const repetition

  method apply() { io.removeTimeHandler(repetition) }

  // Boards list nothing for it.
  override method toString() = ""
}
