// What game/gauges.rs needs in order to ask visuals what a board.json says to ask them.
object gauges {
  // Objects move while a message is answered, so those still to be asked wait here.
  var unasked = []

  // Answers how many visuals have the image.
  method choose(image) {
    unasked = board.visuals().filter { visual =>
      try {
        primitive.understands(visual, "image", 0) and image === visual.image()
      } catch exception {
        false
      }
    }
    return unasked.size()
  }

  method next() {
    const visual = unasked.first()
    unasked = unasked.drop(1)
    return visual
  }

  // A text or, for a list or a set, each element's image and text.
  method readingOf(answer) =
    if (primitive.sameClass(answer, []) or primitive.sameClass(answer, #{})) answer.map { element =>
      [
        if (primitive.understands(element, "image", 0)) element.image() else null,
        self.textOf(element)
      ]
    }
    else self.textOf(answer)

  method textOf(answer) = if (answer === null) "" else answer.toString()
}
