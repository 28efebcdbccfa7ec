/** A key of the keyboard. See keyboard. */
class Key {
  const keyCodes

  /** The codes that a browser gives this key, such as "KeyA". */
  method keyCodes() = keyCodes

  /** Runs a block whenever this key is pressed. Holding it down counts once. */
  method onPressDo(action) { keyCodes.forEach { code => game.whenKeyPressedDo(code, action) } }

  /** Runs a block whenever this key is let go. */
  method onReleaseDo(action) { keyCodes.forEach { code => game.whenKeyReleasedDo(code, action) } }

  /** Runs a block when this key is pressed, and then every so many milliseconds until it is let go. */
  method whilePressedDo(action, milliseconds) {
    self.checkNotNull(action, "whilePressedDo")
    if (not primitive.sameClass(milliseconds, 0)) {
      primitive.fail(
        "whilePressedDo takes a block and then the milliseconds, as in whilePressedDo({ pepita.volar(1) }, 100)",
        "whilePressedDo lleva un bloque y después los milisegundos, como en whilePressedDo({ pepita.volar(1) }, 100)"
      )
    }
    const repetition = new Repetition(action = action, interval = milliseconds)
    self.onPressDo(repetition)
    self.onReleaseDo(new EndOfRepetition(repetition = repetition))
  }

  /** Forgets the blocks that run when this key is pressed. */
  method clean() { keyCodes.forEach { code => game.cleanKeyPress(code) } }
}

/** The keys that a game can listen to, as in keyboard.space().onPressDo { pepita.volar(1) }. */
object keyboard {
  /** Every key. Its blocks run after those of the key that was pressed. */
  method any() = new Key(keyCodes = ["ANY"])
  /** The key of a letter, given as a string. */
  method letter(letter) = new Key(keyCodes = ["Key" + letter.toUpperCase()])
  /** The key of a digit, over the letters. */
  method num(digit) = new Key(keyCodes = ["Digit" + digit])
  /** The arrow for "Up", "Down", "Left" or "Right". */
  method arrow(direction) = new Key(keyCodes = ["Arrow" + direction])

  /** The up arrow. */
  method up() = self.arrow("Up")
  /** The down arrow. */
  method down() = self.arrow("Down")
  /** The left arrow. */
  method left() = self.arrow("Left")
  /** The right arrow. */
  method right() = self.arrow("Right")
  /** The key amid the arrows, on keyboards that have one. */
  method center() = self.arrow("Center")

  /** The space bar. */
  method space() = new Key(keyCodes = ["Space"])
  /** Enter. */
  method enter() = new Key(keyCodes = ["Enter"])
  /** Backspace. */
  method backspace() = new Key(keyCodes = ["Backspace"])
  /** Delete. */
  method del() = new Key(keyCodes = ["Delete"])
  /** Either Shift. */
  method shift() = new Key(keyCodes = ["Shift"])
  /** Either Control. */
  method control() = new Key(keyCodes = ["Control"])
  /** Either Alt. */
  method alt() = new Key(keyCodes = ["AltLeft", "AltRight"])
  /** The + key. */
  method plusKey() = new Key(keyCodes = ["Plus"])
  /** The - key. */
  method minusKey() = new Key(keyCodes = ["Minus"])
  /** The / key. */
  method slash() = new Key(keyCodes = ["Slash"])

  /** The 0 key. */
  method num0() = self.num(0)
  /** The 1 key. */
  method num1() = self.num(1)
  /** The 2 key. */
  method num2() = self.num(2)
  /** The 3 key. */
  method num3() = self.num(3)
  /** The 4 key. */
  method num4() = self.num(4)
  /** The 5 key. */
  method num5() = self.num(5)
  /** The 6 key. */
  method num6() = self.num(6)
  /** The 7 key. */
  method num7() = self.num(7)
  /** The 8 key. */
  method num8() = self.num(8)
  /** The 9 key. */
  method num9() = self.num(9)

  /** The A key. */
  method a() = self.letter("a")
  /** The B key. */
  method b() = self.letter("b")
  /** The C key. */
  method c() = self.letter("c")
  /** The D key. */
  method d() = self.letter("d")
  /** The E key. */
  method e() = self.letter("e")
  /** The F key. */
  method f() = self.letter("f")
  /** The G key. */
  method g() = self.letter("g")
  /** The H key. */
  method h() = self.letter("h")
  /** The I key. */
  method i() = self.letter("i")
  /** The J key. */
  method j() = self.letter("j")
  /** The K key. */
  method k() = self.letter("k")
  /** The L key. */
  method l() = self.letter("l")
  /** The M key. */
  method m() = self.letter("m")
  /** The N key. */
  method n() = self.letter("n")
  /** The O key. */
  method o() = self.letter("o")
  /** The P key. */
  method p() = self.letter("p")
  /** The Q key. */
  method q() = self.letter("q")
  /** The R key. */
  method r() = self.letter("r")
  /** The S key. */
  method s() = self.letter("s")
  /** The T key. */
  method t() = self.letter("t")
  /** The U key. */
  method u() = self.letter("u")
  /** The V key. */
  method v() = self.letter("v")
  /** The W key. */
  method w() = self.letter("w")
  /** The X key. */
  method x() = self.letter("x")
  /** The Y key. */
  method y() = self.letter("y")
  /** The Z key. */
  method z() = self.letter("z")
}
