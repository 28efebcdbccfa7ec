// Runs the collision handlers at each frame.
//
// A removed visual keeps its handlers, since it may come back, so a game that shoots would get slower with each
// bullet. When there are many such visuals their handlers are put to sleep, until the visual moves, comes back, or has
// a whenCollideDo and something comes to its cell.
object collisions {
  // Under each name, a list of handlers or a Sleeper.
  var table = new Dictionary()
  // The name whose handlers are running. Before the first it is this object, and between frames null.
  var running = null
  var framesToSweep = 0
  const mostIdle = 32
  const aSleeper = new Sleeper(handlers = null, cell = null)
  const aHandler = new CollisionHandler(visual = null, action = null)
  // While some sleep: the visuals on each cell as the collisions of this frame began, and as those of the last did.
  var occupants = new Dictionary()
  var earlierOccupants = new Dictionary()

  method isEmpty() = table.isEmpty()

  method all() {
    inline.each(board.restingNames(), { name => self.wake(name) })
    return table
  }

  method under(name) {
    self.wake(name)
    return handlers.listIn(table, name)
  }

  method remove(name) {
    self.wake(name)
    table.remove(name)
  }

  method clear() {
    self.all()
    table = new Dictionary()
  }

  method runAll() {
    const current = table
    const names = current.keys()
    const size = names.size()
    const someSleep = board.hasResting()
    var index = 0
    running = self
    if (someSleep) {
      earlierOccupants = occupants
      occupants = board.occupants()
      self.wakeStirred()
    }
    inline.loop({ index < size }, {
      const name = names.get(index)
      const asleep = if (someSleep) self.sleepersFrom(current, name) else 0
      if (asleep > 0) {
        index += asleep
      } else {
        running = name
        handlers.noteRunning(current, name)
        handlers.runAll(current, name)
        index += 1
        if (someSleep) self.wakeStirred()
      }
    })
    running = null
    framesToSweep -= 1
    if (framesToSweep < 0) self.sweep()
  }

  method sleepersFrom(current, name) = self.runOf(current, name, aSleeper)

  method sweep() {
    framesToSweep = mostIdle
    if (table.size() > board.population() + mostIdle) {
      const names = table.keys()
      var index = 0
      inline.loop({ index < names.size() }, {
        const asleep = self.sleepersFrom(table, names.get(index))
        if (asleep == 0) self.putToSleep(names.get(index))
        index += asleep.max(1)
      })
      if (board.hasResting()) occupants = board.occupants()
    }
  }

  method putToSleep(name) {
    const found = table.basicGet(name)
    if (lists.isList(found) and not found.isEmpty() and
        found.all { it =>
          primitive.isInstanceOf(it, aHandler) and it.visual() === found.first().visual()
        }) {
      const cell =
        board.rest(found.first().visual(), found.any { it => it.firesOffTheBoard() }, name)
      if (cell !== null) table.put(name, new Sleeper(handlers = found, cell = cell))
    }
  }

  method wakeStirred() {
    board.disturbResting()
    var name = board.nextStirredName()
    inline.loop({ name !== null }, {
      self.wake(name)
      name = board.nextStirredName()
    })
  }

  // The handlers learn who was on their cell as the collisions of their last turn began.
  method wake(name) {
    if (board.hasResting() and self.sleepersFrom(table, name) > 0) {
      const sleeper = table.get(name)
      const seen =
        if (running !== null and self.comesAfter(table, name, running)) earlierOccupants
        else occupants
      inline.each(sleeper.handlers(), { handler =>
        handler.recall(seen.getOrElse(sleeper.cell(), { [] }))
      })
      table.put(name, sleeper.handlers())
      board.rouse(sleeper.handlers().first().visual())
    }
  }

  // How many consecutive names, from that one on, have a value of the sample's class.
  method runOf(dictionary, name, sample) native

  method comesAfter(dictionary, name, other) native
}

class Sleeper {
  const property handlers
  const property cell
}

// See game.whenCollideDo.
class CollisionHandler {
  const property visual
  const action

  method firesOffTheBoard() = true

  method recall(colliders) { }

  method apply() {
    inline.each(board.colliders(visual), { collider => handlers.runWith(action, collider) })
  }
}

// See game.onCollideDo.
class MeetingHandler inherits CollisionHandler {
  var known = []

  override method firesOffTheBoard() = false

  override method recall(colliders) { known = colliders }

  override method apply() {
    const colliders = board.colliders(visual)
    const previous = known
    known = colliders
    inline.each(colliders, { collider =>
      if (not previous.contains(collider) and board.has(visual)) handlers.runWith(action, collider)
    })
  }
}
