// The state behind the object game.
object board {
  var property title = "Wollok Game"
  var property width = 5
  var property height = 5
  var property cellSize = 50
  var property ground = "ground.png"
  var property boardGround = null
  var property errorReporter = null
  var property running = false
  // The keys are the visuals on the board, by identity and in drawing order.
  var shown = new Dictionary()
  // For each visual whose collision handlers sleep: its cell, whether it waits for a collider, and their name.
  const resting = new Dictionary()
  const sayings = new Dictionary()
  const millisecondsOfSpeech = 2000

  method start() {
    running = true
    io.exceptionHandler({ exception => primitive.report(exception) })
    io.domainExceptionHandler({ refusal =>
      const speaker = if (errorReporter === null) refusal.source() else errorReporter
      self.say(speaker, refusal.message())
      if (not shown.keys().any { visual => visual === speaker }) primitive.report(refusal)
    })
  }

  method add(visual) {
    self.checkNotNull(visual, "addVisual")
    self.requirePosition(visual)
    if (not self.append(shown, resting, visual)) {
      primitive.fail(
        visual.kindName() +
          " is on the board already: game.hasVisual(...) tells whether a visual is",
        primitive.spanishKindName(visual) +
          " ya está en el tablero: podés preguntarlo antes con game.hasVisual(...)"
      )
    }
  }

  method remove(visual) { self.withdraw(shown, resting, visual) }

  method clear() { shown = new Dictionary() }

  method visuals() = shown.keys()

  method has(visual) = self.includes(shown, visual)

  method colliders(visual) = self.collidersIn(shown, resting, visual)

  method positionOf(visual) {
    self.requirePosition(visual)
    return visual.position()
  }

  method requirePosition(visual) {
    if (not primitive.understands(visual, "position", 0)) {
      primitive.fail(
        visual.kindName() +
          " can't be on the board, because it doesn't understand position(): give it `var property position = game.origin()`",
        primitive.spanishKindName(visual) +
          " no puede estar en el tablero porque no entiende position(): agregale `var property position = game.origin()`"
      )
    }
  }

  method visualsAt(position, leftOut) {
    if (not primitive.understands(position, "x", 0)) {
      const name = position.printString()
      primitive.fail(
        "a position such as game.at(1, 2) was expected, and " + name + " came",
        "se esperaba una posición, como game.at(1, 2), y llegó " + name
      )
    }
    const cell = self.cellAt(position.x(), position.y())
    const found = []
    inline.each(self.candidates(shown, resting, cell), { visual =>
      if (visual !== leftOut) {
        const there = visual.position()
        if (self.cellAt(there.x(), there.y()) === cell) found.add(visual)
      }
    })
    return found
  }

  // The list of the visuals on each cell.
  method occupants() {
    const cells = new Dictionary()
    inline.each(shown.keys(), { visual => handlers.listIn(cells, self.cellOf(visual)).add(visual) })
    return cells
  }

  // Nothing tells when a visual that works its position out has moved, so it is asked.
  method disturbResting() {
    inline.each(self.candidates(shown, resting, null), { visual =>
      self.disturb(shown, resting, self.cellOf(visual))
    })
  }

  // A failure is left for drawing the visual to report.
  method cellOf(visual) = try {
    const position = visual.position()
    self.cellAt(position.x(), position.y())
  } catch exception {
    "nowhere"
  }

  method hasResting() = resting.size() > 0

  // How many visuals are on the board or resting.
  method population() = shown.size() + resting.size()

  method restingNames() = resting.values().map { row => row.last() }

  // Answers the visual's cell, or null if it can't rest.
  method rest(visual, waitsForCollider, name) {
    const cell = self.restingCell(shown, resting, visual)
    if (cell === null or resting.containsKey(visual)) return null
    resting.put(visual, [cell, waitsForCollider, name])
    self.watch(shown, resting, visual)
    return cell
  }

  method rouse(visual) { resting.remove(visual) }

  method nextStirredName() {
    var visual = self.nextStirred(shown, resting)
    inline.loop(
      { visual !== null and not resting.containsKey(visual) },
      { visual = self.nextStirred(shown, resting) }
    )
    return if (visual === null) null else resting.get(visual).last()
  }

  // A value that is identical for all the coordinates that round to one cell.
  method cellAt(x, y) native

  // The visuals whose fields don't show them to be elsewhere.
  method candidates(visuals, idle, cell) native

  // The natives of these two answer when no message is needed.
  method collidersIn(visuals, idle, visual) {
    if (visual === null) game.checkNotNull(visual, "colliders")
    return self.visualsAt(self.positionOf(visual), visual)
  }
  method includes(visuals, visual) = visuals.keys().contains(visual)

  // These two go by identity. The first answers whether the visual was new.
  method append(visuals, idle, visual) native
  method withdraw(visuals, idle, visual) native

  // The cell of a visual that is off the board and whose fields tell where it is; else null.
  method restingCell(visuals, idle, visual) native
  method watch(visuals, idle, visual) native
  method disturb(visuals, idle, cell) native
  method nextStirred(visuals, idle) native

  method say(visual, message) {
    sayings.put(visual.identity(), message -> (io.currentTime() + millisecondsOfSpeech))
  }

  method sayingOf(visual) {
    if (sayings.isEmpty()) return null
    const saying = sayings.basicGet(visual.identity())
    return if (saying === null) null else saying.key()
  }

  method forgetOldSayings() {
    inline.each(sayings.keys(), { speaker =>
      if (sayings.get(speaker).value() <= io.currentTime()) sayings.remove(speaker)
    })
  }
}
