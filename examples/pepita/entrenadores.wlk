// Roque y Milena les mandan mensajes a las aves sin preguntar cuál es cuál.
import aves.*

object roque {
  var ave = pepita
  var cenas = 0

  method ave() = ave

  method ave(otra) {
    if (otra != ave) {
      ave = otra
      cenas = 0
    }
  }

  method cenas() = cenas

  method alimentar(alimento) {
    ave.comer(alimento)
    cenas += 1
  }
}

object milena {
  const property aves = #{pepita, pepon}

  method agregarAve(ave) {
    aves.add(ave)
  }

  method quitarAve(ave) {
    aves.remove(ave)
  }

  method puedeMovilizar(km) = aves.all { ave => ave.puedeVolar(km) }

  // Vuelan todas o ninguna: por eso revisa a todas antes de que salga la primera.
  method movilizar(km) {
    aves.forEach { ave => self.validarVuelo(ave, km) }
    aves.forEach { ave => ave.volar(km) }
  }

  method validarVuelo(ave, km) {
    if (not ave.puedeVolar(km)) {
      self.error(ave.toString() + " no puede volar " + km + " km")
    }
  }
}
