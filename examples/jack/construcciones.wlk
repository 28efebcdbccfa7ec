// Las viviendas se construyen para venderlas; las granjas y los talleres, para producir.
import corralon.*

class Edificio {
  method image()

  // Una lista con cada material repetido tantas veces como haga falta.
  method receta()

  method cuantoLlevaDe(material) = self.receta().occurrencesOf(material)

  method sePuedeVender() = false

  method precioDeCompra() {
    self.error("los edificios no se compran: se construyen")
  }

  // Cuánto rinde por día de un material, según la mejora que le den los talleres.
  method rindeCon(mejora) = 0

  method mejoraPara(material) = 0
}

class Vivienda inherits Edificio {
  override method sePuedeVender() = true

  method precioDeVenta()
}

class Casa inherits Vivienda {
  override method image() = "casa.png"

  override method receta() = [piedra, madera, adobe, trigo]

  override method precioDeVenta() = 160
}

class Condominio inherits Vivienda {
  override method image() = "condominio.png"

  override method receta() = [piedra, piedra, piedra, madera, madera, adobe, adobe]

  override method precioDeVenta() = 400
}

class Granja inherits Edificio {
  override method image() = "granja.png"

  override method receta() = [madera, madera]

  override method rindeCon(mejora) = 1 + mejora
}

class Taller inherits Edificio {
  const property especialidad

  override method image() = "taller_" + especialidad.image()

  override method receta() = [piedra, piedra, trigo, trigo]

  override method mejoraPara(material) = if (material == especialidad) 1 else 0
}
