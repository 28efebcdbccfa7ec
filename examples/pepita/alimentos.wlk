// Lo que comen las aves. Es un alimento cualquier objeto que entienda energiaQueAporta().

object alpiste {
  method energiaQueAporta() = 20
}

object manzana {
  var madurez = 1

  method madurez() = madurez

  method madurar() {
    madurez += 1
  }

  method energiaQueAporta() = 5 * madurez
}
