// El campo recuerda qué hay sembrado, esté o no abierto el tablero.
import tableroDeLaGranja.*

object campo {
  const property plantas = []

  method ancho() = 10

  method alto() = 10

  method contiene(celda) =
    celda.x().between(0, self.ancho() - 1) and celda.y().between(0, self.alto() - 1)

  method plantasEn(celda) = plantas.filter { planta => planta.position() == celda }

  method agregar(planta) {
    plantas.add(planta)
    vistaDeLaGranja.mostrar(planta)
  }

  method quitar(planta) {
    plantas.remove(planta)
    vistaDeLaGranja.ocultar(planta)
  }
}
