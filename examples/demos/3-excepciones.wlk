// Excepciones
//
// Cuando un objeto no puede hacer lo que le piden, no se queda callado ni lo hace
// a medias: lanza una excepción.

pepon.puedeVolar(6) // => false
pepon.volar(6)      // throws: pepon no puede volar 6 km

// La orden rechazada no cambió nada.
pepon.energia() // => 30

// Pepita sí podría volar 6 km, pero milena revisa a todas antes de empezar.
milena.movilizar(6) // throws: pepon no puede volar 6 km
pepita.energia()    // => 100

// Nuestros objetos se niegan con self.error(...). Primero validan y después cambian.
object comedero {
  var raciones = 1

  method raciones() = raciones

  method servirA(ave) {
    if (raciones == 0) {
      self.error("no queda alpiste")
    }
    ave.comer(alpiste)
    raciones -= 1
  }
}

comedero.servirA(pepon)
comedero.servirA(pepon) // throws: no queda alpiste
comedero.raciones()     // => 0
pepon.energia()         // => 40

// Una excepción corta todo lo que estaba en marcha, hasta que alguien la atrapa.
// Atrapala solamente si sabés qué hacer con el problema.
object guia {
  method pasear(ave, km) {
    try {
      ave.volar(km)
      return "¡qué lindo paseo!"
    } catch problema : DomainException {
      return "nos quedamos: " + problema.message()
    }
  }
}

guia.pasear(pepita, 20) // => "¡qué lindo paseo!"
guia.pasear(pepon, 20)  // => "nos quedamos: pepon no puede volar 20 km"

// Mandar un mensaje que el objeto no entiende también lanza una excepción.
// Esa no se atrapa: se arregla el programa.
alpiste.volar(3) // throws: MessageNotUnderstoodException

// En un test, así se pide que algo falle.
assert.throwsException { pepita.volar(-1) }
