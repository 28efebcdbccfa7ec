// Positions are values: moving makes a new one of the same kind.
game.at(1, 2)                                      // => 1@2
game.at(1, 2).up(1).right(0.5).down(4).left(3)     // => -1.5@-1
game.at(-1.5, 2.5).round()                         // => -1@3
game.at(1, 2).distance(game.at(3, 5))              // => 3.60555
game.at(1, 2).distance(null)                       // throws: EvaluationError
game.at(1, 2) == new MutablePosition(x = 1, y = 2) // => true
game.at(1, 2) == game.at(2, 1)                     // => false
game.at(1, 2) == null                              // throws: null does not understand x()
game.origin() === game.origin()                    // => false
new Position(x = 1)                                // => 1@0
#{game.at(1, 1), game.at(1, 1)}.size()             // => 1
game.onSameCell(game.at(-0.5, 0.5), game.at(0, 1)) // => true
game.onSameCell(game.at(1.5, 0), game.at(1.4, 0))  // => false

const cursor = new MutablePosition(x = 2, y = 2)
cursor.goRight(3)
cursor.goUp(2)
cursor.goLeft(1)
cursor.goDown(5)
cursor                    // => 4@-1
cursor.up(1).className()  // => "wollok.game.MutablePosition"
cursor.clone() === cursor // => false

// The centre follows the board's size until the game starts.
const nearCentre = game.center().right(1)
nearCentre // => 3@2
game.width(11)
game.height(8)
nearCentre                                              // => 6@4
new CenterOffset(xOffset = 0.5, yOffset = -0.5).round() // => 6@4
nearCentre.createPosition(0, 0).className()             // => "wollok.game.CenterOffset"
game.start()
nearCentre.up(1).className() // => "wollok.game.Position"
game.center().className()    // => "wollok.game.Position"
game.stop()
