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
  const property visuals = []
  // For each visual, the field that its position() merely reads, if that is all it does.
  const positionFields = []
  const sayings = new Dictionary()
  const millisecondsOfSpeech = 2000

  method start() {
    running = true
    io.exceptionHandler({ exception => primitive.report(exception) })
    io.domainExceptionHandler({ refusal =>
      const speaker = if (errorReporter === null) refusal.source() else errorReporter
      self.say(speaker, refusal.message())
      if (not visuals.any { visual => visual === speaker }) primitive.report(refusal)
    })
  }

  method add(visual) {
    self.checkNotNull(visual, "addVisual")
    self.requirePosition(visual)
    if (not self.append(visuals, positionFields, visual)) {
      const name = visual.kindName()
      primitive.fail(
        name + " is on the board already: game.hasVisual(...) tells whether a visual is",
        name + " ya está en el tablero: podés preguntarlo antes con game.hasVisual(...)")
    }
  }

  method remove(visual) { self.withdraw(visuals, positionFields, visual) }

  method clear() {
    visuals.clear()
    positionFields.clear()
  }

  method positionOf(visual) {
    self.requirePosition(visual)
    return visual.position()
  }

  method requirePosition(visual) {
    if (not primitive.understands(visual, "position", 0)) {
      const name = visual.kindName()
      primitive.fail(
        name + " can't be on the board, because it doesn't understand position(): give it `var property position = game.origin()`",
        name + " no puede estar en el tablero porque no entiende position(): agregale `var property position = game.origin()`")
    }
  }

  method visualsAt(position, leftOut) {
    if (not primitive.understands(position, "x", 0)) {
      const name = position.printString()
      primitive.fail(
        "a position such as game.at(1, 2) was expected, and " + name + " came",
        "se esperaba una posición, como game.at(1, 2), y llegó " + name)
    }
    const cell = self.cellAt(position.x(), position.y())
    const found = []
    inline.each(self.candidates(visuals, positionFields, cell), { visual =>
      if (visual !== leftOut) {
        const there = visual.position()
        if (self.cellAt(there.x(), there.y()) === cell) found.add(visual)
      }
    })
    return found
  }

  // A value that is identical for all the coordinates that round to one cell.
  method cellAt(x, y) native

  // The visuals whose fields don't show them to be elsewhere.
  method candidates(list, fields, cell) native

  // These two go by identity. The first answers whether the visual was new.
  method append(list, fields, visual) native
  method withdraw(list, fields, visual) native

  method say(visual, message) {
    sayings.put(visual.identity(), message -> (io.currentTime() + millisecondsOfSpeech))
  }

  method sayingOf(visual) {
    if (sayings.isEmpty()) return null
    const saying = sayings.basicGet(visual.identity())
    return if (saying === null) null else saying.key()
  }

  method forgetOldSayings() {
    inline.each(sayings.keys(), { speaker => if (sayings.get(speaker).value() <= io.currentTime()) sayings.remove(speaker) })
  }
}
