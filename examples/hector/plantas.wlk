// Las tres especies se riegan, maduran y tienen precio, cada una a su manera.
import terreno.*

class Planta {
  var property position = game.origin()

  method image()

  method regar()

  method estaMadura()

  method precio()
}

class Maiz inherits Planta {
  var esAdulto = false

  override method image() = if (esAdulto) "corn_adult.png" else "corn_baby.png"

  override method regar() {
    esAdulto = true
  }

  override method estaMadura() = esAdulto

  override method precio() = 150
}

class Trigo inherits Planta {
  var etapa = 0

  method etapa() = etapa

  override method image() = "wheat_" + etapa + ".png"

  // Después de la etapa 3 vuelve a la 0.
  override method regar() {
    etapa = (etapa + 1) % 4
  }

  override method estaMadura() = etapa >= 2

  override method precio() = (etapa - 1) * 100
}

class Tomaco inherits Planta {
  override method image() = "tomaco.png"

  override method regar() {
    if (campo.contiene(position.up(1))) {
      position = position.up(1)
    }
  }

  override method estaMadura() = true

  override method precio() = 80
}
