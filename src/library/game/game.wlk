/** The board of a game: its size and ground, the visuals on it, and what happens on keys, time and collisions. */
object game {
  /** Puts an object that answers position() on the board, over the others. It may also answer image(), text() and textColor(). */
  method addVisual(visual) { board.add(visual) }

  /** Puts a visual on the board and lets the arrow keys move it, by sending it position(newPosition). */
  method addVisualCharacter(visual) {
    self.addVisual(visual)
    ["Up", "Down", "Right", "Left"].forEach { direction =>
      keyboard.arrow(direction).onPressDo(new CharacterStep(visual = visual, direction = direction))
    }
  }

  /** Takes a visual off the board, if it is there. */
  method removeVisual(visual) { board.remove(visual) }

  /** Whether a visual is on the board. */
  method hasVisual(visual) = board.has(visual)

  /** A new list of the visuals on the board, in the order added. */
  method allVisuals() = board.visuals()

  /** The visuals on the cell of a position. */
  method getObjectsIn(position) = board.visualsAt(position, null)

  /** The other visuals on a visual's cell. */
  method colliders(visual) = board.colliders(visual)

  /** The one other visual on a visual's cell. It fails if there is none, or more than one. */
  method uniqueCollider(visual) = self.colliders(visual).uniqueElement()

  /** Whether two positions round to the same cell. */
  method onSameCell(position, other) = position.round() == other.round()

  /** Applies a block to each collider of a visual, at every frame for as long as they share a cell. */
  method whenCollideDo(visual, action) {
    io.addCollitionHandler(
      visual.identity(),
      new CollisionHandler(visual = visual, action = action)
    )
  }

  /** Applies a block to each collider of a visual on the board, once, when they come to share a cell. */
  method onCollideDo(visual, action) {
    io.addCollitionHandler(visual.identity(), new MeetingHandler(visual = visual, action = action))
  }

  /** Runs a block whenever the key with a code, such as "KeyA", is pressed. See also keyboard. */
  method whenKeyPressedDo(keyCode, action) {
    self.checkNotNull(keyCode, "whenKeyPressedDo")
    self.checkNotNull(action, "whenKeyPressedDo")
    io.addEventHandler(["keypress", keyCode], action)
  }

  /** Runs a block whenever the key with a code is let go. */
  method whenKeyReleasedDo(keyCode, action) {
    self.checkNotNull(keyCode, "whenKeyReleasedDo")
    self.checkNotNull(action, "whenKeyReleasedDo")
    io.addEventHandler(["keyrelease", keyCode], action)
  }

  /** Forgets the blocks that run when the key with a code is pressed. */
  method cleanKeyPress(keyCode) { io.removeEventHandler(["keypress", keyCode]) }

  /** Runs a block every so many milliseconds, until removeTickEvent(name). */
  method onTick(milliseconds, name, action) {
    var lastDue = io.currentTime()
    io.addTimeHandler(name, { time =>
      if (time - lastDue >= milliseconds) {
        lastDue += milliseconds
        action.apply()
      }
    })
  }

  /** Stops every timer with a name. */
  method removeTickEvent(name) { io.removeTimeHandler(name) }

  /** Runs a block once, after so many milliseconds. */
  method schedule(milliseconds, action) {
    self.onTick(milliseconds, action, {
      try { action.apply() } then always { io.removeTimeHandler(action) }
    })
  }

  /** A timer that can be started, stopped and sped up. If the last argument is true, it also runs on starting. */
  method tick(milliseconds, action, runsOnStart) {
    if (milliseconds < 1) refuse.domainError(
      self, "Interval must be higher than zero.", "el intervalo tiene que ser mayor que cero"
    )
    return new Tick(interval = milliseconds, action = action, inmediate = runsOnStart)
  }

  /** The milliseconds that the game had been running at its last frame. */
  method currentTime() = io.currentTime()

  /** Runs one frame as if the clock read that time: keys, then timers, then collisions. Tests use it. */
  method flushEvents(time) { io.flushEvents(time) }

  /** Shows a string in a speech bubble beside a visual, for two seconds. */
  method say(visual, message) { board.say(visual, message) }

  /** The visual that says the errors raised with self.error(...), or null if each object says its own. */
  method errorReporter() = board.errorReporter()

  /** Chooses the visual that says the errors raised with self.error(...). */
  method errorReporter(visual) { board.errorReporter(visual) }

  /** Removes every visual, key handler, timer and collision handler. */
  method clear() {
    board.clear()
    io.clear()
  }

  /** Opens the board, as soon as the program or the entry that says so has ended. It answers false. */
  method start() {
    if (self.running()) throw primitive.translated(
      new Exception(message = "Game is already running"),
      "el juego ya está andando"
    )
    board.start()
    return false
  }

  /** Ends the game after the present frame. */
  method stop() { board.running(false) }

  /** Whether the game has been started and not stopped. */
  method running() = board.running()

  /** The position with those coordinates. x grows to the right, and y upward. */
  method at(x, y) = new Position(x = x, y = y)

  /** The position of the bottom left cell. */
  method origin() = self.at(0, 0)

  /** The position of the middle cell. One asked for before the game starts follows later changes of size. */
  method center() =
    if (self.running()) self.at(self.xCenter(), self.yCenter()) else new CenterOffset()

  /** The middle column. */
  method xCenter() = self.width().div(2)

  /** The middle row. */
  method yCenter() = self.height().div(2)

  /** How many cells wide the board is: 5 unless set. */
  method width() = board.width()

  /** Sets how many cells wide the board is, before the game starts. */
  method width(cells) {
    self.validateSize(cells)
    board.width(cells)
  }

  /** How many cells high the board is: 5 unless set. */
  method height() = board.height()

  /** Sets how many cells high the board is, before the game starts. */
  method height(cells) {
    self.validateSize(cells)
    board.height(cells)
  }

  /** Sets the side of a cell in pixels, before the game starts. It is 50 unless set. */
  method cellSize(pixels) {
    self.validateSize(pixels)
    board.cellSize(pixels)
  }

  /** Fails unless the board can now take that width, height or cell size. */
  method validateSize(size) {
    if (self.running()) throw primitive.translated(
      new Exception(
        message = "Width, height and cell size cannot be changed while game is running"
      ),
      "el ancho, el alto y el tamaño de las celdas no se pueden cambiar con el juego andando"
    )
    if (size <= 0 or not size.isInteger()) throw primitive.translated(
      new Exception(message = "Width, height and cell size must be natural numbers"),
      "el ancho, el alto y el tamaño de las celdas tienen que ser números naturales"
    )
  }

  /** The title shown over the board. */
  method title() = board.title()

  /** Sets the title shown over the board. */
  method title(text) { board.title(text) }

  /** The image drawn under each cell. */
  method ground() = board.ground()

  /** Sets the image drawn under each cell. */
  method ground(image) { board.ground(image) }

  /** The image stretched under the whole board, or null. */
  method boardGround() = board.boardGround()

  /** Sets an image to stretch under the whole board, in the stead of the ground. */
  method boardGround(image) { board.boardGround(image) }

  /** A new sound, from a file among the project's assets. */
  method sound(file) = new Sound(file = file)

  /** Does nothing: boards don't show a visual's attributes. Older games send it. */
  method showAttributes(visual) { }

  /** Does nothing: boards don't show a visual's attributes. Older games send it. */
  method hideAttributes(visual) { }
}

/** A timer that runs a block every so many milliseconds. See game.tick. */
class Tick {
  var interval
  const name = self
  const action
  const inmediate = false

  /** Whether the block also runs at the moment of starting. */
  method inmediate() = inmediate

  /** Starts the timer. It fails if it is running. */
  method start() {
    if (self.isRunning()) refuse.domainError(
      game, "This tick is already started.", "este tick ya está andando"
    )
    if (inmediate) io.runHandler(action)
    game.onTick(interval, name, action)
  }

  /** Stops the timer, if it is running. */
  method stop() { game.removeTickEvent(name) }

  /** Starts counting again from now. */
  method reset() {
    self.stop()
    self.start()
  }

  /** Sets the milliseconds between runs. A running timer starts counting again. */
  method interval(milliseconds) {
    interval = milliseconds
    if (self.isRunning()) self.reset()
  }

  /** Whether the timer has been started and not stopped. */
  method isRunning() = io.containsTimeEvent(name)
}
