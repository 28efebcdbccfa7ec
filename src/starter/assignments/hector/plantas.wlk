// Paso 1.

class Maiz {
  var position
}

class Trigo {
  var position
}

class Tomaco {
  var position
}
