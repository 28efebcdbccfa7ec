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
  const sayings = new Dictionary()
  const millisecondsOfSpeech = 2000

  method start() {
    running = true
    io.exceptionHandler({ exception => primitive.report(exception) })
    io.domainExceptionHandler({ refusal =>
      self.say(if (errorReporter === null) refusal.source() else errorReporter, refusal.message())
    })
  }

  method add(visual) {
    self.checkNotNull(visual, "addVisual")
    self.requirePosition(visual)
    if (self.isAmong(visuals, visual)) {
      const name = visual.kindName()
      primitive.fail(
        name + " is on the board already: game.hasVisual(...) tells whether a visual is",
        name + " ya está en el tablero: podés preguntarlo antes con game.hasVisual(...)")
    }
    visuals.add(visual)
  }

  method remove(visual) { if (self.isAmong(visuals, visual)) visuals.remove(visual) }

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
    const cell = self.cellOf(position)
    const found = []
    inline.each(self.candidates(visuals, cell), { visual =>
      if (visual !== leftOut and self.cellOf(visual.position()) === cell) found.add(visual)
    })
    return found
  }

  // A value that is identical for two positions on one cell. The native answers for those that hold plain fields.
  method cellOf(position) {
    if (not primitive.understands(position, "x", 0) or not primitive.understands(position, "y", 0)) {
      const name = position.printString()
      primitive.fail(
        "a position such as game.at(1, 2) was expected, and " + name + " came",
        "se esperaba una posición, como game.at(1, 2), y llegó " + name)
    }
    return self.cellAt(position.x(), position.y())
  }

  method cellAt(x, y) native

  // The visuals that aren't known to be elsewhere.
  method candidates(visuals, cell) native

  method isAmong(visuals, visual) native

  method say(visual, message) {
    sayings.put(visual.identity(), message -> io.currentTime() + millisecondsOfSpeech)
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
