// What the tool asks of a game. Rows are read by place in game/rows.rs.
object frames {
  method isRunning() = board.running()

  method open() { if (not board.running()) board.start() }

  method close() { board.running(false) }

  method press(keyCode) { if (board.running()) io.queueEvent(["keypress", keyCode]) }

  method release(keyCode) { if (board.running()) io.queueEvent(["keyrelease", keyCode]) }

  // Answers whether the game goes on.
  method step(milliseconds) {
    if (not board.running()) return false
    io.flushEvents(io.currentTime() + milliseconds)
    board.forgetOldSayings()
    return board.running()
  }

  // After a frame that was cut short. Answers null if nothing was turned off, and a string for a timer with a name.
  method turnOffUnfinished() = handlers.turnOffUnfinished()

  method waitsForKeys() =
    io.timeHandlers().isEmpty() and collisions.isEmpty() and io.eventQueue().isEmpty()

  method size() = [board.width(), board.height(), board.cellSize()]

  method scene() = [
    self.size(), board.title(), board.ground(), board.boardGround(), io.currentTime(),
    board.running(),
    self.visualRows(), mixer.playbacks().map { playback => playback.row() }, self.keyRows()
  ]

  method visualRows() {
    const rows = []
    inline.each(board.visuals(), { visual =>
      try {
        rows.add(self.rowOf(visual))
      } catch exception {
        self.reportUnplaced(visual, exception)
      }
    })
    return rows
  }

  method rowOf(visual) {
    const position = visual.position()
    const x = position.x()
    const y = position.y()
    const image =
      if (primitive.understands(visual, "image", 0)) self.answerOf({ visual.image() }) else null
    const text =
      if (primitive.understands(visual, "text", 0)) self.answerOf({ visual.text() }) else null
    const hasColor = text !== null and primitive.understands(visual, "textColor", 0)
    return [
      x,
      y,
      image,
      text,
      if (hasColor) self.answerOf({ visual.textColor() }) else null,
      board.sayingOf(visual),
      visual
    ]
  }

  method reportUnplaced(visual, exception) {
    try {
      const position = visual.position()
      if (primitive.understands(position, "x", 0) and primitive.understands(position, "y", 0))
        throw exception
      const answer = if (position === null) "null" else position.printString()
      primitive.fail(
        visual.kindName() + " isn't drawn: its position() answers " + answer +
          ", and a position such as game.at(1, 2) was expected",
        primitive.spanishKindName(visual) + " no se dibuja: su position() responde " + answer +
          ", y se esperaba una posición, como game.at(1, 2)"
      )
    } catch failure {
      primitive.report(failure)
    }
  }

  // A visual is still drawn when one of its methods fails, or forgets to answer.
  method answerOf(question) {
    try {
      const answer = question.apply()
      return answer
    } catch exception {
      primitive.report(exception)
      return null
    }
  }

  method keyRows() {
    const rows = []
    io.eventHandlers().forEach { event, actions =>
      if (primitive.sameClass(event, rows) and event.size() == 2 and not actions.isEmpty()) {
        rows.add([event.last(), actions.map { action => self.answerOf({ action.toString() }) }])
      }
    }
    return rows
  }
}
