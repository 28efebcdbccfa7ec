/** What every kind of position understands. x grows to the right, and y upward. */
class AbstractPosition {
  /** The column. */
  method x()

  /** The row. */
  method y()

  /** A new position of this kind, with those coordinates. */
  method createPosition(x, y)

  /** A new position, so many cells to the right. */
  method right(cells) = self.createPosition(self.x() + cells, self.y())

  /** A new position, so many cells to the left. */
  method left(cells) = self.createPosition(self.x() - cells, self.y())

  /** A new position, so many cells up. */
  method up(cells) = self.createPosition(self.x(), self.y() + cells)

  /** A new position, so many cells down. */
  method down(cells) = self.createPosition(self.x(), self.y() - cells)

  /** A new position on the nearest cell. */
  method round() = self.createPosition(self.x().round(), self.y().round())

  /** A new position with the same coordinates. */
  method clone() = self.createPosition(self.x(), self.y())

  /** The distance to another position, in a straight line. */
  method distance(position) {
    self.checkNotNull(position, "distance")
    return ((self.x() - position.x()).square() + (self.y() - position.y()).square()).squareRoot()
  }

  /** The visuals on this cell. */
  method allElements() = game.getObjectsIn(self)

  /** Takes the visuals on this cell off the board. */
  method clear() { self.allElements().forEach { visual => game.removeVisual(visual) } }

  /** The same as game.say. */
  method say(visual, message) { game.say(visual, message) }

  /** Whether another position has the same coordinates. */
  override method ==(other) = self.x() == other.x() and self.y() == other.y()

  /** The coordinates, as in 1@2. */
  override method toString() = self.x().toString() + "@" + self.y().toString()
}

/** A position that never changes. See game.at. */
class Position inherits AbstractPosition {
  const x = 0
  const y = 0

  /** The column. */
  override method x() = x

  /** The row. */
  override method y() = y

  /** A new Position with those coordinates. */
  override method createPosition(column, row) = new Position(x = column, y = row)
}

/** A position that can be moved, and with it every visual that has it. */
class MutablePosition inherits AbstractPosition {
  var x = 0
  var y = 0

  /** The column. */
  override method x() = x

  /** The row. */
  override method y() = y

  /** Moves to a column. */
  method x(column) { x = column }

  /** Moves to a row. */
  method y(row) { y = row }

  /** Moves so many cells to the right. */
  method goRight(cells) { x += cells }

  /** Moves so many cells to the left. */
  method goLeft(cells) { x -= cells }

  /** Moves so many cells up. */
  method goUp(cells) { y += cells }

  /** Moves so many cells down. */
  method goDown(cells) { y -= cells }

  /** A new MutablePosition with those coordinates. */
  override method createPosition(column, row) = new MutablePosition(x = column, y = row)
}

/** A position counted from the middle cell, so it follows the board's size. See game.center. */
class CenterOffset inherits AbstractPosition {
  const xOffset = 0
  const yOffset = 0

  /** The column. */
  override method x() = game.xCenter() + xOffset

  /** The row. */
  override method y() = game.yCenter() + yOffset

  /** A new CenterOffset with those coordinates; a plain Position once the game runs and its size is fixed. */
  override method createPosition(column, row) =
    if (game.running()) game.at(column, row)
    else new CenterOffset(xOffset = column - game.xCenter(), yOffset = row - game.yCenter())
}
